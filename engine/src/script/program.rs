//! All of a game's scripts, resolved and made ready to run. It is built once, at load, and threads share it.

use super::bookkeeping::counter_writers;
use super::caller::Caller;
use super::constants::{Room, constants};
use super::fast::FastFunctions;
use super::resolve::{Parsed, Properties, resolve};
use super::source::Source;
use super::tree::ScriptTree;
use crate::pack::{Edition, Rules, Script};
use crate::text::{Problem, Result};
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
) -> Result<ScriptTree> {
    let source = Source::of(script);
    let ast = source.parse(script)?;
    let constants = constants(script, &source, &ast, room)?;
    Ok(resolve(
        rules,
        &Parsed { script, caller, source: &source, ast: &ast, constants: &constants },
        properties,
    ))
}

pub(super) fn has_fast_path(rules: &Rules) -> bool {
    !rules.bundle.only_rhai && rules.bundle.edition != Edition::First
}

impl Program {
    fn build(rules: &Rules) -> Program {
        let mut properties = Properties::default();
        let mut room = Room::default();
        let mut trees = Vec::new();
        let mut problems = Vec::new();
        for (index, script) in rules.scripts.iter().enumerate() {
            let caller = Caller { index: Some(index), pack: Some(script.pack) };
            match read(rules, script, caller, &mut properties, &mut room) {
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
        let fast = FastFunctions::build(rules, if has_fast_path(rules) { &trees } else { &[] });
        Program { counter_writers: counter_writers(rules, &trees), trees, fast, problems }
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

/// The program of some rules, built if it has not been.
pub(super) fn of(rules: &Rules) -> &Program {
    let program = rules.program.get_or_init(|| Arc::new(Program::build(rules)));
    program.downcast_ref().expect("only this function fills it in")
}

/// The same, for something that outlives its borrow of the rules.
pub(super) fn shared(rules: &Rules) -> Arc<Program> {
    let program = rules.program.get_or_init(|| Arc::new(Program::build(rules)));
    Arc::clone(program).downcast().expect("only this file fills it in")
}

pub(super) fn trees(rules: &Rules) -> &[ScriptTree] {
    &of(rules).trees
}
