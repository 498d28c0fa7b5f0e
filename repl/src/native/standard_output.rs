//! Writes results to standard output, where a failed write is an error like any other.

use sandtable_workbench::failure::{Failure, Result};
use std::io::{self, ErrorKind, Write};

/// Writes a result, if there is any.
pub fn say(text: &str) -> Result<()> {
    if text.is_empty() {
        return Ok(());
    }
    let mut out = io::stdout().lock();
    check_said(writeln!(out, "{text}").and_then(|()| out.flush()))
}

/// What came of writing results. A reader that has gone away has had all that it wanted.
pub fn check_said(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::new(format!("the output could not be written: {error}")))
        }
        _ => Ok(()),
    }
}
