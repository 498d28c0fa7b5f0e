//! Turns a function's tree into [`Code`]. `None` always means that the function is left to Rhai.

use super::code::{
    Arm, Binary, Code, Counted, FastFunction, For, If, Loop, MapLiteral, Over, Parts, Range, Switch, Test,
};
use crate::script::api::Quoted;
use crate::script::caller::Caller;
use crate::script::tree::{self, Callee, FunctionTree, Kind, Node, Operator, Slot};
use crate::state::{FunctionId, Value};
use crate::text::Span;
use crate::work::cost;

/// Rhai has a limit on variables. A function that could come near it is left for Rhai to count.
const MOST_VARIABLES: usize = 200;

/// Statements are counted together, ahead of time, until they come to this much. So ordinary scripts pay
/// little for the counting, and none pays much for statements that it does not reach.
const MOST_COUNTED_AHEAD: u64 = 24 * cost::OPERATION;

pub(super) struct Lowering<'a> {
    pub function: &'a FunctionTree,
    /// The function's variables, and then the slots that hold values for a moment.
    slots: usize,
    pub callees: Vec<FunctionId>,
    /// Each mention of a variable so far.
    pub mentions: Vec<Mention>,
    /// How many closures are round the node in hand.
    pub closures: usize,
    /// The work of what has been lowered since the nearest place at which work is counted.
    pub cost: u64,
}

pub(super) struct Mention {
    pub slot: Slot,
    pub is_change: bool,
}

pub(super) fn lower(function: &FunctionTree, caller: Caller) -> Option<FastFunction> {
    if function.variables.len() > MOST_VARIABLES {
        return None;
    }
    let slots = function.variables.len();
    let mut lowering =
        Lowering { function, slots, callees: vec![], mentions: vec![], closures: 0, cost: cost::STEP };
    let body = lowering.code(&function.body)?;
    Some(FastFunction {
        id: function.id,
        caller,
        slots: lowering.slots,
        body,
        cost: lowering.cost,
        callees: lowering.callees,
    })
}

/// For each operand that is a quoted word, a place to keep what it means.
pub(super) fn quoted<'c>(operands: impl IntoIterator<Item = &'c Code>, span: Span) -> Vec<Option<Quoted>> {
    let mut all = Vec::new();
    for (position, operand) in operands.into_iter().enumerate() {
        if let Code::Literal(Value::Word(_)) = operand {
            all.resize_with(position, || None);
            all.push(Some(Quoted::new(span)));
        }
    }
    all
}

impl Lowering<'_> {
    pub fn spare_slot(&mut self) -> usize {
        self.slots += 1;
        self.slots - 1
    }

    /// Lowers what is done again and again, and gives the work of one turn.
    pub fn repeated<T>(&mut self, lower: impl FnOnce(&mut Self) -> Option<T>) -> Option<(T, u64)> {
        let outer = std::mem::replace(&mut self.cost, cost::OPERATION);
        let lowered = lower(self)?;
        Some((lowered, std::mem::replace(&mut self.cost, outer)))
    }

    pub fn code(&mut self, node: &Node) -> Option<Code> {
        let span = node.span;
        self.cost += cost::OPERATION;
        Some(match &node.kind {
            Kind::Literal(value) | Kind::Constant { value, .. } => Code::Literal(value.clone()),
            Kind::Variable(slot) => {
                self.mentions.push(Mention { slot: *slot, is_change: false });
                Code::Slot(slot.0)
            }
            Kind::This if self.closures == 0 => Code::This(span),
            Kind::List(items) => Code::List(Box::new(Parts { parts: self.operands(items)?, span })),
            Kind::Text(parts) => Code::Text(Box::new(Parts { parts: self.operands(parts)?, span })),
            Kind::Map(entries) => {
                let keys = entries.iter().map(|(key, _)| key.clone()).collect();
                let parts = self.operands(entries.iter().map(|(_, value)| value))?;
                Code::Map(Box::new(MapLiteral { keys, values: Parts { parts, span } }))
            }
            Kind::Not(only) => Code::Not(Box::new(Test { code: self.code(only)?, span })),
            Kind::Negate(only) => Code::Negate(Box::new(Test { code: self.code(only)?, span })),
            Kind::Binary { operator, left, right } => self.binary(*operator, left, right, span)?,
            Kind::And(parts) => Code::And(self.tests(parts)?),
            Kind::Or(parts) => Code::Or(self.tests(parts)?),
            Kind::Coalesce(parts) => self.coalesce(parts)?,
            Kind::Property { .. } | Kind::Index { .. } | Kind::Call(_) => self.chain(node, false)?,
            Kind::Let { slot, value } => Code::Store(slot.0, Box::new(self.code(value)?)),
            Kind::Assign { target, operator, value } => self.assignment(target, *operator, value, span)?,
            Kind::Block(statements) => self.block(statements)?,
            Kind::If { branches, otherwise } => {
                let mut lowered = Vec::with_capacity(branches.len());
                for branch in branches {
                    lowered.push((self.test(&branch.condition)?, self.code(&branch.body)?));
                }
                Code::If(Box::new(If { branches: lowered, otherwise: self.or_nothing(otherwise)? }))
            }
            Kind::Switch(switch) => self.switch(switch, span)?,
            Kind::Loop { condition, body, tests_first } => {
                let ((condition, body), cost) = self.repeated(|lowering| {
                    Some((lowering.optional_test(condition.as_deref())?, lowering.code(body)?))
                })?;
                Code::Loop(Box::new(Loop { condition, tests_first: *tests_first, body, cost, span }))
            }
            Kind::For { item, counter, over, body } => {
                let over = self.over(over)?;
                let counter = counter.map(|counter| counter.0);
                let (body, cost) = self.repeated(|lowering| lowering.code(body))?;
                Code::For(Box::new(For { item: item.0, counter, over, body, cost, span }))
            }
            Kind::Break(value) => Code::Break(Box::new(self.or_nothing(value)?)),
            Kind::Continue => Code::Continue,
            Kind::Return(value) => Code::Return(Box::new(self.or_nothing(value)?)),
            Kind::Throw(value) => Code::Throw(Box::new(Test { code: self.or_nothing(value)?, span })),
            Kind::This | Kind::Unknown(_) | Kind::Range { .. } | Kind::Closure { .. } | Kind::Opaque(_) => {
                return None;
            }
        })
    }

    /// Values that are all worked out before any is used.
    pub fn operands<'n>(&mut self, nodes: impl IntoIterator<Item = &'n Node>) -> Option<Vec<Code>> {
        let nodes = nodes.into_iter();
        let mut starts = Vec::new();
        let mut operands = Vec::with_capacity(nodes.size_hint().0);
        for node in nodes {
            starts.push(self.mentions.len());
            operands.push(self.code(node)?);
        }
        if self.interfere(&starts) { None } else { Some(operands) }
    }

    /// Whether one operand changes a variable that another uses, as in `x + { x += 1; x }`. Rhai reads some
    /// variables early and some late. `starts` is where the mentions of each operand begin.
    pub fn interfere(&self, starts: &[usize]) -> bool {
        let Some(&first) = starts.first() else { return false };
        for (index, &start) in starts.iter().enumerate() {
            let end = starts.get(index + 1).copied().unwrap_or(self.mentions.len());
            for change in self.mentions[start..end].iter().filter(|mention| mention.is_change) {
                let mut others = self.mentions[first..start].iter().chain(&self.mentions[end..]);
                if others.any(|other| other.slot == change.slot) {
                    return true;
                }
            }
        }
        false
    }

    fn binary(&mut self, operator: Operator, left: &Node, right: &Node, span: Span) -> Option<Code> {
        let [left, right] = self.operands([left, right])?.try_into().ok()?;
        let binary = Box::new(Binary { operator, quoted: quoted([&left, &right], span), left, right, span });
        Some(if operator.compares() { Code::Compare(binary) } else { Code::Combine(binary) })
    }

    fn test(&mut self, node: &Node) -> Option<Test> {
        Some(Test { code: self.code(node)?, span: node.span })
    }

    fn tests(&mut self, nodes: &[Node]) -> Option<Vec<Test>> {
        let mut tests = Vec::with_capacity(nodes.len());
        for node in nodes {
            tests.push(self.test(node)?);
        }
        Some(tests)
    }

    #[expect(clippy::option_option, reason = "the outer one is this file's sign for what is left to Rhai")]
    fn optional_test(&mut self, node: Option<&Node>) -> Option<Option<Test>> {
        match node {
            Some(node) => self.test(node).map(Some),
            None => Some(None),
        }
    }

    fn or_nothing(&mut self, node: &Option<Box<Node>>) -> Option<Code> {
        match node {
            Some(node) => self.code(node),
            None => Some(Code::NOTHING),
        }
    }

    fn block(&mut self, statements: &[Node]) -> Option<Code> {
        match statements {
            [] => Some(Code::NOTHING),
            [only] => self.statement(only),
            _ => {
                let mut lowered = Vec::with_capacity(statements.len());
                for statement in statements {
                    lowered.push(self.statement(statement)?);
                }
                Some(Code::Block(lowered))
            }
        }
    }

    fn statement(&mut self, node: &Node) -> Option<Code> {
        let ahead = std::mem::take(&mut self.cost);
        let code = self.code(node)?;
        let cost = self.cost;
        if cost <= MOST_COUNTED_AHEAD && ahead <= MOST_COUNTED_AHEAD {
            self.cost += ahead;
            return Some(code);
        }
        self.cost = ahead;
        Some(Code::Counted(Box::new(Counted { code, cost, span: node.span })))
    }

    fn coalesce(&mut self, parts: &[Node]) -> Option<Code> {
        let (last, earlier) = parts.split_last()?;
        let mut lowered = Vec::new();
        for part in earlier {
            lowered.push(match part.kind {
                Kind::Property { .. } | Kind::Index { .. } => self.chain(part, true)?,
                _ => self.code(part)?,
            });
        }
        lowered.push(self.code(last)?);
        Some(Code::Coalesce(lowered))
    }

    fn switch(&mut self, switch: &tree::Switch, span: Span) -> Option<Code> {
        let subject = self.code(&switch.subject)?;
        let mut arms = Vec::new();
        for arm in &switch.arms {
            let mut labels = Vec::new();
            for label in &arm.labels {
                let Kind::Literal(value) = &label.kind else { return None };
                labels.push(value.clone());
                self.cost += cost::SCAN;
            }
            let guard = self.optional_test(arm.guard.as_ref())?;
            arms.push(Arm { labels, ranges: arm.ranges.clone(), guard, body: self.code(&arm.body)? });
        }
        Some(Code::Switch(Box::new(Switch {
            subject,
            arms,
            otherwise: self.or_nothing(&switch.otherwise)?,
            span,
        })))
    }

    fn over(&mut self, node: &Node) -> Option<Over> {
        match &node.kind {
            Kind::Range { from, to, is_inclusive } => {
                self.range(from, to, *is_inclusive, node.span).map(Over::Range)
            }
            Kind::Call(call) if call.name == "range" && matches!(call.callee, Callee::Library) => {
                let [from, to] = &call.arguments[..] else { return None };
                if call.style != tree::CallStyle::Function {
                    return None;
                }
                Some(Over::Range(Range {
                    written: "range(this, a)",
                    ..self.range(from, to, false, node.span)?
                }))
            }
            _ => self.test(node).map(Over::Items),
        }
    }

    pub fn range(&mut self, from: &Node, to: &Node, is_inclusive: bool, span: Span) -> Option<Range> {
        let [from, to] = self.operands([from, to])?.try_into().ok()?;
        let written = if is_inclusive { "this..=a" } else { "this..a" };
        Some(Range { from, to, is_inclusive, written, span })
    }
}
