//! Putting lines of code beside a statement.

use super::function::Function;
use super::marks::Added;

/// Lines before the first statement of `run` that starts a line, in no more conditionals than the anchor.
pub fn before(function: &Function, run: &[usize], anchor: usize, code: &str) -> Option<Vec<Added>> {
    run.iter().map(|&id| function.tokens(id).start).find_map(|start| lines(function, start, start, anchor, code))
}

pub fn after(function: &Function, id: usize, anchor: usize, code: &str) -> Option<Vec<Added>> {
    lines(function, function.tokens(id).end, function.tokens(id).start, anchor, code)
}

/// An unbraced body gets braces, so that the hook runs when it does and only then.
pub fn braced(function: &Function, id: usize, hook: Vec<Added>) -> Option<Vec<Added>> {
    if function.is_in_block(id) {
        return Some(hook);
    }
    let start = function.tokens(id).start;
    Some([before(function, &[id], start, "{")?, hook, after(function, id, start, "}")?].concat())
}

pub fn at_start(function: &Function, block: usize, code: &str) -> Option<Vec<Added>> {
    let open = function.tokens(block).start;
    lines(function, open + 1, open + 1, open, code)
}

/// Lines before the token `next`, indented as the token `like` is.
fn lines(function: &Function, next: usize, like: usize, anchor: usize, code: &str) -> Option<Vec<Added>> {
    let source = function.source;
    let offset = source.line_before(next, source.code.tokens[anchor].depth)?;
    Some(code.lines().map(|code| source.line(offset, like, code)).collect())
}
