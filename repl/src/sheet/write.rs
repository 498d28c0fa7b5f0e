//! Writes a sheet's cards into a card file's text, keeping all else in it, and checks the result.

use super::columns::{Column, slug};
use super::rows::{self, Row};
use super::{Place, Remarks};
use crate::failure::{Failure, Result};
use crate::files::{has_extension, shown};
use indicatif::ProgressBar;
use sandtable_engine::game::{Speaker, load};
use sandtable_engine::pack::{Bundle, Pack, Rules, printable};
use sandtable_engine::state::State;
use sandtable_engine::text::{Report, SourceFile, normal};
use serde_json::{Value as Json, json};
use std::path::Path;
use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

/// The card file to write into: a bundle that has it, perhaps still empty, and its pack and place there.
pub struct Target {
    pub bundle: Bundle,
    pub file: (usize, usize),
}

pub struct Import {
    /// The card file's new text.
    pub text: String,
    /// A line for each new card and each changed field.
    pub changes: Vec<String>,
    pub warnings: Vec<String>,
}

fn toml(value: &Json) -> Value {
    match value {
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => number.as_i64().unwrap_or(0).into(),
        Json::Array(items) => items.iter().map(toml).collect(),
        Json::Object(fields) => fields.iter().map(|(key, value)| (key, toml(value))).collect(),
        other => other.as_str().unwrap_or("").into(),
    }
}

/// A key as the file spells it.
fn spelling(table: &dyn TableLike, key: &str) -> Option<String> {
    table
        .get(key)
        .map(|_| key)
        .or_else(|| table.iter().map(|it| it.0).find(|it| normal(it) == key))
        .map(str::to_owned)
}

/// The table under a key, made if there is none.
fn inner<'t>(table: &'t mut dyn TableLike, key: &str) -> Option<&'t mut dyn TableLike> {
    let mut empty = Table::new();
    empty.set_implicit(true);
    table.entry(key).or_insert(Item::Table(empty)).as_table_like_mut()
}

/// Sets a value, leaving any comment beside the old one.
fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    let key = spelling(table, key).unwrap_or_else(|| key.to_owned());
    match table.get_mut(&key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => _ = table.insert(&key, Item::Value(value)),
    }
}

struct Writer<'a> {
    /// The rules with the file as it was.
    speaker: Speaker<'a>,
    document: DocumentMut,
    changes: Vec<String>,
}

impl Writer<'_> {
    /// The fields in which a row differs from its card.
    fn differences(&mut self, row: &Row, remarks: &mut Remarks) -> Vec<(Column, Json)> {
        let (rules, mut fields) = (self.speaker.rules, Vec::new());
        for (column, value, place) in row.fields.iter().filter(|field| field.0 != Column::Id) {
            let Some(card) = row.card else {
                fields.extend((!value.is_null()).then(|| (*column, value.clone())));
                continue;
            };
            let (old, key) = (column.of(self.speaker, card), column.key(rules));
            // Where the name only says which card is meant, its spelling is no change.
            let is_just_named = *column == Column::Name && row.get(Column::Id).is_none();
            let value = match (value, column) {
                _ if column.is_same(value, &old) || is_just_named || *column == Column::Extends => continue,
                (Json::Null, _) if column.is_list(rules) => json!([]),
                (Json::Null, Column::Text | Column::Source | Column::Picture) => json!(""),
                (Json::Null, Column::Stat(_) | Column::Faction) => {
                    remarks.warnings.push(format!(
                        "{place}: this is empty, so {} keeps its {key} of {}",
                        row.id,
                        column.spell(&old)
                    ));
                    continue;
                }
                (Json::Null, _) => continue,
                (value, _) => value.clone(),
            };
            let shown = |value| {
                Some(column.spell(value).replace('\n', " "))
                    .filter(|it| !it.is_empty())
                    .unwrap_or("none".to_owned())
            };
            self.changes.push(format!("{}.{key} {} -> {}", row.id, shown(&old), shown(&value)));
            fields.push((*column, value));
        }
        fields
    }

    fn write(&mut self, row: &Row, is_own: bool, remarks: &mut Remarks) -> Option<()> {
        let (rules, fields) = (self.speaker.rules, self.differences(row, remarks));
        if row.card.is_none() {
            self.changes.push(format!("{} is a new card", row.id));
        } else if fields.is_empty() {
            return Some(());
        }
        let section = inner(
            self.document.as_table_mut(),
            if is_own || row.card.is_none() { "cards" } else { "patch" },
        )?;
        let id = if is_own { row.id.rsplit('.').next()? } else { &row.id };
        let id = row.card.and_then(|_| spelling(section, id)).unwrap_or_else(|| id.to_owned());
        let table = section.entry(&id).or_insert(Item::Table(Table::new())).as_table_like_mut()?;
        fields.iter().for_each(|(column, value)| set(table, column.key(rules), toml(value)));
        Some(())
    }
}

/// The file's text with the rows written into it, and what that changed.
fn write_all(
    rules: &Rules,
    file: &SourceFile,
    rows: &[Row],
    remarks: &mut Remarks,
    bar: &ProgressBar,
) -> Result<(String, Vec<String>)> {
    let (state, document) =
        (State::new(rules, 0), file.text.parse().map_err(|error| Failure::file(file.path.as_ref(), error))?);
    let mut writer = Writer { speaker: Speaker::new(rules, &state), document, changes: vec![] };
    bar.reset();
    bar.set_length(rows.len() as u64);
    for row in rows {
        bar.inc(1);
        let home = row.card.and_then(|card| rules.sources.locate(rules.names.cards.span(card.index())));
        if writer.write(row, home.is_some_and(|at| at.file == file.path), remarks).is_none() {
            remarks.errors.push((
                row.place.clone(),
                format!("{} has something under this name that is not a table", file.path),
            ));
        }
    }
    Ok((writer.document.to_string(), writer.changes))
}

/// Blames each mistake in the new text on the cell that it came from.
fn blame(
    report: Report,
    path: &str,
    text: &str,
    rows: &[Row],
    rules: &Rules,
    remarks: &mut Remarks,
) -> Report {
    let (lines, faulty): (Vec<&str>, Vec<Place>) =
        (text.lines().collect(), remarks.errors.iter().map(|it| it.0.clone()).collect());
    let cell = |line: usize| {
        let header = lines
            .get(..line)?
            .iter()
            .rev()
            .find(|it| it.starts_with("[cards.") || it.starts_with("[patch."))?;
        let id = slug(header[7..].split(']').next()?);
        let (row, key) =
            (rows.iter().find(|row| slug(&row.id) == id)?, slug(lines[line - 1].split('=').next()?));
        Some(row.fields.iter().find(|field| field.0.key(rules) == key).map_or(&row.place, |field| &field.2))
    };
    let mut rest = Vec::new();
    for it in report.0.into_iter().filter(|it| !it.warning) {
        match it.location.as_ref().filter(|at| at.file == path).and_then(|at| cell(at.line)) {
            // A cell that could not be read makes its row look incomplete as well.
            Some(place)
                if faulty.iter().any(|other| (&other.tab, other.row) == (&place.tab, place.row))
                    && it.message.contains("needs") => {}
            Some(place) => remarks.errors.push((
                place.clone(),
                [it.message].into_iter().chain(it.hint).collect::<Vec<_>>().join("; "),
            )),
            None => rest.push(it),
        }
    }
    Report(rest)
}

impl Target {
    /// A new, empty pack after all the others.
    pub fn after(mut bundle: Bundle, named_after: &Path, path: String) -> Target {
        let name = named_after.file_stem().unwrap_or_default().to_string_lossy().replace('.', "_");
        bundle.packs.push(Pack { name, files: vec![SourceFile { path, text: String::new() }] });
        Target { file: (bundle.packs.len() - 1, 0), bundle }
    }
}

/// The pack that importing a sheet would write, with its warnings at the top.
pub fn as_pack(bundle: &Bundle, sheet: &Path) -> Result<Pack> {
    // The line-ups that the seats are given may be in packs still to come.
    let earlier = Bundle { packs: bundle.packs.clone(), ..Bundle::default() };
    let target = Target::after(earlier, sheet, format!("{}.toml", shown(sheet)));
    let mut pack = target.bundle.packs[target.file.0].clone();
    let Import { text, warnings, .. } = Import::new(target, sheet, &[], &ProgressBar::hidden())?;
    pack.files[0].text =
        warnings.iter().map(|warning| format!("# {}\n", printable(warning))).chain([text]).collect();
    Ok(pack)
}

/// What was doubtful in the sheets that some rules use as packs.
pub fn warnings(rules: &Rules) -> impl Iterator<Item = &str> {
    let is_sheet =
        |file: &&SourceFile| has_extension(&Path::new(&file.path).with_extension(""), &super::EXTENSIONS);
    let sheets = rules.bundle.packs.iter().flat_map(|pack| &pack.files).filter(is_sheet);
    sheets.flat_map(|file| file.text.lines().map_while(|line| line.strip_prefix("# ")))
}

impl Import {
    /// `mapped` is headers with the keys that they stand for. Every mistake is reported at once.
    pub fn new(
        Target { mut bundle, file: (pack, file) }: Target,
        sheet: &Path,
        mapped: &[(String, String)],
        bar: &ProgressBar,
    ) -> Result<Import> {
        /// How far down a line of cards that extend each other a change is followed.
        const GENERATIONS: usize = 16;
        let (mut rules, mut remarks) = (load(bundle.clone())?, Remarks::default());
        let (mut rows, path) =
            (rows::read(&rules, sheet, mapped, &mut remarks)?, bundle.packs[pack].files[file].path.clone());
        let (mut text, changes) =
            write_all(&rules, &bundle.packs[pack].files[file], &rows, &mut remarks, bar)?;
        let mut others = None;
        // A card that extends a changed one must still come out as its own row says.
        for _ in 0..GENERATIONS {
            if std::mem::replace(&mut bundle.packs[pack].files[file].text, text.clone()) == text {
                break;
            }
            match load(bundle.clone()) {
                Ok(changed) => rules = changed,
                Err(report) => {
                    others = Some(blame(report, &path, &text, &rows, &rules, &mut remarks));
                    break;
                }
            }
            rows.retain(|row| row.card.is_some());
            rows.iter_mut().for_each(|row| row.card = rules.lookup(None).any_card(&row.id).ok().or(row.card));
            text = write_all(
                &rules,
                &bundle.packs[pack].files[file],
                &rows,
                &mut Remarks::default(),
                &ProgressBar::hidden(),
            )?
            .0;
        }
        remarks.errors.sort();
        let warnings: Vec<String> = remarks.warnings.iter().map(|text| format!("warning: {text}")).collect();
        let errors = remarks.errors.iter().map(|(place, why)| format!("error: {place}: {}", printable(why)));
        let errors: Vec<String> =
            errors.chain(others.iter().flat_map(|report| &report.0).map(ToString::to_string)).collect();
        match errors.is_empty() {
            true => Ok(Import { text, changes, warnings }),
            false => Err(Failure::Sheet([errors, warnings].concat().join("\n"))),
        }
    }
}
