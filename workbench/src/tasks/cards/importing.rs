//! `sandtable import`: writes a sheet's cards into a card file.

use crate::failure::{Failure, Result};
use crate::files::{has_extension, shown, write_atomically};
use crate::host::Host;
use crate::library::{Extras, Library, pair};
use crate::reply::{Findings, Reply};
use crate::sheet::{Import, Target};
use sandtable_engine::pack::Bundle;
use serde_json::json;
use std::io::Read;
use std::path::{Path, PathBuf};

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

/// The index of the pack that has a file, and the file's index in that pack.
fn position_in(host: &dyn Host, bundle: &Bundle, path: &Path) -> Option<(usize, usize)> {
    let wanted = host.real_path(path).ok()?;
    for (pack_index, pack) in bundle.packs.iter().enumerate() {
        for (file_index, file) in pack.files.iter().enumerate() {
            if host.real_path(Path::new(&file.path)).is_ok_and(|real| real == wanted) {
                return Some((pack_index, file_index));
            }
        }
    }
    None
}

/// The game with the output among its files: where it already is, or else as a pack of its own.
fn target(library: &Library, flags: &ImportFlags) -> Result<Target> {
    let host = library.host();
    let output = &flags.output;
    let mut bundle = library.bundle(&flags.game, &flags.extras)?;
    if host.exists(output) && position_in(host, &bundle, output).is_none() {
        let mut extras = flags.extras.clone();
        extras.packs.push(output.clone());
        bundle = library.bundle(&flags.game, &extras)?;
    }
    match position_in(host, &bundle, output) {
        Some((pack, file)) => Ok(Target { bundle, pack, file }),
        None => Ok(Target::after(bundle, output, shown(output))),
    }
}

fn has_windows_line_endings(host: &dyn Host, path: &Path) -> bool {
    let Ok(mut file) = host.open(path) else { return false };
    let mut bytes = Vec::new();
    Read::read_to_end(&mut file, &mut bytes).is_ok() && bytes.windows(2).any(|pair| pair == b"\r\n")
}

pub fn import(library: &Library, flags: &ImportFlags) -> Result<Findings> {
    let host = library.host();
    let output = &flags.output;
    if !has_extension(output, &["toml"]) || host.is_folder(output) {
        return Err(Failure::file(output, "a card file is a file whose name ends in .toml"));
    }
    if !flags.extras.changes.is_empty() {
        return Err(Failure::new(
            "`import` compares a sheet with the cards as their files have them, so it takes no --change",
        ));
    }
    let target = target(library, flags)?;
    let progress = host.progress(0, "rows");
    let Import { mut text, changes, warnings } =
        Import::new(host, target, &flags.sheet, &flags.column, &*progress)?;
    drop(progress);
    for warning in &warnings {
        host.note(warning);
    }
    if !changes.is_empty() || !host.exists(output) {
        if has_windows_line_endings(host, output) {
            text = text.replace('\n', "\r\n");
        }
        write_atomically(host, output, text)?;
    }
    let value = json!({ "file": shown(output), "changes": changes, "warnings": warnings });
    let text = if changes.is_empty() {
        "Nothing differs.".to_owned()
    } else {
        format!("{}\nWrote {}.", changes.join("\n"), shown(output))
    };
    Ok(Reply::new(value, text).into())
}
