//! The table in the browser: one more face on the [`Workbench`].
//!
//! The game stays on the thread that owns the workbench. The server and the thinking bots have threads of
//! their own, and reach it only by posting an [`Event`].

mod allowance;
mod answers;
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

use crate::failure::Result;
use crate::umpire::Umpire;
use crate::workbench::{Reply, Workbench};
use allowance::Allowance;
use roles::Role;
use sandtable_engine::game::MomentId;
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::Arc;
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
