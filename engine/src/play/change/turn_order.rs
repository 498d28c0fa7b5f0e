//! Who has a stage's turns and in what order, and which effects count each as their own.

use crate::formation::View;
use crate::pack::{StageRules, Takers, TurnOrder};
use crate::play::access::Play;
use crate::play::position::seats_from;
use crate::state::{Bearer, Expiry, FunctionId, PlayerId, TokenId, TurnTaker, Value};
use crate::text::{Problem, Result};
use crate::work::cost;
use rustc_hash::FxHashSet;

/// The most numbers that an initiative may be, each breaking the ties of the one before.
const MOST_TIE_BREAKS: usize = 8;

impl Play<'_> {
    /// The turns of a stage's first lap. Equals go by seat from the first player, or by age.
    pub(super) fn order_of_play(&mut self, stage: &StageRules) -> Result<Vec<TurnTaker>> {
        let first = self.state.turn.first;
        let mut order: Vec<TurnTaker> = match &stage.takers {
            Takers::Players => seats_from(self.rules, first).map(TurnTaker::Player).collect(),
            Takers::Tokens(selector) => {
                let tokens = selector.tokens(&mut self.reader(), View::of(Some(first)))?;
                tokens.into_iter().map(TurnTaker::Token).collect()
            }
            Takers::Everyone => vec![TurnTaker::Everyone],
            Takers::Nobody => Vec::new(),
        };
        if let Some(function) = stage.initiative {
            let mut ranked = Vec::with_capacity(order.len());
            for taker in order {
                ranked.push((self.initiative(function, taker)?, taker));
            }
            self.meter.spend_each(ranked.len(), cost::CHANGE)?;
            ranked.sort_by(|(a, _), (b, _)| if stage.is_lowest_first { a.cmp(b) } else { b.cmp(a) });
            order = ranked.into_iter().map(|(_, taker)| taker).collect();
        }
        if stage.order == TurnOrder::Backward {
            order.reverse();
        }
        Ok(order)
    }

    /// Empty for someone who is out, and so is not asked.
    fn initiative(&mut self, function: FunctionId, taker: TurnTaker) -> Result<Vec<i64>> {
        let answer = self.call_for(function, taker)?;
        let Some(answer) = answer else { return Ok(Vec::new()) };
        let parts = match &answer {
            Value::List(parts) => &parts[..],
            single => std::slice::from_ref(single),
        };
        let mut numbers = Vec::new();
        for part in parts.iter().take(MOST_TIE_BREAKS) {
            if let Value::Number(number) = part {
                numbers.push(*number);
            }
        }
        if numbers.is_empty() || numbers.len() < parts.len() {
            let who = self.speaker().describe(&as_value(taker));
            let message = format!(
                "an initiative is a number, or a list of up to {MOST_TIE_BREAKS}, but that of {who} is {}",
                self.speaker().describe(&answer)
            );
            let problem = Problem::new(message).at(self.rules[function].span);
            return Err(problem.hint("if some lack a stat, write `?? 0` after it"));
        }
        Ok(numbers)
    }

    /// Calls a script of a player or a token, from its side and as its doing, unless it has left the game.
    pub(super) fn call_for(&mut self, function: FunctionId, taker: TurnTaker) -> Result<Option<Value>> {
        if self.state.sits_out(self.rules, taker) {
            return Ok(None);
        }
        let player = self.player_behind(taker);
        let subject = as_value(taker);
        self.as_agent(subject.bearer(), |play| play.call(function, None, player, &[&subject])).map(Some)
    }

    pub(super) fn player_behind(&self, taker: TurnTaker) -> Option<PlayerId> {
        match taker {
            TurnTaker::Player(player) => Some(player),
            TurnTaker::Token(id) => self.state.tokens.get(id).owner,
            TurnTaker::Everyone => None,
        }
    }

    /// Whether a token is one of those that have a stage's turns.
    pub(super) fn has_turns_in(&mut self, stage: &StageRules, id: TokenId) -> Result<bool> {
        let view = View::of(Some(self.state.turn.first));
        match stage.tokens() {
            Some(selector) => selector.finds(&mut self.reader(), view, id),
            None => Ok(false),
        }
    }

    /// Ends the effects that wait for a turn of their bearer's own, if the one in progress is that.
    /// `owner_waiting` gives the bearer's owner for an expiry that is due, and nothing for any other.
    pub(super) fn end_own_turn_effects(
        &mut self,
        owner_waiting: impl Fn(Expiry) -> Option<PlayerId>,
    ) -> Result<()> {
        let Some(taker) = self.state.turn.progress.as_ref().and_then(|progress| progress.taker) else {
            return Ok(());
        };
        self.meter.spend_each(self.state.effects.len(), cost::SCAN)?;
        let mut waiting = Vec::new();
        for effect in &self.state.effects {
            if let Some(owner) = owner_waiting(effect.expiry) {
                waiting.push((effect.id, effect.bearer, owner));
            }
        }
        self.meter.spend_each(waiting.len(), cost::VISIT * self.rules.stages.len() as u64)?;
        let mut ending = FxHashSet::default();
        for (id, bearer, owner) in waiting {
            if self.is_own_turn(taker, bearer, owner)? {
                ending.insert(id);
            }
        }
        self.end_effects(|effect| ending.contains(&effect.id))
    }

    /// A token that has turns in a round goes by those, and anything else by its owner's. A shared turn
    /// counts only in a game whose rounds give players no other sort.
    fn is_own_turn(&mut self, taker: TurnTaker, bearer: Bearer, owner: PlayerId) -> Result<bool> {
        let rules = self.rules;
        let in_a_round = || rules.stages.iter().filter(|stage| !stage.is_once);
        if let Bearer::Token(id) = bearer {
            if taker == TurnTaker::Token(id) {
                return Ok(true);
            }
            for stage in in_a_round() {
                if self.has_turns_in(stage, id)? {
                    return Ok(false);
                }
            }
        }
        if taker == TurnTaker::Everyone {
            return Ok(
                in_a_round().all(|stage| stage.phases.is_empty() || matches!(stage.takers, Takers::Everyone))
            );
        }
        Ok(self.player_behind(taker) == Some(owner))
    }
}

/// The player or the token, or nothing for everyone.
pub(super) fn as_value(taker: TurnTaker) -> Value {
    match taker {
        TurnTaker::Player(player) => player.into(),
        TurnTaker::Token(id) => id.into(),
        TurnTaker::Everyone => Value::Nothing,
    }
}
