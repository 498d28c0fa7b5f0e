//! What `check` says of the files, placed as an editor counts.

use crate::failure::{Failure, Result, choose_hint};
use crate::library::{Library, Opening};
use crate::sheet;
use crate::tasks::check::{CheckedFiles, check_without_playing};
use sandtable_engine::game::{Error, Game, Start, load_outline};
use sandtable_engine::pack::Bundle;
use sandtable_engine::text::{Diagnostic, Location};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TextProblem {
    pub is_warning: bool,
    /// With its hint and its other places, each on a line of its own.
    pub message: String,
    pub place: Option<TextPlace>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TextPlace {
    pub path: String,
    /// Counted from 1.
    pub line: usize,
    /// From the start of the line, in units of UTF-16.
    pub from: usize,
    pub to: usize,
}

fn place_of(location: &Location, bundle: &Bundle) -> TextPlace {
    let file = bundle.packs.iter().flat_map(|pack| &pack.files).find(|file| file.path == location.file);
    let line = file.and_then(|file| file.text.split('\n').nth(location.line.saturating_sub(1))).unwrap_or("");
    let start: usize = line.chars().take(location.column.saturating_sub(1)).map(char::len_utf8).sum();
    let units = |bytes: usize| line[..line.floor_char_boundary(bytes)].encode_utf16().count();
    TextPlace {
        path: location.file.clone(),
        line: location.line,
        from: units(start),
        to: units(start + location.length()),
    }
}

fn problem_of(diagnostic: Diagnostic, bundle: &Bundle) -> TextProblem {
    let mut lines = vec![diagnostic.message];
    lines.extend(diagnostic.hint);
    for (location, note) in diagnostic.notes {
        lines.push(format!("{note} ({location})"));
    }
    TextProblem {
        is_warning: diagnostic.warning && !diagnostic.fails_check,
        message: lines.join("\n"),
        place: diagnostic.location.map(|location| place_of(&location, bundle)),
    }
}

fn diagnostics_of(failure: Failure) -> Vec<Diagnostic> {
    match failure {
        Failure::Game(Error::Mistake(report)) => report.0,
        Failure::Sheet(text) | Failure::Nameless(text) => sheet::diagnostics_in(&text),
        other => vec![Diagnostic::unplaced(other.to_string())],
    }
}

/// All that `check` finds short of playing: in the files, in what the game lacks, and in setting it up.
fn found_by_check(library: &Library, opening: &Opening) -> Result<Vec<Diagnostic>> {
    let CheckedFiles { mut problems, rules } = check_without_playing(library, opening)?;
    let Some(rules) = rules else { return Ok(problems) };
    if let Some(advice) = rules.why_unplayable() {
        problems.insert(0, Diagnostic { warning: true, ..Diagnostic::unplaced(advice) });
    } else if let Err(error) = Game::new(rules, Start { seed: 0, blank: false }, library.host().watch()) {
        problems = [diagnostics_of(error.into()), problems].concat();
    }
    Ok(problems)
}

/// A mistake that stops a game's sheets from being read is told as text, so this finds its place again.
fn mistakes_before_sheets(library: &Library, opening: &Opening) -> Option<(Vec<Diagnostic>, Bundle)> {
    let (game, _) = library.game(&opening.game).ok()?;
    let bundle = Bundle { packs: vec![game], options: opening.extras.all_options(), ..Bundle::default() };
    let report = load_outline(bundle.clone(), library.host().watch()).err()?;
    Some((report.0, bundle))
}

pub(super) fn problems(library: &Library, opening: &Opening) -> Vec<TextProblem> {
    let (mut found, bundle) = match library.bundle(&opening.game, &opening.extras) {
        Ok(bundle) => (found_by_check(library, opening).unwrap_or_else(diagnostics_of), bundle),
        Err(failure @ Failure::Sheet(_)) => mistakes_before_sheets(library, opening)
            .unwrap_or_else(|| (diagnostics_of(failure), Bundle::default())),
        Err(failure) => (diagnostics_of(failure), Bundle::default()),
    };
    for diagnostic in &mut found {
        choose_hint(diagnostic, library.host().front_end());
    }
    found.into_iter().map(|diagnostic| problem_of(diagnostic, &bundle)).collect()
}
