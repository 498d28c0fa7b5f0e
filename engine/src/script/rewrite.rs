//! Two things that Rhai cannot be told to do, and so is given an edited text for.
//!
//! `switch x {` becomes `switch __label_of([LABELS], x) {`, so that it matches as `==` does. `m[k] ??` and
//! `m.k ??` become calls that give nothing for a key that a map lacks.

use super::library::{FIELD_OR_NOTHING, ITEM_OR_NOTHING, LABEL_OF};
use super::source::{Edit, Source};
use rhai::{AST, ASTNode, Dynamic, Position, Stmt, SwitchCasesCollection, Token};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The labels of a `switch`, each with the arms that have it, in the order of the first of those.
pub(super) fn labels(cases: &SwitchCasesCollection) -> Vec<(&Dynamic, &[usize])> {
    let mut labels: Vec<(&Dynamic, &[usize])> =
        cases.cases.values().map(|case| (&case.value, &case.blocks[..])).collect();
    labels.sort_by_key(|(label, arms)| (arms.first().copied(), label.to_string()));
    labels
}

/// A label as a script would write it. A list or map is never equal to a game value, as a number is not.
fn written(label: &Dynamic) -> String {
    if label.is_string() || label.is_char() {
        let escaped: String =
            label.to_string().chars().map(|letter| format!("\\U{:08x}", u32::from(letter))).collect();
        format!("\"{escaped}\"")
    } else if label.is_int() || label.is_bool() {
        label.to_string()
    } else if label.is_unit() {
        "()".to_owned()
    } else {
        "[]".to_owned()
    }
}

/// For each `switch`, by its byte, the list of its labels.
fn label_lists(source: &Source, ast: &AST) -> BTreeMap<usize, String> {
    let mut lists = BTreeMap::new();
    ast.walk(&mut |path: &[ASTNode<'_>]| {
        if let Some(ASTNode::Stmt(Stmt::Switch(switch, position))) = path.last()
            && let Some(offset) = source.offset(*position)
        {
            let labels: Vec<String> = labels(&switch.1).iter().map(|(label, _)| written(label)).collect();
            lists.insert(offset, labels.join(", "));
        }
        true
    });
    lists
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

/// The text to run, if it is not the one that was written. `ast` is the written one's.
pub(super) fn rewritten(source: &Source, ast: &AST) -> Option<Source> {
    let labels = label_lists(source, ast);
    if labels.is_empty() && !source.text.contains("??") {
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
            Token::LeftBrace
            | Token::MapStart
            | Token::LeftParen
            | Token::LeftBracket
            | Token::QuestionBracket => {
                let follows_a_value = previous.is_some_and(ends_a_value) || end_of_map == Some(index);
                let is_index = *token == Token::LeftBracket && follows_a_value;
                open.push(Bracket {
                    offset: *offset,
                    is_index,
                    is_map: *token == Token::MapStart,
                    ..Bracket::default()
                });
            }
            Token::RightBrace | Token::RightParen | Token::RightBracket if open.len() > 1 => {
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
