//! What the host wants of the legacy engine that this one does not have.

use std::collections::BTreeMap;

use super::source::Source;
use super::tree::Tree;

/// What the archive defines for a host's own code, each function with its number of arguments.
const EXPORTS: [(&str, usize); 9] = [
    ("studioproc_boot", 0),
    ("studioproc_speech", 2),
    ("studioproc_give", 3),
    ("studioproc_kill", 2),
    ("studioproc_mob", 4),
    ("studioproc_obj", 4),
    ("studioproc_room", 4),
    ("studioproc_staff", 3),
    ("studioproc_count", 0),
];

/// One line for each use that would leave the server unable to link.
pub fn unmet(tree: &Tree) -> Vec<String> {
    let mut unmet = BTreeMap::new();
    let users = tree.code().filter(|(_, source)| source.mentions("studioproc_") && tree.is_listed(&source.path));
    for (_, source) in users {
        for token in source.functions.iter().flat_map(|definition| definition.body.clone()) {
            let name = source.word(token);
            if !name.starts_with("studioproc_") {
                continue;
            }
            let given = arguments(source, token + 1);
            let problem = match (EXPORTS.iter().find(|(export, _)| *export == name), given) {
                (Some((_, takes)), Some(given)) if given != *takes => {
                    let plural = if given == 1 { "" } else { "s" };
                    format!("calls {name}() with {given} argument{plural}, and in this engine it takes {takes}")
                }
                (None, _) if (given.is_some() || is_declared(tree, name)) && tree.function(name).is_none() => {
                    format!("uses {name}(), which this engine does not have")
                }
                _ => continue,
            };
            unmet.entry(name).or_insert(format!("{} {problem}", tree.show(&source.path)));
        }
    }
    unmet.into_values().collect()
}

/// Whether the legacy engine's header has a function of this name.
fn is_declared(tree: &Tree, name: &str) -> bool {
    let mut headers = tree.sources.iter().filter(|source| source.path.ends_with("studioproc.h"));
    headers.any(|header| header.all().any(|token| header.word(token) == name && header.word(token + 1) == "("))
}

/// How many arguments there are, if the token opens a call.
fn arguments(source: &Source, open: usize) -> Option<usize> {
    (source.word(open) == "(").then_some(())?;
    let close = source.past_brackets(open) - 1;
    let inside = std::iter::successors(Some(open + 1), |&at| Some(source.past_brackets(at)));
    let commas = inside.take_while(|&at| at < close).filter(|&at| source.word(at) == ",").count();
    Some(if close == open + 1 { 0 } else { commas + 1 })
}
