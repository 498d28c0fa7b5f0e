//! Tokens, where they are, and the sets that let a query avoid scanning them.

use super::{CardId, PileId, PlayerId, TokenId, TokenList};
use crate::board::{Board, Cell, CellSet, Direction};
use crate::text::{Problem, Result, did_you_mean, normal};
use serde::Serialize;

/// Where a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Place {
    Board,
    /// Part-way through a move, over a cell that another token holds.
    Passing,
    Inside(TokenId),
    Pile(PileId, Option<PlayerId>),
    /// Being created, or between two places.
    Nowhere,
    /// Out of play. It stays readable, with its last cell, until the agenda empties.
    Gone,
}

/// Who may see what card a token is, from the most people to the fewest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub enum SeenBy {
    All,
    Team,
    Owner,
    Nobody,
}

impl SeenBy {
    pub const WORDS: [(&str, SeenBy); 4] =
        [("all", SeenBy::All), ("team", SeenBy::Team), ("owner", SeenBy::Owner), ("none", SeenBy::Nobody)];

    pub(crate) fn parse(word: &str) -> Result<SeenBy> {
        let found =
            Self::WORDS.into_iter().find(|(name, _)| *name == normal(word)).map(|(_, seen_by)| seen_by);
        found.ok_or_else(|| {
            Problem::new(format!("a token cannot be seen by `{word}`"))
                .hint(did_you_mean(word, Self::WORDS.map(|it| it.0)))
        })
    }

    pub fn name(self) -> &'static str {
        Self::WORDS[self as usize].0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Token {
    pub id: TokenId,
    pub card: CardId,
    pub owner: Option<PlayerId>,
    pub facing: Option<Direction>,
    /// Anything but `All` is face down. In a pile, the pile has its say too.
    pub seen_by: SeenBy,
    pub place: Place,
    /// The lowest corner of its footprint, now or when it was last on the board.
    pub cell: Option<Cell>,
    pub layer: u8,
    /// Its footprint in files and ranks, as it is turned now.
    pub size: (u8, u8),
}

const NO_TOKEN: TokenId = TokenId { serial: 0, slot: 0 };

/// What an id reads as once its token has been forgotten.
const FORGOTTEN: Token = Token {
    id: NO_TOKEN,
    card: CardId(0),
    owner: None,
    facing: None,
    seen_by: SeenBy::All,
    place: Place::Gone,
    cell: None,
    layer: 0,
    size: (1, 1),
};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
struct Layer {
    /// For each cell, one more than the slot of its token, or 0.
    slots: Vec<u16>,
    occupied: CellSet,
    owned: Vec<CellSet>,
}

/// Every token of a game.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Tokens {
    slots: Vec<Token>,
    free: Vec<u16>,
    created: u32,
    /// `stride` counters for each slot.
    counters: Vec<i64>,
    stride: usize,
    /// Oldest first.
    alive: Vec<TokenId>,
    /// Tokens in play but not on the board, in the order of their holders and piles.
    stored: Vec<TokenId>,
    gone: Vec<TokenId>,
    /// Top layer first.
    layers: Vec<Layer>,
    /// The cells of each card that is on the board, in card order.
    by_card: Vec<(CardId, CellSet)>,
    /// The cells of tokens that cover more than one.
    large: CellSet,
    /// Whether any token has ever been face down.
    face_down: bool,
    /// Whether any has ever had a facing.
    turned: bool,
}

impl Tokens {
    /// The most tokens that can be in play at once.
    pub const LIMIT: usize = 20_000;

    pub(crate) fn new(board: &Board, layers: usize, players: usize, counters: usize) -> Self {
        let layer = Layer {
            slots: vec![0; (board.width() * board.height()) as usize],
            occupied: CellSet::EMPTY,
            owned: vec![CellSet::EMPTY; players],
        };
        Self {
            slots: vec![],
            free: vec![],
            created: 0,
            counters: vec![],
            stride: counters,
            alive: vec![],
            stored: vec![],
            gone: vec![],
            layers: vec![layer; layers],
            by_card: vec![],
            large: CellSet::EMPTY,
            face_down: false,
            turned: false,
        }
    }

    #[inline]
    pub fn get(&self, id: TokenId) -> &Token {
        self.slots.get(id.slot as usize).filter(|token| token.id == id).unwrap_or(&FORGOTTEN)
    }

    /// Whether a token is in play or only just gone.
    #[inline]
    pub fn is_known(&self, id: TokenId) -> bool {
        id != NO_TOKEN && self.get(id).id == id
    }

    #[inline]
    pub fn is_alive(&self, id: TokenId) -> bool {
        self.get(id).place != Place::Gone
    }

    /// The tokens in play, oldest first.
    pub fn alive(&self) -> &[TokenId] {
        &self.alive
    }

    /// The tokens in play that are not on the board.
    pub fn stored(&self) -> &[TokenId] {
        &self.stored
    }

    pub fn by_serial(&self, serial: u32) -> Option<TokenId> {
        self.slots.iter().map(|token| token.id).find(|id| id.serial == serial && serial != 0)
    }

    /// What is in a holder or a pile, first in first.
    pub fn contents(&self, place: Place) -> TokenList {
        self.stored.iter().copied().filter(|&id| self.get(id).place == place).collect()
    }

    pub fn layers(&self) -> usize {
        self.layers.len()
    }

    #[inline]
    pub fn at(&self, layer: usize, cell: Cell) -> Option<TokenId> {
        let slot = self.layers[layer].slots.get(cell.index())?.checked_sub(1)?;
        Some(self.slots[slot as usize].id)
    }

    /// The token on the highest layer of a cell.
    pub fn top(&self, cell: Cell) -> Option<TokenId> {
        (0..self.layers.len()).find_map(|layer| self.at(layer, cell))
    }

    #[inline]
    pub fn occupied(&self, layer: usize) -> &CellSet {
        &self.layers[layer].occupied
    }

    #[inline]
    pub fn owned(&self, layer: usize, player: PlayerId) -> &CellSet {
        &self.layers[layer].owned[player.index()]
    }

    /// Each card that is on the board, with the cells its tokens cover.
    #[inline]
    pub fn by_card(&self) -> &[(CardId, CellSet)] {
        &self.by_card
    }

    #[inline]
    pub fn large(&self) -> &CellSet {
        &self.large
    }

    /// The cells a token covers, last covered, or is carried on.
    pub fn cells(&self, board: &Board, id: TokenId) -> CellSet {
        let token = self.outermost(id);
        token.cell.and_then(|corner| board.block(corner, token.size)).unwrap_or_default()
    }

    /// The token itself, or the one that holds it in the end.
    pub fn outermost(&self, id: TokenId) -> &Token {
        let mut token = self.get(id);
        while let Place::Inside(holder) = token.place {
            token = self.get(holder);
        }
        token
    }

    #[inline]
    pub fn counter(&self, id: TokenId, index: usize) -> i64 {
        if self.is_known(id) { self.counters[id.slot as usize * self.stride + index] } else { 0 }
    }

    pub(crate) fn set_counter(&mut self, id: TokenId, index: usize, value: i64) {
        if self.is_known(id) {
            self.counters[id.slot as usize * self.stride + index] = value;
        }
    }

    /// Sets one counter on every token.
    pub(crate) fn fill_counter(&mut self, index: usize, value: i64) {
        self.counters.iter_mut().skip(index).step_by(self.stride).for_each(|counter| *counter = value);
    }

    /// Brings a token into play, nowhere as yet. `None` if there are too many.
    pub(crate) fn create(&mut self, like: Token, counters: impl Iterator<Item = i64>) -> Option<TokenId> {
        let serial = self.created.checked_add(1)?;
        let slot = self.free.pop().or_else(|| {
            (self.slots.len() < Self::LIMIT).then(|| {
                self.slots.push(FORGOTTEN);
                self.counters.resize(self.slots.len() * self.stride, 0);
                self.slots.len() as u16 - 1
            })
        })?;
        self.created = serial;
        let id = TokenId { serial, slot };
        self.slots[slot as usize] = Token { id, place: Place::Nowhere, ..like };
        self.counters[slot as usize * self.stride..]
            .iter_mut()
            .zip(counters)
            .for_each(|(at, start)| *at = start);
        self.alive.push(id);
        Some(id)
    }

    /// A description of a token for [`Tokens::create`].
    pub(crate) fn blank(card: CardId, owner: Option<PlayerId>, layer: u8) -> Token {
        Token { card, owner, layer, ..FORGOTTEN }
    }

    /// The cells that `token` would cover from `corner`, if they are on the board and free for it.
    pub(crate) fn room(&self, board: &Board, token: &Token, corner: Cell) -> Option<CellSet> {
        let free = |cell: Cell| self.at(token.layer as usize, cell).is_none_or(|other| other == token.id);
        board.block(corner, token.size).filter(|cells| cells.iter().all(free))
    }

    fn mark(&mut self, board: &Board, token: Token, present: bool) {
        let Some(corner) = token.cell else { return };
        let card = self.by_card.binary_search_by_key(&token.card, |(card, _)| *card).unwrap_or_else(|at| {
            self.by_card.insert(at, (token.card, CellSet::EMPTY));
            at
        });
        let layer = &mut self.layers[token.layer as usize];
        let by_card = &mut self.by_card[card].1;
        let edit = if present { CellSet::insert } else { CellSet::remove };
        let mut mark = |cell: Cell| {
            layer.slots[cell.index()] = if present { token.id.slot + 1 } else { 0 };
            edit(&mut layer.occupied, cell);
            edit(by_card, cell);
            if let Some(owner) = token.owner {
                edit(&mut layer.owned[owner.index()], cell);
            }
        };
        if token.size == (1, 1) {
            mark(corner);
        } else {
            board.block(corner, token.size).iter().flat_map(CellSet::iter).for_each(mark);
            let large = self
                .layers
                .iter()
                .flat_map(|layer| layer.occupied.iter().map(|cell| (cell, layer.slots[cell.index()])));
            self.large = large
                .filter(|&(_, slot)| self.slots[slot as usize - 1].size != (1, 1))
                .map(|(cell, _)| cell)
                .collect();
        }
        if self.by_card[card].1.is_empty() {
            self.by_card.remove(card);
        }
    }

    /// Changes anything about a token in play and keeps the sets current. The caller has checked
    /// that there is room wherever it ends up.
    pub(crate) fn update(&mut self, board: &Board, id: TokenId, change: impl FnOnce(&mut Token)) {
        let before = *self.get(id);
        if before.place == Place::Gone {
            return;
        }
        let mut after = before;
        change(&mut after);
        let is_stored = |place: Place| matches!(place, Place::Passing | Place::Inside(_) | Place::Pile(..));
        if before.place == Place::Board {
            self.mark(board, before, false);
        } else if before.place != after.place && is_stored(before.place) {
            self.stored.retain(|&other| other != id);
        }
        self.slots[id.slot as usize] = after;
        self.face_down |= after.seen_by != SeenBy::All;
        self.turned |= after.facing.is_some();
        match after.place {
            Place::Board => self.mark(board, after, true),
            Place::Gone => {
                self.alive.retain(|&other| other != id);
                self.gone.push(id);
            }
            place if place != before.place && is_stored(place) => self.stored.push(id),
            _ => {}
        }
    }

    /// Whether any token may have a facing.
    #[inline]
    pub fn may_be_turned(&self) -> bool {
        self.turned
    }

    /// Whether any token may be face down.
    #[inline]
    pub fn may_be_face_down(&self) -> bool {
        self.face_down
    }

    /// Puts the tokens of one pile in this order, and numbers them afresh so that a number seen
    /// before gives nothing away. Returns false if the numbers have run out.
    pub(crate) fn reorder(&mut self, order: &[TokenId]) -> bool {
        let Some(last) = self.created.checked_add(order.len() as u32) else { return false };
        let mut renewed = vec![false; self.slots.len()];
        order.iter().for_each(|id| renewed[id.slot as usize] = true);
        self.stored.retain(|id| !renewed[id.slot as usize]);
        self.alive.retain(|id| !renewed[id.slot as usize]);
        for (&old, serial) in order.iter().zip(self.created + 1..) {
            let id = TokenId { serial, ..old };
            self.slots[id.slot as usize].id = id;
            self.stored.push(id);
            self.alive.push(id);
        }
        for &id in &self.stored {
            if let Place::Inside(holder) = self.slots[id.slot as usize].place {
                self.slots[id.slot as usize].place = Place::Inside(self.slots[holder.slot as usize].id);
            }
        }
        self.created = last;
        true
    }

    /// Moves a token to the front of its pile.
    pub(crate) fn put_first(&mut self, id: TokenId) {
        self.stored.retain(|&other| other != id);
        self.stored.insert(0, id);
    }

    /// The tokens that have left play and are not yet forgotten.
    pub(crate) fn gone(&self) -> &[TokenId] {
        &self.gone
    }

    /// Makes a token that has left play another card's.
    pub(crate) fn recall_as(&mut self, id: TokenId, card: CardId) {
        self.slots[id.slot as usize].card = card;
    }

    /// Forgets the tokens that have left play. Returns whether there were any.
    pub(crate) fn forget_gone(&mut self) -> bool {
        let any = !self.gone.is_empty();
        for id in self.gone.drain(..) {
            self.slots[id.slot as usize] = FORGOTTEN;
            self.free.push(id.slot);
        }
        any
    }

    /// The same tokens under the same ids, all nowhere, on a fresh set of layers and counters.
    pub(crate) fn lifted(&self, fresh: Tokens) -> Tokens {
        let lift = |token: &Token| {
            if token.place == Place::Gone { *token } else { Token { place: Place::Nowhere, ..*token } }
        };
        Tokens {
            slots: self.slots.iter().map(lift).collect(),
            counters: vec![0; self.slots.len() * fresh.stride],
            free: self.free.clone(),
            created: self.created,
            alive: self.alive.clone(),
            gone: self.gone.clone(),
            ..fresh
        }
    }
}
