//! The command line.

mod cards;
mod check;
mod dropped;
mod editor;
mod find;
mod new;
mod perft;
mod print;
mod serve;
mod sim;
mod test;

use crate::failure::{Failure, Result};
use crate::lab::Question;
use crate::library::{Extras, Library};
use crate::terminal::{self, piped};
use crate::umpire::LiveFlags;
use crate::view::{self, Paint};
use crate::workbench::{Opening, Reply, Workbench};
use clap::{CommandFactory, Parser, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};
use std::ffi::OsString;
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Design tabletop tactics games as data: enforced rules, a REPL, tests and simulation.
///
/// With no command, opens the REPL with the list of games. With a pack in place of a command, as in
/// `sandtable PACK.zip`, opens its game at the table.
#[derive(Parser)]
#[command(name = "sandtable", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Task>,
    /// The folder that holds rules/ and cards/ [default: this one, then the built-in games]
    #[arg(long, global = true, value_name = "DIR")]
    root: Option<PathBuf>,
    /// Writes results as JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Task {
    /// Lists the games
    Games,
    /// Plays a game, typed or piped
    Repl {
        #[command(flatten)]
        opening: Opening,
        #[command(flatten)]
        live: LiveFlags,
    },
    /// Opens a game at a table in the browser, and prints its links
    Serve(serve::Flags),
    /// Reports every mistake in a game and its packs
    Check(check::Flags),
    /// Lists the events, queries and procedures that a pack can use
    Hooks {
        game: String,
        #[command(flatten)]
        extras: Extras,
    },
    /// Writes a small working game, a copy of one, or a starter pack
    New(new::Flags),
    /// Writes a JSON Schema and Rhai definitions, from which editors complete names
    Editor {
        game: String,
        #[command(flatten)]
        extras: Extras,
    },
    /// Runs scenario files
    Test(test::Flags),
    /// Plays many games with bots, and reports who won
    Sim(sim::Flags),
    /// Plays the same games with and without a change, and says what it did to the balance
    Compare {
        #[command(flatten)]
        flags: sim::Flags,
        #[command(flatten)]
        changes: sim::Changes,
    },
    /// Tries each of a range of values, such as --change CARD.STAT=1..5, and points to the most even
    Sweep {
        #[command(flatten)]
        flags: sim::Flags,
        #[command(flatten)]
        changes: sim::Changes,
    },
    /// Adds up the shards of one batch
    Merge {
        #[arg(required = true)]
        shards: Vec<PathBuf>,
        /// Writes a page of charts
        #[arg(long, value_name = "FILE.html")]
        report: Option<PathBuf>,
    },
    /// Plays until a condition holds, and writes a short scenario that gets there
    Find(find::Flags),
    /// Counts the sequences of whole turns
    Perft(perft::Flags),
    /// Gives the exact odds of a dice expression, such as 2d6+1, 4d6kh3 or "5d6>=4"
    Odds {
        #[arg(required = true, allow_negative_numbers = true)]
        expression: Vec<String>,
        /// The game whose own dice it names, as in "3 battle hit"
        #[arg(long)]
        game: Option<String>,
        #[command(flatten)]
        extras: Extras,
    },
    /// Tells a saved game's story, and where it would first go differently under the present rules
    Replay { save: PathBuf },
    /// Lists a game's cards, after packs are applied
    Cards(cards::Flags),
    /// Makes a card file from a spreadsheet, or brings one up to date
    Import(cards::ImportFlags),
    /// Makes a PDF of the cards, board and tokens, or pictures of them
    Print(print::Flags),
}

/// What a task found: its result for people and for programs, and whether all was well.
struct Findings {
    reply: Reply,
    passed: bool,
}

impl From<Reply> for Findings {
    fn from(reply: Reply) -> Self {
        Self { reply, passed: true }
    }
}

/// Writes a message or progress to standard error.
fn note(text: &str) {
    _ = writeln!(std::io::stderr(), "{text}");
}

/// A bar for so many of something, which shows only on a terminal and goes when it is dropped.
fn progress(length: u64, what: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!(
        "{{bar:40}} {{pos}}/{{len}} {what}, {{eta}} to go; Ctrl-C stops"
    ));
    let bar = ProgressBar::new(length).with_finish(indicatif::ProgressFinish::AndClear);
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// The command line, with `serve` in the place of any packs that stand first.
fn parse(mut words: Vec<OsString>, packs: usize) -> Result<Cli> {
    if packs > 0 {
        // The flags decide the root, and so which games there are.
        let flags =
            ["sandtable", "serve", "GAME"].into_iter().map(OsString::from).chain(words[1 + packs..].to_vec());
        let command =
            dropped::command(&Library::new(Cli::parse_from(flags).root.as_deref())?, &words[1..=packs])?;
        words.splice(1..=packs, command);
    }
    Ok(Cli::parse_from(words))
}

pub fn main() -> ExitCode {
    let words: Vec<OsString> = std::env::args_os().collect();
    let is_command =
        words.get(1).is_some_and(|word| word == "help" || Cli::command().find_subcommand(word).is_some());
    let packs =
        words.iter().skip(1).take_while(|word| !is_command && dropped::is_pack(Path::new(word))).count();
    match parse(words, packs).and_then(|cli| Ok((cli.json, run(cli)?))) {
        Ok((as_json, Findings { reply, passed })) => {
            let text = if as_json && !reply.value.is_null() { reply.value.to_string() } else { reply.text };
            if !text.is_empty() {
                _ = writeln!(std::io::stdout(), "{text}");
            }
            ExitCode::from(u8::from(!passed))
        }
        Err(failure) => {
            note(&failure.labelled());
            // The window that Windows opens for a dropped file would close before this was read.
            if cfg!(windows) && packs > 0 && std::io::stdin().is_terminal() {
                note("Press Enter to close.");
                _ = std::io::stdin().read_line(&mut String::new());
            }
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> Result<Findings> {
    let library = Library::new(cli.root.as_deref())?;
    let mut bench = Workbench::new(library.clone());
    let plain = anstyle_query::windows::enable_ansi_colors() == Some(false)
        || std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
        || std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    bench.paint = Paint(std::io::stdout().is_terminal() && !plain && !cli.json);
    match cli.command {
        None => repl(&mut bench, &LiveFlags::default(), cli.json, |bench| {
            let games = bench.games()?;
            Ok(Reply { text: format!("{}\n\nType a game's name to open it.", games.text), ..games })
        }),
        Some(Task::Repl { opening, live }) => repl(&mut bench, &live, cli.json, |bench| bench.open(opening)),
        Some(Task::Serve(flags)) => serve::run(&mut bench, library.root(), flags, cli.json),
        Some(Task::Games) => bench.games().map(Findings::from),
        Some(Task::Check(flags)) => check::run(&library, &flags),
        Some(Task::Hooks { game, extras }) => {
            Ok(Reply::hooks(&*library.load(&game, &extras)?, bench.paint).into())
        }
        Some(Task::New(flags)) => new::run(&library, &flags).map(Findings::from),
        Some(Task::Editor { game, extras }) => editor::run(&library, &game, &extras).map(Findings::from),
        Some(Task::Odds { expression, game, extras }) => {
            let rules = game.map(|game| library.load(&game, &extras)).transpose()?;
            Reply::odds(&expression.join(" "), rules.as_ref().map_or(&[], |rules| &rules.dice))
                .map(Findings::from)
        }
        Some(Task::Replay { save }) => {
            let reply = bench.replay(&save)?;
            let step = |(number, step): (usize, &serde_json::Value)| {
                let told = step["log"]
                    .as_array()
                    .into_iter()
                    .flatten()
                    .map(|line| format!("    {}\n", view::plain(line)));
                format!("{number}. {}\n{}", view::plain(&step["command"]), told.collect::<String>())
            };
            let story: String =
                reply.value["commands"].as_array().into_iter().flatten().enumerate().map(step).collect();
            Ok(Reply { text: format!("{story}\n{}", reply.text), ..reply }.into())
        }
        Some(Task::Test(flags)) => test::run(library, flags),
        Some(Task::Sim(flags)) => study(&library, &mut bench, &flags, Question::default(), cli.json),
        Some(Task::Compare { flags, changes }) => {
            study(&library, &mut bench, &flags, changes.question(false)?, cli.json)
        }
        Some(Task::Sweep { flags, changes }) => {
            study(&library, &mut bench, &flags, changes.question(true)?, cli.json)
        }
        Some(Task::Merge { shards, report }) => sim::merge(&shards, report.as_deref(), bench.paint),
        Some(Task::Find(flags)) => find::run(&library, &flags),
        Some(Task::Perft(flags)) => perft::run(&library, &flags),
        Some(Task::Cards(flags)) => cards::list(&mut bench, flags),
        Some(Task::Print(flags)) => crate::print::guarded(|| print::run(&library, &flags))?,
        Some(Task::Import(flags)) => cards::import(&library, &flags),
    }
}

fn warn(rules: &sandtable_engine::pack::Rules) {
    crate::library::warnings(rules).into_iter().for_each(|text| note(&text));
}

/// Plays a batch, or opens one of its games.
fn study(
    library: &Library,
    bench: &mut Workbench,
    flags: &sim::Flags,
    question: Question,
    as_json: bool,
) -> Result<Findings> {
    let plan = sim::plan(library, flags, question)?;
    let Some(number) = flags.open else { return sim::run(&plan, flags, bench.paint) };
    let (save, fault) = sim::record(&plan, plan.batch.arms.len() - 1, number);
    repl(bench, &LiveFlags::default(), as_json, |bench| {
        let opened = bench.take_up(save)?;
        let advice = format!(
            "This is game {number} at its end; `rewind` goes to its start, and `next` steps through it."
        );
        Ok(Reply {
            text: [opened.text, advice].into_iter().chain(fault).collect::<Vec<_>>().join("\n"),
            ..opened
        })
    })
}

fn repl(
    bench: &mut Workbench,
    live: &LiveFlags,
    as_json: bool,
    open: impl FnOnce(&mut Workbench) -> Result<Reply>,
) -> Result<Findings> {
    let typed = std::io::stdin().is_terminal() && std::io::stdout().is_terminal() && !as_json;
    if typed {
        bench.seed = crate::workbench::fresh_seed();
        bench.bots_answer = !live.live;
    } else if live.live {
        return Err(Failure::new(
            "--live needs a terminal; piped input uses the stepped clock, which `wait` moves",
        ));
    }
    let greeting = open(bench)?;
    if typed {
        terminal::run(bench, greeting, live)?;
    } else {
        match as_json {
            true => bench.game().into_iter().for_each(|game| warn(game.rules())),
            false => _ = piped::report(&Ok(greeting), false),
        }
        // A reader that has gone away has had all that it wanted.
        _ = piped::run(bench, as_json);
    }
    Ok(Reply::default().into())
}
