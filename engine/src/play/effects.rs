//! Who has which traits, and effects: traits attached during play, until they expire.

use super::{Heard, Play, Use};
use crate::pack::{Attachment, Marks, built_in};
use crate::state::*;
use crate::text::{Problem, Result};

/// The most effects that can be in play at once.
const MAX_EFFECTS: usize = 10_000;

impl Effect {
    pub fn borne(&self) -> Borne {
        Borne { bearer: self.bearer, link: Link::Effect(self.id), id: self.trait_id }
    }
}

impl<'a> Play<'a> {
    /// The traits that the rules give a bearer.
    #[inline]
    fn printed(&self, bearer: Bearer) -> &'a [Attachment] {
        match bearer {
            Bearer::Game => &self.rules.game_traits,
            Bearer::Player(_) => &self.rules.player_traits,
            Bearer::Card(card) => &self.rules[card].traits,
            Bearer::Token(token) => &self.rules[self.state.tokens.get(token).card].traits,
        }
    }

    /// The marks of those traits.
    #[inline]
    pub(super) fn printed_marks(&self, bearer: Bearer) -> Marks {
        match bearer {
            Bearer::Game => self.rules.game_marks,
            Bearer::Player(_) => self.rules.player_marks,
            Bearer::Card(card) => self.rules[card].marks,
            Bearer::Token(token) => self.rules[self.state.tokens.get(token).card].marks,
        }
    }

    /// The marks of every effect in play.
    #[inline]
    pub(super) fn effect_marks(&self) -> Marks {
        self.state
            .effects
            .iter()
            .fold(Marks::default(), |all, effect| all | self.rules[effect.trait_id].marks)
    }

    #[inline]
    fn is_muted(&self, bearer: Bearer, id: TraitId) -> bool {
        self.state.muted.iter().any(|&(token, muted)| Bearer::Token(token) == bearer && muted == id)
    }

    /// Takes a trait from a bearer, whether it is an effect or on a token's card.
    pub fn take_trait(&mut self, bearer: Bearer, id: TraitId) -> Result<()> {
        let mut links = Vec::new();
        self.each_trait(bearer, |borne| links.extend((borne.id == id).then_some(borne.link)));
        match (bearer, links.iter().any(|link| matches!(link, Link::Printed(_)))) {
            _ if links.is_empty() => {
                let who = self.speaker().describe(&bearer.into());
                return Err(Problem::new(format!(
                    "{who} does not have `{}`",
                    self.rules.names.traits.name(id.index())
                )));
            }
            (Bearer::Token(token), true) => self.state.muted.push((token, id)),
            (_, true) => {
                return Err(Problem::new("a trait that the rules give can be taken only from a token"));
            }
            (_, false) => {}
        }
        self.end_effects(|effect| effect.bearer == bearer && effect.trait_id == id)
    }

    /// Visits a bearer's traits in the order they were attached.
    #[inline]
    pub fn each_trait(&self, bearer: Bearer, mut visit: impl FnMut(Borne)) {
        for (position, attachment) in
            self.printed(bearer).iter().enumerate().filter(|(_, it)| !self.is_muted(bearer, it.id))
        {
            visit(Borne { bearer, link: Link::Printed(position as u16), id: attachment.id });
        }
        self.state
            .effects
            .iter()
            .filter(|effect| effect.bearer == bearer)
            .for_each(|effect| visit(effect.borne()));
    }

    /// Visits the wanted traits of the game, the players and the tokens on the board. All that are
    /// wanted have `mark`.
    pub(super) fn each_radiating(
        &self,
        mark: Marks,
        wanted: impl Fn(TraitId) -> bool,
        mut visit: impl FnMut(Borne),
    ) {
        let (rules, tokens) = (self.rules, &self.state.tokens);
        let wanted = |id: TraitId| rules[id].marks.meets(mark) && wanted(id);
        let mut printed = |bearer: Bearer| {
            for (position, attachment) in self
                .printed(bearer)
                .iter()
                .enumerate()
                .filter(|(_, it)| wanted(it.id) && !self.is_muted(bearer, it.id))
            {
                visit(Borne { bearer, link: Link::Printed(position as u16), id: attachment.id });
            }
        };
        if (rules.game_marks | rules.player_marks).meets(mark) {
            printed(Bearer::Game);
            rules.seats().for_each(|seat| printed(Bearer::Player(seat)));
        }
        for (card, cells) in tokens.by_card() {
            let card = &rules[*card];
            if card.radiates && card.marks.meets(mark) && card.traits.iter().any(|it| wanted(it.id)) {
                let at = |cell| {
                    tokens.at(card.layer? as usize, cell).filter(|&id| tokens.get(id).cell == Some(cell))
                };
                cells.iter().filter_map(at).for_each(|token| printed(Bearer::Token(token)));
            }
        }
        for effect in self.state.effects.iter().filter(|effect| wanted(effect.trait_id)) {
            if !matches!(effect.bearer, Bearer::Token(token) if tokens.get(token).place != Place::Board) {
                visit(effect.borne());
            }
        }
    }

    /// Whether a bearer still has a trait.
    pub fn still_has(&self, borne: Borne) -> bool {
        match borne.link {
            Link::Printed(position) => {
                self.printed(borne.bearer).get(position as usize).is_some_and(|it| it.id == borne.id)
            }
            Link::Effect(id) => self.state.effect(id).is_some(),
        }
    }

    /// Whether a trait's `when` holds for its bearer.
    #[inline]
    pub(super) fn is_working(&mut self, borne: Borne) -> Result<bool> {
        let (Some(when), me) = (&self.rules[borne.id].when, Value::from(borne.bearer)) else {
            return Ok(true);
        };
        let view = self.view(&me, &[]);
        match borne.bearer {
            Bearer::Token(token) => when.fits(self, view, token),
            Bearer::Card(card) => when.fits_card(self, view, card),
            Bearer::Game | Bearer::Player(_) => Ok(!when.cells(self, view)?.is_empty()),
        }
    }

    /// One of a trait's own values. An effect that has ended reads its defaults.
    pub fn own_value(&self, borne: Borne, position: usize) -> Value {
        let values = match borne.link {
            Link::Printed(at) => self
                .printed(borne.bearer)
                .get(at as usize)
                .filter(|it| it.id == borne.id)
                .map(|it| &it.values),
            Link::Effect(id) => self.state.effect(id).map(|effect| &effect.values),
        };
        match values.map_or(&self.rules[borne.id].values[position].1, |values| &values[position]) {
            Value::Token(token) if !self.state.tokens.is_known(*token) => Value::Nothing,
            value => value.clone(),
        }
    }

    pub fn set_own_value(&mut self, borne: Borne, position: usize, value: Value) -> Result<()> {
        let Link::Effect(id) = borne.link else {
            return Err(Problem::new("the values of a trait printed on a card cannot change")
                .hint("keep what changes in a counter"));
        };
        let before = self.own_value(borne, position);
        self.note_if(self.is_in_sight(borne.bearer), |play| {
            let name = play.rules.names.roles.name(play.rules[borne.id].values[position].0.index());
            let [who, what, before, after] =
                [&borne.bearer.into(), &borne.into(), &before, &value].map(|it| play.teller().describe(it));
            super::Entry::new(
                super::EntryKind::Change,
                String::new(),
                format!("{who}: {what}'s {name} {before} -> {after}"),
            )
        });
        if let Some(effect) = self.state.effects.iter_mut().find(|effect| effect.id == id) {
            effect.values[position] = value;
        }
        Ok(())
    }

    /// An effect of a trait, with its default values, lasting as `lasts` or else the trait says.
    pub fn new_effect(&mut self, bearer: Bearer, id: TraitId, lasts: Option<&str>) -> Result<Effect> {
        if self.state.effects.len() >= MAX_EFFECTS {
            return Err(Problem::new(format!("there are more than {MAX_EFFECTS} effects in play")));
        }
        let owner = self.owner(bearer).unwrap_or(self.state.turn.player);
        let expiry = match lasts.or(self.rules[id].lasts.as_deref()) {
            Some("turn") => Expiry::End(Period::Turn),
            Some(words) => self.rules.expiry(words, owner, self.state.turn.number, self.state.now)?,
            None => Expiry::Never,
        };
        self.state.effects_made = self.state.effects_made.wrapping_add(1);
        let values = self.rules.attachment(id).values;
        Ok(Effect {
            id: EffectId(self.state.effects_made),
            trait_id: id,
            bearer,
            values,
            expiry,
            bound: TokenList::new(),
        })
    }

    /// Attaches an effect, unless a hook prevents it.
    pub fn attach(&mut self, effect: Effect) -> Result<Option<Borne>> {
        let borne = effect.borne();
        if let Heard::Cancelled(_) =
            self.raise(built_in::ATTACHED, || vec![borne.bearer.into(), borne.into()])?
        {
            return Ok(None);
        }
        self.exercise(self.rules[borne.id].about.span);
        self.tally(Use::Fired(borne.id));
        self.state.effects.push(effect);
        self.run.board_changed = true;
        Ok(Some(borne))
    }

    /// Ends the effects that `ends` picks, and then tells of it.
    #[inline]
    pub fn end_effects(&mut self, ends: impl Fn(&Effect) -> bool) -> Result<()> {
        if !self.state.effects.iter().any(&ends) {
            return Ok(());
        }
        let ended: Vec<Borne> =
            self.state.effects.extract_if(.., |effect| ends(effect)).map(|effect| effect.borne()).collect();
        self.run.board_changed = true;
        for borne in ended {
            if !matches!(borne.bearer, Bearer::Token(token) if !self.state.tokens.is_alive(token)) {
                self.raise(built_in::DETACHED, || vec![borne.bearer.into(), borne.into()])?;
            }
        }
        Ok(())
    }
}
