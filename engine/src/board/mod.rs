//! Square and hex grids of any outline: cells, their names, neighbours, routes and sight.
//!
//! Each file uses only those before it: `cells`, `bits`, `direction`, `shape`, `heading`, `drawing`, `grid`,
//! `regions`, `route`, `reach`, `path`, `sight`.

mod bits;
mod cells;
mod direction;
mod drawing;
mod grid;
mod heading;
mod path;
mod reach;
mod regions;
mod route;
mod shape;
mod sight;
#[cfg(test)]
mod tests;

pub(crate) use bits::{Bits, Words, sized};
pub use cells::{Cell, CellSet};
pub use direction::{Direction, Drawn, Rotation};
pub use drawing::{DrawnCell, read_drawing};
pub use grid::{Board, MAX_SIDE, Offset};
pub use heading::Heading;
pub use route::Route;
pub(crate) use shape::FacingArc;
pub use shape::Shape;
pub use sight::Sight;
