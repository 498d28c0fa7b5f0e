//! The REPL on a pipe: the stepped clock, no prompt, and with `--json` one line out for each line in.

use crate::native::{NativeHost, check_said};
use sandtable_workbench::commands::{Command, Origin, is_unfinished};
use sandtable_workbench::failure::Result;
use sandtable_workbench::files::decode;
use sandtable_workbench::host::Host;
use sandtable_workbench::reply::Reply;
use sandtable_workbench::session::{Event, Session};
use serde_json::json;
use std::io::{BufRead, Read, Write};

/// Writes a command's result: JSON or text to standard output, a message to standard error.
fn report(session: &Session, result: &Result<Reply>, as_json: bool) -> std::io::Result<()> {
    let mut out = std::io::stdout().lock();
    let mut text = match result {
        Ok(reply) => reply.text.clone(),
        Err(failure) => failure.labelled(),
    };
    let note = session.library().built_in_note(&text);
    if as_json {
        let mut answer = match result {
            Ok(reply) => json!({ "ok": true, "value": reply.value, "text": reply.text }),
            Err(failure) => json!({ "ok": false, "error": failure.to_string() }),
        };
        if let Some(note) = note {
            answer["note"] = note.into();
        }
        writeln!(out, "{answer}")?;
        return out.flush();
    }
    if let Some(note) = note {
        text = format!("{text}\n{note}");
    }
    match result {
        Ok(_) if text.is_empty() => {}
        Ok(_) => writeln!(out, "{text}")?,
        Err(_) => writeln!(std::io::stderr(), "{text}")?,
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

pub fn run(session: &mut Session, as_json: bool) -> Result<()> {
    check_said(answer_each_line(session, as_json))
}

/// It stops at the first answer that cannot be written.
fn answer_each_line(session: &mut Session, as_json: bool) -> std::io::Result<()> {
    let mut command = String::new();
    for line in lines() {
        if !command.is_empty() {
            command.push('\n');
        }
        command.push_str(&line);
        if is_unfinished(&command) {
            report(session, &Ok(Reply::default()), as_json)?;
            continue;
        }
        let result = match session.parse(&std::mem::take(&mut command), Origin::Pipe) {
            Ok(Some(request)) if matches!(request.command, Command::Quit) => {
                return report(session, &Ok(Reply::default()), as_json);
            }
            Ok(Some(request)) => session.handle(Event::Command(request), NativeHost.now()).reply,
            Ok(None) => Ok(Reply::default()),
            Err(failure) => Err(failure),
        };
        report(session, &result, as_json)?;
    }
    if !command.is_empty() {
        writeln!(std::io::stderr(), "error: the input ended with a `{{` still open")?;
    }
    Ok(())
}
