//! The commands that change a game. They name everything in words, so a list of them is a record.

use super::{Applied, Error, Referee, Refused};

use crate::formation::Field;
use crate::pack::{CounterType, whole_number};
use crate::play::{Destination, Play, Refusal};
use crate::script::Runtime;
use crate::state::*;
use crate::text::{Problem, Result, did_you_mean, normal};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// An action, by the named player or by whoever can play it.
    Play {
        player: Option<String>,
        words: Vec<String>,
    },
    /// Several actions at one instant.
    Together(Vec<Vec<String>>),
    /// Moves the clock by so much, or to the next expiry.
    Wait(Option<Millis>),
    /// Starts a phase of a player's turn, running its opening rules.
    Goto {
        player: String,
        phase: String,
    },
    Eval(String),
    // The rest work outside the rules: they raise no events and never end a game.
    Put {
        owner: String,
        card: String,
        place: String,
        inside: bool,
        facing: Option<String>,
        /// Who sees it, if it is face down.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        seen_by: Option<String>,
    },
    Remove(String),
    Clear,
    Set {
        path: String,
        value: String,
    },
    /// Forces the next rolls: numbers, or faces.
    Dice(Vec<String>),
    /// Forces the next draws, by card.
    Draws(Vec<String>),
    Give {
        bearer: String,
        name: String,
        lasts: Option<String>,
    },
    Take {
        bearer: String,
        name: String,
    },
    /// Several commands as one step of the history.
    All(Vec<Command>),
}

impl std::fmt::Display for Command {
    /// The command as it is typed. `All` gives a line for each of its parts.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let after = |word: &str, value: &Option<String>| {
            value.as_ref().map_or(String::new(), |value| format!(" {word} {value}"))
        };
        match self {
            Command::Play { player: Some(player), words } => write!(f, "as {player} {}", words.join(" ")),
            Command::Play { words, .. } => write!(f, "do {}", words.join(" ")),
            Command::Together(all) => write!(
                f,
                "together {}",
                all.iter().map(|words| words.join(" ")).collect::<Vec<_>>().join(" ; ")
            ),
            Command::Wait(Some(time)) => write!(f, "wait {time}"),
            Command::Wait(None) => write!(f, "wait next"),
            Command::Goto { player, phase } => write!(f, "goto {player} {phase}"),
            Command::Eval(code) => write!(f, "eval {code}"),
            Command::Put { owner, card, place, inside, facing, seen_by } => {
                write!(
                    f,
                    "put {owner} {card} {}{place}{}{}",
                    if *inside { "in " } else { "" },
                    after("facing", facing),
                    after("seen_by", seen_by)
                )
            }
            Command::Remove(token) => write!(f, "remove {token}"),
            Command::Clear => write!(f, "clear"),
            Command::Set { path, value } => write!(f, "set {path} {value}"),
            Command::Dice(rolls) if rolls.is_empty() => write!(f, "dice none"),
            Command::Dice(rolls) => write!(f, "dice {}", rolls.join(" ")),
            Command::Draws(cards) if cards.is_empty() => write!(f, "draws none"),
            Command::Draws(cards) => write!(f, "draws {}", cards.join(" ")),
            Command::Give { bearer, name, lasts } => write!(f, "give {bearer} {name}{}", after("for", lasts)),
            Command::Take { bearer, name } => write!(f, "take {bearer} {name}"),
            Command::All(all) => {
                write!(f, "{}", all.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))
            }
        }
    }
}

impl Referee {
    /// Carries out a command, keeping a log for [`Referee::take_log`]. If it fails, `state` may be
    /// half changed.
    pub fn execute(&mut self, state: &mut State, command: &Command) -> Result<Applied, Error> {
        let typed = if let Command::Eval(code) = command { Some(&**code) } else { None };
        let (outcome, mut replies) = self.run_with(state, true, typed, |play, runtime| {
            Ok((carry_out(play, runtime, command)?, std::mem::take(&mut play.run.replies)))
        })?;
        let refused = |refusal: Refusal| Refused::new(refusal, self.rules());
        let given = if let Command::Together(all) = command { all.len() } else { 0 };
        let unplayed = if state.outcome.is_some() {
            "the game was already over"
        } else {
            "a window opened before its moment came"
        };
        let refusals =
            (0..given).map(|position| match replies.iter().position(|reply| reply.0 == position) {
                Some(at) => replies.swap_remove(at).1.map(refused),
                None => Some(refused(Refusal::plain(unplayed))),
            });
        Ok(Applied {
            refusals: refusals.collect(),
            value: outcome.map_err(|refusal| Error::Refused(refused(refusal).into()))?,
            ..Applied::default()
        })
    }
}

fn carry_out(play: &mut Play<'_>, runtime: &Runtime, command: &Command) -> Result<Result<Value, Refusal>> {
    let (rules, mut value) = (play.rules, Value::Nothing);
    let held_up = match (&play.state.outcome, &play.state.question) {
        (Some(_), _) => Some("the game is over"),
        (_, Some(_)) => Some("a window is open, and must be answered first"),
        _ => None,
    };
    match (command, held_up) {
        (Command::Play { player, words }, _) => {
            let mut players = play.to_act();
            if let Some(player) = player.as_deref().map(|word| rules.find_player(word)).transpose()? {
                players.retain(|seat| *seat == player);
                if players.is_empty() && play.state.outcome.is_none() {
                    return Ok(Err(Refusal::plain(format!("it is not for {} to act", rules[player].name))));
                }
            }
            match play.resolve(&players, words)? {
                Ok(chosen) => play.perform(&chosen).and_then(|()| play.proceed())?,
                Err(refusal) => return Ok(Err(refusal)),
            }
        }
        (Command::Together(_) | Command::Wait(_), Some(why)) => return Ok(Err(Refusal::plain(why))),
        (Command::Together(all), None) => {
            match play.state.turn.phase.is_some_and(|phase| rules[phase].simultaneous) {
                true => play.together(all)?,
                false => {
                    return Ok(Err(Refusal::plain(
                        "players take turns in this phase, so nothing happens at the same instant",
                    )));
                }
            }
        }
        (Command::Wait(time), None) => {
            let until = time.map(|time| play.state.now.plus(time)).or(play.state.next_expiry());
            play.wait_until(
                until.ok_or_else(|| Problem::new("no timer is running, so there is nothing to wait for"))?,
            )?;
        }
        (Command::Goto { player, phase }, _) => {
            play.jump_to(rules.find_player(player)?, rules.lookup(None).phase(phase)?)?
        }
        (Command::Eval(code), _) => {
            play.run.player = play.to_act().first().copied().or(Some(play.state.turn.player));
            value = runtime.eval(play, code)?;
            play.resume()?;
            value = Some(value)
                .filter(|value| {
                    value.lasts() && !matches!(value, Value::Token(id) if !play.state.tokens.is_known(*id))
                })
                .unwrap_or_default();
        }
        (Command::All(all), _) => {
            for command in all {
                if let Err(refusal) = carry_out(play, runtime, command)? {
                    return Ok(Err(refusal));
                }
            }
        }
        (edit, _) => play.outside_the_rules(|play| carry_out_edit(play, edit))?,
    }
    Ok(Ok(value))
}

fn carry_out_edit(play: &mut Play<'_>, command: &Command) -> Result<()> {
    let (rules, speaker) = (play.rules, play.speaker());
    match command {
        Command::Put { owner, card, place, inside, facing, seen_by } => {
            let owner = (normal(owner) != "none").then(|| rules.find_player(owner)).transpose()?;
            let is_token = place.contains(['#', '/']) || rules.board.parse(place).is_some();
            let to = match (inside, is_token) {
                (false, _) => Destination::Cell(speaker.cell(place)?),
                (true, true) => Destination::Inside(speaker.token(place)?),
                (true, false) => speaker.pile(place).map(|(pile, owner)| Destination::Pile(pile, owner))?,
            };
            let facing = facing.as_deref().map(|word| rules.board.shape().direction(word)).transpose()?;
            let token = play.make(rules.lookup(None).card(card)?, owner, facing, to)?;
            play.relocate(token, to)?;
            seen_by.iter().try_for_each(|word| play.show_to(token, SeenBy::parse(word)?))
        }
        Command::Remove(word) => play.erase(speaker.token(word)?),
        Command::Clear => {
            play.state.tokens.alive().to_vec().into_iter().try_for_each(|token| play.erase(token))
        }
        Command::Set { path, value } => set(play, path, value),
        Command::Dice(rolls) => {
            let is_roll = |word: &&String| {
                word.parse::<i64>().is_ok_and(|roll| roll > 0)
                    || rules.dice.iter().any(|die| die.face(word).is_some())
            };
            if let Some(word) = rolls.iter().find(|word| !is_roll(word)) {
                let faces: Vec<&str> = rules.dice.iter().flat_map(|die| die.face_names()).collect();
                let or_faces = if faces.is_empty() {
                    String::new()
                } else {
                    format!(", or faces; {}", did_you_mean(word, faces))
                };
                return Err(Problem::new(format!(
                    "`{word}` is not a roll; rolls are numbers from 1 up{or_faces}"
                )));
            }
            play.state.dice.force(rolls);
            Ok(())
        }
        Command::Draws(cards) => {
            play.state.forced_draws =
                cards.iter().map(|card| rules.lookup(None).card(card)).collect::<Result<_>>()?;
            Ok(())
        }
        Command::Give { bearer, name, lasts } => {
            let effect = play.new_effect(
                speaker.bearer(bearer)?,
                rules.lookup(None).trait_id(name)?,
                lasts.as_deref(),
            )?;
            play.attach(effect).map(drop)
        }
        Command::Take { bearer, name } => {
            play.take_trait(speaker.bearer(bearer)?, rules.lookup(None).trait_id(name)?)
        }
        _ => Ok(()),
    }
}

/// Splits `d4.hp` at its last dot.
pub(super) fn split_path(path: &str) -> Result<(&str, String)> {
    let (subject, name) = path.rsplit_once('.').ok_or_else(|| {
        Problem::new(format!("`{path}` does not say whose it is"))
            .hint("write something like `d4.card`, `p1.score` or `game.round`")
    })?;
    Ok((subject, normal(name).into_owned()))
}

fn set(play: &mut Play<'_>, path: &str, word: &str) -> Result<()> {
    let (rules, (subject, name)) = (play.rules, split_path(path)?);
    let subject = play.speaker().bearer(subject)?;
    let number = || {
        whole_number(word).ok_or_else(|| Problem::new(format!("`{name}` is a whole number, not `{word}`")))
    };
    let scopes: &[Scope] = match subject {
        Bearer::Game => &[Scope::Game],
        Bearer::Player(_) => &[Scope::Player],
        Bearer::Card(_) => &[Scope::Card],
        Bearer::Token(_) => &[Scope::Token, Scope::Card],
    };
    if let Some(counter) = scopes.iter().find_map(|&scope| rules.counter(scope, &name)) {
        let declared = &rules[counter];
        let value = match (declared.kind, &*normal(word)) {
            (CounterType::Number, _) if !(declared.min..=declared.max).contains(&number()?) => {
                let (side, limit) =
                    if number()? < declared.min { ("least", declared.min) } else { ("most", declared.max) };
                return Err(Problem::new(format!("`{name}` is at {side} {limit}")));
            }
            (CounterType::Number, _) => number()?.into(),
            (CounterType::Flag, "true" | "1") => true.into(),
            (CounterType::Flag, "false" | "0") => false.into(),
            (CounterType::Flag, _) => {
                return Err(Problem::new(format!("`{name}` is true or false, not `{word}`")));
            }
            (_, "none") => Value::Nothing,
            (CounterType::Token, _) => play.speaker().token(word)?.into(),
            (CounterType::Cell, _) => play.speaker().cell(word)?.into(),
            (CounterType::Player, _) => rules.find_player(word)?.into(),
        };
        return play.set_counter(subject, counter, &value);
    }
    match (subject, &*name, rules.token_field(&name)) {
        (Bearer::Game, "round", _) => play.state.turn.round = number()?.clamp(1, 1_000_000_000) as u32,
        (Bearer::Game, "first", _) => play.state.turn.first = rules.find_player(word)?,
        (Bearer::Token(id), "seen_by", _) => play.show_to(id, SeenBy::parse(word)?)?,
        (Bearer::Token(id), "facing", _) => {
            let (token, facing) = (
                *play.state.tokens.get(id),
                (normal(word) != "none").then(|| rules.board.shape().direction(word)).transpose()?,
            );
            play.alter(id, token.card, token.owner, facing)?;
        }
        (Bearer::Token(_) | Bearer::Card(_), _, Some(Field::Stat(stat))) => {
            let (Some(less), Value::Number(left)) = (rules[stat].less, play.stat(subject, stat)?) else {
                return Err(Problem::new(format!("`{name}` is a stat, which comes from the card"))
                    .hint("change it in the card's file, or in a pack"));
            };
            let lost = play.raw_counter(subject, less).saturating_add(left).saturating_sub(number()?);
            if !(rules[less].min..=rules[less].max).contains(&lost) {
                return Err(Problem::new(format!(
                    "`{name}` cannot be {word}: that would make `{}` {lost}",
                    rules.counter_name(less)
                )));
            }
            play.set_counter(subject, less, &lost.into())?;
        }
        _ => {
            let known = scopes.iter().flat_map(|&scope| rules.names.counters[scope as usize].iter());
            return Err(
                Problem::new(format!("there is no counter `{name}` there")).hint(did_you_mean(&name, known))
            );
        }
    }
    Ok(())
}
