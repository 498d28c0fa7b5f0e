//! Compiles a script, and turns Rhai's errors into problems that point at its source.

use super::convert::ThrownProblem;
use super::sandbox::{DISABLED_WORDS, is_reserved};
use crate::pack::{Script, printable};
use crate::text::{Problem, Result, Span};
use rhai::{AST, ASTFlags, Engine, EvalAltResult, ParseErrorType, Position, Scope, Stmt};

/// The reserved words that scripts do use, so that an error at one is not a badly chosen name.
const KEYWORDS: [&str; 16] = [
    "let", "const", "if", "else", "for", "in", "while", "loop", "do", "fn", "return", "break", "continue",
    "throw", "true", "false",
];

impl Script {
    /// The word at a position of the compiled text.
    pub(super) fn span(&self, position: Position) -> Option<Span> {
        let line = position.line()? - 1;
        let mut column = position.position().unwrap_or(1) - 1;
        if line == 0 {
            column = column.saturating_sub(self.before.chars().count());
        }
        let text = &self.source.text;
        let line_start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        let start = match text[line_start..].char_indices().nth(column) {
            Some((offset, _)) => line_start + offset,
            None => text.len(),
        };
        Some(self.source.span.part(start..start + first_word_length(&text[start..])))
    }

    pub(super) fn place(&self, problem: Problem, position: Position) -> Problem {
        match self.span(position) {
            Some(span) => problem.at(span),
            None => problem,
        }
    }

    /// Compiles the script. Its top level may hold only functions and constants.
    pub(super) fn compile(&self, engine: &Engine) -> Result<AST> {
        let text = format!("{}{}{}", self.before, self.source.text, self.after);
        let compile = |scope: &Scope<'_>| {
            engine.compile_with_scope(scope, &text).map_err(|error| self.syntax_error(&error.0, error.1))
        };
        let ast = compile(&Scope::new())?;
        let stray = ast.statements().iter().find(|statement| !is_constant(statement) && !statement.is_noop());
        if let Some(stray) = stray {
            let problem = Problem::new("this is outside any function, so it would never run").hint(
                "put it in a `fn`; scripts keep no variables between calls, so anything to remember goes \
                 in a counter",
            );
            return Err(self.place(problem, stray.position()).at(self.source.span));
        }
        // A function cannot see the top level, so constants are compiled into it.
        let mut constants = Scope::new();
        for (name, _, value) in ast.iter_literal_variables(true, false) {
            constants.push_constant_dynamic(name.to_owned(), value);
        }
        if constants.is_empty() { Ok(ast) } else { compile(&constants) }
    }

    fn syntax_error(&self, error: &ParseErrorType, position: Position) -> Problem {
        let source = &self.source;
        let span = self.span(position).unwrap_or(source.span);
        let start = (span.start - source.span.start) as usize;
        let end = (span.end - source.span.start) as usize;
        let word = source.text.get(start..end).unwrap_or("");
        let line = source.text.lines().nth(position.line().unwrap_or(1) - 1).unwrap_or("");
        let problem = if let Some(disabled) = DISABLED_WORDS.iter().find(|disabled| disabled.word == word) {
            Problem::new(format!("scripts cannot use `{word}`")).hint(disabled.hint)
        } else if line.contains(['“', '”', '‘', '’']) {
            Problem::new(error.to_string()).hint("this line has curly quotes; use straight ones (\")")
        } else if is_reserved_name(word) {
            Problem::new(format!("`{word}` is a reserved word in scripts"))
                .hint(format!("choose another name, such as `the_{word}`"))
        } else if !self.after.is_empty() && span.start == source.span.end {
            Problem::new("this stops too soon").hint("look for a bracket or a value that is missing")
        } else {
            Problem::new(error.to_string())
        };
        problem.at(span)
    }

    /// What went wrong while the script ran, placed as exactly as Rhai allows. `outer` is the position
    /// to use if the error has none.
    pub(super) fn failure(&self, error: EvalAltResult, outer: Position) -> Problem {
        let position = if error.position().is_none() { outer } else { error.position() };
        let problem = match error {
            EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => return self.failure(*inner, position),
            EvalAltResult::ErrorRuntime(thrown, _) => match thrown.try_cast_result::<ThrownProblem>() {
                Ok(ThrownProblem(problem)) if problem.is_placed() => {
                    return self.note_caller(problem, position);
                }
                Ok(ThrownProblem(problem)) => problem,
                Err(thrown) => Problem::new(printable(&thrown.to_string())),
            },
            EvalAltResult::ErrorStackOverflow(_) => {
                Problem::new("functions call each other too deeply").hint("look for one that calls itself")
            }
            EvalAltResult::ErrorDataTooLarge(..) => {
                Problem::new("this makes a string, array or map too large")
                    .hint("look for a loop that keeps adding to it")
            }
            // These errors name the types involved only in their text, where `()` is the type of nothing.
            EvalAltResult::ErrorDotExpr(what, _) | EvalAltResult::ErrorFunctionNotFound(what, _)
                if what.contains("()") =>
            {
                Problem::new(format!("something here is nothing, where a value was needed ({what})"))
                    .hint("test it first with `!= ()`")
            }
            mut other => {
                other.clear_position();
                Problem::new(printable(&other.to_string()))
            }
        };
        self.place(problem, position)
    }

    fn note_caller(&self, problem: Problem, position: Position) -> Problem {
        match self.span(position) {
            Some(span) => problem.note(span, "reached from here"),
            None => problem,
        }
    }
}

/// The length of the quoted string or the name that a text starts with, and at least 1.
fn first_word_length(text: &str) -> usize {
    match text.strip_prefix('"') {
        Some(quoted) => quoted.find('"').map_or(1, |end| end + 2),
        None => text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()).max(1),
    }
}

fn is_constant(statement: &Stmt) -> bool {
    let Stmt::Var(declaration, flags, _) = statement else { return false };
    flags.contains(ASTFlags::CONSTANT) && declaration.1.is_constant()
}

/// Whether a word looks like a name that the designer chose, but is one that Rhai reserves.
fn is_reserved_name(word: &str) -> bool {
    !word.is_empty()
        && word.chars().all(char::is_alphabetic)
        && is_reserved(word)
        && !KEYWORDS.contains(&word)
}
