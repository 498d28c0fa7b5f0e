//! Tells a designer which of their functions, selectors and formations the time goes on.

use crate::reply::Reply;
use crate::show::{count, table};
use sandtable_engine::pack::printable;
use sandtable_engine::playtest::{Cost, CostKind, Profile};
use serde_json::json;
use std::time::Duration;

/// How many rows the text has. The JSON has them all.
const MOST_ROWS: usize = 20;

/// How much of a name or a text is shown.
const LONGEST_NAME: usize = 44;

pub fn profile_reply(profile: &Profile) -> Reply {
    let total = profile.total().as_secs_f64().max(f64::MIN_POSITIVE);
    let share = |time: Duration| time.as_secs_f64() / total;
    let games = profile.games.max(1) as f64;
    let percent = |time: Duration| format!("{:>4.1}%", 100.0 * share(time));

    let mut rows = vec![["Time", "Uses a game", "What", "Where"].map(str::to_owned).to_vec()];
    let (shown, rest) = profile.costs.split_at(profile.costs.len().min(MOST_ROWS));
    for cost in shown {
        let place = cost.location.as_ref().map(ToString::to_string).unwrap_or_default();
        rows.push(vec![percent(cost.time), format!("{:.1}", cost.calls as f64 / games), what(cost), place]);
    }
    if !rest.is_empty() {
        rows.push(vec![
            percent(rest.iter().map(|cost| cost.time).sum()),
            String::new(),
            format!("{} more", rest.len()),
        ]);
    }
    rows.push(vec![percent(profile.elsewhere), String::new(), "the engine and the bots".to_owned()]);

    let games_played = count(profile.games as usize, "game");
    let mut text = format!(
        "Where the time of {games_played} went. Each row leaves out the rows that it calls on.\n\n{}",
        table(&rows)
    );
    if shown.iter().any(|cost| cost.is_on_rhai) {
        text.push_str(
            "\n\n(slow) marks a function that runs on Rhai and not on the fast path; see docs/scripts.md.",
        );
    }
    let costs: Vec<_> = profile
        .costs
        .iter()
        .map(|cost| {
            json!({
                "kind": cost.kind,
                "name": cost.name,
                "location": cost.location,
                "on_rhai": cost.is_on_rhai,
                "calls": cost.calls,
                "share": share(cost.time),
            })
        })
        .collect();
    Reply::new(
        json!({ "games": profile.games, "profile": costs, "elsewhere": share(profile.elsewhere) }),
        text,
    )
}

fn what(cost: &Cost) -> String {
    let mut name = printable(&cost.name.split_whitespace().collect::<Vec<_>>().join(" "));
    if let Some((end, _)) = name.char_indices().nth(LONGEST_NAME) {
        name.replace_range(end.., "...");
    }
    match cost.kind {
        CostKind::Function if cost.is_on_rhai => format!("script {name} (slow)"),
        CostKind::Function => format!("script {name}"),
        CostKind::Selector => format!("selector {name}"),
        CostKind::Formation => format!("formation {name}"),
    }
}
