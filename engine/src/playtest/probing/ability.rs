//! A thing to try, such as a trait or a card, and the ways in which it can be brought into a position.

use crate::pack::{Action, Base, Rules, Source, StatType};
use crate::script::{Habits, Mentions};
use crate::state::{ActionId, CardId, FormationId, Scope, TraitId, Value};
use crate::text::Span;

/// What an effect is attached to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Recipient {
    Token,
    Player,
    Game,
}

/// By default it is the general rules, with a few ordinary tokens to apply them to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Ability {
    pub trait_id: Option<TraitId>,
    /// The cards that bring it with them.
    pub cards: Vec<CardId>,
    /// What the trait can be given to, if it makes sense with its default values.
    pub recipient: Option<Recipient>,
    /// An action to play whenever it can be.
    pub action: Option<ActionId>,
    /// It is tried with no token added, since a game's own rules may count on the tokens that it lays out.
    pub is_bare: bool,
}

impl Ability {
    /// The general rules, in positions that they lead to themselves unless a pack has joined them.
    pub fn general(rules: &Rules) -> Self {
        Self { is_bare: !has_packs(rules), ..Self::default() }
    }

    pub fn of_card(card: CardId) -> Self {
        Self { cards: vec![card], ..Self::default() }
    }

    pub fn of_trait(rules: &Rules, mentions: &Mentions, habits: &Habits, id: TraitId) -> Self {
        if is_always_on(rules, id) {
            return Self::general(rules);
        }
        let declared = &rules[id];
        let has_it = |card: &CardId| rules[*card].traits.iter().any(|attachment| attachment.id == id);
        let cards: Vec<CardId> = rules.card_ids().filter(has_it).collect();
        let attaches_itself = declared.script.is_some_and(|script| habits.attaches_in(script, "me"));
        // Where a script fills in a value, the default may be a mere placeholder.
        let needs_values =
            declared.values.iter().any(|(role, _)| mentions.has_phrase(rules.names.roles.name(role.index())));
        let recipient = if needs_values || !(declared.is_listable() || attaches_itself) {
            None
        } else if cards.iter().any(|&card| rules[card].layer.is_some()) {
            Some(Recipient::Token)
        } else {
            Some(recipient(rules, habits, id))
        };
        Self { trait_id: Some(id), cards, recipient, ..Self::default() }
    }

    /// The formation that a card of it names, or that its trait waits for.
    pub fn formation(&self, rules: &Rules, card: Option<CardId>) -> Option<FormationId> {
        let mut words: Vec<&str> = Vec::new();
        if let Some(card) = card {
            for (stat, given) in rules.stats.iter().zip(&rules[card].stats) {
                if let (StatType::Formation, Some((Base::Fixed(Value::Word(name)), _))) = (stat.kind, given) {
                    words.push(name);
                }
            }
        }
        if let Some(when) = self.trait_id.and_then(|id| rules[id].when.as_ref()) {
            words.extend(when.text.split([' ', '(', ')']));
        }
        words.into_iter().find_map(|word| rules.names.formations.get(word)).map(FormationId::new)
    }
}

/// Nothing declares what an effect is for, so this goes by how scripts attach it and by what it reads of
/// `me`.
fn recipient(rules: &Rules, habits: &Habits, id: TraitId) -> Recipient {
    const PLAYER_WORDS: [&str; 3] = ["player", "owner", "opponent"];
    const PLAYER_PROPERTIES: [&str; 4] = ["opponent", "team", "timers", "lineup"];
    let name = rules.names.traits.name(id.index());
    let is_attached_to = |bearer: &str| habits.attaches(name, bearer);
    let is_read = |property: &str| {
        rules.token_field(property).is_none()
            && rules[id].script.is_some_and(|script| habits.uses(script, Some("me"), property))
    };
    let mut player_properties = rules.names.counters[Scope::Player as usize].iter().chain(PLAYER_PROPERTIES);
    if is_attached_to("game") {
        Recipient::Game
    } else if PLAYER_WORDS.into_iter().any(is_attached_to) || player_properties.any(is_read) {
        Recipient::Player
    } else {
        Recipient::Token
    }
}

/// The cards that an action of no trait belongs to: those in its own file that it selects by name.
pub(super) fn cards_with_action(rules: &Rules, action: &Action) -> Vec<CardId> {
    if action.of_trait.is_some() {
        return Vec::new();
    }
    let mut words: Vec<&str> = Vec::new();
    for choice in &action.choices {
        if let Source::Selector(selector) = &choice.sieve.source {
            words.extend(selector.text.split([' ', '(', ')']));
        }
    }
    let is_selected = |card: &CardId| {
        rules[*card].about.span.file == action.about.span.file
            && words.contains(&rules.names.cards.name(card.index()))
    };
    rules.card_ids().filter(is_selected).collect()
}

pub(super) fn trait_ids(rules: &Rules) -> impl Iterator<Item = TraitId> + use<> {
    (0..rules.traits.len()).map(TraitId::new)
}

/// Whether the game or every player has a trait from the start.
pub(super) fn is_always_on(rules: &Rules, id: TraitId) -> bool {
    rules[id].is_general()
        || rules[id].is_victory()
        || rules.game_traits.iter().chain(&rules.player_traits).any(|attachment| attachment.id == id)
}

pub(super) fn has_packs(rules: &Rules) -> bool {
    rules.packs.len() > 1
}

pub(super) fn is_in_a_pack(rules: &Rules, span: Span) -> bool {
    rules.pack_of(span).is_some_and(|pack| pack.0 > 0)
}

/// Whether a pack adds a trait or changes it.
pub(super) fn is_pack_trait(rules: &Rules, id: TraitId) -> bool {
    let declared = &rules[id];
    is_in_a_pack(rules, declared.about.span)
        || declared.hooks.iter().any(|hook| is_in_a_pack(rules, hook.span))
        || declared.modifiers.iter().any(|modifier| is_in_a_pack(rules, modifier.span))
}

/// Whether a pack adds a card, changes one of its figures or gives it a trait of the pack's.
pub(super) fn is_pack_card(rules: &Rules, id: CardId) -> bool {
    let card = &rules[id];
    is_in_a_pack(rules, card.about.span)
        || card.stats.iter().flatten().any(|(_, span)| is_in_a_pack(rules, *span))
        || card.traits.iter().any(|attachment| is_pack_trait(rules, attachment.id))
}
