//! The order of values that are not numbers, which says which of two modifiers is the stronger.
//!
//! Saves rest on this order. They are replayed, so another order could give a stat another value and
//! strand one. Its oddities therefore stay: numbers inside values compare as decimal text, so card 10
//! comes before card 9, and a list comes after any longer one that it begins.

use crate::board::CellSet;
use crate::state::{Link, Match, Value};

/// Ends a number. It is less than any digit, so 1 comes before 12.
const NUMBER_END: char = ',';
/// Ends a list. It is greater than any digit or capital, so it comes after a further item.
const LIST_END: char = ']';
/// Ends a word. Only a space and `!` are less, so `fire` comes after `fire ball` and before `fireball`.
const WORD_END: char = '"';
/// A set of cells is compared as numbers of 64 cells each: first this many, and then the rest.
const FIRST_BLOCKS: usize = 5;

/// Text by which values sort. It is never empty.
pub(super) fn sort_key(value: &Value) -> String {
    let mut key = String::new();
    push_value(&mut key, value);
    key
}

/// Values of different sorts go in the order of these letters.
fn sort_letter(value: &Value) -> char {
    match value {
        Value::Card(_) => 'A',
        Value::Cell(_) => 'B',
        Value::Cells(_) => 'C',
        Value::Direction(_) => 'D',
        Value::Face(..) => 'E',
        Value::Flag(_) => 'F',
        Value::Game => 'G',
        Value::Group(_) => 'H',
        Value::List(_) => 'I',
        Value::Match(_) => 'J',
        Value::Modifier(_) => 'K',
        Value::Nothing => 'L',
        Value::Number(_) => 'M',
        Value::Occasion(_) => 'N',
        Value::Options => 'O',
        Value::Order(_) => 'P',
        Value::Player(_) => 'Q',
        Value::Route(_) => 'R',
        Value::Sight(_) => 'S',
        Value::Timer(_) => 'T',
        Value::Token(_) => 'U',
        Value::Tokens(_) => 'V',
        Value::Trait(_) => 'W',
        Value::Window => 'X',
        Value::Word(_) => 'Y',
        Value::Map(_) => 'Z',
    }
}

fn push_value(key: &mut String, value: &Value) {
    key.push(sort_letter(value));
    match value {
        Value::Flag(flag) => push_number(key, u8::from(*flag)),
        Value::Number(number) => push_number(key, number),
        Value::Word(word) => push_word(key, word),
        Value::Direction(direction) => push_word(key, direction.name()),
        Value::Player(player) => push_number(key, player.index()),
        Value::Card(card) => push_number(key, card.index()),
        Value::Token(token) => push_number(key, token.serial()),
        Value::Cell(cell) => push_number(key, cell.index()),
        Value::Timer(timer) => push_number(key, timer.index()),
        Value::Cells(cells) => push_cells(key, cells),
        Value::Match(found) => push_match(key, found),
        Value::Face(die, face) => {
            push_number(key, die.index());
            push_number(key, face);
        }
        Value::Tokens(tokens) => {
            for token in tokens {
                push_number(key, token.serial());
            }
            key.push(LIST_END);
        }
        Value::List(items) => {
            for item in items {
                push_value(key, item);
            }
            key.push(LIST_END);
        }
        Value::Trait(instance) => {
            push_value(key, &instance.bearer.into());
            key.push_str(&match instance.link {
                Link::Effect(effect) => format!("A{}{NUMBER_END}", effect.index()),
                Link::Printed(position) => format!("B{position}{NUMBER_END}"),
            });
            push_number(key, instance.id.index());
        }
        // There is only one of each of these, or no stat is made of them. Two of a sort are equal.
        _ => {}
    }
}

fn push_number(key: &mut String, number: impl ToString) {
    key.push_str(&number.to_string());
    key.push(NUMBER_END);
}

/// Double quotes, backslashes and characters that do not print alone sort as their escapes.
fn push_word(key: &mut String, word: &str) {
    for letter in word.chars() {
        if letter == '\'' {
            key.push(letter);
        } else {
            key.extend(letter.escape_debug());
        }
    }
    key.push(WORD_END);
}

fn push_cells(key: &mut String, cells: &CellSet) {
    let mut blocks = vec![0u64; FIRST_BLOCKS];
    for cell in cells.iter() {
        let block = cell.index() / 64;
        blocks.resize(blocks.len().max(block + 1), 0);
        blocks[block] |= 1 << (cell.index() % 64);
    }
    let (first, rest) = blocks.split_at(FIRST_BLOCKS);
    push_blocks(key, first);
    key.push(if rest.is_empty() { 'A' } else { 'B' });
    push_blocks(key, rest);
}

/// The last number is ended as a list is, so there 1 comes after 12.
fn push_blocks(key: &mut String, blocks: &[u64]) {
    for (index, block) in blocks.iter().enumerate() {
        if index > 0 {
            key.push(NUMBER_END);
        }
        key.push_str(&block.to_string());
    }
    key.push(LIST_END);
}

fn push_match(key: &mut String, found: &Match) {
    push_number(key, found.formation.index());
    push_number(key, found.player.index());
    for member in &found.members {
        push_number(key, member.cell.index());
        // Having no role, or no token, comes first.
        push_value(key, &member.role.map(|role| Value::word(&role.index().to_string())).into());
        push_value(key, &member.token.into());
    }
    key.push(LIST_END);
}

#[cfg(test)]
mod tests {
    use super::sort_key;
    use crate::board::{Cell, Direction};
    use crate::state::{CardId, PlayerId, TokenId, Value};

    fn assert_ascending(values: &[Value]) {
        for (position, pair) in values.windows(2).enumerate() {
            assert!(sort_key(&pair[0]) < sort_key(&pair[1]), "value {position} should be less than the next");
        }
    }

    fn card(index: usize) -> Value {
        Value::Card(CardId::new(index))
    }

    fn token(serial: i64) -> TokenId {
        TokenId::from_number(serial << 16)
    }

    fn tokens(serials: &[i64]) -> Value {
        Value::Tokens(serials.iter().map(|&serial| token(serial)).collect())
    }

    fn cells(indices: &[u16]) -> Value {
        Value::Cells(indices.iter().map(|&index| Cell(index)).collect())
    }

    fn numbers(numbers: &[i64]) -> Value {
        Value::List(numbers.iter().copied().map(Value::Number).collect())
    }

    #[test]
    fn sorts_of_value_have_a_fixed_order() {
        assert_ascending(&[
            card(9),
            Value::Cell(Cell(9)),
            cells(&[0]),
            Value::Direction(Direction::West),
            Value::Flag(false),
            Value::Flag(true),
            Value::Game,
            numbers(&[]),
            Value::Nothing,
            Value::Number(9),
            Value::Player(PlayerId::new(1)),
            Value::Token(token(9)),
            tokens(&[1]),
            Value::word(""),
        ]);
    }

    #[test]
    fn numbers_inside_values_compare_as_decimal_text() {
        assert_ascending(&[1, 10, 100, 11, 2, 9].map(card));
        assert_ascending(&[0, 1, 10, 2].map(|seat| Value::Player(PlayerId::new(seat))));
        assert_ascending(&[1, 12, 2].map(|serial| Value::Token(token(serial))));
        assert_ascending(&[0, 10, 63, 7].map(|index| Value::Cell(Cell(index))));
        assert_ascending(&[-1, -10, -2, 0, 10, 9].map(|number| numbers(&[number])));
    }

    #[test]
    fn a_word_comes_after_itself_with_a_space_and_before_itself_with_a_letter() {
        let words = ["Zeal", "fire ball", "fire!", "fire", "fire's", "fire_ball", "fireball", "ice", "été"];
        assert_ascending(&words.map(Value::word));
    }

    #[test]
    fn quotes_and_combining_marks_sort_as_their_escapes() {
        assert_ascending(&["eZ", "e\"", "e\\", "e\u{301}", "e_", "ea"].map(Value::word));
    }

    #[test]
    fn directions_go_by_their_names() {
        use Direction::*;
        let directions = [East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West];
        assert_ascending(&directions.map(Value::Direction));
    }

    #[test]
    fn a_list_comes_after_a_longer_one_that_it_begins() {
        assert_ascending(&[
            numbers(&[1, 2, 3]),
            numbers(&[1, 2]),
            numbers(&[1]),
            numbers(&[12]),
            numbers(&[]),
        ]);
        assert_ascending(&[tokens(&[1, 2]), tokens(&[1]), tokens(&[12]), tokens(&[2]), tokens(&[])]);
        let word = Value::word("a");
        assert_ascending(&[Value::List(vec![card(5), word.clone()]), Value::List(vec![word, card(5)])]);
    }

    #[test]
    fn sets_of_cells_compare_as_the_decimal_text_of_their_bits() {
        // The first 64 cells make 0, 0, 1, 16, 2, 3 and 8.
        let sets = [&[][..], &[64], &[0], &[4], &[1], &[0, 1], &[3]];
        assert_ascending(&sets.map(cells));
        // The fifth number ends a list, so 16 comes before 1.
        assert_ascending(&[cells(&[260]), cells(&[256])]);
        // Past 320 cells: none, then [0, 1], [1, 1], [16] and [1].
        let sets = [&[][..], &[384], &[320, 384], &[324], &[320]];
        assert_ascending(&sets.map(cells));
    }
}
