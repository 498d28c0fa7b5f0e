//! The Map panel's edits: what the files say afterwards, byte for byte.

use crate::memory_host::MemoryHost;
use sandtable::native::on_large_stack;
use sandtable_workbench::commands::Origin;
use sandtable_workbench::design::DesignAsk;
use sandtable_workbench::host::Host;
use sandtable_workbench::library::Library;
use sandtable_workbench::session::{Event, Session, Settings};
use serde_json::{Value, json};
use std::sync::Arc;

const PATH: &str = "rules/field/game.toml";

const GAME: &str = "[game]\nformat = 2\n\n[cards]\nscout = {}\n\n[phases.play]\n\n\
    [actions.rest]\nends_phase = true\n\n\
    [edges]\nwall = {}\ndoor = {}\nroad = { crossing = true }\n\n\
    [zones]\nmarsh = {}\nhill = {}\nsteep = { shown = false }\n\n";

const DRAWN: &str = "[maps.field] # ours\nrows = '''\n. ~ .\n_ H .\nS . .\n'''\n\
    legend = { \"~\" = \"marsh\", H = [\"hill\", \"steep\"], S = \"p1 scout\" } # the key\n";

struct Panel {
    host: Arc<MemoryHost>,
    session: Session,
}

fn with_panel(text: &str, game: &str, test: impl FnOnce(&mut Panel) + Send) {
    on_large_stack(|| {
        let host = Arc::new(MemoryHost::empty());
        if !text.is_empty() {
            host.write(PATH, text);
        }
        let mut session = Session::new(Library::new(host.clone(), None).unwrap(), Settings::default());
        let request = session.parse(&format!("game {game}"), Origin::Terminal).unwrap().unwrap();
        session.handle(Event::Command(request), host.now()).reply.unwrap();
        test(&mut Panel { host, session });
    });
}

fn on_map(map: &str, test: impl FnOnce(&mut Panel) + Send) {
    with_panel(&format!("{GAME}{map}"), "field", test);
}

impl Panel {
    fn ask(&mut self, mut question: Value) -> Result<Value, String> {
        question["panel"] = json!("map");
        let ask: DesignAsk = serde_json::from_value(question).unwrap();
        let outcome = ask.answer(&self.session).map_err(|failure| failure.to_string())?;
        if let Some(event) = outcome.event {
            self.session.handle(event, self.host.now()).reply.map_err(|failure| failure.to_string())?;
        }
        Ok(outcome.answer)
    }

    fn zone(&mut self, id: &str, mode: &str, cells: &[&str]) {
        self.ask(json!({ "do": "paint", "brush": { "of": "zone", "id": id }, "mode": mode, "cells": cells }))
            .unwrap();
    }

    fn scout(&mut self, mode: &str, cell: &str) -> Result<Value, String> {
        let brush = json!({ "of": "piece", "id": "scout", "owner": 1 });
        self.ask(json!({ "do": "paint", "brush": brush, "mode": mode, "cells": [cell] }))
    }

    fn edges(&mut self, kind: &str, pairs: &[[&str; 2]], is_erasing: bool) {
        self.ask(json!({ "do": "paint_edges", "kind": kind, "pairs": pairs, "is_erasing": is_erasing }))
            .unwrap();
    }

    fn height(&mut self, value: Option<&str>, cells: &[&str]) -> Result<Value, String> {
        self.ask(json!({ "do": "paint_figure", "figure": "height", "value": value, "cells": cells }))
    }

    fn text(&self) -> String {
        String::from_utf8(self.host.read(PATH)).unwrap()
    }

    fn map(&self) -> String {
        self.text().strip_prefix(GAME).unwrap().to_owned()
    }
}

#[test]
fn a_zone_is_drawn_with_its_own_character_and_all_that_comes_with_it() {
    for line_end in ["\n", "\r\n"] {
        let text = format!("{GAME}{DRAWN}");
        with_panel(&text.replace('\n', line_end), "field", |panel| {
            panel.zone("hill", "replace", &["b3", "c3"]);
            panel.zone("hill", "erase", &["b2"]);
            assert_eq!(panel.text(), text.replace(". ~ .\n_ H .", ". H H\n_ . .").replace('\n', line_end));
        });
    }
}

#[test]
fn a_piece_on_a_zone_gets_an_entry_in_the_legend_and_starts_the_game_again() {
    on_map(DRAWN, |panel| {
        panel.scout("replace", "b3").unwrap();
        let expected = DRAWN.replace(". ~ .", ". s .").replace(" }", ", s = [\"marsh\", \"p2 scout\"] }");
        assert_eq!(panel.map(), expected);
        let view = panel.session.view(sandtable_workbench::commands::Role::Host).unwrap();
        assert_eq!(view.state().tokens.alive().len(), 2);
    });
}

#[test]
fn a_piece_with_no_room_is_refused() {
    on_map(DRAWN, |panel| {
        assert!(panel.scout("add", "a1").unwrap_err().contains("nothing is changed"));
        assert!(panel.scout("replace", "a2").unwrap_err().contains("no cell `a2`"));
        assert_eq!(panel.map(), DRAWN);
    });
}

#[test]
fn ranges_are_split_and_added_to_where_they_stand() {
    let map = "[maps.field]\nsize = [4, 4]\nzones.marsh = [\n  \"rank 1\", # the shore\n  \"d4\",\n]\n";
    on_map(map, |panel| {
        panel.zone("marsh", "erase", &["c1", "d4"]);
        panel.zone("hill", "replace", &["a3", "b3", "a4", "b4"]);
        let zones = "zones.marsh = [\n  \"a1 to b1\",\n  \"d1\", # the shore\n]\nzones.hill = \"a3 to b4\"\n";
        assert_eq!(panel.map(), format!("[maps.field]\nsize = [4, 4]\n{zones}"));
    });
}

#[test]
fn the_map_that_is_extended_is_left_alone() {
    let text = format!("{GAME}{DRAWN}\n[maps.later]\nextends = \"field\"\n");
    with_panel(&text, "field --set map=later", |panel| {
        panel.zone("marsh", "replace", &["c1"]);
        assert_eq!(panel.text(), format!("{text}zones.marsh = \"c1\"\n"));
        panel.zone("marsh", "erase", &["b3"]);
        assert_eq!(
            panel.text(),
            format!("{text}zones.marsh = \"c1\"\nrows = '''\n. . .\n_ H .\nS . .\n'''\n")
        );
    });
}

#[test]
fn a_border_is_spelt_out_only_to_leave_a_gap() {
    let start = "[maps.field]\nsize = [3, 3]\n";
    on_map(&format!("{start}edges = {{ wall = \"around a1\" }}\n"), |panel| {
        panel.edges("door", &[["a1", "b1"]], false);
        assert_eq!(panel.map(), format!("{start}edges = {{ wall = \"around a1\", door = \"a1 b1\" }}\n"));
        panel.edges("door", &[["b1", "a1"]], true);
        panel.edges("wall", &[["a1", "a2"]], true);
        panel.edges("road", &[["a3", "b3"], ["b3", "c2"]], false);
        let edges = "edges = { wall = \"a1 b1\", door = [], road = \"a3 b3 c2\" }\n";
        assert_eq!(panel.map(), format!("{start}{edges}"));
    });
}

const HEIGHT: &str = "[counters.cell]\nheight = { max = 20 }\n\n";

#[test]
fn figures_are_listed_by_value() {
    let start = format!("{HEIGHT}[maps.field]\nsize = [3, 3]\nzones.hill = \"rank 3\"\n");
    on_map(&format!("{start}figures.height = {{ 1 = \"hill\" }} # up\n"), |panel| {
        panel.height(Some("-1"), &["a3", "a2"]).unwrap();
        panel.height(None, &["c3"]).unwrap();
        let expected = format!("{start}figures.height = {{ 1 = \"b3\", -1 = \"a2 to a3\" }} # up\n");
        assert_eq!(panel.map(), expected);
        let palette = panel.ask(json!({ "do": "read" })).unwrap();
        let cells = palette["figures"][0]["cells"].as_array().unwrap();
        assert!(cells.len() == 3 && cells.contains(&json!(["a2", "-1"])), "{cells:?}");
        assert!(panel.height(Some("21"), &["a1"]).unwrap_err().contains("at most 20"));
        assert!(panel.height(Some("high"), &["a1"]).unwrap_err().contains("`high`"));
        assert_eq!(panel.map(), expected);
    });
}

#[test]
fn figures_are_painted_in_their_drawing() {
    let map = format!("{HEIGHT}[maps.field.drawings.up]\ndigits = \"height\"\nrows = \"0 1 2\"\n");
    on_map(&map, |panel| {
        panel.height(Some("3"), &["a1"]).unwrap();
        panel.height(None, &["b1"]).unwrap();
        panel.height(Some("12"), &["c1"]).unwrap();
        assert_eq!(panel.map(), format!("{}legend.a = \"height = 12\"\n", map.replace("0 1 2", "3 0 a")));
    });
}

#[test]
fn a_map_keeps_the_figures_that_it_inherits() {
    let maps =
        "[maps.field]\nsize = [3, 3]\nfigures.height.1 = \"a1\"\n\n[maps.later]\nextends = \"field\"\n";
    let text = format!("{GAME}{HEIGHT}{maps}");
    with_panel(&text, "field --set map=later", |panel| {
        panel.height(Some("2"), &["c3"]).unwrap();
        assert_eq!(panel.text(), format!("{text}figures.height = {{ 1 = \"a1\", 2 = \"c3\" }}\n"));
    });
}

#[test]
fn places_are_marked_only_in_a_game_that_stands_line_ups() {
    let mark = |owner: usize, mode: &str, cell: &str| {
        let brush = json!({ "of": "place", "owner": owner });
        json!({ "do": "paint", "brush": brush, "mode": mode, "cells": [cell] })
    };
    on_map(DRAWN, |panel| {
        assert!(panel.ask(mark(0, "replace", "b1")).unwrap_err().contains("lineup_replaces"));
    });
    let game = GAME.replace("format = 2\n", "format = 2\nlineup_replaces = \"unit\"\n\n[kinds.unit]\n");
    with_panel(&format!("{game}{DRAWN}"), "field", |panel| {
        panel.ask(mark(0, "replace", "b1")).unwrap();
        panel.ask(mark(1, "replace", "b1")).unwrap();
        let map = DRAWN.replace(" }", ", l = \"p1 lineup\", L = \"p2 lineup\" }");
        assert_eq!(panel.text(), format!("{game}{}", map.replace("S . .", "S L .")));
        let palette = panel.ask(json!({ "do": "read" })).unwrap();
        assert_eq!(palette["places"], json!([{ "owner": 1, "cell": "b1", "facing": null }]));
        panel.ask(mark(0, "erase", "b1")).unwrap();
        assert_eq!(panel.text(), format!("{game}{map}"));
    });
}

#[test]
fn a_new_zone_joins_the_others() {
    on_map(DRAWN, |panel| {
        let zone = |name: &str| json!({ "do": "add_zone", "name": name, "colour": "#102030" });
        assert_eq!(panel.ask(zone("Deep Water")).unwrap(), "deep_water");
        assert!(
            panel.text().contains("steep = { shown = false }\ndeep_water = { colour = \"#102030\" }\n\n")
        );
        for name in ["marsh", "empty", "b2", "", "a\"b"] {
            assert!(panel.ask(zone(name)).is_err(), "{name}");
        }
    });
}

#[test]
fn a_formation_is_matched_saved_and_redrawn_with_its_comments() {
    on_map(DRAWN, |panel| {
        let picture = |selector: &str| {
            let marks = json!([{ "x": 0, "y": 0, "symbol": "A" }, { "x": 1, "y": 1, "symbol": "B" }]);
            let keys =
                json!([{ "symbol": "A", "selector": "my scout" }, { "symbol": "B", "selector": selector }]);
            json!({ "turning": "rotated", "marks": marks, "keys": keys })
        };
        let text = "rotated {\n    . B\n    A .\n    A = my scout\n    B = hill\n}";
        let trial = panel.ask(json!({ "do": "try_formation", "picture": picture("hill") })).unwrap();
        assert_eq!(trial["text"], text);
        assert_eq!(trial["counts"], json!([1, 0]));
        let trial = panel.ask(json!({ "do": "try_formation", "picture": picture("hil") })).unwrap();
        assert!(trial["mistake"].as_str().unwrap().contains("hill"));

        panel.ask(json!({ "do": "add_formation", "name": "climb", "picture": picture("hill") })).unwrap();
        assert_eq!(panel.map(), format!("{DRAWN}\n[formations]\nclimb = '''\n{text}\n'''\n"));
        assert_eq!(
            panel.ask(json!({ "do": "read" })).unwrap()["formations"][0]["picture"]["turning"],
            "rotated"
        );
        panel.host.edit(PATH, "B = hill", "B = hill # above");
        let expected = panel.text().replace("B = hill #", "B = marsh #");
        panel.ask(json!({ "do": "redraw_formation", "name": "climb", "picture": picture("marsh") })).unwrap();
        assert_eq!(panel.text(), expected);
    });
}

#[test]
fn erasing_a_zone_takes_off_all_that_came_with_it() {
    let map = "[maps.field]\nrows = \"H H\"\nlegend.H = [\"hill\", \"marsh\", \"steep\"]\n";
    on_map(map, |panel| {
        panel.zone("hill", "erase", &["a1"]);
        assert_eq!(panel.map(), map.replace("H H", ". H"));
    });
}

#[test]
fn the_bundled_maps_take_paint() {
    for (game, zone, cell) in [
        ("attrition", "forest", "g9"),
        ("barrow", "tomb", "e3"),
        ("bridgehead", "wood", "0101"),
        ("wartime", "woods", "g8"),
    ] {
        with_panel("", game, |panel| {
            let has_it = |panel: &mut Panel| {
                let palette = panel.ask(json!({ "do": "read" })).unwrap();
                let found = palette["zones"].as_array().unwrap().iter().find(|it| it["id"] == zone).unwrap();
                found["cells"].as_array().unwrap().contains(&json!(cell))
            };
            assert!(!has_it(panel), "{game}");
            panel.zone(zone, "replace", &[cell]);
            assert!(has_it(panel), "{game}");
            panel.zone(zone, "erase", &[cell]);
            assert!(!has_it(panel), "{game}");
        });
    }
}
