//! Commands that change the game: actions, waiting, scripts and edits.

use super::open_game::Tried;
use super::state::Session;
use crate::commands::Role;
use crate::failure::{Failure, Result};
use crate::questions::open_window;
use crate::reply::Reply;
use crate::show::{plain, to_json};
use sandtable_engine::game::{Applied, Command as GameCommand, Error};
use sandtable_engine::state::{Millis, State};
use serde_json::{Value as Json, json};

/// Whether time can pass: the game goes on, and no window is open.
pub(super) fn can_wait(state: &State) -> bool {
    state.outcome.is_none() && state.question.is_none()
}

impl Session {
    /// The one place where a command reaches the game.
    pub(super) fn execute(&mut self, role: Role, command: GameCommand) -> Result<Applied> {
        // To play on from part-way through a game is to put another in its place.
        let departing = if self.opened()?.is_rewound { self.departing_game() } else { None };
        let open = self.opened_mut()?;
        let result = open.game.apply(open.viewer_for(role), command.clone());
        match (&result, &command) {
            (Ok(_), _) => open.note(role, Tried::Played(command)),
            (Err(Error::Refused(_)), GameCommand::Play { .. }) => open.note(role, Tried::Considered(command)),
            _ => {}
        }
        let applied = result?;
        open.remember_bots();
        if open.is_rewound && !open.game.can_redo() {
            open.is_rewound = false;
            self.set_aside(departing);
        }
        self.last_log = Some(applied.log.clone());
        Ok(applied)
    }

    /// What the open window asks of a role, if one is open.
    pub(super) fn window_prompt(&self, role: Role) -> Option<String> {
        open_window(&self.view(role).ok()?)
    }

    /// Ends the reply to a change with what bots do in answer, and with what an open window then asks.
    pub(super) fn conclude(&mut self, role: Role, mut reply: Reply) -> Reply {
        if self.bots_answer_at_once() && !self.bots_wait_for_people() {
            reply = reply.followed_by(self.play_bots());
        }
        reply.followed_by(self.window_prompt(role)).changed()
    }

    fn tell(&mut self, role: Role, lines: Vec<String>) -> Reply {
        self.conclude(role, Reply::new(lines.clone(), "").followed_by(lines))
    }

    /// Plays a command under the rules, and tells what happened.
    pub(super) fn apply(&mut self, role: Role, command: GameCommand) -> Result<Reply> {
        let lines = self.execute(role, command)?.log.sentences();
        Ok(self.tell(role, lines))
    }

    pub(super) fn play(&mut self, role: Role, named: Option<String>, words: Vec<String>) -> Result<Reply> {
        let bots = self.bots_to_act();
        let is_bots_turn = self.has_table && !bots.is_empty() && !self.opened()?.is_rewound;
        let player = match (role, &self.people_to_act()[..]) {
            (Role::Seat(seat), _) => Some(seat.to_string()),
            // A host who plays too soon, while a bot takes its time, does not mean to play for it.
            (_, []) if named.is_none() && is_bots_turn => {
                let seat = bots[0];
                return Err(Failure::new(format!(
                    "a bot is to play for {}; `as {seat} ACTION` plays in its place, and `bot {seat} off` \
                     takes the seat back",
                    self.game()?.rules()[seat].name
                )));
            }
            // Where everyone acts at once, a bot's pieces are not the person's to command.
            (_, [person]) if named.is_none() && !bots.is_empty() => Some(person.to_string()),
            _ => named,
        };
        let command = GameCommand::Play { player: player.clone(), words: words.clone() };
        if self.bots_wait_for_people() {
            self.view(role)?.preview(&command)?;
            let mut actions = vec![match player {
                Some(player) => GameCommand::words_as(player, words),
                None => words,
            }];
            for seat in bots {
                if let Some(words) = self.ask_bot(seat)? {
                    actions.push(GameCommand::words_as(seat, words));
                }
            }
            if actions.len() > 1 {
                return self.together(actions);
            }
        }
        self.apply(role, command)
    }

    pub(super) fn together(&mut self, actions: Vec<Vec<String>>) -> Result<Reply> {
        let applied = self.execute(Role::Host, GameCommand::Together(actions.clone()))?;
        let mut lines = applied.log.sentences();
        let mut results = Vec::new();
        for (words, refusal) in actions.iter().zip(&applied.refusals) {
            if let Some(refused) = refusal {
                lines.push(format!("`{}` is refused: {refused}", words.join(" ")));
                results.push(json!({ "ok": false, "error": refused.to_string() }));
            } else {
                results.push(json!({ "ok": true, "value": null }));
            }
        }
        Ok(self.conclude(Role::Host, Reply::new(results, "").followed_by(lines)))
    }

    /// Waits so long, or until the next expiry.
    pub(super) fn wait(&mut self, mut left: Option<Millis>) -> Result<Reply> {
        let mut lines = Vec::new();
        // Bots take what is left of this instant, and then each one at which a timer runs out.
        while self.bots_answer_at_once() && !self.opened()?.bots.is_empty() {
            lines.extend(self.play_bots());
            let view = self.view(Role::Host)?;
            let (Some(time), Some(expiry)) = (left, view.state().next_expiry()) else { break };
            let step = expiry.since(view.state().now);
            if step >= time || !can_wait(view.state()) {
                break;
            }
            lines.extend(self.execute(Role::Host, GameCommand::Wait(Some(step)))?.log.sentences());
            left = Some(time.since(step));
        }
        if lines.is_empty() || can_wait(self.view(Role::Host)?.state()) {
            lines.extend(self.execute(Role::Host, GameCommand::Wait(left))?.log.sentences());
        }
        lines.push(format!("The time is {}.", self.view(Role::Host)?.state().now));
        Ok(self.tell(Role::Host, lines))
    }

    pub(super) fn eval(&mut self, code: String) -> Result<Reply> {
        let before = self.game()?.moment();
        let applied = self.execute(Role::Host, GameCommand::Eval(code))?;
        let value = to_json(self.view(Role::Host)?.speaker(), &applied.value);
        let text = plain(&value);
        let reply = Reply::new(value, "").followed_by(applied.log.sentences()).followed_by([text]);
        Ok(Reply { changed: self.game()?.moment() != before, ..reply })
    }

    /// Changes the game outside the rules, which has nothing to tell.
    pub(super) fn edit(&mut self, command: GameCommand) -> Result<Reply> {
        self.execute(Role::Host, command)?;
        Ok(Reply::default())
    }

    pub(super) fn seat_bot(&mut self, seat: &str, name: Option<&str>) -> Result<Reply> {
        // At a prompt, scripts and scenarios may count on the bot that they have always had.
        let usual = if self.has_table { "smart" } else { "random" };
        let bot = Some(name.unwrap_or(usual)).filter(|&name| name != "off");
        let open = self.opened_mut()?;
        open.seat_bot(open.game.rules().find_player(seat)?, bot)?;
        let reply = Reply::new(Json::Null, "").followed_by_replies(open.look_as_the_person());
        Ok(self.conclude(Role::Host, reply))
    }
}
