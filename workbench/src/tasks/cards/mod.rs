//! `sandtable cards` and `sandtable import`.
//!
//! From the bottom up: `selection`, `listing`, `importing`.

mod importing;
mod listing;
mod selection;

pub use importing::{ImportFlags, import};
pub use listing::{Flags, list};
pub use selection::{Selection, blank_view};
