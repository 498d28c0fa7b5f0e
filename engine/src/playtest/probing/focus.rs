//! The part of a position that a trial is about, and choosing actions that have to do with it.

use crate::board::CellSet;
use crate::dice::Random;
use crate::pack::Count;
use crate::play::{Aim, Asking, Candidates, Reader};
use crate::state::{ActionId, CardId, Move, PlayerId, State, TokenId, Value};
use crate::text::Result;
use std::cmp::Reverse;

/// How often ending a phase, or passing, is tried first: one time in so many.
const IDLE_ONE_IN: usize = 6;

#[derive(Default)]
pub(super) struct Focus {
    /// The tokens and cards that carry what is being tried.
    pub bearers: Vec<TokenId>,
    pub cards: Vec<CardId>,
    pub actions: Vec<ActionId>,
    /// Every token that was put on the board, and the cells that they began on.
    pub placed: Vec<TokenId>,
    pub homes: CellSet,
    /// The cells round them.
    pub area: CellSet,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Interest {
    Elsewhere,
    Nearby,
    Central,
}

impl Focus {
    /// `None` for what has no place, such as a number.
    fn interest(&self, state: &State, value: &Value) -> Option<Interest> {
        match value {
            Value::Token(id) => Some(self.interest_in_token(state, *id)),
            Value::Tokens(ids) => ids.iter().map(|&id| self.interest_in_token(state, id)).max(),
            Value::Match(found) => found.tokens().iter().map(|&id| self.interest_in_token(state, id)).max(),
            Value::List(items) => items.iter().filter_map(|item| self.interest(state, item)).max(),
            Value::Card(card) if self.cards.contains(card) => Some(Interest::Central),
            Value::Cell(cell) if self.homes.contains(*cell) => Some(Interest::Central),
            Value::Cell(cell) if self.area.contains(*cell) => Some(Interest::Nearby),
            Value::Card(_) | Value::Cell(_) => Some(Interest::Elsewhere),
            _ => None,
        }
    }

    fn interest_in_token(&self, state: &State, id: TokenId) -> Interest {
        if !state.tokens.is_known(id) {
            return Interest::Elsewhere;
        }
        let token = state.tokens.get(id);
        if self.bearers.contains(&id) || self.cards.contains(&token.card) {
            Interest::Central
        } else if self.placed.contains(&id) || token.cell.is_some_and(|cell| self.area.contains(cell)) {
            Interest::Nearby
        } else {
            Interest::Elsewhere
        }
    }
}

/// Looks for one action, at random but for a leaning towards the focus.
pub(super) struct Chooser<'a> {
    focus: &'a Focus,
    random: &'a mut Random,
    player: PlayerId,
    /// Interest beyond this counts for no more, so that the same few actions are not always chosen.
    keenness: Interest,
    /// The words of as much of an action as was last being looked at, which is where any error arose.
    pub latest_words: Vec<String>,
}

impl<'a> Chooser<'a> {
    pub fn new(focus: &'a Focus, random: &'a mut Random, player: PlayerId) -> Self {
        let keenness = match random.below(8) {
            0 => Interest::Elsewhere,
            1..=3 => Interest::Nearby,
            _ => Interest::Central,
        };
        Self { focus, random, player, keenness, latest_words: Vec::new() }
    }

    pub fn choose(&mut self, reader: &mut Reader<'_>) -> Result<Option<Move>> {
        let rules = reader.rules;
        let focus = self.focus;
        let idles = self.random.below(IDLE_ONE_IN) == 0;
        let favours = self.random.below(2) == 0;
        let mut offered = reader.on_offer().to_vec();
        self.random.shuffle(&mut offered);
        offered.sort_by_key(|id| (rules[*id].is_idle() != idles, !(favours && focus.actions.contains(id))));

        let mut far_off = None;
        for id in offered {
            self.latest_words = vec![rules[id].about.name.clone()];
            let mut found = None;
            if reader.may_start(id, self.player)? {
                self.finish(reader, id, &mut Vec::new(), &mut found)?;
            }
            let Some(found) = found else { continue };
            let interest = found.values.iter().filter_map(|value| focus.interest(reader.state, value)).max();
            let is_wanted = self.keenness == Interest::Elsewhere || focus.actions.contains(&id);
            if is_wanted || interest != Some(Interest::Elsewhere) {
                return Ok(Some(found));
            }
            far_off = far_off.or(Some(found));
        }
        Ok(far_off)
    }

    /// Makes the choices that follow what is `chosen`, and returns whether it could.
    fn finish(
        &mut self,
        reader: &mut Reader<'_>,
        id: ActionId,
        chosen: &mut Vec<Value>,
        found: &mut Option<Move>,
    ) -> Result<bool> {
        let rules = reader.rules;
        let player = self.player;
        let so_far = Move { player, action: id, values: chosen.iter().cloned().collect() };
        let Some(choice) = rules[id].choices.get(chosen.len()) else {
            *found = Some(so_far);
            return Ok(true);
        };
        self.latest_words = reader.speaker().spell(&so_far, true);
        let candidates = match choice.count {
            Count::Free => Candidates::one_list(vec![]),
            Count::Group(..) => reader.sift(id, Asking { player, given: chosen }, None, Aim::All)?.left,
            Count::One => {
                let left = reader.sift(id, Asking { player, given: chosen }, None, Aim::All)?.left;
                Candidates::Values(self.by_interest(reader.state, left.to_vec()))
            }
        };
        reader.each_value(choice, player, chosen, candidates, &mut |reader, chosen| {
            self.finish(reader, id, chosen, found)
        })
    }

    fn by_interest(&mut self, state: &State, mut values: Vec<Value>) -> Vec<Value> {
        self.random.shuffle(&mut values);
        values.sort_by_cached_key(|value| {
            Reverse(self.focus.interest(state, value).unwrap_or(Interest::Elsewhere).min(self.keenness))
        });
        values
    }
}

pub(super) fn one_of<T: Copy>(random: &mut Random, items: &[T]) -> Option<T> {
    items.get(random.below(items.len())).copied()
}
