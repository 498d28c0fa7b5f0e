//! A number that tells one game from another by the actions played in it.
//!
//! Shards keep fingerprints, and merge with shards from other machines and releases. So every constant and
//! step here is part of that format, and all of it is done in 64 bits. The arithmetic is that of
//! rustc-hash 2.1's `FxHasher` on a little-endian 64-bit machine.

use crate::board::{CellSet, Direction};
use crate::dice::Random;
use crate::state::{Match, Move, TokenId, Value};
use smallvec::{SmallVec, smallvec};

#[derive(Default)]
pub(super) struct Fingerprint(u64);

impl Fingerprint {
    #[inline]
    pub fn add_move(&mut self, chosen: &Move) {
        self.add_index(chosen.player.index());
        self.add_index(chosen.action.index());
        self.add_values(&chosen.values);
    }

    pub fn finish(&self) -> u64 {
        // The lowest fingerprints are used to estimate how many there are, so they must be evenly spread.
        Random::new(self.0.rotate_left(26)).bits()
    }

    #[inline]
    fn add(&mut self, number: u64) {
        const MULTIPLIER: u64 = 0xf135_7aea_2e62_a9c5;
        self.0 = self.0.wrapping_add(number).wrapping_mul(MULTIPLIER);
    }

    #[inline]
    fn add_index(&mut self, index: usize) {
        self.add(index as u64);
    }

    #[inline]
    fn add_values(&mut self, values: &[Value]) {
        self.add_index(values.len());
        for value in values {
            self.add_value(value);
        }
    }

    /// A number for the sort of value, and then what it holds.
    #[inline]
    fn add_value(&mut self, value: &Value) {
        match value {
            Value::Nothing => self.add(0),
            Value::Flag(flag) => self.add_tagged(1, u64::from(*flag)),
            Value::Number(number) => self.add_tagged(2, number.cast_unsigned()),
            Value::Word(word) => {
                self.add_tagged(3, digest(word.as_bytes()));
                self.add(0xff);
            }
            Value::Player(player) => self.add_tagged(5, player.index() as u64),
            Value::Card(card) => self.add_tagged(6, card.index() as u64),
            Value::Token(token) => {
                self.add(7);
                self.add_token(*token);
            }
            Value::Tokens(tokens) => {
                self.add_tagged(8, tokens.len() as u64);
                for &token in tokens {
                    self.add_token(token);
                }
            }
            Value::Cell(cell) => self.add_tagged(9, cell.index() as u64),
            Value::Cells(cells) => {
                self.add(10);
                self.add_cells(cells);
            }
            Value::Direction(direction) => self.add_tagged(11, direction_number(*direction)),
            Value::Timer(timer) => self.add_tagged(12, timer.index() as u64),
            Value::List(items) => {
                self.add(14);
                self.add_values(items);
            }
            Value::Match(found) => {
                self.add(15);
                self.add_match(found);
            }
            // No choice holds any other sort.
            _ => {}
        }
    }

    #[inline]
    fn add_tagged(&mut self, tag: u64, number: u64) {
        self.add(tag);
        self.add(number);
    }

    /// Its serial number, and then the slot that it is stored in.
    #[inline]
    fn add_token(&mut self, token: TokenId) {
        self.add(u64::from(token.serial()));
        self.add(token.to_number().cast_unsigned() & 0xffff);
    }

    /// The set as a bitmap of 64-bit words: always the first five, and then any more that it needs.
    fn add_cells(&mut self, cells: &CellSet) {
        const FIRST_BYTES: usize = 5 * 8;
        let mut bitmap: SmallVec<[u8; FIRST_BYTES]> = smallvec![0; FIRST_BYTES];
        for cell in cells.iter() {
            let byte = cell.index() / 8;
            if byte >= bitmap.len() {
                bitmap.resize((byte + 1).next_multiple_of(8), 0);
            }
            bitmap[byte] |= 1 << (cell.index() % 8);
        }
        let (first, rest) = bitmap.split_at(FIRST_BYTES);
        self.add_words(first);
        self.add(u64::from(!rest.is_empty()));
        if !rest.is_empty() {
            self.add_words(rest);
        }
    }

    fn add_words(&mut self, bytes: &[u8]) {
        self.add_index(bytes.len() / 8);
        self.add(digest(bytes));
    }

    fn add_match(&mut self, found: &Match) {
        self.add_index(found.formation.index());
        self.add_index(found.player.index());
        self.add_index(found.members.len());
        for member in &found.members {
            self.add_index(member.cell.index());
            self.add(u64::from(member.role.is_some()));
            if let Some(role) = member.role {
                self.add_index(role.index());
            }
            self.add(u64::from(member.token.is_some()));
            if let Some(token) = member.token {
                self.add_token(token);
            }
        }
    }
}

fn direction_number(direction: Direction) -> u64 {
    match direction {
        Direction::North => 0,
        Direction::NorthEast => 1,
        Direction::East => 2,
        Direction::SouthEast => 3,
        Direction::South => 4,
        Direction::SouthWest => 5,
        Direction::West => 6,
        Direction::NorthWest => 7,
    }
}

/// Boils some bytes down to one number.
fn digest(bytes: &[u8]) -> u64 {
    const BLOCK: usize = 16;
    let length = bytes.len();
    let mut left: u64 = 0x243f_6a88_85a3_08d3;
    let mut right: u64 = 0x1319_8a2e_0370_7344;
    // Each whole block that ends before the last byte does is mixed in.
    let mut rest = bytes;
    while rest.len() > BLOCK {
        let low = left ^ little_endian(&rest[..8]);
        let high = 0xa409_3822_299f_31d0 ^ little_endian(&rest[8..BLOCK]);
        left = right;
        right = folded_product(low, high);
        rest = &rest[BLOCK..];
    }
    // The last block's worth may overlap those. It is read from each end, in the widest pieces that fit.
    let tail = &bytes[length.saturating_sub(BLOCK)..];
    match tail.len() {
        0 => {}
        1..4 => {
            left ^= u64::from(tail[0]);
            right ^= little_endian(&[tail[tail.len() / 2], tail[tail.len() - 1]]);
        }
        _ => {
            let width = if tail.len() < 8 { 4 } else { 8 };
            left ^= little_endian(&tail[..width]);
            right ^= little_endian(&tail[tail.len() - width..]);
        }
    }
    folded_product(left, right) ^ length as u64
}

/// Up to eight bytes as a number, lowest first.
#[inline]
fn little_endian(bytes: &[u8]) -> u64 {
    let mut padded = [0; 8];
    padded[..bytes.len()].copy_from_slice(bytes);
    u64::from_le_bytes(padded)
}

/// The exclusive or of the two halves of the full product.
#[inline]
fn folded_product(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Cell;
    use crate::state::{ActionId, CardId, FormationId, Member, PlayerId, RoleId, TimerId};
    use std::sync::Arc;

    /// The token with a serial number, in a game where none has been removed.
    fn token(serial: i64) -> TokenId {
        TokenId::from_number((serial << 16) | (serial - 1))
    }

    fn cells(numbers: &[u16]) -> Value {
        Value::Cells(numbers.iter().map(|&number| Cell(number)).collect())
    }

    /// Two tokens in a row and then an empty cell.
    fn row_of_three(role: Option<RoleId>) -> Value {
        let members = vec![
            Member { cell: Cell(0), role, token: Some(token(1)) },
            Member { cell: Cell(1), role, token: Some(token(2)) },
            Member { cell: Cell(2), role: None, token: None },
        ];
        Value::Match(Arc::new(Match { formation: FormationId::new(0), player: PlayerId::new(0), members }))
    }

    /// Each figure is from a shard that version 0.1.0 wrote on x86-64 Linux, of a game that ends after one
    /// action with one choice. A shard keeps the top 53 bits.
    #[test]
    fn fingerprints_are_those_in_released_shards() {
        let cases: [(Value, u64); 18] = [
            (Value::Number(-7), 5_359_897_841_068_518),
            (Value::word("axe"), 5_104_141_492_579_126),
            (Value::word("sword"), 3_141_155_387_783_197),
            (Value::word("crossbows"), 6_830_005_796_257_881),
            (Value::word("sixteen_lettersx"), 2_750_556_218_093_040),
            (Value::word("a_word_of_more_than_thirty_two_letters"), 5_701_038_633_414_249),
            (Value::Player(PlayerId::new(0)), 1_955_351_826_897_416),
            (Value::Card(CardId::new(1)), 5_307_755_718_739_036),
            (Value::Token(token(3)), 135_159_243_935_282),
            (Value::Tokens(smallvec![token(1), token(2)]), 1_588_679_210_282_301),
            (Value::Cell(Cell(399)), 6_911_897_614_492_986),
            (cells(&[0, 1]), 5_097_802_350_707_374),
            (cells(&[0, 1, 399]), 1_390_134_196_056_894),
            (Value::Direction(Direction::West), 199_621_088_066_725),
            (Value::Timer(TimerId::new(0)), 1_230_452_190_194_011),
            (Value::List(vec![Value::Number(4)]), 7_411_464_310_558_638),
            (row_of_three(None), 2_098_392_372_047_331),
            (row_of_three(Some(RoleId::new(27))), 201_787_624_520_465),
        ];
        for (value, expected) in cases {
            let chosen =
                Move { player: PlayerId::new(0), action: ActionId::new(0), values: smallvec![value] };
            let mut fingerprint = Fingerprint::default();
            fingerprint.add_move(&chosen);
            assert_eq!(fingerprint.finish() >> 11, expected, "{chosen:?}");
        }
    }
}
