//! What the table shows each role, and how it answers what they ask.

use super::album::{self, Album};
use super::allowance::Allowance;
use super::errand::{Errand, Lane};
use super::links::Links;
use super::messages::{Answer, Ask, Clock, CommandReply, HostTools, Note, Picture, Scene, Update};
use super::notices::{HostNotice, failure_for, notice_for};
use super::story::Story;
use super::{card, handbook, prospect, scene, stage};
use crate::commands::{Command, Origin, Power, Request, Role};
use crate::design::{DesignAsk, Outcome, TaskOrder};
use crate::failure::{Failure, Result};
use crate::files::Monitor;
use crate::library::SaveFile;
use crate::reply::Reply;
use crate::session::{Demand, Event, Job, News, Session, Stamp};
use sandtable_engine::pack::Rules;
use sandtable_engine::state::PlayerId;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Weak};
use std::time::Duration;

/// The share of the time that one link's questions may take, and how many seconds they may take at once.
const QUESTIONS_SHARE: f64 = 0.3;
const QUESTIONS_BURST: f64 = 3.0;

const UNDER_SAVED_RULES: &str =
    "nothing is changed: these are a saved game's rules; press “Use my present files” first";

/// Such an edit stands, since it may be the first of several, as when a piece is to be moved.
const NOT_RESTARTED: &str =
    "The change is kept, but the game cannot start again with it. Mend that, or press “Undo edit”.";

/// The rules that pages have been told of, numbered so that a page knows when to read them again.
#[derive(Default)]
struct Edition {
    rules: Weak<Rules>,
    times_revised: u64,
    number: u64,
    album: Album,
}

/// What the pages were last sent a scene of.
#[derive(PartialEq)]
struct Shown {
    stamp: Option<Stamp>,
    commands_obeyed: u64,
    not_kept: Option<String>,
}

pub struct Table {
    pub links: Links,
    story: Story,
    edition: Edition,
    notice: Option<HostNotice>,
    allowances: BTreeMap<Role, Allowance>,
    /// `None` when the pages are due a scene whatever has changed.
    shown: Option<Shown>,
    /// Those that the session has given out during the question in hand.
    jobs: Vec<Job>,
    errand: Option<Errand>,
    /// The tasks that are running, by their keys.
    tasks: BTreeMap<String, Weak<Monitor>>,
}

pub struct Answered {
    /// A failure is in words that the asker may read.
    pub answer: Result<Answer, String>,
    /// If there is one, the answer is the errand's.
    pub errand: Option<Errand>,
    pub jobs: Vec<Job>,
}

fn name_of(rules: &Rules, role: Role) -> String {
    match role {
        Role::Seat(seat) => rules[seat].name.clone(),
        Role::Host | Role::Spectator => "The host".to_owned(),
    }
}

fn notes(session: &Session, rules: &Rules, role: Role) -> Result<Vec<Note>> {
    let mut notes = Vec::new();
    for note in session.notes_for(role)? {
        let writer = rules.seats().find(|seat| seat.to_string() == note.by).map_or(Role::Host, Role::Seat);
        notes.push(Note { by: name_of(rules, writer), moment: note.after, text: note.text.clone() });
    }
    Ok(notes)
}

fn note_writer(session: &Session, role: Role, seat: Option<&str>) -> Result<Role> {
    let Some(seat) = seat else { return Ok(role) };
    if role != Role::Host {
        return Err(Failure::new("only the host chooses whose a note is"));
    }
    Ok(Role::Seat(session.game()?.rules().find_player(seat)?))
}

impl Table {
    pub fn new(links: Links) -> Self {
        Self {
            links,
            story: Story::default(),
            edition: Edition::default(),
            notice: None,
            allowances: BTreeMap::new(),
            shown: None,
            jobs: vec![],
            errand: None,
            tasks: BTreeMap::new(),
        }
    }

    /// Passes on to the host's page what the session did unasked.
    pub fn hear(&mut self, news: &[News]) {
        for notice in news.iter().filter_map(HostNotice::of) {
            self.notice = Some(notice);
            self.shown = None;
        }
    }

    /// Makes the pages due a scene, as when one has just been opened.
    pub fn refresh(&mut self) {
        self.shown = None;
    }

    /// Whether the pages are due a scene. From now on they count as having been sent it.
    pub fn take_due(&mut self, session: &Session) -> bool {
        let present = Some(Shown {
            stamp: session.stamp(),
            commands_obeyed: session.commands_obeyed(),
            not_kept: session.not_kept().map(str::to_owned),
        });
        let is_due = self.shown != present;
        self.shown = present;
        is_due
    }

    /// What every page of a role is sent.
    pub fn update(&mut self, session: &Session, role: Role, now: Duration) -> Update {
        match self.scene(session, role, None, now) {
            Ok(scene) => Update::Scene(scene),
            Err(failure) => Update::Broken(failure_for(role, &failure)),
        }
    }

    /// Everything that one role's page shows, now or after so many commands.
    fn scene(
        &mut self,
        session: &Session,
        role: Role,
        past: Option<usize>,
        now: Duration,
    ) -> Result<Box<Scene>> {
        let game = session.game()?;
        let mut view = session.view(role)?;
        if let Some(commands) = past {
            view = game.view_at(view.viewer(), commands)?;
        }
        let mut scene = Box::new(view.as_one_command(|| scene::draw(&view, &session.bots()))?);
        self.story.tell(game, &view, &mut scene);
        let rules = game.rules();
        scene.edition = self.edition_of(session)?.number;
        scene.moments = game.moments().len();
        scene.notes = notes(session, rules, role)?;
        scene.takes_part = Power::Note.is_allowed(role);
        if past.is_none() {
            scene.stage = stage::opening(session, role)?;
            scene.may_take_back = session.may_take_back(role);
            scene.taken_back_by = session.taken_back_by().map(PlayerId::index);
        }
        if rules.is_real_time() {
            scene.clock = Some(Clock {
                mode: session.clock_mode(),
                now: session.clock_time(now).0,
                speed: session.clock_speed(),
            });
            // A host, who may be the only person there, is not told of "the host".
            let pauser = session.paused_by().filter(|pauser| *pauser != Role::Host || role != Role::Host);
            scene.paused_by = pauser.map(|pauser| name_of(rules, pauser));
        }
        scene.notice = notice_for(session, role, self.notice.as_ref());
        if role == Role::Host {
            scene.host = Some(self.host_tools(session)?);
        }
        Ok(scene)
    }

    fn host_tools(&self, session: &Session) -> Result<HostTools> {
        let game = session.game()?;
        let [undo_edit, redo_edit] = session.next_revisions().map(|title| title.map(str::to_owned));
        Ok(HostTools {
            links: self.links.for_guests(game.rules()),
            cards: scene::palette(game.rules()),
            can_redo: game.can_redo(),
            can_recover: session.can_recover(),
            look: session.look_word()?,
            allows_takebacks: session.allows_takebacks(),
            pace: session.pace().as_millis() as u64,
            base: self.links.whereabouts().base.clone(),
            reach: self.links.whereabouts().reach,
            opening: session.opening()?.words(),
            has_saved_rules: session.has_saved_rules(),
            undo_edit,
            redo_edit,
        })
    }

    fn edition_of(&mut self, session: &Session) -> Result<&Edition> {
        let rules = Arc::downgrade(session.game()?.rules());
        let times_revised = session.times_revised();
        if !self.edition.rules.ptr_eq(&rules) || self.edition.times_revised != times_revised {
            let number = self.edition.number + 1;
            self.edition = Edition { rules, times_revised, number, album: Album::default() };
        }
        Ok(&self.edition)
    }

    pub fn answer(&mut self, session: &mut Session, role: Role, ask: Ask, now: Duration) -> Answered {
        let answer = self.dispatch(session, role, ask, now).map_err(|failure| failure_for(role, &failure));
        Answered { answer, errand: self.errand.take(), jobs: std::mem::take(&mut self.jobs) }
    }

    fn dispatch(&mut self, session: &mut Session, role: Role, ask: Ask, now: Duration) -> Result<Answer> {
        match ask {
            Ask::Run { line } => match session.parse(&line, Origin::Page(role))? {
                Some(request) if request.row.power == Power::Read => {
                    self.rationed(session, role, now, |table, session| table.obey(session, request, now))
                }
                Some(request) => self.obey(session, request, now),
                None => Ok(command_reply(Reply::default())),
            },
            Ask::Play { words } => self.obey(session, Request::action(words, role)?, now),
            Ask::Stage { threads } => Ok(Answer::Threads(stage::threads(session, role, &threads)?)),
            Ask::Prospect { words } => self.foresee(session, role, words),
            Ask::Pictures { wanted } => self.draw(session, wanted),
            Ask::Handbook => self.rationed(session, role, now, |_, session| {
                Ok(Answer::Handbook(handbook::of(session.game()?.rules())))
            }),
            Ask::Note { text, moment, seat } => {
                let writer = note_writer(session, role, seat.as_deref())?;
                self.obey(session, Request::note(text, moment, writer)?, now)
            }
            Ask::Card { word } => self.rationed(session, role, now, |_, session| {
                Ok(Answer::Card(card::describe(&session.view(role)?, &word)?))
            }),
            Ask::Past { moment } => self.rationed(session, role, now, |table, session| {
                let commands = usize::try_from(moment).unwrap_or(usize::MAX);
                Ok(Answer::Scene(table.scene(session, role, Some(commands), now)?))
            }),
            Ask::Save | Ask::Load { .. } | Ask::Recover if role != Role::Host => {
                Err(Failure::new("only the host saves and loads"))
            }
            Ask::Save => {
                self.send(session, Event::Sync, now)?;
                Ok(Answer::Text(session.save_file()?.text()?))
            }
            Ask::Load { text } => {
                let file = SaveFile::parse(&text, Path::new("the file"))?;
                self.change_game(session, Event::TakeUp(file), now)
            }
            Ask::Recover => self.change_game(session, Event::Recover, now),
            Ask::Design(_) | Ask::Task { .. } | Ask::Progress { .. } | Ask::Cancel { .. }
                if role != Role::Host =>
            {
                Err(Failure::new("only the host designs"))
            }
            Ask::Design(ask) => self.design(session, ask, now),
            Ask::Task { key, order } => Ok(self.start_task(session, key, order)),
            Ask::Progress { key } => Ok(Answer::Progress(self.task(&key).map(|task| task.progress()))),
            Ask::Cancel { key } => {
                if let Some(task) = self.task(&key) {
                    task.cancel();
                }
                Ok(Answer::Progress(None))
            }
        }
    }

    fn design(&mut self, session: &mut Session, ask: DesignAsk, now: Duration) -> Result<Answer> {
        let is_of_rules_in_force = matches!(ask, DesignAsk::Cards(_) | DesignAsk::Map(_));
        let Outcome { answer, event } = ask.answer(session)?;
        if let Some(event) = event {
            if is_of_rules_in_force && session.has_saved_rules() {
                return Err(Failure::new(UNDER_SAVED_RULES));
            }
            let restarts = matches!(&event, Event::Revise(draft) if draft.demand == Demand::Restarts);
            // News of the files as they were is out of date, unless the edit is refused.
            let notice = self.notice.take();
            if let Err(failure) = self.send(session, event, now) {
                self.notice = notice;
                return Err(failure);
            }
            if restarts && let Some(HostNotice::Broken(why)) = &self.notice {
                return Err(Failure::new(format!("{NOT_RESTARTED}\n{why}")));
            }
        }
        Ok(Answer::Design(answer))
    }

    fn task(&self, key: &str) -> Option<Arc<Monitor>> {
        self.tasks.get(key)?.upgrade()
    }

    fn start_task(&mut self, session: &Session, key: String, order: TaskOrder) -> Answer {
        let monitor = Arc::new(Monitor::default());
        self.tasks.retain(|_, task| task.strong_count() > 0);
        self.tasks.insert(key, Arc::downgrade(&monitor));
        let library = session.library().clone();
        self.errand = Some(Errand::new(Lane::Task, move || match order.run(&library, &monitor) {
            Ok(result) => Ok(Answer::Task(result)),
            Err(failure) => Err(failure.to_string()),
        }));
        Answer::Progress(None)
    }

    fn foresee(&mut self, session: &Session, role: Role, words: Vec<String>) -> Result<Answer> {
        if let Some(view) = stage::choosers_view(session, role)? {
            let view = view.portable();
            self.errand = Some(Errand::new(Lane::Prospects, move || match prospect::of(&view(), &words) {
                Ok(prospect) => Ok(Answer::Prospect(prospect)),
                Err(failure) => Err(failure_for(role, &failure)),
            }));
        }
        Ok(Answer::Prospect(None))
    }

    fn draw(&mut self, session: &Session, wanted: Vec<Picture>) -> Result<Answer> {
        if wanted.len() > album::MOST_AT_ONCE {
            return Err(Failure::new(format!("at most {} pictures are drawn at once", album::MOST_AT_ONCE)));
        }
        // Everyone is shown the same pictures, so they are drawn by someone who knows no secret.
        let view = session.view(Role::Spectator)?;
        let album = self.edition_of(session)?.album.clone();
        let view = view.portable();
        let homes = session.homes()?;
        let work = move || Ok(Answer::Pictures(album.get(&view(), homes, &wanted)));
        self.errand = Some(Errand::new(Lane::Pictures, work));
        Ok(Answer::Pictures(vec![]))
    }

    /// News of the game that was open goes with it.
    fn change_game(&mut self, session: &mut Session, event: Event, now: Duration) -> Result<Answer> {
        let reply = self.send(session, event, now)?;
        self.notice = None;
        Ok(Answer::Text(reply.on_page().to_owned()))
    }

    /// Answers a question, unless this link's questions have been holding up everyone else.
    fn rationed(
        &mut self,
        session: &mut Session,
        role: Role,
        now: Duration,
        answer: impl FnOnce(&mut Self, &mut Session) -> Result<Answer>,
    ) -> Result<Answer> {
        if role != Role::Host && self.allowance(role).is_spent(now) {
            return Err(Failure::new("this link has asked too much of the table; wait a moment"));
        }
        let started = session.library().host().now();
        let result = answer(self, session);
        self.allowance(role).spend(session.library().host().now().saturating_sub(started).as_secs_f64());
        result
    }

    fn allowance(&mut self, role: Role) -> &mut Allowance {
        self.allowances.entry(role).or_insert_with(|| Allowance::new(QUESTIONS_SHARE, QUESTIONS_BURST))
    }

    fn obey(&mut self, session: &mut Session, request: Request, now: Duration) -> Result<Answer> {
        let clears_notice = match self.notice {
            Some(HostNotice::Broken(_)) => matches!(request.command, Command::Reload),
            Some(_) => request.row.power != Power::Read,
            None => false,
        };
        let reply = self.send(session, Event::Command(request), now)?;
        if clears_notice {
            self.notice = None;
        }
        Ok(command_reply(reply))
    }

    fn send(&mut self, session: &mut Session, event: Event, now: Duration) -> Result<Reply> {
        let response = session.handle(event, now);
        self.hear(&response.news);
        self.jobs.extend(response.jobs);
        response.reply
    }
}

fn command_reply(reply: Reply) -> Answer {
    Answer::Reply(CommandReply { value: reply.value, text: reply.text })
}
