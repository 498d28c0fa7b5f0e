//! Answers the commands that only ask. Each is a function of one view of a game, so it can neither change
//! the game nor show more than its viewer may see.

mod answer;
mod cards;
mod choices;
pub mod diagram;
mod dice;
mod explain;
mod matches;
mod position;
mod rules;
mod trial;

pub use answer::answer;
pub use dice::dice_odds;
pub use position::{open_window, picture};
pub use rules::games;
