//! The command line.

mod check;
mod editor;
mod new;
mod sim;
mod test;

use crate::failure::{Failure, Result};
use crate::files::{Extras, Library};
use crate::terminal::{self, LiveFlags, piped};
use crate::view::{self, Paint};
use crate::workbench::{Line, Opening, Reply, Workbench};
use clap::{Parser, Subcommand};
use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

/// Design tabletop tactics games as data: enforced rules, a REPL, tests and simulation.
///
/// With no command, opens the REPL with the list of games.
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
    /// Counts the sequences of whole turns
    Perft(sim::PerftFlags),
    /// Gives the exact odds of a dice expression, such as 2d6+1, 4d6kh3 or "5d6>=4"
    Odds {
        #[arg(required = true, allow_negative_numbers = true)]
        expression: Vec<String>,
    },
    /// Tells a saved game's story, and where it would first go differently under the present rules
    Replay { save: PathBuf },
    /// Lists a game's cards, after packs are applied
    Cards {
        game: String,
        /// Only the cards that fit, such as "unit rp <= 3"
        selector: Vec<String>,
        #[command(flatten)]
        extras: Extras,
    },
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

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let as_json = cli.json;
    match run(cli) {
        Ok(Findings { reply, passed }) => {
            let text = if as_json && !reply.value.is_null() { reply.value.to_string() } else { reply.text };
            if !text.is_empty() {
                _ = writeln!(std::io::stdout(), "{text}");
            }
            ExitCode::from(u8::from(!passed))
        }
        Err(failure) => {
            note(&failure.labelled());
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> Result<Findings> {
    let library = Library::new(cli.root.as_deref())?;
    let mut bench = Workbench::new(library.clone());
    let plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
        || std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    bench.paint = Paint(std::io::stdout().is_terminal() && !plain && !cli.json);
    match cli.command {
        None => repl(&mut bench, None, &LiveFlags::default(), cli.json),
        Some(Task::Repl { opening, live }) => repl(&mut bench, Some(opening), &live, cli.json),
        Some(Task::Games) => bench.games().map(Findings::from),
        Some(Task::Check(flags)) => check::run(&library, &flags),
        Some(Task::Hooks { game, extras }) => {
            Ok(Reply::hooks(&*library.load(&game, &extras)?, bench.paint).into())
        }
        Some(Task::New(flags)) => new::run(&library, &flags).map(Findings::from),
        Some(Task::Editor { game, extras }) => editor::run(&library, &game, &extras).map(Findings::from),
        Some(Task::Odds { expression }) => Reply::odds(&expression.join(" ")).map(Findings::from),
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
        Some(Task::Sim(flags)) => sim::run(&library, &flags),
        Some(Task::Perft(flags)) => sim::perft(&library, &flags),
        Some(Task::Cards { game, selector, extras }) => {
            bench.open(Opening { game, extras, blank: true, ..Opening::default() })?;
            warn(bench.game()?.rules());
            bench.cards(&Line::parse(&selector.join(" "))?).map(Findings::from)
        }
    }
}

fn warn(rules: &sandtable_engine::pack::Rules) {
    if !rules.warnings.0.is_empty() {
        note(&rules.warnings.to_string());
    }
}

fn repl(
    bench: &mut Workbench,
    opening: Option<Opening>,
    live: &LiveFlags,
    as_json: bool,
) -> Result<Findings> {
    let typed = std::io::stdin().is_terminal() && std::io::stdout().is_terminal() && !as_json;
    if typed {
        // People want new dice each time; scripts want the same ones.
        bench.seed = std::time::UNIX_EPOCH.elapsed().map_or(0, |since| u64::from(since.subsec_micros()));
        bench.bots_answer = !live.live;
    } else if live.live {
        return Err(Failure::new(
            "--live needs a terminal; piped input uses the stepped clock, which `wait` moves",
        ));
    }
    let greeting = match opening {
        Some(opening) => bench.open(opening)?,
        None => bench.games().map(|games| Reply {
            text: format!("{}\n\nType a game's name to open it.", games.text),
            ..games
        })?,
    };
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
