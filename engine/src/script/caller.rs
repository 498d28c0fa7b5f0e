//! What a function of the API needs besides the game: who is calling, and what one thread's scripts share.

use crate::formation::Selector;
use crate::pack::Rules;
use crate::text::{PackId, Result, Text};
use crate::work::{Meter, cost, too_deep};
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

/// How deep scripts may call one another.
const DEEPEST_CALL: u32 = 48;

/// How many compiled selectors are kept.
const MOST_SELECTORS: usize = 4096;

/// The work of compiling a selector, for each byte of its text.
const COMPILING_A_BYTE: u64 = 8 * cost::STEP;

/// The script that makes a call. Both parts are `None` for one typed at the prompt.
#[derive(Clone, Copy, Default)]
pub(super) struct Caller {
    /// Its place among the rules' scripts.
    pub index: Option<usize>,
    /// The pack on whose behalf it looks names up.
    pub pack: Option<PackId>,
}

pub(super) struct Services {
    pub meter: Rc<Meter>,
    pub selectors: Selectors,
    /// How many variables Rhai has read in this command.
    pub reads: Cell<u64>,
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

struct Compiled {
    selector: Rc<Selector>,
    /// The last command that used it.
    command: Cell<u64>,
}

/// The selectors that scripts have given as words. A command pays for compiling each one that it uses, even
/// if an earlier command did the work.
#[derive(Default)]
pub(super) struct Selectors {
    known: RefCell<FxHashMap<SelectorKey, Compiled>>,
    command: Cell<u64>,
}

impl Selectors {
    #[inline]
    pub fn begin_command(&self) {
        self.command.set(self.command.get() + 1);
    }

    pub fn compiled(
        &self,
        rules: &Rules,
        pack: Option<PackId>,
        text: &Arc<str>,
        meter: &Meter,
    ) -> Result<Rc<Selector>> {
        let key = (pack, Arc::clone(text));
        let command = self.command.get();
        let compiling = text.len() as u64 * (COMPILING_A_BYTE + 4 * rules.board.shift_cost());
        if let Some(compiled) = self.known.borrow().get(&key) {
            if compiled.command.replace(command) != command {
                meter.spend(compiling)?;
            }
            return Ok(Rc::clone(&compiled.selector));
        }
        meter.spend(compiling)?;
        let selector = Rc::new(Selector::compile(&Text::typed(text), &rules.lookup(pack), &[])?);
        let mut known = self.known.borrow_mut();
        if known.len() >= MOST_SELECTORS {
            known.retain(|_, compiled| compiled.command.get() == command);
        }
        if known.len() >= MOST_SELECTORS {
            known.clear();
        }
        known.insert(key, Compiled { selector: Rc::clone(&selector), command: Cell::new(command) });
        Ok(selector)
    }
}
