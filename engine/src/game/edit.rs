//! The commands that arrange a position outside the rules. They raise no events and never end a game.

use super::command::Command;
use super::path::Path;
use crate::formation::Field;
use crate::pack::{CounterType, ListOf, Rules, whole_number};
use crate::play::{Destination, Play};
use crate::state::{Bearer, CounterId, Scope, SeenBy, StatId, Value};
use crate::text::{Problem, Result, Text, did_you_mean, normal};
use crate::words::Speaker;

/// Carries out a command that is an edit. Any other does nothing.
pub(super) fn edit(play: &mut Play<'_>, command: &Command) -> Result<()> {
    let rules = play.rules;
    match command {
        Command::Put { owner, card, place, inside, facing, seen_by } => {
            let owner = if is_none(owner) { None } else { Some(rules.find_player(owner)?) };
            let speaker = play.speaker();
            let destination =
                if *inside { container(speaker, place)? } else { Destination::Cell(speaker.cell(place)?) };
            let facing = match facing {
                Some(word) => Some(rules.board.shape().direction(word)?),
                None => None,
            };
            let token = play.make(rules.lookup(None).card(card)?, owner, facing, destination)?;
            play.relocate(token, destination)?;
            if let Some(word) = seen_by {
                play.show_to(token, SeenBy::parse(word)?)?;
            }
        }
        Command::Remove(word) => {
            let token = play.speaker().token(word)?;
            play.erase(token)?;
        }
        Command::Clear => {
            let tokens = play.state.tokens.alive().to_vec();
            for token in tokens {
                play.erase(token)?;
            }
        }
        Command::Set { path, value } => set(play, path, value)?,
        Command::Edge { kind, place, is_there } => set_edges(play, kind, place, *is_there)?,
        Command::Dice(rolls) => {
            for word in rolls {
                check_roll(rules, word)?;
            }
            play.state.dice.force(rolls);
        }
        Command::Draws(cards) => {
            play.state.forced_draws =
                cards.iter().map(|card| rules.lookup(None).card(card)).collect::<Result<_>>()?;
        }
        Command::Give { bearer, name, lasts } => {
            let bearer = play.speaker().bearer(bearer)?;
            let effect = play.new_effect(bearer, rules.lookup(None).trait_id(name)?, lasts.as_deref())?;
            play.attach(effect)?;
        }
        Command::Take { bearer, name } => {
            let bearer = play.speaker().bearer(bearer)?;
            play.take_trait(bearer, rules.lookup(None).trait_id(name)?)?;
        }
        _ => {}
    }
    Ok(())
}

fn is_none(word: &str) -> bool {
    normal(word) == "none"
}

/// The inside of the token or pile that a word names.
fn container(speaker: Speaker<'_>, word: &str) -> Result<Destination> {
    let is_token = word.contains(['#', '/', ':']) || speaker.rules.board.parse(word).is_some();
    if is_token {
        return Ok(Destination::Inside(speaker.token(word)?));
    }
    let (pile, owner) = speaker.pile(word)?;
    Ok(Destination::Pile(pile, owner))
}

/// Puts an edge wherever `place` says, or takes it away.
fn set_edges(play: &mut Play<'_>, name: &str, place: &str, is_there: bool) -> Result<()> {
    let kind = play.rules.edge_kind(name)?;
    let pairs = play.rules.named_edges(kind, &Text::typed(place))?.pairs;
    if pairs.is_empty() {
        return Err(Problem::new(format!("there is no edge `{place}`"))
            .hint("an edge has a cell on each side, so the rim of the board has none"));
    }
    let mut has_changed = false;
    for (from, to) in pairs {
        has_changed |= play.set_edge(kind, from, to, is_there)?;
    }
    if !is_there && !has_changed {
        return Err(Problem::new(format!("there is no `{name}` there")));
    }
    Ok(())
}

/// Fails unless some die could show this.
fn check_roll(rules: &Rules, word: &str) -> Result<()> {
    let is_number = word.parse::<i64>().is_ok_and(|roll| roll > 0);
    if is_number || rules.dice.iter().any(|die| die.face(word).is_some()) {
        return Ok(());
    }
    let mut message = format!("`{word}` is not a roll; rolls are numbers from 1 up");
    let faces: Vec<&str> = rules.dice.iter().flat_map(|die| die.face_names()).collect();
    if !faces.is_empty() {
        message.push_str(", or faces; ");
        message.push_str(&did_you_mean(word, faces));
    }
    Err(Problem::new(message))
}

/// Sets a counter, or one of the few built-in properties that can be set, to what `word` says.
fn set(play: &mut Play<'_>, path: &str, word: &str) -> Result<()> {
    const LAST_ROUND: i64 = 1_000_000_000;
    let rules = play.rules;
    let path = Path::parse(path)?;
    if let Some((figure, cell)) = path.cell_figure(play.speaker()) {
        return play.store_cell_figure(figure, cell, rules.parse_figure(figure, word)?);
    }
    let Path { subject, name } = path;
    let subject = play.speaker().bearer(subject)?;
    let scopes: &[Scope] = match subject {
        Bearer::Game => &[Scope::Game],
        Bearer::Player(_) => &[Scope::Player],
        Bearer::Card(_) => &[Scope::Card],
        Bearer::Token(_) => &[Scope::Token, Scope::Card],
    };
    if let Some(counter) = scopes.iter().find_map(|&scope| rules.counter(scope, &name)) {
        let value = parse_counter_value(play.speaker(), counter, &name, word)?;
        return play.set_counter(subject, counter, &value);
    }
    match (subject, &*name, rules.token_field(&name)) {
        (Bearer::Game, "round", _) => {
            play.state.turn.round = parse_number(&name, word)?.clamp(1, LAST_ROUND) as u32;
        }
        (Bearer::Game, "first", _) => play.state.turn.first = rules.find_player(word)?,
        (Bearer::Token(id), "seen_by", _) => play.show_to(id, SeenBy::parse(word)?)?,
        (Bearer::Token(id), "facing", _) => {
            let token = *play.state.tokens.get(id);
            let facing = if is_none(word) { None } else { Some(rules.board.shape().direction(word)?) };
            play.alter(id, token.card, token.owner, facing)?;
        }
        (Bearer::Token(_) | Bearer::Card(_), _, Some(Field::Stat(stat))) => {
            set_stat(play, subject, stat, &name, word)?;
        }
        _ => {
            let known = scopes.iter().flat_map(|&scope| rules.names.counters[scope as usize].iter());
            let problem = Problem::new(format!("there is no counter `{name}` there"));
            return Err(problem.hint(did_you_mean(&name, known)));
        }
    }
    Ok(())
}

fn parse_number(name: &str, word: &str) -> Result<i64> {
    whole_number(word).ok_or_else(|| Problem::new(format!("`{name}` is a whole number, not `{word}`")))
}

fn parse_counter_value(speaker: Speaker<'_>, counter: CounterId, name: &str, word: &str) -> Result<Value> {
    let declared = &speaker.rules[counter];
    match declared.kind {
        CounterType::Number => {
            let number = parse_number(name, word)?;
            if number < declared.min {
                return Err(Problem::new(format!("`{name}` is at least {}", declared.min)));
            }
            if number > declared.max {
                return Err(Problem::new(format!("`{name}` is at most {}", declared.max)));
            }
            Ok(Value::Number(number))
        }
        CounterType::Flag => match &*normal(word) {
            "true" | "1" => Ok(Value::Flag(true)),
            "false" | "0" => Ok(Value::Flag(false)),
            _ => Err(Problem::new(format!("`{name}` is true or false, not `{word}`"))),
        },
        CounterType::List(_) if is_none(word) => Ok(Value::List(Vec::new())),
        CounterType::List(of) => {
            let items: Result<Vec<Value>> =
                word.split(',').map(|item| parse_item(speaker, of, item.trim())).collect();
            items.map(Value::List)
        }
        _ if is_none(word) => Ok(Value::Nothing),
        CounterType::Token => speaker.token(word).map(Value::Token),
        CounterType::Cell => speaker.cell(word).map(Value::Cell),
        CounterType::Player => speaker.rules.find_player(word).map(Value::Player),
    }
}

fn parse_item(speaker: Speaker<'_>, of: ListOf, word: &str) -> Result<Value> {
    match of {
        ListOf::Numbers => whole_number(word).map(Value::Number).ok_or_else(|| {
            Problem::new(format!("`{word}` is not a whole number")).hint("write a list as `3,1,2`")
        }),
        ListOf::Words => Ok(Value::word(word)),
        ListOf::Cards => speaker.rules.lookup(None).any_card(word).map(Value::Card),
        ListOf::Tokens => speaker.token(word).map(Value::Token),
        ListOf::Cells => speaker.cell(word).map(Value::Cell),
        ListOf::Players => speaker.rules.find_player(word).map(Value::Player),
    }
}

/// Brings a stat to a value by changing the counter that is taken from it, as wounds are from health.
fn set_stat(play: &mut Play<'_>, subject: Bearer, stat: StatId, name: &str, word: &str) -> Result<()> {
    let rules = play.rules;
    let present = play.reader().stat(subject, stat)?;
    let (Some(counter), Value::Number(left)) = (rules[stat].less, present) else {
        return Err(Problem::new(format!("`{name}` is a stat, which comes from the card"))
            .hint("change it in the card's file, or in a pack"));
    };
    let full = play.reader().raw_counter(subject, counter).saturating_add(left);
    let lost = full.saturating_sub(parse_number(name, word)?);
    if !(rules[counter].min..=rules[counter].max).contains(&lost) {
        let counter_name = rules.counter_name(counter);
        let message = format!("`{name}` cannot be {word}: that would make `{counter_name}` {lost}");
        return Err(Problem::new(message));
    }
    play.set_counter(subject, counter, &Value::Number(lost))
}
