//! Reading a file of lines, however it was saved.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::limits::FILE_BYTES;

pub const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// The bytes of a file, or a quick refusal if it is over the size limit.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("it is larger than {} MiB", FILE_BYTES >> 20));
    // Opening a pipe would wait for a writer.
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    if metadata.len() > FILE_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    File::open(path)?.take(FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > FILE_BYTES {
        return Err(too_large());
    }
    Ok(bytes)
}

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// From 1.
    pub number: u32,
    /// Without its line ending and byte-order mark. Spans count from its start.
    pub raw: &'a [u8],
}

impl<'a> Line<'a> {
    /// Without indentation and trailing blanks.
    pub fn text(&self) -> &'a [u8] {
        self.raw.trim_ascii()
    }

    /// False for a blank line or a comment.
    pub fn has_content(&self) -> bool {
        self.text().first().is_some_and(|&first| first != b'*')
    }
}

/// The byte that ends this file's lines: LF, or CR in a file that has no LF.
pub fn line_end(bytes: &[u8]) -> u8 {
    if memchr::memchr(b'\n', bytes).is_some() { b'\n' } else { b'\r' }
}

/// A byte-order mark may open any line, because files get concatenated.
pub fn lines(mut bytes: &[u8]) -> impl Iterator<Item = Line<'_>> {
    let (mut number, ending) = (0, line_end(bytes));
    std::iter::from_fn(move || {
        if bytes.is_empty() {
            return None;
        }
        let end = memchr::memchr(ending, bytes).unwrap_or(bytes.len());
        let raw = &bytes[..end];
        bytes = bytes.get(end + 1..).unwrap_or_default();
        number += 1;
        let raw = raw.strip_prefix(BYTE_ORDER_MARK).unwrap_or(raw);
        Some(Line { number, raw: raw.strip_suffix(b"\r").unwrap_or(raw) })
    })
}
