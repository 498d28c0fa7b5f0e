//! One seeded random-play test that every bundled game, battle, option and pack joins.

use crate::support::library;
use sandtable::library::Extras;
use sandtable_engine::dice::Random;
use sandtable_engine::game::{Command, Error, Game, Referee};
use sandtable_engine::pack::{GameOption, Rules};
use sandtable_engine::playtest::{Bot, Ending, play_out};
use sandtable_engine::state::{Place, Value};
use std::collections::BTreeSet;
use std::sync::Arc;

/// How many positions of each game are probed beyond replaying them.
const PROBES: usize = 40;

fn play(words: &[String]) -> Command {
    Command::Play { player: None, words: words.to_vec() }
}

/// Following the offered choices never ends in a refusal.
fn offered_is_accepted(game: &mut Game, random: &mut Random) {
    let mut words = Vec::new();
    loop {
        let mut next = game.choices(&words).unwrap();
        if next.is_empty() {
            break;
        }
        words.push(next.swap_remove(random.below(next.len())));
    }
    if !words.is_empty() {
        game.preview(&play(&words)).unwrap_or_else(|error| panic!("{words:?} was offered, but: {error}"));
    }
    for line in game.legal(60).unwrap().unwrap_or_default() {
        game.preview(&play(&sandtable::workbench::words(&line)))
            .unwrap_or_else(|error| panic!("`{line}` was listed, but: {error}"));
    }
}

/// An action with one word changed is accepted only if each of its words was on offer.
fn nothing_else_is(game: &mut Game, legal: &[String], random: &mut Random) {
    let (rules, tokens) = (game.rules().clone(), game.state().tokens.clone());
    let cells: Vec<_> = rules.board.all().iter().filter(|&cell| !tokens.large().contains(cell)).collect();
    let near = |word: &str| {
        rules.board.parse(word).map(|at| {
            cells.iter().copied().filter(|&cell| rules.board.distance(at, cell) <= 4).collect::<Vec<_>>()
        })
    };
    for _ in 0..6 {
        let (mut words, at) = (legal.to_vec(), random.below(legal.len()));
        words[at] = match near(&words[at]).filter(|cells| !cells.is_empty()) {
            Some(cells) => game.speaker().cell_word(cells[random.below(cells.len())]),
            None if at == 0 => rules.actions[random.below(rules.actions.len())].about.name.clone(),
            None => rules.names.cards.name(random.below(rules.cards.len())).to_owned(),
        };
        match game.preview(&play(&words)) {
            Ok(_) => (0..words.len()).for_each(|at| {
                assert!(game.choices(&words[..at]).unwrap().contains(&words[at]), "{words:?} was not offered")
            }),
            Err(Error::Refused(_)) => {}
            Err(error) => panic!("{words:?}: {error}"),
        }
    }
}

/// No two tokens share a cell of a layer, and whatever is held has a holder in play.
fn check_tokens(game: &Game) {
    let (tokens, mut taken) = (&game.state().tokens, BTreeSet::new());
    for &id in tokens.alive() {
        match tokens.get(id).place {
            Place::Board => {
                for cell in tokens.cells(&game.rules().board, id).iter() {
                    assert!(taken.insert((tokens.get(id).layer, cell)));
                    assert_eq!(tokens.at(tokens.get(id).layer as usize, cell), Some(id));
                }
            }
            Place::Inside(holder) => assert!(tokens.is_alive(holder)),
            Place::Passing => assert!(game.state().question.is_some()),
            Place::Pile(..) => assert_eq!(tokens.get(id).cell, None),
            place => panic!("a token in play is {place:?}"),
        }
    }
}

/// Worked out here from the rulebook, and not with the game's own scripts.
fn check_wild_spaces(game: &mut Game, before: &[i64; 2], command: &Command) {
    let (rules, tokens) = (game.rules().clone(), game.state().tokens.clone());
    let cells = |layer| tokens.occupied(layer).clone();
    assert!(!cells(0).meets(&cells(1)), "an asset stands on rubble or a pile");
    let Command::Play { words, .. } = command else { return };
    let mut number =
        |path: String| if let Value::Number(number) = game.get(&path).unwrap() { number } else { 0 };
    let player = before[0];
    if words[0] != "spawn" {
        return;
    }
    assert_eq!(
        number(format!("p{player}.rp")),
        before[1] - number(format!("{}.rp", words[1])),
        "RP never runs short"
    );
    let (mut fielded, mut limit) = (0, 0);
    for token in tokens
        .alive()
        .iter()
        .map(|&id| tokens.get(id))
        .filter(|token| token.owner.map(|it| it.index() as i64 + 1) == Some(player))
    {
        let kind = |card| rules.names.kinds.name(rules[card as sandtable_engine::state::CardId].kind);
        let has = |keyword: &str| {
            rules[token.card].keywords.iter().any(|tag| rules.names.tags.name(tag.index()) == keyword)
        };
        let on_board = token.place == Place::Board
            || matches!(token.place, Place::Inside(holder) if kind(tokens.get(holder).card) == "terrain");
        fielded += if on_board && kind(token.card) == "unit" {
            number(format!("#{}.rp", token.id.serial()))
        } else {
            0
        };
        limit += i64::from(on_board) * if has("core") { 10 } else { 5 * i64::from(has("spawn")) };
    }
    assert!(fielded <= limit, "{fielded} points are fielded under a limit of {limit}");
}

fn check_game(rules: &Arc<Rules>, number: u64) {
    let (bots, mut random) = (vec![Bot::Busy; rules.players.len()], Random::new(number));
    let played = play_out(&mut Referee::new(rules.clone(), None), &bots, 1, number, true);
    assert!(
        matches!(played.ending, Ending::Finished(_)),
        "{} game {number}: {:?}",
        rules.id(),
        played.ending
    );
    let again = play_out(&mut Referee::new(rules.clone(), None), &bots, 1, number, true);
    assert!((&again.commands, &again.state) == (&played.commands, &played.state), "one seed gave two games");

    let (mut game, _) = Game::new(rules.clone(), played.start, None).unwrap();
    for command in &played.commands {
        if random.below(played.commands.len()) < PROBES {
            offered_is_accepted(&mut game, &mut random);
            match command {
                Command::Play { words, .. } => nothing_else_is(&mut game, words, &mut random),
                Command::Together(all) => nothing_else_is(&mut game, &all[0], &mut random),
                _ => {}
            }
        }
        let seat = game.state().turn.player.index();
        let before = [seat as i64 + 1, game.state().player_counters[seat].first().copied().unwrap_or(0)];
        game.apply(command.clone())
            .unwrap_or_else(|error| panic!("{} game {number}, `{command}`: {error}", rules.id()));
        check_tokens(&game);
        if rules.id() == "wild-spaces" {
            check_wild_spaces(&mut game, &before, command);
        }
    }
    assert!(Some(game.state()) == played.state.as_ref(), "typing the bots' actions gave another game");
}

#[test]
fn every_game_plays_to_its_end() {
    let library = library();
    sandtable::on_large_stack(|| {
        for game in library.games() {
            let usual = library.load(&game, &Extras::default()).unwrap();
            (1..=4).for_each(|number| check_game(&usual, number));
            // Each other value of each option, one at a time and then all together.
            let others = usual.options.iter().flat_map(|it| {
                it.values[1..].iter().map(|value| (it.about.name.clone(), GameOption::spell(value)))
            });
            let others: Vec<(String, String)> = others.collect();
            for (number, options) in
                (5..).zip(others.iter().map(|option| vec![option.clone()]).chain([others.clone()]))
            {
                // Teams take a full table.
                let players = options.iter().any(|(name, _)| name == "teams").then(|| "4".to_owned());
                check_game(
                    &library.load(&game, &Extras { options, players, ..Extras::default() }).unwrap(),
                    number,
                );
            }
        }
    });
}

#[test]
fn every_homebrew_pack_plays_to_its_end() {
    let library = library();
    sandtable::on_large_stack(|| {
        for pack in library.homebrew() {
            let extras = Extras { packs: vec![pack.clone().into()], ..Extras::default() };
            let rules = library
                .games()
                .iter()
                .find_map(|game| library.load(game, &extras).ok())
                .unwrap_or_else(|| panic!("{pack} fits no game"));
            let own = |names: &sandtable_engine::text::Names| {
                (0..names.len()).find(|&at| names.pack(at).0 == 1).map(|at| names.name(at).to_owned())
            };
            let options = own(&rules.names.maps)
                .map(|map| (rules.options.last().unwrap().about.name.clone(), map))
                .into_iter()
                .collect();
            let lineups =
                own(&rules.names.lineups).map(|lineup| ("p1".to_owned(), lineup)).into_iter().collect();
            let rules = library.load(rules.id(), &Extras { options, lineups, ..extras }).unwrap();
            (1..=3).for_each(|number| check_game(&rules, number));
        }
    });
}
