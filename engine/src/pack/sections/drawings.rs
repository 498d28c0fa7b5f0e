//! Reads a map's drawings, and lays them over each other.

use super::legend::{Feature, FeatureKind, LegendEntry};
use super::map_plan::MapPlan;
use crate::board::{Board, Cell, Drawn, DrawnCell, MAX_SIDE, Shape, read_drawing};
use crate::pack::loader::Loader;
use crate::pack::source::{Fields, Node};
use crate::text::{Problem, Result, Span, Text};

/// Some `rows`, and the `legend` that explains them. `.` is a plain cell and `_` is no cell.
pub struct Drawing {
    /// `None` for the map's own `rows`.
    name: Option<String>,
    span: Span,
    /// One for each cell, in reading order.
    marks: Vec<DrawnCell>,
    legend: Vec<LegendEntry>,
    /// The figure that each digit gives its cell.
    digits: Option<Text>,
}

/// A cell of the board, and where it is drawn.
#[derive(Clone, Copy)]
struct PlacedCell {
    cell: Cell,
    position: Drawn,
}

impl Loader<'_> {
    /// One entry of `drawings`. `None` if its rows cannot be read.
    pub(super) fn drawing(&self, name: &Text, node: &Node, shape: Shape) -> Option<Drawing> {
        let mut fields = Fields::of(node, "a drawing", self.mistakes);
        let drawing = self.read_drawing_keys(&mut fields, shape, Some(name.text.clone()));
        let digits = fields.read("digits", Node::word);
        fields.finish();
        Some(Drawing { digits, ..drawing? })
    }

    /// Reads `rows` and `legend`.
    pub(super) fn read_drawing_keys(
        &self,
        fields: &mut Fields<'_>,
        shape: Shape,
        name: Option<String>,
    ) -> Option<Drawing> {
        let legend = fields.each_entry("legend", |key, node| self.legend_entry(key, node, shape));
        let (span, marks) =
            fields.require("rows", |rows| Ok((rows.span, read_marks(rows.text()?, shape)?)))?;
        Some(Drawing { name, span, marks, legend, digits: None })
    }

    /// `None` if any could not be laid.
    pub(super) fn lay_drawings(&self, drawings: &[Drawing], plan: &mut MapPlan<'_>) -> Option<()> {
        if drawings.is_empty() {
            return Some(());
        }
        let board = plan.board;
        let mut cells: Vec<PlacedCell> =
            board.all().iter().map(|cell| PlacedCell { cell, position: board.drawn(cell) }).collect();
        cells.sort_by_key(|placed| (-placed.position.y, placed.position.x));
        let rows: Vec<&[PlacedCell]> =
            cells.chunk_by(|left, right| left.position.y == right.position.y).collect();
        let mut are_all_laid = true;
        for drawing in drawings {
            let laid = drawing.check_lines_up(board, &rows).and_then(|()| drawing.lay(&cells, plan));
            are_all_laid &= self.mistakes.ok(laid).is_some();
            if plan.is_full() {
                break;
            }
        }
        if are_all_laid { Some(()) } else { None }
    }
}

fn read_marks(rows: &Text, shape: Shape) -> Result<Vec<DrawnCell>> {
    let lines: Vec<Text> = rows.text.lines().map(|line| rows.slice(line)).collect();
    let mut marks = read_drawing(&lines, shape)?;
    if shape == Shape::Square {
        check_row_lengths(&marks)?;
    }
    marks.retain(|mark| mark.symbol != '_');
    Ok(marks)
}

fn rows_of(marks: &[DrawnCell]) -> Vec<&[DrawnCell]> {
    marks.chunk_by(|left, right| left.position.y == right.position.y).collect()
}

fn check_row_lengths(marks: &[DrawnCell]) -> Result<()> {
    let rows = rows_of(marks);
    for row in &rows {
        if row.len() != rows[0].len() {
            let message = format!("this row has {} cells, but the first has {}", row.len(), rows[0].len());
            return Err(Problem::new(message).at(row[0].span).hint("draw `_` where the board has no cell"));
        }
    }
    Ok(())
}

impl Drawing {
    /// The board that has a cell for each of its marks.
    pub fn outline(&self, shape: Shape, ranks_down: bool) -> Result<Board> {
        let places: Vec<Drawn> = self.marks.iter().map(|mark| mark.position).collect();
        match Board::from_drawing(shape, ranks_down, &places) {
            Some((board, _)) => Ok(board),
            None => {
                Err(Problem::new(format!("a map has from 1 to {MAX_SIDE} files and ranks")).at(self.span))
            }
        }
    }

    /// Fails unless it has exactly the board's cells, which are given in rows from the top.
    fn check_lines_up(&self, board: &Board, board_rows: &[&[PlacedCell]]) -> Result<()> {
        let misfit = |why: String, span: Span| {
            let name = self.name.as_deref().unwrap_or("rows");
            Problem::new(format!("the drawing `{name}` does not line up with the board: {why}"))
                .at(span)
                .hint("every drawing of a map has the same cells, with `.` for a plain one and `_` for none")
        };
        let rows = rows_of(&self.marks);
        if rows.len() != board_rows.len() {
            let why = format!("its lines number {}, and the board's {}", rows.len(), board_rows.len());
            return Err(misfit(why, self.marks.first().map_or(self.span, |mark| mark.span)));
        }
        for (row, board_row) in rows.iter().zip(board_rows) {
            if row.len() != board_row.len() {
                let why = format!(
                    "the cells of this line number {}, and the board's {}",
                    row.len(),
                    board_row.len()
                );
                return Err(misfit(why, row[0].span));
            }
            for (mark, placed) in row.iter().zip(board_row.iter()) {
                if mark.position.minus(rows[0][0].position)
                    != placed.position.minus(board_rows[0][0].position)
                {
                    let why = format!(
                        "this `{}` should be over {}",
                        mark.symbol.escape_debug(),
                        board.name(placed.cell)
                    );
                    return Err(misfit(why, mark.span));
                }
            }
        }
        Ok(())
    }

    /// `cells` are the board's, in reading order.
    fn lay(&self, cells: &[PlacedCell], plan: &mut MapPlan<'_>) -> Result<()> {
        plan.mention(&self.legend);
        for (mark, placed) in self.marks.iter().zip(cells) {
            if let Some(entry) = self.legend.iter().find(|entry| entry.symbol == mark.symbol) {
                plan.lay_entry(entry, placed.cell)?;
            } else if let Some(figure) = &self.digits
                && mark.symbol.is_ascii_digit()
            {
                let value = Text { text: mark.symbol.to_string(), span: mark.span };
                let kind = FeatureKind::Figure(figure.clone(), value);
                plan.lay(&[Feature { kind, owner: None, span: mark.span }], placed.cell)?;
            } else if mark.symbol != '.' {
                return Err(self.unexplained(mark));
            }
        }
        Ok(())
    }

    fn unexplained(&self, mark: &DrawnCell) -> Problem {
        let symbol = mark.symbol.escape_debug();
        let message = match &self.name {
            Some(name) => format!("`{symbol}` is not in the legend of the drawing `{name}`"),
            None => format!("`{symbol}` is not in the map's legend"),
        };
        Problem::new(message).at(mark.span).hint("add it to `legend`, or draw `.` for a plain cell")
    }
}
