//! The Rhai host and its sandbox. No other module names `rhai`.
//!
//! Each script has its own function table and call cache. A call from one script to another goes
//! through the host, so two scripts may use the same names and an error is placed in the right file.
//!
//! Each file uses only those before it: `guard`, `convert`, `globals`, `sandbox`, `source`, `host`,
//! `api`, `loader`, `shortcut`, `check`, `bind`, `runtime`.

mod api;
mod bind;
mod check;
mod convert;
mod globals;
mod guard;
mod host;
mod loader;
mod runtime;
mod sandbox;
mod shortcut;
mod source;

pub use api::{ApiEntry, api_reference};
pub use guard::{Stop, Watch};
pub use loader::RhaiReader;
pub use runtime::Runtime;
