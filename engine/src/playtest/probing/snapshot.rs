//! A position in words, with no token's number or age in it, so that two can be compared.

use crate::game::GroundChange;
use crate::pack::{CounterType, Rules};
use crate::state::{Bearer, CounterId, PileId, Place, PlayerId, Scope, State, TokenId, Uses, Value};
use crate::words::Speaker;
use std::collections::BTreeMap;

/// Values, each under what a scenario would write after `expect` to read it. Defaults are left out.
pub(super) type Facts = BTreeMap<String, String>;

/// The path of whose turn it is and who has won.
pub(super) const STATUS: &str = "status";

#[derive(Default, PartialEq, Eq)]
pub(super) struct Snapshot {
    /// What stands where, and where play stands.
    pub layout: Facts,
    /// Numbers and flags, effects, and how many tokens are in each pile and holder.
    pub figures: Facts,
    /// Bookkeeping, such as who moved last or the order of a pile. A difference here is no outcome in itself,
    /// but it excuses any that follows.
    pub records: Vec<String>,
}

impl Snapshot {
    pub fn new(rules: &Rules, state: &State) -> Self {
        let speaker = Speaker::new(rules, state);
        let mut snapshot = Self::default();
        snapshot.layout.insert(STATUS.to_owned(), status(state));
        for &id in state.tokens.alive() {
            snapshot.add_token(speaker, id);
        }
        for (id, &raw) in rules.counter_ids(Scope::Game).zip(&state.game_counters) {
            snapshot.add_counter(speaker, "game", id, raw);
        }
        for (seat, counters) in rules.seats().zip(&state.player_counters) {
            for (id, &raw) in rules.counter_ids(Scope::Player).zip(counters) {
                snapshot.add_counter(speaker, &seat.to_string(), id, raw);
            }
        }
        for (&(card, index), &raw) in &state.card_counters {
            let id = CounterId { scope: Scope::Card, index };
            snapshot.add_counter(speaker, rules.names.cards.name(card.index()), id, raw);
        }
        for change in GroundChange::since_start(rules, state) {
            match change {
                GroundChange::Counter { name, cell, value } => {
                    snapshot.figures.insert(format!("{cell}.{name}"), value)
                }
                GroundChange::Edge { kind, from, to, is_there } => {
                    let path = format!("eval has_edge(\"{from}\", \"{to}\", \"{kind}\")");
                    snapshot.figures.insert(path, is_there.to_string())
                }
            };
        }
        snapshot.add_stored(speaker);
        snapshot.add_effects(speaker);
        snapshot.add_records(speaker);
        snapshot.records.sort();
        snapshot
    }

    fn add_token(&mut self, speaker: Speaker<'_>, id: TokenId) {
        let rules = speaker.rules;
        let tokens = &speaker.state.tokens;
        let token = tokens.get(id);
        let word = token_word(speaker, id);
        let card = speaker.word(&token.card.into());
        let counters = rules.counter_ids(Scope::Token).map(|counter| (counter, usize::from(counter.index)));
        if token.place != Place::Board {
            let counts: Vec<String> =
                counters.map(|(_, index)| tokens.counter(id, index).to_string()).collect();
            self.records.push(format!("{word} {card} {}", counts.join(" ")));
            return;
        }
        self.layout.insert(format!("{word}.card"), card);
        self.layout.insert(format!("{word}.owner"), speaker.word(&token.owner.into()));
        if token.facing.is_some() {
            self.layout.insert(format!("{word}.facing"), speaker.word(&token.facing.into()));
        }
        if tokens.may_be_face_down() {
            self.layout.insert(format!("{word}.seen_by"), token.seen_by.name().to_owned());
        }
        for (counter, index) in counters {
            self.add_counter(speaker, &word, counter, tokens.counter(id, index));
        }
    }

    fn add_counter(&mut self, speaker: Speaker<'_>, bearer: &str, id: CounterId, raw: i64) {
        let declared = &speaker.rules[id];
        if raw == declared.start {
            return;
        }
        let path = format!("{bearer}.{}", speaker.rules.counter_name(id));
        match declared.kind {
            // Equals go oldest first, which is the documented rule.
            _ if speaker.rules.active_counter == Some(id) => self.records.push(path),
            CounterType::Number => _ = self.figures.insert(path, raw.to_string()),
            CounterType::Flag => _ = self.figures.insert(path, (raw != 0).to_string()),
            CounterType::Token if raw != 0 => {
                let token = TokenId::from_number(raw);
                if speaker.state.tokens.is_alive(token) {
                    self.records.push(format!("{path} {}", token_word(speaker, token)));
                }
            }
            _ => self.records.push(format!("{path} {raw}")),
        }
    }

    fn add_stored(&mut self, speaker: Speaker<'_>) {
        let tokens = &speaker.state.tokens;
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        for &id in tokens.stored() {
            let path = match tokens.get(id).place {
                Place::Pile(pile, owner) => pile_size_path(speaker.rules, pile, owner),
                Place::Inside(holder) => format!("{}.contents", token_word(speaker, holder)),
                _ => continue,
            };
            *counts.entry(path).or_default() += 1;
        }
        for (path, count) in counts {
            self.figures.insert(path, count.to_string());
        }
    }

    fn add_effects(&mut self, speaker: Speaker<'_>) {
        let mut borne: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        for effect in &speaker.state.effects {
            let bearer = bearer_word(speaker, effect.bearer);
            let name = speaker.rules.names.traits.name(effect.trait_id.index());
            self.records.push(format!("{bearer} {name} {}", values_in_words(speaker, &effect.values)));
            borne.entry(bearer).or_default().push(name);
        }
        for (bearer, mut names) in borne {
            names.sort_unstable();
            self.figures.insert(format!("{bearer}.traits"), names.join(" "));
        }
    }

    fn add_records(&mut self, speaker: Speaker<'_>) {
        let state = speaker.state;
        for (&Uses { action, user, .. }, count) in &state.uses {
            self.records.push(format!("use {} {} {count}", action.index(), bearer_word(speaker, user)));
        }
        for (index, timer) in state.timers.iter().enumerate() {
            if let Some(ends) = timer.ends {
                self.records.push(format!(
                    "timer {index} {ends} {}",
                    values_in_words(speaker, &[timer.token.into()])
                ));
            }
        }
        if let Some(question) = &state.question {
            let roles = values_in_words(speaker, &question.values);
            self.records.push(format!("window {} {} {roles}", question.window.index(), question.player));
        }
    }
}

/// The paths at which two sets of facts differ, in order.
pub(super) fn differences<'a>(one: &'a Facts, other: &'a Facts) -> Vec<&'a String> {
    let mut paths: Vec<&String> = one.keys().filter(|&path| one.get(path) != other.get(path)).collect();
    paths.extend(other.keys().filter(|&path| !one.contains_key(path)));
    paths.sort();
    paths
}

pub(super) fn pile_size_path(rules: &Rules, pile: PileId, owner: Option<PlayerId>) -> String {
    let name = rules.names.piles.name(pile.index());
    match owner {
        Some(owner) => format!("eval {owner}.pile(\"{name}\").len"),
        None => format!("eval pile(\"{name}\").len"),
    }
}

/// A token by where it is. One that lies under another would otherwise go by its number.
pub(super) fn token_word(speaker: Speaker<'_>, id: TokenId) -> String {
    let token = speaker.state.tokens.get(id);
    match (token.place, token.cell) {
        (Place::Board, Some(cell))
            if speaker.naming_cell(id).is_none() && speaker.stack_word(id).is_none() =>
        {
            format!("{}/{}", speaker.cell_word(cell), speaker.word(&token.card.into()))
        }
        _ => speaker.token_word(id),
    }
}

fn bearer_word(speaker: Speaker<'_>, bearer: Bearer) -> String {
    values_in_words(speaker, &[bearer.into()])
}

/// A token that has left play is `gone`, since nothing more may be known of it.
fn values_in_words(speaker: Speaker<'_>, values: &[Value]) -> String {
    let mut words = Vec::new();
    for value in values {
        words.push(match value {
            Value::Token(id) if speaker.state.tokens.is_alive(*id) => token_word(speaker, *id),
            Value::Token(_) => "gone".to_owned(),
            Value::Tokens(ids) => {
                let members: Vec<Value> = ids.iter().map(|&id| Value::Token(id)).collect();
                values_in_words(speaker, &members)
            }
            Value::List(items) => values_in_words(speaker, items),
            other => speaker.word(other),
        });
    }
    words.join(" ")
}

fn status(state: &State) -> String {
    let seats = |players: &[PlayerId]| {
        let mut words: Vec<String> = players.iter().map(PlayerId::to_string).collect();
        words.sort();
        words.join(" ")
    };
    if let Some(outcome) = &state.outcome {
        return format!("won by [{}]", seats(&outcome.winners));
    }
    let turn = &state.turn;
    let phase = turn.phase.map_or(0, |phase| phase.index() + 1);
    format!("{} {} {phase} {} [{}]", turn.number, turn.player, state.now, seats(&state.eliminated))
}
