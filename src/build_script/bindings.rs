//! Rust declarations of the host's structs, and proof that C++ agrees with them.

use std::fmt::Write;
use std::{fs, panic};

use crate::tree::Tree;

/// Committed, so that building for the stub needs no libclang.
const STUB_BINDINGS: &str = "src/sys/stub_bindings.rs";

/// The structs whose fields Rust reads. Every other host type is opaque or unnamed.
const READ: [&str; 18] = [
    "affected_type",
    "char_data",
    "char_player_data",
    "char_point_data",
    "char_special_data",
    "command_info",
    "damage_messages",
    "extra_descr_data",
    "follow_type",
    "index_data",
    "npc_only_data",
    "obj_affect",
    "obj_data",
    "proc_data",
    "room_data",
    "room_direction_data",
    "time_info_data",
    "zone_data",
];

/// With `STUDIOPROC_BINDINGS=regenerate`, the stub goes through bindgen like a real host.
pub fn for_stub(tree: &Tree) -> Result<String, String> {
    if crate::setting("STUDIOPROC_BINDINGS").is_some_and(|value| value == "regenerate") {
        return generate(tree);
    }
    println!("cargo::rerun-if-changed={STUB_BINDINGS}");
    fs::read_to_string(STUB_BINDINGS).map_err(|e| format!("{STUB_BINDINGS}: {e}"))
}

pub fn generate(tree: &Tree) -> Result<String, String> {
    let builder = bindgen::builder()
        .header("c_shim/shim.h")
        .clang_args(["-xc++", "-w"])
        .clang_args(&tree.flags)
        .allowlist_function("sp_.*")
        .allowlist_var("(sp|SP)_.*")
        .allowlist_var("world|top_of_(world|mobt|objt|zone_table)|mini_mode|(mob|obj)_index")
        .allowlist_var("zone_table|(character|object)_list|time_info|cmd_info")
        .allowlist_type(READ.join("|"))
        .allowlist_type("sp_.*")
        .opaque_type("std::.*|pc_only_data|descriptor_data|nevent_data|event_data|Guild")
        .ignore_methods()
        .prepend_enum_name(false)
        .generate_comments(false)
        .derive_debug(false)
        .formatter(bindgen::Formatter::Prettyplease)
        .parse_callbacks(Box::new(bindgen::CargoCallbacks::new()));
    // bindgen panics when it cannot load libclang.
    match panic::catch_unwind(panic::AssertUnwindSafe(|| builder.generate())) {
        Ok(Ok(bindings)) => Ok(bindings.to_string()),
        Ok(Err(e)) => Err(format!(
            "bindgen could not read the MUD's headers: {e}\nIf a library's header is missing, install what the MUD itself needs to build."
        )),
        Err(_) => Err("Reading the MUD's headers needs libclang, which was not found.\nInstall it (Debian: apt install libclang-dev), or set LIBCLANG_PATH to its folder.".into()),
    }
}

/// Restates bindgen's size and offset assertions for the C++ compiler.
pub fn layout_assertions(rust: &str, is_stub: bool) -> String {
    let mut cpp = String::from(
        "#include <stddef.h>\n#include \"shim.h\"\n#pragma GCC diagnostic ignored \"-Winvalid-offsetof\"\n",
    );
    // Each is `["Size of T"][size_of::<T>() - 8usize]` or `["Offset of field: T::f"][... - 8usize]`.
    let pieces: Vec<_> = rust.split('"').collect();
    for pair in pieces.windows(2) {
        let fact =
            if let Some((name, field)) = pair[0].strip_prefix("Offset of field: ").and_then(|s| s.split_once("::")) {
                let plain = READ.contains(&name) && !field.starts_with('_');
                plain.then(|| format!("offsetof(struct {name}, {})", field.trim_end_matches('_')))
            } else {
                // The stub's two shapes share bindings, and differ only at the ends of these two.
                let name = pair[0].strip_prefix("Size of ").unwrap_or_default();
                let varies = is_stub && ["char_data", "obj_data"].contains(&name);
                (READ.contains(&name) && !varies).then(|| format!("sizeof(struct {name})"))
            };
        let bytes = pair[1].split("usize").next().and_then(|s| s.split_whitespace().last());
        if let (Some(fact), Some(bytes)) = (fact, bytes) {
            let _ = writeln!(cpp, "static_assert({fact} == {bytes}, \"the Rust bindings are out of date\");");
        }
    }
    cpp
}
