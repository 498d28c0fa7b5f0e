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
/// indentation, with one space between cells and each row half a cell along from the last. Flat-topped
/// hexes are spaced twice as widely, and each row is half a cell below the last.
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
    match shape {
        Shape::Square => {}
        Shape::Hex => check_hex_alignment(&cells)?,
        Shape::FlatHex => find_flat_columns(&mut cells)?,
    }
    Ok(cells)
}

fn column_after(x: i32, symbol: char, shape: Shape) -> i32 {
    const TAB: i32 = 8;
    match shape {
        Shape::Square if symbol.is_whitespace() => x,
        Shape::Hex | Shape::FlatHex if symbol == '\t' => (x / TAB + 1) * TAB,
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

/// Flat-topped hexes fall on every fourth character, and midway between those in the next row. Changes each
/// `x` from a count of characters to one of columns.
fn find_flat_columns(cells: &mut [DrawnCell]) -> Result<()> {
    let phase = |cell: &DrawnCell| (cell.position.x + 2 * cell.position.y).rem_euclid(4);
    if let Some(stray) = cells.iter().find(|cell| phase(cell) != phase(&cells[0])) {
        let hint = "leave three spaces between flat-topped hexes, and start each line two spaces in or out \
                    from the line above";
        return Err(Problem::new(format!("`{}` is between two hexes", stray.symbol))
            .at(stray.span)
            .hint(hint));
    }
    for cell in cells {
        cell.position.x /= 2;
    }
    Ok(())
}
