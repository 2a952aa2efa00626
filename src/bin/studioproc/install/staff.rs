//! The `triggers` command: a name in the host's table, and a function for its number.

use super::marks::{Added, SOURCE_MARK};
use super::pattern::{self, Names};
use super::place;
use super::rule::{Place, Rule};
use super::source::Source;
use super::tree::Tree;

const NAME: &str = "\"triggers\",";
/// The number is looked up at boot, so the patch stays right when the host gains a command.
const ASSIGN: Rule = Rule {
    when: &[],
    at: Place::End,
    line: "CMD_GRT(studioproc_staff_number(command), STAT_DEAD + POS_PRONE, studioproc_staff, MAXLVLMORTAL + 1);",
};

/// The name goes last, so that no command changes its number or loses an abbreviation.
pub fn lines(tree: &Tree) -> Option<Vec<(usize, Added)>> {
    let none = Names::new();
    let (n, assign) = tree.function("assign_command_pointers")?;
    let (table_n, table, open) = tree.code().find_map(|(n, source)| {
        let found = ["const char * command [ @size ] = {", "const char * command [ ] = {"]
            .iter()
            .filter(|_| source.mentions("command["))
            .find_map(|pattern| pattern::find(source, source.all(), pattern, &none).next())?;
        Some((n, source, found))
    })?;
    let entries = open.tokens.end..table.past_brackets(open.tokens.end - 1);
    let end = entries.clone().find(|&token| table.word(token) == r#""\n""#)?;
    let depth = table.code.tokens[open.tokens.start].depth;
    (!table.has(entries, &["\"triggers\""]) && assign.source.mentions("CMD_GRT")).then_some(())?;

    let mut lines = Vec::new();
    // A table of MAX_CMD_LIST names has room to spare.
    if let Some(size) = open.names.get("@size").filter(|size| *size != "MAX_CMD_LIST") {
        // Only this source learns the new size. An array that another file sizes so would be one short.
        let declares = |source: &Source| {
            source.mentions(size) && pattern::find(source, source.all(), &format!("[ {size} ]"), &none).next().is_some()
        };
        let is_alone = tree.sources.iter().enumerate().all(|(n, source)| n == table_n || !declares(source));
        let offset = table.line_before(open.tokens.start, depth).filter(|_| is_alone)?;
        let grow = [
            format!("static const int studioproc_commands = {size} + 1;"),
            format!("#undef {size}"),
            format!("#define {size} studioproc_commands"),
        ];
        lines.extend(grow.map(|code| (table_n, table.line(offset, open.tokens.start, &code))));
    }
    lines.push((table_n, table.line(table.line_before(end, depth)?, end, NAME)));
    lines.extend(place::apply(&ASSIGN, &assign, &none)?.into_iter().map(|added| (n, added)));
    Some(lines)
}

pub fn advice() -> String {
    format!(
        "To have it, raise MAX_CMD by one and, before the \"\\n\" that ends command[], add:\n    {NAME} {SOURCE_MARK}\n\
         Then install again, after adding this last in assign_command_pointers():\n    {} {SOURCE_MARK}",
        ASSIGN.line
    )
}
