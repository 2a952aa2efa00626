//! The compiler flags in a MUD's Makefile. `check` and the build script both read them with this.

/// The values that it gives to its flag variables outside any conditional.
pub fn unconditional_flags(makefile: &[u8]) -> String {
    let makefile = String::from_utf8_lossy(makefile).replace("\\\r\n", " ").replace("\\\n", " ");
    let mut depth = 0u32;
    let mut flags = String::new();
    for line in makefile.trim_start_matches('\u{feff}').lines() {
        let line = line.split('#').next().unwrap_or_default().trim();
        match line.split_whitespace().next().unwrap_or_default() {
            "ifdef" | "ifndef" | "ifeq" | "ifneq" => depth += 1,
            "endif" => depth = depth.saturating_sub(1),
            _ => {}
        }
        let Some((name, value)) = line.split_once('=') else { continue };
        let name = name.trim_end_matches(['+', ':', '?']).trim().trim_start_matches("override ");
        if depth == 0 && ["CFLAGS", "CXXFLAGS", "CPPFLAGS", "INCLUDES"].contains(&name) {
            flags = flags + " " + value;
        }
    }
    flags
}
