//! Every token of a game, and the sets that let a query avoid scanning them.

use super::ids::{CardId, PlayerId, TokenId, TokenList};
use super::stacking::{StackRule, Stacking};
use super::token::{Place, SeenBy, Token};
use super::watchlist::Watchlist;
use crate::board::{Board, Cell, CellSet};
use serde::Serialize;
use smallvec::SmallVec;
use std::ops::Range;
use std::sync::Arc;

const NO_TOKEN: TokenId = TokenId { serial: 0, slot: 0 };

/// What an id reads as once its token has been forgotten.
pub(super) const FORGOTTEN: Token = Token {
    id: NO_TOKEN,
    number: 0,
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

/// Whether a token is being put on the board or taken off it.
#[derive(Clone, Copy)]
enum Presence {
    Arriving,
    Leaving,
}

/// Every token of a game.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Tokens {
    pub(super) slots: Vec<Token>,
    /// Slots that can be used again.
    pub(super) free: Vec<u16>,
    /// The last serial number given out.
    pub(super) created: u32,
    /// `stride` counters for each slot.
    pub(super) counters: Vec<i64>,
    pub(super) stride: usize,
    /// Oldest first.
    pub(super) alive: Vec<TokenId>,
    /// Tokens in play but not on the board, in the order of their holders and piles.
    pub(super) stored: Vec<TokenId>,
    pub(super) gone: Vec<TokenId>,
    /// Top layer first.
    layers: Vec<Layer>,
    /// `None` in a game without stacks.
    #[serde(skip)]
    pub(super) stacking: Option<Arc<Stacking>>,
    /// The cells of each card that is on the board, in card order.
    by_card: Vec<(CardId, CellSet)>,
    /// The cells of tokens that cover more than one.
    large: CellSet,
    /// Whether any token has ever been face down.
    pub(super) face_down: bool,
    /// Whether any has ever had a facing.
    #[serde(rename = "turned")]
    pub(super) has_had_facing: bool,
    /// Whether any has a number other than that of its id.
    pub(super) has_renumbered: bool,
    #[serde(skip)]
    pub(crate) watchlist: Watchlist,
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
            stacking: None,
            by_card: vec![],
            large: CellSet::EMPTY,
            face_down: false,
            has_had_facing: false,
            has_renumbered: false,
            watchlist: Watchlist::default(),
        }
    }

    /// The same, with some of the layers as tiers of stacks. There are no tokens yet.
    pub(crate) fn with_stacking(self, stacking: Option<Arc<Stacking>>) -> Self {
        Self { stacking, ..self }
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

    pub fn by_number(&self, number: u32) -> Option<TokenId> {
        self.slots.iter().find(|token| token.number == number && number != 0).map(|token| token.id)
    }

    /// What a token is shown as, even once it is forgotten.
    pub fn number(&self, id: TokenId) -> u32 {
        if self.is_known(id) { self.get(id).number } else { id.serial }
    }

    /// Puts tokens in order, oldest first.
    #[inline]
    pub fn sort_by_age(&self, tokens: &mut [TokenId]) {
        if self.has_renumbered {
            tokens.sort_unstable_by_key(|&id| self.number(id));
        } else {
            tokens.sort_unstable_by_key(|id| id.serial);
        }
    }

    /// Gives tokens the next numbers, in this order, which makes them the youngest. False if none are left.
    pub(crate) fn renumber(&mut self, order: &[TokenId]) -> bool {
        let Some(last) = self.created.checked_add(order.len() as u32) else { return false };
        let first = self.created + 1;
        for (id, number) in order.iter().zip(first..) {
            self.slots[id.slot as usize].number = number;
        }
        self.alive.retain(|id| self.slots[id.slot as usize].number < first);
        self.alive.extend_from_slice(order);
        self.created = last;
        self.has_renumbered = true;
        true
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

    /// Whether any layer stacks.
    #[inline]
    pub fn has_stacks(&self) -> bool {
        self.stacking.is_some()
    }

    /// How a layer stacks, if it is a tier of one that does.
    #[inline]
    pub fn stack_rule(&self, layer: usize) -> Option<&StackRule> {
        self.stacking.as_ref()?.rule(layer)
    }

    /// A layer, with the others that are tiers of the same stack.
    #[inline]
    pub fn tiers(&self, layer: usize) -> Range<usize> {
        match self.stack_rule(layer) {
            Some(rule) => rule.tiers.clone(),
            None => layer..layer + 1,
        }
    }

    /// The tokens on a cell in any of a layer's [tiers](Tokens::tiers), oldest first.
    #[inline]
    pub fn on_layer(&self, layer: usize, cell: Cell) -> impl Iterator<Item = TokenId> + '_ {
        self.tiers(layer).filter_map(move |tier| self.at(tier, cell))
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
            self.watchlist.add(id);
        }
    }

    /// Sets one counter on every token.
    pub(crate) fn fill_counter(&mut self, index: usize, value: i64) {
        for counter in self.counters.iter_mut().skip(index).step_by(self.stride) {
            *counter = value;
        }
    }

    /// Brings a token into play, nowhere as yet. `None` if there are too many.
    pub(crate) fn create(&mut self, template: Token, counters: impl Iterator<Item = i64>) -> Option<TokenId> {
        let serial = self.created.checked_add(1)?;
        let slot = self.take_slot()?;
        self.created = serial;
        let id = TokenId { serial, slot };
        self.slots[slot as usize] = Token { id, number: serial, place: Place::Nowhere, ..template };
        let slot_counters = &mut self.counters[slot as usize * self.stride..];
        for (counter, initial) in slot_counters.iter_mut().zip(counters) {
            *counter = initial;
        }
        self.alive.push(id);
        Some(id)
    }

    /// A free slot, or else a new one. `None` if there are too many.
    #[inline]
    fn take_slot(&mut self) -> Option<u16> {
        if let Some(slot) = self.free.pop() {
            return Some(slot);
        }
        if self.slots.len() >= Self::LIMIT {
            return None;
        }
        self.slots.push(FORGOTTEN);
        self.counters.resize(self.slots.len() * self.stride, 0);
        Some(self.slots.len() as u16 - 1)
    }

    /// A description of a token for [`Tokens::create`].
    pub(crate) fn blank(card: CardId, owner: Option<PlayerId>, layer: u8) -> Token {
        Token { card, owner, layer, ..FORGOTTEN }
    }

    /// The cells that `token` would cover from `corner`, if they are on the board and free for it.
    pub(crate) fn room(&self, board: &Board, token: &Token, corner: Cell) -> Option<CellSet> {
        if self.stack_rule(token.layer.into()).is_some() {
            return if self.may_join(token, corner) { board.block(corner, token.size) } else { None };
        }
        let is_free = |cell: Cell| self.at(token.layer as usize, cell).is_none_or(|other| other == token.id);
        board.block(corner, token.size).filter(|cells| cells.iter().all(is_free))
    }

    /// Whether [`Tokens::room`] finds any.
    #[inline]
    pub(crate) fn has_room(&self, board: &Board, token: &Token, corner: Cell) -> bool {
        if token.size == (1, 1) && !self.has_stacks() {
            return self.at(token.layer as usize, corner).is_none_or(|other| other == token.id);
        }
        self.room(board, token, corner).is_some()
    }

    /// Whether a token is in the stack on a cell, or may enter it.
    fn may_join(&self, token: &Token, cell: Cell) -> bool {
        let stack: TokenList = self.on_layer(token.layer.into(), cell).collect();
        if stack.contains(&token.id) {
            return true;
        }
        stack.len() < self.tiers(token.layer.into()).len()
            && stack.iter().all(|&other| self.may_share(token, self.get(other)))
    }

    /// Whether two tokens of one layer have owners that may be in one stack.
    pub(crate) fn may_share(&self, token: &Token, other: &Token) -> bool {
        let Some(stacking) = &self.stacking else { return false };
        stacking.may_share(token.layer.into(), token.owner, other.owner)
    }

    /// Closes up the stack that a token has been lifted from, and opens a gap in the one that it is about to
    /// enter. Returns its layer from now on.
    #[inline(never)]
    fn restack(&mut self, board: &Board, before: &Token, after: &Token) -> u8 {
        if let (Place::Board, Some(cell)) = (before.place, before.cell) {
            self.lay_stack(board, before.layer.into(), cell, None);
        }
        let layer = match (after.place, after.cell) {
            (Place::Board, Some(cell)) => self.lay_stack(board, after.layer.into(), cell, Some(after.number)),
            _ => self.tiers(after.layer.into()).start,
        };
        layer as u8
    }

    /// Lays a stack out afresh, with a gap for a newcomer of this number. Returns the gap's tier.
    /// All of it is indexed again, since two tokens of one card have one cell in `by_card` between them.
    fn lay_stack(&mut self, board: &Board, layer: usize, cell: Cell, newcomer: Option<u32>) -> usize {
        let Some(first) = self.stack_rule(layer).map(|rule| rule.tiers.start) else { return layer };
        let stack: SmallVec<[Token; 4]> = self.on_layer(layer, cell).map(|id| *self.get(id)).collect();
        for &token in &stack {
            self.index_cells(board, token, Presence::Leaving);
        }
        let gap = stack.iter().filter(|token| newcomer.is_none_or(|number| token.number < number)).count();
        for (position, &token) in stack.iter().enumerate() {
            let tier = first + position + usize::from(position >= gap);
            let laid = Token { layer: tier as u8, ..token };
            self.slots[token.id.slot as usize] = laid;
            self.index_cells(board, laid, Presence::Arriving);
        }
        first + gap
    }

    /// Adds a token's cells to the layers and sets, or removes them.
    fn index_cells(&mut self, board: &Board, token: Token, presence: Presence) {
        let Some(corner) = token.cell else { return };
        let card_index = match self.by_card.binary_search_by_key(&token.card, |(card, _)| *card) {
            Ok(index) => index,
            Err(index) => {
                self.by_card.insert(index, (token.card, CellSet::EMPTY));
                index
            }
        };
        let layer = &mut self.layers[token.layer as usize];
        let card_cells = &mut self.by_card[card_index].1;
        let edit: fn(&mut CellSet, Cell) = match presence {
            Presence::Arriving => CellSet::insert,
            Presence::Leaving => CellSet::remove,
        };
        let mut index_cell = |cell: Cell| {
            layer.slots[cell.index()] = match presence {
                Presence::Arriving => token.id.slot + 1,
                Presence::Leaving => 0,
            };
            edit(&mut layer.occupied, cell);
            edit(card_cells, cell);
            if let Some(owner) = token.owner {
                edit(&mut layer.owned[owner.index()], cell);
            }
        };
        if token.size == (1, 1) {
            index_cell(corner);
        } else {
            let cells = board.block(corner, token.size).unwrap_or_default();
            for cell in cells.iter() {
                index_cell(cell);
            }
            self.large = self.find_large_cells();
        }
        if self.by_card[card_index].1.is_empty() {
            self.by_card.remove(card_index);
        }
    }

    fn find_large_cells(&self) -> CellSet {
        let mut large = CellSet::EMPTY;
        for layer in &self.layers {
            for cell in layer.occupied.iter() {
                let slot = layer.slots[cell.index()] as usize - 1;
                if self.slots[slot].size != (1, 1) {
                    large.insert(cell);
                }
            }
        }
        large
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
            self.index_cells(board, before, Presence::Leaving);
        } else if before.place != after.place && is_stored(before.place) {
            self.stored.retain(|&other| other != id);
        }
        if self.has_stacks() {
            after.layer = self.restack(board, &before, &after);
        }
        self.slots[id.slot as usize] = after;
        let stands = |token: &Token| matches!(token.place, Place::Board | Place::Passing);
        if after.card != before.card || after.owner != before.owner || !stands(&before) || !stands(&after) {
            self.watchlist.add_altered(id);
        }
        self.face_down |= after.seen_by != SeenBy::All;
        self.has_had_facing |= after.facing.is_some();
        match after.place {
            Place::Board => self.index_cells(board, after, Presence::Arriving),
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
    pub fn may_have_facing(&self) -> bool {
        self.has_had_facing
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
        self.watchlist = Watchlist::default();
        let mut is_renumbered = vec![false; self.slots.len()];
        for id in order {
            is_renumbered[id.slot as usize] = true;
        }
        self.stored.retain(|id| !is_renumbered[id.slot as usize]);
        self.alive.retain(|id| !is_renumbered[id.slot as usize]);
        for (&old, serial) in order.iter().zip(self.created + 1..) {
            let id = TokenId { serial, ..old };
            self.slots[id.slot as usize].id = id;
            self.slots[id.slot as usize].number = serial;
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

    /// Changes the card of a token that has left play.
    pub(crate) fn set_gone_card(&mut self, id: TokenId, card: CardId) {
        self.slots[id.slot as usize].card = card;
    }

    /// Forgets the tokens that have left play. Returns whether there were any.
    pub(crate) fn forget_gone(&mut self) -> bool {
        let had_any = !self.gone.is_empty();
        for id in self.gone.drain(..) {
            self.slots[id.slot as usize] = FORGOTTEN;
            self.free.push(id.slot);
        }
        had_any
    }

    /// The same tokens under the same ids, all nowhere, on a fresh set of layers and counters.
    pub(crate) fn unplaced_copy(&self, fresh: Tokens) -> Tokens {
        let unplace = |token: &Token| {
            if token.place == Place::Gone { *token } else { Token { place: Place::Nowhere, ..*token } }
        };
        Tokens {
            slots: self.slots.iter().map(unplace).collect(),
            counters: vec![0; self.slots.len() * fresh.stride],
            free: self.free.clone(),
            created: self.created,
            has_renumbered: self.has_renumbered,
            alive: self.alive.clone(),
            gone: self.gone.clone(),
            ..fresh
        }
    }
}
