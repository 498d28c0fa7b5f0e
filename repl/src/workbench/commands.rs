//! The table of commands, which is also their help.

use super::{Line, Reply, Workbench};
use crate::failure::{Failure, Result};
use crate::view::{cards, table, wrap};
use sandtable_engine::game::Command as Edit;
use sandtable_engine::text::{did_you_mean, normal};
use std::ops::RangeInclusive;

pub struct Command {
    pub group: &'static str,
    pub usage: &'static str,
    pub text: &'static str,
    pub example: &'static str,
    /// How many words may follow its name.
    pub(super) takes: RangeInclusive<usize>,
    pub(super) run: fn(&mut Workbench, &Line<'_>) -> Result<Reply>,
}

impl Command {
    pub(super) fn misused(&self) -> Failure {
        Failure::new(format!("the form is `{}`; for example `{}`", self.usage, self.example))
    }

    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or("")
    }
}

const ANY: usize = usize::MAX;

macro_rules! commands {
    ($($group:literal { $($usage:literal, $takes:expr, $text:literal, $example:literal, $run:expr;)* })*) => {
        pub const COMMANDS: &[Command] =
            &[$($(Command { group: $group, usage: $usage, text: $text, example: $example, takes: $takes, run: $run },)*)*];
    };
}

commands! {
    "Playing" {
        "games", 0..=0, "Lists the games.", "games", |bench, _| bench.games();
        "game NAME [FLAG...]", 1..=ANY, "Opens a game, with the flags of `sandtable repl`. Its name alone does too.", "game attrition --seed 7", Workbench::open_command;
        "board", 0..=0, "Draws the board.", "board", |bench, _| bench.board();
        "status", 0..=0, "Says whose move it is, with the counters and timers.", "status", |bench, _| bench.status();
        "actions", 0..=0, "Lists the game's actions with their text.", "actions", |bench, _| bench.actions();
        "do ACTION ARG...", 1..=ANY, "Plays an action. `do` may be left out.", "do move b10 b13", |bench, line| bench.play(None, &line.words);
        "as PLAYER ACTION ARG...", 2..=ANY, "Plays an action for one player, where several may act.", "as p2 move g3 g4", |bench, line| bench.play(Some(line.words[0].clone()), &line.words[1..]);
        "choices [ACTION ARG...]", 0..=ANY, "Lists what may come next. Tab does the same.", "choices move b10", Workbench::choices;
        "legal", 0..=0, "Lists every whole legal action.", "legal", |bench, _| bench.legal();
        "wait TIME", 1..=2, "Moves the game clock, by a time or to the `next` expiry.", "wait 29.999s", Workbench::wait;
        "together ACTION ; ACTION", 1..=ANY, "Gives actions at one instant, ordered by the game's rules.", "together attack g7 h7 ; attack h7 g7", Workbench::together;
        "bot PLAYER [NAME]", 1..=2, "Hands a seat to a bot, or with `off` takes it back.", "bot p2 greedy", Workbench::bot;
        "hint [BOT]", 0..=1, "Asks a bot what it would do, and plays nothing.", "hint mcts", Workbench::hint;
        "undo", 0..=0, "Takes back the last command, dice included.", "undo", |bench, _| bench.undo();
        "redo", 0..=0, "Brings back what `undo` took.", "redo", |bench, _| bench.redo();
        "restart", 0..=0, "Starts again with the same flags and seed.", "restart", |bench, _| bench.restart();
    }
    "Looking" {
        "look [PLAYER|all|turn|onlooker]", 0..=2, "Shows the game as one player sees it, or as the designer who sees `all`. `turn` follows whoever is to act.", "look p1", Workbench::look;
        "cards [SELECTOR]", 0..=ANY, "Lists cards with their figures and text.", "cards synergy", Workbench::cards;
        "card CARD|TOKEN", 1..=ANY, "Shows one card in full, or a token with its stats, counters and effects.", "card b10", Workbench::card;
        "get PATH", 1..=1, "Reads a stat, a counter or a property.", "get b10.hp_left", Workbench::get;
        "formations [NAME]", 0..=1, "Lists the matches on the board, for every player.", "formations wall", Workbench::formations;
        "show ACTION ARG...|SELECTOR", 1..=ANY, "Marks on the board an action's next choices, a whole action's route or line of fire, or a zone.", "show move b10", Workbench::show;
        "match SELECTOR|FORMATION [from CELL]", 1..=ANY, "Tries a selector or formation, and marks what it finds.", "match line of 3 my grunt", Workbench::find;
        "why [PATH]", 0..=ANY, "Works out a stat, or alone shows the last action as a tree. `why not` takes an action or a formation.", "why not move b10 b7", Workbench::why;
        "rule [ID]", 0..=ANY, "Prints one rule, or those that mention some words, or all.", "rule BA-23", Workbench::rule;
        "eval RHAI", 1..=ANY, "Runs script on the live game. Cells and players are variables.", "eval b10.near(\"enemy within 3\")", Workbench::eval;
    }
    "Trying" {
        "try ACTION ARG...", 1..=ANY, "Shows what an action would do, and changes nothing.", "try attack b10 b11", Workbench::try_out;
        "odds DICE|ACTION", 1..=ANY, "Gives the exact odds of a dice expression, or of each outcome of an action.", "odds 4d6kh3", Workbench::odds;
        "mark [NAME]", 0..=1, "Bookmarks this point, or lists the bookmarks.", "mark before_attack", Workbench::mark;
        "back NAME", 1..=1, "Returns to a bookmark.", "back before_attack", Workbench::back;
        "keep FILE", 1..=ANY, "Writes everything tried so far as a scenario, with its expectations filled in.", "keep tests/spikes.scenario", Workbench::keep;
    }
    "Setting up, outside the rules" {
        "position [[at CELL] { ROWS KEYS }]", 0..=ANY, "Prints the position as a diagram, or lays out one that is pasted.", "position", Workbench::position;
        "put PLAYER CARD [in] PLACE [facing DIRECTION] [seen_by WHOM]", 3..=8, "Places a token on a cell, or in a token or pile. `none` owns terrain.", "put p1 grunt b10", |bench, line| bench.edit_named("put", line);
        "remove TOKEN", 1..=1, "Takes a token off.", "remove b10", |bench, line| bench.edit(Edit::Remove(line.words[0].clone()));
        "clear", 0..=0, "Takes every token off.", "clear", |bench, _| bench.edit(Edit::Clear);
        "set PATH VALUE", 2..=2, "Writes a counter, or what is left of a stat.", "set p1.energy 5", |bench, line| bench.edit_named("set", line);
        "give BEARER TRAIT [for DURATION]", 2..=ANY, "Attaches a trait as an effect.", "give d4 flying for turn", |bench, line| bench.edit_named("give", line);
        "take BEARER TRAIT", 2..=ANY, "Takes a trait away.", "take d4 flying", |bench, line| bench.edit_named("take", line);
        "dice ROLL...", 1..=ANY, "Forces the next rolls, by number or face, or with `none` lets them fall.", "dice 4 2 7", |bench, line| bench.force(line, Edit::Dice);
        "draws CARD...", 1..=ANY, "Forces the next cards drawn, or with `none` lets them come.", "draws scout scout", |bench, line| bench.force(line, Edit::Draws);
        "goto PLAYER PHASE", 2..=2, "Starts that phase of that player's turn, running its opening rules.", "goto p1 battle", |bench, line| bench.apply(Edit::Goto { player: line.words[0].clone(), phase: line.words[1].clone() });
    }
    "Rules and files" {
        "reload", 0..=0, "Reads the game's files again, keeping the position.", "reload", |bench, _| bench.reload();
        "option [NAME VALUE]", 0..=2, "Lists the options, or switches one and keeps the position.", "option diagonal_steps true", Workbench::option;
        "with PACK", 1..=ANY, "Adds a pack to the running game.", "with my-faction.toml", Workbench::with;
        "hooks", 0..=0, "Lists the events, queries and procedures that a pack can use.", "hooks", |bench, _| Ok(Reply::hooks(&bench.game()?.rules().clone(), bench.paint));
        "history", 0..=0, "Lists the commands that lead here from the start.", "history", |bench, _| bench.history();
        "save FILE", 1..=ANY, "Saves the game, with the rules it is played under.", "save friday.sandtable", Workbench::save;
        "load FILE", 1..=ANY, "Opens a saved game.", "load friday.sandtable", |bench, line| bench.open_save(line.words.join(" ").as_ref());
        "replay FILE", 1..=ANY, "Opens a save at its start, and says where it would first go differently now. `next` steps through it.", "replay friday.sandtable", |bench, line| bench.replay(line.words.join(" ").as_ref());
        "rewind", 0..=0, "Goes back to the start, leaving every command for `next`.", "rewind", |bench, _| bench.rewind();
        "next", 0..=0, "Plays the next command of a replay. It is `redo` by another name.", "next", |bench, _| bench.redo();
        "help [COMMAND|ACTION]", 0..=ANY, "Lists the commands, or explains one with an example.", "help put", help;
    }
}

/// The commands that only a terminal or a table has, with their help.
pub const LIVE_COMMANDS: [(&str, &str); 5] = [
    (
        "live [off]",
        "Runs the game clock in real time, or with `off` goes back to moving it only with `wait`.",
    ),
    ("pause", "Freezes the live clock and every timer. No action is taken until `resume`."),
    ("resume", "Lets the live clock run again."),
    ("speed FACTOR", "Runs the live clock faster or slower: `speed 2`, `speed 0.5`."),
    ("delay TIME", "Sets how long, on the game clock, a bot takes over each action: `delay 3s`."),
];

fn help(bench: &mut Workbench, line: &Line<'_>) -> Result<Reply> {
    let paint = bench.paint;
    let Some(topic) = line.words.first().map(|word| normal(word)) else {
        let group = |commands: &[Command]| {
            let rows: Vec<Vec<String>> = commands
                .iter()
                .map(|it| {
                    vec![
                        format!("  {}", it.example),
                        it.text.split(". ").next().unwrap_or("").trim_end_matches('.').to_owned(),
                    ]
                })
                .collect();
            format!("{}\n{}", paint.bold(commands[0].group), table(&rows))
        };
        let groups = COMMANDS.chunk_by(|a, b| a.group == b.group).map(group);
        let closing = "`help put` explains one command and `actions` lists the game's own. In a terminal, Tab completes, `live` runs\nthe clock in real time, `serve` opens a table in the browser, and `quit` or Ctrl-D leaves.";
        return Ok(Reply::text(groups.chain([closing.to_owned()]).collect::<Vec<_>>().join("\n\n")));
    };
    if let Some(command) = COMMANDS.iter().find(|command| command.name() == topic) {
        return Ok(Reply::text(format!(
            "{}\n{}\n    For example: {}",
            paint.bold(command.usage),
            wrap(command.text, 4),
            command.example
        )));
    }
    if let Some((usage, text)) = LIVE_COMMANDS
        .iter()
        .chain(&[
            ("quit", "Leaves. Ctrl-D does too, but keeps an unfinished game for `recover`."),
            (
                "serve [--port N] [--host ADDRESS]",
                "Opens this game at a table in the browser, and prints its links.",
            ),
            ("recover", "Takes up the last game that was left unfinished."),
        ])
        .find(|(usage, _)| usage.split(' ').next() == Some(&topic))
    {
        return Ok(Reply::text(format!("{}\n{}", paint.bold(usage), wrap(text, 4))));
    }
    let rules = bench.game().ok().map(|game| game.rules().clone());
    match rules.as_ref().map(|rules| cards::actions(rules, paint, |action| action.about.name == topic)) {
        Some((text, value)) if !text.is_empty() => Ok(Reply::new(value, text)),
        _ => {
            let actions = rules.iter().flat_map(|rules| &rules.actions).map(|action| &*action.about.name);
            let known = COMMANDS.iter().map(|command| command.name()).chain(actions);
            Err(Failure::new(format!(
                "there is no command or action `{topic}`; {}",
                did_you_mean(&topic, known)
            )))
        }
    }
}
