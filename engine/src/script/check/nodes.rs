//! Reads a function from top to bottom, working out the type of each node.

use super::entries::Purpose;
use super::facts::Fact;
use super::hints::with_fix;
use super::release;
use super::types::{Type, written};
use super::walker::{Operand, Use, Walker};
use crate::script::api::sorts::{COLLECTIONS, FLAG, FUNCTION, MAP, NOTHING, NUMBER, RANGE, WORD};
use crate::script::tree::{Branch, Call, CallStyle, Kind, Node, Slot, Switch};
use crate::state::Value;
use std::sync::Arc;

/// Nodes nested deeper than this are not followed.
const DEEPEST_NODE: usize = 200;

impl<'a> Walker<'a, '_> {
    pub fn read_function(&mut self) {
        let function = self.here.function;
        self.take_parameters();
        let last = self.walk(&function.body, self.use_of_result());
        let returned = last.or(self.flow.returned);
        self.facts.learn(Fact::Returned(self.here.id), returned);
        if self.is_reporting() {
            self.check_whole_answer(returned);
            self.check_changed_copies();
        }
    }

    fn use_of_result(&self) -> Use {
        match self.purpose() {
            None => Use::Value,
            Some(_) if self.flow.is_in_closure => Use::Value,
            Some(Purpose::Initiative) => Use::Answer,
            Some(purpose) if purpose.may_change_the_game() => Use::Dropped,
            Some(_) => Use::Answer,
        }
    }

    pub fn value(&mut self, node: &'a Node) -> Type<'a> {
        self.walk(node, Use::Value)
    }

    pub fn operand(&mut self, node: &'a Node) -> Operand<'a> {
        Operand { node, found: self.value(node) }
    }

    fn walk(&mut self, node: &'a Node, usage: Use) -> Type<'a> {
        self.findings.work += 1;
        if self.flow.depth >= DEEPEST_NODE {
            self.facts.are_abandoned = true;
            return Type::ANY;
        }
        self.flow.depth += 1;
        let found = match &node.kind {
            Kind::Block(statements) => self.block(statements, usage),
            Kind::If { branches, otherwise } => self.branches(branches, otherwise.as_deref(), usage),
            Kind::Switch(switch) => self.switch(switch, usage),
            _ => {
                let found = self.single(node);
                let found = if ends_on_nothing(node) { found.or_nothing() } else { found };
                self.check_use(Operand { node, found }, usage);
                found
            }
        };
        self.flow.depth -= 1;
        found
    }

    /// A node whose value is not that of one inside it.
    fn single(&mut self, node: &'a Node) -> Type<'a> {
        match &node.kind {
            Kind::Literal(value) => written(value, node.span, true),
            // Whoever sets a constant to `()` means others to give it a value.
            Kind::Constant { value: Value::Nothing, .. } => Type::ANY,
            Kind::Constant { value, .. } => written(value, node.span, false),
            Kind::Variable(slot) => self.read_variable(*slot),
            Kind::Unknown(name) => self.unknown_variable(name, node.span),
            Kind::This => self.this(node.span),
            Kind::List(items) => self.all(items).listed(),
            Kind::Map(entries) => self.map_literal(entries),
            Kind::Text(parts) => {
                self.all(parts);
                Type::of(WORD)
            }
            Kind::Not(only) => self.conditions(std::slice::from_ref(&**only)),
            Kind::And(parts) | Kind::Or(parts) => self.conditions(parts),
            Kind::Coalesce(parts) => self.first_that_is_something(parts),
            Kind::Negate(only) => {
                self.number(only);
                Type::of(NUMBER)
            }
            Kind::Range { from, to, .. } => {
                self.number(from);
                self.number(to);
                Type::of(RANGE)
            }
            Kind::Binary { operator, left, right } => self.binary(*operator, left, right, node.span),
            Kind::Property { subject, property, .. } => {
                let subject = self.operand(subject);
                self.property(subject, property, node.span)
            }
            Kind::Index { subject, index, .. } => {
                let subject = self.indexed(subject);
                let index = self.operand(index);
                self.item(subject, index, node.span)
            }
            Kind::Call(call) => self.call(call, node.span),
            Kind::Closure { parameters, body } => {
                self.closure(parameters, body, &[]);
                Type::of(FUNCTION)
            }
            Kind::Opaque(parts) => {
                self.all(parts);
                Type::ANY
            }
            _ => self.statement(node),
        }
    }

    fn statement(&mut self, node: &'a Node) -> Type<'a> {
        match &node.kind {
            Kind::Let { slot, value } => self.declare(*slot, value),
            Kind::Assign { target, operator, value } => self.assign(target, *operator, value, node.span),
            Kind::Loop { condition, body, .. } => return self.repeat(condition.as_deref(), body),
            Kind::For { item, counter, over, body } => return self.go_through(*item, *counter, over, body),
            Kind::Break(value) => {
                let was_unread = std::mem::replace(&mut self.flow.was_unread, true);
                let given = self.value_or_nothing(value.as_deref(), Use::Value);
                self.flow.was_unread = was_unread;
                self.flow.broken_with = self.flow.broken_with.or(given);
            }
            Kind::Return(value) => {
                let given = self.value_or_nothing(value.as_deref(), self.use_of_result());
                self.flow.returned = self.flow.returned.or(given);
            }
            Kind::Throw(value) => {
                self.value_or_nothing(value.as_deref(), Use::Value);
            }
            _ => {}
        }
        if leaves(node) { Type::NONE } else { Type::of(NOTHING) }
    }

    fn value_or_nothing(&mut self, node: Option<&'a Node>, usage: Use) -> Type<'a> {
        match node {
            Some(node) => self.walk(node, usage),
            None => Type::of(NOTHING),
        }
    }

    /// What any of some nodes may be.
    fn all(&mut self, nodes: &'a [Node]) -> Type<'a> {
        let mut found = Type::NONE;
        for node in nodes {
            found = found.or(self.value(node));
        }
        found
    }

    fn map_literal(&mut self, entries: &'a [(Arc<str>, Node)]) -> Type<'a> {
        for (_, value) in entries {
            self.value(value);
        }
        Type::of(MAP)
    }

    fn block(&mut self, statements: &'a [Node], usage: Use) -> Type<'a> {
        let was_unread = self.flow.was_unread;
        let mut has_left = false;
        let mut found = Type::of(NOTHING);
        for (position, statement) in statements.iter().enumerate() {
            let is_last = position + 1 == statements.len();
            self.flow.was_unread = was_unread || has_left || release::dropped_as_idle(statement, is_last);
            found = self.walk(statement, if is_last { usage } else { Use::Dropped });
            has_left |= leaves(statement);
        }
        self.flow.was_unread = was_unread;
        found
    }

    /// Notes that what follows is run or not by the value of a node.
    fn branch_on(&mut self, test: &Node) {
        self.flow.has_branched = true;
        self.note_mode(test);
        if self.is_reporting() && release::may_have_folded(test, self.here.function) {
            self.flow.was_unread = true;
        }
    }

    fn condition(&mut self, node: &'a Node) {
        let found = self.value(node).sorts;
        self.need(node, Type::of(FLAG));
        if self.is_wrong(found, FLAG) {
            let message = format!("this should be true or false, but is {}", found.noun());
            self.report(with_fix(message, found, FLAG, "compare it with something"), node.span);
        }
        self.branch_on(node);
    }

    fn conditions(&mut self, parts: &'a [Node]) -> Type<'a> {
        let was_unread = self.flow.was_unread;
        for part in parts {
            self.condition(part);
        }
        self.flow.was_unread = was_unread;
        Type::of(FLAG)
    }

    fn first_that_is_something(&mut self, parts: &'a [Node]) -> Type<'a> {
        let Some((last, earlier)) = parts.split_last() else { return Type::ANY };
        let was_before_default = std::mem::replace(&mut self.flow.is_before_default, true);
        let found = self.all(earlier).without_nothing();
        self.flow.is_before_default = was_before_default;
        self.flow.has_branched = true;
        let was_unread = self.flow.was_unread;
        self.flow.was_unread |=
            earlier.iter().any(|part| matches!(part.kind, Kind::Literal(_) | Kind::Constant { .. }));
        let default = self.value(last);
        self.flow.was_unread = was_unread;
        found.or(default)
    }

    fn branches(&mut self, branches: &'a [Branch], otherwise: Option<&'a Node>, usage: Use) -> Type<'a> {
        let was_unread = self.flow.was_unread;
        let mut found = Type::NONE;
        for branch in branches {
            self.condition(&branch.condition);
            found = found.or(self.walk(&branch.body, usage));
        }
        found = found.or(self.value_or_nothing(otherwise, usage));
        self.flow.was_unread = was_unread;
        found
    }

    fn switch(&mut self, switch: &'a Switch, usage: Use) -> Type<'a> {
        let was_unread = self.flow.was_unread;
        let subject = self.operand(&switch.subject);
        self.check_labels(subject, switch);
        self.branch_on(subject.node);
        let mut found = Type::NONE;
        for arm in &switch.arms {
            if let Some(guard) = &arm.guard {
                self.condition(guard);
            }
            found = found.or(self.walk(&arm.body, usage));
        }
        found = found.or(self.value_or_nothing(switch.otherwise.as_deref(), usage));
        self.flow.was_unread = was_unread;
        found
    }

    fn repeat(&mut self, condition: Option<&'a Node>, body: &'a Node) -> Type<'a> {
        let Some(condition) = condition else { return self.loop_body(body) };
        let was_unread = self.flow.was_unread;
        self.condition(condition);
        let found = self.loop_body(body);
        self.flow.was_unread = was_unread;
        found.or(Type::of(NOTHING))
    }

    fn go_through(&mut self, item: Slot, counter: Option<Slot>, over: &'a Node, body: &'a Node) -> Type<'a> {
        let found = self.value(over);
        self.need(over, Type::of(COLLECTIONS));
        if self.is_wrong(found.sorts, COLLECTIONS) {
            let message = format!("`for` goes through a list, a set or a range, not {}", found.sorts.noun());
            let problem =
                with_fix(message, found.sorts, COLLECTIONS, "give it a set, such as `tokens(\"...\")`");
            self.report(problem, over.span);
        }
        self.check_variable_name(item);
        self.store(item, found.member());
        if let Some(counter) = counter {
            self.store(counter, Type::of(NUMBER));
        }
        self.loop_body(body).or(Type::of(NOTHING))
    }

    /// Gives what the loop is broken with.
    fn loop_body(&mut self, body: &'a Node) -> Type<'a> {
        self.flow.has_branched = true;
        let outer = std::mem::take(&mut self.flow.broken_with);
        self.walk(body, Use::Dropped);
        std::mem::replace(&mut self.flow.broken_with, outer)
    }

    /// What a closure gives when it is called with these. Any other parameter may be anything.
    pub fn closure(&mut self, parameters: &[Slot], body: &'a Node, given: &[Type<'a>]) -> Type<'a> {
        for (position, &slot) in parameters.iter().enumerate() {
            self.store(slot, given.get(position).copied().unwrap_or(Type::ANY));
        }
        self.flow.has_branched = true;
        let was_in_closure = std::mem::replace(&mut self.flow.is_in_closure, true);
        let outer = std::mem::take(&mut self.flow.returned);
        let last = self.value(body);
        self.flow.is_in_closure = was_in_closure;
        last.or(std::mem::replace(&mut self.flow.returned, outer))
    }
}

/// Whether what follows a statement in its block is never reached.
fn leaves(node: &Node) -> bool {
    matches!(node.kind, Kind::Return(_) | Kind::Throw(_) | Kind::Break(_) | Kind::Continue)
}

/// Whether a node is a link in a chain that has a `?.` at or before it.
fn ends_on_nothing(mut node: &Node) -> bool {
    loop {
        node = match &node.kind {
            Kind::Property { is_optional: true, .. }
            | Kind::Index { is_optional: true, .. }
            | Kind::Call(Call { style: CallStyle::OptionalMethod, .. }) => return true,
            Kind::Property { subject, .. } | Kind::Index { subject, .. } => &**subject,
            Kind::Call(Call { style: CallStyle::Method, arguments, .. }) if !arguments.is_empty() => {
                &arguments[0]
            }
            _ => return false,
        };
    }
}
