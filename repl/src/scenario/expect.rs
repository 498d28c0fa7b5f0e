//! The `expect` lines of a scenario.

use crate::failure::{Failure, Result};
use crate::view::plain;
use crate::workbench::{Line, Reply, Workbench};
use sandtable_engine::game::{EntryKind, Error};
use sandtable_engine::text::{did_you_mean, normal};
use serde_json::Value as Json;
use std::collections::BTreeSet;

const FORMS: &str = "the forms are `expect PATH = VALUE`, `legal ACTION`, `refused ACTION because REASON`, `error COMMAND because TEXT`, \
    `[no] event NAME ARG...`, `winner PLAYER`, `draw`, `playing`, `phase NAME`, `pending WINDOW`, `to_act PLAYER`, \
    `choices ACTION ARG... = WORD...`, `formations NAME = COUNT` and `output TEXT`";

fn unmet(expected: impl std::fmt::Display, found: impl std::fmt::Display) -> Result<()> {
    Err(Failure::new(format!("expected {expected}, but {found}")))
}

/// Checks one expectation. `last` is the reply to the last command.
pub fn check(bench: &mut Workbench, line: &Line<'_>, last: &Reply) -> Result<()> {
    let (first, rest) =
        (line.words.first().map(|word| normal(word).into_owned()).unwrap_or_default(), line.after(1));
    match &*first {
        "legal" => match bench.game()?.preview(&rest.action()) {
            Err(Error::Refused(refused)) => unmet("it to be legal", format!("it is refused: {refused}")),
            other => Ok(other.map(drop)?),
        },
        "refused" => refused(bench, &rest),
        "error" => {
            let (command, reason) = rest
                .split_at("because")
                .ok_or_else(|| Failure::new("say what the error mentions, with `because`"))?;
            match bench.run(command.raw()) {
                Ok(_) => unmet("an error", "the command worked"),
                Err(failure) => mentions(&failure.to_string(), &reason),
            }
        }
        "event" => event(bench, &rest, true),
        "no" if rest.is(0, "event") => event(bench, &rest.after(1), false),
        "output" if !rest.words.is_empty() => mentions(&last.text, &rest),
        "winner" | "draw" | "playing" | "phase" | "pending" | "to_act" => status(bench, &first, &rest),
        "choices" => {
            let (words, operator, wanted) = comparison(&rest)?;
            let found = bench.game()?.choices(&words.words)?;
            compare(&found.into(), &operator, &wanted.words, "the choices")
        }
        "formations" => {
            let (name, operator, wanted) = comparison(&rest)?;
            let found = bench.game()?.formations(name.words.first().map(String::as_str))?.len();
            compare(&found.into(), &operator, &wanted.words, "the number of matches")
        }
        _ => {
            let (path, operator, wanted) = comparison(line)?;
            let command =
                if path.is(0, "eval") { path.raw().to_owned() } else { format!("get {}", path.raw()) };
            let log = bench.last_log.clone();
            let found = bench.run(&command)?.value;
            bench.last_log = log;
            compare(&found, &operator, &wanted.words, path.raw())
        }
    }
}

/// Whether a message has every word or quoted phrase of a reason. `BA-2` does not fit `BA-23`.
fn mentions(message: &str, reason: &Line<'_>) -> Result<()> {
    let text = message.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    let has = |phrase: &String| {
        let phrase = phrase.to_lowercase();
        text.match_indices(&phrase)
            .any(|(at, _)| !text[at + phrase.len()..].starts_with(|next: char| next.is_ascii_digit()))
    };
    match reason.words.iter().find(|phrase| !has(phrase)) {
        Some(missing) => unmet(format!("a mention of \"{missing}\""), format!("it says: {message}")),
        None if reason.words.is_empty() => {
            Err(Failure::new("`because` needs a rule id or some words after it"))
        }
        None => Ok(()),
    }
}

fn refused(bench: &mut Workbench, line: &Line<'_>) -> Result<()> {
    // Without a reason, a slip in the action itself would pass for the refusal that was meant.
    let (words, reason) = line
        .split_at("because")
        .ok_or_else(|| Failure::new("say why it is refused: `because` and a rule id or some words"))?;
    match bench.game()?.preview(&words.action()) {
        Ok(_) => unmet("it to be refused", "it is legal"),
        Err(Error::Refused(mut refused)) => {
            refused.location = None;
            mentions(&refused.to_string(), &reason)
        }
        Err(error) => Err(error.into()),
    }
}

/// `event NAME ARG...`: each word must name that role's value, or be `_` for any.
fn event(bench: &mut Workbench, line: &Line<'_>, wanted: bool) -> Result<()> {
    let (name, words) = line.words.split_first().ok_or_else(|| Failure::new("say which event"))?;
    let rules = bench.game()?.rules().clone();
    let id = rules.lookup(None).event(name)?;
    let roles: Vec<&str> = rules[id].roles.iter().map(|role| rules.names.roles.name(role.index())).collect();
    if words.len() > roles.len() {
        return Err(Failure::new(format!("the event `{name}` has only the roles {}", roles.join(", "))));
    }
    let happened = bench.last_log.entries.iter().filter_map(|entry| match &entry.kind {
        EntryKind::Event { name: raised, roles, cancelled: false } if *raised == normal(name) => {
            Some((entry, roles))
        }
        _ => None,
    });
    let fits = |roles: &[Vec<String>]| {
        words
            .iter()
            .zip(roles)
            .all(|(word, aliases)| word == "_" || aliases.iter().any(|alias| normal(alias) == normal(word)))
    };
    let all: Vec<&str> = happened.clone().map(|(entry, _)| &*entry.detail).collect();
    match (happened.into_iter().find(|(_, roles)| fits(roles)), wanted) {
        (Some(_), true) | (None, false) => Ok(()),
        (Some((entry, _)), false) => unmet("no such event", format!("there was: {}", entry.detail)),
        (None, true) if all.is_empty() => unmet("that event", format!("the last command raised no `{name}`")),
        (None, true) => unmet("that event", format!("there was only: {}", all.join("; "))),
    }
}

fn status(bench: &mut Workbench, what: &str, line: &Line<'_>) -> Result<()> {
    let game = bench.game()?;
    let (status, rules) = (crate::view::status::to_json(game), game.rules());
    let seats = || {
        line.words
            .iter()
            .map(|word| Ok(rules.find_player(word)?.to_string()))
            .collect::<Result<Vec<String>>>()
    };
    let result = match (&status["over"], &status["winners"]) {
        (Json::Bool(false), _) => "the game goes on".to_owned(),
        (_, winners) if plain(winners) == "none" => "it is drawn".to_owned(),
        (_, winners) => format!("{} won", plain(winners)),
    };
    match what {
        "winner" if line.words.is_empty() => Err(Failure::new("say who wins")),
        "winner" if compare(&status["winners"], "=", &seats()?, "").is_err() => {
            unmet(format!("{} to have won", line.raw()), result)
        }
        "draw" if result != "it is drawn" => unmet("a draw", result),
        "playing" if status["over"] == true => unmet("the game to go on", result),
        "to_act" => compare(&status[what], "=", &seats()?, "those to act"),
        "phase" | "pending" => compare(
            &status[what],
            "=",
            &line.words,
            if what == "phase" { "the phase" } else { "the open window" },
        ),
        _ => Ok(()),
    }
}

const OPERATORS: [&str; 9] = ["=", "==", "!=", "<", "<=", ">", ">=", "has", "lacks"];

/// Splits a line at its last operator.
fn comparison<'a>(line: &Line<'a>) -> Result<(Line<'a>, String, Line<'a>)> {
    let at = line
        .words
        .iter()
        .rposition(|word| OPERATORS.contains(&&**word))
        .filter(|&at| at + 1 < line.words.len());
    let at = at.ok_or_else(|| {
        let known = [
            "legal",
            "refused",
            "error",
            "event",
            "winner",
            "draw",
            "playing",
            "phase",
            "pending",
            "to_act",
            "choices",
            "formations",
            "output",
        ];
        let hint =
            line.words.first().map(|word| did_you_mean(word, known)).filter(|hint| hint.starts_with("did"));
        Failure::new(format!("this is not an expectation; {}", hint.as_deref().unwrap_or(FORMS)))
    })?;
    Ok((line.before(at), line.words[at].clone(), line.after(at + 1)))
}

/// Lists are compared in any order. `none` is nothing, or the empty list.
fn compare(found: &Json, operator: &str, wanted: &[String], what: &str) -> Result<()> {
    let sorted = |words: &mut dyn Iterator<Item = &str>| {
        let mut words: Vec<String> =
            words.filter(|word| !matches!(*word, "none" | "null")).map(str::to_lowercase).collect();
        words.sort();
        words
    };
    let (shown, phrase) = (plain(found), wanted.join(" "));
    let (have, want) = (sorted(&mut shown.split(' ')), sorted(&mut phrase.split(' ')));
    let (have_set, want_set): (BTreeSet<&String>, BTreeSet<&String>) =
        (have.iter().collect(), want.iter().collect());
    let holds = match (operator, found.as_i64().zip(phrase.parse::<i64>().ok())) {
        ("=" | "==", _) => have == want,
        ("!=", _) => have != want,
        ("has" | "lacks", _) if want.is_empty() => {
            return Err(Failure::new("to expect nothing, write `= none`"));
        }
        ("has", _) => have_set.is_superset(&want_set),
        ("lacks", _) => have_set.is_disjoint(&want_set),
        (_, Some((found, wanted))) => {
            found == wanted && operator.ends_with('=')
                || found < wanted && operator.starts_with('<')
                || found > wanted && operator.starts_with('>')
        }
        (_, None) => false,
    };
    let relation = match operator {
        "=" | "==" => "be",
        "has" => "have",
        "lacks" => "lack",
        _ => &format!("be {operator}"),
    };
    if holds { Ok(()) } else { unmet(format!("{what} to {relation} {phrase}"), format!("found {shown}")) }
}
