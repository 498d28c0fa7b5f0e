//! Where play stands: whose move it is, the counters, the timers and the open window.

use super::paint::Paint;
use super::values;
use sandtable_engine::game::View;
use sandtable_engine::pack::{CounterType, Rules};
use sandtable_engine::state::{
    CardId, PileId, Place, PlayerId, Scope, Secrecy, SeenBy, StageProgress, Timer, TurnTaker, Value,
};
use sandtable_engine::text::{capitalised, join};
use serde::Serialize;
use serde_json::{Map, Value as Json, json};
use std::collections::{BTreeMap, BTreeSet};

/// How many of the turns to come are named.
const MOST_NAMED: usize = 3;

/// Where play stands, for programs. Players go by their seats, as in `p1`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Status {
    pub phase: String,
    pub to_act: Vec<String>,
    /// The open window.
    pub pending: Option<String>,
    pub time_ms: u64,
    pub over: bool,
    pub winners: Vec<String>,
    /// Whether every player has lost.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub lost: bool,
    /// How the game ended.
    pub way: Option<String>,
    pub round: u32,
    /// Only in a game that has stages.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stage: Option<StageStatus>,
    pub teams: BTreeSet<Vec<String>>,
    pub eliminated: Vec<String>,
    /// The cards in each pile, top first.
    pub piles: Map<String, Json>,
    pub timers: Vec<TimerStatus>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct StageStatus {
    pub name: String,
    /// The token whose turn it is.
    pub active: Option<String>,
    /// The players or tokens whose turns are left before the order of play starts again.
    pub next: Vec<String>,
    pub passed: Vec<String>,
    /// Who has made a secret choice, with its words if the viewer may know them.
    pub chosen: BTreeMap<String, Option<String>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct TimerStatus {
    pub name: String,
    pub owner: Option<String>,
    /// `None` unless it is running.
    pub left_ms: Option<u64>,
    pub token: Option<String>,
}

impl Status {
    pub fn of(view: &View) -> Status {
        let rules = view.rules();
        let state = view.state();
        let outcome = state.outcome.as_ref();
        Status {
            phase: phase(view).to_owned(),
            to_act: seat_words(&view.to_act()),
            pending: pending(view).map(str::to_owned),
            time_ms: state.now.0,
            over: outcome.is_some(),
            winners: outcome.map(|outcome| seat_words(&outcome.winners)).unwrap_or_default(),
            lost: outcome.is_some_and(|outcome| outcome.is_lost_by_all),
            way: outcome.map(|outcome| outcome.way.to_string()),
            round: state.turn.round,
            stage: StageStatus::of(view),
            teams: rules.seats().map(|seat| seat_words(&team_of(rules, seat))).collect(),
            eliminated: seat_words(&state.eliminated),
            piles: piles_json(view),
            timers: state
                .timers
                .iter()
                .filter(|timer| !timer.is_removed())
                .map(|timer| TimerStatus::of(view, timer))
                .collect(),
        }
    }
}

impl StageStatus {
    fn of(view: &View) -> Option<StageStatus> {
        let state = view.state();
        let progress = state.turn.progress.as_deref()?;
        let speaker = view.speaker();
        let chosen =
            secret_choices(view, progress).into_iter().map(|(seat, words)| (seat.to_string(), words));
        Some(StageStatus {
            name: state.stage(view.rules())?.id.clone(),
            active: state.active_token().map(|token| speaker.token_word(token)),
            next: turns_to_come(view).iter().map(|taker| speaker.word(taker)).collect(),
            passed: seat_words(&progress.passed),
            chosen: chosen.collect(),
        })
    }
}

/// Players and tokens.
fn turns_to_come(view: &View) -> Vec<Value> {
    let mut takers = Vec::new();
    for taker in view.state().turns_to_come(view.rules()) {
        match taker {
            TurnTaker::Player(player) => takers.push(Value::Player(player)),
            TurnTaker::Token(token) => takers.push(Value::Token(token)),
            TurnTaker::Everyone => {}
        }
    }
    takers
}

/// Who is waiting for the others to choose, each with their action as it is typed if the viewer may know it.
fn secret_choices(view: &View, progress: &StageProgress) -> Vec<(PlayerId, Option<String>)> {
    let mut choices = Vec::new();
    if progress.secrecy == Secrecy::Choosing {
        for choice in &progress.choices {
            let words = choice.chosen.as_ref().map(|chosen| view.speaker().spell(chosen, false).join(" "));
            choices.push((choice.player, words));
        }
    }
    choices
}

impl TimerStatus {
    fn of(view: &View, timer: &Timer) -> TimerStatus {
        TimerStatus {
            name: timer.name.to_string(),
            owner: timer.owner.map(|owner| owner.to_string()),
            left_ms: timer.ends.map(|ends| ends.since(view.state().now).0),
            token: timer.token.map(|token| view.speaker().token_word(token)),
        }
    }
}

pub fn to_json(view: &View) -> Json {
    json!(Status::of(view))
}

pub fn phase(view: &View) -> &str {
    match view.state().turn.phase {
        Some(phase) => view.rules().names.phases.name(phase.index()),
        None => view.state().stage(view.rules()).map_or("setup", |stage| stage.id.as_str()),
    }
}

fn pending(view: &View) -> Option<&str> {
    let question = view.state().question.as_ref()?;
    Some(view.rules().names.windows.name(question.window.index()))
}

fn seat_words(players: &[PlayerId]) -> Vec<String> {
    players.iter().map(ToString::to_string).collect()
}

/// A player and their allies, in order of seat.
fn team_of(rules: &Rules, player: PlayerId) -> Vec<PlayerId> {
    rules.seats().filter(|&other| rules[other].team == rules[player].team).collect()
}

/// The cards in each pile of one owner's, top first.
fn pile_contents(view: &View, owner: Option<PlayerId>) -> Vec<(PileId, Vec<CardId>)> {
    let rules = view.rules();
    let tokens = &view.state().tokens;
    let mut piles = Vec::new();
    for pile in (0..rules.piles.len()).map(PileId::new) {
        if rules[pile].shared == owner.is_none() {
            let held = tokens.contents(Place::Pile(pile, owner));
            piles.push((pile, held.iter().map(|&token| tokens.get(token).card).collect()));
        }
    }
    piles
}

/// Each player's piles, and then the shared ones.
fn piles_json(view: &View) -> Map<String, Json> {
    let speaker = view.speaker();
    let mut owners: Vec<Option<PlayerId>> = view.rules().seats().map(Some).collect();
    owners.push(None);
    let mut piles = Map::new();
    for owner in owners {
        for (pile, cards) in pile_contents(view, owner) {
            let cards: Value = cards.into_iter().collect();
            piles.insert(speaker.pile_word(pile, owner), values::to_json(speaker, &cards));
        }
    }
    piles
}

/// Who acts, and in which phase or window.
pub fn prompt(view: &View, people: &[PlayerId]) -> String {
    if view.state().outcome.is_some() {
        return "game over".to_owned();
    }
    let names: Vec<&str> = people.iter().map(|&player| view.rules()[player].name.as_str()).collect();
    let mut prompt = format!("{} {}", names.join("+"), phase(view).replace('_', " "));
    if let Some(question) = &view.state().question {
        prompt = format!("{prompt}: {}", view.rules()[question.window].about.name.to_lowercase());
    }
    prompt.trim_start().to_owned()
}

/// What the open window asks, if there is one.
pub fn question(view: &View) -> Option<String> {
    let rules = view.rules();
    let question = view.state().question.as_ref()?;
    let window = &rules[question.window];
    let mut asked = view.speaker().fill(&window.prompt, &question.values);
    if asked.is_empty() {
        asked = format!("{}. {}", window.about.name, window.about.text);
    }
    Some(format!("{}: {asked}", rules[question.player].name))
}

/// A timer with its time left, rounded up to a whole second.
fn timer_phrase(view: &View, timer: &Timer) -> String {
    let name = &timer.name;
    let Some(ends) = timer.ends else {
        return format!("{name} {}", if timer.owner.is_some() { "ready" } else { "stopped" });
    };
    let seconds = ends.since(view.state().now).0.div_ceil(1000);
    match timer.token {
        Some(token) => format!("{name} on {}: {seconds}s left", view.speaker().token_word(token)),
        None => format!("{name}: {seconds}s left"),
    }
}

fn timer_phrases(view: &View, owner: Option<PlayerId>) -> Vec<String> {
    let owned = view.state().timers.iter().filter(|timer| timer.owner == owner && !timer.is_removed());
    owned.map(|timer| timer_phrase(view, timer)).collect()
}

/// Each pile that holds anything: its cards if it is a hand, and otherwise its size.
fn pile_phrases(view: &View, owner: Option<PlayerId>) -> Vec<String> {
    let rules = view.rules();
    let mut phrases = Vec::new();
    for (pile, cards) in pile_contents(view, owner) {
        if cards.is_empty() {
            continue;
        }
        let pile = &rules[pile];
        if matches!(pile.seen_by, SeenBy::Owner | SeenBy::Team) && !cards.contains(&rules.unseen_card()) {
            let names: Vec<&str> = cards.iter().map(|card| rules.names.cards.name(card.index())).collect();
            phrases.push(format!("{} [{}]", pile.about.name, names.join(" ")));
        } else {
            phrases.push(format!("{} {}", pile.about.name, cards.len()));
        }
    }
    phrases
}

/// A player's counters, timers and piles.
fn player_phrases(view: &View, player: PlayerId) -> Vec<String> {
    let rules = view.rules();
    let state = view.state();
    if state.eliminated.contains(&player) && state.outcome.is_none() {
        return vec!["out".to_owned()];
    }
    let mut phrases = Vec::new();
    for id in rules.counter_ids(Scope::Player) {
        let counter = &rules[id];
        let value = state.player_counters[player.index()][id.index as usize];
        let is_unused = value == 0 && counter.start == 0 && counter.resets.is_some();
        if counter.kind == CounterType::Number && !is_unused {
            phrases.push(format!("{} {value}", counter.about.name));
        }
    }
    phrases.extend(timer_phrases(view, Some(player)));
    phrases.extend(pile_phrases(view, Some(player)));
    phrases
}

/// The clock, and the timers, piles and counters that are no player's.
fn shared_phrases(view: &View) -> Vec<String> {
    let rules = view.rules();
    let state = view.state();
    let mut phrases = Vec::new();
    if state.now.0 > 0 || !state.timers.is_empty() {
        phrases.push(format!("Time {}", state.now));
    }
    phrases.extend(timer_phrases(view, None));
    phrases.extend(pile_phrases(view, None));
    for (&(card, index), value) in &state.card_counters {
        let counter = rules.names.counters[Scope::Card as usize].name(index as usize);
        phrases.push(format!("{} {counter} {value}", rules[card].about.name));
    }
    phrases
}

fn player_name(rules: &Rules, player: PlayerId, paint: Paint) -> String {
    paint.player(rules, player, &rules[player].name)
}

fn player_names(rules: &Rules, players: &[PlayerId], paint: Paint) -> String {
    let names: Vec<String> = players.iter().map(|&player| player_name(rules, player, paint)).collect();
    join(&names, "and")
}

/// A few lines on the whole position, to go under the board.
pub fn summary(view: &View, paint: Paint) -> String {
    let rules = view.rules();
    let mut lines = Vec::new();
    for seat in rules.seats() {
        let phrases = player_phrases(view, seat);
        if !phrases.is_empty() {
            lines.push(format!("{}: {}", player_name(rules, seat, paint), phrases.join(", ")));
        }
    }
    let shared = shared_phrases(view);
    if !shared.is_empty() {
        lines.push(shared.join(", "));
    }
    for seat in rules.seats() {
        let team = team_of(rules, seat);
        if team.len() > 1 && team[0] == seat {
            lines.push(format!("{} are a team.", player_names(rules, &team, paint)));
        }
    }
    lines.push(standing(view, paint));
    lines.join("\n")
}

/// Whose turn it is in a game with stages, who has passed or chosen, and who comes next.
fn stage_sentences(view: &View, paint: Paint) -> Vec<String> {
    let rules = view.rules();
    let state = view.state();
    let Some(progress) = state.turn.progress.as_deref() else { return Vec::new() };
    let stage = &rules.stages[progress.stage];
    let speaker = view.speaker();
    let period = if stage.is_once { stage.about.name.clone() } else { format!("round {}", state.turn.round) };
    let mut parts = vec![capitalised(&period)];
    match (progress.taker, state.active_token()) {
        (_, Some(token)) => parts.push(format!("the turn of {}", speaker.describe(&token.into()))),
        (Some(TurnTaker::Player(player)), _) => {
            parts.push(format!("{}'s turn", player_name(rules, player, paint)));
        }
        _ => {}
    }
    if let Some(phase) = state.turn.phase.filter(|&phase| rules[phase].about.name != period) {
        parts.push(format!("{} phase", rules[phase].about.name));
    }
    let mut sentences = vec![format!("{}.", parts.join(", "))];

    for (player, words) in secret_choices(view, progress) {
        let what = words.map(|words| format!(" `{words}`")).unwrap_or_default();
        sentences.push(format!("{} has chosen{what}.", player_name(rules, player, paint)));
    }
    if state.turn.phase.is_some_and(|phase| rules[phase].simultaneous) {
        let verb = if progress.secrecy == Secrecy::Choosing { "choose in secret" } else { "act" };
        sentences.push(format!("{} may {verb}.", player_names(rules, &view.to_act(), paint)));
    }
    if !progress.passed.is_empty() {
        sentences.push(format!("Passed: {}.", player_names(rules, &progress.passed, paint)));
    }
    let to_come = turns_to_come(view);
    let mut names: Vec<String> =
        to_come.iter().take(MOST_NAMED).map(|taker| speaker.describe(taker)).collect();
    if to_come.len() > MOST_NAMED {
        names.push(format!("{} more", to_come.len() - MOST_NAMED));
    }
    if !names.is_empty() {
        sentences.push(format!("Next: {}.", join(&names, "and")));
    }
    sentences
}

/// Whose turn it is, or how the game ended.
pub fn standing(view: &View, paint: Paint) -> String {
    let rules = view.rules();
    let state = view.state();
    match (&state.outcome, state.turn.phase) {
        (Some(outcome), _) if outcome.is_lost_by_all => format!("The game is lost: {}.", outcome.way),
        (Some(outcome), _) if outcome.is_draw() => format!("The game is drawn: {}.", outcome.way),
        (Some(outcome), _) => {
            format!("The game is won by {}: {}.", player_names(rules, &outcome.winners, paint), outcome.way)
        }
        (None, _) if state.turn.progress.is_some() => stage_sentences(view, paint).join(" "),
        (None, Some(phase)) if !rules[phase].simultaneous => {
            let player = player_name(rules, state.turn.player, paint);
            format!("Round {}, {player}'s turn, {} phase.", state.turn.round, rules[phase].about.name)
        }
        (None, Some(_)) => format!("{} may act.", player_names(rules, &view.to_act(), paint)),
        (None, None) => "Set-up.".to_owned(),
    }
}
