//! The one way in which the outside world enters: files, time, entropy, progress and threads.

use sandtable_engine::game::Watch;
use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// The path and contents of each file of the games that come with the program.
pub type BuiltInFiles = &'static [(&'static str, &'static [u8])];

/// What a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    File,
    Folder,
    /// A pipe or a device.
    Other,
}

/// A file that is open for reading.
pub trait OpenFile: Read + Seek {}

impl<T: Read + Seek> OpenFile for T {}

/// A file being written. Nobody sees it until it is committed, and dropping it leaves no trace.
pub trait PendingFile: Write + Send {
    fn commit(self: Box<Self>) -> io::Result<()>;
}

/// How far a long job has got. It is taken off the screen when it is dropped.
pub trait Progress: Sync {
    fn set_total(&self, steps: u64);
    fn advance(&self, steps: u64);
}

/// Progress that nobody is watching.
pub struct Unwatched;

impl Progress for Unwatched {
    fn set_total(&self, _: u64) {}

    fn advance(&self, _: u64) {}
}

/// Where the designer reads what is said, and so whether advice names flags and commands, or buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FrontEnd {
    #[default]
    Terminal,
    /// A panel of the page that the native program serves.
    Panels,
    /// The page alone, with no terminal anywhere.
    Studio,
}

impl FrontEnd {
    /// One of two wordings: the second is for the panels and the Studio.
    pub fn choose<T>(self, at_terminal: T, on_page: T) -> T {
        if self == FrontEnd::Terminal { at_terminal } else { on_page }
    }
}

/// A machine, a browser or a test, as far as the workbench needs one.
pub trait Host: Send + Sync {
    fn built_in_files(&self) -> BuiltInFiles;

    /// What is at a path once links are followed, if anything is.
    fn kind(&self, path: &Path) -> Option<FileKind>;

    fn is_link(&self, path: &Path) -> bool;

    /// The one absolute path of something that exists, with no link in it.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf>;

    /// The names in a folder, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>>;

    fn open(&self, path: &Path) -> io::Result<Box<dyn OpenFile>>;

    /// Starts a file that takes the place of any at the path, all at once, when it is committed. If the path
    /// is a link, it is the file behind it that changes.
    fn replace(&self, path: &Path) -> io::Result<Box<dyn PendingFile>>;

    /// Writes a file, and fails if the path is taken.
    fn create(&self, path: &Path, contents: &[u8]) -> io::Result<()>;

    /// Adds to the end of a file that exists, and returns once that would survive a power cut. A failure may
    /// leave part of it written.
    fn append(&self, path: &Path, contents: &[u8]) -> io::Result<()>;

    /// Moves a file within its folder, all at once, into the place of any that has the new name.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// Deletes a file.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Makes a folder, and those above it, unless they exist.
    fn create_folders(&self, folder: &Path) -> io::Result<()>;

    /// The time since some fixed instant. It never goes back.
    fn now(&self) -> Duration;

    /// Fills `bytes` so that nobody could guess them.
    fn entropy(&self, bytes: &mut [u8]) -> io::Result<()>;

    /// The limits on one command's time and memory, and the way to interrupt it.
    fn watch(&self) -> Option<Arc<dyn Watch>>;

    /// From now on, an interruption stops the running job and not the program. Forgets any earlier one.
    fn catch_interrupts(&self);

    /// Starts showing the progress of a job of `total` steps. `what` names them, as in "games".
    fn progress(&self, total: u64, what: &str) -> Box<dyn Progress>;

    /// Shows a warning or a message that is not part of a job's result.
    fn note(&self, text: &str);

    /// How many jobs can run at once.
    fn cores(&self) -> usize;

    /// Runs `work` up to `copies` times at once, and at least once, and returns when every run has.
    fn in_parallel(&self, copies: usize, work: &(dyn Fn() + Sync));

    fn front_end(&self) -> FrontEnd {
        FrontEnd::Terminal
    }

    fn exists(&self, path: &Path) -> bool {
        self.kind(path).is_some()
    }

    fn is_file(&self, path: &Path) -> bool {
        self.kind(path) == Some(FileKind::File)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.kind(path) == Some(FileKind::Folder)
    }

    /// Whether anything has this name, even a link that leads nowhere.
    fn is_taken(&self, path: &Path) -> bool {
        self.exists(path) || self.is_link(path)
    }
}
