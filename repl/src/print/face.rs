//! What a printed card says. All of it is read from the rules, so it cannot disagree with them.

use super::diagram::Diagram;
use super::shapes::Colour;
use super::text::Paragraph;
use crate::failure::Result;
use crate::view::cards::{keywords, trait_title};
use sandtable_engine::game::{Field, Game, Selector, Speaker};
use sandtable_engine::pack::{Attachment, Base, Card, Change, Printing, Rules, Stat, StatHook, StatType};
use sandtable_engine::state::{Bearer, CardId, FormationId, PlayerId, StatId, Value};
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
const BOXED: usize = 16;

pub struct Face {
    pub card: CardId,
    pub id: String,
    pub name: String,
    /// Its faction, kind and keywords.
    pub sorts: String,
    pub symbol: char,
    pub colour: Colour,
    /// The short stats, by name.
    pub figures: Vec<(String, String)>,
    pub paragraphs: Vec<Paragraph>,
    pub diagrams: Vec<Diagram>,
    /// The value of every stat that the rules have, or nothing.
    pub stats: Vec<String>,
    /// Its pack and rule ids.
    pub origin: String,
    pub printing: Printing,
    /// Whether it does something that no text explains.
    pub is_unexplained: bool,
}

/// An id as a name.
fn title(id: &str) -> String {
    capitalised(&id.rsplit('.').next().unwrap_or(id).replace('_', " "))
}

/// The seats that the map gives a card to, or failing that any card of its faction.
pub fn fielded_by(rules: &Rules, card: CardId) -> Vec<Option<PlayerId>> {
    let owners = |wanted: &dyn Fn(CardId) -> bool| {
        let mut owners: Vec<_> =
            rules.map.tokens.iter().filter(|it| wanted(it.card)).map(|it| it.owner).collect();
        owners.dedup();
        owners
    };
    let faction = rules[card].faction;
    Some(owners(&|other| other == card))
        .filter(|owners| !owners.is_empty())
        .unwrap_or_else(|| owners(&|other| faction.is_some() && rules[other].faction == faction))
}

fn colour(rules: &Rules, id: CardId) -> Colour {
    match (rules[id].faction, &fielded_by(rules, id)[..]) {
        (Some(_), &[owner @ Some(_)]) => Colour::of(rules, owner),
        (faction, _) => {
            Colour(COLOURS[faction.unwrap_or(rules.factions.len() + rules[id].kind) % COLOURS.len()])
        }
    }
}

fn spell(speaker: Speaker<'_>, base: &Base) -> String {
    match base {
        Base::Fixed(Value::Flag(flag)) => if *flag { "yes" } else { "no" }.to_owned(),
        Base::Fixed(Value::Nothing) | Base::Formula(_) | Base::Stat(_) => String::new(),
        Base::Fixed(Value::List(items)) => {
            let between = if matches!(items.first(), Some(Value::Number(_))) { " / " } else { ", " };
            items
                .iter()
                .map(|item| speaker.describe(item).replace('_', " "))
                .collect::<Vec<_>>()
                .join(between)
        }
        Base::Fixed(value) => speaker.describe(value).replace('_', " "),
        Base::Cells(selector) => selector.text.replace('_', " "),
    }
}

/// What a trait does, if its modifiers say it all.
fn summary(speaker: Speaker<'_>, attachment: &Attachment) -> Option<String> {
    let (rules, it) = (speaker.rules, &speaker.rules[attachment.id]);
    let change = |hook: &StatHook| {
        let modifier = match &hook.change {
            Change::Fixed(modifier) => modifier.clone(),
            Change::Own(make, at) => make(attachment.values[*at].clone()),
            _ => return None,
        };
        Some(format!("{} {}", rules[hook.stat].about.name, speaker.modifier(&modifier)))
    };
    let changes =
        it.modifiers.iter().map(change).collect::<Option<Vec<_>>>().filter(|_| it.hooks.is_empty())?;
    let words = |form: &str, selector: &Option<Selector>| {
        selector.as_ref().map_or(String::new(), |it| form.replace("{}", &it.text.replace('_', " ")))
    };
    Some(if changes.is_empty() {
        String::new()
    } else {
        format!(
            "{}{}{}.",
            words("Each {} has ", &it.affects),
            changes.join(", "),
            words(", while this is {}", &it.when)
        )
    })
}

/// Each stat's value on a card, with whether the card shows it.
fn values(game: &mut Game, id: CardId) -> Result<Vec<(Base, bool)>> {
    let rules = game.rules().clone();
    let value = |(at, stat): (usize, &Stat)| {
        let given = rules[id].stats[at].as_ref().map(|(base, _)| base);
        let base = match given.or(stat.default.as_ref().filter(|_| rules[id].is_kind(&stat.kinds))) {
            Some(Base::Formula(_) | Base::Stat(_)) if stat.printed == Some(true) => {
                Base::Fixed(game.read(Bearer::Card(id), &[Field::Stat(StatId::new(at))])?.remove(0))
            }
            Some(Base::Fixed(Value::Number(number))) => Base::Fixed(Value::Number(
                (*number).max(stat.min.unwrap_or(i64::MIN)).min(stat.max.unwrap_or(i64::MAX)),
            )),
            base => base.cloned().unwrap_or(Base::Fixed(Value::Nothing)),
        };
        let is_notable = given.is_some() || matches!(&base, Base::Fixed(value) if value.is_set());
        Ok((base, stat.printed.unwrap_or(is_notable)))
    };
    rules.stats.iter().enumerate().map(value).collect()
}

impl Face {
    pub fn new(game: &mut Game, id: CardId) -> Result<Face> {
        let values = values(game, id)?;
        let speaker = game.speaker();
        let (rules, card) = (speaker.rules, &speaker.rules[id]);
        let (printing, pack) = (rules.printing(card), rules.names.cards.pack(id.index()).0 as usize);
        let faction = card.faction.map(|faction| rules.factions[faction].name.clone());
        let size = (card.size != (1, 1)).then(|| format!("{} × {}", card.size.0, card.size.1));
        let sorts = faction.into_iter().chain([rules.kinds[card.kind].about.name.clone()]);
        let sorts: Vec<String> =
            sorts.chain(keywords(rules, card).into_iter().map(title)).chain(size).collect();
        let origin =
            rules.packs.get(pack).filter(|_| pack > 0).into_iter().chain(card.about.rules.iter().take(4));
        let mut face = Face {
            card: id,
            id: rules.names.cards.name(id.index()).to_owned(),
            name: card.about.name.clone(),
            sorts: sorts.join(" · "),
            symbol: card.symbol,
            colour: printing.colour.as_deref().and_then(Colour::named).unwrap_or_else(|| colour(rules, id)),
            figures: vec![],
            paragraphs: vec![],
            diagrams: vec![],
            stats: values.iter().map(|(base, _)| spell(speaker, base)).collect(),
            origin: origin.cloned().collect::<Vec<_>>().join(" "),
            printing,
            is_unexplained: false,
        };
        let notes = face.read_stats(speaker, &values);
        face.read_traits(speaker, card);
        face.paragraphs.extend(notes);
        for (seat, stat, base, _) in &card.for_seats {
            let lead = format!("For {}:", rules[*seat].name);
            face.paragraphs
                .push(Paragraph::new(lead, format!("{} {}", rules[*stat].about.name, spell(speaker, base))));
        }
        Ok(face)
    }

    /// Makes figures and diagrams of the stats, and returns those that take a paragraph.
    fn read_stats(&mut self, speaker: Speaker<'_>, values: &[(Base, bool)]) -> Vec<Paragraph> {
        let (rules, mut notes) = (speaker.rules, Vec::new());
        let is_shown = |at: usize| values[at].1 && !self.stats[at].is_empty();
        let suffixes: Vec<StatId> = rules
            .stats
            .iter()
            .enumerate()
            .filter(|(at, _)| is_shown(*at))
            .filter_map(|(_, it)| it.followed_by)
            .collect();
        for (at, stat) in rules
            .stats
            .iter()
            .enumerate()
            .filter(|&(at, _)| is_shown(at) && !suffixes.contains(&StatId::new(at)))
        {
            let suffix = stat.followed_by.map_or("", |next| &self.stats[next.index()]);
            let (name, shape) = (&stat.about.name, rules.board.shape());
            let value = [&*self.stats[at], suffix].join(if suffix.len() > 1 { " " } else { "" });
            match (&values[at].0, stat.kind) {
                (Base::Cells(pattern), _) if pattern.is_pattern() => {
                    self.diagrams.push(Diagram::of_pattern(pattern, shape, name))
                }
                (Base::Fixed(Value::Word(word)), StatType::Formation) => {
                    let formation = rules.names.formations.get(word).map(|at| &rules.formations[at]);
                    self.diagrams
                        .extend(formation.map(|formation| Diagram::of_formation(formation, shape, None)));
                }
                (_, StatType::Number | StatType::Flag | StatType::Word | StatType::Numbers)
                    if value.chars().count() <= BOXED =>
                {
                    self.figures.push((name.clone(), value));
                    // A row of numbers means nothing by itself.
                    let needs_note = stat.kind == StatType::Numbers && !stat.about.text.is_empty();
                    notes.extend(needs_note.then(|| Paragraph::new(format!("{name}:"), &*stat.about.text)));
                }
                _ => notes.push(Paragraph::new(format!("{name}:"), value)),
            }
        }
        notes
    }

    fn read_traits(&mut self, speaker: Speaker<'_>, card: &Card) {
        let rules = speaker.rules;
        let mut said: Vec<&str> = Vec::new();
        for attachment in &card.traits {
            let it = &rules[attachment.id];
            let lead = if it.is_listable() {
                format!("{}.", trait_title(speaker, attachment.id, &attachment.values))
            } else {
                String::new()
            };
            // A card that extends another may have only inherited the text of its own trait.
            let text = Some(&*it.about.text)
                .filter(|text| !text.is_empty() && (it.is_listable() || !said.contains(text)));
            let more = if text.is_none() || it.outruns_text {
                summary(speaker, attachment)
            } else {
                Some(String::new())
            };
            self.is_unexplained |= more.is_none();
            said.extend(text);
            let words = format!("{} {}", text.unwrap_or(""), more.unwrap_or_default());
            self.paragraphs.push(Paragraph::new(lead, words.trim().replace('`', "")));
        }
        if !said.contains(&&*card.about.text) {
            self.paragraphs.push(Paragraph::new("", card.about.text.replace('`', "")));
        }
        self.paragraphs.retain(|it| *it != Paragraph::default());
        let selectors =
            card.traits.iter().flat_map(|it| [&rules[it.id].when, &rules[it.id].affects]).flatten();
        let mut formations: Vec<FormationId> = selectors.flat_map(|selector| selector.formations()).collect();
        formations.sort();
        formations.dedup();
        for id in formations {
            let name = title(rules.names.formations.name(id.index()));
            self.diagrams.push(Diagram::of_formation(&rules[id], rules.board.shape(), Some(&name)));
        }
    }

    /// Whether it would be printed like a card of the same game with other packs.
    pub fn is_like(&self, other: &Face) -> bool {
        let look = |Face { printing, .. }: &Face| {
            let files = [&printing.picture, &printing.template, &printing.back]
                .map(|name| name.as_ref().map(|it| it.span));
            (files, printing.colour.clone(), printing.tokens, printing.neutral)
        };
        (&self.name, &self.sorts, self.symbol, &self.figures, &self.paragraphs, &self.diagrams, look(self))
            == (
                &other.name,
                &other.sorts,
                other.symbol,
                &other.figures,
                &other.paragraphs,
                &other.diagrams,
                look(other),
            )
    }

    /// Its stats and text, as one passage.
    pub fn in_words(&self) -> String {
        let figures = self.figures.iter().map(|(name, value)| format!("{name} {value}."));
        figures.chain(self.paragraphs.iter().map(Paragraph::to_string)).collect::<Vec<_>>().join(" ")
    }
}
