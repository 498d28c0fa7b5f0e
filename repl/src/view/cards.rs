//! Cards, tokens and actions with their text.

use super::{Paint, plain, table, text_with_rules, to_json, wrap};
use crate::failure::Result;
use sandtable_engine::game::{Field, Game, Speaker};
use sandtable_engine::pack::{Action, Attachment, Base, Card, Rules, StatType};
use sandtable_engine::state::*;
use serde_json::{Map, Value as Json, json};

/// The stats that a card is given as figures, rather than worked out in play.
pub fn printed_stats<'r>(speaker: Speaker<'r>, card: &Card) -> Vec<(&'r str, Json, Option<&'r str>)> {
    let rules = speaker.rules;
    let stat = |(index, given): (usize, &Option<(Base, _)>)| {
        let stat = &rules.stats[index];
        let default = stat.default.as_ref().filter(|_| card.is_kind(&stat.kinds));
        let value = match (given.as_ref().map(|(base, _)| base), default) {
            (Some(Base::Fixed(value)), _) | (None, Some(Base::Fixed(value))) => to_json(speaker, value),
            (Some(Base::Cells(selector)), _) => json!(selector.text),
            _ => return None,
        };
        let pack = given
            .as_ref()
            .and_then(|(_, span)| rules.pack_of(*span))
            .map(|pack| &*rules.packs[pack.0 as usize]);
        Some((rules.names.stats.name(index), value, pack))
    };
    card.stats.iter().enumerate().filter_map(stat).collect()
}

pub fn listed_traits<'r>(rules: &'r Rules, card: &'r Card) -> impl Iterator<Item = &'r Attachment> {
    card.traits.iter().filter(|attachment| rules[attachment.id].is_listable())
}

pub fn keywords<'r>(rules: &'r Rules, card: &Card) -> Vec<&'r str> {
    card.keywords.iter().map(|tag| rules.names.tags.name(tag.index())).collect()
}

pub fn cards_json(speaker: Speaker<'_>, cards: &[CardId]) -> Json {
    let (rules, names) = (speaker.rules, &speaker.rules.names);
    let entry = |&id: &CardId| {
        let (card, stats) = (&rules[id], printed_stats(speaker, &rules[id]));
        let mut fields = Map::from_iter([
            ("name".to_owned(), json!(card.about.name)),
            ("kind".to_owned(), json!(names.kinds.name(card.kind))),
            ("faction".to_owned(), json!(card.faction.map(|faction| names.factions.name(faction)))),
            ("keywords".to_owned(), json!(keywords(rules, card))),
            (
                "traits".to_owned(),
                listed_traits(rules, card).map(|it| names.traits.name(it.id.index())).collect(),
            ),
            ("text".to_owned(), json!(card.about.text)),
            ("source".to_owned(), json!(card.source)),
            ("pack".to_owned(), json!(rules.packs[names.cards.pack(id.index()).0 as usize])),
            (
                "set_by".to_owned(),
                stats.iter().filter_map(|(name, _, pack)| Some((*name, (*pack)?))).collect(),
            ),
        ]);
        fields.extend(stats.into_iter().map(|(name, value, _)| (name.to_owned(), value)));
        (names.cards.name(id.index()).to_owned(), Json::Object(fields))
    };
    cards.iter().map(entry).collect()
}

/// A trait's name, with its own values if it has any.
pub fn trait_title(speaker: Speaker<'_>, id: TraitId, values: &[Value]) -> String {
    let rules = speaker.rules;
    let value = |((role, _), value): (&(RoleId, Value), &Value)| {
        format!("{} {}", rules.names.roles.name(role.index()), speaker.describe(value))
    };
    let values: Vec<String> = rules[id].values.iter().zip(values).map(value).collect();
    if values.is_empty() {
        rules[id].about.name.clone()
    } else {
        format!("{} ({})", rules[id].about.name, values.join(", "))
    }
}

/// A card in a few lines. With `in_full`, its traits' text and its formation's picture too.
pub fn card(speaker: Speaker<'_>, id: CardId, paint: Paint, in_full: bool) -> String {
    let (rules, card) = (speaker.rules, &speaker.rules[id]);
    if id >= rules.unseen_card() {
        return "Its card is hidden from you.".to_owned();
    }
    let own_pack = rules.names.cards.pack(id.index()).0 as usize;
    let faction = card.faction.map(|faction| &*rules.factions[faction].name);
    let sorts: Vec<&str> =
        faction.into_iter().chain([rules.names.kinds.name(card.kind)]).chain(keywords(rules, card)).collect();
    let notes = [
        (own_pack > 0).then(|| format!("pack {}", rules.packs[own_pack])),
        (!card.source.is_empty()).then(|| format!("figures: {}", card.source)),
    ];
    let notes: String = notes.into_iter().flatten().map(|note| format!("; {note}")).collect();
    let mut lines = vec![format!(
        "{}  {}  {}",
        paint.bold(rules.names.cards.name(id.index())),
        card.about.name,
        paint.dim(&format!("({}{notes})", sorts.join(", ")))
    )];
    let stat = |(name, value, pack): (&str, Json, Option<&str>)| {
        let by = pack
            .filter(|&pack| pack != rules.packs[own_pack])
            .map_or(String::new(), |pack| format!(" [set by {pack}]"));
        format!("{name} {}{by}", plain(&value))
    };
    let size = (card.size != (1, 1)).then(|| format!("size {}x{}", card.size.0, card.size.1));
    let titles = listed_traits(rules, card).map(|it| trait_title(speaker, it.id, &it.values));
    let given = printed_stats(speaker, card).into_iter().filter(|(_, _, pack)| pack.is_some() || in_full);
    let (patterns, given): (Vec<_>, Vec<_>) = given.partition(|(_, value, _)| {
        in_full && value.as_str().is_some_and(|text| text.contains('@') && text.contains('/'))
    });
    lines
        .push(wrap(&given.into_iter().map(stat).chain(size).chain(titles).collect::<Vec<_>>().join(", "), 4));
    lines.push(wrap(&text_with_rules(&card.about), 4));
    for (name, pattern, _) in patterns {
        lines.push(format!("    {name}:"));
        lines.extend(plain(&pattern).split('/').map(|row| format!("      {row}")));
    }
    if in_full {
        lines.extend(listed_traits(rules, card).map(|it| {
            wrap(&format!("{}: {}", rules[it.id].about.name, text_with_rules(&rules[it.id].about)), 4)
        }));
        for (base, _) in card
            .stats
            .iter()
            .zip(&rules.stats)
            .filter(|(_, stat)| stat.kind == StatType::Formation)
            .flat_map(|(given, _)| given)
        {
            if let Base::Fixed(Value::Word(name)) = base
                && let Some(formation) = rules.names.formations.get(name)
            {
                lines.extend(
                    rules.formations[formation]
                        .text
                        .text
                        .trim()
                        .lines()
                        .map(|line| format!("    {}", line.replace(char::is_control, " "))),
                );
            }
        }
    }
    lines.retain(|line| !line.is_empty());
    lines.join("\n")
}

fn expiry(rules: &Rules, effect: &Effect) -> String {
    let until = match effect.expiry {
        Expiry::Never => "for the game".to_owned(),
        Expiry::End(period) => format!("until the {} ends", ["phase", "turn", "round"][period as usize]),
        Expiry::Opening(phase) => format!("until the {} phase", rules[phase].about.name),
        Expiry::TurnOf(player) => format!("until {}'s next turn", rules[player].name),
        Expiry::AfterTurnOf(player, _) => format!("through {}'s next turn", rules[player].name),
        Expiry::Time(time) => format!("until {time}"),
    };
    if effect.bound.is_empty() { until } else { format!("{until}, or its formation breaks") }
}

/// A token's card, and then its present stats, counters, effects and contents.
pub fn token(game: &mut Game, id: TokenId, paint: Paint) -> Result<(String, Json)> {
    let rules = game.rules().clone();
    let stats = (0..rules.stats.len())
        .filter(|&index| rules.stats[index].kind != StatType::Cells)
        .map(|index| Field::Stat(StatId::new(index)));
    let counters = rules.counter_ids(Scope::Card).chain(rules.counter_ids(Scope::Token)).map(Field::Counter);
    let fields: Vec<Field> = stats.chain(counters).collect();
    let values = game.read(Bearer::Token(id), &fields)?;
    let (speaker, state) = (game.speaker(), game.state());
    let known = fields.iter().zip(&values).filter(|(field, value)| {
        if matches!(field, Field::Stat(_)) { **value != Value::Nothing } else { value.is_set() }
    });
    let now: Map<String, Json> =
        known.map(|(&field, value)| (rules.field_name(field).to_owned(), to_json(speaker, value))).collect();
    let effects = state.effects.iter().filter(|effect| effect.bearer == Bearer::Token(id));
    let effects: Vec<String> = effects
        .map(|it| format!("{}, {}", trait_title(speaker, it.trait_id, &it.values), expiry(&rules, it)))
        .collect();
    let contents = Value::Tokens(state.tokens.contents(Place::Inside(id)));
    let mut lines = vec![
        card(speaker, state.tokens.get(id).card, paint, true),
        paint.bold(&format!("{} (#{})", speaker.describe(&id.into()), id.serial())),
        wrap(
            &now.iter()
                .map(|(name, value)| format!("{name} {}", plain(value)))
                .collect::<Vec<_>>()
                .join(", "),
            4,
        ),
    ];
    lines.extend(effects.iter().map(|effect| format!("    effect: {effect}")));
    lines.extend(
        (!speaker.words(&contents).is_empty())
            .then(|| wrap(&format!("holds {}", speaker.describe(&contents)), 4)),
    );
    let card = speaker.word(&state.tokens.get(id).card.into());
    Ok((
        lines.join("\n"),
        json!({ "card": card, "id": id.serial(), "values": now, "effects": effects, "contents": to_json(speaker, &contents) }),
    ))
}

/// The actions that `wanted` takes, with when each is played and its text.
pub fn actions(rules: &Rules, paint: Paint, wanted: impl Fn(&Action) -> bool) -> (String, Json) {
    let phases =
        rules.phases.iter().zip(rules.names.phases.iter()).map(|(phase, name)| (&phase.actions, name));
    let windows =
        rules.windows.iter().zip(rules.names.windows.iter()).map(|(window, name)| (&window.actions, name));
    let contexts: Vec<(&Vec<ActionId>, &str)> = phases.chain(windows).collect();
    let (mut lines, mut list) = (Vec::new(), Vec::new());
    for (index, action) in rules.actions.iter().enumerate().filter(|(_, action)| wanted(action)) {
        let when: Vec<&str> = contexts
            .iter()
            .filter(|(actions, _)| actions.contains(&ActionId::new(index)))
            .map(|(_, name)| *name)
            .collect();
        if !when.is_empty() {
            lines.push(table(&[vec![
                paint.bold(&action.usage()),
                paint.dim(&format!("in {}", when.join(", "))),
            ]]));
            lines.extend(Some(wrap(&text_with_rules(&action.about), 4)).filter(|text| !text.is_empty()));
            list.push(json!({ "name": action.about.name, "usage": action.usage(), "when": when, "text": action.about.text, "rules": action.about.rules }));
        }
    }
    (lines.join("\n"), list.into())
}
