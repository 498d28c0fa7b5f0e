//! What a command would do: `try`, and `odds` of an action.

use super::dice::percent;
use crate::failure::Result;
use crate::reply::Reply;
use crate::show::{log, table};
use sandtable_engine::dice::Chance;
use sandtable_engine::game::{Command as GameCommand, View};
use serde_json::json;

pub(super) fn try_out(view: &View, command: &GameCommand) -> Result<Reply> {
    let rules = view.rules();
    let (applied, state) = view.preview(command)?;
    let sentences = applied.log.sentences();
    let changes: Vec<String> = log::changes(&applied.log).collect();
    let mut value = json!({ "log": sentences, "changes": changes, "pending": null });
    let mut lines = sentences;
    lines.extend(changes.iter().map(|change| format!("  {change}")));
    if let Some(question) = &state.question {
        let window = rules.names.windows.name(question.window.index());
        value["pending"] = window.into();
        lines.push(format!("Then {} has the `{window}` window.", rules[question.player].name));
    }
    lines.push("Nothing has changed.".to_owned());
    Ok(Reply::new(value, "").followed_by(lines))
}

/// One thing that can come of a command, however the dice bring it about.
struct Outcome {
    facts: Vec<String>,
    chance: Chance,
}

pub(super) fn outcomes(view: &View, command: &GameCommand) -> Result<Reply> {
    let mut outcomes: Vec<Outcome> = Vec::new();
    view.each_outcome(command, |chance, mut log| {
        log.entries.retain(|entry| !entry.is_roll());
        let facts = log::facts(&log);
        match outcomes.iter_mut().find(|known| known.facts == facts) {
            Some(known) => known.chance = known.chance.plus(&chance),
            None => outcomes.push(Outcome { facts, chance }),
        }
    })?;

    let mut certain = outcomes[0].facts.clone();
    certain.retain(|fact| outcomes.iter().all(|outcome| outcome.facts.contains(fact)));
    let mut rows = Vec::new();
    let mut listed = Vec::new();
    for Outcome { facts, chance } in &outcomes {
        rows.push(vec![chance.to_string(), percent(chance), log::apart_from(facts, &certain)]);
        listed.push(json!({ "chance": chance.to_string(), "log": facts }));
    }
    let closing = if outcomes.len() == 1 { "No die changes that.".to_owned() } else { table(&rows) };
    Ok(Reply::new(json!({ "outcomes": listed }), "").followed_by(certain).followed_by([closing]))
}
