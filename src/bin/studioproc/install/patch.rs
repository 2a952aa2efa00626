//! The lines that a source gains, as a unified diff. `make` applies it while it compiles that source.

use super::marks::{self, Added};

const CONTEXT: usize = 3;

/// `kept` are the marked lines that stay in the source itself, and `name` is its path in the checkout.
pub fn diff(name: &str, plain: &[u8], kept: &[Added], added: &[Added]) -> Vec<u8> {
    let end = marks::line_end(plain);
    let mut lines: Vec<(usize, bool, Vec<u8>)> = Vec::new();
    for (is_new, group) in [(true, added), (false, kept)] {
        lines.extend(group.iter().map(|added| (added.offset, is_new, [&added.line, end].concat())));
    }
    let mut offset = 0;
    for line in plain.split_inclusive(|&byte| byte == b'\n') {
        lines.push((offset, false, line.to_vec()));
        offset += line.len();
    }
    lines.sort_by_key(|(offset, ..)| *offset);

    // A hunk is a run of lines that are each near a new one.
    let near_new = |n: usize| lines[n.saturating_sub(CONTEXT)..].iter().take(n.min(CONTEXT) + CONTEXT + 1).any(|l| l.1);
    let numbers: Vec<_> = (0..lines.len()).filter(|&n| near_new(n)).collect();
    let mut text = format!("--- a/{name}\n+++ b/{name}\n").into_bytes();
    let mut gained = 0;
    for hunk in numbers.chunk_by(|a, b| a + 1 == *b) {
        let (first, hunk) = (hunk[0] + 1, &lines[hunk[0]..][..hunk.len()]);
        let new = hunk.iter().filter(|(_, is_new, _)| *is_new).count();
        text.extend(format!("@@ -{},{} +{first},{} @@\n", first - gained, hunk.len() - new, hunk.len()).bytes());
        gained += new;
        for (_, is_new, line) in hunk {
            text.push(if *is_new { b'+' } else { b' ' });
            text.extend(line);
            if !line.ends_with(b"\n") {
                text.extend(b"\n\\ No newline at end of file\n");
            }
        }
    }
    text
}
