//! `sandtable check`: every mistake that loading finds, and then any that a few games and made-up
//! positions run into.

use super::trials::{scenario_of, with_workers};
use crate::failure::{Failure, Result};
use crate::files::{Outputs, Sort, read_bytes};
use crate::host::Host;
use crate::library::{Extras, Library, Opening, with_changes, without_missing_pictures};
use crate::print::{Press, guarded};
use crate::reply::{Findings, Reply};
use crate::sheet;
use crate::show::count;
use sandtable_engine::game::{Error, Game, Referee, Start, load};
use sandtable_engine::pack::{Bundle, GameOption, Rules};
use sandtable_engine::playtest::{
    Bot, Ending, Exercised, FaultKind, PlayedGame, Unexercised, exercise, has_an_ending, judgement, play_out,
    why_stuck, why_timeless, why_unfinished,
};
use sandtable_engine::state::Viewer;
use sandtable_engine::text::{Diagnostic, Report};
use serde_json::json;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

/// How many games each bot plays.
const GAMES: u64 = 3;
/// The most things that the note on what was not exercised names. JSON has them all.
const MOST_NAMED: usize = 20;
const FAILED_TITLE: &str = "A game in which a script failed";
const ENDLESS_TITLE: &str = "A game in which play never comes to rest";

#[derive(clap::Args)]
pub struct Flags {
    /// The game to check [default: all of them]
    game: Option<String>,
    /// Only loads the files, and plays no games
    #[arg(long)]
    no_play: bool,
    #[command(flatten)]
    extras: Extras,
}

/// What is known of one game.
struct Checked {
    problems: Vec<Diagnostic>,
    unexercised: Vec<Unexercised>,
}

/// What is known of it before any game is played.
pub(crate) struct CheckedFiles {
    pub problems: Vec<Diagnostic>,
    pub rules: Option<Arc<Rules>>,
}

pub fn run(library: &Library, flags: &Flags) -> Result<Findings> {
    let games = match &flags.game {
        Some(game) => BTreeSet::from([game.clone()]),
        None => library.games(),
    };
    let mut lines = Vec::new();
    let mut problems = Vec::new();
    let mut all_unexercised = Vec::new();
    for game in games {
        let Checked { problems: mut found, unexercised } = check(library, &game, flags)?;
        for diagnostic in &mut found {
            diagnostic.warning &= !diagnostic.fails_check;
        }
        let mut told = String::new();
        for diagnostic in &found {
            // As a failure of its own, it is given a label only if its text lacks one.
            let text = format!("{}\n", Failure::from(Report(vec![diagnostic.clone()])).labelled());
            library.host().note(&text);
            told.push_str(&text);
        }
        if let Some(note) = library.built_in_note(&told) {
            library.host().note(&note);
        }
        if !unexercised.is_empty() {
            library.host().note(&unexercised_note(&game, &unexercised));
        }
        for Unexercised { kind, name, location, ran } in unexercised {
            let entry = json!({ "game": game, "kind": kind, "name": name, "location": location, "ran": ran });
            all_unexercised.push(entry);
        }
        lines.push(format!("{game}: {}", summary(&found)));
        problems.extend(found);
    }
    let passed = problems.iter().all(|diagnostic| diagnostic.warning);
    let (notes, problems): (Vec<Diagnostic>, Vec<Diagnostic>) =
        problems.into_iter().partition(|diagnostic| diagnostic.stands_for_more);
    let mut value = json!({ "ok": passed, "problems": problems, "unexercised": all_unexercised });
    if !notes.is_empty() {
        value["cut_short"] = json!(true);
    }
    Ok(Findings { reply: Reply::new(value, lines.join("\n")), passed })
}

fn unexercised_note(game: &str, unexercised: &[Unexercised]) -> String {
    let mut note = format!("note: `check` could not exercise these in {game}, so try them in a scenario:\n");
    for Unexercised { kind, name, location, ran } in unexercised.iter().take(MOST_NAMED) {
        let place = location.as_ref().map(|location| format!(" ({location})")).unwrap_or_default();
        let remark = if *ran { " ran, but changed nothing" } else { "" };
        note.push_str(&format!("  the {kind} `{name}`{place}{remark}\n"));
    }
    if unexercised.len() > MOST_NAMED {
        note.push_str(&format!("  and {} more, which --json lists\n", unexercised.len() - MOST_NAMED));
    }
    note
}

fn summary(found: &[Diagnostic]) -> String {
    if found.is_empty() {
        return "ok".to_owned();
    }
    let shown: Vec<&Diagnostic> = found.iter().filter(|diagnostic| !diagnostic.stands_for_more).collect();
    let warnings = shown.iter().filter(|diagnostic| diagnostic.warning).count();
    let ending = if shown.len() < found.len() { "; the list is cut short" } else { "" };
    format!("{}, {}{ending}", count(shown.len() - warnings, "mistake"), count(warnings, "warning"))
}

/// What `check --no-play` finds, and the rules if they load.
pub(crate) fn check_without_playing(library: &Library, opening: &Opening) -> Result<CheckedFiles> {
    check_files(library, &opening.game, &Flags { game: None, no_play: true, extras: opening.extras.clone() })
}

fn check_files(library: &Library, name: &str, flags: &Flags) -> Result<CheckedFiles> {
    let host = library.host();
    let (bundle, homes) = match library.bundle_with_homes(name, &flags.extras) {
        Ok(read) => read,
        Err(Failure::Sheet(text) | Failure::Nameless(text)) => {
            return Ok(CheckedFiles { problems: sheet::diagnostics_in(&text), rules: None });
        }
        Err(failure) => return Err(failure),
    };
    let rules = match library.compile(bundle) {
        Ok(rules) => with_changes(host, rules, &flags.extras)?,
        Err(report) => return Ok(CheckedFiles { problems: report.0, rules: None }),
    };
    let (printable, missing_pictures) = without_missing_pictures(&rules, &homes);
    let in_printing = guarded(|| match Press::new(&printable, &homes) {
        Ok(press) => press.into_warnings(),
        Err(report) => report.0,
    })?;
    let (game, _) = Game::new(Arc::clone(&rules), Start { seed: 0, blank: true }, host.watch())?;

    let mut found = in_printing;
    for remark in sheet::remarks_on(&rules) {
        match remark.strip_prefix("warning: ") {
            Some(warning) => found.push(Diagnostic { warning: true, ..Diagnostic::unplaced(warning) }),
            None => host.note(remark),
        }
    }
    found.extend(missing_pictures);
    found.extend_from_slice(&rules.warnings.0);
    found.extend(game.view(Viewer::Designer).unused()?.0);
    if let Err(Error::Mistake(report)) = judgement(&rules) {
        found.extend(report.0);
    }
    found.extend(check_other_maps(library, name, flags, &rules)?);
    Ok(CheckedFiles { problems: found, rules: Some(rules) })
}

fn check(library: &Library, name: &str, flags: &Flags) -> Result<Checked> {
    let host = library.host();
    let CheckedFiles { problems: mut found, rules } = check_files(library, name, flags)?;
    let Some(rules) = rules else { return Ok(Checked { problems: found, unexercised: Vec::new() }) };
    let unplayable = rules.why_unplayable();
    if let Some(advice) = &unplayable {
        host.note(&format!("note: {advice}"));
    }
    if flags.no_play || unplayable.is_some() || found.iter().any(|diagnostic| diagnostic.fails_check) {
        return Ok(Checked { problems: found, unexercised: Vec::new() });
    }
    let opening = Opening { game: name.to_owned(), extras: flags.extras.clone(), ..Opening::default() };
    let Checked { problems, unexercised } = check_by_playing(host, &rules, &opening);
    // A game that fails by itself would seem to refuse every line-up.
    let is_sound = problems.iter().all(|diagnostic| diagnostic.warning);
    found.extend(problems);
    if is_sound {
        found.extend(failing_progress(library, &rules));
        found.extend(check_lineups(library, name, flags, &rules)?);
    }
    Ok(Checked { problems: found, unexercised })
}

/// Works out each victory's `progress` as the game opens. Play never does, and a table leaves a failure out.
fn failing_progress(library: &Library, rules: &Arc<Rules>) -> Vec<Diagnostic> {
    let opened = Game::new(Arc::clone(rules), Start { seed: 0, blank: false }, library.host().watch());
    let Ok((game, _)) = opened else { return Vec::new() };
    let view = game.view(Viewer::Designer);
    let mut found = Vec::new();
    for progress in &rules.guidance.progress {
        let player = rules.seats().next().filter(|_| !progress.is_shared);
        if let Err(Error::Mistake(report)) = view.progress(progress, player) {
            found.extend(report.0);
        }
    }
    found
}

/// Sets up each of the packs' line-ups that no seat has brought already.
fn check_lineups(library: &Library, name: &str, flags: &Flags, rules: &Rules) -> Result<Vec<Diagnostic>> {
    let names = &rules.names.lineups;
    let is_brought = |index: usize| rules.players.iter().any(|player| player.lineup == Some(index));
    let mut untried: Vec<usize> = (0..names.len()).filter(|&index| names.pack(index).0 > 0).collect();
    untried.retain(|&index| !is_brought(index) && !rules.lineups[index].is_optional);
    let mut found = Vec::new();
    if untried.is_empty() {
        return Ok(found);
    }
    let mut bundle = library.bundle(name, &flags.extras)?;
    bundle.lineups.clear();
    for index in untried {
        let lineup = names.shortest(index);
        let Some(report) = refusal_everywhere(library, rules, &bundle, lineup)? else { continue };
        let advice = format!("this is found with `--lineup p1={lineup}`, and no other seat or option helps");
        for mistake in report.0.iter().filter(|diagnostic| !diagnostic.warning) {
            let mut mistake = with_advice(mistake, &advice);
            if let Some(written) = rules.sources.locate(rules.lineups[index].about.span)
                && mistake.location.as_ref() != Some(&written)
            {
                mistake.notes.insert(0, (written, "the game cannot field this line-up".to_owned()));
            }
            found.push(mistake);
        }
    }
    Ok(found)
}

/// Why the first seat cannot bring a line-up, unless some seat can, as things are or with one option
/// changed. The map is an option too.
fn refusal_everywhere(
    library: &Library,
    rules: &Rules,
    bundle: &Bundle,
    lineup: &str,
) -> Result<Option<Report>> {
    let mut settings = vec![None];
    for option in &rules.options {
        for value in option.values.iter().filter(|&value| *value != option.value) {
            settings.push(Some((option.about.name.clone(), GameOption::spell(value))));
        }
    }
    let mut first_refusal = None;
    for setting in settings {
        for seat in rules.seats() {
            let mut seated = bundle.clone();
            seated.options.extend(setting.clone());
            seated.lineups.push((seat.to_string(), lineup.to_owned()));
            let start = Start { seed: 0, blank: false };
            let loaded = library.compile(seated).map_err(Error::Mistake);
            let opened = loaded.and_then(|other| Game::new(other, start, library.host().watch()));
            library.unless_interrupted()?;
            let Err(Error::Mistake(report)) = opened else { return Ok(None) };
            first_refusal = first_refusal.or(Some(report));
        }
    }
    Ok(first_refusal)
}

/// Edges, figures and tokens are laid out only for the map that is played, so each is set up in turn.
fn check_other_maps(library: &Library, name: &str, flags: &Flags, rules: &Rules) -> Result<Vec<Diagnostic>> {
    let option = &rules.map_option;
    let mut found = Vec::new();
    let Some(maps) = rules.options.iter().find(|known| known.about.name == *option) else { return Ok(found) };
    for map in maps.values.iter().filter(|&map| *map != maps.value) {
        let map = GameOption::spell(map);
        // A line-up may suit only the map that was asked for.
        let mut extras = Extras { lineups: Vec::new(), ..flags.extras.clone() };
        extras.options.push((option.clone(), map.clone()));
        let opened = load(library.bundle(name, &extras)?).map_err(Error::Mistake).and_then(|other| {
            // A warning of its own may be of tokens that have no room, which setting it up will show.
            let blank = flags.no_play && other.warnings.0 == rules.warnings.0;
            Game::new(other, Start { seed: 0, blank }, library.host().watch())
        });
        if let Err(Error::Mistake(report)) = opened {
            let advice = library.host().front_end().choose(
                format!("this is found with `--set {option}={map}`"),
                format!("this is found when the option `{option}` is `{map}`"),
            );
            let mistakes = report.0.iter().filter(|found| !found.warning || found.stands_for_more);
            found.extend(mistakes.map(|diagnostic| with_advice(diagnostic, &advice)));
        }
    }
    Ok(found)
}

/// What bots run into, and then what made-up positions do. It stops at the first mistake.
fn check_by_playing(host: &dyn Host, rules: &Arc<Rules>, opening: &Opening) -> Checked {
    let mut referee = Referee::new(Arc::clone(rules), host.watch());
    let mut problems = Vec::new();
    let mut games = Vec::new();
    let can_end = has_an_ending(rules);
    'games: for bot in [Bot::Random, Bot::Busy] {
        let bots = vec![bot; rules.players.len()];
        for number in 1..=GAMES {
            let played = play_out(&mut referee, &bots, 0, number, true);
            if let Ending::Failed(Error::Mistake(report)) = &played.ending {
                let scenario = reproduction(host, opening, &played, FAILED_TITLE, "game.round >= 1");
                problems.extend(with_scenario(host, rules, report, &scenario));
            } else if let Some(report) = why_stuck(&mut referee, &played) {
                let scenario =
                    reproduction(host, opening, &played, "A game that gets stuck", "choices != none");
                problems.extend(with_scenario(host, rules, &report, &scenario));
            }
            let is_hopeless = matches!(played.ending, Ending::Unfinished) && !can_end;
            games.push(played);
            if is_hopeless || !problems.is_empty() {
                break 'games;
            }
        }
    }
    if problems.is_empty() || !can_end {
        problems.extend(why_unfinished(rules, &games).unwrap_or_default().0);
    }
    problems.extend(why_timeless(rules, &games).unwrap_or_default().0);
    if problems.iter().any(|diagnostic| !diagnostic.warning) {
        return Checked { problems, unexercised: Vec::new() };
    }

    let Exercised { mistake, unexercised } =
        with_workers(host, rules, host.cores(), "positions", |workers| exercise(workers, &games));
    if let Some(finding) = mistake {
        let title = if finding.kind == FaultKind::Error { FAILED_TITLE } else { ENDLESS_TITLE };
        let scenario = scenario_of(host, opening, title, &finding);
        problems.extend(with_scenario(host, rules, &finding.report, &scenario));
    }
    Checked { problems, unexercised }
}

/// Writes the scenario that shows some problems, and tells each of them where it is.
fn with_scenario(host: &dyn Host, rules: &Rules, report: &Report, scenario: &str) -> Vec<Diagnostic> {
    let written = write_scenario(host, rules.id(), scenario);
    let advice = match &written {
        Ok(path) => format!("`sandtable test {path}` reproduces this"),
        Err(failure) => format!("no scenario could be written: {failure}"),
    };
    let mut problems: Vec<Diagnostic> =
        report.0.iter().map(|diagnostic| with_advice(diagnostic, &advice)).collect();
    for problem in &mut problems {
        problem.fails_check |= written.is_err();
    }
    problems
}

fn with_advice(diagnostic: &Diagnostic, advice: &str) -> Diagnostic {
    let hint = match &diagnostic.hint {
        Some(hint) => format!("{hint}\n{advice}"),
        None => advice.to_owned(),
    };
    let hint_in_browser = diagnostic.hint_in_browser.as_ref().map(|hint| format!("{hint}\n{advice}"));
    Diagnostic { hint: Some(hint), hint_in_browser, ..diagnostic.clone() }
}

/// A scenario that plays a game again, and ends with an expectation.
fn reproduction(
    host: &dyn Host,
    opening: &Opening,
    played: &PlayedGame,
    title: &str,
    expected: &str,
) -> String {
    let opening = Opening { seed: Some(played.start.seed), ..opening.clone() };
    let heading = opening.heading(host, Path::new("."));
    let mut commands: String = played.commands.iter().map(|command| format!("{command}\n")).collect();
    if played.was_choosing {
        commands.push_str("legal\n");
    }
    format!("{heading}\n\nscenario {title}\n{commands}expect {expected}\n")
}

/// Writes a scenario into the current folder, under a name that is free or already holds it.
fn write_scenario(host: &dyn Host, game: &str, scenario: &str) -> Result<String> {
    let mut number = 1;
    loop {
        let name = format!("{game}-error-{number}.scenario");
        let path = Path::new(&name);
        if !host.is_taken(path) {
            Outputs::new(host, false).write(path, Sort::Draft, scenario)?;
            return Ok(name);
        }
        if host.is_file(path) && holds_exactly(host, path, scenario) {
            return Ok(name);
        }
        number += 1;
    }
}

fn holds_exactly(host: &dyn Host, path: &Path, text: &str) -> bool {
    read_bytes(host, path, text.len()).is_ok_and(|bytes| bytes == text.as_bytes())
}
