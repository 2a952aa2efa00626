//! `studioproc install` and `uninstall`, on the made-up hosts of `tests/install_trees`.

mod building;
mod packaging;

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

type Files = BTreeMap<PathBuf, Vec<u8>>;

const SHAPES: [&str; 2] = ["flat", "current"];
const COUNTERS: &str = "areas/world.trg.counters";

fn read_tree(root: &Path) -> Files {
    let mut files = Files::new();
    let mut folders = vec![root.to_owned()];
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else {
                files.insert(path.strip_prefix(root).unwrap().to_owned(), fs::read(&path).unwrap());
            }
        }
    }
    files
}

fn in_package(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A made-up host as the compiler sees it after a full install.
fn installed(shape: &str) -> Files {
    ["common", shape].iter().flat_map(|layer| read_tree(&in_package("tests/install_trees").join(layer))).collect()
}

fn is_marked(line: &str) -> bool {
    ["/* studioproc */", "# studioproc"].iter().any(|mark| line.trim_end().ends_with(mark))
}

fn edited(files: Files, edit: impl Fn(&Path, &str) -> Vec<u8>) -> Files {
    files.into_iter().map(|(path, text)| (path.clone(), edit(&path, str::from_utf8(&text).unwrap()))).collect()
}

fn unmarked(files: Files) -> Files {
    edited(files, |_, text| text.split_inclusive('\n').filter(|line| !is_marked(line)).collect::<String>().into())
}

struct Mud(TempDir);

struct Run {
    status: i32,
    /// Standard error, then standard output.
    text: String,
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code().unwrap(),
            text: String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into(),
        }
    }

    #[track_caller]
    fn ends(self, status: i32) -> String {
        assert_eq!(self.status, status, "{}", self.text);
        self.text
    }
}

impl Mud {
    fn with(files: &Files) -> Self {
        let mud = Self(TempDir::new().unwrap());
        fs::create_dir(mud.path("areas")).unwrap();
        files.iter().for_each(|(path, text)| mud.write(path, text));
        mud
    }

    fn new(shape: &str) -> Self {
        Self::with(&unmarked(installed(shape)))
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: impl AsRef<Path>, text: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn text(&self, name: impl AsRef<Path>) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap()).into()
    }

    #[track_caller]
    fn replace(&self, name: &str, from: &str, to: &str) {
        assert!(self.text(name).contains(from), "{name} has no {from:?}");
        self.write(name, self.text(name).replace(from, to));
    }

    fn files(&self) -> Files {
        read_tree(self.0.path())
    }

    fn run(&self, args: &[&str]) -> Run {
        Run::of(Command::new(env!("CARGO_BIN_EXE_studioproc")).args(args).arg(self.0.path()))
    }

    fn make(&self, args: &[&str]) -> Run {
        Run::of(Command::new("make").args(args).current_dir(self.path("src")).env_remove("MAKEFLAGS"))
    }

    /// A source with its patch applied, if it has one.
    fn hooked(&self, name: impl AsRef<Path>) -> String {
        let name = name.as_ref();
        let patch = self.path(format!("studioproc/hooks/{}.patch", name.strip_prefix("src").unwrap().display()));
        if !patch.exists() {
            return self.text(name);
        }
        let mut command = Command::new("patch");
        Run::of(command.args(["-s", "--binary", "-F0", "-o", "-"]).arg(self.path(name)).arg(patch)).ends(0)
    }

    /// The files of `src` that differ from these.
    fn changed_since(&self, before: &Files) -> Vec<String> {
        let now = self.files().into_iter();
        let changed = now.filter(|(path, text)| path.starts_with("src") && before.get(path) != Some(text));
        changed.map(|(path, _)| path.display().to_string()).collect()
    }

    /// The hook macros and engine functions named on marked lines, in no order and once each.
    fn hooks(&self) -> Vec<String> {
        let sources = self
            .files()
            .into_iter()
            .filter(|(path, _)| path.starts_with("src") && path.extension().is_some_and(|e| e == "c"));
        let mut hooks = Vec::new();
        for (path, _) in sources {
            for line in self.hooked(path).lines().filter(|line| is_marked(line) && !line.starts_with('#')) {
                let calls = line.split('(').filter_map(|before| before.rsplit([' ', '\t', '!']).next());
                hooks.extend(
                    calls
                        .filter(|name| {
                            name.to_lowercase().starts_with("studioproc_")
                                && !["STUDIOPROC_ON", "studioproc_staff_number"].contains(name)
                        })
                        .map(String::from),
                );
            }
        }
        hooks.sort();
        hooks.dedup();
        hooks
    }
}

#[test]
fn every_line_lands_in_its_place() {
    for shape in SHAPES {
        let mud = Mud::new(shape);
        let before = mud.files();
        let report = mud.run(&["install"]).ends(0);
        assert!(!report.contains("warning"), "{report}");
        for (path, expected) in installed(shape) {
            assert_eq!(mud.hooked(&path), String::from_utf8(expected).unwrap(), "{shape}: {}", path.display());
        }
        // So the host's own tests, which cut functions out of these files, and its format check see no change.
        assert_eq!(mud.changed_since(&before), ["src/Makefile"]);
    }
}

#[test]
fn a_full_install_has_every_hook_that_the_header_defines() {
    let header = fs::read_to_string(in_package("include/studioproc_hooks.h")).unwrap();
    let defined: Vec<_> = header.lines().filter_map(|line| line.strip_prefix("\tSTUDIOPROC_HOOK_")).collect();
    assert!(defined.len() >= 20);
    for shape in SHAPES {
        let hooks = Mud::with(&installed(shape)).hooks();
        for hook in &defined {
            assert!(hooks.contains(&format!("STUDIOPROC_{}", hook.trim_end_matches(','))), "{shape} lacks {hook}");
        }
    }
}

#[test]
fn installing_twice_changes_nothing_and_uninstalling_restores_every_byte() {
    let saves: [fn(&Path, &str) -> Vec<u8>; 5] = [
        |_, text| text.into(),
        |_, text| text.replace('\n', "\r\n").into(),
        |_, text| text.trim_end().into(),
        |path, text| {
            if path.ends_with("Makefile") {
                text.into()
            } else {
                format!("\u{feff}{}", text.replace('\t', "  ")).into()
            }
        },
        |path, text| [if path.ends_with("Makefile") { b"# \xe9  \n" } else { b"// \xe9 \n" }, text.as_bytes()].concat(),
    ];
    for (shape, save) in SHAPES.into_iter().flat_map(|shape| saves.map(|save| (shape, save))) {
        let mud = Mud::with(&edited(unmarked(installed(shape)), save));
        let before = mud.files();
        mud.run(&["install"]).ends(0);
        let once = mud.files();
        for (path, expected) in installed(shape) {
            let marked = |text: &str| {
                text.lines().filter(|line| is_marked(line)).map(|line| line.trim().to_owned()).collect::<Vec<_>>()
            };
            assert_eq!(marked(&mud.hooked(&path)), marked(str::from_utf8(&expected).unwrap()), "{}", path.display());
        }
        assert_eq!(mud.run(&["install"]).ends(0), "Already installed; nothing to change.\n");
        assert!(mud.files() == once);
        mud.run(&["uninstall"]).ends(0);
        assert!(mud.files() == before && !mud.path("studioproc").exists());
        assert_eq!(mud.run(&["uninstall"]).ends(0), "Not installed; nothing to change.\n");
    }
}

#[test]
fn a_plain_install_adds_five_calls_and_the_guards_to_a_flat_tree_and_only_the_guards_to_a_current_one() {
    let flat = Mud::new("flat");
    flat.run(&["install"]).ends(0);
    flat.run(&["install", "--plain"]).ends(0);
    assert_eq!(
        flat.hooks(),
        [
            "STUDIOPROC_FLIGHT",
            "STUDIOPROC_NOT_TOO_DEEP",
            "STUDIOPROC_SAVE",
            "STUDIOPROC_SAVE_LOCKER",
            "STUDIOPROC_SAVE_OBJ",
            "STUDIOPROC_WALK",
            "studioproc_boot",
            "studioproc_give",
            "studioproc_kill",
            "studioproc_speech"
        ]
    );
    assert!(!flat.hooked("src/world.c").contains("triggers"));

    let current = Mud::new("current");
    current.run(&["install"]).ends(0);
    current.run(&["install", "--plain"]).ends(0);
    let guards = ["FLIGHT", "NOT_TOO_DEEP", "SAVE", "SAVE_CONTENTS", "SAVE_LOCKER", "SAVE_OBJ"];
    assert_eq!(current.hooks(), guards.map(|guard| format!("STUDIOPROC_{guard}")));
}

#[test]
fn a_current_tree_that_saves_players_in_an_unknown_way_is_warned_of() {
    let mud = Mud::new("current");
    mud.replace("src/cmd/game.c", "\nplayer_snapshot_capture(", "\ntake_snapshot(");
    let report = mud.run(&["install", "--plain"]).ends(0);
    assert!(report.contains("warning: STUDIOPROC_SAVE at checkpoints is left out"), "{report}");
}

#[test]
fn a_dry_run_shows_the_lines_and_changes_nothing() {
    let mud = Mud::new("flat");
    let before = mud.files();
    let report = mud.run(&["install", "--dry-run"]).ends(0);
    for shown in
        ["  create  studioproc/hooks/game.c.patch\n", "\n+\tstudioproc_boot();", " + STUDIOPROC_SERVER = dms_new"]
    {
        assert!(report.contains(shown), "{report}");
    }
    assert!(mud.files() == before);
    mud.run(&["install"]).ends(0);
    let after = mud.files();
    assert!(mud.run(&["uninstall", "--dry-run"]).ends(0).contains(" - STUDIOPROC_SERVER = dms_new"));
    assert!(mud.files() == after);
}

#[test]
fn a_hook_that_lacks_a_place_is_left_out_whole_until_that_line_is_added_by_hand() {
    let mud = Mud::new("flat");
    mud.replace("src/world.c", "GET_OPPONENT(ch) = vict;", "ch->foe = vict;");
    // No line can go between this condition and its body.
    mud.replace("src/world.c", "(door >= 0)\n\t\t", "(door >= 0) ");
    mud.replace("src/gear.c", "obj_to_char(unequip_char(ch, slot), ch);", "take_off(ch, slot);");
    let before = mud.files();
    let report = mud.run(&["install"]).ends(0);
    let fight = "src/world.c, in set_fighting(), after `GET_OPPONENT(ch) = <vict>;`, add:\n      STUDIOPROC_FIGHT(ch, <vict>); /* studioproc */";
    for said in [fight, "warning: STUDIOPROC_DOOR is left out, which costs DOOR.", "in do_close()"] {
        assert!(report.contains(said), "{report}");
    }
    // Any mention of a hook tells the engine that the host has it.
    let code = ["src/world.c", "src/gear.c", "src/verbs.c"].map(|name| mud.hooked(name)).concat();
    assert!(["STUDIOPROC_DOOR", "STUDIOPROC_FIGHT", "_REMOVE", "(REMOVE"].iter().all(|hook| !code.contains(hook)));
    assert!(code.contains("STUDIOPROC_WEAR"));

    let by_hand = "\tif (STUDIOPROC_DOOR(ch, door, STUDIOPROC_CLOSE)) return; /* studioproc */\n";
    mud.replace("src/world.c", "\tif (door >= 0) ", &format!("{by_hand}\tif (door >= 0) "));
    let edited = mud.text("src/world.c");
    assert!(!mud.run(&["install"]).ends(0).contains("STUDIOPROC_DOOR"));
    assert_eq!(mud.text("src/world.c"), edited);
    assert_eq!(mud.hooked("src/world.c").matches("STUDIOPROC_DOOR").count(), 2);
    mud.run(&["uninstall"]).ends(0);
    assert!(mud.files() == before);
}

#[test]
fn a_renamed_function_costs_its_hook_and_only_the_boot_stops_the_install() {
    let mud = Mud::new("flat");
    mud.replace("src/world.c", "void enter_game(", "void start_playing(");
    mud.replace("src/game.c", "void die(", "void perish(");
    let report = mud.run(&["install"]).ends(0);
    for said in ["whatever does the work of enter_game()", "costs LOGIN.", "costs KILL and DEATH."] {
        assert!(report.contains(said), "{report}");
    }
    mud.replace("src/game.c", "void boot_db(", "void load_world(");
    let before = mud.files();
    assert!(mud.run(&["install"]).ends(1).contains("no place to start the engine"));
    assert!(mud.files() == before);
}

#[test]
fn a_host_that_commits_an_owner_before_it_moves_the_object_gets_no_late_veto() {
    let mud = Mud::new("current");
    mud.replace(
        "src/cmd/game.c",
        "checked:",
        "\tif (item_movement_transaction_submit(ch, obj))\n\t\treturn;\nchecked:",
    );
    let report = mud.run(&["install"]).ends(0);
    let code = ["src/cmd/game.c", "src/gear.c", "src/verbs.c"].map(|name| mud.hooked(name)).concat();
    for hook in ["GET", "DROP", "OFFER"] {
        assert!(
            report.contains(&format!("STUDIOPROC_{hook} is left out, which costs {hook}.\n  get() commits")),
            "{report}"
        );
        assert!(!code.contains(&format!("_{hook}(")) && !code.contains(&format!("({hook}")), "{code}");
    }
    assert!(code.contains("STUDIOPROC_WEAR") && !report.contains("add:"));
}

#[test]
fn an_open_side_path_is_named() {
    let mud = Mud::new("current");
    mud.replace("src/world.c", "\twhile (there == NOWHERE)\n\t", "");
    let report = mud.run(&["install"]).ends(0);
    assert!(report.contains("warning: STUDIOPROC_TELEPORT in spell_mind_travel() is left out"), "{report}");
    assert!(mud.hooks().contains(&"STUDIOPROC_TELEPORT".to_owned()));
}

#[test]
fn a_side_verb_that_lacks_one_of_its_places_gets_none() {
    let mud = Mud::new("flat");
    mud.replace("src/verbs.c", "obj_from_char(loot);", "lift(loot);");
    let report = mud.run(&["install"]).ends(0);
    let said = "warning: STUDIOPROC_GET in do_steal() is left out, which costs GET on that path.\n  Not all of its";
    assert!(report.contains(said), "{report}");
    let code = mud.hooked("src/verbs.c");
    assert!(!code.contains("REFUSES(GET, thief") && code.contains("REFUSES(GET, ch, arrow"), "{code}");
}

#[test]
fn a_sale_is_never_refused_after_it_is_submitted() {
    let mud = Mud::new("flat");
    mud.replace("src/verbs.c", "IS_SET(ware->extra_flags, ITEM_NODROP)", "is_cursed(ware)");
    assert!(mud.run(&["install"]).ends(0).contains("STUDIOPROC_OFFER in shopping_sell() is left out"));
}

#[test]
fn a_server_that_would_not_link_is_refused_before_anything_changes() {
    for (code, said) in [
        (
            "studioproc_native_birth(1);",
            "src/cmd/game.c uses studioproc_native_birth(), which this engine does not have",
        ),
        ("keep(studioproc_unload);", "uses studioproc_unload()"),
        ("studioproc_boot(f(1, 2));", "studioproc_boot() with 1 argument"),
    ] {
        let mud = Mud::new("current");
        mud.replace("src/mob/studioproc.h", "void studioproc_boot();", "void studioproc_boot(), studioproc_unload();");
        mud.replace("src/cmd/game.c", "studioproc_library();", &format!("studioproc_library(); {code}"));
        let before = mud.files();
        let report = mud.run(&["install", "--plain"]).ends(1);
        assert!(report.contains(said) && !report.contains("studioproc_library"), "{report}");
        assert!(mud.files() == before);
    }
}

#[test]
fn the_staff_command_is_left_out_where_another_file_sizes_an_array_by_the_table() {
    let mud = Mud::new("flat");
    mud.write("src/uses.c", "int uses[MAX_CMD];\n");
    assert!(mud.run(&["install"]).ends(0).contains("the `triggers` command is left out"));
    assert!(!mud.hooked("src/world.c").contains("triggers"));
}

#[test]
fn hooks_that_an_older_version_wrote_into_the_sources_move_to_the_patches() {
    for command in ["install", "uninstall"] {
        let (old, new) = (Mud::with(&installed("flat")), Mud::new("flat"));
        old.replace("src/host.h", "newline\n", "newline\n#undef MAX_CMD /* studioproc */\n");
        old.write("src/studioproc.h", "/* This file belongs to `studioproc install`, which replaces any edits. */\n");
        // Make would stop at the missing header.
        old.write("src/.depend", "game.o: game.c host.h studioproc.h\n");
        old.run(&[command]).ends(0);
        new.run(&[command]).ends(0);
        assert!(old.files() == new.files(), "{command}: {:?}", old.changed_since(&new.files()));
    }
}

/// Each new text is written under a temporary name, and then they are renamed in turn, the Makefile last.
#[test]
fn an_interrupted_install_can_be_repeated_or_undone() {
    let finished = Mud::new("flat");
    let before = finished.files();
    finished.run(&["install"]).ends(0);
    let after = finished.files();
    let mut written: Vec<_> = after.iter().filter(|(path, text)| before.get(*path) != Some(text)).collect();
    written.sort_by_key(|(path, _)| (!path.ends_with(".gitignore"), !path.starts_with("studioproc")));
    let all = written.len();
    for (staged, renamed) in [(1, 0), (all / 2, 0), (all, 0), (all, 1), (all, all / 2), (all, all - 1)] {
        for (command, expected) in [("install", &after), ("uninstall", &before)] {
            let mud = Mud::new("flat");
            for (n, (path, text)) in written[..staged].iter().enumerate() {
                mud.write(format!("{}{}", path.display(), if n < renamed { "" } else { ".studioproc-new" }), text);
            }
            mud.run(&[command]).ends(0);
            assert!(mud.files() == *expected, "{command} after {staged} were written and {renamed} renamed");
        }
    }
}

#[test]
fn an_install_that_is_killed_can_be_repeated_or_undone() {
    let finished = Mud::new("current");
    finished.run(&["install"]).ends(0);
    for cue in ["studioproc", "src/Makefile.studioproc-new", "studioproc/.gitignore"] {
        for (command, expected) in [("install", finished.files()), ("uninstall", Mud::new("current").files())] {
            let mud = Mud::new("current");
            let mut install = Command::new(env!("CARGO_BIN_EXE_studioproc"));
            let mut child = install.arg("install").arg(mud.0.path()).stdout(Stdio::null()).spawn().unwrap();
            while !mud.path(cue).exists() && child.try_wait().unwrap().is_none() {
                std::thread::yield_now();
            }
            child.kill().unwrap();
            child.wait().unwrap();
            mud.run(&[command]).ends(0);
            assert!(mud.files() == expected, "{command} after a kill once {cue} was there");
        }
    }
}

#[test]
fn an_install_that_cannot_write_leaves_the_hosts_files_and_no_others() {
    let mud = Mud::new("flat");
    let before = mud.files();
    fs::create_dir(mud.path("src/Makefile.studioproc-new")).unwrap();
    assert!(mud.run(&["install"]).ends(1).contains("cannot write"));
    assert!(mud.files() == before);
}

#[test]
fn what_belongs_to_the_host_is_kept() {
    let mud = Mud::new("flat");
    mud.write("studioproc/notes.txt", "mine");
    assert!(mud.run(&["install"]).ends(1).contains("is in the way"));
    mud.run(&["uninstall"]).ends(0);
    assert_eq!(mud.text("studioproc/notes.txt"), "mine");

    fs::remove_dir_all(mud.path("studioproc")).unwrap();
    fs::set_permissions(mud.path("src/Makefile"), fs::Permissions::from_mode(0o640)).unwrap();
    mud.run(&["install"]).ends(0);
    mud.replace("src/Makefile", "LIBS = -lm", "LIBS = -lz");
    mud.run(&["uninstall"]).ends(0);
    assert!(mud.text("src/Makefile").contains("-lz") && !mud.text("src/Makefile").contains("studioproc"));
    assert_eq!(fs::metadata(mud.path("src/Makefile")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn what_the_makefile_lacks_is_named() {
    assert!(Mud::with(&Files::new()).run(&["install"]).ends(1).contains("it has no src/Makefile"));
    let mud = Mud::new("flat");
    mud.replace("src/Makefile", "$(CC) $(CFLAGS)", "g++ $(CFLAGS)");
    assert!(mud.run(&["install"]).ends(1).contains("the rule for %.o in src/Makefile does not run $(CC)"));
    fs::rename(mud.path("src/Makefile"), mud.path("src/Makefile.linux")).unwrap();
    assert!(mud.run(&["install"]).ends(1).contains("only src/Makefile.linux. Copy that to src/Makefile"));
}

#[test]
fn the_legacy_counter_order_is_recorded_once() {
    let mud = Mud::new("current");
    let names = || mud.text(COUNTERS).lines().filter(|line| !line.starts_with('*')).collect::<Vec<_>>().join(" ");
    mud.write("areas/world.trg", "#10 O\nT CMD rub\nif counter Uses < 3\nadd rubs 1\nadd uses 1\n~\nS\n#~\n");
    mud.run(&["install"]).ends(0);
    assert_eq!(names(), "uses rubs");
    mud.replace("areas/world.trg", "if counter", "if counter fresh = 0\nif counter");
    mud.run(&["install"]).ends(0);
    assert!(mud.run(&["uninstall"]).ends(0).contains("note: areas/world.trg.counters stays"));
    assert_eq!(names(), "uses rubs");
}

#[test]
fn the_unpacked_engine_is_a_package_of_its_own_and_an_upgrade_replaces_it() {
    let mud = Mud::new("flat");
    mud.write("Cargo.toml", "[workspace]\n");
    mud.run(&["install"]).ends(0);
    let manifest = mud.path("studioproc/Cargo.toml");
    let targets = Run::of(
        Command::new(env!("CARGO"))
            .args(["metadata", "--no-deps", "--format-version=1", "--manifest-path"])
            .arg(manifest),
    )
    .ends(0);
    assert!(targets.contains("\"staticlib\"") && !targets.contains("\"kind\":[\"bin\"]"), "{targets}");

    mud.write("studioproc/target/kept", "");
    let fresh = mud.files();
    mud.write("studioproc/src/retired.rs", "");
    mud.replace("studioproc/include/studioproc_hooks.h", "STUDIOPROC_HOOK_LOGIN", "STUDIOPROC_HOOK_OLD");
    mud.run(&["install"]).ends(0);
    assert!(mud.files() == fresh);
}

/// The stub world as a MUD's checkout of that shape, before any install.
fn stub_as(shape: &str) -> Mud {
    let is_current = shape == "current";
    let drop_in = ["studioproc.h", "studioproc_boot", "studioproc_speech", "studioproc_give", "studioproc_kill"];
    let stub = edited(read_tree(&in_package("legacy_stub")), |_, text| {
        let is_hosts_own = |line: &str| is_current && drop_in.iter().any(|name| line.contains(name));
        let lines = text.split_inclusive('\n');
        lines
            .map(|line| if is_hosts_own(line) { line.replace(" /* studioproc */", "") } else { line.into() })
            .collect::<String>()
            .into()
    });
    let mud = Mud::with(&Files::new());
    let folder = if is_current { "core/" } else { "" };
    let mut objects = String::from("main.o");
    for (name, text) in unmarked(stub).into_iter().filter(|(name, _)| !name.ends_with("stub_only.c")) {
        let name = format!("{folder}{}", name.display());
        objects.extend(name.strip_suffix(".c").map(|stem| format!(" {stem}.o")));
        mud.write(format!("src/{name}"), text);
    }
    mud.write("src/main.c", "int main() {}\n");
    let mut flags = "-std=c++14";
    if is_current {
        mud.write("src/core/studioproc.h", fs::read(in_package("include/studioproc.h")).unwrap());
        mud.write("src/mob/studioproc.c", "#error the legacy engine must leave the build\n");
        objects += " mob/studioproc.o";
        flags = "-std=c++20 -DSTUB_CURRENT";
    }
    let rules = "dms_new: $(OBJS)\n\tg++ -o $@ $(OBJS) $(LIBS)\n%.o: %.c\n\t$(CXX) $(CFLAGS) $(INCLUDES) -c $< -o $@\n";
    mud.write(
        "src/Makefile",
        format!(
            "CFLAGS = {flags} -Wall -Wextra -Wpedantic -Werror\nINCLUDES = -I. -I./{folder}\nOBJS = {objects}\n{rules}"
        ),
    );
    mud
}

#[test]
fn the_stub_laid_out_as_each_tree_gets_its_hooks_back() {
    let stub =
        read_tree(&in_package("legacy_stub")).into_iter().map(|(name, text)| (Path::new("src").join(name), text));
    let own = Mud::with(&stub.collect()).hooks();
    for shape in SHAPES {
        let mud = stub_as(shape);
        let before = mud.files();
        let report = mud.run(&["install"]).ends(0);
        assert!(!report.contains("warning"), "{shape}: {report}");
        let expected = own.iter().filter(|hook| shape == "flat" || hook.starts_with("STUDIOPROC_"));
        assert_eq!(mud.hooks(), expected.cloned().collect::<Vec<_>>(), "{shape}");
        mud.run(&["uninstall"]).ends(0);
        assert!(mud.files() == before);
    }
}

#[test]
#[ignore = "needs libclang, and builds the engine for each tree"]
fn make_builds_the_unpacked_engine_and_rebuilds_it_when_a_header_changes() {
    let target = format!("STUDIOPROC_TARGET_DIR={}/installed", env!("CARGO_TARGET_TMPDIR"));
    let cargo = format!("CARGO={}", env!("CARGO"));
    for (shape, header) in [("flat", "src/structs.h"), ("current", "src/core/structs.h")] {
        let mud = stub_as(shape);
        mud.run(&["install"]).ends(0);
        let links = || mud.make(&["-j2", "STUDIOPROC_PROFILE=dev", &target, &cargo]).ends(0).contains("g++ -o dms_new");
        assert!(links());
        Run::of(&mut Command::new(mud.path("src/dms_new"))).ends(0);
        assert!(!links(), "{shape} linked again with nothing changed");
        assert_eq!(mud.run(&["install"]).ends(0), "Already installed; nothing to change.\n");
        mud.write(header, mud.text(header) + "/* edited */\n");
        assert!(links(), "{shape} kept an archive built from an older header");
    }
}
