//! Reads cards, and what groups them: kinds, keywords and factions.

use super::gather::{Definition, NESTED, is_nested};
use super::layering::Lineage;
use super::node::{Data, Fields, Node};
use super::traits::{Origin, TRAIT_KEYS, TraitSource};
use super::{About, Attachment, Base, Kind, Loader, MapToken, Marks, Printing, Sharing, limits};
use crate::board::Direction;
use crate::formation::{Label, Selector};
use crate::state::{CardId, PlayerId, SeenBy, StatId, TagId, TraitId, Value};
use crate::text::{Problem, Result, Span, Text, nearest, normal};

/// The keys of a card, other than its stats, those of its own trait, and what every token has.
pub(super) const CARD_KEYS: [&str; 13] = [
    "text", "rule", "keywords", "faction", "traits", "symbol", "size", "for_seat", "source", "extends",
    "remove", "picture", "print",
];

#[derive(Clone, Debug)]
pub struct Card {
    pub about: About,
    pub kind: usize,
    pub faction: Option<usize>,
    pub keywords: Vec<TagId>,
    /// Its kind, faction and keywords.
    tags: Vec<TagId>,
    /// The first 64 tags, as bits.
    early_tags: u64,
    pub(crate) marks: Marks,
    /// The traits it lists, and then any written on the card itself.
    pub traits: Vec<Attachment>,
    /// How many of them it lists.
    listed: usize,
    /// The trait written on the card itself, or on the card it extends.
    pub own_trait: Option<TraitId>,
    /// Whether some trait of it reaches beyond its own token.
    pub(crate) radiates: bool,
    /// For each stat, the value that the card itself gives, and where.
    pub stats: Vec<Option<(Base, Span)>>,
    /// Values that hold for one seat only, in place of those.
    pub for_seats: Vec<(PlayerId, StatId, Base, Span)>,
    /// `None` for a card that never goes on the board.
    pub layer: Option<u8>,
    pub size: (u8, u8),
    /// The character that draws it.
    pub symbol: char,
    /// Where its figures come from.
    pub source: String,
    /// Its own `picture` and `print` table, if it has either.
    pub(super) printing: Option<Box<Printing>>,
    /// Who sees its tokens on the board, until they are turned up.
    pub seen_by: SeenBy,
    /// A pack has taken it out of the game.
    pub removed: bool,
}

impl Card {
    /// Its footprint when its token faces this way. East and west turn it on its side.
    pub fn footprint(&self, facing: Option<Direction>) -> (u8, u8) {
        let (files, ranks) = self.size;
        if matches!(facing, Some(Direction::East | Direction::West)) {
            (ranks, files)
        } else {
            (files, ranks)
        }
    }

    #[inline]
    pub(crate) fn has(&self, id: CardId, label: Label) -> bool {
        match label {
            Label::Card(card) => card == id,
            Label::Tag(tag) if tag.index() < 64 => self.early_tags >> tag.index() & 1 == 1,
            Label::Tag(tag) => self.tags.contains(&tag),
            Label::Trait(wanted) => {
                self.traits[..self.listed].iter().any(|attachment| attachment.id == wanted)
            }
        }
    }

    #[inline]
    pub fn is_kind(&self, kinds: &[TagId]) -> bool {
        kinds.is_empty() || self.tags.first().is_some_and(|kind| kinds.contains(kind))
    }
}

impl Loader<'_> {
    /// Checks that a selector could tell a card or keyword of this name from its other words.
    fn check_selector_word(&self, name: &Text) {
        let word = normal(&name.text);
        let taken =
            Selector::WORDS.contains(&&*word) || ["my", "friendly", "enemy", "neutral"].contains(&&*word);
        if taken || self.rules.names.stats.get(&word).is_some() {
            let what = if taken { "a word of the selector language" } else { "a stat" };
            self.mistakes.add(
                Problem::new(format!("`{word}` is already {what}")).at(name.span).hint("choose another name"),
            );
        } else if word.contains([',', ';']) {
            self.mistakes.add(
                Problem::new("this is one name with a comma in it")
                    .at(name.span)
                    .hint("write a list, as in [\"a\", \"b\"]"),
            );
        }
    }

    fn tag(&mut self, name: &Text) -> TagId {
        self.check_selector_word(name);
        TagId::new(self.rules.names.tags.intern(&super::printable(&name.text), name.span))
    }

    /// Declares the layers, kinds and factions, and every keyword that any card uses.
    pub(super) fn read_tags(
        &mut self,
        kinds: &[Definition],
        factions: &[Definition],
        cards: &[Definition],
        game: &mut Fields<'_>,
    ) {
        self.rules.layers = game.each("layers", |node| Ok(super::printable(&node.word()?.text)));
        if self.rules.layers.len() > limits::LAYERS {
            self.mistakes
                .add(Problem::new(format!("a game has at most {} layers", limits::LAYERS)).at(game.span()));
        }
        self.rules.layers.truncate(limits::LAYERS);
        if self.rules.layers.is_empty() {
            self.rules.layers.push("board".to_owned());
        }
        if kinds.is_empty() {
            let (about, tag) = (
                About::built_in("Piece", ""),
                self.tag(&Text { text: "piece".into(), span: Span::BUILT_IN }),
            );
            self.rules.names.kinds.intern("piece", Span::BUILT_IN);
            self.rules.kinds.push(Kind {
                about,
                tags: vec![tag],
                layer: Some(0),
                faces: false,
                back: CardId::default(),
            });
        }
        for kind in kinds {
            let mut fields = Fields::of(&kind.node, "a kind of card", self.mistakes);
            let layers = self.rules.layers.iter().zip(0..).map(|(name, index)| (&**name, Some(index)));
            let layers: Vec<(&str, Option<u8>)> = layers.chain([("none", None)]).collect();
            let layer = fields.read("layer", |node| node.one_of(&layers)).unwrap_or(Some(0));
            let tags = [kind.id.clone()]
                .iter()
                .chain(&fields.each("keywords", Node::word))
                .map(|name| self.tag(name))
                .collect();
            let kind = Kind {
                about: self.about(&mut fields, &kind.id),
                tags,
                layer,
                faces: fields.flag("faces"),
                back: CardId::default(),
            };
            fields.allow(&["back"]);
            self.rules.printings.kinds.push(self.printing(&mut fields));
            fields.finish();
            self.rules.kinds.push(kind);
        }
        for faction in factions {
            let mut fields = Fields::of(&faction.node, "a faction", self.mistakes);
            self.rules.factions.push(self.about(&mut fields, &faction.id));
            self.rules.printings.factions.push(self.printing(&mut fields));
            fields.finish();
            self.tag(&faction.id);
        }
        game.each("keywords", Node::word).iter().for_each(|keyword| _ = self.tag(keyword));
        for card in cards {
            self.check_selector_word(&card.id);
            let keywords = card.node.get("keywords").map_or(&[][..], Node::items);
            keywords
                .iter()
                .filter_map(|keyword| keyword.word().ok())
                .for_each(|keyword| _ = self.tag(&keyword));
            // A new faction needs no table of its own, unless its name looks like a slip.
            if let Some(Ok(name)) = card.node.get("faction").map(Node::word)
                && self.rules.names.factions.get(&name.text).is_none()
                && nearest(&name.text, self.rules.names.factions.iter()).is_none()
            {
                self.declare_one(|names| &mut names.factions, &name, Sharing::Global);
                self.rules
                    .factions
                    .push(About { span: name.span, ..About::built_in(&super::printable(&name.text), "") });
                self.tag(&name);
            }
        }
    }

    pub(super) fn read_cards(&mut self, cards: &[Definition], lineages: &[Lineage], traits: &[TraitSource]) {
        let mut written: Vec<Option<TraitId>> = vec![None; cards.len()];
        for (index, source) in traits.iter().enumerate() {
            if let Origin::Card(card) = source.origin {
                written[card] = Some(TraitId::new(index));
                self.rules.traits[index].outruns_text =
                    lineages[card].is_retuned && !lineages[card].is_reworded;
            }
        }
        self.rules.tagged = vec![Vec::new(); self.rules.names.tags.len()];
        for (index, definition) in cards.iter().enumerate() {
            let family =
                std::iter::successors(Some(index), |&card| lineages[card].parent).take(limits::TRAITS);
            let mut card =
                self.card(definition, &family.filter_map(|card| written[card]).collect::<Vec<_>>());
            card.removed = lineages[index].removed;
            for (base, _) in card.stats.iter_mut().flatten() {
                if let Base::Fixed(Value::List(items)) = base {
                    items.retain(|item| !matches!(item, Value::Card(card) if lineages[card.index()].removed));
                }
            }
            card.tags
                .iter()
                .filter(|_| !card.removed)
                .for_each(|tag| self.rules.tagged[tag.index()].push(CardId::new(index)));
            self.rules.cards.push(card);
        }
        self.rules.tagged.iter_mut().for_each(Vec::dedup);
        for &MapToken { card, span, .. } in &self.rules.map.tokens {
            if self.rules[card].layer.is_none() {
                self.mistakes.add(Problem::new("this kind of card never goes on the board").at(span));
            }
        }
    }

    /// `written` holds the traits written on the card and on those it extends, nearest first.
    fn card(&self, definition: &Definition, written: &[TraitId]) -> Card {
        let (rules, names) = (&self.rules, &self.rules.names);
        let mut fields = Fields::of(&definition.node, "a card", self.mistakes);
        let about = self.about(&mut fields, &definition.id);
        let kind = |node: &Node| self.find(&names.kinds, &node.word()?);
        let kind = if rules.kinds.len() == 1 {
            fields.read("kind", kind).or(Some(0))
        } else {
            fields.require("kind", kind)
        };
        let faction = fields.read("faction", |node| self.find(&names.factions, &node.word()?));
        let keywords = fields.each("keywords", |node| {
            names.tags.find(&super::printable(&node.word()?.text), None).map(TagId::new)
        });
        let faction_tag =
            faction.and_then(|faction| names.tags.get(names.factions.name(faction))).map(TagId::new);
        let mut traits = fields.each("traits", |node| self.attachment(node));
        traits.extend(written.iter().rev().map(|&id| rules.attachment(id)));
        if traits.len() > limits::TRAITS {
            self.mistakes
                .add(Problem::new(format!("a card has at most {} traits", limits::TRAITS)).at(about.span));
        }
        let mut card = Card {
            tags: rules.kinds[kind.unwrap_or(0)]
                .tags
                .iter()
                .copied()
                .chain(faction_tag)
                .chain(keywords.iter().copied())
                .collect(),
            kind: kind.unwrap_or(0),
            faction,
            keywords,
            radiates: traits.iter().any(|attachment| rules[attachment.id].radiates()),
            listed: traits.len() - written.len(),
            marks: traits.iter().fold(Marks::default(), |all, it| all | rules[it.id].marks),
            early_tags: 0,
            traits,
            own_trait: written.first().copied(),
            stats: vec![None; rules.stats.len()],
            for_seats: fields
                .each_entry("for_seat", |seat, stats| {
                    let seat = rules.find_player(&seat.text)?;
                    let read = |(name, node): &(Text, Node)| {
                        let stat = StatId::new(self.find(&names.stats, name)?);
                        Ok((seat, stat, self.base(stat, node)?, node.span))
                    };
                    stats.entries()?.iter().map(read).collect::<Result<Vec<_>>>()
                })
                .concat(),
            layer: rules.kinds[kind.unwrap_or(0)].layer,
            size: fields.read("size", footprint).unwrap_or((1, 1)),
            symbol: fields.read("symbol", symbol).or(about.name.chars().next()).unwrap_or('?'),
            source: fields.prose("source"),
            printing: ["picture", "print"].iter().any(|key| fields.node(key).is_some()).then(|| {
                let picture = fields.read("picture", Node::word).filter(|name| !name.text.is_empty());
                Box::new(Printing { picture, ..self.printing(&mut fields) })
            }),
            seen_by: fields.read("seen_by", |node| node.one_of(&SeenBy::WORDS)).unwrap_or(SeenBy::All),
            removed: false,
            about,
        };
        card.early_tags = early_tags(&card.tags);
        fields.allow(&["extends"]);
        fields.allow(&TRAIT_KEYS);
        let holds = |section: &&str| definition.node.get(section).is_none_or(|node| is_nested(section, node));
        fields.allow(&NESTED.into_iter().filter(holds).collect::<Vec<_>>());
        let mut given = vec![false; rules.stats.len()];
        for (key, node) in fields.rest() {
            let Some(stat) = names.stats.get(&key.text) else {
                fields.reject(key, names.stats.iter());
                nearest(&key.text, names.stats.iter())
                    .and_then(|meant| names.stats.get(&meant))
                    .into_iter()
                    .for_each(|meant| given[meant] = true);
                continue;
            };
            given[stat] = true;
            if kind.is_some() && !card.is_kind(&rules.stats[stat].kinds) {
                let message =
                    format!("a card of the kind `{}` has no `{}`", names.kinds.name(card.kind), key.text);
                self.mistakes.add(
                    Problem::new(message)
                        .at(key.span)
                        .note(rules.stats[stat].about.span, "the stat is declared here"),
                );
            }
            card.stats[stat] =
                self.mistakes.ok(self.base(StatId::new(stat), node)).map(|base| (base, node.span));
        }
        let lacking = |&(index, stat): &(usize, &super::Stat)| {
            kind.is_some() && stat.required && !given[index] && card.is_kind(&stat.kinds)
        };
        let missing: Vec<String> = rules
            .stats
            .iter()
            .enumerate()
            .filter(lacking)
            .map(|(index, _)| format!("`{}`", names.stats.name(index)))
            .collect();
        if !missing.is_empty() {
            let message = format!(
                "a card of the kind `{}` needs {}",
                names.kinds.name(card.kind),
                crate::text::join(&missing, "and")
            );
            self.mistakes.add(Problem::new(message).at(card.about.span));
        }
        card
    }

    /// An entry of a card's `traits`: a name, or a table of a name and the trait's own values.
    fn attachment(&self, node: &Node) -> Result<Attachment> {
        let name = node.get("name").unwrap_or(node).word()?;
        let id = TraitId::new(self.find(&self.rules.names.traits, &name)?);
        if self.rules[id].is_victory() {
            return Err(Problem::new(format!("`{}` is a way to win, not a trait for cards", name.text)));
        }
        let mut attachment = self.rules.attachment(id);
        if let Data::Table(_) = node.data {
            let mut fields = Fields::of(node, "this trait", self.mistakes);
            fields.allow(&["name"]);
            for ((role, _), value) in self.rules[id].values.iter().zip(&mut attachment.values) {
                let read = |node: &Node| match value {
                    Value::Number(_) => node.number().map(Value::Number),
                    Value::Flag(_) => node.flag().map(Value::Flag),
                    _ => super::quantities::plain_value(node),
                };
                if let Some(given) = fields.read(self.rules.names.roles.name(role.index()), read) {
                    *value = given;
                }
            }
            fields.finish();
        }
        Ok(attachment)
    }

    /// Adds the cards that stand for unseen ones: one for piles, then one for each kind with no `back`.
    pub(super) fn add_stand_ins(&mut self, kinds: &[Definition]) {
        let rules = &self.rules;
        let unseen = Card {
            about: About::built_in("hidden card", ""),
            kind: 0,
            faction: None,
            keywords: vec![],
            tags: vec![],
            early_tags: 0,
            marks: Marks::default(),
            traits: vec![],
            listed: 0,
            own_trait: None,
            radiates: false,
            stats: vec![None; rules.stats.len()],
            for_seats: vec![],
            layer: None,
            size: (1, 1),
            symbol: '?',
            source: String::new(),
            printing: None,
            seen_by: SeenBy::All,
            removed: true,
        };
        self.rules.cards.push(unseen.clone());
        for kind in 0..self.rules.kinds.len() {
            let given = kinds.get(kind).and_then(|it| it.node.get("back")).map(|node| {
                match self
                    .lookup(node.span)
                    .any_card(&node.word()?.text)
                    .map_err(|problem| problem.at(node.span))?
                {
                    card if self.rules[card].kind == kind => Ok(card),
                    _ => Err(Problem::new("the back of a kind is a card of that kind").at(node.span)),
                }
            });
            let (Kind { tags, layer, .. }, name) =
                (self.rules.kinds[kind].clone(), self.rules.names.kinds.name(kind));
            let about = About::built_in(&format!("hidden {}", name.replace('_', " ")), "");
            self.rules.kinds[kind].back = given
                .and_then(|given| self.mistakes.ok(given))
                .unwrap_or(CardId::new(self.rules.cards.len()));
            self.rules.cards.push(Card {
                about,
                kind,
                early_tags: early_tags(&tags),
                tags,
                layer,
                ..unseen.clone()
            });
        }
    }
}

fn early_tags(tags: &[TagId]) -> u64 {
    tags.iter().filter(|tag| tag.index() < 64).fold(0, |all, tag| all | 1 << tag.index())
}

fn symbol(node: &Node) -> Result<char> {
    super::printable(&node.word()?.text).parse().map_err(|_| node.wrong("one character"))
}

fn footprint(node: &Node) -> Result<(u8, u8)> {
    let [files, ranks] = node.items() else { return Err(node.wrong("[files, ranks]")) };
    Ok((files.number_in(1..=limits::FOOTPRINT)? as u8, ranks.number_in(1..=limits::FOOTPRINT)? as u8))
}
