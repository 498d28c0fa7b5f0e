//! The edges between cells, and the counters on cells.

use super::edge_filter::EdgeFilter;
use crate::board::StepSet;
use serde::Serialize;
use std::sync::Arc;

/// Positions share each part until it changes, so copying one costs nothing for the board's size.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Ground {
    /// One for each kind of edge.
    pub(crate) edges: Vec<Arc<StepSet>>,
    /// For each counter of cells, what it stores on each, by the cell's number.
    pub(crate) figures: Vec<Arc<Vec<i64>>>,
}

impl Ground {
    /// That of a game with no edges and no counters on cells.
    pub(crate) fn bare() -> &'static Ground {
        static BARE: Ground = Ground { edges: Vec::new(), figures: Vec::new() };
        &BARE
    }

    /// The edges that fit a filter.
    pub(crate) fn fitting(&self, filter: &EdgeFilter) -> StepSet {
        let mut fitting = StepSet::default();
        for alternative in filter.alternatives() {
            let mut wanted = alternative.wanted();
            let Some(first) = wanted.next() else { continue };
            let mut edges = StepSet::clone(&self.edges[first]);
            for kind in wanted {
                edges.keep(&self.edges[kind]);
            }
            for kind in alternative.unwanted() {
                edges.remove(&self.edges[kind]);
            }
            fitting.add(&edges);
        }
        fitting
    }
}
