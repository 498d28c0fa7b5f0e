//! Answers the commands that only ask. Each is a function of one view of a game, so it can neither change
//! the game nor show more than its viewer may see.

mod answer;
mod cards;
mod choices;
pub mod diagram;
mod dice;
mod explain;
mod hints;
mod matches;
mod position;
mod rules;
mod tables;
mod trial;

pub use answer::answer;
pub use dice::dice_odds;
pub use hints::{how_to_change, what_can_be_chosen, what_may_follow};
pub use position::{open_window, picture};
pub use rules::games;
