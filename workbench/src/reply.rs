//! What a command or a task answers.

use serde_json::Value as Json;

#[derive(Clone, Debug, Default)]
pub struct Reply {
    /// For programs.
    pub value: Json,
    /// For people.
    pub text: String,
    /// Whether the position changed, so that the board is worth drawing again.
    pub changed: bool,
}

impl Reply {
    pub fn new(value: impl Into<Json>, text: impl Into<String>) -> Self {
        Self { value: value.into(), text: text.into(), changed: false }
    }

    /// Text that a program would read as it is.
    pub fn text(text: impl Into<String>) -> Self {
        let text = text.into();
        Self::new(text.clone(), text)
    }

    pub fn changed(self) -> Self {
        Self { changed: true, ..self }
    }

    /// Adds those of some lines that are not empty.
    pub fn followed_by(mut self, lines: impl IntoIterator<Item = String>) -> Self {
        for line in lines {
            if !self.text.is_empty() && !line.is_empty() {
                self.text.push('\n');
            }
            self.text.push_str(&line);
        }
        self
    }
}

/// What a task found, and whether all was well.
pub struct Findings {
    pub reply: Reply,
    pub passed: bool,
}

impl From<Reply> for Findings {
    fn from(reply: Reply) -> Self {
        Self { reply, passed: true }
    }
}
