//! Calls of the designer's own functions, and of functions that there are not.

use super::facts::Fact;
use super::findings::CallSite;
use super::hints::fix;
use super::types::{Detail, Type};
use super::walker::{Operand, Operands, Walker};
use crate::pack::Function;
use crate::script::api::sorts::{CELL, EVENT, LIST, SETS, Sorts};
use crate::script::api::{Native, Property, find_native, natives};
use crate::script::library;
use crate::script::tree::{Call, CallStyle, Callee, Kind, Node};
use crate::state::FunctionId;
use crate::text::{Problem, Result, Span, join, nearest};
use std::collections::BTreeSet;

impl<'a> Walker<'a, '_> {
    pub fn call(&mut self, call: &'a Call, span: Span) -> Type<'a> {
        match &call.callee {
            Callee::Own(id) | Callee::Other(id) => self.own_call(call, *id, span),
            Callee::Native(native) => self.native_call(call, native, span),
            Callee::Library => self.library_call(call, span),
            Callee::Missing { script } => {
                self.operands(&call.arguments);
                if self.is_reporting()
                    && let Err(problem) = self.explain_missing(call, script.as_deref())
                {
                    self.refuse(problem, span, true);
                }
                Type::ANY
            }
        }
    }

    pub fn operands(&mut self, nodes: &'a [Node]) -> Operands<'a> {
        nodes.iter().map(|node| self.operand(node)).collect()
    }

    fn own_call(&mut self, call: &'a Call, id: FunctionId, span: Span) -> Type<'a> {
        let given = self.operands(&call.arguments);
        let gives_this = call.style != CallStyle::Function;
        if gives_this && let Some(Node { kind: Kind::Variable(slot), .. }) = call.arguments.first() {
            // The function may put anything in `this`.
            self.store(*slot, Type::ANY);
        }
        if id == self.here.id && !self.flow.has_branched && self.is_reporting() {
            self.doubt(calls_itself(call), span);
        }
        self.pass(id, given.get(usize::from(gives_this)..).unwrap_or(&[]), gives_this, span);
        self.fact(Fact::Returned(id))
    }

    /// Gives values to a function of the designer's.
    pub fn pass(&mut self, callee: FunctionId, given: &[Operand<'a>], gives_this: bool, span: Span) {
        for (position, argument) in given.iter().enumerate() {
            self.facts.learn(Fact::Parameter(callee, position), argument.found);
            let needed = self.fact(Fact::ParameterNeed(callee, position));
            if needed.sorts.is_empty() {
                continue;
            }
            self.need(argument.node, needed);
            if !argument.found.is_blank() && self.is_wrong(argument.sorts(), needed.sorts) {
                let problem = unusable(&self.rules[callee], position, needed.sorts, argument.sorts());
                self.report(problem, argument.node.span);
            } else if let Detail::Naming(naming) = needed.detail {
                self.check_quote(argument.found, naming, span);
            }
        }
        if self.is_reporting() {
            self.findings.calls.push(CallSite {
                caller: self.here.id,
                callee,
                span,
                gives_this,
                is_avoidable: self.flow.has_modes,
                was_unread: self.flow.was_unread,
            });
        }
    }

    /// Whether a script has no functions only because it did not compile, which has been reported.
    pub fn is_broken(&self, module: usize) -> bool {
        self.trees.get(module).is_some_and(|tree| tree.is_broken)
    }

    fn explain_missing(&self, call: &Call, script: Option<&(String, Span)>) -> Result<()> {
        let Some((script, script_span)) = script else { return Err(self.no_such_function(call)) };
        let lookup = self.lookup();
        let module = self.rules.names.modules.find(script, lookup.pack);
        if self.is_broken(module.map_err(|problem| problem.at(*script_span))?) {
            return Ok(());
        }
        lookup.function(0, &format!("{script}::{}", call.name), call.arguments.len()).map(drop)
    }

    /// The functions of the script in hand.
    pub fn own_functions(&self) -> impl Iterator<Item = &'a Function> + use<'a> {
        let rules = self.rules;
        let ids: &'a [FunctionId] = self.source().map_or(&[], |script| script.functions.as_slice());
        ids.iter().map(move |&id| &rules[id])
    }

    fn no_such_function(&self, call: &Call) -> Problem {
        let name = call.name.as_str();
        let count = call.arguments.len();
        let before_dot = usize::from(call.style != CallStyle::Function);
        let own: Vec<&Function> = self.own_functions().filter(|function| function.name == name).collect();
        let forms: Vec<&Native> = natives().filter(|native| native.form.name() == name).collect();
        let mut counts: BTreeSet<usize> = library::arities().get(name).cloned().unwrap_or_default();
        counts.extend(own.iter().map(|function| function.parameters.len() + before_dot));
        counts.extend(forms.iter().flat_map(|native| native.form.arities()));
        if counts.is_empty() {
            return Problem::new(format!("there is no function `{name}`")).hint(self.other_function(name));
        }
        let counts: Vec<String> = counts.iter().map(ToString::to_string).collect();
        let problem = Problem::new(format!("`{name}` takes {} values, not {count}", join(&counts, "or")));
        if let Some(function) = own.iter().find(|function| function.parameters.len() == count) {
            return problem
                .hint(format!("a function of your own takes no dot; write `{}`", form_of(function)));
        }
        let forms: Vec<String> = forms.iter().map(|native| format!("`{}`", native.form.text)).collect();
        if forms.is_empty() { problem } else { problem.hint(format!("write {}", join(&forms, "or"))) }
    }

    /// The hint for a name that no function has here.
    fn other_function(&self, name: &str) -> String {
        let rules = self.rules;
        let modules = &rules.names.modules;
        let elsewhere =
            rules.functions.iter().find(|function| function.name == name && function.script < modules.len());
        if let Some(function) = elsewhere {
            return format!("did you mean `{}::{name}`?", modules.name(function.script));
        }
        if Property::named(rules, name).exists() || library::has_property(name) {
            return format!("`{name}` is a property; write it with a dot and no brackets");
        }
        let mut known: Vec<&str> = natives().map(|native| native.form.name()).collect();
        known.extend(library::arities().keys().map(String::as_str));
        known.extend(self.own_functions().map(|function| function.name.as_str()));
        match nearest(name, known) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => "docs/scripts.md lists the functions".to_owned(),
        }
    }
}

fn form_of(function: &Function) -> String {
    format!("{}({})", function.name, function.parameters.join(", "))
}

fn calls_itself(call: &Call) -> Problem {
    let problem = Problem::new(format!("`{}` calls itself without end", call.name));
    match find_native(&call.name, call.arguments.len()) {
        Some(native) => problem.hint(format!("it hides `{}`; give it another name", native.form.text)),
        None => problem.hint("put the call inside an `if`"),
    }
}

/// The problem of a value that a function has no use for.
fn unusable(function: &Function, position: usize, needed: Sorts, given: Sorts) -> Problem {
    let parameter = function.parameters.get(position).map_or("", String::as_str);
    let message = format!("`{}` cannot use {} for `{parameter}`", function.name, given.noun());
    let form = format!("the form is `{}`", form_of(function));
    let hint = match fix(given, needed) {
        Some(fix) if given.is_only(SETS | LIST | EVENT | CELL) => format!("{form}; {fix}"),
        _ => form,
    };
    Problem::new(message).hint(hint).note(function.span, "it is defined here")
}
