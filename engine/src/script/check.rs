//! Finds mistakes in scripts without running them: names that mean nothing, and wrong argument counts.

use super::api::{self, Native, Property};
use super::globals::{GLOBALS, find_global};
use crate::formation::Selector;
use crate::pack::{HookBody, Rules, Script, Topic};
use crate::state::{FunctionId, Millis, PlayerId, RoleId, Scope};
use crate::text::{Problem, Result, Text, did_you_mean, join};
use rhai::{AST, ASTNode, Engine, Expr, FnCallExpr, Position, Stmt};
use std::collections::{BTreeMap, BTreeSet};

enum Usage<'a> {
    Call(&'a FnCallExpr),
    /// A method call, whose first value stands before the dot.
    Method(&'a FnCallExpr),
    Property(&'a str),
    /// A variable, and the property read straight from it.
    PropertyOf(&'a str, &'a str),
    /// The property that an assignment writes.
    Written(&'a str),
    /// A variable that nothing in the function declares.
    Free(&'a str),
    Local(&'a str),
}

fn visit_usages(ast: &AST, mut visit: impl FnMut(Usage<'_>, Position)) {
    ast.walk(&mut |path: &[ASTNode<'_>]| {
        match path.last() {
            Some(ASTNode::Expr(Expr::FnCall(call, at)) | ASTNode::Stmt(Stmt::FnCall(call, at)))
                if call.op_token.is_none() =>
            {
                visit(Usage::Call(call), *at);
            }
            Some(ASTNode::Expr(Expr::MethodCall(call, at))) => visit(Usage::Method(call), *at),
            Some(ASTNode::Expr(Expr::Dot(dot, ..))) => {
                let first = if let Expr::Dot(next, ..) = &dot.rhs { &next.lhs } else { &dot.rhs };
                if let (Expr::Variable(variable, ..), Expr::Property(names, at)) = (&dot.lhs, first) {
                    visit(Usage::PropertyOf(&variable.1, &names.2), *at);
                }
            }
            Some(ASTNode::Stmt(Stmt::Assignment(assignment))) => {
                let mut last = &assignment.1.lhs;
                while let Expr::Dot(dot, ..) = last {
                    last = &dot.rhs;
                }
                if let Expr::Property(names, at) = last {
                    visit(Usage::Written(&names.2), *at);
                }
            }
            Some(ASTNode::Expr(Expr::Property(names, at))) => visit(Usage::Property(&names.2), *at),
            Some(ASTNode::Expr(Expr::Variable(variable, None, at))) if variable.0.is_none() => {
                visit(Usage::Free(&variable.1), *at);
            }
            Some(ASTNode::Stmt(Stmt::Var(variable, _, at))) => visit(Usage::Local(variable.0.as_str()), *at),
            _ => {}
        }
        true
    });
}

/// The names before `::` in a script.
pub(super) fn scripts_called(ast: &AST) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    visit_usages(ast, |usage, _| {
        if let Usage::Call(call) = usage
            && call.is_qualified()
        {
            names.insert(call.namespace.root().to_owned());
        }
    });
    names
}

pub(super) fn free_variables(ast: &AST) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    visit_usages(ast, |usage, _| {
        if let Usage::Free(name) = usage {
            names.insert(name.to_owned());
        }
    });
    names
}

pub(super) struct Checker<'a> {
    rules: &'a Rules,
    /// The argument counts of each function of the API and of Rhai's own library.
    arities: BTreeMap<String, BTreeSet<usize>>,
    properties: BTreeSet<String>,
    /// What each scripted hook listens to, and whether its trait is on a card.
    hooks: BTreeMap<FunctionId, (Topic, bool)>,
}

impl<'a> Checker<'a> {
    pub fn new(engine: &Engine, rules: &'a Rules) -> Self {
        let mut arities: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
        let known = engine.collect_fn_metadata(
            None,
            |function| Some((function.metadata.name.to_string(), function.metadata.num_params)),
            true,
        );
        for (name, arity) in known.into_iter().chain([("type_of".to_owned(), 1)]) {
            arities.entry(name).or_default().insert(arity);
        }
        let properties =
            arities.keys().filter_map(|name| name.strip_prefix("get$")).map(str::to_owned).collect();
        arities.retain(|name, _| rhai::is_valid_identifier(name));
        let on_cards: BTreeSet<usize> =
            rules.cards.iter().flat_map(|card| &card.traits).map(|it| it.id.index()).collect();
        let mut hooks = BTreeMap::new();
        for (index, definition) in rules.traits.iter().enumerate() {
            for hook in &definition.hooks {
                if let HookBody::Script(id) = hook.body {
                    hooks.insert(id, (hook.topic, on_cards.contains(&index)));
                }
            }
        }
        Self { rules, arities, properties, hooks }
    }

    /// `index` is the script's number; `None` for one typed at the prompt.
    pub fn check(&self, script: &Script, index: Option<usize>, ast: &AST) -> Vec<Problem> {
        let mut variables: BTreeSet<String> =
            ast.iter_fn_def().flat_map(|it| it.params.iter().map(ToString::to_string)).collect();
        variables.extend(GLOBALS.iter().map(|global| global.name.to_owned()));
        let mut problems = Vec::new();
        visit_usages(ast, |usage, at| {
            let checked = match usage {
                Usage::Local(name) => {
                    variables.insert(name.to_owned());
                    Ok(())
                }
                Usage::Call(call) if call.is_qualified() => self.qualified_call(script, index, call),
                Usage::Call(call) => self.call(script, index, ast, call, 0),
                Usage::Method(call) => self.call(script, index, ast, call, 1),
                Usage::PropertyOf(variable, name) => self.property_of(script, at, variable, name),
                Usage::Written(name) => self.written_property(script, name),
                Usage::Property(name) => self.property(script, name),
                Usage::Free(name) => self.free_variable(ast, &variables, name),
            };
            if let Err(problem) = checked {
                problems.push(script.place(problem, at));
            }
        });
        problems
    }

    /// Checks `script::function(...)`.
    fn qualified_call(&self, script: &Script, index: Option<usize>, call: &FnCallExpr) -> Result<()> {
        let lookup = self.rules.lookup(index.map(|_| script.pack));
        let module = self.rules.names.modules.find(call.namespace.root(), lookup.pack);
        let module = module.map_err(|problem| script.place(problem, call.namespace.position()))?;
        if self.is_unread(module) {
            return Ok(());
        }
        let name = format!("{}::{}", call.namespace.root(), call.name);
        lookup.function(0, &name, call.args.len()).map(drop)
    }

    fn written_property(&self, script: &Script, name: &str) -> Result<()> {
        if Property::named(self.rules, name).is_only_a_stat() && !may_be_map_key(script, name) {
            return Err(api::stat_is_fixed(name));
        }
        Ok(())
    }

    fn property(&self, script: &Script, name: &str) -> Result<()> {
        if self.properties.contains(name) || may_be_map_key(script, name) {
            return Ok(());
        }
        let known = Property::all(self.rules).into_keys();
        Err(Problem::new(format!("nothing has a stat, counter or role `{name}`"))
            .hint(did_you_mean(name, known)))
    }

    /// `variables` are those that the script declares anywhere, so far.
    fn free_variable(&self, ast: &AST, variables: &BTreeSet<String>, name: &str) -> Result<()> {
        if find_global(name).is_some() || ast.iter_fn_def().any(|function| function.name == name) {
            return Ok(());
        }
        if variables.contains(name) {
            return Err(Problem::new(format!("`{name}` cannot be seen from here")).hint(
                "a function, or a `|x| ...`, sees only its own values and variables; pass it in, or use a \
                 `for` loop",
            ));
        }
        let problem = Problem::new(format!("there is no variable `{name}`"));
        if self.rules.player(name).is_some() {
            return Err(
                problem.hint(format!("only `eval` has one for each player; write `player(\"{name}\")`"))
            );
        }
        Err(problem.hint(did_you_mean(name, variables)))
    }

    /// Checks a property of something whose kind is known: a global, or what a hook is given.
    fn property_of(&self, script: &Script, at: Position, variable: &str, name: &str) -> Result<()> {
        let rules = self.rules;
        let text = &script.source.text;
        let within = script
            .span(at)
            .and_then(|span| script.functions.iter().copied().rfind(|&id| rules[id].span <= span));
        let position = within.and_then(|id| rules[id].parameters.iter().position(|it| it == variable));
        if !self.properties.contains(name)
            || ["let ", "for ", "|"].iter().any(|word| text.contains(&format!("{word}{variable}")))
        {
            return Ok(());
        }
        let built_in = |of: &'static [&str]| api::built_in_properties(of);
        let roles = |roles: &'a [RoleId]| roles.iter().map(|role| rules.names.roles.name(role.index()));
        let (what, known): (&str, Vec<&str>) =
            match (variable, position, within.and_then(|id| self.hooks.get(&id))) {
                ("game", None, _) => (
                    "the game",
                    rules.names.counters[Scope::Game as usize].iter().chain(built_in(&["game"])).collect(),
                ),
                ("option", None, _) => ("`option`", rules.names.options.iter().collect()),
                ("me", Some(0), Some((_, true))) => {
                    ("a token or card", rules.token_fields().chain(built_in(&["token", "card"])).collect())
                }
                ("e", Some(_), Some((Topic::Before(event) | Topic::After(event), _))) => {
                    ("this event", roles(&rules[*event].roles).chain(built_in(&["e"])).collect())
                }
                (
                    "q",
                    Some(_),
                    Some((Topic::Widen(query) | Topic::Restrict(query) | Topic::Forbid(query), _)),
                ) => ("this query", roles(&rules[*query].roles).collect()),
                _ => return Ok(()),
            };
        if known.contains(&name) {
            Ok(())
        } else {
            Err(Problem::new(format!("{what} has no `{name}`")).hint(did_you_mean(name, known)))
        }
    }

    /// Whether a script has no functions only because it did not compile, which is reported already.
    fn is_unread(&self, module: usize) -> bool {
        let script = &self.rules.scripts[module];
        script.functions.is_empty() && script.source.text.contains("fn ")
    }

    /// `hidden` is 1 for a method call, whose first value is not among its arguments.
    fn call(
        &self,
        script: &Script,
        index: Option<usize>,
        ast: &AST,
        call: &FnCallExpr,
        hidden: usize,
    ) -> Result<()> {
        let name = call.name.as_str();
        let count = call.args.len() + hidden;
        let own: Vec<usize> =
            ast.iter_fn_def().filter(|it| it.name == name).map(|it| it.params.len() + hidden).collect();
        let natives: Vec<&Native> = api::natives().filter(|native| native.form.name() == name).collect();
        let native = natives.iter().find(|native| native.form.arities().contains(&count));
        match (own.contains(&count), native) {
            (true, Some(native)) if hidden == 1 => {
                let message =
                    format!("this would call this script's own `{name}`, not `{}`", native.form.text);
                return Err(Problem::new(message).hint("give your function another name"));
            }
            (true, _) => return Ok(()),
            (false, _) => {}
        }
        if let Some(native) = native {
            for (offset, argument) in call.args.iter().enumerate() {
                let Expr::StringConstant(word, at) = argument else { continue };
                let text = Text {
                    text: word.to_string(),
                    span: script.span(*at).map_or(script.source.span, |span| span.part(1..1 + word.len())),
                };
                let position = hidden + offset;
                let rest = (count - position - 1).saturating_sub(native.form.parameters_after_ellipsis());
                self.word(native.form.parameter(position), &text, index, script, rest)
                    .map_err(|problem| problem.at(text.span))?;
            }
            return Ok(());
        }
        let counts: BTreeSet<usize> =
            self.arities.get(name).into_iter().flatten().chain(&own).copied().collect();
        if counts.contains(&count) {
            return Ok(());
        }
        if counts.is_empty() {
            let hint = self.unknown_function_hint(ast, name);
            return Err(Problem::new(format!("there is no function `{name}`")).hint(hint));
        }
        let counts: Vec<String> = counts.iter().map(ToString::to_string).collect();
        let problem = Problem::new(format!("`{name}` takes {} values, not {count}", join(&counts, "or")));
        let forms: Vec<String> = natives.iter().map(|native| format!("`{}`", native.form.text)).collect();
        Err(if forms.is_empty() { problem } else { problem.hint(format!("write {}", join(&forms, "or"))) })
    }

    fn unknown_function_hint(&self, ast: &AST, name: &str) -> String {
        let modules = &self.rules.names.modules;
        let elsewhere = self
            .rules
            .functions
            .iter()
            .find(|function| function.name == name && function.script < modules.len());
        if let Some(function) = elsewhere {
            return format!("did you mean `{}::{name}`?", modules.name(function.script));
        }
        if self.properties.contains(name) {
            return format!("`{name}` is a property; write it with a dot and no brackets");
        }
        let own = ast.iter_fn_def().map(|function| function.name.to_string());
        match crate::text::nearest(name, self.arities.keys().cloned().chain(own)) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => "docs/scripts.md lists the functions".to_owned(),
        }
    }

    /// Checks a quoted word by the name of the parameter that it is given for. `rest` values follow it.
    fn word(
        &self,
        parameter: &str,
        word: &Text,
        index: Option<usize>,
        script: &Script,
        rest: usize,
    ) -> Result<()> {
        let rules = self.rules;
        let name = &*word.text;
        let lookup = rules.lookup(index.map(|_| script.pack));
        let roles = |roles: &[RoleId]| api::check_roles(rules, name, roles, rest);
        match parameter {
            "selector" | "cells" | "other_cells" | "tokens" => {
                Selector::compile(word, &lookup, &[]).map(drop)
            }
            "card" => lookup.any_card(name).map(drop),
            "trait" => lookup.trait_id(name).map(drop),
            "formation" => lookup.formation(name).map(drop),
            "pile" | "other_pile" => lookup.pile(name).map(drop),
            "die" => lookup.die(name).map(drop),
            "symbol" => lookup.symbol(name),
            "audience" => crate::state::SeenBy::parse(name).map(drop),
            "stat" | "other_stat" | "budget" => crate::formation::Vocabulary::field(&lookup, name).map(drop),
            "counter" => rules.names.counters[Scope::Player as usize].find(name, None).map(drop),
            "role" => rules.names.roles.find(name, None).map(drop),
            "duration" => rules.expiry(name, PlayerId::default(), 0, Millis::default()).map(drop),
            "heading" => api::heading(name).map(drop),
            "event" => roles(&rules[lookup.event(name)?].roles),
            "window" => roles(&rules[lookup.window(name)?].roles),
            "query" => roles(&rules[lookup.query(name)?].roles),
            "time" => api::signed_time(name).map(drop).ok_or_else(|| {
                Problem::new(format!("`{name}` is not a time")).hint("write `30s`, `1m30s` or `500ms`")
            }),
            "step"
                if name
                    .split_once("::")
                    .and_then(|(module, _)| rules.names.modules.get(module))
                    .is_some_and(|it| self.is_unread(it)) =>
            {
                Ok(())
            }
            "step" => lookup.function(index.unwrap_or(0), name, rest).map(drop),
            _ => Ok(()),
        }
    }
}

/// Whether the script may have a map of its own with this key, which a dot also reads.
fn may_be_map_key(script: &Script, name: &str) -> bool {
    script.source.text.contains(&format!("{name}:"))
}
