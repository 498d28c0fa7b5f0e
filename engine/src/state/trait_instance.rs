//! Identifies a trait as one bearer has it.

use super::ids::{Bearer, EffectId, TraitId};
use serde::Serialize;

/// One trait on one bearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename = "Borne")]
pub struct TraitInstance {
    pub bearer: Bearer,
    pub link: Link,
    pub id: TraitId,
}

/// How a bearer comes to have a trait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub enum Link {
    /// It is at this position in the list that the rules give the bearer.
    Printed(u16),
    Effect(EffectId),
}
