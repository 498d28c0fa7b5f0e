//! What Tab offers. After an action's name that is only legal choices.

use crate::workbench::{COMMANDS, Workbench, words};
use sandtable_engine::game::Game;
use sandtable_engine::pack::GameOption;
use sandtable_engine::playtest::Bot;
use sandtable_engine::state::{Bearer, Scope};
use sandtable_engine::text::Names;

/// The words that could go where the cursor is, at the end of `text`.
pub fn candidates(bench: &mut Workbench, text: &str) -> Vec<String> {
    let mut typed = words(text);
    let partial =
        if text.ends_with(char::is_whitespace) { String::new() } else { typed.pop().unwrap_or_default() };
    let commands = || COMMANDS.iter().map(|command| command.name().to_owned());
    let typed: Vec<&str> = typed.iter().map(String::as_str).collect();
    let games = bench.game_names();
    let Ok(game) = bench.game() else {
        return if matches!(typed[..], [] | ["game"]) {
            games
                .into_iter()
                .chain(["games", "help", "load"].map(str::to_owned).into_iter().filter(|_| typed.is_empty()))
                .collect()
        } else {
            vec![]
        };
    };
    let rules = game.rules().clone();
    let all = |names: &Names| names.iter().map(str::to_owned).collect::<Vec<_>>();
    let seats = || rules.seats().map(|seat| seat.to_string()).collect::<Vec<_>>();
    let cards =
        || rules.card_ids().map(|card| rules.names.cards.name(card.index()).to_owned()).collect::<Vec<_>>();
    match typed[..] {
        [] if partial.is_empty() => choices(game, &[]),
        [] => choices(game, &[]).into_iter().chain(commands()).chain(["quit".to_owned()]).collect(),
        ["help"] => commands().chain(rules.actions.iter().map(|action| action.about.name.clone())).collect(),
        ["game"] => games,
        ["why", "not", ref action @ ..]
        | ["as", _, ref action @ ..]
        | ["do" | "choices" | "show" | "try" | "odds", ref action @ ..] => choices(game, action),
        ["together", ref actions @ ..] => {
            choices(game, actions.rsplit(|word| *word == ";").next().unwrap_or(&[]))
        }
        ["get" | "set" | "why"] => paths(game, &partial),
        ["put"] => [seats(), vec!["none".to_owned()]].concat(),
        ["goto" | "as" | "bot"] => seats(),
        ["goto", _] => all(&rules.names.phases),
        ["hint"] => Bot::ALL.map(|bot| bot.to_string()).into(),
        ["bot", _] => Bot::ALL.iter().map(Bot::to_string).chain(["off".to_owned()]).collect(),
        ["put", _] | ["draws", ..] => cards(),
        ["dice", ..] => rules.dice.iter().flat_map(|die| die.face_names()).map(str::to_owned).collect(),
        ["look"] => [seats(), ["all", "turn", "onlooker"].map(str::to_owned).to_vec()].concat(),
        ["card"] => [cards(), tokens(game)].concat(),
        ["remove" | "give" | "take"] => tokens(game),
        ["give" | "take", _] => rules
            .names
            .traits
            .iter()
            .zip(&rules.traits)
            .filter(|(_, it)| !it.is_general())
            .map(|(name, _)| name.to_owned())
            .collect(),
        ["formations" | "match"] => all(&rules.names.formations),
        ["rule"] => rules.rulebook.iter().map(|rule| rule.name.clone()).collect(),
        ["option"] => all(&rules.names.options),
        ["option", name] => rules
            .names
            .options
            .get(name)
            .into_iter()
            .flat_map(|at| &rules.options[at].values)
            .map(GameOption::spell)
            .collect(),
        ["wait"] => vec!["next".to_owned()],
        [first, ..] if commands().any(|name| name == first) => vec![],
        ref action => choices(game, action),
    }
}

fn choices(game: &mut Game, words: &[&str]) -> Vec<String> {
    game.choices(&words.iter().map(|&word| word.to_owned()).collect::<Vec<_>>()).unwrap_or_default()
}

fn tokens(game: &Game) -> Vec<String> {
    game.state().tokens.alive().iter().map(|&token| game.speaker().token_word(token)).collect()
}

/// Subjects with a dot after them, or once there is a dot, that subject's stats and counters.
fn paths(game: &Game, partial: &str) -> Vec<String> {
    let rules = game.rules();
    let Some((subject, _)) = partial.rsplit_once('.') else {
        let subjects =
            rules.seats().map(|seat| seat.to_string()).chain(["game".to_owned()]).chain(tokens(game));
        return subjects.map(|subject| format!("{subject}.")).collect();
    };
    let names: Vec<&str> = match game.speaker().bearer(subject) {
        Ok(Bearer::Game) => rules.names.counters[Scope::Game as usize].iter().chain(["round"]).collect(),
        Ok(Bearer::Player(_)) => rules.names.counters[Scope::Player as usize].iter().collect(),
        Ok(_) => rules.token_fields().chain(["card", "owner", "traits"]).collect(),
        Err(_) => vec![],
    };
    names.into_iter().map(|name| format!("{subject}.{name}")).collect()
}
