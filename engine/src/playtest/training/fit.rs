//! Fits weights to games that have been played, by logistic TD(lambda) with a ridge about the priors.
//!
//! Each position is pulled towards a blend of how the next ones were judged and how the game ended.

use super::matrix::{Cholesky, add_scaled, climb_within, dot, logistic};
use crate::dice::Random;
use crate::playtest::judging::{Features, General, Weights};
use std::cmp::Reverse;

/// The most features that are fitted. The rarest of any more are left at their priors.
const MOST_FEATURES: usize = 200;

/// How strongly weights are held to their priors.
const RIDGE: f64 = 10.0;
/// How free a weight is to change as the game goes on, and to differ by whose turn it is, where it is itself
/// 1.
const LATE_FREEDOM: f32 = 0.4;
const TURN_FREEDOM: f64 = 0.6;
/// Added to each feature's spread, so that a rare one is not blown up to the size of a common one.
const LEAST_SPREAD: f32 = 0.2;

/// A weight that the fit would move further than this, or by no number at all, has run away, and is left.
const LARGEST_CHANGE: f32 = 1_000.0;

/// One feature of a position, over all sides.
#[derive(Clone, Copy)]
pub struct Entry {
    pub feature: u32,
    /// How much more of it the judge's side has than the others.
    pub lead: f32,
    /// The part of that which is the side's whose turn is ending.
    pub own_turn_lead: f32,
}

pub struct Position {
    pub lateness: f32,
    pub entries: Vec<Entry>,
}

/// The positions of one game, as one side saw them.
pub struct Trace {
    pub positions: Vec<Position>,
    /// 1 for a win, a half for a draw and 0 for a loss. `None` if it was not finished.
    pub result: Option<f32>,
    /// How much it counts. Older games count for less.
    pub weight: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    OwnTurn,
    OtherTurn,
    /// Both of those, in a game with no turns.
    Always,
    Late,
}

/// One figure that is fitted, in units that make its prior's spread 1.
struct Column {
    feature: usize,
    part: Part,
    mean: f32,
    unit: f32,
}

/// Weights, and how unsure they are.
pub struct Fit {
    prior: Weights,
    columns: Vec<Column>,
    /// How far each column is from its prior. The last is a constant, which no weight needs.
    shifts: Vec<f64>,
    certainty: Cholesky,
}

impl Part {
    fn of(self, entry: &Entry, lateness: f32) -> f32 {
        match self {
            Part::Always => entry.lead,
            Part::OtherTurn => entry.lead - entry.own_turn_lead,
            Part::Late => entry.lead * lateness,
            Part::OwnTurn => entry.own_turn_lead,
        }
    }
}

impl Column {
    /// How far it may shift each way.
    fn bounds(&self, features: &Features) -> (f64, f64) {
        let feature = &features.list[self.feature];
        let shift = |bound: f32| (f64::from(bound) - f64::from(feature.prior)) / f64::from(self.unit);
        if self.part != Part::Late {
            (shift(feature.bounds.0), shift(feature.bounds.1))
        } else {
            (f64::MIN, f64::MAX)
        }
    }
}

impl Fit {
    /// `lambda` is how much of each position's target comes from beyond the next position.
    pub fn new(features: &Features, traces: &[Trace], lambda: f32) -> Fit {
        const ROUNDS: usize = 24;
        let prior = Weights::untrained(features);
        let columns = choose_columns(features, traces);
        let table = Table::new(&columns, &prior, traces);
        let ridge = ridge_for(&columns);
        let curvature = table.curvature(&ridge);
        let mut bounds: Vec<(f64, f64)> = columns.iter().map(|column| column.bounds(features)).collect();
        bounds.push((f64::MIN, f64::MAX));
        let mut shifts = vec![0.0; table.width];
        for _ in 0..ROUNDS {
            let slopes = table.slopes(&shifts, traces, lambda);
            let mut pulls = Vec::with_capacity(slopes.len());
            for (&slope, row) in slopes.iter().zip(&ridge) {
                pulls.push(f64::from(slope) - row.iter().zip(&shifts).map(|(a, b)| a * b).sum::<f64>());
            }
            climb_within(&curvature, pulls, &bounds, &mut shifts);
        }
        Fit { prior, columns, shifts, certainty: Cholesky::new(&curvature) }
    }

    pub fn weights(&self) -> Weights {
        self.shifted_by(&self.shifts)
    }

    /// Weights that the games so far cannot rule out. Playing by such weights finds out which are right.
    pub fn plausible_weights(&self, boldness: f64, random: &mut Random) -> Weights {
        // An even spread from minus to plus the square root of 3 has a variance of 1.
        let mut draw = || (random.below(2_001) as f64 / 1_000.0 - 1.0) * 3f64.sqrt() * boldness;
        let mut shifts: Vec<f64> = self.shifts.iter().map(|_| draw()).collect();
        self.certainty.spread(&mut shifts);
        for (shift, fitted) in shifts.iter_mut().zip(&self.shifts) {
            *shift += fitted;
        }
        self.shifted_by(&shifts)
    }

    fn shifted_by(&self, shifts: &[f64]) -> Weights {
        let mut weights = self.prior.clone();
        for (column, &shift) in self.columns.iter().zip(shifts) {
            let weight = &mut weights.0[column.feature];
            let change =
                Some(shift as f32 * column.unit).filter(|it| it.abs() < LARGEST_CHANGE).unwrap_or(0.0);
            if matches!(column.part, Part::OwnTurn | Part::Always) {
                weight.own_turn += change;
            }
            if matches!(column.part, Part::OtherTurn | Part::Always) {
                weight.other_turn += change;
            }
            if column.part == Part::Late {
                weight.late += change;
            }
        }
        weights
    }
}

/// The sums from which a figure's mean and spread over many positions come.
#[derive(Clone, Copy, Default)]
struct Moments {
    sum: f64,
    squares: f64,
}

impl Moments {
    fn add(&mut self, value: f32) {
        self.sum += f64::from(value);
        self.squares += f64::from(value) * f64::from(value);
    }

    fn mean(self, count: f64) -> f32 {
        (self.sum / count) as f32
    }

    fn spread(self, count: f64) -> f32 {
        (self.squares / count - (self.sum / count) * (self.sum / count)).max(0.0).sqrt() as f32
    }
}

fn choose_columns(features: &Features, traces: &[Trace]) -> Vec<Column> {
    const PARTS: [Part; 4] = [Part::OwnTurn, Part::OtherTurn, Part::Always, Part::Late];
    let mut moments = vec![[Moments::default(); PARTS.len()]; features.list.len()];
    let mut seen = vec![0usize; features.list.len()];
    let mut count = 0.0;
    let mut has_turns = false;
    for position in traces.iter().flat_map(|trace| &trace.positions) {
        count += 1.0;
        for entry in &position.entries {
            seen[entry.feature as usize] += 1;
            // Being a side is even between the sides unless it is someone's turn.
            has_turns |= entry.feature == General::Side as u32;
            for (part, moments) in PARTS.iter().zip(&mut moments[entry.feature as usize]) {
                moments.add(part.of(entry, position.lateness));
            }
        }
    }
    let mut common: Vec<usize> = (0..seen.len()).filter(|&feature| seen[feature] >= 10).collect();
    common.sort_by_key(|&feature| Reverse(seen[feature]));
    common.truncate(MOST_FEATURES);
    common.sort_unstable();
    let parts: &[Part] =
        if has_turns { &[Part::OwnTurn, Part::OtherTurn, Part::Late] } else { &[Part::Always, Part::Late] };
    let mut columns = Vec::new();
    for feature in common {
        // What both sides always have alike still swings with whose turn it is.
        let swing = moments[feature][Part::OwnTurn as usize].spread(count) / 8.0;
        let spread = moments[feature][Part::Always as usize].spread(count).max(swing);
        let unit = features.list[feature].freedom / (spread + LEAST_SPREAD);
        for &part in parts {
            let unit = if part == Part::Late { unit * LATE_FREEDOM } else { unit };
            columns.push(Column { feature, part, mean: moments[feature][part as usize].mean(count), unit });
        }
    }
    columns
}

/// How strongly each pair of columns is held to the priors. A feature's two turns are held to each other too.
fn ridge_for(columns: &[Column]) -> Vec<Vec<f64>> {
    let together = 1.0 / (TURN_FREEDOM * TURN_FREEDOM);
    let mut ridge = vec![vec![0.0; columns.len() + 1]; columns.len() + 1];
    ridge[columns.len()][columns.len()] = 1.0;
    for (index, column) in columns.iter().enumerate() {
        ridge[index][index] = RIDGE;
        if column.part == Part::OtherTurn {
            for (row, other) in [(index - 1, index), (index, index - 1)] {
                ridge[row][row] = RIDGE * (1.0 + together) / 4.0;
                ridge[row][other] = RIDGE * (1.0 - together) / 4.0;
            }
        }
    }
    ridge
}

/// Every position as a row of columns.
struct Table {
    width: usize,
    cells: Vec<f32>,
    /// For each row, how the priors judge it, and how much it counts.
    priors: Vec<f32>,
    weights: Vec<f32>,
}

impl Table {
    fn new(columns: &[Column], prior: &Weights, traces: &[Trace]) -> Table {
        let mut places = vec![Vec::new(); prior.0.len()];
        for (place, column) in columns.iter().enumerate() {
            places[column.feature].push(place);
        }
        let mut blank: Vec<f32> = columns.iter().map(|column| -column.mean * column.unit).collect();
        blank.push(1.0);
        let mut table =
            Table { width: blank.len(), cells: Vec::new(), priors: Vec::new(), weights: Vec::new() };
        for trace in traces {
            for position in &trace.positions {
                let start = table.cells.len();
                table.cells.extend_from_slice(&blank);
                let mut judged = 0.0;
                for entry in &position.entries {
                    judged += prior.0[entry.feature as usize].own_turn * entry.lead;
                    for &place in &places[entry.feature as usize] {
                        let column = &columns[place];
                        table.cells[start + place] += column.part.of(entry, position.lateness) * column.unit;
                    }
                }
                table.priors.push(judged);
                table.weights.push(trace.weight);
            }
        }
        table
    }

    fn rows(&self) -> impl Iterator<Item = &[f32]> {
        self.cells.chunks_exact(self.width)
    }

    /// A bound on the curvature of the loss, from a sample of the rows.
    fn curvature(&self, ridge: &[Vec<f64>]) -> Vec<Vec<f64>> {
        const SAMPLE: usize = 10_000;
        let one_in = self.weights.len() / SAMPLE + 1;
        // Rows come turn about, so any regular sample would be a lopsided one.
        let mut random = Random::new(0);
        let mut sums: Vec<Vec<f64>> = (1..=self.width).map(|length| vec![0.0; length]).collect();
        for (row, weight) in self.rows().zip(&self.weights).filter(|_| random.below(one_in) == 0) {
            for (sums, &value) in sums.iter_mut().zip(row) {
                let times = f64::from(0.25 * weight * one_in as f32) * f64::from(value);
                for (sum, &other) in sums.iter_mut().zip(row) {
                    *sum += times * f64::from(other);
                }
            }
        }
        let mut matrix = vec![vec![0.0; self.width]; self.width];
        for (row, sums) in sums.iter().enumerate() {
            for (column, &sum) in sums.iter().enumerate() {
                matrix[row][column] = sum + ridge[row][column];
                matrix[column][row] = matrix[row][column];
            }
            // The more so for a sample, which may have missed what is rare.
            matrix[row][row] += (one_in - 1) as f64 * ridge[row][row] / 2.0;
        }
        matrix
    }

    /// Which way each column should move.
    fn slopes(&self, shifts: &[f64], traces: &[Trace], lambda: f32) -> Vec<f32> {
        let shifts: Vec<f32> = shifts.iter().map(|&shift| shift as f32).collect();
        let mut slopes = vec![0.0; self.width];
        let mut start = 0;
        for trace in traces {
            let mut ahead = trace.result;
            for index in (start..start + trace.positions.len()).rev() {
                let row = &self.cells[index * self.width..][..self.width];
                let chance = logistic(self.priors[index] + dot(row, &shifts));
                let target = ahead.unwrap_or(chance);
                add_scaled(&mut slopes, trace.weight * (target - chance), row);
                ahead = Some(lambda * target + (1.0 - lambda) * chance);
            }
            start += trace.positions.len();
        }
        slopes
    }
}
