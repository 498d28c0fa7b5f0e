//! Adds and removes cards, puts them in lists, and starts factions.

use super::editor::Editor;
use super::in_sheet::{kept_in_a_sheet, row_of};
use super::toml_text::{with_value, without};
use crate::failure::{Failure, Result};
use crate::files::{list, write_with_folders};
use crate::sheet::{GridColumn, id_for_a_card, id_for_a_faction, toml_value};
use sandtable_engine::pack::{StatType, limits};
use sandtable_engine::state::CardId;
use sandtable_engine::text::normal;
use serde::Deserialize;
use serde_json::{Value as Json, json};
use std::path::PathBuf;
use toml_edit::{Key, Value};

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewCard {
    pub name: String,
    /// The number of the pack that it goes in. The game's own is 0.
    pub pack: usize,
    pub kind: String,
    pub faction: Option<String>,
    /// The card that it starts from, whose kind it has.
    pub copy_of: Option<String>,
}

pub(super) fn line(key: &str, value: &Json) -> String {
    format!("{} = {}\n", Key::new(key), toml_value(value))
}

impl Editor<'_> {
    /// The figures that a new card starts with. A copy has all its model's numbers, so that they are its own.
    /// A fresh card has what every card of its kind gives, as the first of those has it.
    fn first_figures(&self, kind: usize, original: Option<CardId>) -> String {
        let rules = &*self.rules;
        let alike: Vec<CardId> = rules.card_ids().filter(|&card| rules[card].kind == kind).collect();
        let Some(model) = original.or(alike.first().copied()) else { return String::new() };
        let mut text = String::new();
        for column in GridColumn::all(rules) {
            let Some(stat) = column.stat() else { continue };
            let gives_it = |card: &CardId| rules[*card].stats[stat.index()].is_some();
            let is_wanted = match original {
                Some(_) => matches!(rules[stat].kind, StatType::Number) && gives_it(&model),
                None => alike.iter().all(gives_it),
            };
            let value = column.value_of(self.speaker(rules), model);
            if is_wanted && !value.is_null() {
                text.push_str(&line(column.key(rules), &value));
            }
        }
        text
    }

    /// Gives its id.
    pub fn add_card(&self, card: &NewCard) -> Result<String> {
        let rules = &*self.rules;
        let names = &rules.names;
        let id = id_for_a_card(rules, &card.name)?;
        let original = card.copy_of.as_deref().map(|original| self.card(original)).transpose()?;
        let mut text =
            format!("[cards.{}]\n{}", Key::new(id.as_str()), line("name", &json!(card.name.trim())));
        let kind = match original {
            Some(original) => {
                let name = names.cards.shortest(original.index());
                self.require_within(card.pack, name, self.pack_of(original))?;
                text.push_str(&line("extends", &json!(name)));
                rules[original].kind
            }
            None => {
                let kind = names.kinds.find(&card.kind, None)?;
                // A game that declares no kinds has one that no file names.
                if names.kinds.span(kind).is_in_a_file() {
                    self.require_within(card.pack, &card.kind, names.kinds.pack(kind).0 as usize)?;
                    text.push_str(&line("kind", &json!(card.kind)));
                }
                kind
            }
        };
        let faction = card.faction.as_deref().and_then(|faction| names.factions.get(faction));
        if let Some(faction) = faction {
            text.push_str(&line("faction", &json!(names.factions.name(faction))));
        }
        text.push_str(&self.first_figures(kind, original));
        let fellow =
            rules.card_ids().find(|&other| rules[other].faction == faction && rules[other].kind == kind);
        self.append(self.file_for_more(card.pack, fellow.or(original))?, &text)?;
        Ok(id)
    }

    /// Deletes a card's section. If other things name the card, a patch takes it out of the game instead.
    pub fn remove_card(&self, card: CardId) -> Result<()> {
        let rules = &*self.rules;
        let mention = self.mention(card, "")?;
        if let Some(source) = self.sheet_behind(mention.file) {
            return Err(kept_in_a_sheet(&row_of(source, &mention)));
        }
        let id = mention.id.as_str();
        let lists = [&rules.names.lineups, &rules.names.piles, &rules.names.factions];
        self.rewrite(mention.file, |old| {
            let mut text = without(old, &["cards", id])?;
            for list in lists.iter().flat_map(|names| names.iter()) {
                text = without_count(&text, list, id).unwrap_or(text);
            }
            Some(text)
        })?;
        // A map that is not in use may name it, which loading would not tell.
        let is_a_gap = |letter: char| !letter.is_alphanumeric() && letter != '_';
        let is_named = |text: &str| text.split(is_a_gap).any(|word| normal(word) == normal(id));
        let files = self.draft.bundle()?.0.packs.into_iter().flat_map(|pack| pack.files);
        let mut others = files.filter(|file| file.path.ends_with(".toml"));
        if !others.any(|file| is_named(&file.text)) && self.load().is_ok() {
            return Ok(());
        }
        self.rewrite(mention.file, |_| with_value(mention.text, &["patch", id, "remove"], Value::from(true)))
    }

    /// Sets how many copies of a card a line-up, a pile or a faction's army has.
    pub fn set_count(&self, card: CardId, list: &str, copies: usize) -> Result<()> {
        let rules = &*self.rules;
        let names = &rules.names;
        if copies > limits::DECK {
            return Err(Failure::new(format!("a count is a whole number from 0 to {}", limits::DECK)));
        }
        rules.lookup(None).card_list(list)?;
        let lists = [&names.lineups, &names.piles, &names.factions];
        let list_pack =
            lists.iter().find_map(|names| names.get(list).map(|index| names.pack(index).0 as usize));
        let keys = ["patch", list, "cards", names.cards.shortest(card.index())];
        let file = match self.file_with(&keys) {
            Some(file) => file,
            // The later of the two packs is the one that can name both.
            None => self.file_for_more(self.pack_of(card).max(list_pack.unwrap_or(0)), Some(card))?,
        };
        self.rewrite(file, |old| with_value(old, &keys, Value::from(copies as i64)))
    }

    /// Where the pack of a new faction is kept.
    pub fn folder_for(&self, faction: &str) -> PathBuf {
        self.draft.library.root().join("cards/homebrew").join(faction)
    }

    /// Starts a pack that holds a faction, and has the game go on with it. Gives the faction's id.
    pub fn add_faction(&mut self, name: &str) -> Result<String> {
        let id = id_for_a_faction(&self.rules, name)?;
        let library = &self.draft.library;
        let host = library.host();
        let folder = self.folder_for(&id);
        // Undoing a new faction leaves its folder behind, with nothing in it.
        let is_taken = if host.is_folder(&folder) {
            !list(host, &folder, &["toml", "rhai"])?.is_empty()
        } else {
            library.homebrew().iter().any(|pack| normal(pack) == id)
        };
        if is_taken || ["toml", "zip"].iter().any(|ending| host.is_taken(&folder.with_extension(ending))) {
            return Err(Failure::new(format!("there is a pack called `{id}` already; choose another name")));
        }
        let text = format!(
            "[pack]\n{}version = \"0.1\"\nformat = 1\n{}\n[factions.{}]\n{}",
            line("name", &json!(id)),
            line("game", &json!(self.rules.id())),
            Key::new(id.as_str()),
            line("name", &json!(name.trim()))
        );
        write_with_folders(host, &folder.join("pack.toml"), text)?;
        self.draft.extras.packs.push(PathBuf::from(&id));
        Ok(id)
    }
}

/// A file's text without the count that a patch gives a card in a list, nor the patch if that was all of it.
fn without_count(text: &str, list: &str, card: &str) -> Option<String> {
    let text = without(text, &["patch", list, "cards", card])?;
    let document: toml_edit::DocumentMut = text.parse().ok()?;
    let patch = document.get("patch").and_then(|patches| patches.get(list));
    if patch.and_then(toml_edit::Item::as_table_like).is_some_and(|patch| patch.is_empty()) {
        return without(&text, &["patch", list]);
    }
    Some(text)
}
