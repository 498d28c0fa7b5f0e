//! What a quoted word at one place in a script means, looked up the first time that it is needed.

use crate::text::Result;
use std::any::Any;
use std::sync::OnceLock;

#[derive(Default)]
pub(in crate::script) struct Quoted(OnceLock<Box<dyn Any + Send + Sync>>);

impl Quoted {
    /// `None` if the word has already been taken for another sort of thing here.
    #[inline]
    pub(super) fn meaning<T: Any + Send + Sync>(
        &self,
        find: impl FnOnce() -> Result<T>,
    ) -> Result<Option<&T>> {
        if let Some(known) = self.0.get() {
            return Ok(known.downcast_ref());
        }
        let found = find()?;
        Ok(self.0.get_or_init(|| Box::new(found)).downcast_ref())
    }
}
