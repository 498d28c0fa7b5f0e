//! The REPL at a terminal: a prompt, the live clock, and files that reload as they are saved.

mod complete;
mod editor;
mod live;
pub mod piped;
mod recovery;

pub use live::{LIVE_COMMANDS, LiveFlags};

use crate::failure::{Failure, Result};
use crate::view::{coloured, status};
use crate::watch;
use crate::workbench::{COMMANDS, Reply, Workbench, is_unfinished, words};
use editor::{Editor, Input};
use live::Live;
use recovery::Recovery;
use sandtable_engine::board::CellSet;
use sandtable_engine::pack::Bundle;
use std::io::Write;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

/// How often the live clock is looked at, and at the soonest the files.
const CLOCK_TICK: Duration = Duration::from_millis(20);
const FILE_TICK: Duration = Duration::from_millis(300);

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
    live: Live,
    recovery: Recovery,
    /// The game's files when they were last read, and when to read them next.
    files: Option<Bundle>,
    next_look: Instant,
}

/// Runs the REPL until it is closed. `opening` is what opening the game, or listing them, gave.
pub fn run(bench: &mut Workbench, opening: Reply, flags: &LiveFlags) -> Result<()> {
    watch::catch_interrupts();
    let editor =
        Editor::start().map_err(|error| Failure::new(format!("the terminal cannot be used: {error}")))?;
    let files = bench.files().ok();
    let mut recovery = Recovery::new();
    recovery.set_aside(bench);
    let mut terminal =
        Terminal { bench, editor, live: Live::new(flags), recovery, files, next_look: Instant::now() };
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
        let (paint, paused) = (self.bench.paint, if self.live.is_paused() { " (paused)" } else { "" });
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
            match self.editor.inputs.recv_timeout(if self.live.is_running() { CLOCK_TICK } else { FILE_TICK })
            {
                Ok(Input::Line(line)) => return Some(line),
                Ok(Input::Cancelled) => return Some(String::new()),
                Ok(Input::Closed) | Err(RecvTimeoutError::Disconnected) => return None,
                Ok(Input::Complete(text, answer)) => _ = answer.send(complete::candidates(self.bench, &text)),
                Err(RecvTimeoutError::Timeout) => {
                    for news in
                        [self.catch_up(false), self.reload_if_saved()].iter().filter(|news| !news.is_empty())
                    {
                        self.editor.interject(news);
                    }
                }
            }
        }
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
        let result = self.live.catch_up(self.bench, exactly, &mut told);
        if !told.is_empty() {
            told.extend(Some(self.keep()).filter(|warning| !warning.is_empty()));
        }
        let news = self.present(Ok(Reply {
            changed: matches!(result, Ok(true)),
            text: told.join("\n").replace(":\n", ": "),
            ..Reply::default()
        }));
        let Err(failure) = result else { return news };
        self.live.pause();
        format!("{news}\n{}\nThe clock is paused.", self.present(Err(failure))).trim_start().to_owned()
    }

    fn reload_if_saved(&mut self) -> String {
        let started = Instant::now();
        if started < self.next_look {
            return String::new();
        }
        // An editor that saves by renaming leaves a moment with no file, which is simply not news yet.
        let files = self.bench.files().ok().filter(|files| self.files.as_ref() != Some(files));
        self.next_look = Instant::now() + FILE_TICK.max(started.elapsed() * 20);
        std::thread::sleep(if files.is_some() { Duration::from_millis(50) } else { Duration::ZERO });
        if files.is_none() || self.bench.files().ok() != files {
            return String::new();
        }
        self.files = files;
        match self.bench.reload() {
            Ok(reply) if reply.value == serde_json::json!([]) => {
                "The files are back to the rules in force.".to_owned()
            }
            Err(failure) => format!("{}\nThe game goes on under the old rules.", self.present(Err(failure))),
            reloaded => self.present(reloaded),
        }
    }

    fn answer(&mut self, line: &str) {
        watch::clear_interrupt();
        let Some(first) = words(line).first().map(|word| word.to_lowercase()) else { return };
        say(&self.catch_up(true));
        let is_command = COMMANDS.iter().any(|command| command.name() == first);
        let is_action = !is_command
            && self
                .bench
                .game()
                .is_ok_and(|game| game.rules().actions.iter().any(|action| action.about.name == first));
        let acts = is_action || matches!(&*first, "do" | "as" | "together");
        let result = if live::is_command(line) {
            self.live.command(self.bench, line).map(|text| Reply { text, ..Reply::default() })
        } else if first == "recover" {
            self.recover()
        } else if self.live.is_paused() && (acts || first == "wait") {
            Err(Failure::new("the game is paused; `resume` goes on"))
        } else {
            self.bench.run(line)
        };
        if result.as_ref().is_ok_and(|reply| reply.changed) && !acts {
            self.live.rebase(self.bench);
        }
        if self.bench.take_reopened() {
            self.files = self.bench.files().ok();
        }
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
