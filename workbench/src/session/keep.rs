//! `keep`: everything tried so far, written as a scenario.
//!
//! Only what was asked is noted. It is played again under the rules now in force to fill in the
//! expectations, so the scenario passes even if the cards were edited along the way.

use super::expectations;
use super::open_game::Tried;
use super::state::{Session, Settings};
use crate::commands::{Destination, Role, scenario_line};
use crate::failure::{Failure, Result};
use crate::files::{Outputs, Sort, create_folders, folder_of, shown};
use crate::library::Opening;
use crate::reply::Reply;
use crate::show::{Paint, count, plain, to_json};
use sandtable_engine::game::{Command as GameCommand, Error};
use serde_json::json;

fn is_expectation(line: &str) -> bool {
    line.starts_with("expect")
}

impl Session {
    pub(super) fn keep(&self, destination: Destination) -> Result<Reply> {
        let Destination { mut path, is_forced } = destination;
        let host = self.library.host();
        let open = self.opened()?;
        open.require_full_sight("keep")?;
        open.require_whole_history("keep")?;
        self.require_writing()?;
        if path.extension().is_none() {
            path.set_extension("scenario");
        }
        let mut outputs = Outputs::new(host, is_forced);
        outputs.protect_rules([&open.game.latest_rules().bundle]);
        outputs.check(&path, Sort::Draft)?;

        let opening = Opening { bots: vec![], look: None, ..open.first_opening.clone() };
        let mut rerun = Session::new(self.library.clone(), Settings::default());
        rerun.open_game(opening.clone(), Paint::default())?;
        let mut lines = Vec::new();
        for tried in &open.tried {
            match rerun.try_again(tried) {
                Ok(written) => lines.extend(written),
                // The present rules no longer allow it at all.
                Err(failure) => {
                    lines.push(format!("# Left out: {}", failure.to_string().lines().next().unwrap_or("")));
                }
            }
        }
        lines.dedup_by(|a, b| a == b && is_expectation(a));
        let expectations = lines.iter().filter(|line| is_expectation(line)).count();
        if expectations == 0 {
            return Err(Failure::new(
                "there is nothing to expect yet; play an action, or `get` a value, first",
            ));
        }

        let folder = folder_of(&path);
        create_folders(host, folder)?;
        let heading = opening.heading(host, folder);
        let title = path.file_stem().unwrap_or_default().to_string_lossy().replace(['-', '_'], " ");
        outputs.write(
            &path,
            Sort::Draft,
            format!("{heading}\n\nscenario {title}\n{}\n", lines.join("\n")),
        )?;
        let file = shown(&path);
        let text = format!(
            "Kept {}; `sandtable test {file}` runs them. They say what the rules do now, so read them.",
            count(expectations, "expectation")
        );
        Ok(Reply::new(json!({ "file": file, "expectations": expectations }), text))
    }

    /// Does what was tried, and gives its lines of the scenario.
    fn try_again(&mut self, tried: &Tried) -> Result<Vec<String>> {
        match tried {
            Tried::Played(command) => self.play_again(command),
            Tried::Considered(command) => match self.view(Role::Host)?.preview(command) {
                Ok(_) => Ok(vec![format!("expect legal {}", scenario_line(command))]),
                Err(Error::Refused(refused)) => Ok(vec![expectations::of_refusal(command, &refused)]),
                Err(error) => Err(error.into()),
            },
            Tried::Read(path) => {
                let value = self.run(&format!("get {path}"))?.value;
                Ok(vec![format!("expect {path} = {}", plain(&value))])
            }
            Tried::Typed(text) => {
                self.run(text)?;
                Ok(vec![text.clone()])
            }
        }
    }

    fn play_again(&mut self, command: &GameCommand) -> Result<Vec<String>> {
        let before = self.view(Role::Host)?;
        let applied = match self.execute(Role::Host, command.clone()) {
            Err(Failure::Game(Error::Refused(refused))) if matches!(command, GameCommand::Play { .. }) => {
                return Ok(vec![expectations::of_refusal(command, &refused)]);
            }
            other => other?,
        };
        let after = self.view(Role::Host)?;
        let mut lines = vec![scenario_line(command)];
        match command {
            GameCommand::Eval(code) if applied.log.entries.is_empty() && !code.contains('\n') => {
                let value = plain(&to_json(after.speaker(), &applied.value));
                return Ok(vec![format!("expect eval {code} = {value}")]);
            }
            GameCommand::Play { .. }
            | GameCommand::Together(_)
            | GameCommand::Wait(_)
            | GameCommand::Eval(_) => {
                lines.extend(expectations::of_events(&applied.log));
                lines.extend(expectations::of_changes(&before, &after)?);
            }
            _ => {}
        }
        Ok(lines)
    }
}
