//! The card under the pointer, with how each of its stats comes about.

use crate::failure::Result;
use crate::view::{Paint, cards, plain, to_json};
use sandtable_engine::game::{Field, Game, StatStep};
use sandtable_engine::pack::StatType;
use sandtable_engine::state::{StatId, TokenId, Value};
use serde_json::{Value as Json, json};

fn working(game: &mut Game, token: TokenId, name: &str) -> Vec<Json> {
    let step = |step: StatStep| json!({ "change": step.change, "source": step.source, "rules": step.rules, "counts": step.counts });
    let working = game.why(&format!("#{}.{name}", token.serial()));
    working.map_or(vec![], |working| working.steps.into_iter().map(step).collect())
}

/// A token by any of its names, or a card by its id.
pub(super) fn describe(game: &mut Game, word: &str) -> Result<Json> {
    let (rules, token) = (game.rules().clone(), game.speaker().token(word).ok());
    let id = token
        .map_or_else(|| rules.lookup(None).card(word), |token| Ok(game.state().tokens.get(token).card))?;
    let card = &rules[id];
    if id >= rules.unseen_card() {
        return Ok(
            json!({ "name": "Hidden", "text": "You cannot see this card.", "stats": [], "traits": [], "notes": [] }),
        );
    }
    let (mut stats, mut notes) = (Vec::new(), Vec::new());
    for (name, value, _) in cards::printed_stats(game.speaker(), card) {
        let stat = &rules.stats[rules.names.stats.get(name).unwrap_or(0)];
        if token.is_none() && stat.kind != StatType::Cells || plain(&value).contains('@') {
            stats.push(json!({ "name": stat.about.name, "value": plain(&value), "steps": [] }));
        }
    }
    if let Some(token) = token {
        let figures =
            (0..rules.stats.len()).map(StatId::new).filter(|&stat| rules[stat].kind != StatType::Cells);
        for (at, stat) in figures.filter(|&stat| card.is_kind(&rules[stat].kinds)).enumerate() {
            let value =
                game.read(sandtable_engine::state::Bearer::Token(token), &[Field::Stat(stat)])?.remove(0);
            if !matches!(value, Value::Nothing | Value::Flag(false)) {
                let (value, name) =
                    (plain(&to_json(game.speaker(), &value)), rules.names.stats.name(stat.index()));
                let row = json!({ "name": rules[stat].about.name, "value": value, "steps": working(game, token, name) });
                stats.insert(at.min(stats.len()), row);
            }
        }
        let (_, now) = cards::token(game, token, Paint(false))?;
        notes.extend(now["effects"].as_array().into_iter().flatten().map(plain));
        let held = game.state().tokens.contents(sandtable_engine::state::Place::Inside(token));
        notes.extend(
            (!held.is_empty()).then(|| format!("Holds {}", game.speaker().describe(&Value::Tokens(held)))),
        );
    }
    let faction = card.faction.map(|faction| &*rules.factions[faction].name);
    let sorts =
        faction.into_iter().chain([rules.names.kinds.name(card.kind)]).chain(cards::keywords(&rules, card));
    let traits = cards::listed_traits(&rules, card)
        .map(|it| json!([cards::trait_title(game.speaker(), it.id, &it.values), rules[it.id].about.text]));
    let owner = token.and_then(|token| game.state().tokens.get(token).owner);
    Ok(json!({
        "name": card.about.name, "sorts": sorts.collect::<Vec<_>>().join(" · "), "text": card.about.text,
        "owner": owner.map(|owner| owner.index()), "stats": stats, "traits": traits.collect::<Json>(), "notes": notes,
    }))
}
