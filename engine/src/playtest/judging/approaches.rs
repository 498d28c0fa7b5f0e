//! Works out how near each side is to holding each goal and landmark.

use super::atlas::FAR;
use super::features::{NEARNESS_FEATURES, Nearness, TENURE_FEATURES, Tenure};
use super::measure::{Count, Measurer};
use super::outlook::Goal;
use super::sketch::{Landmark, Piece};
use crate::board::Cell;
use smallvec::SmallVec;

const MOST_GUARDS: u8 = 4;

/// How near some pieces are to a place.
#[derive(Clone, Copy)]
pub struct Approach {
    /// The steps that the nearest is from holding it.
    nearest: u8,
    /// The same for a base.
    base: u8,
    /// The best chance that any has of getting there in one move, and in two.
    one_move: f32,
    two_moves: f32,
    /// How many could be expected to get there in one.
    numbers: f32,
    /// How many enemies that can move are beside it.
    guards: u8,
    /// How many of the side's own pieces are.
    shields: u8,
    /// How many could be expected to get within range of it in one move.
    challengers: f32,
}

impl Approach {
    const NONE: Approach = Approach {
        nearest: FAR,
        base: FAR,
        one_move: 0.0,
        two_moves: 0.0,
        numbers: 0.0,
        guards: 0,
        shields: 0,
        challengers: 0.0,
    };

    /// From 0 to 1. Like the logarithm of the odds of getting there, it rises ever more steeply.
    #[inline]
    fn odds(&self) -> f32 {
        self.one_move / (1.5 - self.one_move) / 2.0
    }

    /// From 0 towards 1, as there are more challengers.
    #[inline]
    fn challenge(&self) -> f32 {
        self.challengers / (1.0 + self.challengers)
    }

    /// Adds a piece that is so many steps off. An enemy guards the place from up to `guards_within`.
    #[inline]
    fn add(&mut self, side: usize, piece: &Piece, steps: u8, guards_within: u8) {
        let fighter = &piece.fighter;
        if piece.side != side {
            if steps <= fighter.reach.max(guards_within) && fighter.speed > 0 && !piece.is_held {
                self.guards = self.guards.saturating_add(u8::from(steps <= guards_within));
                self.challengers += fighter.chance_to_reach(steps);
            }
            return;
        }
        let steps = steps.max(u8::from(piece.is_held));
        if piece.is_a_base() {
            self.base = self.base.min(steps);
        }
        if fighter.speed == 0 && steps > 0 {
            return;
        }
        self.nearest = self.nearest.min(steps);
        self.shields = self.shields.saturating_add(u8::from(steps == 1));
        if steps / 4 <= fighter.speed {
            let chance = fighter.chance_to_go(steps);
            self.one_move = self.one_move.max(chance);
            self.two_moves = self.two_moves.max(fighter.chance_to_go(steps.div_ceil(2)));
            self.numbers += chance;
        }
    }
}

/// How near a side is to each goal's places, and then to each landmark.
pub type Approaches = SmallVec<[Approach; 32]>;

impl Measurer<'_> {
    /// The features that change as one piece goes from cell to cell. `others` has each side's, without it.
    /// Gives the worth of the best blow that it could give from there, which is 0 if no enemy is in range.
    pub fn count_moved(self, piece: &Piece, others: &[Approaches], count: &mut impl Count) -> f32 {
        for (side, approaches) in others.iter().enumerate() {
            self.count_approaches(side, approaches, Some(piece), count);
        }
        let blows = self.count_place(piece, count);
        self.count_completed(piece, blows.danger, count);
        blows.ready_blow
    }

    /// A token that nobody owns is held from beside it.
    #[inline]
    fn steps_to_hold(self, cell: Cell, landmark: &Landmark) -> u8 {
        self.outlook.atlas.gap(self.board, cell, landmark.cell).saturating_sub(1)
    }

    /// How near a side is to everything, leaving out one of its pieces or none.
    pub fn approaches(self, side: usize, without: Option<&Piece>) -> Approaches {
        let mut approaches = Approaches::new();
        for place in self.outlook.goals[side].iter().flat_map(|goal| &goal.places) {
            approaches.push(self.approach(side, without, 1, |cell| place[cell.index()]));
        }
        for landmark in &self.sketch.landmarks {
            approaches.push(self.approach(side, without, 0, |cell| self.steps_to_hold(cell, landmark)));
        }
        approaches
    }

    #[inline]
    fn approach(
        self,
        side: usize,
        without: Option<&Piece>,
        guards_within: u8,
        steps_from: impl Fn(Cell) -> u8,
    ) -> Approach {
        let mut approach = Approach::NONE;
        for piece in &self.sketch.pieces {
            if without.is_some_and(|left_out| left_out.id == piece.id) {
                continue;
            }
            approach.add(side, piece, steps_from(piece.cell), guards_within);
        }
        approach
    }

    /// Counts some approaches, as they would be with one more piece.
    pub fn count_approaches(
        self,
        side: usize,
        all: &Approaches,
        extra: Option<&Piece>,
        count: &mut impl Count,
    ) {
        let mut all = all.iter().copied();
        for goal in &self.outlook.goals[side] {
            for (place, mut approach) in goal.places.iter().zip(&mut all) {
                if let Some(piece) = extra {
                    approach.add(side, piece, place[piece.cell.index()], 1);
                }
                self.count_approach(side, goal.first, approach, count);
                if approach.nearest == 0 {
                    self.count_tenure(side, goal, approach, count);
                }
            }
        }
        for (landmark, mut approach) in self.sketch.landmarks.iter().zip(all) {
            if let Some(piece) = extra {
                approach.add(side, piece, self.steps_to_hold(piece.cell, landmark), 0);
            }
            self.count_approach(side, landmark.first, approach, count);
        }
    }

    fn count_tenure(self, side: usize, goal: &Goal, approach: Approach, count: &mut impl Count) {
        for (index, &value) in self.sketch.counters[side].iter().enumerate() {
            let first = goal.first + NEARNESS_FEATURES + index * TENURE_FEATURES;
            count.add(side, first + Tenure::Plain as usize, value);
            count.add(side, first + Tenure::Squared as usize, value * value);
            count.add(side, first + Tenure::Challenged as usize, value * approach.challenge());
        }
    }

    #[inline]
    fn count_approach(self, side: usize, first: usize, approach: Approach, count: &mut impl Count) {
        let steps = approach.nearest;
        count.add(side, first + Nearness::Nearest as usize, self.outlook.atlas.closeness(steps));
        if approach.base < FAR {
            // Only what is close is much use to a base.
            let closeness = self.outlook.atlas.closeness(approach.base);
            count.add(side, first + Nearness::Home as usize, closeness * closeness * closeness);
        }
        if approach.two_moves == 0.0 {
            return;
        }
        let finality = self.sketch.finality;
        count.add(side, first + Nearness::TwoMoves as usize, approach.two_moves);
        let odds = approach.odds();
        count.add(side, first + Nearness::OneMove as usize, odds);
        count.add(side, first + Nearness::LastOneMove as usize, odds * finality);
        count.add(side, first + Nearness::Numbers as usize, approach.numbers.sqrt());
        count.add(
            side,
            first + Nearness::Guarded as usize,
            odds * f32::from(approach.guards.min(MOST_GUARDS)) / 2.0,
        );
        if steps == 0 {
            count.add(side, first + Nearness::Holding as usize, 1.0);
            count.add(side, first + Nearness::Challenged as usize, approach.challenge());
            count.add(side, first + Nearness::LastHolding as usize, finality);
            count.add(side, first + Nearness::LastChallenged as usize, approach.challenge() * finality);
            let shielding = f32::from(approach.shields.min(MOST_GUARDS)) / 2.0;
            count.add(side, first + Nearness::Shielded as usize, shielding * approach.challenge());
            if approach.guards == 0 {
                count.add(side, first + Nearness::HoldingAlone as usize, 1.0);
                count.add(side, first + Nearness::LastHoldingAlone as usize, finality);
            }
        }
    }
}
