//! The playtest lab: plans batches of games, and presents what they came to.

mod change;
mod chart;
mod figures;
mod json;
mod page;
mod plan;
mod results;
mod sheet;
mod verdict;

pub use change::Change;
pub use plan::{Plan, Question, Seating};
pub use results::Results;
pub use sheet::Sheet;
