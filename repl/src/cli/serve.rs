//! `sandtable serve`: the loop round a session that has only a table.

use crate::native::{NativeHost, clear_interrupt, is_interrupted, say};
use crate::server::{Address, Keeper, ServedTable, TableEvent};
use sandtable_workbench::commands::{Origin, Role};
use sandtable_workbench::failure::Result;
use sandtable_workbench::host::Host;
use sandtable_workbench::library::{Library, Opening};
use sandtable_workbench::session::{ClockMode, Event, Job, LiveFlags, Session, Settings};
use sandtable_workbench::table::Links;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

/// How often a running clock's time is written down.
const KEEP_EVERY: Duration = Duration::from_secs(1);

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
}

/// A session whose table is not yet being served, so that its bots' jobs must wait.
struct Starting {
    session: Session,
    jobs: Vec<Job>,
}

impl Starting {
    fn send(&mut self, event: Event) -> Result<String> {
        let response = self.session.handle(event, NativeHost.now());
        self.jobs.extend(response.jobs);
        Ok(response.reply?.text)
    }
}

pub(super) fn run(library: &Library, flags: Flags, as_json: bool) -> Result<()> {
    let Flags { mut opening, mut address, fresh, open, live } = flags;
    let keeper = Keeper::new(library.root(), &opening);
    if fresh {
        keeper.set_aside();
    }
    let rules = library.load(&opening.game, &opening.extras)?;
    library.warn(&rules);
    // At one screen, each player sees only their own cards in their turn.
    if opening.look.is_none() && rules.has_secrets() && opening.bots.is_empty() {
        opening.look = Some("turn".to_owned());
    }

    let is_live = live.live;
    let settings = Settings { live, watches_files: true, ..Settings::default() };
    let mut starting = Starting { session: Session::new(library.clone(), settings), jobs: vec![] };
    starting.send(Event::TableOpened)?;
    starting.send(Event::Open(opening))?;
    let mut links = Links::new(&NativeHost)?;
    let mut resumed = None;
    if let Some(kept) = keeper.left()? {
        links = kept.links.clone();
        address.usual = Some(kept.port);
        if let Some(game) = kept.into_game() {
            resumed = Some(starting.send(Event::Resume(game))?);
        }
    }
    if is_live
        && resumed.is_none()
        && let Some(request) = starting.session.parse("live", Origin::Page(Role::Host))?
    {
        starting.send(Event::Command(request))?;
    }

    NativeHost.catch_interrupts();
    let (post, events) = channel();
    let table = ServedTable::open(&address, links, Arc::new(move |event| _ = post.send(event)))?;
    table.start(starting.jobs);
    let invitation = table.invitation(&starting.session)?;
    say(&if as_json { invitation.value.to_string() } else { invitation.text });
    if let Some(text) = resumed {
        NativeHost.note(&format!("{text}\n{RESUMED}"));
    }
    NativeHost.note("Ctrl-C stops the table.");
    if open && open::that_detached(table.links().host_url(table.address)).is_err() {
        NativeHost.note("No browser could be started; open the first link in one.");
    }
    serve_until_stopped(starting.session, table, keeper, &events);
    Ok(())
}

fn serve_until_stopped(
    mut session: Session,
    mut table: ServedTable,
    mut keeper: Keeper,
    events: &Receiver<TableEvent>,
) {
    let mut kept_at = Instant::now();
    loop {
        let event = events.recv_timeout(session.tick_interval());
        let is_stopping = is_interrupted();
        if is_stopping {
            // What is left to do must not be cut short.
            clear_interrupt();
        }
        let mut response = session.handle(Event::Tick, NativeHost.now());
        let mut is_new = table.follow(&session, &mut response);
        if let Ok(event) = event {
            is_new |= table.handle(&mut session, event);
        }

        let is_time_due = session.clock_mode() == ClockMode::Running && kept_at.elapsed() > KEEP_EVERY;
        if is_new || is_stopping || is_time_due {
            if let Err(failure) = keeper.keep(&session, &table) {
                NativeHost.note(&format!("warning: this game will be lost if the table stops: {failure}"));
            }
            kept_at = Instant::now();
        }
        if is_stopping {
            return;
        }
    }
}
