//! Arithmetic, and the operators on sets.

use super::hints::{fix, with_fix};
use super::types::{Detail, Type};
use super::walker::{Operand, Walker};
use crate::script::api::Naming;
use crate::script::api::sorts::{
    ANY, CELL, CELLS, FLAG, LIST, MAP, MATCH, NONE, NOTHING, NUMBER, PLACES, SETS, Sorts, TOKEN, TOKENS, WORD,
};
use crate::script::tree::{Kind, Node, Operator};
use crate::state::Value;
use crate::text::{Problem, Span};

/// What a set operator takes on one side if the other is one of the game's own values.
const SET_OPERANDS: Sorts = Sorts::of(&[PLACES, LIST, WORD, NOTHING]);

impl<'a> Walker<'a, '_> {
    pub fn binary(&mut self, operator: Operator, left: &'a Node, right: &'a Node, span: Span) -> Type<'a> {
        let left = self.operand(left);
        let right = self.operand(right);
        match operator {
            Operator::Equal | Operator::Unequal => self.equality(left, right, span),
            Operator::Less | Operator::AtMost | Operator::More | Operator::AtLeast => {
                self.ordering(left, right, span);
            }
            _ => return self.arithmetic(operator, left, right, span),
        }
        Type::of(FLAG)
    }

    /// Reads a node that must be a number.
    pub fn number(&mut self, node: &'a Node) {
        let operand = self.operand(node);
        self.check_number(operand);
    }

    pub fn check_number(&mut self, operand: Operand<'a>) {
        let found = operand.sorts();
        self.need(operand.node, Type::of(NUMBER));
        if self.is_wrong(found, NUMBER) {
            let message = format!("this should be a number, but is {}", found.noun());
            self.report(
                with_fix(message, found, NUMBER, "give a stat, a counter or a count"),
                operand.node.span,
            );
        }
    }

    /// Notes that whichever side faces a number is needed as one.
    pub fn need_numbers(&mut self, left: Operand<'a>, right: Operand<'a>) {
        for (side, other) in [(left, right), (right, left)] {
            if other.sorts().chief() == NUMBER {
                self.need(side.node, Type::of(NUMBER));
            }
        }
    }

    pub fn arithmetic(
        &mut self,
        operator: Operator,
        left: Operand<'a>,
        right: Operand<'a>,
        span: Span,
    ) -> Type<'a> {
        if operator != Operator::Add {
            self.need_numbers(left, right);
        }
        if left.sorts().is_empty() || right.sorts().is_empty() {
            return Type::NONE;
        }
        if outcome(operator, left.sorts().chief(), right.sorts().chief()).is_empty() {
            if self.is_reporting() {
                self.report(unsuited(operator, left.sorts(), right.sorts()), span);
            }
            return Type::NONE;
        }
        let sorts = outcome(operator, left.sorts(), right.sorts());
        if sorts.is_only(SETS) && left.sorts() != ANY && right.sorts() != ANY {
            self.check_quote(left.found, Naming::Selector, span);
            self.check_quote(right.found, Naming::Selector, span);
        }
        if matches!(operator, Operator::Divide | Operator::Remainder)
            && matches!(right.node.kind, Kind::Literal(Value::Number(0)))
        {
            self.doubt(Problem::new("this divides by zero").hint("divide by something else"), span);
        }
        let items = if sorts.meets(LIST) { left.found.items | right.found.items } else { NONE };
        Type { sorts, items, detail: Detail::Unknown }
    }
}

/// What an operator can give. It is empty if the operator suits no sort of the one with any of the other.
fn outcome(operator: Operator, left: Sorts, right: Sorts) -> Sorts {
    let both = left & right;
    match operator {
        Operator::Add => {
            let is_text = (left.meets(WORD) && !(right - NOTHING).is_empty())
                || (right.meets(WORD) && !(left - (NOTHING | LIST | MAP)).is_empty());
            (both & (NUMBER | LIST | MAP)) | (if is_text { WORD } else { NONE })
        }
        Operator::Subtract => (both & (NUMBER | WORD)) | set_outcome(operator, left, right),
        Operator::Union | Operator::Intersection => {
            (both & (NUMBER | FLAG)) | set_outcome(operator, left, right)
        }
        Operator::ExclusiveOr => both & (NUMBER | FLAG),
        _ => both & NUMBER,
    }
}

/// Tokens with tokens give tokens, and so do tokens narrowed by cells. Anything else is combined as cells.
fn set_outcome(operator: Operator, left: Sorts, right: Sorts) -> Sorts {
    if !(left | right).meets(PLACES) || !left.meets(SET_OPERANDS) || !right.meets(SET_OPERANDS) {
        return NONE;
    }
    let tokens = TOKEN | TOKENS | MATCH | LIST;
    let is_union = operator == Operator::Union;
    let keeps_tokens = if is_union { tokens | NOTHING } else { SET_OPERANDS - WORD };
    let makes_cells = if is_union { CELL | CELLS | LIST | WORD } else { WORD };
    let mut sorts = NONE;
    if left.meets(tokens) && right.meets(keeps_tokens) {
        sorts |= TOKENS;
    }
    if left.meets(CELL | CELLS | LIST | WORD | NOTHING) || right.meets(makes_cells) {
        sorts |= CELLS;
    }
    sorts
}

fn unsuited(operator: Operator, left: Sorts, right: Sorts) -> Problem {
    let message = match operator {
        Operator::Add => format!("this adds {} to {}", right.noun(), left.noun()),
        Operator::Subtract => format!("this takes {} from {}", right.noun(), left.noun()),
        _ => format!("`{}` cannot be used with {} and {}", operator.symbol(), left.noun(), right.noun()),
    };
    let problem = Problem::new(message);
    let odd_one = if left.meets(NUMBER) { right } else { left };
    match operator {
        Operator::Add if left.is_only(LIST) && !right.is_only(NUMBER) => {
            problem.hint("`push` adds an item to a list")
        }
        Operator::Add if left.is_only(PLACES) && right.is_only(PLACES) => problem.hint("`|` joins two sets"),
        Operator::Union | Operator::Intersection if left.is_only(WORD) && right.is_only(WORD) => {
            problem.hint("join selectors inside the quotes, with `or` or `and`")
        }
        _ if odd_one.is_only(LIST) => problem.hint("take one item with `[0]`, or count them with `.len`"),
        _ => problem.hint(fix(odd_one, NUMBER).unwrap_or("both sides should be numbers")),
    }
}
