//! The table of commands, which is also their help.

use super::arguments;
use super::command::{Command, Question};
use super::row::{Completion, Needs, Power, Row, Slot};
use sandtable_engine::game::Command as GameCommand;

const ANY: usize = usize::MAX;

/// What a row has unless it says otherwise: the designer's alone, with no words after its name.
const USUAL: Row = Row {
    usage: "",
    text: "",
    example: "",
    power: Power::Design,
    needs: Needs::Nothing,
    is_kept: false,
    gives_way: false,
    takes: 0..=0,
    completion: Completion::Words(&[]),
    read: |given| Err(given.row.misused()),
};

/// The commands that work everywhere, under the headings that `help` gives them.
pub(super) const GROUPS: [(&str, &[Row]); 6] = [
    ("Playing", PLAYING),
    ("Looking", LOOKING),
    ("Trying", TRYING),
    ("Setting up, outside the rules", SETTING_UP),
    ("Rules and files", RULES_AND_FILES),
    ("At a table", AT_A_TABLE),
];

/// The rows of the commands that work everywhere.
pub fn general_rows() -> impl Iterator<Item = &'static Row> {
    GROUPS.into_iter().flat_map(|(_, rows)| rows)
}

/// The rows of those that work on a page of the table.
pub(super) fn page_rows() -> impl Iterator<Item = &'static Row> {
    general_rows().chain(LIVE_CLOCK)
}

pub(super) fn row_named(name: &str) -> Option<&'static Row> {
    page_rows().chain(TERMINAL).find(|row| row.name() == name)
}

const PLAYING: &[Row] = &[
    Row { usage: "games", text: "Lists the games.", example: "games", read: |_| Ok(Command::Games), ..USUAL },
    GAME,
    Row {
        usage: "board",
        text: "Draws the board.",
        example: "board",
        power: Power::Read,
        read: |_| Ok(Command::Ask(Question::Board)),
        ..USUAL
    },
    Row {
        usage: "status",
        text: "Says whose move it is, with the counters and timers.",
        example: "status",
        power: Power::Read,
        read: |_| Ok(Command::Ask(Question::Status)),
        ..USUAL
    },
    Row {
        usage: "actions",
        text: "Lists the game's actions with their text.",
        example: "actions",
        power: Power::Read,
        read: |_| Ok(Command::Ask(Question::Actions)),
        ..USUAL
    },
    DO,
    Row {
        usage: "as PLAYER ACTION ARG...",
        text: "Plays an action for one player, where several may act.",
        example: "as p2 move g3 g4",
        power: Power::AnyAction,
        takes: 2..=ANY,
        completion: Completion::SeatThenAction,
        read: |given| Ok(Command::Play { player: Some(given.word(0)), words: given.line.after(1).words }),
        ..USUAL
    },
    Row {
        usage: "choices [ACTION ARG...]",
        text: "Lists what may come next.",
        example: "choices move b10",
        power: Power::Read,
        takes: 0..=ANY,
        completion: Completion::Action,
        read: |given| Ok(Command::Ask(Question::Choices(given.line.words.clone()))),
        ..USUAL
    },
    Row {
        usage: "legal",
        text: "Lists every whole legal action.",
        example: "legal",
        power: Power::Read,
        read: |_| Ok(Command::Ask(Question::Legal)),
        ..USUAL
    },
    Row {
        usage: "wait TIME",
        text: "Moves the game clock, by a time or to the `next` expiry.",
        example: "wait 29.999s",
        power: Power::Wait,
        takes: 1..=2,
        completion: Completion::Words(&[&[Slot::Word("next")]]),
        read: arguments::wait,
        ..USUAL
    },
    Row {
        usage: "together ACTION ; ACTION",
        text: "Gives actions at one instant, ordered by the game's rules.",
        example: "together attack g7 h7 ; attack h7 g7",
        power: Power::AnyAction,
        takes: 1..=ANY,
        completion: Completion::Actions,
        read: arguments::together,
        ..USUAL
    },
    Row {
        usage: "bot PLAYER [NAME]",
        text: "Hands a seat to a bot, or with `off` takes it back.",
        example: "bot p2 smart",
        takes: 1..=2,
        completion: Completion::Words(&[&[Slot::Seats], &[Slot::Bots, Slot::Word("off")]]),
        read: arguments::bot,
        ..USUAL
    },
    Row {
        usage: "hint [BOT]",
        text: "Asks a bot what it would do, and plays nothing.",
        example: "hint smart:deep",
        takes: 0..=1,
        completion: Completion::Words(&[&[Slot::Bots]]),
        read: arguments::hint,
        ..USUAL
    },
    Row {
        usage: "undo",
        text: "Takes back the last command, dice included.",
        example: "undo",
        power: Power::History,
        read: |_| Ok(Command::Undo),
        ..USUAL
    },
    Row {
        usage: "redo",
        text: "Brings back what `undo` took.",
        example: "redo",
        power: Power::History,
        read: |_| Ok(Command::Redo),
        ..USUAL
    },
    Row {
        usage: "restart",
        text: "Starts again with the same flags and seed.",
        example: "restart",
        read: |_| Ok(Command::Restart),
        ..USUAL
    },
];

const LOOKING: &[Row] = &[
    Row {
        usage: "look [PLAYER|all|turn|onlooker]",
        text: "Shows the game as one player sees it, or as the designer who sees `all`. `turn` follows \
               whoever is to act.",
        example: "look p1",
        is_kept: true,
        takes: 0..=2,
        completion: Completion::Words(&[&[
            Slot::Seats,
            Slot::Word("all"),
            Slot::Word("turn"),
            Slot::Word("onlooker"),
        ]]),
        read: |given| Ok(Command::Look(given.line.words.last().cloned())),
        ..USUAL
    },
    Row {
        usage: "cards [SELECTOR]",
        text: "Lists cards with their figures and text.",
        example: "cards synergy",
        power: Power::Read,
        takes: 0..=ANY,
        read: arguments::cards,
        ..USUAL
    },
    Row {
        usage: "card CARD|TOKEN",
        text: "Shows one card in full, or a token with its stats, counters and effects.",
        example: "card b10",
        power: Power::Read,
        takes: 1..=ANY,
        completion: Completion::Words(&[&[Slot::Cards, Slot::Tokens]]),
        read: |given| Ok(Command::Ask(Question::Card(given.line.phrase()))),
        ..USUAL
    },
    Row {
        usage: "get PATH",
        text: "Reads a stat, a counter or a property.",
        example: "get b10.hp_left",
        power: Power::Read,
        takes: 1..=1,
        completion: Completion::Words(&[&[Slot::Paths]]),
        read: |given| Ok(Command::Ask(Question::Get(given.word(0)))),
        ..USUAL
    },
    Row {
        usage: "formations [NAME]",
        text: "Lists the matches on the board, for every player.",
        example: "formations wall",
        power: Power::Read,
        takes: 0..=1,
        completion: Completion::Words(&[&[Slot::Formations]]),
        read: |given| Ok(Command::Ask(Question::Formations(given.optional_word(0)))),
        ..USUAL
    },
    Row {
        usage: "show ACTION ARG...|SELECTOR",
        text: "Marks on the board an action's next choices, a whole action's route or line of fire, or a \
               zone.",
        example: "show move b10",
        power: Power::Read,
        takes: 1..=ANY,
        completion: Completion::Action,
        read: arguments::show,
        ..USUAL
    },
    Row {
        usage: "match SELECTOR|FORMATION [from CELL]",
        text: "Tries a selector or formation, and marks what it finds.",
        example: "match line of 3 my grunt",
        takes: 1..=ANY,
        completion: Completion::Words(&[&[Slot::Formations]]),
        read: |given| Ok(Command::Ask(Question::Match(arguments::search(&given.line)))),
        ..USUAL
    },
    Row {
        usage: "why [PATH]",
        text: "Works out a stat or what an action costs, or alone shows the last action as a tree. `why not` \
               takes an action or a formation.",
        example: "why not move b10 b7",
        power: Power::Read,
        takes: 0..=ANY,
        completion: Completion::Why,
        read: arguments::why,
        ..USUAL
    },
    Row {
        usage: "rule [ID]",
        text: "Prints one rule, or those that mention some words, or all.",
        example: "rule BA-23",
        power: Power::Read,
        takes: 0..=ANY,
        completion: Completion::Words(&[&[Slot::RuleIds]]),
        read: |given| {
            Ok(Command::Ask(Question::Rule {
                phrase: given.line.phrase(),
                typed: given.line.raw().to_owned(),
            }))
        },
        ..USUAL
    },
    Row {
        usage: "table [NAME]",
        text: "Prints one of the game's lookup tables, or all.",
        example: "table",
        power: Power::Read,
        gives_way: true,
        takes: 0..=1,
        completion: Completion::Words(&[&[Slot::Tables]]),
        read: |given| Ok(Command::Ask(Question::Tables(given.optional_word(0)))),
        ..USUAL
    },
    Row {
        usage: "eval RHAI",
        text: "Runs script on the live game. Cells and players are variables.",
        example: "eval b10.near(\"enemy within 3\")",
        takes: 1..=ANY,
        read: |given| Ok(Command::Eval(given.line.raw().to_owned())),
        ..USUAL
    },
];

const TRYING: &[Row] = &[
    Row {
        usage: "try ACTION ARG...",
        text: "Shows what an action would do, and changes nothing.",
        example: "try attack b10 b11",
        takes: 1..=ANY,
        completion: Completion::Action,
        read: |given| Ok(Command::Ask(Question::Try(arguments::trial(&given.line)))),
        ..USUAL
    },
    Row {
        usage: "odds DICE|ACTION",
        text: "Gives the exact odds of a dice expression, or of each outcome of an action.",
        example: "odds 4d6kh3",
        takes: 1..=ANY,
        completion: Completion::Action,
        read: arguments::odds,
        ..USUAL
    },
    Row {
        usage: "mark [NAME]",
        text: "Bookmarks this point, or lists the bookmarks.",
        example: "mark before_attack",
        is_kept: true,
        takes: 0..=1,
        read: |given| Ok(Command::Mark(given.optional_word(0))),
        ..USUAL
    },
    Row {
        usage: "back NAME",
        text: "Returns to a bookmark.",
        example: "back before_attack",
        is_kept: true,
        takes: 1..=1,
        read: |given| Ok(Command::Back(given.word(0))),
        ..USUAL
    },
    Row {
        usage: "keep FILE [--force]",
        text: "Writes everything tried so far as a scenario, with its expectations filled in.",
        example: "keep tests/spikes.scenario",
        takes: 1..=ANY,
        read: |given| Ok(Command::Keep(given.destination()?)),
        ..USUAL
    },
];

const SETTING_UP: &[Row] = &[
    Row {
        usage: "position [[at CELL] { ROWS KEYS }]",
        text: "Prints the position as a diagram, or lays out one that is pasted.",
        example: "position",
        takes: 0..=ANY,
        read: arguments::position,
        ..USUAL
    },
    Row {
        usage: "put PLAYER CARD [in] PLACE [facing DIRECTION] [seen_by WHOM]",
        text: "Places a token on a cell, or in a token or pile. `none` owns terrain.",
        example: "put p1 grunt b10",
        takes: 3..=8,
        completion: Completion::Words(&[&[Slot::Seats, Slot::Word("none")], &[Slot::Cards]]),
        read: arguments::put,
        ..USUAL
    },
    Row {
        usage: "remove TOKEN",
        text: "Takes a token off.",
        example: "remove b10",
        takes: 1..=1,
        completion: Completion::Words(&[&[Slot::Tokens]]),
        read: |given| Ok(Command::Edit(GameCommand::Remove(given.word(0)))),
        ..USUAL
    },
    Row {
        usage: "clear",
        text: "Takes every token off.",
        example: "clear",
        read: |_| Ok(Command::Edit(GameCommand::Clear)),
        ..USUAL
    },
    Row {
        usage: "set PATH VALUE",
        text: "Writes a counter, or what is left of a stat.",
        example: "set p1.energy 5",
        takes: 2..=2,
        completion: Completion::Words(&[&[Slot::Paths]]),
        read: |given| Ok(Command::Edit(GameCommand::Set { path: given.word(0), value: given.word(1) })),
        ..USUAL
    },
    Row {
        usage: "edge add|remove KIND CELL CELL...",
        text: "Puts an edge between cells, or takes it away. `around X` and a map's other forms work too.",
        example: "edge add wall c3 c4",
        gives_way: true,
        takes: 4..=ANY,
        completion: Completion::Words(&[&[Slot::Word("add"), Slot::Word("remove")]]),
        read: arguments::edge,
        ..USUAL
    },
    Row {
        usage: "give BEARER TRAIT [for DURATION]",
        text: "Attaches a trait as an effect.",
        example: "give d4 flying for turn",
        takes: 2..=ANY,
        completion: Completion::Words(&[&[Slot::Tokens], &[Slot::Traits]]),
        read: arguments::give,
        ..USUAL
    },
    Row {
        usage: "take BEARER TRAIT",
        text: "Takes a trait away.",
        example: "take d4 flying",
        takes: 2..=ANY,
        completion: Completion::Words(&[&[Slot::Tokens], &[Slot::Traits]]),
        read: |given| {
            let name = given.line.words[1..].join("_");
            Ok(Command::Edit(GameCommand::Take { bearer: given.word(0), name }))
        },
        ..USUAL
    },
    Row {
        usage: "dice ROLL...",
        text: "Forces the next rolls, by number or face, or with `none` lets them fall.",
        example: "dice 4 2 7",
        takes: 1..=ANY,
        completion: Completion::Each(Slot::Faces),
        read: |given| Ok(Command::Force(GameCommand::Dice(arguments::forced(&given.line)))),
        ..USUAL
    },
    Row {
        usage: "draws CARD...",
        text: "Forces the next cards drawn, or with `none` lets them come.",
        example: "draws scout scout",
        takes: 1..=ANY,
        completion: Completion::Each(Slot::Cards),
        read: |given| Ok(Command::Force(GameCommand::Draws(arguments::forced(&given.line)))),
        ..USUAL
    },
    Row {
        usage: "goto PLAYER PHASE",
        text: "Starts that phase of that player's turn, running its opening rules.",
        example: "goto p1 battle",
        takes: 2..=2,
        completion: Completion::Words(&[&[Slot::Seats], &[Slot::Phases]]),
        read: |given| Ok(Command::Goto { player: given.word(0), phase: given.word(1) }),
        ..USUAL
    },
];

const RULES_AND_FILES: &[Row] = &[
    Row {
        usage: "change CARD.STAT VALUE",
        text: "Writes a card's figure to its file, and reloads. A built-in file is first copied to disk.",
        example: "change grunt.hp 2",
        gives_way: true,
        takes: 1..=ANY,
        completion: Completion::Words(&[&[Slot::Figures]]),
        read: arguments::change,
        ..USUAL
    },
    Row {
        usage: "edit CARD|TRAIT|ACTION|FILE",
        text: "Opens the file that something is written in. A built-in file is first copied to disk. In a \
               terminal, the editor that VISUAL or EDITOR names opens at that line.",
        example: "edit grunt",
        gives_way: true,
        takes: 1..=ANY,
        completion: Completion::Words(&[&[Slot::Cards, Slot::Traits, Slot::Actions]]),
        read: |given| Ok(Command::EditFile(given.line.phrase())),
        ..USUAL
    },
    Row {
        usage: "reload",
        text: "Reads the game's files again, keeping the position.",
        example: "reload",
        read: |_| Ok(Command::Reload),
        ..USUAL
    },
    Row {
        usage: "option [NAME VALUE]",
        text: "Lists the options, or switches one and keeps the position.",
        example: "option diagonal_steps true",
        is_kept: true,
        takes: 0..=2,
        completion: Completion::Words(&[&[Slot::Options], &[Slot::OptionValues]]),
        read: arguments::option,
        ..USUAL
    },
    Row {
        usage: "with PACK",
        text: "Adds a pack to the running game.",
        example: "with my-faction.toml",
        is_kept: true,
        takes: 1..=ANY,
        read: |given| Ok(Command::With(given.path())),
        ..USUAL
    },
    Row {
        usage: "hooks",
        text: "Lists the events, queries and procedures that a pack can use.",
        example: "hooks",
        read: |_| Ok(Command::Ask(Question::Hooks)),
        ..USUAL
    },
    Row {
        usage: "history",
        text: "Lists the commands that lead here from the start.",
        example: "history",
        power: Power::History,
        read: |_| Ok(Command::History),
        ..USUAL
    },
    NOTE,
    Row {
        usage: "notes",
        text: "Lists the notes. Until the game is over, a seat reads only its own.",
        example: "notes",
        power: Power::Read,
        gives_way: true,
        read: |_| Ok(Command::Notes),
        ..USUAL
    },
    Row {
        usage: "save FILE [--force]",
        text: "Saves the game, with the rules it is played under.",
        example: "save friday.sandtable",
        takes: 1..=ANY,
        read: |given| Ok(Command::Save(given.destination()?)),
        ..USUAL
    },
    Row {
        usage: "load FILE",
        text: "Opens a saved game.",
        example: "load friday.sandtable",
        takes: 1..=ANY,
        read: |given| Ok(Command::Load(given.path())),
        ..USUAL
    },
    Row {
        usage: "replay FILE",
        text: "Opens a save at its start, and says where it would first go differently now. `next` steps \
               through it.",
        example: "replay friday.sandtable",
        takes: 1..=ANY,
        read: |given| Ok(Command::Replay(given.path())),
        ..USUAL
    },
    Row {
        usage: "rewind",
        text: "Goes back to the start, leaving every command for `next`.",
        example: "rewind",
        read: |_| Ok(Command::Rewind),
        ..USUAL
    },
    Row {
        usage: "next",
        text: "Plays the next command of a replay. It is `redo` by another name.",
        example: "next",
        power: Power::History,
        read: |_| Ok(Command::Redo),
        ..USUAL
    },
    Row {
        usage: "help [COMMAND|ACTION]",
        text: "Lists the commands, or explains one with an example.",
        example: "help why",
        power: Power::Read,
        takes: 0..=ANY,
        completion: Completion::Words(&[&[Slot::Topics]]),
        read: |given| Ok(Command::Help(given.optional_word(0))),
        ..USUAL
    },
];

const AT_A_TABLE: &[Row] = &[
    Row {
        usage: "takeback",
        text: "Takes back a seat's own last action, if that revealed nothing. The host must have allowed it, \
               and nobody else may have played since.",
        example: "takeback",
        power: Power::TakeBack,
        gives_way: true,
        read: |_| Ok(Command::TakeBack),
        ..USUAL
    },
    Row {
        usage: "takebacks [on|off]",
        text: "Lets the seats use `takeback`, or stops them.",
        example: "takebacks on",
        gives_way: true,
        takes: 0..=1,
        completion: Completion::Words(&[&[Slot::Word("on"), Slot::Word("off")]]),
        read: arguments::takebacks,
        ..USUAL
    },
    Row {
        usage: "pace [TIME]",
        text: "Sets how long a bot takes over each action in its turn. That is from 0s to 10s.",
        example: "pace 1.5s",
        gives_way: true,
        takes: 0..=2,
        read: arguments::pace,
        ..USUAL
    },
];

/// Also the row of a note that is written on a page.
pub(super) const NOTE: Row = Row {
    usage: "note TEXT",
    text: "Pins a note to this moment of the game. It is kept in the save, even if the move is taken back.",
    example: "note the archers feel too strong",
    power: Power::Note,
    gives_way: true,
    takes: 1..=ANY,
    read: |given| Ok(Command::Note { text: given.line.prose().to_owned(), moment: None }),
    ..USUAL
};

/// Also the row of a line that starts with a game's name.
pub(super) const GAME: Row = Row {
    usage: "game NAME [FLAG...]",
    text: "Opens a game, with the flags of `sandtable repl`. Its name alone does too.",
    example: "game attrition --seed 7",
    takes: 1..=ANY,
    completion: Completion::Words(&[&[Slot::Games]]),
    read: arguments::open,
    ..USUAL
};

/// Also the row of a line that starts with an action's name.
pub(super) const DO: Row = Row {
    usage: "do ACTION ARG...",
    text: "Plays an action. `do` may be left out.",
    example: "do move b10 b13",
    power: Power::OwnAction,
    takes: 1..=ANY,
    completion: Completion::Action,
    read: |given| Ok(Command::Play { player: None, words: given.line.words.clone() }),
    ..USUAL
};

const CLOCK: Row = Row { needs: Needs::LiveClock, takes: 0..=ANY, read: arguments::clock, ..USUAL };

pub(super) const LIVE_CLOCK: &[Row] = &[
    Row {
        usage: "live [off]",
        text: "Runs the game clock in real time, or with `off` goes back to moving it only with `wait`.",
        ..CLOCK
    },
    Row {
        usage: "pause",
        text: "Freezes the live clock and every timer. No action is taken until `resume`.",
        power: Power::Pause,
        ..CLOCK
    },
    Row { usage: "resume", text: "Lets the live clock run again.", power: Power::Pause, ..CLOCK },
    Row {
        usage: "speed FACTOR",
        text: "Runs the live clock faster or slower: `speed 2`, `speed 0.5`.",
        ..CLOCK
    },
    Row {
        usage: "delay TIME",
        text: "Sets how long, on the game clock, a bot takes over each action: `delay 3s`.",
        ..CLOCK
    },
];

pub(super) const QUIT: Row = Row {
    usage: "quit",
    text: "Leaves. Ctrl-D does too, but keeps an unfinished game for `recover`.",
    needs: Needs::Terminal,
    read: |_| Ok(Command::Quit),
    ..USUAL
};

pub(super) const SERVE: Row = Row {
    usage: "serve [--open] [--port N] [--host ADDRESS] [--public-url URL] [--takebacks] [--pace TIME]",
    text: "Opens this game at a table, and prints its links. With --open, it starts the browser too.",
    needs: Needs::Terminal,
    takes: 0..=ANY,
    read: |given| Ok(Command::Serve(given.line.words.clone())),
    ..USUAL
};

pub(super) const RECOVER: Row = Row {
    usage: "recover",
    text: "Takes up the last game that was left unfinished, or that another replaced.",
    needs: Needs::Terminal,
    takes: 0..=ANY,
    read: |_| Ok(Command::Recover),
    ..USUAL
};

const TERMINAL: &[Row] = &[QUIT, SERVE, RECOVER];
