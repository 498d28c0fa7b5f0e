//! Who has which traits, whether the rules give them or they are effects, and what values they hold.

use crate::board::{Cell, CellSet};
use crate::pack::{Attachment, Card, HookMask};
use crate::play::access::Reader;
use crate::state::{Bearer, Link, Place, Token, TraitId, TraitInstance, Value};
use crate::text::Result;
use crate::work::cost;

impl<'a> Reader<'a> {
    /// The traits that the rules give a bearer.
    #[inline]
    fn printed(&self, bearer: Bearer) -> &'a [Attachment] {
        let rules = self.rules;
        match bearer {
            Bearer::Game => &rules.game_traits,
            Bearer::Player(_) => &rules.player_traits,
            Bearer::Card(card) => &rules[card].traits,
            Bearer::Token(token) => &rules[self.state.tokens.get(token).card].traits,
        }
    }

    /// What those traits listen to or modify.
    #[inline]
    pub(super) fn printed_interests(&self, bearer: Bearer) -> HookMask {
        let rules = self.rules;
        match bearer {
            Bearer::Game => rules.game_hook_mask,
            Bearer::Player(_) => rules.player_hook_mask,
            Bearer::Card(card) => rules[card].hook_mask,
            Bearer::Token(token) => rules[self.state.tokens.get(token).card].hook_mask,
        }
    }

    /// What all the effects in play listen to or modify.
    #[inline]
    pub(super) fn effect_interests(&self) -> HookMask {
        let mut all = HookMask::default();
        for effect in &self.state.effects {
            all = all | self.rules[effect.trait_id].hook_mask;
            self.meter.add(cost::SCAN);
        }
        all
    }

    /// Whether a token has had a trait of its card taken away.
    #[inline]
    fn is_muted(&self, bearer: Bearer, id: TraitId) -> bool {
        self.state.muted.iter().any(|&(token, muted)| {
            self.meter.add(cost::SCAN);
            Bearer::Token(token) == bearer && muted == id
        })
    }

    /// Visits the wanted traits that the rules give a bearer.
    #[inline]
    fn each_printed(
        &self,
        bearer: Bearer,
        is_wanted: impl Fn(TraitId) -> bool,
        visit: &mut impl FnMut(TraitInstance),
    ) {
        for (position, attachment) in self.printed(bearer).iter().enumerate() {
            if is_wanted(attachment.id) && !self.is_muted(bearer, attachment.id) {
                visit(TraitInstance { bearer, link: Link::Printed(position as u16), id: attachment.id });
            }
        }
    }

    /// Visits a bearer's traits in the order they were attached.
    #[inline]
    pub fn each_trait(&self, bearer: Bearer, mut visit: impl FnMut(TraitInstance)) {
        self.each_printed(bearer, |_| true, &mut visit);
        self.meter.add_each(self.state.effects.len(), cost::SCAN);
        for effect in &self.state.effects {
            if effect.bearer == bearer {
                visit(effect.instance());
            }
        }
    }

    /// Visits the wanted traits of the game, the players and the tokens on the board. All that are
    /// wanted have `interest`.
    pub(super) fn each_radiating(
        &self,
        interest: HookMask,
        is_wanted: impl Fn(TraitId) -> bool,
        visit: impl FnMut(TraitInstance),
    ) {
        self.each_radiating_from(interest, is_wanted, |_, _| None, visit);
    }

    /// The same, where `narrow` may list those of a card's cells that are worth looking at.
    #[inline]
    pub(super) fn each_radiating_from(
        &self,
        interest: HookMask,
        is_wanted: impl Fn(TraitId) -> bool,
        narrow: impl Fn(&Card, &CellSet) -> Option<Vec<Cell>>,
        mut visit: impl FnMut(TraitInstance),
    ) {
        let rules = self.rules;
        let tokens = &self.state.tokens;
        let is_wanted = |id: TraitId| rules[id].hook_mask.meets(interest) && is_wanted(id);
        if (rules.game_hook_mask | rules.player_hook_mask).meets(interest) {
            self.each_printed(Bearer::Game, is_wanted, &mut visit);
            for seat in rules.seats() {
                self.each_printed(Bearer::Player(seat), is_wanted, &mut visit);
            }
        }
        self.meter.add_each(tokens.by_card().len() + self.state.effects.len(), cost::SCAN);
        for (card_id, cells) in tokens.by_card() {
            let card = &rules[*card_id];
            let has_one = card.reaches_others
                && card.hook_mask.meets(interest)
                && card.traits.iter().any(|attachment| is_wanted(attachment.id));
            let Some(layer) = card.layer.filter(|_| has_one) else { continue };
            let mut visit_cell = |cell: Cell| {
                self.meter.add(cost::VISIT + card.traits.len() as u64 * cost::SCAN);
                // A large token is visited once, at its corner.
                let is_meant = |token: &Token| token.cell == Some(cell) && token.card == *card_id;
                for token in tokens.on_layer(layer.into(), cell).filter(|&id| is_meant(tokens.get(id))) {
                    self.each_printed(Bearer::Token(token), is_wanted, &mut visit);
                }
            };
            let Some(near) = narrow(card, cells) else {
                cells.each(visit_cell);
                continue;
            };
            for cell in near {
                visit_cell(cell);
            }
        }
        for effect in &self.state.effects {
            if is_wanted(effect.trait_id) && !self.is_off_the_board(effect.bearer) {
                visit(effect.instance());
            }
        }
    }

    #[inline]
    fn is_off_the_board(&self, bearer: Bearer) -> bool {
        matches!(bearer, Bearer::Token(token) if self.state.tokens.get(token).place != Place::Board)
    }

    /// The attachment at a place in a bearer's list, if it is still this trait's.
    #[inline]
    fn attachment(&self, instance: TraitInstance, position: u16) -> Option<&'a Attachment> {
        let attachment = self.printed(instance.bearer).get(usize::from(position))?;
        if attachment.id == instance.id { Some(attachment) } else { None }
    }

    /// Whether a bearer still has a trait.
    pub fn still_has(&self, instance: TraitInstance) -> bool {
        match instance.link {
            Link::Printed(position) => self.attachment(instance, position).is_some(),
            Link::Effect(id) => {
                self.meter.add_each(self.state.effects.len(), cost::SCAN);
                self.state.effect(id).is_some()
            }
        }
    }

    /// Whether a trait's `when` holds for its bearer.
    #[inline]
    pub(super) fn is_working(&mut self, instance: TraitInstance) -> Result<bool> {
        let Some(when) = &self.rules[instance.id].when else { return Ok(true) };
        let bearer = Value::from(instance.bearer);
        let view = self.view(&bearer, &[]);
        match instance.bearer {
            Bearer::Token(token) => when.fits(self, view, token),
            Bearer::Card(card) => when.fits_card(self, view, card),
            Bearer::Game | Bearer::Player(_) => Ok(!when.cells(self, view)?.is_empty()),
        }
    }

    /// One of a trait's own values. An effect that ended in an earlier step reads its defaults.
    pub fn own_value(&self, instance: TraitInstance, position: usize) -> Value {
        let values = match instance.link {
            Link::Printed(place) => self.attachment(instance, place).map(|attachment| &attachment.values),
            Link::Effect(id) => {
                self.meter.add_each(self.state.effects.len(), cost::SCAN);
                let mut effects = self.state.effects.iter().chain(&self.reading.ended);
                effects.find(|effect| effect.id == id).map(|effect| &effect.values)
            }
        };
        let value = match values {
            Some(values) => &values[position],
            None => &self.rules[instance.id].values[position].1,
        };
        match value {
            Value::Token(token) if !self.state.tokens.is_known(*token) => Value::Nothing,
            value => value.clone(),
        }
    }
}
