//! Adding marked lines to a file, and taking them out again byte for byte.

use super::preprocess::BOM;

pub const SOURCE_MARK: &str = "/* studioproc */";
pub const MAKE_MARK: &str = "# studioproc";

/// A whole line, without its line end, and its offset in the file as the host wrote it.
#[derive(Debug, Clone)]
pub struct Added {
    pub offset: usize,
    pub line: Vec<u8>,
}

/// The file as the host wrote it, and the lines that end in `mark`.
pub fn strip(text: &[u8], mark: &str) -> (Vec<u8>, Vec<Added>) {
    let body = text.strip_prefix(BOM).unwrap_or(text);
    let mut plain = text[..text.len() - body.len()].to_vec();
    let mut added = Vec::new();
    for line in body.split_inclusive(|&byte| byte == b'\n') {
        let content = line.trim_ascii_end();
        // A comment that says only this is the host's own.
        if !content.ends_with(mark.as_bytes()) || content.trim_ascii_start() == mark.as_bytes() {
            plain.extend_from_slice(line);
            continue;
        }
        if !line.ends_with(b"\n") {
            // The file had no last line end; the one before this line is ours.
            let end = line_end(text).len();
            plain.truncate(plain.len().saturating_sub(end));
        }
        added.push(Added { offset: plain.len(), line: content.to_vec() });
    }
    (plain, added)
}

/// Lines at one offset keep their order. They end as the file's first line does.
pub fn insert(plain: &[u8], added: &[Added]) -> Vec<u8> {
    let mut added: Vec<_> = added.iter().collect();
    added.sort_by_key(|added| added.offset);
    let end = line_end(plain);
    let mut text = Vec::with_capacity(plain.len() + 100 * added.len());
    let mut copied = 0;
    for Added { offset, line } in added {
        let offset = plain.len().min(*offset);
        text.extend_from_slice(&plain[copied..offset]);
        copied = offset;
        let unended = offset == plain.len() && !plain.is_empty() && !plain.ends_with(b"\n");
        text.extend(if unended { [end, line] } else { [line, end] }.concat());
    }
    text.extend_from_slice(&plain[copied..]);
    text
}

pub fn line_end(text: &[u8]) -> &'static [u8] {
    match memchr::memchr(b'\n', text) {
        Some(at) if text[..at].ends_with(b"\r") => b"\r\n",
        _ => b"\n",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stripping_undoes_inserting_at_any_line() {
        for plain in ["", "a", "a\nb\n", "a\r\nb", "a\nb\r\n", "a\r\nb\nc", "\u{feff}a\n", "/* studioproc */\n"] {
            let plain = plain.as_bytes();
            let first = if plain.starts_with(BOM) { BOM.len() } else { 0 };
            let starts = memchr::memchr_iter(b'\n', plain).map(|at| at + 1);
            for offset in starts.chain([first, plain.len()]) {
                let line = Added { offset, line: b"x; /* studioproc */".to_vec() };
                let (back, found) = strip(&insert(plain, &[line.clone(), line]), SOURCE_MARK);
                assert_eq!((back.as_slice(), found.len()), (plain, 2), "at {offset}");
            }
        }
    }
}
