//! `sandtable serve`: the loop round a session that has only a table.

use crate::native::{NativeHost, clear_interrupt, is_interrupted, say};
use crate::server::{Address, ServedTable, TableEvent, TableShelf};
use sandtable_workbench::commands::{Origin, Role};
use sandtable_workbench::failure::Result;
use sandtable_workbench::host::Host;
use sandtable_workbench::library::{Library, Opening, TableSettings};
use sandtable_workbench::session::{Event, Job, Keeper, LiveFlags, News, Session, Settings};
use sandtable_workbench::table::{Kept, Links};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

const RESUMED: &str =
    "This is the game that this command last served, with the same links; --fresh starts again.";

#[derive(clap::Args)]
pub struct Flags {
    #[command(flatten)]
    opening: Opening,
    #[command(flatten)]
    address: Address,
    /// Starts a new game with new links, instead of taking up the one that this command last served
    #[arg(long)]
    fresh: bool,
    /// Opens the host's link in the browser
    #[arg(long, overrides_with = "open")]
    open: bool,
    #[command(flatten)]
    live: LiveFlags,
    #[command(flatten)]
    table_flags: TableSettings,
}

/// A session whose table is not yet being served, so that its news and its bots' jobs must wait.
struct Starting {
    session: Session,
    news: Vec<News>,
    jobs: Vec<Job>,
}

impl Starting {
    fn send(&mut self, event: Event) -> Result<String> {
        let response = self.session.handle(event, NativeHost.now());
        self.news.extend(response.news);
        self.jobs.extend(response.jobs);
        Ok(response.reply?.text)
    }

    /// Sets the clock running, unless this is a game to come back to or one with no clock.
    fn go_live(&mut self, is_resumed: bool) -> Result<()> {
        let game = self.session.game()?;
        if is_resumed && (game.command_count() > 0 || game.can_redo() || !game.rules().is_real_time()) {
            return Ok(());
        }
        if let Some(request) = self.session.parse("live", Origin::Page(Role::Host))? {
            self.send(Event::Command(request))?;
        }
        Ok(())
    }
}

pub(super) fn run(library: &Library, flags: Flags, as_json: bool) -> Result<()> {
    let Flags { opening, mut address, fresh, open, live, table_flags } = flags;
    let shelf = TableShelf::new(library.root(), &opening);
    // A kept game carries its rules, so it is taken up even if the files are broken.
    let rules = library.load(&opening.game, &opening.extras);
    if let Ok(rules) = &rules {
        library.warn_player(rules);
    }
    let kept_file = shelf.kept_file().filter(|_| !fresh);
    let (links, game) = match &kept_file {
        Some(path) => {
            let kept = Kept::read(&NativeHost, path, opening.look_at_a_table(rules.as_deref().ok()))?;
            address.usual = Some(kept.port);
            (kept.links, kept.game)
        }
        None => (Links::new(&NativeHost)?, None),
    };

    let is_live = live.live;
    let settings = Settings { live, watches_files: true, ..Settings::default() };
    let mut starting =
        Starting { session: Session::new(library.clone(), settings), news: vec![], jobs: vec![] };
    starting.session.take_table_flags(table_flags);
    starting.send(Event::TableOpened)?;
    let mut resumed = None;
    match game {
        Some(game) => resumed = Some(starting.send(Event::Resume(game))?),
        None => _ = starting.send(Event::OpenAtTable(opening))?,
    }
    if is_live {
        starting.go_live(resumed.is_some())?;
    }

    NativeHost.catch_interrupts();
    let Starting { mut session, news, jobs } = starting;
    let (post, events) = channel();
    let mut table = ServedTable::open(&address, links, Arc::new(move |event| _ = post.send(event)))?;
    // The links are kept before anyone is given them.
    let heading = Kept::heading(table.links(), table.address.port());
    session.start_keeping(Keeper::with_heading(Box::new(shelf), heading, kept_file));
    table.hear(&news);
    table.start(jobs);
    let invitation = table.invitation(&session)?;
    say(&if as_json { invitation.value.to_string() } else { invitation.text })?;
    let local_link = table.links().host_url(table.address);
    if as_json && address.public_url.is_some() {
        NativeHost.note(&format!("On this machine, the host's link is {local_link}"));
    }
    if let Some(text) = resumed {
        NativeHost.note(&format!("{text}\n{RESUMED}"));
    }
    NativeHost.note("Ctrl-C stops the table.");
    if open && let Err(failure) = table.open_browser() {
        NativeHost.note(&failure.to_string());
    }
    serve_until_stopped(session, table, &events);
    Ok(())
}

/// Says when the game stops being kept, and when it is again. Returns whether it is.
fn report_keeping(session: &Session, was_kept: bool) -> bool {
    match session.not_kept() {
        Some(reason) if was_kept => {
            NativeHost.note(&format!("warning: this game will be lost if the table stops: {reason}"));
        }
        None if !was_kept => NativeHost.note("The game is being kept again."),
        _ => {}
    }
    session.not_kept().is_none()
}

fn serve_until_stopped(mut session: Session, mut table: ServedTable, events: &Receiver<TableEvent>) {
    let mut is_kept = true;
    loop {
        is_kept = report_keeping(&session, is_kept);
        let event = events.recv_timeout(session.tick_interval());
        let is_stopping = is_interrupted();
        if is_stopping {
            // What is left to do must not be cut short.
            clear_interrupt();
        }
        let mut response = session.handle(Event::Tick, NativeHost.now());
        table.follow(&session, &mut response);
        if let Ok(event) = event {
            table.handle(&mut session, event);
        }
        if is_stopping {
            session.finish_keeping();
            report_keeping(&session, true);
            return;
        }
    }
}
