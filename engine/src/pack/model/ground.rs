//! The kinds of edge that can lie between two cells.

use super::about::About;

#[derive(Clone, Debug)]
pub struct EdgeKind {
    pub about: About,
    /// Empty if the game gives none.
    pub colour: String,
    /// Whether it runs from centre to centre, as a road does, and not along the side between them. Two cells
    /// may be joined by any crossings, but have only one edge of another kind.
    pub is_crossing: bool,
    pub stops_pushes: bool,
}
