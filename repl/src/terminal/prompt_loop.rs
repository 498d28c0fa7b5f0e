//! The loop round the session: a prompt, a line, its reply.

use super::editor::{Editor, Input, Prompt};
use super::recovery::RecoveryShelf;
use super::screen::{Screen, first_advice, show_failure, show_failure_of};
use super::text_editor;
use super::welcome::{WAY_TO_TABLE, welcome};
use crate::native::{NativeHost, behind_prompt, clear_interrupt};
use crate::server::{Address, ServedTable, TableEvent};
use clap::Parser;
use clap::error::ErrorKind;
use sandtable_workbench::commands::{Command, Origin, Request, Role, completions, is_unfinished};
use sandtable_workbench::failure::{Failure, Result};
use sandtable_workbench::host::Host;
use sandtable_workbench::library::TableSettings;
use sandtable_workbench::reply::Reply;
use sandtable_workbench::session::{ClockMode, Event, FileLine, Keeper, News, Response, Session};
use sandtable_workbench::show::status;
use sandtable_workbench::table::Links;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

/// How often a text editor is looked at, to see whether it has closed.
const EDITOR_TICK: Duration = Duration::from_millis(20);

const NO_EDITOR: &str = "Open it in any text editor. Set EDITOR to one, and `edit` starts it for you.";

#[derive(Parser)]
#[command(name = "serve", no_binary_name = true, disable_help_flag = true)]
struct ServeFlags {
    #[command(flatten)]
    address: Address,
    #[arg(long, overrides_with = "open")]
    open: bool,
    #[command(flatten)]
    table_flags: TableSettings,
}

impl ServeFlags {
    /// `usage` is the command's form.
    fn read(words: &[String], usage: &str) -> Result<Self> {
        Self::try_parse_from(words).map_err(|error| {
            if error.kind() != ErrorKind::ValueValidation {
                return Failure::new(format!("the form is `{usage}`"));
            }
            Failure::new(error.to_string().lines().next().unwrap_or("").trim_start_matches("error: "))
        })
    }
}

/// The table's links. With `opens_browser`, the browser is sent to the host's.
fn invite(table: &ServedTable, session: &Session, opens_browser: bool) -> Result<Reply> {
    let invitation = table.invitation(session)?;
    if opens_browser && let Err(failure) = table.open_browser() {
        return Ok(invitation.followed_by([failure.to_string()]));
    }
    Ok(invitation)
}

struct Terminal {
    session: Session,
    editor: Editor,
    screen: Screen,
    /// These two are as the designer was last told.
    games_set_aside: usize,
    is_kept: bool,
    /// Where the last command wants the text editor opened, once its reply has been shown.
    to_edit: Option<FileLine>,
    /// The same game in the browser, once `serve` has been typed.
    table: Option<ServedTable>,
}

/// Runs the REPL until it is closed. `greeting` is what opening the game, or listing them, gave.
pub fn run(mut session: Session, greeting: Reply, is_live: bool) -> Result<()> {
    NativeHost.catch_interrupts();
    let editor =
        Editor::start().map_err(|error| Failure::new(format!("the terminal cannot be used: {error}")))?;
    let paint = session.paint();
    let shelf = RecoveryShelf::new();
    let has_unfinished_game = shelf.has_unfinished_game();
    session.start_keeping(Keeper::new(Box::new(shelf)));
    let mut terminal = Terminal {
        games_set_aside: 0,
        is_kept: true,
        session,
        editor,
        screen: Screen::default(),
        to_edit: None,
        table: None,
    };
    terminal.say_reply(&greeting);
    terminal.editor.say(&paint.dim("`help` lists the commands, and Tab shows what can be played."));
    terminal.editor.say(&first_advice(&terminal.session));
    if terminal.session.game().is_err() {
        terminal.editor.say(&welcome(&terminal.session));
    }
    if has_unfinished_game {
        terminal.editor.say(&paint.bold("A game was left unfinished. `recover` takes it up again."));
    }
    if is_live {
        _ = terminal.answer("live");
    }
    loop {
        let keeping = terminal.news_of_keeping();
        terminal.editor.say(&keeping);
        let choices = terminal.screen.new_choices(&terminal.session);
        terminal.editor.say(&choices);
        terminal.editor.prompt(terminal.prompt());
        let Some(text) = terminal.next_line() else {
            terminal.leave();
            return Ok(());
        };
        if terminal.answer_each(&text).is_break() {
            terminal.session.discard_kept_game();
            return Ok(());
        }
    }
}

impl Terminal {
    fn prompt(&self) -> Prompt {
        let paint = self.session.paint();
        let Ok(view) = self.session.view(Role::Host) else {
            return Prompt { plain: "sandtable> ".to_owned(), styled: paint.bold("sandtable> ") };
        };
        let people = self.session.people_to_act();
        let paused = if self.session.clock_mode() == ClockMode::Paused { " (paused)" } else { "" };
        let plain = format!("{}{paused}> ", status::prompt(&view, &people));
        let styled = match people[..] {
            [person] => paint.player(view.rules(), person, &plain),
            _ => paint.bold(&plain),
        };
        Prompt { plain, styled }
    }

    /// Waits for a line, keeping the clock, the files and the table going meanwhile.
    fn next_line(&mut self) -> Option<String> {
        loop {
            match self.editor.inputs.recv_timeout(self.session.tick_interval()) {
                Ok(Input::Line(line)) => return Some(line),
                Ok(Input::Cancelled) => return Some(String::new()),
                Ok(Input::Closed) | Err(RecvTimeoutError::Disconnected) => return None,
                Ok(Input::Complete(text, answer)) => {
                    let view = self.session.view(Role::Host).ok();
                    _ = answer.send(completions(self.session.library(), view.as_ref(), &text));
                }
                Ok(Input::Table(event)) => {
                    self.tick();
                    self.attend_table(event);
                }
                Err(RecvTimeoutError::Timeout) => self.tick(),
            }
        }
    }

    fn send(&mut self, event: Event) -> Response {
        let mut response = self.session.handle(event, NativeHost.now());
        if let Some(table) = &mut self.table {
            table.follow(&self.session, &mut response);
        }
        response
    }

    fn tick(&mut self) {
        // At any other time Ctrl-C only drops the line, and must not stop the clock or a bot.
        let response = if self.session.is_about_to_reload() {
            behind_prompt(|| self.send(Event::Tick))
        } else {
            self.send(Event::Tick)
        };
        for news in response.news {
            let text = self.tell(news);
            self.editor.interject(&text);
        }
        let keeping = self.news_of_keeping();
        self.editor.interject(&keeping);
    }

    /// Lets the table deal with an event, and tells of whatever that played.
    fn attend_table(&mut self, event: TableEvent) {
        let Some(table) = &mut self.table else { return };
        let before = self.session.game().map(|game| game.moment()).ok();
        table.handle(&mut self.session, event);
        let (Ok(game), Ok(view)) = (self.session.game(), self.session.view(Role::Host)) else { return };
        if Some(view.moment()) == before {
            return;
        }
        if let Some(seat) = self.session.taken_back_by() {
            self.editor.interject(&format!("{} takes back their last action.", game.rules()[seat].name));
        } else if let Ok(log) = game.last_log(view.viewer()) {
            self.editor.interject(&log.sentences().join("\n"));
        }
    }

    fn show(&mut self, reply: &Reply) -> String {
        self.screen.show(&self.session, self.editor.size(), reply)
    }

    fn say_reply(&mut self, reply: &Reply) {
        let text = self.show(reply);
        self.editor.say(&text);
    }

    /// News as text.
    fn tell(&mut self, news: News) -> String {
        match news {
            News::Played { lines, changed_board } => {
                // What happened stands on the line of its time.
                let text = lines.join("\n").replace(":\n", ": ");
                self.show(&Reply { changed: changed_board, ..Reply::text(text) })
            }
            News::ClockFailed(failure) => {
                format!("{}\nThe clock is paused.", show_failure(&self.session, &failure))
            }
            News::BotFailed(failure) => format!("The bot has stopped: {failure}"),
            News::Resumed { caveats, .. } => caveats.text,
            News::Reloaded(Ok(reply)) => self.show(&reply),
            News::Reloaded(Err(failure)) => {
                format!("{}\nThe game goes on under the old rules.", show_failure(&self.session, &failure))
            }
        }
    }

    /// Sends an event while no line is being typed, and prints any news.
    fn send_and_tell(&mut self, event: Event) -> Result<Reply> {
        let response = self.send(event);
        for news in response.news {
            let text = self.tell(news);
            self.editor.say(&text);
        }
        self.to_edit = response.to_edit;
        response.reply
    }

    /// Pasted text arrives whole, and may hold many commands. Breaks at `quit`.
    fn answer_each(&mut self, text: &str) -> ControlFlow<()> {
        let mut command = String::new();
        for line in text.lines() {
            if !command.is_empty() {
                command.push('\n');
            }
            command.push_str(line);
            if !is_unfinished(&command) {
                self.answer(&std::mem::take(&mut command))?;
            }
        }
        ControlFlow::Continue(())
    }

    fn answer(&mut self, line: &str) -> ControlFlow<()> {
        clear_interrupt();
        self.session.set_columns(self.editor.size().columns);
        match self.session.parse(line, Origin::Terminal) {
            Ok(None) => {}
            Ok(Some(request)) if matches!(request.command, Command::Quit) => return ControlFlow::Break(()),
            Ok(Some(request)) => self.obey_and_tell(request),
            Err(failure) => self.editor.say(&show_failure(&self.session, &failure)),
        }
        clear_interrupt();
        ControlFlow::Continue(())
    }

    fn obey_and_tell(&mut self, request: Request) {
        let had_game = self.session.game().is_ok();
        let action = match &request.command {
            Command::Play { words, .. } => words.clone(),
            _ => vec![],
        };
        match self.obey(request) {
            Ok(reply) => self.say_reply(&reply),
            Err(failure) => self.editor.say(&show_failure_of(&self.session, &action, &failure)),
        }
        if !had_game && self.session.game().is_ok() {
            self.editor.say(&first_advice(&self.session));
            self.editor.say(&self.session.paint().bold(WAY_TO_TABLE));
        }
        if let Some(place) = self.to_edit.take()
            && let Err(failure) = self.open_text_editor(&place)
        {
            self.editor.say(&show_failure(&self.session, &failure));
        }
    }

    /// Gives the terminal to the designer's editor until that closes. A table is still served meanwhile.
    fn open_text_editor(&mut self, place: &FileLine) -> Result<()> {
        let Some(command) = text_editor::chosen() else {
            self.editor.say(NO_EDITOR);
            return Ok(());
        };
        if self.session.clock_mode() == ClockMode::Running {
            _ = self.answer("pause");
        }
        let mut child = text_editor::start(&command, place)?;
        loop {
            match child.try_wait() {
                Ok(None) => {}
                Ok(Some(status)) if status.success() => return Ok(()),
                _ => return Err(Failure::new(format!("`{command}` failed; check VISUAL and EDITOR"))),
            }
            if let Ok(Input::Table(event)) = self.editor.inputs.recv_timeout(EDITOR_TICK)
                && let Some(table) = &mut self.table
            {
                table.handle(&mut self.session, event);
            }
        }
    }

    fn obey(&mut self, request: Request) -> Result<Reply> {
        // What fell due while the line was typed is told with the board as it then was.
        self.send_and_tell(Event::Sync)?;
        match &request.command {
            Command::Serve(flags) => self.serve(flags, request.row.usage),
            _ => self.send_and_tell(Event::Command(request)),
        }
    }

    /// What has changed in how games are being kept, since that was last told. It is mostly empty.
    fn news_of_keeping(&mut self) -> String {
        let mut lines = Vec::new();
        if self.games_set_aside != self.session.games_set_aside() {
            self.games_set_aside = self.session.games_set_aside();
            lines.push(self.session.paint().dim("`recover` goes back to the game that you were playing."));
        }
        match self.session.not_kept() {
            Some(reason) if self.is_kept => {
                lines.push(format!("warning: this game cannot be recovered after a crash: {reason}"));
            }
            None if !self.is_kept => lines.push("The game is being kept again.".to_owned()),
            _ => {}
        }
        self.is_kept = self.session.not_kept().is_none();
        lines.join("\n")
    }

    /// Leaves the game for `recover`, unless it is over.
    fn leave(&mut self) {
        if self.session.view(Role::Host).is_ok_and(|view| view.state().outcome.is_some()) {
            self.session.discard_kept_game();
        } else {
            self.session.finish_keeping();
        }
    }

    fn serve(&mut self, flags: &[String], usage: &str) -> Result<Reply> {
        let ServeFlags { address, open, table_flags } = ServeFlags::read(flags, usage)?;
        if let Some(table) = &self.table {
            if flags.iter().all(|flag| flag == "--open") {
                return invite(table, &self.session, open);
            }
            let place = table.address;
            return Err(Failure::new(format!(
                "the table is already open at {place}; `serve` alone prints its links"
            )));
        }
        self.session.game()?;
        let sender = self.editor.sender.clone();
        let post = Arc::new(move |event| _ = sender.send(Input::Table(event)));
        let table = self.table.insert(ServedTable::open(&address, Links::new(&NativeHost)?, post)?);
        let invitation = invite(table, &self.session, open)?;
        self.session.take_table_flags(table_flags);
        self.send_and_tell(Event::TableOpened)?;
        Ok(invitation)
    }
}
