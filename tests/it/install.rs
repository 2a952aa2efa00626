//! `studioproc install` and `uninstall`, on the made-up hosts of `tests/install_trees`.

mod packaging;

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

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

/// A made-up host as a full install leaves it.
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

    /// The hook macros and engine functions named on marked lines, in no order and once each.
    fn hooks(&self) -> Vec<String> {
        let sources = self
            .files()
            .into_iter()
            .filter(|(path, _)| path.starts_with("src") && path.extension().is_some_and(|e| e == "c"));
        let mut hooks = Vec::new();
        for (_, text) in sources {
            for line in String::from_utf8_lossy(&text).lines().filter(|line| is_marked(line) && !line.starts_with('#'))
            {
                let calls = line.split('(').filter_map(|before| before.rsplit([' ', '\t']).next());
                hooks.extend(
                    calls
                        .filter(|name| name.to_lowercase().starts_with("studioproc_") && *name != "STUDIOPROC_ON")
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
        let report = mud.run(&["install"]).ends(0);
        assert!(!report.contains("warning"), "{report}");
        for (path, expected) in installed(shape) {
            assert_eq!(mud.text(&path), String::from_utf8(expected).unwrap(), "{shape}: {}", path.display());
        }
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
            assert_eq!(marked(&mud.text(&path)), marked(str::from_utf8(&expected).unwrap()), "{}", path.display());
        }
        assert_eq!(mud.run(&["install"]).ends(0), "Already installed; nothing to change.\n");
        assert!(mud.files() == once);
        mud.run(&["uninstall"]).ends(0);
        assert!(mud.files() == before && !mud.path("studioproc").exists());
        assert_eq!(mud.run(&["uninstall"]).ends(0), "Not installed; nothing to change.\n");
    }
}

#[test]
fn a_plain_install_adds_five_calls_to_a_flat_tree_and_none_to_a_current_one() {
    let flat = Mud::new("flat");
    flat.run(&["install"]).ends(0);
    flat.run(&["install", "--plain"]).ends(0);
    assert_eq!(
        flat.hooks(),
        ["STUDIOPROC_WALK", "studioproc_boot", "studioproc_give", "studioproc_kill", "studioproc_speech"]
    );
    assert!(!flat.text("src/world.c").contains("triggers") && !flat.text("src/host.h").contains("undef"));

    let current = Mud::new("current");
    let before = current.files();
    current.run(&["install"]).ends(0);
    current.run(&["install", "--plain"]).ends(0);
    let changed: Vec<_> = current
        .files()
        .into_iter()
        .filter(|(path, text)| path.starts_with("src") && before.get(path) != Some(text))
        .collect();
    assert_eq!(changed.iter().map(|(path, _)| path.to_str().unwrap()).collect::<Vec<_>>(), ["src/Makefile"]);
}

#[test]
fn a_dry_run_shows_the_lines_and_changes_nothing() {
    let mud = Mud::new("flat");
    let before = mud.files();
    let report = mud.run(&["install", "--dry-run"]).ends(0);
    assert!(
        report.contains("  change  src/game.c\n")
            && report.contains("         6 + studioproc_boot(); /* studioproc */\n"),
        "{report}"
    );
    assert!(mud.files() == before);
    mud.run(&["install"]).ends(0);
    let after = mud.files();
    assert!(mud.run(&["uninstall", "--dry-run"]).ends(0).contains("6 - studioproc_boot();"));
    assert!(mud.files() == after);
}

#[test]
fn without_a_place_it_changes_nothing_and_says_which_line_to_add_where() {
    let mud = Mud::new("flat");
    mud.replace("src/world.c", "GET_OPPONENT(ch) = vict;", "ch->foe = vict;");
    // No line can go between this condition and its body.
    mud.replace("src/world.c", "(door >= 0)\n\t\t", "(door >= 0) ");
    let before = mud.files();
    let report = mud.run(&["install"]).ends(1);
    let fight = "src/world.c, in set_fighting(), after `GET_OPPONENT(ch) = <vict>;`, add:\n    STUDIOPROC_FIGHT(ch, <vict>); /* studioproc */";
    assert!(report.contains(fight) && report.contains("in do_close()"), "{report}");
    assert!(mud.files() == before);

    mud.replace(
        "src/world.c",
        "\tch->foe = vict;\n",
        "\tch->foe = vict;\n\tSTUDIOPROC_FIGHT(ch, vict); /* studioproc */\n",
    );
    mud.replace(
        "src/world.c",
        "\tif (door >= 0) ",
        "\tif (STUDIOPROC_DOOR(ch, door, STUDIOPROC_CLOSE)) return; /* studioproc */\n\tif (door >= 0) ",
    );
    mud.run(&["install"]).ends(0);
    assert_eq!(mud.text("src/world.c").matches("STUDIOPROC_FIGHT").count(), 1);
    mud.run(&["uninstall"]).ends(0);
    assert!(mud.files() == before);
}

#[test]
fn a_renamed_function_stops_the_install_unless_its_hook_is_left_out() {
    let mud = Mud::new("flat");
    mud.replace("src/world.c", "void enter_game(", "void start_playing(");
    assert!(mud.run(&["install"]).ends(1).contains("whatever does the work of enter_game()"));
    mud.run(&["install", "--plain"]).ends(0);
}

#[test]
fn an_open_side_path_and_an_export_that_we_lack_are_named() {
    let mud = Mud::new("current");
    mud.replace("src/world.c", "\twhile (there == NOWHERE)\n\t", "");
    mud.replace("src/cmd/game.c", "studioproc_library();", "studioproc_library(); studioproc_native_birth(1);");
    let report = mud.run(&["install"]).ends(0);
    assert!(report.contains("warning: spell_mind_travel() is left without its hook"), "{report}");
    assert!(
        report.contains("warning: src/cmd/game.c calls studioproc_native_birth()")
            && !report.contains("studioproc_library")
    );
}

#[test]
fn installing_again_renumbers_the_staff_command_after_the_host_gains_one() {
    let mud = Mud::with(&installed("flat"));
    mud.replace("src/world.c", "\t\"\\n\"\n", "\t\"dance\",\n\t\"\\n\"\n");
    mud.replace("src/host.h", "MAX_CMD 4", "MAX_CMD 5");
    mud.run(&["install"]).ends(0);
    let world = mud.text("src/world.c");
    assert!(world.contains("\"dance\",\n\t\"triggers\",") && world.contains("CMD_GRT(5, "));
    assert!(mud.text("src/host.h").contains("#define MAX_CMD 6 /* studioproc */"));
}

#[test]
fn what_belongs_to_the_host_is_kept() {
    let mud = Mud::new("flat");
    mud.write("studioproc/notes.txt", "mine");
    assert!(mud.run(&["install"]).ends(1).contains("is in the way"));
    mud.run(&["uninstall"]).ends(0);
    assert_eq!(mud.text("studioproc/notes.txt"), "mine");

    fs::remove_dir_all(mud.path("studioproc")).unwrap();
    fs::set_permissions(mud.path("src/game.c"), fs::Permissions::from_mode(0o640)).unwrap();
    mud.run(&["install"]).ends(0);
    mud.replace("src/game.c", "Say what?", "Pardon?");
    mud.write("src/.depend", "game.o: game.c host.h studioproc.h\n");
    mud.run(&["uninstall"]).ends(0);
    assert!(mud.text("src/game.c").contains("Pardon?") && mud.hooks().is_empty());
    assert_eq!(fs::metadata(mud.path("src/game.c")).unwrap().permissions().mode() & 0o777, 0o640);
    assert!(!mud.path("src/.depend").exists(), "make would stop at the missing header");

    assert!(Mud::with(&Files::new()).run(&["install"]).ends(1).contains("it has no src/Makefile"));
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

/// With a stand-in for cargo, which "builds" an archive when there is none, and the linker told to forgive the
/// functions that the made-up hosts only declare.
#[test]
fn the_hosts_own_make_compiles_the_hooks_and_links_the_archive() {
    for (shape, flag) in [("flat", "-DFLAT='\"yes\"'"), ("current", "-std=c++20")] {
        let mud = Mud::new(shape);
        mud.run(&["install"]).ends(0);
        let archive = "studioproc/target/release/libstudioproc.a";
        let script = format!(
            "cd .. && echo \"$DURIS_SRC $DURIS_CFLAGS $*\" >asked && mkdir -p studioproc/target/release\n\
             [ -f {archive} ] || ar rc {archive}\n"
        );
        mud.write("cargo.sh", script);
        let make = || mud.make(&["CARGO=sh ../cargo.sh", "CC=g++ -Wl,--unresolved-symbols=ignore-all"]).ends(0);
        let links = |log: String| log.lines().any(|line| line.contains("dms_new") && line.contains("libstudioproc.a"));
        assert!(links(make()), "{shape}");
        let asked = mud.text("asked");
        assert!(asked.starts_with(mud.path("src").canonicalize().unwrap().to_str().unwrap()), "{asked}");
        assert!(
            asked.contains(flag) && asked.contains(" -I. ") && asked.contains("build --lib --no-default-features"),
            "{asked}"
        );
        assert!(!links(make()), "{shape} linked again with nothing changed");
        fs::remove_file(mud.path(archive)).unwrap();
        assert!(links(make()), "{shape} did not link a new archive");
    }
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
    mud.replace("src/studioproc_hooks.h", "STUDIOPROC_HOOK_LOGIN", "STUDIOPROC_HOOK_OLD");
    assert!(mud.run(&["install"]).ends(0).contains("  touch   src/gear.c\n"));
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
    let rules = "dms_new: $(OBJS)\n\tg++ -o $@ $(OBJS) $(LIBS)\n%.o: %.c\n\tg++ $(CFLAGS) $(INCLUDES) -c $< -o $@\n";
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
        assert!(!mud.run(&["install"]).ends(0).contains("warning"));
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
