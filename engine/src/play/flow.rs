//! The sequence of play: works through the agenda, turns the phases, and ends the game.

use super::{Destination, Entry, EntryKind, Play};
use crate::dice::Dice;
use crate::formation::{Part, Scene};
use crate::pack::{MapToken, Rules, Stuck, built_in};
use crate::state::*;
use crate::text::{Problem, Result, join};
use std::sync::Arc;

/// The most steps that one command may take before someone has a choice to make.
const MOST_STEPS: usize = 100_000;

impl State {
    /// The table before anything is laid out: no tokens, the starting counters, the map's timers.
    pub fn new(rules: &Rules, seed: u64) -> State {
        let start = |scope: Scope| {
            rules.counters[scope as usize].iter().map(|counter| counter.start).collect::<Vec<i64>>()
        };
        let first = PlayerId::default();
        State {
            tokens: Tokens::new(
                &rules.board,
                rules.layers.len(),
                rules.players.len(),
                start(Scope::Token).len(),
            ),
            game_counters: start(Scope::Game),
            player_counters: vec![start(Scope::Player); rules.players.len()],
            card_counters: Default::default(),
            effects: vec![],
            effects_made: 0,
            muted: vec![],
            timers: rules.map.timers.clone(),
            now: Millis(0),
            turn: Turn { round: 1, number: 0, first, player: first, phase: None, actions: 0 },
            agenda: Default::default(),
            question: None,
            uses: Default::default(),
            dice: Dice::new(seed),
            forced_draws: Default::default(),
            eliminated: vec![],
            outcome: None,
        }
    }

    /// Who may act now.
    pub fn to_act(&self, rules: &Rules) -> smallvec::SmallVec<[PlayerId; 4]> {
        match (&self.outcome, &self.question, self.turn.phase) {
            (Some(_), ..) | (_, None, None) => Default::default(),
            (_, Some(question), _) => smallvec::smallvec![question.player],
            (.., Some(phase)) if rules[phase].simultaneous => {
                rules.seats().filter(|seat| !self.eliminated.contains(seat)).collect()
            }
            _ => smallvec::smallvec![self.turn.player],
        }
    }
}

impl Play<'_> {
    /// Lays out the map's tokens and runs the game's set-up, as far as the first choice.
    pub fn set_up(&mut self) -> Result<()> {
        self.fill_piles()?;
        for &MapToken { card, owner, cell, facing, span } in &self.rules.map.tokens {
            if !self.rules[card].removed {
                self.create(card, owner, facing, Destination::Cell(cell))
                    .map_err(|problem| problem.at(span))?;
            }
        }
        self.run.pushed.extend(self.rules.setup.map(|function| Item::Step {
            function,
            values: vec![],
            player: None,
        }));
        self.run.pushed.push(Item::Flow(Stage::BeginRound));
        self.proceed()
    }

    /// Starts a phase of a player's turn, whatever was going on. Unless it is a later phase of the
    /// turn in progress, that turn's effects and counters lapse. No closing rule runs.
    pub fn jump_to(&mut self, player: PlayerId, phase: PhaseId) -> Result<()> {
        let turn = self.state.turn.clone();
        (self.state.question, self.state.outcome) = (None, None);
        self.state.eliminated.clear();
        for item in std::mem::take(&mut self.state.agenda) {
            if let Item::Walk(mut walk) = item {
                walk.ahead.clear();
                self.run.pushed.push(Item::Walk(walk));
            }
        }
        self.lapse(Period::Phase)?;
        if turn.player != player || turn.phase.is_none_or(|current| phase <= current) {
            self.lapse_turn()?;
            self.enter_turn(player, phase.index() == 0)?;
        }
        self.run.pushed.push(Item::Flow(Stage::OpenPhase(phase)));
        self.proceed()
    }

    /// Closes the phase once everything now on the agenda is done.
    pub fn end_phase(&mut self) {
        if self.state.turn.phase.is_some() && !self.is_closing() {
            self.state.agenda.push_back(Item::Flow(Stage::ClosePhase));
        }
    }

    #[inline]
    fn is_closing(&self) -> bool {
        self.state
            .agenda
            .iter()
            .any(|item| matches!(item, Item::Flow(Stage::ClosePhase | Stage::PassTime(_))))
    }

    /// Whether the running step has left nothing to be dealt with.
    #[inline]
    fn is_quiet(&self) -> bool {
        let run = &self.run;
        run.pushed.is_empty()
            && run.triggers.is_empty()
            && !run.board_changed
            && run.claims.is_empty()
            && run.elimination.is_none()
    }

    /// Claims the game for a player's team, or with no player calls it drawn. Claims are weighed
    /// together once the hooks of the running step are done, so a win for all is a draw.
    pub fn claim(&mut self, player: Option<PlayerId>, way: Arc<str>) {
        self.run.claims.push((player, way));
    }

    /// Puts a player out. When one team is left it wins; when none is, the game is drawn.
    pub fn eliminate(&mut self, player: PlayerId, way: Arc<str>) -> Result<()> {
        if !self.state.eliminated.contains(&player) {
            self.state.eliminated.push(player);
            self.run.elimination = Some(Arc::clone(&way));
            self.raise(built_in::ELIMINATED, || vec![player.into(), Value::Word(way)])?;
        }
        Ok(())
    }

    pub fn to_act(&self) -> smallvec::SmallVec<[PlayerId; 4]> {
        self.state.to_act(self.rules)
    }

    /// Makes a change that raises no event and cannot end the game.
    pub fn outside_the_rules(&mut self, edit: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.run.silent = true;
        edit(self)?;
        (self.run.silent, self.run.board_changed) = (false, false);
        match self.state.question.clone() {
            None => self.forget_gone(),
            // The edit has taken away every answer, so the window is skipped like any such window.
            Some(question)
                if self.rules[question.window].must_answer && !self.can_act(question.player)? =>
            {
                self.state.question = None;
                self.proceed()?;
            }
            Some(_) => {}
        }
        Ok(())
    }

    /// Plays out what a script from outside the game has set going. An open window is asked again after it.
    pub fn resume(&mut self) -> Result<()> {
        if self.is_quiet() && self.state.question.is_some() {
            return Ok(());
        }
        self.run.pushed.extend(self.state.question.take().map(Item::Ask));
        self.proceed()
    }

    /// Works through the agenda until someone has a choice to make or the game is over.
    pub fn proceed(&mut self) -> Result<()> {
        let mut last_step = None;
        for _ in 0..MOST_STEPS {
            self.flush();
            self.drain_triggers()?;
            self.flush();
            if self.conclude()? {
                return Ok(());
            }
            let Some(item) = self.state.agenda.pop_front() else {
                self.forget_gone();
                return Ok(());
            };
            self.scripts.tick()?;
            self.run.player = Some(self.state.turn.player);
            if let Item::Step { function, .. } = item {
                last_step = Some(self.rules[function].span);
            }
            self.take(item)?;
            if self.state.question.is_some() {
                return Ok(());
            }
        }
        if self.rules.phases.iter().all(|phase| phase.actions.is_empty()) {
            let problem = Problem::new("no phase has an action yet, so there is nothing to play")
                .at(self.rules.about.span);
            return Err(problem.hint("add one, such as [actions.end] with `ends_phase = true`"));
        }
        let problem =
            Problem::new(format!("the game took {MOST_STEPS} steps without anyone having a choice"));
        Err(problem
            .at(last_step.unwrap_or(self.rules.about.span))
            .hint("some phase needs an action, and no step may put itself on the agenda for ever"))
    }

    #[inline]
    fn flush(&mut self) {
        while let Some(item) = self.run.pushed.pop() {
            self.state.agenda.push_front(item);
        }
    }

    fn take(&mut self, item: Item) -> Result<()> {
        let rules = self.rules;
        match item {
            Item::Step { function, values, player } => {
                let entry = self.note_script(|_| {
                    Entry::new(EntryKind::Script, String::new(), format!("step {}", rules[function].name))
                        .from(&[], rules[function].span)
                });
                let values: smallvec::SmallVec<[_; 4]> = values.iter().collect();
                self.under(entry, |play| play.call(function, None, player, &values)).map(drop)
            }
            Item::Ask(question) => self.open_window(question),
            Item::Walk(walk) => self.step(walk),
            Item::Order(order) => self.carry_out(&order),
            Item::Flow(mut stage) => {
                // With nothing in between, one stage leads straight to the next. Each round still goes
                // by way of the agenda, so that play without choices is counted and stopped.
                while let Some(next) = self.reach(stage)? {
                    if !self.is_quiet() || matches!(next, Stage::LeaveRound) {
                        self.run.pushed.push(Item::Flow(next));
                        break;
                    }
                    (stage, self.run.player) = (next, Some(self.state.turn.player));
                }
                Ok(())
            }
        }
    }

    /// Does what belongs to one stage, and says which follows.
    #[inline]
    fn reach(&mut self, stage: Stage) -> Result<Option<Stage>> {
        let (rules, Turn { player, phase, round, first, .. }) = (self.rules, self.state.turn.clone());
        let phase_event =
            |phase: PhaseId| move || vec![player.into(), Value::word(rules.names.phases.name(phase.index()))];
        Ok(Some(match (stage, phase) {
            (Stage::BeginRound, _) => Stage::BeginTurn(self.next_in(first).unwrap_or(first)),
            (Stage::BeginTurn(player), _) => {
                self.enter_turn(player, true)?;
                Stage::OpenPhase(PhaseId::new(0))
            }
            (Stage::OpenPhase(phase), _) => {
                (self.state.turn.phase, self.state.turn.actions) = (Some(phase), 0);
                if rules.phases.len() > 1 {
                    self.note_flow(|_| {
                        format!(
                            "-- {}, round {round}: {} phase --",
                            rules[player].name, rules[phase].about.name
                        )
                    });
                }
                self.end_effects(|effect| effect.expiry == Expiry::Opening(phase))?;
                self.raise(built_in::PHASE_STARTED, phase_event(phase))?;
                if let Some(opens) = rules[phase]
                    .opens
                    .filter(|_| rules[phase].simultaneous || !self.state.eliminated.contains(&player))
                {
                    self.call(opens, None, Some(player), &[&player.into()])?;
                }
                Stage::CheckPhase
            }
            (Stage::CheckPhase, Some(phase)) => match self.is_spent(phase)? {
                true if self.state.agenda.is_empty() => Stage::ClosePhase,
                is_spent => {
                    if is_spent {
                        self.end_phase();
                    }
                    return Ok(None);
                }
            },
            (Stage::ClosePhase, Some(phase)) => {
                if let Some(closes) = rules[phase].closes {
                    self.call(closes, None, Some(player), &[&player.into()])?;
                }
                rules[phase]
                    .takes
                    .map_or(Stage::LeavePhase, |takes| Stage::PassTime(self.state.now.plus(takes)))
            }
            (Stage::PassTime(until), _) => {
                if self.step_clock(until)? {
                    stage
                } else {
                    Stage::LeavePhase
                }
            }
            (Stage::LeavePhase, _) if self.run.horizon.is_some() => {
                self.run.horizon = Some(true);
                return Ok(None);
            }
            (Stage::LeavePhase, Some(phase)) => {
                self.raise(built_in::PHASE_ENDED, phase_event(phase))?;
                self.lapse(Period::Phase)?;
                if phase.index() + 1 < rules.phases.len() {
                    return Ok(Some(Stage::OpenPhase(PhaseId::new(phase.index() + 1))));
                }
                self.raise(built_in::TURN_ENDED, || vec![player.into()])?;
                Stage::LeaveTurn
            }
            (Stage::LeaveTurn, _) => {
                self.lapse_turn()?;
                let mut later = self.seats_from(player).skip(1).take_while(|&seat| seat != first);
                match later.find(|seat| !self.state.eliminated.contains(seat)) {
                    Some(next) => Stage::BeginTurn(next),
                    None => {
                        self.raise(built_in::ROUND_ENDED, || vec![i64::from(round).into()])?;
                        Stage::LeaveRound
                    }
                }
            }
            (Stage::LeaveRound, _) => {
                self.lapse(Period::Round)?;
                self.state.turn.round = round.saturating_add(1);
                Stage::BeginRound
            }
            (Stage::CheckPhase | Stage::ClosePhase | Stage::LeavePhase, None) => return Ok(None),
        }))
    }

    /// Every seat, going round the table from one.
    #[inline]
    pub fn seats_from(&self, seat: PlayerId) -> impl Iterator<Item = PlayerId> + use<> {
        (seat.index()..self.rules.players.len()).chain(0..seat.index()).map(PlayerId::new)
    }

    /// The first player still in the game, going round from `seat`.
    fn next_in(&self, seat: PlayerId) -> Option<PlayerId> {
        self.seats_from(seat).find(|seat| !self.state.eliminated.contains(seat))
    }

    fn enter_turn(&mut self, player: PlayerId, from_its_start: bool) -> Result<()> {
        let turn = &mut self.state.turn;
        (turn.player, turn.number, self.run.player) = (player, turn.number.saturating_add(1), Some(player));
        let round = i64::from(turn.round);
        self.end_effects(|effect| effect.expiry == Expiry::TurnOf(player))?;
        if from_its_start {
            self.raise(built_in::TURN_STARTED, || vec![player.into(), round.into()])?;
        }
        Ok(())
    }

    #[inline]
    fn lapse(&mut self, period: Period) -> Result<()> {
        self.reset_counters(period);
        self.end_effects(|effect| effect.expiry == Expiry::End(period))
    }

    fn lapse_turn(&mut self) -> Result<()> {
        let Turn { player, number, .. } = self.state.turn;
        self.end_effects(|effect| matches!(effect.expiry, Expiry::AfterTurnOf(whose, after) if whose == player && number > after))?;
        self.lapse(Period::Turn)
    }

    /// Whether a phase is to close: it has no actions, has had its share, or its player is out or stuck.
    fn is_spent(&mut self, id: PhaseId) -> Result<bool> {
        let (phase, Turn { player, actions, .. }) = (&self.rules[id], self.state.turn.clone());
        if phase.actions.is_empty()
            || phase.limit.is_some_and(|limit| actions >= limit)
            || self.state.eliminated.contains(&player) && !phase.simultaneous
        {
            return Ok(true);
        }
        let Some(stuck) = phase.stuck.filter(|_| !self.is_closing()) else { return Ok(false) };
        if self.can_act(player)? {
            return Ok(false);
        }
        self.raise(built_in::STUCK, || vec![player.into()])?;
        match stuck {
            Stuck::Loses => {
                self.eliminate(player, format!("{} has no legal move", self.rules[player].name).into())?
            }
            Stuck::Draws => self.claim(None, "no legal move".into()),
            Stuck::Skips => {}
        }
        Ok(stuck != Stuck::Draws)
    }

    /// Opens a window, unless passing is all that its player could do. An order that the rules put
    /// straight after the question answers it.
    fn open_window(&mut self, question: Question) -> Result<()> {
        let player = question.player;
        self.state.question = Some(question);
        if let Some(Item::Order(order)) = self.state.agenda.front().cloned()
            && (order.player, order.position) == (player, None)
        {
            self.state.agenda.pop_front();
            return self.carry_out(&order);
        }
        if self.state.eliminated.contains(&player) || !self.can_act(player)? {
            self.state.question = None;
        }
        Ok(())
    }

    /// Ends the game if anything has decided it. Returns whether it is over.
    #[inline]
    fn conclude(&mut self) -> Result<bool> {
        if std::mem::take(&mut self.run.board_changed) {
            self.claim_formations()?;
        }
        if self.run.elimination.is_some() || !self.run.claims.is_empty() {
            self.weigh_claims()?;
        }
        Ok(self.state.outcome.is_some())
    }

    fn claim_formations(&mut self) -> Result<()> {
        let rules = self.rules;
        for victory in rules.game_traits.iter().map(|attachment| &rules[attachment.id]) {
            let Some(formation) = &victory.wins_with else { continue };
            for seat in rules.seats() {
                if !formation.cells(self, seat, Part::default())?.is_empty() {
                    self.exercise(victory.about.span);
                    self.exercise(formation.text.span);
                    self.claim(Some(seat), victory.about.name.as_str().into());
                }
            }
        }
        Ok(())
    }

    fn weigh_claims(&mut self) -> Result<()> {
        let claims = std::mem::take(&mut self.run.claims);
        let standing: Vec<PlayerId> =
            self.rules.seats().filter(|seat| !self.state.eliminated.contains(seat)).collect();
        let one_team = standing.iter().all(|&seat| self.allied(seat, standing[0]));
        let (leaders, way) = match self.run.elimination.take().filter(|_| one_team) {
            Some(way) => (standing, way),
            None => {
                let Some((_, way)) = claims.iter().find(|(player, _)| player.is_some()).or(claims.last())
                else {
                    return Ok(());
                };
                (claims.iter().filter_map(|(player, _)| *player).collect(), way.clone())
            }
        };
        let mut winners: Vec<PlayerId> = self
            .rules
            .seats()
            .filter(|&seat| leaders.iter().any(|&leader| self.allied(seat, leader)))
            .collect();
        if winners.len() == self.rules.players.len()
            && winners.iter().any(|&seat| !self.allied(seat, winners[0]))
        {
            winners.clear();
        }
        self.note_flow(|play| match &winners[..] {
            [] => format!("The game is drawn: {way}."),
            _ => {
                let names: Vec<&String> = winners.iter().map(|&seat| &play.rules[seat].name).collect();
                format!("{} {}: {way}.", join(&names, "and"), if names.len() == 1 { "wins" } else { "win" })
            }
        });
        self.state.outcome = Some(Outcome { winners, way });
        for item in std::mem::take(&mut self.state.agenda) {
            if let Item::Walk(walk) = item {
                self.abandon(&walk)?;
            }
        }
        self.forget_gone();
        Ok(())
    }
}
