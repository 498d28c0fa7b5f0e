//! `sandtable serve`.

use super::{Findings, note, warn};
use crate::failure::Result;
use crate::table::{Address, Keeper, Links, Table};
use crate::umpire::{CLOCK_TICK, LiveFlags, Umpire};
use crate::watch;
use crate::workbench::{Opening, Reply, Workbench};
use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// How often a running clock's time is written down.
const KEEP_TICK: Duration = Duration::from_secs(1);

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

pub fn run(bench: &mut Workbench, root: &Path, flags: Flags, as_json: bool) -> Result<Findings> {
    let Flags { mut opening, mut address, fresh, open, live } = flags;
    let folder = root.canonicalize().unwrap_or_default();
    let command = format!("{} {} {:?}", folder.display(), opening.command(&folder), opening.bots);
    let mut keeper = Keeper::new(&command);
    if fresh {
        keeper.set_aside();
    }
    // At one screen, each player sees only their own cards in their turn.
    let rules = bench.library().load(&opening.game, &opening.extras)?;
    opening.look =
        opening.look.or_else(|| (rules.has_secrets() && opening.bots.is_empty()).then(|| "turn".to_owned()));
    warn(&rules);
    bench.is_at_table = true;
    bench.open(opening)?;
    let (mut links, mut resumed) = (Links::new()?, None);
    if let Some(kept) = keeper.left()? {
        (links, address.usual) = (kept.links.clone(), Some(kept.port));
        resumed = kept.resume(bench)?;
    }
    let mut umpire = Umpire::new(bench, &live);
    umpire.live.hold(bench);
    if live.live && resumed.is_none() {
        umpire.run(bench, "live")?;
    }
    watch::catch_interrupts();
    let (post, events) = std::sync::mpsc::channel();
    let mut table = Table::open(bench, &address, links, Arc::new(move |event| _ = post.send(event)))?;
    let invitation = table.invitation(bench)?;
    let link = invitation.text.lines().next().unwrap_or("").to_owned();
    _ = writeln!(
        std::io::stdout(),
        "{}",
        if as_json { invitation.value.to_string() } else { invitation.text }
    );
    resumed.into_iter().chain(["Ctrl-C stops the table.".to_owned()]).for_each(|text| note(&text));
    if open && open::that_detached(link).is_err() {
        note("No browser could be started; open the first link in one.");
    }
    let mut kept_at = Instant::now();
    loop {
        let event = events.recv_timeout(CLOCK_TICK).ok();
        let is_stopping = watch::is_interrupted();
        watch::clear_interrupt();
        umpire.reload_if_saved(bench).into_iter().for_each(|result| table.announce(&result));
        let is_new = match event {
            Some(event) => table.handle(event, bench, &mut umpire),
            None => table.tick(bench, &mut umpire),
        };
        if is_new || is_stopping || umpire.live.is_running() && kept_at.elapsed() > KEEP_TICK {
            let now = umpire.live.now(bench);
            if let Err(failure) = keeper.keep(bench, &table, now) {
                note(&format!("warning: this game will be lost if the table stops: {failure}"));
            }
            kept_at = Instant::now();
        }
        if is_stopping {
            return Ok(Reply::default().into());
        }
    }
}
