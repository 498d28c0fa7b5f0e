//! A selector or a formation, matched on a board of hexes and on one of squares.

#![no_main]

use libfuzzer_sys::fuzz_target;
use sandtable_engine::game::Game;
use sandtable_engine::state::{PlayerId, Viewer};
use sandtable_fuzz::{MAP, start_on};

const SQUARES: &str = include_str!("../seeds/maps/squares");

thread_local! {
    static GAMES: [Game; 2] = [start_on(MAP).unwrap(), start_on(SQUARES).unwrap()];
}

fuzz_target!(|text: &str| {
    GAMES.with(|games| {
        let view = games[text.len() % 2].view(Viewer::Designer);
        if let Err(error) = view.find(text, Some("c2")) {
            _ = error.to_string();
            return;
        }
        _ = view.find(text, None);
        _ = view.find_cards(text);
        _ = view.nearest_miss(text, PlayerId::new(1));
        _ = view.doubts(text);
    });
});
