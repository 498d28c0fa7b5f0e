//! What pages are told of the table itself: its files, its keeping, and what has failed.

use super::messages::Notice;
use crate::commands::Role;
use crate::failure::Failure;
use crate::session::{News, Session};
use sandtable_engine::game::{Error, Refused};

const NOT_KEPT: &str = "This game cannot be written to disk, so moves will be lost if the table stops.";
const MEANWHILE: &str = "The table keeps trying. Save downloads a copy meanwhile.";

/// News for the host.
pub(super) enum HostNotice {
    /// What has changed in the rules, or in a game that was resumed.
    Told(String),
    /// The files do not load. This stays until they do.
    Broken(String),
    /// A game was resumed whose files do not load.
    Unmended(String),
    /// Something failed out of anyone's sight.
    Failed(String),
}

impl HostNotice {
    pub fn of(news: &News) -> Option<Self> {
        Some(match news {
            News::Played { .. } => return None,
            News::ClockFailed(failure) => {
                Self::Failed(format!("{}\nThe clock is paused.", failure.labelled()))
            }
            News::BotFailed(failure) => Self::Failed(format!("The bot has stopped: {failure}")),
            News::Reloaded(Ok(reply)) => Self::Told(reply.on_page().to_owned()),
            News::Resumed { caveats, needs_mending: true } => Self::Unmended(caveats.on_page().to_owned()),
            News::Resumed { caveats, .. } => Self::Told(caveats.on_page().to_owned()),
            News::Reloaded(Err(failure)) => {
                Self::Broken(format!("{}\nThe game goes on under the old rules.", failure.labelled()))
            }
        })
    }
}

/// Everyone is told that the game is not being kept. The reason, and all other news, is for the host.
pub(super) fn notice_for(session: &Session, role: Role, news: Option<&HostNotice>) -> Option<Notice> {
    if role != Role::Host {
        return session.not_kept().map(|_| Notice {
            text: NOT_KEPT.to_owned(),
            is_bad: true,
            needs_mending: false,
        });
    }
    let needs_mending = matches!(news, Some(HostNotice::Unmended(_)));
    let news = news.map(|notice| match notice {
        HostNotice::Told(text) => Notice { text: text.clone(), is_bad: false, needs_mending },
        HostNotice::Broken(text) | HostNotice::Unmended(text) | HostNotice::Failed(text) => {
            Notice { text: text.clone(), is_bad: true, needs_mending }
        }
    });
    let Some(reason) = session.not_kept() else { return news };
    let mut lines = vec![NOT_KEPT.to_owned(), reason.to_owned(), MEANWHILE.to_owned()];
    lines.extend(news.map(|notice| notice.text));
    Some(Notice { text: lines.join("\n"), is_bad: true, needs_mending })
}

/// A failure in words. Only the host is shown the script that failed, or where a rule is written.
pub(super) fn failure_for(role: Role, failure: &Failure) -> String {
    match failure {
        Failure::Game(Error::Mistake(report)) if role != Role::Host => {
            let mut sentences = Vec::new();
            for diagnostic in &report.0 {
                sentences.push(&*diagnostic.message);
                if let Some(hint) = &diagnostic.hint {
                    sentences.push(hint);
                }
            }
            sentences.join("; ")
        }
        Failure::Game(Error::Refused(refused)) if role != Role::Host => {
            Refused { location: None, ..(**refused).clone() }.to_string()
        }
        _ => failure.to_string(),
    }
}
