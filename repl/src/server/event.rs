//! What passes between the game's thread and the others.

use sandtable_workbench::commands::Role;
use sandtable_workbench::session::Thought;
use sandtable_workbench::table::{Answer, Ask};
use std::collections::BTreeMap;
use std::sync::Arc;
use tokio::sync::{oneshot, watch};

pub enum TableEvent {
    /// A page has been opened.
    Joined,
    Asked {
        role: Role,
        ask: Ask,
        answer: oneshot::Sender<Result<Answer, String>>,
    },
    Thought(Thought),
}

/// Hands an event to the game's thread.
pub type Post = Arc<dyn Fn(TableEvent) + Send + Sync>;

/// The latest scene for each role, as JSON. A page that falls behind skips to the latest.
pub(super) type Scenes = BTreeMap<Role, watch::Sender<Arc<str>>>;
