//! The table, apart from any server: who may see and ask what, and the messages that its page is sent.
//!
//! From the bottom up: `messages`, `allowance`, `links`, `kept`; `card`, `scene`, `stage` and `story`, which
//! fill the messages in; and `answers`.

mod allowance;
mod answers;
mod card;
mod kept;
mod links;
mod messages;
mod scene;
mod stage;
mod story;

pub use allowance::Allowance;
pub use answers::{Answered, Table};
pub use kept::Kept;
pub use links::Links;
pub use messages::{Answer, Ask, Update};
