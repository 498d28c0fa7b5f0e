//! Calls scripts that may change the game, and files what they lead to in the log.

use crate::play::access::{Access, Play, Reader};
use crate::play::record::Happening;
use crate::state::{FunctionId, PlayerId, TraitInstance, Value};
use crate::text::Result;

impl Play<'_> {
    /// Calls a script with `my` meaning `player`.
    pub fn call(
        &mut self,
        function: FunctionId,
        this: Option<TraitInstance>,
        player: Option<PlayerId>,
        values: &[&Value],
    ) -> Result<Value> {
        let scripts = self.scripts;
        let outer = std::mem::replace(&mut self.run.reading.player, player);
        let result = scripts.call(Access::Changing(self.reborrow()), function, this, values);
        self.run.reading.player = outer;
        result
    }

    #[inline]
    pub(super) fn is_logging(&self) -> bool {
        self.run.recorder.log.is_some()
    }

    /// Adds an entry if a log is being kept, and returns its number.
    #[inline]
    pub(super) fn note(&mut self, happening: impl FnOnce(&Reader<'_>) -> Happening) -> Option<usize> {
        if self.is_logging() { self.reader().note(happening) } else { None }
    }

    /// Runs `inner` with its entries going under `parent`.
    #[inline]
    pub(super) fn under<T>(&mut self, parent: Option<usize>, inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.run.recorder.replace_parent(parent);
        let result = inner(self);
        self.run.recorder.replace_parent(outer);
        result
    }
}
