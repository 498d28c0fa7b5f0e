//! Remembers what has been worked out while the position cannot change, so that a search asks once.

use crate::formation::{Selector, View};
use crate::state::{ActionId, FunctionId, PlayerId, StatId, TokenId, Value};
use crate::text::Span;

/// How many answers there is room for. A new one takes the place of any that is filed in the same place.
const PLACES: usize = 512;

/// What a selector is asked for.
#[derive(Clone, Copy)]
pub enum Wanted {
    Cells,
    Tokens,
    Count,
    Cards,
}

/// A question, as its answer is filed.
#[derive(Clone, Copy)]
pub struct MemoKey {
    /// The first number says what is asked and who `my` is, and the rest of what.
    question: [u64; 4],
    /// It must not rest on an address, or the work that a search takes would differ from run to run.
    place: usize,
}

#[derive(Clone, Default)]
struct Answer {
    question: [u64; 4],
    /// The search that it was worked out in.
    search: u64,
    value: Value,
}

/// A price that is being worked out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pricing {
    pub buyer: PlayerId,
    pub action: ActionId,
}

#[derive(Default)]
pub struct Memo {
    /// Stats may be different while this is set, so it is a part of every key.
    pub pricing: Option<Pricing>,
    /// Set during a search.
    is_on: bool,
    /// Counts the searches from 1, so that nothing need be cleared after one.
    search: u64,
    answers: Vec<Answer>,
}

impl MemoKey {
    #[inline(always)]
    fn new(question: [u64; 4]) -> Self {
        const SCRAMBLE: u64 = 0x9E37_79B9_7F4A_7C15;
        let [what, first, second, third] = question;
        let mixed = what ^ first.rotate_left(24) ^ second.rotate_left(36) ^ third.rotate_left(48);
        Self { question, place: (mixed.wrapping_mul(SCRAMBLE) >> (u64::BITS - PLACES.ilog2())) as usize }
    }
}

/// A single thing as its number and a byte for its sort.
#[inline(always)]
fn packed(value: &Value) -> Option<u64> {
    Some(match *value {
        Value::Token(token) => (token.to_number() as u64) << 8 | 1,
        Value::Player(player) => (player.index() as u64) << 8 | 2,
        Value::Card(card) => (card.index() as u64) << 8 | 3,
        Value::Number(number @ 0..0x1_0000_0000) => (number as u64) << 8 | 4,
        _ => return None,
    })
}

impl Memo {
    #[inline(always)]
    fn key(&self, sort: u64, which: usize, player: Option<PlayerId>, given: [u64; 3]) -> MemoKey {
        let player = player.map_or(0, |player| player.index() as u64 + 1);
        let pricing = self
            .pricing
            .map_or(0, |Pricing { buyer, action }| (action.index() as u64) << 5 | (buyer.index() as u64 + 1));
        MemoKey::new([pricing << 40 | (which as u64) << 8 | player << 3 | sort, given[0], given[1], given[2]])
    }

    /// What to file a call under, if its answer can be kept: only single things make a key.
    #[inline]
    pub fn key_of_call(
        &self,
        function: FunctionId,
        player: Option<PlayerId>,
        values: &[&Value],
    ) -> Option<MemoKey> {
        let mut given = [0; 3];
        if !self.is_on || values.len() > given.len() {
            return None;
        }
        for (slot, value) in given.iter_mut().zip(values) {
            *slot = packed(value)?;
        }
        Some(self.key(0, function.index(), player, given))
    }

    #[inline]
    pub fn key_of_stat(&self, stat: StatId, token: TokenId) -> Option<MemoKey> {
        if self.is_on {
            Some(self.key(1, stat.index(), None, [token.to_number() as u64, 0, 0]))
        } else {
            None
        }
    }

    /// For a selector that lasts as long as the rules, and that names no earlier choice. `written` is where.
    #[inline]
    pub fn key_of_selector(
        &self,
        selector: &Selector,
        written: Span,
        wanted: Wanted,
        view: View<'_>,
    ) -> Option<MemoKey> {
        if !self.is_on {
            return None;
        }
        let origin = if selector.uses_origin() { packed(view.origin)? } else { 0 };
        let mut key =
            self.key(2, wanted as usize, view.player, [written.start.into(), origin, written.file.into()]);
        key.question[1] = selector.serial();
        Some(key)
    }

    #[inline]
    pub fn recall(&self, key: &MemoKey) -> Option<Value> {
        let answer = self.answers.get(key.place)?;
        if answer.search == self.search && answer.question == key.question {
            Some(answer.value.copy())
        } else {
            None
        }
    }

    #[inline]
    pub fn keep(&mut self, key: MemoKey, value: &Value) {
        if self.answers.is_empty() {
            self.answers.resize(PLACES, Answer::default());
        }
        let answer = &mut self.answers[key.place];
        answer.question = key.question;
        answer.search = self.search;
        answer.value.replace_with(value.copy());
    }

    /// Starts remembering, and returns whether it was doing so already.
    #[inline]
    pub(super) fn switch_on(&mut self) -> bool {
        self.search += u64::from(!self.is_on);
        std::mem::replace(&mut self.is_on, true)
    }

    /// Stops remembering, and forgets everything.
    #[inline]
    pub(super) fn switch_off(&mut self) {
        self.is_on = false;
    }
}
