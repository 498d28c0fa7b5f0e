//! Runs the functions of compiled scripts, and lends the game to whatever they call.

use super::convert::RhaiResult;
use super::guard::Guard;
use crate::formation::Selector;
use crate::pack::{Rules, Script};
use crate::play::Access;
use crate::state::FunctionId;
use crate::text::{PackId, Result, Text};
use rhai::{
    AST, Caches, Dynamic, Engine, EvalAltResult, EvalContext, GlobalRuntimeState, Module, Position, Scope,
    Shared,
};
use rustc_hash::FxHashMap;
use scoped_tls_hkt::{ReborrowMut, scoped_thread_local};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

/// How deep scripts may call through the host.
const DEEPEST_CALL: u32 = 48;
/// How many compiled selectors are kept.
const MOST_SELECTORS: usize = 4096;

/// What a function that a script calls can reach.
pub(super) struct Context<'a> {
    pub access: Access<'a>,
    pub host: &'a Host,
    pub caller: &'a CompiledScript,
}

impl<'a, 'b: 'a> ReborrowMut<'a> for Context<'b> {
    type Result = Context<'a>;

    #[inline]
    fn reborrow_mut(&'a mut self) -> Context<'a> {
        Context { access: self.access.reborrow(), host: self.host, caller: self.caller }
    }
}

scoped_thread_local!(pub(super) static mut CONTEXT: for<'a> Context<'a>);

/// Rhai's state for one call in progress, kept because `call_fn` would rebuild it every time.
pub(super) struct CallFrame {
    global: GlobalRuntimeState,
    caches: Caches,
    scope: Scope<'static>,
}

/// The module through which one script calls another, and the name that it calls it by.
pub(super) struct Import {
    pub name: String,
    pub module: Shared<Module>,
}

pub(super) struct CompiledScript {
    /// Its place among the rules' scripts; `None` for one typed at the prompt.
    pub index: Option<usize>,
    /// The pack on whose behalf it looks names up; `None` for one typed at the prompt.
    pub pack: Option<PackId>,
    pub ast: AST,
    pub imports: Vec<Import>,
    /// Boxed because they are taken and put back on every call.
    #[expect(clippy::vec_box)]
    pub idle_frames: RefCell<Vec<Box<CallFrame>>>,
}

/// Compiled selectors, by the pack that wrote them and their text.
type SelectorCache = FxHashMap<(Option<PackId>, Arc<str>), Rc<Selector>>;

pub(super) struct Host {
    pub engine: Engine,
    pub guard: Rc<Guard>,
    /// In the order of the rules' scripts.
    pub scripts: Vec<CompiledScript>,
    depth: Cell<u32>,
    selectors: RefCell<SelectorCache>,
}

impl Host {
    pub fn new(engine: Engine, guard: Rc<Guard>, scripts: Vec<CompiledScript>) -> Self {
        Self { engine, guard, scripts, depth: Cell::new(0), selectors: RefCell::default() }
    }

    /// Starts the count of work, time and memory afresh for a new command.
    pub fn begin(&self) {
        self.depth.set(0);
        self.guard.begin();
    }

    pub fn selector(&self, rules: &Rules, pack: Option<PackId>, text: &Arc<str>) -> Result<Rc<Selector>> {
        let key = (pack, Arc::clone(text));
        if let Some(selector) = self.selectors.borrow().get(&key) {
            return Ok(Rc::clone(selector));
        }
        let selector = Rc::new(Selector::compile(&Text::typed(text), &rules.lookup(pack), &[])?);
        let mut selectors = self.selectors.borrow_mut();
        if selectors.len() >= MOST_SELECTORS {
            selectors.clear();
        }
        selectors.insert(key, Rc::clone(&selector));
        Ok(selector)
    }

    /// Calls one of the rules' functions with values that are already Rhai's.
    pub fn call(
        &self,
        access: &mut Access<'_>,
        id: FunctionId,
        style: CallStyle,
        values: &mut [&mut Dynamic],
    ) -> Result<Dynamic> {
        let rules = access.rules();
        let function = &rules[id];
        let result = self.enter(access, &self.scripts[function.script], &function.name, style, values);
        self.outcome(result, &rules.scripts[function.script]).map_err(|problem| problem.at(function.span))
    }

    /// Runs a function of a script by name.
    pub fn enter(
        &self,
        access: &mut Access<'_>,
        script: &CompiledScript,
        name: &str,
        style: CallStyle,
        values: &mut [&mut Dynamic],
    ) -> RhaiResult {
        if self.depth.get() >= DEEPEST_CALL {
            return Err(EvalAltResult::ErrorStackOverflow(Position::NONE).into());
        }
        let mut frame = script.idle_frames.borrow_mut().pop().unwrap_or_else(|| self.new_frame(script));
        let is_method = style == CallStyle::Method;
        let context = Context { access: access.reborrow(), host: self, caller: script };
        self.depth.set(self.depth.get() + 1);
        let result = CONTEXT.set(context, || {
            let CallFrame { global, caches, scope } = &mut *frame;
            EvalContext::new(&self.engine, global, caches, scope, None)
                .call_fn_raw(name, is_method, is_method, values)
        });
        self.depth.set(self.depth.get() - 1);
        if result.is_ok() {
            script.idle_frames.borrow_mut().push(frame);
        }
        result
    }

    fn new_frame(&self, script: &CompiledScript) -> Box<CallFrame> {
        let mut global = self.engine.new_global_runtime_state();
        global.lib.push(script.ast.shared_lib().clone());
        for import in &script.imports {
            global.push_import(import.name.as_str(), import.module.clone());
        }
        Box::new(CallFrame { global, caches: Caches::new(), scope: Scope::new() })
    }

    /// What came of running a script, given that the guard may have stopped it.
    pub fn outcome(&self, result: RhaiResult, script: &Script) -> Result<Dynamic> {
        match (result, self.guard.stopped()) {
            (Ok(value), None) => Ok(value),
            // A callback may have swallowed the stop, so it is not left to the error to report it.
            (Ok(_), Some(stop)) => Err(stop.problem()),
            (Err(error), Some(stop)) if !matches!(error.unwrap_inner(), EvalAltResult::ErrorRuntime(..)) => {
                Err(script.place(stop.problem(), error.unwrap_inner().position()))
            }
            (Err(error), _) => Err(script.failure(*error, Position::NONE)),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CallStyle {
    Function,
    /// The first value is `this`.
    Method,
}
