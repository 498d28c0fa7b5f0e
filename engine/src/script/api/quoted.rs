//! What a quoted word at one place in a script means, looked up the first time that it is needed.

use crate::text::{Result, Span};
use std::any::Any;
use std::sync::OnceLock;

pub(in crate::script) struct Quoted {
    /// Where the call or operator that is given the word is written.
    pub(super) span: Span,
    meaning: OnceLock<Box<dyn Any + Send + Sync>>,
}

impl Quoted {
    pub fn new(span: Span) -> Self {
        Self { span, meaning: OnceLock::new() }
    }

    /// `None` if the word has already been taken for another sort of thing here.
    #[inline]
    pub(super) fn meaning<T: Any + Send + Sync>(
        &self,
        find: impl FnOnce() -> Result<T>,
    ) -> Result<Option<&T>> {
        if let Some(known) = self.meaning.get() {
            return Ok(known.downcast_ref());
        }
        let found = find()?;
        Ok(self.meaning.get_or_init(|| Box::new(found)).downcast_ref())
    }
}
