//! What the rules say to people: descriptions of things, and reasons for refusals.

use crate::state::FunctionId;
use crate::text::Span;

/// What something is called, what it does, and which rule of the rulebook it carries out.
#[derive(Clone, Debug)]
pub struct About {
    pub name: String,
    pub text: String,
    /// Rule ids, as the rulebook spells them.
    pub rules: Vec<String>,
    pub span: Span,
}

impl About {
    pub(in crate::pack) fn built_in(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), text: text.to_owned(), rules: vec![], span: Span::BUILT_IN }
    }
}

/// Why something is refused.
#[derive(Clone, Debug)]
pub struct Reason {
    pub text: Wording,
    pub rules: Vec<String>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Wording {
    Fixed(String),
    /// Has `${...}` gaps for the figures, filled only when someone asks.
    Script(FunctionId),
}

impl Reason {
    pub(in crate::pack) fn fixed(text: &str, rules: Vec<String>, span: Span) -> Self {
        Self { text: Wording::Fixed(text.to_owned()), rules, span }
    }
}
