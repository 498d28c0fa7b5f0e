//! `why` of a stat, and `why not`.

use super::position::picture;
use crate::failure::{Failure, Result};
use crate::reply::Reply;
use crate::show::{Paint, plain, table, to_json};
use sandtable_engine::game::{Command as GameCommand, Error, StatStep, Unmet, View};
use sandtable_engine::state::Value;
use serde_json::json;

fn step_row(step: &StatStep, paint: Paint) -> Vec<String> {
    let mut sources = step.rules.clone();
    if let Some(location) = &step.location {
        sources.push(location.to_string());
    }
    let caveat = if step.counts { "" } else { " (does not stack, so not counted)" };
    vec![format!("  {}", step.change), format!("{}{caveat}", step.source), paint.dim(&sources.join(", "))]
}

pub(super) fn why_stat(view: &View, path: &str, paint: Paint) -> Result<Reply> {
    let working = view.why(path)?;
    let value = to_json(view.speaker(), &working.value);
    let rows: Vec<Vec<String>> = working.steps.iter().map(|step| step_row(step, paint)).collect();
    let text = format!("{path} is {}\n{}", plain(&value), table(&rows));
    Ok(Reply::new(json!({ "value": value, "steps": working.steps, "text": text }), text))
}

/// The refusal of an action that the rules lack is a failure, not an answer.
pub(super) fn why_not_action(view: &View, action: &GameCommand, is_known: bool) -> Result<Reply> {
    match view.preview(action) {
        Ok(_) => Ok(Reply::new(json!({ "legal": true }), "Nothing forbids it; it is legal.")),
        Err(Error::Refused(refused)) if is_known => {
            let mut value = json!(refused);
            value["legal"] = false.into();
            value["text"] = refused.to_string().into();
            Ok(Reply::new(value, refused.to_string()))
        }
        Err(error) => Err(error.into()),
    }
}

fn unmet_line(view: &View, unmet: &Unmet) -> String {
    let speaker = view.speaker();
    let tokens = &view.state().tokens;
    let held = speaker.describe(&tokens.top(unmet.cell).map(|token| tokens.get(token).card).into());
    let line = format!("  {} must be `{}`, and holds {held}", speaker.cell_word(unmet.cell), unmet.wanted);
    match &unmet.location {
        Some(location) => format!("{line} ({location})"),
        None => line,
    }
}

/// The nearest that a player, or else whoever is to act, comes to a formation.
pub(super) fn why_not_formation(
    view: &View,
    formation: &str,
    player: Option<&str>,
    paint: Paint,
) -> Result<Reply> {
    let player = match player {
        Some(word) => view.rules().find_player(word)?,
        None => view.to_act().first().copied().unwrap_or_default(),
    };
    let Some(miss) = view.nearest_miss(formation, player)? else {
        return Err(Failure::new("that formation does not fit on this board at all"));
    };
    let speaker = view.speaker();
    let name = &view.rules()[player].name;
    let fitting = Value::from(miss.fitting.clone());
    let mut lines = vec![if miss.failing.is_empty() {
        format!("{name} has it, on {}.", speaker.describe(&fitting))
    } else {
        format!("The nearest that {name} comes is with {} in place:", speaker.describe(&fitting))
    }];
    let mut marked = miss.fitting;
    let mut failing = Vec::new();
    for unmet in &miss.failing {
        lines.push(unmet_line(view, unmet));
        failing.push(json!({ "cell": speaker.cell_word(unmet.cell), "needs": unmet.wanted }));
        marked.insert(unmet.cell);
    }
    let value =
        json!({ "fitting": to_json(speaker, &fitting), "failing": failing, "text": lines.join("\n") });
    Ok(Reply::new(value, picture(view, &marked, paint)?).followed_by(lines))
}
