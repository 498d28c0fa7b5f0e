//! Writes one of a card's keys where it is decided.

use super::editor::{Editor, unwritable};
use super::toml_text::{with_value, without, written_name};
use crate::design::carried::CarriedFile;
use crate::failure::{Failure, Result};
use crate::files::{folder_of, write_with_folders};
use crate::library::{Mention, under};
use crate::sheet::{GridColumn, toml_value};
use sandtable_engine::state::CardId;
use sandtable_engine::text::normal;
use serde_json::{Value as Json, json};
use std::path::{Path, PathBuf};
use toml_edit::{Array, Item, Value};

const PICTURES: [&str; 6] = ["png", "jpg", "jpeg", "gif", "webp", "svg"];

pub(super) fn items_of(list: &Json) -> &[Json] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// The name of a list's item, which may be a table with a `name`.
pub(super) fn name_of(item: &Json) -> String {
    let name = item.get("name").unwrap_or(item);
    name.as_str().map_or_else(|| name.to_string(), |name| normal(name).into_owned())
}

/// One half of `{ add = [...], remove = [...] }`.
fn half_of(edit: &Item, half: &str) -> Vec<Value> {
    match under(edit, half).and_then(Item::as_value) {
        Some(Value::Array(items)) => items.iter().cloned().collect(),
        single => single.cloned().into_iter().collect(),
    }
}

/// A file's text, with an edit to a list brought up to date so that the list comes to `wanted`.
fn with_list_edit(text: &str, keys: [&str; 3], edit: &Item, now: &Json, wanted: &Json) -> Option<String> {
    let mut added = half_of(edit, "add");
    let mut removed = half_of(edit, "remove");
    for gone in items_of(now).iter().filter(|item| !items_of(wanted).contains(item)) {
        match added.iter().position(|item| written_name(item) == name_of(gone)) {
            Some(index) => {
                added.remove(index);
            }
            None => removed.push(toml_value(gone.get("name").unwrap_or(gone))),
        }
    }
    added.extend(items_of(wanted).iter().filter(|item| !items_of(now).contains(item)).map(toml_value));
    let mut text = text.to_owned();
    for (half, items) in [("add", added), ("remove", removed)] {
        if !items.is_empty() || under(edit, half).is_some() {
            let mut array: Array = items.into_iter().collect();
            array.fmt();
            text = with_value(&text, &[keys[0], keys[1], keys[2], half], Value::Array(array))?;
        }
    }
    Some(text)
}

impl Editor<'_> {
    fn set_in_file(
        &self,
        mention: &Mention<'_>,
        card: CardId,
        column: GridColumn,
        value: &Json,
    ) -> Result<()> {
        let key = column.key(&self.rules);
        let keys = [if mention.is_patch { "patch" } else { "cards" }, mention.id.as_str(), key];
        let old = under(&mention.section, key);
        let is_list = column.is_list(&self.rules);
        let now = column.value_of(self.speaker(&self.rules), card);
        let edit = old.filter(|old| under(old, "add").is_some() || under(old, "remove").is_some());
        if let Some(edit) = edit {
            return self.rewrite(mention.file, |text| with_list_edit(text, keys, edit, &now, value));
        }
        // Without the key, a card would have whatever it inherits.
        let emptied = match value {
            Json::Null if is_list && column.stat().is_none() => json!([]),
            Json::Null if key == "text" && (old.is_none() || mention.is_patch) => json!(""),
            other => other.clone(),
        };
        if !emptied.is_null() {
            self.rewrite(mention.file, |text| with_value(text, &keys, toml_value(&emptied)))
        } else if old.is_some() {
            self.rewrite(mention.file, |text| without(text, &keys))
        } else if now.is_null() {
            Ok(())
        } else {
            Err(Failure::new(format!("this card does not give `{key}` itself; type another value instead")))
        }
    }

    /// Gives a card the values that one cell was read as.
    pub fn set(&self, card: CardId, given: &[(GridColumn, Json)]) -> Result<()> {
        let rules = &*self.rules;
        for (column, value) in given {
            let key = column.key(rules);
            let mention = self.mention(card, key)?;
            if key == "traits" && mention.file.pack == 0 {
                let now = column.value_of(self.speaker(rules), card);
                self.require_own_traits(&now, value)?;
            }
            if let Some(source) = self.sheet_behind(mention.file) {
                return self.set_in_sheet(source, &mention, card, given);
            }
            self.set_in_file(&mention, card, *column, value)?;
            if matches!(key, "traits" | "keywords") {
                self.require_list(card, *column, value, mention.file.path)?;
            }
        }
        Ok(())
    }

    /// The game's own files must still load without its packs.
    fn require_own_traits(&self, now: &Json, wanted: &Json) -> Result<()> {
        let traits = &self.rules.names.traits;
        for name in items_of(wanted).iter().filter(|item| !items_of(now).contains(item)).map(name_of) {
            if let Some(index) = traits.get(&name) {
                self.require_within(0, &name, traits.pack(index).0 as usize)?;
            }
        }
        Ok(())
    }

    /// Several files may edit one list, so what it comes to is read back.
    fn require_list(&self, card: CardId, column: GridColumn, wanted: &Json, path: &str) -> Result<()> {
        let after = self.load()?;
        let names = |list: &Json| json!(items_of(list).iter().map(name_of).collect::<Vec<_>>());
        let now = column.value_of(self.speaker(&after), card);
        if column.is_same(&names(&now), &names(wanted)) { Ok(()) } else { Err(unwritable(path)) }
    }

    /// Keeps a picture in `art/` beside the card's file, under a name that no file has, and names it.
    pub fn set_picture(&self, card: CardId, picture: &CarriedFile) -> Result<()> {
        let ending = picture.path.rsplit('.').next().unwrap_or("").to_lowercase();
        if !PICTURES.contains(&ending.as_str()) {
            return Err(Failure::new("a picture is a PNG, JPEG, GIF, WebP or SVG file"));
        }
        let host = self.draft.library.host();
        let column = GridColumn::find(&self.rules, "picture")?;
        let mention = self.mention(card, "picture")?;
        let file: PathBuf = match self.sheet_behind(mention.file) {
            Some(_) => Path::new(mention.file.path).to_owned(),
            None => self.path_of(mention.file)?,
        };
        let id = self.rules.names.cards.name(card.index());
        let mut name = format!("art/{id}.{ending}");
        let mut number = 1;
        let is_built_in = |name: &str| host.built_in_files().iter().any(|(path, _)| path.ends_with(name));
        while host.is_taken(&folder_of(&file).join(&name)) || is_built_in(&name) {
            number += 1;
            name = format!("art/{id}-{number}.{ending}");
        }
        let written = write_with_folders(host, &folder_of(&file).join(&name), picture.bytes()?);
        // If the card cannot be changed at all, that is the better reason to give.
        self.set(card, &[(column, json!(name))])?;
        written
    }
}
