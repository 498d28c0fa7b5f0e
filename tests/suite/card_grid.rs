//! The Cards panel's edits, made to files of several styles on a host that is in memory.

use crate::memory_host::MemoryHost;
use crate::support::assert_contains;
use sandtable::native::on_large_stack;
use sandtable_workbench::commands::Origin;
use sandtable_workbench::design::DesignAsk;
use sandtable_workbench::host::Host;
use sandtable_workbench::library::Library;
use sandtable_workbench::session::{Event, Session, Settings};
use serde_json::{Value, json};
use std::sync::Arc;

const GAME: &str = "[game]\nname = \"Tiny\"\nplayers = 2\n\n[kinds.unit]\n\n[stats]\nhp = {}\natk = {}\n\n\
                    [traits.tough]\nvalues = { armour = 1 }\n\n[traits.quick]\n\n\
                    [maps.board]\nsize = [4, 4]\n";
const CARDS: &str = "cards/tiny/cards.toml";

struct Panel {
    host: Arc<MemoryHost>,
    session: Session,
}

fn with_panel(files: &[(&str, &str)], game: &str, test: impl FnOnce(&mut Panel) + Send) {
    on_large_stack(|| {
        let host = Arc::new(MemoryHost::empty());
        host.write("rules/tiny/game.toml", GAME);
        for (path, text) in files {
            host.write(path, text);
        }
        let session = Session::new(Library::new(host.clone(), None).unwrap(), Settings::default());
        let mut panel = Panel { host, session };
        panel.run(&format!("game {game}"));
        test(&mut panel);
    });
}

impl Panel {
    fn run(&mut self, line: &str) -> Value {
        let request = self.session.parse(line, Origin::Terminal).expect(line).unwrap();
        self.session.handle(Event::Command(request), self.host.now()).reply.expect(line).value
    }

    fn ask(&mut self, mut question: Value) -> Result<Value, String> {
        question["panel"] = json!("cards");
        let ask: DesignAsk = serde_json::from_value(question).unwrap();
        let outcome = ask.answer(&self.session).map_err(|failure| failure.to_string())?;
        if let Some(event) = outcome.event {
            self.session.handle(event, self.host.now()).reply.map_err(|failure| failure.to_string())?;
        }
        Ok(outcome.answer)
    }

    fn set(&mut self, card: &str, key: &str, typed: &str) -> Result<Value, String> {
        self.ask(json!({ "do": "set", "card": card, "key": key, "typed": typed }))
    }

    /// Null if there is no such card.
    fn cell(&mut self, card: &str, key: &str) -> Value {
        let grid = self.ask(json!({ "do": "read" })).unwrap();
        let column = grid["columns"].as_array().unwrap().iter().position(|it| it["key"] == key).unwrap();
        let row = grid["rows"].as_array().unwrap().iter().find(|row| row["id"] == card);
        row.map(|row| row["cells"][column].clone()).unwrap_or_default()
    }

    fn text(&self, path: &str) -> String {
        String::from_utf8(self.host.read(path)).unwrap()
    }
}

#[test]
fn a_cell_is_set_added_and_cleared_in_the_style_of_its_file() {
    for (before, after) in [
        (
            "# Ours\r\n[cards.imp]\r\nHP = 2 # low\r\nsource = \"x\"\r\n",
            "# Ours\r\n[cards.imp]\r\nHP = 5 # low\r\natk = 3\r\n",
        ),
        ("[cards]\nimp = { hp = 2, source = \"x\" } # low\n", "[cards]\nimp = { hp = 5, atk = 3 } # low\n"),
        ("[cards]\nimp.hp = 2\nimp.source = \"x\"\n", "[cards]\nimp.hp = 5\nimp.atk = 3\n"),
    ] {
        with_panel(&[(CARDS, before)], "tiny --blank", |panel| {
            assert_contains(&panel.set("imp", "hp", "lots").unwrap_err(), &["not a whole number"]);
            assert_eq!(panel.text(CARDS), before);
            for (key, typed) in [("hp", "5"), ("atk", "3"), ("source", "")] {
                panel.set("imp", key, typed).unwrap();
            }
            assert_eq!(panel.text(CARDS), after);
            panel.run("put p1 imp a1");
            assert_eq!(panel.run("get a1.atk"), 3);
        });
    }
}

#[test]
fn comments_stay_where_they_are_when_a_list_changes_or_a_cell_is_emptied() {
    let before = "[cards.imp]\n\thp = 2 # low\n\ttraits = [\n\t\t'quick', # fast\n\t]\n";
    with_panel(&[(CARDS, before)], "tiny --blank", |panel| {
        for (key, typed) in [("traits", "quick, tough"), ("hp", ""), ("atk", "3")] {
            panel.set("imp", key, typed).unwrap();
        }
        let traits = "\ttraits = [\n\t\t'quick', # fast\n\t\t\"tough\",\n\t]\n";
        assert_eq!(panel.text(CARDS), format!("[cards.imp]\n\t# low\n{traits}\tatk = 3\n"));
    });
}

#[test]
fn a_new_card_joins_cards_that_are_in_braces() {
    with_panel(&[(CARDS, "cards = { imp = { hp = 2 } } # all\n")], "tiny --blank", |panel| {
        let card = json!({ "name": "Ox", "pack": 0, "kind": "unit", "faction": null, "copy_of": null });
        panel.ask(json!({ "do": "add", "card": card })).unwrap();
        let ox = "ox = { name = \"Ox\", kind = \"unit\", hp = 2 }";
        assert_eq!(panel.text(CARDS), format!("cards = {{ imp = {{ hp = 2 }}, {ox} }} # all\n"));
    });
}

#[test]
fn a_count_is_changed_in_the_patch_that_decides_it_and_no_line_moves() {
    let cards = "cards.imp.hp = 1\ncards.elf.hp = 2\ncards.imp.atk = 3\nlineups.band.cards = [\"imp\"]\n";
    let files = [(CARDS, cards), ("mod.toml", "[patch]\nband.cards.elf = 3 # many\n")];
    with_panel(&files, "tiny --blank --with mod.toml", |panel| {
        for card in ["elf", "imp"] {
            panel.ask(json!({ "do": "count", "card": card, "list": "band", "copies": 2 })).unwrap();
        }
        assert_eq!(panel.text("mod.toml"), "[patch]\nband.cards.elf = 2 # many\n");
        assert_eq!(panel.text(CARDS), format!("{cards}\n[patch.band]\ncards.imp = 2\n"));
    });
}

#[test]
fn text_stays_text() {
    with_panel(&[(CARDS, "[cards]\nimp = { hp = 2 }\n")], "tiny --blank", |panel| {
        for text in ["12", "[x] \"\"\" ''' \\ # é", "One.\n[cards.other]"] {
            panel.set("imp", "text", text).unwrap();
            assert_eq!(panel.cell("imp", "text"), text);
        }
    });
}

#[test]
fn a_packs_edit_to_a_list_stays_an_edit() {
    let cards = "[cards.imp]\nhp = 2\ntraits = [\"quick\"]\n";
    let files = [(CARDS, cards), ("mod.toml", "[patch.imp]\n# Why\ntraits.add = [\"tough\"]\n")];
    with_panel(&files, "tiny --blank --with mod.toml", |panel| {
        panel.set("imp", "traits", "tough(armour=3)").unwrap();
        assert_eq!(panel.cell("imp", "traits"), "tough(armour=3)");
        assert_contains(&panel.text("mod.toml"), &["# Why", "traits.remove = [\"quick\"]"]);
        assert_eq!(panel.text(CARDS), cards);
    });
}

#[test]
fn only_the_one_cell_of_a_csv_file_is_rewritten() {
    let game = format!("{GAME}\n[sheets.cards]\nfile = \"cards.csv\"\n");
    let sheet = "\u{feff}Name;HP;Atk;Text\r\nImp;2;;\"One;\r\ntwo\"\r\n\r\nElf;3;;\r\n";
    let files = [("rules/tiny/game.toml", game.as_str()), ("rules/tiny/cards.csv", sheet)];
    with_panel(&files, "tiny --blank", |panel| {
        for (key, typed) in [("hp", "7"), ("atk", "1"), ("text", "=Odd; \"so\""), ("traits", "quick")] {
            panel.set("elf", key, typed).unwrap();
            assert_eq!(panel.cell("elf", key), typed);
        }
        let expected = sheet.replace("Elf;3;;", "Elf;7;1;\"'=Odd; \"\"so\"\"\"");
        assert_eq!(panel.text("rules/tiny/cards.csv"), expected);
        assert_contains(&panel.ask(json!({ "do": "remove", "card": "elf" })).unwrap_err(), &["row 4"]);
    });
}

#[test]
fn a_new_factions_card_gets_into_play_and_can_be_removed() {
    with_panel(&[], "wartime", |panel| {
        assert_eq!(panel.ask(json!({ "do": "add_faction", "name": "Sea Folk" })).unwrap(), "sea_folk");
        let card =
            json!({ "name": "Diver", "pack": 1, "kind": "unit", "faction": "sea_folk", "copy_of": "orc" });
        assert_eq!(panel.ask(json!({ "do": "add", "card": card })).unwrap(), "diver");
        panel.set("orc", "health", "9").unwrap();
        assert_eq!(panel.cell("diver", "health"), "5");
        panel.ask(json!({ "do": "field", "seat": "p1", "lineup": "sea_folk" })).unwrap();
        let rules = Arc::clone(panel.session.game().unwrap().latest_rules());
        assert!(rules.players[0].army.cards.contains(&rules.lookup(None).card("diver").unwrap()));

        panel.ask(json!({ "do": "remove", "card": "goblin" })).unwrap();
        assert_eq!(panel.cell("goblin", "name"), Value::Null);
    });
}

#[test]
fn a_copy_of_any_bundled_faction_starts_a_game_with_cards_of_its_own() {
    for (game, model) in [
        ("wild-spaces", "brood"),
        ("wild-spaces", "pgrc"),
        ("wartime", "valyance"),
        ("wartime", "firebrand"),
        ("lanternfall", "wardens"),
        ("lanternfall", "prowlers"),
    ] {
        with_panel(&[], game, |panel| {
            panel.ask(json!({ "do": "add_faction", "name": "Moss Folk", "copy_of": model })).expect(model);
            assert_eq!(panel.ask(json!({ "do": "try_start", "faction": "moss_folk" })), Ok(Value::Null));
            panel.ask(json!({ "do": "field", "seat": "p2", "lineup": "moss_folk" })).expect(model);
            let rules = Arc::clone(panel.session.game().unwrap().latest_rules());
            let own = rules.names.factions.get("moss_folk");
            let army = &rules.players[1].army.cards;
            assert!(army.iter().any(|&card| rules[card].faction == own), "{model}");
            assert!(army.iter().all(|&card| [own, None].contains(&rules[card].faction)), "{model}");
            assert!(rules.warnings.0.is_empty(), "{model}: {}", rules.warnings);
            if model == "brood" {
                assert_eq!(panel.cell("moss_folk_roost", "spawns"), "moss_folk_sporewing, moss_folk_bloater");
                let text = panel.text("cards/homebrew/moss_folk/pack.toml");
                assert_contains(&text, &["in moss_folk_hunting_pack", "touching 3 my moss_folk_skitter"]);
            }
        });
    }
}

#[test]
fn a_faction_that_cannot_start_is_told_so_in_the_games_own_words() {
    with_panel(&[], "wild-spaces", |panel| {
        panel.ask(json!({ "do": "add_faction", "name": "Moss" })).unwrap();
        for (model, reason) in
            [("tender", "none of the cards that a player starts"), ("hive_heart", "not a core and four")]
        {
            let card = json!({ "name": model, "pack": 1, "kind": "", "faction": "moss", "copy_of": model });
            panel.ask(json!({ "do": "add", "card": card })).unwrap();
            let why = panel.ask(json!({ "do": "try_start", "faction": "moss" })).unwrap();
            let refusal = panel.ask(json!({ "do": "field", "seat": "p1", "lineup": "moss" })).unwrap_err();
            for text in [why.as_str().unwrap(), refusal.as_str()] {
                assert!(
                    text.contains(reason) && !text.contains("throw") && !text.contains(".rhai"),
                    "{text}"
                );
            }
        }
        assert!(panel.session.opening().unwrap().extras.lineups.is_empty());
    });
}

#[test]
fn a_fresh_card_is_counted_in_a_deck_and_leaves_no_trace() {
    with_panel(&[], "lanternfall", |panel| {
        let card = json!({ "name": "Ox", "pack": 0, "kind": "unit", "faction": "wardens", "copy_of": null });
        panel.ask(json!({ "do": "add", "card": card })).unwrap();
        panel.ask(json!({ "do": "count", "card": "ox", "list": "wardens", "copies": 2 })).unwrap();
        let grid = panel.ask(json!({ "do": "read" })).unwrap();
        let deck = grid["lists"].as_array().unwrap().iter().find(|list| list["id"] == "wardens").unwrap();
        assert_eq!(deck["cards"].as_array().unwrap().iter().filter(|id| **id == "ox").count(), 2);
        panel.ask(json!({ "do": "remove", "card": "ox" })).unwrap();
        let text = panel.text("cards/lanternfall/wardens.toml");
        assert!(!text.contains(".ox") && !text.contains("[patch"), "{text}");
    });
}

#[test]
fn every_recipe_of_the_manual_is_offered_for_its_own_game() {
    let in_the_manual = include_str!("../../docs/recipes.md").matches("```toml ").count();
    let games = [
        ("wartime", vec!["orc"]),
        ("attrition", vec!["grunt", "wall"]),
        ("lanternfall", vec!["mauler", "gust", "pit"]),
        ("wild-spaces", vec!["behemoth"]),
    ];
    let mut tried = Vec::new();
    for (game, cards) in games {
        with_panel(&[], game, |panel| {
            for card in cards {
                let recipes = panel.ask(json!({ "do": "recipes", "card": card })).unwrap();
                for recipe in recipes.as_array().unwrap().iter().filter(|recipe| recipe["game"] == game) {
                    let outcome =
                        panel.ask(json!({ "do": "try_recipe", "card": card, "recipe": recipe["id"] }));
                    assert_eq!(outcome, Ok(json!(true)), "{recipe}");
                    assert!(recipe["text"].as_str().unwrap().ends_with('.'), "{recipe}");
                    assert_ne!(recipe["game_name"], game);
                    tried.push(recipe["id"].to_string());
                }
            }
        });
    }
    tried.sort();
    tried.dedup();
    assert_eq!(tried.len(), in_the_manual, "{tried:?}");
}

#[test]
fn a_recipe_is_not_offered_where_it_could_do_nothing() {
    for (game, card, suited, unsuited) in [
        ("wild-spaces", "tender", "armour", vec!["deathtouch", "splash", "steal_a_timer"]),
        ("wild-spaces", "small_building", "armour", vec!["splash", "stun"]),
        ("wartime", "orc", "splash", vec!["poison", "regeneration"]),
        ("attrition", "wall", "first_free", vec!["poison", "thorns", "promotion"]),
        ("lanternfall", "mauler", "taunt", vec!["berserk", "deathtouch", "zone_of_control"]),
        ("lanternfall", "lantern", "regeneration", vec!["pack_tactics", "ricochet", "draw_on_arrival"]),
        ("lanternfall", "gust", "berserk", vec!["taunt", "swap"]),
        ("barrow", "warden", "armour", vec!["steal_a_timer"]),
    ] {
        with_panel(&[], game, |panel| {
            let recipes = panel.ask(json!({ "do": "recipes", "card": card })).unwrap();
            let is_offered = |id: &str| recipes.as_array().unwrap().iter().any(|recipe| recipe["id"] == id);
            assert!(is_offered(suited), "{suited} for {card}");
            for id in unsuited {
                assert!(!is_offered(id), "{id} for {card}");
            }
        });
    }
}

#[test]
fn a_recipe_is_written_once_and_only_where_it_fits() {
    with_panel(&[], "attrition", |panel| {
        for card in ["grunt", "soldier"] {
            panel.ask(json!({ "do": "add_recipe", "card": card, "recipe": "poison" })).unwrap();
            assert_contains(panel.cell(card, "traits").as_str().unwrap(), &["poison"]);
        }
        assert_eq!(panel.text("cards/attrition/units.toml").matches("[traits.poison]").count(), 1);
        let misfit = panel.ask(json!({ "do": "try_recipe", "card": "grunt", "recipe": "pack_tactics" }));
        assert_contains(&misfit.unwrap_err(), &["Pack tactics", "Grunt"]);
    });
}
