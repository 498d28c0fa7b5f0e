//! Plays the packs of `docs/recipes.md`. The page holds the only copy of each, so its scenario is kept as
//! `tests/recipes/NAME.scenario.txt`, where `sandtable test` does not find it.

use crate::support::{Desk, ROOT, list};
use std::collections::BTreeSet;
use std::path::Path;

const SCENARIOS: &str = "tests/recipes";

/// A block of the page, opened as `toml NAME.toml GAME`.
struct Recipe {
    name: String,
    game: String,
    pack: String,
}

impl Recipe {
    fn file(&self) -> String {
        format!("{}.toml", self.name)
    }

    /// Puts its scenario on a desk, and gives the command that runs it.
    fn write_scenario(&self, desk: &Desk) -> String {
        let scenario = read(&format!("{SCENARIOS}/{}.scenario.txt", self.name));
        let opening = format!("game {} --blank --with {}\n", self.game, self.file());
        assert!(scenario.starts_with(&opening), "the scenario of {} must begin `{opening}`", self.name);
        desk.write(&format!("{}.scenario", self.name), scenario);
        format!("test {}.scenario", self.name)
    }
}

fn read(path: &str) -> String {
    let text = std::fs::read_to_string(Path::new(ROOT).join(path));
    text.unwrap_or_else(|error| panic!("{path}: {error}")).replace("\r\n", "\n")
}

fn recipes() -> Vec<Recipe> {
    let mut recipes = Vec::new();
    for fenced in read("docs/recipes.md").split("\n```").skip(1).step_by(2) {
        let (info, body) = fenced.split_once('\n').unwrap();
        let words: Vec<&str> = info.split(' ').collect();
        let ["toml", file, game] = words[..] else { panic!("`{info}` is not `toml NAME.toml GAME`") };
        recipes.push(Recipe {
            name: file.strip_suffix(".toml").unwrap().to_owned(),
            game: game.to_owned(),
            pack: format!("{body}\n"),
        });
    }
    recipes
}

/// A desk with every pack on it, since a scenario may try its recipe against another.
fn desk_with(recipes: &[Recipe]) -> Desk {
    let desk = Desk::empty();
    for recipe in recipes {
        desk.write(&recipe.file(), &recipe.pack);
    }
    desk
}

#[test]
fn every_recipe_has_a_scenario_and_every_scenario_a_recipe() {
    let mut on_the_page = BTreeSet::new();
    for recipe in recipes() {
        let is_new = on_the_page.insert(format!("{}.scenario.txt", recipe.name));
        assert!(is_new, "two recipes are called {}", recipe.name);
    }
    let mut on_disk = BTreeSet::new();
    for path in list(Path::new(ROOT).join(SCENARIOS), &["txt"]) {
        on_disk.insert(path.file_name().unwrap().to_str().unwrap().to_owned());
    }
    assert_eq!(on_the_page, on_disk);
    assert!(on_the_page.len() >= 30, "there are only {} recipes", on_the_page.len());
}

#[test]
fn every_recipe_passes_its_scenario() {
    let recipes = recipes();
    let desk = desk_with(&recipes);
    for recipe in &recipes {
        let command = recipe.write_scenario(&desk);
        desk.run(&command).succeeds();
    }
}

#[test]
fn every_scenario_fails_when_its_pack_is_empty() {
    let recipes = recipes();
    let desk = desk_with(&recipes);
    for recipe in &recipes {
        let command = recipe.write_scenario(&desk);
        desk.write(&recipe.file(), format!("pack.game = \"{}\"\n", recipe.game));
        assert_eq!(desk.run(&command).status, 1, "{} passes without its ability", recipe.name);
        desk.write(&recipe.file(), &recipe.pack);
    }
}

#[test]
fn no_recipe_draws_a_warning() {
    let recipes = recipes();
    let desk = desk_with(&recipes);
    for recipe in &recipes {
        let command = format!("check {} --with {} --no-play --json", recipe.game, recipe.file());
        let report = desk.run(&command).succeeds().json();
        assert_eq!(report["problems"], serde_json::json!([]), "{}", recipe.name);
    }
}
