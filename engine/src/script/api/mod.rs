//! The functions and properties that scripts can use, as tables that also drive the checker and the
//! reference.
//!
//! Each file uses only those before it: `values`, `form`, `arguments`, `native`; the groups of functions
//! (`find`, `geometry`, `sight`, `routes`, `change`, `effects`, `modifiers`, `timers`, `dice`, `piles`,
//! `sequence`, `operators`); `getters`, `built_in`, `properties`; `reference`.

mod arguments;
mod built_in;
mod change;
mod dice;
mod effects;
mod find;
mod form;
mod geometry;
mod getters;
mod modifiers;
mod native;
mod operators;
mod piles;
mod properties;
mod reference;
mod routes;
mod sequence;
mod sight;
mod timers;
mod values;

pub(super) use built_in::built_in_properties;
pub(super) use native::Native;
pub(super) use operators::{DESCRIBE, OPERATORS};
pub(super) use properties::{Property, stat_is_fixed};
pub(super) use reference::natives;
pub use reference::{ApiEntry, api_reference};
pub(super) use values::{check_roles, heading, members, signed_time};
