//! Who is looking at a game, which decides what is hidden.

use super::ids::PlayerId;

/// Through whose eyes a game is seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Viewer {
    /// Sees everything.
    #[default]
    Designer,
    Player(PlayerId),
    /// Sees only what every player does.
    Onlooker,
}
