//! Derives stats when they are read: base, then set, add, multiply and clamp.
//!
//! Nothing is stored, so no bonus outlives its source, and no order of declaration changes a total.

use super::{Play, Use};
use crate::pack::{Base, Change, StatHook};
use crate::state::*;
use crate::text::{Problem, Result, Span};
use smallvec::SmallVec;

/// One trait's change to a stat.
#[derive(Clone, Debug)]
pub struct Contribution {
    pub modifier: Modifier,
    pub source: Borne,
    pub span: Span,
    /// False when a stronger copy of the same bonus counts in its place.
    pub counts: bool,
}

/// How a stat comes to its value.
#[derive(Clone, Debug)]
pub struct Derivation {
    pub base: Value,
    /// In the order they apply.
    pub contributions: SmallVec<[Contribution; 2]>,
    pub value: Value,
}

impl<'a> Play<'a> {
    /// A card's own value for a stat, or the default for its kind, and where that is written.
    #[inline]
    pub fn base_of(&self, subject: Bearer, stat: StatId) -> Option<(&'a Base, Span)> {
        let rules = self.rules;
        let card = match subject {
            Bearer::Token(token) => &rules[self.state.tokens.get(token).card],
            Bearer::Card(card) => &rules[card],
            _ => return None,
        };
        if let Some((.., base, span)) =
            card.for_seats.iter().find(|it| it.1 == stat && Some(it.0) == self.owner(subject))
        {
            return Some((base, *span));
        }
        let given = card.stats[stat.index()].as_ref().map(|(base, span)| (base, *span));
        given.or_else(|| {
            Some((
                rules[stat].default.as_ref().filter(|_| card.is_kind(&rules[stat].kinds))?,
                rules[stat].about.span,
            ))
        })
    }

    #[inline]
    pub fn stat(&mut self, subject: Bearer, stat: StatId) -> Result<Value> {
        match self.base_of(subject, stat) {
            _ if self.may_be_modified(subject, stat) => Ok(self.derive(subject, stat)?.value),
            Some((Base::Fixed(Value::Number(number)), _)) => {
                Ok(self.limited(subject, stat, (*number).into()))
            }
            Some((Base::Fixed(value), _)) => Ok(value.clone()),
            None => Ok(Value::Nothing),
            _ => self.deriving(subject, stat, |play| {
                play.base(subject, stat).map(|base| play.limited(subject, stat, base))
            }),
        }
    }

    #[inline]
    fn may_be_modified(&self, subject: Bearer, stat: StatId) -> bool {
        let (rules, declared) = (self.rules, &self.rules[stat]);
        let radiates =
            |(card, _): &(CardId, _)| rules[*card].radiates && rules[*card].marks.meets(declared.mark);
        (declared.modified || declared.radiated)
            && (self.printed_marks(subject) | self.effect_marks() | rules.game_marks | rules.player_marks)
                .meets(declared.mark)
            || declared.radiated && self.state.tokens.by_card().iter().any(radiates)
    }

    /// Works something out for a stat, unless that is already under way.
    #[inline]
    fn deriving<T>(
        &mut self,
        subject: Bearer,
        stat: StatId,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        const DEEPEST: usize = 16;
        let again = self.run.deriving.iter().position(|&entry| entry == (subject, stat));
        self.run.deriving.push((subject, stat));
        let derived = match again.or((self.run.deriving.len() > DEEPEST).then_some(0)) {
            Some(from) => Err(self.circular(from)),
            None => work(self),
        };
        self.run.deriving.pop();
        derived
    }

    #[cold]
    fn circular(&self, from: usize) -> Problem {
        let name = |&(subject, stat): &(Bearer, StatId)| {
            format!("{}.{}", self.speaker().word(&subject.into()), self.rules.names.stats.name(stat.index()))
        };
        let chain: Vec<String> = self.run.deriving[from..].iter().map(name).collect();
        Problem::new(format!("a stat depends on itself: {}", chain.join(" -> "))).hint(
            "a modifier cannot read the stat that it changes; read the card's, as in `me.card`, or a counter",
        )
    }

    fn base(&mut self, subject: Bearer, stat: StatId) -> Result<Value> {
        let me = Value::from(subject);
        match self.base_of(subject, stat) {
            None => Ok(Value::Nothing),
            Some((Base::Fixed(value), _)) => Ok(value.clone()),
            Some((Base::Cells(selector), _)) => selector.cells(self, self.view(&me, &[])).map(Value::from),
            Some((Base::Formula(function), _)) => self.ask(*function, None, self.owner(subject), &[&me]),
            Some((Base::Stat(whole), _)) => self.stat(subject, *whole),
        }
    }

    /// A number brought inside the stat's limits, less the counter that is taken off it.
    #[inline]
    fn limited(&self, subject: Bearer, stat: StatId, value: Value) -> Value {
        let (Value::Number(number), declared) = (&value, &self.rules[stat]) else { return value };
        let number = (*number).max(declared.min.unwrap_or(i64::MIN)).min(declared.max.unwrap_or(i64::MAX));
        number.saturating_sub(declared.less.map_or(0, |less| self.raw_counter(subject, less))).into()
    }

    pub fn derive(&mut self, subject: Bearer, stat: StatId) -> Result<Derivation> {
        self.deriving(subject, stat, |play| {
            let (base, mut contributions) = (play.base(subject, stat)?, play.contributions(subject, stat)?);
            if contributions.len() > 1 {
                play.apply_stacking(&mut contributions);
                contributions.sort_by_key(|it| (rank(&it.modifier), strength(&it.modifier)));
            }
            let value = play.limited(subject, stat, total(base.clone(), &contributions)?);
            Ok(Derivation { base, contributions, value })
        })
    }

    fn contributions(&mut self, subject: Bearer, stat: StatId) -> Result<SmallVec<[Contribution; 2]>> {
        let (rules, me) = (self.rules, Value::from(subject));
        let changes = |id: TraitId| rules[id].modifiers.iter().filter(move |hook| hook.stat == stat);
        let mut sources: SmallVec<[Borne; 4]> = SmallVec::new();
        if rules[stat].modified {
            self.each_trait(subject, |borne| {
                sources.extend(
                    (rules[borne.id].affects.is_none() && changes(borne.id).next().is_some())
                        .then_some(borne),
                )
            });
        }
        if let (true, Bearer::Token(_)) = (rules[stat].radiated, subject) {
            self.each_radiating(
                rules[stat].mark,
                |id| rules[id].affects.is_some() && changes(id).next().is_some(),
                |borne| sources.push(borne),
            );
        }
        let mut found = SmallVec::new();
        for source in sources {
            let bearer = Value::from(source.bearer);
            if let (Some(affects), Bearer::Token(token)) = (&rules[source.id].affects, subject)
                && !affects.finds(self, self.view(&bearer, &[]), token)?
            {
                continue;
            }
            // A condition is about a token in play, so it never changes what the card itself says.
            if rules[source.id].when.is_some() && matches!(subject, Bearer::Card(_))
                || !self.is_working(source)?
            {
                continue;
            }
            for hook in changes(source.id) {
                if let Some(modifier) = self.modifier(hook, source, &me)? {
                    self.exercise(hook.span);
                    self.tally(Use::Fired(source.id));
                    found.push(Contribution { modifier, source, span: hook.span, counts: true });
                }
            }
        }
        Ok(found)
    }

    fn modifier(&mut self, hook: &StatHook, source: Borne, subject: &Value) -> Result<Option<Modifier>> {
        Ok(Some(match &hook.change {
            Change::Fixed(modifier) => modifier.clone(),
            Change::Own(make, position) => make(self.own_value(source, *position)),
            Change::Cells(make, selector) => make(selector.cells(self, self.view(subject, &[]))?.into()),
            Change::Script(function) => {
                let values = [&source.bearer.into(), subject];
                match self.ask(
                    *function,
                    Some(source),
                    self.owner(source.bearer),
                    &values[usize::from(source.bearer == Bearer::Game)..],
                )? {
                    Value::Nothing => return Ok(None),
                    Value::Modifier(modifier) => *modifier,
                    other => {
                        return Err(Problem::new(format!("a `modify_` hook gives a modifier or nothing, not {}", other.noun()))
                            .at(hook.span)
                            .hint("return `plus(1)`, `minus(1)`, `times(2)`, `becomes(3)`, `at_most(3)` or `at_least(1)`"));
                    }
                }
            }
        }))
    }

    /// Among changes of one kind that share a stacking key, leaves only the strongest counting.
    fn apply_stacking(&self, contributions: &mut [Contribution]) {
        let key = |it: &Contribution| {
            let key = self.rules[it.source.id].stack.as_deref()?;
            // A key of the trait's own makes copies of one card count once, not all cards with the trait.
            let card = match (key.starts_with('#'), it.source.bearer) {
                (true, Bearer::Token(token)) => Some(self.state.tokens.get(token).card),
                _ => None,
            };
            Some((key, card, rank(&it.modifier)))
        };
        let weight = |it: &Contribution| (strength(&it.modifier).0.unsigned_abs(), strength(&it.modifier));
        for index in 0..contributions.len() {
            let this = &contributions[index];
            let beaten = contributions.iter().enumerate().any(|(at, other)| {
                key(this).is_some() && key(other) == key(this) && (weight(other), index) > (weight(this), at)
            });
            contributions[index].counts = !beaten;
        }
    }
}

fn rank(modifier: &Modifier) -> u8 {
    match modifier {
        Modifier::Becomes(_) => 0,
        Modifier::Plus(_) => 1,
        Modifier::Minus(_) => 2,
        Modifier::Times(..) => 3,
        Modifier::AtLeast(_) => 4,
        Modifier::AtMost(_) => 5,
    }
}

/// Orders changes of one rank, so that of two that set a stat the greater always wins.
fn strength(modifier: &Modifier) -> (i64, String) {
    match modifier {
        Modifier::Becomes(Value::Number(size))
        | Modifier::Plus(Value::Number(size))
        | Modifier::Minus(Value::Number(size)) => (*size, String::new()),
        Modifier::Becomes(value) | Modifier::Plus(value) | Modifier::Minus(value) => {
            (0, format!("{value:?}"))
        }
        Modifier::Times(over, under) => (over.saturating_mul(1_000_000) / under, String::new()),
        Modifier::AtLeast(limit) | Modifier::AtMost(limit) => (*limit, String::new()),
    }
}

/// Applies sorted changes. Products are kept exact and rounded down once.
fn total(mut value: Value, contributions: &[Contribution]) -> Result<Value> {
    let mut divisor: i64 = 1;
    let too_large = |span: Span| Problem::new("this makes the stat too large to hold").at(span);
    for Contribution { modifier, span, .. } in contributions.iter().filter(|it| it.counts) {
        match (&mut value, modifier) {
            (_, Modifier::Becomes(new)) => value = new.clone(),
            // A bonus does not give a token a stat that it lacks.
            (Value::Nothing, _) => {}
            (Value::Number(number), Modifier::Plus(Value::Number(more))) => {
                *number = number.checked_add(*more).ok_or_else(|| too_large(*span))?
            }
            (Value::Number(number), Modifier::Minus(Value::Number(less))) => {
                *number = number.checked_sub(*less).ok_or_else(|| too_large(*span))?
            }
            (Value::Number(number), Modifier::Times(over, under)) => {
                (*number, divisor) = number
                    .checked_mul(*over)
                    .zip(divisor.checked_mul(*under))
                    .ok_or_else(|| too_large(*span))?;
            }
            (Value::Number(number), Modifier::AtLeast(limit) | Modifier::AtMost(limit)) => {
                let rounded = number.div_euclid(std::mem::replace(&mut divisor, 1));
                *number = if matches!(modifier, Modifier::AtLeast(_)) {
                    rounded.max(*limit)
                } else {
                    rounded.min(*limit)
                };
            }
            (Value::Cells(cells), Modifier::Plus(Value::Cells(more))) => *cells |= more,
            (Value::Cells(cells), Modifier::Minus(Value::Cells(less))) => *cells -= less,
            (Value::List(items), Modifier::Plus(Value::List(more))) => items.extend(more.iter().cloned()),
            (Value::List(items), Modifier::Minus(Value::List(less))) => {
                items.retain(|item| !less.contains(item))
            }
            (value, _) => {
                return Err(Problem::new(format!(
                    "this change does not suit a stat that is {}",
                    value.noun()
                ))
                .at(*span));
            }
        }
    }
    if let Value::Number(number) = &mut value {
        *number = number.div_euclid(divisor);
    }
    Ok(value)
}
