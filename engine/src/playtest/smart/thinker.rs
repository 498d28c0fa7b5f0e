//! One player's means of playing trials and judging them, for one decision.

use super::plans::Plan;
use crate::dice::{Dice, Random};
use crate::pack::Rules;
use crate::play::{Horizon, Play};
use crate::playtest::judging::{
    Basis, General, Knowledge, Measurer, Sketch, Sum, Viewpoint, ends_with_the_turn,
};
use crate::playtest::lookahead::{Lookahead, Trial, decline_window};
use crate::state::{Move, Outcome, Place, PlayerId, State, TokenId, TokenList, Value};
use crate::text::Result;
use crate::work::cost;

/// A smaller difference between two positions is no difference.
pub const TINY: f64 = 2e-5;

/// The most windows that are answered after one action.
pub const MOST_WINDOWS: usize = 12;

/// A decision makes do with what it has found after so many trials on a board with few pieces.
const MOST_EFFORT: usize = 6_000;

/// No position is worth more than this by weights alone.
const MOST_BY_WEIGHTS: f64 = 30.0;

pub struct Thinker<'t, 'l> {
    pub lookahead: &'t mut Lookahead<'l>,
    pub rules: &'l Rules,
    pub knowledge: &'t Knowledge,
    pub plan: Option<Plan>,
    pub player: PlayerId,
    pub side: usize,
    /// What each feature is worth to this player.
    pub worths: Vec<f32>,
    /// That of the position that was last judged by weights.
    sketch: Sketch,
    /// Every action is tried with the same dice, so that luck does not choose among them.
    pub dice_seed: u64,
    /// Whether the game ends with this turn, so that positions are judged by how it would end.
    pub is_last_turn: bool,
    /// Whether a rule failed as an action's choices were listed.
    pub has_met_a_fault: bool,
    /// Whether it has chosen to bring pieces on in a formation.
    pub has_gathered: bool,
    effort: usize,
}

impl<'t, 'l> Thinker<'t, 'l> {
    pub fn new(
        lookahead: &'t mut Lookahead<'l>,
        knowledge: &'t Knowledge,
        player: PlayerId,
        state: &State,
    ) -> Self {
        let rules = lookahead.rules;
        let mut worths = Vec::new();
        Viewpoint::new(rules, &knowledge.outlook, state, player).weigh(
            &knowledge.weights,
            &knowledge.outlook.features,
            &mut worths,
        );
        let mut thinker = Thinker {
            dice_seed: lookahead.random.bits(),
            lookahead,
            rules,
            knowledge,
            plan: None,
            player,
            side: knowledge.outlook.side_of(player),
            worths,
            sketch: Sketch::default(),
            is_last_turn: false,
            has_met_a_fault: false,
            has_gathered: false,
            effort: 0,
        };
        thinker.lose_patience(state);
        thinker
    }

    /// Past the length of a long game it presses ever harder, or two careful sides would only build up.
    fn lose_patience(&mut self, state: &State) {
        /// How much bolder it is once the game is twice as long as a long one.
        const IMPATIENCE: f32 = 10.0;
        let overtime = state.turn.round as f32 / self.knowledge.outlook.roles.length - 1.0;
        if overtime <= 0.0 || self.rules.is_real_time() || self.knowledge.basis != Basis::Trained {
            return;
        }
        let threats = self.knowledge.outlook.features.threats();
        let worths = self.own_worths();
        worths[General::Advance as usize] += IMPATIENCE * overtime;
        let caution = 1.0 / (1.0 + IMPATIENCE * overtime);
        worths[General::Exposure as usize] *= caution;
        for threat in &mut worths[threats] {
            *threat *= caution;
        }
    }

    /// What each feature of the player's own side is worth to them.
    pub fn own_worths(&mut self) -> &mut [f32] {
        let features = self.knowledge.outlook.features.list.len();
        &mut self.worths[self.side * features..][..features]
    }

    pub fn is_tired(&self) -> bool {
        // Only a hint at a table counts all its trials as one command.
        self.effort > MOST_EFFORT || self.is_near_the_limit()
    }

    pub fn is_near_the_limit(&self) -> bool {
        self.lookahead.meter.spent() > cost::COMMAND / 4
    }

    /// The value of a game that is won, which no other position comes near.
    pub fn won(&self) -> f64 {
        if self.knowledge.basis == Basis::Written { 1e9 } else { 2.0 * MOST_BY_WEIGHTS }
    }

    pub fn value_of_outcome(&self, outcome: &Outcome) -> f64 {
        if outcome.is_draw() {
            0.0
        } else if outcome.winners.contains(&self.player) {
            self.won()
        } else {
            -self.won()
        }
    }

    pub fn has_won(&self, state: &State) -> bool {
        state.outcome.as_ref().is_some_and(|outcome| outcome.winners.contains(&self.player))
    }

    pub fn measurer<'m>(&'m self, sketch: &'m Sketch) -> Measurer<'m> {
        Measurer { board: &self.rules.board, outlook: &self.knowledge.outlook, sketch }
    }

    pub fn sketch(&mut self, state: &State) -> Result<Sketch> {
        let mut sketch = Sketch::default();
        self.lookahead.look(state, |reader, _| sketch.draw(reader, &self.knowledge.outlook))?;
        Ok(sketch)
    }

    /// How well the player stands in a position, just as it is.
    pub fn value(&mut self, trial: &Trial) -> Result<f64> {
        let pieces = trial.state.tokens.alive().len() - trial.state.tokens.stored().len();
        self.effort += 1 + pieces * pieces / 4_000;
        if let Some(outcome) = &trial.state.outcome {
            return Ok(self.value_of_outcome(outcome));
        }
        let outlook = &self.knowledge.outlook;
        let mut own_seats = self.rules.seats().filter(|&seat| outlook.side_of(seat) == self.side);
        if own_seats.all(|seat| trial.state.eliminated.contains(&seat)) {
            return Ok(-self.won());
        }
        let by_weights = self.value_by_weights(trial)?;
        if self.knowledge.basis == Basis::Written {
            // A score is a whole number, so this only breaks its ties, which would leave both sides idle.
            return Ok(self.written_value(trial)? + by_weights / (2.0 * MOST_BY_WEIGHTS));
        }
        Ok(by_weights)
    }

    fn value_by_weights(&mut self, trial: &Trial) -> Result<f64> {
        let outlook = &self.knowledge.outlook;
        let sketch = &mut self.sketch;
        self.lookahead.look(&trial.state, |reader, _| {
            sketch.draw(reader, outlook)?;
            reader.meter.spend_each(sketch.pieces.len() * (sketch.pieces.len() + sketch.landmarks.len()), 4)
        })?;
        let mut sum = Sum::new(&self.worths, outlook);
        self.measurer(&self.sketch).count_all(&mut sum);
        // Squeezed, so that no advantage is as good as a win.
        let total = f64::from(sum.total);
        Ok(total / (1.0 + total.abs() / MOST_BY_WEIGHTS))
    }

    /// The game's own score, once what lasts only for this turn is over.
    fn written_value(&mut self, trial: &Trial) -> Result<f64> {
        let mut trial = trial.clone();
        if trial.state.effects.iter().any(ends_with_the_turn) {
            self.lookahead.attempt(&mut trial, |play, _| play.end_effects(ends_with_the_turn))?;
        }
        self.lookahead.player = self.player;
        Ok(self.lookahead.score(&mut trial)?.clamp(-self.won() / 2.0, self.won() / 2.0))
    }

    /// How well the player would stand if they did nothing more in this phase.
    pub fn closed_value(&mut self, trial: &Trial) -> Result<f64> {
        let mut value = 0.0;
        if self.is_last_turn
            && trial.state.outcome.is_none()
            && let Some(outcome) = self.end_turn(trial)?.state.outcome
        {
            value = self.value_of_outcome(&outcome) / 2.0;
        }
        let has_closing_rule = trial.state.turn.phase.is_some_and(|phase| self.rules[phase].closes.is_some());
        if trial.is_over() || !has_closing_rule && trial.state.question.is_none() {
            return Ok(value + self.value(trial)?);
        }
        let mut closed = trial.clone();
        self.lookahead.settle(&mut closed)?;
        Ok(value + self.value(&closed)?)
    }

    /// A trial after an action, and after the other players have declined what it lets them do.
    /// `None` if a rule fails on the way.
    pub fn after(&mut self, trial: &Trial, chosen: &Move, dice_seed: u64) -> Result<Option<Trial>> {
        let mut next = trial.clone();
        next.state.dice = Dice::new(dice_seed);
        Ok(if self.play(&mut next, chosen)? { Some(next) } else { None })
    }

    /// The same in place. Returns whether it went without fault.
    pub fn play(&mut self, trial: &mut Trial, chosen: &Move) -> Result<bool> {
        let player = self.player;
        let played = self.lookahead.attempt(trial, |play, random| {
            play.perform(chosen)?;
            play.proceed()?;
            for _ in 0..MOST_WINDOWS {
                // In the set-up, others' answers may be many and slow.
                match play.state.question.as_ref().filter(|_| play.state.turn.phase.is_some()) {
                    Some(question) if question.player != player && play.state.outcome.is_none() => {
                        decline_window(play, question.player, random)?;
                    }
                    _ => break,
                }
                play.proceed()?;
            }
            Ok(())
        })?;
        Ok(played.is_some())
    }

    /// A trial at the start of the next phase that has actions, with nothing more done in this one.
    pub fn next_phase(&mut self, trial: &Trial) -> Result<Trial> {
        let mut next = Trial { state: trial.state.clone(), horizon: Horizon::Unlimited };
        let has_closed = trial.horizon == Horizon::Reached;
        self.lookahead.attempt(&mut next, |play, random| {
            if has_closed {
                play.leave_closed_phase();
            }
            close_phase(play, random)
        })?;
        next.horizon = Horizon::EndOfPhase;
        Ok(next)
    }

    /// A trial once the turn is over, with nothing more done in it.
    pub fn end_turn(&mut self, trial: &Trial) -> Result<Trial> {
        let mut next = self.next_phase(trial)?;
        for _ in 0..self.rules.phases.len() {
            if next.state.outcome.is_some() || next.state.turn.number != trial.state.turn.number {
                break;
            }
            next = self.next_phase(&next)?;
        }
        Ok(next)
    }

    pub fn is_own(&self, state: &State, token: TokenId) -> bool {
        state.tokens.get(token).owner.is_some_and(|owner| self.knowledge.outlook.side_of(owner) == self.side)
    }

    /// The best way to close the phase or decline the window, and whether that wins the game.
    /// `None` if there is none, but for one that loses it.
    pub fn idle_move(&mut self, trial: &Trial) -> Result<Option<(Move, bool)>> {
        let rules = self.rules;
        let player = self.player;
        let mut idle = Vec::new();
        for &action in trial.state.on_offer(rules).iter().filter(|&&action| rules[action].is_idle()) {
            if self.lookahead.look(&trial.state, |reader, _| reader.may_start(action, player))? == Some(true)
            {
                idle.push(Move { player, action, values: Default::default() });
            }
        }
        if idle.iter().all(|it| rules[it.action].run.is_none() && rules[it.action].costs.is_empty()) {
            return Ok(idle.into_iter().next().map(|chosen| (chosen, false)));
        }
        let mut best = (-self.won(), None);
        for chosen in idle {
            let Some(after) = self.after(trial, &chosen, self.dice_seed)? else {
                return Ok(Some((chosen, false)));
            };
            let value = self.closed_value(&after)?;
            if value > best.0 + TINY {
                let is_sure = after.state.dice == Dice::new(self.dice_seed);
                best = (value, Some((chosen, is_sure && self.has_won(&after.state))));
            }
        }
        Ok(best.1)
    }
}

/// Declines any windows, closes the phase, and declines those that this opens.
pub fn close_phase(play: &mut Play<'_>, random: &mut Random) -> Result<()> {
    let start = (play.state.turn.number, play.state.turn.phase);
    let mut is_open = true;
    if play.state.question.is_none() && !play.state.agenda.is_empty() {
        play.proceed()?;
    }
    for _ in 0..MOST_WINDOWS {
        is_open &= (play.state.turn.number, play.state.turn.phase) == start;
        match &play.state.question {
            _ if play.state.outcome.is_some() => break,
            Some(question) => decline_window(play, question.player, random)?,
            None if is_open && play.run.changing.horizon != Horizon::Reached => {
                is_open = false;
                play.end_phase();
            }
            None => break,
        }
        play.proceed()?;
    }
    Ok(())
}

/// The tokens on the board, or inside others, that some choices name or that stand on a cell that they name.
pub fn pieces_named(state: &State, values: &[Value]) -> TokenList {
    let mut named = TokenList::new();
    for value in values {
        match value {
            Value::Token(token) => named.push(*token),
            Value::Tokens(tokens) => named.extend_from_slice(tokens),
            Value::Match(formation) => named.extend(formation.tokens()),
            Value::Cell(cell) => named.extend(state.tokens.top(*cell)),
            _ => {}
        }
    }
    named.retain(|&mut token| state.tokens.is_alive(token) && !is_in_a_pile(state, token));
    named
}

fn is_in_a_pile(state: &State, token: TokenId) -> bool {
    matches!(state.tokens.outermost(token).place, Place::Pile(..))
}
