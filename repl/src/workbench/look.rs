//! `look`: through whose eyes the game is shown.

use super::{Line, Reply, Workbench};
use crate::failure::{Failure, Result};
use sandtable_engine::state::Viewer;
use sandtable_engine::text::normal;

impl Workbench {
    pub(super) fn look(&mut self, line: &Line<'_>) -> Result<Reply> {
        if let Some(word) = line.words.last() {
            self.look_as(word)?;
        }
        let (follows, game) = self.session().map(|session| (session.follows_turn, &session.game))?;
        let (word, text) = match game.viewer() {
            Viewer::Designer => ("all".to_owned(), "You see everything, as the designer.".to_owned()),
            Viewer::Onlooker => ("onlooker".to_owned(), "You see only what every player does.".to_owned()),
            Viewer::Player(seat) => {
                (seat.to_string(), format!("You see what {} does.", game.rules()[seat].name))
            }
        };
        let reply =
            Reply::new(word, text).followed_by(follows.then(|| "That follows whoever is to act.".to_owned()));
        Ok(Reply { changed: !line.words.is_empty(), ..reply })
    }

    pub(super) fn look_as(&mut self, word: &str) -> Result<()> {
        let session = self.session()?;
        let viewer = match &*normal(word) {
            "all" | "designer" => Viewer::Designer,
            "onlooker" | "turn" => Viewer::Onlooker,
            _ => Viewer::Player(session.game.rules().find_player(word).map_err(|problem| {
                Failure::new(format!(
                    "{}, or all, turn or onlooker",
                    problem.sentence().trim_end_matches('?')
                ))
            })?),
        };
        (session.follows_turn, session.opening.look) = (normal(word) == "turn", Some(word.to_owned()));
        session.game.look_as(viewer);
        self.follow_turn();
        Ok(())
    }

    /// What `look` would be given to see the game as it is now seen.
    pub(crate) fn look_word(&self) -> String {
        match self.session.as_ref().map(|it| (it.follows_turn, it.game.viewer())) {
            Some((true, _)) => "turn".to_owned(),
            Some((_, Viewer::Player(seat))) => seat.to_string(),
            Some((_, Viewer::Onlooker)) => "onlooker".to_owned(),
            _ => "all".to_owned(),
        }
    }

    /// Does something through another's eyes, and then looks as before.
    pub(crate) fn seen_as<T>(
        &mut self,
        viewer: Viewer,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let session = self.session()?;
        let (before, follows) = (session.game.viewer(), std::mem::take(&mut session.follows_turn));
        let noted = session.journal.len();
        session.game.look_as(viewer);
        let result = work(self);
        let session = self.session()?;
        // What others only ask about is no part of what the designer has tried.
        let since = session.journal.split_off(noted.min(session.journal.len()));
        session.journal.extend(since.into_iter().filter(|tried| matches!(tried, super::Tried::Did(_))));
        session.game.look_as(before);
        session.follows_turn = follows;
        self.follow_turn();
        result
    }

    /// With `look turn`, takes the seat of the person who is to act.
    pub(crate) fn follow_turn(&mut self) {
        let person = self.people_to_act().first().copied();
        if let Some((session, seat)) =
            self.session.as_mut().filter(|session| session.follows_turn).zip(person)
        {
            session.game.look_as(Viewer::Player(seat));
        }
    }

    /// One person against bots does not see their cards, unless they have said how to look.
    pub(super) fn look_as_the_person(&mut self) -> Option<String> {
        let session =
            self.session.as_mut().filter(|it| it.opening.look.is_none() && it.game.rules().has_secrets())?;
        let people: Vec<_> =
            session.game.rules().seats().filter(|seat| !session.bots.contains_key(seat)).collect();
        let viewer = if let ([person], false) = (&people[..], session.bots.is_empty()) {
            Viewer::Player(*person)
        } else {
            Viewer::Designer
        };
        let is_news = viewer != session.game.viewer() && viewer != Viewer::Designer;
        session.game.look_as(viewer);
        is_news.then(|| "You see only what your seat does; `look all` shows everything.".to_owned())
    }

    /// Refuses what would show more than the viewer may see.
    pub(super) fn needs_full_sight(&mut self, command: &str) -> Result<()> {
        match self.game()?.is_kept_in_the_dark() {
            true => Err(Failure::new(format!("`{command}` would show hidden cards; `look all` first"))),
            false => Ok(()),
        }
    }
}
