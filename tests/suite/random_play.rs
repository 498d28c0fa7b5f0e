//! One seeded random-play test that every bundled game, battle, option and pack joins.

use crate::support::library;
use crate::support::property::check;
use proptest::collection::vec;
use proptest::prelude::{Strategy, any};
use proptest::sample::Index;
use sandtable::native::on_large_stack;
use sandtable_engine::game::{Command, Error, Game, Referee, View};
use sandtable_engine::pack::{GameOption, Rules};
use sandtable_engine::playtest::{Bot, Ending, PlayedGame, play_out};
use sandtable_engine::state::{CardId, Place, PlayerId, Value, Viewer};
use sandtable_engine::text::Names;
use sandtable_workbench::commands::words;
use sandtable_workbench::library::{Extras, Library};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// How many positions of each game are probed beyond replaying them.
const PROBES: usize = 40;

/// What is tried in one position.
#[derive(Clone, Debug)]
struct Probe {
    /// Which position of its stretch of the game.
    position: Index,
    /// Which offer is taken at each step of an action, starting again if the action is longer.
    offers: Vec<Index>,
    substitutions: Vec<Substitution>,
}

/// One word of an action, and what is put in its place.
#[derive(Clone, Debug)]
struct Substitution {
    word: Index,
    replacement: Index,
}

fn probes() -> impl Strategy<Value = Probe> {
    let substitution =
        (any::<Index>(), any::<Index>()).prop_map(|(word, replacement)| Substitution { word, replacement });
    (any::<Index>(), vec(any::<Index>(), 12), vec(substitution, 6))
        .prop_map(|(position, offers, substitutions)| Probe { position, offers, substitutions })
}

/// The probes by the number of the command that each comes before: one to each equal stretch of the game.
fn spread(probes: &[Probe], commands: usize) -> BTreeMap<usize, &Probe> {
    let mut by_command = BTreeMap::new();
    for (stretch, probe) in probes.iter().enumerate() {
        let start = stretch * commands / probes.len();
        let end = (stretch + 1) * commands / probes.len();
        if start < end {
            by_command.insert(start + probe.position.index(end - start), probe);
        }
    }
    by_command
}

fn play(words: &[String]) -> Command {
    Command::Play { player: None, words: words.to_vec() }
}

/// Following the offered choices never ends in a refusal.
fn check_offers_are_accepted(view: &View, probe: &Probe) {
    let mut action = Vec::new();
    for offer in probe.offers.iter().cycle() {
        let choices = view.choices(&action).unwrap();
        if choices.is_empty() {
            break;
        }
        action.push(offer.get(&choices).clone());
    }
    if !action.is_empty() {
        view.preview(&play(&action)).unwrap_or_else(|error| panic!("{action:?} was offered, but: {error}"));
    }
    for line in view.legal(60).unwrap().unwrap_or_default() {
        view.preview(&play(&words(&line)))
            .unwrap_or_else(|error| panic!("`{line}` was listed, but: {error}"));
    }
}

/// The cells within four of the one that a word names, but for those under a large token.
fn cells_near(view: &View, word: &str) -> Vec<String> {
    let board = &view.rules().board;
    let Some(centre) = board.parse(word) else { return Vec::new() };
    let mut cells = Vec::new();
    for cell in board.all().iter() {
        if board.distance(centre, cell) <= 4 && !view.state().tokens.large().contains(cell) {
            cells.push(view.speaker().cell_word(cell));
        }
    }
    cells
}

/// An action with one word changed: a cell for one nearby, its name for another's, or else to a card.
fn substitute(view: &View, action: &[String], substitution: &Substitution) -> Vec<String> {
    let rules = view.rules();
    let position = substitution.word.index(action.len());
    let nearby = cells_near(view, &action[position]);
    let replacement = substitution.replacement;
    let mut changed = action.to_vec();
    changed[position] = if !nearby.is_empty() {
        replacement.get(&nearby).clone()
    } else if position == 0 {
        rules.actions[replacement.index(rules.actions.len())].about.name.clone()
    } else {
        rules.names.cards.name(replacement.index(rules.cards.len())).to_owned()
    };
    changed
}

/// An action with one word changed is accepted only if each of its words was on offer.
fn check_nothing_else_is_accepted(view: &View, legal: &[String], probe: &Probe) {
    for substitution in &probe.substitutions {
        let action = substitute(view, legal, substitution);
        match view.preview(&play(&action)) {
            Ok(_) => {
                for (position, word) in action.iter().enumerate() {
                    let choices = view.choices(&action[..position]).unwrap();
                    assert!(choices.contains(word), "{action:?} was not offered");
                }
            }
            Err(Error::Refused(_)) => {}
            Err(error) => panic!("{action:?}: {error}"),
        }
    }
}

/// No two tokens share a cell of a layer, and whatever is held has a holder in play.
fn check_tokens(view: &View) {
    let tokens = &view.state().tokens;
    let mut taken = BTreeSet::new();
    for &id in tokens.alive() {
        let token = tokens.get(id);
        match token.place {
            Place::Board => {
                for cell in tokens.cells(&view.rules().board, id).iter() {
                    assert!(taken.insert((token.layer, cell)));
                    assert_eq!(tokens.at(usize::from(token.layer), cell), Some(id));
                }
            }
            Place::Inside(holder) => assert!(tokens.is_alive(holder)),
            Place::Passing => assert!(view.state().question.is_some()),
            Place::Pile(..) => assert_eq!(token.cell, None),
            place => panic!("a token in play is {place:?}"),
        }
    }
}

/// The number at a path, or 0 if there is none.
fn number(view: &View, path: &str) -> i64 {
    match view.get(path).unwrap() {
        Value::Number(number) => number,
        _ => 0,
    }
}

fn is_of_kind(rules: &Rules, card: CardId, kind: &str) -> bool {
    rules.names.kinds.name(rules[card].kind) == kind
}

fn has_keyword(rules: &Rules, card: CardId, keyword: &str) -> bool {
    rules[card].keywords.iter().any(|tag| rules.names.tags.name(tag.index()) == keyword)
}

/// A Wild Spaces player fields no more points of units than their buildings allow.
fn check_spawn_limit(view: &View, player: PlayerId) {
    let rules = view.rules();
    let tokens = &view.state().tokens;
    let mut fielded = 0;
    let mut limit = 0;
    for &id in tokens.alive() {
        let token = tokens.get(id);
        let is_on_board = match token.place {
            Place::Board => true,
            Place::Inside(holder) => is_of_kind(rules, tokens.get(holder).card, "terrain"),
            _ => false,
        };
        if token.owner != Some(player) || !is_on_board {
            continue;
        }
        if is_of_kind(rules, token.card, "unit") {
            fielded += number(view, &format!("#{}.rp", id.serial()));
        }
        if has_keyword(rules, token.card, "core") {
            limit += 10;
        } else if has_keyword(rules, token.card, "spawn") {
            limit += 5;
        }
    }
    assert!(fielded <= limit, "{fielded} points are fielded under a limit of {limit}");
}

/// Worked out here from the rulebook, and not with the game's own scripts.
fn check_wild_spaces(before: &View, command: &Command, after: &View) {
    let tokens = &after.state().tokens;
    assert!(!tokens.occupied(0).meets(tokens.occupied(1)), "an asset stands on rubble or a pile");
    if let Command::Play { words, .. } = command
        && words[0] == "spawn"
    {
        let player = before.state().turn.player;
        let rp_before = before.state().player_counters[player.index()][0];
        let cost = number(after, &format!("{}.rp", words[1]));
        assert_eq!(number(after, &format!("{player}.rp")), rp_before - cost, "RP never runs short");
        check_spawn_limit(after, player);
    }
}

fn play_with_bots(rules: &Arc<Rules>, seed: u64) -> PlayedGame {
    let bots = vec![Bot::Busy; rules.players.len()];
    play_out(&mut Referee::new(Arc::clone(rules), None), &bots, seed, 1, true)
}

fn check_game(rules: &Arc<Rules>, seed: u64, probes: &[Probe]) {
    let title = format!("{} with seed {seed}", rules.id());
    let played = play_with_bots(rules, seed);
    assert!(matches!(played.ending, Ending::Finished(_)), "{title}: {:?}", played.ending);
    let again = play_with_bots(rules, seed);
    assert!(again.commands == played.commands && again.state == played.state, "{title} gave two games");

    let probes = spread(probes, played.commands.len());
    let (mut game, _) = Game::new(Arc::clone(rules), played.start, None).unwrap();
    let mut view = game.view(Viewer::Designer);
    for (index, command) in played.commands.iter().enumerate() {
        if let Some(probe) = probes.get(&index) {
            check_offers_are_accepted(&view, probe);
            match command {
                Command::Play { words, .. } => check_nothing_else_is_accepted(&view, words, probe),
                // Each begins with `as` and its player.
                Command::Together(actions) => check_nothing_else_is_accepted(&view, &actions[0][2..], probe),
                _ => {}
            }
        }
        game.apply(Viewer::Designer, command.clone())
            .unwrap_or_else(|error| panic!("{title}, `{command}`: {error}"));
        let after = game.view(Viewer::Designer);
        check_tokens(&after);
        if rules.id() == "wild-spaces" {
            check_wild_spaces(&view, command, &after);
        }
        view = after;
    }
    assert!(
        Some(view.state()) == played.state.as_ref(),
        "typing the bots' actions gave another game: {title}"
    );
}

/// Checks so many games. Each `batch` has seeds of its own.
fn check_games(rules: &Arc<Rules>, batch: u64, games: u32) {
    // A smaller seed gives no simpler a game.
    let inputs = (any::<u64>(), vec(probes(), PROBES)).no_shrink();
    check(batch, games, &inputs, |(seed, probes)| check_game(rules, seed, &probes));
}

/// Each other value of each option, one at a time and then all together.
fn other_options(rules: &Rules) -> Vec<Vec<(String, String)>> {
    let mut sets = Vec::new();
    for option in &rules.options {
        for value in &option.values[1..] {
            sets.push(vec![(option.about.name.clone(), GameOption::spell(value))]);
        }
    }
    let all_together = sets.concat();
    sets.push(all_together);
    sets
}

#[test]
fn every_game_plays_to_its_end() {
    let library = library();
    assert!(!library.games().is_empty());
    on_large_stack(|| {
        for game in library.games() {
            let usual = library.load(&game, &Extras::default()).unwrap();
            check_games(&usual, 0, 4);
            for (batch, options) in (1..).zip(other_options(&usual)) {
                let mut extras = Extras { options, ..Extras::default() };
                // Teams take a full table.
                if extras.options.iter().any(|(name, _)| name == "teams") {
                    extras.players = Some("4".to_owned());
                }
                check_games(&library.load(&game, &extras).unwrap(), batch, 1);
            }
        }
    });
}

/// The first of these names that the added pack defines.
fn first_from_pack(names: &Names) -> Option<String> {
    let index = (0..names.len()).find(|&index| names.pack(index).0 == 1)?;
    Some(names.name(index).to_owned())
}

/// The game that a pack fits, with the pack's own map and line-up if it has them.
fn rules_with(library: &Library, pack: &str) -> Arc<Rules> {
    let mut extras = Extras { packs: vec![pack.into()], ..Extras::default() };
    let fitting = library.games().iter().find_map(|game| library.load(game, &extras).ok());
    let rules = fitting.unwrap_or_else(|| panic!("{pack} fits no game"));
    if let Some(map) = first_from_pack(&rules.names.maps) {
        extras.options.push((rules.options.last().unwrap().about.name.clone(), map));
    }
    if let Some(lineup) = first_from_pack(&rules.names.lineups) {
        extras.lineups.push(("p1".to_owned(), lineup));
    }
    library.load(rules.id(), &extras).unwrap()
}

#[test]
fn every_homebrew_pack_plays_to_its_end() {
    let library = library();
    assert!(!library.homebrew().is_empty());
    on_large_stack(|| {
        for pack in library.homebrew() {
            check_games(&rules_with(&library, &pack), 0, 3);
        }
    });
}
