//! Three things that Rhai cannot be told to do, and so is given an edited text for.
//!
//! `switch x {` becomes `switch __label_of([LABELS], x) {`, so that it matches as `==` does. `m[k] ??` and
//! `m.k ??` become calls that give nothing for a key that a map lacks. `|x| x > n` becomes
//! `__capturing(n, |n, x| x > n)`, which hands the closure a copy of `n`.

use super::library::{CAPTURING, FIELD_OR_NOTHING, ITEM_OR_NOTHING, LABEL_OF};
use super::source::{Edit, Source};
use rhai::{Dynamic, Position, SwitchCasesCollection, Token};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// What Rhai must be told about a script. It is noted as the script is resolved, for Rhai's own walk of its
/// tree skips some parts.
#[derive(Default)]
pub(super) struct Notes {
    /// The [`label_list`] of each `switch`, by the byte at which it begins.
    pub labels: BTreeMap<usize, String>,
    /// The variables around it that each closure uses, by the byte at which it begins.
    pub captures: BTreeMap<usize, Vec<String>>,
    /// The names before `::`.
    pub scripts_called: BTreeSet<String>,
}

/// The labels of a `switch`, each with the arms that have it, in the order of the first of those.
pub(super) fn labels(cases: &SwitchCasesCollection) -> Vec<(&Dynamic, &[usize])> {
    let mut labels: Vec<(&Dynamic, &[usize])> =
        cases.cases.values().map(|case| (&case.value, &case.blocks[..])).collect();
    labels.sort_by_key(|(label, arms)| (arms.first().copied(), label.to_string()));
    labels
}

/// A label as a script would write it. Rhai itself matches a map, so one is given as the empty map.
fn written(label: &Dynamic) -> String {
    if label.is_string() || label.is_char() {
        let escaped: String =
            label.to_string().chars().map(|letter| format!("\\U{:08x}", u32::from(letter))).collect();
        format!("\"{escaped}\"")
    } else if label.is_int() || label.is_bool() {
        label.to_string()
    } else if label.is_unit() {
        "()".to_owned()
    } else if let Ok(items) = label.as_array_ref() {
        format!("[{}]", items.iter().map(written).collect::<Vec<_>>().join(", "))
    } else {
        "#{}".to_owned()
    }
}

/// The labels of a `switch`, as a script would list them.
pub(super) fn label_list(cases: &SwitchCasesCollection) -> String {
    let labels: Vec<String> = labels(cases).iter().map(|(label, _)| written(label)).collect();
    labels.join(", ")
}

/// The tokens as the parser meets them, with their bytes. Only the parser can tell where a string's gaps end.
fn tokens(source: &Source) -> Vec<(Token, usize)> {
    let seen: Rc<RefCell<Vec<(Token, Position)>>> = Rc::default();
    let mut parser = source.roomy_parser();
    let noted = Rc::clone(&seen);
    #[expect(
        deprecated,
        reason = "Rhai marks what is not yet stable in this way, and its version is pinned"
    )]
    parser.on_parse_token(move |token, position, _| {
        noted.borrow_mut().push((token.clone(), position));
        token
    });
    _ = parser.compile(&source.text);
    seen.take().into_iter().filter_map(|(token, position)| Some((token, source.offset(position)?))).collect()
}

/// A bracket that is open.
#[derive(Default)]
struct Bracket {
    offset: usize,
    /// Whether it is a `[` that follows a value.
    is_index: bool,
    is_map: bool,
    has_arms: bool,
    /// The `switch`es directly inside it whose arms have not been met.
    switches: Vec<usize>,
}

fn ends_a_value(token: &Token) -> bool {
    matches!(
        token,
        Token::Identifier(_)
            | Token::Reserved(_)
            | Token::StringConstant(_)
            | Token::Unit
            | Token::RightParen
            | Token::RightBracket
    )
}

fn replace(start: usize, removed: usize, inserted: String) -> Edit {
    Edit { start, removed, inserted }
}

/// Where a closure ends: at the first comma, semicolon or closing bracket of its own level after its
/// parameters.
fn end_of_closure(tokens: &[(Token, usize)]) -> Option<usize> {
    let parameters = if tokens[0].0 == Token::Or {
        0
    } else {
        1 + tokens[1..].iter().position(|(token, _)| *token == Token::Pipe)?
    };
    let mut depth = 0;
    let mut is_in_parameters = false;
    for pair in tokens[parameters..].windows(2) {
        let [(previous, _), (token, offset)] = pair else { continue };
        match token {
            Token::Pipe if is_in_parameters || !ends_an_operand(previous) => {
                is_in_parameters = !is_in_parameters;
            }
            _ if is_in_parameters => {}
            _ if is_opening(token) => depth += 1,
            _ if is_closing(token) && depth > 0 => depth -= 1,
            Token::Comma | Token::SemiColon | Token::EOF if depth == 0 => return Some(*offset),
            _ if is_closing(token) => return Some(*offset),
            _ => {}
        }
    }
    None
}

fn ends_an_operand(token: &Token) -> bool {
    ends_a_value(token)
        || matches!(token, Token::IntegerConstant(_) | Token::True | Token::False | Token::RightBrace)
}

fn is_opening(token: &Token) -> bool {
    matches!(
        token,
        Token::LeftBrace | Token::MapStart | Token::LeftParen | Token::LeftBracket | Token::QuestionBracket
    )
}

fn is_closing(token: &Token) -> bool {
    matches!(token, Token::RightBrace | Token::RightParen | Token::RightBracket)
}

/// The edits that hand the closure which `tokens` begin with these variables.
fn capturing(tokens: &[(Token, usize)], names: &[String]) -> Option<[Edit; 2]> {
    let (opening, start) = &tokens[0];
    // The innermost call's value comes first.
    let calls: String = names.iter().rev().map(|name| format!("{CAPTURING}({name}, ")).collect();
    let names_listed = names.join(", ");
    let head = if *opening == Token::Or {
        replace(*start, 2, format!("{calls}|{names_listed}|"))
    } else {
        replace(*start, 1, format!("{calls}|{names_listed}, "))
    };
    Some([head, replace(end_of_closure(tokens)?, 0, ")".repeat(names.len()))])
}

/// The text to run, if it is not the one that was written.
pub(super) fn rewritten(source: &Source, Notes { labels, captures, .. }: &Notes) -> Option<Source> {
    if labels.is_empty() && captures.is_empty() && !source.text.contains("??") {
        return None;
    }
    let tokens = tokens(source);
    let mut edits = Vec::new();
    let mut open = vec![Bracket::default()];
    let mut end_of_map = None;
    for (index, (token, offset)) in tokens.iter().enumerate() {
        let previous = index.checked_sub(1).map(|earlier| &tokens[earlier].0);
        let is_before_fallback = matches!(tokens.get(index + 1), Some((Token::DoubleQuestion, _)));
        match token {
            Token::Pipe | Token::Or => {
                if let Some(names) = captures.get(offset) {
                    edits.extend(capturing(&tokens[index..], names)?);
                }
            }
            _ if is_opening(token) => {
                let follows_a_value = previous.is_some_and(ends_a_value) || end_of_map == Some(index);
                let is_index = *token == Token::LeftBracket && follows_a_value;
                open.push(Bracket {
                    offset: *offset,
                    is_index,
                    is_map: *token == Token::MapStart,
                    ..Bracket::default()
                });
            }
            _ if is_closing(token) && open.len() > 1 => {
                let closed = open.pop()?;
                if closed.is_map {
                    end_of_map = Some(index + 1);
                }
                if closed.is_index && is_before_fallback {
                    edits.push(replace(closed.offset, 1, format!(".{ITEM_OR_NOTHING}(")));
                    edits.push(replace(*offset, 1, ")".to_owned()));
                }
                if closed.has_arms
                    && let Some(keyword) = open.last_mut()?.switches.pop()
                    && let Some(labels) = labels.get(&keyword)
                {
                    edits.push(replace(keyword + "switch".len(), 0, format!(" {LABEL_OF}([{labels}], ")));
                    edits.push(replace(closed.offset, 0, ") ".to_owned()));
                }
            }
            Token::Switch => open.last_mut()?.switches.push(*offset),
            Token::DoubleArrow => open.last_mut()?.has_arms = true,
            Token::Identifier(name)
                if is_before_fallback && matches!(previous, Some(Token::Period | Token::Elvis)) =>
            {
                edits.push(replace(*offset, name.len(), format!("{FIELD_OR_NOTHING}(\"{name}\")")));
            }
            _ => {}
        }
    }
    Some(source.edited(edits))
}
