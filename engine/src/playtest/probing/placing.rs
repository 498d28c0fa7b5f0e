//! Adds tokens to a position, close together, by the commands that a person would type.

use super::bench::{Bench, Playout};
use super::focus::{Focus, one_of};
use super::survey::Survey;
use super::trial::Step;
use crate::board::{Cell, CellSet};
use crate::dice::Random;
use crate::formation::{Selector, View};
use crate::game::Command;
use crate::pack::{Rules, Topic, built_in};
use crate::state::{CardId, FormationId, Place, PlayerId, TokenId};
use crate::words::Speaker;

/// The most cards that are tried for one cell of a formation.
const MOST_FITTED: usize = 12;

pub(super) struct Placer<'a> {
    pub rules: &'a Rules,
    pub bench: &'a mut Bench,
    pub survey: &'a Survey,
    pub random: &'a mut Random,
    pub playout: Playout,
    pub focus: Focus,
    /// The cell round which tokens gather.
    pub anchor: Cell,
}

impl Placer<'_> {
    pub fn command(&mut self, command: Command) -> bool {
        self.playout.take(self.bench, Step::Do(command))
    }

    pub fn token_word(&self, token: TokenId) -> String {
        Speaker::new(self.rules, self.playout.state()).token_word(token)
    }

    /// Another team's player, or in a game with one team the same player.
    pub fn enemy_of(&self, player: PlayerId) -> PlayerId {
        let rules = self.rules;
        rules.seats().find(|&seat| rules[seat].team != rules[player].team).unwrap_or(player)
    }

    /// The cards of the kind that does the moving.
    pub fn usual_cards(&self) -> Vec<CardId> {
        let rules = self.rules;
        rules.card_ids().filter(|&card| Some(rules[card].kind) == self.survey.usual_kind).collect()
    }

    fn owner(&self, card: CardId, side: PlayerId) -> Option<PlayerId> {
        if self.survey.is_neutral(self.rules, card) { None } else { Some(side) }
    }

    /// A token that one more of this card would duplicate, where the game may not allow two.
    pub fn namesake(&self, card: CardId, side: PlayerId) -> Option<TokenId> {
        if self.survey.repeated.contains(&card) {
            return None;
        }
        let owner = self.owner(card, side);
        let tokens = &self.playout.state().tokens;
        tokens.alive().iter().copied().find(|&id| {
            let token = tokens.get(id);
            token.card == card && token.owner == owner && token.place == Place::Board
        })
    }

    /// Puts a card near the anchor. A token that it would duplicate makes way, unless this trial placed it.
    pub fn place(&mut self, card: CardId, side: PlayerId) -> Option<TokenId> {
        let cell = self.room_for(card)?;
        if let Some(other) = self.namesake(card, side) {
            if self.focus.placed.contains(&other) {
                return None;
            }
            self.command(Command::Remove(self.token_word(other)));
        }
        self.place_on(card, side, cell)
    }

    fn place_on(&mut self, card: CardId, side: PlayerId, cell: Cell) -> Option<TokenId> {
        let command = self.arrival(card, side, cell);
        let step = if self.focus.placed.len() < 2 { Step::Rival(command) } else { Step::Do(command) };
        if !self.playout.take(self.bench, step) {
            return None;
        }
        let token = self.playout.state().tokens.top(cell)?;
        if self.focus.placed.is_empty() {
            self.anchor = cell;
        }
        self.focus.placed.push(token);
        self.focus.homes.insert(cell);
        Some(token)
    }

    /// `put` raises no event, so a token whose arrival some hook hears is created by script instead.
    fn arrival(&self, card: CardId, side: PlayerId, cell: Cell) -> Command {
        let rules = self.rules;
        let name = rules.names.cards.shortest(card.index()).to_owned();
        let owner = self.owner(card, side).map(|owner| owner.to_string());
        let place = Speaker::new(rules, self.playout.state()).cell_word(cell);
        let listening = rules[card].traits.iter().chain(&rules.game_traits).chain(&rules.player_traits);
        let is_heard = listening.flat_map(|attachment| &rules[attachment.id].hooks).any(|hook| {
            hook.topic == Topic::Before(built_in::CREATED) || hook.topic == Topic::After(built_in::CREATED)
        });
        if is_heard {
            let owner = owner.as_deref().unwrap_or("()");
            return Command::Eval(format!("create(\"{name}\", {owner}, cell(\"{place}\"))"));
        }
        let owner = owner.unwrap_or_else(|| "none".to_owned());
        Command::Put { owner, card: name, place, inside: false, facing: None, seen_by: None }
    }

    fn free_cells(&self) -> CellSet {
        let tokens = &self.playout.state().tokens;
        let mut free = self.survey.ground.clone();
        for layer in 0..tokens.layers() {
            free -= tokens.occupied(layer);
        }
        free
    }

    /// A free corner for a card: most often side by side with the anchor, and otherwise as near as may be.
    fn room_for(&mut self, card: CardId) -> Option<Cell> {
        let rules = self.rules;
        let board = &rules.board;
        let size = rules[card].size;
        let corners = board.block_corners(&self.free_cells(), size);
        let anchor = CellSet::of(self.anchor);
        let beside: CellSet =
            board.shape().sides().iter().filter_map(|&side| board.step(self.anchor, side)).collect();
        let mut rings = Vec::new();
        if self.random.below(4) > 0 {
            rings.push(beside);
        }
        rings.extend([board.within(&anchor, 2), board.within(&anchor, 4), board.all().clone()]);
        for ring in rings {
            let near: Vec<Cell> = (board.block_meeting(&ring, size) & &corners).iter().collect();
            if !near.is_empty() {
                return one_of(self.random, &near);
            }
        }
        None
    }

    /// Puts a card where its player could play it from, if the game has such a pile.
    pub fn deal(&mut self, card: CardId, side: PlayerId) {
        let rules = self.rules;
        let Some(pile) = self.survey.pile_for(rules, card) else { return };
        let pile_owner = if rules[pile].shared { None } else { Some(side) };
        let place = Speaker::new(rules, self.playout.state()).pile_word(pile, pile_owner);
        let owner = match pile_owner {
            Some(owner) => owner.to_string(),
            None => "none".to_owned(),
        };
        let card = rules.names.cards.shortest(card.index()).to_owned();
        self.command(Command::Put { owner, card, place, inside: true, facing: None, seen_by: None });
    }

    /// Adds what the arrangement that is nearest to a formation lacks, as far as it can.
    pub fn form(&mut self, id: FormationId, side: PlayerId) -> Option<()> {
        let rules = self.rules;
        let formation = &rules[id];
        let mut miss =
            self.bench.read(self.playout.state(), |reader| formation.nearest_miss(reader, side)).ok()??;
        let tokens = &self.playout.state().tokens;
        if miss.fitting.iter().all(|cell| tokens.top(cell).is_none()) {
            // With no token to build on, the nearest is in any corner of the board.
            let &(_, wanted) = miss.failing.first()?;
            let anchor = self.anchor;
            let cell = self.free_cells().iter().min_by_key(|&cell| rules.board.distance(anchor, cell))?;
            self.fill(cell, wanted, side)?;
            miss = self
                .bench
                .read(self.playout.state(), |reader| formation.nearest_miss(reader, side))
                .ok()??;
        }
        for cell in miss.fitting.iter() {
            if let Some(token) = self.playout.state().tokens.top(cell) {
                self.focus.bearers.push(token);
                self.anchor = cell;
            }
        }
        for (cell, wanted) in miss.failing {
            if !self.free_cells().contains(cell) {
                return None;
            }
            let token = self.fill(cell, wanted, side)?;
            self.focus.bearers.push(token);
        }
        Some(())
    }

    /// Puts on a cell a token of either side that fits a selector.
    fn fill(&mut self, cell: Cell, wanted: &Selector, side: PlayerId) -> Option<TokenId> {
        let rules = self.rules;
        let mut cards: Vec<CardId> = rules.card_ids().filter(|&card| rules[card].layer.is_some()).collect();
        self.random.shuffle(&mut cards);
        cards.sort_by_key(|card| !wanted.text.contains(rules.names.cards.name(card.index())));
        for card in cards.into_iter().take(MOST_FITTED) {
            for owner in [side, self.enemy_of(side)] {
                let step = Step::Do(self.arrival(card, owner, cell));
                let Ok(state) = self.bench.take(self.playout.state(), &step) else { continue };
                let Some(token) = state.tokens.top(cell) else { continue };
                let fits = self.bench.read(&state, |reader| wanted.fits(reader, View::of(Some(side)), token));
                if fits.unwrap_or(false) {
                    return self.place_on(card, owner, cell);
                }
            }
        }
        None
    }
}
