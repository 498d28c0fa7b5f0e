//! A position, as plain data. Undo, search and rollback all rest on its being cloneable.
//!
//! Each file uses only those before it: `ids`, `viewer`, `time`, `token`, `stacking`, `tokens`, `stacks`,
//! `saved_tokens`, `matches`, `trait_instance`, `value`, `stage_progress`, `turn`, `effect`, `agenda`,
//! `edge_filter`, `ground`, `lists`, `past_position`, `position`.

mod agenda;
mod edge_filter;
mod effect;
mod ground;
mod ids;
mod lists;
mod matches;
mod past_position;
mod position;
mod saved_tokens;
mod stacking;
mod stacks;
mod stage_progress;
mod time;
mod token;
mod tokens;
mod trait_instance;
mod turn;
mod value;
mod viewer;
mod watchlist;

pub use agenda::{Collision, Item, Question, Stage, StageStep, Walk};
pub use edge_filter::{EdgeFilter, MOST_EDGE_KINDS};
pub use effect::{Effect, Expiry, Loan};
pub use ground::Ground;
pub use ids::*;
pub use lists::ListStore;
pub use matches::{Match, Member};
pub use past_position::PastPosition;
pub use position::{State, Uses};
pub(crate) use saved_tokens::{SavedToken, SavedTokens};
pub use stacking::{StackOwners, StackRule, Stacking};
pub use stage_progress::{Secrecy, SecretChoice, StageProgress, TurnTaker};
pub use time::{Millis, Timer};
pub use token::{Place, SeenBy, Token};
pub use tokens::Tokens;
pub use trait_instance::{Link, TraitInstance};
pub use turn::{Outcome, Period, Turn};
pub use value::{Group, Modifier, Move, Order, Routes, Value};
pub use viewer::Viewer;
pub(crate) use watchlist::{Holdings, Watchlist};
