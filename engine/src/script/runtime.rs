//! Runs the scripts of one set of rules, for play and for the prompt: on the fast path where it can, or on
//! Rhai.

use super::api::Property;
use super::caller::Caller;
use super::constants::Room;
use super::convert::{fit_for_engine, to_engine, to_script};
use super::counted_parse::Parsing;
use super::interpreter::Entry;
use super::machine::Machine;
use super::program::{self, Program};
use super::resolve::Properties;
use super::tree::{Kind, Node, ScriptTree};
use super::{check, fast};
use crate::pack::{Edition, Rules, Script};
use crate::play::{Access, Play, Reader, Scripts, copy_cost, use_cost};
use crate::state::{FunctionId, State, TraitInstance, Value};
use crate::text::{PackId, Problem, Result, Text};
use crate::work::{LoadMeter, Meter, Watch};
use rhai::Dynamic;
use smallvec::SmallVec;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

/// The function in which code typed at the prompt is wrapped.
const TYPED_FUNCTION: &str = "typed";

/// Resolves the scripts of rules that have just been loaded, and gives every mistake that can be seen in
/// them. If the meter stops the load, the rules are of no use.
pub fn prepare(rules: &Rules, meter: &Rc<LoadMeter>) -> Vec<Problem> {
    let program = Program::resolved(rules, meter);
    let mut problems = program.problems.clone();
    if rules.bundle.edition != Edition::First && meter.may_go_on() {
        problems.extend(check::check(rules, &program.trees, meter));
    }
    // Only now, so that the fast path and the checker do not take memory at once.
    if problems.iter().all(Problem::is_warning) {
        program::keep(rules, program.finished(rules, meter));
    }
    problems
}

/// Whether a function runs on Rhai, and not on the fast path.
pub fn runs_on_rhai(rules: &Rules, id: FunctionId) -> bool {
    program::of(rules).fast.get(id).is_none()
}

/// The scripts of one set of rules, ready to run on one thread.
pub struct Runtime {
    program: Arc<Program>,
    machine: Machine,
}

impl Runtime {
    pub fn new(rules: &Rules, watch: Option<Arc<dyn Watch>>) -> Self {
        let times = rules.bundle.edition.allowance();
        Self { program: program::shared(rules), machine: Machine::new(Meter::new(watch, times)) }
    }

    /// Starts the count of work and memory afresh for a new command.
    #[inline]
    pub fn begin(&self) {
        let services = &self.machine.services;
        services.depth.set(0);
        services.reads.set(0);
        services.selectors.begin_command();
        services.meter.begin();
    }

    #[inline]
    pub fn meter(&self) -> &Meter {
        &self.machine.services.meter
    }

    /// Runs Rhai typed at the prompt. Names of players, and of cells or the tokens on them, are variables.
    pub fn eval(&self, play: &mut Play<'_>, code: &str) -> Result<Value> {
        let rules = play.rules;
        let code = &rules.board.cells_as_variables(code)?;
        let mut variables = BTreeMap::new();
        for function in &read_typed(rules, &typed_script(code, &[]))?.functions {
            find_prompt_variables(rules, play.state, &function.body, &mut variables);
        }
        let (names, values): (Vec<String>, Vec<Value>) = variables.into_iter().unzip();
        let script = typed_script(code, &names);
        let tree = read_typed(rules, &script)?;
        if rules.bundle.edition != Edition::First
            && let Some(problem) =
                check::check_typed(rules, &self.program.trees, &tree, &values).into_iter().next()
        {
            return Err(problem.into_error());
        }

        let mut access = Access::Changing(play.reborrow());
        let services = &self.machine.services;
        if let [function] = &tree.functions[..]
            && program::has_fast_path(rules)
            && let Some(function) = self.program.fast.build_typed(function)
        {
            let given: Vec<&Value> = values.iter().collect();
            let mut value =
                fast::call(&self.program.fast, &function, &mut access, &self.machine, None, &given)?;
            fit_for_engine(&mut value)?;
            return Ok(value);
        }
        let interpreter = self.machine.interpreter(rules);
        let compiled = interpreter.compile(rules, &script, Caller::default())?;
        let mut values: Vec<Dynamic> = values.into_iter().map(to_script).collect();
        let entry = Entry {
            name: TYPED_FUNCTION,
            is_method: false,
            values: &mut values.iter_mut().collect::<Vec<_>>(),
        };
        to_engine(services.nested(|| interpreter.run(&mut access, services, &script, &compiled, entry))?)
    }

    /// Reads what follows a dot, as a script would.
    pub fn get(reader: &mut Reader<'_>, subject: &Value, name: &str) -> Result<Value> {
        Property::named(reader.rules, name).get(reader, subject)
    }

    #[inline]
    fn run(
        &self,
        access: &mut Access<'_>,
        id: FunctionId,
        this: Option<TraitInstance>,
        values: &[&Value],
    ) -> Result<Value> {
        let Some(function) = self.program.fast.get(id) else {
            return self.run_on_rhai(access, id, this, values);
        };
        let mut answer = fast::call(&self.program.fast, function, access, &self.machine, this, values)?;
        fit_for_engine(&mut answer)?;
        Ok(answer)
    }

    fn run_on_rhai(
        &self,
        access: &mut Access<'_>,
        id: FunctionId,
        this: Option<TraitInstance>,
        values: &[&Value],
    ) -> Result<Value> {
        let mut arguments: SmallVec<[Dynamic; 6]> = SmallVec::new();
        if let Some(this) = this {
            arguments.push(to_script(this.into()));
        }
        for &value in values {
            self.meter().add(use_cost(value));
            arguments.push(to_script(value.clone()));
        }
        let mut borrowed: SmallVec<[&mut Dynamic; 6]> = arguments.iter_mut().collect();
        let interpreter = self.machine.interpreter(access.rules());
        to_engine(interpreter.call(access, &self.machine.services, id, this.is_some(), &mut borrowed)?)
    }
}

impl Scripts for Runtime {
    fn only_writes_counters(&self, id: FunctionId) -> bool {
        self.program.counter_writers.get(id.index()) == Some(&true)
    }

    fn call(
        &self,
        mut access: Access<'_>,
        id: FunctionId,
        this: Option<TraitInstance>,
        values: &[&Value],
    ) -> Result<Value> {
        let function = &access.rules()[id];
        let values = &values[..values.len().min(function.parameters.len())];
        let reading = access.reading();
        let memo_key =
            if this.is_none() { reading.memo.key_of_call(id, reading.player, values) } else { None };
        if let Some(key) = &memo_key
            && let Some(answer) = reading.memo.recall(key)
        {
            self.meter().add(copy_cost(&answer));
            return Ok(answer);
        }
        let answer = self.run(&mut access, id, this, values).map_err(|problem| problem.at(function.span))?;
        if let Some(key) = memo_key {
            access.reader().reading.memo.keep(key, &answer);
        }
        Ok(answer)
    }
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

fn read_typed(rules: &Rules, script: &Script) -> Result<ScriptTree> {
    program::read(
        rules,
        script,
        Caller::default(),
        &mut Properties::default(),
        &mut Room::default(),
        &Rc::default(),
        Parsing::First,
    )
}

/// Adds each unknown name that means something at the prompt: a player, the top token on a cell, or an empty
/// cell.
fn find_prompt_variables(rules: &Rules, state: &State, node: &Node, found: &mut BTreeMap<String, Value>) {
    if let Kind::Unknown(name) = &node.kind {
        if let Some(player) = rules.player(name) {
            found.insert(name.clone(), player.into());
        } else if let Some(cell) = rules.board.cell_of_variable(name) {
            found.insert(name.clone(), state.tokens.top(cell).map_or(cell.into(), Value::Token));
        }
    }
    for child in node.children() {
        find_prompt_variables(rules, state, child, found);
    }
}
