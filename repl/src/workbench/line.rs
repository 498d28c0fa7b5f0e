//! A line of input as words.

use crate::failure::{Failure, Result};
use sandtable_engine::game::Command;

/// Words, and the text that they came from for commands that take it whole.
#[derive(Clone, Debug, Default)]
pub struct Line<'a> {
    pub words: Vec<String>,
    text: &'a str,
    /// Where each word starts in the text.
    starts: Vec<usize>,
}

impl<'a> Line<'a> {
    /// Splits at spaces, keeping what is in double quotes together. `;` is a word of its own. A
    /// comment starts at a `#` that begins a word and is not a token's number or a script's map.
    pub fn parse(text: &'a str) -> Result<Self> {
        const LONGEST: usize = 100_000;
        if text.len() > LONGEST {
            return Err(Failure::new(format!("a command has at most {LONGEST} characters")));
        }
        let mut line = Line { text, ..Line::default() };
        let (mut quoted, mut in_word) = (false, false);
        for (at, letter) in text.char_indices() {
            match letter {
                '#' if !quoted
                    && !in_word
                    && !text.contains('\n')
                    && !text[at + 1..].starts_with(|next: char| next.is_ascii_digit() || next == '{') =>
                {
                    line.text = &text[..at];
                    break;
                }
                _ if !quoted && (letter.is_whitespace() || letter == '\u{feff}') => in_word = false,
                _ => {
                    let separator = letter == ';' && !quoted;
                    if !in_word || separator {
                        line.words.push(String::new());
                        line.starts.push(at);
                    }
                    (in_word, quoted) = (!separator, quoted != (letter == '"'));
                    line.words.last_mut().into_iter().for_each(|word| {
                        word.extend((letter != '"' && !letter.is_control()).then_some(letter))
                    });
                }
            }
        }
        Ok(line)
    }

    /// The line without its first words.
    pub fn after(&self, count: usize) -> Line<'a> {
        let count = count.min(self.words.len());
        Line { words: self.words[count..].to_vec(), text: self.text, starts: self.starts[count..].to_vec() }
    }

    /// The text from the first word on, as it was typed.
    pub fn raw(&self) -> &'a str {
        self.starts.first().map_or("", |&start| self.text[start..].trim_end())
    }

    /// The words before and after the first that is `keyword`, if one is.
    pub fn split_at(&self, keyword: &str) -> Option<(Line<'a>, Line<'a>)> {
        let at = self.words.iter().position(|word| word.eq_ignore_ascii_case(keyword))?;
        Some((self.before(at), self.after(at + 1)))
    }

    /// The line up to the word at a position.
    pub fn before(&self, at: usize) -> Line<'a> {
        Line {
            words: self.words[..at].to_vec(),
            text: &self.text[..self.starts[at]],
            starts: self.starts[..at].to_vec(),
        }
    }

    /// The words as an action, with `do` or `as PLAYER` before it or neither.
    pub fn action(&self) -> Command {
        match &self.words[..] {
            [_, player, words @ ..] if self.is(0, "as") => {
                Command::Play { player: Some(player.clone()), words: words.to_vec() }
            }
            words => Command::Play { player: None, words: words[usize::from(self.is(0, "do"))..].to_vec() },
        }
    }

    pub fn is(&self, position: usize, word: &str) -> bool {
        self.words.get(position).is_some_and(|it| it.eq_ignore_ascii_case(word))
    }
}

/// The words of a line, or none if it cannot be read.
pub fn words(text: &str) -> Vec<String> {
    Line::parse(text).map(|line| line.words).unwrap_or_default()
}

/// Whether a command has a `{` still open, and so goes on on the next line.
pub fn is_unfinished(text: &str) -> bool {
    let multiline = words(text)
        .first()
        .is_some_and(|word| ["eval", "match", "position"].iter().any(|name| word.eq_ignore_ascii_case(name)));
    let unquoted: String = text.lines().flat_map(|line| line.split('"').step_by(2)).collect();
    multiline && unquoted.matches('{').count() > unquoted.matches('}').count()
}
