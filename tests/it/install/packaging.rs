//! The archive as cargo builds it for each host, and the command as cargo installs it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempDir;

use super::{Mud, Run, SHAPES, in_package, stub_as};

const ENTRY_POINTS: [(&str, &str); 7] = [
    ("studioproc_boot", ""),
    ("studioproc_speech", "char_data*, char const*"),
    ("studioproc_give", "char_data*, obj_data*, char_data*"),
    ("studioproc_kill", "char_data*, char_data*"),
    ("studioproc_mob", "char_data*, char_data*, int, char*"),
    ("studioproc_obj", "obj_data*, char_data*, int, char*"),
    ("studioproc_room", "int, char_data*, int, char*"),
];

/// One target folder, so that the dependencies are built once. A test has it to itself.
struct Workshop {
    target: PathBuf,
    _turn: MutexGuard<'static, ()>,
}

impl Workshop {
    fn enter() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("packaging");
        Self { target, _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner) }
    }

    fn cargo(&self, args: &[&str]) -> Command {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(args).arg("--locked").current_dir(in_package("")).env("CARGO_TARGET_DIR", &self.target);
        cargo
    }

    fn build_for(&self, src: &Path) -> Command {
        let mut cargo = self.cargo(&["build", "--lib"]);
        cargo.env("DURIS_SRC", src);
        cargo
    }

    fn archive(&self) -> PathBuf {
        self.target.join("debug/libstudioproc.a")
    }

    /// Installs the command from `source`, with no libclang, and uses it in a folder of its own.
    fn install_and_use(&self, source: &[&str], remove_source: impl FnOnce()) -> Mud {
        let home = TempDir::new().unwrap();
        let mut install = self.cargo(&[&["install", "--debug"], source].concat());
        Run::of(install.arg("--root").arg(home.path()).env("LIBCLANG_PATH", home.path())).ends(0);
        remove_source();
        let command = |args: &[&str]| {
            let mut command = Command::new(home.path().join("bin/studioproc"));
            command.args(args).current_dir(home.path());
            command
        };

        for name in ["guard.trg", "guard.scenario"] {
            fs::copy(in_package("examples/cookbook").join(name), home.path().join(name)).unwrap();
        }
        assert!(Run::of(&mut command(&["test", "guard.scenario"])).ends(0).contains(" passed, 0 failed"));
        Run::of(&mut command(&["check", "--deny-warnings", "guard.trg"])).ends(0);
        fs::write(home.path().join("typo.trg"), "#1 M\nT DEATH\nsya Alas.\n~\nS\n").unwrap();
        assert!(Run::of(&mut command(&["check", "typo.trg"])).ends(1).contains("typo.trg:3"));
        fs::write(home.path().join("typed"), "say Well met\n").unwrap();
        let typed = File::open(home.path().join("typed")).unwrap();
        assert!(Run::of(command(&["play"]).stdin(typed)).ends(0).contains("You say"));

        let mud = stub_as("flat");
        Run::of(command(&["install"]).arg(mud.path(""))).ends(0);
        mud
    }

    fn make_and_run(&self, mud: &Mud) {
        let target = format!("STUDIOPROC_TARGET_DIR={}", self.target.display());
        mud.make(&["-j2", "STUDIOPROC_PROFILE=dev", &target, concat!("CARGO=", env!("CARGO"), " --locked")]).ends(0);
        Run::of(&mut Command::new(mud.path("src/dms_new"))).ends(0);
    }
}

#[test]
#[ignore = "builds the engine's dependencies again"]
fn without_libclang_or_with_the_wrong_folder_the_build_says_what_to_do() {
    let (workshop, mud) = (Workshop::enter(), stub_as("flat"));
    let said = Run::of(workshop.build_for(&mud.path("src")).env("LIBCLANG_PATH", mud.path("areas"))).ends(101);
    assert!(said.contains("needs libclang") && said.contains("apt install libclang-dev"), "{said}");
    assert!(!said.contains("panicked"), "{said}");

    // The checkout's top has the headers one folder down, as a current tree's src has.
    for (folder, problem) in [("nowhere", "No such file"), ("areas", "there is no structs.h"), ("", "Makefile")] {
        let said = Run::of(&mut workshop.build_for(&mud.path(folder))).ends(101);
        assert!(said.contains(problem) && said.contains("Set DURIS_SRC to the MUD's src folder"), "{said}");
    }
}

#[test]
#[ignore = "needs libclang, and builds the engine's dependencies again"]
fn a_host_that_differs_from_an_assumption_gets_an_error_that_names_it() {
    let (workshop, mud) = (Workshop::enter(), stub_as("current"));
    let caps = "constexpr size_t PLAYER_SNAPSHOT_MAX_ROWS = 4 * 1024, PLAYER_LOAD_ITEM_DESCRIPTION_MAX = 32,\n\
                PLAYER_SNAPSHOT_MAX_STRING_BYTES = 256;\n";
    mud.write("src/player/caps.h", caps);
    mud.replace("src/core/config.h", "SAV_MAXSIZE 240000", "SAV_MAXSIZE 65536");
    mud.replace("src/core/config.h", "AVATAR 57", "AVATAR 58");
    mud.write("src/core/spells.h", mud.text("src/core/spells.h") + "#define TAG_NEWEST 2199\n");
    let frees = "void free_char(P_char ch) { add_event(release_mob_mem, 2 * WAIT_SEC, ch); }\n\
                 void free_obj(P_obj obj) { FREE(obj); }\n";
    mud.write("src/core/db.c", frees);
    let said = Run::of(&mut workshop.build_for(&mud.path("src"))).ends(101);
    let failed: Vec<_> = said.lines().filter(|line| line.contains("failed: studioproc assumes")).collect();
    let names = ["MAX_ROWS", "DESCRIPTION_MAX", "STRING_BYTES", "SAV_MAXSIZE", "AVATAR", "spells.h", "free_char"];
    for name in names.into_iter().chain(["mm_release", "prev"]) {
        assert!(failed.iter().any(|line| line.contains(name)), "{name}: {said}");
    }
}

#[test]
#[ignore = "builds the engine again"]
fn an_archive_for_the_stub_does_not_link_into_another_host() {
    let (workshop, mud) = (Workshop::enter(), stub_as("flat"));
    Run::of(&mut workshop.cargo(&["build", "--lib", "--no-default-features"])).ends(0);
    mud.run(&["install"]).ends(0);
    let archive = format!("STUDIOPROC_LIB={}", workshop.archive().display());
    let said = mud.make(&["-j2", "CARGO=true", &archive]).ends(2);
    let mut missing = said.lines().filter(|line| line.contains("undefined reference")).peekable();
    assert!(missing.peek().is_some(), "{said}");
    assert!(missing.all(|line| line.contains("is_for_the_stub__rebuild_it_with_DURIS_SRC")), "{said}");
}

#[test]
#[ignore = "needs libclang, and builds the engine for each tree"]
fn a_real_archive_has_the_entry_points_under_both_names_and_none_of_the_tools() {
    let workshop = Workshop::enter();
    for shape in SHAPES {
        let mud = stub_as(shape);
        Run::of(&mut workshop.build_for(&mud.path("src"))).ends(0);
        let listing =
            Run::of(Command::new("nm").args(["--demangle", "--defined-only"]).arg(workshop.archive())).ends(0);
        let symbols: Vec<_> = listing.lines().filter_map(|line| line.split_once(' ')?.1.split_once(' ')).collect();
        for (name, parameters) in ENTRY_POINTS {
            for name in [name, &format!("{name}({parameters})")] {
                assert!(symbols.contains(&("T", name)), "{shape}: no {name}");
            }
        }
        // A variable has one name in both languages.
        assert!(symbols.contains(&("B", "studioproc_count")), "{shape}");

        assert!(symbols.iter().any(|(_, name)| name.starts_with("studioproc::engine::")), "{shape}: not demangled");
        let modules = ["studioproc::stub::", "studioproc::scenario::", "studioproc::area::"];
        let crates = ["clap", "rustyline", "lsp_server", "serde_json", "annotate_snippets", "tempfile", "include_dir"];
        let stub = ["stub_", "command_interpreter", "char_to_room", "this_libstudioproc"];
        let stray = symbols.iter().find(|(_, name)| {
            modules.iter().any(|module| name.contains(module))
                || crates.iter().chain(&stub).any(|start| name.trim_start_matches('<').starts_with(start))
        });
        assert_eq!(stray, None, "{shape}");
    }
}

#[test]
#[ignore = "builds the command again"]
fn the_command_installs_from_a_path() {
    let mud = Workshop::enter().install_and_use(&["--path", "."], || ());
    assert_eq!(mud.text("studioproc/build.rs"), fs::read_to_string(in_package("build.rs")).unwrap());
}

/// The fuzz targets are a second package in the repository, so cargo must be told which to install.
#[test]
#[ignore = "needs libclang, and builds the last commit's command"]
fn the_command_installs_from_a_git_url() {
    let workshop = Workshop::enter();
    let url = concat!("file://", env!("CARGO_MANIFEST_DIR"));
    workshop.make_and_run(&workshop.install_and_use(&["--git", url, "studioproc"], || ()));
}

#[test]
#[ignore = "needs libclang, and builds the packaged command"]
fn the_command_installs_from_the_package() {
    let (workshop, unpacked) = (Workshop::enter(), TempDir::new().unwrap());
    Run::of(&mut workshop.cargo(&["package", "--no-verify", "--allow-dirty"])).ends(0);
    let package = workshop.target.join(concat!("package/studioproc-", env!("CARGO_PKG_VERSION"), ".crate"));
    let folder = unpacked.path().to_str().unwrap().to_owned();
    Run::of(Command::new("tar").args(["-xz", "--strip-components=1", "-C", &folder, "-f"]).arg(package)).ends(0);
    workshop.make_and_run(&workshop.install_and_use(&["--path", &folder], || drop(unpacked)));
}
