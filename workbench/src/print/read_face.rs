//! Reads what a printed card says from the rules, so that it cannot disagree with them.

use super::colour::Colour;
use super::diagram::Diagram;
use super::face::{Face, Figure};
use super::layout::Paragraph;
use super::owners::fielded_by;
use crate::failure::Result;
use crate::show::cards::{keywords, trait_title};
use sandtable_engine::game::{Field, Speaker, View};
use sandtable_engine::pack::{Attachment, Base, Card, Change, Rules, Stat, StatType};
use sandtable_engine::state::{Bearer, CardId, FormationId, StatId, Value};
use sandtable_engine::text::capitalised;

/// For factions, and then kinds, that are given no colour. The usual seats' red and blue come last.
const COLOURS: [[u8; 3]; 8] = [
    [0x25, 0x72, 0x70],
    [0x9a, 0x66, 0x22],
    [0x6b, 0x4c, 0x8c],
    [0x4a, 0x72, 0x41],
    [0x5d, 0x61, 0x68],
    [0x8a, 0x3f, 0x68],
    [0x2f, 0x5d, 0x8a],
    [0x8f, 0x3b, 0x32],
];

/// The longest value that is shown in a box, rather than among the text.
const LONGEST_FIGURE: usize = 16;
const MOST_RULE_IDS: usize = 4;

/// One stat's value on a card.
struct StatValue {
    base: Base,
    text: String,
    is_shown: bool,
}

/// An id as a name.
fn title(id: &str) -> String {
    capitalised(&id.rsplit('.').next().unwrap_or(id).replace('_', " "))
}

fn default_colour(rules: &Rules, id: CardId) -> Colour {
    let card = &rules[id];
    let Some(faction) = card.faction else {
        return Colour(COLOURS[(rules.factions.len() + card.kind) % COLOURS.len()]);
    };
    match fielded_by(rules, id)[..] {
        [Some(owner)] => Colour::of(rules, Some(owner)),
        _ => Colour(COLOURS[faction % COLOURS.len()]),
    }
}

fn type_line(rules: &Rules, card: &Card) -> String {
    let mut parts = Vec::new();
    if let Some(faction) = card.faction {
        parts.push(rules.factions[faction].name.clone());
    }
    parts.push(rules.kinds[card.kind].about.name.clone());
    parts.extend(keywords(rules, card).into_iter().map(title));
    if card.size != (1, 1) {
        parts.push(format!("{} × {}", card.size.0, card.size.1));
    }
    parts.join(" · ")
}

/// The pack that adds a card, unless the game itself has it, and the card's first rule ids.
fn origin(rules: &Rules, id: CardId) -> String {
    let pack = rules.names.cards.pack(id.index()).0 as usize;
    let mut parts: Vec<&str> = Vec::new();
    if pack > 0
        && let Some(name) = rules.packs.get(pack)
    {
        parts.push(name);
    }
    parts.extend(rules[id].about.rules.iter().take(MOST_RULE_IDS).map(String::as_str));
    parts.join(" ")
}

fn spell(speaker: Speaker<'_>, base: &Base) -> String {
    let describe = |value: &Value| speaker.describe(value).replace('_', " ");
    match base {
        Base::Fixed(Value::Flag(true)) => "yes".to_owned(),
        Base::Fixed(Value::Flag(false)) => "no".to_owned(),
        Base::Fixed(Value::Nothing) | Base::Formula(_) | Base::Stat(_) => String::new(),
        Base::Fixed(Value::List(items)) => {
            let separator = if matches!(items.first(), Some(Value::Number(_))) { " / " } else { ", " };
            items.iter().map(describe).collect::<Vec<_>>().join(separator)
        }
        Base::Fixed(value) => describe(value),
        Base::Cells(selector) => selector.text.replace('_', " "),
    }
}

fn stat_value(view: &View, id: CardId, index: usize) -> Result<StatValue> {
    let rules: &Rules = view.rules();
    let card = &rules[id];
    let stat = &rules.stats[index];
    let given = card.stats[index].as_ref().map(|(base, _)| base);
    let default = stat.default.as_ref().filter(|_| card.is_kind(&stat.kinds));
    let base = match given.or(default) {
        Some(Base::Formula(_) | Base::Stat(_)) if stat.printed == Some(true) => {
            Base::Fixed(view.read(Bearer::Card(id), &[Field::Stat(StatId::new(index))])?.remove(0))
        }
        Some(Base::Fixed(Value::Number(number))) => {
            let bounded = (*number).max(stat.min.unwrap_or(i64::MIN)).min(stat.max.unwrap_or(i64::MAX));
            Base::Fixed(Value::Number(bounded))
        }
        Some(base) => base.clone(),
        None => Base::Fixed(Value::Nothing),
    };
    let is_notable = given.is_some() || matches!(&base, Base::Fixed(value) if value.is_set());
    let text = spell(view.speaker(), &base);
    let is_shown = stat.printed.unwrap_or(is_notable) && !text.is_empty();
    Ok(StatValue { base, text, is_shown })
}

/// Whether a stat is printed after another's value, as the `M` of `1M` is, and so not by itself.
fn is_suffix(rules: &Rules, values: &[StatValue], index: usize) -> bool {
    let id = StatId::new(index);
    rules.stats.iter().zip(values).any(|(stat, value)| value.is_shown && stat.followed_by == Some(id))
}

fn with_suffix(stat: &Stat, text: &str, values: &[StatValue]) -> String {
    let Some(next) = stat.followed_by else { return text.to_owned() };
    let suffix = &values[next.index()].text;
    if suffix.len() > 1 { format!("{text} {suffix}") } else { format!("{text}{suffix}") }
}

/// What a trait does, if its modifiers say it all.
fn summary(speaker: Speaker<'_>, attachment: &Attachment) -> Option<String> {
    let rules = speaker.rules;
    let definition = &rules[attachment.id];
    if !definition.hooks.is_empty() {
        return None;
    }
    let mut changes = Vec::new();
    for hook in &definition.modifiers {
        let modifier = match &hook.change {
            Change::Fixed(modifier) => modifier.clone(),
            Change::Own(make, index) => make(attachment.values[*index].clone()),
            _ => return None,
        };
        changes.push(format!("{} {}", rules[hook.stat].about.name, speaker.modifier(&modifier)));
    }
    if changes.is_empty() {
        return Some(String::new());
    }
    let mut sentence = changes.join(", ");
    if let Some(affected) = &definition.affects {
        sentence = format!("Each {} has {sentence}", affected.text.replace('_', " "));
    }
    if let Some(condition) = &definition.when {
        sentence = format!("{sentence}, while this is {}", condition.text.replace('_', " "));
    }
    Some(sentence + ".")
}

/// The formations that a card's traits depend on, each once.
fn formations_of_traits(rules: &Rules, card: &Card) -> Vec<FormationId> {
    let mut formations = Vec::new();
    for attachment in &card.traits {
        let definition = &rules[attachment.id];
        if let Some(condition) = &definition.when {
            formations.extend(condition.formations());
        }
        if let Some(affected) = &definition.affects {
            formations.extend(affected.formations());
        }
    }
    formations.sort();
    formations.dedup();
    formations
}

impl Face {
    pub fn new(view: &View, id: CardId) -> Result<Face> {
        let speaker = view.speaker();
        let rules = speaker.rules;
        let card = &rules[id];
        let mut values = Vec::new();
        for index in 0..rules.stats.len() {
            values.push(stat_value(view, id, index)?);
        }
        let printing = rules.printing(card);
        let chosen_colour = printing.colour.as_deref().and_then(Colour::named);
        let mut face = Face {
            card: id,
            id: rules.names.cards.name(id.index()).to_owned(),
            name: card.about.name.clone(),
            type_line: type_line(rules, card),
            symbol: card.symbol,
            colour: chosen_colour.unwrap_or_else(|| default_colour(rules, id)),
            figures: vec![],
            paragraphs: vec![],
            diagrams: vec![],
            stats: values.iter().map(|value| value.text.clone()).collect(),
            origin: origin(rules, id),
            printing,
            is_unexplained: false,
        };
        face.add_traits(speaker, card);
        for (index, value) in values.iter().enumerate() {
            if value.is_shown && !is_suffix(rules, &values, index) {
                let stat = &rules.stats[index];
                face.add_stat(rules, stat, &value.base, with_suffix(stat, &value.text, &values));
            }
        }
        for (seat, stat, base, _) in &card.for_seats {
            let lead = format!("For {}:", rules[*seat].name);
            let text = format!("{} {}", rules[*stat].about.name, spell(speaker, base));
            face.paragraphs.push(Paragraph::new(lead, text));
        }
        for formation in formations_of_traits(rules, card) {
            let name = title(rules.names.formations.name(formation.index()));
            face.diagrams.push(Diagram::of_formation(&rules[formation], rules.board.shape(), Some(&name)));
        }
        Ok(face)
    }

    /// Shows a stat as a diagram, a figure or a paragraph.
    fn add_stat(&mut self, rules: &Rules, stat: &Stat, base: &Base, value: String) {
        let name = &stat.about.name;
        let shape = rules.board.shape();
        let is_short = value.chars().count() <= LONGEST_FIGURE;
        match (base, stat.kind) {
            (Base::Cells(pattern), _) if pattern.is_pattern() => {
                self.diagrams.push(Diagram::of_pattern(pattern, shape, name));
            }
            (Base::Fixed(Value::Word(word)), StatType::Formation) => {
                if let Some(index) = rules.names.formations.get(word) {
                    self.diagrams.push(Diagram::of_formation(&rules.formations[index], shape, None));
                }
            }
            (_, StatType::Number | StatType::Flag | StatType::Word | StatType::Numbers) if is_short => {
                self.figures.push(Figure { name: name.clone(), value });
                // A row of numbers means nothing by itself.
                if stat.kind == StatType::Numbers && !stat.about.text.is_empty() {
                    self.paragraphs.push(Paragraph::new(format!("{name}:"), stat.about.text.as_str()));
                }
            }
            _ => self.paragraphs.push(Paragraph::new(format!("{name}:"), value)),
        }
    }

    /// Adds a paragraph for each trait, and one for the card's own text unless a trait has said it.
    fn add_traits(&mut self, speaker: Speaker<'_>, card: &Card) {
        let mut said: Vec<&str> = Vec::new();
        for attachment in &card.traits {
            let definition = &speaker.rules[attachment.id];
            let mut lead = String::new();
            let mut text = definition.about.text.as_str();
            if definition.is_listable() {
                lead = format!("{}.", trait_title(speaker, attachment.id, &attachment.values));
            } else if said.contains(&text) {
                // A card that extends another may have only inherited the text of its own trait.
                text = "";
            }
            said.push(text);
            let mut words = text.to_owned();
            if text.is_empty() || definition.text_is_stale {
                match summary(speaker, attachment) {
                    Some(sentence) => words = format!("{text} {sentence}"),
                    None => self.is_unexplained = true,
                }
            }
            self.paragraphs.push(Paragraph::new(lead, words.trim().replace('`', "")));
        }
        if !said.contains(&card.about.text.as_str()) {
            self.paragraphs.push(Paragraph::plain(card.about.text.replace('`', "")));
        }
        self.paragraphs.retain(|paragraph| *paragraph != Paragraph::default());
    }
}
