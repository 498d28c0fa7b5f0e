//! Finds scenario files and runs them.
//!
//! `scenario TITLE` begins a fresh game. The lines before the first one are run at the start of each.

use super::expect;
use crate::commands::{Line, Role, is_unfinished};
use crate::failure::{Failure, Result};
use crate::files;
use crate::library::{Extras, Library, SCENARIO_FORMAT};
use crate::questions::picture;
use crate::reply::Reply;
use crate::session::{ScenarioSettings, Session, Settings};
use sandtable_engine::board::CellSet;
use sandtable_engine::game::Error;
use sandtable_engine::pack::{limits, printable};
use sandtable_engine::text::{Diagnostic, Location, SourceFile, Span};
use serde_json::Value as Json;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

const EXTENSION: [&str; 1] = ["scenario"];

/// One scenario's result.
#[derive(Debug)]
pub struct Outcome {
    pub file: String,
    pub title: String,
    /// The game that was open at its end.
    pub game: Option<String>,
    /// The name or path that it was opened by.
    pub opened_by: String,
    /// The line that failed, what was expected and found, and the board.
    pub failure: Option<String>,
    /// The hooks, modifiers and formations that took effect in that game.
    pub(super) exercised: HashSet<Span>,
}

struct Scenario {
    title: String,
    /// The bytes of each command, those of the file's opening first.
    commands: Vec<Range<usize>>,
}

/// The bytes of each command of a file, without the space round it.
fn commands_in(text: &str) -> Vec<Range<usize>> {
    let mut commands = Vec::new();
    let mut start = 0;
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        end += line.len();
        let command = &text[start..end];
        if !is_unfinished(command) || end == text.len() {
            let first = end - command.trim_start().len();
            commands.push(first..first + command.trim().len());
            start = end;
        }
    }
    commands
}

/// A file with no `scenario` line is one scenario.
fn split(file: &SourceFile) -> Vec<Scenario> {
    let mut opening = Vec::new();
    let mut scenarios: Vec<Scenario> = Vec::new();
    for range in commands_in(&file.text) {
        match (Line::parse(&file.text[range.clone()]), scenarios.last_mut()) {
            (Ok(line), _) if line.is(0, "scenario") => {
                scenarios.push(Scenario { title: printable(line.after(1).raw()), commands: opening.clone() });
            }
            (Ok(line), _) if line.words.is_empty() => {}
            (_, Some(scenario)) => scenario.commands.push(range),
            (_, None) => opening.push(range),
        }
    }
    if scenarios.is_empty() {
        let title = file.path.rsplit('/').next().unwrap_or("").to_owned();
        scenarios.push(Scenario { title, commands: opening });
    }
    scenarios
}

/// Runs scenarios, adding the same packs and options to every game that they open.
pub struct Runner {
    pub library: Library,
    pub extras: Extras,
}

impl Runner {
    /// The scenario files at some paths, each with the folder or zip that it is in. With no paths, those in
    /// `tests/` and `cards/`.
    pub fn find(&self, paths: &[PathBuf]) -> Result<Vec<(SourceFile, PathBuf)>> {
        let host = self.library.host();
        let mut paths = paths.to_vec();
        if paths.is_empty() {
            paths = vec![self.library.root().join("tests"), self.library.root().join("cards")];
            paths.retain(|folder| host.is_folder(folder));
        }
        let mut found = Vec::new();
        for path in paths {
            if files::has_extension(&path, &["zip"]) {
                found.extend(
                    files::read_zip(host, &path, &EXTENSION)?.into_iter().map(|file| (file, path.clone())),
                );
                continue;
            }
            let listed =
                if host.is_folder(&path) { files::list(host, &path, &EXTENSION)? } else { vec![path] };
            for path in listed {
                let text = files::read_text(host, &path, limits::FILE_BYTES)?;
                let folder = path.parent().unwrap_or(Path::new(".")).to_owned();
                found.push((SourceFile { path: files::shown(&path), text }, folder));
            }
        }
        if found.is_empty() {
            return Err(Failure::new("no .scenario files were found; name a file or a folder of them"));
        }
        Ok(found)
    }

    pub fn run_file(&self, file: &SourceFile, folder: &Path) -> Vec<Outcome> {
        let scenario = ScenarioSettings { folder: folder.to_owned(), extras: self.extras.clone() };
        let settings = Settings { scenario: Some(scenario), ..Settings::default() };
        let mut outcomes = Vec::new();
        for Scenario { title, commands } in split(file) {
            let mut session = Session::new(self.library.clone(), settings.clone());
            let failure = run(&mut session, file, &commands);
            let game = session.game().ok();
            outcomes.push(Outcome {
                file: file.path.clone(),
                title,
                game: game.map(|game| game.rules().id().to_owned()),
                opened_by: session.opened_by().unwrap_or_default().to_owned(),
                failure,
                exercised: game.map(|game| game.exercised()).unwrap_or_default(),
            });
        }
        outcomes
    }
}

fn check_format(word: &str) -> Result<()> {
    match word.parse() {
        Ok(1..=SCENARIO_FORMAT) => Ok(()),
        Ok(0) | Err(_) => Err(Failure::new(format!("the form is `format {SCENARIO_FORMAT}`"))),
        Ok(_) => Err(Failure::new(format!(
            "this scenario is in format {word}, and this Sandtable reads up to {SCENARIO_FORMAT}; upgrade it"
        ))),
    }
}

/// Runs commands until one fails, and describes that one.
fn run(session: &mut Session, file: &SourceFile, commands: &[Range<usize>]) -> Option<String> {
    let mut last_reply = Reply::default();
    let mut has_expectation = false;
    let mut noted: BTreeMap<String, Json> = BTreeMap::new();
    for range in commands {
        let text = &file.text[range.clone()];
        let result = match Line::parse(text) {
            Ok(line) if line.is(0, "format") && session.game().is_err() => check_format(line.after(1).raw()),
            Ok(line) if line.is(0, "if") && line.is(1, "legal") => {
                play_if_legal(session, &line.after(2)).map(|reply| last_reply = reply)
            }
            Ok(line) if line.is(0, "expect") && line.is(1, "same") => {
                let path = line.after(2);
                has_expectation |= noted.contains_key(path.raw());
                expect::same(session, &path, &mut noted)
            }
            Ok(line) if line.is(0, "expect") => {
                has_expectation = true;
                expect::check(session, &line.after(1), &last_reply)
            }
            _ => session.run(text).map(|reply| last_reply = reply),
        };
        if let Err(failure) = result {
            return Some(describe(session, file, range.clone(), &failure));
        }
        session.count_exercised();
    }
    if has_expectation {
        return None;
    }
    let failure = Failure::new("this scenario has no `expect` line, so it could not fail");
    Some(describe(session, file, commands.last().cloned().unwrap_or(0..0), &failure))
}

fn play_if_legal(session: &mut Session, action: &Line<'_>) -> Result<Reply> {
    let is_refused = matches!(session.view(Role::Host)?.preview(&action.action()), Err(Error::Refused(_)));
    if is_refused { Ok(Reply::default()) } else { session.run(action.raw()) }
}

/// A failure at its line of the scenario, and then the board.
fn describe(session: &Session, file: &SourceFile, range: Range<usize>, failure: &Failure) -> String {
    let message = if failure.is_refusal() { failure.labelled() } else { failure.to_string() };
    let (first, rest) = match message.split_once('\n') {
        Some((first, rest)) => (first.trim_start_matches("error: "), rest),
        None => (&*message, ""),
    };
    let mut parts =
        vec![Diagnostic::at(Location::new(&file.path, &file.text, range), first, None).to_string()];
    if !rest.is_empty() {
        parts.push(rest.to_owned());
    }
    if let Ok(view) = session.view(Role::Host)
        && let Ok(board) = picture(&view, &CellSet::EMPTY, session.paint())
    {
        parts.push(board);
    }
    parts.join("\n")
}
