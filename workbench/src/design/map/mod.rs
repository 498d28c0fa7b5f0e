//! The Map panel: paints zones, edges and starting pieces, and draws formations.
//!
//! From the bottom up: `files`, `things`, `ranges`, `canvas`, `cells`, `edges`, `zones`,
//! `picture`, `formations`, `palette`, `asking`.

mod asking;
mod canvas;
mod cells;
mod edges;
mod files;
mod formations;
mod palette;
mod picture;
mod ranges;
mod things;
mod zones;

pub use asking::MapAsk;
pub use formations::FormationTrial;
pub use palette::MapPalette;
