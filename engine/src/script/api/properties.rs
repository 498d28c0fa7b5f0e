//! What follows a dot: a game's own stats, counters, roles and options, and what every game has.

use super::super::bind::changes_while_reading;
use crate::board::Rotation;
use crate::formation::{Field, Scene};
use crate::pack::Rules;
use crate::play::{Entry, EntryKind, Play};
use crate::state::*;
use crate::text::{Problem, Result, did_you_mean};
use std::collections::BTreeMap;

pub(super) struct BuiltIn {
    /// What has it, for the reference.
    pub of: &'static str,
    pub name: &'static str,
    pub text: &'static str,
    /// `None` if the subject is not of that kind.
    get: fn(&Play<'_>, &Value) -> Option<Value>,
}

macro_rules! built_in {
    ($play:ident; $($of:literal $pattern:pat => { $($name:literal $text:literal => $value:expr,)* })*) => {
        pub(super) const BUILT_IN: &[BuiltIn] = &[$($(BuiltIn {
            of: $of,
            name: $name,
            text: $text,
            #[allow(unused_variables)]
            get: |$play, subject| if let $pattern = subject { Some(Value::from($value)) } else { None },
        },)*)*];
    };
}

built_in! { play;
    "game" Value::Game => {
        "players" "Every player, in seat order." => play.rules.seats().collect::<Value>(),
        "player" "Whose turn it is." => play.state.turn.player,
        "first" "Who begins each round. Set-up may set it." => play.state.turn.first,
        "round" "The round, from 1." => i64::from(play.state.turn.round),
        "turn" "The number of the turn, counting every player's." => i64::from(play.state.turn.number),
        "phase" "The phase's id; nothing during set-up." => play.state.turn.phase.map(|phase| Value::word(play.rules.names.phases.name(phase.index()))),
        "time" "The game clock, in milliseconds." => play.state.now.0 as i64,
        "timers" "The timers that belong to no player." => Value::List(play.timers_of(None)),
        "factions" "The ids of the factions." => play.rules.names.factions.iter().map(Value::word).collect::<Value>(),
    }
    "player" &Value::Player(player) => {
        "name" "The game's name for the player." => Value::word(&play.rules[player].name),
        "opponent" "The next player round the table who is not a team-mate." => opponents(play, player).next(),
        "opponents" "All such players." => opponents(play, player).collect::<Value>(),
        "team" "The player and their team-mates." => play.rules.seats().filter(|&seat| play.allied(seat, player)).collect::<Value>(),
        "eliminated" "Whether the player has been eliminated." => play.state.eliminated.contains(&player),
        "timers" "The player's timers, shortest first." => Value::List(play.timers_of(Some(player))),
        "idle_timer_count" "How many of those are not running." => play.state.timers.iter().filter(|timer| timer.owner == Some(player) && timer.ends.is_none()).count(),
        "lineup" "The cards of the line-up chosen for this seat, or nothing." => play.rules[player].lineup.map(|at| play.rules.lineups[at].cards.iter().copied().collect::<Value>()),
    }
    "token" &Value::Token(id) => {
        "card" "Its card." => play.state.tokens.get(id).card,
        "owner" "Its owner, or nothing." => play.state.tokens.get(id).owner,
        "cell" "Its cell, its holder's, or where it last stood." => play.state.tokens.outermost(id).cell,
        "cells" "All the cells of its footprint." => play.state.tokens.cells(&play.rules.board, id),
        "name" "Its card's name." => Value::word(&play.rules[play.state.tokens.get(id).card].about.name),
        "kind" "Its card's kind." => Value::word(play.rules.names.kinds.name(play.rules[play.state.tokens.get(id).card].kind)),
        "facing" "The direction it faces, or nothing." => play.state.tokens.get(id).facing,
        "seen_by" "Who sees it if it is face down, or else `all`." => Value::word(play.state.tokens.get(id).seen_by.name()),
        "pile" "The id of the pile it is in, or nothing." => if let Place::Pile(pile, _) = play.state.tokens.get(id).place { Some(Value::word(play.rules.names.piles.name(pile.index()))) } else { None },
        "holder" "The token it is inside, or nothing." => if let Place::Inside(holder) = play.state.tokens.get(id).place { Some(holder) } else { None },
        "contents" "The tokens inside it." => play.state.tokens.contents(Place::Inside(id)),
        "alive" "Whether it is still in play." => play.state.tokens.is_alive(id),
        "timer" "The running timer tied to it, or nothing." => play.state.timers.iter().position(|timer| timer.token == Some(id)).map(TimerId::new),
    }
    "card" &Value::Card(card) => {
        "name" "Its name." => Value::word(&play.rules[card].about.name),
        "kind" "Its kind." => Value::word(play.rules.names.kinds.name(play.rules[card].kind)),
        "faction" "Its faction's id, or nothing." => play.rules[card].faction.map(|at| Value::word(play.rules.names.factions.name(at))),
    }
    "cell" &Value::Cell(cell) => {
        "token" "The top token on it, or nothing." => play.state.tokens.top(cell),
        "file" "Its file, from 1." => i64::from(play.rules.board.coordinates(cell).0 + 1),
        "rank" "Its rank, from 1." => i64::from(play.rules.board.coordinates(cell).1 + 1),
    }
    "cells" Value::Cells(cells) => {
        "len" "How many there are." => cells.len(),
        "is_empty" "Whether there are none." => cells.is_empty(),
        "first" "The lowest, or nothing." => cells.first(),
    }
    "tokens" Value::Tokens(tokens) => {
        "len" "How many there are." => tokens.len(),
        "is_empty" "Whether there are none." => tokens.is_empty(),
        "first" "The first, or nothing." => tokens.first().copied(),
        "cells" "The cells they cover." => Value::Tokens(tokens.clone()).cells(&play.rules.board, play.state),
    }
    "match" Value::Match(found) => {
        "name" "Its formation's name." => Value::word(play.rules.names.formations.name(found.formation.index())),
        "player" "Whose it is." => found.player,
        "cells" "Its cells." => found.cells(),
        "tokens" "Its tokens. A role's name gives that role's token or cell, or a set of them." => found.tokens(),
    }
    "timer" &Value::Timer(id) => {
        "name" "Its name." => Value::Word(play.state.timers[id.index()].name.clone()),
        "owner" "Its owner, or nothing." => play.state.timers[id.index()].owner,
        "token" "The token it is running for, or nothing." => play.state.timers[id.index()].token,
        "running" "Whether it is running." => play.state.timers[id.index()].ends.is_some(),
        "length" "Its length, in milliseconds." => play.state.timers[id.index()].length.0 as i64,
        "ends_at" "When it runs out, or the time now if it is not running." => play.state.timers[id.index()].ends.unwrap_or(play.state.now).0 as i64,
    }
    "face" &Value::Face(die, face) => {
        "name" "Its name." => Value::word(&play.rules[die].faces[face as usize].name),
        "symbols" "The symbols on it." => play.rules[die].faces[face as usize].symbols.iter().map(|symbol| Value::word(symbol)).collect::<Value>(),
    }
    "direction" &Value::Direction(way) => {
        "left" "The direction one side of a cell anticlockwise from it." => play.rules.board.shape().turn(way, Rotation(play.rules.board.shape().sides().len() as u8 - 1)),
        "right" "The same, clockwise." => play.rules.board.shape().turn(way, Rotation(1)),
        "opposite" "The other way." => way.opposite(),
    }
    "this" &Value::Trait(borne) => {
        "bearer" "What the trait is on. Its own `values` are read, and on an effect set, by name." => borne.bearer,
        "members" "The tokens that an effect is bound to." => play.state.effects.iter().find(|it| it.borne() == borne).map(|it| it.bound.clone()).unwrap_or_default(),
    }
    "e" &Value::Occasion(at) => {
        "happened" "Whether no hook cancelled it. Its roles are read, and in a `before` hook set, by name." => play.run.occasions.get(at as usize).is_some_and(|it| !it.cancelled),
    }
    "window" Value::Window => {
        "name" "The open window's id, or nothing." => play.state.question.as_ref().map(|it| Value::word(play.rules.names.windows.name(it.window.index()))),
    }
    "order" Value::Order(order) => {
        "player" "Who gave it." => order.player,
        "action" "The name of its action." => order.words.first().map(|word| Value::word(&crate::text::normal(word))),
    }
}

fn opponents<'a>(play: &'a Play<'_>, player: PlayerId) -> impl Iterator<Item = PlayerId> + 'a {
    play.seats_from(player).filter(move |&seat| !play.allied(seat, player))
}

/// The properties that every game has for these kinds of thing.
pub(in crate::script) fn built_in_properties<'a>(of: &'a [&str]) -> impl Iterator<Item = &'a str> {
    BUILT_IN.iter().filter(|it| of.contains(&it.of)).map(|it| it.name)
}

pub(in crate::script) fn stat_is_fixed(name: &str) -> Problem {
    Problem::new(format!("`{name}` is a stat, which is worked out from the card and cannot be set"))
        .hint("attach a trait that modifies it, or keep what changes in a counter")
}

/// Everything that one name can mean after a dot, looked up once.
#[derive(Default)]
pub(in crate::script) struct Property {
    pub name: String,
    field: Option<Field>,
    of_player: Option<CounterId>,
    of_game: Option<CounterId>,
    role: Option<RoleId>,
    option: Option<Value>,
    built_in: Vec<&'static BuiltIn>,
}

impl Property {
    pub fn all(rules: &Rules) -> BTreeMap<String, Property> {
        let names = &rules.names;
        let own = rules
            .token_fields()
            .chain(names.counters[..2].iter().flat_map(|list| list.iter()))
            .chain(names.roles.iter())
            .chain(names.options.iter());
        own.chain(BUILT_IN.iter().map(|it| it.name))
            .map(|name| (name.to_owned(), Self::named(rules, name)))
            .collect()
    }

    pub fn named(rules: &Rules, name: &str) -> Property {
        Property {
            name: name.to_owned(),
            field: rules.token_field(name),
            of_player: rules.counter(Scope::Player, name),
            of_game: rules.counter(Scope::Game, name),
            role: rules.names.roles.get(name).map(RoleId::new),
            option: rules.option(name).cloned(),
            built_in: BUILT_IN.iter().filter(|it| it.name == name).collect(),
        }
    }

    pub fn is_only_a_stat(&self) -> bool {
        matches!(self.field, Some(Field::Stat(_)))
            && self.of_player.or(self.of_game).is_none()
            && self.role.is_none()
    }

    pub fn can_be_set(&self) -> bool {
        self.field.is_some()
            || self.of_player.is_some()
            || self.of_game.is_some()
            || self.role.is_some()
            || self.name == "first"
    }

    #[inline]
    fn counter_of(&self, subject: &Value) -> Option<(Bearer, Field)> {
        match *subject {
            Value::Token(token) => Some((Bearer::Token(token), self.field?)),
            Value::Card(card) => Some((Bearer::Card(card), self.field?)),
            Value::Player(player) => Some((Bearer::Player(player), Field::Counter(self.of_player?))),
            Value::Game => Some((Bearer::Game, Field::Counter(self.of_game?))),
            _ => None,
        }
    }

    /// The position of this name among the roles or own values of a subject.
    fn position_in(&self, play: &Play<'_>, subject: &Value) -> Option<usize> {
        let (rules, role) = (play.rules, self.role?);
        match subject {
            Value::Occasion(at) => {
                play.run.occasions.get(*at as usize)?.roles(rules).iter().position(|&it| it == role)
            }
            Value::Window => {
                rules[play.state.question.as_ref()?.window].roles.iter().position(|&it| it == role)
            }
            Value::Trait(borne) => rules[borne.id].values.iter().position(|(it, _)| *it == role),
            _ => None,
        }
    }

    #[inline]
    pub fn get(&self, play: &mut Play<'_>, subject: &Value) -> Result<Value> {
        self.find(play, subject).unwrap_or_else(|| Err(self.missing(play, subject)))
    }

    /// `None` if the subject has no such property.
    #[inline]
    pub fn find(&self, play: &mut Play<'_>, subject: &Value) -> Option<Result<Value>> {
        if let Some((bearer, field)) = self.counter_of(subject) {
            return Some(play.read(bearer, field));
        }
        let own = match (subject, self.position_in(play, subject)) {
            (Value::Occasion(at), Some(position)) => {
                play.run.occasions[*at as usize].values.get(position).cloned()
            }
            (Value::Window, Some(position)) => {
                play.state.question.as_ref().map(|question| question.values[position].clone())
            }
            (Value::Trait(borne), Some(position)) => Some(play.own_value(*borne, position)),
            (Value::Options, _) => self.option.clone(),
            (Value::Match(found), _) if self.role.is_some() => role_in(found, self.role),
            _ => None,
        };
        own.or_else(|| self.built_in.iter().find_map(|it| (it.get)(play, subject)))
            // One action may answer several windows, so a role that this one lacks is just nothing.
            .or_else(|| (matches!(subject, Value::Window) && self.role.is_some()).then_some(Value::Nothing))
            .map(Ok)
    }

    #[cold]
    fn missing(&self, play: &Play<'_>, subject: &Value) -> Problem {
        let has = |it: &Property| {
            it.counter_of(subject).is_some()
                || it.position_in(play, subject).is_some()
                || it.built_in.iter().any(|it| (it.get)(play, subject).is_some())
        };
        let known = Property::all(play.rules).into_values().filter(has).map(|it| it.name);
        Problem::new(format!("{} has no `{}`", subject.noun(), self.name))
            .hint(did_you_mean(&self.name, known))
    }

    pub fn set(&self, play: &mut Play<'_>, subject: &Value, value: Value) -> Result<()> {
        // After `e.target.wounds += 1`, Rhai also writes `e.target` back unchanged.
        let before = self.get(play, subject)?;
        if before == value {
            return Ok(());
        }
        if play.run.reading {
            return Err(changes_while_reading(&format!(".{} =", self.name)));
        }
        match (self.counter_of(subject), subject, self.position_in(play, subject), value) {
            (Some((bearer, Field::Counter(counter))), .., value) => play.set_counter(bearer, counter, &value),
            (Some(_), ..) => Err(stat_is_fixed(&self.name)),
            (_, Value::Trait(borne), Some(position), value) if value.can_be_kept() => {
                play.set_own_value(*borne, position, value)
            }
            (_, &Value::Occasion(at), Some(position), value) if play.run.occasions[at as usize].open => {
                play.note(|play| {
                    let detail = format!(
                        "{} {} -> {}",
                        self.name,
                        play.teller().describe(&before),
                        play.teller().describe(&value)
                    );
                    Entry::new(EntryKind::Change, String::new(), detail)
                });
                play.run.occasions[at as usize].values[position] = value;
                Ok(())
            }
            (_, Value::Occasion(_), ..) => Err(Problem::new("only a `before` hook can change an event")),
            (_, Value::Game, _, Value::Player(player)) if self.name == "first" => {
                play.state.turn.first = player;
                Ok(())
            }
            _ => {
                Err(Problem::new(format!("the `{}` of {} cannot be set to that", self.name, subject.noun())))
            }
        }
    }
}

/// The token or cell in a role of a match, or the set of them if there are several.
fn role_in(found: &Match, role: Option<RoleId>) -> Option<Value> {
    let members: Vec<&Member> = found.members.iter().filter(|member| member.role == role).collect();
    let tokens: Option<TokenList> = members.iter().map(|member| member.token).collect();
    match (&members[..], tokens) {
        ([], _) => None,
        ([only], _) => Some(only.token.map_or(only.cell.into(), Value::Token)),
        (_, Some(tokens)) => Some(tokens.into()),
        (_, None) => Some(Value::Cells(members.iter().map(|member| member.cell).collect())),
    }
}
