//! What an overlay tells of the files that have changed in it.

use crate::memory_host::MemoryHost;
use sandtable_workbench::files::{FileUpdate, Overlay};
use sandtable_workbench::host::Host;
use std::path::Path;
use std::sync::Arc;

#[test]
fn a_file_that_is_only_added_to_is_told_of_by_what_was_added() {
    let under = Arc::new(MemoryHost::empty());
    under.write("log", "one ");
    let overlay = Overlay::new(under);
    let log = Path::new("log");
    let update = |at, bytes: &[u8]| [FileUpdate { path: log.to_owned(), at, bytes: Some(bytes.to_vec()) }];

    overlay.append(log, b"two ").unwrap();
    assert_eq!(overlay.take_updates(), update(0, b"one two "));
    overlay.append(log, b"three ").unwrap();
    overlay.append(log, b"four").unwrap();
    assert_eq!(overlay.take_updates(), update(8, b"three four"));
    overlay.append(log, b"!").unwrap();
    assert_eq!(overlay.take_changes()[0].contents, Some(b"one two three four!".to_vec()));

    overlay.append(log, b"lost").unwrap();
    overlay.remove(log).unwrap();
    overlay.create(log, b"new").unwrap();
    overlay.append(log, b"er").unwrap();
    assert_eq!(overlay.take_updates(), update(0, b"newer"));
}
