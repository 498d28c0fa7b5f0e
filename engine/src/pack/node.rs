//! TOML as a tree that remembers where everything stands, and a reader that collects every mistake.

use crate::state::Millis;
use crate::text::{Problem, Result, Span, Text, did_you_mean, normal};
use std::cell::{Cell, RefCell};
use toml::de::{DeTable, DeValue};

#[derive(Clone, Debug)]
pub struct Node {
    pub span: Span,
    pub data: Data,
}

#[derive(Clone, Debug)]
pub enum Data {
    Text(Text),
    Number(i64),
    Flag(bool),
    List(Vec<Node>),
    /// Keys as written, in the order written.
    Table(Vec<(Text, Node)>),
    /// A fraction, a date or a number too large, as written. Nothing takes one.
    Other(String),
}

/// The mistakes and warnings found so far.
#[derive(Default)]
pub struct Mistakes {
    found: RefCell<Vec<Problem>>,
    errors: Cell<usize>,
    /// The lines that could not be parsed, of which nothing more need be said.
    garbled: RefCell<Vec<Span>>,
}

impl Mistakes {
    pub fn add(&self, problem: Problem) {
        if self.garbled.borrow().iter().any(|&line| problem.lies_in(line)) {
            return;
        }
        self.errors.set(self.errors.get() + usize::from(!problem.is_warning()));
        self.found.borrow_mut().push(problem);
    }

    /// The value, or `None` with the mistake noted.
    pub fn ok<T>(&self, result: Result<T>) -> Option<T> {
        result.map_err(|problem| self.add(problem)).ok()
    }

    /// Whether there are more than can be shown, so that looking for others would only take time.
    fn is_full(&self) -> bool {
        self.errors.get() > crate::text::MOST_SHOWN
    }

    pub fn take(&self) -> Vec<Problem> {
        self.found.take()
    }
}

/// Parses a TOML file, keeping whatever can be read around its mistakes.
pub fn parse_toml(file: &Text, mistakes: &Mistakes) -> (Node, bool) {
    let (table, errors) = DeTable::parse_recoverable(&file.text);
    let mut last_line = None;
    for error in errors.iter().take(crate::text::MOST_SHOWN) {
        let range = error.span().unwrap_or(0..0);
        let start = file.text.floor_char_boundary(range.start);
        let line_start = file.text[..start].rfind('\n').map_or(0, |at| at + 1);
        // One slip often draws several complaints; the first on a line is the telling one.
        if last_line.replace(line_start) == Some(line_start) {
            continue;
        }
        let line = file.text[line_start..].lines().next().unwrap_or("");
        let problem = Problem::new(error.message()).at(file.span.part(range));
        mistakes.add(match line.contains(['“', '”', '‘', '’']) {
            true => problem
                .hint("this line has curly quotes, as word processors type them; use straight ones (\")"),
            false => problem,
        });
        mistakes.garbled.borrow_mut().push(file.span.part(line_start..line_start + line.len()));
    }
    (Node { span: file.span.part(0..0), data: convert_table(file, table.get_ref()) }, errors.is_empty())
}

fn convert_table(file: &Text, table: &DeTable<'_>) -> Data {
    let entries = table.iter().map(|(key, value)| {
        let key = Text { text: key.get_ref().to_string(), span: file.span.part(key.span()) };
        let mut node = convert(file, value);
        if matches!(node.data, Data::Table(_)) {
            node.span = key.span;
        }
        (key, node)
    });
    Data::Table(entries.collect())
}

fn convert(file: &Text, value: &toml::Spanned<DeValue<'_>>) -> Node {
    let (span, written) = (file.span.part(value.span()), file.text.get(value.span()).unwrap_or(""));
    let other = || Data::Other(written.to_owned());
    let data = match value.get_ref() {
        DeValue::String(text) => {
            // The span is narrowed to the contents, so that offsets into the text are true places.
            let quotes = if written.starts_with("'''") || written.starts_with("\"\"\"") { 3 } else { 1 };
            let skipped = quotes + usize::from(quotes == 3 && written[3..].starts_with('\n'));
            let inside = span.part(skipped..written.len().saturating_sub(quotes).max(skipped));
            Data::Text(Text { text: text.to_string(), span: inside })
        }
        DeValue::Integer(number) => {
            i64::from_str_radix(number.as_str(), number.radix()).map_or_else(|_| other(), Data::Number)
        }
        DeValue::Float(number) => whole_number(number.as_str()).map_or_else(other, Data::Number),
        DeValue::Boolean(flag) => Data::Flag(*flag),
        DeValue::Datetime(_) => other(),
        DeValue::Array(items) => Data::List(items.iter().map(|item| convert(file, item)).collect()),
        DeValue::Table(table) => convert_table(file, table),
    };
    Node { span, data }
}

/// A whole number written as `2`, `+2` or `2.0`.
pub fn whole_number(text: &str) -> Option<i64> {
    let (whole, fraction) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
    // Three zeros may as well be a thousands separator.
    (fraction.len() < 3 && fraction.bytes().all(|digit| digit == b'0')).then(|| whole.parse().ok())?
}

impl Node {
    pub fn wrong(&self, expected: &str) -> Problem {
        let found = match &self.data {
            Data::Text(text) => format!("\"{}\"", text.text.chars().take(40).collect::<String>()),
            Data::Number(number) => number.to_string(),
            Data::Flag(flag) => flag.to_string(),
            Data::List(_) => "a list".to_owned(),
            Data::Table(_) => "a table".to_owned(),
            Data::Other(written) => written.clone(),
        };
        Problem::new(format!("expected {expected}, found {found}")).at(self.span)
    }

    pub fn text(&self) -> Result<&Text> {
        match &self.data {
            Data::Text(text) => Ok(text),
            _ => Err(self.wrong("text in quotes")),
        }
    }

    /// Any single value as the word it is written with.
    pub fn word(&self) -> Result<Text> {
        match &self.data {
            Data::Text(text) => Ok(text.slice(text.text.trim())),
            Data::Number(number) => Ok(Text { text: number.to_string(), span: self.span }),
            Data::Flag(flag) => Ok(Text { text: flag.to_string(), span: self.span }),
            _ => Err(self.wrong("a word in quotes")),
        }
    }

    pub fn number(&self) -> Result<i64> {
        match &self.data {
            Data::Number(number) => Ok(*number),
            Data::Text(text) if text.text.trim().starts_with('+') => Err(self
                .wrong("a whole number")
                .hint("give the new value itself; a change such as \"+1\" belongs under `modify`")),
            Data::Text(text) => whole_number(&text.text).ok_or_else(|| self.wrong("a whole number")),
            _ => Err(self.wrong("a whole number")),
        }
    }

    pub fn number_in(&self, range: std::ops::RangeInclusive<i64>) -> Result<i64> {
        let expected = || self.wrong(&format!("a whole number from {} to {}", range.start(), range.end()));
        self.number().ok().filter(|number| range.contains(number)).ok_or_else(expected)
    }

    pub fn flag(&self) -> Result<bool> {
        self.word()
            .ok()
            .and_then(|word| normal(&word.text).parse().ok())
            .ok_or_else(|| self.wrong("true or false"))
    }

    pub fn duration(&self) -> Result<Millis> {
        let time = self.word().ok().and_then(|word| Millis::parse(&word.text)).filter(|time| time.0 > 0);
        time.ok_or_else(|| self.wrong("a length of time such as \"30s\" or \"10m\""))
    }

    /// One of a few fixed words.
    pub fn one_of<T: Copy>(&self, words: &[(&str, T)]) -> Result<T> {
        let word = self.word()?;
        let found = words.iter().find(|(name, _)| normal(name) == normal(&word.text));
        found.map(|&(_, value)| value).ok_or_else(|| {
            Problem::new(format!("`{}` is not allowed here", word.text))
                .at(self.span)
                .hint(did_you_mean(&word.text, words.iter().map(|(name, _)| name)))
        })
    }

    /// The items of a list. Anything else is a list of one.
    pub fn items(&self) -> &[Node] {
        match &self.data {
            Data::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn entries(&self) -> Result<&[(Text, Node)]> {
        match &self.data {
            Data::Table(entries) => Ok(entries),
            Data::List(_) => Err(self
                .wrong("a table")
                .hint("write [section.id] with single brackets, or `{ key = value }`")),
            _ => Err(self.wrong("a table").hint("write `{ key = value }`")),
        }
    }

    /// The value under a key of a table, however the key is spelt.
    pub fn get(&self, key: &str) -> Option<&Node> {
        let Data::Table(entries) = &self.data else { return None };
        entries.iter().find(|(name, _)| normal(&name.text) == key).map(|(_, node)| node)
    }
}

/// A table being read. Whatever was never asked for is reported by [`Fields::finish`].
pub struct Fields<'a> {
    entries: &'a [(Text, Node)],
    span: Span,
    noun: &'static str,
    asked: Vec<&'a str>,
    mistakes: &'a Mistakes,
}

impl<'a> Fields<'a> {
    /// `noun` is what the table describes, with its article: "a card".
    pub fn of(node: &'a Node, noun: &'static str, mistakes: &'a Mistakes) -> Self {
        let entries = mistakes.ok(node.entries()).filter(|_| !mistakes.is_full()).unwrap_or(&[]);
        for (at, (key, _)) in entries.iter().enumerate().filter(|(_, (key, _))| normal(&key.text) != key.text)
        {
            let twin = entries
                .iter()
                .enumerate()
                .find(|(other, entry)| *other != at && normal(&entry.0.text) == normal(&key.text));
            if let Some((_, (twin, _))) = twin {
                mistakes.add(
                    Problem::new(format!("`{}` is given twice", key.text))
                        .at(key.span)
                        .note(twin.span, "also here"),
                );
            }
        }
        Self { entries, span: node.span, noun, asked: Vec::new(), mistakes }
    }

    pub fn span(&self) -> Span {
        self.span
    }

    pub fn node(&mut self, key: &'a str) -> Option<&'a Node> {
        self.asked.push(key);
        self.entries.iter().find(|(name, _)| normal(&name.text) == key).map(|(_, node)| node)
    }

    /// Reads an optional key.
    pub fn read<T>(&mut self, key: &'a str, read: impl FnOnce(&'a Node) -> Result<T>) -> Option<T> {
        let node = self.node(key)?;
        self.mistakes.ok(read(node).map_err(|problem| problem.at(node.span)))
    }

    /// Reads a key that must be there.
    pub fn require<T>(&mut self, key: &'a str, read: impl FnOnce(&'a Node) -> Result<T>) -> Option<T> {
        if self.node(key).is_none() {
            self.mistakes.add(Problem::new(format!("{} needs `{key}`", self.noun)).at(self.span));
        }
        self.read(key, read)
    }

    /// Reads each item of an optional list.
    pub fn each<T>(&mut self, key: &'a str, mut read: impl FnMut(&'a Node) -> Result<T>) -> Vec<T> {
        let items = self.node(key).map_or(&[][..], Node::items);
        items
            .iter()
            .filter_map(|item| self.mistakes.ok(read(item).map_err(|problem| problem.at(item.span))))
            .collect()
    }

    /// Reads each entry of an optional table.
    pub fn each_entry<T>(
        &mut self,
        key: &'a str,
        mut read: impl FnMut(&'a Text, &'a Node) -> Result<T>,
    ) -> Vec<T> {
        let entries = self.read(key, Node::entries).unwrap_or(&[]);
        entries
            .iter()
            .filter_map(|(key, node)| {
                self.mistakes.ok(read(key, node).map_err(|problem| problem.at(key.span)))
            })
            .collect()
    }

    /// Text for people to read, without the control characters that a terminal would act on.
    pub fn prose(&mut self, key: &'a str) -> String {
        self.read(key, Node::word).map(|text| printable(&text.text)).unwrap_or_default()
    }

    pub fn flag(&mut self, key: &'a str) -> bool {
        self.read(key, Node::flag).unwrap_or(false)
    }

    /// Marks keys as read elsewhere.
    pub fn allow(&mut self, keys: &[&'a str]) {
        self.asked.extend(keys);
    }

    /// The entries that were not asked for.
    pub fn rest(&self) -> Vec<&'a (Text, Node)> {
        self.entries.iter().filter(|(key, _)| !self.asked.contains(&&*normal(&key.text))).collect()
    }

    /// Reports a key as unknown. `others` are further keys that it might be a slip for.
    pub fn reject<'k>(&self, key: &Text, others: impl Iterator<Item = &'k str>) {
        let known: Vec<String> =
            others.map(str::to_owned).chain(self.asked.iter().map(|&key| key.to_owned())).collect();
        let problem = Problem::new(format!("{} has no `{}`", self.noun, key.text));
        self.mistakes.add(problem.at(key.span).hint(did_you_mean(&key.text, known)));
    }

    pub fn finish(self) {
        self.rest().iter().for_each(|(key, _)| self.reject(key, std::iter::empty()));
    }
}

/// Text with its lines run together and its control characters taken out.
pub fn printable(text: &str) -> String {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    words
        .chars()
        .filter(|c| !c.is_control() && !matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'))
        .collect()
}
