//! The functions and properties that scripts can use, as tables that also drive the checker and the
//! reference.
//!
//! Each file uses only those before it: `sorts`, `signature`, `values`, `form`, `quoted`, `arguments`,
//! `native`; the groups of functions (`find`, `geometry`, `sight`, `routes`, `ground`, `change`, `control`,
//! `effects`, `stacks`, `modifiers`, `timers`, `dice`, `piles`, `sequence`, `tables`, `operators`);
//! `getters`, `built_in`, `properties`; `reference`.

mod arguments;
mod built_in;
mod change;
mod control;
mod dice;
mod effects;
mod find;
mod form;
mod geometry;
mod getters;
mod ground;
mod modifiers;
mod native;
mod operators;
mod piles;
mod properties;
mod quoted;
mod reference;
mod routes;
mod sequence;
mod sight;
mod signature;
pub(super) mod sorts;
mod stacks;
mod tables;
mod timers;
mod values;

pub(super) use built_in::built_in_properties;
pub(super) use native::{Native, changes_while_reading};
pub(super) use operators::{DESCRIBE, DIFFERENCE, EQUAL, INTERSECTION, OPERATORS, UNION, naming_cost};
pub(super) use properties::{Property, stat_is_fixed};
pub(super) use quoted::Quoted;
pub use reference::{ApiEntry, api_reference};
pub(super) use reference::{find_native, natives};
pub(super) use signature::{Gives, Naming, Words};
pub(super) use values::{check_event_roles, check_roles, heading, members, signed_time};
