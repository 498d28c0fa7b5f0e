//! `sandtable new`: a small working game, a copy of a game, or a starter pack. It overwrites nothing.

use super::editor;
use crate::failure::{Failure, Result};
use crate::files::{Asset, shown};
use crate::library::{Extras, Library};
use crate::workbench::Reply;
use sandtable_engine::game::load;
use sandtable_engine::pack::{Base, Pack, Rules};
use sandtable_engine::state::Value;
use sandtable_engine::text::{SourceFile, capitalised, normal};
use serde_json::json;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Flags {
    /// What to call it: letters, digits, `-` and `_`
    name: String,
    /// Copies this game instead of writing a small one
    #[arg(long, value_name = "GAME", conflicts_with = "pack")]
    from: Option<String>,
    /// Writes a starter pack for this game instead
    #[arg(long, value_name = "GAME")]
    pack: Option<String>,
}

const STARTER: [(&str, &str); 4] = [
    ("rules/{name}/game.toml", include_str!("starter/game.toml")),
    ("rules/{name}/combat.rhai", include_str!("starter/combat.rhai")),
    ("cards/{name}/units.toml", include_str!("starter/units.toml")),
    ("tests/{name}/combat.scenario", include_str!("starter/combat.scenario")),
];

fn starter(name: &str) -> Vec<SourceFile> {
    let title = capitalised(name);
    let fill = |text: &str| text.replace("{name}", name).replace("{title}", &title.replace(['-', '_'], " "));
    STARTER.iter().map(|(path, text)| SourceFile { path: fill(path), text: fill(text) }).collect()
}

/// A game's rules files, and its pictures, as they would stand under another name.
fn copy(library: &Library, game: &str, name: &str) -> Result<(Vec<SourceFile>, Vec<Asset>)> {
    let (Pack { files, .. }, homes) = library.game(game)?;
    if library.games().iter().all(|known| normal(known) != normal(game)) {
        return Err(Failure::new(format!(
            "--from takes a name from `sandtable games`; to work on `{game}`, unpack or copy it"
        )));
    }
    let root = format!("{}/", shown(library.root()).trim_end_matches('/'));
    let renamed = |path: &str| {
        let mut parts: Vec<&str> = path.strip_prefix(&root).unwrap_or(path).split('/').collect();
        parts.splice(1..2.min(parts.len()), [name]);
        parts.join("/")
    };
    let mut art: Vec<Asset> = Vec::new();
    for home in homes {
        let found = home.art()?.into_iter().map(|asset| Asset { path: renamed(&asset.path), ..asset });
        art.extend(
            found.filter(|asset| art.iter().all(|known| known.path != asset.path)).collect::<Vec<_>>(),
        );
    }
    Ok((files.into_iter().map(|file| SourceFile { path: renamed(&file.path), ..file }).collect(), art))
}

/// A pack that gives one of the game's own cards a new trait, with a scenario to show that it works.
fn starter_pack(rules: &Rules, name: &str) -> Vec<SourceFile> {
    let game = rules.id();
    let header = format!(
        "#:schema ../../../editor/{game}/cards.schema.json\n\n[pack]\nname = \"{name}\"\nversion = \"0.1\"\nformat = 1\ngame = \"{game}\"\n"
    );
    let plain = rules.card_ids().filter(|&card| {
        rules[card].layer.is_some() && rules[card].size == (1, 1) && rules[card].traits.is_empty()
    });
    let example = plain.into_iter().find_map(|card| {
        let mut stats = rules[card].stats.iter().zip(rules.names.stats.iter());
        stats.find_map(|(given, stat)| match given {
            Some((Base::Fixed(Value::Number(number)), _)) => {
                Some((rules.names.cards.name(card.index()), stat, number.saturating_add(1)))
            }
            _ => None,
        })
    });
    let file = |file: &str, text: String| SourceFile { path: format!("cards/homebrew/{name}/{file}"), text };
    let Some((card, stat, raised)) = example else { return vec![file("pack.toml", header)] };
    let cell = rules.board.all().first().map(|cell| rules.board.name(cell)).unwrap_or_default();
    let cards = format!(
        "{header}\n# `sandtable hooks {game}` lists what else a trait can do.\n[traits.seasoned]\ntext = \"It has +1 {stat}.\"\n\
         modify = {{ {stat} = \"+1\" }}\n\n[patch.{card}]\ntraits = {{ add = [\"seasoned\"] }}\n\n\
         # A new card can start from an old one:\n# [cards.veteran]\n# extends = \"{card}\"\n"
    );
    let scenario = format!(
        "format 1\ngame {game} --blank --with .\n\nscenario A seasoned {card} has +1 {stat}\nput p1 {card} {cell}\nexpect {cell}.{stat} = {raised}\n"
    );
    vec![file("pack.toml", cards), file("pack.scenario", scenario)]
}

pub fn run(library: &Library, flags: &Flags) -> Result<Reply> {
    let name = &flags.name;
    if !name.starts_with(char::is_alphabetic)
        || !name.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_')
        || normal(name) == "homebrew"
    {
        return Err(Failure::new(format!(
            "`{name}` will not do as a name; start with a letter, and use letters, digits, `-` and `_`"
        )));
    }
    let (files, art, rules, next) = match &flags.pack {
        Some(game) => {
            let rules = library.load(game, &Extras::default())?;
            (starter_pack(&rules, name), vec![], rules, format!("sandtable repl {game} --with {name}"))
        }
        None => {
            let (files, art) = flags
                .from
                .as_ref()
                .map_or_else(|| Ok((starter(name), vec![])), |game| copy(library, game, name))?;
            let own = files.iter().filter(|file| !file.path.starts_with("tests/")).cloned().collect();
            let rules = load(library.with_shared(Pack { name: name.clone(), files: own })?)?;
            (files, art, rules, format!("sandtable repl {name}"))
        }
    };
    let files = files
        .into_iter()
        .map(|file| (file.path, file.text.into_bytes()))
        .chain(art.into_iter().map(|it| (it.path, it.bytes)));
    let own: Vec<(PathBuf, Vec<u8>)> =
        files.map(|(path, bytes)| (library.root().join(path), bytes)).collect();
    if let Some((taken, _)) = own.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Failure::file(taken, "this exists already, so nothing was written; choose another name"));
    }
    let taken = if flags.pack.is_some() { library.homebrew() } else { library.games() };
    if flags.from.as_deref().is_none_or(|from| normal(from) != normal(name))
        && taken.iter().any(|other| normal(other) == normal(name))
    {
        return Err(Failure::new(format!(
            "`{name}` exists already, so nothing was written; choose another name"
        )));
    }
    let for_editors = editor::files(&rules)
        .into_iter()
        .map(|(path, text)| (library.root().join(path), text.into_bytes()))
        .filter(|(path, _)| !path.exists());
    let mut written = Vec::new();
    for (path, bytes) in own.into_iter().chain(for_editors) {
        let write = || {
            path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            std::fs::File::create_new(&path)?.write_all(&bytes)
        };
        write().map_err(|error| Failure::file(&path, error))?;
        written.push(shown(&path));
    }
    Ok(Reply {
        text: format!("{}\nPlay it with `{next}`.", written.join("\n")),
        value: json!({ "files": written }),
        changed: false,
    })
}
