//! One tree of a Monte Carlo search, grown from one guess at the position.
//!
//! Everyone who is not on the bot's team is taken to play against it. With no score, a node lists all its
//! actions, rollouts run to the end, and proven results are carried up. With a score, a node samples more
//! actions the more it is visited.
//!
//! The arithmetic keeps to the four operations and `sqrt`, which give the same bits on every machine.

use super::lookahead::{Lookahead, Trial, WON};
use super::random_bots::{busy_move, random_move};
use crate::dice::Random;
use crate::play::{Horizon, Moves, Play};
use crate::state::{Move, PlayerId};
use crate::text::Result;

/// The most actions that a node lists rather than samples.
pub(super) const MOST_LISTED: usize = 400;
/// The most actions in a rollout.
const ROLLOUT_WITH_SCORE: usize = 2;
const ROLLOUT_WITHOUT_SCORE: usize = 400;
/// How much a child gains by having been visited little.
const EXPLORATION_WITH_SCORE: f64 = 0.15;
const EXPLORATION_WITHOUT_SCORE: f64 = 0.7;

/// A tree stops growing at about this many bytes. They are estimated, so that it stops alike on every
/// machine.
const MOST_BYTES: usize = 128 << 20;
const BYTES_A_NODE: usize = 2_000;
const BYTES_A_TOKEN: usize = 80;
const BYTES_A_MOVE: usize = 200;

const ROOT: usize = 0;

/// The actions of a node that have no child yet.
struct Untried {
    /// The next to be tried is last.
    moves: Vec<Move>,
    /// Whether all the node's actions were listed, so that there are no more to sample.
    is_listed: bool,
}

impl Untried {
    /// For a node in which nobody can act.
    fn dead_end() -> Self {
        Self { moves: Vec::new(), is_listed: true }
    }
}

/// Its values are the bot's, from -1 to 1.
struct Node {
    trial: Trial,
    /// The action that led here.
    reached_by: Option<Move>,
    /// Who acts here, once that is known.
    mover: Option<PlayerId>,
    children: Vec<usize>,
    untried: Untried,
    visits: f64,
    /// The sum of the visits' values.
    total: f64,
    /// The value under the best play found so far.
    minimax: f64,
    is_proven: bool,
}

impl Node {
    fn new(trial: Trial, reached_by: Option<Move>) -> Self {
        Self {
            trial,
            reached_by,
            mover: None,
            children: Vec::new(),
            untried: Untried { moves: Vec::new(), is_listed: false },
            visits: 0.0,
            total: 0.0,
            minimax: 0.0,
            is_proven: false,
        }
    }

    fn last_mover(&self) -> Option<PlayerId> {
        self.reached_by.as_ref().map(|chosen| chosen.player)
    }

    /// Whether it has been visited enough to earn another sampled action.
    fn is_due_a_sample(&self) -> bool {
        let children = self.children.len() as f64;
        self.untried.moves.is_empty() && !self.untried.is_listed && children * children <= 4.0 * self.visits
    }

    /// 1 if whoever acts here is on the bot's side, and -1 if not.
    fn sign(&self, lookahead: &Lookahead<'_>) -> f64 {
        let rules = lookahead.rules;
        let is_ally = self.mover.is_none_or(|mover| rules[mover].team == rules[lookahead.player].team);
        if is_ally { 1.0 } else { -1.0 }
    }
}

/// One way down the tree.
struct Descent {
    /// The nodes passed, from the root.
    path: Vec<usize>,
    /// The score of the rollout, if it ended in a new node.
    score: Option<f64>,
}

pub(super) struct Tree {
    nodes: Vec<Node>,
    bytes: usize,
    /// Whether the game has a score of its own.
    has_score: bool,
    root_score: f64,
    /// The furthest that any of the root's actions moves the score.
    spread: f64,
    depends_on_chance: bool,
}

impl Tree {
    /// `is_listed` says that `moves` are all the actions that the bot has.
    pub fn new(lookahead: &mut Lookahead<'_>, guess: Trial, moves: &[Move], is_listed: bool) -> Result<Tree> {
        let mut settled = guess.clone();
        lookahead.settle(&mut settled)?;
        let score = lookahead.score(&mut settled)?;
        let depends_on_chance = guess.state.may_have_secrets(lookahead.rules);
        let mut root = Node::new(guess, None);
        root.mover = Some(lookahead.player);
        root.untried = Untried { moves: moves.iter().rev().cloned().collect(), is_listed };
        Ok(Tree {
            nodes: vec![root],
            bytes: 0,
            has_score: lookahead.rules.has_score(),
            root_score: if score.abs() < WON { score } else { 0.0 },
            spread: 0.0,
            depends_on_chance,
        })
    }

    /// Whether dice or hidden cards have had any part in it.
    pub fn depends_on_chance(&self) -> bool {
        self.depends_on_chance
    }

    /// Tries each of the root's actions once, which shows on what scale the scores differ.
    pub fn try_each_action(&mut self, lookahead: &mut Lookahead<'_>) -> Result<()> {
        let count = self.nodes[ROOT].untried.moves.len();
        let mut descents = Vec::with_capacity(count);
        for _ in 0..count {
            let descent = self.grow(lookahead)?;
            if let Some(score) = descent.score
                && score.abs() < WON
            {
                self.spread = self.spread.max((score - self.root_score).abs());
            }
            descents.push(descent);
        }
        // Each child has its value before the root is judged by them.
        for descent in &descents {
            self.back_up(lookahead, &descent.path[1..], descent.score);
        }
        self.back_up(lookahead, &[ROOT], None);
        self.nodes[ROOT].visits = count as f64;
        Ok(())
    }

    pub fn search(&mut self, lookahead: &mut Lookahead<'_>, iterations: u32) -> Result<()> {
        for _ in 0..iterations {
            if self.nodes[ROOT].is_proven || self.bytes > MOST_BYTES {
                break;
            }
            let descent = self.grow(lookahead)?;
            self.back_up(lookahead, &descent.path, descent.score);
        }
        Ok(())
    }

    /// What the tree makes of each of the root's actions, in the order that they were given.
    pub fn votes(&self) -> impl Iterator<Item = f64> + '_ {
        self.children(&self.nodes[ROOT]).map(|child| self.vote(child))
    }

    fn vote(&self, node: &Node) -> f64 {
        if self.has_score || node.is_proven {
            return self.value(node);
        }
        // An average of few rollouts is trusted the less.
        (self.value(node) - 0.5 / node.visits.sqrt()).max(-0.99)
    }

    fn children<'t>(&'t self, node: &'t Node) -> impl Iterator<Item = &'t Node> {
        node.children.iter().map(|&child| &self.nodes[child])
    }

    fn value(&self, node: &Node) -> f64 {
        if node.is_proven {
            return node.minimax;
        }
        let mean = node.total / node.visits;
        if self.has_score { (mean + 3.0 * node.minimax) / 4.0 } else { mean }
    }

    /// Brings a score into the range from -1 to 1. Only a result is worth either end.
    fn value_of_score(&self, score: f64) -> f64 {
        if score.abs() >= WON {
            return score.signum();
        }
        // A ratio, unlike `tanh`, is the same on every machine.
        let gain = (score - self.root_score) / (2.0 * self.spread).max(1.0);
        0.95 * gain / (1.0 + gain.abs())
    }

    /// Goes down to a node that is due a child, and makes that.
    fn grow(&mut self, lookahead: &mut Lookahead<'_>) -> Result<Descent> {
        let mut index = ROOT;
        let mut path = vec![ROOT];
        loop {
            if let Some(chosen) = self.next_untried(lookahead, index)? {
                let child = self.child_after(lookahead, index, chosen)?;
                let score = self.rollout(lookahead, &child)?;
                let child_index = self.nodes.len();
                let tokens = &child.trial.state.tokens;
                let cells = lookahead.rules.board.width() * lookahead.rules.board.height();
                self.bytes += BYTES_A_NODE
                    + tokens.alive().len() * BYTES_A_TOKEN
                    + 2 * tokens.layers() * cells as usize;
                self.nodes.push(child);
                self.nodes[index].children.push(child_index);
                path.push(child_index);
                return Ok(Descent { path, score: Some(score) });
            }
            let Some(child) = self.most_promising_child(lookahead, index) else {
                return Ok(Descent { path, score: None });
            };
            path.push(child);
            index = child;
        }
    }

    /// An action that a node has no child for, if it is due another.
    fn next_untried(&mut self, lookahead: &mut Lookahead<'_>, index: usize) -> Result<Option<Move>> {
        let node = &mut self.nodes[index];
        if index == ROOT || !node.is_due_a_sample() {
            return Ok(node.untried.moves.pop());
        }
        let known_mover = node.mover;
        let last_mover = node.last_mover().unwrap_or(lookahead.player);
        let found = lookahead.attempt(&mut node.trial, |play, random| match known_mover {
            Some(mover) => sample_another_action(play, mover, random),
            None => first_actions(play, last_mover, random),
        })?;
        node.untried = found.unwrap_or_else(Untried::dead_end);
        self.bytes += node.untried.moves.len() * BYTES_A_MOVE;
        let Some(next) = node.untried.moves.pop() else { return Ok(None) };
        node.mover = Some(next.player);
        let has_child =
            self.children(&self.nodes[index]).any(|child| child.reached_by.as_ref() == Some(&next));
        Ok(if has_child { None } else { Some(next) })
    }

    fn child_after(&self, lookahead: &mut Lookahead<'_>, parent: usize, chosen: Move) -> Result<Node> {
        let before = &self.nodes[parent].trial;
        let trial = match lookahead.after(before, &chosen)? {
            Some(trial) => trial,
            // Where a rule fails, play is taken to end as it stood.
            None => Trial { state: before.state.clone(), horizon: Horizon::Reached },
        };
        let mut child = Node::new(trial, Some(chosen));
        child.is_proven = child.trial.is_over();
        Ok(child)
    }

    /// Plays on from a new node at random, and gives the score there.
    fn rollout(&mut self, lookahead: &mut Lookahead<'_>, node: &Node) -> Result<f64> {
        let mut trial = node.trial.clone();
        if !trial.stops_with_phase() {
            let last_mover = node.last_mover().unwrap_or(lookahead.player);
            let length = if self.has_score { ROLLOUT_WITH_SCORE } else { ROLLOUT_WITHOUT_SCORE };
            lookahead.attempt(&mut trial, |play, random| play_at_random(play, last_mover, length, random))?;
        }
        lookahead.settle(&mut trial)?;
        if trial.state.dice != self.nodes[ROOT].trial.state.dice {
            self.depends_on_chance = true;
        }
        lookahead.score(&mut trial)
    }

    /// The unproven child most worth another visit.
    fn most_promising_child(&self, lookahead: &Lookahead<'_>, index: usize) -> Option<usize> {
        let node = &self.nodes[index];
        let sign = node.sign(lookahead);
        let weight = if self.has_score { EXPLORATION_WITH_SCORE } else { EXPLORATION_WITHOUT_SCORE };
        let exploration = weight * node.visits.sqrt().sqrt();
        let promise = |child: usize| {
            let child = &self.nodes[child];
            sign * self.value(child) + exploration / child.visits.sqrt()
        };
        let unproven = node.children.iter().copied().filter(|&child| !self.nodes[child].is_proven);
        unproven.max_by(|&a, &b| promise(a).total_cmp(&promise(b)))
    }

    /// Counts a visit to each node of a path. With no score, it is worth what the last node already was.
    fn back_up(&mut self, lookahead: &Lookahead<'_>, path: &[usize], score: Option<f64>) {
        let leaf = path[path.len() - 1];
        if let Some(score) = score {
            self.nodes[leaf].minimax = self.value_of_score(score);
        }
        let value = self.nodes[leaf].minimax;
        for &index in path.iter().rev() {
            let sign = self.nodes[index].sign(lookahead);
            let minimax = self.minimax(index, sign);
            let is_proven = self.is_proven(index, sign);
            let node = &mut self.nodes[index];
            node.visits += 1.0;
            node.total += value;
            node.minimax = minimax;
            node.is_proven = is_proven;
        }
    }

    /// A node's value if whoever acts there takes the child that is best for them.
    fn minimax(&self, index: usize, sign: f64) -> f64 {
        let node = &self.nodes[index];
        let Some(mut best) = self.children(node).map(|child| sign * child.minimax).reduce(f64::max) else {
            return node.minimax;
        };
        // Since the bot's side can end the phase, it need do no worse than it stands.
        if node.trial.stops_with_phase() && index != ROOT && sign > 0.0 {
            best = best.max(node.minimax);
        }
        sign * best
    }

    /// Whether more visits could teach nothing: whoever acts has a sure win, or every action is proven.
    fn is_proven(&self, index: usize, sign: f64) -> bool {
        let node = &self.nodes[index];
        if node.is_proven || self.children(node).any(|child| child.is_proven && sign * child.minimax == 1.0) {
            return true;
        }
        let has_all_children = node.untried.is_listed && node.untried.moves.is_empty();
        has_all_children && self.children(node).all(|child| child.is_proven)
    }
}

/// The actions to begin a node with: all of them in a game with no score, if they are few enough, and
/// otherwise one at random.
fn first_actions(play: &mut Play<'_>, last_mover: PlayerId, random: &mut Random) -> Result<Untried> {
    let Some(chosen) = next_random_move(play, last_mover, random)? else { return Ok(Untried::dead_end()) };
    let mut listed = Moves::default();
    if !play.rules.has_score() && play.reader().list_moves(chosen.player, MOST_LISTED, &mut listed)? {
        return Ok(Untried { moves: shuffled(&listed, random), is_listed: true });
    }
    Ok(Untried { moves: vec![chosen], is_listed: false })
}

fn sample_another_action(play: &mut Play<'_>, mover: PlayerId, random: &mut Random) -> Result<Untried> {
    match busy_move(&mut play.reader(), mover, random)? {
        Some(chosen) => Ok(Untried { moves: vec![chosen], is_listed: false }),
        None => Ok(Untried::dead_end()),
    }
}

fn play_at_random(
    play: &mut Play<'_>,
    mut last_mover: PlayerId,
    most_actions: usize,
    random: &mut Random,
) -> Result<()> {
    for _ in 0..most_actions {
        let Some(chosen) = next_random_move(play, last_mover, random)? else { break };
        play.perform(&chosen)?;
        play.proceed()?;
        last_mover = chosen.player;
    }
    Ok(())
}

/// An action for whoever is next after `last_mover` and has one, moving the clock if nobody does.
fn next_random_move(play: &mut Play<'_>, last_mover: PlayerId, random: &mut Random) -> Result<Option<Move>> {
    const MOST_WAITS: usize = 8;
    let seats = play.rules.players.len();
    let next_seat = last_mover.index() + 1;
    for _ in 0..MOST_WAITS {
        let to_act = play.to_act();
        for player in (next_seat..seats).chain(0..next_seat).map(PlayerId::new) {
            if to_act.contains(&player)
                && let Some(chosen) = random_move(&mut play.reader(), player, random)?
            {
                return Ok(Some(chosen));
            }
        }
        if to_act.is_empty() {
            break;
        }
        let Some(expiry) = play.state.next_expiry() else { break };
        play.wait_until(expiry)?;
    }
    Ok(None)
}

pub(super) fn shuffled(moves: &Moves, random: &mut Random) -> Vec<Move> {
    let mut all: Vec<Move> = moves.iter().collect();
    random.shuffle(&mut all);
    all
}
