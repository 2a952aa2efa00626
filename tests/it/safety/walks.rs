//! The cost of a firing does not grow with the world. Steps in lists are counted, and not time.

use studioproc::control;
use studioproc::stub::{Options, on_game_thread};

use super::generator::Table;

/// Of mobs, and of objects, that no trigger has to do with.
const BYSTANDERS: usize = 3000;

const WORLD: &str = r#"== world
room 100 "The Hall"
room 101 "The Yard"
room 103 "The Cellar"
mob 100 "a guard"
mob 101 "a crow"
mob 102 "a rat"
obj 100 "a gem"
obj 101 "a pebble"
obj 102 "a sack" container
obj 103 "a bell"
obj 104 "a wafer" food
obj 105 "a crown" flag artifact
load mob 100 in 101
load obj 103 in 101
load obj 105 in 101
"#;

/// Plays `steps` in a plain and in a full install. Gives what Ann saw, and checks that the engine took fewer steps in
/// lists than one walk has. The things that the triggers want are the oldest in the world, so each search would be a
/// whole walk.
fn play(triggers: &'static str, setting_up: String, steps: String) -> [String; 2] {
    [true, false].map(|plain| {
        let (setting_up, steps) = (setting_up.clone(), steps.clone());
        on_game_thread(move || {
            let moor =
                |room| format!("room {room} \"A Moor\"\nload mob 101 in {room} 500\nload obj 101 in {room} 500\n");
            let bystanders: String = (110..).take(BYSTANDERS / 500).map(moor).collect();
            let setting = format!("{WORLD}{bystanders}== triggers\n{triggers}");
            let mut table = Table::open(&setting, &Options { plain, ..Options::default() });
            table.take_all(&format!("player Ann in 100\nplayer Bob in 100\n{setting_up}"));
            let (before, mut seen) = (control::list_steps(), String::new());
            for step in steps.lines() {
                assert!(table.take(step), "{step}");
                seen += &table.seen_by("Ann");
            }
            let taken = control::list_steps().wrapping_sub(before) as usize;
            assert!(taken < BYSTANDERS, "{taken} steps, with plain {plain}");
            table.close();
            seen
        })
    })
}

#[test]
fn a_thousand_waiting_runs_lose_their_objects_without_a_search() {
    const TRIGGERS: &str = "#100 R\nT SPEECH go\noload 100 500 carried actor\n~\nS\n\
        #100 O\nT REPOP\nwait 20\nat 100 echo <kept>\n~\nS\n";
    const LADEN: &str = "player Dee in 100\nitem 102 carried Bob\nBob> say go\nDee> say go\nwait 5";
    let carried_off = "Bob> put all.gem sack\nDee> drop all.gem\nteleport Bob 101\nteleport Dee 103\nwait 25";
    // The host frees the things of one who leaves, and a plain install is not told.
    for (steps, kept) in [(carried_off, 1000), ("Bob> quit\nDee> quit\nwait 25", 0)] {
        for seen in play(TRIGGERS, LADEN.into(), steps.into()) {
            assert_eq!(seen.matches("<kept>").count(), kept, "{steps}");
        }
    }
}

#[test]
fn what_was_bagged_or_carried_off_is_found_without_a_search() {
    const TRIGGERS: &str = "#100 O\nT CMD nod\nwait 10\nat 100 echo <found by ${actor}>\n~\nS\n";
    let things = "item 100 carried Bob\nitem 102 carried Bob\n".into();
    let steps = "Bob> nod\n".repeat(20) + "Bob> put gem sack\nteleport Bob 101\nwait 15";
    for seen in play(TRIGGERS, things, steps) {
        assert_eq!(seen.matches("<found by Bob>").count(), 20);
    }
}

#[test]
fn no_firing_walks_the_lists_of_all_characters_and_objects() {
    const TRIGGERS: &str = "#100 R\nT SPEECH go\n\
        radd 100 n 1\nsignal ring 103 O\nmload 102\noload 104 carried actor\npurge mob 102\ndo actor eat wafer\n\
        oload 105\n~\nS\n\
        #100 M\nT HOUR any\nat 100 echo <hour ${number counter n}>\n~\nS\n\
        #102 M\nT REPOP\nemote squeaks.\n~\nS\n\
        #103 O\nT SIGNAL ring\nat 100 echo <rung>\n~\nT HOUR any\nat 100 echo <struck>\n~\nS\n\
        #104 O\nT REPOP\nset fresh 1\n~\nS\n";
    let steps = "Ann> say go\n".repeat(20) + "hour 1\nhour 2";
    for seen in play(TRIGGERS, String::new(), steps) {
        let counts = ["<rung>", "You eat", "<hour 20>", "<struck>"].map(|line| seen.matches(line).count());
        assert_eq!(counts, [20, 20, 2, 2], "{seen}");
    }
}
