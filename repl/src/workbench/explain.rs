//! `why` and `why not`.

use super::keep::Tried;
use super::{Line, Reply, Workbench};
use crate::failure::{Failure, Result};
use crate::view::{log, plain, table, to_json};
use sandtable_engine::game::{Error, StatStep};
use sandtable_engine::text::normal;
use serde_json::json;

impl Workbench {
    pub(super) fn why(&mut self, line: &Line<'_>) -> Result<Reply> {
        match &line.words[..] {
            [] => self.why_last(),
            [_, _, ..] if line.is(0, "not") => self.why_not(&line.after(1)),
            [path] if !line.is(0, "not") => {
                self.why_stat(path).inspect(|_| self.note(Tried::Read(path.clone())))
            }
            _ => Err(Failure::new(
                "the forms are `why`, `why d4.damage`, `why not ACTION ARG...` and `why not FORMATION`",
            )),
        }
    }

    fn why_last(&mut self) -> Result<Reply> {
        let (paint, game) = (self.paint, self.game()?);
        let (text, value) = log::tree(&game.last_log()?, game.last_rules(), paint);
        Ok(Reply::new(
            value,
            if text.is_empty() { "The last command set off no rule.".to_owned() } else { text },
        ))
    }

    fn why_stat(&mut self, path: &str) -> Result<Reply> {
        let (paint, game) = (self.paint, self.game()?);
        let working = game.why(path)?;
        let row = |step: &StatStep| {
            let sources: Vec<String> =
                step.rules.iter().cloned().chain(step.location.iter().map(ToString::to_string)).collect();
            let source = if step.counts {
                step.source.clone()
            } else {
                format!("{} (does not stack, so not counted)", step.source)
            };
            vec![format!("  {}", step.change), source, paint.dim(&sources.join(", "))]
        };
        let value = to_json(game.speaker(), &working.value);
        let text = format!(
            "{path} is {}\n{}",
            plain(&value),
            table(&working.steps.iter().map(row).collect::<Vec<_>>())
        );
        Ok(Reply::new(json!({ "value": value, "steps": working.steps, "text": text }), text))
    }

    fn why_not(&mut self, line: &Line<'_>) -> Result<Reply> {
        let line = if line.is(0, "do") { line.after(1) } else { line.clone() };
        let game = self.game()?;
        let first = line.words.first().map(|word| normal(word)).unwrap_or_default();
        let is_action = first == "as" || game.rules().actions.iter().any(|action| action.about.name == first);
        if !is_action
            && (game.rules().names.formations.get(&first).is_some()
                || line.raw().contains(" of ")
                || first == "touching")
        {
            return self.why_no_formation(&line);
        }
        let result = game.preview(&line.action());
        if is_action {
            self.note(Tried::Weighed(line.action()));
        }
        match result {
            Ok(_) => Ok(Reply::new(json!({ "legal": true }), "Nothing forbids it; it is legal.")),
            Err(Error::Refused(refused)) if is_action => {
                let mut value = json!(refused);
                (value["legal"], value["text"]) = (json!(false), json!(refused.to_string()));
                Ok(Reply::new(value, refused.to_string()))
            }
            Err(error) => Err(error.into()),
        }
    }

    /// `why not wall`, for whoever is to act, or `why not wall for p2`.
    fn why_no_formation(&mut self, line: &Line<'_>) -> Result<Reply> {
        let game = self.game()?;
        let (text, player) = match line.split_at("for") {
            Some((text, player)) => (text.raw(), game.rules().find_player(player.raw())?),
            None => (line.raw(), game.to_act().first().copied().unwrap_or_default()),
        };
        let miss = game
            .nearest_miss(text, player)?
            .ok_or_else(|| Failure::new("that formation does not fit on this board at all"))?;
        let (speaker, name) = (game.speaker(), &game.rules()[player].name);
        let fitting = speaker.describe(&miss.fitting.clone().into());
        let mut lines = vec![if miss.failing.is_empty() {
            format!("{name} has it, on {fitting}.")
        } else {
            format!("The nearest that {name} comes is with {fitting} in place:")
        }];
        for (cell, wanted, location) in &miss.failing {
            let held = speaker.describe(
                &speaker.state.tokens.top(*cell).map(|token| speaker.state.tokens.get(token).card).into(),
            );
            let location = location.as_ref().map_or(String::new(), |location| format!(" ({location})"));
            lines.push(format!(
                "  {} must be `{wanted}`, and holds {held}{location}",
                speaker.cell_word(*cell)
            ));
        }
        let failing: Vec<_> = miss
            .failing
            .iter()
            .map(|(cell, wanted, _)| json!({ "cell": speaker.cell_word(*cell), "needs": wanted }))
            .collect();
        let value = json!({ "fitting": to_json(speaker, &miss.fitting.clone().into()), "failing": failing, "text": lines.join("\n") });
        let marked = miss.fitting | &miss.failing.iter().map(|(cell, ..)| *cell).collect();
        Ok(Reply::new(value, self.picture(&marked)?).followed_by(lines))
    }
}
