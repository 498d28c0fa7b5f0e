//! The `expect` lines of a scenario.

use super::comparison::{Comparison, unmet};
use crate::commands::{Line, Role};
use crate::failure::{Failure, Result};
use crate::reply::Reply;
use crate::session::Session;
use crate::show::plain;
use crate::show::status::Status;
use sandtable_engine::game::{Error, Happening, Mention, View};
use sandtable_engine::text::{nearest, normal};
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;

const FORMS: &str = "the forms are `expect PATH = VALUE`, `legal ACTION`, `refused ACTION because REASON`, \
                     `error COMMAND because TEXT`, `[no] event NAME ARG...`, `winner PLAYER`, `draw`, \
                     `loss`, `playing`, `phase NAME`, `pending WINDOW`, `to_act PLAYER`, \
                     `choices ACTION ARG... = WORD...`, `formations NAME = COUNT` and `output TEXT`";

const FIRST_WORDS: [&str; 14] = [
    "legal",
    "refused",
    "error",
    "event",
    "winner",
    "draw",
    "loss",
    "playing",
    "phase",
    "pending",
    "to_act",
    "choices",
    "formations",
    "output",
];

/// Checks one expectation. `last` is the reply to the last command.
pub(super) fn check(session: &mut Session, line: &Line<'_>, last: &Reply) -> Result<()> {
    let first = line.words.first().map(|word| normal(word)).unwrap_or_default();
    let rest = line.after(1);
    let view = || session.view(Role::Host);
    match &*first {
        "legal" => legal(&view()?, &rest),
        "refused" => refused(session, &rest),
        "error" => error(session, &rest),
        "event" => event(session, &rest, Wanted::Raised),
        "no" if rest.is(0, "event") => event(session, &rest.after(1), Wanted::NotRaised),
        "output" if !rest.words.is_empty() => mentions(&last.text, &rest),
        "winner" => winner(&view()?, &rest),
        "draw" => match Status::of(&view()?) {
            status if status.over && status.winners.is_empty() && !status.lost => Ok(()),
            status => unmet("a draw", result(&status)),
        },
        "loss" => match Status::of(&view()?) {
            status if status.lost => Ok(()),
            status => unmet("everyone to have lost", result(&status)),
        },
        "playing" => match Status::of(&view()?) {
            status if status.over => unmet("the game to go on", result(&status)),
            _ => Ok(()),
        },
        "phase" => Comparison::equal_to(&rest.words).check(&json!(Status::of(&view()?).phase), "the phase"),
        "pending" => {
            Comparison::equal_to(&rest.words).check(&json!(Status::of(&view()?).pending), "the open window")
        }
        "to_act" => {
            let view = view()?;
            Comparison::equal_to(&seats(&view, &rest)?)
                .check(&json!(Status::of(&view).to_act), "those to act")
        }
        "choices" => {
            let (action, comparison) = split(&rest)?;
            comparison.check(&view()?.choices(&action.words)?.into(), "the choices")
        }
        "formations" => {
            let (name, comparison) = split(&rest)?;
            let matches = view()?.formations(name.words.first().map(String::as_str))?;
            comparison.check(&matches.len().into(), "the number of matches")
        }
        _ => {
            let (path, comparison) = split(line)?;
            let command =
                if path.is(0, "eval") { path.raw().to_owned() } else { format!("get {}", path.raw()) };
            comparison.check(&session.run_aside(&command)?.value, path.raw())
        }
    }
}

/// `same PATH` notes a value the first time, and from then on expects it.
pub(super) fn same(session: &mut Session, path: &Line<'_>, noted: &mut BTreeMap<String, Json>) -> Result<()> {
    let text = path.raw();
    let command =
        if path.is(0, "eval") || text == "status" { text.to_owned() } else { format!("get {text}") };
    let found = match session.run_aside(&command) {
        Ok(reply) => reply.value,
        Err(failure) => {
            // That a token has gone from its cell is an outcome like any other.
            let cell = text.split(['.', '/']).next().unwrap_or(text);
            match session.run_aside(&format!("eval cell(\"{cell}\").token")) {
                Ok(reply) if reply.value.is_null() => Json::Null,
                _ => return Err(failure),
            }
        }
    };
    let first = noted.entry(text.to_owned()).or_insert_with(|| found.clone());
    if *first == found {
        return Ok(());
    }
    unmet(format!("{text} to be {}, as it was before", plain(first)), format!("found {}", plain(&found)))
}

fn split<'a>(line: &Line<'a>) -> Result<(Line<'a>, Comparison)> {
    Comparison::split(line).ok_or_else(|| {
        let hint = match line.words.first().and_then(|word| nearest(word, FIRST_WORDS)) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => FORMS.to_owned(),
        };
        Failure::new(format!("this is not an expectation; {hint}"))
    })
}

/// Whether a message has every word or quoted phrase of a reason. `BA-2` does not fit `BA-23`.
fn mentions(message: &str, reason: &Line<'_>) -> Result<()> {
    if reason.words.is_empty() {
        return Err(Failure::new("`because` needs a rule id or some words after it"));
    }
    let plain = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    let text = plain(message);
    for phrase in &reason.words {
        let wanted = plain(phrase);
        let mut tails = text.match_indices(&wanted).map(|(start, _)| &text[start + wanted.len()..]);
        if tails.all(|tail| tail.starts_with(|next: char| next.is_ascii_digit())) {
            return unmet(format!("a mention of \"{phrase}\""), format!("it says: {message}"));
        }
    }
    Ok(())
}

fn legal(view: &View, line: &Line<'_>) -> Result<()> {
    match view.preview(&line.action()) {
        Ok(_) => Ok(()),
        Err(Error::Refused(refused)) => unmet("it to be legal", format!("it is refused: {refused}")),
        Err(error) => Err(error.into()),
    }
}

fn refused(session: &Session, line: &Line<'_>) -> Result<()> {
    // Without a reason, a slip in the action itself would pass for the refusal that was meant.
    let Some((action, reason)) = line.split_at("because") else {
        return Err(Failure::new("say why it is refused: `because` and a rule id or some words"));
    };
    match session.view(Role::Host)?.preview(&action.action()) {
        Ok(_) => unmet("it to be refused", "it is legal"),
        Err(Error::Refused(mut refused)) => {
            refused.location = None;
            mentions(&refused.to_string(), &reason)
        }
        Err(error) => Err(error.into()),
    }
}

fn error(session: &mut Session, line: &Line<'_>) -> Result<()> {
    let Some((command, reason)) = line.split_at("because") else {
        return Err(Failure::new("say what the error mentions, with `because`"));
    };
    match session.run(command.raw()) {
        Ok(_) => unmet("an error", "the command worked"),
        Err(failure) => mentions(&failure.to_string(), &reason),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    Raised,
    NotRaised,
}

/// Whether each word names that role's value, or is `_` for any.
fn fits(words: &[String], roles: &[Mention]) -> bool {
    let names = |word: &str, role: &Mention| role.aliases.iter().any(|alias| normal(alias) == normal(word));
    words.iter().zip(roles).all(|(word, role)| word == "_" || names(word, role))
}

/// `event NAME ARG...`
fn event(session: &Session, line: &Line<'_>, wanted: Wanted) -> Result<()> {
    let (name, words) = line.words.split_first().ok_or_else(|| Failure::new("say which event"))?;
    let rules = session.game()?.rules();
    let declared = &rules[rules.lookup(None).event(name)?];
    if words.len() > declared.roles.len() {
        let roles: Vec<&str> =
            declared.roles.iter().map(|role| rules.names.roles.name(role.index())).collect();
        return Err(Failure::new(format!("the event `{name}` has only the roles {}", roles.join(", "))));
    }

    let mut others = Vec::new();
    if let Some(log) = session.last_log() {
        for entry in &log.entries {
            let Happening::EventRaised { event, roles, cancelled: false } = &entry.happening else {
                continue;
            };
            // The log may be of other rules than those now in force, so names are compared.
            if log.rules.names.events.name(event.index()) != normal(name) {
                continue;
            }
            match wanted {
                _ if !fits(words, roles) => others.push(log.detail(entry)),
                Wanted::Raised => return Ok(()),
                Wanted::NotRaised => {
                    return unmet("no such event", format!("there was: {}", log.detail(entry)));
                }
            }
        }
    }
    match wanted {
        Wanted::NotRaised => Ok(()),
        Wanted::Raised if others.is_empty() => {
            unmet("that event", format!("the last command raised no `{name}`"))
        }
        Wanted::Raised => unmet("that event", format!("there was only: {}", others.join("; "))),
    }
}

/// The seats that some words name, as `p1` and so on.
fn seats(view: &View, line: &Line<'_>) -> Result<Vec<String>> {
    line.words.iter().map(|word| Ok(view.rules().find_player(word)?.to_string())).collect()
}

fn result(status: &Status) -> String {
    if !status.over {
        "the game goes on".to_owned()
    } else if status.lost {
        "everyone has lost".to_owned()
    } else if status.winners.is_empty() {
        "it is drawn".to_owned()
    } else {
        format!("{} won", status.winners.join(" "))
    }
}

fn winner(view: &View, line: &Line<'_>) -> Result<()> {
    if line.words.is_empty() {
        return Err(Failure::new("say who wins"));
    }
    let status = Status::of(view);
    match Comparison::equal_to(&seats(view, line)?).check(&json!(status.winners), "") {
        Ok(()) => Ok(()),
        Err(_) => unmet(format!("{} to have won", line.raw()), result(&status)),
    }
}
