//! Numbers that the host keeps where the shim cannot include them. `c_shim/assumptions.cpp` checks them.

use crate::sources::{Sources, words};

/// The caps on what is saved. Their headers would bring the database client with them.
const CAPS: [&str; 5] = [
    "SAV_MAXSIZE",
    "PLAYER_SNAPSHOT_MAX_BYTES",
    "PLAYER_LOAD_ITEM_DESCRIPTION_MAX",
    "PLAYER_SNAPSHOT_MAX_ROWS",
    "PLAYER_SNAPSHOT_MAX_STRING_BYTES",
];

/// The affect types under which the engine stores state.
const TAGS: [&str; 2] = ["2198", "2199"];

/// A `-DSP_HOST_<name>` for each number that this host's sources tell.
pub fn flags(host: &Sources) -> Vec<String> {
    let mut facts = Vec::new();
    for header in host.headers() {
        let (words, before) = (words(header), facts.len());
        for (at, word) in words.iter().enumerate().skip(1) {
            let rest = &words[at + 1..];
            let value = if words[at - 1] == "define" { Some(rest) } else { rest.strip_prefix(&["=".to_owned()]) };
            let Some(value) = value.and_then(product) else { continue };
            if CAPS.contains(&word.as_str()) && facts.iter().all(|(name, _)| name != word) {
                facts.push((word.clone(), value));
            } else if TAGS.contains(&value.as_str()) && header.ends_with("spells.h") && !word.contains("STUDIOPROC") {
                facts.push(("TAG_IS_TAKEN".to_owned(), "1".to_owned()));
            }
        }
        if facts.len() > before || header.ends_with("spells.h") {
            println!("cargo::rerun-if-changed={}", header.display());
        }
    }
    facts.extend(freed_pulses(host).map(|pulses| ("FREED_PULSES".to_owned(), pulses)));
    facts.push(("KEEPS_POOLS".to_owned(), keeps_pools(host).to_string()));
    facts.push(("CLEARS_PREV".to_owned(), clears_prev(host).to_string()));
    facts.into_iter().map(|(name, value)| format!("-DSP_HOST_{name}=({value})")).collect()
}

/// Whether freed characters and objects go back to pools that keep their memory.
fn keeps_pools(host: &Sources) -> bool {
    let has_any = |words: &[String], names: &[&str]| words.iter().any(|word| names.contains(&word.as_str()));
    let calls = |function, names: &[&str]| host.function("db.c", function).is_none_or(|body| has_any(&body, names));
    let gives_back =
        host.function("mm.c", "mm_release").is_some_and(|body| has_any(&body, &["free", "FREE", "delete"]))
            || host.named("mm.c").is_some_and(|path| has_any(&words(path), &["munmap", "ASAN_POISON_MEMORY_REGION"]));
    calls("free_obj", &["release_obj_mem", "mm_release"])
        && calls("release_obj_mem", &["mm_release"])
        && calls("release_mob_mem", &["mm_release"])
        && !gives_back
}

/// Whether an object loses its link to the list of all objects as it is freed.
fn clears_prev(host: &Sources) -> bool {
    let Some(extraction) = host.function("handler.c", "extract_obj") else { return true };
    let text = extraction.concat() + &host.function("db.c", "free_obj").unwrap_or_default().concat();
    ["NULL", "nullptr", "0"].iter().any(|null| text.contains(&format!("obj->prev={null};")))
}

/// How long `free_char` waits before it gives a character's memory back.
fn freed_pulses(host: &Sources) -> Option<String> {
    let body = host.function("db.c", "free_char")?;
    let after = |start: &[&str]| body.windows(start.len()).position(|found| found == start).map(|at| at + start.len());
    match after(&["(", "release_mob_mem", ","]) {
        Some(delay) => product(&body[delay..]),
        None => after(&["release_mob_mem", "("]).or(after(&["(", "dead_mob_pool"])).map(|_| "0".to_owned()),
    }
}

/// The expression that the words begin with, if it only multiplies numbers and `WAIT_SEC`.
fn product(words: &[String]) -> Option<String> {
    let is_factor = |word: &String| word == "WAIT_SEC" || word.bytes().all(|byte| byte.is_ascii_digit());
    words.first().filter(|first| is_factor(first))?;
    let length = 1 + 2 * words[1..].chunks_exact(2).take_while(|pair| pair[0] == "*" && is_factor(&pair[1])).count();
    let goes_on = words.get(length).is_some_and(|next| ["*", "/", "+", "-", "<<", ">>"].contains(&next.as_str()));
    (!goes_on).then(|| words[..length].concat())
}
