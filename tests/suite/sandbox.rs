//! A stranger's pack can harm neither the machine nor the game.

use crate::support::Desk;
use serde_json::json;
use std::io::Write;

fn with_hook(body: &str) -> Desk {
    let desk = Desk::new();
    desk.write("evil.toml", format!("[patch.grunt]\nscript = '''\nfn after_moved(me) {{\n{body}\n}}\nfn deeper(n) {{ deeper(n + 1) }}\n'''"));
    desk
}

#[test]
fn a_runaway_script_is_stopped_and_named_and_the_game_is_unchanged() {
    let big = "let big = \"x\"; for i in 0..16 { big += big; }";
    for (body, cause) in [
        ("loop { }".to_owned(), "stopped"),
        (
            "let a = []; a.pad(9000, 1); loop { a.map(|x| { let n = 0; while n < 9000 { n += 1; } n }); }"
                .to_owned(),
            "stopped",
        ),
        ("let a = [2, 1, 3]; a.sort(|x, y| { loop { } });".to_owned(), "stopped"),
        ("deeper(0);".to_owned(), "too deeply"),
        ("let s = \"x\"; loop { s += s; }".to_owned(), "too large"),
        ("let a = [1]; loop { a += a; }".to_owned(), "too large"),
        (format!("{big} let a = []; a.pad(19000, 0); for i in 0..19000 {{ a[i] = big + i; }}"), ""),
        (format!("{big} let m = #{{}}; for i in 0..19000 {{ m[big + i] = 1; }}"), "memory"),
        ("let a = []; for i in 0..9000 { a = [a]; } print(a); throw \"deep\";".to_owned(), ""),
        ("let m = plus(1); loop { m = plus(m); }".to_owned(), "cannot be changed"),
        ("loop { print(\"spam\"); }".to_owned(), "stopped"),
        ("loop { then(\"deeper\", 1); }".to_owned(), "agenda"),
        ("loop { me.attach(\"sick\"); }".to_owned(), "effects"),
        ("loop { create(\"grunt\", me.owner, me); }".to_owned(), ""),
        ("me.move_to(if me.cell == \"b11\" { \"b12\" } else { \"b11\" });".to_owned(), "without end"),
    ] {
        let lines = [
            "put p1 grunt b10",
            "dice 5 5 5",
            "goto p1 battle",
            "move b10 b11",
            "eval [b10.spent, count(\"anywhere\")]",
        ];
        let replies = with_hook(&body).replies("attrition --blank --with evil.toml", &lines);
        let error = replies[3]["error"].as_str().unwrap_or_else(|| panic!("`{body}` was not stopped"));
        assert!(
            error.contains(cause) && error.contains("evil.toml:") && error.contains("`grunt`"),
            "{body}\n{error}"
        );
        assert_eq!(replies[4]["value"], json!([0, 1]), "{body}");
    }
}

#[test]
fn a_script_has_no_way_out() {
    for body in [
        "import \"../../etc/passwd\" as x;",
        "eval(\"1\");",
        "timestamp();",
        "sleep(5);",
        "open_file(\"x\");",
        "let f = Fn(\"deeper\");",
        "let f = deeper; f.curry(1);",
        "let n = 1; let f = || n;",
        "try { throw 1; } catch { }",
        "\"a\".replace(\"a\", \"b\");",
        "global::X;",
    ] {
        with_hook(body).run("check attrition --no-play --with evil.toml").fails_with(&["evil.toml:4:"]);
    }
    let desk = Desk::new();
    desk.write("p/state.rhai", "let calls = 0;\nfn count_call() { calls += 1; }");
    desk.run("check attrition --with p").fails_with(&["p/state.rhai:1:", "counter"]);
}

#[test]
fn a_hook_that_only_looks_cannot_change_the_game() {
    let desk = Desk::new();
    for body in ["me.wounds += 1", "roll(6)", "destroy(me)"] {
        desk.write("p.toml", format!("[patch.grunt]\nscript = 'fn modify_damage(me) {{ {body}; }}'"));
        let replies =
            desk.replies("attrition --blank --with p.toml", &["put p1 grunt b10", "get b10.damage"]);
        assert!(replies[1]["error"].as_str().unwrap().contains("only asked to look"), "{}", replies[1]);
    }
}

fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn a_zip_is_a_pack_and_cannot_leave_itself() {
    let (desk, patch) = (Desk::new(), &b"[patch.grunt]\ndamage = 5"[..]);
    let scenario = b"game attrition --blank --with .\nexpect grunt.damage = 5";
    desk.write(
        "my pack.zip",
        zip(&[
            ("pack/cards.toml", patch),
            ("__MACOSX/pack/._cards.toml", b"\0\x05"),
            ("pack/a.scenario", scenario),
        ]),
    );
    assert_eq!(desk.value("attrition --with \"my pack.zip\"", &["get grunt.damage"]), 5);
    assert_eq!(desk.run("test \"my pack.zip\" --json").succeeds().json()["passed"], 1);
    for name in ["../out.toml", "/out.toml", "a/../../out.toml", "..\\out.toml", "C:\\out.toml"] {
        desk.write("bad.zip", zip(&[(name, patch)]))
            .run("check attrition --with bad.zip")
            .fails_with(&["leads out of the pack"]);
    }
    desk.write("bomb.zip", zip(&[("a.toml", &vec![b'#'; 5 << 20])]))
        .run("check attrition --with bomb.zip")
        .fails_with(&["limit of 4 MB"]);
    desk.write("cut.zip", &zip(&[("a.toml", patch)])[..40])
        .run("check attrition --with cut.zip")
        .fails_with(&["cannot be read"]);
}

#[cfg(unix)]
#[test]
fn a_link_cannot_leave_its_pack() {
    let desk = Desk::new();
    desk.write("private/secret.toml", "the secret").write("pack/a.toml", "");
    std::os::unix::fs::symlink(desk.path("private"), desk.path("pack/folder")).unwrap();
    desk.run("check attrition --no-play --with pack").succeeds();
    std::os::unix::fs::symlink(desk.path("private/secret.toml"), desk.path("pack/b.toml")).unwrap();
    assert!(!desk.run("check attrition --with pack").fails_with(&["leads out"]).err.contains("the secret"));
}

#[test]
fn what_passes_a_limit_is_refused_clearly() {
    let desk = Desk::new();
    let cards: String = (0..20_001).map(|number| format!("[cards.c{number}]\n")).collect();
    for (pack, message) in [
        (cards, "more than 20000 cards"),
        ("[maps.vast]\nsize = [129, 5]".to_owned(), "from 1 to 128"),
        ("[formations]\nmob = 'touching 9 my grunt'".to_owned(), "from 1 to 8 members"),
        (format!("[traits.t]\nwhen = '{}grunt{}'", "(".repeat(500), ")".repeat(500)), "nested more than"),
        (format!("a = {}{}", "[".repeat(5000), "]".repeat(5000)), "p.toml:1:"),
        (
            format!("[traits.t]\nscript = 'fn f() {{ {}1{} }}'", "(".repeat(5000), ")".repeat(5000)),
            "p.toml:2:",
        ),
    ] {
        desk.write("p.toml", pack).run("check attrition --with p.toml").fails_with(&[message]);
    }
    let replies = desk.replies("attrition --blank", &["match touching 8 empty"]);
    assert!(replies[0]["error"].as_str().unwrap().contains("more than 100000 ways"));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let (desk, evil) = (Desk::new(), "\\u001b[2J\\u009b\\u0007");
    let pack = format!(
        "[pack]\nname = \"p{evil}\"\n[patch.grunt]\nname = \"G{evil}\"\ntext = \"{evil}\"\nkeywords = [\"k{evil}\"]\n\
         script = 'fn after_moved(me) {{ print(\"{evil}\"); throw \"{evil}\"; }}'"
    );
    desk.write("p.toml", pack).write(
        "q.toml",
        format!("[patch.grunt]\n\"{evil}\" = 1\ntraits = [\"{evil}\"] # \u{9b}\nhp = \"{evil}\""),
    );
    let lines = format!(
        "put p1 grunt b10\ngoto p1 battle\ncards\ncard b10\nboard\nmove b10 b11\nmove b10 a1\neval \"{evil}\"\nhooks\nhistory\n"
    );
    for ran in [
        desk.pipe("repl attrition --blank --with p.toml", lines).succeeds(),
        desk.run("check attrition --with q.toml").fails_with(&["q.toml"]),
    ] {
        assert!(ran.out.chars().chain(ran.err.chars()).all(|c| c == '\n' || !c.is_control()), "{ran:?}");
    }
}
