//! `sandtable cards` and `sandtable import`.

use super::{Findings, note, progress, warn};
use crate::failure::{Failure, Result};
use crate::files::{has_extension, shown, write_atomically};
use crate::library::{Extras, Library, pair};
use crate::sheet::{self, Import, Target};
use crate::view::cards::cards_json;
use crate::workbench::{Opening, Reply, Workbench};
use sandtable_engine::game::Game;
use sandtable_engine::state::CardId;
use sandtable_engine::text::SourceFile;
use serde_json::json;
use std::path::{Path, PathBuf};

/// Some of a game's cards.
#[derive(clap::Args)]
pub struct Selection {
    pub game: String,
    /// Only the cards that fit, such as "unit rp <= 3"
    selector: Vec<String>,
    /// Only the cards of one faction
    #[arg(long, value_name = "NAME")]
    faction: Option<String>,
    #[command(flatten)]
    pub extras: Extras,
}

impl Selection {
    pub fn is_all(&self) -> bool {
        self.selector.is_empty() && self.faction.is_none()
    }

    pub fn cards(&self, game: &mut Game) -> Result<Vec<CardId>> {
        let rules = game.rules().clone();
        let faction = self.faction.as_ref().map(|name| rules.names.factions.find(name, None)).transpose()?;
        let mut ids = if self.selector.is_empty() {
            rules.card_ids().collect()
        } else {
            game.find_cards(&self.selector.join(" "))?
        };
        ids.retain(|&id| faction.is_none() || rules[id].faction == faction);
        Ok(ids)
    }
}

#[derive(clap::Args)]
pub struct Flags {
    #[command(flatten)]
    selection: Selection,
    /// Prints a sheet with every field, which `import` reads back
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

pub fn list(bench: &mut Workbench, Flags { selection, csv }: Flags) -> Result<Findings> {
    bench.open(Opening {
        game: selection.game.clone(),
        extras: selection.extras.clone(),
        blank: true,
        ..Opening::default()
    })?;
    let (paint, game) = (bench.paint, bench.game()?);
    warn(game.rules());
    let ids = selection.cards(game)?;
    let text =
        if csv { sheet::as_csv(game.speaker(), &ids) } else { sheet::as_table(game.speaker(), &ids, paint) };
    Ok(Reply { value: cards_json(game.speaker(), &ids), text, changed: false }.into())
}

#[derive(clap::Args)]
pub struct ImportFlags {
    game: String,
    /// A .csv, .tsv, .xlsx or .ods file with one card in each row
    sheet: PathBuf,
    /// The card file to write, or to bring up to date
    #[arg(short, long, value_name = "PACK.toml")]
    output: PathBuf,
    /// Says what a header stands for, or with `-` has it ignored
    #[arg(long, value_name = "HEADER=KEY", value_parser = pair)]
    column: Vec<(String, String)>,
    #[command(flatten)]
    extras: Extras,
}

/// The game with the output among its files: where it already is, or else as a pack of its own.
fn target(library: &Library, ImportFlags { game, output, extras, .. }: &ImportFlags) -> Result<Target> {
    let find = |extras: &Extras| {
        let (bundle, whole) = (library.bundle(game, extras)?, output.canonicalize().ok());
        let is_it = |file: &SourceFile| whole.is_some() && Path::new(&file.path).canonicalize().ok() == whole;
        let file = bundle
            .packs
            .iter()
            .enumerate()
            .find_map(|(at, pack)| Some((at, pack.files.iter().position(is_it)?)));
        Ok::<_, Failure>((bundle, file))
    };
    let (bundle, file) = match find(extras)? {
        (_, None) if output.exists() => find(&Extras {
            packs: [&extras.packs[..], std::slice::from_ref(output)].concat(),
            ..extras.clone()
        })?,
        found => found,
    };
    Ok(match file {
        Some(file) => Target { bundle, file },
        None => Target::after(bundle, output, shown(output)),
    })
}

pub fn import(library: &Library, flags: &ImportFlags) -> Result<Findings> {
    let output = &flags.output;
    if !has_extension(output, &["toml"]) || output.is_dir() {
        return Err(Failure::file(output, "a card file is a file whose name ends in .toml"));
    }
    let Import { text, changes, warnings } =
        Import::new(target(library, flags)?, &flags.sheet, &flags.column, &progress(0, "rows"))?;
    warnings.iter().for_each(|warning| note(warning));
    if !changes.is_empty() || !output.exists() {
        let had_crlf = std::fs::read(output).is_ok_and(|old| old.windows(2).any(|pair| pair == b"\r\n"));
        write_atomically(output, &if had_crlf { text.replace('\n', "\r\n") } else { text })?;
    }
    let summary =
        if changes.is_empty() { "Nothing differs.".to_owned() } else { format!("Wrote {}.", shown(output)) };
    let value = json!({ "file": shown(output), "changes": changes, "warnings": warnings });
    Ok(Reply { value, text: [changes, vec![summary]].concat().join("\n"), changed: false }.into())
}
