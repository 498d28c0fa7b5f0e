//! Which actions are on offer, and what playing one does.

use super::sift::Asking;
use super::{Destination, Entry, EntryKind, Play, Refusal, Use};
use crate::pack::{Capture, Rules, Test, built_in};
use crate::state::*;
use crate::text::Result;
use smallvec::SmallVec;

impl<'a> Play<'a> {
    /// The actions of the open window, or else of the phase.
    #[inline]
    pub fn on_offer(&self) -> &'a [ActionId] {
        self.state.on_offer(self.rules)
    }

    /// What stops a player from even starting an action. The reason is only worded if `explain`.
    pub(super) fn hindrance(
        &mut self,
        id: ActionId,
        player: PlayerId,
        explain: bool,
    ) -> Result<Option<Refusal>> {
        let (action, asking) = (&self.rules[id], Asking { player, given: &[] });
        let refuse = |play: &mut Self, reason| {
            if explain { play.refusal(reason, asking, None).map(Some) } else { Ok(Some(Refusal::plain(""))) }
        };
        for condition in &action.conditions {
            if let Test::If(function) = condition.test {
                let verdict = self.consult(function, asking, None)?;
                if !self.is_true(verdict, function)? {
                    return refuse(self, &condition.reason);
                }
            }
        }
        if let Some(limit) = action
            .limit
            .as_ref()
            .filter(|limit| limit.each.is_none() && self.is_used_up(id, limit, Bearer::Player(player)))
        {
            return refuse(self, &limit.reason);
        }
        for cost in &action.costs {
            let (total, has) = (
                self.owed(action, asking, cost.counter)?,
                self.raw_counter(Bearer::Player(player), cost.counter),
            );
            if total > has {
                return self.too_dear(cost, total, has, asking, None).map(Some);
            }
        }
        Ok(None)
    }

    #[inline]
    pub(super) fn is_hindered(&mut self, id: ActionId, player: PlayerId) -> Result<bool> {
        let action = &self.rules[id];
        let is_free = action.conditions.is_empty() && action.limit.is_none() && action.costs.is_empty();
        Ok(!is_free && self.hindrance(id, player, false)?.is_some())
    }

    /// The refusal, if an action of higher rank can be played.
    pub(super) fn outranked_by(&mut self, id: ActionId, player: PlayerId) -> Result<Option<Refusal>> {
        let rules = self.rules;
        for &other in self.on_offer().iter().filter(|&&other| rules[other].rank > rules[id].rank) {
            if !self.is_hindered(other, player)?
                && let Some(example) = self.any_move(other, player, None)?
            {
                let (about, words) = (&rules[other].about, self.speaker().spell(&example, false).join(" "));
                let refusal = Refusal::plain(format!(
                    "a {} comes first, and `{words}` is one",
                    rules.names.actions.name(other.index()).replace('_', " ")
                ));
                return Ok(Some(Refusal {
                    rules: about.rules.clone(),
                    span: Some(about.span),
                    progress: (u8::MAX, 0),
                    ..refusal
                }));
            }
        }
        Ok(None)
    }

    /// Whether a player may start an action that is on offer. It may have no way to finish.
    #[inline]
    pub fn may_start(&mut self, id: ActionId, player: PlayerId) -> Result<bool> {
        Ok(!self.is_hindered(id, player)? && self.outranked_by(id, player)?.is_none())
    }

    /// Plays a legal action. What it leaves on the agenda waits for [`Play::proceed`].
    pub fn perform(&mut self, chosen: &Move) -> Result<()> {
        let action = &self.rules[chosen.action];
        let entry = self.note(|play| {
            let (speaker, values) = (play.teller(), [&chosen.values[..], &[chosen.player.into()]].concat());
            let detail =
                format!("{}: {}", play.rules[chosen.player].name, speaker.spell(chosen, true).join(" "));
            Entry::new(EntryKind::Action, speaker.fill(&action.says, &values), detail)
                .from(&action.about.rules, action.about.span)
        });
        self.exercise(action.about.span);
        self.run.player = Some(chosen.player);
        self.under(entry, |play| play.take_effect(chosen))
            .map_err(|problem| problem.at(action.about.span))?;
        match (self.state.question.take(), self.state.turn.phase) {
            (Some(question), _) if self.rules[question.window].repeats && !action.passes => {
                self.run.pushed.push(Item::Ask(question))
            }
            (None, Some(phase)) => {
                self.state.turn.actions = self.state.turn.actions.saturating_add(1);
                if self.rules[phase].limit.is_some()
                    || self.rules[phase].stuck.is_some()
                    || !self.state.eliminated.is_empty()
                {
                    self.state.agenda.push_back(Item::Flow(Stage::CheckPhase));
                }
            }
            _ => {}
        }
        if action.ends_phase {
            self.end_phase();
        }
        Ok(())
    }

    fn take_effect(&mut self, &Move { player, action: id, ref values }: &Move) -> Result<()> {
        let action = &self.rules[id];
        for value in values {
            match *value {
                Value::Card(card) if self.rules[card].layer.is_none() => {
                    self.tally(Use::Played(card, Some(player)))
                }
                Value::Token(id)
                    if let Token { place: Place::Pile(..), card, .. } = *self.state.tokens.get(id) =>
                {
                    self.tally(Use::Played(card, Some(player)))
                }
                _ => {}
            }
        }
        if let Some(owner) = action.of_trait {
            self.tally(Use::Fired(owner));
        }
        let mut bill: SmallVec<[(CounterId, i64); 2]> = SmallVec::new();
        for cost in action.costs.iter().chain(action.choices.iter().flat_map(|choice| &choice.costs)) {
            if bill.iter().all(|(counter, _)| *counter != cost.counter) {
                bill.push((cost.counter, self.owed(action, Asking { player, given: values }, cost.counter)?));
            }
        }
        bill.into_iter()
            .filter(|(_, amount)| *amount != 0)
            .try_for_each(|(counter, amount)| self.pay(player, counter, amount))?;
        if let Some(limit) = &action.limit {
            let by =
                limit.each.and_then(|position| values[position].bearer()).unwrap_or(Bearer::Player(player));
            *self.state.uses.entry((id, by)).or_default() += 1;
        }
        let token =
            values.iter().find_map(|value| if let Value::Token(token) = value { Some(*token) } else { None });
        if let Some(&Value::Cell(cell)) = values.iter().rfind(|value| matches!(value, Value::Cell(_))) {
            let victims = match &action.captures {
                Capture::Nothing => TokenList::new(),
                Capture::LastCell => self
                    .state
                    .tokens
                    .at(0, cell)
                    .filter(|&victim| Some(victim) != token)
                    .into_iter()
                    .collect(),
                Capture::Fitting(selector) => {
                    selector.tokens(self, Asking { player, given: values }.view())?
                }
            };
            if !victims.is_empty() {
                self.take_out(&victims, built_in::DESTROYED)?;
            }
            if let Some(card) = action.places {
                self.create(card, Some(player), None, Destination::Cell(cell))?;
            }
            if let Some(token) = token.filter(|_| action.moves) {
                self.move_to(token, cell)?;
            }
        }
        if let Some(token) = token.filter(|_| action.turns)
            && let Some(&Value::Direction(way)) =
                values.iter().rfind(|value| matches!(value, Value::Direction(_)))
        {
            self.change(token, built_in::TURNED, way.into(), |token| token.facing = Some(way))?;
        }
        if let Some(function) = action.run {
            let actor = Value::Player(player);
            self.call(
                function,
                None,
                Some(player),
                &values.iter().chain([&actor]).collect::<SmallVec<[_; 6]>>(),
            )?;
        }
        Ok(())
    }
}

impl State {
    #[inline]
    pub(crate) fn on_offer<'r>(&self, rules: &'r Rules) -> &'r [ActionId] {
        match (&self.question, self.turn.phase) {
            _ if self.outcome.is_some() => &[],
            (Some(question), _) => &rules[question.window].actions,
            (None, Some(phase)) => &rules[phase].actions,
            (None, None) => &[],
        }
    }
}
