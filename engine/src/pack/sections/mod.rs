//! A reader for each sort of section. Each adds methods to the `Loader`.
//!
//! A file uses only those in the first row, and those before it in its own:
//!
//! - `values`, `printing`, `formations`, `trait_sources`, `conventions`
//! - `rulebook`, `dice`, `piles`, `flow`, `events`
//! - `seats`, `options`
//! - `counters`, `stats`
//! - `list_edits`, `patches`, `keywords`, `inheritance`, `tags`, `cards`, `hidden_cards`
//! - `modifiers`, `hook_names`, `hooks`, `traits`
//! - `legend`, `zones`, `maps`
//! - `deployment`, `faction_lineups`, `fielding`
//! - `conditions`, `queries`, `choices`, `actions`, `prices`, `standing`

mod actions;
mod cards;
mod choices;
mod conditions;
mod conventions;
mod counters;
mod deployment;
mod dice;
mod events;
mod faction_lineups;
mod fielding;
mod flow;
mod formations;
mod hidden_cards;
mod hook_names;
mod hooks;
mod inheritance;
mod keywords;
mod legend;
mod list_edits;
mod maps;
mod modifiers;
mod options;
mod patches;
mod piles;
mod prices;
mod printing;
mod queries;
mod rulebook;
mod seats;
mod standing;
mod stats;
mod tags;
mod trait_sources;
mod traits;
mod values;
mod zones;

pub use conventions::read_conventions;
pub use inheritance::Lineage;
pub use trait_sources::TraitSource;
