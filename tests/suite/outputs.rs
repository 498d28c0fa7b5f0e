//! The one rule for every output, and writes that fail.

use crate::support::{Desk, ROOT, assert_contains};
use std::process::Stdio;

const SHEET: &str = "name,kind,hp,damage\nOgre,unit,9,4\n";

/// Commands, each with the file that it writes and that it may write again.
const WRITERS: [(&str, &str); 10] = [
    ("sim tic-tac-toe --games 2 --report out.html", "out.html"),
    ("merge shard-1.json shard-2.json --report out.html", "out.html"),
    ("sim tic-tac-toe --games 2 --csv out.csv", "out.csv"),
    ("compare wartime --games 1 --change goblin.health=5 --csv out.csv", "out.csv"),
    ("print attrition grunt -o out.pdf", "out.pdf"),
    ("print attrition grunt -o out.png --dpi 30", "out.png"),
    ("print attrition grunt -o out --format svg", "out/grunt.svg"),
    ("import attrition ogres.csv -o out.toml", "out.toml"),
    ("editor tic-tac-toe", "editor/tic-tac-toe/cards.schema.json"),
    ("editor tic-tac-toe", "editor/tic-tac-toe/sandtable.d.rhai"),
];

/// Commands whose files are the designer's as soon as they are written.
const DRAFTERS: [(&str, &str); 2] = [
    ("find connect-four disc --games 1 -o out.scenario", "out.scenario"),
    ("new duel", "cards/duel/units.toml"),
];

fn desk() -> Desk {
    let desk = Desk::empty();
    desk.write("ogres.csv", SHEET);
    for shard in ["shard-1.json", "shard-2.json"] {
        desk.write(shard, std::fs::read(format!("{ROOT}/tests/frozen/0.1.0/{shard}")).unwrap());
    }
    desk
}

fn bytes(desk: &Desk, name: &str) -> Vec<u8> {
    std::fs::read(desk.path(name)).unwrap()
}

/// Nothing is printed, so the refusal came before any work.
#[track_caller]
fn assert_refused(desk: &Desk, command: &str, file: &str, why: &str) {
    let before = bytes(desk, file);
    let ran = desk.run(command).fails_with(&[why, "left as it is", "--force"]);
    assert_eq!(ran.out, "", "{command}");
    assert!(bytes(desk, file) == before, "`{command}` changed {file}");
}

#[test]
fn an_output_replaces_an_empty_file_and_then_its_own() {
    for (command, file) in WRITERS {
        let desk = desk();
        desk.write(file, "").run(command).succeeds();
        assert!(!bytes(&desk, file).is_empty(), "{command}");
        desk.run(command).succeeds();
    }
}

#[test]
fn an_output_replaces_another_file_of_its_name_only_by_force() {
    for (command, file) in WRITERS.into_iter().chain(DRAFTERS) {
        let desk = desk();
        desk.write(file, "My thesis\n");
        assert_refused(&desk, command, file, "exists already");
        desk.run(&format!("{command} --force")).succeeds();
        assert!(!bytes(&desk, file).starts_with(b"My thesis"), "{command}");
    }
}

#[test]
fn a_scenario_or_a_game_is_written_again_only_by_force() {
    for (command, file) in DRAFTERS {
        let desk = desk();
        desk.run(command).succeeds();
        let first = desk.read(file);
        desk.write(file, format!("{first}# My note\n"));
        assert_refused(&desk, command, file, "exists already");
        desk.run(&format!("{command} --force")).succeeds();
        assert_eq!(desk.read(file), first);
    }
}

#[test]
fn a_file_in_the_right_format_is_still_not_ours() {
    let desk = desk();
    desk.run("sim tic-tac-toe --games 2 --csv games.csv").succeeds();
    let with_notes = desk.read("games.csv").replace('\n', ",my note\n");
    for (command, file, contents) in [
        (
            "sim tic-tac-toe --report",
            "a.html",
            "<!doctype html>\n<html lang=\"en\">\n<title>Sandtable</title>",
        ),
        ("sim tic-tac-toe --csv", "a.csv", SHEET),
        ("sim tic-tac-toe --csv", "b.csv", with_notes.as_str()),
        ("print attrition grunt -o", "a.pdf", "%PDF-1.7\n1 0 obj (Sandtable) endobj\n%%EOF"),
        ("print attrition grunt -o", "a.svg", "<svg><text>Made by Sandtable</text></svg>"),
        ("import attrition ogres.csv -o", "a.toml", "[package]\nname = 'mine'\n"),
    ] {
        desk.write(file, contents);
        assert_refused(&desk, &format!("{command} {file}"), file, "exists already and is not");
    }
    // Nor is one of our own files of another sort.
    assert_refused(&desk, "sim tic-tac-toe --report games.csv", "games.csv", "is not a report");
}

#[test]
fn an_input_is_not_replaced_even_by_its_own_sort() {
    let desk = desk();
    desk.run("print attrition grunt -o art.png --dpi 30").succeeds();
    desk.write("art.toml", "[patch.grunt]\npicture = 'art.png'").write("empty.toml", "");
    desk.zip("pack.zip", &[("a.toml", "# Nothing yet".as_bytes())]).write("ogres.toml", SHEET);
    for (command, file) in [
        ("print attrition grunt --with art.toml -o ./art.png", "art.png"),
        ("sim attrition --with empty.toml --report empty.toml", "empty.toml"),
        ("compare attrition --against empty.toml --csv empty.toml", "empty.toml"),
        ("sim attrition --with ogres.csv --csv ogres.csv", "ogres.csv"),
        ("sim attrition --with pack.zip --report pack.zip", "pack.zip"),
        ("merge shard-1.json shard-2.json --report shard-2.json", "shard-2.json"),
        ("import attrition ogres.toml -o ogres.toml", "ogres.toml"),
    ] {
        assert_refused(&desk, command, file, "that the command reads");
    }
    desk.run("sim tic-tac-toe --report both --csv ./both --force").fails_with(&["two outputs"]);
    assert!(!desk.path("both").exists());
}

#[test]
fn one_refused_file_stops_the_others_from_being_written() {
    for (command, refused, earlier) in [
        ("print attrition --parts cards,board -o out --format svg", "out/board.svg", "out/grunt.svg"),
        ("editor hex", "editor/hex/sandtable.d.rhai", "editor/hex/cards.schema.json"),
        ("new duel", "cards/duel/units.toml", "rules/duel/game.toml"),
        ("sim hex --report out.html --csv out.csv", "out.csv", "out.html"),
    ] {
        let desk = Desk::empty();
        desk.write(refused, "Mine");
        assert_refused(&desk, command, refused, "exists already");
        assert!(!desk.path(earlier).exists(), "{command}");
    }
}

#[test]
fn import_updates_any_pack_and_reports_a_slip_in_one() {
    let desk = desk();
    desk.write("a.toml", "[stats.luck]\n").run("import attrition ogres.csv -o a.toml --force").succeeds();
    assert_contains(&desk.read("a.toml"), &["[stats.luck]", "[cards.ogre]"]);
    let slip = "[patch.grunt]\nhp = = 2\n";
    desk.write("b.toml", slip).run("import attrition ogres.csv -o b.toml --force").fails_with(&["b.toml:2"]);
    assert_eq!(desk.read("b.toml"), slip);
}

#[test]
fn save_and_keep_follow_the_rule() {
    let desk = Desk::empty();
    let old_save = std::fs::read_to_string(format!("{ROOT}/tests/frozen/0.1.0/wartime.sandtable")).unwrap();
    desk.write("old", &old_save).write("cut", &old_save[..99]).write("empty.toml", "");
    desk.write("sorted", "{ \"commands\": [], \"sandtable_save\": 1 }");
    let lines = ["place a1", "save old", "save cut", "save sorted", "keep a.scenario"];
    desk.value("tic-tac-toe", &lines);
    assert_eq!(desk.value("hex", &["load old", "get a1.card"]), "mark");

    desk.write("notes", "A save has a \"sandtable_save\" key.");
    desk.write("nested", "{\"game\": {\"sandtable_save\": 1}}");
    std::fs::File::create(desk.path("film")).unwrap().set_len(300 << 20).unwrap();
    for line in ["save notes", "save nested", "save film", "save empty.toml", "keep a.scenario"] {
        let replies = desk.replies("tic-tac-toe --with empty.toml", &["place a1", line]);
        assert_contains(replies[1]["error"].as_str().expect(line), &["left as it is", "--force"]);
    }
    assert_eq!(std::fs::metadata(desk.path("film")).unwrap().len(), 300 << 20);

    desk.value("tic-tac-toe", &["place b2", "save notes --force", "keep --force a.scenario"]);
    assert_eq!(desk.value("hex", &["load notes", "get b2.card"]), "mark");
    assert_contains(&desk.read("a.scenario"), &["place b2"]);
    assert_eq!(desk.replies("hex", &["save --force"])[0]["ok"], false);
}

#[cfg(unix)]
#[test]
fn writing_through_a_link_changes_the_file_behind_it_and_keeps_its_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    for (command, file) in WRITERS.into_iter().chain([("repl hex", "out.sandtable")]) {
        let desk = desk();
        desk.write("far/real", "").write(file, "");
        std::fs::remove_file(desk.path(file)).unwrap();
        symlink(desk.path("far/real"), desk.path(file)).unwrap();
        std::fs::set_permissions(desk.path("far/real"), std::fs::Permissions::from_mode(0o640)).unwrap();

        desk.pipe(command, "save out.sandtable").succeeds();
        assert!(desk.path(file).is_symlink(), "{command}");
        let behind = std::fs::metadata(desk.path("far/real")).unwrap();
        assert!(behind.len() > 0, "{command}");
        assert_eq!(behind.permissions().mode() & 0o777, 0o640, "{command}");
    }
}

#[cfg(unix)]
#[test]
fn the_rule_looks_behind_a_link_and_never_replaces_a_device() {
    let desk = Desk::empty();
    desk.write("pack.toml", "");
    std::os::unix::fs::symlink("pack.toml", desk.path("out.csv")).unwrap();
    assert_refused(&desk, "sim hex --with pack.toml --csv out.csv", "pack.toml", "that the command reads");
    let _socket = std::os::unix::net::UnixListener::bind(desk.path("socket")).unwrap();
    desk.run("sim hex --csv socket --force").fails_with(&["a pipe or a device"]);
    assert!(!desk.path("socket").is_file());
}

/// Commands that write only to standard output.
const PRINTERS: [&str; 7] = [
    "games",
    "cards attrition --csv",
    "sim tic-tac-toe --games 2 --shard 1/2",
    "repl tic-tac-toe",
    "repl tic-tac-toe --json",
    "--help",
    "--version",
];

/// The exit status and the messages of a command whose results go somewhere of the test's choosing.
fn run_into(command: &str, results: impl Into<Stdio>) -> (Option<i32>, String) {
    let desk = Desk::empty();
    let input = std::fs::File::open(desk.write("input", "board\n").path("input")).unwrap();
    let output = desk.command(command).stdin(input).stdout(results).stderr(Stdio::piped()).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[cfg(target_os = "linux")]
#[test]
fn output_to_a_full_disk_is_an_error() {
    for command in PRINTERS {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let (status, messages) = run_into(command, full);
        assert_eq!(status, Some(1), "{command}");
        assert_contains(&messages, &["error: the output could not be written"]);
    }
}

#[test]
fn output_to_a_closed_pipe_is_no_error() {
    for command in PRINTERS {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(run_into(command, writer), (Some(0), String::new()), "{command}");
    }
}

#[test]
fn a_write_protected_file_is_left_as_it_is() {
    let desk = Desk::empty();
    desk.value("tic-tac-toe", &["place a1", "save a.save"]);
    let before = desk.read("a.save");
    let mut permissions = desk.path("a.save").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(desk.path("a.save"), permissions).unwrap();
    let reply = desk.replies("hex", &["save a.save --force"]).pop().unwrap();
    assert_contains(reply["error"].as_str().unwrap(), &["a.save", "write-protected"]);
    assert_eq!(desk.read("a.save"), before);
}
