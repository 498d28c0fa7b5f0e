//! Makes up a position for one ability or two: their bearers, some company, wounds, and the means to pay.

use super::ability::{Ability, Recipient, cards_with_action, is_in_a_pack};
use super::bench::{Bench, Playout};
use super::focus::{Focus, one_of};
use super::placing::Placer;
use super::survey::{Base, Survey};
use crate::board::Cell;
use crate::dice::Random;
use crate::game::Command;
use crate::pack::Rules;
use crate::state::{ActionId, Bearer, CardId, CounterId, PlayerId, StatId, TokenId, Value};
use std::collections::BTreeSet;

/// How much is added to each counter that actions cost.
const ALLOWANCE: i64 = 20;

/// Where the second of two abilities stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrangement {
    OppositeSides,
    SameSide,
    /// On the first one's token if it could be given to that, and otherwise beside it.
    SameToken,
}

impl Arrangement {
    /// The one for a numbered position. Most that goes wrong does so between enemies.
    pub fn nth(number: u64) -> Self {
        match number % 4 {
            1 => Self::SameSide,
            3 => Self::SameToken,
            _ => Self::OppositeSides,
        }
    }
}

/// Builds on a position that bots reached. A step of this may fail, like any other.
pub(super) fn stage(
    bench: &mut Bench,
    survey: &Survey,
    base: &Base,
    abilities: &[&Ability],
    arrangement: Arrangement,
    random: &mut Random,
) -> (Playout, Focus) {
    let rules = bench.rules.clone();
    let acting = one_of(random, &base.state.to_act(&rules)).unwrap_or_default();
    let cells: Vec<Cell> = survey.ground.iter().collect();
    let playout = Playout::from(base.state.clone());
    let Some(anchor) = one_of(random, &cells) else { return (playout, Focus::default()) };
    let mut placer =
        Placer { rules: &rules, bench, survey, random, playout, focus: Focus::default(), anchor };

    if abilities.iter().all(|ability| ability.is_bare) {
        placer.focus.area = rules.board.all().clone();
    } else {
        let side = if placer.random.below(3) > 0 { acting } else { placer.enemy_of(acting) };
        gather(&mut placer, abilities, arrangement, side);
    }
    top_up(&mut placer);
    placer.focus.actions = favoured_actions(&rules, abilities);
    (placer.playout, placer.focus)
}

fn gather(placer: &mut Placer<'_>, abilities: &[&Ability], arrangement: Arrangement, side: PlayerId) {
    let rules = placer.rules;
    let enemy = placer.enemy_of(side);
    let mut first_token = None;
    for (index, ability) in abilities.iter().enumerate() {
        if index == 0 {
            first_token = bring(placer, ability, side);
        } else if let Some(token) = first_token
            && arrangement == Arrangement::SameToken
            && suits(placer, ability, token)
        {
            give(placer, ability, placer.token_word(token));
        } else {
            bring(placer, ability, if arrangement == Arrangement::OppositeSides { enemy } else { side });
        }
    }

    let company = [enemy, side, enemy];
    for &owner in &company[..2 + placer.random.below(2)] {
        let is_usual = placer.random.below(5) > 0;
        let mut cards =
            if is_usual { placer.usual_cards() } else { placer.survey.seen.iter().copied().collect() };
        cards.retain(|&card| placer.namesake(card, owner).is_none());
        if let Some(card) = one_of(placer.random, &cards) {
            placer.place(card, owner);
        }
    }
    for token in placer.focus.placed.clone() {
        if placer.random.below(3) == 0 {
            wound(placer, token);
        }
    }
    placer.focus.area = rules.board.within(&placer.focus.homes, 2);
}

/// Brings an ability in for a side, and gives the token that carries it or stands for it.
fn bring(placer: &mut Placer<'_>, ability: &Ability, side: PlayerId) -> Option<TokenId> {
    let rules = placer.rules;
    let card = one_of(placer.random, &ability.cards);
    let formation = ability.formation(rules, card);
    placer.focus.cards.extend(card);
    let is_on_board = card.is_some_and(|card| rules[card].layer.is_some());
    // A card that is played on a formation needs that first, and everything else gathers round it.
    if let Some(formation) = formation
        && card.is_some()
        && !is_on_board
    {
        placer.form(formation, side);
    }

    let bearer = if is_on_board { card } else { host(placer, side) };
    let token = bearer.and_then(|bearer| placer.place(bearer, side));
    placer.focus.bearers.extend(token);
    if let Some(card) = card {
        placer.deal(card, side);
    }
    if card.is_none() || (!is_on_board && placer.random.below(2) == 0) {
        match (ability.recipient, token) {
            (Some(Recipient::Token), Some(token)) => give(placer, ability, placer.token_word(token)),
            (Some(Recipient::Player), _) => give(placer, ability, side.to_string()),
            (Some(Recipient::Game), _) => give(placer, ability, "game".to_owned()),
            _ => {}
        }
    }
    if let Some(formation) = formation
        && (card.is_none() || is_on_board)
    {
        placer.form(formation, side);
    }
    token
}

fn give(placer: &mut Placer<'_>, ability: &Ability, bearer: String) {
    if let Some(id) = ability.trait_id {
        let name = placer.rules.names.traits.shortest(id.index()).to_owned();
        placer.command(Command::Give { bearer, name, lasts: None });
    }
}

/// Whether a card has a figure wherever another does, and so whatever a trait of that one may read.
fn covers(rules: &Rules, card: CardId, other: CardId) -> bool {
    let mut stats = rules.stats.iter().zip(rules[card].stats.iter().zip(&rules[other].stats));
    rules[card].kind == rules[other].kind
        && stats.all(|(stat, (own, wanted))| own.is_some() || wanted.is_none() || stat.default.is_some())
}

/// The ordinary cards on which any effect makes sense: those that have a figure wherever most others do.
fn hosts(placer: &Placer<'_>) -> Vec<CardId> {
    let rules = placer.rules;
    let figure_count = |card: CardId| {
        let stats = rules.stats.iter().zip(&rules[card].stats);
        stats.filter(|(stat, given)| given.is_some() && stat.default.is_none()).count()
    };
    let mut cards = placer.usual_cards();
    let most = cards.iter().map(|&card| figure_count(card)).max();
    cards.retain(|&card| Some(figure_count(card)) == most);
    cards
}

fn host(placer: &mut Placer<'_>, side: PlayerId) -> Option<CardId> {
    let mut cards = hosts(placer);
    cards.retain(|&card| placer.namesake(card, side).is_none_or(|id| !placer.focus.placed.contains(&id)));
    one_of(placer.random, &cards)
}

/// Whether a token lacks an ability's trait, and is of the sort that has it.
fn suits(placer: &Placer<'_>, ability: &Ability, token: TokenId) -> bool {
    let rules = placer.rules;
    let tokens = &placer.playout.state().tokens;
    if ability.recipient != Some(Recipient::Token) || !tokens.is_alive(token) {
        return false;
    }
    let card = tokens.get(token).card;
    let mut models = ability.cards.clone();
    models.retain(|&model| rules[model].layer.is_some());
    if models.is_empty() {
        models = hosts(placer);
    }
    !ability.cards.contains(&card) && models.iter().any(|&model| covers(rules, card, model))
}

/// Takes a little, or all but the last, of what a token has left of something that does not come back.
fn wound(placer: &mut Placer<'_>, token: TokenId) {
    let rules = placer.rules;
    for (index, stat) in rules.stats.iter().enumerate() {
        let is_lasting = stat.less.is_some_and(|counter| rules[counter].resets.is_none());
        let state = placer.playout.state();
        if !is_lasting || !state.tokens.is_alive(token) {
            continue;
        }
        let left = placer.bench.read(state, |reader| reader.stat(Bearer::Token(token), StatId::new(index)));
        if let Ok(Value::Number(left @ 2..)) = left {
            let value = if placer.random.below(3) == 0 { left - 1 } else { 1 };
            let path = format!("{}.{}", placer.token_word(token), rules.names.stats.name(index));
            placer.command(Command::Set { path, value: value.to_string() });
        }
    }
}

/// The players' counters that actions cost.
pub(super) fn currencies(rules: &Rules) -> BTreeSet<CounterId> {
    let mut counters = BTreeSet::new();
    for action in &rules.actions {
        let choices_costs = action.choices.iter().flat_map(|choice| &choice.costs);
        counters.extend(action.costs.iter().chain(choices_costs).map(|cost| cost.counter));
    }
    counters
}

fn top_up(placer: &mut Placer<'_>) {
    let rules = placer.rules;
    for counter in currencies(rules) {
        // Now and then it stops short of its limit, so that a gain would show.
        let headroom = if placer.random.below(3) == 0 { 2 } else { 0 };
        for seat in rules.seats() {
            let counters = &placer.playout.state().player_counters[seat.index()];
            let Some(&present) = counters.get(usize::from(counter.index)) else { continue };
            let value = present.saturating_add(ALLOWANCE).min(rules[counter].max.saturating_sub(headroom));
            if value > present {
                let path = format!("{seat}.{}", rules.counter_name(counter));
                placer.command(Command::Set { path, value: value.to_string() });
            }
        }
    }
}

/// The abilities' own actions, and any that a pack adds to the general rules.
fn favoured_actions(rules: &Rules, abilities: &[&Ability]) -> Vec<ActionId> {
    let mut favoured: Vec<ActionId> = abilities.iter().filter_map(|ability| ability.action).collect();
    for (index, action) in rules.actions.iter().enumerate() {
        let is_favoured = match action.of_trait {
            Some(id) => abilities.iter().any(|ability| ability.trait_id == Some(id)),
            None if is_in_a_pack(rules, action.about.span) => true,
            None => {
                let is_brought = |card: &CardId| abilities.iter().any(|ability| ability.cards.contains(card));
                cards_with_action(rules, action).iter().any(is_brought)
            }
        };
        if is_favoured {
            favoured.push(ActionId::new(index));
        }
    }
    favoured
}
