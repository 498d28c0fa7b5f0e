//! What every picture of a board says of its zones and of the figures on its cells.

use sandtable_engine::board::Cell;
use sandtable_engine::game::Speaker;
use sandtable_engine::pack::{Ground, Rules};
use sandtable_engine::state::Value;

/// A figure of a cell that is worth showing.
pub struct ShownFigure {
    /// Which of the game's figures it is.
    pub number: usize,
    pub value: Value,
    /// The value as it is typed. Empty for a flag, which is shown only when it is true.
    pub word: String,
}

/// Those of a cell's figures that are not 0, false or nothing.
pub fn figures_on(speaker: Speaker<'_>, cell: Cell) -> Vec<ShownFigure> {
    let mut figures = Vec::new();
    for number in 0..speaker.rules.cell_figures.len() {
        let value = speaker.state.cell_figure(speaker.rules, number, cell);
        let word = match &value {
            Value::Nothing | Value::Flag(false) | Value::Number(0) => continue,
            Value::List(items) if items.is_empty() => continue,
            Value::Flag(true) => String::new(),
            other => speaker.word(other),
        };
        figures.push(ShownFigure { number, value, word });
    }
    figures
}

/// As in `marsh` and `Red camp`.
pub fn ground_name(rules: &Rules, ground: &Ground) -> String {
    let name = rules[ground.zone].about.name.to_lowercase();
    match ground.owner {
        Some(owner) => format!("{} {name}", rules[owner].name),
        None => name,
    }
}

/// The zone's colour, or else its owner's. Empty if neither has one.
pub fn ground_colour<'a>(rules: &'a Rules, ground: &Ground) -> &'a str {
    match ground.owner {
        Some(owner) if rules[ground.zone].colour.is_empty() => &rules[owner].colour,
        _ => &rules[ground.zone].colour,
    }
}
