//! The bots. Each sees only its own player's view, and draws on its own generator, never the game's dice.

use super::lookahead::Lookahead;
use super::{greedy, mcts};
use crate::dice::Random;
use crate::game::{Error, Game, Referee};
use crate::play::{Moves, Play, Run};
use crate::state::{ActionId, Move, PlayerId, State, Viewer};
use crate::text::{Problem, Result, did_you_mean, normal};
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bot {
    /// Evenly among action names, then evenly at each choice.
    Random,
    /// Like `Random`, but it seldom ends a phase or passes while there is something else to do.
    Busy,
    /// Lists every whole action and picks one evenly.
    Uniform,
    /// The best by the game's score of so many sampled actions, or of the usual number.
    Greedy(Option<u32>),
    /// A tree search of so many iterations, or of the usual number.
    Mcts(Option<u32>),
}

/// Room for a bot to work in, kept from one decision to the next.
#[derive(Default)]
pub(super) struct Scratch {
    pub moves: Moves,
    pub run: Run,
}

/// The most whole actions that may be listed.
const MOST_MOVES: usize = 1_000_000;

impl std::fmt::Display for Bot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (name, budget) = match *self {
            Bot::Random => ("random", None),
            Bot::Busy => ("busy", None),
            Bot::Uniform => ("uniform", None),
            Bot::Greedy(budget) => ("greedy", budget),
            Bot::Mcts(budget) => ("mcts", budget),
        };
        write!(f, "{name}{}", budget.map_or(String::new(), |budget| format!(":{budget}")))
    }
}

impl Bot {
    pub const ALL: [Bot; 5] = [Bot::Random, Bot::Busy, Bot::Uniform, Bot::Greedy(None), Bot::Mcts(None)];

    /// Reads a name, which for `greedy` and `mcts` may have a budget after it: `mcts:500`.
    pub fn parse(text: &str) -> Result<Bot, Error> {
        const LARGEST_BUDGET: u32 = 100_000;
        let (name, budget) = text.split_once(':').map_or((text, None), |(name, budget)| (name, Some(budget)));
        let bot = Self::ALL.into_iter().find(|bot| bot.to_string() == normal(name)).ok_or_else(|| {
            Problem::new(format!("there is no bot `{name}`"))
                .hint(did_you_mean(name, Self::ALL.map(|bot| bot.to_string())))
        })?;
        let size = budget
            .and_then(|budget| budget.trim().parse().ok())
            .filter(|size| (1..=LARGEST_BUDGET).contains(size));
        match (bot, budget, size) {
            (_, None, _) => Ok(bot),
            (Bot::Greedy(_), _, Some(_)) => Ok(Bot::Greedy(size)),
            (Bot::Mcts(_), _, Some(_)) => Ok(Bot::Mcts(size)),
            _ => Err(Error::message(format!(
                "`{text}` is not a bot; `greedy` and `mcts` take a budget from 1 to {LARGEST_BUDGET}, as in `mcts:500`"
            ))),
        }
    }

    /// Whether it tries to win.
    pub fn searches(self) -> bool {
        matches!(self, Bot::Greedy(_) | Bot::Mcts(_))
    }

    /// The words of the bot's action for a player, or `None` if they have none.
    pub fn suggest(
        self,
        game: &mut Game,
        player: PlayerId,
        random: &mut Random,
    ) -> Result<Option<Vec<String>>, Error> {
        let (referee, state) = game.table();
        self.spell_choice(referee, state, player, random)
    }

    /// The same as work for another thread, which needs nothing more of the game.
    pub fn ponder(
        self,
        game: &mut Game,
        player: PlayerId,
        mut random: Random,
    ) -> impl FnOnce() -> Result<Option<Vec<String>>, Error> + Send + use<> {
        let (referee, state) = game.table();
        let (rules, watch) = (referee.rules().clone(), referee.watch());
        move || self.spell_choice(&mut Referee::new(rules, watch), state, player, &mut random)
    }

    fn spell_choice(
        self,
        referee: &mut Referee,
        mut state: State,
        player: PlayerId,
        random: &mut Random,
    ) -> Result<Option<Vec<String>>, Error> {
        referee.run(&mut state, false, None, |play| {
            Ok(self
                .choose(play, player, random, &mut Scratch::default())?
                .map(|chosen| play.speaker().spell(&chosen, true)))
        })
    }

    #[inline]
    pub(super) fn choose(
        self,
        play: &mut Play<'_>,
        player: PlayerId,
        random: &mut Random,
        scratch: &mut Scratch,
    ) -> Result<Option<Move>> {
        /// How often a bot tries again when a secret rules out what it chose.
        const TRIES: usize = 20;
        if !play.state.may_have_secrets(play.rules) {
            return self.pick(play, player, random, scratch);
        }
        let mut view = play.state.view(play.rules, Viewer::Player(player));
        for _ in 0..TRIES {
            let Some(chosen) = self.pick(&mut play.on(&mut view), player, random, scratch)? else { break };
            if play.accepts(&chosen)? {
                return Ok(Some(chosen));
            }
        }
        // Like a person who is refused again and again, it ends up with whatever is allowed.
        Bot::Random.pick(play, player, random, scratch)
    }

    #[inline]
    pub(super) fn pick(
        self,
        play: &mut Play<'_>,
        player: PlayerId,
        random: &mut Random,
        scratch: &mut Scratch,
    ) -> Result<Option<Move>> {
        /// How often the busy bot treats ending a phase like any other action: one time in so many.
        const IDLE: usize = 8;
        let (rules, offered) = (play.rules, play.on_offer());
        match self {
            Bot::Uniform => {
                list_all(play, player, &mut scratch.moves)?;
                Ok(scratch.moves.get(random.below(scratch.moves.len())))
            }
            Bot::Busy if random.below(IDLE) != 0 => play.looking(|play| {
                let (idle, busy) =
                    offered.iter().copied().partition(|&id| rules[id].ends_phase || rules[id].passes);
                by_name(play, player, busy, random)?
                    .map_or_else(|| by_name(play, player, idle, random), |found| Ok(Some(found)))
            }),
            Bot::Random | Bot::Busy => {
                play.looking(|play| by_name(play, player, SmallVec::from_slice(offered), random))
            }
            Bot::Greedy(samples) => {
                greedy::choose(&mut Lookahead::new(play, player, random, scratch), play, samples)
            }
            Bot::Mcts(iterations) => {
                mcts::choose(&mut Lookahead::new(play, player, random, scratch), play, iterations)
            }
        }
    }
}

#[inline]
pub(super) fn list_all(play: &mut Play<'_>, player: PlayerId, moves: &mut Moves) -> Result<()> {
    match play.list_moves(player, MOST_MOVES, moves)? {
        true => Ok(()),
        false => Err(Problem::new(format!("there are more than {MOST_MOVES} legal actions to list"))),
    }
}

/// Picks a name evenly, then one of the actions that share it, until one can be played.
fn by_name(
    play: &mut Play<'_>,
    player: PlayerId,
    mut open: SmallVec<[ActionId; 8]>,
    random: &mut Random,
) -> Result<Option<Move>> {
    let rules = play.rules;
    let same = |a: ActionId, b: ActionId| a == b || rules[a].about.name == rules[b].about.name;
    while !open.is_empty() {
        let firsts =
            open.iter().enumerate().filter(|&(at, &id)| !open[..at].iter().any(|&earlier| same(earlier, id)));
        let names: SmallVec<[ActionId; 8]> = firsts.map(|(_, &id)| id).collect();
        let name = names[random.below(names.len())];
        let mut sharing: SmallVec<[ActionId; 4]> =
            open.iter().copied().filter(|&id| same(id, name)).collect();
        while !sharing.is_empty() {
            let action = sharing.swap_remove(random.below(sharing.len()));
            if play.may_start(action, player)?
                && let Some(found) = play.any_move(action, player, Some(random))?
            {
                return Ok(Some(found));
            }
        }
        open.retain(|id| !same(*id, name));
    }
    Ok(None)
}
