//! The game's rules, as properties of generated programs and play.

use studioproc::control;
use studioproc::lang::{Event, Kind};
use studioproc::scenario::Step;
use studioproc::stub::Entry;

use super::generator::{Generator, OPENING, Recipe, Table};
use super::in_every_host;

/// Whether an expectation holds now. It is not a step of the game.
fn is_so(table: &mut Table, claim: &str) -> bool {
    table.session.apply(&Step::parse(format!("expect {claim}").as_bytes()).unwrap()).is_ok()
}

/// What the hostile mode did in the last step, which a scenario does not show.
fn story(table: &Table) -> String {
    let mischief = |entry: &Entry| if let Entry::Mischief(deed) = entry { Some(format!("; it {deed}")) } else { None };
    table.session.journal().iter().filter_map(mischief).collect()
}

/// Zed is at war with the others, Ivy is invisible, and Cyd is hidden staff, all through the game.
#[test]
fn nobody_reads_a_name_that_the_host_would_hide_from_them() {
    const CAST: &str = "player Zed in 100 hp 300 hits 5 side evil race troll\nplayer Ivy in 100 hp 300 invisible";
    const RULES: &[(&str, &str)] = &[
        ("text", "<@named>|<@named> <@named>|@named &+r<@named>&n @piece"),
        ("named", "$n|$n|$n|$m|$N|${@one}|${@one}|${random}|${actor}"),
        // What a player types may be quoted, so typed names are in capitals.
        ("typed", "ANN|BOB|IVY|ZED|@npc|@npc"),
        ("typist", "Ann|Bob|Ivy|Ivy|Zed|Zed|Cyd"),
        ("player", "Ann|Bob|Ivy|Zed"),
        ("said", "hello|open sesame|hello lever"),
        (
            "command",
            "look|pull lever|pull @typed|say @said|say @said|emote bows|bow|xyzzy @typed|east|west|north|south|up|down|\
            enter gate|flee|stand|close north|open north|get @thing|drop @thing|give @thing @typed|wear @thing|\
            remove @thing|give 5 copper @npc|kill @npc|kill @typed|cast 'fireball' @typed|cast 'heal'|search",
        ),
        ("deed", "Ann> pull lever|Ivy> say hello|Zed> say hello|teleport Ivy 100|teleport Zed 100"),
        ("forbidden", "look"),
        ("spell", "armor|curse|haste"),
        ("aff", "blind"),
        ("upset", "morph @player @mob|@player> return|set @player linkdead|unset @player linkdead|@pet"),
        ("pet", "spawn @mob in 100 as rat pet @player\nrat> @command"),
    ];
    const SECRETS: [(&str, &[&str]); 4] = [
        ("Ann", &["Zed", "Ivy", "Cyd"]),
        ("Bob", &["Zed", "Ivy", "Cyd"]),
        ("Ivy", &["Zed", "Cyd"]),
        ("Zed", &["Ann", "Bob", "Ivy", "Cyd"]),
    ];
    const STAND_INS: [&str; 5] = ["<someone>", "<a troll>", "<a human>", "<a red shape>", "<ann>"];
    let games = in_every_host(60, |seed, options| {
        let game = Generator::seeded(seed, Recipe { plain: options.plain, without: &[], rules: RULES }).game();
        let mut table = Table::open(&game.setting(), options);
        let (mut read, mut ivy_was_seen) = ([0; STAND_INS.len()], false);
        let opening = OPENING.replace("staff level 62", "staff level 62 hidden");
        for step in CAST.lines().chain(opening.lines()).chain(game.steps.iter().flat_map(|step| step.lines())) {
            if table.is_crowded() {
                break;
            }
            table.take(step);
            // A run that waits may rightly remember somebody who was seen.
            ivy_was_seen |= is_so(&mut table, "Ivy alive") && !is_so(&mut table, "Ivy is invisible");
            for (reader, names) in SECRETS.into_iter().filter(|(name, _)| table.session.character(name).is_ok()) {
                let seen = table.seen_by(reader);
                for name in names.iter().filter(|&&name| name != "Ivy" || !ivy_was_seen || reader == "Zed") {
                    // The host itself names a corpse, and one who has just died to whoever looks at the room.
                    let leak = seen.lines().find(|&line| {
                        line != format!("{name} lies dead here.")
                            && line.replace(&format!("corpse of {name}"), "").contains(name)
                    });
                    table.require(leak.is_none(), || format!("{reader} read {leak:?}{}", story(&table)));
                }
                for (count, stand_in) in read.iter_mut().zip(STAND_INS) {
                    *count += seen.to_lowercase().matches(stand_in).count();
                }
            }
        }
        table.close();
        read
    });
    for (nth, stand_in) in STAND_INS.into_iter().enumerate() {
        assert!(games.iter().any(|read| read[nth] > 0), "no trigger ever printed {stand_in}");
    }
}

/// Bob and a watchman are now and then helpless. The watchman has generated triggers, and two benches count
/// the work that each of them does.
#[test]
fn nobody_acts_or_notices_while_helpless() {
    const WATCHMAN: i32 = 190;
    const BENCHES: [i32; 2] = [191, 192];
    const WORLD: &str = "mob 190 \"a watchman\" level 8 hp 5000 sex m\n\
        obj 191 \"a bench\" fixed\nobj 192 \"a bench\" fixed\nload obj 191 in 100\nload obj 192 in 100\n";
    const NOTICING: [Event; 9] = [
        Event::Speech,
        Event::Ask,
        Event::Act,
        Event::Verb,
        Event::Door,
        Event::Enter,
        Event::Leave,
        Event::Admit,
        Event::Barrier,
    ];
    const RULES: &[(&str, &str)] = &[
        ("mob", "190|190|190|110|111"),
        ("gate", "silent|if @test|chance @percent"),
        ("forbidden", "look"),
        ("typist", "Ann|Ann|Bob"),
        ("rarely", "score"),
        ("upset", "Bob> xyzzy|Bob> xyzzy|Ann> xyzzy|Ann> ask watchman hello|teleport Ann 100\nAnn> say hello|tick"),
    ];
    // Each of these would make another watchman, or set the counts back.
    const WITHOUT: &[&str] = &["mload", "become", "spawn", "reload", "reboot", "LIKE", "ALSO"];
    let games = in_every_host(48, |seed, options| {
        let mut dice = Generator::seeded(seed, Recipe { plain: options.plain, without: WITHOUT, rules: RULES });
        let mut game = dice.game();
        game.program.prepend(Kind::Mob, "190", "T PULSE\nsay All is well.\n~\nT SPEECH *\nsay Who goes there?\n~\n");
        for (bench, worker, test) in [("191", "mob 190", "vnum 190"), ("192", "players", "level = 7")] {
            let counted =
                ["START", "TURN", "FINISH"].map(|event| format!("T {event} toil\nif {test}\nadd toil 1\n~\n"));
            let orders = format!("T ACTIVITY toil\nwork 3\n~\nT CMD any\nbegin toil on {worker}\n~\n");
            game.program.add(Kind::Obj, bench, &(orders + &counted.concat()));
        }
        let mut table =
            Table::open(&game.setting().replacen("== triggers", &format!("{WORLD}== triggers"), 1), options);
        table.take_all(&OPENING.replace("player Bob in 100", "player Bob in 100 level 7"));
        let runs = |counts: &dyn Fn(i32, Event) -> bool| -> u64 {
            control::coverage().iter().filter(|ran| counts(ran.vnum, ran.event)).map(|ran| ran.runs).sum()
        };
        let work = |bench, vnum, event| vnum == bench && !matches!(event, Event::Cmd | Event::Activity);
        let watchmans =
            || runs(&|vnum, event| vnum == WATCHMAN && NOTICING.contains(&event) || work(BENCHES[0], vnum, event));
        let (bobs, verbs) =
            (|| runs(&|vnum, event| work(BENCHES[1], vnum, event)), || runs(&|_, event| event == Event::Verb));
        // How many steps each spent helpless, and in how many they acted while they were not.
        let mut tally = [0; 4];
        let states = ["paralysed", "unconscious", "bound", "asleep"];
        for (nth, step) in game.steps.iter().flat_map(|step| step.lines()).enumerate() {
            let state = states[(nth / 24 + seed as usize / 4) % states.len()];
            if nth % 12 == 0 {
                if table.session.mud().count(studioproc::stub::Kind::Mob, WATCHMAN, None) == 0 {
                    table.take("spawn 190 in 100 as watchman");
                }
                let change = if nth % 24 == 0 { "set" } else { "unset" };
                for who in ["watchman", "Bob"] {
                    table.take_all(&format!("teleport {who} 100\n{change} {who} {state}"));
                }
            }
            let claim = if state == "asleep" { "position sleeping".into() } else { format!("is {state}") };
            // If mischief has changed Bob's shape, his state is the shape's, and his own body is free to work.
            let helpless = |table: &mut Table| {
                let in_own_shape = table.session.mud().character(table.id("Bob")).is_some_and(|bob| bob.vnum.is_none());
                [is_so(table, &format!("watchman {claim}")), in_own_shape && is_so(table, &format!("Bob {claim}"))]
            };
            let (was_helpless, before) = (helpless(&mut table), [watchmans(), bobs(), verbs()]);
            table.take(step);
            let (is_helpless, after) = (helpless(&mut table), [watchmans(), bobs(), verbs()]);
            // Mischief may give a player his shape.
            let is_alone = table.session.mud().count(studioproc::stub::Kind::Mob, WATCHMAN, None) == 1;
            let spoke = is_alone
                && !table.was_disturbed()
                && ["Ann", "Cyd"].iter().any(|reader| table.seen_by(reader).contains("A watchman says"));
            let used_a_verb = step.starts_with("Bob> xyzzy") && after[2] > before[2] && !table.was_disturbed();
            let acted = [after[0] > before[0] || spoke, after[1] > before[1] || used_a_verb];
            for (nth, who) in ["the watchman", "Bob"].into_iter().enumerate() {
                // Mischief may wake a sleeper and send them back to sleep within one step.
                let helpless = was_helpless[nth] && is_helpless[nth] && !(state == "asleep" && table.was_disturbed());
                table.require(!(helpless && acted[nth]), || {
                    format!("{who} acted while {state}: {before:?} {after:?}{}", story(&table))
                });
                tally[nth] += usize::from(helpless);
                tally[nth + 2] += usize::from(acted[nth]);
            }
        }
        table.close();
        tally
    });
    for column in 0..4 {
        assert!(games.iter().map(|tally| tally[column]).sum::<usize>() > games.len(), "{games:?}");
    }
}
