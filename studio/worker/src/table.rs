//! The loop round a session, for one page. With one thread, bots and errands take turns between questions.

use crate::outside;
use crate::shelf::{KEPT_GAME, ProjectShelf};
use clap::Parser;
use sandtable_workbench::commands::Role;
use sandtable_workbench::failure::{Failure, Result};
use sandtable_workbench::library::{Library, Opening, SaveFile, TableSettings};
use sandtable_workbench::reply::Reply;
use sandtable_workbench::session::{Event, Job, Keeper, LiveFlags, News, Session, Settings, Thought};
use sandtable_workbench::table::{Answer, Ask, Errand, Lane, Links, Table, envelope};
use serde_json::{Map, Value as Json, json};
use std::collections::VecDeque;
use std::path::Path;
use std::time::Duration;

/// How long the Worker rests when nothing is to come but by the page's asking.
const LONG_REST: Duration = Duration::from_secs(60);

/// What follows `serve` on a command line, apart from addresses.
#[derive(Parser)]
#[command(name = "sandtable serve", no_binary_name = true)]
struct Flags {
    #[command(flatten)]
    opening: Opening,
    #[command(flatten)]
    live: LiveFlags,
    #[command(flatten)]
    table_flags: TableSettings,
}

pub struct LocalTable {
    session: Session,
    table: Table,
    jobs: VecDeque<Job>,
    /// Each with the time at which it may be heard.
    thoughts: Vec<(Duration, Thought)>,
    /// Each with the id of its question.
    errands: Vec<(Option<u64>, Errand)>,
    /// The messages that the page is due.
    outbox: Vec<String>,
}

impl LocalTable {
    pub fn open(library: &Library, words: &[String]) -> Result<Self> {
        let Flags { opening, live, table_flags } =
            Flags::try_parse_from(words).map_err(|misuse| Failure::Labelled(misuse.to_string()))?;
        let mut session = Session::new(library.clone(), Settings { live, ..Settings::default() });
        session.take_table_flags(table_flags);
        let table = Table::new(Links::new(library.host())?);
        let mut local =
            Self { session, table, jobs: VecDeque::new(), thoughts: vec![], errands: vec![], outbox: vec![] };
        local.send(Event::TableOpened)?;

        let kept = Path::new(KEPT_GAME);
        let mut resumed_from = None;
        if library.host().exists(kept) {
            match SaveFile::read(library.host(), kept).and_then(|file| local.send(Event::Resume(file))) {
                Ok(()) => resumed_from = Some(kept.to_owned()),
                Err(failure) => {
                    local.send(Event::OpenAtTable(opening))?;
                    let news = format!(
                        "The game that was in play is set aside, since it cannot be opened: {failure}"
                    );
                    local.table.hear(&[News::Resumed { caveats: Reply::text(news), needs_mending: false }]);
                }
            }
        } else {
            local.send(Event::OpenAtTable(opening))?;
        }
        let shelf = ProjectShelf(library.shared_host());
        local.session.start_keeping(Keeper::with_heading(Box::new(shelf), Map::new(), resumed_from));
        local.session.keep_edits()?;
        local.publish();
        Ok(local)
    }

    fn send(&mut self, event: Event) -> Result<()> {
        let response = self.session.handle(event, outside::now());
        self.table.hear(&response.news);
        self.jobs.extend(response.jobs);
        response.reply.map(drop)
    }

    fn publish(&mut self) {
        if self.table.take_due(&self.session) {
            self.outbox.push(json!(self.table.update(&self.session, Role::Host, outside::now())).to_string());
        }
    }

    /// Hears a message from the page.
    pub fn hear(&mut self, text: &str) {
        let message: Json = serde_json::from_str(text).unwrap_or_default();
        let id = message["id"].as_u64();
        let answer: Result<Answer, String> = match Ask::read(message) {
            Ok(ask) => {
                let answered = self.table.answer(&mut self.session, Role::Host, ask, outside::now());
                self.jobs.extend(answered.jobs);
                self.publish();
                if let Some(errand) = answered.errand {
                    self.errands.push((id, errand));
                    return;
                }
                answered.answer
            }
            Err(error) => Err(error),
        };
        self.outbox.push(envelope(id, answer));
    }

    /// Lets time pass, or else does one piece of waiting work.
    pub fn work(&mut self) {
        let now = outside::now();
        _ = self.send(Event::Tick);
        if let Some(due) = self.thoughts.iter().position(|(time, _)| *time <= now) {
            let (_, thought) = self.thoughts.remove(due);
            _ = self.send(Event::Thought(thought));
        }
        self.publish();
        if !self.outbox.is_empty() {
            return;
        }
        if let Some(job) = self.jobs.pop_front() {
            let thought = job.run();
            self.thoughts.push((now + thought.least_time, thought));
        } else if !self.errands.is_empty() {
            let next =
                self.errands.iter().position(|(_, errand)| errand.lane == Lane::Prospects).unwrap_or(0);
            let (id, errand) = self.errands.remove(next);
            self.outbox.push(envelope(id, errand.run()));
        }
    }

    /// How long it may be until [`LocalTable::work`] is next called.
    pub fn rest(&self) -> Duration {
        if !self.jobs.is_empty() || !self.errands.is_empty() {
            return Duration::ZERO;
        }
        let is_real_time = self.session.game().is_ok_and(|game| game.rules().is_real_time());
        let mut rest = if is_real_time { self.session.tick_interval() } else { LONG_REST };
        for (time, _) in &self.thoughts {
            rest = rest.min(time.saturating_sub(outside::now()));
        }
        rest
    }

    pub fn take_messages(&mut self) -> Vec<String> {
        std::mem::take(&mut self.outbox)
    }
}
