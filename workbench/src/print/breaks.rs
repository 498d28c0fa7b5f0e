//! Where a line of text may break: at any space, and where Unicode allows in text that has no spaces.

use unicode_linebreak::linebreaks;
use unicode_width::UnicodeWidthChar;

const ZERO_WIDTH_SPACE: char = '\u{200b}';

/// Text that stays together on one line.
pub struct Segment<'a> {
    pub text: &'a str,
    pub follows_space: bool,
}

/// Whether it belongs to a script of East Asia, or is as wide as those are.
fn is_wide(character: char) -> bool {
    character.width() == Some(2)
}

/// Unicode also allows a break at a hyphen, a dash or a slash, but `follow-up` and `2/3` read better whole.
fn is_wanted_break(word: &str, offset: usize) -> bool {
    let (before, after) = word.split_at(offset);
    before.ends_with(is_wide) || after.starts_with(is_wide) || before.ends_with(ZERO_WIDTH_SPACE)
}

pub fn segments(text: &str) -> Vec<Segment<'_>> {
    let mut segments = Vec::new();
    for word in text.split(' ').filter(|word| !word.is_empty()) {
        let mut start = 0;
        for (end, _) in linebreaks(word) {
            if end == word.len() || is_wanted_break(word, end) {
                segments.push(Segment { text: &word[start..end], follows_space: start == 0 });
                start = end;
            }
        }
    }
    segments
}

#[cfg(test)]
mod tests {
    use super::segments;

    fn split(text: &str) -> Vec<&str> {
        segments(text).iter().map(|segment| segment.text).collect()
    }

    #[test]
    fn english_breaks_only_at_spaces() {
        assert_eq!(split(" A  follow-up—and/or 1 / 2 "), ["A", "follow-up—and/or", "1", "/", "2"]);
    }

    #[test]
    fn east_asian_text_breaks_between_characters_and_gains_no_spaces() {
        assert_eq!(split("HP回復 斥候"), ["HP", "回", "復", "斥", "候"]);
        let spaces: Vec<bool> = segments("回復 斥候").iter().map(|segment| segment.follows_space).collect();
        assert_eq!(spaces, [true, false, true, false]);
    }

    #[test]
    fn brackets_and_full_stops_stay_with_their_text() {
        assert_eq!(split("兵（斥候）。次"), ["兵", "（斥", "候）。", "次"]);
        assert_eq!(split("(斥候)"), ["(斥", "候)"]);
    }

    #[test]
    fn a_no_break_space_never_breaks_and_a_zero_width_space_may() {
        assert_eq!(split("A\u{a0}=\u{a0}斥\u{a0}候"), ["A\u{a0}=\u{a0}斥\u{a0}候"]);
        assert_eq!(split("over\u{200b}watch"), ["over\u{200b}", "watch"]);
    }
}
