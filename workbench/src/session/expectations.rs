//! The `expect` lines that say what a command did.

use crate::commands::scenario_line;
use crate::failure::Result;
use crate::show::status::Status;
use crate::show::{plain, to_json};
use sandtable_engine::game::{Command as GameCommand, Happening, Log, Mention, Refused, View};
use sandtable_engine::pack::CounterType;
use sandtable_engine::state::{Scope, TokenId, Value};
use std::collections::BTreeMap;

/// What can be seen of a position, by the path that reads it.
fn visible(view: &View) -> Result<BTreeMap<String, String>> {
    let rules = view.rules();
    let speaker = view.speaker();
    let state = view.state();
    let mut badges: BTreeMap<TokenId, Value> = BTreeMap::new();
    if let Some(field) = rules.badge {
        badges.extend(view.read_all(field)?);
    }

    let mut seen = BTreeMap::new();
    for cell in rules.board.all().iter() {
        let word = speaker.cell_word(cell);
        let top = state.tokens.top(cell);
        seen.insert(
            format!("{word}.card"),
            speaker.word(&top.map(|token| state.tokens.get(token).card).into()),
        );
        if let (Some(token), Some(field)) = (top, rules.badge)
            && let Some(badge) = badges.get(&token).filter(|badge| badge.is_set())
        {
            seen.insert(format!("{word}.{}", rules.field_name(field)), plain(&to_json(speaker, badge)));
        }
    }
    for seat in rules.seats() {
        for id in rules.counter_ids(Scope::Player).filter(|&id| rules[id].kind == CounterType::Number) {
            let number = state.player_counters[seat.index()][id.index as usize];
            seen.insert(format!("{seat}.{}", rules.counter_name(id)), number.to_string());
        }
    }
    Ok(seen)
}

pub(super) fn of_refusal(command: &GameCommand, refused: &Refused) -> String {
    let mut reason = refused.rules.join(" ");
    if refused.rules.is_empty() {
        // A quoted phrase cannot hold a quote.
        let cause = refused.cause.to_string();
        reason = format!("\"{}\"", cause.split('"').next().unwrap_or("").trim_end_matches('.'));
    }
    format!("expect refused {} because {reason}", scenario_line(command))
}

/// One word that names a role's value, or `_` for any.
fn role_word(role: &Mention) -> &str {
    role.aliases.iter().find(|alias| !alias.contains([' ', '#', '"'])).map_or("_", String::as_str)
}

/// Those events of a log that players are told of.
pub(super) fn of_events(log: &Log) -> Vec<String> {
    let mut lines = Vec::new();
    for entry in &log.entries {
        if let Happening::EventRaised { event, roles, cancelled: false } = &entry.happening
            && log.sentence(entry).is_some()
        {
            let words: Vec<&str> = roles.iter().map(role_word).collect();
            let line =
                format!("expect event {} {}", log.rules.names.events.name(event.index()), words.join(" "));
            lines.push(line.trim_end_matches([' ', '_']).to_owned());
        }
    }
    lines
}

/// What differs between two positions.
pub(super) fn of_changes(before: &View, after: &View) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    let seen_before = visible(before)?;
    for (path, value) in visible(after)? {
        if seen_before.get(&path) != Some(&value) {
            lines.push(format!("expect {path} = {value}"));
        }
    }
    let was = Status::of(before);
    let is = Status::of(after);
    if is.phase != was.phase {
        lines.push(format!("expect phase {}", is.phase));
    }
    if is.pending != was.pending {
        lines.push(format!("expect pending {}", is.pending.as_deref().unwrap_or("none")));
    }
    if is.lost {
        lines.push("expect loss".to_owned());
    } else if is.over && is.winners.is_empty() {
        lines.push("expect draw".to_owned());
    } else if is.over {
        lines.push(format!("expect winner {}", is.winners.join(" ")));
    }
    Ok(lines)
}
