//! Files as people save them read the same as clean ones.

use crate::support::Desk;
use serde_json::json;

const FILES: [(&str, &str); 4] = [
    (
        "cards.toml",
        "[cards.\"élite\"]\nextends = \"grunt\"\nname = \"Élite\"\nhp = 7\n\n[maps.small]\n\
         rows = '''\n. .\n. r\n'''\nlegend = { r = \"p1 élite\" }\n",
    ),
    ("twice.rhai", "fn of(n) {\n    n * 2\n}\n"),
    ("pair.formations", "formation pair {\n    A .\n    . B\n    A = empty\n    B = my élite\n}\n"),
    (
        "a.scenario",
        "game attrition --with . --set map=small\nexpect eval twice::of(b1.hp) = 14\n\
         expect b1.name = Élite\nexpect formations pair = 1\n",
    ),
];

type Saver<'a> = &'a dyn Fn(&str) -> Vec<u8>;

#[test]
fn encodings_and_line_ends_make_no_difference() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let savers: [(&str, Saver<'_>); 8] = [
        ("clean", &|text| text.into()),
        ("mark and CRLF", &|text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into()),
        ("CR", &|text| text.replace('\n', "\r").into()),
        ("UTF-16 LE", &|text| utf16(&format!("\u{feff}{text}"), u16::to_le_bytes)),
        ("UTF-16 BE unmarked", &|text| utf16(text, u16::to_be_bytes)),
        ("Windows-1252", &|text| text.chars().map(|letter| letter as u8).collect()),
        ("tabs", &|text| text.replace("    ", "\t").replace(" = ", "\t=\t").into()),
        ("stray spaces", &|text| text.replace('\n', "  \n").into()),
    ];
    let desk = Desk::new();
    for (name, save) in savers {
        for (file, text) in FILES {
            desk.write(&format!("{name}/{file}"), save(text));
        }
        for clutter in [
            ".#cards.toml",
            "cards.toml~",
            "cards.toml.bak",
            "._twice.rhai",
            ".git/x.toml",
            "Thumbs.db",
            "api.d.rhai",
        ] {
            desk.write(&format!("{name}/{clutter}"), "\0 not ours");
        }
        assert_eq!(desk.run(&format!("test \"{name}\" --json")).succeeds().json()["passed"], 1, "{name}");
        assert!(
            desk.pipe("repl attrition", save("get grunt.hp\nget soldier.hp\n")).out.ends_with("\n1\n4\n"),
            "{name}"
        );
    }
}

#[test]
fn names_and_numbers_may_be_spelt_loosely() {
    let desk = Desk::new();
    desk.write(
        "p.toml",
        "[Cards.\"Watch Tower\"]\nKind = \"Building\"\nRP = 2.0\nSP = \"4\"\n\
        Range = \" s \"\ntraits = [\"Free standing\"]\n[Cards.\"斥候\"]\n\
        extends = \"Engineer-Team\"",
    );
    let cards = desk.run("cards wild-spaces --with p.toml --json").succeeds().json();
    let tower = &cards["watch_tower"];
    assert_eq!(
        json!([tower["rp"], tower["sp"], tower["range"], tower["traits"]]),
        json!([2, 4, "S", ["free_standing"]])
    );
    assert_eq!(desk.value("Wild_Spaces --blank --with p.toml", &["PUT Red 斥候 D4", "Get D4.SPD"]), 2);
    for number in ["2.5", "\"1.000\"", "\"two\""] {
        desk.write("p.toml", format!("[patch.barracks]\nsp = {number}"))
            .run("check wild-spaces --with p.toml")
            .fails_with(&["p.toml:2:6", "whole number"]);
    }
}
