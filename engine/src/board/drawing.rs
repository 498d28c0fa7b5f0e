//! Reads text drawings of cells: maps, formation pictures and position diagrams.

use super::direction::Drawn;
use super::shape::Shape;
use crate::text::{Problem, Result, Span, Text};

/// One character of a drawing, which stands for a cell.
#[derive(Clone, Copy, Debug)]
pub struct DrawnCell {
    pub position: Drawn,
    pub symbol: char,
    pub span: Span,
}

/// The cells of a drawing, top row first. The bottom row has `y` 0.
///
/// Square rows start at the left and may space their cells out. Hex rows are placed by their
/// indentation, with one space between cells and each row half a cell along from the last.
pub fn read_drawing(rows: &[Text], shape: Shape) -> Result<Vec<DrawnCell>> {
    let rows: Vec<&Text> = rows.iter().filter(|row| !row.text.trim().is_empty()).collect();
    let mut cells = Vec::new();
    for (number, row) in rows.iter().enumerate() {
        let y = (rows.len() - 1 - number) as i32;
        let mut x = 0;
        for (offset, symbol) in row.text.char_indices() {
            if !symbol.is_whitespace() {
                let span = row.span.part(offset..offset + symbol.len_utf8());
                cells.push(DrawnCell { position: Drawn { x, y }, symbol, span });
            }
            x = column_after(x, symbol, shape);
        }
    }
    if shape == Shape::Hex {
        check_hex_alignment(&cells)?;
    }
    Ok(cells)
}

fn column_after(x: i32, symbol: char, shape: Shape) -> i32 {
    const TAB: i32 = 8;
    match shape {
        Shape::Square if symbol.is_whitespace() => x,
        Shape::Hex if symbol == '\t' => (x / TAB + 1) * TAB,
        _ => x + 1,
    }
}

/// Hexes fall on every other column, and on the columns between those in the next row.
fn check_hex_alignment(cells: &[DrawnCell]) -> Result<()> {
    let parity = |cell: &DrawnCell| (cell.position.x + cell.position.y).rem_euclid(2);
    let Some(stray) = cells.iter().find(|cell| parity(cell) != parity(&cells[0])) else {
        return Ok(());
    };
    let hint = "leave one space between hexes, and start each row one space in or out from the row above";
    Err(Problem::new(format!("`{}` is between two hexes", stray.symbol)).at(stray.span).hint(hint))
}
