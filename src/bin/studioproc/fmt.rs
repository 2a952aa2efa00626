//! `studioproc fmt`: indents `when` and `pick` blocks. It changes nothing but the blanks that open a line.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use studioproc::area::Checkout;
use studioproc::lang::limits::{BLOCK_DEPTH, LINE_BYTES};
use studioproc::lang::{BYTE_ORDER_MARK, line_end, read_file};

use crate::atlas::is_scenario;
use crate::check::files;
use crate::console::{self, count, printable};
use crate::save;

/// Indent the blocks of trigger files
#[derive(clap::Args)]
#[command(after_help = "\
Only the blanks at the start of a line are changed.

Exit status: 0, or 1 if --check finds a file to indent, or 2 if the command could not run.

Examples:
  studioproc fmt areas/trg/kobold.trg     one file
  studioproc fmt                          every trigger file of the checkout that you are in
  studioproc fmt --check                  change nothing, and name the files that would change")]
pub struct Args {
    /// Trigger files, or folders of .trg files [default: the checkout's, else this folder's]
    #[arg(value_name = "FILE_OR_FOLDER", value_hint = clap::ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    /// Change nothing, and exit with status 1 if a file would change
    #[arg(long)]
    check: bool,
}

pub fn run(args: Args) -> ExitCode {
    console::finish(format_files(&args))
}

fn format_files(args: &Args) -> Result<bool, String> {
    let default = [Checkout::root_of(Path::new(".")).unwrap_or(".".into())];
    let paths = files::named(if args.paths.is_empty() { &default } else { &args.paths })?;
    // All are read first, so that a file that cannot be read leaves the others as they were.
    let texts = paths.iter().map(|path| read(path)).collect::<Result<Vec<_>, _>>()?;
    let mut changed = 0;
    for (path, text) in paths.iter().zip(texts) {
        let edits = edits(&text);
        let Some(first) = edits.first() else { continue };
        let name = printable(path.as_os_str().as_encoded_bytes());
        if !args.check {
            if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
                return Err(format!("cannot write {name}: it is read-only"));
            }
            save::replace(path, &apply(&text, &edits)).map_err(|error| format!("cannot write {name}: {error}"))?;
        }
        let deed = if args.check { "to indent" } else { "indented" };
        console::print(format!("{name}:{}: {} {deed}\n", first.line + 1, count(edits.len(), "line")))?;
        changed += 1;
    }
    Ok(!args.check || changed == 0)
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    let refusal = |reason: &dyn std::fmt::Display| format!("cannot format {}: {reason}", path.display());
    let text = read_file(path).map_err(|error| refusal(&error))?;
    if is_scenario(&path.to_string_lossy()) {
        Err(refusal(&"it is a scenario, not a trigger file"))
    } else if text.contains(&0) {
        Err(refusal(&"it holds NUL bytes; if it is UTF-16, save it as UTF-8"))
    } else {
        Ok(text)
    }
}

/// New indentation for one line.
pub struct Edit {
    /// From 0.
    pub line: u32,
    /// Where that line starts in the file.
    pub start: usize,
    /// The old indentation, in bytes of the line.
    pub blanks: Range<usize>,
    pub spaces: usize,
}

/// The blocks that are open.
#[derive(Default)]
struct Nesting {
    /// For each, the level of its first line, and whether it is a `pick`.
    blocks: Vec<(usize, bool)>,
    level: usize,
}

impl Nesting {
    /// The level of the next line, which starts with this word.
    fn level_of(&mut self, word: &[u8]) -> usize {
        let level = self.level;
        let (own, following) = match (&word.to_ascii_lowercase()[..], self.blocks.last().copied()) {
            (b"~" | b"t" | b"s" | [b'#', ..], _) => {
                self.blocks.clear();
                (0, 0)
            }
            (opener @ (b"when" | b"pick"), _) => {
                self.blocks.push((level, opener == b"pick"));
                (level, level + usize::from(opener == b"when"))
            }
            (b"else", Some((opener, false))) | (b"option", Some((opener, true))) => (opener, opener + 1),
            (b"end", Some((opener, _))) => {
                self.blocks.pop();
                (opener, opener)
            }
            _ => (level, level),
        };
        self.level = following;
        // Deeper blocks are an error, and indenting them could swell the file without limit.
        own.min(BLOCK_DEPTH + 1)
    }
}

pub fn edits(text: &[u8]) -> Vec<Edit> {
    let (mut edits, mut nesting, mut end) = (Vec::new(), Nesting::default(), 0);
    let ending = line_end(text);
    for (line, whole) in (0..).zip(text.split_inclusive(|&byte| byte == ending)) {
        let start = end;
        end += whole.len();
        let body = whole.strip_prefix(BYTE_ORDER_MARK).unwrap_or(whole);
        let Some(word) = body.split(u8::is_ascii_whitespace).find(|word| !word.is_empty()) else { continue };
        if body.trim_ascii() == b"#~" {
            break;
        }
        let spaces = 2 * nesting.level_of(word);
        let old = &body[..body.iter().take_while(|byte| b" \t".contains(byte)).count()];
        // A line must not cross the limit on length, either way, nor bring a byte-order mark to its start.
        let is_delicate =
            body.len().max(body.len() - old.len() + spaces) > LINE_BYTES || word.starts_with(BYTE_ORDER_MARK);
        if !is_delicate && (old.len() != spaces || old.contains(&b'\t')) {
            let mark = whole.len() - body.len();
            edits.push(Edit { line, start, blanks: mark..mark + old.len(), spaces });
        }
    }
    edits
}

fn apply(text: &[u8], edits: &[Edit]) -> Vec<u8> {
    let (mut indented, mut copied) = (Vec::with_capacity(text.len()), 0);
    for edit in edits {
        indented.extend(&text[copied..edit.start + edit.blanks.start]);
        indented.extend(std::iter::repeat_n(b' ', edit.spaces));
        copied = edit.start + edit.blanks.end;
    }
    indented.extend(&text[copied..]);
    indented
}
