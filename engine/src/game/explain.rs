//! Questions about a position: values, how a stat comes about, and what fits or nearly fits.

use super::command::split_path;
use super::{Error, Game};
use crate::board::{Cell, CellSet};
use crate::formation::{Field, Formation, Selector, View};
use crate::pack::Base;
use crate::play::Play;
use crate::script::Runtime;
use crate::state::*;
use crate::text::{Location, Problem, Result, Text, normal};
use std::sync::Arc;

/// One line in the working of a stat.
#[derive(Clone, Debug, serde::Serialize)]
pub struct StatStep {
    /// The base value, or a change such as `+1`.
    pub change: String,
    pub source: String,
    pub rules: Vec<String>,
    pub location: Option<Location>,
    /// False when a stronger copy of the same bonus counts in its place.
    pub counts: bool,
}

/// How a stat comes to its value: the base, and then each change in the order it applies.
#[derive(Clone, Debug)]
pub struct StatWorking {
    pub steps: Vec<StatStep>,
    pub value: Value,
}

/// What a selector or a formation finds.
pub enum Found {
    Cells(CellSet),
    Matches(Vec<Arc<Match>>),
}

/// The arrangement that comes closest to a formation.
pub struct Miss {
    pub fitting: CellSet,
    /// Each cell that does not fit, with what it would have to hold and where that is written.
    pub failing: Vec<(Cell, String, Option<Location>)>,
}

fn read(play: &mut Play<'_>, path: &str) -> Result<Value> {
    let (subject, name) = split_path(path)?;
    let (rules, speaker) = (play.rules, play.speaker());
    if let Ok((pile, owner)) = speaker.pile(path) {
        return Ok(play.state.tokens.contents(Place::Pile(pile, owner)).into());
    }
    let is_empty = |cell: Cell| play.state.tokens.top(cell).is_none() && rules.player(subject).is_none();
    let subject = match &*normal(subject) {
        "option" => return Ok(rules.options[rules.names.options.find(&name, None)?].value.clone()),
        "window" => Value::Window,
        _ if name == "card" && rules.board.parse(subject).is_some_and(is_empty) => return Ok(Value::Nothing),
        _ => speaker.bearer(subject)?.into(),
    };
    if let ("traits", Some(bearer)) = (&*name, subject.bearer()) {
        let mut traits = Vec::new();
        play.each_trait(bearer, |borne| {
            traits.extend((!rules[borne.id].is_general()).then_some(Value::Trait(borne)))
        });
        return Ok(Value::List(traits));
    }
    Runtime::get(play, &subject, &name)
}

fn working(play: &mut Play<'_>, subject: Bearer, stat: StatId, steps: &mut Vec<StatStep>) -> Result<Value> {
    let (rules, derived) = (play.rules, play.derive(subject, stat)?);
    let declared = &rules[stat].about;
    let step = |change: String, source: String, ids: &[String], span| StatStep {
        change,
        source,
        rules: ids.to_vec(),
        location: rules.sources.locate(span),
        counts: true,
    };
    let card = &rules[if let Bearer::Token(token) = subject {
        play.state.tokens.get(token).card
    } else if let Bearer::Card(card) = subject {
        card
    } else {
        CardId::default()
    }];
    let base = play.speaker().describe(&derived.base);
    let first = match play.base_of(subject, stat) {
        Some((&Base::Stat(whole), _)) => working(play, subject, whole, steps).map(|_| None)?,
        Some((Base::Formula(function), span)) => {
            let formula = crate::pack::printable(&rules.scripts[rules[*function].script].source.text);
            Some(step(base, format!("the formula `{formula}`"), &declared.rules, span))
        }
        Some((_, span)) if card.stats[stat.index()].is_some() => {
            Some(step(base, format!("the card {}", card.about.name), &card.about.rules, span))
        }
        _ => Some(step(base, "the stat's default".to_owned(), &declared.rules, declared.span)),
    };
    steps.extend(first);
    for it in &derived.contributions {
        let (about, speaker) = (&rules[it.source.id].about, play.speaker());
        let from = if it.source.bearer == subject {
            String::new()
        } else {
            format!(" from {}", speaker.describe(&it.source.bearer.into()))
        };
        steps.push(StatStep {
            counts: it.counts,
            ..step(speaker.modifier(&it.modifier), format!("{}{from}", about.name), &about.rules, it.span)
        });
    }
    let lost = rules[stat].less.map_or(0, |less| play.raw_counter(subject, less));
    for (limit, word) in [(rules[stat].min, "at least"), (rules[stat].max, "at most")] {
        let binding = limit.filter(|&limit| {
            derived.value == Value::Number(limit.saturating_sub(lost)) && derived.base != Value::Number(limit)
        });
        steps.extend(binding.map(|limit| {
            step(format!("{word} {limit}"), "the stat's limit".to_owned(), &declared.rules, declared.span)
        }));
    }
    let less = rules[stat]
        .less
        .filter(|_| lost != 0)
        .map(|less| format!("the counter `{}`", rules.counter_name(less)));
    steps.extend(
        less.map(|source| {
            step(format!("{:+}", lost.saturating_neg()), source, &declared.rules, declared.span)
        }),
    );
    Ok(derived.value)
}

/// A formation by name, or one typed on the spot.
fn formation(play: &Play<'_>, text: &str) -> Result<(FormationId, Formation)> {
    let lookup = play.rules.lookup(None);
    match lookup.formation(text) {
        Ok(id) => Ok((id, play.rules[id].clone())),
        Err(problem) if !text.contains([' ', '{']) => Err(problem),
        Err(_) => Ok((FormationId::default(), Formation::compile(&Text::typed(text), &lookup)?)),
    }
}

impl Game {
    /// A stat, counter or other property, by a path such as `d4.hp`, `p1.energy` or `game.round`.
    pub fn get(&mut self, path: &str) -> Result<Value, Error> {
        self.look(None, |play| read(play, path))
    }

    /// Some stats and counters of one token or card.
    pub fn read(&mut self, subject: Bearer, fields: &[Field]) -> Result<Vec<Value>, Error> {
        self.look(None, |play| {
            fields.iter().map(|&field| crate::formation::Scene::read(play, subject, field)).collect()
        })
    }

    /// One stat or counter of every token on the board that has it.
    pub fn read_all(&mut self, field: Field) -> Result<Vec<(TokenId, Value)>, Error> {
        self.look(None, |play| {
            let tokens = play.state.tokens.alive().to_vec();
            tokens
                .into_iter()
                .map(|token| Ok((token, crate::formation::Scene::read(play, Bearer::Token(token), field)?)))
                .collect()
        })
    }

    /// How the stat at a path comes to its value.
    pub fn why(&mut self, path: &str) -> Result<StatWorking, Error> {
        self.look(None, |play| {
            let (value, (subject, name)) = (read(play, path)?, split_path(path)?);
            let mut steps = Vec::new();
            match (play.speaker().bearer(subject), play.rules.token_field(&name)) {
                (Ok(subject @ (Bearer::Token(_) | Bearer::Card(_))), Some(Field::Stat(stat))) => {
                    working(play, subject, stat, &mut steps)?
                }
                _ => {
                    let problem = Problem::new(format!(
                        "`{path}` is {}; it is stored, not worked out",
                        play.speaker().describe(&value)
                    ));
                    return Err(problem.hint("`why` alone shows what the last action changed"));
                }
            };
            Ok(StatWorking { steps, value })
        })
    }

    /// The matches of one formation, or of all, for every player.
    pub fn formations(&mut self, name: Option<&str>) -> Result<Vec<Arc<Match>>, Error> {
        self.look(None, |play| {
            let all = || (0..play.rules.formations.len()).map(FormationId::new).collect();
            let ids: Vec<FormationId> = name
                .map(|name| play.rules.lookup(None).formation(name))
                .transpose()?
                .map_or_else(all, |id| vec![id]);
            let mut found = Vec::new();
            for (id, player) in ids
                .into_iter()
                .flat_map(|id| play.rules.seats().map(move |player| (id, player)))
                .collect::<Vec<_>>()
            {
                found.extend(
                    play.matches(id, player, None)?
                        .into_iter()
                        .filter_map(|it| if let Value::Match(it) = it { Some(it) } else { None }),
                );
            }
            Ok(found)
        })
    }

    /// Tries a selector or a formation for whoever is to act, measuring `from` a token or cell.
    pub fn find(&mut self, text: &str, from: Option<&str>) -> Result<Found, Error> {
        self.look(Some(text), |play| {
            let words: Vec<_> = text.split_whitespace().take(3).map(normal).collect();
            let is_shape = text.contains('{')
                || words
                    .iter()
                    .any(|word| matches!(&**word, "line" | "formation") || word.starts_with("touching"));
            if is_shape || play.rules.names.formations.get(text).is_some() {
                let ((id, formation), player) = (formation(play, text)?, play.run.player.unwrap_or_default());
                return Ok(Found::Matches(
                    formation.matches(play, id, player, None)?.into_iter().map(Arc::new).collect(),
                ));
            }
            let origin = |word: &str| {
                play.speaker()
                    .token(word)
                    .map(Value::Token)
                    .or_else(|_| play.speaker().cell(word).map(Value::Cell))
            };
            let origin = from.map(origin).transpose()?.unwrap_or_default();
            let view = play.view(&origin, &[]);
            Selector::compile(&Text::typed(text), &play.rules.lookup(None), &[])?
                .cells(play, view)
                .map(Found::Cells)
        })
    }

    /// The cards that fit a selector.
    pub fn find_cards(&mut self, text: &str) -> Result<Vec<CardId>, Error> {
        self.look(Some(text), |play| {
            let selector = Selector::compile(&Text::typed(text), &play.rules.lookup(None), &[])?;
            let cards = play.cards(&selector, View::of(None))?;
            Ok(cards
                .into_iter()
                .filter_map(|card| if let Value::Card(card) = card { Some(card) } else { None })
                .collect())
        })
    }

    /// The arrangement that comes closest to a formation for a player.
    pub fn nearest_miss(&mut self, text: &str, player: PlayerId) -> Result<Option<Miss>, Error> {
        self.look(Some(text), |play| {
            let (rules, (_, formation)) = (play.rules, formation(play, text)?);
            Ok(formation.nearest_miss(play, player)?.map(|miss| Miss {
                fitting: miss.fitting,
                failing: miss
                    .failing
                    .into_iter()
                    .map(|(cell, wanted)| (cell, wanted.text.clone(), rules.sources.locate(wanted.span)))
                    .collect(),
            }))
        })
    }
}
