//! The resolved form of a script, which the checker reads and the fast path is built from.
//!
//! Every name has been looked up: a variable is a slot, a function an id or a row of the API, and a constant
//! its value. A dot or a method call holds its subject, so `a.f(b).c` is a property of a call of `a` and `b`.

use super::api::{Native, Property};
use super::rewrite::Notes;
use crate::state::{FunctionId, Value};
use crate::text::{PackId, Span};
use std::ops::RangeInclusive;
use std::sync::Arc;

pub(super) struct ScriptTree {
    /// Its place among the rules' scripts; `None` for one typed at the prompt.
    pub index: Option<usize>,
    /// The pack on whose behalf it looks names up; `None` for one typed at the prompt.
    pub pack: Option<PackId>,
    /// Whether it failed to compile, which has been reported. It then has no functions.
    pub is_broken: bool,
    /// The names of its constants, and where each is declared.
    pub constants: Vec<Declaration>,
    pub functions: Vec<FunctionTree>,
    pub for_rhai: Notes,
}

pub(super) struct FunctionTree {
    /// `None` for what is typed at the prompt.
    pub id: Option<FunctionId>,
    /// Its parameters, and then every `let`, loop variable and closure's parameter, each with a slot of its
    /// own.
    pub variables: Vec<Declaration>,
    pub parameters: usize,
    /// A block.
    pub body: Node,
}

pub(super) struct Declaration {
    pub name: String,
    /// For a parameter, this is the function's name.
    pub span: Span,
    pub is_constant: bool,
    /// Whether it is a closure's copy of a variable around it.
    pub is_captured: bool,
}

/// A variable, by its place in [`FunctionTree::variables`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Slot(pub usize);

/// An expression or a statement. Each has a value, which for most statements is nothing.
pub(super) struct Node {
    pub kind: Kind,
    /// The word that says most about it: a literal, a keyword, an operator, or the name of a variable,
    /// function or property. It is where its errors point.
    pub span: Span,
}

pub(super) enum Kind {
    Literal(Value),
    /// A constant of the script, or a global such as `game`.
    Constant {
        name: String,
        value: Value,
    },
    Variable(Slot),
    /// A name that is no variable, constant or function here.
    Unknown(String),
    This,
    List(Vec<Node>),
    Map(Vec<(Arc<str>, Node)>),
    /// A string with `${...}` gaps, as its parts.
    Text(Vec<Node>),
    Not(Box<Node>),
    Negate(Box<Node>),
    Binary {
        operator: Operator,
        left: Box<Node>,
        right: Box<Node>,
    },
    Range {
        from: Box<Node>,
        to: Box<Node>,
        is_inclusive: bool,
    },
    And(Vec<Node>),
    Or(Vec<Node>),
    /// `a ?? b`. A key that a map lacks counts as nothing there, in all but the last.
    Coalesce(Vec<Node>),
    /// `is_optional` is for `?.` and `?[`, which give nothing, and skip the rest of the chain, on nothing.
    Property {
        subject: Box<Node>,
        property: Arc<Property>,
        is_optional: bool,
    },
    Index {
        subject: Box<Node>,
        index: Box<Node>,
        is_optional: bool,
    },
    Call(Call),
    /// `|x| ...`. Its body begins with a `Let` for each variable around it that it uses, which makes a copy.
    Closure {
        parameters: Vec<Slot>,
        body: Box<Node>,
    },
    Let {
        slot: Slot,
        value: Box<Node>,
    },
    /// `target = value`, or with an operator such as `+`, `target += value`.
    Assign {
        target: Box<Node>,
        operator: Option<Operator>,
        value: Box<Node>,
    },
    /// Its value is that of its last statement.
    Block(Vec<Node>),
    /// An `if` with all its `else if`s.
    If {
        branches: Vec<Branch>,
        otherwise: Option<Box<Node>>,
    },
    Switch(Switch),
    /// `loop` has no condition. That of `do` is tested after the body, and `until` is a [`Kind::Not`].
    Loop {
        condition: Option<Box<Node>>,
        body: Box<Node>,
        tests_first: bool,
    },
    For {
        item: Slot,
        counter: Option<Slot>,
        over: Box<Node>,
        body: Box<Node>,
    },
    Break(Option<Box<Node>>),
    Continue,
    Return(Option<Box<Node>>),
    Throw(Option<Box<Node>>),
    /// Something that only Rhai knows the meaning of, such as a character or a function used as a value.
    Opaque(Vec<Node>),
}

pub(super) struct Branch {
    pub condition: Node,
    pub body: Node,
}

pub(super) struct Switch {
    pub subject: Box<Node>,
    /// In the order that they are written. That of `_` is apart.
    pub arms: Vec<Arm>,
    pub otherwise: Option<Box<Node>>,
}

pub(super) struct Arm {
    /// Each is a [`Kind::Literal`], or is opaque.
    pub labels: Vec<Node>,
    pub ranges: Vec<RangeInclusive<i64>>,
    pub guard: Option<Node>,
    pub body: Node,
}

pub(super) struct Call {
    /// Without any `script::` before it. `a in b` is a call of `contains` with `b` and `a`.
    pub name: String,
    pub callee: Callee,
    /// For a method, what stands before the dot is the first.
    pub arguments: Vec<Node>,
    pub style: CallStyle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CallStyle {
    Function,
    Method,
    /// `a?.f()`.
    OptionalMethod,
}

pub(super) enum Callee {
    /// A function of the same script. As a method, its first argument is `this` and not a parameter.
    Own(FunctionId),
    /// `script::function`.
    Other(FunctionId),
    /// A function of the API. If `library::has` this name and count too, that is called instead when the
    /// first argument is a list or a map, or for one of numbers, a number.
    Native(&'static Native),
    /// A function of lists, maps, words or numbers.
    Library,
    /// Nothing has this name and takes so many values. `script` is the name before any `::`, and where it
    /// stands.
    Missing { script: Option<Box<(String, Span)>> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    ShiftLeft,
    ShiftRight,
    Union,
    Intersection,
    ExclusiveOr,
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
}

const SYMBOLS: [(Operator, &str); 17] = [
    (Operator::Add, "+"),
    (Operator::Subtract, "-"),
    (Operator::Multiply, "*"),
    (Operator::Divide, "/"),
    (Operator::Remainder, "%"),
    (Operator::Power, "**"),
    (Operator::ShiftLeft, "<<"),
    (Operator::ShiftRight, ">>"),
    (Operator::Union, "|"),
    (Operator::Intersection, "&"),
    (Operator::ExclusiveOr, "^"),
    (Operator::Equal, "=="),
    (Operator::Unequal, "!="),
    (Operator::Less, "<"),
    (Operator::AtMost, "<="),
    (Operator::More, ">"),
    (Operator::AtLeast, ">="),
];

impl Operator {
    pub fn parse(symbol: &str) -> Option<Operator> {
        SYMBOLS.iter().find(|(_, known)| *known == symbol).map(|(operator, _)| *operator)
    }

    pub fn compares(self) -> bool {
        use Operator::{AtLeast, AtMost, Equal, Less, More, Unequal};
        matches!(self, Equal | Unequal | Less | AtMost | More | AtLeast)
    }

    pub fn symbol(self) -> &'static str {
        SYMBOLS[self as usize].1
    }
}

impl Node {
    /// The nodes directly inside this one, in the order that they are written.
    pub fn children(&self) -> Vec<&Node> {
        match &self.kind {
            Kind::Literal(_)
            | Kind::Constant { .. }
            | Kind::Variable(_)
            | Kind::Unknown(_)
            | Kind::This
            | Kind::Continue => vec![],
            Kind::List(nodes)
            | Kind::Text(nodes)
            | Kind::And(nodes)
            | Kind::Or(nodes)
            | Kind::Coalesce(nodes)
            | Kind::Block(nodes)
            | Kind::Opaque(nodes)
            | Kind::Call(Call { arguments: nodes, .. }) => nodes.iter().collect(),
            Kind::Map(entries) => entries.iter().map(|(_, value)| value).collect(),
            Kind::Not(only)
            | Kind::Negate(only)
            | Kind::Property { subject: only, .. }
            | Kind::Closure { body: only, .. }
            | Kind::Let { value: only, .. } => vec![only],
            Kind::Binary { left: first, right: second, .. }
            | Kind::Range { from: first, to: second, .. }
            | Kind::Index { subject: first, index: second, .. }
            | Kind::Assign { target: first, value: second, .. }
            | Kind::For { over: first, body: second, .. } => vec![first, second],
            Kind::If { branches, otherwise } => {
                let tested = branches.iter().flat_map(|branch| [&branch.condition, &branch.body]);
                tested.chain(otherwise.as_deref()).collect()
            }
            Kind::Switch(switch) => {
                let mut nodes = vec![&*switch.subject];
                for arm in &switch.arms {
                    nodes.extend(arm.labels.iter().chain(&arm.guard).chain([&arm.body]));
                }
                nodes.into_iter().chain(switch.otherwise.as_deref()).collect()
            }
            Kind::Loop { condition, body, .. } => condition.as_deref().into_iter().chain([&**body]).collect(),
            Kind::Break(value) | Kind::Return(value) | Kind::Throw(value) => {
                value.as_deref().into_iter().collect()
            }
        }
    }
}
