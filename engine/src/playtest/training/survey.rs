//! Finds out what a game's stats, zones and actions are for, by watching some games.

use super::experiments::{Sample, destinations, find_stats};
use crate::board::CellSet;
use crate::dice::Random;
use crate::game::{Referee, Watch};
use crate::pack::Rules;
use crate::playtest::judging::{Roles, usual_figure};
use crate::playtest::smart::pieces_named;
use crate::state::{ActionId, Move, Place, State, TokenId, Value, ZoneId};
use std::collections::BTreeSet;
use std::sync::Arc;

/// How many attacks, and how many moves, are kept from each game.
const SAMPLES: usize = 8;

/// What was seen in one game, or in several.
#[derive(Default)]
pub struct Observations {
    attacks: Vec<Sample>,
    moves: Vec<Sample>,
    played: BTreeSet<ActionId>,
    aimed_at_enemies: BTreeSet<ActionId>,
    stood_on: CellSet,
    /// For each kind of card, how often a token of it changed cells.
    steps: Vec<usize>,
    changed_edges: BTreeSet<usize>,
    /// The round that each game got to.
    rounds: Vec<u32>,
    last: Option<(State, Option<Move>)>,
    attacks_seen: usize,
    moves_seen: usize,
}

impl Observations {
    pub fn see(&mut self, rules: &Rules, state: &State, moves: &[Move], random: &mut Random) {
        self.rounds = vec![state.turn.round];
        if let Some((before, chosen)) = self.last.take() {
            self.see_change(rules, before, chosen, state, random);
        }
        for chosen in moves {
            self.played.insert(chosen.action);
            let is_enemy = |&id: &TokenId| match state.tokens.get(id).owner {
                Some(owner) => rules[owner].team != rules[chosen.player].team,
                None => rules.players.iter().all(|player| player.team == rules.players[0].team),
            };
            for position in 0..chosen.values.len() {
                let named = pieces_named(state, &chosen.values[position..=position]);
                let layer = |id: TokenId| rules[state.tokens.get(id).card].layer;
                // What lies under a cell that a piece moves to is not aimed at.
                let is_aimed_at = |id: &TokenId| {
                    !matches!(chosen.values[position], Value::Cell(_))
                        || actor_of(state, chosen).is_none_or(|actor| layer(actor) == layer(*id))
                };
                if let Some(target) = named.into_iter().filter(is_enemy).find(is_aimed_at) {
                    self.aimed_at_enemies.insert(chosen.action);
                    let actor = actor_of(state, chosen).and_then(|id| state.tokens.get(id).cell);
                    let sample = Sample {
                        state: state.clone(),
                        chosen: chosen.clone(),
                        actor,
                        position,
                        target: Some(target),
                    };
                    keep_some(&mut self.attacks, &mut self.attacks_seen, sample, random);
                    break;
                }
            }
        }
        self.last = Some((state.clone(), moves.first().cloned()));
    }

    fn see_change(
        &mut self,
        rules: &Rules,
        before: State,
        chosen: Option<Move>,
        after: &State,
        random: &mut Random,
    ) {
        self.steps.resize(rules.kinds.len(), 0);
        for token in after.tokens.alive().iter().map(|&id| after.tokens.get(id)) {
            let was = before.tokens.get(token.id);
            if let (Place::Board, Some(cell)) = (token.place, token.cell) {
                self.stood_on.insert(cell);
                if before.tokens.is_alive(token.id) && was.place == Place::Board && was.cell != token.cell {
                    self.steps[rules[token.card].kind] += 1;
                }
            }
        }
        for (kind, edges) in after.ground().edges.iter().enumerate() {
            if *edges != before.ground().edges[kind] {
                self.changed_edges.insert(kind);
            }
        }
        if let Some(chosen) = chosen
            && let Some(id) = actor_of(&before, &chosen)
            && let Some(position) = chosen.values.iter().rposition(|value| matches!(value, Value::Cell(_)))
            && after.tokens.get(id).cell.map(Value::Cell).as_ref() == Some(&chosen.values[position])
        {
            let sample =
                Sample { actor: before.tokens.get(id).cell, state: before, chosen, position, target: None };
            keep_some(&mut self.moves, &mut self.moves_seen, sample, random);
        }
    }

    pub fn add(&mut self, other: Observations) {
        self.attacks.extend(other.attacks);
        self.moves.extend(other.moves);
        self.played.extend(other.played);
        self.aimed_at_enemies.extend(other.aimed_at_enemies);
        self.stood_on = &self.stood_on | &other.stood_on;
        self.steps.resize(self.steps.len().max(other.steps.len()), 0);
        for (total, steps) in self.steps.iter_mut().zip(other.steps) {
            *total += steps;
        }
        self.changed_edges.extend(other.changed_edges);
        self.rounds.extend(other.rounds);
    }

    pub fn roles(mut self, rules: &Arc<Rules>, watch: &Option<Arc<dyn Watch>>) -> Roles {
        let mut roles = Roles::guessed(rules);
        let mut referee = Referee::new(Arc::clone(rules), watch.clone());
        find_stats(&self.attacks, &self.moves, &mut roles, &mut referee, watch);
        roles.usual_life = usual_figure(rules, &roles.life);
        roles.usual_harm = roles.harm.map_or(roles.usual_life / 2.0, |stat| usual_figure(rules, &[stat]));

        let mut ranges = Vec::new();
        for sample in &self.attacks {
            let target = sample.target.and_then(|id| sample.state.tokens.get(id).cell);
            ranges.extend(sample.actor.zip(target).map(|(from, to)| rules.board.distance(from, to)));
        }
        roles.usual_range = percentile(&mut ranges, 75).unwrap_or(1).max(1) as f32;
        let destinations: Vec<CellSet> =
            self.moves.iter().map(|sample| destinations(&mut referee, sample)).collect();
        let mut speeds = Vec::new();
        for (sample, cells) in self.moves.iter().zip(&destinations) {
            speeds.extend(
                sample.actor.and_then(|from| cells.iter().map(|to| rules.board.distance(from, to)).max()),
            );
        }
        roles.usual_speed = percentile(&mut speeds, 50).unwrap_or(1).max(1) as f32;

        let all_steps: usize = self.steps.iter().sum();
        let is_fixed = |&kind: &usize| rules.kinds[kind].layer.is_some() && 40 * self.steps[kind] < all_steps;
        roles.fixed_kinds = (0..self.steps.len()).filter(is_fixed).collect();
        roles.walls = self.walls(rules, &destinations);
        roles.barriers =
            (0..rules.edge_kinds.len()).filter(|&kind| self.is_barrier(rules, kind, &destinations)).collect();
        roles.peaceful_actions = self.played.difference(&self.aimed_at_enemies).copied().collect();
        if rules.is_real_time() {
            roles.ends_on_time = rules.map.timers.iter().any(|timer| timer.owner.is_none());
        } else {
            let longest = percentile(&mut self.rounds, 90).unwrap_or(1);
            let as_long = self.rounds.iter().filter(|&&round| round == longest).count();
            roles.length = longest.max(1) as f32;
            roles.ends_on_time = self.rounds.last() == Some(&longest) && 4 * as_long >= self.rounds.len();
        }
        roles
    }

    /// The zones that no token stood in or could go to, though pieces came up to much of them.
    fn walls(&self, rules: &Rules, destinations: &[CellSet]) -> Vec<ZoneId> {
        const SMALLEST: usize = 7;
        let open = destinations.iter().fold(self.stood_on.clone(), |all, cells| &all | cells);
        let beside = rules.board.within(&open, 1);
        let mut walled = CellSet::EMPTY;
        for cells in rules.zones.iter().map(|zone| &zone.cells) {
            if cells.len() >= SMALLEST && !cells.meets(&open) && 4 * (cells & &beside).len() >= cells.len() {
                walled = &walled | cells;
            }
        }
        let is_wall = |cells: &CellSet| !cells.is_empty() && (cells - &walled).is_empty();
        (0..rules.zones.len()).map(ZoneId::new).filter(|&zone| is_wall(&rules[zone].cells)).collect()
    }

    /// Whether a kind of edge stays put, and pieces beside one could seldom get to the other side.
    fn is_barrier(&self, rules: &Rules, kind: usize, destinations: &[CellSet]) -> bool {
        let board = &rules.board;
        let mut met = 0;
        let mut crossed = 0;
        for (sample, cells) in self.moves.iter().zip(destinations) {
            let Some(from) = sample.actor else { continue };
            for to in board.shape().sides().iter().filter_map(|&side| board.step(from, side)) {
                if sample.state.ground().edges[kind].contains(board, from, to) {
                    met += 1;
                    crossed += usize::from(cells.contains(to));
                }
            }
        }
        !self.changed_edges.contains(&kind) && met >= 4 && 4 * crossed < met
    }
}

/// The player's own piece that an action is played with.
fn actor_of(state: &State, chosen: &Move) -> Option<TokenId> {
    let mut named = pieces_named(state, &chosen.values).into_iter().chain(state.active_token());
    named.find(|&id| state.tokens.get(id).owner == Some(chosen.player))
}

/// Keeps an even sample of all that have been seen.
fn keep_some(kept: &mut Vec<Sample>, seen: &mut usize, sample: Sample, random: &mut Random) {
    *seen += 1;
    if kept.len() < SAMPLES {
        kept.push(sample);
    } else if let Some(old) = kept.get_mut(random.below(*seen)) {
        *old = sample;
    }
}

fn percentile(figures: &mut [u32], percent: usize) -> Option<u32> {
    figures.sort_unstable();
    figures.get(figures.len() * percent / 100).copied()
}
