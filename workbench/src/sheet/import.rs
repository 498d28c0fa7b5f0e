//! Imports a sheet into a card file, loads the result, and traces each mistake in it to its cell.

use super::card_file::{Rewritten, rewrite, with_stats};
use super::columns::Column;
use super::deck_list::DeckList;
use super::file::SheetFile;
use super::headings::ColumnNames;
use super::known_cards::card_with_id;
use super::needs::needed_stats;
use super::origins::Origins;
use super::reading::{self, Purpose, Request};
use super::remarks::{Place, Remarks, Tally, sheet_failure};
use super::row::Row;
use crate::failure::{Failure, Result};
use crate::host::{Host, Progress, Unwatched};
use sandtable_engine::game::load_watched;
use sandtable_engine::pack::{Bundle, Pack, Rules, limits};
use sandtable_engine::text::{Diagnostic, Report, SourceFile, join};
use std::path::Path;

/// How far down a line of cards that extend each other a change is followed.
const GENERATIONS: usize = 16;

/// The card file to write into, which may still be empty, in its bundle.
pub struct Target {
    pub bundle: Bundle,
    /// Which of the bundle's packs has it.
    pub pack: usize,
    /// Which of that pack's files it is.
    pub file: usize,
}

impl Target {
    /// A new, empty pack after all the others.
    pub fn after(mut bundle: Bundle, named_after: &Path, path: String) -> Target {
        let name = named_after.file_stem().unwrap_or_default().to_string_lossy().replace('.', "_");
        let pack = bundle.packs.len();
        bundle.packs.push(Pack { name, files: vec![SourceFile { path, text: String::new() }] });
        Target { bundle, pack, file: 0 }
    }

    fn source(&self) -> &SourceFile {
        &self.bundle.packs[self.pack].files[self.file]
    }

    fn set_text(&mut self, text: String) {
        self.bundle.packs[self.pack].files[self.file].text = text;
    }
}

pub struct Import {
    /// The card file's new text.
    pub text: String,
    /// A line for each new card or stat and each changed field.
    pub changes: Vec<String>,
    pub warnings: Vec<String>,
    pub tally: Tally,
    origins: Origins,
}

/// The cure, if a stat that a message asks for has a column, but that was chosen for the names.
fn taken_for_names(rules: &Rules, mappings: &[(String, String)], message: &str) -> Option<String> {
    let names = ColumnNames::new(rules);
    let (heading, _) =
        mappings.iter().find(|(_, key)| matches!(names.of_key(key), Ok(Some(Column::Name))))?;
    let column = names.find(heading)?;
    if !matches!(column, Column::Stat(_)) || !message.contains(&format!("`{}`", column.key(rules))) {
        return None;
    }
    Some(format!("the column `{heading}` was taken for the names, so add a column `Name` to the sheet"))
}

/// Notes each mistake in the card file at the cell that it came from, and returns the others.
fn trace_to_cells(
    rules: &Rules,
    report: Report,
    file: &SourceFile,
    origins: &Origins,
    rows: &[Row],
    mappings: &[(String, String)],
    remarks: &mut Remarks,
) -> Vec<Diagnostic> {
    let lines: Vec<&str> = file.text.lines().collect();
    let unreadable: Vec<Place> = remarks.errors.iter().map(|error| error.place.clone()).collect();
    let mut untraced = Vec::new();
    for mistake in report.0.into_iter().filter(|diagnostic| !diagnostic.warning || diagnostic.stands_for_more)
    {
        let location = mistake.location.as_ref().filter(|location| location.file == file.path);
        let lines_so_far = location.and_then(|location| lines.get(..location.line));
        let Some(place) = lines_so_far.and_then(|lines| origins.behind(lines)) else {
            untraced.push(mistake);
            continue;
        };
        // A cell that could not be read makes its row look incomplete as well.
        if mistake.is_omission && unreadable.iter().any(|cell| cell.is_in_row_of(place)) {
            continue;
        }
        let message = match mistake.hint {
            Some(hint) => format!("{}; {hint}", mistake.message),
            None if mistake.is_omission && mistake.message.ends_with("`kind`") => {
                let kinds: Vec<String> = rules.names.kinds.iter().map(|kind| format!("`{kind}`")).collect();
                let row = rows.iter().find(|row| row.place.is_in_row_of(place));
                let stats = needed_stats(rules, |column| row.is_some_and(|row| row.get(column).is_some()));
                format!("{}; under a heading `Kind`, write {}{stats}", mistake.message, join(&kinds, "or"))
            }
            None if mistake.is_omission => match taken_for_names(rules, mappings, &mistake.message) {
                Some(cure) => format!("{}; {cure}", mistake.message),
                None => mistake.message,
            },
            None => mistake.message,
        };
        remarks.error(place.clone(), message);
    }
    untraced
}

fn too_large(sheet: &str) -> Failure {
    let message = format!(
        "these cards would make a card file of more than {} MB, which is the limit; \
         split the sheet, and give each part its own file",
        limits::FILE_BYTES >> 20
    );
    sheet_failure(sheet, &message)
}

/// Gives the card file a stat for each unknown column, and returns a line about each.
fn declare_stats(host: &dyn Host, target: &mut Target, request: &Request<'_>) -> Result<Vec<String>> {
    let rules = load_watched(target.bundle.clone(), host.watch())?;
    let stats = reading::read(&rules, request, &mut Remarks::default())?.new_stats;
    let text = with_stats(target.source(), &stats)?;
    target.set_text(text);
    Ok(stats.iter().map(|stat| format!("{} is a new stat, of {}", stat.id, stat.type_words().1)).collect())
}

impl Import {
    /// Every mistake is reported at once.
    pub fn new(
        host: &dyn Host,
        mut target: Target,
        request: &Request<'_>,
        progress: &dyn Progress,
    ) -> Result<Import> {
        let sheet = &request.sheet.path;
        let mut changes = Vec::new();
        if matches!(request.purpose, Purpose::Import { declares_stats: true }) {
            changes = declare_stats(host, &mut target, request)?;
        }
        let mut rules = load_watched(target.bundle.clone(), host.watch())?;
        let mut remarks = Remarks::default();
        let mut rows = reading::read(&rules, request, &mut remarks)?.rows;
        let origins = Origins::new(&rules, &rows);
        let deck = DeckList::new(&rules, sheet, &target.source().path, &rows, &mut remarks);
        let Rewritten { mut text, changes: of_cards } =
            rewrite(&rules, target.source(), &rows, deck.as_ref(), &mut remarks, progress)?;
        changes.extend(of_cards);
        let mut untraced = Vec::new();
        // A card that extends a changed one must still come out as its own row says.
        for _ in 0..GENERATIONS {
            if target.source().text == text {
                break;
            }
            if text.len() > limits::FILE_BYTES {
                return Err(too_large(sheet));
            }
            target.set_text(text.clone());
            match load_watched(target.bundle.clone(), host.watch()) {
                Ok(changed) => rules = changed,
                Err(report) => {
                    let file = target.source();
                    untraced =
                        trace_to_cells(&rules, report, file, &origins, &rows, request.mappings, &mut remarks);
                    break;
                }
            }
            rows.retain(|row| row.card.is_some());
            for row in &mut rows {
                if let Some(card) = card_with_id(&rules, &row.id) {
                    row.card = Some(card);
                }
            }
            text = rewrite(&rules, target.source(), &rows, None, &mut Remarks::default(), &Unwatched)?.text;
        }
        let (warnings, tally) = remarks.conclude(&untraced)?;
        Ok(Import { text, changes, warnings, tally, origins })
    }
}

/// The pack that importing a sheet would write, marked with the cells that it came from.
pub fn as_pack(host: &dyn Host, bundle: &Bundle, sheet: &SheetFile) -> Result<Pack> {
    // The line-ups that the seats are given may be in packs still to come.
    let earlier = Bundle { packs: bundle.packs.clone(), ..Bundle::default() };
    let target = Target::after(earlier, Path::new(&sheet.path), format!("{}.toml", sheet.path));
    let name = target.bundle.packs[target.pack].name.clone();
    let request = Request { sheet, mappings: &[], purpose: Purpose::Pack };
    let Import { text, warnings, tally, origins, .. } = Import::new(host, target, &request, &Unwatched)?;
    Ok(Pack { name, files: vec![origins.marked_file(&sheet.path, &text, &tally, &warnings)] })
}
