//! Plays one game of training, and keeps the positions that the bot judges: those at the ends of turns.

use super::fit::{Entry, Position, Trace};
use crate::dice::Random;
use crate::game::{Error, Referee};
use crate::play::{Horizon, Reader};
use crate::playtest::bot_game::{BotGame, Ending, Onlooker, PlayedGame};
use crate::playtest::bots::Bot;
use crate::playtest::judging::{Count, Knowledge, Measurer, Outlook, Sketch, Viewpoint};
use crate::playtest::lookahead::{Lookahead, Scratch, Trial};
use crate::playtest::smart::Mind;
use crate::state::{Move, PlayerId, State};
use crate::text::Result;
use std::sync::Arc;

/// A game of training is given up after so many steps.
const LONGEST_GAME: usize = 3_000;

/// Who plays a seat.
#[derive(Clone)]
pub struct Entrant {
    pub bot: Bot,
    pub knowledge: Arc<Knowledge>,
    /// How often in 1,000 it plays any action at all.
    pub curiosity: usize,
}

/// Plays game `number` of those with a seed. `watch` sees each position with what is about to be played in
/// it.
pub fn play(
    referee: &mut Referee,
    entrants: &[Entrant],
    (seed, number): (u64, u64),
    watch: &mut Onlooker<'_>,
) -> Result<PlayedGame, Error> {
    let bots: Vec<Bot> = entrants.iter().map(|entrant| entrant.bot).collect();
    let mut game = BotGame::new(&bots, seed, number, false);
    game.minds =
        entrants.iter().map(|it| Mind::with_knowledge(Arc::clone(&it.knowledge), it.curiosity)).collect();
    game.watch = Some(watch);
    let mut steps = 0;
    let played = game.play(referee, |_| {
        steps += 1;
        Ok(steps > LONGEST_GAME)
    });
    match played.ending {
        Ending::Failed(error) => Err(error),
        _ => Ok(played),
    }
}

/// 1 if a player won, a half for a draw and 0 for a loss. `None` if the game was not finished.
pub fn result_for(played: &PlayedGame, player: PlayerId) -> Option<f32> {
    match &played.ending {
        Ending::Finished(outcome) if outcome.is_draw() => Some(0.5),
        Ending::Finished(outcome) => Some(f32::from(u8::from(outcome.winners.contains(&player)))),
        Ending::Unfinished | Ending::Failed(_) => None,
    }
}

/// Gathers a game's positions as one player judges them.
pub struct Tracer<'a> {
    outlook: &'a Outlook,
    player: PlayerId,
    positions: Vec<Position>,
    /// The turn that the last of them is from.
    turn: Option<u32>,
    sketch: Sketch,
    /// In a game with one team, the life that its foes have left, and the most that they have had.
    foes_life: f32,
    most_foes_life: f32,
    scratch: Scratch,
    random: Random,
}

impl<'a> Tracer<'a> {
    pub fn new(outlook: &'a Outlook, player: PlayerId, random: Random) -> Self {
        Self {
            outlook,
            player,
            positions: Vec::new(),
            turn: None,
            sketch: Sketch::default(),
            foes_life: 0.0,
            most_foes_life: 0.0,
            scratch: Scratch::new(),
            random,
        }
    }

    pub fn see(&mut self, reader: &mut Reader<'_>, moves: &[Move]) -> Result<()> {
        let rules = reader.rules;
        let state = reader.state;
        let Some(phase) = state.turn.phase else { return Ok(()) };
        if rules.is_real_time() {
            return self.keep(reader, state, state);
        }
        let [chosen, ..] = moves else { return Ok(()) };
        if state.phases_to_come(rules).any(|later| !rules[later].actions.is_empty()) {
            return Ok(());
        }
        let mut lookahead = Lookahead::new(reader, chosen.player, &mut self.random, &mut self.scratch);
        let start = Trial { state: state.clone(), horizon: Horizon::EndOfPhase };
        let Some(mut after) = lookahead.after(&start, chosen)? else { return Ok(()) };
        if !after.is_over() && !rules[chosen.action].ends_phase && rules[phase].limit.is_none() {
            return Ok(());
        }
        lookahead.settle(&mut after)?;
        if self.turn == Some(state.turn.number) {
            self.positions.pop();
            self.turn = None;
        }
        if after.state.outcome.is_none() {
            self.turn = Some(state.turn.number);
            self.keep(reader, state, &after.state)?;
        }
        Ok(())
    }

    /// Keeps a position as it is judged from an earlier one.
    fn keep(&mut self, reader: &mut Reader<'_>, from: &State, judged: &State) -> Result<()> {
        let viewpoint = Viewpoint::new(reader.rules, self.outlook, from, self.player);
        self.sketch.draw(&mut reader.on(judged), self.outlook)?;
        if let Some(side) = self.outlook.game_side {
            self.foes_life = self.sketch.pieces_of(side).iter().map(|piece| piece.life).sum();
            self.most_foes_life = self.most_foes_life.max(self.foes_life);
        }
        let mut totals =
            Totals { viewpoint: &viewpoint, of_features: vec![(0.0, 0.0); self.outlook.features.list.len()] };
        Measurer { board: &reader.rules.board, outlook: self.outlook, sketch: &self.sketch }
            .count_all(&mut totals);
        let mut entries = Vec::new();
        for (feature, &(lead, own_turn_lead)) in totals.of_features.iter().enumerate() {
            if lead != 0.0 || own_turn_lead != 0.0 {
                entries.push(Entry { feature: feature as u32, lead, own_turn_lead });
            }
        }
        self.positions.push(Position { lateness: viewpoint.lateness, entries });
        Ok(())
    }

    pub fn finish(mut self, played: &PlayedGame) -> Trace {
        /// Of a longer game, only the end is kept, so that it cannot crowd out the others.
        const MOST_POSITIONS: usize = 120;
        self.positions.drain(..self.positions.len().saturating_sub(MOST_POSITIONS));
        let result = result_for(played, self.player).map(|result| result.max(self.consolation()));
        Trace { positions: self.positions, result, weight: 1.0 }
    }

    /// A team that plays against the game may lose every time at first. It learns from how near it came.
    fn consolation(&self) -> f32 {
        const MOST: f32 = 0.4;
        if self.most_foes_life > 0.0 { MOST * (1.0 - self.foes_life / self.most_foes_life) } else { 0.0 }
    }
}

struct Totals<'a> {
    viewpoint: &'a Viewpoint,
    of_features: Vec<(f32, f32)>,
}

impl Count for Totals<'_> {
    fn add(&mut self, side: usize, feature: usize, amount: f32) {
        let signed = self.viewpoint.signs[side] * amount;
        self.of_features[feature].0 += signed;
        self.of_features[feature].1 += signed * self.viewpoint.turns[side];
    }
}
