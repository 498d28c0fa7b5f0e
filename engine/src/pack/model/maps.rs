//! The map that a game is played on, and its zones.

use super::about::About;
use crate::board::{Cell, CellSet, Direction};
use crate::state::{CardId, PlayerId, TagId, Timer, TraitId, ZoneId};
use crate::text::Span;

/// A zone, and whose part of it is meant.
pub type OwnedZone = (ZoneId, Option<PlayerId>);

/// What a game starts with.
#[derive(Clone, Debug, Default)]
pub struct Map {
    pub about: Option<About>,
    /// The character that draws each cell when it is empty, by cell number.
    pub(in crate::pack) symbols: Vec<char>,
    /// Each character of the drawing that marks zones, with those zones.
    pub legend: Vec<(char, Vec<OwnedZone>)>,
    pub tokens: Vec<MapToken>,
    pub timers: Vec<Timer>,
    /// Whether a seat's line-up is among `tokens`, in place of what is drawn for that seat.
    pub takes_lineups: bool,
    /// The cells that the legend marks for line-ups.
    pub(in crate::pack) places: Vec<LineupPlace>,
    /// Kinds and keywords, each with how many cards of it a line-up must have.
    pub(in crate::pack) needs: Vec<(TagId, usize)>,
    /// The cards that this map or any other lays out, or that a faction brings without a line-up.
    pub(crate) fielded: Vec<CardId>,
    /// The ways to win that other maps list and this one does not.
    pub(in crate::pack) foreign_victories: Vec<TraitId>,
}

#[derive(Clone, Copy, Debug)]
pub struct MapToken {
    pub card: CardId,
    pub owner: Option<PlayerId>,
    pub cell: Cell,
    pub facing: Option<Direction>,
    pub span: Span,
}

/// A cell on which a card of its owner's line-up may start.
#[derive(Clone, Copy, Debug)]
pub struct LineupPlace {
    pub owner: PlayerId,
    pub cell: Cell,
    pub facing: Option<Direction>,
    pub span: Span,
}

impl Map {
    pub fn symbol(&self, cell: Cell) -> char {
        self.symbols.get(cell.index()).copied().unwrap_or('.')
    }
}

#[derive(Clone, Debug)]
pub struct Zone {
    pub about: About,
    pub colour: String,
    pub cells: CellSet,
    /// Each player's part.
    pub owned: Vec<CellSet>,
}
