//! Monte Carlo tree search.
//!
//! Each tree grows from one guess at the dice and the hidden cards, and several vote if those matter.
//! Everyone who is not on the bot's team is taken to play against it. With no score, a node lists all its
//! actions, rollouts run to the end, and proven results are carried up. With a score, a node samples more
//! actions the more it is visited, and a phase that can be ended at will is searched only to its end, since
//! scores from different turns do not compare.

use super::bots::Scratch;
use super::lookahead::{Line, Lookahead, WON};
use super::{Bot, greedy};
use crate::dice::Random;
use crate::play::{Moves, Play};
use crate::state::{Move, PlayerId};
use crate::text::Result;

/// The usual iterations, and the most actions in a rollout: with a score, and with none.
const SCORED: (u32, usize) = (120, 2);
const UNSCORED: (u32, usize) = (2_000, 400);
const TREES: u32 = 3;
/// The most actions that a node lists rather than samples.
const MOST_LISTED: usize = 400;

struct Node {
    line: Line,
    /// The action that led here.
    by: Option<Move>,
    mover: Option<PlayerId>,
    children: Vec<usize>,
    /// The actions that have no child yet, and whether there are no others.
    untried: Vec<Move>,
    is_listed: bool,
    visits: f64,
    /// Values are the bot's, from -1 to 1: the total of the visits, and the best play's.
    total: f64,
    minimax: f64,
    is_proven: bool,
}

struct Tree {
    nodes: Vec<Node>,
    /// The score at the root, and how far its actions move it.
    level: f64,
    spread: f64,
    /// Whether chance has had any part in it.
    is_chancy: bool,
}

/// An action for whoever is next after `last` and has one, moving the clock if nobody does.
fn next_move(
    play: &mut Play<'_>,
    last: PlayerId,
    random: &mut Random,
    scratch: &mut Scratch,
) -> Result<Option<Move>> {
    const MOST_WAITS: usize = 8;
    for _ in 0..MOST_WAITS {
        let to_act = play.to_act();
        for player in play.seats_from(last).skip(1).chain([last]).filter(|seat| to_act.contains(seat)) {
            if let Some(chosen) = Bot::Random.pick(play, player, random, scratch)? {
                return Ok(Some(chosen));
            }
        }
        let Some(next) = play.state.next_expiry().filter(|_| !to_act.is_empty()) else { break };
        play.wait_until(next)?;
    }
    Ok(None)
}

impl Node {
    fn new(line: Line, by: Option<Move>) -> Self {
        let (children, untried) = (vec![], vec![]);
        Self {
            line,
            by,
            mover: None,
            children,
            untried,
            is_listed: false,
            visits: 0.0,
            total: 0.0,
            minimax: 0.0,
            is_proven: false,
        }
    }

    fn value(&self, is_scored: bool) -> f64 {
        match self.total / self.visits {
            _ if self.is_proven => self.minimax,
            mean if is_scored => (mean + 3.0 * self.minimax) / 4.0,
            mean => mean,
        }
    }
}

impl Tree {
    fn new(look: &mut Lookahead<'_>, line: Line, moves: &[Move], is_listed: bool) -> Result<Tree> {
        let mut root = Node::new(line, None);
        (root.mover, root.untried, root.is_listed) =
            (Some(look.player), moves.iter().rev().cloned().collect(), is_listed);
        let mut settled = root.line.clone();
        look.settle(&mut settled)?;
        let level = look.score(&mut settled).map(|score| if score.abs() < WON { score } else { 0.0 })?;
        let is_chancy = root.line.state.may_have_secrets(look.rules);
        Ok(Tree { nodes: vec![root], level, spread: 0.0, is_chancy })
    }

    /// 1 for those on the bot's side, and -1 for the rest.
    fn sign(look: &Lookahead<'_>, mover: Option<PlayerId>) -> f64 {
        if mover.is_none_or(|mover| look.rules[mover].team == look.rules[look.player].team) {
            1.0
        } else {
            -1.0
        }
    }

    /// Plays on from a new node at random, and gives the score there.
    fn rollout(&mut self, look: &mut Lookahead<'_>, node: &Node) -> Result<f64> {
        let (mut line, last) = (node.line.clone(), node.by.as_ref().map_or(look.player, |by| by.player));
        let length = if look.rules.has_score() { SCORED.1 } else { UNSCORED.1 };
        if line.horizon.is_none() {
            look.work(&mut line, |play, random| {
                let (mut scratch, mut last) = (Scratch::default(), last);
                for _ in 0..length {
                    let Some(chosen) = next_move(play, last, random, &mut scratch)? else { break };
                    play.perform(&chosen).and_then(|()| play.proceed())?;
                    last = chosen.player;
                }
                Ok(())
            })?;
        }
        look.settle(&mut line)?;
        self.is_chancy |= line.state.dice != self.nodes[0].line.state.dice;
        look.score(&mut line)
    }

    fn worth(&self, score: f64) -> f64 {
        // Only a result is worth 1 or -1. A ratio, unlike `tanh`, is the same on every machine.
        let gain = (score - self.level) / (2.0 * self.spread).max(1.0);
        if score.abs() >= WON { score.signum() } else { 0.95 * gain / (1.0 + gain.abs()) }
    }

    /// An action that a node has no child for, if it is due another.
    fn untried(&mut self, look: &mut Lookahead<'_>, at: usize) -> Result<Option<Move>> {
        let node = &self.nodes[at];
        let is_due = (node.children.len() * node.children.len()) as f64 <= 4.0 * node.visits;
        if !node.untried.is_empty() || node.is_listed || !is_due || at == 0 {
            return Ok(self.nodes[at].untried.pop());
        }
        let (known, node) = (node.mover, &mut self.nodes[at]);
        let (last, lists) = (node.by.as_ref().map_or(look.player, |by| by.player), !look.rules.has_score());
        let found = look.work(&mut node.line, |play, random| {
            let mut scratch = Scratch::default();
            let chosen = match known {
                Some(mover) => Bot::Busy.pick(play, mover, random, &mut scratch)?,
                None => next_move(play, last, random, &mut scratch)?,
            };
            let Some(chosen) = chosen else { return Ok((vec![], true)) };
            let is_listed = lists
                && known.is_none()
                && play.list_moves(chosen.player, MOST_LISTED, &mut scratch.moves)?;
            Ok((if is_listed { shuffled(&scratch.moves, random) } else { vec![chosen] }, is_listed))
        })?;
        (node.untried, node.is_listed) = found.unwrap_or((vec![], true));
        node.mover = node.untried.first().map(|chosen| chosen.player).or(known);
        let next = node.untried.pop();
        Ok(next.filter(|next| {
            self.nodes[at].children.iter().all(|&child| self.nodes[child].by.as_ref() != Some(next))
        }))
    }

    /// The child most worth another visit.
    fn select(&self, look: &Lookahead<'_>, at: usize) -> Option<usize> {
        let (node, is_scored) = (&self.nodes[at], look.rules.has_score());
        let (sign, daring) =
            (Self::sign(look, node.mover), if is_scored { 0.15 } else { 0.7 } * node.visits.sqrt().sqrt());
        let promise = |&child: &usize| {
            sign * self.nodes[child].value(is_scored) + daring / self.nodes[child].visits.sqrt()
        };
        let open = node.children.iter().copied().filter(|&child| !self.nodes[child].is_proven);
        open.max_by(|a, b| promise(a).total_cmp(&promise(b)))
    }

    /// Goes down to a node that is due a child, and makes that. Gives the path, and the score found.
    fn grow(&mut self, look: &mut Lookahead<'_>) -> Result<(Vec<usize>, Option<f64>)> {
        let mut path = vec![0];
        loop {
            let at = path[path.len() - 1];
            if let Some(chosen) = self.untried(look, at)? {
                // Where a rule fails, the line is taken to end as it stood.
                let failed = || Line { horizon: Some(true), ..self.nodes[at].line.clone() };
                let mut child = Node::new(
                    look.after(&self.nodes[at].line, &chosen)?.unwrap_or_else(failed),
                    Some(chosen),
                );
                let score = self.rollout(look, &child)?;
                child.is_proven = child.line.is_over();
                path.push(self.nodes.len());
                self.nodes[at].children.push(path[path.len() - 1]);
                self.nodes.push(child);
                return Ok((path, Some(score)));
            }
            match self.select(look, at) {
                Some(child) => path.push(child),
                None => return Ok((path, None)),
            }
        }
    }

    fn back_up(&mut self, look: &Lookahead<'_>, path: &[usize], score: Option<f64>) {
        let leaf = path[path.len() - 1];
        let value = score.map_or(self.nodes[leaf].minimax, |score| self.worth(score));
        self.nodes[leaf].minimax = value;
        for &at in path.iter().rev() {
            let (node, sign) = (&self.nodes[at], Self::sign(look, self.nodes[at].mover));
            let children = || node.children.iter().map(|&child| &self.nodes[child]);
            // Whoever can end the phase need do no worse than they stand.
            let stands = (node.line.horizon.is_some() && at != 0).then_some(sign * node.minimax);
            let best = children()
                .map(|child| sign * child.minimax)
                .chain(stands.filter(|_| sign > 0.0))
                .reduce(f64::max);
            let is_won = children().any(|child| child.is_proven && sign * child.minimax == 1.0);
            let is_spent =
                node.is_listed && node.untried.is_empty() && children().all(|child| child.is_proven);
            let node = &mut self.nodes[at];
            (node.visits, node.total) = (node.visits + 1.0, node.total + value);
            (node.minimax, node.is_proven) =
                (best.map_or(node.minimax, |best| sign * best), node.is_proven || is_won || is_spent);
        }
    }

    /// Tries each of the root's actions once, which shows on what scale the scores differ.
    fn open(&mut self, look: &mut Lookahead<'_>) -> Result<()> {
        let first: Vec<_> =
            (0..self.nodes[0].untried.len()).map(|_| self.grow(look)).collect::<Result<_>>()?;
        let gains = first.iter().filter_map(|(_, score)| score.filter(|score| score.abs() < WON));
        self.spread = gains.map(|score| (score - self.level).abs()).fold(0.0, f64::max);
        // Each child has its value before the root is judged by them.
        first.iter().for_each(|(path, score)| self.back_up(look, &path[1..], *score));
        self.back_up(look, &[0], None);
        self.nodes[0].visits = first.len() as f64;
        Ok(())
    }

    fn search(&mut self, look: &mut Lookahead<'_>, iterations: u32) -> Result<()> {
        for _ in 0..iterations {
            if self.nodes[0].is_proven {
                break;
            }
            let (path, score) = self.grow(look)?;
            self.back_up(look, &path, score);
        }
        Ok(())
    }

    /// What the tree makes of each of the root's actions.
    fn votes(&self, is_scored: bool) -> impl Iterator<Item = f64> + '_ {
        self.nodes[0].children.iter().map(move |&child| match &self.nodes[child] {
            // An average of few rollouts is trusted the less.
            child if !is_scored && !child.is_proven => {
                (child.value(false) - 0.5 / child.visits.sqrt()).max(-0.99)
            }
            child => child.value(is_scored),
        })
    }
}

fn shuffled(moves: &Moves, random: &mut Random) -> Vec<Move> {
    let mut all: Vec<Move> = moves.iter().collect();
    (1..all.len()).rev().for_each(|last| all.swap(last, random.below(last + 1)));
    all
}

pub(super) fn choose(
    look: &mut Lookahead<'_>,
    play: &mut Play<'_>,
    iterations: Option<u32>,
) -> Result<Option<Move>> {
    let (rules, is_scored) = (look.rules, look.rules.has_score());
    let budget = iterations.unwrap_or(if is_scored { SCORED.0 } else { UNSCORED.0 });
    let is_listed = !is_scored && play.list_moves(look.player, MOST_LISTED, &mut look.scratch.moves)?;
    let mut moves = match is_listed {
        true => shuffled(&look.scratch.moves, look.random),
        false => play
            .looking(|play| greedy::sample(play, look.player, (2 * budget.isqrt()) as usize, look.random))?,
    };
    if moves.len() < 2 {
        return Ok(moves.pop());
    }
    let can_end =
        play.state.turn.phase.is_none_or(|phase| rules[phase].actions.iter().any(|&id| rules[id].is_idle()));
    let share = (budget / TREES).saturating_sub(moves.len() as u32);
    let mut votes = vec![0.0; moves.len()];
    for number in 0..TREES {
        let line = look.guess(play.state, is_scored && can_end);
        let mut tree = Tree::new(look, line, &moves, is_listed)?;
        tree.open(look)?;
        tree.search(look, share)?;
        let is_enough = number == 0 && !tree.is_chancy;
        if is_enough {
            tree.search(look, budget.saturating_sub(share + moves.len() as u32))?;
        }
        votes.iter_mut().zip(tree.votes(is_scored)).for_each(|(total, vote)| *total += vote);
        if is_enough {
            break;
        }
    }
    let best = (0..moves.len())
        .map(|at| (votes[at], look.random.bits(), at))
        .reduce(|a, b| if b > a { b } else { a });
    Ok(best.map(|(.., at)| moves.swap_remove(at)))
}
