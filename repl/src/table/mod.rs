//! The table in the browser: one more face on the [`Workbench`].
//!
//! The game stays on the thread that owns the workbench. The server and the thinking bots have threads of
//! their own, and reach it only by posting an [`Event`].

mod allowance;
mod card;
mod keeper;
mod roles;
mod scene;
mod server;
mod socket;
mod stage;
mod story;
mod thinker;

pub use keeper::Keeper;
pub use roles::Links;
pub use server::Address;

use crate::failure::{Failure, Result};
use crate::umpire::{Umpire, is_command};
use crate::workbench::{Reply, SaveFile, Workbench, words};
use allowance::Allowance;
use roles::Role;
use sandtable_engine::game::MomentId;
use sandtable_engine::state::Viewer;
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Instant;
use story::Story;
use thinker::{Thinker, Thought};
use tokio::sync::{oneshot, watch};

/// What a page may ask.
#[derive(Debug, serde::Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Ask {
    /// A line of the command language.
    Run {
        line: String,
    },
    /// What may follow each of these beginnings of an action.
    Stage {
        threads: Vec<Vec<String>>,
    },
    /// A token or a card in full.
    Card {
        word: String,
    },
    /// The table as it was after so many commands.
    Past {
        moment: usize,
    },
    Save,
    Load {
        text: String,
    },
}

enum Happening {
    Joined,
    Asked { role: Role, ask: Ask, answer: oneshot::Sender<Result<Json, String>> },
    Thought(Thought),
}

/// Something for [`Table::handle`].
pub struct Event(Happening);

/// Hands an event to the game's thread.
pub type Post = Arc<dyn Fn(Event) + Send + Sync>;

/// The latest scene for each role, as JSON. A page that falls behind skips to the latest.
type Scenes = BTreeMap<Role, watch::Sender<Arc<str>>>;

/// News for the host.
enum Notice {
    Reloaded(String),
    /// The files do not load. This stays until they do.
    Broken(String),
    /// Something failed out of anyone's sight.
    Failed(String),
}

pub struct Table {
    pub links: Links,
    pub address: SocketAddr,
    scenes: Scenes,
    story: Story,
    thinker: Thinker,
    notice: Option<Notice>,
    /// How much of the game's thread each link's questions may still take, in seconds.
    allowances: BTreeMap<Role, Allowance>,
    /// Which of the workbench's games is on the table.
    game: usize,
    /// The moment and the rules that the pages last saw, unless they are due something newer anyway.
    shown: Option<(MomentId, usize)>,
}

/// The present moment of a game, and which rules are in force.
fn stamp(bench: &mut Workbench) -> Option<(MomentId, usize)> {
    let game = bench.game().ok()?;
    Some((game.moments().next_back()?, Arc::as_ptr(game.rules()).addr()))
}

impl Table {
    pub fn open(bench: &mut Workbench, address: &Address, links: Links, post: Post) -> Result<Table> {
        bench.game()?;
        let scenes: Scenes = links.roles().map(|role| (role, watch::Sender::new("".into()))).collect();
        let address = server::start(address, links.clone(), scenes.clone(), Arc::clone(&post))?;
        bench.is_at_table = true;
        let (story, thinker) = (Story::default(), Thinker::new(post));
        Ok(Table {
            links,
            address,
            scenes,
            story,
            thinker,
            allowances: BTreeMap::new(),
            game: bench.games_opened,
            notice: None,
            shown: None,
        })
    }

    /// The host's link on a line of its own, and then everyone's.
    pub fn invitation(&self, bench: &mut Workbench) -> Result<Reply> {
        let (rules, ip) = (bench.game()?.rules(), self.address.ip());
        let at = if ip.is_unspecified() {
            format!("127.0.0.1:{}", self.address.port())
        } else {
            self.address.to_string()
        };
        let all: Vec<_> = self
            .links
            .named(rules)
            .map(|(id, name, path)| (id, name, format!("http://{at}{path}")))
            .collect();
        let rows: Vec<Vec<String>> =
            all.iter().skip(1).map(|(_, name, url)| vec![format!("  {name}"), url.clone()]).collect();
        let advice = if ip.is_unspecified() {
            "On another machine, put this one's address in place of 127.0.0.1."
        } else if ip.is_loopback() {
            "These work on this machine only; `--host 0.0.0.0` opens them to your network."
        } else {
            "Anyone who can reach this address and has a link can use it."
        };
        let text = format!(
            "{}\nThat link can do all that the REPL can, so keep it to yourself. These are for others:\n{}\n{advice}",
            all[0].2,
            crate::view::table(&rows)
        );
        Ok(Reply { value: all.into_iter().map(|(id, _, url)| (id, url)).collect(), text, changed: false })
    }

    /// Shows the host what came of a reload.
    pub fn announce(&mut self, result: &Result<Reply>) {
        self.shown = None;
        self.notice = Some(match result {
            Ok(reply) => Notice::Reloaded(reply.text.clone()),
            Err(failure) => {
                Notice::Broken(format!("{}\nThe game goes on under the old rules.", failure.labelled()))
            }
        });
    }

    /// Has the pages shown afresh, after something that may not have changed the position.
    pub fn touch(&mut self) {
        self.shown = None;
    }

    fn catch_up(&mut self, bench: &mut Workbench, umpire: &mut Umpire, exactly: bool) {
        if let Err(failure) = umpire.live.catch_up(bench, exactly, &mut Vec::new()) {
            umpire.live.pause();
            (self.notice, self.shown) =
                (Some(Notice::Failed(format!("{}\nThe clock is paused.", failure.labelled()))), None);
        }
    }

    /// Keeps the clock and the bots going, and the pages up to date. Returns whether anything was new.
    pub fn tick(&mut self, bench: &mut Workbench, umpire: &mut Umpire) -> bool {
        if std::mem::replace(&mut self.game, bench.games_opened) != self.game {
            umpire.live.hold(bench);
            self.thinker.start_over();
        }
        self.catch_up(bench, umpire, false);
        self.thinker.prompt(bench, &umpire.live);
        let now = stamp(bench);
        if self.shown == now {
            return false;
        }
        self.shown = now;
        let watched: Vec<Role> =
            self.scenes.iter().filter(|(_, to)| !to.is_closed()).map(|(&role, _)| role).collect();
        for role in watched {
            let message = match self.scene(bench, umpire, role, None) {
                Ok(scene) => json!({ "scene": scene }),
                Err(failure) => json!({ "broken": role.told_of(&failure) }),
            };
            self.scenes[&role].send_replace(message.to_string().into());
        }
        true
    }

    fn viewer(bench: &mut Workbench, role: Role) -> Result<Viewer> {
        let game = bench.game()?;
        Ok(match role {
            Role::Host => game.viewer(),
            Role::Seat(seat) if seat.index() < game.rules().players.len() => Viewer::Player(seat),
            _ => Viewer::Onlooker,
        })
    }

    /// Everything that one role's page shows, now or after so many commands.
    fn scene(
        &mut self,
        bench: &mut Workbench,
        umpire: &Umpire,
        role: Role,
        past: Option<usize>,
    ) -> Result<Json> {
        let viewer = Self::viewer(bench, role)?;
        let stage = if past.is_none() { stage::opening(bench, role)? } else { vec![] };
        let look = bench.look_word();
        let (bots, links, clock) = (bench.bot_names(), &self.links, umpire.live.to_json(bench)?);
        let mut scene = bench.seen_as(viewer, |bench| {
            let game = bench.game()?;
            let moments = game.moments().len();
            let mut draw = |game: &mut _| scene::draw(game, &bots).map(|scene| (scene, self.story.tell(game)));
            let (mut scene, (log, dice)) = match past {
                Some(moment) => game.as_it_was(moment, draw)?,
                None => draw(game)?,
            };
            (scene["log"], scene["dice"], scene["moments"]) = (log, dice, moments.into());
            if role == Role::Host {
                let link = |(id, name, path)| json!({ "id": id, "name": name, "path": path });
                let links: Json = links.named(game.rules()).skip(1).map(link).collect();
                scene["host"] = json!({ "links": links, "cards": scene::palette(game), "can_redo": game.can_redo(), "look": look });
            }
            Ok(scene)
        })?;
        (scene["stage"], scene["clock"], scene["may_pause"]) =
            (stage.into(), clock, (role != Role::Spectator).into());
        scene["notice"] = match (&self.notice, role) {
            (Some(Notice::Reloaded(text)), Role::Host) => json!({ "text": text, "is_bad": false }),
            (Some(Notice::Broken(text) | Notice::Failed(text)), Role::Host) => {
                json!({ "text": text, "is_bad": true })
            }
            _ => Json::Null,
        };
        Ok(scene)
    }

    fn run(&mut self, bench: &mut Workbench, umpire: &mut Umpire, role: Role, line: &str) -> Result<Reply> {
        let (line, acts) = role.permit(bench, line)?;
        let first = words(&line).first().map(|word| word.to_lowercase()).unwrap_or_default();
        let needs_the_time = acts && umpire.live.is_running() && !matches!(&*first, "undo" | "redo" | "next");
        let before = needs_the_time.then(|| bench.game().map(|game| game.bookmark())).transpose()?;
        self.catch_up(bench, umpire, needs_the_time);
        let caught_up = stamp(bench);
        let result = match role {
            Role::Host => umpire.run(bench, &line),
            _ => Self::viewer(bench, role)
                .and_then(|viewer| bench.seen_as(viewer, |bench| umpire.run(bench, &line))),
        };
        // A command that is refused or only asks leaves not even the time at which it was given.
        let is_void = result.is_err() || !is_command(&line) && stamp(bench) == caught_up;
        if let Some(before) = before.filter(|_| is_void) {
            bench.game()?.return_to(&before);
        }
        if acts && result.is_ok() {
            self.notice.take_if(|notice| !matches!(notice, Notice::Broken(_)) || first == "reload");
            self.shown = None;
        }
        result
    }

    /// Answers, unless this link's questions have been holding up everyone else.
    fn answer_in_turn(
        &mut self,
        bench: &mut Workbench,
        umpire: &mut Umpire,
        role: Role,
        ask: Ask,
    ) -> Result<Json> {
        const SHARE: f64 = 0.3;
        const SECONDS: f64 = 3.0;
        let is_playing = match &ask {
            Ask::Run { line } => role.permit(bench, line).is_ok_and(|(_, acts)| acts),
            other => matches!(other, Ask::Stage { .. }),
        };
        if role == Role::Host || is_playing {
            return self.answer(bench, umpire, role, ask);
        } else if self.allowances.entry(role).or_insert_with(|| Allowance::new(SHARE, SECONDS)).is_spent() {
            return Err(Failure::new("this link has asked too much of the table; wait a moment"));
        }
        let (started, result) = (Instant::now(), self.answer(bench, umpire, role, ask));
        self.allowances.entry(role).and_modify(|allowance| allowance.spend(started.elapsed().as_secs_f64()));
        result
    }

    fn answer(&mut self, bench: &mut Workbench, umpire: &mut Umpire, role: Role, ask: Ask) -> Result<Json> {
        let viewer = Self::viewer(bench, role)?;
        match ask {
            Ask::Run { line } => {
                let reply = self.run(bench, umpire, role, &line)?;
                Ok(json!({ "value": reply.value, "text": reply.text }))
            }
            Ask::Stage { threads } => stage::threads(bench, role, &threads).map(Json::from),
            Ask::Card { word } => bench.seen_as(viewer, |bench| card::describe(bench.game()?, &word)),
            Ask::Past { moment } => self.scene(bench, umpire, role, Some(moment)),
            Ask::Save | Ask::Load { .. } if role != Role::Host => {
                Err(Failure::new("only the host saves and loads"))
            }
            Ask::Save => {
                self.catch_up(bench, umpire, true);
                bench.save_text().map(Json::from)
            }
            Ask::Load { text } => {
                let reply = bench.take_up(SaveFile::parse(&text, "the file".as_ref())?)?;
                umpire.follow(bench, true);
                Ok(reply.text.into())
            }
        }
    }

    /// Deals with an event. Returns whether anything was new.
    pub fn handle(&mut self, Event(happening): Event, bench: &mut Workbench, umpire: &mut Umpire) -> bool {
        let paint = std::mem::take(&mut bench.paint);
        let mut reply = None;
        match happening {
            Happening::Joined => self.shown = None,
            Happening::Asked { role, ask, answer } => {
                reply = Some((
                    answer,
                    self.answer_in_turn(bench, umpire, role, ask).map_err(|failure| role.told_of(&failure)),
                ));
            }
            Happening::Thought(thought) => {
                self.catch_up(bench, umpire, self.thinker.will_play(&thought));
                if let Err(failure) = self.thinker.act(thought, bench, &umpire.live) {
                    (self.notice, self.shown) =
                        (Some(Notice::Failed(format!("The bot has stopped: {failure}"))), None);
                }
            }
        }
        bench.paint = paint;
        // The scene goes first, so that a page has it by the time that it hears its answer.
        let is_new = self.tick(bench, umpire);
        reply.into_iter().for_each(|(answer, result)| _ = answer.send(result));
        is_new
    }
}
