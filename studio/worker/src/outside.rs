//! The few functions that `studio/browser/worker.js` lends to this module.

use std::time::Duration;

#[link(wasm_import_module = "outside")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    fn fill_at_random(bytes: *mut u8, length: usize);
    fn post_text(kind: *const u8, kind_length: usize, text: *const u8, length: usize);
    /// `bytes` is null for a file that has been removed. Others follow its first `at` old ones.
    fn post_file(path: *const u8, path_length: usize, at: usize, bytes: *const u8, length: usize);
}

pub fn now() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

pub fn entropy(bytes: &mut [u8]) {
    // SAFETY: the Worker writes only these bytes, and before it returns.
    unsafe { fill_at_random(bytes.as_mut_ptr(), bytes.len()) }
}

/// Sends the page a message. `engine.js` lists the kinds.
pub fn post(kind: &str, text: &str) {
    // SAFETY: the Worker copies both before it returns.
    unsafe { post_text(kind.as_ptr(), kind.len(), text.as_ptr(), text.len()) }
}

/// Tells of a file that has changed. It travels with the next message.
pub fn tell_of_file(path: &str, at: usize, contents: Option<&[u8]>) {
    let bytes = contents.map_or(std::ptr::null(), <[u8]>::as_ptr);
    // SAFETY: the Worker copies both before it returns.
    unsafe { post_file(path.as_ptr(), path.len(), at, bytes, contents.map_or(0, <[u8]>::len)) }
}
