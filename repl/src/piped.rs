//! The REPL on a pipe: the stepped clock, no prompt, and with `--json` one line out for each line in.

use crate::native::NativeHost;
use sandtable_workbench::commands::{Command, Origin, is_unfinished};
use sandtable_workbench::failure::Result;
use sandtable_workbench::files::decode;
use sandtable_workbench::host::Host;
use sandtable_workbench::reply::Reply;
use sandtable_workbench::session::{Event, Session};
use serde_json::json;
use std::io::{BufRead, Read, Write};

/// Writes a command's result: JSON or text to standard output, a message to standard error.
fn report(result: &Result<Reply>, as_json: bool) -> std::io::Result<()> {
    let mut out = std::io::stdout().lock();
    match result {
        Ok(reply) if as_json => {
            writeln!(out, "{}", json!({ "ok": true, "value": reply.value, "text": reply.text }))?;
        }
        Err(failure) if as_json => writeln!(out, "{}", json!({ "ok": false, "error": failure.to_string() }))?,
        Ok(reply) if reply.text.is_empty() => {}
        Ok(reply) => writeln!(out, "{}", reply.text)?,
        Err(failure) => writeln!(std::io::stderr(), "{}", failure.labelled())?,
    }
    out.flush()
}

/// The lines of standard input. UTF-16, as Windows shells pipe it, is read whole first.
fn lines() -> Box<dyn Iterator<Item = String>> {
    let mut input = std::io::stdin().lock();
    if let Ok([0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [_, 0, ..] | [0, _, ..]) = input.fill_buf() {
        let mut bytes = Vec::new();
        _ = input.read_to_end(&mut bytes);
        let lines: Vec<String> = decode(&bytes).lines().map(str::to_owned).collect();
        return Box::new(lines.into_iter());
    }
    // A line may turn out to be several, if they end in carriage returns.
    let split = |bytes: Vec<u8>| decode(&bytes).trim_end().split('\n').map(str::to_owned).collect::<Vec<_>>();
    Box::new(input.split(b'\n').map_while(std::result::Result::ok).flat_map(split))
}

pub fn run(session: &mut Session, as_json: bool) -> std::io::Result<()> {
    let mut command = String::new();
    for line in lines() {
        if !command.is_empty() {
            command.push('\n');
        }
        command.push_str(&line);
        if is_unfinished(&command) {
            report(&Ok(Reply::default()), as_json)?;
            continue;
        }
        let result = match session.parse(&std::mem::take(&mut command), Origin::Pipe) {
            Ok(Some(request)) if matches!(request.command, Command::Quit) => {
                return report(&Ok(Reply::default()), as_json);
            }
            Ok(Some(request)) => session.handle(Event::Command(request), NativeHost.now()).reply,
            Ok(None) => Ok(Reply::default()),
            Err(failure) => Err(failure),
        };
        report(&result, as_json)?;
    }
    if !command.is_empty() {
        writeln!(std::io::stderr(), "error: the input ended with a `{{` still open")?;
    }
    Ok(())
}
