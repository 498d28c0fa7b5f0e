//! Runs one of the command line's tasks for a page. What it writes goes to the page, and not to any disk.

use super::carried::CarriedFile;
use crate::failure::{Failure, Result};
use crate::files::{FileChange, Monitor, Overlay, create_folders, shown, write_with_folders};
use crate::library::Library;
use crate::show::Paint;
use crate::tasks::{Done, Task};
use clap::Parser;
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::sync::Arc;

/// An empty folder that every task finds ready for its outputs.
pub const SCRATCH: &str = "~scratch";

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TaskOrder {
    /// What would follow `sandtable` on a command line.
    pub words: Vec<String>,
    /// Files that this task alone finds among the others.
    pub files: Vec<CarriedFile>,
    /// If it writes several files, they come back as one zip of this name.
    #[serde(default)]
    #[cfg_attr(test, ts(optional))]
    pub zip_as: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TaskResult {
    pub passed: bool,
    pub text: String,
    /// What `--json` would give.
    #[cfg_attr(test, ts(type = "any"))]
    pub value: serde_json::Value,
    /// Its warnings.
    pub notes: Vec<String>,
    /// What it wrote.
    pub files: Vec<CarriedFile>,
}

#[derive(Parser)]
#[command(name = "sandtable", no_binary_name = true)]
struct Line {
    #[command(subcommand)]
    task: Task,
}

impl TaskOrder {
    pub fn run(&self, library: &Library, monitor: &Arc<Monitor>) -> Result<TaskResult> {
        let line =
            Line::try_parse_from(&self.words).map_err(|misuse| Failure::Labelled(misuse.to_string()))?;
        let overlay = Overlay::new(library.shared_host()).monitored(Arc::clone(monitor));
        create_folders(&overlay, Path::new(SCRATCH))?;
        for file in &self.files {
            write_with_folders(&overlay, Path::new(&file.path), file.bytes()?)?;
        }
        overlay.take_changes();

        let library = library.on(Arc::new(overlay.clone()));
        let Done::Found(findings) = line.task.run(&library, Paint::default())? else {
            return Err(Failure::new("`--open` needs a terminal"));
        };
        let mut written = overlay.take_changes();
        written.retain(|change| change.contents.is_some());
        let mut files = Vec::new();
        if let Some(name) = &self.zip_as
            && written.len() > 1
        {
            let mut inner = Vec::new();
            for FileChange { path, contents } in written {
                let inner_path = shown(path.strip_prefix(SCRATCH).unwrap_or(&path));
                inner.push((inner_path, contents.unwrap_or_default()));
            }
            files.push(CarriedFile::zip(name, inner)?);
        } else {
            for FileChange { path, contents } in written {
                files.extend(contents.map(|bytes| CarriedFile::new(shown(&path), &bytes)));
            }
        }
        Ok(TaskResult {
            passed: findings.passed,
            text: findings.reply.text,
            value: findings.reply.value,
            notes: monitor.notes(),
            files,
        })
    }
}
