//! Learns from the beginnings of bots' games what a game's positions look like, so that those which are made
//! up for it are ones that could arise: no unit in a wall, no owner for a rock, no second king.

use super::bench::{Bench, Failure, Playout};
use super::trial::{Step, Trial};
use crate::board::CellSet;
use crate::pack::Rules;
use crate::playtest::bot_game::BotGame;
use crate::playtest::bots::Bot;
use crate::state::{CardId, PileId, Place, SeenBy, State};
use std::collections::BTreeSet;

const GAMES: u64 = 3;
/// The steps played in each game once it is set up, and the most with its set-up.
const STEPS: usize = 100;
const MOST_STEPS: usize = 1_000;
/// How many of each game's first phases are kept to build on.
const BASES: usize = 6;
/// How much more a token's move says about its kind than its standing somewhere does.
const MOVE_WEIGHT: usize = 50;

/// A position that bots reached as a phase began, with no window open.
pub(super) struct Base {
    pub trial: Trial,
    pub state: State,
}

#[derive(Default)]
pub(super) struct Survey {
    pub bases: Vec<Base>,
    /// The cells outside every zone in which no token was seen.
    pub ground: CellSet,
    /// The cards that were seen on the board.
    pub seen: BTreeSet<CardId>,
    /// Those of which one owner had two at once.
    pub repeated: BTreeSet<CardId>,
    /// The kind whose tokens do the moving, or else the commonest that players own.
    pub usual_kind: Option<usize>,
    /// What the bots ran into.
    pub failures: Vec<(Trial, Failure)>,
    owned_cards: BTreeSet<CardId>,
    owned_kinds: BTreeSet<usize>,
    neutral_kinds: BTreeSet<usize>,
    piled_kinds: BTreeSet<(usize, PileId)>,
    trodden: CellSet,
    /// For each kind, how much its owned tokens were about.
    activity: Vec<usize>,
}

impl Survey {
    pub fn new(bench: &mut Bench, seed: u64) -> Self {
        let rules = bench.rules.clone();
        let mut survey = Self { activity: vec![0; rules.kinds.len()], ..Self::default() };
        for number in 1..=GAMES {
            let trial = beginning(bench, seed, number);
            let playout = bench.replay(&trial);
            survey.add_bases(&trial, &playout);
            for (index, state) in playout.states.iter().enumerate() {
                survey.note_tokens(&rules, state, &playout.states[index.saturating_sub(1)]);
            }
            if let Some(failure) = playout.failure {
                survey.failures.push((Trial { start: trial.start, steps: playout.steps }, failure));
            }
        }
        survey.ground = ground(&rules, &survey.trodden);
        let board_kinds = rules.card_ids().filter(|&card| rules[card].layer.is_some());
        survey.usual_kind =
            board_kinds.map(|card| rules[card].kind).max_by_key(|&kind| survey.activity[kind]);
        survey
    }

    fn add_bases(&mut self, trial: &Trial, playout: &Playout) {
        let mut phases = Vec::new();
        for (index, state) in playout.states.iter().enumerate() {
            let phase = (state.turn.number, state.turn.phase);
            let is_at_rest =
                state.turn.phase.is_some() && state.question.is_none() && state.outcome.is_none();
            if is_at_rest && phases.len() < BASES && !phases.contains(&phase) {
                phases.push(phase);
                let trial = Trial { start: trial.start, steps: playout.steps[..index].to_vec() };
                self.bases.push(Base { trial, state: state.clone() });
            }
        }
    }

    fn note_tokens(&mut self, rules: &Rules, state: &State, before: &State) {
        let mut present = BTreeSet::new();
        for &id in state.tokens.alive() {
            let token = state.tokens.get(id);
            let kind = rules[token.card].kind;
            // While a window is open, a pile may be only a waiting room.
            if let Place::Pile(pile, _) = token.place
                && state.question.is_none()
            {
                self.piled_kinds.insert((kind, pile));
            }
            if token.place != Place::Board {
                continue;
            }
            self.seen.insert(token.card);
            self.trodden |= &state.tokens.cells(&rules.board, id);
            if !present.insert((token.card, token.owner)) {
                self.repeated.insert(token.card);
            }
            if token.owner.is_none() {
                self.neutral_kinds.insert(kind);
                continue;
            }
            self.owned_cards.insert(token.card);
            self.owned_kinds.insert(kind);
            if !before.tokens.is_alive(id) || before.tokens.get(id).place != Place::Board {
                self.activity[kind] += 1;
            } else if before.tokens.get(id).cell != token.cell {
                self.activity[kind] += MOVE_WEIGHT;
            }
            self.activity[kind] = self.activity[kind].max(1);
        }
    }

    /// Whether tokens of a card were seen, and never with an owner. One that was not seen goes by its kind.
    pub fn is_neutral(&self, rules: &Rules, card: CardId) -> bool {
        if self.seen.contains(&card) {
            return !self.owned_cards.contains(&card);
        }
        let kind = rules[card].kind;
        self.neutral_kinds.contains(&kind) && !self.owned_kinds.contains(&kind)
    }

    /// The pile from which a card is most likely to be played: a hand before an open pile, and never a deck.
    pub fn pile_for(&self, rules: &Rules, card: CardId) -> Option<PileId> {
        let is_hand = |pile: &PileId| matches!(rules[*pile].seen_by, SeenBy::Owner | SeenBy::Team);
        let all = (0..rules.piles.len()).map(PileId::new);
        let usual: Vec<PileId> =
            all.clone().filter(|&pile| self.piled_kinds.contains(&(rules[card].kind, pile))).collect();
        if usual.is_empty() && rules[card].layer.is_none() {
            return all.into_iter().find(is_hand);
        }
        let open = usual.iter().copied().find(|&pile| rules[pile].seen_by == SeenBy::All);
        usual.iter().copied().find(is_hand).or(open)
    }
}

/// The first commands of a game between bots.
fn beginning(bench: &mut Bench, seed: u64, number: u64) -> Trial {
    let bots = vec![Bot::Busy; bench.rules.players.len()];
    let mut steps = 0;
    let mut steps_after_set_up = 0;
    let played = BotGame::new(&bots, seed, number, true).play(&mut bench.referee, |reader| {
        steps += 1;
        if reader.state.turn.phase.is_some() {
            steps_after_set_up += 1;
        }
        Ok(steps_after_set_up > STEPS || steps > MOST_STEPS)
    });
    let mut trial = Trial::of_commands(played.start, &played.commands);
    if played.was_choosing {
        trial.steps.push(Step::Legal);
    }
    trial
}

fn ground(rules: &Rules, trodden: &CellSet) -> CellSet {
    let mut ground = rules.board.all().clone();
    for zone in &rules.zones {
        if !zone.cells.meets(trodden) {
            ground -= &zone.cells;
        }
    }
    if ground.is_empty() { rules.board.all().clone() } else { ground }
}
