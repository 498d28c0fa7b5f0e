//! Messages from a table's pages, one to a line. A message's `id` also picks who sends it.

#![no_main]

use libfuzzer_sys::fuzz_target;
use sandtable_fuzz::{ROLES, library};
use sandtable_workbench::library::Opening;
use sandtable_workbench::session::{Event, Session, Settings};
use sandtable_workbench::table::{Ask, Lane, Links, Table, envelope};
use serde_json::Value as Json;
use std::time::Duration;

fuzz_target!(|text: &str| {
    let messages: Vec<Json> = text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    if messages.is_empty() {
        return;
    }
    let library = library();
    let mut table = Table::new(Links::new(library.host()).unwrap());
    let mut session = Session::new(library, Settings::default());
    let mut now = Duration::ZERO;
    _ = session.handle(Event::TableOpened, now);
    let opening = Opening { game: "arena".to_owned(), seed: Some(1), ..Opening::default() };
    assert!(session.handle(Event::Open(opening), now).reply.is_ok());

    for message in messages {
        let id = message["id"].as_u64();
        let role = ROLES[id.unwrap_or(0) as usize % ROLES.len()];
        let Ok(ask) = Ask::read(message) else { continue };
        let answered = table.answer(&mut session, role, ask, now);
        envelope(id, answered.answer);
        // Pictures, tasks and bots are too slow to wait for.
        if let Some(errand) = answered.errand.filter(|errand| errand.lane == Lane::Prospects) {
            envelope(id, errand.run());
        }
        now += Duration::from_secs(2);
        table.hear(&session.handle(Event::Tick, now).news);
        if table.take_due(&session) {
            serde_json::to_string(&table.update(&session, role, now)).unwrap();
        }
    }
});
