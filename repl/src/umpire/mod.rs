//! What goes on around a game that people are playing: the live clock, and files that reload as they are saved.

mod clock;

pub use clock::{Live, LiveFlags, is_command};

use crate::failure::{Failure, Result};
use crate::workbench::{Reply, Workbench, words};
use sandtable_engine::pack::Bundle;
use std::time::{Duration, Instant};

/// How often the live clock is looked at, and at the soonest the files.
pub const CLOCK_TICK: Duration = Duration::from_millis(20);
pub const FILE_TICK: Duration = Duration::from_millis(300);

pub struct Umpire {
    pub live: Live,
    /// The game's files when they were last read, and when to read them next.
    files: Option<Result<Bundle, String>>,
    next_look: Instant,
}

/// The game's files, or what is wrong in a sheet among them. An editor that saves by renaming leaves a moment
/// with no file, which is simply not news yet.
fn read(bench: &mut Workbench) -> Option<Result<Bundle, String>> {
    match bench.files() {
        Err(Failure::Sheet(mistakes)) => Some(Err(mistakes)),
        files => files.ok().map(Ok),
    }
}

impl Umpire {
    pub fn new(bench: &mut Workbench, flags: &LiveFlags) -> Self {
        Self { live: Live::new(flags), files: read(bench), next_look: Instant::now() }
    }

    /// Runs one command. The game has been caught up with the clock.
    pub fn run(&mut self, bench: &mut Workbench, line: &str) -> Result<Reply> {
        let first = words(line).first().map(|word| word.to_lowercase()).unwrap_or_default();
        let acts = bench.is_action(&first) || matches!(&*first, "do" | "as" | "together");
        if is_command(line) {
            return self.live.command(bench, line).map(|text| Reply { text, ..Reply::default() });
        } else if self.live.is_paused() && (acts || first == "wait") {
            return Err(Failure::new("the game is paused; `resume` goes on"));
        }
        let reply = bench.run(line)?;
        self.follow(bench, reply.changed && !acts);
        Ok(reply)
    }

    /// Takes up whatever a command did to the files in use, and if it `jumped`, to the time.
    pub fn follow(&mut self, bench: &mut Workbench, jumped: bool) {
        if jumped {
            self.live.rebase(bench);
        }
        if bench.take_reopened() {
            self.files = read(bench);
        }
    }

    /// What came of reloading, if a file has been saved since the last look.
    pub fn reload_if_saved(&mut self, bench: &mut Workbench) -> Option<Result<Reply>> {
        let started = Instant::now();
        if started < self.next_look {
            return None;
        }
        let files = read(bench).filter(|files| self.files.as_ref() != Some(files));
        self.next_look = Instant::now() + FILE_TICK.max(started.elapsed() * 20);
        std::thread::sleep(if files.is_some() { Duration::from_millis(50) } else { Duration::ZERO });
        if files.is_none() || read(bench) != files {
            return None;
        }
        self.files = files;
        Some(bench.reload().map(|reply| match reply.value == serde_json::json!([]) {
            true => Reply { text: "The files are back to the rules in force.".to_owned(), ..reply },
            false => reply,
        }))
    }
}
