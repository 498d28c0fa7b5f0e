//! What one Worker holds, and what the page may have it do.

use crate::host::WorkerHost;
use crate::outside;
use crate::table::LocalTable;
use sandtable_workbench::design::{ProjectAsk, TaskOrder};
use sandtable_workbench::failure::{Failure, Result};
use sandtable_workbench::files::{Monitor, Overlay, shown, write_with_folders};
use sandtable_workbench::host::FrontEnd;
use sandtable_workbench::library::Library;
use serde::Deserialize;
use serde_json::{Value as Json, json};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Call {
    /// Opens a table, with the words that would follow `serve`.
    Open(Vec<String>),
    /// A message for the table.
    Ask(String),
    Work,
    Task(TaskOrder),
    Project(ProjectAsk),
}

pub struct Worker {
    disk: Overlay,
    table: Option<LocalTable>,
}

impl Default for Worker {
    fn default() -> Self {
        Self { disk: Overlay::new(Arc::new(WorkerHost)), table: None }
    }
}

impl Worker {
    /// Takes one of the project's files, which is no news to the page.
    pub fn put_file(&self, path: &str, contents: &[u8]) {
        if let Err(failure) = write_with_folders(&self.disk, Path::new(path), contents) {
            outside::post("note", &failure.labelled());
        }
        self.disk.take_changes();
    }

    /// Does what is asked and posts what comes of it. Gives the time until it has more work to do.
    pub fn obey(&mut self, call: &[u8]) -> Option<Duration> {
        let result = self.carry_out(call);
        for update in self.disk.take_updates() {
            outside::tell_of_file(&shown(&update.path), update.at, update.bytes.as_deref());
        }
        match result {
            Ok(Some(value)) => outside::post("done", &value.to_string()),
            Ok(None) => {}
            Err(failure) => {
                if matches!(failure, Failure::Nameless(_)) {
                    outside::post("nameless", "");
                }
                outside::post("failed", &failure.worded_for(FrontEnd::Studio).to_string());
            }
        }
        let table = self.table.as_mut()?;
        for message in table.take_messages() {
            outside::post("table", &message);
        }
        Some(table.rest())
    }

    fn carry_out(&mut self, call: &[u8]) -> Result<Option<Json>> {
        let library = Library::new(Arc::new(self.disk.clone()), None)?;
        let call = serde_json::from_slice(call)
            .map_err(|error| Failure::new(format!("this message is not understood: {error}")))?;
        match (call, &mut self.table) {
            (Call::Open(words), _) => {
                self.table = Some(LocalTable::open(&library, &words)?);
                return Ok(Some(Json::Null));
            }
            (Call::Task(order), _) => {
                let monitor =
                    Monitor::telling(|progress| outside::post("progress", &json!(progress).to_string()));
                return Ok(Some(json!(order.run(&library, &Arc::new(monitor))?)));
            }
            (Call::Project(ask), _) => return Ok(Some(ask.answer(&library)?)),
            (Call::Ask(text), Some(table)) => table.hear(&text),
            (Call::Work, Some(table)) => table.work(),
            (Call::Ask(_) | Call::Work, None) => return Err(Failure::new("no game is open")),
        }
        Ok(None)
    }
}
