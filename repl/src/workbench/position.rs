//! A position as a text diagram, to print and to paste.

use super::play::edit_command;
use super::{Line, Reply, Workbench};
use crate::failure::{Failure, Result};
use crate::view::{plain, to_json};
use sandtable_engine::board::{Board, Cell, Drawn, Shape, read_drawing};
use sandtable_engine::game::{Command, Field, Game};
use sandtable_engine::pack::Rules;
use sandtable_engine::state::{Bearer, CounterId, Place, Scope, Token};
use sandtable_engine::text::Text;
use std::collections::BTreeMap;

/// The cell at the left of the bottom row.
fn corner(board: &Board) -> Option<Cell> {
    board.all().iter().min_by_key(|&cell| (board.drawn(cell).y, board.drawn(cell).x))
}

/// What draws an empty cell. Letters are kept for tokens.
fn ground(rules: &Rules, cell: Cell) -> char {
    Some(rules.map.symbol(cell))
        .filter(|symbol| !symbol.is_alphanumeric() && !"{}\"".contains(*symbol))
        .unwrap_or('.')
}

fn rows(game: &Game, letters: &BTreeMap<Cell, char>) -> Vec<String> {
    let board = &game.rules().board;
    let (step, left) = (
        if board.shape() == Shape::Hex { 1 } else { 2 },
        board.all().iter().map(|cell| board.drawn(cell).x).min().unwrap_or(0),
    );
    let blank = if board.shape() == Shape::Hex {
        vec![' '; 2 * board.width() as usize + board.height() as usize]
    } else {
        ['_', ' '].repeat(board.width() as usize)
    };
    let mut rows = vec![blank; board.height() as usize];
    for cell in board.all().iter() {
        let Drawn { x, y } = board.drawn(cell);
        rows[y as usize][((x - left) * step) as usize] =
            letters.get(&cell).copied().unwrap_or_else(|| ground(game.rules(), cell));
    }
    rows.iter().rev().map(|row| row.iter().collect::<String>().trim_end().to_owned()).collect()
}

/// The commands that give each counter its present value.
fn counters(game: &mut Game, word: &str, bearer: Bearer, scope: Scope) -> Result<Vec<String>> {
    let (rules, state) = (game.rules().clone(), game.state());
    let is_fresh = |id: &CounterId| match bearer {
        Bearer::Token(token) => state.tokens.counter(token, id.index as usize) == rules[*id].start,
        Bearer::Card(card) => !state.card_counters.contains_key(&(card, id.index)),
        Bearer::Game | Bearer::Player(_) => false,
    };
    let fields: Vec<Field> =
        rules.counter_ids(scope).filter(|id| !is_fresh(id)).map(Field::Counter).collect();
    let values = game.read(bearer, &fields)?;
    Ok(fields
        .iter()
        .zip(values)
        .map(|(&field, value)| {
            format!("set {word}.{} {}", rules.field_name(field), plain(&to_json(game.speaker(), &value)))
        })
        .collect())
}

fn print(game: &mut Game) -> Result<String> {
    let (rules, state) = (game.rules().clone(), game.state().clone());
    let speaker = sandtable_engine::game::Speaker::new(&rules, &state);
    let what =
        |token: &Token| format!("{} {}", speaker.word(&token.owner.into()), speaker.word(&token.card.into()));
    let facing = |token: &Token| {
        let is_usual = token.seen_by == rules[token.card].seen_by || matches!(token.place, Place::Pile(..));
        let seen_by = if is_usual { String::new() } else { format!(" seen_by {}", token.seen_by.name()) };
        token.facing.map_or(String::new(), |way| format!(" facing {}", way.name())) + seen_by.as_str()
    };
    let (mut keys, mut letters, mut lines) = (Vec::<(char, String)>::new(), BTreeMap::new(), Vec::new());
    let on_board = state.tokens.alive().iter().filter(|id| !state.tokens.stored().contains(id));
    let mut stored = state.tokens.stored().to_vec();
    // A holder is put before what it holds.
    stored.sort_by_key(|&id| speaker.token_word(id).matches('/').count());
    for token in on_board.chain(&stored).map(|&id| state.tokens.get(id)) {
        let (key, symbol) = (format!("{}{}", what(token), facing(token)), rules[token.card].symbol);
        let own = if token.owner.is_some_and(|owner| owner.index() == 0) {
            symbol.to_ascii_uppercase()
        } else {
            symbol.to_ascii_lowercase()
        };
        let free = [own]
            .into_iter()
            .chain('A'..='Z')
            .chain('a'..='z')
            .find(|it| it.is_alphabetic() && keys.iter().all(|(used, _)| used != it));
        let letter = keys.iter().find(|(_, known)| *known == key).map(|(letter, _)| *letter).or(free);
        let place = match (token.place, token.cell, letter) {
            (Place::Inside(holder), ..) => format!("in {}", speaker.token_word(holder)),
            (Place::Pile(pile, owner), ..) => format!("in {}", speaker.pile_word(pile, owner)),
            (_, Some(cell), Some(letter)) if state.tokens.top(cell) == Some(token.id) => {
                keys.extend((Some(letter) == free).then_some((letter, key)));
                letters.insert(cell, letter);
                continue;
            }
            (_, cell, _) => speaker.word(&cell.into()),
        };
        lines.push(format!("put {} {place}{}", what(token), facing(token)));
    }
    let word = |bearer: Bearer| match bearer {
        // A token's number will be another once it is pasted.
        Bearer::Token(id) if speaker.token_word(id).starts_with('#') => {
            format!(
                "{}/{}",
                speaker.word(&state.tokens.get(id).cell.into()),
                speaker.word(&state.tokens.get(id).card.into())
            )
        }
        other => speaker.word(&other.into()),
    };
    let tokens = state.tokens.alive().iter().map(|&id| (Bearer::Token(id), Scope::Token));
    let others = [(Bearer::Game, Scope::Game)]
        .into_iter()
        .chain(rules.seats().map(|seat| (Bearer::Player(seat), Scope::Player)));
    for (bearer, scope) in
        tokens.chain(rules.card_ids().map(|card| (Bearer::Card(card), Scope::Card))).chain(others)
    {
        lines.extend(counters(game, &word(bearer), bearer, scope)?);
    }
    let body = rows(game, &letters)
        .into_iter()
        .chain(keys.iter().map(|(letter, key)| format!("{letter} = {key}")))
        .chain(lines);
    let left_out = if state.effects.is_empty() {
        ""
    } else {
        "\n# Effects are not part of a diagram; `save` keeps them."
    };
    Ok(format!("position {{\n{}}}{left_out}", body.map(|line| format!("  {line}\n")).collect::<String>()))
}

/// The commands that lay out a pasted diagram. `at` is the cell at the left of its bottom row.
fn parse(game: &Game, body: &str, at: Option<Cell>) -> Result<Command> {
    let (board, mut rows, mut keys, mut extras) =
        (&game.rules().board, Vec::new(), BTreeMap::new(), Vec::new());
    for text in body.lines() {
        let words: Vec<&str> = text.split_whitespace().collect();
        match (words.as_slice(), words.first().map(|word| word.parse::<char>())) {
            ([_, "=", owner, ..], Some(Ok(letter)))
                if letter.is_alphabetic() && owner.chars().count() > 1 =>
            {
                _ = keys.insert(letter, words[2..].to_vec())
            }
            (["put" | "set" | "give" | "take", ..], _) => extras.push(edit_command(&Line::parse(text)?)?),
            _ => rows.push(Text::typed(text)),
        }
    }
    let mut marks = read_drawing(&rows, board.shape())?;
    marks.retain(|mark| mark.symbol != '_');
    if at.is_none() && marks.len() != board.all().len() {
        return Err(Failure::new(format!(
            "this diagram has {} cells and the board {}; for a part of it, write `position at CELL {{`, naming its bottom left cell",
            marks.len(),
            board.all().len()
        )));
    }
    let cells: BTreeMap<Drawn, Cell> = board.all().iter().map(|cell| (board.drawn(cell), cell)).collect();
    let first = marks.iter().map(|mark| mark.at).min_by_key(|at| (at.y, at.x)).unwrap_or_default();
    let origin = at.or(corner(board)).map(|cell| board.drawn(cell)).unwrap_or_default();
    let mut commands = vec![Command::Clear];
    for mark in marks.iter().rev() {
        let cell = cells.get(&Drawn { x: mark.at.x - first.x + origin.x, y: mark.at.y - first.y + origin.y });
        let &cell = cell.ok_or_else(|| Failure::new("this diagram runs off the board"))?;
        match keys.get(&mark.symbol) {
            Some(key) => {
                let (what, rest) = key.split_at(key.len().min(2));
                commands.push(edit_command(&Line::parse(&format!(
                    "put {} @{} {}",
                    what.join(" "),
                    board.name(cell),
                    rest.join(" ")
                ))?)?);
            }
            None if mark.symbol == '.' || mark.symbol == game.rules().map.symbol(cell) => {}
            None => {
                let symbol = mark.symbol.escape_debug();
                return Err(Failure::new(format!(
                    "`{symbol}` on {} has no key; add a line such as `{symbol} = p1 CARD`",
                    board.name(cell)
                )));
            }
        }
    }
    Ok(Command::All([commands, extras].concat()))
}

impl Workbench {
    pub(super) fn position(&mut self, line: &Line<'_>) -> Result<Reply> {
        if line.words.is_empty() {
            return print(self.game()?).map(Reply::text);
        }
        let unclear = || {
            Failure::new("the form is `position {` or `position at CELL {`, then the rows and keys, then `}`")
        };
        let (head, body) =
            line.raw().strip_suffix('}').and_then(|text| text.split_once('{')).ok_or_else(unclear)?;
        let game = self.game()?;
        let at = match head.split_whitespace().collect::<Vec<_>>()[..] {
            [] => None,
            ["at", cell] => Some(game.speaker().cell(cell)?),
            _ => return Err(unclear()),
        };
        let command = parse(game, body, at)?;
        self.edit(command)
    }
}
