//! Packs and games that come from someone else's machine, and the scripts that games share.

use crate::support::{Desk, Server};
use serde_json::json;

const ROBOT: &[u8] = b"[cards.robot]\nextends = 'goblin'\n[patch.quick_start.legend]\nG = 'Firebrand robot'";

/// The first scene of the table that a command opens.
fn table(desk: &Desk, arguments: &str) -> String {
    _ = std::fs::remove_dir_all(desk.path(".state"));
    let server = Server::start(desk, arguments);
    let (address, secret) = server.link.trim_start_matches("http://").split_once('/').unwrap();
    let (mut socket, _) = tungstenite::connect(format!("ws://{address}/{secret}socket")).unwrap();
    socket.read().unwrap().to_string()
}

#[test]
fn a_dropped_pack_opens_its_game_at_the_table() {
    let desk = Desk::empty();
    desk.zip("My Pack.zip", &[("mine/pack.toml", b"[pack]\ngame = 'wartime'"), (r"mine\Robot.TOML", ROBOT)]);
    desk.zip("bare.zip", &[("robot.toml", ROBOT)]);
    for arguments in ["\"My Pack.zip\"", "BARE.ZIP --port 0"] {
        let scene = table(&desk, arguments);
        assert!(scene.contains("WarTime") && scene.contains("Robot"), "{scene}");
    }
    desk.write("any.toml", "[traits.idle]").run("any.toml").fails_with(&["could be for", "game = "]);
    desk.write("none.toml", "[patch.nobody]").run("none.toml").fails_with(&["fits none"]);
    desk.write("cut.zip", "PK").run("cut.zip").fails_with(&["cannot be read"]);
    desk.run("gone.zip").fails_with(&["no such file"]);
    assert_eq!(desk.run("chek").status, 2);
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_is_sent_to_the_hosts_link() {
    let desk = Desk::empty();
    desk.write("a.toml", ROBOT).write(".bin/xdg-open", "#!/bin/sh\necho \"$1\" > opened");
    let made = std::process::Command::new("sh")
        .args(["-c", "chmod +x .bin/xdg-open; mkfifo opened"])
        .current_dir(desk.path(""))
        .status();
    assert!(made.unwrap().success());
    let server = Server::start(&desk, "a.toml");
    assert_eq!(desk.read("opened").trim(), server.link);
}

#[test]
fn a_zipped_game_is_played_saved_and_reloaded_from_its_zip() {
    let author = Desk::empty();
    let desk = Desk::empty();
    author.run("new duel").succeeds();
    let files = ["rules/duel/game.toml", "rules/duel/combat.rhai", "cards/duel/units.toml"]
        .map(|path| (format!("work/{path}"), author.read(path)));
    let mut files: Vec<(&str, &[u8])> = files.iter().map(|(path, text)| (&**path, text.as_bytes())).collect();
    files.push(("work/cards/homebrew/x/x.toml", b"[patch.trooper]\nhp = 9"));
    files.push(("work/loose.toml", b"[patch.trooper]\nhp = 8"));
    let scenario = author.read("tests/duel/combat.scenario");
    files.push(("work/tests/duel/combat.scenario", scenario.as_bytes()));
    desk.zip("duel.zip", &files);
    desk.run("test duel.zip").succeeds();
    desk.run(&format!("check \"{}\" --no-play", author.path("rules/duel").display())).succeeds();
    Server::start(&desk, "duel.zip");
    assert_eq!(desk.value("duel.zip", &["move b1 b2", "save a.json", "get b2.hp"]), 3);
    assert_eq!(desk.value("hex", &["load a.json", "reload"]), json!([]));
}

#[test]
fn a_path_takes_either_slash_and_any_case() {
    let desk = Desk::empty();
    desk.write("Packs/Robots/Robot.toml", ROBOT).write("cards/homebrew/Tin.toml", ROBOT);
    for path in [r"packs\robots", r".\PACKS\Robots\robot.TOML", "packs/robots/", "tin"] {
        assert_eq!(desk.value(&format!("wartime --with {path}"), &["get j1.card"]), "robot", "{path}");
    }
    desk.write(
        "Rules/Hex/Game.TOML",
        "[game]\nname = 'Mine'\n[maps.m]\nsize = [2, 2]\n[phases.p]\n[actions.end]",
    );
    assert!(desk.run("repl hex").succeeds().out.contains("Mine"));
}

#[test]
fn two_packs_may_not_patch_one_key_of_a_legend() {
    let desk = Desk::empty();
    desk.write("a.toml", ROBOT)
        .write("b.toml", "[patch.quick_start.legend]\nG = 'Firebrand troll'\nA = 'Valyance knight'");
    desk.run("check wartime --with a.toml --with b.toml").fails_with(&[
        "`quick_start.legend.G` is patched twice",
        "a.toml:4:1",
        "b.toml:2:1",
    ]);
}

#[test]
fn a_games_own_script_or_library_wins_over_the_shared_one() {
    let desk = Desk::empty();
    desk.write(
        "a.toml",
        "[traits.toss]\nscript = 'fn winner() { 7 }'\n[traits.other]\n\
        script = 'fn seven() { toss::winner() }'",
    );
    assert_eq!(desk.value("hex --with a.toml", &["eval other::seven()"]), 7);
    desk.write("rules/lib/toss.rhai", "fn winner(purpose) { player(\"p2\") }")
        .write("rules/lib/unused.rhai", "fn broken( {");
    for seed in 0..4 {
        assert_eq!(desk.value(&format!("attrition --seed {seed}"), &["status"])["to_act"], json!(["p2"]));
    }
}

#[test]
fn a_stat_may_be_called_dice_but_not_after_another_key_of_a_card() {
    let desk = Desk::empty();
    desk.write("a.toml", "[stats.dice]\n[patch.stone]\ndice = 3\n[cards.pebble]\nextends = 'stone'");
    assert_eq!(desk.value("hex --with a.toml", &["get pebble.dice"]), 3);
    desk.write("b.toml", "[stats.size]")
        .run("check hex --with b.toml")
        .fails_with(&["b.toml:1:8", "means something else on a card"]);
    desk.write("c.toml", "[counters.game.round]")
        .run("check hex --with c.toml")
        .fails_with(&["every game already has a `round`"]);
}

#[test]
fn a_clock_that_never_moves_is_pointed_out_and_a_bot_keeps_its_turns_through_a_wait() {
    let desk = Desk::empty();
    desk.write(
        "a.toml",
        "[patch.board]\nclocks = { turn = '15s' }\n[traits.hurry]\non = 'game'\n\
        script = 'fn after_timer_expired(e) { e.timer.start(); end_phase(); }'",
    );
    assert!(desk.run("check tic-tac-toe --with a.toml").succeeds().err.contains("no time passed"));
    assert_eq!(
        desk.value("tic-tac-toe --with a.toml --bot p2=random", &["wait 31s", "eval p2.count(\"my mark\")"]),
        2
    );
}

#[test]
fn a_game_added_since_the_first_release_gives_way_to_what_that_would_have_opened() {
    let desk = Desk::empty();
    desk.write("pawn.toml", "[patch.pawn]\nname = 'Soldier'");
    assert!(table(&desk, "pawn.toml --port 0").contains("Breakthrough"));
    desk.write("rook.toml", "[patch.rook]\nname = 'Tower'");
    assert!(table(&desk, "rook.toml --port 0").contains("Chess"));

    desk.write(
        "barrow/game.toml",
        "[game]\nname = 'Mine'\n[maps.board]\nsize = [2, 2]\n[phases.play]\n[actions.dig]\nends_phase = true",
    );
    assert_eq!(desk.value("barrow", &["legal"]), serde_json::json!(["dig"]));

    desk.run("new chess").succeeds();
    desk.run("new chess").fails_with(&["exists already"]);
    desk.run("new othello").fails_with(&["exists already"]);
}
