//! A host that reads another's files, and keeps what is written in memory.

use super::monitor::Monitor;
use crate::host::{BuiltInFiles, FileKind, FrontEnd, Host, OpenFile, PendingFile, Progress};
use sandtable_engine::game::Watch;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// A file that has been written or removed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileChange {
    pub path: PathBuf,
    /// `None` if it was removed.
    pub contents: Option<Vec<u8>>,
}

/// As little as brings a copy of a file up to date.
#[derive(Debug, PartialEq, Eq)]
pub struct FileUpdate {
    pub path: PathBuf,
    /// How many of the copy's bytes stay: all of them if the file was only added to, and otherwise none.
    pub at: usize,
    /// What follows those. `None` if it was removed.
    pub bytes: Option<Vec<u8>>,
}

enum Entry {
    File(Vec<u8>),
    Folder,
    Removed,
}

#[derive(Default)]
struct Layer {
    /// By absolute path.
    entries: BTreeMap<PathBuf, Entry>,
    /// The files that have changed since they were last asked for, each with the path that it was given by
    /// and how many of its bytes are as they were.
    changed: BTreeMap<PathBuf, (PathBuf, usize)>,
}

#[derive(Clone)]
pub struct Overlay {
    under: Arc<dyn Host>,
    working_folder: PathBuf,
    layer: Arc<Mutex<Layer>>,
    monitor: Option<Arc<Monitor>>,
}

impl Overlay {
    pub fn new(under: Arc<dyn Host>) -> Self {
        let working_folder = under.real_path(Path::new(".")).unwrap_or_else(|_| PathBuf::from("/"));
        Self { under, working_folder, layer: Arc::default(), monitor: None }
    }

    /// From now on notes and progress go to a monitor, which can also interrupt the work.
    pub fn monitored(self, monitor: Arc<Monitor>) -> Self {
        Self { monitor: Some(monitor), ..self }
    }

    /// The files that have changed since they were last asked for.
    pub fn take_changes(&self) -> Vec<FileChange> {
        for (_, at) in self.layer().changed.values_mut() {
            *at = 0;
        }
        let updates = self.take_updates();
        updates.into_iter().map(|update| FileChange { path: update.path, contents: update.bytes }).collect()
    }

    /// The same, but a file that was only added to costs no more than what was added.
    pub fn take_updates(&self) -> Vec<FileUpdate> {
        let mut layer = self.layer();
        let mut updates = Vec::new();
        for (absolute, (path, at)) in std::mem::take(&mut layer.changed) {
            let bytes = match layer.entries.get(&absolute) {
                Some(Entry::File(bytes)) => Some(bytes[at..].to_vec()),
                _ => None,
            };
            updates.push(FileUpdate { path, at, bytes });
        }
        updates
    }

    fn layer(&self) -> MutexGuard<'_, Layer> {
        self.layer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        let mut absolute = PathBuf::new();
        for component in self.working_folder.join(path).components() {
            match component {
                Component::ParentDir => _ = absolute.pop(),
                Component::CurDir => {}
                other => absolute.push(other),
            }
        }
        absolute
    }

    fn set(&self, path: &Path, entry: Entry) {
        let absolute = self.absolute(path);
        let mut layer = self.layer();
        layer.changed.insert(absolute.clone(), (path.to_owned(), 0));
        layer.entries.insert(absolute, entry);
    }

    /// Adds to a file where it lies, if that is in memory. Returns whether it was.
    fn extend(&self, path: &Path, contents: &[u8]) -> bool {
        let absolute = self.absolute(path);
        let mut layer = self.layer();
        let Some(Entry::File(bytes)) = layer.entries.get_mut(&absolute) else { return false };
        let length = bytes.len();
        bytes.extend_from_slice(contents);
        layer.changed.entry(absolute).or_insert_with(|| (path.to_owned(), length));
        true
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open(path)?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

struct PendingInMemory {
    overlay: Overlay,
    path: PathBuf,
    bytes: Vec<u8>,
}

impl Write for PendingInMemory {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl PendingFile for PendingInMemory {
    fn commit(self: Box<Self>) -> io::Result<()> {
        self.overlay.set(&self.path, Entry::File(self.bytes));
        Ok(())
    }
}

impl Host for Overlay {
    fn built_in_files(&self) -> BuiltInFiles {
        self.under.built_in_files()
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        if path.as_os_str().is_empty() {
            return None;
        }
        match self.layer().entries.get(&self.absolute(path)) {
            Some(Entry::File(_)) => Some(FileKind::File),
            Some(Entry::Folder) => Some(FileKind::Folder),
            Some(Entry::Removed) => None,
            None => self.under.kind(path),
        }
    }

    fn is_link(&self, path: &Path) -> bool {
        !self.layer().entries.contains_key(&self.absolute(path)) && self.under.is_link(path)
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        if !self.exists(path) {
            return Err(ErrorKind::NotFound.into());
        }
        if self.under.exists(path) { self.under.real_path(path) } else { Ok(self.absolute(path)) }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        if !self.is_folder(folder) {
            return Err(ErrorKind::NotFound.into());
        }
        let mut names = BTreeSet::new();
        if self.under.is_folder(folder) {
            names.extend(self.under.list(folder)?);
        }
        let folder = self.absolute(folder);
        let layer = self.layer();
        let inside = layer.entries.range(folder.clone()..).take_while(|(path, _)| path.starts_with(&folder));
        for (path, entry) in inside.filter(|(path, _)| path.parent() == Some(&folder)) {
            let name = path.file_name().unwrap_or_default();
            match entry {
                Entry::Removed => names.remove(name),
                Entry::File(_) | Entry::Folder => names.insert(name.to_owned()),
            };
        }
        Ok(names.into_iter().collect())
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn OpenFile>> {
        match self.layer().entries.get(&self.absolute(path)) {
            Some(Entry::File(bytes)) => Ok(Box::new(Cursor::new(bytes.clone()))),
            Some(Entry::Folder) => Err(ErrorKind::IsADirectory.into()),
            Some(Entry::Removed) => Err(ErrorKind::NotFound.into()),
            None => self.under.open(path),
        }
    }

    fn replace(&self, path: &Path) -> io::Result<Box<dyn PendingFile>> {
        if self.is_folder(path) {
            return Err(ErrorKind::IsADirectory.into());
        }
        if !self.is_folder(super::paths::folder_of(path)) {
            return Err(ErrorKind::NotFound.into());
        }
        Ok(Box::new(PendingInMemory { overlay: self.clone(), path: path.to_owned(), bytes: Vec::new() }))
    }

    fn create(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        if self.is_taken(path) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        let mut file = self.replace(path)?;
        file.write_all(contents)?;
        file.commit()
    }

    fn append(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        if self.extend(path, contents) {
            return Ok(());
        }
        let mut bytes = self.read(path)?;
        bytes.extend_from_slice(contents);
        self.set(path, Entry::File(bytes));
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let bytes = self.read(from)?;
        self.set(from, Entry::Removed);
        self.set(to, Entry::File(bytes));
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        if !self.is_file(path) {
            return Err(ErrorKind::NotFound.into());
        }
        self.set(path, Entry::Removed);
        Ok(())
    }

    fn create_folders(&self, folder: &Path) -> io::Result<()> {
        let mut missing = Vec::new();
        for above in folder.ancestors().filter(|above| !above.as_os_str().is_empty()) {
            match self.kind(above) {
                Some(FileKind::Folder) => break,
                Some(_) => return Err(ErrorKind::NotADirectory.into()),
                None => missing.push(self.absolute(above)),
            }
        }
        self.layer().entries.extend(missing.into_iter().map(|path| (path, Entry::Folder)));
        Ok(())
    }

    fn now(&self) -> Duration {
        self.under.now()
    }

    fn entropy(&self, bytes: &mut [u8]) -> io::Result<()> {
        self.under.entropy(bytes)
    }

    fn watch(&self) -> Option<Arc<dyn Watch>> {
        match &self.monitor {
            Some(monitor) => Some(monitor.watch(self.under.watch())),
            None => self.under.watch(),
        }
    }

    fn catch_interrupts(&self) {}

    fn progress(&self, total: u64, what: &str) -> Box<dyn Progress> {
        match &self.monitor {
            Some(monitor) => monitor.start(total, what),
            None => self.under.progress(total, what),
        }
    }

    fn note(&self, text: &str) {
        match &self.monitor {
            Some(monitor) => monitor.note(text),
            None => self.under.note(text),
        }
    }

    /// What is monitored is a task that a page has ordered.
    fn front_end(&self) -> FrontEnd {
        match self.under.front_end() {
            FrontEnd::Terminal if self.monitor.is_some() => FrontEnd::Panels,
            front_end => front_end,
        }
    }

    fn cores(&self) -> usize {
        self.under.cores()
    }

    fn in_parallel(&self, copies: usize, work: &(dyn Fn() + Sync)) {
        self.under.in_parallel(copies, work);
    }
}
