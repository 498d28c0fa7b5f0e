//! The REPL on a pipe: the stepped clock, no prompt, and with `--json` one line out for each line in.

use crate::failure::{Failure, Result};
use crate::files::decode;
use crate::workbench::{Reply, Workbench, is_unfinished};
use serde_json::json;
use std::io::{BufRead, Read, Write};

/// Writes a command's result: JSON or text to standard output, a message to standard error.
pub fn report(result: &Result<Reply>, as_json: bool) -> std::io::Result<()> {
    let mut out = std::io::stdout().lock();
    match (result, as_json) {
        (Ok(reply), true) => {
            writeln!(out, "{}", json!({ "ok": true, "value": reply.value, "text": reply.text }))?
        }
        (Err(failure), true) => writeln!(out, "{}", json!({ "ok": false, "error": failure.to_string() }))?,
        (Ok(reply), false) if reply.text.is_empty() => {}
        (Ok(reply), false) => writeln!(out, "{}", reply.text)?,
        (Err(failure), false) => writeln!(std::io::stderr(), "{}", failure.labelled())?,
    }
    out.flush()
}

/// The lines of standard input. UTF-16, as Windows shells pipe it, is read whole first.
fn lines() -> Box<dyn Iterator<Item = String>> {
    let mut input = std::io::stdin().lock();
    if input
        .fill_buf()
        .is_ok_and(|start| matches!(start, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [_, 0, ..] | [0, _, ..]))
    {
        let mut bytes = Vec::new();
        _ = input.read_to_end(&mut bytes);
        return Box::new(decode(&bytes).lines().map(str::to_owned).collect::<Vec<_>>().into_iter());
    }
    let split = |bytes: Vec<u8>| decode(&bytes).trim_end().split('\n').map(str::to_owned).collect::<Vec<_>>();
    Box::new(input.split(b'\n').map_while(std::result::Result::ok).flat_map(split))
}

pub fn run(bench: &mut Workbench, as_json: bool) -> std::io::Result<()> {
    let mut command = String::new();
    for line in lines() {
        command = if command.is_empty() { line } else { format!("{command}\n{line}") };
        if is_unfinished(&command) {
            report(&Ok(Reply::default()), as_json)?;
        } else if super::is_quit(&command) {
            return report(&Ok(Reply::default()), as_json);
        } else if crate::umpire::is_command(&command) {
            command.clear();
            report(&Err(Failure::new("piped input uses the stepped clock; move it with `wait`")), as_json)?;
        } else {
            report(&bench.run(&std::mem::take(&mut command)), as_json)?;
        }
    }
    if !command.is_empty() {
        writeln!(std::io::stderr(), "error: the input ended with a `{{` still open")?;
    }
    Ok(())
}
