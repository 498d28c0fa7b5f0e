//! Credits an action with what it makes possible later in the turn.

use super::search::{Candidate, Footing, Reach, Sequel};
use super::thinker::{MOST_WINDOWS, TINY, Thinker, pieces_named};
use crate::dice::Random;
use crate::pack::Pick;
use crate::play::{Asking, Horizon, Reader};
use crate::playtest::judging::{Piece, Sketch};
use crate::playtest::lookahead::Trial;
use crate::state::{ActionId, Bearer, Move, State, TokenId, TokenList, Value};
use crate::text::Result;

/// An action is credited with the sequels of no more pieces than this.
const MOST_PIECES: usize = 4;

impl Thinker<'_, '_> {
    /// Gives the best answer to each window that is open to the player. Returns whether any was worth giving.
    pub fn answer_windows(&mut self, trial: &mut Trial, depth: u8) -> Result<bool> {
        let mut has_answered = false;
        for _ in 0..MOST_WINDOWS {
            let is_asked = trial.state.question.as_ref().is_some_and(|it| it.player == self.player);
            if depth == 0 || !is_asked || trial.state.turn.phase.is_none() || trial.state.outcome.is_some() {
                break;
            }
            let mut footing = self.footing(trial.clone())?;
            let reach = Reach { depth: depth - 1, is_brief: true, is_again: false, piece: None };
            let Some(Candidate { after: Some(after), .. }) =
                self.best_of_all(&mut footing, reach, Sequel::Anything)?
            else {
                break;
            };
            *trial = after;
            has_answered = true;
            // The answer has then been played with those that follow it.
            if depth > 1 {
                break;
            }
        }
        Ok(has_answered)
    }

    /// The action on offer that gains most, if any gains.
    fn best_of_all(
        &mut self,
        footing: &mut Footing,
        reach: Reach,
        sequel: Sequel,
    ) -> Result<Option<Candidate>> {
        let state = &footing.trial.state;
        let mut actions = state.on_offer(self.rules).to_vec();
        actions.retain(|&action| self.counts_as(action, sequel, reach, state));
        self.best_among(footing, &actions, reach)
    }

    /// The same, of some actions.
    pub fn best_among(
        &mut self,
        footing: &mut Footing,
        actions: &[ActionId],
        reach: Reach,
    ) -> Result<Option<Candidate>> {
        let player = self.player;
        let mut best: Option<Candidate> = None;
        for &action in actions {
            let state = &footing.trial.state;
            if !state.on_offer(self.rules).contains(&action)
                || self.lookahead.look(state, |reader, _| reader.may_start(action, player))? != Some(true)
            {
                continue;
            }
            if let Some(found) = self.try_action(footing, action, Vec::new(), reach)?.best
                && found.gain > TINY
                && best.as_ref().is_none_or(|best| found.priority > best.priority)
            {
                best = Some(found);
            }
        }
        Ok(best)
    }

    /// Whether an action could be a sequel of some sort, as far as the rules alone tell.
    fn counts_as(&self, id: ActionId, sequel: Sequel, reach: Reach, state: &State) -> bool {
        let action = &self.rules[id];
        let is_peaceful = self.knowledge.outlook.roles.peaceful_actions.contains(&id);
        let names_a_piece = match action.choices.first().map(|choice| choice.sieve.pick) {
            Some(Pick::Token) => true,
            Some(Pick::Cell) => !is_peaceful,
            _ => false,
        };
        !action.is_idle()
            && (sequel == Sequel::Anything || !is_peaceful)
            && (reach.piece.is_none() || names_a_piece || state.active_token() == reach.piece)
    }

    /// Adds to an action's worth what it lets pieces do next. `value` is that of the position after it.
    pub fn credit_sequels(
        &mut self,
        footing: &mut Footing,
        candidate: &mut Candidate,
        value: f64,
        reach: Reach,
    ) -> Result<()> {
        let before = &footing.trial.state;
        let Some(after) = &candidate.after else { return Ok(()) };
        if self.rules.is_real_time() || before.turn.phase.is_none() || before.turn.player != self.player {
            return Ok(());
        }
        let named = pieces_named(before, &candidate.chosen.values);
        let is_enemy = |id: &&TokenId| footing.sketch.piece(**id).is_some_and(|it| it.side != self.side);
        let target = named.iter().find(is_enemy).copied();
        let is_marked = |id: TokenId| {
            let mut effects = after.state.effects.iter();
            effects.any(|effect| effect.bearer == Bearer::Token(id) && before.effect(effect.id).is_none())
        };
        if let Some(target) = target.filter(|&id| !is_marked(id)) {
            if candidate.gain <= TINY && candidate.arrival.is_none() {
                let share = self.share_of_joint_attack(footing, after, &candidate.chosen, target)?;
                candidate.gain = candidate.gain.max(share);
                candidate.priority = candidate.gain;
            }
            return Ok(());
        }
        if reach.depth == 0 || after.state.outcome.is_some() {
            return Ok(());
        }
        if let Some(card) = self.new_building(footing, after, candidate.arrival) {
            return self.credit_building(footing, candidate, card, value);
        }
        let has_given_effects = after.state.effects_made != before.effects_made;
        let (pieces, sequel) = match candidate.arrival {
            Some(id) => (TokenList::from_slice(&[id]), Sequel::Attack),
            None if reach.is_brief || candidate.gain > TINY && !has_given_effects => return Ok(()),
            None if let Some(target) = target => {
                (self.pieces_in_range(&footing.sketch, target), Sequel::Attack)
            }
            None if has_only_turned(before, &after.state, &named) => (named, Sequel::Attack),
            None => (self.pieces_helped(before, &after.state, named), Sequel::Anything),
        };
        let has_limit = before.turn.phase.is_some_and(|phase| self.rules[phase].limit.is_some());
        let mut later = 0.0;
        let mut anyway = 0.0;
        let mut next = None;
        for id in pieces {
            let mut sequel = sequel;
            if sequel == Sequel::Anything && !self.may_do_more(&footing.trial.state, &after.state, id)? {
                sequel = Sequel::Attack;
            }
            // What a bonus is for may show only in the windows that an attack opens.
            let depth = match sequel {
                Sequel::Anything => reach.depth - 1,
                Sequel::Attack if candidate.arrival.is_none() => reach.depth,
                Sequel::Attack => 0,
            };
            if sequel == Sequel::Anything || self.may_attack(&footing.sketch, id, &after.state) {
                let next = match &mut next {
                    Some(next) => next,
                    None => next.insert(self.footing_worth(after.clone(), value)?),
                };
                later += self.gain_alone(next, id, sequel, depth)?;
            }
            let from = &footing.trial.state;
            if sequel == Sequel::Anything || !has_limit && self.may_attack(&footing.sketch, id, from) {
                anyway += self.gain_alone(footing, id, sequel, depth)?;
            }
        }
        let now = candidate.gain;
        candidate.gain = now + later - anyway;
        candidate.priority = if has_limit { now.max((now + later) / 2.0) } else { now + later };
        Ok(())
    }

    /// A few of the player's pieces that may be able to attack an enemy.
    fn pieces_in_range(&self, sketch: &Sketch, target: TokenId) -> TokenList {
        let Some(target) = sketch.piece(target) else { return TokenList::new() };
        let measurer = self.measurer(sketch);
        let is_range_known = self.knowledge.outlook.roles.are_surveyed();
        let steps =
            |piece: &&Piece| self.knowledge.outlook.atlas.steps(&self.rules.board, piece.cell, target.cell);
        let mut near: Vec<&Piece> = sketch.pieces_of(self.side).iter().collect();
        near.retain(|piece| !is_range_known || measurer.is_in_range(piece, target));
        near.sort_by_key(steps);
        near.iter().take(MOST_PIECES).map(|piece| piece.id).collect()
    }

    /// The player's pieces that an action names or gives an effect to.
    pub fn pieces_helped(&self, before: &State, after: &State, mut named: TokenList) -> TokenList {
        let mut given_effects = TokenList::new();
        for effect in after.effects.iter().filter(|effect| before.effect(effect.id).is_none()) {
            if let Bearer::Token(id) = effect.bearer {
                given_effects.push(id);
            }
        }
        if !given_effects.is_empty() {
            named = given_effects;
        }
        named.extend(after.active_token());
        named.retain(|&mut id| after.tokens.is_alive(id) && self.is_own(after, id));
        named.sort_unstable();
        named.dedup();
        named.truncate(MOST_PIECES);
        named
    }

    /// Whether a piece has more to choose from in one position than in another, or has actions in a later
    /// phase.
    fn may_do_more(&mut self, before: &State, after: &State, id: TokenId) -> Result<bool> {
        let rules = self.rules;
        let is_by_a_piece = |action: &&ActionId| {
            rules[**action].choices.first().is_some_and(|it| it.sieve.pick == Pick::Token)
        };
        let has_moves_later = after
            .phases_to_come(rules)
            .flat_map(|phase| &rules[phase].actions)
            .filter(is_by_a_piece)
            .any(|action| rules[*action].choices.iter().any(|choice| choice.sieve.pick == Pick::Cell));
        if has_moves_later || after.active_token().is_some() {
            return Ok(true);
        }
        let player = self.player;
        let piece = [Value::Token(id)];
        let count = |reader: &mut Reader<'_>, random: &mut Random| -> Result<usize> {
            let mut count = 0;
            for &action in reader.state.on_offer(rules).iter().filter(is_by_a_piece) {
                if reader.next_values(action, Asking { player, given: &[] }, random)?.contains(&piece[0]) {
                    count += 1;
                    if rules[action].choices.len() > 1 {
                        count += reader.next_values(action, Asking { player, given: &piece }, random)?.len();
                    }
                }
            }
            Ok(count)
        };
        Ok(self.lookahead.look(after, count)? > self.lookahead.look(before, count)?)
    }

    /// Whether a token, where it stands in some position, may have an enemy in range.
    fn may_attack(&self, sketch: &Sketch, id: TokenId, state: &State) -> bool {
        /// With no training, the range of a piece is taken to be anything up to this.
        const UNKNOWN_RANGE: u8 = 5;
        let outlook = &self.knowledge.outlook;
        let token = state.tokens.get(id);
        let Some(cell) = token.cell.filter(|_| state.tokens.is_alive(id)) else { return false };
        let mut range = outlook.profile(token.card).fighter.range;
        if !outlook.roles.are_surveyed() {
            range = range.max(UNKNOWN_RANGE);
        } else if sketch.piece(id).is_some_and(|piece| piece.pattern.is_some()) {
            range = range.saturating_add(2);
        }
        let is_near = |enemy: &Piece| outlook.atlas.gap(&self.rules.board, cell, enemy.cell) <= range;
        sketch.pieces.iter().any(|piece| piece.side != self.side && is_near(piece))
    }

    /// The most that one piece gains by its next action: in this phase, or else in the next where it gains
    /// any.
    fn gain_alone(&mut self, footing: &mut Footing, id: TokenId, sequel: Sequel, depth: u8) -> Result<f64> {
        let question = (id, sequel, depth);
        if let Some((_, gain)) = footing.alone.iter().find(|(known, _)| *known == question) {
            return Ok(*gain);
        }
        let reach = Reach { depth, is_brief: true, is_again: false, piece: Some(id) };
        let mut gain = 0.0;
        if footing.trial.horizon != Horizon::Reached {
            gain = self.best_of_all(footing, reach, sequel)?.map_or(0.0, |best| best.priority);
        }
        let state = &footing.trial.state;
        let comes_later = |&action: &ActionId| self.counts_as(action, sequel, reach, state);
        let mut later_phases = state.phases_to_come(self.rules);
        if (gain == 0.0 || sequel == Sequel::Anything)
            && later_phases.any(|phase| self.rules[phase].actions.iter().any(comes_later))
        {
            let next = self.next_phase(&footing.trial)?;
            let turn = &next.state.turn;
            if turn.number == state.turn.number && turn.phase > state.turn.phase && !next.is_over() {
                let mut next = self.footing(next)?;
                gain = gain.max(self.gain_alone(&mut next, id, sequel, depth)?);
            }
        }
        footing.alone.push((question, gain));
        Ok(gain)
    }

    /// What an attack that gains nothing by itself would have as its share, if others joined in on its
    /// target.
    fn share_of_joint_attack(
        &mut self,
        footing: &Footing,
        after: &Trial,
        first: &Move,
        target: TokenId,
    ) -> Result<f64> {
        const MOST_HELPERS: usize = 4;
        let sketch = &footing.sketch;
        let (Some(&Value::Token(leader)), Some(target)) = (first.values.first(), sketch.piece(target)) else {
            return Ok(0.0);
        };
        let measurer = self.measurer(sketch);
        let is_untrained = !self.knowledge.outlook.roles.are_surveyed();
        let may_join = |piece: &&Piece| {
            piece.side == self.side
                && piece.id != leader
                && (is_untrained || measurer.is_in_range(piece, target))
        };
        let mut helpers: Vec<&Piece> = sketch.pieces.iter().filter(may_join).collect();
        helpers.sort_by(|a, b| b.fighter.most_harm.total_cmp(&a.fighter.most_harm));
        if helpers.is_empty() {
            return Ok(0.0);
        }
        let mut trial = after.clone();
        let mut attackers = 1;
        for helper in helpers {
            let mut joining = first.clone();
            joining.values[0] = helper.id.into();
            if trial.is_over() || attackers > MOST_HELPERS {
                break;
            }
            if self.lookahead.look(&trial.state, |reader, _| reader.still_stands(&joining))? != Some(true)
                || !self.play(&mut trial, &joining)?
            {
                continue;
            }
            attackers += 1;
            let gain = self.closed_value(&trial)? - footing.base;
            if gain > TINY {
                return Ok(gain / attackers as f64);
            }
        }
        Ok(0.0)
    }
}

fn has_only_turned(before: &State, after: &State, named: &[TokenId]) -> bool {
    matches!(named, &[id] if before.tokens.get(id).facing != after.tokens.get(id).facing)
}
