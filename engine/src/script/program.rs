//! All of a game's scripts, resolved and made ready to run. It is built once, at load, and threads share it.

use super::bookkeeping::counter_writers;
use super::caller::Caller;
use super::constants::{Room, constants};
use super::counted_parse::{self, Parsing};
use super::fast::FastFunctions;
use super::resolve::{Parsed, Properties, resolve};
use super::source::Source;
use super::tree::ScriptTree;
use crate::pack::{Edition, Rules, Script};
use crate::text::{Problem, Result, Span};
use crate::work::{LoadMeter, cost};
use std::rc::Rc;
use std::sync::Arc;

pub(super) struct Program {
    /// In the order of the rules' scripts.
    pub trees: Vec<ScriptTree>,
    pub fast: FastFunctions,
    /// See [`counter_writers`].
    pub counter_writers: Vec<bool>,
    /// Why the scripts that are broken are.
    pub problems: Vec<Problem>,
}

/// Resolves one script. What its constants need is taken from `room`.
pub(super) fn read(
    rules: &Rules,
    script: &Script,
    caller: Caller,
    properties: &mut Properties,
    room: &mut Room,
    meter: &Rc<LoadMeter>,
    parsing: Parsing,
) -> Result<ScriptTree> {
    let source = Source::of(script);
    let ast = counted_parse::parse(&source, script, meter, parsing)?;
    let constants = constants(script, &source, &ast, room)?;
    let parsed = Parsed { script, caller, source: &source, ast: &ast, constants: &constants, meter };
    let tree = resolve(rules, &parsed, properties);
    meter.unless_stopped()?;
    Ok(tree)
}

/// Tells the meter that one of the rules' scripts is being read.
pub(super) fn turn_to_script(meter: &LoadMeter, rules: &Rules, index: usize, span: Span) {
    let names = &rules.names.modules;
    meter.turn_to(if index < names.len() { names.name(index) } else { "" }, span);
}

pub(super) fn has_fast_path(rules: &Rules) -> bool {
    !rules.bundle.only_rhai && rules.bundle.edition != Edition::First
}

/// If the pieces of script in TOML may be too much to load, pays for them all before any tree takes memory.
/// Tells which parsing of them the next is.
fn pay_ahead_for_pieces(rules: &Rules, meter: &Rc<LoadMeter>) -> Parsing {
    let pieces = || rules.scripts.iter().skip(rules.names.modules.len());
    let bytes = |script: &Script| (script.before.len() + script.source.text.len()) as u64;
    let estimate: u64 =
        pieces().map(|script| cost::load::DEFINITION + bytes(script) * cost::load::TOKEN).sum();
    if meter.has_room_for(estimate) {
        return Parsing::First;
    }
    for script in pieces().take_while(|_| meter.may_go_on()) {
        meter.turn_to("", script.source.span.part(0..0));
        // A mistake in it is found again when it is read.
        _ = counted_parse::parse(&Source::of(script), script, meter, Parsing::First);
    }
    Parsing::Again
}

impl Program {
    /// One with no fast path yet. If the meter stops the load, it is left unfinished.
    pub fn resolved(rules: &Rules, meter: &Rc<LoadMeter>) -> Program {
        let parsing_of_pieces = pay_ahead_for_pieces(rules, meter);
        let mut properties = Properties::default();
        let mut room = Room::default();
        let mut trees = Vec::new();
        let mut problems = Vec::new();
        for (index, script) in rules.scripts.iter().enumerate() {
            turn_to_script(meter, rules, index, script.source.span.part(0..0));
            if !meter.may_go_on() {
                break;
            }
            let caller = Caller { index: Some(index), pack: Some(script.pack) };
            // The loader has parsed the named scripts, to learn their functions.
            let parsing = if index < rules.names.modules.len() { Parsing::Again } else { parsing_of_pieces };
            match read(rules, script, caller, &mut properties, &mut room, meter, parsing) {
                Ok(tree) => trees.push(tree),
                Err(problem) => {
                    let is_past_a_limit = std::mem::take(&mut room.was_exceeded);
                    problems.push(if is_past_a_limit { with_owner(problem, rules, index) } else { problem });
                    trees.push(ScriptTree {
                        index: caller.index,
                        pack: caller.pack,
                        is_broken: true,
                        constants: vec![],
                        functions: vec![],
                        for_rhai: Default::default(),
                    });
                }
            }
        }
        let fast = FastFunctions::default();
        Program { counter_writers: counter_writers(rules, &trees), trees, fast, problems }
    }

    /// Makes it ready to run.
    pub fn finished(mut self, rules: &Rules, meter: &LoadMeter) -> Arc<Program> {
        self.fast = FastFunctions::build(rules, if has_fast_path(rules) { &self.trees } else { &[] }, meter);
        Arc::new(self)
    }
}

/// Adds the card or trait whose script a problem is in, if it is one's.
fn with_owner(problem: Problem, rules: &Rules, script: usize) -> Problem {
    let Some(index) =
        rules.traits.iter().position(|owner| owner.script == Some(script) && !owner.is_general())
    else {
        return problem;
    };
    problem.note(
        rules.traits[index].about.span,
        format!("in the script of `{}`", rules.names.traits.name(index)),
    )
}

fn built(rules: &Rules) -> Arc<Program> {
    let meter: Rc<LoadMeter> = Rc::default();
    Program::resolved(rules, &meter).finished(rules, &meter)
}

/// Gives the rules their program.
pub(super) fn keep(rules: &Rules, program: Arc<Program>) {
    _ = rules.program.set(program);
}

/// The program of some rules, built if it has not been.
pub(super) fn of(rules: &Rules) -> &Program {
    let program = rules.program.get_or_init(|| built(rules));
    program.downcast_ref().expect("only this file fills it in")
}

/// The program of some rules, for something that outlives its borrow of the rules.
pub(super) fn shared(rules: &Rules) -> Arc<Program> {
    let program = rules.program.get_or_init(|| built(rules));
    Arc::clone(program).downcast().expect("only this file fills it in")
}

pub(super) fn trees(rules: &Rules) -> &[ScriptTree] {
    &of(rules).trees
}
