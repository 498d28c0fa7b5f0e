//! What the table shows each role, and how it answers what they ask.

use super::allowance::Allowance;
use super::links::Links;
use super::messages::{Answer, Ask, Clock, CommandReply, HostTools, Notice, Scene, Update};
use super::story::Story;
use super::{card, scene, stage};
use crate::commands::{Command, Origin, Power, Request, Role};
use crate::failure::{Failure, Result};
use crate::library::SaveFile;
use crate::reply::Reply;
use crate::session::{Event, Job, News, Session, Stamp};
use sandtable_engine::game::Error;
use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

/// The share of the time that one link's questions may take, and how many seconds they may take at once.
const QUESTIONS_SHARE: f64 = 0.3;
const QUESTIONS_BURST: f64 = 3.0;

const NOT_KEPT: &str = "This game cannot be written to disk, so moves will be lost if the table stops.";
const MEANWHILE: &str = "The table keeps trying. Save downloads a copy meanwhile.";

/// News for the host.
enum HostNotice {
    /// What has changed in the rules, or in a game that was resumed.
    Told(String),
    /// The files do not load. This stays until they do.
    Broken(String),
    /// Something failed out of anyone's sight.
    Failed(String),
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
    notice: Option<HostNotice>,
    allowances: BTreeMap<Role, Allowance>,
    /// `None` when the pages are due a scene whatever has changed.
    shown: Option<Shown>,
    /// Those that the session has given out during the question in hand.
    jobs: Vec<Job>,
}

pub struct Answered {
    /// A failure is in words that the asker may read.
    pub answer: Result<Answer, String>,
    pub jobs: Vec<Job>,
}

/// A failure in words. Only the host is shown the script that failed.
fn failure_for(role: Role, failure: &Failure) -> String {
    let Failure::Game(Error::Mistake(report)) = failure else { return failure.to_string() };
    if role == Role::Host {
        return failure.to_string();
    }
    let mut sentences = Vec::new();
    for diagnostic in &report.0 {
        sentences.push(&*diagnostic.message);
        if let Some(hint) = &diagnostic.hint {
            sentences.push(hint);
        }
    }
    sentences.join("; ")
}

impl Table {
    pub fn new(links: Links) -> Self {
        Self {
            links,
            story: Story::default(),
            notice: None,
            allowances: BTreeMap::new(),
            shown: None,
            jobs: vec![],
        }
    }

    /// Passes on to the host's page what the session did unasked.
    pub fn hear(&mut self, news: &[News]) {
        for item in news {
            self.notice = Some(match item {
                News::Played { .. } => continue,
                News::ClockFailed(failure) => {
                    HostNotice::Failed(format!("{}\nThe clock is paused.", failure.labelled()))
                }
                News::BotFailed(failure) => HostNotice::Failed(format!("The bot has stopped: {failure}")),
                News::Reloaded(Ok(reply)) => HostNotice::Told(reply.text.clone()),
                News::Resumed(text) => HostNotice::Told(text.clone()),
                News::Reloaded(Err(failure)) => HostNotice::Broken(format!(
                    "{}\nThe game goes on under the old rules.",
                    failure.labelled()
                )),
            });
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
        scene.moments = game.moments().len();
        scene.may_pause = Power::Pause.is_allowed(role);
        if past.is_none() {
            scene.stage = stage::opening(session, role)?;
        }
        if game.rules().is_real_time() {
            let now = session.clock_time(now).0;
            scene.clock = Some(Clock { mode: session.clock_mode(), now, speed: session.clock_speed() });
        }
        scene.notice = self.notice_for(session, role);
        if role == Role::Host {
            scene.host = Some(HostTools {
                links: self.links.for_guests(game.rules()),
                cards: scene::palette(game.rules()),
                can_redo: game.can_redo(),
                can_recover: session.can_recover(),
                look: session.look_word()?,
            });
        }
        Ok(scene)
    }

    /// Everyone is told that the game is not being kept. The reason, and all other news, is for the host.
    fn notice_for(&self, session: &Session, role: Role) -> Option<Notice> {
        if role != Role::Host {
            return session.not_kept().map(|_| Notice { text: NOT_KEPT.to_owned(), is_bad: true });
        }
        let news = self.notice.as_ref().map(|notice| match notice {
            HostNotice::Told(text) => Notice { text: text.clone(), is_bad: false },
            HostNotice::Broken(text) | HostNotice::Failed(text) => {
                Notice { text: text.clone(), is_bad: true }
            }
        });
        let Some(reason) = session.not_kept() else { return news };
        let mut lines = vec![NOT_KEPT.to_owned(), reason.to_owned(), MEANWHILE.to_owned()];
        lines.extend(news.map(|notice| notice.text));
        Some(Notice { text: lines.join("\n"), is_bad: true })
    }

    pub fn answer(&mut self, session: &mut Session, role: Role, ask: Ask, now: Duration) -> Answered {
        let answer = self.dispatch(session, role, ask, now).map_err(|failure| failure_for(role, &failure));
        Answered { answer, jobs: std::mem::take(&mut self.jobs) }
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
        }
    }

    /// News of the game that was open goes with it.
    fn change_game(&mut self, session: &mut Session, event: Event, now: Duration) -> Result<Answer> {
        let reply = self.send(session, event, now)?;
        self.notice = None;
        Ok(Answer::Text(reply.text))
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
