//! The line editor. It has a thread of its own, so that the game can go on while someone types.

use crate::workbench::is_unfinished;
use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{CompletionType, Config, Context, ExternalPrinter};
use std::sync::mpsc::{Receiver, Sender, channel};

pub enum Input {
    Line(String),
    /// Tab was pressed after this text; the words that could follow are wanted.
    Complete(String, Sender<Vec<String>>),
    /// Ctrl-C at the prompt.
    Cancelled,
    Closed,
    /// Something has happened at the table in the browser.
    Table(crate::table::Event),
}

struct Helper(Sender<Input>);

impl Completer for Helper {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        position: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let partial = line[..position].rsplit(char::is_whitespace).next().unwrap_or("");
        let (answer, answers) = channel();
        _ = self.0.send(Input::Complete(line[..position].to_owned(), answer));
        let words = answers
            .recv()
            .unwrap_or_default()
            .into_iter()
            .filter(|word| word.to_lowercase().starts_with(&partial.to_lowercase()));
        let pair = |word: String| Pair {
            replacement: if word.ends_with('.') { word.clone() } else { format!("{word} ") },
            display: word,
        };
        Ok((position - partial.len(), words.map(pair).collect()))
    }
}

impl Validator for Helper {
    fn validate(&self, context: &mut ValidationContext<'_>) -> rustyline::Result<ValidationResult> {
        Ok(if is_unfinished(context.input()) {
            ValidationResult::Incomplete
        } else {
            ValidationResult::Valid(None)
        })
    }
}

impl rustyline::hint::Hinter for Helper {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Helper {}

impl rustyline::Helper for Helper {}

pub struct Editor {
    pub inputs: Receiver<Input>,
    pub sender: Sender<Input>,
    prompts: Sender<(String, String)>,
    /// `None` on a terminal too plain to redraw a line.
    printer: Option<Box<dyn ExternalPrinter + Send>>,
}

impl Editor {
    pub fn start() -> rustyline::Result<Self> {
        let ((input, inputs), (prompts, prompted)) = (channel(), channel::<(String, String)>());
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .completion_prompt_limit(400)
            .auto_add_history(true)
            .build();
        let mut editor = rustyline::Editor::<Helper, DefaultHistory>::with_config(config)?;
        editor.set_helper(Some(Helper(input.clone())));
        let printer = editor
            .create_external_printer()
            .ok()
            .map(|printer| Box::new(printer) as Box<dyn ExternalPrinter + Send>);
        let sender = input.clone();
        std::thread::spawn(move || {
            let history = crate::files::state_folder().map(|folder| folder.join("history"));
            history.iter().for_each(|path| _ = editor.load_history(path));
            for (plain, styled) in prompted {
                let read = editor.readline(&(&*plain, &*styled));
                history.iter().for_each(|path| _ = editor.append_history(path));
                _ = input.send(match read {
                    Ok(line) => Input::Line(line),
                    Err(ReadlineError::Interrupted) => Input::Cancelled,
                    Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                        Input::Cancelled
                    }
                    Err(_) => Input::Closed,
                });
            }
        });
        Ok(Self { inputs, sender, prompts, printer })
    }

    /// Asks for the next line.
    pub fn prompt(&self, plain: String, styled: String) {
        _ = self.prompts.send((plain, styled));
    }

    /// Prints above the line being typed, leaving that line as it is.
    pub fn interject(&mut self, text: &str) {
        if self.printer.as_mut().is_none_or(|printer| printer.print(format!("{text}\n")).is_err()) {
            super::say(text);
        }
    }
}
