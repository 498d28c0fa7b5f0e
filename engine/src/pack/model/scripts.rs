//! Scripts and their functions, as text. The `script` module compiles and runs them.

use crate::state::FunctionId;
use crate::text::{PackId, Result, Span, Text};

/// Rhai source. A piece of script inside a TOML value is wrapped to make a function of it.
#[derive(Clone, Debug)]
pub struct Script {
    pub source: Text,
    /// What is put before and after the source to make a function of it.
    pub before: String,
    pub after: &'static str,
    pub pack: PackId,
    pub functions: Vec<FunctionId>,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub script: usize,
    pub name: String,
    pub parameters: Vec<String>,
    pub span: Span,
}

/// A function that a script defines.
pub struct Signature {
    pub name: String,
    pub parameters: Vec<String>,
    pub span: Span,
}

/// What the loader needs to know about scripts, which it cannot parse itself.
pub trait ScriptReader {
    fn functions(&self, script: &Script) -> Result<Vec<Signature>>;
    /// Whether a name cannot be a variable or property.
    fn is_reserved(&self, name: &str) -> bool;
    /// Whether every token, card, player or game has a property of this name.
    fn is_property(&self, owner: &str, name: &str) -> bool;
}
