//! The formation language: selectors, the formations built from them, and their matcher.
//!
//! It knows the rules only through [`Vocabulary`], and a game only through [`Scene`]. Each file uses
//! only those before it in this list:
//!
//! - Data: `term`, `selector`, `layout`, `sketch`.
//! - What the floors above supply: `vocabulary`, `scene`.
//! - Compiling: `parse`, `sources`, `compile_selector`, `compile_formation`.
//! - Evaluating selectors: `evaluator`, `token_tests`, `narrow`, `facing`, `single`, `nearby`, `select`.
//! - Matching formations: `arrangement`, `line`, `touching`, `matcher`, `coverage`, `near_miss`.
//!
//! The methods in `narrow` and `facing` do call each other, since an anchor is itself a selector.

mod arrangement;
mod compile_formation;
mod compile_selector;
mod coverage;
mod evaluator;
mod facing;
mod layout;
mod line;
mod matcher;
mod narrow;
mod near_miss;
mod nearby;
mod parse;
mod scene;
mod select;
mod selector;
mod single;
mod sketch;
mod sources;
mod term;
mod token_tests;
mod touching;
mod vocabulary;

pub use layout::Formation;
pub use scene::{Part, Scene, View};
pub use selector::Selector;
pub use sketch::Side;
pub use sources::{FormationSource, formation_sources};
pub use term::{Field, Label};
pub use vocabulary::{Meaning, Vocabulary};
