//! What the Lab panel can do about a piece of advice, and so which button follows it.

use serde::Serialize;

/// The words on the button of [`Remedy::Teach`], for a sentence that names it.
pub(super) const TEACH: &str = "“Teach the bot this game”";

#[derive(Serialize)]
#[serde(tag = "do", content = "with", rename_all = "snake_case")]
pub(super) enum Remedy {
    Teach,
    /// Plays again, with so many games.
    PlayGames(u64),
    /// Plays again, with these bots.
    PlayBots(String),
    /// The same, where one of them follows a simple plan.
    TryPlan(String),
}

/// Some sentences, and what can be done about them.
#[derive(Default)]
pub(super) struct Advice {
    pub text: String,
    pub remedies: Vec<Remedy>,
}
