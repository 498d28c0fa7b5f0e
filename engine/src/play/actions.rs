//! Which actions are on offer, and what playing one does.

use super::sift::Asking;
use super::{Destination, Entry, EntryKind, Play, Refusal};
use crate::pack::{Test, built_in};
use crate::state::*;
use crate::text::{Problem, Result};
use smallvec::SmallVec;

/// A whole action, with every choice made. It is legal only in the position it was found in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) player: PlayerId,
    pub(crate) action: ActionId,
    pub(crate) values: Vec<Value>,
}

impl Move {
    pub fn player(&self) -> PlayerId {
        self.player
    }

    pub fn action(&self) -> ActionId {
        self.action
    }
}

impl<'a> Play<'a> {
    /// The actions of the open window, or else of the phase.
    #[inline]
    pub fn on_offer(&self) -> &'a [ActionId] {
        match (&self.state.question, self.state.turn.phase) {
            _ if self.state.outcome.is_some() => &[],
            (Some(question), _) => &self.rules[question.window].actions,
            (None, Some(phase)) => &self.rules[phase].actions,
            (None, None) => &[],
        }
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

    /// The refusal, if an action of higher rank can be played.
    pub(super) fn outranked_by(&mut self, id: ActionId, player: PlayerId) -> Result<Option<Refusal>> {
        let rules = self.rules;
        for &other in self.on_offer().iter().filter(|&&other| rules[other].rank > rules[id].rank) {
            if self.can_play(other, player)? {
                let (about, name) = (&rules[other].about, rules.names.actions.name(other.index()));
                let refusal = Refusal::plain(format!("`{name}` is possible, and comes first"));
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

    /// The actions that a player may start. Some may turn out to have no way to finish.
    pub fn open_actions(&mut self, player: PlayerId) -> Result<SmallVec<[ActionId; 8]>> {
        let mut open = SmallVec::new();
        for &id in self.on_offer() {
            if self.hindrance(id, player, false)?.is_none() && self.outranked_by(id, player)?.is_none() {
                open.push(id);
            }
        }
        Ok(open)
    }

    /// Plays a legal action. What it leaves on the agenda waits for [`Play::proceed`].
    pub fn perform(&mut self, chosen: &Move) -> Result<()> {
        let action = &self.rules[chosen.action];
        let entry = self.note(|play| {
            let (speaker, values) = (play.speaker(), [&chosen.values[..], &[chosen.player.into()]].concat());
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
                    self.state.agenda.push_back(Item::CheckPhase);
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
            if let Some(victim) =
                self.state.tokens.at(0, cell).filter(|&victim| action.captures && Some(victim) != token)
            {
                self.take_out(&[victim], built_in::DESTROYED)?;
            }
            if let Some(card) = action.places {
                self.create(card, Some(player), None, Destination::Cell(cell))?;
            }
            if let Some(token) = token.filter(|_| action.moves) {
                self.move_to(token, cell)?;
            }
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

    /// Checks an order against the position as it now stands, and plays it if it is legal.
    pub(super) fn carry_out(&mut self, order: &Order) -> Result<()> {
        let players = if self.to_act().contains(&order.player) { vec![order.player] } else { vec![] };
        let refusal = match self.resolve(&players, &order.words)? {
            Ok(chosen) => self.perform(&chosen).map(|()| None)?,
            Err(refusal) => Some(refusal),
        };
        match (order.position, refusal) {
            (Some(position), refusal) => self.run.replies.push((position, refusal)),
            (None, None) => {}
            (None, Some(refusal)) => {
                let (who, words) = (&self.rules[order.player].name, order.words.join(" "));
                let rules = if refusal.rules.is_empty() {
                    String::new()
                } else {
                    format!(" ({})", refusal.rules.join(", "))
                };
                let problem = Problem::new(format!("{who} cannot `{words}`: {}{rules}", refusal.because));
                return Err(refusal.span.into_iter().fold(problem, Problem::at));
            }
        }
        Ok(())
    }

    /// Gives several actions at one instant, in the order that the game's rules put them.
    pub fn together(&mut self, commands: &[Vec<String>]) -> Result<()> {
        let mut orders = Vec::new();
        for (position, words) in commands.iter().enumerate() {
            match self.order(words, position)? {
                Ok(order) => orders.push(std::sync::Arc::new(order)),
                Err(refusal) => self.run.replies.push((position, Some(refusal))),
            }
        }
        match self.rules.together {
            Some(function) => {
                _ = self.call(function, None, None, &[&orders.into_iter().map(Value::Order).collect()])?
            }
            None => self.run.pushed.extend(orders.into_iter().map(Item::Order)),
        }
        self.proceed()?;
        // A window has opened, and the instant is over for the commands that had yet to be played.
        self.state.agenda.retain(|item| !matches!(item, Item::Order(order) if order.position.is_some()));
        Ok(())
    }

    /// Works out whose command this is, and ties its words to the tokens that they name now.
    fn order(&mut self, words: &[String], position: usize) -> Result<Result<Order, Refusal>> {
        let players = self.to_act();
        let known = self.rules.actions.iter().map(|action| &action.about.name);
        if let Some(name) =
            words.first().filter(|word| !known.clone().any(|name| *name == crate::text::normal(word)))
        {
            return Err(Problem::new(format!("there is no action `{name}`"))
                .hint(crate::text::did_you_mean(name, known)));
        }
        let named = |word: &String| self.speaker().token(word).ok();
        let owner = words.iter().skip(1).find_map(named).and_then(|token| self.state.tokens.get(token).owner);
        let player = match (self.resolve(&players, words)?, owner) {
            (Ok(chosen), _) => chosen.player,
            (Err(_), Some(owner)) if players.contains(&owner) => owner,
            (Err(refusal), _) => return Ok(Err(refusal)),
        };
        let action = self
            .on_offer()
            .iter()
            .map(|&id| &self.rules[id])
            .find(|action| action.about.name == crate::text::normal(&words[0]));
        let plain =
            action.into_iter().flat_map(|action| &action.choices).filter(|choice| choice.keyword.is_none());
        let mut words = words.to_vec();
        for (word, choice) in words.iter_mut().skip(1).zip(plain) {
            if let (crate::pack::Pick::Token, Ok(token)) = (choice.sieve.pick, self.speaker().token(word)) {
                *word = format!("#{}", token.serial());
            }
        }
        Ok(Ok(Order { player, words, position: Some(position) }))
    }
}
