//! Starts the designer's own text editor at a line of a file.

use sandtable_workbench::commands::words;
use sandtable_workbench::failure::{Failure, Result};
use sandtable_workbench::session::FileLine;
use std::path::Path;
use std::process::{Child, Command};

/// The command that `VISUAL` or `EDITOR` gives, if either gives one.
pub fn chosen() -> Option<String> {
    let mut commands = ["VISUAL", "EDITOR"].into_iter().filter_map(|name| std::env::var(name).ok());
    commands.find(|command| !command.trim().is_empty())
}

/// How a program is told of a place. Most take `+LINE` before the file.
fn place_arguments(program: &str, place: &FileLine) -> Vec<String> {
    // With `./` before it, no file's name can be taken for a flag.
    let path = Path::new(".").join(place.path.strip_prefix(".").unwrap_or(&place.path)).display().to_string();
    let line = place.line;
    let name = Path::new(program).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    match name.as_str() {
        "code" | "code-insiders" | "codium" | "cursor" => vec!["--goto".to_owned(), format!("{path}:{line}")],
        "subl" | "sublime_text" | "zed" | "hx" => vec![format!("{path}:{line}")],
        "kate" | "mate" => vec!["-l".to_owned(), line.to_string(), path],
        "notepad++" => vec![format!("-n{line}"), path],
        "notepad" | "open" | "xdg-open" => vec![path],
        _ => vec![format!("+{line}"), path],
    }
}

/// Starts an editor's command, which may be a program's path or have flags of its own.
pub fn start(editor: &str, place: &FileLine) -> Result<Child> {
    let is_a_path = Path::new(editor).is_file();
    let parts = if is_a_path { vec![editor.to_owned()] } else { words(editor) };
    let program = parts.first().map_or(editor, String::as_str);
    let mut command;
    if cfg!(unix) && !is_a_path {
        // Other programs let the shell read these variables, so people write them for it.
        command = Command::new("/bin/sh");
        command.arg("-c").arg(format!("{editor} \"$@\"")).arg(program);
    } else {
        command = Command::new(program);
        command.args(parts.iter().skip(1));
    }
    command.args(place_arguments(program, place)).spawn().map_err(|error| {
        Failure::new(format!("`{editor}` could not be started: {error}; check VISUAL and EDITOR"))
    })
}
