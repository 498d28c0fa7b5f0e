//! A reader for each sort of section. Each adds methods to the `Loader`.
//!
//! A file uses only those in the first row, and those before it in its own:
//!
//! - `values`, `printing`, `formations`, `trait_sources`
//! - `rulebook`, `dice`, `piles`, `flow`, `events`
//! - `seats`, `options`
//! - `counters`, `stats`
//! - `list_edits`, `patches`, `inheritance`, `tags`, `cards`, `hidden_cards`
//! - `modifiers`, `hook_names`, `hooks`, `traits`
//! - `legend`, `zones`, `maps`
//! - `conditions`, `queries`, `choices`, `actions`

mod actions;
mod cards;
mod choices;
mod conditions;
mod counters;
mod dice;
mod events;
mod flow;
mod formations;
mod hidden_cards;
mod hook_names;
mod hooks;
mod inheritance;
mod legend;
mod list_edits;
mod maps;
mod modifiers;
mod options;
mod patches;
mod piles;
mod printing;
mod queries;
mod rulebook;
mod seats;
mod stats;
mod tags;
mod trait_sources;
mod traits;
mod values;
mod zones;

pub use inheritance::Lineage;
pub use trait_sources::TraitSource;
