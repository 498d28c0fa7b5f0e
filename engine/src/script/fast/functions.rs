//! Which of a game's functions the fast path covers.

use super::code::FastFunction;
use super::lower::lower;
use crate::pack::Rules;
use crate::script::caller::Caller;
use crate::script::tree::{FunctionTree, ScriptTree};
use crate::state::FunctionId;
use crate::work::LoadMeter;

/// By id. Whatever one of them calls is here too.
#[derive(Default)]
pub(in crate::script) struct FastFunctions(Vec<Option<FastFunction>>);

impl FastFunctions {
    pub fn build(rules: &Rules, trees: &[ScriptTree], meter: &LoadMeter) -> Self {
        let mut functions: Vec<Option<FastFunction>> = rules.functions.iter().map(|_| None).collect();
        let mut callers = vec![Vec::new(); functions.len()];
        for tree in trees.iter().take_while(|_| meter.may_go_on()) {
            for function in &tree.functions {
                let Some(id) = function.id else { continue };
                let Some(lowered) = lower(function, Caller { index: tree.index, pack: tree.pack }) else {
                    continue;
                };
                for callee in &lowered.callees {
                    callers[callee.index()].push(id.index());
                }
                functions[id.index()] = Some(lowered);
            }
        }
        let mut left_out: Vec<usize> =
            (0..functions.len()).filter(|&index| functions[index].is_none()).collect();
        while let Some(index) = left_out.pop() {
            for &caller in &callers[index] {
                if functions[caller].take().is_some() {
                    left_out.push(caller);
                }
            }
        }
        Self(functions)
    }

    #[inline]
    pub fn get(&self, id: FunctionId) -> Option<&FastFunction> {
        self.0[id.index()].as_ref()
    }

    /// Code typed at the prompt, if it is covered.
    pub fn build_typed(&self, function: &FunctionTree) -> Option<FastFunction> {
        let lowered = lower(function, Caller::default())?;
        if lowered.callees.iter().all(|&id| self.get(id).is_some()) { Some(lowered) } else { None }
    }
}
