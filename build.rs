//! Compiles the shim against a host, the stub world or the tree named by
//! `DURIS_SRC`, and provides the bindings for that host's structs.

#[path = "src/build_script/assumptions.rs"]
mod assumptions;
#[path = "src/build_script/bindings.rs"]
mod bindings;
#[path = "src/area/c/makefile.rs"]
mod makefile;
#[path = "src/build_script/sources.rs"]
mod sources;
#[path = "src/area/c/tokens.rs"]
mod tokens;
#[path = "src/build_script/tree.rs"]
mod tree;

use std::path::{Path, PathBuf};
use std::{env, fs};

use tree::Tree;

const YARDSTICKS: &str = "benches/report/yardsticks.c";

fn main() {
    if let Err(problem) = build() {
        for line in problem.lines() {
            println!("cargo::error={line}");
        }
    }
}

fn build() -> Result<(), String> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo did not set OUT_DIR")?);
    for folder in ["c_shim", "include"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    let (tree, rust) = match setting("DURIS_SRC") {
        Some(src) => {
            let tree = Tree::real(Path::new(&src), setting("DURIS_CFLAGS"))?;
            let rust = bindings::generate(&tree)?;
            (tree, rust)
        }
        None => {
            let tree = Tree::stub(has_feature("CURRENT_HOST"), has_feature("LEDGER_HOST"))?;
            let rust = bindings::for_stub(&tree)?;
            (tree, rust)
        }
    };
    println!("cargo::rustc-check-cfg=cfg(host_ledger)");
    if tree.has_ledger {
        println!("cargo::rustc-cfg=host_ledger");
    }
    let layout = out.join("layout.cpp");
    write(&out.join("bindings.rs"), &rust)?;
    write(&layout, &bindings::layout_assertions(&rust, tree.is_stub))?;
    if tree.is_stub {
        compile_stub(&tree, &out)?;
    }
    compiler(&tree)
        .files(files_in("c_shim", "cpp")?)
        .file(layout)
        .include("c_shim")
        .link_lib_modifier("+whole-archive")
        .try_compile("studioproc_shim")
        .map_err(|e| format!("the shim does not compile against this host's headers: {e}"))
}

/// The stub goes into the programs that link this crate, never into the archive.
fn compile_stub(tree: &Tree, out: &Path) -> Result<(), String> {
    println!("cargo::rerun-if-changed=legacy_stub");
    println!("cargo::rustc-cfg=stub_host");
    compiler(tree)
        .flag("-xc++")
        .files(files_in("legacy_stub", "c")?)
        .cargo_metadata(false)
        .try_compile("legacy_stub")
        .map_err(|e| format!("the stub world does not compile: {e}"))?;
    // Only the benchmark links these.
    println!("cargo::rerun-if-changed={YARDSTICKS}");
    if Path::new(YARDSTICKS).exists() {
        let built = compiler(tree).flag("-xc++").file(YARDSTICKS).cargo_metadata(false).try_compile("yardsticks");
        built.map_err(|e| format!("{YARDSTICKS} does not compile: {e}"))?;
    }
    println!("cargo::rustc-link-search=native={}", out.display());
    println!("cargo::rustc-link-lib=static:+whole-archive,-bundle=legacy_stub");
    Ok(())
}

fn compiler(tree: &Tree) -> cc::Build {
    let mut build = cc::Build::new();
    build.cpp(true).warnings(true).extra_warnings(true);
    build.warnings_into_errors(true).flag("-Wpedantic");
    // Line tables would otherwise bring frame pointers, which the host's own flags may still ask for.
    build.force_frame_pointer(false);
    for flag in &tree.flags {
        build.flag(flag);
    }
    // Under cargo-fuzz the C++ is checked and guides the fuzzer, like the Rust.
    if env::var("CARGO_CFG_SANITIZE").is_ok_and(|list| list.contains("address")) {
        build.flag("-fsanitize=address").force_frame_pointer(true);
        if build.get_compiler().is_like_clang() {
            build.flag("-fsanitize=fuzzer-no-link");
        }
    }
    build
}

fn has_feature(name: &str) -> bool {
    env::var_os(format!("CARGO_FEATURE_{name}")).is_some()
}

fn setting(name: &str) -> Option<String> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).ok().filter(|value| !value.is_empty())
}

fn files_in(folder: &str, extension: &str) -> Result<Vec<PathBuf>, String> {
    let entries = fs::read_dir(folder).map_err(|e| format!("{folder}: {e}"))?;
    let mut files: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    files.retain(|path| path.extension().is_some_and(|found| found == extension));
    files.sort();
    Ok(files)
}

fn write(path: &Path, text: &str) -> Result<(), String> {
    fs::write(path, text).map_err(|e| format!("{}: {e}", path.display()))
}
