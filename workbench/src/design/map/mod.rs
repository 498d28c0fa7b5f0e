//! The Map panel: paints zones, edges, figures, starting pieces and line-ups' places, and draws formations.
//!
//! From the bottom up: `files`, `things`, `ranges`, `canvas`, `cells`, `edges`, `figures`, `zones`,
//! `picture`, `formations`, `palette`, `asking`.

mod asking;
mod canvas;
mod cells;
mod edges;
mod figures;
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
