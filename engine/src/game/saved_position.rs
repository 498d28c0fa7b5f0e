//! A position as a save holds it, so that the game can go on even if its commands no longer lead there.

use super::admission::{Admission, require};
use super::ground_changes::GroundChange;
use super::numbering::{Numbering, numbering, renumbering};
use super::stage_transfer::admit_progress;
use crate::dice::Dice;
use crate::pack::Rules;
use crate::state::PastPosition;
use crate::state::{
    Bearer, CardId, Effect, Item, Millis, Outcome, PlayerId, Question, SavedToken, SavedTokens, Scope, State,
    Timer, TokenId, TraitId, Turn, Uses, Value,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// A count that play adds to must leave room for that.
const LARGEST_COUNT: u32 = u32::MAX / 2;

/// From `tokens` on, each field is as [`State`] has it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedPosition {
    /// How many of the save's commands led here.
    pub(super) after: usize,
    /// The number, in the save, of the rules that it is under.
    pub(super) rules: usize,
    names: Numbering,
    tokens: SavedTokens,
    game_counters: Vec<i64>,
    player_counters: Vec<Vec<i64>>,
    card_counters: Vec<((CardId, u16), i64)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    lists: Vec<(i64, Vec<Value>)>,
    /// How it differs from the map's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    ground: Vec<GroundChange>,
    effects: Vec<Effect>,
    effects_made: u32,
    muted: Vec<(TokenId, TraitId)>,
    blamed: Vec<(TokenId, Bearer)>,
    timers: Vec<Timer>,
    now: Millis,
    turn: Turn,
    agenda: Vec<Item>,
    question: Option<Question>,
    uses: Vec<(Uses, u32)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    past_positions: Vec<PastPosition>,
    dice: Dice,
    forced_draws: Vec<CardId>,
    eliminated: Vec<PlayerId>,
    outcome: Option<Outcome>,
}

fn is_each_once<T: Ord>(items: impl ExactSizeIterator<Item = T>) -> bool {
    let count = items.len();
    items.collect::<BTreeSet<T>>().len() == count
}

impl SavedPosition {
    /// `None` for a position that would not be read back as it is. Its save then rests on its commands alone.
    pub(super) fn new(state: &State, rules: &Rules, rules_number: usize, after: usize) -> Option<Self> {
        // No field is left out, so that one which is added to `State` cannot be forgotten here.
        let State {
            tokens,
            game_counters,
            player_counters,
            card_counters,
            lists: _,
            ground: _,
            effects,
            effects_made,
            muted,
            blamed,
            timers,
            now,
            turn,
            agenda,
            question,
            uses,
            past_positions,
            dice,
            forced_draws,
            eliminated,
            outcome,
        } = state.clone();
        let saved = Self {
            after,
            rules: rules_number,
            names: numbering(rules),
            tokens: SavedTokens::of(&tokens),
            game_counters,
            player_counters,
            card_counters: card_counters.into_iter().collect(),
            lists: state.lists_in_use(rules),
            ground: GroundChange::since_start(rules, state),
            effects,
            effects_made,
            muted,
            blamed,
            timers,
            now,
            turn,
            agenda: agenda.into(),
            question,
            uses: uses.into_iter().collect(),
            past_positions,
            dice,
            forced_draws: forced_draws.into(),
            eliminated,
            outcome,
        };
        if saved.state(rules)? == *state { Some(saved) } else { None }
    }

    /// The position, unless it is one that no game under these rules could be in.
    pub(super) fn state(&self, rules: &Rules) -> Option<State> {
        let admit = Admission {
            rules,
            numbers: renumbering(&self.names, rules),
            timers: &self.timers,
            effects: &self.effects,
            effects_made: self.effects_made,
        };
        let mut state = State::new(rules, 0);
        self.fill_tokens(&admit, &mut state)?;
        self.fill_counters(&admit, &mut state)?;
        self.fill_traits(&admit, &mut state)?;
        self.fill_sequence(&admit, &mut state)?;
        self.fill_agenda(&admit, &mut state)?;
        Some(state)
    }

    fn fill_tokens(&self, admit: &Admission<'_>, state: &mut State) -> Option<()> {
        let mut saved = self.tokens.clone();
        for SavedToken { token, counters } in &mut saved.slots {
            if let Some(token) = token {
                admit.token(token)?;
            }
            *counters = admit.counters(Scope::Token, counters)?;
        }
        state.tokens = saved.lay_out(&admit.rules.board, state.tokens.clone())?;
        for &card in &self.forced_draws {
            state.forced_draws.push_back(admit.card(card)?);
        }
        for &(token, cause) in &self.blamed {
            state.blamed.push((token, admit.bearer(cause)?));
        }
        Some(())
    }

    fn fill_counters(&self, admit: &Admission<'_>, state: &mut State) -> Option<()> {
        state.game_counters = admit.counters(Scope::Game, &self.game_counters)?;
        require(self.player_counters.len() == state.player_counters.len())?;
        for (counters, saved) in state.player_counters.iter_mut().zip(&self.player_counters) {
            *counters = admit.counters(Scope::Player, saved)?;
        }
        for &((card, index), stored) in &self.card_counters {
            let counter = admit.counter(Scope::Card, usize::from(index), stored)?;
            state.card_counters.insert((admit.card(card)?, counter.index), stored);
        }
        state.fill_lists(admit.rules, |key| {
            let mut items = self.lists.iter().find(|(saved, _)| *saved == key)?.1.clone();
            admit.values(&mut items, 0)?;
            Some(items)
        })?;
        for change in &self.ground {
            change.apply(admit.rules, state).ok()?;
        }
        for &(Uses { action, user, owner }, count) in &self.uses {
            admit.players(owner)?;
            require(count <= LARGEST_COUNT)?;
            state
                .uses
                .insert(Uses { action: admit.action(action)?, user: admit.bearer(user)?, owner }, count);
        }
        Some(())
    }

    fn fill_traits(&self, admit: &Admission<'_>, state: &mut State) -> Option<()> {
        require(
            self.effects_made <= LARGEST_COUNT && is_each_once(self.effects.iter().map(|effect| effect.id)),
        )?;
        state.effects_made = self.effects_made;
        state.effects.clone_from(&self.effects);
        for effect in &mut state.effects {
            admit.effect(effect)?;
        }
        for &(token, id) in &self.muted {
            state.muted.push((token, admit.trait_id(id)?));
        }
        Some(())
    }

    /// The clock, the turn, the dice and who is out.
    fn fill_sequence(&self, admit: &Admission<'_>, state: &mut State) -> Option<()> {
        require(self.now <= Millis::MAX)?;
        for timer in &self.timers {
            admit.timer(timer)?;
        }
        let turn = &self.turn;
        require(turn.round.max(turn.number).max(turn.actions) <= LARGEST_COUNT)?;
        admit.players([turn.first, turn.player])?;
        admit.players(self.eliminated.iter().copied())?;
        require(is_each_once(self.eliminated.iter()))?;
        if let Some(outcome) = &self.outcome {
            admit.players(outcome.winners.iter().copied())?;
        }
        state.now = self.now;
        state.timers.clone_from(&self.timers);
        state.turn = turn.clone();
        if let Some(phase) = turn.phase {
            state.turn.phase = Some(admit.phase(phase)?);
        }
        require(admit_progress(state, admit.rules, |chosen| admit.secret_choice(chosen)))?;
        admit.players(self.past_positions.iter().map(|past| past.player))?;
        state.past_positions.clone_from(&self.past_positions);
        state.dice = self.dice.clone();
        state.eliminated.clone_from(&self.eliminated);
        state.outcome.clone_from(&self.outcome);
        Some(())
    }

    fn fill_agenda(&self, admit: &Admission<'_>, state: &mut State) -> Option<()> {
        state.agenda = self.agenda.clone().into();
        for item in &mut state.agenda {
            admit.item(item)?;
        }
        state.question.clone_from(&self.question);
        match &mut state.question {
            Some(question) => admit.question(question),
            None => Some(()),
        }
    }
}
