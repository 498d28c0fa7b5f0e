//! The scripts of one set of rules: compiles and checks them, and runs them for play and for the prompt.

use super::api::Property;
use super::bind;
use super::check::{self, Checker};
use super::convert::{from_script, to_script};
use super::guard::{Guard, Stop, Watch};
use super::host::{CallStyle, CompiledScript, Host, Import};
use super::sandbox;
use super::shortcut::{Operand, Shortcut};
use crate::pack::{Rules, Script};
use crate::play::{Access, Play, Reader, Scripts};
use crate::state::{FunctionId, State, TraitInstance, Value};
use crate::text::{PackId, Problem, Result, Text};
use rhai::{AST, Dynamic, Module, Shared};
use smallvec::SmallVec;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

/// The function in which code typed at the prompt is wrapped.
const TYPED_FUNCTION: &str = "typed";

/// The scripts of one set of rules, ready to run on one thread.
pub struct Runtime {
    host: Host,
    /// For each script, the way to do without Rhai, if it has one.
    shortcuts: Vec<Option<Shortcut>>,
    /// For each named script, the module through which others call it.
    gateways: Vec<Shared<Module>>,
}

impl Runtime {
    /// Compiles every script. One that does not compile is left empty, with its problem reported.
    pub fn new(rules: &Rules, watch: Option<Arc<dyn Watch>>) -> (Self, Vec<Problem>) {
        let mut engine = sandbox::engine();
        let guard = Rc::new(Guard::new(watch));
        let progress = Rc::clone(&guard);
        engine.on_progress(move |_| progress.spend().map(|_| Dynamic::UNIT));
        bind::bind_api(&mut engine, rules);
        let gateways: Vec<Shared<Module>> =
            (0..rules.names.modules.len()).map(|script| bind::gateway(rules, script)).collect();

        let mut scripts = Vec::new();
        let mut shortcuts = Vec::new();
        let mut problems = Vec::new();
        for (index, script) in rules.scripts.iter().enumerate() {
            let ast = match script.compile(&engine) {
                Ok(ast) => ast,
                Err(problem) => {
                    problems.push(problem);
                    AST::empty()
                }
            };
            let is_inline = !script.before.is_empty();
            shortcuts.push(if is_inline {
                Shortcut::of(&ast, rules.lookup(Some(script.pack)))
            } else {
                None
            });
            scripts.push(link(rules, &gateways, Some(index), ast));
        }
        (Self { host: Host::new(engine, guard, scripts), shortcuts, gateways }, problems)
    }

    /// Starts the count of work, time and memory afresh for a new command.
    pub fn begin(&self) {
        self.host.begin();
    }

    /// Why the last command was stopped, if it was.
    pub fn stopped(&self) -> Option<Stop> {
        self.host.guard.stopped()
    }

    /// Runs Rhai typed at the prompt. Names of players, and of cells or the tokens on them, are variables.
    pub fn eval(&self, play: &mut Play<'_>, code: &str) -> Result<Value> {
        let rules = play.rules;
        let engine = &self.host.engine;
        let mut names = Vec::new();
        let mut values = Vec::new();
        for name in check::free_variables(&typed_script(code, &[]).compile(engine)?) {
            if let Some(value) = prompt_variable(rules, play.state, &name) {
                names.push(name);
                values.push(to_script(value));
            }
        }
        let script = typed_script(code, &names);
        let compiled = link(rules, &self.gateways, None, script.compile(engine)?);
        let problems = Checker::new(engine, rules).check(&script, None, &compiled.ast);
        if let Some(problem) = problems.into_iter().next() {
            return Err(problem);
        }
        let mut access = Access::Changing(play.reborrow());
        let mut borrowed: Vec<&mut Dynamic> = values.iter_mut().collect();
        let result =
            self.host.enter(&mut access, &compiled, TYPED_FUNCTION, CallStyle::Function, &mut borrowed);
        from_script(self.host.outcome(result, &script)?)
    }

    /// Reads what follows a dot, as a script would.
    pub fn get(reader: &mut Reader<'_>, subject: &Value, name: &str) -> Result<Value> {
        Property::named(reader.rules, name).get(reader, subject)
    }

    /// Every mistake that can be seen in the scripts without running them.
    pub fn check(&self, rules: &Rules) -> Vec<Problem> {
        let checker = Checker::new(&self.host.engine, rules);
        let mut problems = Vec::new();
        for (script, compiled) in rules.scripts.iter().zip(&self.host.scripts) {
            problems.extend(checker.check(script, compiled.index, &compiled.ast));
        }
        problems
    }

    #[inline]
    fn call_in_rhai(
        &self,
        access: &mut Access<'_>,
        id: FunctionId,
        this: Option<TraitInstance>,
        values: &[&Value],
    ) -> Result<Dynamic> {
        let mut arguments: SmallVec<[Dynamic; 6]> = SmallVec::new();
        let mut style = CallStyle::Function;
        if let Some(this) = this {
            arguments.push(to_script(this.into()));
            style = CallStyle::Method;
        }
        for &value in values {
            arguments.push(to_script(value.clone()));
        }
        let mut borrowed: SmallVec<[&mut Dynamic; 6]> = SmallVec::new();
        for argument in &mut arguments {
            borrowed.push(argument);
        }
        self.host.call(access, id, style, &mut borrowed)
    }
}

impl Scripts for Runtime {
    fn call(
        &self,
        mut access: Access<'_>,
        id: FunctionId,
        this: Option<TraitInstance>,
        values: &[&Value],
    ) -> Result<Value> {
        let function = &access.rules()[id];
        match &self.shortcuts[function.script] {
            Some(Shortcut::Gives(operand)) => {
                if let Some(value) = operand.value(&mut access.reader(), values)
                    && self.tick().is_ok()
                {
                    return Ok(value);
                }
            }
            Some(Shortcut::Calls(target, operands)) => {
                let passed = Operand::values(operands, &mut access.reader(), values);
                if let Some(passed) = &passed {
                    let mut borrowed: SmallVec<[&Value; 6]> = SmallVec::new();
                    for value in passed {
                        borrowed.push(value);
                    }
                    return self.call(access, *target, None, &borrowed);
                }
            }
            None => {}
        }

        let values = &values[..values.len().min(function.parameters.len())];
        let reading = access.reading();
        let memo_key = if this.is_none() { reading.memo.key(id, reading.player, values) } else { None };
        if let Some(key) = &memo_key
            && let Some(answer) = reading.memo.recall(key)
        {
            return Ok(answer);
        }
        let answer = self.call_in_rhai(&mut access, id, this, values)?;
        let answer = from_script(answer).map_err(|problem| problem.at(function.span))?;
        if let Some(key) = memo_key {
            access.reader().reading.memo.keep(key, &answer);
        }
        Ok(answer)
    }

    fn renew(&self) -> Result<()> {
        if let Some(stop) = self.stopped() {
            return Err(stop.problem());
        }
        self.host.guard.renew();
        self.tick()
    }

    #[inline]
    fn tick(&self) -> Result<()> {
        match self.host.guard.spend() {
            Some(stop) => Err(stop.problem()),
            None => Ok(()),
        }
    }
}

/// Joins a script to those that it calls. `index` is `None` for one typed at the prompt.
fn link(rules: &Rules, gateways: &[Shared<Module>], index: Option<usize>, ast: AST) -> CompiledScript {
    let pack = index.map(|index| rules.scripts[index].pack);
    let mut imports = Vec::new();
    for name in check::scripts_called(&ast) {
        if let Ok(Some(script)) = rules.names.modules.lookup(&name, pack) {
            imports.push(Import { name, module: gateways[script].clone() });
        }
    }
    CompiledScript { index, pack, ast, imports, idle_frames: RefCell::default() }
}

/// Code typed at the prompt, as the body of a function with these parameters.
fn typed_script(code: &str, parameters: &[String]) -> Script {
    Script {
        source: Text::typed(code),
        before: format!("fn {TYPED_FUNCTION}({}) {{ ", parameters.join(", ")),
        after: "\n}",
        pack: PackId(0),
        functions: vec![],
    }
}

/// What a name means at the prompt: a player, the top token on a cell, or an empty cell.
fn prompt_variable(rules: &Rules, state: &State, name: &str) -> Option<Value> {
    if let Some(player) = rules.player(name) {
        return Some(Value::Player(player));
    }
    let cell = rules.board.parse(name)?;
    match state.tokens.top(cell) {
        Some(token) => Some(Value::Token(token)),
        None => Some(Value::Cell(cell)),
    }
}
