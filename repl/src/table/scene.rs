//! A position as the page draws it. `page/scene.d.ts` has the shapes.

use crate::failure::Result;
use crate::view::{Paint, status, to_json};
use sandtable_engine::board::Shape;
use sandtable_engine::game::{Field, Game};
use sandtable_engine::pack::{CounterType, Rules};
use sandtable_engine::state::*;
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;

/// The most formations that are outlined.
const MOST_FORMATIONS: usize = 200;

fn in_hex(colour: &str) -> Option<String> {
    sandtable_engine::pack::rgb(colour).map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}"))
}

fn board(game: &Game) -> Json {
    let (rules, board) = (game.rules(), &game.rules().board);
    let cell = |cell| {
        let (at, symbol) = (board.drawn(cell), rules.map.symbol(cell));
        let ground = rules.map.legend.iter().position(|(known, _)| *known == symbol);
        json!({ "word": game.speaker().cell_word(cell), "x": at.x, "y": at.y, "ground": ground })
    };
    let ground = |(_, zones): &(char, Vec<(ZoneId, Option<PlayerId>)>)| {
        let colour = zones.iter().find_map(|&(zone, _)| in_hex(&rules[zone].colour));
        let names: Vec<&str> = zones.iter().map(|&(zone, _)| &*rules[zone].about.name).collect();
        json!({ "names": names, "colour": colour, "owner": zones.iter().find_map(|zone| zone.1).map(PlayerId::index) })
    };
    json!({
        "is_hex": board.shape() == Shape::Hex,
        "cells": board.all().iter().map(cell).collect::<Json>(),
        "grounds": rules.map.legend.iter().map(ground).collect::<Json>(),
    })
}

fn effects(game: &Game, bearer: Bearer) -> Json {
    let borne = game.state().effects.iter().filter(|effect| effect.bearer == bearer);
    borne.map(|effect| &*game.rules()[effect.trait_id].about.name).collect()
}

/// A token's card as far as the viewer knows it.
fn face(game: &Game, id: TokenId) -> Json {
    let (rules, token) = (game.rules(), game.state().tokens.get(id));
    let card = (token.card < rules.unseen_card()).then(|| rules.names.cards.name(token.card.index()));
    json!({
        "word": game.speaker().token_word(id), "card": card, "name": rules[token.card].about.name,
        "symbol": rules[token.card].symbol, "owner": token.owner.map(PlayerId::index),
    })
}

fn pieces(game: &mut Game) -> Result<Json> {
    let rules = game.rules().clone();
    let mut read = |field: Option<Field>| -> Result<BTreeMap<TokenId, Value>> {
        Ok(field.map(|field| game.read_all(field)).transpose()?.unwrap_or_default().into_iter().collect())
    };
    let less =
        if let Some(Field::Stat(stat)) = rules.badge { rules[stat].less.map(Field::Counter) } else { None };
    let (badges, losses) = (read(rules.badge)?, read(less)?);
    let (speaker, tokens) = (game.speaker(), &game.state().tokens);
    let number = |all: &BTreeMap<TokenId, Value>, id| {
        if let Some(Value::Number(it)) = all.get(&id) { Some(*it) } else { None }
    };
    let piece = |&id: &TokenId| {
        let (token, mut piece) = (tokens.get(id), face(game, id));
        // What nobody owns is turned only to lay its footprint, unless its kind faces.
        let has_a_front =
            token.owner.is_some() || rules.kinds.get(rules[token.card].kind).is_some_and(|kind| kind.faces);
        for (key, value) in [
            ("id", json!(id.serial())),
            ("cells", json!(speaker.words(&tokens.cells(&rules.board, id).into()))),
            ("layer", json!(token.layer)),
            ("badge", json!(number(&badges, id))),
            ("lost", json!(number(&losses, id))),
            ("facing", json!(token.facing.filter(|_| has_a_front).map(|way| way.name()))),
            ("is_face_down", json!(token.seen_by != SeenBy::All)),
            ("holds", tokens.contents(Place::Inside(id)).iter().map(|&inner| face(game, inner)).collect()),
            ("effects", effects(game, Bearer::Token(id))),
        ] {
            piece[key] = value;
        }
        piece
    };
    Ok(tokens.alive().iter().filter(|&&id| tokens.get(id).place == Place::Board).map(piece).collect())
}

fn piles(game: &Game, owner: Option<PlayerId>) -> Json {
    let rules = game.rules();
    let pile = |id: PileId| {
        let cards = game.state().tokens.contents(Place::Pile(id, owner));
        let is_hand = matches!(rules[id].seen_by, SeenBy::Owner | SeenBy::Team);
        let cards: Json = cards.iter().map(|&card| face(game, card)).collect();
        json!({ "name": rules[id].about.name, "is_hand": is_hand, "cards": cards })
    };
    (0..rules.piles.len())
        .map(PileId::new)
        .filter(|&id| rules[id].shared == owner.is_none())
        .map(pile)
        .collect()
}

fn counters(rules: &Rules, scope: Scope, values: &[i64]) -> Vec<Json> {
    let all = rules.counter_ids(scope).map(|id| (&rules[id], values[id.index as usize]));
    let shown =
        all.filter(|(it, value)| it.kind == CounterType::Number && (*value != 0 || it.resets.is_none()));
    shown.map(|(counter, value)| json!([counter.about.name, value])).collect()
}

/// The cards that the host may place.
pub(super) fn palette(game: &Game) -> Json {
    let rules = game.rules();
    let placeable = rules.card_ids().filter(|&id| rules[id].layer.is_some());
    placeable.map(|id| json!([rules.names.cards.qualified(id.index()), rules[id].about.name])).collect()
}

pub(super) fn draw(game: &mut Game, bots: &BTreeMap<PlayerId, String>) -> Result<Json> {
    let (pieces, matches) = (pieces(game)?, game.formations(None)?);
    let (rules, state, speaker) = (game.rules(), game.state(), game.speaker());
    let player = |seat: PlayerId| {
        json!({
            "id": seat.to_string(), "name": rules[seat].name, "colour": in_hex(&rules[seat].colour), "team": rules[seat].team,
            "bot": bots.get(&seat), "is_to_act": game.to_act().contains(&seat), "is_out": state.eliminated.contains(&seat),
            "counters": counters(rules, Scope::Player, &state.player_counters[seat.index()]),
            "effects": effects(game, Bearer::Player(seat)), "piles": piles(game, Some(seat)),
        })
    };
    let timer = |timer: &Timer| {
        json!({
            "name": timer.name, "owner": timer.owner.map(PlayerId::index), "length": timer.length.0,
            "ends": timer.ends.map(|ends| ends.0), "piece": timer.token.map(TokenId::serial),
        })
    };
    let formation = |found: &std::sync::Arc<Match>| {
        let cells = to_json(speaker, &found.cells().into());
        json!({ "name": rules.names.formations.name(found.formation.index()), "owner": found.player.index(), "cells": cells })
    };
    let of_cards = state.card_counters.iter().map(|(&(card, index), value)| {
        let counter = rules.names.counters[Scope::Card as usize].name(index as usize);
        json!([format!("{} {counter}", rules[card].about.name), value])
    });
    let shared: Json =
        counters(rules, Scope::Game, &state.game_counters).into_iter().chain(of_cards).collect();
    let (you, viewer) = match game.viewer() {
        Viewer::Player(seat) => (Some(seat.index()), seat.to_string()),
        Viewer::Designer => (None, "all".to_owned()),
        Viewer::Onlooker => (None, "onlooker".to_owned()),
    };
    Ok(json!({
        "game": rules.id(), "name": rules.about.name, "you": you, "viewer": viewer, "has_secrets": rules.has_secrets(),
        "stamp": game.moments().next_back(), "moment": game.moments().len() - 1, "time": state.now.0,
        "standing": status::standing(game, Paint(false)), "question": status::question(game),
        "is_over": state.outcome.is_some(),
        "board": board(game), "pieces": pieces,
        "players": rules.seats().map(player).collect::<Json>(),
        "shared": { "counters": shared, "effects": effects(game, Bearer::Game), "piles": piles(game, None) },
        "timers": state.timers.iter().map(timer).collect::<Json>(),
        "formations": matches.iter().take(MOST_FORMATIONS).map(formation).collect::<Json>(),
    }))
}
