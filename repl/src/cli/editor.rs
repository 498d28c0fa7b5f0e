//! `sandtable editor`: the files from which editors complete a game's own names.

use crate::failure::{Failure, Result};
use crate::files::{shown, write_atomically};
use crate::library::{Extras, Library};
use crate::view::{hooks, text_with_rules};
use crate::workbench::Reply;
use sandtable_engine::game::api_reference;
use sandtable_engine::pack::{Rules, Stat, StatType};
use sandtable_engine::text::Names;
use serde_json::{Map, Value as Json, json};
use std::path::PathBuf;

/// Any text, with the known names suggested, for a pack may bring names of its own.
fn suggesting<'a>(names: impl Iterator<Item = &'a str>) -> Json {
    let names: Vec<&str> = names.collect();
    if names.is_empty() {
        json!({ "type": "string" })
    } else {
        json!({ "anyOf": [{ "enum": names }, { "type": "string" }] })
    }
}

/// A list, one item alone, or an edit to the list.
fn list_of(item: Json) -> Json {
    let list = json!({ "anyOf": [{ "type": "array", "items": item }, item] });
    json!({ "anyOf": [list, { "type": "object", "properties": { "add": list, "remove": list }, "additionalProperties": false }] })
}

fn stat_schema(rules: &Rules, stat: &Stat) -> Json {
    let word =
        if stat.words.is_empty() { json!({ "type": "string" }) } else { json!({ "enum": stat.words }) };
    let mut schema = match stat.kind {
        StatType::Number => json!({ "type": "integer" }),
        StatType::Flag => json!({ "type": "boolean" }),
        StatType::Word | StatType::Cells => word,
        StatType::Card => suggesting(rules.names.cards.iter()),
        StatType::Formation => suggesting(rules.names.formations.iter()),
        StatType::Numbers => list_of(json!({ "type": "integer" })),
        StatType::Words => list_of(word),
        StatType::Cards => list_of(suggesting(rules.names.cards.iter())),
    };
    schema["description"] = json!(format!("{}. {}", stat.about.name, text_with_rules(&stat.about)).trim());
    schema
}

/// A JSON Schema for a game's card files and packs.
pub fn schema(rules: &Rules) -> Json {
    let names = &rules.names;
    let text = |description: &str| json!({ "type": "string", "description": description });
    let keyed = |names: &Names, value: Json| json!({ "type": "object", "properties": names.iter().map(|name| (name, value.clone())).collect::<Json>() });
    let restriction = json!({ "properties": {
        "by": text("A selector: who may not choose the bearer."), "of": text("A selector: what the bearer may not choose."), "because": text("The reason given."),
    }});
    let shared = json!({
        "name": text("The name that players see."), "text": text("What it does, in words."), "rule": list_of(json!({ "type": "string" })),
        "modify": keyed(&names.stats, json!({ "description": "A change such as \"+1\", \"x2\", \"= 3\" or \"at most 3\"." })),
        "restrict": keyed(&names.queries, restriction),
        "affects": text("A selector: whose stats it changes, instead of the bearer's."), "when": text("A selector that the bearer must fit."),
        "watches": text("A selector: whom its `any` hooks hear about."), "lasts": text("How long it lasts as an effect."),
        "values": { "type": "object" }, "stack": { "type": ["boolean", "string"] }, "script": text("Rhai hooks."),
    });
    let traits = suggesting(
        names.traits.iter().zip(&rules.traits).filter(|(_, it)| it.is_listable()).map(|(name, _)| name),
    );
    let own = json!({
        "extends": suggesting(names.cards.iter()), "kind": suggesting(names.kinds.iter()), "faction": suggesting(names.factions.iter()),
        "keywords": list_of(suggesting(names.tags.iter())), "traits": list_of(json!({ "anyOf": [traits, { "type": "object", "required": ["name"] }] })),
        "size": { "type": "array", "items": { "type": "integer" } }, "symbol": text("The character that draws it."),
        "picture": text("A picture in its pack, for printing."), "print": { "type": "object" },
        "source": text("Where its figures come from."), "seen_by": { "enum": ["all", "team", "owner", "none"] }, "remove": { "type": "boolean" },
    });
    let stats = rules
        .stats
        .iter()
        .zip(names.stats.iter())
        .map(|(stat, name)| (name.to_owned(), stat_schema(rules, stat)));
    let card: Map<String, Json> = [&shared, &own]
        .into_iter()
        .flat_map(|part| part.as_object().cloned().unwrap_or_default())
        .chain(stats)
        .collect();
    let table_of = |kind: &str| json!({ "type": "object", "additionalProperties": { "$ref": format!("#/definitions/{kind}") } });
    let mut patches = table_of("card");
    patches["properties"] = keyed(&names.cards, json!({ "$ref": "#/definitions/card" }))["properties"].take();
    let header = json!({ "name": text(""), "version": text(""), "author": text(""), "format": { "type": "integer" }, "game": { "enum": [rules.id()] },
        "needs": list_of(text("")), "overrides": list_of(text("")) });
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": format!("Cards for {}", rules.about.name),
        "type": "object",
        "properties": { "pack": { "type": "object", "properties": header }, "cards": table_of("card"), "patch": patches, "traits": table_of("trait") },
        "definitions": { "card": { "type": "object", "properties": card }, "trait": { "type": "object", "properties": shared } },
    })
}

/// A Rhai definition file: the script API, the game's own properties, and its procedures.
pub fn definitions(rules: &Rules) -> String {
    let mut parts = vec!["module static;".to_owned()];
    let getter = |of: &str, name: &str, text: &str| {
        format!(
            "/// {text}\nfn get {name}({}: ?) -> ?;",
            if of == "this" || of == "match" { "it" } else { of }
        )
    };
    for entry in api_reference() {
        let (name, rest) = entry.form.split_once(['(', '.']).unwrap_or((&entry.form, ""));
        let parameters =
            rest.trim_end_matches(')').split(", ").filter(|name| !name.is_empty() && *name != "...");
        let parameters: Vec<String> =
            parameters.map(|name| format!("{}: ?", name.trim_end_matches('?'))).collect();
        parts.extend(match entry.group {
            "Operators" => None,
            "Globals" => Some(format!("/// {}\nconst {name}: ?;", entry.text)),
            "Properties" => Some(getter(name, rest, entry.text)),
            _ => Some(format!(
                "/// {}\n///\n/// `{}`\nfn {name}({}) -> ?;",
                entry.text,
                entry.example,
                parameters.join(", ")
            )),
        });
    }
    parts.extend(
        rules
            .stats
            .iter()
            .zip(rules.names.stats.iter())
            .map(|(stat, name)| getter("token", name, &text_with_rules(&stat.about))),
    );
    for id in sandtable_engine::state::Scope::ALL.into_iter().flat_map(|scope| rules.counter_ids(scope)) {
        parts.push(getter(id.scope.name(), rules.counter_name(id), &text_with_rules(&rules[id].about)));
    }
    parts.extend(
        rules
            .options
            .iter()
            .map(|option| getter("option", &option.about.name, &text_with_rules(&option.about))),
    );
    parts.join("\n\n") + "\n"
}

/// The files for a game's editor folder, by their paths under the root.
pub fn files(rules: &Rules) -> Vec<(PathBuf, String)> {
    let folder = PathBuf::from("editor").join(rules.id());
    let mut files = vec![
        (folder.join("cards.schema.json"), format!("{:#}\n", schema(rules))),
        (folder.join("sandtable.d.rhai"), definitions(rules)),
    ];
    for offers in
        hooks::procedures(rules).chunk_by(|a, b| a.name.split("::").next() == b.name.split("::").next())
    {
        let module = offers[0].name.split("::").next().unwrap_or("");
        let function = |offer: &hooks::Offer| {
            let parameters: Vec<String> = offer.roles.iter().map(|name| format!("{name}: ?")).collect();
            format!(
                "\n/// {}\nfn {}({}) -> ?;\n",
                offer.text,
                offer.name.rsplit("::").next().unwrap_or(""),
                parameters.join(", ")
            )
        };
        files.push((
            folder.join(format!("{module}.d.rhai")),
            format!("module {module};\n{}", offers.iter().map(function).collect::<String>()),
        ));
    }
    files
}

/// Writes the files afresh. They are made wholly from the game, so nothing of the designer's is lost.
pub fn run(library: &Library, game: &str, extras: &Extras) -> Result<Reply> {
    let mut written = Vec::new();
    for (path, text) in files(&*library.load(game, extras)?) {
        let path = library.root().join(path);
        path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(|error| Failure::file(&path, error))?;
        write_atomically(&path, &text)?;
        written.push(shown(&path));
    }
    Ok(Reply { text: written.join("\n"), value: json!({ "files": written }), changed: false })
}
