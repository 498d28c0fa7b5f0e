//! Reads values from a position, and shows how a stat comes about.

use super::error::Error;
use super::path::Path;
use super::view::View;
use crate::formation::{Field, Scene};
use crate::pack::{Base, Rules, printable};
use crate::play::Reader;
use crate::script::Runtime;
use crate::state::{Bearer, CardId, Place, StatId, TokenId, Value};
use crate::text::{Location, Problem, Result, Span, normal};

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

impl StatStep {
    fn new(rules: &Rules, change: String, source: String, rule_ids: &[String], span: Span) -> Self {
        Self { change, source, rules: rule_ids.to_vec(), location: rules.sources.locate(span), counts: true }
    }

    /// A step that comes from the stat's own declaration.
    fn declared(rules: &Rules, stat: StatId, change: String, source: String) -> Self {
        let about = &rules[stat].about;
        Self::new(rules, change, source, &about.rules, about.span)
    }
}

/// How a stat comes to its value: the base, and then each change in the order it applies.
#[derive(Clone, Debug)]
pub struct StatWorking {
    pub steps: Vec<StatStep>,
    pub value: Value,
}

impl View {
    /// A stat, counter or other property, by a path such as `d4.hp`, `p1.energy` or `game.round`.
    pub fn get(&self, path: &str) -> Result<Value, Error> {
        self.ask(None, |reader| value_at(reader, path))
    }

    /// Some stats and counters of one token or card.
    pub fn read(&self, subject: Bearer, fields: &[Field]) -> Result<Vec<Value>, Error> {
        self.ask(None, |reader| fields.iter().map(|&field| Scene::read(reader, subject, field)).collect())
    }

    /// One stat or counter of every token in play.
    pub fn read_all(&self, field: Field) -> Result<Vec<(TokenId, Value)>, Error> {
        self.ask(None, |reader| {
            let mut values = Vec::new();
            for &token in self.state().tokens.alive() {
                values.push((token, Scene::read(reader, Bearer::Token(token), field)?));
            }
            Ok(values)
        })
    }

    /// How the stat at a path comes to its value.
    pub fn why(&self, path: &str) -> Result<StatWorking, Error> {
        self.ask(None, |reader| working_at(reader, path))
    }
}

fn value_at(reader: &mut Reader<'_>, path: &str) -> Result<Value> {
    let parsed = Path::parse(path)?;
    let rules = reader.rules;
    if let Some((figure, cell)) = parsed.cell_figure(reader.speaker()) {
        return Ok(reader.state.cell_figure(rules, figure, cell));
    }
    let Path { subject, name } = parsed;
    if let Ok((pile, owner)) = reader.speaker().pile(path) {
        return Ok(reader.state.tokens.contents(Place::Pile(pile, owner)).into());
    }
    let subject: Value = match &*normal(subject) {
        "option" => return Ok(rules.options[rules.names.options.find(&name, None)?].value.clone()),
        "window" => Value::Window,
        _ if name == "card" && is_empty_cell(reader, subject) => return Ok(Value::Nothing),
        _ => reader.speaker().bearer(subject)?.into(),
    };
    if name == "traits"
        && let Some(bearer) = subject.bearer()
    {
        return Ok(named_traits(reader, bearer));
    }
    Runtime::get(reader, &subject, &name)
}

/// Whether a word names a cell with nothing on it, and could not mean a player.
fn is_empty_cell(reader: &Reader<'_>, word: &str) -> bool {
    let Some(cell) = reader.rules.board.parse(word) else { return false };
    reader.state.tokens.top(cell).is_none() && reader.rules.player(word).is_none()
}

/// A bearer's traits, less those that only carry the hooks of the general scripts.
fn named_traits(reader: &Reader<'_>, bearer: Bearer) -> Value {
    let mut traits = Vec::new();
    reader.each_trait(bearer, |instance| {
        if !reader.rules[instance.id].is_general() {
            traits.push(Value::Trait(instance));
        }
    });
    Value::List(traits)
}

fn working_at(reader: &mut Reader<'_>, path: &str) -> Result<StatWorking> {
    let value = value_at(reader, path)?;
    let Path { subject, name } = Path::parse(path)?;
    if let Ok(subject @ (Bearer::Token(_) | Bearer::Card(_))) = reader.speaker().bearer(subject)
        && let Some(Field::Stat(stat)) = reader.rules.token_field(&name)
    {
        return Ok(StatWorking { steps: stat_steps(reader, subject, stat)?, value });
    }
    let described = reader.speaker().describe(&value);
    Err(Problem::new(format!("`{path}` is {described}; it is stored, not worked out"))
        .hint("`why` alone shows what the last action changed"))
}

/// The base, the traits' changes, any limit that binds, and then the counter that is taken off.
fn stat_steps(reader: &mut Reader<'_>, subject: Bearer, stat: StatId) -> Result<Vec<StatStep>> {
    let rules = reader.rules;
    let derived = reader.derive(subject, stat)?;
    let mut steps = base_steps(reader, subject, stat, &derived.base)?;

    let speaker = reader.speaker();
    for contribution in &derived.contributions {
        let about = &rules[contribution.source.id].about;
        let bearer = contribution.source.bearer;
        let source = if bearer == subject {
            about.name.clone()
        } else {
            format!("{} from {}", about.name, speaker.describe(&bearer.into()))
        };
        let change = speaker.modifier(&contribution.modifier);
        let step = StatStep::new(rules, change, source, &about.rules, contribution.span);
        steps.push(StatStep { counts: contribution.counts, ..step });
    }

    let lost = match rules[stat].less {
        Some(counter) => reader.raw_counter(subject, counter),
        None => 0,
    };
    for (limit, words) in [(rules[stat].min, "at least"), (rules[stat].max, "at most")] {
        if let Some(limit) = limit
            && derived.value == Value::Number(limit.saturating_sub(lost))
            && derived.base != Value::Number(limit)
        {
            let change = format!("{words} {limit}");
            steps.push(StatStep::declared(rules, stat, change, "the stat's limit".to_owned()));
        }
    }
    if let Some(counter) = rules[stat].less
        && lost != 0
    {
        let change = format!("{:+}", lost.saturating_neg());
        let source = format!("the counter `{}`", rules.counter_name(counter));
        steps.push(StatStep::declared(rules, stat, change, source));
    }
    Ok(steps)
}

/// Where a stat's base comes from: one step, or the whole working of another stat that it starts from.
fn base_steps(reader: &mut Reader<'_>, subject: Bearer, stat: StatId, base: &Value) -> Result<Vec<StatStep>> {
    let rules = reader.rules;
    let card_id = match subject {
        Bearer::Token(token) => reader.state.tokens.get(token).card,
        Bearer::Card(card) => card,
        Bearer::Game | Bearer::Player(_) => CardId::default(),
    };
    let card = &rules[card_id];
    let base = reader.speaker().describe(base);
    let step = match reader.base_of(subject, stat) {
        Some((&Base::Stat(other), _)) => return stat_steps(reader, subject, other),
        Some((&Base::Formula(function), span)) => {
            let formula = printable(&rules.scripts[rules[function].script].source.text);
            StatStep::new(rules, base, format!("the formula `{formula}`"), &rules[stat].about.rules, span)
        }
        Some((_, span)) if card.stats[stat.index()].is_some() => {
            StatStep::new(rules, base, format!("the card {}", card.about.name), &card.about.rules, span)
        }
        _ => StatStep::declared(rules, stat, base, "the stat's default".to_owned()),
    };
    Ok(vec![step])
}
