//! What a game remembers of its positions, so as to tell when one comes again.

use crate::state::CounterId;

#[derive(Clone, Debug)]
pub struct Repetitions {
    /// For each scope, the counters in which two positions must agree to be the same.
    pub counters: [Vec<CounterId>; 4],
    /// How many turns are remembered.
    pub last: usize,
}
