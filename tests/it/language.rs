//! The parser: its messages, the spellings that it takes, and its limits.

use insta::assert_snapshot;
use studioproc::area::Checkout;
use studioproc::lang::*;

use crate::hamlet::{Hamlet, as_on_windows};

fn mud() -> Checkout {
    Checkout::open(&Hamlet::original()).unwrap()
}

/// `; ` stands for a line break.
fn read(text: &str) -> Parsed {
    parse(text.replace("; ", "\n").as_bytes(), &mud())
}

/// In the warden's SPEECH, unless the lines bring their own `T` or header.
fn record(lines: &str) -> String {
    match lines.as_bytes()[0] {
        b'#' => format!("{lines}; ~; S"),
        b'T' => format!("#110 M; {lines}; ~; S"),
        _ => format!("#110 M; T SPEECH hi; {lines}; ~; S"),
    }
}

fn messages(text: &str) -> Vec<String> {
    read(text).diagnostics.iter().map(|found| format!("{}: {}", found.line, found.message)).collect()
}

/// Each case must be refused with one message, shown here with the words that it underlines.
fn refusals(cases: &[&str]) -> String {
    let refusal = |case: &&str| {
        let text = record(case);
        let parsed = read(&text);
        let [found] = &parsed.diagnostics[..] else { panic!("{case}: {:?}", parsed.diagnostics) };
        assert!(parsed.program.records.is_empty() && parsed.errors == 1, "{case}");
        let word = &text.split("; ").nth(found.line as usize - 1).unwrap()[found.span.clone()];
        let suggestion = found.suggestion.as_ref().map_or(String::new(), |word| format!(" -> {word}"));
        format!("{case}\n    [{word}] {}{suggestion}\n", found.message)
    };
    cases.iter().map(refusal).collect()
}

fn trigger(lines: &str) -> std::rc::Rc<Trigger> {
    let parsed = read(&record(lines));
    assert_eq!(parsed.diagnostics, [], "{lines}");
    parsed.program.records[0].triggers[0].clone()
}

fn op(line: &str) -> Op {
    trigger(line).steps[0].op.clone()
}

#[test]
fn a_typo_is_refused_with_the_nearest_word() {
    assert_snapshot!(refusals(&[
        "attack 1d6 type frie",
        "attack 1d6 scope rom",
        "exit 100 north state lokced",
        "exit 100 north to nnoe",
        "affect fire 2 save spel",
        "if ispc on slef; say a",
        "T DAMAGED spel; say a",
        "#100 R; T HOUR 99; echo a",
        "if level > fifty; say a",
        "if sex x; say a",
        "set n",
        "sya hello",
        "T SPEACH hi; say a",
        "cast 'fire sheild'",
        "mload\u{a0}112",
        "cast \u{2018}fire\u{2019}",
    ]));
}

#[test]
fn what_cannot_work_is_refused_with_the_reason() {
    assert_snapshot!(refusals(&[
        "purge item",
        "send opponent of enemies Hello",
        "send opponent of master of actor Hello",
        "send opponent of mob 112 Hello",
        "send random of actor Hello",
        "send random Hello; send random of enemies Hello",
        "purge contents of floor",
        "T DEATH; die",
        "#150 O; T PULSE; die",
        "flag artifact on on floor",
        "alter dice 101 on floor",
        "send victim Hello",
        "echo ${item}",
        "wait 1; block",
        "when ispc; wait 1; end; scale 50",
        "say ${nobody}",
        "say ${counter.age}",
        "say ${actor",
        "say ${players}",
        "do ${arg}",
        "when ispc; say a",
        "say a; end",
        "say a; else; say b",
        "pick; say a; end",
        "when ispc and staff or light; say a; end",
        "say a; if ispc",
        "purge; say a",
        "T DEATH; purge",
        "#100 R; T ENTER; purge",
        "T GET; block",
        "T VERB smile; say a",
        "begin dig",
        "#150 O; T HIT; itemability 7",
    ]));
}

#[test]
fn numbers_that_would_overflow_are_refused() {
    assert_snapshot!(refusals(&[
        "add n 99999999999",
        "heal 99999999999999999999999",
        "attack 1d6 cd 999999999999",
        "damage 101d6",
        "damage 1d6+99999999999",
        "oneof 99999999999; say a",
        "oneof 1; say a",
        "mload 112 501",
    ]));
}

#[test]
fn endings_mean_what_they_say() {
    let on_actor = Counter { key: Key::named(b"x"), on: Target::Who(Who::Actor) };
    assert_eq!(trigger("damage 1d6-2").formulas[0].first, Origin::Dice { count: 1, sides: 6, bonus: -2 });
    assert_eq!(op("purge actor"), Op::Purge { target: Target::Who(Who::Actor), spill: false });
    assert_eq!(op("set x 1 on actor"), Op::Set(on_actor, Value::Fixed(1)));
    assert!(
        matches!(trigger("if counter x = 1 on actor; say a").conditions[0].check, Check::Counter(c, _) if c == on_actor)
    );
    assert_eq!(op("mload 112 3"), Op::LoadMob { vnum: Value::Fixed(112), count: Value::Fixed(3) });
    assert_eq!(trigger("heal 10%").formulas[0].share(), Some(10));
    assert!(
        matches!(op("affect fire 30s"), Op::Affect(affect) if affect.in_pulses && affect.duration == Value::Fixed(120))
    );
}

#[test]
fn an_exact_name_beats_an_earlier_one_that_starts_with_it() {
    let spell = |line| if let Op::Cast(cast) = op(line) { cast.spell } else { 0 };
    assert_eq!(["cast 'fire'", "cast 'fir'", "cast 'FIRE S'"].map(spell), [2, 1, 1]);
}

#[test]
fn harmless_legacy_spellings_load() {
    assert_eq!(trigger("chance 30%; say a").chance, Some(Odds { wins: Value::Fixed(30), out_of: 100 }));
    assert_eq!(trigger("if hp < 50%; say a").conditions, trigger("if hp < 50; say a").conditions);
    assert_eq!(trigger("T HPBELOW 50%; say a").filter, Filter::Below(50));
    assert_eq!(trigger("T PULSE; say a").filter, Filter::Every(1));
    assert_eq!(trigger("if carrying 99999; say a").conditions.len(), 1);
    assert!(matches!(op("oneof 2000000000; say a; say b"), Op::Pick(choices, _) if choices.len() == 2));
    let refused = read(&record("do shutdown"));
    assert_eq!((refused.program.records.len(), refused.diagnostics[0].problem), (1, Problem::Warning));
}

#[test]
fn a_bad_record_costs_no_other() {
    for (bad, wanted) in [
        ("#111 M; T DEATH; block; S", &["2: this trigger is not ended by ~"][..]),
        ("#111 M; T DEATH; block; ~", &["1: this record is not ended by S"]),
        ("#111 M; S", &["1: this record has no triggers"]),
        ("#111 M; T DEATH; ~; S", &["2: this trigger has no actions"]),
        ("#999 M; T DEATH; block; ~; S", &["1: there is no mob with vnum 999"]),
        ("#111 X; T DEATH; block; ~; S", &["1: unknown record letter 'X' (one of: M O R)"]),
        ("stray; words", &["1: expected a record header such as #5100 M, found 'stray'"]),
        (
            "#111 M; T DEATH; mload 1; mload 2; ~; S",
            &["3: there is no mob with vnum 1", "4: there is no mob with vnum 2"],
        ),
    ] {
        let text = format!("{bad}; {}", record("say a"));
        assert_eq!(messages(&text), wanted);
        assert_eq!(read(&text).program.records.iter().map(|record| record.vnum).collect::<Vec<_>>(), [110], "{bad}");
    }
}

#[test]
fn the_first_record_for_a_vnum_wins() {
    let text = format!("{}; {}", record("say a"), record("say b"));
    assert_eq!(messages(&text), ["6: duplicate record: line 1 already has the triggers of this mob"]);
    assert_eq!(read(&text).program.records.iter().map(|record| record.line).collect::<Vec<_>>(), [1]);
}

#[test]
fn a_missing_hook_skips_the_record_and_is_named() {
    let parsed = read(&record("#150 O; T GET; block"));
    assert_eq!((parsed.program.records.len(), parsed.diagnostics[0].problem), (0, Problem::MissingHook(Hook::Get)));
}

#[test]
fn each_cap_takes_its_limit_and_refuses_one_more() {
    let capped = |limit: usize, build: fn(usize) -> String, message: &str| {
        assert_eq!(messages(&record(&build(limit))), [""; 0]);
        let over = messages(&record(&build(limit + 1)));
        assert!(matches!(&over[..], [only] if only.contains(message)), "{over:?}");
    };
    capped(limits::TRIGGERS, |n| vec!["T DEATH; block"; n].join("; ~; "), "at most 32 triggers");
    capped(limits::CONDITIONS, |n| "if ispc; ".repeat(n) + "block", "at most 8 'if' lines");
    capped(limits::ACTIONS, |n| vec!["say a"; n].join("; "), "at most 200 actions");
    capped(limits::BLOCK_DEPTH, |n| "when ispc; ".repeat(n) + "block" + &"; end".repeat(n), "nest at most 4 deep");
    capped(limits::LINE_BYTES, |n| format!("echo {}", "a".repeat(n - 5)), "longer than 8190 bytes");
    capped(limits::COMMAND_BYTES, |n| format!("do say {}", "a".repeat(n - 4)), "at most 1000 bytes");
    let flood = read(&record(&vec!["bogus"; 1200].join("; ")));
    assert_eq!((flood.diagnostics.len(), flood.omitted, flood.errors), (limits::DIAGNOSTICS, 200, 1200));
}

#[test]
fn like_borrows_triggers_from_anywhere_in_the_file() {
    let parsed =
        read("#110 M; T DEATH; block; ~; T LIKE 111; ~; S; #111 M; T LIKE 112; ~; S; #112 M; T FIGHT; block; ~; S");
    let events: Vec<_> = parsed.program.records[0].triggers.iter().map(|trigger| trigger.event).collect();
    assert_eq!((events, parsed.errors), (vec![Event::Death, Event::Fight], 0));
    assert_eq!(messages(&record("T LIKE 111")), ["2: LIKE needs a record #111 M that loads"]);
    assert_eq!(messages(&record("T LIKE 111; say a")), ["3: a LIKE has no lines of its own; end it with ~"]);
    let circle = messages("#110 M; T LIKE 111; ~; S; #111 M; T LIKE 110; ~; S");
    assert_eq!(circle, [2, 6].map(|line| format!("{line}: this LIKE leads back to its own record")));
}

#[test]
fn files_as_people_save_them_give_the_same_program() {
    let clean = "#110 M\nT CMD smile\nif level > 5\nsay Hi\n~\nS\n#100 R\nT PULSE 2\nset n 1\n~\nS\n";
    let program = |bytes: &[u8]| format!("{:?}", parse(bytes, &mud()));
    assert!(program(clean.as_bytes()).contains("errors: 0"));
    for saved in [
        as_on_windows(clean.into()),
        clean.replace("#100", "\u{feff}#100").into(),
        clean.replace('\n', " \t\n\t  ").into(),
        clean.replace(' ', "\t").into(),
        clean.to_lowercase().replace("hi", "Hi").into(),
        clean.to_uppercase().replace("HI", "Hi").into(),
    ] {
        assert_eq!(program(&saved), program(clean.as_bytes()), "{}", saved.escape_ascii());
    }
    for text in [&b"caf\xe9"[..], "caf\u{e9} \u{a0}".as_bytes()] {
        let parsed = parse(&[b"#110 M\nT DEATH\necho ", text, b"\n~\nS"].concat(), &mud());
        assert_eq!(
            parsed.program.records[0].triggers[0].steps[0].op,
            Op::Echo(Text::Plain(studioproc::lang::Plain::new(text).unwrap()))
        );
    }
    let old_mac = format!("* A comment\n{clean}").replace('\n', "\r");
    assert_eq!(program(old_mac.as_bytes()), program(format!("* A comment\n{clean}").as_bytes()));
    assert!(parse((old_mac + "\n").as_bytes(), &mud()).diagnostics[0].message.ends_with("LF or CRLF line ends"));
    let utf16: Vec<u8> = clean.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(parse(&utf16, &mud()).diagnostics[0].message.ends_with("save it as UTF-8"));
}

#[test]
fn legacy_slots_follow_first_mention_up_to_a_bad_line() {
    let order = |text: &str| {
        let names = legacy::counter_order(text.replace("; ", "\n").as_bytes(), &mud());
        String::from_utf8(names.join(&b' ')).unwrap()
    };
    let last = "#150 O; T HIT; add last 1; ~; S";
    let before_last = |lines: &str| order(&format!("{}; {last}", record(lines)));
    assert_eq!(before_last("if counter B > 0; set a 1; radd 111 c 1; add b 1"), "b a c last");
    assert_eq!(before_last("set a 1; bogus; set b 1"), "a last");
    assert_eq!(before_last("set a 1; mload 999; set b 1"), "a last");
    // It took these typos, and knew neither indented conditions nor the newer actions.
    assert_eq!(before_last("attack 1d6 type frie; set a 1"), "a last");
    assert_eq!(before_last("  if counter a = 1; set b 1"), "last");
    assert_eq!(before_last("wait 1; set a 1"), "last");
    assert_eq!(before_last("#999 M; T DEATH; set a 1"), "last");
    // `legacy_refused` tells these apart by the wording of our own messages.
    let long = format!("do say {}", "x".repeat(1001));
    for taken in [
        "say ${bogus}",
        "say ${oops",
        "say ${item}",
        &long,
        "mload 112 3 4",
        "if level > fifty",
        "if level >",
        "if sex x",
        "if ispc on slef",
        "attack 5 scope rom",
        "affect fire 5 save spel",
        "exit 100 north state lokced",
        "exit 100 north to nnoe",
        "T DAMAGED spel",
        "radd 111 a many",
        "attack 5 cd x",
        "affect fire 99999999999",
        "#100 R; T HOUR",
    ] {
        assert_eq!(before_last(&format!("{taken}; set a 1")), "a last", "{taken}");
    }
    for refused in ["if level > 5 bogus", "attack 5 scoep room", "chance 0", "oneof 0", "damage lots"] {
        assert_eq!(before_last(&format!("{refused}; set a 1")), "last", "{refused}");
    }
    assert_eq!(order(&format!("#110 M; T DEATH; set a 1; S; {last}")), "a");
    assert_eq!(legacy::read_order(b"* names\r\nPhase\r\n\r\nlit"), [&b"phase"[..], b"lit"]);
}

/// The warnings of a record that loads.
fn warnings(lines: &str) -> Vec<String> {
    let parsed = read(&record(lines));
    assert_eq!(parsed.program.records.len(), 1, "{lines}: {:?}", parsed.diagnostics);
    parsed.diagnostics.into_iter().map(|found| found.message).collect()
}

#[test]
fn harmless_extra_words_load_with_a_warning_and_change_nothing() {
    for (odd, plain) in [
        ("mload 112 giant rat", "mload 112"),
        ("give 150 to actor", "give 150"),
        ("give 150 to random", "give 150 on random"),
        ("cast fire at actor", "cast fire actor"),
        ("damage 5 points", "damage 5"),
        ("wait 5 seconds; say a", "wait 5; say a"),
        ("attack 5 type none", "attack 5"),
        ("attack 5 scope single", "attack 5"),
        ("attack 5 save none", "attack 5"),
        ("T GIVE 150 orb; say a", "T GIVE 150; say a"),
        ("chance 100 percent; say a", "say a"),
        ("if level > 5 please; say a", "if level > 5; say a"),
        ("damage 5 * 2", "damage 5"),
    ] {
        assert_eq!(warnings(odd).len(), 1, "{odd}");
        let meaning = |lines| {
            let trigger = read(&record(lines)).program.records[0].triggers[0].clone();
            let ops: Vec<_> = trigger.steps.iter().map(|step| step.op.clone()).collect();
            (trigger.filter, trigger.chance, trigger.conditions.clone(), ops)
        };
        assert_eq!(meaning(odd), meaning(plain), "{odd}");
    }
}

#[test]
fn extra_words_that_may_be_meant_are_refused() {
    assert_snapshot!(refusals(&[
        "wait 5 minutes",
        "cooldown 10 minutes; say a",
        "cooldown 10 pre actor; say a",
        "adjust coins 5 gold",
        "damage 10 percent",
        "damage 5 points on random",
        "damage 5 randon",
        "mload 112 rat 2",
        "attack 5 fire",
        "attack 5 tpye fire",
        "affect fire 2 random",
        "exit 100 north open",
        "set n 1 actor",
        "purge rat",
        "if ispc fighting; say a",
        "when ispc; say a; else fighting; say b; end",
    ]));
}

#[test]
fn a_wrong_value_is_refused_with_what_is_allowed() {
    assert_snapshot!(refusals(&[
        "damage levle / 2",
        "damage level/2",
        "damage level / 0",
        "damage level +",
        "damage 1 + 1 + 1 + 1 + 1",
        "damage level of mob level of mob level",
        "damage value 0",
        "#150 O; T HIT; damage value 8",
        "damage level of holder",
        "damage level of killer",
        "chance 3.3; say a",
        "chance 3/2; say a",
        "chance 0; say a",
        "cast fire level 70",
        "cast fire none",
        "flag safe on",
        "flag glow on",
        "if arg; say a",
        "if race humna; say a",
        "at 100 walk 101",
        "swing 11",
        "#110-112 M; T PULSE; say a",
    ]));
}

#[test]
fn a_star_multiplies_only_where_the_line_then_makes_sense() {
    let steps = |line| read(&record(line)).program.records[0].triggers[0].formulas.iter().map(|f| f.steps.len()).sum();
    for (line, expected, warned) in [
        ("damage level * 2", 1usize, false),
        ("damage level * 2 * level on random * hard", 2, false),
        ("damage 2d6 * hard", 0, false),
        ("damage 2d6 * 3 times a round", 0, true),
        ("damage level * 2 on randon", 0, true),
        ("damage 5 * 2 rats", 0, false),
        ("if level * 2 > level * 3 or ispc * why; say a", 2, false),
        ("send mob 112 * 2", 0, false),
        ("echo ${number 2 * 3} * 4", 1, false),
    ] {
        assert_eq!((steps(line), !warnings(line).is_empty()), (expected, warned), "{line}");
    }
}

#[test]
fn a_minus_before_dice_takes_their_bonus_too() {
    for line in ["add n -2d6+3", "add n -2d6 + 3", "add n -2d6 +3"] {
        let formula = &trigger(line).formulas[0];
        assert_eq!(formula.first, Origin::Dice { count: 2, sides: 6, bonus: 3 }, "{line}");
        assert_eq!(formula.steps, [(Operator::Times, Origin::Number(-1))], "{line}");
    }
}

#[test]
fn keywords_from_a_word_processor_are_the_plain_ones() {
    let keywords = |line: &[u8]| {
        let parsed = parse(&[b"#110 M\nT SPEECH ", line, b"\nsay a\n~\nS\n"].concat(), &AnyWorld);
        assert_eq!(parsed.diagnostics, []);
        parsed.program.records[0].triggers[0].keywords().cloned()
    };
    let plain = keywords(b"\"don't go\" hi there");
    assert_eq!(keywords("\u{201c}don\u{2019}t\u{a0}go\u{201d} hi\u{a0}there".as_bytes()), plain);
    assert_eq!(keywords(b"\x93don\x92t\xa0go\x94 hi\xa0there"), plain);
    // The second byte of this letter is a non-breaking space in Windows-1252.
    assert_ne!(keywords("voil\u{e0}".as_bytes()), keywords(b"voil\xc3"));
}

#[test]
fn a_race_may_be_named_by_code_or_by_name() {
    assert_eq!(trigger("if race human; say a").conditions, trigger("if race PH; say a").conditions);
}

#[test]
fn a_time_is_put_in_words_that_never_promise_too_soon() {
    let words = [0, 1, 8, 119 * 4, 121 * 4, 7200 * 4, 86_400 * 4, 172_801 * 4].map(time_in_words);
    assert_eq!(
        words,
        ["no time", "1 second", "2 seconds", "119 seconds", "3 minutes", "2 hours", "24 hours", "3 days"]
    );
}

#[test]
fn a_line_that_replaces_an_earlier_one_is_warned_of() {
    for (lines, word) in [
        ("cooldown 5; cooldown 60 per actor; say a", "cooldown"),
        ("once; if ispc; ONCE per actor met; say a", "once"),
        ("T ACTIVITY dig; interrupt move; interrupt hurt", "interrupt"),
    ] {
        let said = format!("a trigger has one '{word}' line, so the one before this is ignored");
        assert!(matches!(&warnings(lines)[..], [only] if only.starts_with(&said)), "{lines}");
    }
    assert_eq!(warnings("cooldown 5; once; say a; ~; T DEATH; cooldown 5; say a"), [""; 0]);
}

/// `floor` and `inventory` may be followed by an item type, and also by the rest of their line.
#[test]
fn no_option_is_taken_for_an_item_type() {
    for line in [
        "attack count of floor type fire",
        "attack count of inventory scope room",
        "attack count of floor room \"Ow.\"",
        "heal count of floor upto 50",
        "affect fire count of inventory apply str 1",
        "oload 150 count of floor carried actor",
        "adjust coins count of floor from actor",
        "move floor to 100",
        "purge floor spill",
    ] {
        trigger(line);
    }
    assert_eq!(parse(b"#1 M\nT PULSE\npurge floor worn\n~\nS\n#~\n", &AnyWorld).diagnostics, [], "it is a type too");
    assert!(messages(&record("purge floor corspe"))[0].contains("unknown item type 'corspe'"));
}
