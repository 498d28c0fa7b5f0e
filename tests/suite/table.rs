//! The table's server, spoken to without a browser.

use crate::support::table::{Page, Table};
use crate::support::{Desk, assert_contains};
use sandtable_engine::state::Millis;
use serde_json::{Value, json};

#[test]
fn only_a_link_from_our_own_origin_gets_in() {
    let desk = Desk::new();
    let table = Table::serve(&desk, "tic-tac-toe");
    let address = table.address();
    let path = table.path("p1");
    let own = format!("Host: {address}");
    assert!(address.starts_with("127.0.0.1:") && path.len() == 34);
    assert_eq!([path, &format!("{path}app.js")].map(|path| table.status(path, &own)), ["200", "200"]);
    for path in
        ["/", "/app.js", "/socket", &format!("{}/", &path[..32]), &format!("/{}/app.js", "0".repeat(32))]
    {
        assert_eq!(table.status(path, &own), "403", "{path}");
    }
    assert_eq!(table.status(&format!("{path}..%2FCargo.toml"), &own), "404");
    for headers in [
        "Host: evil.example",
        "Host: localhost.evil.example:80",
        "Host: 192.0.2.1",
        &format!("{own}\r\nOrigin: null"),
    ] {
        assert_eq!(table.status(path, headers), "403", "{headers}");
    }
    assert!(table.connect("p1", Some("http://evil.example")).is_none());
    assert!(table.connect("p1", Some("http://127.0.0.1:1")).is_none());
    assert!(table.connect("p1", Some(&format!("http://{address}"))).is_some());
    assert_ne!(Table::serve(&desk, "tic-tac-toe").path("p1"), path);
}

#[test]
fn a_seat_acts_only_for_itself_and_touches_nothing_else() {
    let desk = Desk::new();
    let table = Table::serve(&desk, "wartime --blank");
    let mut host = table.page("host");
    let mut seat = table.page("p1");
    let mut spectator = table.page("spectator");
    host.run_all(&["put p1 archer g7", "put p2 orc g1", "live off"]);
    let before = host.value("history");
    for line in [
        "move g1 h1",
        "do move g1 h1",
        "as p2 move g1 h1",
        "together move g1 h1 ; move g7 h7",
        "eval 1",
        "EVAL 1",
        "\"eval\" 1",
        "try eval g1.destroy()",
        "odds move g7 h7",
        "put p1 orc h7",
        "remove g1",
        "set g1.tokens 1",
        "dice 1",
        "undo",
        "restart",
        "wait 5s",
        "speed 100",
        "look all",
        "bot p2 random",
        "save taken",
        "keep taken",
        "load taken",
        "with taken",
        "game hex",
        "hex",
        "reload",
        "history",
        "hint",
        "",
    ] {
        assert_eq!(seat.run(line)["ok"], false, "{line}");
        assert_eq!(spectator.run(line)["ok"], false, "{line}");
    }
    let save = host.send(r#"{"ask": "save"}"#)["value"].take();
    assert_eq!(seat.send(r#"{"ask": "save"}"#)["ok"], false);
    assert_eq!(
        seat.ask(&json!({ "ask": "load", "text": save.as_str().unwrap()[..100] }))["error"],
        "only the host saves and loads"
    );
    assert_eq!(spectator.run("move g7 h7")["ok"], false);
    assert!(host.value("history") == before && !desk.path("taken").exists());
    seat.value("move g7 h7");
    assert_eq!(spectator.value("get h7.card"), "archer");
    for secret in ["host", "p2"].map(|role| table.path(role)) {
        assert!(!seat.heard.contains(secret) && !spectator.heard.contains(secret));
    }
}

#[test]
fn a_seat_is_sent_nothing_of_what_it_cannot_see() {
    let desk = Desk::new();
    let table = Table::serve(&desk, "lanternfall --blank --look all");
    let mut host = table.page("host");
    let mut first = table.page("p1");
    let mut second = table.page("p2");
    let mut spectator = table.page("spectator");
    for line in [
        "put p1 lantern d1",
        "put p2 lantern d7",
        "put p2 stalker d6",
        "put p2 pit d5",
        "put p2 mauler in p2.deck",
    ] {
        host.value(line);
    }
    first.value("end");
    for page in [&mut first, &mut second, &mut spectator] {
        for word in ["d5", "#4", "#5", "p2.hand/1"] {
            page.ask(&json!({ "ask": "card", "word": word }));
        }
        for moment in 0..8 {
            page.ask(&json!({ "ask": "past", "moment": moment }));
        }
        page.ask(&json!({ "ask": "stage", "threads": [["play"]] }));
        for line in ["why", "status", "board", "legal", "why not as p2 play gust d6"] {
            page.run(line);
        }
    }
    let knows = |page: &Page| ["\"pit\"", "mauler"].map(|card| page.heard.to_lowercase().contains(card));
    assert_eq!([&first, &second, &spectator].map(knows), [[false; 2], [true; 2], [false; 2]]);
}

#[test]
fn a_malformed_message_gets_an_error_and_changes_nothing() {
    let desk = Desk::new();
    let table = Table::serve(&desk, "tic-tac-toe");
    let mut host = table.page("host");
    let mut seat = table.page("p1");
    host.value("place a1");
    let nested = "[".repeat(5000);
    for text in [
        "",
        "{",
        "null",
        "[]",
        r#"{"ask": "fly"}"#,
        r#"{"ask": "run", "line": 7}"#,
        r#"{"ask": "past", "moment": -1}"#,
        r#"{"ask": "card", "word": ""}"#,
        r#"{"ask": "load", "text": "{}"}"#,
        &nested,
    ] {
        assert!(host.send(text)["error"].is_string(), "{text}");
    }
    assert_eq!(host.send(vec![0xff, 0])["ok"], false);
    assert_eq!(host.send(r#"{"ask": "past", "moment": 18446744073709551615}"#)["value"]["moment"], 1);
    assert_eq!(
        host.send(r#"{"ask": "stage", "threads": [[], ["place", "", "é"]]}"#)["value"][1]["is_whole"],
        false
    );
    // A connection that is dropped for its size may be reset before the error can be read.
    let too_long = json!({ "ask": "run", "line": format!("status{}", " ".repeat(20_000)) });
    _ = seat.socket.send(too_long.to_string().into());
    while let Ok(message) = seat.socket.read() {
        assert!(!message.to_string().contains("\"ok\":true"));
    }
    let mut flood = table.page("spectator");
    assert!((0..50_000).any(|_| flood.send("{}")["error"].as_str().unwrap().contains("too many")));
    assert_eq!(host.value("history"), json!(["do place a1"]));
}

#[test]
fn the_table_answers_while_a_bot_thinks() {
    let desk = Desk::new();
    let table = Table::serve(&desk, "hex --set size=19 --bot p1=mcts:100000 --pace 0s");
    let mut host = table.page("host");
    assert_eq!(host.value("history"), json!([]));
    host.value("game tic-tac-toe --bot p2=greedy");
    host.value("place b2");
    while host.scene["moment"] != 2 {
        host.hear();
    }
}

#[test]
fn a_bot_on_the_live_clock_takes_its_time_and_adds_nothing_while_idle() {
    let desk = Desk::new();
    let table = Table::serve(&desk, "wartime --bot p2=random --live --speed 40 --delay 4s");
    let mut host = table.page("host");
    while host.scene["time"].as_u64().unwrap() < 40_000 {
        host.hear();
    }
    let history: Vec<String> = serde_json::from_value(host.value("history")).unwrap();
    let first_wait = history[0].strip_prefix("wait ").and_then(Millis::parse).unwrap();
    assert!(first_wait.0 >= 4000 && history[1].starts_with("as p2"), "{history:?}");
    // Each action has a wait before it, and its timer another.
    assert!(
        history.len() <= 3 * history.iter().filter(|line| line.starts_with("as p2")).count() + 1,
        "{history:?}"
    );
}

#[test]
fn a_refused_action_on_a_running_clock_leaves_no_trace() {
    let desk = Desk::new();
    let table = Table::serve(&desk, "wartime --live --speed 0.1");
    let mut host = table.page("host");
    let mut seat = table.page("p1");
    for _ in 0..20 {
        assert_eq!(seat.run("move a7 a8")["ok"], false);
    }
    assert_eq!(host.value("history"), json!([]));
}

#[test]
fn each_new_game_is_dealt_afresh_and_waits_to_be_started() {
    let desk = Desk::new();
    let table = Table::serve(&desk, "lanternfall --players 4");
    let mut host = table.page("host");
    host.value("game lanternfall --players 4 --look p4 --blank --bot p3=busy");
    host.value("option players 2");
    assert_eq!(host.value("look"), "onlooker");
    assert_ne!(host.value("restart")["seed"], host.value("restart")["seed"]);
    host.value("game wartime --seed 7");
    assert_eq!(host.scene["clock"]["mode"], "paused");
    table.page("p2").value("resume");
    assert_eq!(host.value("restart")["seed"], 7);
    assert_eq!(host.scene["clock"]["mode"], "paused");
}

#[test]
fn a_killed_table_goes_on_with_its_clock_stopped() {
    let desk = Desk::new();
    let table = Table::serve(&desk, "wartime --bot p2=greedy");
    let mut host = table.page("host");
    host.run_all(&["live off", "bot p2 off", "wait 7s", "put p1 orc g7", "status"]);
    let position = host.value("position");
    let path = table.path("p1").to_owned();
    drop(table);
    let table = Table::serve(&desk, "wartime --bot p2=greedy");
    let mut host = table.page("host");
    assert_eq!(host.value("position"), position);
    assert_eq!(table.path("p1"), path);
    assert_eq!(host.scene["clock"], json!({ "mode": "paused", "now": 7000, "speed": 1.0 }));
    assert_eq!(host.scene["players"][1].get("bot"), Some(&Value::Null));
    drop(table);
    let table = Table::serve(&desk, "wartime --bot p2=greedy --fresh");
    assert!(table.page("host").value("position") != position && table.path("p1") != path);
}

/// What a page is offered after the beginning of an action.
fn offers(page: &mut Page, words: &[&str]) -> Vec<Value> {
    let answer = page.ask(&json!({ "ask": "stage", "threads": [words] }));
    answer["value"][0]["next"].as_array().unwrap_or_else(|| panic!("{answer}")).clone()
}

#[test]
fn a_word_that_is_spelt_like_a_cell_is_offered_as_a_word() {
    let desk = Desk::empty();
    desk.write(
        "rules/dice/game.toml",
        "[game]\n[maps.board]\nsize = [6, 6]\n[phases.play]\n[actions.throw]\n\
         choices = [{ name = 'die', pick = 'word', among = ['d4', 'd6', 'd20'] }]",
    );
    let table = Table::serve(&desk, "dice");
    let mut host = table.page("host");
    assert_eq!(host.value("show d4"), json!(["d4"]));
    assert_eq!(host.value("show d6"), json!(["d6"]));

    let offers = offers(&mut host, &["throw"]);
    assert_eq!(offers.iter().map(|offer| &offer["word"]).collect::<Vec<_>>(), ["d4", "d6", "d20"]);
    for offer in &offers {
        assert_eq!(offer["sort"], "word", "{offer}");
        assert_eq!(offer["is_on_board"], false, "{offer}");
    }
    assert_eq!(host.value("show throw"), json!([]));
}

#[test]
fn an_offer_carries_its_sort_and_its_cost() {
    let desk = Desk::new();
    let table = Table::serve(&desk, "wild-spaces --blank");
    let mut host = table.page("host");
    host.run_all(&["put p1 command_post a1", "put p1 barracks d4", "set p1.rp 10", "goto p1 build"]);

    let cards = offers(&mut host, &["spawn"]);
    // The figures are those of cards/wild-spaces/pgrc.toml.
    for (card, rp) in [("soldier_team", 2), ("sniper_team", 3), ("exo_trooper_team", 4)] {
        let offer = cards.iter().find(|offer| offer["word"] == card).unwrap();
        assert_eq!(offer["sort"], "card", "{offer}");
        assert_eq!(offer["is_on_board"], false, "{offer}");
        assert_eq!(offer["cost"], json!([{ "name": "RP", "value": rp }]), "{offer}");
    }

    let cells = offers(&mut host, &["spawn", "soldier_team"]);
    let cell = cells.iter().find(|offer| offer["word"] == "d5").unwrap();
    assert_eq!(cell["sort"], "cell");
    assert_eq!(cell["is_on_board"], true);
    assert_eq!(cell["cost"], json!([]));
}

#[test]
fn clicks_play_a_seats_own_action_and_nothing_else() {
    let desk = Desk::new();
    let table = Table::serve(&desk, "tic-tac-toe");
    let mut host = table.page("host");
    let mut first = table.page("p1");
    let mut second = table.page("p2");
    let mut spectator = table.page("spectator");
    let place = json!({ "ask": "play", "words": ["place", "b2"] });

    let answer = spectator.ask(&place);
    assert!(answer["error"].as_str().unwrap().starts_with("a spectator can only"), "{answer}");
    assert_eq!(second.ask(&place)["ok"], false);
    // The words are an action's, and are never read as a command.
    assert_eq!(first.ask(&json!({ "ask": "play", "words": ["put", "p1", "mark", "a1"] }))["ok"], false);
    assert_eq!(host.value("history"), json!([]));

    let answer = first.ask(&place);
    assert_eq!(answer["ok"], true, "{answer}");
    assert_eq!(spectator.value("get b2.owner"), "p1");
    assert_eq!(host.value("history").as_array().unwrap().len(), 1);
}

#[test]
fn a_move_that_was_answered_outlives_a_kill_and_so_does_one_that_was_rewound() {
    let desk = Desk::empty();
    let table = Table::serve(&desk, "tic-tac-toe");
    table.page("host").run_all(&["place a1", "place b2", "place c3", "rewind", "next"]);
    drop(table);
    let table = Table::serve(&desk, "tic-tac-toe");
    let mut host = table.page("host");
    assert_eq!(host.value("history"), json!(["do place a1"]));
    host.run_all(&["next", "next"]);
    assert_eq!(host.value("history"), json!(["do place a1", "do place b2", "do place c3"]));

    let mut names = Vec::new();
    for entry in std::fs::read_dir(desk.path(".state/sandtable/tables")).unwrap() {
        names.push(entry.unwrap().file_name().into_string().unwrap());
    }
    assert!(names.iter().all(|name| name.ends_with("-1.json") || name.ends_with("-1.lock")), "{names:?}");
}

#[test]
fn a_table_with_no_move_keeps_its_game_its_deal_its_options_its_packs_and_the_hosts_view() {
    let desk = Desk::empty();
    desk.write("tough.toml", "[patch.ram]\nname = \"Old Ram\"\n");
    let table = Table::serve(&desk, "tic-tac-toe");
    let mut host = table.page("host");
    host.run_all(&["game lanternfall", "option players 3", "with tough.toml"]);
    let deal = host.value("position");
    host.value("look p2");
    drop(table);

    let table = Table::serve(&desk, "tic-tac-toe");
    let mut host = table.page("host");
    assert_eq!(host.scene["viewer"], "p2");
    assert_eq!(host.scene["players"].as_array().unwrap().len(), 3);
    assert_eq!(host.scene["notice"], Value::Null);
    host.value("look all");
    assert_eq!(host.value("position"), deal);
    assert_eq!(host.value("reload"), json!([]));
    assert!(host.run("card ram")["value"]["text"].as_str().unwrap().contains("Old Ram"));
}

#[test]
fn a_card_edited_while_the_table_was_stopped_is_in_force_and_the_page_says_so() {
    let desk = Desk::new();
    let table = Table::serve(&desk, "attrition --blank");
    table.page("host").value("put p1 grunt b10");
    drop(table);
    let notice = |page: &Page| page.scene["notice"]["text"].as_str().unwrap().to_owned();

    desk.edit("cards/attrition/units.toml", "damage = 2", "damage = lots");
    let table = Table::serve(&desk, "attrition --blank");
    let mut host = table.page("host");
    assert_contains(&notice(&host), &["cards/attrition/units.toml:", "under the old rules"]);
    assert_eq!(host.scene["notice"]["needs_mending"], true);
    assert_eq!(host.value("get b10.damage"), 2);
    drop(table);

    desk.edit("cards/attrition/units.toml", "damage = lots", "damage = 7");
    let table = Table::serve(&desk, "attrition --blank");
    let mut host = table.page("host");
    assert_contains(&notice(&host), &["grunt.damage 2 -> 7"]);
    assert_eq!(host.value("get b10.damage"), 7);
}

#[test]
fn a_save_that_lacks_the_designers_pack_is_not_edited_and_gives_the_pack_back() {
    let desk = Desk::empty();
    desk.write("later.toml", "[cards.later]\n");
    let table = Table::serve(&desk, "tic-tac-toe");
    let mut host = table.page("host");
    host.value("place a1");
    let save = host.ask(&json!({ "ask": "save" }))["value"].take();
    host.value("with later.toml");
    host.value("history");
    let opening = host.scene["host"]["opening"].clone();
    let edit = json!({
        "ask": "design", "panel": "cards", "do": "set", "card": "mark", "key": "text", "typed": "New",
    });
    for way_back in ["reload", "restart"] {
        assert_eq!(host.ask(&json!({ "ask": "load", "text": save }))["ok"], true);
        host.value("history");
        assert_eq!(host.scene["host"]["has_saved_rules"], true);
        assert!(host.ask(&edit)["error"].as_str().unwrap().contains("Use my present files"));
        host.value(way_back);
        host.value("history");
        assert_eq!(host.scene["host"]["has_saved_rules"], false);
        assert_eq!(host.scene["host"]["opening"], opening);
    }
}

#[test]
fn a_game_that_a_load_or_a_fresh_start_replaced_can_be_brought_back() {
    let desk = Desk::empty();
    let recover = json!({ "ask": "recover" });
    let table = Table::serve(&desk, "tic-tac-toe");
    let mut host = table.page("host");
    let empty = host.ask(&json!({ "ask": "save" }))["value"].take();
    host.value("place a1");
    assert_eq!(host.scene["host"]["can_recover"], false);
    assert_eq!(host.ask(&json!({ "ask": "load", "text": empty }))["ok"], true);
    assert_eq!(host.value("history"), json!([]));
    assert_eq!(host.scene["host"]["can_recover"], true);
    assert_eq!(table.page("p1").ask(&recover)["ok"], false);
    drop(table);

    for arguments in ["tic-tac-toe", "tic-tac-toe --fresh"] {
        let table = Table::serve(&desk, arguments);
        let mut host = table.page("host");
        assert_eq!(host.value("history"), json!([]), "{arguments}");
        assert_eq!(host.ask(&recover)["ok"], true, "{arguments}");
        assert_eq!(host.value("history"), json!(["do place a1"]), "{arguments}");
    }
}

#[test]
fn a_state_folder_that_cannot_be_written_is_reported_until_it_can() {
    let desk = Desk::empty();
    // Unlike a folder's permissions, a file in its way stops an administrator too.
    desk.write(".state", "");
    let table = Table::serve(&desk, "tic-tac-toe");
    let mut host = table.page("host");
    host.value("place a1");
    assert_contains(host.scene["notice"]["text"].as_str().unwrap(), &["cannot be written", ".state"]);
    let for_a_seat = table.page("p2").scene["notice"].take();
    assert!(for_a_seat["is_bad"] == true && !for_a_seat.to_string().contains(".state"), "{for_a_seat}");

    std::fs::remove_file(desk.path(".state")).unwrap();
    host.value("place b2");
    assert_eq!(host.scene["notice"], Value::Null);
    drop(table);
    let table = Table::serve(&desk, "tic-tac-toe");
    assert_eq!(table.page("host").value("history"), json!(["do place a1", "do place b2"]));
}

#[test]
fn every_link_is_sent_the_lookup_tables() {
    let desk = Desk::new();
    desk.write("loot.toml", "[tables.loot]\ntext = 'What is found.'\nrows = { '1-5' = 0, 6 = 'gem' }");
    let table = Table::serve(&desk, "bridgehead --with loot.toml");
    for role in ["host", "p2", "spectator"] {
        let page = table.page(role);
        let combat = &page.scene["tables"][0];
        assert_eq!(combat["corner"], "Die");
        assert_eq!(combat["columns"], json!(["1:2 or less", "1:1", "2:1", "3:1", "4:1"]));
        assert_eq!(combat["rows"][3]["entries"], json!(["stand", "exchange", "retreat", "rout", "rout"]));
        let rows = json!([{ "label": "1-5", "entries": ["0"] }, { "label": "6", "entries": ["gem"] }]);
        let loot =
            json!({ "name": "Loot", "text": "What is found.", "corner": "", "columns": [], "rows": rows });
        assert_eq!(page.scene["tables"][1], loot);
    }
}
