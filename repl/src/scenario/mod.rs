//! Scenario files: REPL commands and `expect` lines, run as tests.
//!
//! `scenario TITLE` begins a fresh game. The lines before the first one are run at the start of each.

mod coverage;
mod expect;

pub use coverage::Missed;

use crate::failure::{Failure, Result};
use crate::files;
use crate::library::{Extras, Library};
use crate::workbench::{Line, SCENARIO_FORMAT, Workbench, is_unfinished};
use sandtable_engine::board::CellSet;
use sandtable_engine::pack::limits;
use sandtable_engine::text::{Diagnostic, Location, SourceFile, Span};
use std::collections::HashSet;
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
    exercised: HashSet<Span>,
}

struct Scenario {
    title: String,
    /// The bytes of each command.
    commands: Vec<Range<usize>>,
}

/// The opening lines, and then each scenario. A file with no `scenario` line is one scenario.
fn split(file: &SourceFile) -> (Vec<Range<usize>>, Vec<Scenario>) {
    let mut parts =
        vec![Scenario { title: file.path.rsplit('/').next().unwrap_or("").to_owned(), commands: vec![] }];
    let (mut start, mut end) = (0, 0);
    for line in file.text.split_inclusive('\n') {
        end += line.len();
        let command = &file.text[start..end];
        if is_unfinished(command) && end < file.text.len() {
            continue;
        }
        let range = start + (command.len() - command.trim_start().len())..start + command.trim_end().len();
        match (Line::parse(command.trim()), parts.last_mut()) {
            (Ok(line), _) if line.is(0, "scenario") => parts.push(Scenario {
                title: sandtable_engine::pack::printable(line.after(1).raw()),
                commands: vec![],
            }),
            (Ok(line), _) if line.words.is_empty() => {}
            (_, part) => part.into_iter().for_each(|part| part.commands.push(range.clone())),
        }
        start = end;
    }
    if parts.len() == 1 { (vec![], parts) } else { (parts.remove(0).commands, parts) }
}

/// Runs scenarios, adding the same packs and options to every game that they open.
pub struct Runner {
    pub library: Library,
    pub extras: Extras,
}

impl Runner {
    /// The scenario files at some paths, each with the folder or zip that it is in. With no paths,
    /// those in `tests/` and `cards/`.
    pub fn find(&self, paths: &[PathBuf]) -> Result<Vec<(SourceFile, PathBuf)>> {
        let usual: Vec<PathBuf> = ["tests", "cards"]
            .iter()
            .map(|folder| self.library.root().join(folder))
            .filter(|path| path.is_dir())
            .collect();
        let mut found = Vec::new();
        for path in if paths.is_empty() { &usual } else { paths } {
            if files::has_extension(path, &["zip"]) {
                found.extend(files::read_zip(path, &EXTENSION)?.into_iter().map(|file| (file, path.clone())));
                continue;
            }
            for path in if path.is_dir() { files::list(path, &EXTENSION)? } else { vec![path.clone()] } {
                let file = SourceFile {
                    text: files::read_text(&path, limits::FILE_BYTES)?,
                    path: files::shown(&path),
                };
                found.push((file, path.parent().unwrap_or(Path::new(".")).to_owned()));
            }
        }
        if found.is_empty() {
            Err(Failure::new("no .scenario files were found; name a file or a folder of them"))
        } else {
            Ok(found)
        }
    }

    pub fn run_file(&self, file: &SourceFile, folder: &Path) -> Vec<Outcome> {
        let (opening, scenarios) = split(file);
        let run = |scenario: Scenario| {
            let mut bench = Workbench::new(self.library.clone());
            (bench.folder, bench.may_write, bench.always) =
                (Some(folder.to_owned()), false, self.extras.clone());
            let failure = run(&mut bench, file, opening.iter().chain(&scenario.commands));
            let game = bench.game().ok().map(|game| game.rules().id().to_owned());
            let exercised = bench.game().map(|game| std::mem::take(game.exercised())).unwrap_or_default();
            Outcome {
                file: file.path.clone(),
                title: scenario.title,
                game,
                opened_by: bench.opened_by(),
                failure,
                exercised,
            }
        };
        scenarios.into_iter().map(run).collect()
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
fn run<'a>(
    bench: &mut Workbench,
    file: &SourceFile,
    commands: impl Iterator<Item = &'a Range<usize>>,
) -> Option<String> {
    let (mut last, mut expected, mut end) = (Default::default(), false, 0..0);
    let fail = |bench: &mut Workbench, range: Range<usize>, message: String| {
        let (first, rest) = message.trim_start_matches("error: ").split_once('\n').unwrap_or((&message, ""));
        let diagnostic =
            Diagnostic::at(Location::new(&file.path, &file.text, range), first, None).to_string();
        let parts = [diagnostic, rest.to_owned(), bench.picture(&CellSet::EMPTY).unwrap_or_default()];
        Some(parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n"))
    };
    for range in commands {
        let text = &file.text[range.clone()];
        let result = match Line::parse(text) {
            Ok(line) if line.is(0, "format") && bench.game().is_err() => check_format(line.after(1).raw()),
            Ok(line) if line.is(0, "expect") => {
                expect::check(bench, &line.after(1), &last).map(|()| expected = true)
            }
            _ => bench.run(text).map(|reply| last = reply),
        };
        if let Err(failure) = result {
            return fail(
                bench,
                range.clone(),
                if failure.is_refusal() { failure.labelled() } else { failure.to_string() },
            );
        }
        // Asking for them is what makes a newly opened game start to note them.
        let opening = bench.last_log.exercised.clone();
        bench.game().into_iter().for_each(|game| game.exercised().extend(&opening));
        end = range.clone();
    }
    if expected {
        None
    } else {
        fail(bench, end, "this scenario has no `expect` line, so it could not fail".to_owned())
    }
}
