//! A host with no disk, no real clock and no threads, as a browser's would be.

use sandtable::native::NativeHost;
use sandtable_engine::game::Watch;
use sandtable_workbench::host::{BuiltInFiles, FileKind, Host, OpenFile, PendingFile, Progress, Unwatched};
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io::{self, Cursor, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

enum Entry {
    File(Vec<u8>),
    Folder,
}

/// Every file and folder, by its absolute path.
type Entries = Arc<Mutex<BTreeMap<PathBuf, Entry>>>;

/// What goes wrong with a write.
#[derive(Clone, Copy, Debug)]
pub struct Fault {
    /// Which write it is, counted from 0. Making, adding to, renaming and removing a file each count.
    pub at: usize,
    /// How many writes fail from there on.
    pub lasts: usize,
    /// How many thousandths of the first one's bytes get through.
    pub share_written: usize,
}

#[derive(Default)]
struct Writes {
    count: usize,
    bytes_appended: usize,
    fault: Option<Fault>,
}

pub struct MemoryHost {
    entries: Entries,
    writes: Mutex<Writes>,
    time: Mutex<Duration>,
    /// Its entropy is a count, so that it is the same on every run.
    next_byte: AtomicU8,
    notes: Mutex<Vec<String>>,
}

/// The working folder is the root.
fn absolute(path: &Path) -> PathBuf {
    let mut absolute = PathBuf::from("/");
    for component in path.components() {
        match component {
            Component::Normal(name) => absolute.push(name),
            Component::ParentDir => _ = absolute.pop(),
            Component::Prefix(_) | Component::RootDir | Component::CurDir => {}
        }
    }
    absolute
}

impl MemoryHost {
    pub fn empty() -> Self {
        let entries = BTreeMap::from([(PathBuf::from("/"), Entry::Folder)]);
        Self {
            entries: Arc::new(Mutex::new(entries)),
            writes: Mutex::default(),
            time: Mutex::default(),
            next_byte: AtomicU8::new(0),
            notes: Mutex::default(),
        }
    }

    /// Writes a file, and makes the folders that it is in.
    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = absolute(Path::new(path));
        self.create_folders(path.parent().unwrap()).unwrap();
        self.entries.lock().unwrap().insert(path, Entry::File(contents.as_ref().to_vec()));
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> Vec<u8> {
        self.contents(Path::new(path)).expect(path)
    }

    /// Replaces the first `old` in a text file.
    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let text = String::from_utf8(self.read(path)).unwrap();
        assert!(text.contains(old), "{path} has no `{old}`");
        self.write(path, text.replacen(old, new, 1));
    }

    pub fn set_time(&self, now: Duration) {
        *self.time.lock().unwrap() = now;
    }

    pub fn set_fault(&self, fault: Option<Fault>) {
        self.writes.lock().unwrap().fault = fault;
    }

    /// How many writes have been tried.
    pub fn writes(&self) -> usize {
        self.writes.lock().unwrap().count
    }

    pub fn bytes_appended(&self) -> usize {
        self.writes.lock().unwrap().bytes_appended
    }

    /// Counts a write. If it is to fail, gives how many thousandths of it get through.
    fn next_failure(&self) -> Option<usize> {
        let mut writes = self.writes.lock().unwrap();
        let number = writes.count;
        writes.count += 1;
        let fault = writes.fault?;
        match number.checked_sub(fault.at)? {
            0 => Some(fault.share_written),
            since if since < fault.lasts => Some(0),
            _ => None,
        }
    }

    /// Counts a write that happens whole or not at all.
    fn try_write(&self) -> io::Result<()> {
        match self.next_failure() {
            Some(_) => Err(ErrorKind::StorageFull.into()),
            None => Ok(()),
        }
    }

    /// All that has been noted so far.
    pub fn notes(&self) -> String {
        self.notes.lock().unwrap().join("\n")
    }

    fn contents(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.entries.lock().unwrap().get(&absolute(path)) {
            Some(Entry::File(bytes)) => Ok(bytes.clone()),
            Some(Entry::Folder) => Err(ErrorKind::IsADirectory.into()),
            None => Err(ErrorKind::NotFound.into()),
        }
    }
}

struct MemoryFile {
    entries: Entries,
    path: PathBuf,
    bytes: Vec<u8>,
}

impl Write for MemoryFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl PendingFile for MemoryFile {
    fn commit(self: Box<Self>) -> io::Result<()> {
        let MemoryFile { entries, path, bytes } = *self;
        entries.lock().unwrap().insert(path, Entry::File(bytes));
        Ok(())
    }
}

impl Host for MemoryHost {
    fn built_in_files(&self) -> BuiltInFiles {
        NativeHost.built_in_files()
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        if path.as_os_str().is_empty() {
            return None;
        }
        match self.entries.lock().unwrap().get(&absolute(path))? {
            Entry::File(_) => Some(FileKind::File),
            Entry::Folder => Some(FileKind::Folder),
        }
    }

    fn is_link(&self, _: &Path) -> bool {
        false
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        if self.exists(path) { Ok(absolute(path)) } else { Err(ErrorKind::NotFound.into()) }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        if !self.is_folder(folder) {
            return Err(ErrorKind::NotFound.into());
        }
        let folder = absolute(folder);
        let entries = self.entries.lock().unwrap();
        // Backwards, so that nothing comes to rely on a host to sort them.
        let inside = entries.keys().rev().filter(|path| path.parent() == Some(folder.as_path()));
        Ok(inside.filter_map(|path| path.file_name()).map(OsStr::to_os_string).collect())
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn OpenFile>> {
        Ok(Box::new(Cursor::new(self.contents(path)?)))
    }

    fn replace(&self, path: &Path) -> io::Result<Box<dyn PendingFile>> {
        let path = absolute(path);
        if self.is_folder(&path) {
            return Err(ErrorKind::IsADirectory.into());
        }
        if !path.parent().is_some_and(|folder| self.is_folder(folder)) {
            return Err(ErrorKind::NotFound.into());
        }
        self.try_write()?;
        Ok(Box::new(MemoryFile { entries: Arc::clone(&self.entries), path, bytes: Vec::new() }))
    }

    fn create(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        if self.exists(path) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        let mut file = self.replace(path)?;
        file.write_all(contents)?;
        file.commit()
    }

    fn append(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        let failure = self.next_failure();
        let length = failure.map_or(contents.len(), |share| contents.len() * share / 1000);
        self.writes.lock().unwrap().bytes_appended += length;
        match self.entries.lock().unwrap().get_mut(&absolute(path)) {
            Some(Entry::File(bytes)) => bytes.extend_from_slice(&contents[..length]),
            _ => return Err(ErrorKind::NotFound.into()),
        }
        if failure.is_some() { Err(ErrorKind::StorageFull.into()) } else { Ok(()) }
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.try_write()?;
        let mut entries = self.entries.lock().unwrap();
        let entry = entries.remove(&absolute(from)).ok_or(ErrorKind::NotFound)?;
        entries.insert(absolute(to), entry);
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.try_write()?;
        self.entries.lock().unwrap().remove(&absolute(path)).ok_or(ErrorKind::NotFound)?;
        Ok(())
    }

    fn create_folders(&self, folder: &Path) -> io::Result<()> {
        let folder = absolute(folder);
        if folder.ancestors().any(|path| self.is_file(path)) {
            return Err(ErrorKind::NotADirectory.into());
        }
        for path in folder.ancestors() {
            self.entries.lock().unwrap().insert(path.to_owned(), Entry::Folder);
        }
        Ok(())
    }

    fn now(&self) -> Duration {
        *self.time.lock().unwrap()
    }

    fn entropy(&self, bytes: &mut [u8]) -> io::Result<()> {
        bytes.fill(self.next_byte.fetch_add(1, Ordering::Relaxed));
        Ok(())
    }

    fn watch(&self) -> Option<Arc<dyn Watch>> {
        None
    }

    fn catch_interrupts(&self) {}

    fn progress(&self, _: u64, _: &str) -> Box<dyn Progress> {
        Box::new(Unwatched)
    }

    fn note(&self, text: &str) {
        self.notes.lock().unwrap().push(text.to_owned());
    }

    fn cores(&self) -> usize {
        1
    }

    fn in_parallel(&self, _: usize, work: &(dyn Fn() + Sync)) {
        work();
    }
}
