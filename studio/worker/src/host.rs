//! A browser's Worker as a host. It has an empty disk that cannot be written, for an overlay to lie on.

use crate::outside;
use sandtable_engine::game::Watch;
use sandtable_workbench::host::{
    BuiltInFiles, FileKind, FrontEnd, Host, OpenFile, PendingFile, Progress, Unwatched,
};
use sandtable_workbench::memory::Limits;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

static EMBEDDED: BuiltInFiles = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

pub struct WorkerHost;

fn is_top(path: &Path) -> bool {
    path == Path::new(".") || path == Path::new("/")
}

fn read_only<T>() -> io::Result<T> {
    Err(ErrorKind::ReadOnlyFilesystem.into())
}

impl Host for WorkerHost {
    fn built_in_files(&self) -> BuiltInFiles {
        EMBEDDED
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        if is_top(path) { Some(FileKind::Folder) } else { None }
    }

    fn is_link(&self, _: &Path) -> bool {
        false
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        if is_top(path) { Ok(PathBuf::from("/")) } else { Err(ErrorKind::NotFound.into()) }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        self.real_path(folder).map(|_| vec![])
    }

    fn open(&self, _: &Path) -> io::Result<Box<dyn OpenFile>> {
        Err(io::Error::new(ErrorKind::NotFound, "there is no such file"))
    }

    fn replace(&self, _: &Path) -> io::Result<Box<dyn PendingFile>> {
        read_only()
    }

    fn create(&self, _: &Path, _: &[u8]) -> io::Result<()> {
        read_only()
    }

    fn append(&self, _: &Path, _: &[u8]) -> io::Result<()> {
        read_only()
    }

    fn rename(&self, _: &Path, _: &Path) -> io::Result<()> {
        read_only()
    }

    fn remove(&self, _: &Path) -> io::Result<()> {
        read_only()
    }

    fn create_folders(&self, _: &Path) -> io::Result<()> {
        read_only()
    }

    fn now(&self) -> Duration {
        outside::now()
    }

    fn entropy(&self, bytes: &mut [u8]) -> io::Result<()> {
        outside::entropy(bytes);
        Ok(())
    }

    /// The page interrupts a Worker by ending it.
    fn watch(&self) -> Option<Arc<dyn Watch>> {
        Some(Arc::new(Limits { is_interrupted: || false }))
    }

    fn catch_interrupts(&self) {}

    fn progress(&self, _: u64, _: &str) -> Box<dyn Progress> {
        Box::new(Unwatched)
    }

    fn note(&self, text: &str) {
        outside::post("note", text);
    }

    fn front_end(&self) -> FrontEnd {
        FrontEnd::Studio
    }

    fn cores(&self) -> usize {
        1
    }

    fn in_parallel(&self, _: usize, work: &(dyn Fn() + Sync)) {
        work();
    }
}
