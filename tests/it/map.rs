//! `studioproc map`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use roxmltree::{Document, Node};
use studioproc::lang::{Dir, Named};

use crate::command::{project, run};
use crate::hamlet::Hamlet;
use crate::safety::generator::{Generator, Recipe};

/// The map of a scenario with this world and these triggers, written with `;` for each line break.
fn map(world: &str, triggers: &str) -> String {
    let hamlet = Hamlet::new();
    hamlet.write("a.scenario", format!("== world\n{world}\n== triggers\n{triggers}\n").replace("; ", "\n"));
    let (status, svg) = run(&hamlet.root(), &["map", "a.scenario"]);
    assert_eq!(status, 0, "{svg}");
    svg
}

fn number(node: Node, name: &str) -> i32 {
    node.attribute(name).unwrap().parse().unwrap()
}

/// The top left corner of each room.
fn corners(svg: &str) -> BTreeMap<i32, (i32, i32)> {
    let document = Document::parse(svg).unwrap();
    let corner = |group: Node| {
        let vnum = group.attribute("id")?.strip_prefix('r')?.parse().ok()?;
        let shape = group.children().find(|child| child.has_tag_name("rect"))?;
        Some((vnum, (number(shape, "x"), number(shape, "y"))))
    };
    document.descendants().filter_map(corner).collect()
}

/// The texts of the elements of this class, without those of the key below the map.
fn drawn(svg: &str, tag: &str, class: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let key = document.descendants().filter(|node| node.attribute("class") == Some("list"));
    let start = key.map(|node| node.range().end).max().unwrap_or(0);
    let is_wanted = |node: &Node| {
        let names = node.attribute("class").or(node.attribute("href")).unwrap_or_default();
        node.range().start > start && node.has_tag_name(tag) && names.split(' ').any(|name| name == class)
    };
    document.descendants().filter(is_wanted).map(|node| node.text().unwrap_or_default().into()).collect()
}

#[test]
fn the_manuals_map_is_that_of_the_demo_zone() {
    let (status, svg) = run(project(), &["map", "examples/barrow.scenario"]);
    assert!(
        status == 0 && svg == include_str!("../../docs/barrow.svg"),
        "run: cargo run -- map examples/barrow.scenario -o docs/barrow.svg"
    );
}

#[test]
fn a_loop_with_sides_of_different_lengths_is_stretched_until_it_closes() {
    let svg = map(
        r#"room 1 "a" east 2 south 4; room 2 "b" west 1 east 3; room 3 "c" west 2 south 5; room 4 "d" north 1 east 5; room 5 "e" north 3 west 4"#,
        "",
    );
    let at = corners(&svg);
    assert!(at[&1].0 < at[&2].0 && at[&2].0 < at[&3].0 && at[&1].1 < at[&4].1, "{at:?}");
    assert_eq!([at[&4], at[&5]], [(at[&1].0, at[&4].1), (at[&3].0, at[&4].1)]);
    assert_eq!((drawn(&svg, "path", "way").len(), drawn(&svg, "path", "oneway").len()), (5, 0));
}

#[test]
fn floors_are_panels_with_the_highest_first() {
    let floor = |first: i32, stairs: &str| {
        let [a, b, c, d] = [0, 1, 2, 3].map(|n| first + n);
        format!(
            r#"room {a} "a" east {b} {stairs}; room {b} "b" west {a} east {c}; room {c} "c" west {b} east {d}; room {d} "d" west {c}; "#
        )
    };
    let svg = map(&[floor(10, "up 20 down 30"), floor(20, "down 10"), floor(30, "up 10")].concat(), "");
    let captions = ["1 up", "Main floor", "1 down"].map(|caption| svg.find(&format!(">{caption} \u{b7} 4 rooms<")));
    assert!(captions[0].is_some() && captions.is_sorted(), "{captions:?}");
    assert_eq!(drawn(&svg, "text", "floor"), ["\u{25bc}10", "\u{25b2}20", "\u{25bc}30", "\u{25b2}10"]);
}

#[test]
fn in_any_maze_no_rooms_overlap_and_every_exit_is_drawn() {
    for seed in 0..30 {
        let mut dice = Generator::seeded(seed, Recipe::default());
        let rooms = 2 + dice.below(60);
        let mut exits = BTreeMap::new();
        for _ in 0..rooms * (1 + dice.below(3)) {
            let (from, dir) = (dice.below(rooms), Dir::ALL[dice.below(if seed % 2 == 0 { 4 } else { 10 })]);
            let to = (from + dice.below(4)) % rooms;
            exits.insert((from, dir), to);
            exits.extend((!dice.one_in(4)).then_some(((to, dir.reverse()), from)));
        }
        let mut world = String::new();
        for room in 0..rooms {
            write!(world, "\nroom {} \"A Maze\"", room + 1).unwrap();
            for ((_, dir), to) in exits.iter().filter(|((from, _), _)| *from == room) {
                write!(world, " {} {}", dir.word(), to + 1).unwrap();
            }
        }
        let svg = map(&world, "");
        let at: Vec<_> = corners(&svg).into_values().collect();
        let overlap =
            |(n, a): (usize, &(i32, i32))| at[..n].iter().any(|b| (a.0 - b.0).abs() < 120 && (a.1 - b.1).abs() < 64);
        assert!(at.len() == rooms && !at.iter().enumerate().any(overlap), "seed {seed}");
        let count = |tag, class| drawn(&svg, tag, class).len();
        assert_eq!(
            2 * count("path", "way") + count("path", "oneway") + count("text", "floor"),
            exits.len(),
            "seed {seed}"
        );
    }
}

#[test]
fn triggers_are_marked_where_they_act() {
    let svg = map(
        r#"room 1 "a" east 2 locked; room 2 "b" west 1 closed east 3; room 3 "c" west 2 secret; mob 7 "a guard"; load mob 7 in 3"#,
        "#1 R; T CMD pull; exit 2 west state open; signal alarm zone; ~; T SPEECH go; move actor 3; exit 1 up to 3; ~; S; \
         #7 M; T BARRIER west; deny all; ~; T SIGNAL alarm; say Who is there?; ~; S",
    );
    assert_eq!(drawn(&svg, "text", "signal"), ["signal alarm"]);
    assert_eq!(drawn(&svg, "text", "move"), ["SPEECH go"]);
    assert_eq!(drawn(&svg, "text", "exit"), ["west open", "new up"]);
    let symbols =
        ["#locked", "#closed", "#secret", "#changed", "#mob", "#obj"].map(|name| drawn(&svg, "use", name).len());
    assert_eq!(symbols, [1, 2, 1, 1, 1, 0]);
    assert_eq!((drawn(&svg, "path", "barrier").len(), drawn(&svg, "rect", "triggers").len()), (1, 1));
}

#[test]
fn names_stay_text() {
    let hamlet = Hamlet::new();
    let name = b"&+r<script>&& \"x\" ]]>\x01\xe9\xef\xbf\xbf";
    hamlet.write("areas/wld/mine.wld", [&b"#200\n"[..], name, b"~\n~\n0 1 3\nS\n"].concat());
    hamlet.write("areas/zon/mine.zon", "#2\n</title><a>~\n299 2 0 15 25 1\nS\n");
    hamlet.write("areas/trg/mine.trg", "#200 R\nT SPEECH <b>\nmove actor 100\n~\nS\n");
    let svg = run(&hamlet.root(), &["map", "mine"]).1;
    let document = Document::parse(&svg).unwrap();
    let tags: BTreeSet<_> = document.descendants().map(|node| node.tag_name().name()).collect();
    assert!(["script", "a", "b"].iter().all(|tag| !tags.contains(tag)), "{tags:?}");
    assert_eq!(drawn(&svg, "text", "middle")[0], "<script>& \"x\" ]]>");
}

#[test]
fn what_cannot_be_drawn_is_refused_with_the_remedy() {
    let hamlet = Hamlet::new();
    let road: String = (200..5201).map(|n| format!("#{n}\nA Road~\n~\n0 1 3\nD1\n~\n~\n0 0 {}\nS\n", n + 1)).collect();
    hamlet.write("areas/wld/mine.wld", road);
    for (arguments, remedy) in [
        (&["vilage"][..], "did you mean 'village'?"),
        (&["village", "-o", "areas/wld/village.wld"], "must end in .svg"),
        (&["village", "--around", "200"], "village has no room 200"),
        (&["mine"], "5001 rooms, and a map holds at most 5000; draw a part, with --around"),
    ] {
        let (status, said) = run(&hamlet.root(), &[&["map"], arguments].concat());
        assert!(status == 2 && said.contains(remedy), "{said}");
    }
    assert_eq!(run(&hamlet.root(), &["map", "mine", "--around", "300", "--steps", "2", "-o", "a.svg"]), (0, "".into()));
    let part = std::fs::read_to_string(hamlet.root().join("a.svg")).unwrap();
    assert_eq!(corners(&part).into_keys().collect::<Vec<_>>(), [300, 301, 302]);
}

#[test]
fn each_way_of_barring_an_exit_gets_a_bar() {
    for (trigger, bars) in [
        ("T BARRIER any; deny all", 2),
        ("T CMD east,n; block", 2),
        ("T CMD east; echo Farewell.", 0),
        ("T LEAVE; if dir east; if !has 5; block", 1),
    ] {
        let svg = map(
            r#"room 1 "a" east 2 north 3; room 2 "b" west 1; room 3 "c" south 1"#,
            &format!("#1 R; {trigger}; ~; S"),
        );
        assert_eq!(drawn(&svg, "path", "barrier").len(), bars, "{trigger}");
    }
}
