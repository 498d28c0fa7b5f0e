//! What follows from a position and its stages alone, with no script.

use super::position::seats_from;
use crate::pack::{Rules, StageRules, Takers, TurnOrder, Until};
use crate::state::{PhaseId, PlayerId, Secrecy, StageProgress, State, TokenId, TurnTaker};

impl State {
    /// The stage in progress, in a game that has stages.
    pub fn stage<'r>(&self, rules: &'r Rules) -> Option<&'r StageRules> {
        rules.stages.get(self.turn.progress.as_ref()?.stage)
    }

    /// The token whose turn it is, while it is in play.
    pub fn active_token(&self) -> Option<TokenId> {
        self.turn.progress.as_ref()?.token().filter(|&id| self.tokens.is_alive(id))
    }

    /// Whether this turn is that of a token which has left play.
    #[inline]
    pub(super) fn has_lost_active_token(&self) -> bool {
        let Some(progress) = &self.turn.progress else { return false };
        progress.token().is_some_and(|id| !self.tokens.is_alive(id))
    }

    #[inline]
    pub fn secrecy(&self) -> Secrecy {
        self.turn.progress.as_ref().map_or(Secrecy::Open, |progress| progress.secrecy)
    }

    /// Whether a player is waiting for the others to choose in secret.
    #[inline]
    pub fn has_chosen(&self, player: PlayerId) -> bool {
        self.turn.progress.as_ref().is_some_and(|progress| progress.has_chosen(player))
    }

    /// Whether a turn is to be skipped, since its taker has left the game or passed for good.
    pub(super) fn sits_out(&self, rules: &Rules, taker: TurnTaker) -> bool {
        match taker {
            TurnTaker::Player(player) => {
                let is_final =
                    self.stage(rules).is_some_and(|stage| stage.until == Some(Until::AllHavePassed));
                let has_passed = |progress: &StageProgress| progress.passed.contains(&player);
                self.eliminated.contains(&player)
                    || is_final && self.turn.progress.as_deref().is_some_and(has_passed)
            }
            TurnTaker::Token(id) => {
                !self.tokens.is_alive(id)
                    || self.tokens.get(id).owner.is_some_and(|owner| self.eliminated.contains(&owner))
            }
            TurnTaker::Everyone => false,
        }
    }

    /// The turns that are left before the order of play starts again, or the stage ends.
    pub fn turns_to_come(&self, rules: &Rules) -> Vec<TurnTaker> {
        let Some(progress) = self.turn.progress.as_ref().filter(|progress| !progress.is_cut_short) else {
            return Vec::new();
        };
        let later = progress.order.iter().skip(progress.begun).copied();
        later.filter(|&taker| !self.sits_out(rules, taker)).collect()
    }

    /// Takes up the stage of a phase as if its turns had come round to this player's, by seats alone.
    /// If they are tokens' turns, none is to follow.
    pub(crate) fn join_stage_of(&mut self, rules: &Rules, phase: PhaseId) {
        let mut progress = StageProgress::new(rules[phase].stage);
        let stage = &rules.stages[progress.stage];
        let mut taker = TurnTaker::Player(self.turn.player);
        match stage.takers {
            Takers::Players => {
                progress.order.extend(seats_from(rules, self.turn.first).map(TurnTaker::Player));
            }
            Takers::Everyone => {
                taker = TurnTaker::Everyone;
                progress.order.push(taker);
            }
            Takers::Tokens(_) | Takers::Nobody => {}
        }
        if stage.order == TurnOrder::Backward {
            progress.order.reverse();
        }
        progress.begun = progress.order.iter().position(|&other| other == taker).map_or(0, |place| place + 1);
        progress.taker = Some(taker);
        progress.secrecy = if rules[phase].is_secret { Secrecy::Choosing } else { Secrecy::Open };
        self.turn.phase = Some(phase);
        self.turn.progress = Some(Box::new(progress));
    }

    /// Puts a blank game that has stages in the first phase that has actions.
    pub(crate) fn join_first_stage(&mut self, rules: &Rules) {
        let mut phases = rules.stages.iter().flat_map(|stage| &stage.phases).copied();
        let first = phases.find(|&phase| !rules[phase].actions.is_empty());
        self.join_stage_of(rules, first.unwrap_or_default());
    }
}
