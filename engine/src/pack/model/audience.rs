//! Summaries of which traits listen to what, so that play can skip the rest.

/// Whether any trait has a hook on something, so that raising it can cost nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Audience {
    /// Whether any trait has a hook on it.
    pub anyone: bool,
    /// Whether any has one that hears of it even when its own bearer takes no part.
    pub bystanders: bool,
    pub(crate) hook_bit: HookMask,
}

/// A quick way to rule traits out. Each event, query and stat that some trait has a say in is given
/// one bit. Past 64 of them bits are shared, so a hit proves nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HookMask(u64);

impl HookMask {
    /// Whether the two have a bit in common.
    #[inline]
    pub fn meets(self, other: HookMask) -> bool {
        self.0 & other.0 != 0
    }

    /// Gives this the next bit if it has none, and returns it.
    pub(in crate::pack) fn claim(&mut self, bits_claimed: &mut u32) -> HookMask {
        if self.0 == 0 {
            self.0 = 1u64.rotate_left(*bits_claimed);
            *bits_claimed += 1;
        }
        *self
    }
}

impl std::ops::BitOr for HookMask {
    type Output = HookMask;

    #[inline]
    fn bitor(self, other: HookMask) -> HookMask {
        HookMask(self.0 | other.0)
    }
}
