//! Sheets as they are really kept: nothing in one is dropped, merged or overwritten without a word.

use crate::support::{Desk, ROOT, Ran, assert_contains, zipped};
use serde_json::json;

/// What `cards` says of Attrition with a sheet.
fn with(desk: &Desk, sheet: &str) -> Ran {
    desk.run(&format!("cards attrition --json --with {sheet}"))
}

fn with_sample(name: &str) -> Ran {
    let desk = Desk::empty();
    desk.write(name, std::fs::read(format!("{ROOT}/tests/samples/{name}")).unwrap());
    with(&desk, name)
}

/// An .ods file of one visible tab and one hidden one, from the XML of the first's rows.
fn ods(rows: &str) -> Vec<u8> {
    let hidden = ods_row(&["name", "hp"]) + ods_row(&["Grunt", "99"]).as_str();
    let content = format!(
        "<office:document-content><style:style style:name='away'>\
         <style:table-properties table:display='false'/></style:style>\
         <table:table table:name='Cards'>{rows}</table:table>\
         <table:table table:name='Old' table:style-name='away'>{hidden}</table:table>\
         </office:document-content>"
    );
    zipped(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet".as_slice()),
        ("META-INF/manifest.xml", b"<manifest:manifest/>".as_slice()),
        ("content.xml", content.as_bytes()),
    ])
}

/// A cell is text, or else the attributes that follow a `@`.
fn ods_row(cells: &[&str]) -> String {
    let mut xml = String::new();
    for cell in cells {
        xml.push_str(&match cell.strip_prefix('@') {
            Some(attributes) => format!("<table:table-cell {attributes}/>"),
            None => format!("<table:table-cell office:value-type='string' office:string-value='{cell}'/>"),
        });
    }
    format!("<table:table-row>{xml}</table:table-row>")
}

#[test]
fn every_row_of_a_merged_cell_gets_its_value() {
    let cards = with_sample("merged.xlsx").succeeds().json();
    for id in ["ogre", "imp"] {
        assert_eq!(json!([cards[id]["faction"], cards[id]["keywords"]]), json!(["orcs", ["big"]]), "{id}");
    }
}

#[test]
fn a_hidden_tab_is_left_out_with_a_word() {
    let ran = with_sample("hidden.xlsx").succeeds();
    assert_eq!(json!([ran.json()["grunt"]["hp"], ran.json()["ogre"]["hp"]]), json!([1, 5]));
    assert_contains(&ran.err, &["hidden.xlsx[Old]: this tab is hidden"]);
}

#[test]
fn an_ods_file_is_read_as_it_is_seen() {
    let rows = [
        ods_row(&["name", "kind", "hp", "damage", "text"]),
        ods_row(&["@office:string-value='Big ones' table:number-columns-spanned='5'"]),
        ods_row(&["Ogre", "@office:string-value='unit' table:number-rows-spanned='2'", "5", "3", "Slow."]),
        ods_row(&["Imp", "@", "2", "1", "@office:value-type='percentage' office:value='0.07'"]),
    ];
    let desk = Desk::empty();
    let ran = with(desk.write("a.ods", ods(&rows.concat())), "a.ods").succeeds();
    let cards = ran.json();
    assert_eq!(json!([cards["imp"]["kind"], cards["imp"]["text"]]), json!(["unit", "7%"]));
    assert_eq!(cards["grunt"]["hp"], 1);
    assert_contains(&ran.err, &["read 2 rows, and skipped 1", "merged title (row 2 of Cards)", "hidden"]);

    let formula = ods_row(&["name", "hp"]) + ods_row(&["Grunt", "@table:formula='of:=1+1'"]).as_str();
    with(desk.write("b.ods", ods(&formula)), "b.ods").fails_with(&["b.ods[Cards]:2:2", "`=1+1`"]);
}

#[test]
fn a_tab_with_no_names_is_left_out_with_its_cure() {
    let desk = Desk::empty();
    let events = ods_row(&["Event", "What happens"]) + ods_row(&["Rain", "All get wet."]).as_str();
    let units = ods_row(&["name", "hp"]) + ods_row(&["Grunt", "2"]).as_str();
    let tabs = format!("{units}</table:table><table:table table:name='Events'>{events}");
    let ran = with(desk.write("a.ods", ods(&tabs)), "a.ods").succeeds();
    assert_contains(&ran.err, &["a.ods[Events]", "put `Name` over their names"]);
}

#[test]
fn a_formula_with_no_stored_value_is_named() {
    with_sample("nocache.xlsx").fails_with(&[":2:6", "`=1+1`", ":3:5", "Hits for", "no stored value"]);
}

#[test]
fn rounding_noise_is_no_fraction() {
    assert_eq!(with_sample("float.xlsx").succeeds().json()["ogre"]["hp"], 55);
    let desk = Desk::empty();
    desk.write("a.csv", "name;hp;damage\nGrunt;55,00000000000001;2.9999999999999996\n");
    let grunt = with(&desk, "a.csv").succeeds().json()["grunt"].take();
    assert_eq!(json!([grunt["hp"], grunt["damage"]]), json!([55, 3]));
    with(desk.write("a.csv", "name,hp\nGrunt,55.0001\n"), "a.csv").fails_with(&["not a whole number"]);
}

#[test]
fn error_values_are_reported_wherever_they_stand() {
    let desk = Desk::empty();
    desk.write(
        "a.csv",
        "name,kind,hp,damage,text\nGrunt,unit,1,2,#NAME?\n#REF!,unit,5,3,x\nImp,unit,1,#WERT!,\n",
    );
    with(&desk, "a.csv").fails_with(&["a.csv:2:5", "`#NAME?`", "a.csv:3:1", "`#REF!`", "a.csv:4:4"]);
    // A look-up that failed erases nothing.
    let ran = with(desk.write("a.csv", "name,text\nGrunt,#N/A\n"), "a.csv").succeeds();
    assert_eq!(ran.json()["grunt"]["text"], "Three arrive in each spawn phase.");
    assert_contains(&ran.err, &["a.csv:2:2", "#N/A"]);
}

#[test]
fn an_encoding_is_named_or_its_assumption_is_told() {
    let desk = Desk::empty();
    desk.write(
        "pl.csv",
        &*encoding_rs::WINDOWS_1250.encode("name;kind;hp;damage\r\nŻołnierz;unit;5;3\r\n").0,
    );
    assert_contains(&with(&desk, "pl.csv").succeeds().err, &["Windows-1252", "--encoding"]);
    let ran = with(&desk, "pl.csv --encoding cp1250").succeeds();
    assert_eq!(ran.json()["żołnierz"]["name"], "Żołnierz");
    assert!(!ran.err.contains("warning"), "{}", ran.err);
    with(&desk, "pl.csv --encoding utf-8").fails_with(&["pl.csv", "not in UTF-8"]);
    assert_eq!(with(&desk, "pl.csv --encoding klingon").status, 2);

    desk.run("import attrition pl.csv -o pl.toml --encoding windows-1250").succeeds();
    assert_contains(&desk.read("pl.toml"), &["Żołnierz"]);
    desk.value("attrition --with pl.csv --encoding windows-1250", &["save pl.sandtable"]);
    assert_eq!(desk.value("attrition", &["load pl.sandtable", "reload"]), json!([]));
}

#[test]
fn combining_marks_stay_in_an_id() {
    let desk = Desk::empty();
    let names = ["Roe\u{308} Ta\u{308}mo\u{302}", "हिन्दी", "น้ำ", "นำ"];
    let rows: String = names.iter().map(|name| format!("{name},unit,1,1\n")).collect();
    let cards = with(desk.write("a.csv", format!("name,kind,hp,damage\n{rows}")), "a.csv").succeeds().json();
    for (id, name) in [("roë_tämô", "Roë Tämô"), ("हिन्दी", "हिन्दी"), ("น้ำ", "น้ำ"), ("นำ", "นำ")]
    {
        assert_eq!(cards[id]["name"], name);
    }
}

#[test]
fn line_breaks_reach_the_rules_and_come_back() {
    let desk = Desk::empty();
    let text = "Damage equals DUR\n+1 if unarmed\n[cards.soldier]";
    desk.write("a.csv", format!("name,text\r\nGrunt,\"{}\"\r\n", text.replace('\n', "\r\n")));
    assert_eq!(with(&desk, "a.csv").succeeds().json()["grunt"]["text"], text);
    desk.run("cards attrition --with a.csv --csv -o all.csv").succeeds();
    desk.run("import attrition all.csv -o a.toml").succeeds();
    assert_eq!(with(&desk, "a.toml").succeeds().json()["grunt"]["text"], text);
}

#[test]
fn each_run_says_what_became_of_the_rows() {
    let desk = Desk::empty();
    desk.write("a.csv", "Draft 3\nname,hp,\nGrunt,2,too weak?\n// later,,\n,4,\n,5,\nname,hp,\n");
    let says = [
        "a.csv: read 1 row, and skipped 5",
        "1 above the header (row 1)",
        "1 marked as a note (row 4)",
        "2 with no name (row 5 and row 6)",
        "1 repeating the header (row 7)",
    ];
    let ran = with(&desk, "a.csv").succeeds();
    assert_contains(&ran.err, &says);
    assert_contains(&ran.err, &["a.csv:3:3: row 3, column C: this column has no heading"]);
    assert_contains(&desk.run("check attrition --no-play --with a.csv").succeeds().err, &says);
    assert_contains(&desk.run("import attrition a.csv -o a.toml").succeeds().out, &says);
    let rows = desk.run("import attrition a.csv -o a.toml --json").succeeds().json()["rows"].take();
    assert_eq!(json!([rows["read"], rows["skipped"]]), json!([1, 5]));
}

#[test]
fn importing_again_finds_the_cards_that_needed_other_ids() {
    let desk = Desk::empty();
    let first = "name,kind,hp,damage,qty\nJab+,unit,2,1,2\nEdge,unit,3,1,1\n";
    desk.write("a.csv", first).run("import attrition a.csv -o a.toml").succeeds();
    desk.write("a.csv", format!("{first}Jab,unit,1,1,4\n"))
        .run("import attrition a.csv -o a.toml")
        .succeeds();
    let cards = with(&desk, "a.toml").succeeds().json();
    let figures = ["jab", "jab_2", "edge_card"].map(|id| json!([cards[id]["name"], cards[id]["hp"]]));
    assert_eq!(json!(figures), json!([["Jab+", 2], ["Jab", 1], ["Edge", 3]]));
    let again = desk.run("import attrition a.csv -o a.toml --json").succeeds().json();
    assert_eq!(again["changes"], json!([]));
}

#[test]
fn import_offers_to_declare_an_unknown_column() {
    let desk = Desk::empty();
    desk.write("a.csv", "name,Morale,Save,Owner\nGrunt,3,4+,Ann\nSoldier,5,3+,Bo\n");
    let offered = desk.run("import attrition a.csv -o a.toml").succeeds();
    assert_contains(&offered.err, &["`Morale`", "--declare", "type = \"number\"", "type = \"text\""]);
    assert_eq!(desk.run("import attrition a.csv -o a.toml --declare").succeeds().err, "");
    let grunt = with(&desk, "a.toml").succeeds().json()["grunt"].take();
    assert_eq!(json!([grunt["morale"], grunt["save"], grunt["card_owner"]]), json!([3, "4+", "Ann"]));
}

#[test]
fn two_deck_lists_may_count_one_card_and_a_designers_own_stat_wins() {
    let desk = Desk::empty();
    desk.write("a.csv", "name,qty\nPikehand,12\n").write("b.csv", "name,qty\nPikehand,15\n");
    let seats = "lanternfall --blank --lineup p1=a.csv --lineup p2=b.csv";
    assert_eq!(desk.value(seats, &["eval 100 * p1.lineup.len + p2.lineup.len"]), 1215);
    // A list that is too short for the game is no mistake until a seat brings it.
    desk.write("few.csv", "name,qty\nPikehand,1\n")
        .run("check lanternfall --no-play --with few.csv")
        .succeeds();

    desk.write("own.toml", "[stats]\ncopies = { type = 'word' }\ncount = {}\n");
    desk.write("c.csv", "name,copies,count\nGrunt,many,7\n");
    let grunt = with(&desk, "own.toml --with c.csv").succeeds().json()["grunt"].take();
    assert_eq!(json!([grunt["copies"], grunt["count"]]), json!(["many", 7]));
}

#[test]
fn a_warning_about_a_sheets_card_points_at_its_row() {
    let desk = Desk::empty();
    let long = "Far too much to say. ".repeat(300);
    desk.write(
        "a.csv",
        format!("name,kind,hp,damage,text,art\n\nImp,unit,1,1,,imp.png\nOgre,unit,5,3,{long},\n"),
    );
    let printed = desk.run("print attrition --with a.csv --changed -o a.pdf --json").succeeds().json();
    let mut places = Vec::new();
    for warning in printed["warnings"].as_array().unwrap() {
        places.push(json!([warning["location"]["file"], warning["location"]["line"]]));
    }
    assert_eq!(json!(places), json!([["a.csv", 3], ["a.csv", 4]]));
}

#[test]
fn cards_writes_its_sheet_to_a_file_and_keeps_an_edited_one() {
    let desk = Desk::empty();
    let command = "cards attrition --csv -o all.csv";
    desk.run(command).succeeds();
    assert_eq!(desk.read("all.csv"), desk.run("cards attrition --csv").succeeds().out);
    desk.run(command).succeeds();
    desk.edit("all.csv", "Grunt", "Peon");
    desk.run(command).fails_with(&["left as it is", "--force"]);
    assert_contains(&desk.read("all.csv"), &["Peon"]);
    desk.run(&format!("{command} --force")).succeeds();
    desk.run("cards attrition --csv -o all.xlsx").fails_with(&[".csv"]);
}

#[test]
fn a_row_of_a_packs_own_sheet_has_the_kind_of_the_card_that_it_extends() {
    let desk = Desk::empty();
    desk.write("old/pack.toml", "[pack]\ngame = \"attrition\"\n[sheets.old]\nfile = \"old.csv\"\n");
    desk.write("old/old.csv", "id,extends,hp\nveteran,soldier,7\n");
    let figure = |stat: &str| {
        desk.value("attrition --blank --with old", &["put p1 veteran a10", &format!("get a10.{stat}")])
    };
    assert_eq!(figure("hp"), 7);
    assert_eq!(figure("damage"), 3);
}
