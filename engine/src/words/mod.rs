//! Names things in one position: values as words, and words as values.
//!
//! Each file uses only those before it: `sight`, `speaker`, `describe`, `mention`, `spell`, `parse`.

mod describe;
mod mention;
mod parse;
mod sight;
mod speaker;
mod spell;

pub use mention::{Mention, fill};
pub use speaker::Speaker;
