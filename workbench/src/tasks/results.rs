//! `sandtable results`: `sim`'s figures for the games in saves.

use crate::failure::{Failure, Result};
use crate::files::{Outputs, Replacement, Sort};
use crate::lab::{SaveFiles, SaveList};
use crate::library::Library;
use crate::reply::{Findings, Reply};
use crate::sheet::csv_row;
use crate::show::Paint;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Flags {
    /// Saves or kept games, or folders of them
    #[arg(required = true, value_name = "SAVE")]
    saves: Vec<PathBuf>,
    /// Writes a page of charts
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Writes a sheet with one row for each game
    #[arg(long, value_name = "FILE.csv")]
    csv: Option<PathBuf>,
    /// Replaces an output even if it is another sort of file, or an input
    #[arg(long)]
    force: bool,
}

/// A sheet being written, which nobody sees unless every save can be counted.
struct PendingSheet<'p> {
    path: &'p Path,
    file: Replacement,
}

impl PendingSheet<'_> {
    fn add(&mut self, cells: Vec<String>) -> Result<()> {
        let line = csv_row(cells) + "\n";
        self.file.write_all(line.as_bytes()).map_err(|error| Failure::file(self.path, error))
    }
}

pub fn run(library: &Library, flags: &Flags, paint: Paint) -> Result<Findings> {
    let host = library.host();
    let files = SaveFiles::find(host, &flags.saves)?;
    let outputs = checked_outputs(library, flags, &files)?;
    let list = SaveList::read(library, files)?;

    host.catch_interrupts();
    let mut sheet: Option<PendingSheet<'_>> = None;
    if let Some(path) = &flags.csv {
        let mut started = PendingSheet { path, file: outputs.start(path, Sort::GameSheet)? };
        started.add(list.sheet_headings())?;
        sheet = Some(started);
    }
    let results = list.count(library, &mut |cells| match &mut sheet {
        Some(sheet) => sheet.add(cells),
        None => Ok(()),
    })?;

    // The figures are given even if a file cannot be put in its place.
    let mut failed_writes: Vec<Failure> = Vec::new();
    if let Some(sheet) = sheet {
        failed_writes.extend(sheet.file.commit().err());
    }
    if let Some(path) = &flags.report {
        failed_writes.extend(outputs.write(path, Sort::Report, results.page(host.front_end())).err());
    }
    for failure in &failed_writes {
        host.note(&failure.labelled());
    }
    Ok(Findings { reply: Reply::new(results.json(), results.text(paint)), passed: failed_writes.is_empty() })
}

/// Fails if an output would be refused, so that no work is done in vain.
fn checked_outputs<'l>(library: &'l Library, flags: &Flags, files: &SaveFiles) -> Result<Outputs<'l>> {
    let mut outputs = Outputs::new(library.host(), flags.force);
    for path in &files.paths {
        outputs.protect(path);
    }
    if let Some(report) = &flags.report {
        outputs.check_ahead(report, Sort::Report)?;
    }
    if let Some(csv) = &flags.csv {
        outputs.check_ahead(csv, Sort::GameSheet)?;
    }
    if let (Some(report), Some(csv)) = (&flags.report, &flags.csv) {
        outputs.require_apart(report, csv)?;
    }
    Ok(outputs)
}
