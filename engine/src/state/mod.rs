//! A position, as plain data. Undo, search and rollback all rest on its being cloneable.
//!
//! Each file uses only those before it: `ids`, `viewer`, `time`, `turn`, `token`, `tokens`, `saved_tokens`,
//! `matches`, `trait_instance`, `value`, `effect`, `agenda`, `position`.

mod agenda;
mod effect;
mod ids;
mod matches;
mod position;
mod saved_tokens;
mod time;
mod token;
mod tokens;
mod trait_instance;
mod turn;
mod value;
mod viewer;
mod watchlist;

pub use agenda::{Collision, Item, Question, Stage, Walk};
pub use effect::{Effect, Expiry, Loan};
pub use ids::*;
pub use matches::{Match, Member};
pub use position::{State, Uses};
pub(crate) use saved_tokens::{SavedToken, SavedTokens};
pub use time::{Millis, Timer};
pub use token::{Place, SeenBy, Token};
pub use tokens::Tokens;
pub use trait_instance::{Link, TraitInstance};
pub use turn::{Outcome, Period, Turn};
pub use value::{Group, Modifier, Move, Order, Routes, Value};
pub use viewer::Viewer;
pub(crate) use watchlist::{Holdings, Watchlist};
