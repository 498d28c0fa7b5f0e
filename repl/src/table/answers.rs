//! What the table shows each role, and how it answers what they ask.

use super::allowance::Allowance;
use super::roles::Role;
use super::{Ask, Notice, Table, card, scene, stage, stamp};
use crate::failure::{Failure, Result};
use crate::umpire::{Umpire, is_command};
use crate::workbench::{Reply, SaveFile, Workbench, words};
use sandtable_engine::state::Viewer;
use serde_json::{Value as Json, json};
use std::time::Instant;

impl Table {
    fn viewer(bench: &mut Workbench, role: Role) -> Result<Viewer> {
        let game = bench.game()?;
        Ok(match role {
            Role::Host => game.viewer(),
            Role::Seat(seat) if seat.index() < game.rules().players.len() => Viewer::Player(seat),
            _ => Viewer::Onlooker,
        })
    }

    /// Everything that one role's page shows, now or after so many commands.
    pub(super) fn scene(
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
        let needs_the_time =
            acts && umpire.live.is_running() && !matches!(&*first, "undo" | "redo" | "next" | "history");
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
    pub(super) fn answer_in_turn(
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
}
