//! What each release wrote still opens. The files under `tests/frozen` are never edited.

use crate::support::{Desk, ROOT};
use serde_json::Value;
use std::path::PathBuf;

fn releases() -> Vec<PathBuf> {
    let all = std::fs::read_dir(format!("{ROOT}/tests/frozen")).unwrap().map(|entry| entry.unwrap().path());
    let all: Vec<PathBuf> = all.filter(|path| path.is_dir()).collect();
    assert!(!all.is_empty());
    all
}

/// Whether all that was there still is. A later release may say more.
fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (_, Value::Object(fields)) => fields.iter().all(|(key, then)| keeps(&now[key], then)),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then))
        }
        _ => now == then,
    }
}

#[test]
fn saves_packs_and_scenarios_open_whole() {
    for release in releases() {
        let results = Desk::empty().run(&format!("test \"{}\" --json", release.display())).succeeds().json();
        assert!(results["passed"].as_u64().unwrap() >= 5, "{results}");
        let print = format!(
            "print attrition --with \"{}\" --changed -o a.pdf --json",
            release.join("pack.zip").display()
        );
        assert_eq!(
            Desk::empty().run(&print).succeeds().json()["cards"],
            serde_json::json!(["grunt", "pikeman"])
        );
    }
}

#[test]
fn shards_add_up_to_the_same_result() {
    for release in releases() {
        let [one, two, whole] = ["shard-1.json", "shard-2.json", "merged.json"]
            .map(|name| release.join(name).display().to_string());
        let merged = Desk::empty().run(&format!("merge \"{one}\" \"{two}\" --json")).succeeds().json();
        assert!(keeps(&merged, &serde_json::from_slice(&std::fs::read(whole).unwrap()).unwrap()), "{merged}");
    }
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let desk = Desk::empty();
    desk.write("a.scenario", "format 99\ngame hex\nexpect playing")
        .run("test a.scenario")
        .fails_with(&["format 99", "upgrade"]);
    desk.write("a.toml", "[pack]\nformat = 99")
        .run("check hex --with a.toml")
        .fails_with(&["format 99", "upgrade"]);
    desk.run("new duel").succeeds();
    desk.edit("rules/duel/game.toml", "format = 1", "format = 99");
    desk.run("check duel").fails_with(&["format 99", "upgrade"]);
    let shard = std::fs::read_to_string(releases()[0].join("shard-1.json")).unwrap();
    desk.write("a.json", shard.replace("\"sandtable_shard\":1", "\"sandtable_shard\":99"))
        .run("merge a.json")
        .fails_with(&["upgrade"]);
}
