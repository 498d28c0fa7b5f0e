//! Long chains and wide families of cards that extend one another.

use crate::support::{Desk, assert_contains};
use sandtable_engine::dice::Random;
use serde_json::json;

/// So many cards, the first of which extends `root` and each other the one before it.
fn chain(root: &str, length: usize, fields: impl Fn(usize) -> String) -> String {
    let mut pack = String::new();
    for number in 0..length {
        let parent = if number == 0 { root.to_owned() } else { format!("c{}", number - 1) };
        pack.push_str(&format!("[cards.c{number}]\nextends = '{parent}'\n{}\n", fields(number)));
    }
    pack
}

/// A random way to give or edit keywords, which is also done to `keywords`.
fn random_edit(random: &mut Random, keywords: &mut Vec<String>, new: &str) -> String {
    match random.below(8) {
        0 => String::new(),
        1 => {
            *keywords = vec![new.to_owned()];
            format!("keywords = ['{new}']")
        }
        2 if !keywords.is_empty() => {
            let old = keywords.remove(random.below(keywords.len()));
            keywords.push(new.to_owned());
            format!("keywords = {{ remove = ['{old}'], add = ['{new}'] }}")
        }
        _ => {
            keywords.push(new.to_owned());
            format!("keywords = {{ add = ['{new}'] }}")
        }
    }
}

#[test]
fn each_card_of_a_family_has_its_own_line_of_keywords() {
    let mut random = Random::new(20);
    let mut expected: Vec<Vec<String>> = vec![vec![]];
    let mut sections = vec!["[cards.c0]\nextends = 'grunt'".to_owned()];
    for number in 1..150_usize {
        let parent = number - 1 - random.below(number.min(3));
        let mut keywords = expected[parent].clone();
        let edit = random_edit(&mut random, &mut keywords, &format!("kw{number}x"));
        // Anywhere, so that a card may come before the one that it extends.
        let place = random.below(sections.len());
        sections.insert(place, format!("[cards.c{number}]\nextends = 'c{parent}'\n{edit}"));
        if random.below(5) == 0 {
            keywords.push(format!("patched{number}x"));
            sections.push(format!("[patch.c{number}]\nkeywords = {{ add = ['patched{number}x'] }}"));
        }
        expected.push(keywords);
    }
    let desk = Desk::empty();
    desk.write("a.toml", sections.join("\n"));
    let cards = desk.run("cards attrition --with a.toml --json").succeeds().json();
    for (number, keywords) in expected.iter().enumerate() {
        assert_eq!(cards[format!("c{number}")]["keywords"], json!(keywords), "c{number}");
    }
    for keyword in expected.iter().step_by(15).filter_map(|keywords| keywords.first()) {
        let found = desk.run(&format!("cards attrition {keyword} --with a.toml --json")).succeeds().json();
        for (number, keywords) in expected.iter().enumerate() {
            assert_eq!(found.get(format!("c{number}")).is_some(), keywords.contains(keyword), "{keyword}");
        }
    }
}

#[test]
fn a_chain_that_adds_keywords_copies_none() {
    // Copies would be twice the limit.
    let pack = chain("grunt", 2_000, |number| format!("keywords = {{ add = ['kw{number}x'] }}"));
    let desk = Desk::empty();
    let found =
        desk.write("a.toml", pack).run("cards attrition kw1998x --with a.toml --json").succeeds().json();
    assert_eq!(found.as_object().unwrap().keys().collect::<Vec<_>>(), ["c1998", "c1999"]);
    assert_eq!(found["c1999"]["keywords"].as_array().unwrap().len(), 2_000);
}

#[test]
fn what_is_copied_has_a_limit() {
    let desk = Desk::empty();
    let long_text = format!("text = '{}'", "x".repeat(1 << 20));
    let packs = [
        chain("barracks", 1_500, |_| "spawns = { add = ['sniper_team'] }".to_owned()),
        chain("barracks", 100, |number| if number == 0 { long_text.clone() } else { String::new() }),
    ];
    for pack in packs {
        desk.write("a.toml", pack);
        desk.run("cards wild-spaces --with a.toml").fails_with(&["a.toml:", "more than 1000000 items"]);
    }
}

#[test]
fn a_trait_that_is_too_far_up_a_chain_is_not_lost_quietly() {
    let desk = Desk::empty();
    let fields =
        |number: usize| if number == 0 { "modify = { hp = '+1' }".to_owned() } else { String::new() };
    let ran =
        desk.write("a.toml", chain("grunt", 64, fields)).run("cards attrition --with a.toml").succeeds();
    assert_eq!(ran.err, "");
    let ran =
        desk.write("a.toml", chain("grunt", 65, fields)).run("cards attrition --with a.toml").succeeds();
    assert_contains(&ran.err, &["`c64` is 64 steps of `extends` from `c0`"]);
}
