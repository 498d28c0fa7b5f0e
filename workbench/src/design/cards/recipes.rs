//! The recipes, which are read from their page of the manual, and how one is added to a game.

use super::editor::Editor;
use super::needs::{Need, words_for};
use super::setting::{items_of, name_of};
use crate::failure::{Failure, Result};
use crate::files::decode;
use crate::host::Host;
use crate::sheet::GridColumn;
use sandtable_engine::pack::Rules;
use sandtable_engine::state::CardId;
use serde::Serialize;
use serde_json::json;
use toml_edit::{DocumentMut, Item, Table, Value};

const PAGE: &str = "docs/recipes.md";

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RecipeOffer {
    pub id: String,
    pub title: String,
    pub group: String,
    pub text: String,
    /// The id of the game that it was written for.
    pub game: String,
    pub game_name: String,
    /// Whether it gives a card an ability. Otherwise it adds a rule or a card to the game.
    pub is_for_a_card: bool,
}

pub(super) struct Recipe {
    pub offer: RecipeOffer,
    /// What it defines, each as a section with a heading, which can follow any file's last line.
    sections: String,
    /// The trait that it gives a card.
    ability: Option<String>,
    /// The kind of the card that it adds, if it adds one.
    kind: Option<String>,
    needs: Vec<Need>,
}

fn built_in_text(host: &dyn Host, path: &str) -> Option<String> {
    let (_, bytes) = host.built_in_files().iter().find(|(known, _)| *known == path)?;
    Some(decode(bytes))
}

fn game_name(host: &dyn Host, id: &str) -> Option<String> {
    let game: DocumentMut = built_in_text(host, &format!("rules/{id}/game.toml"))?.parse().ok()?;
    Some(game.get("game")?.get("name")?.as_str()?.to_owned())
}

/// The needs in those rows of the page's table that link to a recipe.
fn needs_of(page: &str, title: &str) -> Vec<Need> {
    let link = format!("[{title}](");
    let rows = page.lines().filter(|line| line.starts_with('|') && line.contains(&link));
    rows.filter_map(|row| Need::read(row.split('|').nth(1)?)).collect()
}

fn as_table(item: &Item) -> Table {
    let mut table = Table::new();
    if let Some(entries) = item.as_table_like() {
        for (key, value) in entries.iter() {
            table.insert(key, value.clone());
        }
    }
    table
}

impl Recipe {
    /// `fence` is the first line of its block, as in `toml poison.toml attrition`.
    fn parse(group: &str, title: &str, fence: &str, body: &str) -> Option<Recipe> {
        let mut words = fence.split(' ').skip(1);
        let id = words.next()?.strip_suffix(".toml")?;
        let mut pack: DocumentMut = body.parse().ok()?;
        pack.remove("pack");
        let patches = pack.remove("patch").map(|patches| as_table(&patches)).unwrap_or_default();
        let mut definitions: Vec<(&str, String, Table)> = Vec::new();
        for (heading, entries) in pack.iter() {
            for (name, definition) in entries.as_table_like()?.iter() {
                definitions.push((heading, name.to_owned(), as_table(definition)));
            }
        }

        let mut ability = None;
        if let Some((_, patch)) = patches.iter().next() {
            let added = patch.get("traits").and_then(|traits| traits.get("add")).and_then(Item::as_array);
            ability = added.and_then(|added| added.get(0)).and_then(Value::as_str).map(str::to_owned);
            // What the recipe writes on its card becomes a trait, so as not to replace another card's own.
            if ability.is_none() {
                definitions.push(("traits", id.to_owned(), as_table(patch)));
                ability = Some(id.to_owned());
            }
        }

        let mut sections = String::new();
        let mut text = "";
        let mut kind = None;
        for (heading, name, table) in &mut definitions {
            // Cards then call it what the panel did.
            if *heading == "traits" && ability.as_ref() == Some(&*name) {
                table.insert("name", toml_edit::value(title));
            }
            if *heading == "cards" {
                kind = table.get("kind").and_then(Item::as_str).map(str::to_owned);
            }
        }
        for (heading, name, table) in &definitions {
            sections.push_str(&format!("\n[{heading}.{name}]\n{table}"));
            if text.is_empty() || ability.as_ref() == Some(name) {
                text = table.get("text").and_then(Item::as_str).unwrap_or("");
            }
        }
        let game = words.next()?;
        let offer = RecipeOffer {
            id: id.to_owned(),
            title: title.to_owned(),
            group: group.to_owned(),
            text: text.to_owned(),
            game: game.to_owned(),
            game_name: game.to_owned(),
            is_for_a_card: ability.is_some(),
        };
        Some(Recipe { offer, sections, ability, kind, needs: vec![] })
    }

    pub fn all(host: &dyn Host) -> Vec<Recipe> {
        let page = built_in_text(host, PAGE).unwrap_or_default();
        let mut recipes: Vec<Recipe> = Vec::new();
        for group in page.split("\n## ").skip(1) {
            let group_title = group.lines().next().unwrap_or("");
            for part in group.split("\n### ").skip(1) {
                let title = part.lines().next().unwrap_or("");
                let block = part.split("\n```").nth(1).and_then(|block| block.split_once('\n'));
                recipes
                    .extend(block.and_then(|(fence, body)| Recipe::parse(group_title, title, fence, body)));
            }
        }
        for recipe in &mut recipes {
            recipe.needs = needs_of(&page, &recipe.offer.title);
        }
        recipes
    }

    /// Whether it could do anything for a card. A new card goes with its like, and a rule with those named.
    fn suits(&self, rules: &Rules, card: CardId) -> bool {
        let is_about_it = match (&self.ability, &self.kind) {
            (Some(_), _) => rules[card].layer.is_some(),
            (None, Some(kind)) => rules.names.kinds.name(rules[card].kind) == kind.as_str(),
            (None, None) => {
                let own = words_for(rules, card);
                let rule = self.sections.lines().filter(|line| !line.starts_with("text ="));
                let is_a_gap = |letter: char| !letter.is_alphanumeric() && letter != '_';
                rule.flat_map(|line| line.split(is_a_gap)).any(|word| own.contains(&word))
            }
        };
        is_about_it && self.needs.iter().all(|need| need.is_met(rules, card))
    }

    /// Those that suit a card. Some may yet not load in its game.
    pub fn offers(host: &dyn Host, rules: &Rules, card: CardId) -> Result<Vec<RecipeOffer>> {
        if rules.why_unplayable().is_some() {
            return Err(Failure::new("recipes act in play, so first give this game a map and a phase"));
        }
        let mut offers: Vec<RecipeOffer> = Vec::new();
        for recipe in Recipe::all(host).into_iter().filter(|recipe| recipe.suits(rules, card)) {
            let offer = recipe.offer;
            let known = offers.iter().find(|other| other.game == offer.game).map(|it| it.game_name.clone());
            let game_name =
                known.or_else(|| game_name(host, &offer.game)).unwrap_or_else(|| offer.game.clone());
            offers.push(RecipeOffer { game_name, ..offer });
        }
        Ok(offers)
    }

    pub fn find(host: &dyn Host, id: &str) -> Result<Recipe> {
        let found = Recipe::all(host).into_iter().find(|recipe| recipe.offer.id == id);
        found.ok_or_else(|| Failure::new(format!("there is no recipe `{id}`")))
    }
}

impl Editor<'_> {
    /// Adds a recipe to a card's pack, unless it is there already, and gives the card its ability. It fails
    /// if the game then has a mistake or a warning that it did not have before.
    pub fn add_recipe(&self, card: CardId, recipe: &Recipe) -> Result<()> {
        let rules = &*self.rules;
        let title = &recipe.offer.title;
        if !recipe.suits(rules, card) {
            return Err(Failure::new(format!("{title} would do nothing for {}", rules[card].about.name)));
        }
        let pack = self.pack_of(card);
        let known = recipe.ability.as_deref().and_then(|name| rules.names.traits.get(name));
        match known {
            Some(index) if rules.traits[index].about.text == recipe.offer.text => {}
            Some(_) => return Err(Failure::new(format!("the game has a trait of the same name as {title}"))),
            None => self.append(self.file_for_more(pack, Some(card))?, &recipe.sections)?,
        }
        if let Some(ability) = &recipe.ability {
            let column = GridColumn::find(rules, "traits")?;
            let mut traits = items_of(&column.value_of(self.speaker(rules), card)).to_vec();
            if traits.iter().any(|held| name_of(held) == *ability) {
                return Err(Failure::new(format!("this card has {title} already")));
            }
            traits.push(json!(ability));
            self.set(card, &[(column, json!(traits))])?;
        }
        let after = self.load()?;
        let is_old = |message: &str| rules.warnings.0.iter().any(|old| old.message == message);
        match after.warnings.0.iter().find(|warning| !is_old(&warning.message)) {
            Some(warning) => {
                Err(Failure::new(format!("{title} does not fit this game: {}", warning.message)))
            }
            None => Ok(()),
        }
    }
}
