//! The way into a session: an event and the time go in, and what should happen comes out.

use super::clock::ClockMode;
use super::event::{Event, News, Response, Thought};
use super::live::CatchUp;
use super::open_game::Tried;
use super::reload::LOOK_EVERY;
use super::state::Session;
use crate::commands::{Asker, Command, Needs, Origin, Power, Request, Role, help, page_help};
use crate::failure::{Failure, Result};
use crate::questions::{self, diagram};
use crate::reply::Reply;
use crate::show::Paint;
use sandtable_engine::game::Command as GameCommand;
use std::time::Duration;

/// How often a running clock is looked at.
const CLOCK_TICK: Duration = Duration::from_millis(20);

const HANDED_TO_A_BOT: &str = "the host has handed this seat to a bot, so you cannot play it; you can still \
                               watch and write notes, and the host can hand it back";

impl Session {
    /// Deals with one event. `now` is the host's time. If a command fails, nothing has changed. A game
    /// that is being kept is written before this returns.
    pub fn handle(&mut self, event: Event, now: Duration) -> Response {
        self.now = now;
        let reply = self.dispatch(event);
        if let Some(open) = &mut self.open {
            open.follow_turn();
            open.forget_old_takeback();
        }
        self.keep_game(false);
        let jobs = self.start_thinking();
        Response { reply, news: std::mem::take(&mut self.news), jobs, to_edit: self.to_edit.take() }
    }

    /// Reads and runs one line where no time passes, as on a pipe or in a scenario.
    pub fn run(&mut self, text: &str) -> Result<Reply> {
        let origin = if self.settings.scenario.is_some() { Origin::Scenario } else { Origin::Pipe };
        match self.parse(text, origin)? {
            Some(request) => self.handle(Event::Command(request), self.now).reply,
            None => Ok(Reply::default()),
        }
    }

    /// The same, but the last log stays that of the command before.
    pub fn run_aside(&mut self, text: &str) -> Result<Reply> {
        let log = self.last_log.take();
        let reply = self.run(text);
        self.last_log = log;
        reply
    }

    /// How long a loop may wait for input before it sends [`Event::Tick`].
    pub fn tick_interval(&self) -> Duration {
        let is_busy = self.clock.is_running() || self.has_table || self.file_watch.unsettled.is_some();
        if is_busy { CLOCK_TICK } else { LOOK_EVERY }
    }

    fn dispatch(&mut self, event: Event) -> Result<Reply> {
        match event {
            Event::Command(request) => return self.stamp_and_obey(request),
            Event::Open(opening) => return self.open_game(opening, self.settings.paint),
            Event::OpenAtTable(opening) => return self.open_at_table(opening),
            Event::TakeUp(file) => return self.take_up(file),
            Event::Resume(file) => return self.resume(file),
            Event::Recover => return self.recover(),
            Event::Revise(draft) => return self.revise(*draft),
            Event::UndoRevision => return self.undo_revision(),
            Event::RedoRevision => return self.redo_revision(),
            Event::Tick => {
                self.catch_up(CatchUp::ToLastEvent);
                self.reload_if_saved();
            }
            Event::Sync => self.catch_up(CatchUp::Exactly),
            Event::TableOpened => {
                self.has_table = true;
                if self.clock.mode == ClockMode::Stepped {
                    self.hold_clock();
                }
            }
            Event::Thought(thought) => self.hear(thought),
        }
        Ok(Reply::default())
    }

    fn hear(&mut self, thought: Thought) {
        // A new moment would set every idle bot thinking again, so one is made only for an action.
        self.catch_up(if self.will_play(&thought) { CatchUp::Exactly } else { CatchUp::ToLastEvent });
        if let Err(failure) = self.take_thought(thought, self.clock_time(self.now)) {
            self.news.push(News::BotFailed(failure));
        }
    }

    /// Obeys a command at the time that the live clock shows.
    fn stamp_and_obey(&mut self, request: Request) -> Result<Reply> {
        if !self.clock.is_running() {
            return self.obey(request);
        }
        if request.origin == Origin::Terminal {
            self.catch_up(CatchUp::Exactly);
            return self.obey(request);
        }
        if matches!(request.row.power, Power::Read | Power::Note | Power::History) {
            self.catch_up(CatchUp::ToLastEvent);
            return self.obey(request);
        }

        let before = self.game()?.bookmark();
        self.catch_up(CatchUp::Exactly);
        let caught_up = self.stamp();
        let games_opened = self.games_opened;
        let sets_the_clock = request.row.needs == Needs::LiveClock;
        let reply = self.obey(request);
        // A page's command that comes to nothing leaves not even the time at which it was given.
        let came_to_nothing = reply.is_err() || !sets_the_clock && self.stamp() == caught_up;
        if came_to_nothing && self.games_opened == games_opened {
            self.opened_mut()?.game.return_to(&before);
        }
        reply
    }

    fn obey(&mut self, request: Request) -> Result<Reply> {
        let Request { command, row, origin, kept_as } = request;
        let plays_an_action = row.power.plays_an_action();
        if (plays_an_action || row.power == Power::TakeBack) && self.is_handed_to_a_bot(origin.role()) {
            return Err(Failure::new(HANDED_TO_A_BOT));
        }
        if self.clock.mode == ClockMode::Paused && (plays_an_action || row.power == Power::Wait) {
            return Err(Failure::new("the game is paused; `resume` goes on"));
        }
        let paint = if matches!(origin, Origin::Page(_)) { Paint::default() } else { self.settings.paint };
        let mut reply = self.carry_out(command, origin, paint)?;
        // Where no files are watched there is no text editor but the page's, which opens built-in ones too.
        if origin == Origin::Page(Role::Host) && self.settings.watches_files {
            let note = self.library.built_in_note(&reply.text);
            reply = reply.followed_by(note);
        }

        if let Some(text) = kept_as {
            self.opened_mut()?.note(Role::Host, Tried::Typed(text));
        }
        if row.power != Power::Read {
            self.commands_obeyed += 1;
        }
        if reply.changed && !plays_an_action {
            self.rebase_clock()?;
        }
        Ok(reply)
    }

    fn is_handed_to_a_bot(&self, role: Role) -> bool {
        let Role::Seat(seat) = role else { return false };
        self.open.as_ref().is_some_and(|open| open.bots.contains_key(&seat))
    }

    fn help_for(&self, origin: Origin, topic: Option<&str>, paint: Paint) -> Result<Reply> {
        let Origin::Page(role) = origin else { return help(topic, self.vocabulary(), paint) };
        let plays = role != Role::Spectator && !self.is_handed_to_a_bot(role);
        page_help(topic, self.vocabulary(), Asker { role, plays, allows_takebacks: self.allows_takebacks() })
    }

    fn carry_out(&mut self, command: Command, origin: Origin, paint: Paint) -> Result<Reply> {
        let role = origin.role();
        match command {
            Command::Games => Ok(questions::games(&self.library)),
            Command::Open(opening) => self.open_named(*opening, paint),
            Command::Restart => self.restart(paint),
            Command::Help(topic) => self.help_for(origin, topic.as_deref(), paint),
            Command::DiceOdds(expression) => {
                questions::dice_odds(&expression, self.game().map_or(&[], |game| &game.rules().dice))
            }
            Command::Ask(question) => self.ask(role, question, paint),
            Command::WhyLast => self.why_last(role, paint),
            Command::Look(word) => self.look(word.as_deref()),
            Command::Play { player, words } => self.play(role, player, words),
            Command::Together(actions) => self.together(actions),
            Command::Wait(time) => self.wait(time),
            Command::Goto { player, phase } => self.apply(role, GameCommand::Goto { player, phase }),
            Command::Eval(code) => self.eval(code),
            Command::Edit(edit) => Ok(self.edit(edit)?.changed()),
            Command::Force(edit) => self.edit(edit),
            Command::Paste { corner, diagram } => {
                let edits = diagram::commands_for(&self.view(role)?, &diagram, corner.as_deref())?;
                Ok(self.edit(edits)?.changed())
            }
            Command::Bot { seat, name } => self.seat_bot(&seat, name.as_deref()),
            Command::Hint(bot) => self.hint(bot),
            Command::History => self.history(),
            Command::Note { text, moment } => self.add_note(role, text, moment),
            Command::Notes => self.list_notes(role),
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::TakeBack => self.take_back(role),
            Command::Takebacks(is_on) => Ok(self.set_takebacks(is_on)),
            Command::Pace(time) => Ok(self.set_pace(time)),
            Command::Rewind => self.rewind(),
            Command::Mark(name) => self.mark(name.as_deref()),
            Command::Back(name) => self.back(&name),
            Command::Keep(path) => self.keep(path),
            Command::Change(change) => self.write_change(&change),
            Command::EditFile(name) => self.edit_file(&name, origin),
            Command::Reload => self.reload(),
            Command::SetOption { name, value } => self.set_option(name, value),
            Command::With(path) => self.add_pack(path),
            Command::Save(path) => self.save(&path),
            Command::Load(path) => self.load(&path),
            Command::Replay(path) => Ok(self.replay(&path)?.reply()),
            Command::Clock(command) => self.set_clock(role, command),
            Command::Recover => self.recover(),
            // These are for the loop round the session, which has nothing to add.
            Command::Serve(_) | Command::Quit => Ok(Reply::default()),
        }
    }
}
