//! A position boiled down to what a bot measures: its pieces, and what each side has besides.

use super::features::General;
use super::outlook::Outlook;
use super::profile::{Fighter, Profile, stat_or_nothing};
use super::shapes::{Shape, Sorts};
use crate::board::{Cell, CellSet};
use crate::formation::View;
use crate::pack::{Consequence, Rules, StatType};
use crate::play::Reader;
use crate::state::{
    Bearer, CounterId, Effect, Expiry, Millis, Period, Place, PlayerId, State, Timer, Token, TokenId, Value,
};
use crate::text::Result;
use crate::work::cost;
use std::ops::Range;

/// A token on the board, or inside one, that belongs to a side.
#[derive(Clone, Copy)]
pub struct Piece {
    pub id: TokenId,
    pub side: usize,
    pub cell: Cell,
    pub is_held: bool,
    pub fighter: Fighter,
    /// What is left of the fighter's life.
    pub life: f32,
    /// How long it is until it can act, in a game with timers.
    pub wait: Millis,
    /// How long it would be until it could act again after that.
    pub second_wait: Millis,
    /// Its share of what its side loses without: 1 for the only one, and 0 for most pieces.
    pub vital: f32,
    /// Which of the sketch's `patterns` it attacks by, if it has one.
    pub pattern: Option<usize>,
    /// The places in formations that it can fill.
    pub sorts: Sorts,
}

impl Piece {
    /// Whether its side loses without it, and it cannot run away.
    #[inline]
    pub fn is_a_base(&self) -> bool {
        self.vital == 1.0 && self.fighter.speed == 0
    }
}

/// A token that belongs to no side.
#[derive(Clone, Copy)]
pub struct Landmark {
    pub cell: Cell,
    /// The first of its features.
    pub first: usize,
}

/// So much of one feature, for one side.
#[derive(Clone, Copy)]
pub struct Amount {
    pub side: usize,
    pub feature: usize,
    pub amount: f32,
}

#[derive(Default)]
pub struct Sketch {
    /// By side.
    pub pieces: Vec<Piece>,
    /// By their features.
    pub landmarks: Vec<Landmark>,
    pub patterns: Vec<CellSet>,
    /// The features that do not depend on where the pieces stand.
    pub holdings: Vec<Amount>,
    /// For each side, the total of each of the features' `scores`.
    pub counters: Vec<Vec<f32>>,
    /// For each side, whether it has some of what actions on formations cost.
    pub can_pay: Vec<bool>,
    /// From 0 to 1, as time runs out.
    pub finality: f32,
    /// For each cell, by its number, which of `pieces` stands there. Empty in a game with no shapes.
    standing: Vec<Option<u16>>,
    /// For each side, the sorts of all its pieces. It too is empty then.
    sorts: Vec<Sorts>,
    /// For each side, where its pieces start, and then where the last side's end.
    starts: Vec<usize>,
}

/// Whether an effect is over by the time that the next turn begins.
pub fn ends_with_the_turn(effect: &Effect) -> bool {
    matches!(effect.expiry, Expiry::End(Period::Phase | Period::Turn) | Expiry::Opening(_))
}

impl Sketch {
    /// Draws the reader's position, over whatever was here.
    pub fn draw(&mut self, reader: &mut Reader<'_>, outlook: &Outlook) -> Result<()> {
        let state = reader.state;
        self.pieces.clear();
        self.starts.clear();
        self.landmarks.clear();
        self.patterns.clear();
        self.holdings.clear();
        self.finality = outlook.roles.finality(reader.rules, state);
        reader.meter.spend_each(state.tokens.alive().len(), cost::STEP)?;
        for &id in state.tokens.alive() {
            let token = state.tokens.get(id);
            match token.place {
                Place::Pile(pile, Some(owner)) => {
                    let side = outlook.side_of(owner);
                    self.add(side, outlook.features.piles + pile.index(), 1.0);
                    let is_dealt = reader.rules[pile].shuffled || token.card >= reader.rules.unseen_card();
                    if !is_dealt {
                        self.add(side, outlook.features.cards_in_piles + token.card.index(), 1.0);
                    }
                }
                Place::Board | Place::Passing | Place::Inside(_) => self.add_token(reader, outlook, token)?,
                _ => {}
            }
        }
        self.pieces.sort_by_key(|piece| piece.side);
        for side in 0..=outlook.sides {
            self.starts.push(self.pieces.partition_point(|piece| piece.side < side));
        }
        self.index_cells(reader.rules, outlook);
        self.landmarks.sort_by_key(|landmark| landmark.first);
        self.mark_vital_pieces(reader)?;
        self.add_players(reader.rules, state, outlook);
        self.add_factions(reader.rules, state, outlook);
        self.add_timers(state, outlook);
        self.add_effects(state, outlook);
        for &(figure, feature) in &outlook.features.claims {
            for &owner in state.ground().figures[figure].iter().filter(|&&owner| owner > 0) {
                self.add(outlook.side_of(PlayerId::new(owner as usize - 1)), feature, 1.0);
            }
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, side: usize, feature: usize, amount: f32) {
        self.holdings.push(Amount { side, feature, amount });
    }

    fn index_cells(&mut self, rules: &Rules, outlook: &Outlook) {
        self.standing.clear();
        self.sorts.clear();
        if outlook.shapes.of_sides.iter().all(Vec::is_empty) {
            return;
        }
        self.standing.resize((rules.board.width() * rules.board.height()) as usize, None);
        self.sorts.resize(outlook.sides, 0);
        for (index, piece) in self.pieces.iter().enumerate() {
            self.sorts[piece.side] |= piece.sorts;
            if !piece.is_held {
                self.standing[piece.cell.index()] = Some(index as u16);
            }
        }
    }

    /// Whether a side has a piece of each sort that a shape needs.
    #[inline]
    pub fn has_sorts_for(&self, side: usize, shape: &Shape) -> bool {
        self.sorts.get(side).is_some_and(|sorts| sorts & shape.needs == shape.needs)
    }

    /// The piece on a cell, in a game with shapes.
    #[inline]
    pub fn piece_on(&self, cell: Cell) -> Option<&Piece> {
        let index = (*self.standing.get(cell.index())?)?;
        Some(&self.pieces[usize::from(index)])
    }

    fn add_token(&mut self, reader: &mut Reader<'_>, outlook: &Outlook, token: &Token) -> Result<()> {
        let rules = reader.rules;
        let features = &outlook.features;
        let outermost = reader.state.tokens.outermost(token.id);
        let Some(cell) = outermost.cell.filter(|_| !matches!(outermost.place, Place::Pile(..))) else {
            return Ok(());
        };
        let printed = outlook.profile(token.card);
        let side = match lasting_owner(reader.state, token) {
            Some(owner) => Some(outlook.side_of(owner)),
            None => outlook.game_side.filter(|_| printed.life_stat.is_some()),
        };
        let Some(side) = side else {
            if let Some(first) = features.unowned[token.card.index()] {
                self.landmarks.push(Landmark { cell, first });
            }
            return Ok(());
        };

        let card = &rules[token.card];
        let subject = Bearer::Token(token.id);
        let mut is_changed = !card.for_seats.is_empty() || bears_a_lasting_effect(reader.state, subject);
        for &(counter, feature) in &features.token_counters {
            let change = reader.raw_counter(subject, counter).saturating_sub(rules[counter].start);
            if change != 0 {
                self.add(side, feature, change as f32);
                is_changed = true;
            }
        }
        // A token's own stats are slow to read, and are what is printed less its counters unless it has
        // changed.
        let own_profile;
        let mut profile = printed;
        if is_changed {
            own_profile = Profile::read(reader, subject, card.kind, &outlook.roles, features)?;
            profile = &own_profile;
        }
        let mut life = profile.fighter.life;
        for (&(stat, feature), &figure) in features.stats.iter().zip(&profile.figures) {
            if figure == 0.0 {
                continue;
            }
            let mut lost = 0.0;
            if !is_changed && let Some(counter) = rules[stat].less {
                lost = reader.raw_counter(subject, counter).saturating_sub(rules[counter].start) as f32;
            }
            if Some(stat) == profile.life_stat {
                life -= lost;
            }
            self.add(side, feature, figure - lost);
        }
        if token.card < rules.unseen_card() {
            self.add(side, features.cards + token.card.index(), 1.0);
        }
        for tag in card.all_tags().filter(|tag| !outlook.faction_tags.contains(tag)) {
            self.add(side, features.tags + tag.index(), 1.0);
        }

        let mut fighter = profile.fighter;
        fighter.life = fighter.life.max(printed.fighter.life).max(1.0);
        fighter.size = fighter.size.max(printed.fighter.size);
        let pattern = self.add_pattern(reader, outlook, subject)?;
        let is_held = matches!(token.place, Place::Inside(_));
        let life = life.max(0.5);
        let wait = Millis(0);
        self.pieces.push(Piece {
            id: token.id,
            side,
            cell,
            is_held,
            fighter,
            life,
            wait,
            second_wait: Millis::MAX,
            vital: 0.0,
            pattern,
            sorts: printed.sorts,
        });
        Ok(())
    }

    fn add_pattern(
        &mut self,
        reader: &mut Reader<'_>,
        outlook: &Outlook,
        subject: Bearer,
    ) -> Result<Option<usize>> {
        if let Some(stat) = outlook.roles.range
            && reader.rules[stat].kind == StatType::Cells
            && let Value::Cells(cells) = stat_or_nothing(reader, subject, stat)?
        {
            self.patterns.push(cells);
            return Ok(Some(self.patterns.len() - 1));
        }
        Ok(None)
    }

    fn mark_vital_pieces(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let rules = reader.rules;
        for rule in &rules.standing {
            let Consequence::LosesWithout(needed) = &rule.consequence else { continue };
            for seat in rules.seats() {
                let tokens = needed.tokens(reader, View::of(Some(seat)))?;
                for piece in self.pieces.iter_mut().filter(|piece| tokens.contains(&piece.id)) {
                    piece.vital = piece.vital.max(1.0 / tokens.len() as f32);
                }
            }
        }
        Ok(())
    }

    fn add_players(&mut self, rules: &Rules, state: &State, outlook: &Outlook) {
        let features = &outlook.features;
        self.counters.resize(outlook.sides, Vec::new());
        self.can_pay.clear();
        self.can_pay.resize(outlook.sides, false);
        for side in 0..outlook.sides {
            self.counters[side].clear();
            self.counters[side].resize(features.scores.len(), 0.0);
            self.add(side, General::Side as usize, 1.0);
        }
        self.add(outlook.side_of(state.turn.first), General::GoesFirst as usize, 1.0);
        for seat in rules.seats().filter(|seat| !state.eliminated.contains(seat)) {
            let side = outlook.side_of(seat);
            self.add(side, features.seats + seat.index(), 1.0);
            let value =
                |counter: CounterId| state.player_counters[seat.index()][usize::from(counter.index)] as f32;
            for &(counter, feature) in &features.player_counters {
                self.add(side, feature, value(counter));
            }
            self.can_pay[side] |= features.formation_prices.iter().all(|&counter| value(counter) > 0.0);
            for (index, &counter) in features.scores.iter().enumerate() {
                self.counters[side][index] += value(counter);
                self.add(side, features.last_scores + index, value(counter) * self.finality);
            }
        }
        for &(counter, feature) in &features.markers {
            if let holder @ 1.. = state.game_counters[usize::from(counter.index)] {
                self.add(outlook.side_of(PlayerId::new(holder as usize - 1)), feature, 1.0);
            }
        }
    }

    /// A side plays the faction of the oldest of its tokens that has one.
    fn add_factions(&mut self, rules: &Rules, state: &State, outlook: &Outlook) {
        if rules.factions.is_empty() {
            return;
        }
        for side in 0..outlook.sides {
            let tokens = state.tokens.alive().iter().map(|&id| state.tokens.get(id));
            let mut own = tokens.filter(|it| it.owner.is_some_and(|owner| outlook.side_of(owner) == side));
            if let Some(faction) = own.find_map(|token| rules[token.card].faction) {
                self.add(side, outlook.features.factions + faction, 1.0);
            }
        }
    }

    /// A piece is taken to need a timer of its side's in order to act, and to be free of any other.
    fn add_timers(&mut self, state: &State, outlook: &Outlook) {
        if state.timers.is_empty() {
            return;
        }
        let mut soonest: Vec<Option<Millis>> = vec![None; outlook.sides];
        for timer in &state.timers {
            let left = timer.ends.map_or(Millis(0), |ends| ends.since(state.now));
            if let Some(owner) = timer.owner {
                let side = outlook.side_of(owner);
                soonest[side] = Some(soonest[side].map_or(left, |other| other.min(left)));
                match timer.ends {
                    Some(_) => self.add(side, General::TimeLeft as usize, left.0 as f32 / 60_000.0),
                    None => self.add(side, General::IdleTimers as usize, 1.0),
                }
            }
            if timer.ends.is_some()
                && let Some(piece) = self.pieces.iter_mut().find(|piece| Some(piece.id) == timer.token)
            {
                piece.wait = piece.wait.max(left);
                let side = piece.side;
                self.add(side, General::TimedPieces as usize, 1.0);
            }
        }
        for piece in &mut self.pieces {
            piece.wait = piece.wait.max(soonest[piece.side].unwrap_or_default());
            let is_its_sides =
                |timer: &&Timer| timer.owner.is_some_and(|it| outlook.side_of(it) == piece.side);
            let would_end = |timer: &Timer| {
                timer.ends.unwrap_or_default().since(state.now).max(piece.wait).plus(timer.length)
            };
            piece.second_wait =
                state.timers.iter().filter(is_its_sides).map(would_end).min().unwrap_or(Millis::MAX);
        }
    }

    fn add_effects(&mut self, state: &State, outlook: &Outlook) {
        for effect in state.effects.iter().filter(|effect| !ends_with_the_turn(effect)) {
            let side = match effect.bearer {
                Bearer::Player(player) => Some(outlook.side_of(player)),
                Bearer::Token(token) => self.piece(token).map(|piece| piece.side),
                Bearer::Card(_) | Bearer::Game => None,
            };
            if let Some(side) = side {
                self.add(side, outlook.features.effects + effect.trait_id.index(), 1.0);
            }
        }
    }

    pub fn piece(&self, id: TokenId) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.id == id)
    }

    /// A side's pieces.
    #[inline]
    pub fn pieces_of(&self, side: usize) -> &[Piece] {
        &self.pieces[self.places_of(side)]
    }

    /// The pieces of the sides before one, and of those after it.
    #[inline]
    pub fn enemies_of(&self, side: usize) -> [&[Piece]; 2] {
        let own = self.places_of(side);
        [&self.pieces[..own.start], &self.pieces[own.end..]]
    }

    /// A sketch that a faulty rule left unfinished has no sides.
    #[inline]
    fn places_of(&self, side: usize) -> Range<usize> {
        match self.starts.get(side..side + 2) {
            Some(&[start, end]) => start..end,
            _ => 0..0,
        }
    }
}

fn bears_a_lasting_effect(state: &State, bearer: Bearer) -> bool {
    state.effects.iter().any(|effect| effect.bearer == bearer && !ends_with_the_turn(effect))
}

/// Whose a token will be once the turn is over.
fn lasting_owner(state: &State, token: &Token) -> Option<PlayerId> {
    for effect in &state.effects {
        if let Some(loan) = effect.loan
            && effect.bearer == Bearer::Token(token.id)
            && ends_with_the_turn(effect)
        {
            return loan.true_owner;
        }
    }
    token.owner
}
