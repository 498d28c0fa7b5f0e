//! Turns Rhai's tree of a script into ours, looking each name up once.

use super::api::{Property, find_native};
use super::caller::Caller;
use super::constants::Constant;
use super::convert::exact_value;
use super::globals::find_global;
use super::source::Source;
use super::tree::{
    Arm, Branch, Call, CallStyle, Callee, Declaration, FunctionTree, Kind, Node, Operator, ScriptTree, Slot,
    Switch,
};
use super::{library, rewrite};
use crate::pack::{Rules, Script};
use crate::play::copy_cost;
use crate::state::{FunctionId, Value};
use crate::text::Span;
use crate::work::{LoadMeter, cost};
use rhai::{
    AST, ASTFlags, ASTNode, BinaryExpr, Dynamic, Expr, FlowControl, FnCallExpr, FnPtr, Module, Position,
    RangeCase, ScriptFuncDef, Shared, Stmt, StmtBlock, SwitchCasesCollection,
};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::Arc;

/// What scripts' names have been found to mean, shared so that each is looked up once.
#[derive(Default)]
pub(super) struct Properties(FxHashMap<String, Arc<Property>>);

/// A script as Rhai has read it.
pub(super) struct Parsed<'a> {
    pub script: &'a Script,
    pub caller: Caller,
    pub source: &'a Source,
    pub ast: &'a AST,
    pub constants: &'a [Constant],
    /// If it stops the load, the tree is of no use.
    pub meter: &'a LoadMeter,
}

pub(super) fn resolve(rules: &Rules, parsed: &Parsed<'_>, properties: &mut Properties) -> ScriptTree {
    let script = parsed.script;
    let mut resolver = Resolver {
        rules,
        parsed,
        properties,
        own: script
            .functions
            .iter()
            .map(|&id| ((&*rules[id].name, rules[id].parameters.len()), id))
            .collect(),
        definitions: parsed.ast.iter_fn_def().map(|function| (function.name.as_str(), function)).collect(),
        constants: parsed
            .constants
            .iter()
            .map(|constant| (&*constant.name, exact_value(&constant.value)))
            .collect(),
        variables: Vec::new(),
        in_scope: Vec::new(),
        surroundings: Vec::new(),
        for_rhai: rewrite::Notes::default(),
        last_span: script.source.span,
    };
    let mut functions = Vec::new();
    // Rhai makes a function of each closure, under a name with a `$`.
    for function in parsed.ast.iter_fn_def().filter(|function| !function.name.contains('$')) {
        let id = resolver.own.get(&(function.name.as_str(), function.params.len())).copied();
        resolver.last_span = id.map_or(script.source.span, |id| rules[id].span);
        let span = resolver.last_span;
        let body = Node { kind: Kind::Block(resolver.function(function).1), span };
        let mut variables = std::mem::take(&mut resolver.variables);
        variables.shrink_to_fit();
        functions.push(FunctionTree { id, variables, parameters: function.params.len(), body });
    }
    functions.sort_by_key(|function| function.id);
    functions.shrink_to_fit();
    let declaration = |constant: &Constant| Declaration {
        name: constant.name.clone(),
        span: constant.span,
        is_constant: true,
        is_captured: false,
    };
    let constants = parsed.constants.iter().map(declaration).collect();
    ScriptTree {
        index: parsed.caller.index,
        pack: parsed.caller.pack,
        is_broken: false,
        constants,
        functions,
        for_rhai: resolver.for_rhai,
    }
}

struct Resolver<'a> {
    rules: &'a Rules,
    parsed: &'a Parsed<'a>,
    properties: &'a mut Properties,
    /// The script's functions, by name and count of parameters.
    own: BTreeMap<(&'a str, usize), FunctionId>,
    definitions: BTreeMap<&'a str, &'a Shared<ScriptFuncDef>>,
    /// `None` for one that only Rhai can hold.
    constants: BTreeMap<&'a str, Option<Value>>,
    /// Those of the function in hand.
    variables: Vec<Declaration>,
    /// The variables that can be seen from here, innermost last.
    in_scope: Vec<Slot>,
    /// What is round each closure that is being read, innermost last.
    surroundings: Vec<Surroundings>,
    for_rhai: rewrite::Notes,
    /// For the few nodes that Rhai gives no position.
    last_span: Span,
}

struct Surroundings {
    /// The variables that can be seen from just outside the closure.
    in_scope: Vec<Slot>,
    /// The closure's own copy of each of those that it uses, with the original.
    copies: Vec<(Slot, Slot)>,
}

impl Resolver<'_> {
    fn span(&mut self, position: Position) -> Span {
        if let Some(span) = self.parsed.source.span(self.parsed.script, position) {
            self.last_span = span;
        }
        self.last_span
    }

    fn node(&mut self, kind: Kind, position: Position) -> Node {
        Node { kind, span: self.span(position) }
    }

    fn declare(&mut self, name: &str, span: Span, is_constant: bool) -> Slot {
        let slot = Slot(self.variables.len());
        self.variables.push(Declaration { name: name.to_owned(), span, is_constant, is_captured: false });
        self.in_scope.push(slot);
        slot
    }

    /// The parameters and statements of a function or closure.
    fn function(&mut self, function: &Shared<ScriptFuncDef>) -> (Vec<Slot>, Vec<Node>) {
        let span = self.last_span;
        let parameters = function.params.iter().map(|name| self.declare(name, span, false)).collect();
        // Walking a tree of just this function is the one way that Rhai gives to its statements.
        let mut alone = Module::new();
        alone.set_script_fn(Shared::clone(function));
        let mut statements = Vec::new();
        AST::new_from_module(alone).walk(&mut |path: &[ASTNode<'_>]| {
            if let [ASTNode::Stmt(statement)] = path {
                statements.push(self.statement(statement));
            }
            true
        });
        self.in_scope.clear();
        statements.shrink_to_fit();
        (parameters, statements)
    }

    fn block(&mut self, block: &StmtBlock) -> Node {
        let span = self.span(block.position());
        let outer = self.in_scope.len();
        let statements = block.iter().map(|statement| self.statement(statement)).collect();
        self.in_scope.truncate(outer);
        Node { kind: Kind::Block(statements), span }
    }

    fn boxed(&mut self, expr: &Expr) -> Box<Node> {
        Box::new(self.expression(expr))
    }

    fn each<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Vec<Node> {
        exprs.into_iter().map(|expr| self.expression(expr)).collect()
    }

    fn statement(&mut self, statement: &Stmt) -> Node {
        let kind = match statement {
            Stmt::Expr(expr) => return self.expression(expr),
            Stmt::Block(block) => return self.block(block),
            Stmt::FnCall(call, position) => return self.call(call, *position),
            Stmt::Assignment(assignment) => {
                let (operation, BinaryExpr { lhs, rhs }) = &**assignment;
                let operator =
                    operation.get_op_assignment_info().and_then(|(.., symbol)| Operator::parse(symbol));
                let kind = Kind::Assign { target: self.boxed(lhs), operator, value: self.boxed(rhs) };
                return self.node(kind, operation.position());
            }
            Stmt::Noop(_) => Kind::Block(vec![]),
            Stmt::Var(declaration, flags, _) => {
                let value = self.boxed(&declaration.1);
                let span = self.span(declaration.0.pos);
                Kind::Let {
                    slot: self.declare(&declaration.0.name, span, flags.contains(ASTFlags::CONSTANT)),
                    value,
                }
            }
            Stmt::If(first, _) => self.branches(first),
            Stmt::Switch(switch, position) => {
                if let Some(offset) = self.parsed.source.offset(*position) {
                    self.for_rhai.labels.insert(offset, rewrite::label_list(&switch.1));
                }
                Kind::Switch(self.switch(&switch.0, &switch.1))
            }
            Stmt::While(flow, _) => {
                let condition =
                    if matches!(flow.expr, Expr::Unit(_)) { None } else { Some(self.boxed(&flow.expr)) };
                Kind::Loop { condition, body: Box::new(self.block(&flow.body)), tests_first: true }
            }
            Stmt::Do(flow, flags, position) => {
                let body = Box::new(self.block(&flow.body));
                let mut condition = self.boxed(&flow.expr);
                if flags.contains(ASTFlags::NEGATED) {
                    condition = Box::new(self.node(Kind::Not(condition), *position));
                }
                Kind::Loop { condition: Some(condition), body, tests_first: false }
            }
            Stmt::For(parts, _) => {
                let (item, counter, flow) = &**parts;
                let over = self.boxed(&flow.expr);
                let outer = self.in_scope.len();
                let span = self.span(item.pos);
                let counter = counter.as_ref().map(|counter| self.declare(&counter.name, span, false));
                let item = self.declare(&item.name, span, false);
                let body = Box::new(self.block(&flow.body));
                self.in_scope.truncate(outer);
                Kind::For { item, counter, over, body }
            }
            Stmt::BreakLoop(value, flags, _) if flags.contains(ASTFlags::BREAK) => {
                Kind::Break(value.as_deref().map(|value| self.boxed(value)))
            }
            Stmt::BreakLoop(..) => Kind::Continue,
            Stmt::Return(value, flags, _) => {
                let value = value.as_deref().map(|value| self.boxed(value));
                if flags.contains(ASTFlags::BREAK) { Kind::Throw(value) } else { Kind::Return(value) }
            }
            _ => Kind::Opaque(vec![]),
        };
        self.node(kind, statement.position())
    }

    /// Rhai nests each `else if` inside the last, and here they stand side by side.
    fn branches(&mut self, mut flow: &FlowControl) -> Kind {
        let mut branches = Vec::with_capacity(1);
        loop {
            branches.push(Branch { condition: self.expression(&flow.expr), body: self.block(&flow.body) });
            match flow.branch.statements() {
                [Stmt::If(next, _)] => flow = next,
                [] => return Kind::If { branches, otherwise: None },
                _ => return Kind::If { branches, otherwise: Some(Box::new(self.block(&flow.branch))) },
            }
        }
    }

    fn switch(&mut self, subject: &Expr, cases: &SwitchCasesCollection) -> Switch {
        let subject = self.boxed(subject);
        let mut arms = Vec::new();
        for BinaryExpr { lhs: guard, rhs: body } in &cases.expressions {
            let guard = if matches!(guard, Expr::BoolConstant(true, _)) {
                None
            } else {
                Some(self.expression(guard))
            };
            arms.push(Arm { labels: vec![], ranges: vec![], guard, body: self.expression(body) });
        }
        for (label, indexes) in rewrite::labels(cases) {
            for &index in indexes {
                let label = self.label(label, arms[index].guard.as_ref().unwrap_or(&arms[index].body).span);
                arms[index].labels.push(label);
            }
        }
        for range in &cases.ranges {
            let (numbers, index) = match range {
                RangeCase::ExclusiveInt(numbers, index) => {
                    (numbers.start..=numbers.end.saturating_sub(1), index)
                }
                RangeCase::InclusiveInt(numbers, index) => (numbers.clone(), index),
            };
            arms[*index].ranges.push(numbers);
        }
        let otherwise = cases.def_case.map(|index| Box::new(arms.remove(index).body));
        Switch { subject, arms, otherwise }
    }

    /// Rhai keeps no position for a label, so a word is looked for just before its arm.
    fn label(&self, label: &Dynamic, arm: Span) -> Node {
        const FURTHEST: usize = 400;
        let own = &self.parsed.script.source;
        let end = own.text.floor_char_boundary(arm.start.saturating_sub(own.span.start) as usize);
        let start = own.text.floor_char_boundary(end.saturating_sub(FURTHEST));
        let quoted = format!("\"{label}\"");
        let found = own.text[start..end].rfind(&quoted).filter(|_| label.is_string());
        let span = found.map_or(arm, |offset| own.span.part(start + offset..start + offset + quoted.len()));
        Node { kind: exact_value(label).map_or(Kind::Opaque(vec![]), Kind::Literal), span }
    }

    fn expression(&mut self, expr: &Expr) -> Node {
        let kind = match expr {
            Expr::Stmt(block) => return self.block(block),
            Expr::FnCall(call, position) => return self.call(call, *position),
            Expr::Dot(chain, ..) | Expr::Index(chain, ..) => return self.chain(expr, chain),
            Expr::Unit(_) => Kind::Literal(Value::Nothing),
            Expr::BoolConstant(flag, _) => Kind::Literal((*flag).into()),
            Expr::IntegerConstant(number, _) => Kind::Literal((*number).into()),
            Expr::StringConstant(word, _) => Kind::Literal(Value::word(word)),
            Expr::DynamicConstant(value, position) => self.closure(value, *position),
            Expr::InterpolatedString(parts, _) => Kind::Text(self.each(parts)),
            Expr::Array(items, _) => Kind::List(self.each(items)),
            Expr::Map(entries, _) => Kind::Map(
                entries.0.iter().map(|(key, value)| (key.as_str().into(), self.expression(value))).collect(),
            ),
            Expr::Variable(variable, ..) if variable.2.is_empty() => self.variable(&variable.1),
            Expr::Variable(variable, ..) => Kind::Unknown(format!("{}::{}", variable.2.root(), variable.1)),
            Expr::ThisPtr(_) => Kind::This,
            Expr::And(parts, _) => Kind::And(self.each(parts.iter())),
            Expr::Or(parts, _) => Kind::Or(self.each(parts.iter())),
            Expr::Coalesce(parts, _) => Kind::Coalesce(self.each(parts.iter())),
            _ => Kind::Opaque(vec![]),
        };
        self.node(kind, expr.position())
    }

    fn innermost<'s>(&self, name: &str, slots: impl DoubleEndedIterator<Item = &'s Slot>) -> Option<Slot> {
        slots.copied().rfind(|slot| self.variables[slot.0].name == name)
    }

    /// The copy that the closure at a depth has of a variable around it, which is made when it is first used.
    fn captured(&mut self, name: &str, depth: usize) -> Option<Slot> {
        let depth = depth.checked_sub(1)?;
        let around = &self.surroundings[depth];
        if let Some(copy) = self.innermost(name, around.copies.iter().map(|(copy, _)| copy)) {
            return Some(copy);
        }
        let original = self.innermost(name, around.in_scope.iter()).or_else(|| self.captured(name, depth))?;
        let copy = Slot(self.variables.len());
        self.variables.push(Declaration {
            name: name.to_owned(),
            span: self.last_span,
            is_constant: false,
            is_captured: true,
        });
        self.surroundings[depth].copies.push((copy, original));
        Some(copy)
    }

    fn variable(&mut self, name: &str) -> Kind {
        if let Some(slot) = self
            .innermost(name, self.in_scope.iter())
            .or_else(|| self.captured(name, self.surroundings.len()))
        {
            return Kind::Variable(slot);
        }
        let value = match (self.constants.get(name), find_global(name)) {
            (Some(Some(value)), _) => {
                let meter = self.parsed.meter;
                if !meter.may_go_on() || !meter.affords(cost::load::CONSTANT_COPIES * copy_cost(value)) {
                    return Kind::Opaque(vec![]);
                }
                value.clone()
            }
            (None, Some(global)) => global.value.clone(),
            (None, None) if !self.definitions.contains_key(name) => return Kind::Unknown(name.to_owned()),
            _ => return Kind::Opaque(vec![]),
        };
        Kind::Constant { name: name.to_owned(), value }
    }

    fn closure(&mut self, value: &Dynamic, position: Position) -> Kind {
        let definition =
            value.read_lock::<FnPtr>().and_then(|pointer| self.definitions.get(pointer.fn_name()).copied());
        let Some(definition) = definition else {
            return exact_value(value).map_or(Kind::Opaque(vec![]), Kind::Literal);
        };
        let span = self.span(position);
        self.surroundings
            .push(Surroundings { in_scope: std::mem::take(&mut self.in_scope), copies: Vec::new() });
        let (parameters, own_statements) = self.function(definition);
        let mut statements = Vec::new();
        if let Some(Surroundings { in_scope, copies }) = self.surroundings.pop() {
            self.in_scope = in_scope;
            for (slot, original) in copies {
                let value = Box::new(Node { kind: Kind::Variable(original), span });
                statements.push(Node { kind: Kind::Let { slot, value }, span });
                if let Some(offset) = self.parsed.source.offset(position) {
                    self.for_rhai
                        .captures
                        .entry(offset)
                        .or_default()
                        .push(self.variables[slot.0].name.clone());
                }
            }
        }
        statements.extend(own_statements);
        Kind::Closure { parameters, body: Box::new(Node { kind: Kind::Block(statements), span }) }
    }

    /// Rhai holds a chain as its first value and then all the rest, and here each link holds those before it.
    fn chain<'e>(&mut self, mut whole: &'e Expr, mut parts: &'e BinaryExpr) -> Node {
        let mut subject = self.expression(&parts.lhs);
        if matches!(parts.lhs, Expr::Dot(..) | Expr::Index(..)) {
            // It was in brackets, and so is worked out apart.
            subject = Node { span: subject.span, kind: Kind::Block(vec![subject]) };
        }
        loop {
            match &parts.rhs {
                rest @ (Expr::Dot(next, ..) | Expr::Index(next, ..))
                    if !whole.options().contains(ASTFlags::BREAK) =>
                {
                    subject = self.link(subject, whole, &next.lhs);
                    whole = rest;
                    parts = next;
                }
                last => return self.link(subject, whole, last),
            }
        }
    }

    /// `joint` is the dot or the index whose right side begins with the link.
    fn link(&mut self, subject: Node, joint: &Expr, link: &Expr) -> Node {
        let is_optional = joint.options().contains(ASTFlags::NEGATED);
        let kind = match (joint, link) {
            (Expr::Index(..), index) => {
                Kind::Index { subject: Box::new(subject), index: self.boxed(index), is_optional }
            }
            (_, Expr::Property(names, _)) => {
                let known = self.properties.0.entry(names.2.to_string());
                let property =
                    Arc::clone(known.or_insert_with(|| Arc::new(Property::named(self.rules, &names.2))));
                Kind::Property { subject: Box::new(subject), property, is_optional }
            }
            (_, Expr::MethodCall(call, _)) => {
                let mut arguments = Vec::with_capacity(1 + call.args.len());
                arguments.push(subject);
                arguments.extend(self.each(&call.args));
                let style = if is_optional { CallStyle::OptionalMethod } else { CallStyle::Method };
                let callee = self.callee(&call.name, call.args.len(), arguments.len());
                Kind::Call(Call { name: call.name.to_string(), callee, arguments, style })
            }
            _ => Kind::Opaque(vec![subject]),
        };
        self.node(kind, link.start_position())
    }

    /// A function of the script's own has `parameters`, and any other is given `count` values.
    fn callee(&self, name: &str, parameters: usize, count: usize) -> Callee {
        if let Some(&id) = self.own.get(&(name, parameters)) {
            Callee::Own(id)
        } else if let Some(native) = find_native(name, count) {
            Callee::Native(native)
        } else if library::has(name, count) {
            Callee::Library
        } else {
            Callee::Missing { script: None }
        }
    }

    /// The function of another script that has a name and so many parameters.
    fn function_of(&self, script: &str, name: &str, count: usize) -> Option<FunctionId> {
        let rules = self.rules;
        let script = rules.names.modules.lookup(script, self.parsed.caller.pack).ok()??;
        let mut functions = rules.scripts[script].functions.iter().copied();
        functions.find(|&id| rules[id].name == name && rules[id].parameters.len() == count)
    }

    fn call(&mut self, call: &FnCallExpr, position: Position) -> Node {
        let name = call.name.to_string();
        let arguments = self.each(&call.args);
        let count = arguments.len();
        let kind = if call.capture_parent_scope {
            Kind::Opaque(arguments)
        } else if call.is_qualified() {
            let script = call.namespace.root();
            self.for_rhai.scripts_called.insert(script.to_owned());
            let callee = match self.function_of(script, &name, count) {
                Some(id) => Callee::Other(id),
                None => Callee::Missing {
                    script: Some(Box::new((script.to_owned(), self.span(call.namespace.position())))),
                },
            };
            Kind::Call(Call { name, callee, arguments, style: CallStyle::Function })
        } else if rhai::is_valid_identifier(&name) {
            Kind::Call(Call {
                callee: self.callee(&name, count, count),
                name,
                arguments,
                style: CallStyle::Function,
            })
        } else {
            operation(&name, arguments)
        };
        self.node(kind, position)
    }
}

fn operation(symbol: &str, operands: Vec<Node>) -> Kind {
    let operands = match <[Node; 2]>::try_from(operands) {
        Ok(both) => {
            let [left, right] = both.map(Box::new);
            return match (Operator::parse(symbol), symbol) {
                (Some(operator), _) => Kind::Binary { operator, left, right },
                (None, ".." | "..=") => Kind::Range { from: left, to: right, is_inclusive: symbol == "..=" },
                (None, _) => Kind::Opaque(vec![*left, *right]),
            };
        }
        Err(operands) => operands,
    };
    match (<[Node; 1]>::try_from(operands), symbol) {
        (Ok([only]), "!") => Kind::Not(Box::new(only)),
        (Ok([only]), "-") => Kind::Negate(Box::new(only)),
        (Ok([only]), _) => Kind::Opaque(vec![only]),
        (Err(operands), _) => Kind::Opaque(operands),
    }
}
