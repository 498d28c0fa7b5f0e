//! Colours and emphasis for a terminal.

use anstyle::{AnsiColor, Color, RgbColor, Style};
use sandtable_engine::pack::Rules;
use sandtable_engine::state::PlayerId;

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
