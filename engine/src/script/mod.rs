//! The Rhai host and its sandbox. No other module names `rhai`.
//!
//! Each script has its own function table and call cache. A call from one script to another goes
//! through the host, so two scripts may use the same names and an error is placed in the right file.

mod api;
mod bind;
mod check;
mod convert;
mod guard;
mod sandbox;
mod shortcut;

pub use api::{ApiEntry, api_reference};
pub use guard::{Stop, Watch};
pub use sandbox::Reader;

use crate::formation::Selector;
use crate::pack::{Rules, Script};
use crate::play::{Play, Scripts};
use crate::state::{Borne, FunctionId, Value};
use crate::text::{PackId, Problem, Result, Text};
use convert::{from_script, to_script};
use guard::Guard;
use rhai::{AST, Caches, Dynamic, Engine, EvalContext, GlobalRuntimeState, Module, Position, Scope, Shared};
use rustc_hash::FxHashMap;
use scoped_tls_hkt::{ReborrowMut, scoped_thread_local};
use shortcut::{Operand, Shortcut};
use smallvec::SmallVec;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

/// The names that every script can use, with what they stand for.
const GLOBALS: [(&str, Value, &str); 3] = [
    ("game", Value::Game, "The game: its counters, and where play stands."),
    ("option", Value::Options, "The options, by name: `option.round_limit`."),
    ("window", Value::Window, "The open window and its roles: `window.attacker`."),
];

/// How deep scripts may call through the host.
const DEEPEST_CALL: u32 = 48;

/// What a function that a script calls can reach.
struct Context<'a> {
    play: Play<'a>,
    host: &'a Runtime,
    /// The calling script, by number; `None` for one typed at the prompt.
    script: Option<usize>,
}

impl<'a, 'b: 'a> ReborrowMut<'a> for Context<'b> {
    type Result = Context<'a>;

    #[inline]
    fn reborrow_mut(&'a mut self) -> Context<'a> {
        Context { play: self.play.reborrow(), host: self.host, script: self.script }
    }
}

impl Play<'_> {
    #[inline]
    fn reborrow(&mut self) -> Play<'_> {
        Play { rules: self.rules, scripts: self.scripts, state: self.state, run: self.run }
    }
}

scoped_thread_local!(static mut CONTEXT: for<'a> Context<'a>);

/// Rhai's state for one call in progress, kept because `call_fn` would rebuild it every time.
struct Frame {
    global: GlobalRuntimeState,
    caches: Caches,
    scope: Scope<'static>,
}

/// One compiled script.
struct Unit {
    ast: AST,
    imports: Vec<(String, Shared<Module>)>,
    /// Boxed because they are taken and put back on every call.
    #[expect(clippy::vec_box)]
    frames: RefCell<Vec<Box<Frame>>>,
    shortcut: Option<Shortcut>,
}

/// Compiled selectors, by the pack that wrote them and their text.
type Selectors = FxHashMap<(Option<PackId>, Arc<str>), Rc<Selector>>;

/// The scripts of one set of rules, ready to run on one thread.
pub struct Runtime {
    engine: Engine,
    units: Vec<Unit>,
    /// For each named script, the module through which others call it.
    gateways: Vec<Shared<Module>>,
    guard: Rc<Guard>,
    depth: Cell<u32>,
    selectors: RefCell<Selectors>,
}

impl Runtime {
    /// Compiles every script. One that does not compile is left empty, with its problem reported.
    pub fn new(rules: &Rules, watch: Option<Arc<dyn Watch>>) -> (Self, Vec<Problem>) {
        let (mut engine, guard) = (sandbox::engine(), Rc::new(Guard::new(watch)));
        let progress = Rc::clone(&guard);
        engine.on_progress(move |_| progress.spend().map(|_| Dynamic::UNIT));
        bind::bind_api(&mut engine, rules);
        let gateways = (0..rules.names.modules.len()).map(|script| bind::gateway(rules, script)).collect();
        let mut runtime = Self {
            engine,
            units: vec![],
            gateways,
            guard,
            depth: Cell::new(0),
            selectors: RefCell::default(),
        };
        let mut problems = Vec::new();
        for script in &rules.scripts {
            let ast = script
                .compile(&runtime.engine)
                .map_err(|problem| problems.push(problem))
                .unwrap_or_else(|()| AST::empty());
            runtime.units.push(runtime.unit(rules, Some(script.pack), ast, !script.before.is_empty()));
        }
        (runtime, problems)
    }

    fn unit(&self, rules: &Rules, pack: Option<PackId>, ast: AST, inline: bool) -> Unit {
        let gateway = |name: String| Some((rules.names.modules.lookup(&name, pack).ok()??, name));
        let imports = check::scripts_called(&ast)
            .into_iter()
            .filter_map(gateway)
            .map(|(script, name)| (name, self.gateways[script].clone()));
        let shortcut = inline.then(|| Shortcut::of(&ast, rules.lookup(pack))).flatten();
        Unit { imports: imports.collect(), ast, frames: RefCell::default(), shortcut }
    }

    /// Starts the count of work, time and memory afresh for a new command.
    pub fn begin(&self) {
        self.depth.set(0);
        self.guard.begin();
    }

    /// Why the last command was stopped, if it was.
    pub fn stopped(&self) -> Option<Stop> {
        self.guard.stopped()
    }

    fn selector(&self, rules: &Rules, pack: Option<PackId>, text: &Arc<str>) -> Result<Rc<Selector>> {
        const KEPT: usize = 4096;
        let key = (pack, Arc::clone(text));
        if let Some(selector) = self.selectors.borrow().get(&key) {
            return Ok(Rc::clone(selector));
        }
        let selector = Rc::new(Selector::compile(&Text::typed(text), &rules.lookup(pack), &[])?);
        let mut selectors = self.selectors.borrow_mut();
        if selectors.len() >= KEPT {
            selectors.clear();
        }
        selectors.insert(key, Rc::clone(&selector));
        Ok(selector)
    }

    /// Runs a function of a unit. With `is_method`, the first value is `this`.
    fn enter(
        &self,
        context: Context<'_>,
        unit: &Unit,
        name: &str,
        is_method: bool,
        values: &mut [&mut Dynamic],
    ) -> convert::RhaiResult {
        if self.depth.get() >= DEEPEST_CALL {
            return Err(rhai::EvalAltResult::ErrorStackOverflow(Position::NONE).into());
        }
        let mut frame = unit.frames.borrow_mut().pop().unwrap_or_else(|| {
            let mut global = self.engine.new_global_runtime_state();
            global.lib.push(unit.ast.shared_lib().clone());
            unit.imports.iter().for_each(|(name, module)| global.push_import(name.as_str(), module.clone()));
            Box::new(Frame { global, caches: Caches::new(), scope: Scope::new() })
        });
        self.depth.set(self.depth.get() + 1);
        let result = CONTEXT.set(context, || {
            let Frame { global, caches, scope } = &mut *frame;
            EvalContext::new(&self.engine, global, caches, scope, None)
                .call_fn_raw(name, is_method, is_method, values)
        });
        self.depth.set(self.depth.get() - 1);
        if result.is_ok() {
            unit.frames.borrow_mut().push(frame);
        }
        result
    }

    /// Calls a function with values that are already Rhai's.
    fn call_raw(
        &self,
        play: &mut Play<'_>,
        id: FunctionId,
        is_method: bool,
        values: &mut [&mut Dynamic],
    ) -> Result<Dynamic> {
        let (rules, function) = (play.rules, &play.rules[id]);
        let context = Context { play: play.reborrow(), host: self, script: Some(function.script) };
        let result = self.enter(context, &self.units[function.script], &function.name, is_method, values);
        self.outcome(result, &rules.scripts[function.script]).map_err(|problem| problem.at(function.span))
    }

    fn outcome(&self, result: convert::RhaiResult, script: &Script) -> Result<Dynamic> {
        match (result, self.guard.stopped()) {
            (Ok(value), None) => Ok(value),
            // A callback may have swallowed the stop, so it is not left to the error to report it.
            (Ok(_), Some(stop)) => Err(stop.problem()),
            (Err(error), Some(stop))
                if !matches!(error.unwrap_inner(), rhai::EvalAltResult::ErrorRuntime(..)) =>
            {
                Err(script.place(stop.problem(), error.unwrap_inner().position()))
            }
            (Err(error), _) => Err(script.failure(*error, Position::NONE)),
        }
    }

    /// Runs Rhai typed at the prompt. Names of players, and of cells or the tokens on them, are variables.
    pub fn eval(&self, play: &mut Play<'_>, code: &str) -> Result<Value> {
        let rules = play.rules;
        let script = |names: &[String]| Script {
            source: Text::typed(code),
            before: format!("fn typed({}) {{ ", names.join(", ")),
            after: "\n}",
            pack: PackId(0),
            functions: vec![],
        };
        let meaning = |name: &str| {
            let cell = rules
                .board
                .parse(name)
                .map(|cell| play.state.tokens.top(cell).map_or(cell.into(), Value::Token));
            rules.player(name).map(Value::Player).or(cell)
        };
        let free = check::free_variables(&script(&[]).compile(&self.engine)?);
        let (names, mut values): (Vec<String>, Vec<Dynamic>) =
            free.into_iter().filter_map(|name| Some((name.clone(), to_script(meaning(&name)?)))).unzip();
        let script = script(&names);
        let unit = self.unit(rules, None, script.compile(&self.engine)?, false);
        if let Some(problem) =
            check::Checker::new(self, rules).check(&script, None, &unit.ast).into_iter().next()
        {
            return Err(problem);
        }
        let context = Context { play: play.reborrow(), host: self, script: None };
        let result = self.enter(context, &unit, "typed", false, &mut values.iter_mut().collect::<Vec<_>>());
        from_script(self.outcome(result, &script)?)
    }

    /// Reads what follows a dot, as a script would.
    pub fn get(play: &mut Play<'_>, subject: &Value, name: &str) -> Result<Value> {
        api::Property::named(play.rules, name).get(play, subject)
    }

    /// Every mistake that can be seen in the scripts without running them.
    pub fn check(&self, rules: &Rules) -> Vec<Problem> {
        let checker = check::Checker::new(self, rules);
        let scripts = rules.scripts.iter().zip(&self.units).enumerate();
        scripts.flat_map(|(index, (script, unit))| checker.check(script, Some(index), &unit.ast)).collect()
    }
}

impl Scripts for Runtime {
    fn call(
        &self,
        play: &mut Play<'_>,
        id: FunctionId,
        this: Option<Borne>,
        values: &[&Value],
    ) -> Result<Value> {
        let function = &play.rules[id];
        match &self.units[function.script].shortcut {
            Some(Shortcut::Gives(operand))
                if let Some(value) = operand.value(play, values).filter(|_| self.tick().is_ok()) =>
            {
                return Ok(value);
            }
            Some(Shortcut::Calls(target, operands))
                if let Some(values) = Operand::values(operands, play, values) =>
            {
                let mut borrowed: SmallVec<[&Value; 6]> = SmallVec::new();
                values.iter().for_each(|value| borrowed.push(value));
                return self.call(play, *target, None, &borrowed);
            }
            _ => {}
        }
        let values = &values[..values.len().min(function.parameters.len())];
        let asked = play.run.memo.key(id, play.run.player, values).filter(|_| this.is_none());
        if let Some(answer) = asked.as_ref().and_then(|asked| play.run.memo.recall(asked)) {
            return Ok(answer);
        }
        let mut arguments: SmallVec<[Dynamic; 6]> = SmallVec::new();
        this.into_iter().for_each(|this| arguments.push(to_script(this.into())));
        values.iter().for_each(|&value| arguments.push(to_script(value.clone())));
        let mut borrowed: SmallVec<[&mut Dynamic; 6]> = SmallVec::new();
        arguments.iter_mut().for_each(|argument| borrowed.push(argument));
        let answer = self.call_raw(play, id, this.is_some(), &mut borrowed)?;
        let answer = from_script(answer).map_err(|problem| problem.at(function.span))?;
        asked.into_iter().for_each(|asked| play.run.memo.keep(asked, &answer));
        Ok(answer)
    }

    fn renew(&self) -> Result<()> {
        self.guard.stopped().map_or(Ok(()), |stop| Err(stop.problem()))?;
        self.guard.renew();
        self.tick()
    }

    #[inline]
    fn tick(&self) -> Result<()> {
        self.guard.spend().map_or(Ok(()), |stop| Err(stop.problem()))
    }
}
