//! The one rule for every output: unless it is forced, it replaces only a file of its own sort, and never an
//! input.

use super::paths::{folder_of, has_extension};
use super::sorts::Sort;
use super::write::{Replacement, require_place_for_a_file, write_atomically};
use crate::failure::{Failure, Result};
use crate::host::Host;
use sandtable_engine::pack::Bundle;
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

/// Says where one command may write.
pub struct Outputs<'h> {
    host: &'h dyn Host,
    is_forced: bool,
    /// The real paths of the files that the command reads.
    inputs: BTreeSet<PathBuf>,
}

impl<'h> Outputs<'h> {
    pub fn new(host: &'h dyn Host, is_forced: bool) -> Self {
        Self { host, is_forced, inputs: BTreeSet::new() }
    }

    /// Notes a file that the command reads.
    pub fn protect(&mut self, input: &Path) {
        if let Ok(real) = self.host.real_path(input) {
            self.inputs.insert(real);
        }
    }

    /// Notes the files that some rules were read from.
    pub fn protect_rules<'b>(&mut self, bundles: impl IntoIterator<Item = &'b Bundle>) {
        let packs = bundles.into_iter().flat_map(|bundle| &bundle.packs);
        let paths: BTreeSet<&Path> =
            packs.flat_map(|pack| &pack.files).map(|file| Path::new(&file.path)).collect();
        for path in paths {
            self.protect(path);
            // A sheet's cards are named `SHEET.toml`, and a zip's entries as if it were their folder.
            let sheet = path.with_extension("");
            if sheet.extension().is_some() {
                self.protect(&sheet);
            }
            if let Some(zip) = path.ancestors().find(|above| has_extension(above, &["zip"])) {
                self.protect(zip);
            }
        }
    }

    /// Fails if the rule keeps an output from a path.
    pub fn check(&self, path: &Path, sort: Sort) -> Result<()> {
        require_place_for_a_file(self.host, path)?;
        if self.is_forced || !self.host.exists(path) {
            return Ok(());
        }
        let is_input = self.host.real_path(path).is_ok_and(|real| self.inputs.contains(&real));
        let what = if is_input {
            "this is one of the files that the command reads".to_owned()
        } else if self.is_replaceable(path, sort).map_err(|error| Failure::file(path, error))? {
            return Ok(());
        } else if let Some(noun) = sort.noun() {
            format!("this exists already and is not {noun}")
        } else {
            "this exists already".to_owned()
        };
        let advice = "choose another name, or add --force to replace it";
        Err(Failure::file(path, format!("{what}, so it is left as it is; {advice}")))
    }

    /// Fails if the rule or the disk would refuse a file, so that long work is not done in vain.
    pub fn check_ahead(&self, path: &Path, sort: Sort) -> Result<()> {
        self.start(path, sort).map(drop)
    }

    /// Starts a file that is written bit by bit.
    pub fn start(&self, path: &Path, sort: Sort) -> Result<Replacement> {
        self.check(path, sort)?;
        Replacement::new(self.host, path)
    }

    pub fn write(&self, path: &Path, sort: Sort, contents: impl AsRef<[u8]>) -> Result<()> {
        self.check(path, sort)?;
        write_atomically(self.host, path, contents)
    }

    /// Fails if two outputs are one file, whether or not that exists yet.
    pub fn require_apart(&self, first: &Path, second: &Path) -> Result<()> {
        let place = self.real_place(first);
        if place.is_some() && place == self.real_place(second) {
            return Err(Failure::file(second, "two outputs have this name; give each its own"));
        }
        Ok(())
    }

    fn real_place(&self, path: &Path) -> Option<PathBuf> {
        if self.host.exists(path) {
            return self.host.real_path(path).ok();
        }
        Some(self.host.real_path(folder_of(path)).ok()?.join(path.file_name()?))
    }

    /// An empty file has nothing to lose.
    fn is_replaceable(&self, path: &Path, sort: Sort) -> io::Result<bool> {
        let is_empty = io::Read::read(&mut self.host.open(path)?, &mut [0])? == 0;
        Ok(is_empty || sort.includes(self.host.open(path)?)?)
    }
}
