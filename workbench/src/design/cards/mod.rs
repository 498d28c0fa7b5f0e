//! The Cards panel: every card as a row of a grid, and the edits that are made there.
//!
//! From the bottom up: `grid`, `toml_text`, `editor`, `in_sheet`, `setting`, `adding`, `copying`, `needs`,
//! `recipes`, `asking`.

mod adding;
mod asking;
mod copying;
mod editor;
mod grid;
mod in_sheet;
mod needs;
mod recipes;
mod setting;
mod toml_text;

pub use asking::CardsAsk;
pub use grid::CardGrid;
pub use recipes::RecipeOffer;
