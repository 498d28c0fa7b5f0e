//! What a function of the API needs besides the game: who is calling, and what one thread's scripts share.

use super::guard::{Guard, too_deep};
use crate::formation::Selector;
use crate::pack::Rules;
use crate::text::{PackId, Result, Text};
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

/// How deep scripts may call one another.
const DEEPEST_CALL: u32 = 48;

/// How many compiled selectors are kept.
const MOST_SELECTORS: usize = 4096;

/// The script that makes a call. Both parts are `None` for one typed at the prompt.
#[derive(Clone, Copy, Default)]
pub(super) struct Caller {
    /// Its place among the rules' scripts.
    pub index: Option<usize>,
    /// The pack on whose behalf it looks names up.
    pub pack: Option<PackId>,
}

pub(super) struct Services {
    pub guard: Rc<Guard>,
    pub selectors: Selectors,
    /// How many calls into scripts, or from one script to another, are under way.
    pub depth: Cell<u32>,
}

impl Services {
    /// Runs a call into a script, unless too many are under way.
    #[inline]
    pub fn nested<T>(&self, call: impl FnOnce() -> Result<T>) -> Result<T> {
        let depth = self.depth.get();
        if depth >= DEEPEST_CALL {
            return Err(too_deep());
        }
        self.depth.set(depth + 1);
        let result = call();
        self.depth.set(depth);
        result
    }
}

/// A selector's text, and the pack that wrote it.
type SelectorKey = (Option<PackId>, Arc<str>);

/// The selectors that scripts have given as words.
#[derive(Default)]
pub(super) struct Selectors(RefCell<FxHashMap<SelectorKey, Rc<Selector>>>);

impl Selectors {
    pub fn compiled(&self, rules: &Rules, pack: Option<PackId>, text: &Arc<str>) -> Result<Rc<Selector>> {
        let key = (pack, Arc::clone(text));
        if let Some(selector) = self.0.borrow().get(&key) {
            return Ok(Rc::clone(selector));
        }
        let selector = Rc::new(Selector::compile(&Text::typed(text), &rules.lookup(pack), &[])?);
        let mut known = self.0.borrow_mut();
        if known.len() >= MOST_SELECTORS {
            known.clear();
        }
        known.insert(key, Rc::clone(&selector));
        Ok(selector)
    }
}
