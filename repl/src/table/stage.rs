//! An action being put together by clicks: what may come next, and whether it is whole.

use super::roles::Role;
use crate::failure::{Failure, Result};
use crate::workbench::Workbench;
use sandtable_engine::game::{Command, Error, Game};
use sandtable_engine::pack::Pick;
use sandtable_engine::state::Viewer;
use serde_json::{Value as Json, json};

const MOST_THREADS: usize = 32;

/// Whose choices a role is offered, if anyone's.
fn chooser(bench: &mut Workbench, role: Role) -> Result<Option<Viewer>> {
    let (people, bots, game) = (bench.people_to_act(), bench.bots_to_act(), bench.game()?);
    Ok(match (role, game.viewer()) {
        (Role::Seat(seat), _) | (Role::Host, Viewer::Player(seat)) => {
            people.contains(&seat).then_some(Viewer::Player(seat))
        }
        (Role::Host, Viewer::Designer) if bots.is_empty() => Some(Viewer::Designer),
        (Role::Host, Viewer::Designer) => people.first().copied().map(Viewer::Player),
        _ => None,
    })
}

/// A word that may come next, with what it stands for.
fn option(game: &Game, word: String) -> Json {
    let (rules, speaker) = (game.rules(), game.speaker());
    if word.contains(['#', '/'])
        && let Ok(token) = speaker.token(&word)
    {
        let card = &rules[game.state().tokens.get(token).card];
        json!({ "label": format!("{} ({word})", card.about.name), "word": word, "is_card": true })
    } else if speaker.cell(&word).is_ok() {
        json!({ "label": word, "word": word, "is_cell": true })
    } else if let Ok(card) = rules.lookup(None).card(&word) {
        json!({ "label": rules[card].about.name, "word": word, "is_card": true })
    } else {
        let label =
            rules.player(&word).map_or_else(|| word.replace('_', " "), |seat| rules[seat].name.clone());
        json!({ "label": label, "word": word })
    }
}

fn thread(game: &mut Game, words: &[String]) -> Result<Json> {
    let next = game.choices(words)?;
    let refusal = match game.preview(&Command::Play { player: None, words: words.to_vec() }) {
        Err(Error::Refused(refused)) => Some(refused),
        // A rule that fails is heard of when the action is played.
        _ => None,
    };
    let rules = game.rules();
    let offered = game.on_offer().iter().map(|&id| &rules[id]);
    let actions: Vec<_> = offered.filter(|action| Some(&action.about.name) == words.first()).collect();
    let is_open_ended = actions.iter().flat_map(|action| &action.choices).any(|choice| {
        choice.is_many() && choice.keyword.as_ref().is_none_or(|keyword| words.contains(keyword))
    });
    let is_direct = actions.iter().any(|action| match &action.choices[..] {
        [first, rest @ ..] => first.sieve.pick == Pick::Token || rest.iter().all(|choice| choice.optional),
        [] => false,
    });
    let cited = |refused: &sandtable_engine::game::Refused| match &refused.rules[..] {
        [] => refused.because.clone(),
        ids => format!("{} ({})", refused.because.trim_end_matches('.'), ids.join(", ")),
    };
    Ok(json!({
        "words": words, "is_whole": refusal.is_none(), "is_open_ended": is_open_ended, "is_direct": is_direct,
        "refusal": refusal.filter(|_| next.is_empty()).map(|refused| cited(&refused)),
        "usage": actions.first().map(|action| action.usage()), "text": actions.first().map(|action| &action.about.text),
        "next": next.into_iter().map(|word| option(game, word)).collect::<Json>(),
    }))
}

/// A thread for each action that can be begun.
pub(super) fn opening(bench: &mut Workbench, role: Role) -> Result<Vec<Json>> {
    let Some(viewer) = chooser(bench, role)? else { return Ok(vec![]) };
    bench.seen_as(viewer, |bench| {
        let game = bench.game()?;
        game.choices(&[])?.into_iter().map(|name| thread(game, &[name])).collect()
    })
}

pub(super) fn threads(bench: &mut Workbench, role: Role, all: &[Vec<String>]) -> Result<Vec<Json>> {
    let viewer = chooser(bench, role)?.ok_or_else(|| Failure::new("it is not for you to act"))?;
    bench.seen_as(viewer, |bench| {
        all.iter().take(MOST_THREADS).map(|words| thread(bench.game()?, words)).collect()
    })
}
