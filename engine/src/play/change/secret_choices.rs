//! Keeps the actions of a secret phase, and plays them once everyone has given one.

use crate::play::access::Play;
use crate::play::position::seats_from;
use crate::play::record::Happening;
use crate::state::{Item, Move, Order, Secrecy, SecretChoice, Stage};
use crate::text::Result;

impl Play<'_> {
    /// Keeps an action for later, if that is what becomes of it now. Returns whether it did.
    #[inline]
    pub(super) fn keep_secret(&mut self, chosen: &Move) -> bool {
        let is_kept = self.state.secrecy() == Secrecy::Choosing && self.state.question.is_none();
        if is_kept {
            self.add_secret_choice(chosen);
        }
        is_kept
    }

    fn add_secret_choice(&mut self, chosen: &Move) {
        let player = chosen.player;
        if let Some(progress) = &mut self.state.turn.progress {
            progress.choices.push(SecretChoice { player, chosen: Some(chosen.clone()) });
        }
        self.note(|_| Happening::ChoseInSecret(player));
        self.state.agenda.push_back(Item::Flow(Stage::CheckPhase));
    }

    /// Starts or ends a phase's secrecy, and forgets any choices that were kept.
    pub(super) fn set_secrecy(&mut self, secrecy: Secrecy) {
        if let Some(progress) = &mut self.state.turn.progress {
            progress.secrecy = secrecy;
            progress.choices.clear();
        }
    }

    /// Whether nobody is left who has yet to choose, and can.
    pub(super) fn has_everyone_chosen(&mut self) -> Result<bool> {
        if self.state.secrecy() != Secrecy::Choosing {
            return Ok(false);
        }
        for player in self.to_act() {
            if self.reader().can_act(player)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether this is someone's view, in which play cannot go past the choices of the others.
    pub(super) fn has_unknown_choices(&self) -> bool {
        let progress = self.state.turn.progress.as_ref();
        progress.is_some_and(|progress| progress.choices.iter().any(|choice| choice.chosen.is_none()))
    }

    /// Plays the next of the kept actions, by seat from the first player. Returns whether there was one.
    pub(super) fn play_next_secret_choice(&mut self) -> Result<bool> {
        let mut seats = seats_from(self.rules, self.state.turn.first);
        let Some(progress) = &mut self.state.turn.progress else { return Ok(false) };
        let is_first = std::mem::replace(&mut progress.secrecy, Secrecy::Revealing) == Secrecy::Choosing;
        let next = seats.find_map(|seat| progress.choices.iter().position(|choice| choice.player == seat));
        let Some(chosen) = next.and_then(|position| progress.choices.remove(position).chosen) else {
            return Ok(false);
        };
        if is_first {
            self.note(|_| Happening::ChoicesRevealed);
        }
        if !self.state.eliminated.contains(&chosen.player) {
            self.play_if_still_legal(chosen)?;
        }
        Ok(true)
    }

    /// An earlier choice may have ruled it out, which is no mistake in the rules.
    fn play_if_still_legal(&mut self, chosen: Move) -> Result<()> {
        let Move { player, action, .. } = chosen;
        let words = vec![self.rules[action].about.name.clone()];
        // An order with a position is answered with a reply, and that one is for nobody but us.
        let order = Order { player, words, chosen: Some(Box::new(chosen)), position: Some(0) };
        let carry_out = self.run.changing.carry_out;
        carry_out(self, &order)?;
        if let Some(refusal) = self.run.changing.replies.pop().and_then(|reply| reply.refusal) {
            self.note(|reader| {
                let cause = if reader.may_follow_scripts() { Some(Box::new(refusal.cause)) } else { None };
                Happening::ChoiceLapsed { player, action, cause }
            });
        }
        Ok(())
    }
}
