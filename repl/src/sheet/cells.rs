//! Reads one cell as people write it. Whatever could be read in two ways is refused.

use super::columns::{Column, slug};
use super::is_live;
use sandtable_engine::pack::{Rules, StatType};
use sandtable_engine::state::StatId;
use sandtable_engine::text::{Names, did_you_mean};
use serde_json::{Value as Json, json};

/// A cell's text without the mark that kept it from being a formula, or `None` if it gives no value.
pub(super) fn text(cell: &str) -> Option<&str> {
    let cell = cell.trim();
    let bare = cell.strip_prefix('\'').filter(|rest| is_live(rest));
    bare.or((!["", "-", "–", "—"].contains(&cell)).then_some(cell))
}

/// `2`, `2.0` or `2,0`. With three zeros it could be a thousand.
fn whole(text: &str) -> Option<i64> {
    let text = text.trim().replace('−', "-");
    let (digits, zeros) = text.split_once(['.', ',']).unwrap_or((&text, "0"));
    digits.parse().ok().filter(|_| matches!(zeros, "0" | "00"))
}

fn number(text: &str) -> Result<Json, String> {
    whole(text).map(Json::from).ok_or_else(|| format!("`{text}` is not a whole number"))
}

/// Splits at commas, semicolons and line breaks outside brackets.
fn items(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_between = |letter: char| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth <= 0 && matches!(letter, ',' | ';' | '\n')
    };
    text.split(is_between).filter_map(self::text).collect()
}

/// The id of something that is given by its id or its name. One that is unknown is left for the loader.
pub(super) fn id_of<'n>(text: &str, ids: &Names, mut names: impl Iterator<Item = &'n str>) -> String {
    let (wanted, is_scoped) =
        (slug(text), text.contains('.') && ids.lookup(text, None).is_ok_and(|it| it.is_some()));
    if is_scoped {
        return text.to_lowercase();
    }
    let named = || names.position(|name| slug(name) == wanted).filter(|&at| at < ids.len());
    ids.get(&wanted).is_none().then(named).flatten().map_or(wanted.clone(), |at| ids.shortest(at).to_owned())
}

pub(super) fn card_id(rules: &Rules, text: &str) -> String {
    id_of(text, &rules.names.cards, rules.cards.iter().map(|card| &*card.about.name))
}

/// `armoured`, or `armoured(armour=2)`.
fn attachment(rules: &Rules, text: &str) -> Result<Json, String> {
    let id = |text: &str| {
        json!(id_of(text.trim(), &rules.names.traits, rules.traits.iter().map(|it| &*it.about.name)))
    };
    let Some((name, values)) = text.split_once('(') else { return Ok(id(text)) };
    let unclear = || format!("`{text}` is not a trait; write its own values as in `armoured(armour=2)`");
    let value = |pair: &str| {
        let (key, value) = pair.split_once('=').ok_or_else(unclear)?;
        let value = value.trim();
        Ok((
            slug(key),
            whole(value)
                .map(Json::from)
                .or(value.parse::<bool>().ok().map(Json::from))
                .unwrap_or(json!(value)),
        ))
    };
    let values = items(values.strip_suffix(')').ok_or_else(unclear)?).into_iter().map(value);
    [Ok(("name".to_owned(), id(name)))].into_iter().chain(values).collect()
}

fn word(rules: &Rules, stat: StatId, text: &str) -> Result<Json, String> {
    let known = &rules[stat].words;
    match known.iter().find(|word| slug(word) == slug(text)) {
        Some(word) => Ok(json!(word)),
        None if known.is_empty() => Ok(json!(text)),
        None => Err(format!(
            "`{text}` is not a value of {}; {}",
            rules[stat].about.name,
            did_you_mean(text, known)
        )),
    }
}

/// A number, which may be followed by its stat's name, as in `3 RP`, or by another stat's word, as in `1M`.
fn figure(rules: &Rules, stat: StatId, text: &str) -> Result<Vec<(Column, Json)>, String> {
    let (digits, rest) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let follower = rules[stat].followed_by;
    let second = follower.and_then(|other| Some((Column::Stat(other), word(rules, other, rest).ok()?)));
    match (whole(digits), second) {
        (Some(value), _) if rest.is_empty() || Column::find(rules, rest) == Some(Column::Stat(stat)) => {
            Ok(vec![(Column::Stat(stat), value.into())])
        }
        (Some(value), Some(second)) => Ok(vec![(Column::Stat(stat), value.into()), second]),
        _ => Err(format!("`{text}` is not a whole number")),
    }
}

/// What some text in a column gives a card.
pub(super) fn read(rules: &Rules, column: Column, text: &str) -> Result<Vec<(Column, Json)>, String> {
    let each = |read: &dyn Fn(&str) -> Result<Json, String>| {
        items(text).into_iter().map(read).collect::<Result<Json, _>>()
    };
    let numbers = |between: &[char]| {
        text.split(between).filter(|it| !it.is_empty()).map(number).collect::<Result<Json, _>>()
    };
    let value = match column {
        Column::Name => json!(text.split_whitespace().collect::<Vec<_>>().join(" ")),
        Column::Symbol | Column::Picture | Column::Source | Column::Text => json!(text),
        Column::Id | Column::Extends => json!(card_id(rules, text)),
        Column::Kind => json!(id_of(text, &rules.names.kinds, rules.kinds.iter().map(|it| &*it.about.name))),
        Column::Faction => {
            json!(id_of(text, &rules.names.factions, rules.factions.iter().map(|it| &*it.name)))
        }
        Column::Keywords => each(&|it| Ok(json!(slug(it))))?,
        Column::Traits => each(&|it| attachment(rules, it))?,
        Column::Size => {
            numbers(&['x', 'X', '×', ' ']).map_err(|_| format!("`{text}` is not a size such as `2x1`"))?
        }
        Column::Stat(stat) => match rules[stat].kind {
            StatType::Number => return figure(rules, stat, text),
            StatType::Numbers => numbers(&[',', ';', '/', ' ', '\n'])?,
            StatType::Word => word(rules, stat, text)?,
            StatType::Words => each(&|it| word(rules, stat, it))?,
            StatType::Card => json!(card_id(rules, text)),
            StatType::Cards => each(&|it| Ok(json!(card_id(rules, it))))?,
            StatType::Formation => json!(id_of(text, &rules.names.formations, [].into_iter())),
            StatType::Cells => json!(text),
            StatType::Flag => match &*text.to_lowercase() {
                "true" | "yes" | "y" | "x" | "1" => json!(true),
                "false" | "no" | "n" | "0" => json!(false),
                _ => return Err(format!("`{text}` is not yes or no")),
            },
        },
    };
    Ok(vec![(column, value)])
}
