//! What Rhai's parser could not read, in a designer's words.

use super::sandbox::{DEEPEST_NESTING, DISABLED_WORDS, is_reserved};
use crate::pack::Script;
use crate::state::Millis;
use crate::text::{Problem, Span};
use rhai::{LexError, ParseErrorType};

/// The reserved words that scripts do use, so that an error at one is not a badly chosen name.
const KEYWORDS: [&str; 16] = [
    "let", "const", "if", "else", "for", "in", "while", "loop", "do", "fn", "return", "break", "continue",
    "throw", "true", "false",
];

/// What people bring from other languages, and what to write instead.
const OTHER_LANGUAGES: [(&str, &str); 14] = [
    ("and", "write `&&`; only a selector has `and`"),
    ("or", "write `||`; only a selector has `or`"),
    ("not", "write `!`; only a selector has `not`"),
    ("elif", "write `else if`"),
    ("elseif", "write `else if`"),
    ("then", "put what follows the condition in `{ }`"),
    ("function", "a function begins with `fn`"),
    ("def", "a function begins with `fn`"),
    ("var", "a variable begins with `let`"),
    ("null", "nothing is written `()`"),
    ("nil", "nothing is written `()`"),
    ("++", "write `+= 1`"),
    ("--", "write `-= 1`; a comment begins with `//`"),
    ("#", "a comment in a script begins with `//`"),
];

/// `span` is the word that the parser stopped at.
pub(super) fn in_plain_words(script: &Script, error: &ParseErrorType, span: Span) -> Problem {
    let own = &script.source;
    let start = (span.start - own.span.start) as usize;
    let word = own.text.get(start..(span.end - own.span.start) as usize).unwrap_or("");
    let (before, rest) = own.text.split_at_checked(start).unwrap_or_default();
    let line = [before.rsplit('\n').next(), rest.lines().next()].map(Option::unwrap_or_default).concat();
    let previous = before.split_whitespace().next_back().unwrap_or("");
    let is_here = |foreign: &str| {
        foreign == word || (!foreign.starts_with(char::is_alphabetic) && rest.starts_with(foreign))
    };
    let foreign = OTHER_LANGUAGES.iter().find(|(foreign, _)| is_here(foreign) || *foreign == previous);
    if let Some(disabled) = DISABLED_WORDS.iter().find(|disabled| disabled.word == word) {
        Problem::new(format!("scripts cannot use `{word}`")).hint(disabled.hint)
    } else if is_in_a_fraction(&own.text, start) {
        Problem::new("scripts have only whole numbers").hint(
            "multiply first and then divide: `x * 3 / 2` is one and a half times `x`, rounded towards 0",
        )
    } else if is_in_a_bare_time(before, rest) {
        Problem::new("a time goes in quotes").hint("write it as in `\"30s\"`; a bare number is milliseconds")
    } else if line.contains(['“', '”', '‘', '’']) {
        Problem::new(error.to_string()).hint("this line has curly quotes; use straight ones (\")")
    } else if let Some((foreign, hint)) = foreign {
        Problem::new(format!("scripts have no `{foreign}`")).hint(*hint)
    } else if is_reserved_name(word) {
        Problem::new(format!("`{word}` is a reserved word in scripts"))
            .hint(format!("choose another name, such as `the_{word}`"))
    } else if !script.after.is_empty() && span.start == own.span.end {
        Problem::new("this stops too soon").hint("look for a bracket or a value that is missing")
    } else {
        by_sort(error, rest)
    }
}

/// `rest` is the script from where the parser stopped.
fn by_sort(error: &ParseErrorType, rest: &str) -> Problem {
    let said = |message: &str, hint: &str| Problem::new(message).hint(hint);
    match error {
        _ if rest.starts_with("=>") || rest.starts_with("=<") => {
            said("this is not a comparison", "write `>=` or `<=`")
        }
        ParseErrorType::AssignmentToInvalidLHS(_) => said(
            "only a variable, or what follows one, can be set",
            "put it in a variable first, as in `let unit = tokens(\"unit\")[0]; unit.wounds += 1`; \
             for each of a set, use `for`",
        ),
        ParseErrorType::AssignmentToConstant(_) => {
            said("a constant cannot be changed", "keep what changes in a counter, or use `let`")
        }
        _ if rest.starts_with('=') && !rest.starts_with("==") => {
            said("`=` sets something, and cannot stand here", "to compare, write `==`")
        }
        ParseErrorType::MissingToken(token, purpose) => {
            let hint = match &**token {
                ";" => "the `;` may be missing from the end of the line before",
                "{" => "what an `if`, `else` or loop does goes in `{ }`, however short it is",
                _ => "look just before here for a bracket, a quote or a comma that is missing",
            };
            said(&format!("a `{token}` is needed {purpose}"), hint)
        }
        ParseErrorType::MismatchedType(wanted, _) if wanted.contains("boolean") => said(
            "this should be true or false, but is a fixed value",
            "compare it with something; each side of `||` and `&&` needs its own, as in `x == \"a\" || x \
             == \"b\"`",
        ),
        ParseErrorType::MismatchedType(wanted, found) => {
            let hint = if wanted.contains("iterable") {
                "to count, write `for i in 0..3`"
            } else {
                "give a value of that sort"
            };
            said(&format!("this should be {wanted}, but is {found}"), hint)
        }
        ParseErrorType::FnDuplicatedDefinition(name, _) => said(
            &format!("there are two functions called `{name}` that take as many values"),
            "make them one, or rename one",
        ),
        ParseErrorType::FnMissingParams(name) => {
            said(&format!("`{name}` needs brackets"), &format!("write `fn {name}() {{ ... }}`"))
        }
        ParseErrorType::WrongFnDefinition => said(
            "a function cannot be written inside another, or in a one-line value",
            "look for a `}` that is missing before it",
        ),
        ParseErrorType::UnexpectedEOF => {
            said("this stops too soon", "look for a bracket or a value that is missing")
        }
        ParseErrorType::BadInput(LexError::UnterminatedString) => {
            said("this text in quotes never ends", "close it with `\"` on the same line")
        }
        ParseErrorType::BadInput(LexError::MalformedChar(_)) => {
            said("single quotes hold only one letter", "put words in double quotes")
        }
        ParseErrorType::ExprTooDeep => said(
            &format!("this is nested more than {DEEPEST_NESTING} deep"),
            "move a part of it into a function",
        ),
        ParseErrorType::LoopBreak => {
            said("`break` and `continue` belong in a loop", "to leave a function, write `return`")
        }
        ParseErrorType::WrongSwitchDefaultCase => {
            said("`_` must be the last case of a `switch`", "move it to the end")
        }
        ParseErrorType::WrongSwitchIntegerCase => {
            said("a single number cannot follow a range in a `switch`", "put the ranges last")
        }
        ParseErrorType::ExprExpected(_) => {
            said("a value is needed here", "a `switch` takes only fixed words and numbers for its cases")
        }
        other => said(&other.to_string(), "docs/scripts.md shows what scripts can hold"),
    }
}

/// Whether a byte is the point of a number such as `1.5` or `.5`, or the digit after it.
fn is_in_a_fraction(text: &str, offset: usize) -> bool {
    let bytes = text.as_bytes();
    let is_point = |point: usize| {
        let is_after_a_name =
            point > 0 && (bytes[point - 1].is_ascii_alphabetic() || bytes[point - 1] == b'.');
        bytes.get(point) == Some(&b'.')
            && bytes.get(point + 1).is_some_and(u8::is_ascii_digit)
            && !is_after_a_name
    };
    offset < bytes.len() && (is_point(offset) || is_point(offset.saturating_sub(1)))
}

/// Whether the parser stopped at or in something like `30s`.
fn is_in_a_bare_time(before: &str, rest: &str) -> bool {
    let is_apart = |letter: char| !letter.is_ascii_alphanumeric();
    let word =
        [before.rsplit(is_apart).next(), rest.split(is_apart).next()].map(Option::unwrap_or_default).concat();
    word.starts_with(|letter: char| letter.is_ascii_digit())
        && word.ends_with(['s', 'm'])
        && Millis::parse(&word).is_some()
}

/// Whether a word looks like a name that the designer chose, but is one that Rhai reserves.
fn is_reserved_name(word: &str) -> bool {
    !word.is_empty()
        && word.chars().all(char::is_alphabetic)
        && is_reserved(word)
        && !KEYWORDS.contains(&word)
}
