//! Credits a building with what it lets the player do next, since it may be worth little by itself.

use super::search::{Candidate, Footing, Reach};
use super::thinker::Thinker;
use crate::playtest::lookahead::Trial;
use crate::state::{ActionId, CardId, TokenId};
use crate::text::Result;

impl Thinker<'_, '_> {
    /// The card of a piece that has just been brought on, if it can neither move nor attack.
    pub fn new_building(&self, footing: &Footing, after: &Trial, arrival: Option<TokenId>) -> Option<CardId> {
        let id = arrival.filter(|&id| !footing.trial.state.tokens.is_alive(id) && !after.is_over())?;
        let card = after.state.tokens.get(id).card;
        let fighter = &self.knowledge.outlook.profile(card).fighter;
        // Where no stat does harm, every piece is given the usual range.
        let is_unarmed = fighter.range == 0 || self.knowledge.outlook.roles.harm.is_none();
        if fighter.speed == 0 && is_unarmed { Some(card) } else { None }
    }

    /// `value` is that of the position after it. Where it stands is taken to make no difference to this.
    pub fn credit_building(
        &mut self,
        footing: &mut Footing,
        candidate: &mut Candidate,
        card: CardId,
        value: f64,
    ) -> Result<()> {
        let Some(after) = &candidate.after else { return Ok(()) };
        let action = candidate.chosen.action;
        if known_gain(footing, action, None).is_none() {
            let gain = self.gain_from_others(footing, action)?;
            footing.others.push(((action, None), gain));
        }
        if known_gain(footing, action, Some(card)).is_none() {
            let mut next = self.footing_worth(after.clone(), value)?;
            let gain = self.gain_from_others(&mut next, action)?;
            footing.others.push(((action, Some(card)), gain));
        }
        let anyway = known_gain(footing, action, None).unwrap_or(0.0);
        let later = known_gain(footing, action, Some(card)).unwrap_or(0.0);
        candidate.priority = candidate.gain + later;
        candidate.gain += (later - anyway).max(0.0);
        Ok(())
    }

    /// The most that any action but one gains at once.
    fn gain_from_others(&mut self, footing: &mut Footing, left_out: ActionId) -> Result<f64> {
        let mut actions = footing.trial.state.on_offer(self.rules).to_vec();
        actions.retain(|&action| action != left_out && !self.rules[action].is_idle());
        let reach = Reach { depth: 0, is_brief: true, is_again: false, piece: None };
        Ok(self.best_among(footing, &actions, reach)?.map_or(0.0, |best| best.gain))
    }
}

fn known_gain(footing: &Footing, action: ActionId, built: Option<CardId>) -> Option<f64> {
    footing.others.iter().find(|(known, _)| *known == (action, built)).map(|(_, gain)| *gain)
}
