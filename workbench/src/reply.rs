//! What a command or a task answers.

use serde_json::Value as Json;

#[derive(Clone, Debug, Default)]
pub struct Reply {
    /// For programs.
    pub value: Json,
    /// For people.
    pub text: String,
    /// What stands for the text among the page's buttons, if that differs.
    pub text_on_page: Option<String>,
    /// Whether the position changed, so that the board is worth drawing again.
    pub changed: bool,
}

fn add_line(text: &mut String, line: &str) {
    if !text.is_empty() && !line.is_empty() {
        text.push('\n');
    }
    text.push_str(line);
}

impl Reply {
    pub fn new(value: impl Into<Json>, text: impl Into<String>) -> Self {
        Self { value: value.into(), text: text.into(), text_on_page: None, changed: false }
    }

    /// Text that a program would read as it is.
    pub fn text(text: impl Into<String>) -> Self {
        let text = text.into();
        Self::new(text.clone(), text)
    }

    /// Advice that names a command at a prompt, and on the page a button or nothing.
    pub fn advice(at_prompt: impl Into<String>, on_page: impl Into<String>) -> Self {
        Self { text: at_prompt.into(), text_on_page: Some(on_page.into()), ..Self::default() }
    }

    pub fn on_page(&self) -> &str {
        self.text_on_page.as_deref().unwrap_or(&self.text)
    }

    pub fn changed(self) -> Self {
        Self { changed: true, ..self }
    }

    /// Adds those of some lines that are not empty.
    pub fn followed_by(mut self, lines: impl IntoIterator<Item = String>) -> Self {
        for line in lines {
            add_line(&mut self.text, &line);
            if let Some(text) = &mut self.text_on_page {
                add_line(text, &line);
            }
        }
        self
    }

    /// Adds the words of some other replies, as a prompt and the page each have them.
    pub fn followed_by_replies(mut self, others: impl IntoIterator<Item = Reply>) -> Self {
        for other in others {
            let mut on_page = self.on_page().to_owned();
            add_line(&mut on_page, other.on_page());
            self.text_on_page = Some(on_page);
            add_line(&mut self.text, &other.text);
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
