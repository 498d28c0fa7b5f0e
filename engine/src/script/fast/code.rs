//! What a function becomes on the fast path: its tree, with each operation chosen and each operand in its
//! order.

use crate::script::api::{Native, Property, Quoted};
use crate::script::caller::Caller;
use crate::script::tree::Operator;
use crate::state::{FunctionId, Value};
use crate::text::Span;
use std::ops::RangeInclusive;
use std::sync::Arc;

pub(in crate::script) struct FastFunction {
    /// `None` for what is typed at the prompt.
    pub(super) id: Option<FunctionId>,
    pub(super) caller: Caller,
    /// How many variables it has, its parameters first.
    pub(super) slots: usize,
    pub(super) body: Code,
    /// The work of a call, besides that of the statements which are counted by themselves.
    pub(super) cost: u64,
    /// The functions that it calls.
    pub(super) callees: Vec<FunctionId>,
}

pub(super) enum Code {
    Literal(Value),
    Slot(usize),
    This(Span),
    List(Box<Parts>),
    Map(Box<MapLiteral>),
    Text(Box<Parts>),
    Not(Box<Test>),
    Negate(Box<Test>),
    /// Arithmetic, or an operation on sets.
    Combine(Box<Binary>),
    Compare(Box<Binary>),
    InRange(Box<InRange>),
    And(Vec<Test>),
    Or(Vec<Test>),
    Coalesce(Vec<Code>),
    Property(Box<PropertyOf>),
    Index(Box<ItemOf>),
    /// What follows `?.` or `?[`.
    UnlessNothing(Box<UnlessNothing>),
    Native(Box<NativeCall>),
    Call(Box<ScriptCall>),
    Library(Box<LibraryCall>),
    Each(Box<Each>),
    Store(usize, Box<Code>),
    Change(Box<Change>),
    Block(Vec<Code>),
    /// A statement that is long enough for its work to be counted by itself, when it is reached.
    Counted(Box<Counted>),
    If(Box<If>),
    Switch(Box<Switch>),
    Loop(Box<Loop>),
    For(Box<For>),
    Break(Box<Code>),
    Continue,
    Return(Box<Code>),
    Throw(Box<Test>),
}

/// A value that must be of some sort, and where to point if it is not.
pub(super) struct Test {
    pub code: Code,
    pub span: Span,
}

pub(super) struct Counted {
    pub code: Code,
    pub cost: u64,
    pub span: Span,
}

pub(super) struct Parts {
    pub parts: Vec<Code>,
    pub span: Span,
}

pub(super) struct MapLiteral {
    pub keys: Vec<Arc<str>>,
    pub values: Parts,
}

pub(super) struct Binary {
    pub operator: Operator,
    pub left: Code,
    pub right: Code,
    /// What the quoted words among the two mean.
    pub quoted: Vec<Option<Quoted>>,
    pub span: Span,
}

pub(super) struct Range {
    pub from: Code,
    pub to: Code,
    pub is_inclusive: bool,
    /// How Rhai is asked to make it.
    pub written: &'static str,
    pub span: Span,
}

pub(super) struct InRange {
    pub range: Range,
    pub number: Code,
}

pub(super) struct PropertyOf {
    pub subject: Code,
    pub property: Arc<Property>,
    /// Whether a key that a map lacks is nothing, and not an error.
    pub may_be_absent: bool,
    pub span: Span,
}

pub(super) struct ItemOf {
    pub subject: Code,
    pub index: Code,
    pub may_be_absent: bool,
    pub span: Span,
}

pub(super) struct UnlessNothing {
    pub subject: Code,
    /// Where the rest of the chain finds the subject.
    pub slot: usize,
    pub rest: Code,
}

pub(super) struct NativeCall {
    pub native: &'static Native,
    pub arguments: Vec<Code>,
    pub quoted: Vec<Option<Quoted>>,
    pub span: Span,
}

pub(super) struct ScriptCall {
    pub id: FunctionId,
    /// Whether it is written with `script::` before it.
    pub is_qualified: bool,
    pub arguments: Vec<Code>,
    pub span: Span,
}

/// A function of lists, maps, words or numbers.
pub(super) struct Method {
    pub common: Option<Common>,
    /// The call as Rhai is asked it, where `common` does not serve: `this.name(a, b)`.
    pub written: String,
    /// Those after the subject.
    pub arguments: Vec<Code>,
}

/// The functions that are used often enough to be done here.
#[derive(Clone, Copy)]
pub(super) enum Common {
    Length,
    IsEmpty,
    Contains(&'static Native),
    Absolute,
    Sign,
    Least,
    Most,
    Push,
    Pop,
    Shift,
}

pub(super) struct LibraryCall {
    pub subject: Code,
    pub method: Method,
    pub span: Span,
}

/// `subject.filter(|slot| body)` and its like.
pub(super) struct Each {
    pub question: Question,
    pub subject: Code,
    pub slot: usize,
    pub body: Code,
    /// The work of one turn.
    pub cost: u64,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    Filter,
    Map,
    Some,
    All,
    Find,
}

/// An assignment, or a function such as `push`, done to a variable or to something inside one.
pub(super) struct Change {
    /// What is worked out first, in order. It leaves the indexes and the new values in slots.
    pub preparation: Vec<Code>,
    pub root: Root,
    pub path: Vec<Step>,
    pub edit: Edit,
    pub span: Span,
}

pub(super) enum Root {
    Slot(usize),
    /// Something that a script cannot replace, such as `game`, though what it leads to can change.
    Fixed(Code),
}

pub(super) enum Step {
    Property(Arc<Property>, Span),
    /// The index is a literal or a slot.
    Index(Code, Span),
}

pub(super) enum Edit {
    Assign(Option<Operator>, Code),
    /// Its arguments are literals or slots.
    Call(Method),
}

pub(super) struct If {
    pub branches: Vec<(Test, Code)>,
    pub otherwise: Code,
}

pub(super) struct Switch {
    pub subject: Code,
    pub arms: Vec<Arm>,
    pub otherwise: Code,
    pub span: Span,
}

pub(super) struct Arm {
    pub labels: Vec<Value>,
    pub ranges: Vec<RangeInclusive<i64>>,
    pub guard: Option<Test>,
    pub body: Code,
}

pub(super) struct Loop {
    pub condition: Option<Test>,
    pub tests_first: bool,
    pub body: Code,
    /// The work of one turn.
    pub cost: u64,
    pub span: Span,
}

pub(super) struct For {
    pub item: usize,
    pub counter: Option<usize>,
    pub over: Over,
    pub body: Code,
    /// The work of one turn.
    pub cost: u64,
    pub span: Span,
}

pub(super) enum Over {
    Range(Range),
    Items(Test),
}

impl Change {
    /// Whether one of its indexes or arguments is this variable.
    pub fn reads(&self, slot: usize) -> bool {
        let is_it = |code: &Code| matches!(code, Code::Slot(other) if *other == slot);
        self.path.iter().any(|step| matches!(step, Step::Index(index, _) if is_it(index)))
            || matches!(&self.edit, Edit::Call(method) if method.arguments.iter().any(is_it))
    }
}

impl Question {
    pub const ALL: [Question; 5] =
        [Question::Filter, Question::Map, Question::Some, Question::All, Question::Find];

    pub fn name(self) -> &'static str {
        match self {
            Question::Filter => "filter",
            Question::Map => "map",
            Question::Some => "some",
            Question::All => "all",
            Question::Find => "find",
        }
    }
}

impl Code {
    pub const NOTHING: Code = Code::Literal(Value::Nothing);

    /// Its value, if that is kept somewhere and takes no working out.
    #[inline(always)]
    pub fn stored<'v>(&'v self, slots: &'v [Value]) -> Option<&'v Value> {
        match self {
            Code::Slot(slot) => Some(&slots[*slot]),
            Code::Literal(value) => Some(value),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn is_stored(&self) -> bool {
        matches!(self, Code::Slot(_) | Code::Literal(_))
    }
}
