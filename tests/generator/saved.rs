//! Saved state against a model: counters on a player and on an object, through relogs, deaths,
//! reloads and reboots, beside whatever a damaged player file holds.

use studioproc::lang::Key;
use studioproc::scenario::{Step, Whereabouts};
use studioproc::stub::Options;

use super::{Generator, Table};

const NAMES: [&str; 4] = ["a", "b", "Quest_1", "_sp_c0"];
const VALUES: [i32; 8] = [1, 0, -1, 7, 10_000, 99_999_999, i32::MAX, i32::MIN];
const HOLDERS: [&str; 2] = ["", " on actor"];

/// `say <op><holder><name><value>.` changes a counter. With `reversed`, the names are first mentioned in another order.
fn triggers(reversed: bool) -> String {
    let mut names: Vec<_> = NAMES.iter().enumerate().collect();
    if reversed {
        names.reverse();
    }
    let mut text = String::from("#150 O\n");
    for (name_at, name) in names {
        for (holder_at, holder) in HOLDERS.iter().enumerate() {
            for op in ["set", "add"] {
                text += &format!("T SPEECH {op}{holder_at}{name_at}\n");
                text += &format!("when counter dial < 4 on room\n{}", arms(op, name, holder, 0..4));
                text += &format!("else\n{}end\n~\n", arms(op, name, holder, 4..8));
            }
        }
    }
    let shown = HOLDERS.map(|holder| NAMES.map(|name| format!("${{counter {name}{holder}}}")).join(" "));
    text += &format!("T CMD pull\nsend actor [{}]\n~\nS\n#100 R\n", shown.join(" "));
    (0..VALUES.len()).for_each(|at| text += &format!("T SPEECH dial{at}\nset dial {at}\n~\n"));
    text + "S\n"
}

fn arms(op: &str, name: &str, holder: &str, dials: std::ops::Range<usize>) -> String {
    dials.map(|at| format!("when counter dial = {at} on room\n{op} {name} {}{holder}\nend\n", VALUES[at])).collect()
}

/// The keyword under which an object keeps a counter.
fn keyword(name: &str) -> Vec<u8> {
    let bits = Key::named(name.as_bytes()).bits();
    b"_sp\t".iter().copied().chain((0..16).rev().map(|at| b'a' + (bits >> (at * 4) & 15) as u8)).collect()
}

fn read(table: &mut Table) -> Vec<i32> {
    table.take("Ann> pull");
    let seen = table.seen_by("Ann");
    let values = seen.split_once('[').and_then(|(_, rest)| rest.split_once(']'));
    table.require(values.is_some(), || format!("the sword did not answer: {seen}"));
    values.unwrap_or_default().0.split(' ').map(|value| value.parse().expect("a counter is a number")).collect()
}

/// Call it on the game thread.
pub fn reads_back_whole(dice: &mut Generator, plain: bool) {
    let (first, other) = (triggers(false), triggers(true));
    let setting = format!(
        "== world\nroom 100 \"A room\"\nobj 150 \"a sword\" weapon\nobj 152 \"a sack\" container\n\
         == triggers\n{first}== triggers first\n{first}== triggers other\n{other}"
    );
    let counter_order = dice.one_in(2).then(|| [&b"b\n"[..], &dice.raw(24)].concat());
    let mut table = Table::open(&setting, &Options { plain, counter_order, ..Options::default() });
    table.take_all("player Ann in 100\nplayer Bob in 100\nitem 152 carried Ann");

    let stem =
        [keyword("a"), keyword("b"), b"_sp_c0".into(), b"_sp_c".into(), b"_sp_d".into(), b"_sp\t".into(), vec![]];
    let stem = stem[dice.below(stem.len())].clone();
    let extra = (if dice.one_in(2) { [stem, dice.raw(20)].concat() } else { stem }, dice.raw(14));
    let line = format!("item 150 carried Ann extra \"{}\" \"{}\"", extra.0.escape_ascii(), extra.1.escape_ascii());
    let place = Whereabouts::Carried("Ann".into());
    table.take_step(&line, &Step::Item { vnum: 150, place, name: None, extra: Some(extra) });

    // Whatever the damaged entry is taken to mean, it must go on meaning that.
    let mut model = read(&mut table);
    while !dice.is_spent() {
        if dice.one_in(3) {
            let upheavals = [
                "relog Ann",
                "reboot other",
                "reboot first",
                "reload other",
                "Ann> quit\nrelog Ann",
                "Ann> wield sword\nrelog Ann\nAnn> remove sword",
                "Ann> put sword sack\nreboot\nAnn> get sword sack",
                "Ann> give sword Bob\nrelog Bob\nBob> give sword Ann",
                "Ann> give sword Bob\nslay Ann by Bob\nrelog Ann\nAnn> get all corpse\nBob> give sword Ann",
                "Bob> cast 'dispel magic' Ann",
            ];
            table.take_all(upheavals[dice.below(upheavals.len())]);
        } else {
            let (adds, holder, name, dial) = (dice.one_in(2), dice.below(2), dice.below(4), dice.below(VALUES.len()));
            table.take(&format!("Ann> say dial{dial} {}{holder}{name}", if adds { "add" } else { "set" }));
            let value = &mut model[holder * NAMES.len() + name];
            *value = if adds { value.saturating_add(VALUES[dial]) } else { VALUES[dial] };
        }
        let found = read(&mut table);
        table.require(found == model, || format!("the counters are {found:?}, not {model:?}"));
    }
    table.close();
}
