//! Turns positions, cards and logs into text for people, and values into JSON.

pub mod board;
pub mod cards;
pub mod hooks;
pub mod log;
pub mod status;

use anstyle::{AnsiColor, Color, RgbColor, Style};
use sandtable_engine::game::Speaker;
use sandtable_engine::pack::{About, Rules};
use sandtable_engine::state::{PlayerId, Value};
use serde_json::{Value as Json, json};

/// Whether text may be coloured.
#[derive(Clone, Copy, Debug, Default)]
pub struct Paint(pub bool);

impl Paint {
    pub fn with(self, style: Style, text: &str) -> String {
        if self.0 && !text.is_empty() { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }

    pub fn dim(self, text: &str) -> String {
        self.with(Style::new().dimmed(), text)
    }

    pub fn bold(self, text: &str) -> String {
        self.with(Style::new().bold(), text)
    }

    pub fn player(self, rules: &Rules, player: PlayerId, text: &str) -> String {
        self.with(coloured(&rules[player].colour).bold(), text)
    }
}

/// The style for a colour's name or `#rrggbb`. One that is not known is left plain.
pub fn coloured(name: &str) -> Style {
    use AnsiColor::*;
    let named = [
        ("red", Red),
        ("green", Green),
        ("yellow", Yellow),
        ("blue", BrightBlue),
        ("purple", Magenta),
        ("teal", Cyan),
        ("white", BrightWhite),
        ("grey", BrightBlack),
        ("gray", BrightBlack),
        ("black", BrightBlack),
    ];
    let ansi = named
        .into_iter()
        .find(|(known, _)| name.eq_ignore_ascii_case(known))
        .map(|(_, colour)| Color::Ansi(colour));
    let hex = name
        .strip_prefix('#')
        .filter(|digits| digits.len() == 6)
        .and_then(|digits| u32::from_str_radix(digits, 16).ok());
    Style::new().fg_color(
        ansi.or(hex.map(|rgb| Color::Rgb(RgbColor((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)))),
    )
}

/// Rows with their columns lined up. The last column is not padded.
pub fn table(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        rows.iter()
            .filter(|row| column + 1 < row.len())
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    let line = |row: &Vec<String>| {
        row.iter()
            .zip(&widths)
            .map(|(text, &width)| format!("{text:width$}  "))
            .collect::<String>()
            .trim_end()
            .to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// Text broken into lines that fit a terminal, each with an indent.
pub fn wrap(text: &str, indent: usize) -> String {
    const WIDTH: usize = 96;
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < WIDTH) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(format!("{:indent$}{word}", "")),
        }
    }
    lines.join("\n")
}

/// Something's text, followed by its rule ids.
pub fn text_with_rules(about: &About) -> String {
    if about.rules.is_empty() {
        about.text.clone()
    } else {
        format!("{} ({})", about.text, about.rules.join(", ")).trim().to_owned()
    }
}

pub fn to_json(speaker: Speaker<'_>, value: &Value) -> Json {
    match value {
        Value::Nothing => Json::Null,
        Value::Flag(flag) => json!(flag),
        Value::Number(number) => json!(number),
        Value::List(items) => items.iter().map(|item| to_json(speaker, item)).collect(),
        Value::Cells(_) | Value::Tokens(_) | Value::Match(_) => json!(speaker.words(value)),
        _ => json!(speaker.word(value)),
    }
}

/// A JSON value as it would be typed: words without quotes, lists with spaces between.
pub fn plain(value: &Json) -> String {
    match value {
        Json::Null => "none".to_owned(),
        Json::String(text) => text.clone(),
        Json::Array(items) if items.is_empty() => "none".to_owned(),
        Json::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}

/// So many of something, as in `1 card` and `2 cards`.
pub fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
