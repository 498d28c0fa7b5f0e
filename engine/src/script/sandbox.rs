//! A Rhai engine that can reach nothing but what the game gives it, and how it reads a script.

use super::convert::{Carried, Handle};
use crate::pack::{Script, ScriptReader, Signature};
use crate::text::{Problem, Result, Span};
use rhai::packages::{self, Package};
use rhai::{AST, Engine, EvalAltResult, ParseErrorType, Position, Scope, Stmt};

pub(super) const LONGEST_ARRAY: usize = 20_000;

/// Words that would let a script load code, hide an error, or copy without limit.
const DISABLED: [(&str, &str); 8] = [
    ("import", "every script can already be called by its name, as in `combat::damage(...)`"),
    ("export", "every function can already be called from other scripts"),
    ("eval", "scripts cannot make up code as they run"),
    ("try", "an error always undoes the whole action, so it cannot be caught"),
    ("catch", "an error always undoes the whole action, so it cannot be caught"),
    ("curry", "pass the values when you call the function"),
    ("Fn", "call the function by its name"),
    ("debug", "use `print`"),
];

/// An engine with the allowed parts of the standard library and every limit set, for Rhai's
/// defaults differ between debug and release builds.
pub(super) fn engine() -> Engine {
    let mut engine = bare_engine();
    thread_local! {
        static LIBRARY: [rhai::Shared<rhai::Module>; 6] = [
            packages::ArithmeticPackage::new().as_shared_module(),
            packages::LogicPackage::new().as_shared_module(),
            packages::BasicIteratorPackage::new().as_shared_module(),
            packages::BasicStringPackage::new().as_shared_module(),
            packages::BasicArrayPackage::new().as_shared_module(),
            packages::BasicMapPackage::new().as_shared_module(),
        ];
    }
    LIBRARY
        .with(|library| library.iter().for_each(|module| _ = engine.register_global_module(module.clone())));
    engine.register_type_with_name::<Handle>("game value");
    engine
}

fn bare_engine() -> Engine {
    // Fixed so that functions are listed in the same order in every process. It can only be set once.
    _ = rhai::config::hashing::set_hashing_seed(Some([1, 2, 3, 4]));
    let mut engine = Engine::new_raw();
    engine
        .set_max_call_levels(40)
        .set_max_expr_depths(64, 64)
        .set_max_variables(256)
        .set_max_functions(2_000)
        .set_max_modules(0)
        .set_max_string_size(100_000)
        .set_max_array_size(LONGEST_ARRAY)
        .set_max_map_size(20_000)
        .set_fail_on_invalid_map_property(true);
    DISABLED.iter().for_each(|(word, _)| _ = engine.disable_symbol(*word));
    engine
}

impl Script {
    /// The word at a position of the compiled text.
    pub(super) fn span(&self, position: Position) -> Option<Span> {
        let (line, column) = (position.line()? - 1, position.position().unwrap_or(1) - 1);
        let text = &self.source.text;
        let column = if line == 0 { column.saturating_sub(self.before.chars().count()) } else { column };
        let line_start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        let start =
            text[line_start..].char_indices().nth(column).map_or(text.len(), |(at, _)| line_start + at);
        let rest = &text[start..];
        let length = match rest.strip_prefix('"') {
            Some(quoted) => quoted.find('"').map_or(1, |end| end + 2),
            None => rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len()).max(1),
        };
        Some(self.source.span.part(start..start + length))
    }

    pub(super) fn place(&self, problem: Problem, position: Position) -> Problem {
        self.span(position).into_iter().fold(problem, Problem::at)
    }

    fn syntax_error(&self, error: &ParseErrorType, position: Position) -> Problem {
        let span = self.span(position).unwrap_or(self.source.span);
        let word = self
            .source
            .text
            .get((span.start - self.source.span.start) as usize..(span.end - self.source.span.start) as usize)
            .unwrap_or("");
        let line = self.source.text.lines().nth(position.line().unwrap_or(1) - 1).unwrap_or("");
        let problem = match (DISABLED.iter().find(|(disabled, _)| *disabled == word), error) {
            (Some((_, instead)), _) => Problem::new(format!("scripts cannot use `{word}`")).hint(*instead),
            _ if line.contains(['“', '”', '‘', '’']) => {
                Problem::new(error.to_string()).hint("this line has curly quotes; use straight ones (\")")
            }
            _ if word.chars().all(char::is_alphabetic)
                && !word.is_empty()
                && is_reserved(word)
                && !KEYWORDS.contains(&word) =>
            {
                Problem::new(format!("`{word}` is a reserved word in scripts"))
                    .hint(format!("choose another name, such as `the_{word}`"))
            }
            _ if !self.after.is_empty() && span.start == self.source.span.end => {
                Problem::new("this stops too soon").hint("look for a bracket or a value that is missing")
            }
            _ => Problem::new(error.to_string()),
        };
        problem.at(span)
    }

    /// Compiles the script. Its top level may hold only functions and constants.
    pub(super) fn compile(&self, engine: &Engine) -> Result<AST> {
        let text = format!("{}{}{}", self.before, self.source.text, self.after);
        let compile = |scope: &Scope<'_>| {
            engine.compile_with_scope(scope, &text).map_err(|error| self.syntax_error(&error.0, error.1))
        };
        let ast = compile(&Scope::new())?;
        let is_constant = |statement: &&Stmt| matches!(statement, Stmt::Var(var, flags, _) if flags.contains(rhai::ASTFlags::CONSTANT) && var.1.is_constant());
        if let Some(stray) =
            ast.statements().iter().find(|statement| !is_constant(statement) && !statement.is_noop())
        {
            let problem = Problem::new("this is outside any function, so it would never run")
                .hint("put it in a `fn`; scripts keep no variables between calls, so anything to remember goes in a counter");
            return Err(self.place(problem, stray.position()).at(self.source.span));
        }
        // A function cannot see the top level, so constants are compiled into it.
        let mut constants = Scope::new();
        ast.iter_literal_variables(true, false)
            .for_each(|(name, _, value)| _ = constants.push_constant_dynamic(name.to_owned(), value));
        if constants.is_empty() { Ok(ast) } else { compile(&constants) }
    }

    /// What went wrong while the script ran, placed as exactly as Rhai allows.
    pub(super) fn failure(&self, error: EvalAltResult, outer: Position) -> Problem {
        let position = if error.position().is_none() { outer } else { error.position() };
        let problem = match error {
            EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => return self.failure(*inner, position),
            EvalAltResult::ErrorRuntime(thrown, _) => match thrown.try_cast_result::<Carried>() {
                Ok(Carried(problem)) if problem.is_placed() => {
                    return self
                        .span(position)
                        .into_iter()
                        .fold(problem, |problem, span| problem.note(span, "reached from here"));
                }
                Ok(Carried(problem)) => problem,
                Err(thrown) => Problem::new(crate::pack::printable(&thrown.to_string())),
            },
            EvalAltResult::ErrorStackOverflow(_) => {
                Problem::new("functions call each other too deeply").hint("look for one that calls itself")
            }
            EvalAltResult::ErrorDataTooLarge(..) => {
                Problem::new("this makes a string, array or map too large")
                    .hint("look for a loop that keeps adding to it")
            }
            EvalAltResult::ErrorDotExpr(what, _) | EvalAltResult::ErrorFunctionNotFound(what, _)
                if what.contains("()") =>
            {
                Problem::new(format!("something here is nothing, where a value was needed ({what})"))
                    .hint("test it first with `!= ()`")
            }
            mut other => {
                other.clear_position();
                Problem::new(crate::pack::printable(&other.to_string()))
            }
        };
        self.place(problem, position)
    }
}

const KEYWORDS: [&str; 16] = [
    "let", "const", "if", "else", "for", "in", "while", "loop", "do", "fn", "return", "break", "continue",
    "throw", "true", "false",
];

fn is_reserved(name: &str) -> bool {
    !rhai::is_valid_identifier(name)
        || !rhai::is_valid_function_name(name)
        || rhai::Token::lookup_symbol_from_syntax(name).is_some()
}

/// Reads scripts for the loader.
pub struct Reader(Engine);

impl Default for Reader {
    fn default() -> Self {
        Self(bare_engine())
    }
}

impl ScriptReader for Reader {
    fn is_property(&self, of: &str, name: &str) -> bool {
        super::api::built_in_properties(&[of]).any(|known| known == name)
    }

    fn functions(&self, script: &Script) -> Result<Vec<Signature>> {
        let ast = script.compile(&self.0)?;
        let text = &script.source.text;
        let signature = |function: &rhai::ScriptFuncDef| {
            let body = script.span(function.body.start_position()).unwrap_or(script.source.span);
            let header = text.get(..(body.start - script.source.span.start) as usize).unwrap_or("");
            let name =
                header.rfind("fn ").and_then(|at| Some(at + header[at + 2..].find(&*function.name)? + 2));
            let span = name.map_or(body, |at| script.source.span.part(at..at + function.name.len()));
            Signature {
                name: function.name.to_string(),
                parameters: function.params.iter().map(ToString::to_string).collect(),
                span,
            }
        };
        let mut signatures: Vec<Signature> =
            ast.iter_fn_def().filter(|it| !it.name.contains('$')).map(|it| signature(it)).collect();
        signatures.sort_by_key(|signature| signature.span);
        Ok(signatures)
    }

    fn is_reserved(&self, name: &str) -> bool {
        is_reserved(name)
    }
}
