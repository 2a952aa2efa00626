//! The `triggers` command: a name in the host's table, and a function for that number.

use super::marks::{Added, SOURCE_MARK};
use super::pattern::{self, Names};
use super::place::{Place, Rule};
use super::source::Source;
use super::tree::Tree;

const NAME: &str = "\"triggers\",";
const ASSIGN: Rule =
    Rule { when: &[], at: Place::End, line: "CMD_GRT(@number, STAT_DEAD + POS_PRONE, studioproc_staff, AVATAR);" };

/// The name goes last, so that no command changes its number or loses an abbreviation.
pub fn lines(tree: &Tree) -> Option<Vec<(usize, Added)>> {
    let none = Names::new();
    let (n, assign) = tree.function("assign_command_pointers")?;
    let (table_n, table, open) = tree.code().find_map(|(n, source)| {
        let found = ["* command [ @size ] = {", "* command [ ] = {"]
            .iter()
            .filter(|_| source.mentions("command["))
            .find_map(|pattern| pattern::find(source, source.all(), pattern, &none).next())?;
        Some((n, source, found))
    })?;
    let entries = open.tokens.end..table.past_brackets(open.tokens.end - 1);
    let end = entries.clone().find(|&token| table.word(token) == r#""\n""#)?;
    let depth = table.lexed.tokens[open.tokens.start].depth;
    // With a conditional among the names we cannot know the count.
    let is_certain = (entries.start..=end).all(|token| table.lexed.tokens[token].depth == depth);
    (is_certain && !table.has(entries.clone(), &["\"triggers\""]) && assign.source.mentions("CMD_GRT")).then_some(())?;
    let number = (entries.start..end).filter(|&token| table.word(token) == ",").count() + 1;

    let mut lines = vec![(table_n, table.line(table.line_before(end, depth)?, end, NAME))];
    let names = Names::from([("@number".to_owned(), number.to_string())]);
    lines.extend(ASSIGN.apply(&assign, &names)?.into_iter().map(|added| (n, added)));
    if let Some(size) = open.names.get("@size") {
        let (n, offset, value) = tree
            .sources
            .iter()
            .enumerate()
            .find_map(|(n, source)| defined(source, size).map(|(offset, value)| (n, offset, value)))?;
        if value <= number {
            let redefine = [format!("#undef {size}"), format!("#define {size} {}", number + 1)];
            lines
                .extend(redefine.map(|code| (n, Added { offset, line: format!("{code} {SOURCE_MARK}").into_bytes() })));
        }
    }
    Some(lines)
}

/// The offset after `#define <name> <number>`, and the number.
fn defined(source: &Source, name: &str) -> Option<(usize, usize)> {
    source.lexed.defines.iter().find_map(|line| {
        let text = String::from_utf8_lossy(&source.plain[line.start + 1..line.end]);
        let mut words =
            text.split(|c: char| c.is_whitespace() || "()/".contains(c)).filter(|word| !word.is_empty()).skip(1);
        (words.next()? == name).then_some(())?;
        Some((line.end, words.next()?.parse().ok()?))
    })
}

pub fn instructions() -> String {
    let assign = pattern::sketch(ASSIGN.line, &Names::new());
    format!(
        "for the staff command, raise MAX_CMD by one and, before the \"\\n\" that ends command[], add:\n    {NAME} {SOURCE_MARK}\n  \
         then, with that name's number, last in assign_command_pointers(), add:\n    {assign} {SOURCE_MARK}"
    )
}
