//! A stranger's pack can harm neither the machine nor the game.

use crate::support::{Desk, assert_contains, zipped};
use serde_json::json;

/// A desk with a pack whose Grunt runs this, on line 4, when it has moved.
fn with_hook(body: &str) -> Desk {
    let script = format!("fn after_moved(me) {{\n{body}\n}}\nfn deeper(n) {{ deeper(n + 1) }}");
    let desk = Desk::new();
    desk.write("evil.toml", format!("[patch.grunt]\nscript = '''\n{script}\n'''\n[piles.heap]"));
    desk
}

/// The flags that run scripts on the fast path, and on Rhai.
const PATHS: [&str; 2] = ["", "--rhai"];

const TOO_MANY_STEPS: &str = "ran for too many steps: the limit for one command is 25000000";

/// Why a hook was stopped, without the quoted script. The error must name the hook, and change nothing.
fn why_stopped(body: &str, path: &str) -> String {
    let lines = [
        "put p1 grunt b10",
        "dice 5 5 5",
        "goto p1 battle",
        "move b10 b11",
        "eval [b10.spent, count(\"anywhere\")]",
    ];
    let replies = with_hook(body).replies(&format!("attrition --blank --with evil.toml {path}"), &lines);
    let error = replies[3]["error"].as_str().unwrap_or_else(|| panic!("`{body}` was not stopped"));
    assert_contains(error, &["evil.toml:", "`grunt`"]);
    assert_eq!(replies[4]["value"], json!([0, 1]), "{body}");
    error.lines().next().unwrap().to_owned()
}

#[test]
fn a_runaway_script_is_stopped_and_named_and_the_game_is_unchanged() {
    let big = "let big = \"x\"; for i in 0..16 { big += big; }";
    let big_array = format!("{big} let a = []; a.pad(19000, 0); for i in 0..19000 {{ a[i] = big + i; }}");
    let big_map = format!("{big} let m = #{{}}; for i in 0..19000 {{ m[big + i] = 1; }}");
    let slow_closure =
        "let a = []; a.pad(9000, 1); loop { a.map(|x| { let n = 0; while n < 9000 { n += 1; } n }); }";
    for (body, cause) in [
        ("loop { }", TOO_MANY_STEPS),
        (slow_closure, TOO_MANY_STEPS),
        ("let a = [2, 1, 3]; a.sort(|x, y| { loop { } });", TOO_MANY_STEPS),
        ("loop { print(\"spam\"); }", TOO_MANY_STEPS),
        ("deeper(0);", "too deeply"),
        ("let s = \"x\"; loop { s += s; }", "too large"),
        ("let a = [1]; loop { a += a; }", "too large"),
        ("let a = [1]; loop { a = [a, a]; }", "too large"),
        ("let a = []; loop { a.push(1); }", "too large"),
        ("let a = [[]]; loop { a[0].push(1); }", "too large"),
        ("let m = #{ a: 1 }; loop { m = #{ a: m, b: m }; }", "too large"),
        ("let s = \"x\"; loop { s = `${s}${s}`; }", "too large"),
        ("let m = plus(1); loop { m = plus(m); }", "cannot be changed"),
        ("loop { then(\"deeper\", 1); }", "agenda has more than 10000 steps"),
        ("loop { me.attach(\"sick\"); }", "more than 10000 effects"),
        ("loop { create_in_pile(\"grunt\", me.owner, \"heap\"); }", "more than 20000 tokens"),
        ("me.move_to(if me.cell == \"b11\" { \"b12\" } else { \"b11\" });", "without end"),
        // No limit forbids this, so it is printed and dropped, and fails only by its own `throw`.
        ("let a = []; for i in 0..2000 { a = [a]; } print(a); throw \"the end\";", "error: the end"),
    ] {
        for path in PATHS {
            let why = why_stopped(body, path);
            assert!(why.contains(cause), "{body} {path}\n{why}");
        }
    }
    // Rhai does not measure a list when an item is set, and neither path measures a map's keys.
    assert_contains(&why_stopped(&big_array, ""), &["too large"]);
    for (body, path) in [(&big_array, "--rhai"), (&big_map, ""), (&big_map, "--rhai")] {
        assert_contains(&why_stopped(body, path), &["used too much memory"]);
    }
}

/// Each turn of these loops takes longer than the last, and there are too few turns to reach the limit.
#[test]
fn a_script_that_slows_down_is_stopped_by_the_size_of_its_work() {
    let nesting = "let a = []; for i in 0..15000 { a = [a]; }";
    let filling = "loop { create(\"grunt\", me.owner, me); let held = me.contents.len + me.contents.len; }";
    for body in [nesting, filling] {
        for path in PATHS {
            assert_contains(&why_stopped(body, path), &[TOO_MANY_STEPS]);
        }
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
        "let n = 1; let f = || { n += 1; };",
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

#[test]
fn a_zip_is_a_pack_and_cannot_leave_itself() {
    let desk = Desk::new();
    let patch = &b"[patch.grunt]\ndamage = 5"[..];
    let scenario = b"game attrition --blank --with .\nexpect grunt.damage = 5";
    desk.write(
        "my pack.zip",
        zipped(&[
            ("pack/cards.toml", patch),
            ("__MACOSX/pack/._cards.toml", b"\0\x05"),
            ("pack/a.scenario", scenario),
        ]),
    );
    assert_eq!(desk.value("attrition --with \"my pack.zip\"", &["get grunt.damage"]), 5);
    assert_eq!(desk.run("test \"my pack.zip\" --json").succeeds().json()["passed"], 1);
    for name in ["../out.toml", "/out.toml", "a/../../out.toml", "..\\out.toml", "C:\\out.toml"] {
        desk.write("bad.zip", zipped(&[(name, patch)]))
            .run("check attrition --with bad.zip")
            .fails_with(&["leads out of the pack"]);
    }
    desk.write("bomb.zip", zipped(&[("a.toml", &vec![b'#'; 5 << 20])]))
        .run("check attrition --with bomb.zip")
        .fails_with(&["limit of 4 MB"]);
    desk.write("cut.zip", &zipped(&[("a.toml", patch)])[..40])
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
    let desk = Desk::new();
    let evil = "\\u001b[2J\\u009b\\u0007";
    let pack = format!(
        "[pack]\nname = \"p{evil}\"\n[patch.grunt]\nname = \"G{evil}\"\ntext = \"{evil}\"\n\
         keywords = [\"k{evil}\"]\n\
         script = 'fn after_moved(me) {{ print(\"{evil}\"); throw \"{evil}\"; }}'"
    );
    desk.write("p.toml", pack).write(
        "q.toml",
        format!("[patch.grunt]\n\"{evil}\" = 1\ntraits = [\"{evil}\"] # \u{9b}\nhp = \"{evil}\""),
    );
    let lines = format!(
        "put p1 grunt b10\ngoto p1 battle\ncards\ncard b10\nboard\nmove b10 b11\n\
         move b10 a1\neval \"{evil}\"\nhooks\nhistory\n"
    );
    for ran in [
        desk.pipe("repl attrition --blank --with p.toml", lines).succeeds(),
        desk.run("check attrition --with q.toml").fails_with(&["q.toml"]),
    ] {
        let printed = ran.out + ran.err.as_str();
        assert!(!printed.is_empty());
        assert!(printed.chars().all(|letter| letter == '\n' || !letter.is_control()), "{printed:?}");
    }
}
