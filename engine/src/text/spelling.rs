//! Names as people write them: in any letter case, and sometimes misspelt.

use super::wording::join;
use std::borrow::Cow;

/// The one spelling of a name: lower case, with `_` for spaces and hyphens.
pub fn normal(name: &str) -> Cow<'_, str> {
    if name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'.')) {
        return Cow::Borrowed(name);
    }
    let words = name.split(|c: char| c.is_whitespace() || c == '-').filter(|word| !word.is_empty());
    Cow::Owned(words.collect::<Vec<_>>().join("_").to_lowercase())
}

/// How far one spelling is from another. The fields are in the order of importance.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    edits: usize,
    length_difference: usize,
}

/// How far a name is from `wrong`, which is in lower case, if it is near enough to suggest.
fn distance_if_near(wrong: &str, name: &str, most_edits: usize) -> Option<Distance> {
    let name = name.to_lowercase();
    let one_holds_the_other =
        wrong.len() >= 3 && name.len() >= 3 && (name.contains(wrong) || wrong.contains(&name));
    let edits = strsim::osa_distance(wrong, &name);
    if edits <= most_edits || one_holds_the_other {
        Some(Distance { edits, length_difference: name.len().abs_diff(wrong.len()) })
    } else {
        None
    }
}

/// The known name that `wrong` is most likely a misspelling of.
pub fn nearest<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>) -> Option<String> {
    let wrong: String = wrong.to_lowercase().chars().take(64).collect();
    let most_edits = ((wrong.chars().count() + 1) / 3).max(1);
    let candidates = known.into_iter().filter_map(|name| {
        let distance = distance_if_near(&wrong, name.as_ref(), most_edits)?;
        Some((distance, name.as_ref().to_owned()))
    });
    candidates.min().map(|(_, name)| name)
}

/// A hint for an unknown name: the nearest known one, or else the list of them.
pub fn did_you_mean<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>) -> String {
    const LISTED: usize = 20;
    let mut known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    if let Some(name) = nearest(wrong, &known) {
        return format!("did you mean `{name}`?");
    }
    known.dedup();
    match known.len() {
        0 => "there are none".to_owned(),
        1..=LISTED => format!("expected {}", join(&known, "or")),
        count => format!("expected one of {} and {} more", known[..LISTED].join(", "), count - LISTED),
    }
}
