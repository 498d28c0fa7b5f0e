//! Colours, emphasis and the width of paragraphs, for a terminal.

use super::layout::{LINE_WIDTH, wrap_within};
use anstyle::{AnsiColor, Color, RgbColor, Style};
use sandtable_engine::pack::Rules;
use sandtable_engine::state::PlayerId;

/// How text is to look.
#[derive(Clone, Copy, Debug, Default)]
pub struct Paint {
    pub has_colour: bool,
    /// Those of the screen, if the text is for one.
    columns: Option<usize>,
}

impl Paint {
    pub fn new(has_colour: bool) -> Self {
        Self { has_colour, columns: None }
    }

    pub fn within(self, columns: usize) -> Self {
        Self { columns: Some(columns), ..self }
    }

    /// A paragraph with an indent, in lines that are easy to read and fit the screen.
    pub fn wrap(self, text: &str, indent: usize) -> String {
        wrap_within(text, indent, self.columns.unwrap_or(LINE_WIDTH).min(LINE_WIDTH))
    }

    pub fn with(self, style: Style, text: &str) -> String {
        if self.has_colour && !text.is_empty() { format!("{style}{text}{style:#}") } else { text.to_owned() }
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
    Style::new().fg_color(named_colour(name).or_else(|| hex_colour(name)))
}

fn named_colour(name: &str) -> Option<Color> {
    let colour = match name.to_ascii_lowercase().as_str() {
        "red" => AnsiColor::Red,
        "green" => AnsiColor::Green,
        "yellow" => AnsiColor::Yellow,
        "blue" => AnsiColor::BrightBlue,
        "purple" => AnsiColor::Magenta,
        "teal" => AnsiColor::Cyan,
        "white" => AnsiColor::BrightWhite,
        "grey" | "gray" | "black" => AnsiColor::BrightBlack,
        _ => return None,
    };
    Some(Color::Ansi(colour))
}

fn hex_colour(name: &str) -> Option<Color> {
    let digits = name.strip_prefix('#').filter(|digits| digits.len() == 6)?;
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(Color::Rgb(RgbColor(red, green, blue)))
}
