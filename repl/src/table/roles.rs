//! Who is at a page, how their link proves it, and what they may do.

use crate::failure::{Failure, Result};
use crate::workbench::{Workbench, words};
use sandtable_engine::game::Error;
use sandtable_engine::pack::Rules;
use sandtable_engine::state::PlayerId;
use sandtable_engine::text::normal;
use serde::{Deserialize, Serialize};

/// Links are made for this many seats, since the host may go on to a game with more.
const SEATS: usize = 16;

/// The commands that only read, and give nothing but the reader's own view.
const READING: [&str; 13] = [
    "actions",
    "board",
    "card",
    "cards",
    "choices",
    "formations",
    "get",
    "help",
    "legal",
    "rule",
    "show",
    "status",
    "why",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// The designer, who may do all that the REPL does.
    Host,
    Spectator,
    Seat(PlayerId),
}

impl Role {
    /// A line as this role may run it, and whether it is more than a question.
    pub fn permit(self, bench: &mut Workbench, line: &str) -> Result<(String, bool)> {
        let typed = words(line);
        let first = typed.first().map(|word| normal(word).into_owned()).unwrap_or_default();
        match (self, &*first) {
            (_, first) if READING.contains(&first) => Ok((line.to_owned(), false)),
            (Role::Host, _) => Ok((line.to_owned(), true)),
            (Role::Seat(_), "pause" | "resume") => Ok((first, true)),
            (Role::Seat(seat), first) if first == "do" || bench.is_action(first) => {
                let action = typed[usize::from(first == "do")..].iter().map(|word| format!(" \"{word}\""));
                Ok((format!("as {seat}{}", action.collect::<String>()), true))
            }
            (Role::Seat(_), _) => Err(Failure::new(format!(
                "a seat can play its own actions, `pause` and `resume`, and use {}",
                READING.join(", ")
            ))),
            (Role::Spectator, _) => {
                Err(Failure::new(format!("a spectator can only use {}", READING.join(", "))))
            }
        }
    }

    /// A failure in words. Only the host is shown the script that failed.
    pub fn told_of(self, failure: &Failure) -> String {
        match failure {
            Failure::Game(Error::Mistake(report)) if self != Role::Host => {
                let sentences =
                    report.0.iter().flat_map(|it| [Some(&it.message), it.hint.as_ref()]).flatten();
                sentences.cloned().collect::<Vec<_>>().join("; ")
            }
            _ => failure.to_string(),
        }
    }
}

/// The secret in each role's link: the host's, the spectators', and then each seat's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Links(Vec<String>);

impl Links {
    pub fn new() -> Result<Self> {
        let secret = |_| {
            let mut bytes = [0; 16];
            getrandom::fill(&mut bytes)
                .map_err(|error| Failure::new(format!("no secret can be made: {error}")))?;
            Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
        };
        (0..2 + SEATS).map(secret).collect::<Result<_>>().map(Self)
    }

    pub(super) fn is_whole(&self) -> bool {
        self.0.len() == 2 + SEATS && self.0.iter().all(|secret| secret.len() == 32)
    }

    pub(super) fn roles(&self) -> impl Iterator<Item = Role> + use<> {
        [Role::Host, Role::Spectator]
            .into_iter()
            .chain((0..SEATS).map(|seat| Role::Seat(PlayerId::new(seat))))
    }

    pub(super) fn role(&self, secret: &str) -> Option<Role> {
        use subtle::ConstantTimeEq;
        self.roles()
            .zip(&self.0)
            .find(|(_, known)| known.as_bytes().ct_eq(secret.as_bytes()).into())
            .map(|it| it.0)
    }

    /// The id, name and path of each link that this game has a use for, the host's first.
    pub(super) fn named(&self, rules: &Rules) -> impl Iterator<Item = (String, String, String)> {
        let link =
            |id: &str, name: &str, secret: &String| (id.to_owned(), name.to_owned(), format!("/{secret}/"));
        let seats = rules
            .seats()
            .zip(&self.0[2..])
            .map(move |(seat, it)| link(&seat.to_string(), &rules[seat].name, it));
        [link("host", "Host", &self.0[0])].into_iter().chain(seats).chain([link(
            "spectator",
            "Spectators",
            &self.0[1],
        )])
    }
}
