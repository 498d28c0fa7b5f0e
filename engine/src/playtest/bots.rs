//! Players that choose by chance. They draw on their own generator, never on the game's dice.

use crate::dice::Random;
use crate::game::{Error, Referee};
use crate::play::{Moves, Play};
use crate::state::{ActionId, Move, PlayerId, State};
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
}

/// The most whole actions that may be listed.
pub(super) const MOST_MOVES: usize = 1_000_000;

impl Bot {
    pub const ALL: [(&str, Bot); 3] =
        [("random", Bot::Random), ("busy", Bot::Busy), ("uniform", Bot::Uniform)];

    pub fn parse(name: &str) -> Result<Bot, Error> {
        let found = Self::ALL.into_iter().find(|(known, _)| *known == normal(name)).map(|(_, bot)| bot);
        let hint = || did_you_mean(name, Self::ALL.map(|(known, _)| known));
        found.ok_or_else(|| Problem::new(format!("there is no bot `{name}`")).hint(hint()).into())
    }

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    /// The words of the bot's action for a player, or `None` if they have none.
    pub fn suggest(
        self,
        referee: &mut Referee,
        state: &mut State,
        player: PlayerId,
        random: &mut Random,
    ) -> Result<Option<Vec<String>>, Error> {
        referee.run(state, false, None, |play| {
            Ok(self
                .choose(play, player, random, &mut Moves::default())?
                .map(|chosen| play.speaker().spell(&chosen, true)))
        })
    }

    /// `moves` is only room to work in.
    #[inline]
    pub(super) fn choose(
        self,
        play: &mut Play<'_>,
        player: PlayerId,
        random: &mut Random,
        moves: &mut Moves,
    ) -> Result<Option<Move>> {
        /// How often the busy bot treats ending a phase like any other action: one time in so many.
        const IDLE: usize = 8;
        if self == Bot::Uniform {
            list_all(play, player, moves)?;
            return Ok(moves.get(random.below(moves.len())));
        }
        let (rules, offered) = (play.rules, play.on_offer());
        play.looking(|play| {
            if self == Bot::Random || random.below(IDLE) == 0 {
                return by_name(play, player, SmallVec::from_slice(offered), random);
            }
            let (idle, busy) =
                offered.iter().copied().partition(|&id| rules[id].ends_phase || rules[id].passes);
            match by_name(play, player, busy, random)? {
                None => by_name(play, player, idle, random),
                found => Ok(found),
            }
        })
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
