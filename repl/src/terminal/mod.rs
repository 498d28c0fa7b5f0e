//! The REPL at a terminal: a prompt, the live clock, and files that reload as they are saved.

mod complete;
mod editor;

pub mod piped;
mod recovery;

use crate::failure::{Failure, Result};
use crate::table::{Address, Links, Table};
use crate::umpire::{CLOCK_TICK, FILE_TICK, LiveFlags, Umpire};
use crate::view::{coloured, status};
use crate::watch;
use crate::workbench::{Reply, Workbench, is_unfinished, words};
use clap::Parser;
use editor::{Editor, Input};

use recovery::Recovery;
use sandtable_engine::board::CellSet;

use std::io::Write;
use std::sync::mpsc::RecvTimeoutError;
#[derive(Parser)]
#[command(name = "serve", disable_help_flag = true)]
struct Serve {
    #[command(flatten)]
    address: Address,
}

fn is_quit(text: &str) -> bool {
    matches!(&words(&text.to_lowercase())[..], [word] if word == "quit" || word == "exit")
}

fn say(text: &str) {
    if !text.is_empty() {
        _ = writeln!(std::io::stdout(), "{text}");
    }
}

struct Terminal<'a> {
    bench: &'a mut Workbench,
    editor: Editor,
    umpire: Umpire,
    recovery: Recovery,
    /// The same game in the browser, once `serve` has been typed.
    table: Option<Table>,
}

/// Runs the REPL until it is closed. `opening` is what opening the game, or listing them, gave.
pub fn run(bench: &mut Workbench, opening: Reply, flags: &LiveFlags) -> Result<()> {
    watch::catch_interrupts();
    let editor =
        Editor::start().map_err(|error| Failure::new(format!("the terminal cannot be used: {error}")))?;
    let umpire = Umpire::new(bench, flags);
    let mut recovery = Recovery::new();
    recovery.set_aside(bench);
    let mut terminal = Terminal { bench, editor, umpire, recovery, table: None };
    say(&terminal.present(Ok(opening)));
    say(&terminal.bench.paint.dim("`help` lists the commands, and Tab shows what can be played."));
    if terminal.recovery.latest().is_some() {
        say(&terminal.bench.paint.bold("A game was left unfinished. `recover` takes it up again."));
    }
    if flags.live {
        terminal.answer("live");
    }
    loop {
        terminal.prompt();
        let Some(text) = terminal.next_line() else { return Ok(()) };
        // Pasted text arrives whole, and may hold many commands.
        let mut command = String::new();
        for line in text.lines() {
            command = if command.is_empty() { line.to_owned() } else { format!("{command}\n{line}") };
            if is_quit(&command) {
                terminal.recovery.close();
                return Ok(());
            } else if !is_unfinished(&command) {
                terminal.answer(&std::mem::take(&mut command));
            }
        }
    }
}

impl Terminal<'_> {
    fn prompt(&mut self) {
        let (paint, paused) = (self.bench.paint, if self.umpire.live.is_paused() { " (paused)" } else { "" });
        let people = self.bench.people_to_act();
        let (plain, player) = match self.bench.game() {
            Ok(game) => (
                format!("{}{paused}> ", status::prompt(game, &people)),
                if let [only] = people[..] { Some((game.rules().clone(), only)) } else { None },
            ),
            Err(_) => ("sandtable> ".to_owned(), None),
        };
        let styled =
            player.map_or_else(|| paint.bold(&plain), |(rules, player)| paint.player(&rules, player, &plain));
        self.editor.prompt(plain, styled);
    }

    /// Waits for a line, keeping the clock and the files going meanwhile.
    fn next_line(&mut self) -> Option<String> {
        loop {
            match self.editor.inputs.recv_timeout(if self.umpire.live.is_running() || self.table.is_some() {
                CLOCK_TICK
            } else {
                FILE_TICK
            }) {
                Ok(Input::Line(line)) => return Some(line),
                Ok(Input::Cancelled) => return Some(String::new()),
                Ok(Input::Closed) | Err(RecvTimeoutError::Disconnected) => return None,
                Ok(Input::Complete(text, answer)) => _ = answer.send(complete::candidates(self.bench, &text)),
                Ok(Input::Table(event)) => self.attend(Some(event)),
                Err(RecvTimeoutError::Timeout) => self.attend(None),
            }
        }
    }

    /// Sees to the clock, the files and the table, and tells of what is new above the prompt.
    fn attend(&mut self, event: Option<crate::table::Event>) {
        let mut news = vec![self.catch_up(false), self.reload_if_saved()];
        let before = self.bench.game().ok().and_then(|game| game.moments().next_back());
        match (&mut self.table, event) {
            (Some(table), Some(event)) => _ = table.handle(event, self.bench, &mut self.umpire),
            (Some(table), None) => _ = table.tick(self.bench, &mut self.umpire),
            _ => {}
        }
        if let Some(game) = self.bench.game().ok().filter(|game| game.moments().next_back() != before) {
            news.extend(game.last_log().iter().flat_map(sandtable_engine::game::Log::told));
            self.recovery.set_aside(self.bench);
            news.push(self.keep());
        }
        news.iter().filter(|news| !news.is_empty()).for_each(|news| self.editor.interject(news));
    }

    fn serve(&mut self, line: &str) -> Result<Reply> {
        let misused = |_| Failure::new("the form is `serve [--port N] [--host ADDRESS]`");
        let Serve { address } = Serve::try_parse_from(words(line)).map_err(misused)?;
        let sender = self.editor.sender.clone();
        let post = std::sync::Arc::new(move |event| _ = sender.send(Input::Table(event)));
        let table = match &mut self.table {
            Some(table) if words(line).len() == 1 => table,
            Some(table) => {
                return Err(Failure::new(format!(
                    "the table is already open at {}; `serve` alone prints its links",
                    table.address
                )));
            }
            none => {
                let table = Table::open(self.bench, &address, Links::new()?, post)?;
                if !self.umpire.live.is_running() {
                    self.umpire.live.hold(self.bench);
                }
                none.insert(table)
            }
        };
        table.invitation(self.bench)
    }

    /// A result as text. After a change the board comes first, so that the news is next to the prompt.
    fn present(&mut self, result: Result<Reply>) -> String {
        let picture = |bench: &mut Workbench| {
            bench.picture(&CellSet::EMPTY).unwrap_or_else(|failure| failure.labelled())
        };
        match result {
            Ok(reply) if reply.changed => [picture(self.bench), reply.text].join("\n").trim_end().to_owned(),
            Ok(reply) => reply.text,
            Err(failure) => {
                let text = failure.labelled();
                let (label, rest) = text.split_once(':').unwrap_or(("", &text));
                format!("{}:{rest}", self.bench.paint.with(coloured("red").bold(), label))
            }
        }
    }

    fn catch_up(&mut self, exactly: bool) -> String {
        let mut told = Vec::new();
        let result = self.umpire.live.catch_up(self.bench, exactly, &mut told);
        if !told.is_empty() {
            told.extend(Some(self.keep()).filter(|warning| !warning.is_empty()));
        }
        let news = self.present(Ok(Reply {
            changed: matches!(result, Ok(true)),
            text: told.join("\n").replace(":\n", ": "),
            ..Reply::default()
        }));
        let Err(failure) = result else { return news };
        self.umpire.live.pause();
        self.table.iter_mut().for_each(Table::touch);
        format!("{news}\n{}\nThe clock is paused.", self.present(Err(failure))).trim_start().to_owned()
    }

    fn reload_if_saved(&mut self) -> String {
        let Some(result) = self.umpire.reload_if_saved(self.bench) else { return String::new() };
        self.table.iter_mut().for_each(|table| table.announce(&result));
        match result {
            Err(failure) => format!("{}\nThe game goes on under the old rules.", self.present(Err(failure))),
            reloaded => self.present(reloaded),
        }
    }

    fn answer(&mut self, line: &str) {
        watch::clear_interrupt();
        let Some(first) = words(line).first().map(|word| word.to_lowercase()) else { return };
        say(&self.catch_up(true));
        let result = match &*first {
            "recover" => self.recover().inspect(|_| self.umpire.follow(self.bench, true)),
            "serve" => self.serve(line),
            _ => self.umpire.run(self.bench, line),
        };
        self.table.iter_mut().for_each(Table::touch);
        let is_news = result
            .as_ref()
            .is_ok_and(|reply| reply.changed || matches!(&*first, "dice" | "option" | "with" | "reload"));
        if self.recovery.set_aside(self.bench) {
            say(&self.bench.paint.dim("`recover` goes back to the game that you were playing."));
        }
        if is_news {
            say(&self.keep());
        }
        say(&self.present(result));
        watch::clear_interrupt();
    }

    /// Writes the game where `recover` finds it, and says so only if that fails.
    fn keep(&mut self) -> String {
        self.recovery
            .keep(self.bench)
            .err()
            .map(|failure| format!("warning: this game cannot be recovered after a crash: {failure}"))
            .unwrap_or_default()
    }

    fn recover(&mut self) -> Result<Reply> {
        let path = self.recovery.latest().ok_or_else(|| Failure::new("no game was left unfinished"))?;
        let path = path.to_owned();
        let reply = self.bench.open_save(&path)?;
        self.recovery.set_aside(self.bench);
        self.recovery.keep(self.bench)?;
        self.recovery.taken_up(&path);
        Ok(reply)
    }
}
