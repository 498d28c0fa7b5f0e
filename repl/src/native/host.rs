//! The disk, the clock and the terminal of the machine that the program runs on.

use super::{threads, watch};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sandtable_engine::game::Watch;
use sandtable_workbench::files::folder_of;
use sandtable_workbench::host::{BuiltInFiles, FileKind, Host, OpenFile, PendingFile, Progress};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};
use tempfile::NamedTempFile;

/// The files under `rules/` and `cards/` when the program was built.
static EMBEDDED: BuiltInFiles = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);

pub struct NativeHost;

/// A file that is written beside its place, and renamed into it.
struct TemporaryFile {
    file: NamedTempFile,
    path: PathBuf,
}

impl Write for TemporaryFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl PendingFile for TemporaryFile {
    fn commit(self: Box<Self>) -> io::Result<()> {
        self.file.as_file().sync_all()?;
        self.file.persist(&self.path)?;
        Ok(())
    }
}

/// It shows only on a terminal.
struct Bar(ProgressBar);

impl Progress for Bar {
    fn set_total(&self, steps: u64) {
        self.0.set_length(steps);
    }

    fn advance(&self, steps: u64) {
        self.0.inc(steps);
    }
}

impl Host for NativeHost {
    fn built_in_files(&self) -> BuiltInFiles {
        EMBEDDED
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        let metadata = path.metadata().ok()?;
        if metadata.is_file() {
            Some(FileKind::File)
        } else if metadata.is_dir() {
            Some(FileKind::Folder)
        } else {
            Some(FileKind::Other)
        }
    }

    fn is_link(&self, path: &Path) -> bool {
        path.is_symlink()
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect()
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn OpenFile>> {
        Ok(Box::new(File::open(path)?))
    }

    fn replace(&self, path: &Path) -> io::Result<Box<dyn PendingFile>> {
        // Made as any other file is, and so not private as a temporary one would be.
        let file = tempfile::Builder::new()
            .prefix(".sandtable")
            .make_in(folder_of(path), |path| File::create_new(path))?;
        Ok(Box::new(TemporaryFile { file, path: path.to_owned() }))
    }

    fn create(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        File::create_new(path)?.write_all(contents)
    }

    fn create_folders(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)
    }

    fn now(&self) -> Duration {
        STARTED.elapsed()
    }

    fn entropy(&self, bytes: &mut [u8]) -> io::Result<()> {
        getrandom::fill(bytes).map_err(|error| io::Error::other(error.to_string()))
    }

    fn watch(&self) -> Option<Arc<dyn Watch>> {
        Some(Arc::new(watch::Limits))
    }

    fn catch_interrupts(&self) {
        watch::catch_interrupts();
        watch::clear_interrupt();
    }

    fn progress(&self, total: u64, what: &str) -> Box<dyn Progress> {
        let template = format!("{{bar:40}} {{pos}}/{{len}} {what}, {{eta}} to go; Ctrl-C stops");
        let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
        Box::new(Bar(ProgressBar::new(total).with_finish(ProgressFinish::AndClear).with_style(style)))
    }

    fn note(&self, text: &str) {
        _ = writeln!(io::stderr(), "{text}");
    }

    fn cores(&self) -> usize {
        std::thread::available_parallelism().map_or(1, usize::from)
    }

    fn in_parallel(&self, copies: usize, work: &(dyn Fn() + Sync)) {
        threads::in_parallel(copies, work);
    }
}

/// Writes a result, if there is any, to standard output.
pub fn say(text: &str) {
    if !text.is_empty() {
        _ = writeln!(io::stdout(), "{text}");
    }
}

/// Where the program keeps what is its own between runs.
pub fn state_folder() -> Option<PathBuf> {
    let variable = |name: &str| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let base = match variable("XDG_STATE_HOME").or_else(|| variable("LOCALAPPDATA")) {
        Some(base) => base,
        None => std::env::home_dir()?.join(".local/state"),
    };
    let folder = base.join("sandtable");
    fs::create_dir_all(&folder).ok()?;
    Some(folder)
}
