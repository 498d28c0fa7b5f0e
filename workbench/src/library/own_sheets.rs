//! The sheets that a game or a pack names under `[sheets]`, and the pictures that any sheet names.

use crate::failure::{Failure, Result};
use crate::files::{Asset, AssetFinder, Homes, has_extension};
use crate::sheet::{SheetFile, SheetReader, encoding_name, entry_failure};
use sandtable_engine::game::load_outline;
use sandtable_engine::pack::{Bundle, Pack, Rules, Sheet, printable};
use sandtable_engine::text::{Diagnostic, MOST_SHOWN, PackId, Report, SourceFile, Text};
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

/// A quick look, so that the files of a game with no sheet are not parsed twice.
fn names_sheets(pack: &Pack) -> bool {
    let is_heading = |line: &str| {
        let start = line.trim_start().trim_start_matches(['[', ' ', '"']);
        let is_the_word = start.get(..6).is_some_and(|word| word.eq_ignore_ascii_case("sheets"));
        is_the_word && start[6..].starts_with(['.', ']', '"'])
    };
    let mut files = pack.files.iter().filter(|file| has_extension(Path::new(&file.path), &["toml"]));
    files.any(|file| file.text.lines().any(is_heading))
}

/// The file that some rules name, as a picture is found.
fn find_named(rules: &Rules, finder: &mut AssetFinder<'_>, name: &Text, path: &str) -> Result<Asset> {
    let pack = rules.pack_of(name.span).unwrap_or_default();
    let found = finder.find(pack.0.into(), rules.sources.path(name.span), path)?;
    found.ok_or_else(|| {
        Failure::new(format!("there is no file `{path}` beside this one, or at the top of its pack"))
    })
}

fn open(outline: &Rules, homes: &Homes, entry: &Sheet, chosen: Option<&str>) -> Result<SheetFile> {
    let name = &entry.file;
    // A zip has one top for both of a game's folders.
    let among_cards = format!("../../cards/{}/{}", outline.id(), name.text);
    let mut finder = AssetFinder::new(homes, &outline.bundle.packs);
    let found = find_named(outline, &mut finder, name, &name.text)
        .or_else(|failure| find_named(outline, &mut finder, name, &among_cards).map_err(|_| failure));
    let Asset { path, bytes } = found.map_err(|failure| {
        entry_failure(outline, name.span, &format!("this sheet cannot be read: {failure}"))
    })?;
    let mut written = None;
    if let Some(encoding) = &entry.encoding {
        written =
            Some(encoding_name(&encoding.text).map_err(|why| entry_failure(outline, encoding.span, &why))?);
    }
    SheetFile::new(&*homes.host, path, bytes, chosen.or(written.as_deref()))
}

/// Adds to a bundle's last pack a card file for each sheet that it names. An `encoding` wins over theirs.
pub(super) fn add_own_sheets(bundle: &mut Bundle, homes: &Homes, encoding: Option<&str>) -> Result<()> {
    let last = bundle.packs.len() - 1;
    if !names_sheets(&bundle.packs[last]) {
        return Ok(());
    }
    let outline = load_outline(bundle.clone(), homes.host.watch())
        .map_err(|report| Failure::Sheet(Failure::from(report).labelled()))?;
    let mut reader = SheetReader::new(&outline);
    let mut files: Vec<SourceFile> = Vec::new();
    for entry in &outline.sheets {
        if outline.pack_of(entry.file.span) != Some(PackId(last as u16)) {
            continue;
        }
        let sheet = open(&outline, homes, entry, encoding)?;
        if files.iter().any(|file| file.sheet() == Some(sheet.path.as_str())) {
            return Err(entry_failure(&outline, entry.file.span, "this sheet is named twice"));
        }
        files.push(reader.read(entry, &sheet)?.file);
    }
    bundle.packs[last].files.extend(files);
    Ok(())
}

/// Some rules without the pictures that a sheet names and that cannot be had, and a warning for each. A sheet
/// is often filled in long before its pictures are drawn.
pub fn without_missing_pictures(rules: &Arc<Rules>, homes: &Homes) -> (Arc<Rules>, Vec<Diagnostic>) {
    let mut finder = AssetFinder::new(homes, &rules.bundle.packs);
    let mut faults: HashMap<(&str, String), Option<String>> = HashMap::new();
    let mut cards = Vec::new();
    let mut warnings = Vec::new();
    for card in rules.card_ids() {
        let picture = rules.printing(&rules[card]).picture;
        let Some(name) = picture.filter(|name| rules.sources.is_in_a_sheet(name.span)) else { continue };
        let fault = faults.entry((rules.sources.path(name.span), name.text.clone())).or_insert_with(|| {
            find_named(rules, &mut finder, &name, &name.text).err().map(|why| why.to_string())
        });
        let Some(why) = fault else { continue };
        cards.push(card);
        if warnings.len() <= MOST_SHOWN
            && let Some(location) = rules.sources.locate(name.span)
        {
            let message =
                format!("`{}` is printed without its picture: {why}", rules.names.cards.name(card.index()));
            warnings
                .push(Diagnostic { warning: true, ..Diagnostic::at(location, printable(&message), None) });
        }
    }
    let kept = if cards.is_empty() { Arc::clone(rules) } else { Arc::new(rules.without_pictures(&cards)) };
    (kept, Report::capped(warnings).0)
}
