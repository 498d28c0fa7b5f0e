//! Reads a pasted diagram as the edits that lay it out.

use crate::commands::edit_command;
use crate::failure::{Failure, Result};
use sandtable_engine::board::{Board, Cell, Drawn, read_drawing};
use sandtable_engine::game::{Command as GameCommand, GroundChange, View};
use sandtable_engine::state::State;
use sandtable_engine::text::Text;
use std::collections::BTreeMap;

/// The lines of a diagram, by their sort.
#[derive(Default)]
struct Parts<'a> {
    rows: Vec<Text>,
    /// For each letter, the owner, the card and whatever else `put` takes. `+` joins those of a stack.
    keys: BTreeMap<char, Vec<&'a str>>,
    edits: Vec<GameCommand>,
}

fn sort_lines(diagram: &str) -> Result<Parts<'_>> {
    let mut parts = Parts::default();
    for text in diagram.lines() {
        let words: Vec<&str> = text.split_whitespace().collect();
        match words[..] {
            [first, "=", owner, ..]
                if let Ok(letter) = first.parse::<char>()
                    && letter.is_alphabetic()
                    && owner.chars().count() > 1 =>
            {
                parts.keys.insert(letter, words[2..].to_vec());
            }
            ["put" | "set" | "edge" | "give" | "take", ..] => parts.edits.push(edit_command(text)?),
            _ => parts.rows.push(Text::typed(text)),
        }
    }
    Ok(parts)
}

fn bottom_left(places: impl Iterator<Item = Drawn>) -> Drawn {
    places.min_by_key(|place| (place.y, place.x)).unwrap_or_default()
}

fn put(board: &Board, key: &[&str], cell: Cell) -> Result<GameCommand> {
    let (what, posture) = key.split_at(key.len().min(2));
    edit_command(&format!("put {} @{} {}", what.join(" "), board.name(cell), posture.join(" ")))
}

/// `corner` names the cell at the left of the diagram's bottom row, if it is of a part of the board.
pub fn commands_for(view: &View, diagram: &str, corner: Option<&str>) -> Result<GameCommand> {
    let rules = view.rules();
    let board = &rules.board;
    let cells: BTreeMap<Drawn, Cell> = board.all().iter().map(|cell| (board.drawn(cell), cell)).collect();
    let origin = match corner {
        Some(word) => board.drawn(view.speaker().cell(word)?),
        None => bottom_left(cells.keys().copied()),
    };
    let parts = sort_lines(diagram)?;
    let mut marks = read_drawing(&parts.rows, board.shape())?;
    marks.retain(|mark| mark.symbol != '_');
    if corner.is_none() && marks.len() != cells.len() {
        return Err(Failure::new(format!(
            "this diagram has {} cells and the board {}; for a part of it, write `position at CELL {{`, \
             naming its bottom left cell",
            marks.len(),
            cells.len()
        )));
    }

    let first = bottom_left(marks.iter().map(|mark| mark.position));
    let mut commands = vec![GameCommand::Clear];
    let back_to_the_map = GroundChange::between(rules, view.state(), &State::new(rules, 0));
    commands.extend(back_to_the_map.into_iter().map(GroundChange::command));
    for mark in marks.iter().rev() {
        let place =
            Drawn { x: mark.position.x - first.x + origin.x, y: mark.position.y - first.y + origin.y };
        let &cell = cells.get(&place).ok_or_else(|| Failure::new("this diagram runs off the board"))?;
        if let Some(key) = parts.keys.get(&mark.symbol) {
            for token in key.split(|&word| word == "+") {
                commands.push(put(board, token, cell)?);
            }
        } else if !rules.map.means_empty(mark.symbol, cell) {
            let symbol = mark.symbol.escape_debug();
            return Err(Failure::new(format!(
                "`{symbol}` on {} has no key; add a line such as `{symbol} = p1 CARD`",
                board.name(cell)
            )));
        }
    }
    commands.extend(parts.edits);
    Ok(GameCommand::All(commands))
}
