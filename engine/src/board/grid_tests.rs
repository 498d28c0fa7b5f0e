//! Holds flat-topped hexes, cells' names and ranges against a printed map's columns and rows.

use super::cells::Cell;
use super::direction::{Direction, Rotation};
use super::grid::{Board, CellNames};
use super::shape::Shape;
use super::sight::Sight;
use crate::work::Meter;
use std::collections::BTreeSet;

const COLUMNS: i32 = 6;
const ROWS: i32 = 5;

fn numbered(shape: Shape, ranks_down: bool) -> Board {
    Board::rectangle(shape, COLUMNS, ROWS, ranks_down).unwrap().with_names(CellNames::Numbers).unwrap()
}

/// Each cell, with its centre on a page whose neighbours are 1 apart and whose `y` runs up.
fn centres(board: &Board) -> Vec<(Cell, [f64; 2])> {
    let pitch = 0.75_f64.sqrt();
    let mut centres = Vec::new();
    for column in 0..COLUMNS {
        for row in 0..ROWS {
            let cell = board.parse(&format!("{:02}{:02}", column + 1, row + 1)).unwrap();
            let x = f64::from(column);
            let y = f64::from(if board.ranks_down() { -row } else { row });
            let centre = match board.shape() {
                Shape::Square => [x, y],
                Shape::Hex => [x + f64::from(row % 2) / 2.0, y * pitch],
                Shape::FlatHex => [x * pitch, y - f64::from(column % 2) / 2.0],
            };
            centres.push((cell, centre));
        }
    }
    centres
}

fn every_board() -> Vec<Board> {
    let shapes = [Shape::Square, Shape::Hex, Shape::FlatHex];
    shapes.into_iter().flat_map(|shape| [numbered(shape, false), numbered(shape, true)]).collect()
}

fn names(board: &Board, range: &str) -> String {
    let names: BTreeSet<String> = board.range(range).unwrap().iter().map(|cell| board.name(cell)).collect();
    names.into_iter().collect::<Vec<_>>().join(" ")
}

#[test]
fn each_cell_has_one_name_and_no_other_name_is_a_cell() {
    for board in every_board() {
        assert_eq!(board.all().len(), (COLUMNS * ROWS) as usize);
        for column in 0..=COLUMNS + 1 {
            for row in 0..=ROWS + 1 {
                let name = format!("{column:02}{row:02}");
                let is_on_board = (1..=COLUMNS).contains(&column) && (1..=ROWS).contains(&row);
                let expected = if is_on_board { Some(name.clone()) } else { None };
                assert_eq!(board.parse(&name).map(|cell| board.name(cell)), expected);
            }
        }
        for word in ["", "a1", "101", "01010", "+1+1", "0é1", "-101"] {
            assert_eq!(board.parse(word), None, "{word}");
        }
    }
}

#[test]
fn neighbours_lie_one_apart_on_the_page_and_in_the_direction_named() {
    for board in every_board() {
        let centres = centres(&board);
        for &(from, start) in &centres {
            for &(to, end) in &centres {
                let across = end[0] - start[0];
                let up = end[1] - start[1];
                let is_neighbour = (across.hypot(up) - 1.0).abs() < 0.01;
                assert_eq!(board.distance(from, to) == 1, is_neighbour);
                if is_neighbour {
                    let eighths = (across.atan2(up).to_degrees() / 45.0).round() as i32;
                    let direction = Direction::ALL[eighths.rem_euclid(8) as usize];
                    assert_eq!(board.step(from, direction), Some(to));
                    assert_eq!(board.direction(from, to), Some(direction));
                }
            }
        }
    }
}

#[test]
fn a_line_of_sight_over_flat_hexes_keeps_to_the_line_on_the_page() {
    let meter = Meter::default();
    let board = numbered(Shape::FlatHex, true);
    let centres = centres(&board);
    for &(from, start) in &centres {
        for &(to, end) in centres.iter().filter(|(to, _)| *to != from) {
            let line = Sight::default().line(&board, from, to, &meter).unwrap().unwrap();
            assert!(line.len() < board.distance(from, to) as usize);
            let across = end[0] - start[0];
            let up = end[1] - start[1];
            for (_, centre) in centres.iter().filter(|(cell, _)| line.contains(cell)) {
                let aside =
                    ((centre[0] - start[0]) * up - (centre[1] - start[1]) * across) / across.hypot(up);
                // No point of a hex is further than this from its centre.
                assert!(aside.abs() < 0.58);
            }
        }
    }
}

#[test]
fn a_turn_takes_each_side_to_the_next() {
    let shape = Shape::FlatHex;
    for (index, &side) in shape.sides().iter().enumerate() {
        let next = shape.sides()[(index + 1) % 6];
        assert_eq!(shape.rotate(shape.drawn(side), Rotation(1)), shape.drawn(next));
    }
}

#[test]
fn a_range_goes_by_the_names_on_every_grid() {
    for board in every_board() {
        assert_eq!(names(&board, "0304 to 0203"), "0203 0204 0303 0304");
        assert_eq!(names(&board, "Row 2"), "0102 0202 0302 0402 0502 0602");
        assert_eq!(names(&board, "column 06"), "0601 0602 0603 0604 0605");
        assert_eq!(board.range("rows 1 to 5").unwrap(), *board.all());
        for wrong in ["", "0701", "0101 to 0106", "row 0", "row 6", "column c", "0101 0102", "0101-0202"] {
            assert!(board.range(wrong).is_err(), "{wrong}");
        }
    }
}

#[test]
fn only_whole_unquoted_names_become_variables() {
    let board = numbered(Shape::FlatHex, true);
    let code = r#"f(0304, @0101).x0102 + 2000 + 01_02 + "\" 0102" + 0102.hp"#;
    let expected = r#"f(cell_0304, cell_0101).x0102 + 2000 + 01_02 + "\" 0102" + cell_0102.hp"#;
    assert_eq!(board.cells_as_variables(code).unwrap(), expected);
    assert!(board.cells_as_variables("0909.hp").is_err());
}
