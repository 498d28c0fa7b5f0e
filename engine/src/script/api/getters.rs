//! Reads the properties that every game has. Each function is named for a kind of thing and its property.

use crate::board::{Cell, CellSet, Direction, Rotation};
use crate::dice::Face;
use crate::formation::Scene;
use crate::play::Reader;
use crate::state::{
    CardId, Match, Order, Place, PlayerId, TimerId, TokenId, TokenList, TraitInstance, Value,
};
use crate::text::normal;
use crate::work::cost;

pub(super) fn game_players(reader: &Reader<'_>) -> Value {
    reader.rules.seats().collect()
}

pub(super) fn game_player(reader: &Reader<'_>) -> Value {
    reader.state.turn.player.into()
}

pub(super) fn game_first(reader: &Reader<'_>) -> Value {
    reader.state.turn.first.into()
}

pub(super) fn game_round(reader: &Reader<'_>) -> Value {
    i64::from(reader.state.turn.round).into()
}

pub(super) fn game_turn(reader: &Reader<'_>) -> Value {
    i64::from(reader.state.turn.number).into()
}

pub(super) fn game_phase(reader: &Reader<'_>) -> Value {
    match reader.state.turn.phase {
        Some(phase) => Value::word(reader.rules.names.phases.name(phase.index())),
        None => Value::Nothing,
    }
}

pub(super) fn game_active(reader: &Reader<'_>) -> Value {
    reader.state.turn.progress.as_ref().and_then(|progress| progress.token()).into()
}

pub(super) fn game_passed(reader: &Reader<'_>) -> Value {
    reader.state.turn.progress.iter().flat_map(|progress| &progress.passed).copied().collect()
}

pub(super) fn game_time(reader: &Reader<'_>) -> Value {
    Value::Number(reader.state.now.0 as i64)
}

pub(super) fn game_timers(reader: &Reader<'_>) -> Value {
    Value::List(reader.timers_of(None))
}

pub(super) fn game_factions(reader: &Reader<'_>) -> Value {
    reader.meter.add_each(reader.rules.names.factions.len(), cost::ALLOCATION);
    reader.rules.names.factions.iter().map(Value::word).collect()
}

pub(super) fn game_directions(reader: &Reader<'_>) -> Value {
    reader.rules.board.shape().directions().iter().copied().collect()
}

pub(super) fn player_name(reader: &Reader<'_>, player: PlayerId) -> Value {
    Value::word(&reader.rules[player].name)
}

pub(super) fn player_opponent(reader: &Reader<'_>, player: PlayerId) -> Value {
    reader.seats_from(player).find(|&seat| !reader.allied(seat, player)).into()
}

pub(super) fn player_opponents(reader: &Reader<'_>, player: PlayerId) -> Value {
    reader.seats_from(player).filter(|&seat| !reader.allied(seat, player)).collect()
}

pub(super) fn player_team(reader: &Reader<'_>, player: PlayerId) -> Value {
    reader.rules.seats().filter(|&seat| reader.allied(seat, player)).collect()
}

pub(super) fn player_eliminated(reader: &Reader<'_>, player: PlayerId) -> Value {
    reader.state.eliminated.contains(&player).into()
}

pub(super) fn player_timers(reader: &Reader<'_>, player: PlayerId) -> Value {
    Value::List(reader.timers_of(Some(player)))
}

pub(super) fn player_idle_timer_count(reader: &Reader<'_>, player: PlayerId) -> Value {
    reader.meter.add_each(reader.state.timers.len(), 1);
    let timers = reader.state.timers.iter();
    timers.filter(|timer| timer.owner == Some(player) && timer.ends.is_none()).count().into()
}

pub(super) fn player_lineup(reader: &Reader<'_>, player: PlayerId) -> Value {
    match reader.rules[player].lineup {
        Some(lineup) => {
            let cards = &reader.rules.lineups[lineup].cards;
            reader.meter.add_each(cards.len(), cost::COPY);
            cards.iter().copied().collect()
        }
        None => Value::Nothing,
    }
}

pub(super) fn token_card(reader: &Reader<'_>, token: TokenId) -> Value {
    reader.state.tokens.get(token).card.into()
}

pub(super) fn token_owner(reader: &Reader<'_>, token: TokenId) -> Value {
    reader.state.tokens.get(token).owner.into()
}

pub(super) fn token_cell(reader: &Reader<'_>, token: TokenId) -> Value {
    reader.state.tokens.outermost(token).cell.into()
}

pub(super) fn token_cells(reader: &Reader<'_>, token: TokenId) -> Value {
    reader.state.tokens.cells(&reader.rules.board, token).into()
}

pub(super) fn token_name(reader: &Reader<'_>, token: TokenId) -> Value {
    card_name(reader, reader.state.tokens.get(token).card)
}

pub(super) fn token_kind(reader: &Reader<'_>, token: TokenId) -> Value {
    card_kind(reader, reader.state.tokens.get(token).card)
}

pub(super) fn token_facing(reader: &Reader<'_>, token: TokenId) -> Value {
    reader.state.tokens.get(token).facing.into()
}

pub(super) fn token_seen_by(reader: &Reader<'_>, token: TokenId) -> Value {
    Value::word(reader.state.tokens.get(token).seen_by.name())
}

pub(super) fn token_pile(reader: &Reader<'_>, token: TokenId) -> Value {
    match reader.state.tokens.get(token).place {
        Place::Pile(pile, _) => Value::word(reader.rules.names.piles.name(pile.index())),
        _ => Value::Nothing,
    }
}

pub(super) fn token_holder(reader: &Reader<'_>, token: TokenId) -> Value {
    match reader.state.tokens.get(token).place {
        Place::Inside(holder) => holder.into(),
        _ => Value::Nothing,
    }
}

pub(super) fn token_contents(reader: &Reader<'_>, token: TokenId) -> Value {
    reader.meter.add_each(reader.state.tokens.stored().len(), cost::SCAN);
    reader.state.tokens.contents(Place::Inside(token)).into()
}

pub(super) fn token_alive(reader: &Reader<'_>, token: TokenId) -> Value {
    reader.state.tokens.is_alive(token).into()
}

pub(super) fn token_timer(reader: &Reader<'_>, token: TokenId) -> Value {
    reader.meter.add_each(reader.state.timers.len(), 1);
    reader.state.timers.iter().position(|timer| timer.token == Some(token)).map(TimerId::new).into()
}

pub(super) fn card_id(reader: &Reader<'_>, card: CardId) -> Value {
    Value::word(reader.rules.names.cards.name(card.index()))
}

pub(super) fn card_name(reader: &Reader<'_>, card: CardId) -> Value {
    Value::word(&reader.rules[card].about.name)
}

pub(super) fn card_kind(reader: &Reader<'_>, card: CardId) -> Value {
    Value::word(reader.rules.names.kinds.name(reader.rules[card].kind))
}

pub(super) fn card_faction(reader: &Reader<'_>, card: CardId) -> Value {
    match reader.rules[card].faction {
        Some(faction) => Value::word(reader.rules.names.factions.name(faction)),
        None => Value::Nothing,
    }
}

pub(super) fn cell_token(reader: &Reader<'_>, cell: Cell) -> Value {
    reader.state.tokens.top(cell).into()
}

pub(super) fn token_stack(reader: &Reader<'_>, token: TokenId) -> Value {
    reader.state.tokens.stack_of(token).into()
}

pub(super) fn cell_stack(reader: &Reader<'_>, cell: Cell) -> Value {
    reader.state.tokens.stack_at(cell).into()
}

pub(super) fn cell_tokens(reader: &Reader<'_>, cell: Cell) -> Value {
    let mut found: TokenList = reader.state.tokens.on_cell(cell).collect();
    reader.state.tokens.sort_by_age(&mut found);
    found.into()
}

pub(super) fn cell_file(reader: &Reader<'_>, cell: Cell) -> Value {
    let (file, _) = reader.rules.board.column_and_row(cell);
    i64::from(file + 1).into()
}

pub(super) fn cell_rank(reader: &Reader<'_>, cell: Cell) -> Value {
    let (_, rank) = reader.rules.board.column_and_row(cell);
    i64::from(rank + 1).into()
}

pub(super) fn cells_len(reader: &Reader<'_>, cells: &CellSet) -> Value {
    reader.meter.add_each(cells.far_words(), cost::SCAN);
    cells.len().into()
}

pub(super) fn cells_is_empty(_: &Reader<'_>, cells: &CellSet) -> Value {
    cells.is_empty().into()
}

pub(super) fn cells_first(_: &Reader<'_>, cells: &CellSet) -> Value {
    cells.first().into()
}

pub(super) fn cells_tokens(reader: &Reader<'_>, cells: &CellSet) -> Value {
    let tokens = &reader.state.tokens;
    reader.meter.add_each(tokens.alive().len(), cost::COPY + reader.rules.board.set_cost());
    let mut found = TokenList::new();
    for &token in tokens.alive() {
        if tokens.get(token).place == Place::Board && tokens.cells(&reader.rules.board, token).meets(cells) {
            found.push(token);
        }
    }
    found.sort_unstable();
    found.into()
}

pub(super) fn tokens_len(_: &Reader<'_>, tokens: &TokenList) -> Value {
    tokens.len().into()
}

pub(super) fn tokens_is_empty(_: &Reader<'_>, tokens: &TokenList) -> Value {
    tokens.is_empty().into()
}

pub(super) fn tokens_first(_: &Reader<'_>, tokens: &TokenList) -> Value {
    tokens.first().copied().into()
}

pub(super) fn tokens_cells(reader: &Reader<'_>, tokens: &TokenList) -> Value {
    reader.meter.add_each(tokens.len(), 2 * reader.rules.board.set_cost());
    Value::Tokens(tokens.clone()).cells(&reader.rules.board, reader.state).into()
}

pub(super) fn match_name(reader: &Reader<'_>, found: &Match) -> Value {
    Value::word(reader.rules.names.formations.name(found.formation.index()))
}

pub(super) fn match_player(_: &Reader<'_>, found: &Match) -> Value {
    found.player.into()
}

pub(super) fn match_cells(_: &Reader<'_>, found: &Match) -> Value {
    found.cells().into()
}

pub(super) fn match_tokens(_: &Reader<'_>, found: &Match) -> Value {
    found.tokens().into()
}

pub(super) fn timer_name(reader: &Reader<'_>, timer: TimerId) -> Value {
    Value::Word(reader.state.timers[timer.index()].name.clone())
}

pub(super) fn timer_owner(reader: &Reader<'_>, timer: TimerId) -> Value {
    reader.state.timers[timer.index()].owner.into()
}

pub(super) fn timer_token(reader: &Reader<'_>, timer: TimerId) -> Value {
    reader.state.timers[timer.index()].token.into()
}

pub(super) fn timer_running(reader: &Reader<'_>, timer: TimerId) -> Value {
    reader.state.timers[timer.index()].ends.is_some().into()
}

pub(super) fn timer_length(reader: &Reader<'_>, timer: TimerId) -> Value {
    Value::Number(reader.state.timers[timer.index()].length.0 as i64)
}

pub(super) fn timer_ends_at(reader: &Reader<'_>, timer: TimerId) -> Value {
    let ends = reader.state.timers[timer.index()].ends.unwrap_or(reader.state.now);
    Value::Number(ends.0 as i64)
}

pub(super) fn face_name(face: &Face) -> Value {
    Value::word(&face.name)
}

pub(super) fn face_symbols(face: &Face) -> Value {
    face.symbols.iter().map(|symbol| Value::word(symbol)).collect()
}

pub(super) fn direction_left(reader: &Reader<'_>, direction: Direction) -> Value {
    let shape = reader.rules.board.shape();
    shape.turn(direction, Rotation(shape.sides().len() as u8 - 1)).into()
}

pub(super) fn direction_right(reader: &Reader<'_>, direction: Direction) -> Value {
    reader.rules.board.shape().turn(direction, Rotation(1)).into()
}

pub(super) fn direction_opposite(_: &Reader<'_>, direction: Direction) -> Value {
    direction.opposite().into()
}

pub(super) fn trait_bearer(_: &Reader<'_>, instance: TraitInstance) -> Value {
    instance.bearer.into()
}

pub(super) fn trait_members(reader: &Reader<'_>, instance: TraitInstance) -> Value {
    reader.meter.add_each(reader.state.effects.len(), cost::SCAN);
    match reader.state.effects.iter().find(|effect| effect.instance() == instance) {
        Some(effect) => Value::Tokens(effect.bound.clone()),
        None => Value::Tokens(TokenList::new()),
    }
}

pub(super) fn event_happened(reader: &Reader<'_>, frame: usize) -> Value {
    reader.reading.frames.get(frame).is_some_and(|frame| !frame.cancelled).into()
}

pub(super) fn window_name(reader: &Reader<'_>) -> Value {
    match &reader.state.question {
        Some(question) => Value::word(reader.rules.names.windows.name(question.window.index())),
        None => Value::Nothing,
    }
}

pub(super) fn order_player(order: &Order) -> Value {
    order.player.into()
}

pub(super) fn order_action(order: &Order) -> Value {
    match order.words.first() {
        Some(word) => Value::word(&normal(word)),
        None => Value::Nothing,
    }
}

pub(super) fn token_true_owner(reader: &Reader<'_>, token: TokenId) -> Value {
    reader.state.true_owner(token).into()
}

pub(super) fn player_buying(reader: &Reader<'_>, player: PlayerId) -> Value {
    let pricing = reader.reading.memo.pricing.filter(|pricing| pricing.buyer == player);
    pricing.map(|pricing| Value::word(&reader.rules[pricing.action].about.name)).into()
}
