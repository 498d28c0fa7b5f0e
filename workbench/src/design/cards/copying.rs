//! Fills a new faction with copies of another's cards, which name each other as the originals do.

use super::adding::line;
use super::editor::{Editor, unwritable};
use super::toml_text::with_value;
use crate::design::fielding::army_of;
use crate::failure::Result;
use crate::files::{AssetFinder, read_text, write_with_folders};
use crate::sheet::{GridColumn, id_for_a_card, toml_value};
use sandtable_engine::pack::{Base, Rules, StatType, limits};
use sandtable_engine::state::CardId;
use sandtable_engine::text::normal;
use serde_json::{Map, Value as Json, json};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use toml_edit::{Key, Value};

type Keys = Map<String, Json>;

/// Keys that hold no selector or script.
const PLAIN: [&str; 12] = [
    "name", "text", "source", "picture", "kind", "keywords", "traits", "symbol", "print", "rule", "because",
    "asks",
];

/// What a card may declare for the whole game, which has it already.
const SHARED: [&str; 7] = ["windows", "options", "piles", "dice", "events", "standing", "counters"];

fn is_in_a_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn as_json(value: &Value) -> Json {
    match value {
        Value::String(text) => json!(text.value()),
        Value::Integer(number) => json!(number.value()),
        Value::Float(number) => json!(number.value().to_string()),
        Value::Boolean(flag) => json!(flag.value()),
        Value::Datetime(date) => json!(date.value().to_string()),
        Value::Array(items) => items.iter().map(as_json).collect(),
        Value::InlineTable(table) => table.iter().map(|(key, inner)| (key, as_json(inner))).collect(),
    }
}

/// The new faction's names for the old one's things.
struct Renaming {
    faction: String,
    cards: BTreeMap<CardId, String>,
    /// For selectors and scripts.
    words: BTreeMap<String, String>,
    /// The formations that name an original, by their numbers, each with its copy's id.
    formations: Vec<(usize, String)>,
}

impl Renaming {
    fn new(rules: &Rules, model: usize, faction: &str) -> Result<Renaming> {
        let names = &rules.names;
        let mut renaming = Renaming {
            faction: faction.to_owned(),
            cards: BTreeMap::new(),
            words: BTreeMap::from([(names.factions.name(model).to_owned(), faction.to_owned())]),
            formations: Vec::new(),
        };
        for card in rules.card_ids().filter(|&card| rules[card].faction == Some(model)) {
            let old = names.cards.name(card.index());
            let new = id_for_a_card(rules, &format!("{faction} {old}"))?;
            if names.tags.get(old).is_none() && names.stats.get(old).is_none() {
                renaming.words.insert(old.to_owned(), new.clone());
            }
            renaming.cards.insert(card, new);
        }
        for (number, (old, formation)) in names.formations.iter().zip(&rules.formations).enumerate() {
            if renaming.text(&formation.text.text) != formation.text.text {
                let new = renaming.words.entry(old.to_owned()).or_insert_with(|| format!("{faction}_{old}"));
                renaming.formations.push((number, new.clone()));
            }
        }
        Ok(renaming)
    }

    /// A word after a dot is a part of something else, and stays.
    fn text(&self, old: &str) -> String {
        let mut new = String::new();
        for piece in old.split_inclusive(|letter: char| !is_in_a_word(letter)) {
            let word = piece.trim_end_matches(|letter: char| !is_in_a_word(letter));
            match self.words.get(&*normal(word)) {
                Some(renamed) if !new.ends_with('.') => new.push_str(renamed),
                _ => new.push_str(word),
            }
            new.push_str(&piece[word.len()..]);
        }
        new
    }

    fn value(&self, key: &str, old: &Json) -> Json {
        match old {
            _ if PLAIN.contains(&key) => old.clone(),
            Json::String(text) => json!(self.text(text)),
            Json::Array(items) => items.iter().map(|item| self.value(key, item)).collect(),
            Json::Object(fields) => {
                fields.iter().map(|(key, inner)| (key.as_str(), self.value(key, inner))).collect()
            }
            _ => old.clone(),
        }
    }

    fn card(&self, rules: &Rules, card: CardId) -> String {
        let copy = self.cards.get(&card).map(String::as_str);
        copy.unwrap_or(rules.names.cards.shortest(card.index())).to_owned()
    }

    /// The value of a stat that holds a card, or a list of them.
    fn cards_in(&self, rules: &Rules, old: &Json) -> Json {
        if let Json::Array(items) = old {
            return items.iter().map(|item| self.cards_in(rules, item)).collect();
        }
        match old.as_str().and_then(|name| rules.lookup(None).card(name).ok()) {
            Some(card) => json!(self.card(rules, card)),
            None => old.clone(),
        }
    }
}

impl Editor<'_> {
    /// A card's keys as they are written, with the script of a file that is named after it.
    fn written_keys(&self, card: CardId) -> Result<Keys> {
        let mention = self.mention(card, "")?;
        let section = mention.section.into_value().map_err(|_| unwritable(mention.file.path))?;
        let mut keys = Keys::new();
        if let Json::Object(written) = as_json(&section) {
            keys.extend(written.into_iter().map(|(key, value)| (normal(&key).into_owned(), value)));
        }
        let script_name = format!("{}_rhai", self.rules.names.cards.name(card.index()));
        for file in &self.rules.bundle.packs[mention.file.pack].files {
            let file_name = file.path.rsplit('/').next().unwrap_or("").replace('.', "_");
            if normal(&file_name) == script_name {
                keys.entry("script").or_insert_with(|| json!(file.text));
            }
        }
        keys.retain(|key, _| key != "faction" && !SHARED.contains(&key.as_str()));
        Ok(keys)
    }

    /// A whole card, if its own ability names an original. One that extended it would keep that ability.
    fn whole_copy(&self, card: CardId, renaming: &Renaming) -> Result<Option<Keys>> {
        let rules = &*self.rules;
        let written = self.written_keys(card)?;
        let mut keys = Keys::new();
        for (key, value) in &written {
            let stat = rules.names.stats.get(key).map(|stat| &rules.stats[stat]);
            let is_a_figure = stat.is_some_and(|stat| !matches!(stat.kind, StatType::Cells));
            keys.insert(key.clone(), if is_a_figure { value.clone() } else { renaming.value(key, value) });
        }
        if keys == written {
            return Ok(None);
        }
        if let Some(Json::Object(actions)) = keys.get_mut("actions") {
            for (id, action) in std::mem::take(actions) {
                actions.insert(format!("{}_{id}", renaming.faction), action);
            }
        }
        // A patch may have changed these.
        for key in ["keywords", "traits", "text"] {
            let value = GridColumn::find(rules, key)?.value_of(self.speaker(rules), card);
            if keys.contains_key(key) || (value != json!([]) && value != json!("")) {
                keys.insert(key.to_owned(), value);
            }
        }
        keys.retain(|key, _| key != "picture");
        Ok(Some(keys))
    }

    /// Puts a card's picture in a pack's folder, and gives its name there.
    fn copy_picture(&self, card: CardId, id: &str, folder: &Path) -> Result<Option<String>> {
        let rules = &*self.rules;
        let Some(name) = rules.printing(&rules[card]).picture else { return Ok(None) };
        let pack = rules.pack_of(name.span).map_or(0, |pack| usize::from(pack.0));
        let mut finder = AssetFinder::new(&self.homes, &rules.bundle.packs);
        let Ok(Some(picture)) = finder.find(pack, rules.sources.path(name.span), &name.text) else {
            return Ok(None);
        };
        let ending = Path::new(&name.text).extension().unwrap_or_default().to_string_lossy();
        let copy = format!("art/{id}.{ending}");
        write_with_folders(self.draft.library.host(), &folder.join(&copy), picture.bytes)?;
        Ok(Some(copy))
    }

    /// Gives a copy figures of its own, which name other copies where the original's name other originals.
    fn add_figures(&self, card: CardId, renaming: &Renaming, keys: &mut Keys) {
        let rules = &*self.rules;
        for column in GridColumn::all(rules) {
            let Some(stat) = column.stat() else { continue };
            let value = column.value_of(self.speaker(rules), card);
            if !matches!(rules[card].stats[stat.index()], Some((Base::Fixed(_), _))) || value.is_null() {
                continue;
            }
            let own = match rules[stat].kind {
                StatType::Card | StatType::Cards => renaming.cards_in(rules, &value),
                StatType::Formation if renaming.value("", &value) != value => renaming.value("", &value),
                StatType::Formation | StatType::Cells => continue,
                _ => value,
            };
            keys.insert(column.key(rules).to_owned(), own);
        }
    }

    fn copied_card(&self, card: CardId, renaming: &Renaming, faction_name: &str) -> Result<String> {
        let rules = &*self.rules;
        let id = renaming.card(rules, card);
        let mut keys = Keys::new();
        keys.insert("name".to_owned(), json!(format!("{faction_name} {}", rules[card].about.name)));
        keys.insert("faction".to_owned(), json!(renaming.faction));
        if let Some(whole) = self.whole_copy(card, renaming)? {
            keys.extend(whole.into_iter().filter(|(key, _)| key != "name"));
            if let Some(picture) = self.copy_picture(card, &id, &self.folder_for(&renaming.faction))? {
                keys.insert("picture".to_owned(), json!(picture));
            }
        } else {
            keys.insert("extends".to_owned(), json!(rules.names.cards.shortest(card.index())));
        }
        self.add_figures(card, renaming, &mut keys);
        let mut text = format!("\n[cards.{}]\n", Key::new(id));
        for (key, value) in &keys {
            text.push_str(&line(key, value));
        }
        Ok(text)
    }

    /// Starts a faction as [`Editor::add_faction`] does, with the cards and the line-up of another.
    pub fn copy_faction(&mut self, name: &str, model: &str) -> Result<String> {
        let id = self.add_faction(name)?;
        let rules = &*self.rules;
        let library = &self.draft.library;
        let model = rules.names.factions.find(model, None)?;
        let renaming = Renaming::new(rules, model, &id)?;
        let mut sections = String::new();
        for &card in renaming.cards.keys() {
            sections.push_str(&self.copied_card(card, &renaming, name.trim())?);
        }
        let mut formations = String::new();
        for (number, copy) in &renaming.formations {
            if sections.split(|letter: char| !is_in_a_word(letter)).any(|word| word == copy) {
                formations.push_str(&line(copy, &json!(renaming.text(&rules.formations[*number].text.text))));
            }
        }
        if !formations.is_empty() {
            sections.push_str(&format!("\n[formations]\n{formations}"));
        }
        // A faction that no seat can bring has no line-up to copy.
        let army = army_of(library, rules, model).unwrap_or_default();
        if !army.is_empty() {
            let cards: Json = army.iter().map(|&card| renaming.card(rules, card)).collect();
            let keys =
                [line("name", &json!(name.trim())), line("faction", &json!(id)), line("cards", &cards)];
            sections.push_str(&format!("\n[lineups.{}]\n{}", Key::new(id.as_str()), keys.concat()));
        }

        let path = self.folder_for(&id).join("pack.toml");
        let mut text = read_text(library.host(), &path, limits::FILE_BYTES)?;
        let packs = renaming.cards.keys().chain(&army).map(|&card| self.pack_of(card));
        let needed: BTreeSet<&String> =
            packs.filter(|&pack| pack > 0).map(|pack| &rules.packs[pack]).collect();
        if !needed.is_empty() {
            let needs = toml_value(&json!(needed));
            text = with_value(&text, &["pack", "needs"], needs).ok_or_else(|| unwritable("pack.toml"))?;
        }
        text.push_str(&sections);
        write_with_folders(library.host(), &path, text)?;
        Ok(id)
    }
}
