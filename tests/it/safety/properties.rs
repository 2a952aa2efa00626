//! Seeded properties over generated programs and play.

use std::collections::HashSet;

use studioproc::lang::limits::{ACTIONS_PER_EVENT, DEPTH, POPULATION, RUNS_PER_INSTANCE};
use studioproc::lang::{self, AnyWorld, Kind, Role, Subject};
use studioproc::stub::{self, Entry, Options};

use super::generator::{Generator, OPENING, Program, Recipe, Table, WORLD, bytes_of, saved};
use super::in_every_host;

fn generator(seed: u64, options: &Options, recipe: Recipe) -> Generator {
    Generator::seeded(seed, Recipe { plain: options.plain, ..recipe })
}

fn seated(program: &Program, options: &Options) -> Table {
    let mut table = Table::open(&format!("{WORLD}== triggers\n{}", program.text()), options);
    table.take_all(OPENING);
    table
}

fn log_of(table: &Table) -> String {
    String::from_utf8_lossy(table.session.log()).into_owned()
}

/// How many of these deeds the hostile mode did in the last step.
fn mischief(table: &Table, deeds: &[&str]) -> usize {
    let is_one =
        |entry: &&Entry| matches!(entry, Entry::Mischief(done) if deeds.iter().any(|deed| done.starts_with(deed)));
    table.session.journal().iter().filter(is_one).count()
}

#[test]
fn the_generator_reaches_every_keyword() {
    let mut unreached: HashSet<_> = lang::keywords().map(|keyword| (keyword.role, keyword.name)).collect();
    for seed in 0..400 {
        let program = Generator::seeded(seed, Recipe::default()).game().program.text();
        lang::parse_with(program.as_bytes(), &AnyWorld, &mut |mention| {
            if let Subject::Keyword(role, name) = mention.subject {
                unreached.remove(&(role, name));
            }
        });
        if unreached.is_empty() {
            return;
        }
    }
    panic!("never generated: {unreached:?}");
}

/// The fuzzer `hostile_play` found this game, in which mischief morphs a player while their shape is being loaded.
#[test]
fn a_player_has_one_other_shape_at_a_time() {
    stub::on_game_thread(|| {
        let (&[host, seed], bytes) = include_bytes!("two-shapes.input").split_first_chunk().unwrap();
        let options = Options { plain: host % 3 == 2, hostile: Some(seed.into()), ..Options::default() };
        let game = Generator::new(bytes, Recipe { plain: options.plain, ..Recipe::default() }).game();
        let mut table = Table::open(&game.setting(), &options);
        game.play().for_each(|step| _ = table.is_crowded() || table.take(step));
        table.close();
    });
}

/// [`Table`] checks the world's lists, the engine's state and the log after every step.
#[test]
fn any_program_and_play_leave_the_world_and_the_engine_sound() {
    let games = in_every_host(120, |seed, options| {
        let game = generator(seed, options, Recipe::default()).game();
        let mut table = Table::open(&game.setting(), options);
        let written = game.program.text().lines().filter(|line| line.starts_with('#')).count();
        let skipped = log_of(&table).matches("record skipped").count();
        game.play().for_each(|step| _ = table.is_crowded() || table.take(step));
        (written, skipped, table.close())
    });
    let (mut written, mut skipped, mut loaded, mut fired, mut events) = (0, 0, 0, 0, HashSet::new());
    for (records, lost, triggers) in &games {
        let record = |label: &String| label.split(" T ").next().map(String::from);
        let ran = || triggers.iter().filter(|(_, runs)| *runs > 0).map(|(label, _)| label);
        (written, skipped) = (written + records, skipped + lost);
        loaded += triggers.iter().map(|(label, _)| record(label)).collect::<HashSet<_>>().len();
        fired += ran().map(record).collect::<HashSet<_>>().len();
        events.extend(ran().filter_map(|label| label.rsplit(' ').next()));
    }
    println!("{written} records, {skipped} skipped; {fired} of {loaded} fired");
    assert!(skipped * 10 < written && fired * 2 > loaded, "{skipped} of {written} skipped, {fired} of {loaded} fired");
    let silent = lang::keywords().filter(|keyword| keyword.role == Role::Event && !events.contains(keyword.name));
    // These two share a record, and are no events of their own.
    let silent: Vec<_> = silent.map(|keyword| keyword.name).filter(|name| !["LIKE", "ALSO"].contains(name)).collect();
    assert!(silent.is_empty(), "never fired: {silent:?}");
}

#[test]
fn privileged_commands_are_neither_run_nor_blocked() {
    const RULES: &[(&str, &str)] = &[
        ("event", "CMD any|CMD goto|CMD purge|CMD load|CMD triggers|ENTER|LEAVE|ADMIT|PULSE"),
        (
            "action",
            "block|block|do @forbidden|do actor @forbidden|do @who @forbidden|at @room do @forbidden|\
            do actor ${arg}|do actor say ${arg}|transfer @room|purge @target|lag 0.5|knockdown|do @command",
        ),
        ("command", "look|say goto 200|pull purge|@forbidden"),
        ("typist", "Cyd|Cyd|Ann"),
        ("step", "Cyd> @forbidden|Cyd> goto 100|spawn @mob in 100|item @obj carried Cyd|relog Cyd"),
    ];
    let typed = in_every_host(24, |seed, options| {
        let game = generator(seed, options, Recipe { rules: RULES, ..Recipe::default() }).game();
        let (mut table, mut typed) = (Table::open(&game.setting(), options), 0);
        for step in game.play().take(120) {
            table.take(step);
            let is_goto = |entry: &&Entry| matches!(entry, Entry::Typed(_, verb) if verb == "goto");
            typed += table.session.journal().iter().filter(is_goto).count();
        }
        table.close();
        typed
    });
    assert!(typed.iter().sum::<usize>() > typed.len(), "{typed:?}");
}

#[test]
fn one_firing_takes_at_most_four_fifths_never_kills_and_spares_staff() {
    const RULES: &[(&str, &str)] = &[
        (
            "action",
            "damage @amount@on|attack @amount@blow@blow@blow|at @room damage @amount@on|\
            attack @amount type @type scope room|damage @amount on players|echo @text",
        ),
        ("hits", "1|2|4|5|6|7|39|100|1000|1999999999"),
        ("owner", "110 M|112 M|150 O|158 O|100 R"),
    ];
    const PEOPLE: [&str; 6] = ["Ann", "Bob", "Cyd", "guard", "rat", "priest"];
    let capped = in_every_host(240, |seed, options| {
        let mut dice = generator(seed, options, Recipe { rules: RULES, ..Recipe::default() });
        let (owner, mut lines) = (dice.expand("@owner"), vec!["T CMD nod".to_owned(), "once".into()]);
        let kind = Kind::from_letter(owner.as_bytes()[4]).unwrap();
        (0..2).for_each(|_| dice.statements(&mut lines, 0));
        let Some(trigger) = dice.mended(kind, lines) else { return 0 };
        // A second sword would be a second firing.
        let mut table = Table::open(&format!("{WORLD}== triggers\n#{owner}\n{trigger}S\n"), options);
        table.take_all(&OPENING.replace("item 150 worn guard\n", ""));
        PEOPLE.iter().for_each(|name| _ = table.take(&dice.expand(&format!("hp {name} @hits"))));
        let health =
            |table: &Table| PEOPLE.map(|name| table.session.mud().character(table.id(name)).map(|ch| ch.hit_points));
        let before = health(&table);
        table.take(&dice.expand("@player> nod"));
        let mut capped = 0;
        if mischief(&table, &["kills", "extracts", "nukes", "morphs"]) == 0 {
            for ((name, before), after) in PEOPLE.into_iter().zip(before).zip(health(&table)) {
                let (before, after) = (i64::from(before.unwrap()), after.map_or(0, i64::from));
                let least = if name == "Cyd" { before } else { before - before * 4 / 5 };
                table.require(after >= least, || format!("{name} went from {before} to {after} hit points"));
                capped += usize::from(after == least && least < before);
            }
        }
        let seen = table.seen_by("Cyd");
        // To the host, staff in another shape are a mob like any other.
        let spared =
            !seen.contains("wracked") && !seen.contains("strikes you") || mischief(&table, &["morphs Cyd"]) > 0;
        table.require(spared, || format!("staff saw {seen}"));
        table.close();
        capped
    });
    assert!(capped.iter().sum::<usize>() > capped.len() / 2, "few firings reached the cap");
}

/// Each level of a chain shows itself and sets off the next, at once or later.
#[test]
fn nesting_stops_at_depth_four_even_across_waits() {
    const RULES: &[(&str, &str)] =
        &[("pause", "silent|wait 0.25|wait 1"), ("reach", " room| zone| 100 R| 110 M"), ("prefix", "|at 100 ")];
    let deepest = in_every_host(32, |seed, options| {
        let mut dice = generator(seed, options, Recipe { rules: RULES, ..Recipe::default() });
        let mut program = Program::default();
        program.add(Kind::Room, "100", "T CMD nod\nzecho <1>\nsignal s2 room\n~\n");
        for (kind, vnum) in [(Kind::Room, "100"), (Kind::Mob, "110")] {
            for level in 2..9 {
                let next = level + 1;
                let trigger =
                    format!("T SIGNAL s{level}\n@pause\nzecho <{level}>\n@prefix\u{20}signal s{next}@reach\n~\n");
                program.add(kind, vnum, &dice.expand(&trigger));
            }
        }
        let mut table = seated(&program, options);
        let mut seen = String::new();
        for step in ["Ann> nod", "wait 10"] {
            table.take(step);
            seen += &table.seen_by("Cyd");
        }
        let deepest = (1..9).rfind(|level| seen.contains(&format!("<{level}>"))).unwrap_or(0);
        let exact = options.hostile.is_none();
        table.require(deepest == DEPTH || !exact && deepest < DEPTH, || format!("the chain reached level {deepest}"));
        table.close();
        deepest
    });
    assert_eq!(deepest.iter().max(), Some(&4));
}

#[test]
fn a_trigger_never_fires_inside_itself() {
    in_every_host(8, |seed, options| {
        let again =
            ["signal ping", "signal ping room", "signal ping zone", "at 100 signal ping 100 R"][seed as usize / 2 % 4];
        let mut program = Program::default();
        program.add(Kind::Room, "100", &format!("T CMD nod\nsignal ping\n~\nT SIGNAL ping\nzecho <in>\n{again}\n~\n"));
        let mut table = seated(&program, options);
        table.take("Ann> nod");
        let times = table.seen_by("Cyd").matches("<in>").count();
        table.require(times == 1 || times == 0 && table.was_disturbed(), || format!("it fired {times} times"));
        table.close();
    });
}

#[test]
fn one_event_runs_at_most_ten_thousand_actions_and_says_so_once() {
    in_every_host(4, |seed, options| {
        let mut dice = generator(seed, options, Recipe::default());
        let mut program = Program::default();
        for (header, next) in [("CMD nod", "a"), ("SIGNAL a", "b"), ("SIGNAL b", "c"), ("SIGNAL c", "d")] {
            let pairs = format!("add done 1\nsignal {next} zone\n").repeat(12);
            program.add(Kind::Room, "100", &format!("T {header}\n{pairs}~\n"));
        }
        program.add(Kind::Room, "100", "T CMD bow\nsend actor [${counter done}]\nset done 0\n~\n");
        let mut table = seated(&program, options);
        let mut uncleared = 0;
        for _ in 0..2 {
            table.take_all(&dice.expand("@player> nod\nCyd> bow"));
            let seen = table.seen_by("Cyd");
            let done: u32 = seen.split(['[', ']']).nth(1).map_or(0, |count| count.parse().unwrap());
            // Every other action adds one. Mischief may have kept the last round's count from being cleared.
            let most = ACTIONS_PER_EVENT / 2 + u32::from(DEPTH);
            let bounds = if options.hostile.is_none() { 4900..=most } else { 0..=most + uncleared };
            table.require(bounds.contains(&done), || format!("one event added {done} times"));
            uncleared = if table.was_disturbed() { most } else { 0 };
        }
        let lines = log_of(&table).matches("limit of 10000 actions").count();
        table.require((1..=usize::from(DEPTH)).contains(&lines), || log_of(&table));
        table.close();
    });
}

#[test]
fn triggers_load_at_most_five_hundred_of_a_vnum() {
    /// A line, and how many are in the place that it fills.
    type Load = (&'static str, fn(&Table) -> i32);
    fn objects(table: &Table, vnum: i32, room: Option<i32>) -> i32 {
        table.session.mud().count(stub::Kind::Object, vnum, room)
    }
    const LOADS: [Load; 5] = [
        ("mload 113 200", |table| table.session.mud().count(stub::Kind::Mob, 113, None)),
        ("oload 153 200", |table| objects(table, 153, Some(100))),
        ("oload 153 200 carried actor", |table| table.session.mud().count_held(table.id("Cyd"), 153)),
        ("oload 153 499 carried actor\ngive 153", |table| table.session.mud().count_held(table.id("Cyd"), 153)),
        ("oload 153 200 inside 152", |table| {
            let lying: i32 = [0, 100, 101].map(|room| objects(table, 153, Some(room))).iter().sum();
            objects(table, 153, None) - lying - table.session.mud().count_held(table.id("Cyd"), 153)
        }),
    ];
    let games = in_every_host(20, |seed, options| {
        let (line, count) = LOADS[seed as usize / 4 % LOADS.len()];
        let world = "== world\nroom 100 \"Here\"\nroom 101 \"There\"\nmob 113 \"a rat\"\n\
            obj 152 \"a sack\" container\nobj 153 \"a key\"\nload obj 152 in 100\n\
            mob 114 \"a bystander, who draws the mischief away\" paralysed\nload mob 114 in 101 60\n";
        let mut table = Table::open(&format!("{world}== triggers\n#100 R\nT CMD nod\n{line}\n~\nS\n"), options);
        table.take("player Cyd in 100 staff level 62");
        let mut times_full = 0;
        for _ in 0..12 {
            if table.session.mud().character(table.id("Cyd")).is_none_or(|cyd| cyd.room != 100) {
                table.take_all("relog Cyd\nteleport Cyd 100");
            }
            let before = count(&table);
            table.take("Cyd> nod");
            let after = count(&table);
            // Mischief may bring one more, or a twin. A whole pile comes only with somebody's command, death or exit.
            let most = before.max(POPULATION) + mischief(&table, &["moves", "frees"]) as i32;
            let holds = after <= most || mischief(&table, &["commands Cyd", "kills Cyd", "extracts Cyd"]) > 0;
            table.require(holds, || format!("`{line}` took {before} to {after}"));
            times_full += usize::from(after >= POPULATION);
        }
        table.require(options.hostile.is_some() || count(&table) == POPULATION, || format!("`{line}` stops short"));
        table.close();
        (line, options.hostile.is_some() && times_full > 1)
    });
    for (line, _) in LOADS {
        assert!(games.contains(&(line, true)), "`{line}` never met its limit in a hostile game");
    }
}

#[test]
fn at_most_sixty_four_runs_wait_on_an_instance_and_none_outlives_it() {
    stub::on_game_thread(|| {
        for (ending, resumed) in [("wait 1", RUNS_PER_INSTANCE), ("slay guard by Ann\nspawn 110 in 100", 0)] {
            let mut program = Program::default();
            program.add(Kind::Mob, "110", "T CMD nod\nwait 60\nzecho <late>\n~\n");
            let mut table = seated(&program, &Options::default());
            table.take_all(&format!("{}{ending}\nwait 100", "Ann> nod\n".repeat(100)));
            assert_eq!(table.seen_by("Cyd").matches("<late>").count(), resumed);
            assert_eq!(log_of(&table).matches("already wait").count(), 1);
            table.close();
        }
    });
}

/// A room keeps the books of its own activity, while anything at all goes on around it.
#[test]
fn each_start_ends_in_one_finish_or_one_cancel() {
    const BOOKS: &str = "T START toil\nadd started 1\n~\nT FINISH toil\nadd finished 1\n~\n\
        T CANCEL toil\nadd cancelled 1\n~\nT SPEECH audit\nset audited 1\n~\n";
    const RULES: &[(&str, &str)] = &[("activity", "dig|chant"), ("ages", "12"), ("forbidden", "goto @room|purge @npc")];
    let books = in_every_host(48, |seed, options| {
        let recipe =
            Recipe { without: &["reload", "reboot", "LIKE", "ALSO", "LOGIN"], rules: RULES, ..Recipe::default() };
        let mut dice = generator(seed, options, recipe);
        let plan = dice.expand(if options.plain { "work 1\n" } else { "@property\n@property\n" });
        let plan = dice.mended(Kind::Room, format!("T ACTIVITY toil\n{plan}").lines().map(String::from).collect());
        let orders = dice.expand(
            "T CMD any\nbegin toil@on\n~\nT ENTER\nbegin toil\n~\nT START toil\nchance 30\nbegin toil on players\n~\n\
             T TURN toil\nchance 30\ncancel@on\n~\nT CANCEL toil\nchance 30\nbegin toil\n~\n\
             T FINISH toil\nchance 30\nbegin toil on group\n~\n",
        );
        let orders = orders.replace("victim", "group");
        let mut game = dice.game();
        game.program.prepend(Kind::Room, "100", &format!("{BOOKS}{}{orders}", plan.unwrap()));
        game.other = Program::default();
        game.other.add(Kind::Room, "100", BOOKS);
        let mut table = Table::open(&game.setting(), options);
        game.play().take(130).for_each(|step| _ = table.take(step));
        // Whoever is still at work dies, and so does whomever the last waiting runs load.
        table.take("reload other");
        for _ in 0..8 {
            table.take_all("wait 13\nrelog Ann\nrelog Bob\nrelog Cyd\nrelog Zed");
            for (room, mob) in
                [0, 100, 101, 102, 103, 200].into_iter().flat_map(|room| (110..115).map(move |mob| (room, mob)))
            {
                while table.session.mud().count(stub::Kind::Mob, mob, Some(room)) > 0 {
                    table.take_all(&format!("name mob {mob} in {room} as doomed\nhp doomed 0"));
                }
            }
        }
        let mut seen = String::new();
        for auditor in (0..20).map(|n| format!("Auditor{n}")) {
            table.take_all(&format!("player {auditor} in 100 staff level 62\n{auditor}> triggers counters 100 R"));
            seen = table.seen_by(&auditor);
            if !table.was_disturbed() {
                break;
            }
        }
        let counter = |name: &str| -> u32 {
            let line = seen.lines().find(|line| line.contains(name));
            line.and_then(|line| line.split(' ').find_map(|word| word.parse().ok())).unwrap_or(0)
        };
        let books = ["started", "finished", "cancelled"].map(counter);
        table.require(books[0] == books[1] + books[2], || format!("the books do not balance: {seen}"));
        table.close();
        books
    });
    for column in 0..3 {
        assert!(books.iter().map(|entry| entry[column]).sum::<u32>() > books.len() as u32, "{books:?}");
    }
}

/// Every deed and walk is refused, by triggers that also do anything but make, hand over or destroy things.
/// An object that moves itself may leave its holder, but reaches nobody's hands and is neither lost nor doubled.
#[test]
fn a_refused_deed_makes_and_loses_no_item_or_coin() {
    const WITHOUT: &[&str] = &[
        "oload",
        "give",
        "take",
        "purge",
        "become",
        "timer",
        "adjust",
        "mload",
        "do",
        "cast",
        "attack",
        "engage",
        "hunt",
        "wait",
        "stop",
        "lag",
        "affect",
        "knockdown",
        "damage",
        "equip",
        "unequip",
        "swing",
        "stun",
        "charm",
        "die",
    ];
    const RULES: &[(&str, &str)] = &[
        ("target", "@who"),
        (
            "grab",
            "get @thing|get all sack|drop @thing|dr @thing|give @thing @anyone|wear @thing|wield sword|\
            remove @thing|eat loaf|quaff loaf|take @thing",
        ),
        ("verb", "get|drop|give|wear|wield|remove|eat|quaff|take"),
    ];
    const PEOPLE: [&str; 6] = ["Ann", "Bob", "Cyd", "guard", "rat", "priest"];
    let games = in_every_host(32, |seed, options| {
        let mut dice =
            Generator::new(&bytes_of(seed, 12_000), Recipe { plain: options.plain, without: WITHOUT, rules: RULES });
        let (mut program, mut movers) = (Program::default(), HashSet::new());
        let hooked = ["GET", "DROP", "OFFER", "WEAR", "REMOVE", "CONSUME"].map(|event| (Kind::Obj, event));
        let vetoes: Vec<_> = match options.plain {
            true => ["100", "101", "102", "103", "200"].map(|room| (room.to_owned(), (Kind::Room, "CMD any"))).into(),
            false => (150..159).flat_map(|vnum| hooked.map(|veto| (vnum.to_string(), veto))).collect(),
        };
        for (vnum, (kind, event)) in vetoes {
            let mut lines = vec![format!("T {event}")];
            dice.statements(&mut lines, 1);
            if kind == Kind::Obj && dice.one_in(3) {
                lines.push(dice.expand("move self @where"));
            }
            lines.push("block".into());
            // An object that moves itself to somebody is handed over, as `give` would do.
            let trigger = dice
                .mended(kind, lines)
                .filter(|trigger| !trigger.contains("move self to "))
                .filter(|trigger| trigger.ends_with("\nblock\n~\n") && !trigger.contains("oneof"));
            if trigger.as_ref().is_some_and(|trigger| trigger.contains("move self")) {
                movers.insert(vnum.parse::<i32>().unwrap());
            }
            program.add(kind, &vnum, &trigger.unwrap_or(format!("T {event}\nblock\n~\n")));
        }
        let mut table = seated(&program, options);
        let stock = |table: &Table| {
            let mud = table.session.mud();
            let counts: Vec<_> = (150..159).map(|vnum| mud.count(stub::Kind::Object, vnum, None)).collect();
            (mud.totals().objects, mud.totals().coins, counts)
        };
        let holdings = |table: &Table| {
            let mud = table.session.mud();
            let of = |vnum, id| (mud.count_held(id, vnum) - mud.count_worn(id, vnum), mud.count_worn(id, vnum));
            (150..159).flat_map(|vnum| PEOPLE.map(|name| (vnum, name, of(vnum, table.id(name))))).collect::<Vec<_>>()
        };
        let (mut judged, mut escapes) = (0, 0);
        for _ in 0..60 {
            let (stocked, held) = (stock(&table), holdings(&table));
            table.take(&dice.expand("@player> @grab"));
            // Mischief may have loaded twins or corpses, which have no veto.
            if table.was_disturbed() {
                break;
            }
            table.require(stock(&table) == stocked, || format!("{stocked:?} became {:?}", stock(&table)));
            for ((vnum, name, before), (.., after)) in held.into_iter().zip(holdings(&table)) {
                let escaped = after != before && movers.contains(&vnum) && after.0 <= before.0 && after.1 <= before.1;
                table.require(after == before || escaped, || format!("{name} had {before:?} of {vnum}, now {after:?}"));
                escapes += usize::from(escaped);
            }
            judged += 1;
        }
        table.close();
        (judged, escapes)
    });
    assert!(games.iter().map(|game| game.0).sum::<usize>() >= games.len() * 30);
    assert!(games.iter().map(|game| game.1).sum::<usize>() >= games.len() / 8, "few objects moved themselves");
}

#[test]
fn saved_state_reads_back_whole() {
    in_every_host(24, |seed, options| {
        saved::reads_back_whole(&mut Generator::new(&bytes_of(seed, 200), Recipe::default()), options.plain);
    });
}
