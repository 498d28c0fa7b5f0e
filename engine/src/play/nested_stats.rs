//! Remembers the stats that are worked out on the way to one stat. Without this, a chain of auras that each
//! read the last one's stat would multiply the work at every link.

use super::memo::Pricing;
use crate::state::{Bearer, PlayerId, StatId, Value};
use rustc_hash::FxHashMap;

/// So many are worked out before any is remembered, since most stats rest on none or a few.
const FEW: u32 = 16;

/// A stat, with all else that its value can depend on in one position.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct NestedStat {
    pub subject: Bearer,
    pub stat: StatId,
    pub player: Option<PlayerId>,
    pub pricing: Option<Pricing>,
}

#[derive(Default)]
pub(super) struct NestedStats {
    count: u32,
    pub known: FxHashMap<NestedStat, Value>,
}

impl NestedStats {
    /// Forgets everything, since the position may have changed.
    #[inline]
    pub fn forget(&mut self) {
        if self.count > FEW {
            self.known = FxHashMap::default();
        }
        self.count = 0;
    }

    /// Counts one more, and says whether there are now enough to be worth remembering.
    #[inline]
    pub fn are_many_with_one_more(&mut self) -> bool {
        self.count = self.count.saturating_add(1);
        self.count > FEW
    }
}
