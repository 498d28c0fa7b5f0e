//! Serves the table to browsers.
//!
//! The game stays on the thread that owns the session. The server and the thinking bots have threads of their
//! own, and reach it only by posting a [`TableEvent`].
//!
//! From the bottom up: `event`, `socket`, `routes`, `served`, `shelf`.

mod event;
mod routes;
mod served;
mod shelf;
mod socket;

pub use event::TableEvent;
pub use routes::Address;
pub use served::ServedTable;
pub use shelf::{NO_STATE_FOLDER, TableShelf};
