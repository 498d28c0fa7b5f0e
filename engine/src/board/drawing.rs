//! Reads text drawings of cells: maps, formation pictures and position diagrams.

use super::{Drawn, Shape};
use crate::text::{Problem, Result, Span, Text};

/// One drawn cell.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub at: Drawn,
    pub symbol: char,
    pub span: Span,
}

/// The cells of a drawing, top row first. The bottom row has `y` 0.
///
/// Square rows start at the left and may space their cells out. Hex rows are placed by their
/// indentation, with one space between cells and each row half a cell along from the last.
pub fn read_drawing(rows: &[Text], shape: Shape) -> Result<Vec<Mark>> {
    const TAB: i32 = 8;
    let rows: Vec<&Text> = rows.iter().filter(|row| !row.text.trim().is_empty()).collect();
    let mut marks: Vec<Mark> = Vec::new();
    for (number, row) in rows.iter().enumerate() {
        let y = (rows.len() - 1 - number) as i32;
        let mut x = 0;
        for (offset, symbol) in row.text.char_indices() {
            if !symbol.is_whitespace() {
                marks.push(Mark {
                    at: Drawn { x, y },
                    symbol,
                    span: row.span.part(offset..offset + symbol.len_utf8()),
                });
            }
            x = match (shape, symbol) {
                (Shape::Square, _) => x + i32::from(!symbol.is_whitespace()),
                (Shape::Hex, '\t') => (x / TAB + 1) * TAB,
                (Shape::Hex, _) => x + 1,
            };
        }
    }
    let parity = |mark: &Mark| (mark.at.x + mark.at.y).rem_euclid(2);
    if shape == Shape::Hex
        && let Some(stray) = marks.iter().find(|mark| parity(mark) != parity(&marks[0]))
    {
        return Err(Problem::new(format!("`{}` is between two hexes", stray.symbol)).at(stray.span).hint(
            "leave one space between hexes, and start each row one space in or out from the row above",
        ));
    }
    Ok(marks)
}
