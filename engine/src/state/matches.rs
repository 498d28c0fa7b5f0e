//! Arrangements on the board that fit a formation.

use super::ids::{FormationId, PlayerId, RoleId, TokenId, TokenList};
use crate::board::{Cell, CellSet};
use serde::{Deserialize, Serialize};

/// One arrangement on the board that fits a formation.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Match {
    pub formation: FormationId,
    pub player: PlayerId,
    /// In the order of their cells.
    pub members: Vec<Member>,
}

/// One cell of a [`Match`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Member {
    pub cell: Cell,
    pub role: Option<RoleId>,
    /// The token that stood there, if the formation asks for one.
    pub token: Option<TokenId>,
}

impl Match {
    pub fn cells(&self) -> CellSet {
        self.members.iter().map(|member| member.cell).collect()
    }

    pub fn tokens(&self) -> TokenList {
        self.members.iter().filter_map(|member| member.token).collect()
    }
}
