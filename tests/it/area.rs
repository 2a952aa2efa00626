//! Reading a checkout.

use std::fs;

use studioproc::area::*;
use studioproc::lang::{Dir, Hook, Kind, Named, SpellTraits, Table, Vocabulary};

use crate::hamlet::{Hamlet, as_on_windows};

fn hamlet() -> Checkout {
    Checkout::open(&Hamlet::original()).unwrap()
}

#[test]
fn a_checkout_is_found_from_any_folder_in_it() {
    let found = Checkout::root_of(&Hamlet::original().join("areas/trg/not-yet-written.trg")).unwrap();
    let found = Checkout::open(&found).unwrap();
    assert_eq!(found.areas().iter().map(|area| &*area.name).collect::<Vec<_>>(), ["village", "mine"]);
    let empty = tempfile::tempdir().unwrap();
    assert!(Checkout::root_of(empty.path()).is_none());
    assert!(Checkout::open(empty.path()).err().unwrap().ends_with("is not a Duris checkout: it has no areas/AREA"));
}

#[test]
fn rooms_have_their_zone_and_the_exits_that_lead_somewhere() {
    let mud = hamlet();
    assert_eq!(
        mud.rooms().iter().map(|room| (room.vnum, room.zone)).collect::<Vec<_>>(),
        [(100, 1), (101, 1), (200, 2)]
    );
    let green = mud.room(100).unwrap();
    assert_eq!((plain(&green.name), green.flags, green.sector), ("The Green".into(), 8, 2));
    assert_eq!(green.description, b"Geese graze by a pond.\nA path leads east ~ and a gate north.\n");
    let gate = Exit { dir: Dir::North, to: 101, keywords: b"gate iron".into(), door: true, pickproof: true, key: 150 };
    assert_eq!(mud.exit(100, Dir::North), Some(&gate));
    assert_eq!(green.exits.iter().map(|exit| exit.to).collect::<Vec<_>>(), [101, 200]);
    let (_, origin) = mud.describe(Kind::Room, 101).unwrap();
    assert_eq!(origin.line, 25);
    assert!(mud.file(Kind::Room, origin).unwrap().ends_with("wld/village.wld"));
}

#[test]
fn prototypes_and_resets_are_read() {
    let mud = hamlet();
    let warden = mud.mob(110).unwrap();
    assert_eq!((&*warden.keywords, &*warden.race, warden.classes), (&b"warden gate"[..], "PH", 1));
    assert_eq!((warden.flags, warden.alignment, warden.level, warden.hit_points, warden.sex), (10, 350, 10, 100, 1));
    assert_eq!(mud.mob(210).unwrap().origin, Origin { area: 1, line: 1 });
    assert_eq!(mud.vnums(Kind::Obj).collect::<Vec<_>>(), [150, 151]);
    let key = mud.object(150).unwrap();
    assert_eq!((key.item_type, key.extra_flags, key.wear_flags, key.values), (2, 64, 16385, [1, 2, 3, 4, 5, 6, 7, 8]));
    let village = &mud.zones()[0];
    assert_eq!((village.top, village.resets.len()), (199, 3));
    assert_eq!(village.resets[1], Reset { command: 'G', conditional: true, args: [150, 1, 0, 100] });
}

#[test]
fn names_have_the_ids_that_the_running_mud_gives_them() {
    let mud = hamlet();
    let names = |table| mud.names(table).unwrap().iter().collect::<Vec<_>>();
    assert_eq!(names(Table::Verbs)[..2], [("north", 1), ("say", 2)]);
    assert_eq!(names(Table::Classes), [("warrior", 0), ("cleric", 1)]);
    assert_eq!(names(Table::Races), [("ph", 1), ("pd", 2), ("a", 3), ("human", 1), ("dwarf", 2), ("animal", 3)]);
    assert_eq!(names(Table::Applies), [("none", 0), ("str", 1), ("dex", 2)]);
    assert_eq!(names(Table::Affs), [("blind", 0), ("invis", 1), ("slow", 64)]);
    assert_eq!(names(Table::ItemTypes), [("undefined", 0), ("light", 1), ("key", 2)]);
    let spells = [("fire shield", 1), ("fire", 2), ("mend", 3), ("lost art", 4), ("kick", 1000), ("marked", 2000)];
    assert_eq!(names(Table::Spells), spells);
    let traits = spells.map(|(_, id)| mud.spell(id));
    assert_eq!(traits.map(|traits| traits.castable), [true, true, true, false, false, false]);
    assert_eq!(traits[1], SpellTraits { castable: true, hostile: true, needs_object: false, untargeted: false });
    assert_eq!(traits[2], SpellTraits { castable: true, hostile: false, needs_object: true, untargeted: false });
    assert_eq!((1..=8).filter(|&verb| mud.privileged(verb)).collect::<Vec<_>>(), [4, 5]);
}

#[test]
fn procs_and_hooks_are_those_that_get_compiled() {
    let mud = hamlet();
    let mobs = [110, 111, 112, 113].map(|vnum| mud.hand_written_proc(Kind::Mob, vnum));
    assert_eq!(mobs, [None, Some("shop_keeper"), Some("goose_bite"), Some("goose_bite")]);
    assert_eq!([100, 101].map(|vnum| mud.hand_written_proc(Kind::Room, vnum)), [None, Some("ring_bells")]);
    assert_eq!([162, 163].map(|vnum| mud.hand_written_proc(Kind::Obj, vnum)), [Some("glow"), None]);
    assert_eq!(Hook::ALL.iter().filter(|&&hook| mud.has_hook(hook)).collect::<Vec<_>>(), [&Hook::Walk]);
    assert!(mud.item_ability(150, true, b"7").is_err());

    let newer = Hamlet::new();
    newer.write("src/core/abilities.h", "int begin_studio_ability(unsigned id);");
    assert_eq!(Checkout::open(&newer.root()).unwrap().item_ability(150, true, b"7"), Ok(7));
}

#[test]
fn files_saved_on_windows_read_the_same() {
    let (clean, copy) = (hamlet(), Hamlet::saved_as(&as_on_windows));
    fs::rename(copy.root().join("areas/wld/mine.wld"), copy.root().join("areas/wld/Mine.WLD")).unwrap();
    let mud = Checkout::open(&copy.root()).unwrap();
    assert_eq!((mud.rooms(), mud.mobs()), (clean.rooms(), clean.mobs()));
    assert_eq!((mud.objects(), mud.zones()), (clean.objects(), clean.zones()));
    assert_eq!((&mud.sources().procs, &mud.sources().spells), (&clean.sources().procs, &clean.sources().spells));
    assert!(mud.is_shopkeeper(111));
}

#[test]
fn a_file_cut_off_anywhere_gives_at_most_its_own_records() {
    let read = |name| fs::read(Hamlet::original().join(name)).unwrap();
    let names = ["areas/wld/village.wld", "areas/mob/village.mob", "areas/obj/village.obj", "areas/zon/village.zon"];
    for text in names.into_iter().chain(["areas/shp/village.shp", "src/core/names.h", "src/core/tables.c"]).map(read) {
        for cut in (0..text.len()).flat_map(|at| [&text[..at], &text[at..]]) {
            let counts = [read_rooms(cut).len(), read_mobs(cut).len(), read_objects(cut).len(), read_zones(cut).len()];
            let marks = cut.iter().filter(|&&byte| byte == b'#').count();
            assert!(counts.into_iter().chain([read_shopkeepers(cut).len()]).all(|count| count <= marks));
            assert!(read_sources(cut, &[cut], &[cut]).procs.len() <= 7);
        }
    }
}

#[test]
fn macros_that_never_end_have_no_value() {
    let deep = format!("#define A B+B\n#define B A+A\n#define C {}1", "(".repeat(100_000));
    let code = "SKILL_CREATE(\"a\", A, 0); SKILL_CREATE(\"c\", C, 0); SKILL_CREATE(\"d\", 1/0, 0);";
    assert!(read_sources(b"", &[&*deep], &[code]).tables[Table::Spells as usize].is_none());
}

#[test]
fn each_form_of_a_mobs_lines_gives_its_affects_size_and_position() {
    for (flags, breed, affects, size) in [
        ("2 5 0 S", "PH 0 0 4", [5, 0, 0, 0], 4),
        ("2 5 6 0 S", "PH 0 0 1 3", [5, 6, 0, 0], 3),
        ("2 1 1 5 6 7 8 0 S", "PH 0 0 -1", [5, 6, 7, 8], -1),
        ("2 1 1 1 5 6 7 8 0 S", "PH 0 0 0 -1", [5, 6, 7, 8], -1),
    ] {
        let text = format!("#1\na~\na~\na~\n~\n{flags}\n{breed}\n1 0 0 1d1+1 1d2+0\n0.0.0.0 10\n4 8 0\n");
        let mob = &read_mobs(text.as_bytes())[0];
        assert_eq!((mob.affects, mob.size, mob.position), (affects, size, 4), "{flags}");
    }
    assert_eq!(hamlet().object(150).unwrap().cost, 5);
}

#[test]
fn a_hook_in_one_of_installs_patches_counts() {
    let hamlet = Hamlet::new();
    fs::create_dir_all(hamlet.root().join("studioproc/hooks/cmd")).unwrap();
    hamlet.write("studioproc/hooks/cmd/verbs.c.patch", "+\tif (STUDIOPROC_DROP(ch, obj))\n");
    let mud = Checkout::open(&hamlet.root()).unwrap();
    assert_eq!([Hook::Drop, Hook::Walk, Hook::Get].map(|hook| mud.has_hook(hook)), [true, true, false]);
}

#[test]
fn a_zone_reaches_from_the_top_of_the_one_before() {
    assert_eq!([0, 199, 200, 300].map(|vnum| hamlet().zone_vnums(vnum)), [0..=199, 0..=199, 200..=299, 300..=300]);
}

#[test]
fn a_flag_counts_however_the_makefile_sets_it() {
    for makefile in ["CFLAGS=-DBELLS\n", "CFLAGS = -g \\\n\t-DBELLS\n", "override CXXFLAGS ?= -DBELLS=1\n"] {
        let hamlet = Hamlet::new();
        let mud = Checkout::open(&hamlet.write("src/Makefile", makefile).root()).unwrap();
        assert_eq!(mud.hand_written_proc(Kind::Room, 101), Some("ring_bells"), "{makefile}");
    }
}
