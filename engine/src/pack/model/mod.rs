//! The things that rules are made of, as plain data. Nothing here reads TOML.
//!
//! Each file uses only those before it: `catalogue`, `built_in`, `scripts`, `printing`, `template`,
//! `audience`, `about`, `players`, `quantities`, `maps`, `flow`, `actions`, `traits`, `cards`,
//! `conventions`, `standing`.

mod about;
mod actions;
mod audience;
pub mod built_in;
mod cards;
mod catalogue;
mod conventions;
mod flow;
mod maps;
mod players;
mod printing;
mod quantities;
mod scripts;
mod standing;
mod template;
mod traits;

pub use about::{About, Reason, Wording};
pub use actions::{
    Action, Amount, Capture, Choice, Condition, Cost, Count, Limit, Pick, Purchase, Query, Sieve, Source,
    Test,
};
pub use audience::Audience;
pub(crate) use audience::HookMask;
pub use cards::{Card, Keywords, Kind, Pile};
pub use catalogue::Catalogue;
pub use conventions::Conventions;
pub use flow::{Event, Phase, Stuck, Window};
pub use maps::{LineupPlace, Map, MapToken, Zone};
pub use players::{Lineup, Player};
pub(crate) use printing::{COLOURS, Printings};
pub use printing::{Printing, rgb};
pub use quantities::{Base, Counter, CounterType, GameOption, Stat, StatType};
pub use scripts::{Function, Script, ScriptReader, Signature};
pub use standing::{Consequence, StandingRule};
pub use template::{Gap, Template};
pub(crate) use traits::Origin;
pub use traits::{Attachment, Change, Hook, HookBody, Listening, StatHook, Topic, Trait};
