//! Changes part of a text file, and leaves every other byte as its owner's editor saved it.

use super::text::{decode, encoding_of, read_bytes};
use super::write::write_atomically;
use crate::failure::{Failure, Result};
use crate::host::Host;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use sandtable_engine::pack::limits;
use std::ops::Range;
use std::path::Path;

/// Text that takes the place of some bytes of a file's text, as [`decode`] gives that.
pub struct Splice {
    pub range: Range<usize>,
    pub text: String,
}

/// `None` if the encoding lacks one of the letters.
fn encode(text: &str, encoding: &'static Encoding) -> Option<Vec<u8>> {
    if encoding == UTF_16LE {
        return Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
    }
    if encoding == UTF_16BE {
        return Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
    }
    let (bytes, _, lacks_a_letter) = encoding.encode(text);
    if lacks_a_letter { None } else { Some(bytes.into_owned()) }
}

/// How much of the saved text a start of the decoded text came from.
fn saved_length(saved: &str, decoded_start: &str) -> usize {
    let mut rest = saved.strip_prefix('\u{feff}').unwrap_or(saved);
    for _ in decoded_start.chars() {
        let length = if rest.starts_with("\r\n") { 2 } else { rest.chars().next().map_or(0, char::len_utf8) };
        rest = &rest[length..];
    }
    saved.len() - rest.len()
}

fn shared_bytes(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other).take_while(|(a, b)| a == b).map(|(letter, _)| letter.len_utf8()).sum()
}

impl Splice {
    /// The least change that makes one text of another.
    pub fn between(old: &str, new: &str) -> Splice {
        let start = shared_bytes(old.chars(), new.chars());
        let end = shared_bytes(old[start..].chars().rev(), new[start..].chars().rev());
        Splice { range: start..old.len() - end, text: new[start..new.len() - end].to_owned() }
    }

    fn made_in(&self, bytes: &[u8]) -> Option<Vec<u8>> {
        let encoding = encoding_of(bytes);
        let mut saved = encoding.decode_without_bom_handling_and_without_replacement(bytes)?.into_owned();
        let decoded = decode(bytes);
        let start = saved_length(&saved, decoded.get(..self.range.start)?);
        let end = saved_length(&saved, decoded.get(..self.range.end)?);
        let line_end = ["\r\n", "\r"].into_iter().find(|end| saved.contains(*end)).unwrap_or("\n");
        saved.replace_range(start..end, &self.text.replace('\n', line_end));
        encode(&saved, encoding)
    }

    pub fn write(&self, host: &dyn Host, path: &Path) -> Result<()> {
        let Some(bytes) = self.made_in(&read_bytes(host, path, limits::FILE_BYTES)?) else {
            return Err(Failure::file(
                path,
                "this cannot be written in the file's encoding; save it as UTF-8",
            ));
        };
        write_atomically(host, path, bytes)
    }
}
