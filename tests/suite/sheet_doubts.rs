//! Sheets that could be read in two ways: each is read as it was meant, or the doubt is told with its cure.

use crate::support::{Desk, Ran, assert_contains, zipped};
use serde_json::{Value, json};

fn new_game(file: &str, bytes: &[u8]) -> Ran {
    Desk::empty().write(file, bytes).run(&format!("new game --sheet {file}"))
}

fn cards(sheet: &str) -> Value {
    let desk = Desk::empty();
    desk.write("a.csv", sheet).run("new game --sheet a.csv").succeeds();
    desk.run("cards game --json").succeeds().json()
}

/// A workbook with `Name` and `Save` over one card, whose second cell has a number format and this XML.
fn xlsx(format: &str, cell: &str, other_files: &[&str]) -> Vec<u8> {
    let text = |place: &str, text: &str| format!("<c r='{place}' t='inlineStr'><is><t>{text}</t></is></c>");
    let sheet = format!(
        "<worksheet><sheetData><row r='1'>{}{}</row><row r='2'>{}<c r='B2' s='1' {cell}</c></row>\
         </sheetData></worksheet>",
        text("A1", "Name"),
        text("B1", "Save"),
        text("A2", "Imp")
    );
    let styles = format!(
        "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='{format}'/></numFmts>\
         <cellXfs><xf numFmtId='0'/><xf numFmtId='164'/></cellXfs></styleSheet>"
    );
    let link = |kind: &str, target: &str| {
        format!(
            "<Relationships><Relationship Id='rId1' Target='{target}' \
             Type='http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}'/>\
             </Relationships>"
        )
    };
    let to_book = link("officeDocument", "xl/workbook.xml");
    let to_sheet = link("worksheet", "worksheets/sheet1.xml");
    let book = "<workbook><sheets><sheet name='A' sheetId='1' r:id='rId1'/></sheets></workbook>";
    let mut files = vec![
        ("_rels/.rels", to_book.as_bytes()),
        ("xl/_rels/workbook.xml.rels", to_sheet.as_bytes()),
        ("xl/workbook.xml", book.as_bytes()),
        ("xl/styles.xml", styles.as_bytes()),
        ("xl/worksheets/sheet1.xml", sheet.as_bytes()),
    ];
    files.extend(other_files.iter().map(|&name| (name, b"<a/>".as_slice())));
    zipped(&files)
}

#[test]
fn a_second_table_is_refused_at_its_header() {
    for (sheet, row) in [
        ("Name,Attack,Defence\nImp,1,2\n\nName,Cost,Range\nSword,3,4\n", "row 4"),
        ("Name,Attack,Defence\nImp,1,2\n\nWeapon,Cost,Range\nSword,3,4\n", "row 4"),
        ("Name,Cost,Text\nImp,1,a\nName,Text,Cost\nSword,Sharp,3\n", "row 3"),
        ("Name,Cost,\nImp,1,\n\nName,Cost,Text\nSword,3,Sharp\n", "row 1"),
    ] {
        new_game("a.csv", sheet.as_bytes()).fails_with(&[row, "its own tab or file"]);
    }
    let all = cards("Name,Cost\nImp,1\n\nNAME,cost\nName,2\nOgre,3\n");
    assert_eq!(json!([all["imp"]["cost"], all["ogre"]["cost"]]), json!([1, 3]));
    assert_eq!(all.as_object().unwrap().len(), 3);
}

#[test]
fn an_amount_is_copies_only_if_it_is_small_and_has_no_rival() {
    let gold = cards("Name,Amount,Qty\nGold,5,2\n")["gold"].take();
    assert_eq!(json!([gold["amount"], gold["copies"]]), json!([5, 2]));
    assert_eq!(cards("Name,Amount\nGold,500\nTax,200\n")["gold"]["amount"], 500);
    assert_eq!(cards("Name,Amount\nGold,5\nTax,2\n")["gold"]["copies"], 5);

    let desk = Desk::empty();
    let ran = desk.write("a.csv", "Name,Amount,Qty\nGrunt,5,2\n").run("cards attrition --json --with a.csv");
    assert_contains(&ran.succeeds().err, &["`Amount` is not a column"]);
}

#[test]
fn figures_may_be_headings_but_a_card_is_no_header() {
    assert_eq!(cards("Spell,Cost,1,2,3\nZap,1,4,5,6\nHeal,2,7,8,9\n")["heal"]["card_2"], 8);
    assert_eq!(cards("Monster,1,2,3\nImp,4,5,6\nOgre,7,8,9\n")["imp"]["card_3"], 6);
    for sheet in ["Imp,1,It bites\nOgre,4,It hits\n", "Imp;1;Small;It bites\nOgre;4;Big;It hits\n"] {
        new_game("a.csv", sheet.as_bytes()).fails_with(&["no row is a header"]);
    }
}

#[test]
fn pictures_inside_a_workbook_are_told_of() {
    let over = xlsx("0", "><v>4</v>", &["xl/media/image1.png"]);
    assert_contains(&new_game("a.xlsx", &over).succeeds().err, &["pictures inside", "as a file"]);
    let inside = xlsx("0", "t='e'><v>#VALUE!</v>", &["xl/media/image1.png", "xl/richData/rdrichvalue.xml"]);
    new_game("a.xlsx", &inside).fails_with(&["a.xlsx:2:2", "placed in a cell"]);
}

#[test]
fn a_number_format_that_adds_text_is_told_of() {
    for (format, adds_text) in [
        ("0\"+\"", true),
        ("+0;-0", true),
        ("000", true),
        ("[$€-407]0.00", true),
        ("0.00", false),
        ("#,##0_);[Red](#,##0)", false),
        ("General", false),
    ] {
        let ran = new_game("a.xlsx", &xlsx(format, "><v>4</v>", &[])).succeeds();
        assert_eq!(ran.err.contains("number format"), adds_text, "{format}: {}", ran.err);
    }
}

#[test]
fn a_column_of_dates_is_left_out_with_its_cure() {
    let ran = new_game("a.xlsx", &xlsx("m/d", "><v>46023</v>", &[])).succeeds();
    assert_contains(&ran.out, &["`Save` is left out", "format the column as text"]);
}

#[test]
fn a_cost_of_x_is_no_tick() {
    let blast = cards("Name,Cost,Power,Flying\nBlast,x,X,x\nImp,,,\n")["blast"].take();
    assert_eq!(json!([blast["cost"], blast["power"], blast["flying"]]), json!(["x", "X", true]));
}

#[test]
fn a_card_may_be_called_total() {
    let start = "Name,Cost,Text\nImp,1,a\nOgre,2,b\n";
    for (last, expected) in [("Total,9,Destroy everything.", 3), ("Total,3,in all", 2), ("Total,9,", 2)] {
        assert_eq!(cards(&format!("{start}{last}\n")).as_object().unwrap().len(), expected, "{last}");
    }
}

#[test]
fn each_message_gives_its_cure() {
    new_game("a.csv", b"Name,Cost\nImp\nOgre,2\n").fails_with(&["has 1 cell,", "add a separator"]);
    let namesakes = new_game("a.csv", b"Name,Cost\nJab,1\nJAB,2\n").succeeds();
    assert_contains(&namesakes.err, &["row 2 has this name too, so `JAB`"]);
    let desk = Desk::empty();
    desk.write("a.csv", "Name,HP\nParry,1\n").run("import attrition a.csv -o a.toml").fails_with(&["`unit`"]);
}

#[test]
fn all_the_columns_that_a_sheet_lacks_are_named_at_once() {
    let desk = Desk::empty();
    desk.write("nameless.csv", "Who,HP\nOgre,3\n").write("kindless.csv", "Name,HP\nOgre,3\n");
    desk.run("import attrition nameless.csv -o a.toml").fails_with(&[
        "`name` or `id` column",
        "a new card also needs `kind`",
        "a new `unit` also needs `damage`",
    ]);
    desk.run("import attrition kindless.csv -o a.toml")
        .fails_with(&["a card needs `kind`", "a new `unit` also needs `damage`"]);
}

#[test]
fn a_number_with_separators_is_refused_with_the_way_to_type_it() {
    for (cell, says) in [
        ("1,200", "type `1200`"),
        ("1.200", "type `1200`"),
        ("1 200 000", "type `1200000`"),
        ("1,25", "not a whole number"),
        ("0.125", "not a whole number"),
    ] {
        let desk = Desk::empty();
        desk.write("a.csv", format!("Name,Health,Speed,Damage\nBoar,\"{cell}\",2,2\n"));
        desk.run("cards wartime --with a.csv").fails_with(&["a.csv:2:2", says]);
    }
}

#[test]
fn a_needed_stat_whose_column_was_taken_for_the_names_is_told_so() {
    let desk = Desk::new();
    desk.write("a.csv", "Health,Speed,Damage\n3,2,2\n5,2,3\n");
    let says = ["needs `health`", "`Health` was taken for the names", "add a column `Name`"];
    desk.run("import wartime a.csv -o p.toml --column Health=name").fails_with(&says);
}
