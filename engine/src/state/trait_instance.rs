//! Identifies a trait as one bearer has it.

use super::ids::{Bearer, EffectId, TraitId};
use serde::{Deserialize, Serialize};

/// One trait on one bearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename = "Borne")]
pub struct TraitInstance {
    pub bearer: Bearer,
    pub link: Link,
    pub id: TraitId,
}

/// How a bearer comes to have a trait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Link {
    /// It is at this position in the list that the rules give the bearer.
    Printed(u16),
    Effect(EffectId),
}
