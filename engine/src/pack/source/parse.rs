//! Parses the text of a TOML file into [`Node`]s.

use super::mistakes::Mistakes;
use super::node::{Data, Node};
use crate::pack::words::whole_number;
use crate::text::{Problem, Span, Text};
use toml::de::{DeTable, DeValue, Error};

/// How much of a large file is tried first, and how many errors that may have.
const TRIAL_BYTES: usize = 64 << 10;
const MOST_TRIAL_ERRORS: usize = 1_000;

pub struct ParsedFile {
    pub root: Node,
    pub has_errors: bool,
    /// Whether it began with so many errors that the rest was not read.
    pub is_abandoned: bool,
}

/// The errors in the first part of a large file, if they are so many that it is no TOML. Each takes memory,
/// and a file could have millions.
fn hopeless_start(text: &str) -> Option<Vec<Error>> {
    if text.len() < 4 * TRIAL_BYTES {
        return None;
    }
    let start = &text[..text.floor_char_boundary(TRIAL_BYTES)];
    let (_, mut errors) = DeTable::parse_recoverable(start);
    // Those at its end may come of cutting it there.
    errors.retain(|error| error.span().is_some_and(|span| span.end < start.len()));
    if errors.len() > MOST_TRIAL_ERRORS { Some(errors) } else { None }
}

/// Parses a TOML file, keeping whatever can be read around its mistakes.
pub fn parse_toml(file: &Text, mistakes: &Mistakes) -> ParsedFile {
    let span = file.span.part(0..0);
    if let Some(errors) = hopeless_start(&file.text) {
        report(file, &errors, mistakes);
        let root = Node { span, data: Data::Table(Vec::new()) };
        return ParsedFile { root, has_errors: true, is_abandoned: true };
    }
    let (table, errors) = DeTable::parse_recoverable(&file.text);
    report(file, &errors, mistakes);
    let root = Node { span, data: convert_table(file, table.get_ref()) };
    ParsedFile { root, has_errors: !errors.is_empty(), is_abandoned: false }
}

/// Rewords what the parser says of text whose closing quote is missing.
fn in_plain_words(message: &str) -> Problem {
    let quote = match message {
        "invalid basic string, expected `\"`" => "\"",
        "invalid literal string, expected `'`" => "'",
        "invalid multi-line basic string, expected `\"`" => "\"\"\"",
        "invalid multi-line literal string, expected `'`" => "'''",
        _ => return Problem::new(message),
    };
    if quote.len() == 1 {
        let hint = format!("put `{quote}` at the end of the text, on the same line");
        return Problem::new("this text has no closing quote").hint(hint);
    }
    let hint = format!("find the last `{quote}` above, and put another where its text should end");
    Problem::new("the file ends inside a text that has no closing quotes").hint(hint)
}

fn report(file: &Text, errors: &[Error], mistakes: &Mistakes) {
    let mut last_line = 0..0;
    for error in errors.iter().take_while(|_| !mistakes.is_full()) {
        let range = error.span().unwrap_or(0..0);
        let start = file.text.floor_char_boundary(range.start);
        // One mistake often causes several errors; the first on a line is the useful one.
        if last_line.contains(&start) {
            continue;
        }
        let line_start = file.text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = file.text[start..].find('\n').map_or(file.text.len(), |length| start + length);
        last_line = line_start..line_end + 1;
        let line = file.text[line_start..].lines().next().unwrap_or("");
        let mut problem = in_plain_words(error.message()).at(file.span.part(range));
        if line.contains(['“', '”', '‘', '’']) {
            problem = problem
                .hint("this line has curly quotes, as word processors type them; use straight ones (\")");
        }
        mistakes.add(problem);
        mistakes.ignore_line(file.span.part(line_start..line_start + line.len()));
    }
}

fn convert_table(file: &Text, table: &DeTable<'_>) -> Data {
    let mut entries = Vec::with_capacity(table.len());
    for (key, value) in table.iter() {
        let key = Text { text: key.get_ref().to_string(), span: file.span.part(key.span()) };
        let mut node = convert(file, value);
        if matches!(node.data, Data::Table(_)) {
            node.span = key.span;
        }
        entries.push((key, node));
    }
    Data::Table(entries)
}

fn convert(file: &Text, value: &toml::Spanned<DeValue<'_>>) -> Node {
    let span = file.span.part(value.span());
    let written = file.text.get(value.span()).unwrap_or("");
    let data = match value.get_ref() {
        DeValue::String(text) => {
            Data::Text(Text { text: text.to_string(), span: inside_quotes(span, written) })
        }
        DeValue::Integer(number) => match i64::from_str_radix(number.as_str(), number.radix()) {
            Ok(number) => Data::Number(number),
            Err(_) => Data::Other(written.to_owned()),
        },
        DeValue::Float(number) => match whole_number(number.as_str()) {
            Some(number) => Data::Number(number),
            None => Data::Other(written.to_owned()),
        },
        DeValue::Boolean(flag) => Data::Flag(*flag),
        DeValue::Datetime(_) => Data::Other(written.to_owned()),
        DeValue::Array(items) => Data::List(items.iter().map(|item| convert(file, item)).collect()),
        DeValue::Table(table) => convert_table(file, table),
    };
    Node { span, data }
}

/// Narrows the span of a string to its contents, so that offsets into the text are true places.
fn inside_quotes(span: Span, written: &str) -> Span {
    let is_multiline = written.starts_with("'''") || written.starts_with("\"\"\"");
    let quotes = if is_multiline { 3 } else { 1 };
    // TOML drops a line break that comes straight after the opening quotes.
    let start = if is_multiline && written[3..].starts_with('\n') { quotes + 1 } else { quotes };
    let end = written.len().saturating_sub(quotes).max(start);
    span.part(start..end)
}
