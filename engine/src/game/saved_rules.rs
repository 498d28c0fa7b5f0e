//! A set of rules as a save holds it. A text that several sets have is stored once, and they give its number.

use super::error::Error;
use crate::pack::{Bundle, Edition, Pack};
use crate::text::SourceFile;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// The most text that one set of rules may come to. A small save could name one text very many times.
const MOST_BYTES: usize = 256 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
enum SavedText {
    Numbered(usize),
    /// Format 1 has each text in its place.
    Whole(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedFile {
    path: String,
    text: SavedText,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedPack {
    name: String,
    files: Vec<SavedFile>,
}

/// Each field is as [`Bundle`] has it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SavedRules {
    packs: Vec<SavedPack>,
    options: Vec<(String, String)>,
    lineups: Vec<(String, String)>,
    #[serde(default = "first_edition")]
    edition: Edition,
}

/// The first release's saves do not say.
fn first_edition() -> Edition {
    Edition::First
}

/// The number of each text that a save has.
#[derive(Default)]
pub(super) struct TextNumbers(HashMap<String, usize>);

impl TextNumbers {
    /// A text that had no number is given the next, and added to `new_texts`.
    fn number(&mut self, text: &str, new_texts: &mut Vec<String>) -> usize {
        if let Some(&number) = self.0.get(text) {
            return number;
        }
        let number = self.0.len();
        self.0.insert(text.to_owned(), number);
        new_texts.push(text.to_owned());
        number
    }
}

impl SavedRules {
    pub fn new(bundle: &Bundle, numbers: &mut TextNumbers, new_texts: &mut Vec<String>) -> Self {
        let mut packs = Vec::new();
        for pack in &bundle.packs {
            let mut files = Vec::new();
            for file in &pack.files {
                let text = SavedText::Numbered(numbers.number(&file.text, new_texts));
                files.push(SavedFile { path: file.path.clone(), text });
            }
            packs.push(SavedPack { name: pack.name.clone(), files });
        }
        Self {
            packs,
            options: bundle.options.clone(),
            lineups: bundle.lineups.clone(),
            edition: bundle.edition,
        }
    }

    pub fn is_of(&self, game: &str) -> bool {
        self.packs.first().is_some_and(|pack| pack.name == game)
    }

    pub fn bundle(&self, texts: &[String], only_rhai: bool) -> Result<Bundle, Error> {
        let mut packs = Vec::new();
        let mut bytes = 0;
        for pack in &self.packs {
            let mut files = Vec::new();
            for file in &pack.files {
                let text = match &file.text {
                    SavedText::Whole(text) => text,
                    SavedText::Numbered(number) => texts
                        .get(*number)
                        .ok_or_else(|| Error::message("the save names a file that it does not carry"))?,
                };
                bytes += text.len();
                if bytes > MOST_BYTES {
                    let limit = MOST_BYTES >> 20;
                    return Err(Error::message(format!("the save's rules pass the limit of {limit} MB")));
                }
                files.push(SourceFile { path: file.path.clone(), text: text.clone() });
            }
            packs.push(Pack { name: pack.name.clone(), files });
        }
        let options = self.options.clone();
        Ok(Bundle { packs, options, lineups: self.lineups.clone(), edition: self.edition, only_rhai })
    }
}
