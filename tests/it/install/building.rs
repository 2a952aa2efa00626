//! The host's own `make`, after an install.
//!
//! A script stands in for cargo and "builds" an empty archive, and the linker is told to forgive
//! the functions that the made-up hosts only declare.

use std::fs;

use super::{Mud, Run};

const ARCHIVE: &str = "studioproc/target/release/libstudioproc.a";

fn installed(shape: &str) -> Mud {
    let mud = Mud::new(shape);
    mud.run(&["install"]).ends(0);
    let script = format!(
        "cd .. && echo \"$DURIS_SRC $DURIS_CFLAGS $*\" >asked && mkdir -p studioproc/target/release\n\
         [ -f {ARCHIVE} ] || ar rc {ARCHIVE}\n"
    );
    mud.write("cargo.sh", script);
    mud
}

fn make(mud: &Mud, goals: &[&str]) -> Run {
    let run = mud.make(&[&["CARGO=sh ../cargo.sh", "CC=g++ -Wl,--unresolved-symbols=ignore-all"], goals].concat());
    // Files' times move in steps, and make would miss an edit that had the same time as what it has just built.
    let now = || tempfile::tempfile_in(mud.path("src")).unwrap().metadata().unwrap().modified().unwrap();
    let built = now();
    while now() == built {
        std::thread::yield_now();
    }
    run
}

fn mentions(mud: &Mud, object: &str, symbol: &str) -> bool {
    mud.text(object).contains(symbol)
}

#[test]
fn make_compiles_the_hooks_in_and_links_the_archive() {
    for (shape, flag, object) in [("flat", "-DFLAT='\"yes\"'", "src/verbs.o"), ("current", "-std=c++20", "bin/verbs.o")]
    {
        let mud = installed(shape);
        let links = || {
            let log = make(&mud, &[]).ends(0);
            log.lines().any(|line| line.contains("dms_new") && line.contains("libstudioproc.a"))
        };
        assert!(links() && mentions(&mud, object, "studioproc_refuses"), "{shape}");
        let asked = mud.text("asked");
        assert!(asked.starts_with(mud.path("src").canonicalize().unwrap().to_str().unwrap()), "{asked}");
        assert!(
            asked.contains(flag) && asked.contains(" -I. ") && asked.contains("build --lib --no-default-features"),
            "{asked}"
        );
        assert!(!links(), "{shape} linked again with nothing changed");
        fs::remove_file(mud.path(ARCHIVE)).unwrap();
        assert!(links(), "{shape} did not link a new archive");

        mud.run(&["install", "--plain"]).ends(0);
        assert!(links() && !mentions(&mud, object, "studioproc_refuses"), "{shape} kept a hook that it has lost");
        mud.run(&["install"]).ends(0);
        assert!(links() && mentions(&mud, object, "studioproc_refuses"), "{shape} lacks a hook that it has gained");
    }
}

#[test]
fn after_an_uninstall_make_builds_without_the_hooks() {
    let mud = installed("current");
    make(&mud, &["../bin/gear.o"]).ends(0);
    mud.run(&["uninstall"]).ends(0);
    make(&mud, &["../bin/gear.o"]).ends(0);
    assert!(!mentions(&mud, "bin/gear.o", "studioproc"));
}

/// One of the current tree's tests links the server's objects by itself, from the checkout's top.
/// Others give up on a build that has changed the answer.
#[test]
fn whoever_asks_make_for_the_libraries_gets_the_archive_before_and_after_a_build() {
    let mud = installed("flat");
    let libraries = || make(&mud, &["-s", "--eval=libraries:;@echo $(LIBS)", "libraries"]).ends(0);
    let before = libraries();
    make(&mud, &[]).ends(0);
    assert_eq!(libraries(), before);
    assert!(before.contains("/studioproc/hooks"), "{before}");
    assert!(libraries().contains(mud.path(ARCHIVE).canonicalize().unwrap().to_str().unwrap()));
}

#[test]
fn hooks_follow_an_edit_elsewhere_and_the_compiler_names_the_sources_own_lines() {
    let mud = installed("flat");
    let crlf = |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    mud.write("src/verbs.c", crlf(mud.text("src/verbs.c")));
    mud.run(&["install"]).ends(0);
    mud.replace("src/verbs.c", "void do_drag", "/* Two more\r\n * lines. */\r\nvoid do_drag");
    make(&mud, &["verbs.o"]).ends(0);
    assert!(mentions(&mud, "src/verbs.o", "studioproc_refuses"));

    mud.write("src/verbs.c", mud.text("src/verbs.c") + "\r\nint three = unknown;");
    let said = make(&mud, &["verbs.o"]).ends(2);
    assert!(said.contains(&format!("verbs.c:{}:", mud.text("src/verbs.c").lines().count())), "{said}");
}

#[test]
fn an_edit_beside_a_hook_stops_make_until_the_next_install() {
    let mud = installed("flat");
    mud.replace("src/gear.c", "$n eats $p.", "$n gulps $p.");
    let said = make(&mud, &["gear.o"]).ends(2);
    assert!(said.contains("gear.c has changed beside a hook. Run `studioproc install`"), "{said}");
    mud.run(&["install"]).ends(0);
    make(&mud, &["gear.o"]).ends(0);
}

#[test]
fn the_staff_command_has_the_number_after_the_hosts_last_without_another_install() {
    let mud = installed("flat");
    let table = "\t\"north\", /* 1, \"and, no, more\" */\n";
    mud.replace("src/world.c", table, &format!("\t\"a\",\n\t\"b\",\n\t\"c\",\n\t\"d\",\n\t\"e\",\n\t\"f\",\n{table}"));
    mud.replace("src/host.h", "MAX_CMD 4", "MAX_CMD 11");
    mud.run(&["install"]).ends(0);
    mud.replace("src/world.c", "\t\"c\",\n", "\t\"c\",\n\t\"dance\",\n");
    mud.replace("src/Makefile", "game.o\n", "game.o main.o\n");
    let main = "#include \"host.h\"\ncommand_info cmd_info[20];\nvoid assign_command_pointers();\n\
                extern \"C\" { unsigned studioproc_hooks; void studioproc_staff() {} }\n\
                int main() { assign_command_pointers(); return cmd_info[11].level; }\n";
    mud.write("src/main.c", main);
    mud.make(&["CARGO=sh ../cargo.sh", "CC=g++ -static -Wl,--unresolved-symbols=ignore-all"]).ends(0);
    Run::of(&mut std::process::Command::new(mud.path("src/dms_new"))).ends(57);
}
