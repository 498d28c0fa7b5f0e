//! Where play stands: whose move it is, the counters, the timers and the open window.

use super::Paint;
use sandtable_engine::game::Game;
use sandtable_engine::pack::CounterType;
use sandtable_engine::state::{CardId, Millis, PileId, Place, PlayerId, Scope, SeenBy, Timer};
use sandtable_engine::text::join;
use serde_json::{Value as Json, json};

pub fn phase(game: &Game) -> &str {
    game.state().turn.phase.map_or("setup", |phase| game.rules().names.phases.name(phase.index()))
}

fn pending(game: &Game) -> Option<&str> {
    game.state().question.as_ref().map(|question| game.rules().names.windows.name(question.window.index()))
}

pub fn to_json(game: &Game) -> Json {
    let state = game.state();
    let seats = |players: &[PlayerId]| players.iter().map(ToString::to_string).collect::<Vec<_>>();
    let timer = |timer: &Timer| {
        json!({
            "name": timer.name,
            "owner": timer.owner.map(|owner| owner.to_string()),
            "left_ms": timer.ends.map(|ends| ends.since(state.now).0),
            "token": timer.token.map(|token| game.speaker().token_word(token)),
        })
    };
    let (rules, speaker) = (game.rules(), game.speaker());
    let piles = rules.seats().map(Some).chain([None]).flat_map(|owner| {
        let named = move |(pile, cards): (PileId, Vec<CardId>)| {
            (speaker.pile_word(pile, owner), super::to_json(speaker, &cards.into_iter().collect()))
        };
        pile_contents(game, owner).into_iter().map(named)
    });
    let team = |seat: PlayerId| {
        seats(&rules.seats().filter(|&other| rules[other].team == rules[seat].team).collect::<Vec<_>>())
    };
    let teams: std::collections::BTreeSet<_> = rules.seats().map(team).collect();
    json!({
        "phase": phase(game),
        "to_act": seats(&game.to_act()),
        "pending": pending(game),
        "time_ms": state.now.0,
        "over": state.outcome.is_some(),
        "winners": seats(state.outcome.as_ref().map_or(&[], |outcome| &outcome.winners)),
        "way": state.outcome.as_ref().map(|outcome| &outcome.way),
        "round": state.turn.round,
        "teams": teams,
        "eliminated": seats(&state.eliminated),
        "piles": piles.collect::<Json>(),
        "timers": state.timers.iter().map(timer).collect::<Vec<_>>(),
    })
}

/// Who acts, and in which phase or window.
pub fn prompt(game: &Game, people: &[PlayerId]) -> String {
    let names: Vec<&str> = people.iter().map(|&player| &*game.rules()[player].name).collect();
    match (&game.state().outcome, pending(game)) {
        (Some(_), _) => "game over".to_owned(),
        (None, Some(window)) => format!("{} {}:{window}", names.join("+"), phase(game)),
        (None, None) => format!("{} {}", names.join("+"), phase(game)).trim_start().to_owned(),
    }
}

/// What the open window asks, if there is one.
pub fn question(game: &Game) -> Option<String> {
    let (rules, question) = (game.rules(), game.state().question.as_ref()?);
    let window = &rules[question.window];
    let says = Some(game.speaker().fill(&window.prompt, &question.values)).filter(|says| !says.is_empty());
    Some(format!(
        "{}: {}",
        rules[question.player].name,
        says.unwrap_or_else(|| format!("{}. {}", window.about.name, window.about.text))
    ))
}

/// A time left, rounded up to a whole second.
fn seconds(time: Millis) -> String {
    format!("{}s", time.0.div_ceil(1000))
}

fn timers(game: &Game, owner: Option<PlayerId>) -> Vec<String> {
    let describe = |timer: &Timer| match (timer.ends, timer.token) {
        (None, _) => format!("{} {}", timer.name, if owner.is_some() { "ready" } else { "stopped" }),
        (Some(ends), token) => {
            let on = token
                .map(|token| game.speaker().token_word(token))
                .map_or(String::new(), |word| format!(" on {word}"));
            format!("{}{on}: {} left", timer.name, seconds(ends.since(game.state().now)))
        }
    };
    game.state().timers.iter().filter(|timer| timer.owner == owner).map(describe).collect()
}

/// The cards in each pile of one owner's, top first.
fn pile_contents(game: &Game, owner: Option<PlayerId>) -> Vec<(PileId, Vec<CardId>)> {
    let (rules, tokens) = (game.rules(), &game.state().tokens);
    let cards =
        |pile| tokens.contents(Place::Pile(pile, owner)).iter().map(|&id| tokens.get(id).card).collect();
    let piles = (0..rules.piles.len()).map(PileId::new).filter(|&pile| rules[pile].shared == owner.is_none());
    piles.map(|pile| (pile, cards(pile))).collect()
}

/// Each pile that holds anything: its cards if it is a hand, and otherwise its size.
fn piles(game: &Game, owner: Option<PlayerId>) -> Vec<String> {
    let rules = game.rules();
    let describe = |(pile, cards): (PileId, Vec<CardId>)| {
        let is_hand = matches!(rules[pile].seen_by, SeenBy::Owner | SeenBy::Team)
            && !cards.contains(&rules.unseen_card());
        let names: Vec<&str> = cards.iter().map(|card| rules.names.cards.name(card.index())).collect();
        let held = if is_hand { format!("[{}]", names.join(" ")) } else { cards.len().to_string() };
        format!("{} {held}", rules[pile].about.name)
    };
    pile_contents(game, owner).into_iter().filter(|(_, cards)| !cards.is_empty()).map(describe).collect()
}

/// A few lines on the whole position, to go under the board.
pub fn summary(game: &Game, paint: Paint) -> String {
    let (rules, state) = (game.rules(), game.state());
    let name = |player: PlayerId| paint.player(rules, player, &rules[player].name);
    let mut lines = Vec::new();
    for seat in rules.seats() {
        let counters = rules
            .counter_ids(Scope::Player)
            .map(|id| (&rules[id], state.player_counters[seat.index()][id.index as usize]));
        let numbers = counters.filter(|(counter, value)| {
            counter.kind == CounterType::Number
                && (*value != 0 || counter.start != 0 || counter.resets.is_none())
        });
        let parts: Vec<String> = numbers
            .map(|(counter, value)| format!("{} {value}", counter.about.name))
            .chain(timers(game, Some(seat)))
            .chain(piles(game, Some(seat)))
            .collect();
        let parts = if state.eliminated.contains(&seat) && state.outcome.is_none() {
            vec!["out".to_owned()]
        } else {
            parts
        };
        lines.extend((!parts.is_empty()).then(|| format!("{}: {}", name(seat), parts.join(", "))));
    }
    let shared = state.card_counters.iter().map(|(&(card, index), value)| {
        format!(
            "{} {} {value}",
            rules[card].about.name,
            rules.names.counters[Scope::Card as usize].name(index as usize)
        )
    });
    let clock = (state.now.0 > 0 || !state.timers.is_empty()).then(|| format!("Time {}", state.now));
    let parts: Vec<String> =
        clock.into_iter().chain(timers(game, None)).chain(piles(game, None)).chain(shared).collect();
    lines.extend((!parts.is_empty()).then(|| parts.join(", ")));
    let allied = |seat: PlayerId| rules.seats().filter(move |&other| rules[other].team == rules[seat].team);
    let teams = rules.seats().filter(|&seat| allied(seat).next() == Some(seat) && allied(seat).count() > 1);
    lines.extend(
        teams.map(|seat| format!("{} are a team.", join(&allied(seat).map(name).collect::<Vec<_>>(), "and"))),
    );
    lines.push(standing(game, paint));
    lines.join("\n")
}

/// Whose turn it is, or how the game ended.
pub fn standing(game: &Game, paint: Paint) -> String {
    let (rules, state) = (game.rules(), game.state());
    let name = |player: PlayerId| paint.player(rules, player, &rules[player].name);
    let names =
        |players: &[PlayerId]| join(&players.iter().map(|&player| name(player)).collect::<Vec<_>>(), "and");
    match (&state.outcome, state.turn.phase) {
        (Some(outcome), _) if outcome.winners.is_empty() => format!("The game is drawn: {}.", outcome.way),
        (Some(outcome), _) => format!("The game is won by {}: {}.", names(&outcome.winners), outcome.way),
        (None, Some(phase)) if !rules[phase].simultaneous => {
            format!(
                "Round {}, {}'s turn, {} phase.",
                state.turn.round,
                name(state.turn.player),
                rules[phase].about.name
            )
        }
        (None, Some(_)) => format!("{} may act.", names(&game.to_act())),
        (None, None) => "Set-up.".to_owned(),
    }
}
