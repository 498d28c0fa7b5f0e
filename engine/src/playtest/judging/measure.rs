//! Works out the features of a sketch that depend on where its pieces stand.

use super::atlas::FAR;
use super::features::{General, Nearness, TIMINGS, Threat, Timing};
use super::outlook::Outlook;
use super::sketch::{Piece, Sketch};
use crate::board::{Board, Cell};
use smallvec::SmallVec;
use std::cmp::Ordering;

/// Whatever is told the features of a position.
pub trait Count {
    fn add(&mut self, side: usize, feature: usize, amount: f32);
}

#[derive(Clone, Copy)]
pub struct Measurer<'a> {
    pub board: &'a Board,
    pub outlook: &'a Outlook,
    pub sketch: &'a Sketch,
}

/// An attack that one piece could make on another.
#[derive(Clone, Copy)]
struct Blow {
    timing: Timing,
    /// What it does, times the chance that it can be made.
    harm: f32,
    chance: f32,
}

/// The steps from a piece to the nearest enemy of each sort.
#[derive(Clone, Copy)]
struct NearestEnemies {
    any: u8,
    base: u8,
    /// One that must not be lost, and can move.
    vital: u8,
}

impl NearestEnemies {
    #[inline]
    fn add(&mut self, enemy: &Piece, steps: u8) {
        self.any = self.any.min(steps);
        if enemy.is_a_base() {
            self.base = self.base.min(steps);
        } else if enemy.vital == 1.0 {
            self.vital = self.vital.min(steps);
        }
    }
}

/// What one piece could give and take, in sizes.
#[derive(Clone, Copy, Default)]
pub struct Blows {
    /// Its best blow from where it stands, and its best of all.
    pub ready_blow: f32,
    best_blow: f32,
    /// How much of it enemies could destroy.
    loss: f32,
    /// The best chance that any enemy has of attacking it.
    pub danger: f32,
}

impl Measurer<'_> {
    pub fn count_all(self, count: &mut impl Count) {
        for holding in &self.sketch.holdings {
            count.add(holding.side, holding.feature, holding.amount);
        }
        let finality = self.sketch.finality;
        let mut totals = SmallVec::<[Blows; 4]>::from_elem(Blows::default(), self.outlook.sides);
        for (side, total) in totals.iter_mut().enumerate() {
            let pieces = self.sketch.pieces_of(side);
            let mut dangers = SmallVec::<[f32; 32]>::new();
            let mut life = 0.0;
            let mut harm = 0.0;
            let mut ready_blow: f32 = 0.0;
            for piece in pieces {
                let health = piece.life / piece.fighter.life;
                count.add(side, General::Pieces as usize, 1.0);
                count.add(side, General::Bulk as usize, piece.fighter.size);
                count.add(side, General::Health as usize, piece.fighter.size * health);
                count.add(side, General::VitalHealth as usize, piece.vital * health);
                if piece.is_a_base() {
                    count.add(side, General::BaseWounds as usize, 1.0 - health);
                }
                if piece.is_held {
                    count.add(side, General::Held as usize, 1.0);
                }
                if piece.fighter.speed > 0 {
                    life += piece.life / self.outlook.roles.usual_life;
                    harm += piece.fighter.most_harm / self.outlook.roles.usual_harm;
                }
                let blows = self.count_place(piece, count);
                total.best_blow += blows.best_blow;
                dangers.push(blows.danger);
                total.loss += blows.loss;
                if piece.wait.0 == 0 {
                    ready_blow = ready_blow.max(blows.ready_blow);
                }
            }
            count.add(side, General::LastPieces as usize, pieces.len() as f32 * finality);
            count.add(side, General::ReadyBlow as usize, ready_blow);
            count.add(side, General::Strength as usize, (life * harm).sqrt());
            if self.is_outnumbered(side) {
                count.add(side, General::Outnumbering as usize, -1.0);
                count.add(side, General::LastOutnumbering as usize, -finality);
            }
            self.count_approaches(side, &self.approaches(side, None), None, count);
            self.count_formations(side, &dangers, count);
        }
        let all_blows: f32 = totals.iter().map(|total| total.best_blow).sum();
        for (side, total) in totals.iter().enumerate() {
            count.add(side, General::Exposure as usize, total.loss.min(all_blows - total.best_blow));
        }
    }

    fn is_outnumbered(self, side: usize) -> bool {
        self.outlook.sides * self.sketch.pieces_of(side).len() < self.sketch.pieces.len()
    }

    #[inline]
    fn steps(self, from: Cell, to: Cell) -> u8 {
        self.outlook.atlas.steps(self.board, from, to)
    }

    #[inline(always)]
    fn blow(self, attacker: &Piece, target: &Piece, steps: u8) -> Option<Blow> {
        if steps > attacker.fighter.reach || attacker.is_held || target.is_held {
            return None;
        }
        let harm = match attacker.pattern {
            Some(pattern) if self.sketch.patterns[pattern].contains(target.cell) => {
                attacker.fighter.most_harm
            }
            Some(_) => 0.0,
            None => attacker.fighter.harm_from(steps),
        };
        if harm > 0.0 {
            let timing = match attacker.wait.cmp(&target.wait) {
                Ordering::Less => Timing::First,
                Ordering::Equal => Timing::Level,
                Ordering::Greater => Timing::Second,
            };
            return Some(Blow { timing, harm, chance: 1.0 });
        }
        let chance = attacker.fighter.chance_to_reach(steps);
        let is_first = attacker.second_wait <= target.wait;
        Some(Blow {
            timing: if is_first { Timing::FirstAfterMoving } else { Timing::AfterMoving },
            harm: attacker.fighter.most_harm * chance,
            chance,
        })
    }

    /// What one blow is worth, in sizes. Wounds count for half of their share of a death.
    #[inline]
    fn worth_of(blow: Blow, target: &Piece) -> f32 {
        let is_deadly = blow.harm >= target.life * blow.chance;
        target.fighter.size * if is_deadly { blow.chance } else { 0.5 * blow.harm / target.life }
    }

    pub fn is_in_range(self, attacker: &Piece, target: &Piece) -> bool {
        let steps = self.outlook.atlas.gap(self.board, attacker.cell, target.cell);
        match attacker.pattern {
            Some(pattern) => self.sketch.patterns[pattern].contains(target.cell),
            None => steps <= attacker.fighter.range,
        }
    }

    pub fn count_place(self, piece: &Piece, count: &mut impl Count) -> Blows {
        let side = piece.side;
        let mut nearest = NearestEnemies { any: FAR, base: FAR, vital: FAR };
        let mut danger: f32 = 0.0;
        let mut taken = [0.0; TIMINGS.len()];
        let mut given = [(0.0, side); TIMINGS.len()];
        for enemies in self.sketch.enemies_of(side) {
            for enemy in enemies {
                let steps = self.steps(piece.cell, enemy.cell);
                nearest.add(enemy, steps);
                if let Some(blow) = self.blow(enemy, piece, steps) {
                    taken[blow.timing as usize] += blow.harm;
                    danger = danger.max(blow.chance);
                }
                if let Some(blow) = self.blow(piece, enemy, steps) {
                    let worth = Self::worth_of(blow, enemy);
                    if worth > given[blow.timing as usize].0 {
                        given[blow.timing as usize] = (worth, enemy.side);
                    }
                }
            }
        }
        self.count_threats(piece, taken, given, count);
        if piece.fighter.speed > 0 {
            let mut friends = self.sketch.pieces_of(side).iter();
            if friends.any(|other| self.steps(piece.cell, other.cell) <= 1 && other.id != piece.id) {
                count.add(side, General::Huddled as usize, 1.0);
            }
            self.count_advance(piece, nearest, count);
        }
        let best_of = |blows: &[(f32, usize)]| blows.iter().map(|blow| blow.0).fold(0.0, f32::max);
        Blows {
            ready_blow: best_of(&given[..Timing::FirstAfterMoving as usize]),
            best_blow: best_of(&given),
            loss: piece.fighter.size * (taken.iter().sum::<f32>() / piece.life).min(1.0),
            danger,
        }
    }

    /// How near a piece is to enemies, and to each goal and landmark.
    #[inline]
    fn count_advance(self, piece: &Piece, nearest: NearestEnemies, count: &mut impl Count) {
        let atlas = &self.outlook.atlas;
        let side = piece.side;
        count.add(side, General::Advance as usize, atlas.closeness(nearest.any));
        if piece.fighter.range > 0 {
            let to_go = nearest.any.saturating_sub(piece.fighter.range);
            count.add(side, General::Ranging as usize, atlas.closeness(to_go));
        }
        count.add(side, General::Siege as usize, atlas.closeness(nearest.base));
        count.add(side, General::Pursuit as usize, atlas.closeness(nearest.vital));
        if self.is_outnumbered(side) {
            count.add(side, General::ClosingWhenBehind as usize, atlas.closeness(nearest.any));
        }
        if nearest.any <= 1 {
            count.add(side, General::Contact as usize, 1.0);
        }
        for goal in &self.outlook.goals[side] {
            if goal.cells.contains(piece.cell) {
                count.add(side, goal.first + Nearness::On as usize, 1.0);
            }
            if let Some(steps) = goal.places.iter().map(|place| place[piece.cell.index()]).min() {
                count.add(side, goal.first + Nearness::Advance as usize, atlas.closeness(steps));
            }
        }
        for alike in self.sketch.landmarks.chunk_by(|one, other| one.first == other.first) {
            let steps = alike.iter().map(|landmark| self.steps(piece.cell, landmark.cell)).min();
            let closeness = atlas.closeness(steps.unwrap_or(FAR));
            count.add(side, alike[0].first + Nearness::Advance as usize, closeness);
        }
    }

    /// `taken` is the harm that a piece is open to at each timing, and `given` its own best blow and whose
    /// side that falls on.
    #[inline]
    fn count_threats(
        self,
        piece: &Piece,
        taken: [f32; TIMINGS.len()],
        given: [(f32, usize); TIMINGS.len()],
        count: &mut impl Count,
    ) {
        let features = &self.outlook.features;
        let mut so_far = 0.0;
        for timing in TIMINGS {
            let (worth, target_side) = given[timing as usize];
            if worth > 0.0 {
                count.add(target_side, features.threat(timing, Threat::BestBlows), worth);
            }
            let harm = taken[timing as usize];
            if harm == 0.0 || so_far >= piece.life {
                continue;
            }
            let share = harm.min(piece.life - so_far) / piece.life;
            so_far += harm;
            count.add(piece.side, features.threat(timing, Threat::Wounds), share * piece.fighter.size);
            if so_far >= piece.life {
                count.add(piece.side, features.threat(timing, Threat::Deaths), piece.fighter.size);
            }
        }
        if piece.vital > 0.0 && so_far > 0.0 {
            let danger = (so_far / piece.life).min(1.0);
            count.add(piece.side, General::VitalDanger as usize, piece.vital * piece.vital * danger);
        }
    }
}
