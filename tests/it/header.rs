//! The committed C header, and the names that the archive exports.

use std::process::Command;
use std::{env, fs};

use crate::command::project;

#[test]
fn the_committed_header_is_what_cbindgen_writes() {
    let config = cbindgen::Config::from_file(project().join("include/cbindgen.toml")).unwrap();
    let sources = ["src/host/globals.rs", "src/ffi/mod.rs"].map(|path| project().join(path));
    let builder = sources.iter().fold(cbindgen::Builder::new().with_config(config), |all, path| all.with_src(path));
    let mut header = Vec::new();
    builder.generate().unwrap().write(&mut header);
    // The globals are atomics, which Rust may write though they are not `mut`.
    let header = String::from_utf8(header).unwrap().replace("extern const ", "extern ");
    let path = project().join("include/libstudioproc.h");
    if env::var_os("UPDATE_HEADER").is_some() {
        fs::write(&path, &header).unwrap();
    }
    assert_eq!(fs::read_to_string(path).unwrap(), header, "run UPDATE_HEADER=1 cargo test header");
}

fn compiles(compiler: &str, language: &str, source: &str) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("probe");
    fs::write(&file, source).unwrap();
    let output = Command::new(compiler)
        .args(["-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-x", language, "-I"])
        .arg(project().join("include"))
        .arg(file)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn the_header_is_plain_c() {
    compiles("cc", "c", "#include \"libstudioproc.h\"\nint f(void) { studioproc_boot(); return studioproc_count; }\n");
}

/// Two declarations of one C function must agree, or this does not compile.
#[test]
fn the_hooks_header_declares_what_rust_exports() {
    compiles("c++", "c++", "#include \"libstudioproc.h\"\n#include \"studioproc_hooks.h\"\n");
}

#[test]
fn the_hooks_are_numbered_alike_in_both_languages() {
    use studioproc::lang::{DoorDeed, Hook, Named};
    let hooks = Hook::ALL.iter().map(|&hook| (format!("HOOK_{}", hook.word()), hook as u8));
    let deeds = DoorDeed::ALL.iter().map(|&deed| (deed.word().to_uppercase(), deed as u8));
    let claims: String =
        hooks.chain(deeds).map(|(name, n)| format!("static_assert(STUDIOPROC_{name} == {n}, \"\");\n")).collect();
    compiles("c++", "c++", &format!("#include \"studioproc_hooks.h\"\n{claims}"));
}
