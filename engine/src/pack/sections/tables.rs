//! Reads `[tables]`, and checks that each value has at most one row and one column.

use super::values::plain_value;
use crate::pack::limits;
use crate::pack::loader::Loader;
use crate::pack::model::{Covers, Label, Odds, Table};
use crate::pack::source::{Data, Definition, Fields, Node};
use crate::pack::words::{printable, whole_number};
use crate::state::Value;
use crate::text::{Problem, Result, Span, Text, normal};
use std::mem::discriminant;

const FORMS: &str =
    "numbers are written `3`, `2-4`, `-2 to 0`, `6 or more` or `1 or less`, and odds as `3:2`";

/// Which way a label is open.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OpenEnd {
    Neither,
    Above,
    Below,
}

/// A label, with what is needed to check it against the others.
struct Written {
    label: Label,
    open_end: OpenEnd,
    span: Span,
}

impl Loader<'_> {
    pub fn read_tables(&mut self, definitions: &[Definition]) {
        for definition in definitions {
            let table = self.table(definition);
            self.rules.tables.push(table);
        }
    }

    fn table(&self, definition: &Definition) -> Table {
        let mut fields = Fields::of(&definition.node, "a table", self.mistakes);
        let mut table = Table {
            about: self.about(&mut fields, &definition.id),
            corner: fields.prose("corner"),
            rows: vec![],
            columns: fields.read("columns", columns).unwrap_or_default(),
            entries: vec![],
        };
        let width = definition.node.get("columns").map(|columns| columns.items().len());
        if let Some(rows) = fields.require("rows", Node::entries) {
            let headings: Vec<Text> = rows.iter().map(|(heading, _)| heading.clone()).collect();
            let found = labels(&headings, "row", limits::TABLE_ROWS);
            table.rows =
                self.mistakes.ok(found.map_err(|problem| problem.at(definition.id.span))).unwrap_or_default();
            for (_, row) in rows {
                table.entries.push(self.mistakes.ok(row_entries(row, width)).unwrap_or_default());
            }
        }
        fields.finish();
        table
    }
}

fn columns(node: &Node) -> Result<Vec<Label>> {
    let headings = node.items().iter().map(Node::word).collect::<Result<Vec<Text>>>()?;
    labels(&headings, "column", limits::TABLE_COLUMNS)
}

/// `width` is the number of columns, if the table has them.
fn row_entries(row: &Node, width: Option<usize>) -> Result<Vec<Value>> {
    let Some(width) = width else {
        if let Data::List(_) = row.data {
            let problem = Problem::new("this row is a list, but the table has no `columns`").at(row.span);
            return Err(problem.hint("name the columns, as in `columns = [\"1:1\", \"2:1\"]`"));
        }
        return Ok(vec![plain_value(row)?]);
    };
    let count = row.items().len();
    if count != width {
        let message = format!("a row needs an entry for each of the {width} columns, and this has {count}");
        return Err(Problem::new(message).at(row.span).hint("for no result, write \"-\""));
    }
    row.items().iter().map(plain_value).collect()
}

/// `noun` is "row" or "column".
fn labels(headings: &[Text], noun: &str, most: usize) -> Result<Vec<Label>> {
    if headings.is_empty() || headings.len() > most {
        return Err(Problem::new(format!("a table has from 1 to {most} {noun}s")));
    }
    let all = headings.iter().map(written).collect::<Result<Vec<Written>>>()?;
    let first = &all[0].label;
    if let Some(odd) =
        all.iter().find(|other| discriminant(&other.label.covers) != discriminant(&first.covers))
    {
        let message = format!(
            "a table's {noun}s are all numbers, all odds or all words, but `{}` is not like `{}`",
            odd.label.text, first.text
        );
        return Err(Problem::new(message).at(odd.span).hint(FORMS));
    }
    match first.covers {
        Covers::Numbers { .. } => check_numbers(&all, noun)?,
        Covers::Odds { .. } => check_odds(&all, noun)?,
        Covers::Word(_) => check_words(&all, noun)?,
    }
    Ok(all.into_iter().map(|written| written.label).collect())
}

fn written(heading: &Text) -> Result<Written> {
    let text = printable(&heading.text);
    let plain = text.to_lowercase().replace(['–', '−'], "-");
    let (body, open_end) = split_open_end(&plain);
    let covers = if let Some((attack, defence)) = two_numbers(body.split_once(':')) {
        if attack < 1 || defence < 1 {
            return Err(Problem::new("both numbers of some odds are 1 or more").at(heading.span));
        }
        Covers::Odds { odds: Odds { attack, defence }, takes_worse: open_end == OpenEnd::Below }
    } else if let Some(number) = whole_number(body) {
        Covers::Numbers {
            least: if open_end == OpenEnd::Below { i64::MIN } else { number },
            most: if open_end == OpenEnd::Above { i64::MAX } else { number },
        }
    } else if let Some((least, most)) = two_numbers(split_range(&plain)) {
        if least > most {
            let problem = Problem::new(format!("`{text}` runs backwards")).at(heading.span);
            return Err(problem.hint(FORMS));
        }
        Covers::Numbers { least, most }
    } else if body.contains(char::is_numeric) && body.chars().all(|letter| "0123456789-: ".contains(letter)) {
        return Err(Problem::new(format!("`{text}` cannot be read as numbers")).at(heading.span).hint(FORMS));
    } else {
        Covers::Word(normal(&text).into_owned())
    };
    Ok(Written { label: Label { text, covers }, open_end, span: heading.span })
}

fn split_open_end(text: &str) -> (&str, OpenEnd) {
    for (ending, open_end) in
        [("+", OpenEnd::Above), ("or more", OpenEnd::Above), ("or less", OpenEnd::Below)]
    {
        if let Some(body) = text.strip_suffix(ending) {
            return (body, open_end);
        }
    }
    (text, OpenEnd::Neither)
}

/// A dash at the very start is a minus sign.
fn split_range(text: &str) -> Option<(&str, &str)> {
    if let Some(ends) = text.split_once(" to ") {
        return Some(ends);
    }
    let (dash, _) = text.match_indices('-').find(|&(position, _)| position > 0)?;
    Some((&text[..dash], &text[dash + 1..]))
}

fn two_numbers(parts: Option<(&str, &str)>) -> Option<(i64, i64)> {
    let (left, right) = parts?;
    Some((whole_number(left)?, whole_number(right)?))
}

fn check_numbers(all: &[Written], noun: &str) -> Result<()> {
    let mut ranges = Vec::new();
    for written in all {
        if let Covers::Numbers { least, most } = written.label.covers {
            ranges.push((least, most, written));
        }
    }
    ranges.sort_by_key(|&(least, ..)| least);
    for (&(_, end, lower), &(start, _, upper)) in ranges.iter().zip(ranges.iter().skip(1)) {
        let both = format!("`{}` and `{}`", lower.label.text, upper.label.text);
        if start <= end {
            let problem = Problem::new(format!("the {noun}s {both} overlap")).at(upper.span);
            return Err(problem.hint(format!("each number belongs to one {noun}; {FORMS}")));
        }
        if start > end + 1 {
            let problem = Problem::new(format!("there is no {noun} for {}, between {both}", end + 1));
            return Err(problem.at(upper.span).hint("add one, or widen one of those"));
        }
    }
    Ok(())
}

fn check_odds(all: &[Written], noun: &str) -> Result<()> {
    let mut previous: Option<Odds> = None;
    for (position, written) in all.iter().enumerate() {
        let Covers::Odds { odds, .. } = written.label.covers else { continue };
        let is_open_inwards = match written.open_end {
            OpenEnd::Neither => false,
            OpenEnd::Above => position + 1 < all.len(),
            OpenEnd::Below => position > 0,
        };
        if is_open_inwards || previous.is_some_and(|previous| previous.is_at_least(odds)) {
            let problem = Problem::new(format!("the {noun} `{}` is out of place", written.label.text));
            return Err(problem.at(written.span).hint(
                "odds go from the worst to the best; only the first may be `or less`, and the last `or more`",
            ));
        }
        previous = Some(odds);
    }
    Ok(())
}

fn check_words(all: &[Written], noun: &str) -> Result<()> {
    for (position, written) in all.iter().enumerate() {
        if let Some(twin) = all[..position].iter().find(|other| other.label.covers == written.label.covers) {
            let problem = Problem::new(format!("the {noun} `{}` is given twice", written.label.text));
            return Err(problem.at(written.span).note(twin.span, "also here"));
        }
    }
    Ok(())
}
