//! Tells when a position has stood before, by a digest of all that everyone can see of it.
//!
//! Saves hold digests, so every step here is part of their format. A digest goes by names and coordinates,
//! and so outlasts a reload. It is a sum, so like tokens may change places.

use crate::board::Cell;
use crate::dice::Random;
use crate::pack::Repetitions;
use crate::play::access::Reader;
use crate::state::{Bearer, CardId, CounterId, Place, PlayerId, Scope, TokenId, Value, Viewer};
use crate::text::{Problem, Result};
use crate::work::cost;

/// One number from some, in which their order counts.
#[inline]
fn mixed(numbers: &[u64]) -> u64 {
    let mut digest = 0;
    for &number in numbers {
        digest = Random::new(digest ^ number).bits();
    }
    digest
}

/// FNV-1a.
#[inline]
fn of_word(word: &str) -> u64 {
    let mut digest: u64 = 0xcbf2_9ce4_8422_2325;
    for byte in word.bytes() {
        digest = (digest ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    }
    digest
}

fn of_player(player: Option<PlayerId>) -> u64 {
    player.map_or(0, |player| player.index() as u64 + 1)
}

impl Reader<'_> {
    /// How many of the turns that are remembered began in this position: one player's, or anyone's.
    pub fn repetitions(&self, player: Option<PlayerId>) -> Result<usize> {
        let Some(declared) = &self.rules.repetitions else {
            return Err(Problem::new("this game does not remember its positions")
                .hint("write `repetitions = true` under [game]"));
        };
        let past = &self.state.past_positions;
        self.meter.spend_each(past.len(), cost::SCAN)?;
        let digest = self.position_digest(declared)?;
        let same = past.iter().filter(|earlier| earlier.digest == digest);
        Ok(same.filter(|earlier| player.is_none_or(|player| earlier.player == player)).count())
    }

    pub(in crate::play) fn position_digest(&self, declared: &Repetitions) -> Result<u64> {
        let rules = self.rules;
        let state = self.state;
        let counters = |scope: Scope| declared.counters[scope as usize].as_slice();
        let mut sum = self.of_counters(Bearer::Game, counters(Scope::Game))?;
        let mut add = |part: u64| sum = sum.wrapping_add(part);
        for seat in rules.seats() {
            let is_out = u64::from(state.eliminated.contains(&seat));
            let held = self.of_counters(Bearer::Player(seat), counters(Scope::Player))?;
            add(mixed(&[1, of_player(Some(seat)), is_out, held]));
        }
        for &id in state.tokens.alive() {
            let held = if self.is_open_to_all(id) {
                self.of_counters(Bearer::Token(id), counters(Scope::Token))?
            } else {
                0
            };
            add(mixed(&[self.of_token(id), held]));
        }
        for &(card, index) in state.card_counters.keys() {
            let counter = CounterId { scope: Scope::Card, index };
            if counters(Scope::Card).contains(&counter) {
                add(mixed(&[2, self.of_card(card), self.of_counters(Bearer::Card(card), &[counter])?]));
            }
        }
        for effect in &state.effects {
            if !matches!(effect.bearer, Bearer::Token(id) if !self.is_open_to_all(id)) {
                let name = of_word(rules.names.traits.qualified(effect.trait_id.index()));
                add(mixed(&[3, name, self.of_value(&effect.bearer.into()), self.of_values(&effect.values)]));
            }
        }
        for &(id, muted) in &state.muted {
            if state.tokens.is_alive(id) && rules.sees(Viewer::Onlooker, &state.tokens, id) {
                add(mixed(&[4, of_word(rules.names.traits.qualified(muted.index())), self.of_token(id)]));
            }
        }
        if state.ground.is_some() {
            add(self.of_ground()?);
        }
        self.meter.step()?;
        Ok(sum)
    }

    /// The edges, and the counters on cells.
    fn of_ground(&self) -> Result<u64> {
        let rules = self.rules;
        self.meter.spend_each(
            rules.board.all().len() * (rules.edge_kinds.len() + rules.cell_figures.len()),
            cost::COPY,
        )?;
        let mut sum: u64 = 0;
        for (kind, from, to) in self.state.edges(rules) {
            sum = sum.wrapping_add(mixed(&[
                13,
                of_word(rules.names.edges.name(kind)),
                self.of_cell(from),
                self.of_cell(to),
            ]));
        }
        for (figure, name) in rules.names.cell_figures.iter().enumerate() {
            for cell in rules.board.all().iter() {
                let stored = self.state.ground().figures[figure][cell.index()];
                if stored != rules.cell_figures[figure].start {
                    sum = sum.wrapping_add(mixed(&[
                        14,
                        of_word(name),
                        self.of_cell(cell),
                        stored.cast_unsigned(),
                    ]));
                }
            }
        }
        Ok(sum)
    }

    /// Whether a token is in play with its counters and effects in plain sight, as `State::view` has it.
    #[inline]
    fn is_open_to_all(&self, id: TokenId) -> bool {
        let tokens = &self.state.tokens;
        tokens.is_alive(id)
            && (tokens.get(id).cell.is_some() || self.rules.sees(Viewer::Onlooker, tokens, id))
    }

    /// Those at their starting values are left out, so that a reload may add counters.
    #[inline]
    fn of_counters(&self, bearer: Bearer, counters: &[CounterId]) -> Result<u64> {
        self.meter.spend_each(counters.len(), cost::COPY)?;
        let mut sum: u64 = 0;
        for &counter in counters {
            if self.raw_counter(bearer, counter) == self.rules[counter].start {
                continue;
            }
            // One that held a token which has gone holds nothing again.
            let value = self.counter(bearer, counter);
            if value != Value::Nothing {
                let name = of_word(self.rules.counter_name(counter));
                sum = sum.wrapping_add(mixed(&[name, self.of_value(&value)]));
            }
        }
        Ok(sum)
    }

    /// What a token looks like and where it is, but not which one it is.
    fn of_token(&self, id: TokenId) -> u64 {
        self.meter.add(2 * cost::VISIT);
        let rules = self.rules;
        let token = self.state.tokens.get(id);
        let place = match token.place {
            Place::Board | Place::Passing => token.cell.map_or(0, |cell| self.of_cell(cell)),
            Place::Inside(holder) => mixed(&[5, self.of_token(holder)]),
            Place::Pile(pile, owner) => {
                mixed(&[6, of_word(rules.names.piles.qualified(pile.index())), of_player(owner)])
            }
            Place::Nowhere | Place::Gone => return 0,
        };
        let is_seen = rules.sees(Viewer::Onlooker, &self.state.tokens, id);
        let card = if is_seen { token.card } else { rules.stand_in(token) };
        let facing = token.facing.filter(|_| token.cell.is_some()).map_or(0, |facing| facing as u64 + 1);
        mixed(&[self.of_card(card), place, of_player(token.owner) << 16 | facing << 8 | token.seen_by as u64])
    }

    fn of_card(&self, card: CardId) -> u64 {
        let names = &self.rules.names.cards;
        // The cards that stand for hidden ones come after those that have ids.
        of_word(if card.index() < names.len() {
            names.qualified(card.index())
        } else {
            &self.rules[card].about.name
        })
    }

    fn of_cell(&self, cell: Cell) -> u64 {
        let (file, rank) = self.rules.board.coordinates(cell);
        (file as u64 + 1) << 16 | rank as u64
    }

    fn of_values(&self, values: &[Value]) -> u64 {
        let mut digest = 0;
        for value in values {
            digest = mixed(&[digest, self.of_value(value)]);
        }
        digest
    }

    fn of_value(&self, value: &Value) -> u64 {
        self.meter.add(cost::VISIT);
        match value {
            Value::Flag(flag) => mixed(&[7, u64::from(*flag)]),
            Value::Number(number) => mixed(&[8, number.cast_unsigned()]),
            Value::Word(word) => of_word(word),
            Value::Player(player) => mixed(&[9, of_player(Some(*player))]),
            Value::Card(card) => self.of_card(*card),
            Value::Token(id) => self.of_token(*id),
            Value::Tokens(tokens) => tokens.iter().map(|&id| self.of_token(id)).fold(0, u64::wrapping_add),
            Value::Cell(cell) => mixed(&[10, self.of_cell(*cell)]),
            Value::Cells(cells) => self.of_cells(cells.iter()),
            Value::Match(found) => self.of_cells(found.members.iter().map(|member| member.cell)),
            Value::Direction(direction) => of_word(direction.name()),
            Value::Timer(timer) => mixed(&[11, timer.index() as u64]),
            Value::Face(die, face) => {
                mixed(&[of_word(self.rules.names.dice.name(die.index())), u64::from(*face)])
            }
            Value::List(items) => mixed(&[12, self.of_values(items)]),
            // The rest are terms for working something out, and say nothing of a position.
            _ => 0,
        }
    }

    fn of_cells(&self, cells: impl Iterator<Item = Cell>) -> u64 {
        cells.map(|cell| self.of_value(&Value::Cell(cell))).fold(0, u64::wrapping_add)
    }
}
