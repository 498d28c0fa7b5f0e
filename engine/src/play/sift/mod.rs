//! Works out a choice's candidates: a source, plus traits' additions, less conditions, traits'
//! restrictions and what cannot be paid for.
//!
//! Legality is written only here. One typed value is checked by sifting a set of one, and the
//! stage that empties the set is the reason for the refusal.

mod costs;
mod queries;

use super::events::Listener;
use super::{Candidates, Play};
use crate::board::CellSet;
use crate::formation::View;
use crate::pack::*;
use crate::state::*;
use crate::text::{Problem, Result, Span};
use smallvec::SmallVec;

/// Why an action cannot be played.
#[derive(Clone, Debug)]
pub struct Refusal {
    /// The choice at fault, as it is told; empty if the fault is the action's.
    pub subject: String,
    pub because: String,
    pub advice: String,
    pub rules: Vec<String>,
    pub span: Option<Span>,
    /// How far the action got: the choice, and the stage of its sifting.
    pub(super) progress: (u8, u32),
}

impl Refusal {
    pub(crate) fn plain(because: impl Into<String>) -> Self {
        Self {
            subject: String::new(),
            because: because.into(),
            advice: String::new(),
            rules: vec![],
            span: None,
            progress: (0, 0),
        }
    }
}

/// What a sifting is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    /// Every candidate that is legal.
    All,
    /// The same, and the reason if none is.
    Reason,
    /// Candidates that may be legal: it stops before the first stage that asks about them one by one.
    Likely,
    /// The stages that follow so many.
    After(u32),
}

/// A set of candidates on its way through the stages.
pub(super) struct Sifting {
    pub left: Candidates,
    aim: Aim,
    /// Until a source has been heard, anything is a candidate and `left` means nothing.
    open: bool,
    stage: u32,
    /// How many stages were run, if [`Aim::Likely`] stopped short.
    pub stopped: Option<u32>,
    pub refusal: Option<Box<Refusal>>,
}

impl Sifting {
    /// Of everything, or only of some candidates.
    #[inline]
    pub fn new(within: Option<Candidates>, aim: Aim) -> Self {
        let (open, left) = (within.is_none(), within.unwrap_or(Candidates::Cells(CellSet::EMPTY)));
        Self { left, aim, open, stage: 0, stopped: None, refusal: None }
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.stopped.is_some() || self.left.is_empty()
    }
}

/// How a stage goes about its work.
#[derive(Clone, Copy, PartialEq)]
enum Pace {
    AllAtOnce,
    OneByOne,
}

/// Who is choosing, and what is known so far.
#[derive(Clone, Copy)]
pub(super) struct Asking<'v> {
    pub player: PlayerId,
    pub given: &'v [Value],
}

impl<'v> Asking<'v> {
    /// Selectors measure from the first choice unless they say otherwise.
    pub fn view(self) -> View<'v> {
        const NOTHING: &Value = &Value::Nothing;
        View { player: Some(self.player), origin: self.given.first().unwrap_or(NOTHING), given: self.given }
    }
}

impl<'a> Play<'a> {
    /// Calls a piece of script from inside a choice.
    #[inline]
    pub(super) fn consult(
        &mut self,
        function: FunctionId,
        asking: Asking<'_>,
        candidate: Option<&Value>,
    ) -> Result<Value> {
        let player = Value::Player(asking.player);
        let values: SmallVec<[&Value; 6]> = asking.given.iter().chain([&player]).chain(candidate).collect();
        self.ask(function, None, Some(asking.player), &values)
    }

    pub(super) fn refusal(
        &mut self,
        reason: &Reason,
        asking: Asking<'_>,
        candidate: Option<&Value>,
    ) -> Result<Refusal> {
        let because = match &reason.text {
            Wording::Fixed(text) => text.clone(),
            Wording::Script(function) => {
                let text = self.consult(*function, asking, candidate)?;
                printable(&self.speaker().describe(&text))
            }
        };
        let subject = candidate.map(|candidate| self.speaker().describe(candidate)).unwrap_or_default();
        Ok(Refusal {
            subject,
            rules: reason.rules.clone(),
            span: Some(reason.span),
            ..Refusal::plain(because)
        })
    }

    /// Runs one stage, and blames it if it takes the last candidate.
    #[inline]
    fn stage(
        &mut self,
        sifting: &mut Sifting,
        pace: Pace,
        narrow: impl FnOnce(&mut Self, &mut Candidates) -> Result<()>,
        blame: impl FnOnce(&mut Self, &Value) -> Result<Refusal>,
    ) -> Result<()> {
        if sifting.is_over() {
            return Ok(());
        }
        sifting.stage += 1;
        let witness = match sifting.aim {
            Aim::After(done) if sifting.stage <= done => return Ok(()),
            Aim::Likely if pace == Pace::OneByOne && sifting.left.len() > 1 => {
                sifting.stopped = Some(sifting.stage - 1);
                return Ok(());
            }
            Aim::Reason => sifting.left.get(0),
            _ => None,
        };
        narrow(self, &mut sifting.left)?;
        if let Some(witness) = witness.filter(|_| sifting.left.is_empty()) {
            sifting.refusal =
                Some(Box::new(Refusal { progress: (0, sifting.stage), ..blame(self, &witness)? }));
        }
        Ok(())
    }

    pub(super) fn is_true(&self, value: Value, function: FunctionId) -> Result<bool> {
        match value {
            Value::Flag(flag) => Ok(flag),
            other => Err(Problem::new(format!("this should give true or false, but gave {}", other.noun()))
                .at(self.rules[function].span)),
        }
    }

    #[inline]
    fn apply_conditions(
        &mut self,
        sifting: &mut Sifting,
        conditions: &[Condition],
        asking: Asking<'_>,
    ) -> Result<()> {
        for Condition { test, reason } in conditions {
            let narrow = |play: &mut Self, left: &mut Candidates| match test {
                Test::Is(selector) => play.keep_fitting(left, selector, asking.view(), true),
                Test::In(function) => {
                    let set = play.consult(*function, asking, None)?;
                    play.keep_in(left, &set, true)
                }
                Test::If(function) => left.retain(|candidate| {
                    let verdict = play.consult(*function, asking, Some(candidate))?;
                    play.is_true(verdict, *function)
                }),
            };
            let pace = if matches!(test, Test::If(_)) { Pace::OneByOne } else { Pace::AllAtOnce };
            self.stage(sifting, pace, narrow, |play, candidate| {
                play.refusal(reason, asking, Some(candidate))
            })?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn source(&mut self, sieve: &Sieve, asking: Asking<'_>) -> Result<Candidates> {
        let (rules, view) = (self.rules, asking.view());
        Ok(match (&sieve.source, sieve.pick) {
            (Source::Selector(selector), Pick::Cell) => Candidates::Cells(selector.cells(self, view)?),
            (Source::Selector(selector), Pick::Token) => Candidates::Tokens(selector.tokens(self, view)?),
            (Source::Selector(selector), _) => Candidates::Values(self.cards(selector, view)?),
            (Source::Listed(values), _) => Candidates::Values(values.clone()),
            (Source::Formation(id), _) => Candidates::Values(self.matches(*id, asking.player, None)?),
            (Source::Script(function), pick) => {
                let (given, mut all) = (self.consult(*function, asking, None)?, Candidates::none(pick));
                self.gather(&mut all, pick, given).map_err(|problem| problem.at(rules[*function].span))?;
                all
            }
            (Source::Everything, Pick::Cell) => Candidates::Cells(rules.board.all().clone()),
            (Source::Everything, Pick::Token) => Candidates::Tokens(self.state.tokens.alive().into()),
            (Source::Everything, pick) => Candidates::Values(match pick {
                Pick::Card => rules.card_ids().map(Value::Card).collect(),
                Pick::Player => rules.seats().map(Value::Player).collect(),
                Pick::Timer => self.timers_of(Some(asking.player)),
                Pick::Direction => {
                    rules.board.shape().directions().iter().copied().map(Value::Direction).collect()
                }
                _ => vec![],
            }),
        })
    }

    /// A player's timers, shortest first.
    pub fn timers_of(&self, owner: Option<PlayerId>) -> Vec<Value> {
        let mut timers: Vec<(usize, &Timer)> =
            self.state.timers.iter().enumerate().filter(|(_, timer)| timer.owner == owner).collect();
        timers.sort_by_key(|(_, timer)| timer.length);
        timers.into_iter().map(|(index, _)| TimerId::new(index).into()).collect()
    }

    /// A formation's matches for a player.
    pub fn matches(
        &mut self,
        id: FormationId,
        player: PlayerId,
        anchor: Option<(Option<RoleId>, crate::board::Cell)>,
    ) -> Result<Vec<Value>> {
        let formation = &self.rules[id];
        let found = formation.matches(self, id, player, anchor)?;
        if !found.is_empty() {
            self.exercise(formation.text.span);
        }
        Ok(found.into_iter().map(|found| Value::Match(found.into())).collect())
    }

    /// The stage that starts from, or narrows to, a source and what some hooks add to it.
    #[inline]
    fn draw_on(
        &mut self,
        sifting: &mut Sifting,
        sieve: &Sieve,
        asking: Asking<'_>,
        widening: &[Listener],
        occasion: usize,
    ) -> Result<()> {
        if std::mem::take(&mut sifting.open) {
            (sifting.left, sifting.stage) = (self.source(sieve, asking)?, 1);
            return if widening.is_empty() {
                Ok(())
            } else {
                self.widen(&mut sifting.left, sieve.pick, asking, widening, occasion)
            };
        }
        let narrow = |play: &mut Self, left: &mut Candidates| match (&sieve.source, &mut *left, widening) {
            (Source::Selector(selector), Candidates::Cells(_) | Candidates::Values(_), []) => {
                play.keep_fitting(left, selector, asking.view(), true)
            }
            (Source::Selector(selector), Candidates::Tokens(tokens), [])
                if tokens.iter().all(|&id| play.state.tokens.get(id).place == Place::Board) =>
            {
                play.keep_fitting(left, selector, asking.view(), true)
            }
            (Source::Everything, Candidates::Cells(_), []) => Ok(()),
            _ => {
                let mut offered = play.source(sieve, asking)?;
                play.widen(&mut offered, sieve.pick, asking, widening, occasion)?;
                play.keep_in(left, &offered.into_value(), true)
            }
        };
        self.stage(sifting, Pace::AllAtOnce, narrow, |play, it| play.refusal(&sieve.reason, asking, Some(it)))
    }

    /// Sifts the choice at position `asking.given.len()`: all its candidates, or just some.
    #[inline]
    pub(super) fn sift(
        &mut self,
        id: ActionId,
        asking: Asking<'_>,
        within: Option<Candidates>,
        aim: Aim,
    ) -> Result<Sifting> {
        let mut sifting = Sifting::new(within, aim);
        self.run_stages(&mut sifting, id, asking)?;
        Ok(sifting)
    }

    fn run_stages(&mut self, sifting: &mut Sifting, id: ActionId, asking: Asking<'_>) -> Result<()> {
        let action = &self.rules[id];
        let choice = &action.choices[asking.given.len()];
        if sifting.open && choice.sieve.pick == Pick::Card && sifting.aim != Aim::Reason {
            self.start_from_short_list(sifting, &choice.sieve, asking)?;
        }
        let has_source = !matches!(choice.sieve.source, Source::Everything) || choice.query.is_none();
        if has_source && (sifting.open || !matches!(choice.count, Count::Free)) {
            self.draw_on(sifting, &choice.sieve, asking, &[], 0)?;
        }
        if let Some((query, positions)) = choice.query.as_ref().filter(|_| sifting.open || !sifting.is_over())
        {
            let value = |&at: &usize| asking.given.get(at).cloned().unwrap_or(Value::Player(asking.player));
            let given: SmallVec<[Value; 2]> = positions.iter().map(value).collect();
            self.sift_query(sifting, *query, Asking { given: &given, ..asking })?;
        }
        self.apply_conditions(sifting, &choice.sieve.conditions, asking)?;
        if action.limit.is_some() || !choice.costs.is_empty() || choice.has_twins {
            self.apply_limit_and_costs(sifting, id, asking)?;
        }
        Ok(())
    }

    /// Where a condition lists the cards that can be chosen, starts from those and not from all
    /// cards, so that the ones out of play cost nothing. An `if` before it may be its guard.
    fn start_from_short_list(
        &mut self,
        sifting: &mut Sifting,
        sieve: &Sieve,
        asking: Asking<'_>,
    ) -> Result<()> {
        let scripted = sieve.conditions.iter().find(|condition| !matches!(condition.test, Test::Is(_)));
        if let (Source::Everything | Source::Selector(_), Some(Condition { test: Test::In(function), .. })) =
            (&sieve.source, scripted)
            && let Value::List(items) = self.consult(*function, asking, None)?
            && let Some(mut cards) = items
                .iter()
                .map(|item| if let Value::Card(card) = item { Some(*card) } else { None })
                .collect::<Option<Vec<_>>>()
        {
            cards.sort_unstable();
            cards.dedup();
            let cards = cards.into_iter().filter(|&card| !self.rules[card].removed).map(Value::Card);
            (sifting.left, sifting.open) = (Candidates::Values(cards.collect()), false);
        }
        Ok(())
    }

    /// Of timers with one name, or like copies of a card in a pile, the first stands for them all.
    fn drop_twins(&self, candidates: &mut Candidates, player: PlayerId) {
        let state = &*self.state;
        let is_plain = |id: TokenId| {
            self.rules.sees(Viewer::Player(player), &state.tokens, id)
                && state.effects.iter().all(|effect| effect.bearer != Bearer::Token(id))
        };
        let alike = |a: TokenId, b: TokenId| {
            let [first, second] =
                [a, b].map(|id| state.tokens.get(id)).map(|token| (token.card, token.place, token.owner));
            let mut counters = 0..self.rules.counters[Scope::Token as usize].len();
            first == second
                && is_plain(a)
                && is_plain(b)
                && counters.all(|at| state.tokens.counter(a, at) == state.tokens.counter(b, at))
        };
        match candidates {
            Candidates::Values(timers) => {
                let name = |timer: &Value| {
                    if let Value::Timer(id) = timer { Some(&state.timers[id.index()].name) } else { None }
                };
                timers.dedup_by(|a, b| name(a) == name(b));
            }
            Candidates::Tokens(tokens) => {
                let all = tokens.clone();
                tokens.retain(|&mut id| !all.iter().any(|&earlier| earlier < id && alike(earlier, id)));
            }
            Candidates::Cells(_) => {}
        }
    }
}
