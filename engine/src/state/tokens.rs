//! Tokens, where they are, and the sets that let a query avoid scanning them.

use super::{CardId, PileId, PlayerId, TokenId, TokenList};
use crate::board::{Board, Cell, CellSet, Direction};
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Token {
    pub id: TokenId,
    pub card: CardId,
    pub owner: Option<PlayerId>,
    pub facing: Option<Direction>,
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
    pub(crate) fn blank(card: CardId, owner: Option<PlayerId>, layer: u8, size: (u8, u8)) -> Token {
        Token { card, owner, layer, size, ..FORGOTTEN }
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

    /// Puts the tokens of one holder or pile in this order.
    pub(crate) fn reorder(&mut self, order: &[TokenId]) {
        self.stored.retain(|id| !order.contains(id));
        self.stored.extend(order);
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
