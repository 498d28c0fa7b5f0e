//! The games that are built into the program.

use super::pack::{RULES, has_extension};
use super::text::decode;
use sandtable_engine::text::SourceFile;
use std::path::Path;

/// The path and contents of each file under `rules/` and `cards/` when the program was built.
pub static EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

/// The rules files in one of those folders.
pub fn embedded_under(folder: &str) -> impl Iterator<Item = SourceFile> {
    let inside = move |path: &str| path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'));
    EMBEDDED
        .iter()
        .filter(move |(path, _)| inside(path) && has_extension(Path::new(path), &RULES))
        .map(|(path, bytes)| SourceFile { path: (*path).to_owned(), text: decode(bytes) })
}
