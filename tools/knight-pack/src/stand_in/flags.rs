//! The flags that the user has Cargo give to the compiler.
//!
//! They may come from two variables and from any number of settings files. Stable Cargo tells the
//! outcome only to a build script, so one is run, from the user's folder.

use std::fs;
use std::path::Path;

use crate::PackError;
use crate::program::{cargo_in, run_build};

/// A package whose build script writes the flags to the file `flags`.
pub(super) const PROBE: [(&str, &str); 3] = [
    (
        "Cargo.toml",
        "[package]\nname = 'probe'\nversion = '0.1.0'\n[lib]\npath = 'lib.rs'\n[workspace]",
    ),
    ("lib.rs", "//! Empty."),
    (
        "build.rs",
        r#"//! Writes the flags.
        fn main() {
            std::fs::write("flags", std::env::var("CARGO_ENCODED_RUSTFLAGS").unwrap()).unwrap();
        }"#,
    ),
];

/// The flags of a native build in `folder` that decide what the program does. The others are meant
/// for the user's own processor and linker. `probe` is a folder with the files of [`PROBE`].
pub(super) fn of_user(folder: &Path, probe: &Path) -> Result<Vec<String>, PackError> {
    let mut cargo = cargo_in(folder);
    cargo.args(["check", "--quiet", "--manifest-path"]).arg(probe.join("Cargo.toml"));
    run_build(cargo.arg("--target-dir").arg(probe.join("target")))?;
    let flags = fs::read_to_string(probe.join("flags")).map_err(PackError::io("read the flags"))?;
    Ok(that_decide_behaviour(flags.split('\x1f')))
}

fn that_decide_behaviour<'a>(mut flags: impl Iterator<Item = &'a str>) -> Vec<String> {
    const KEPT: [&str; 4] = ["--cfg=", "--check-cfg=", "-Coverflow-checks", "-Cdebug-assertions"];
    let mut kept = Vec::new();
    while let Some(flag) = flags.next() {
        let flag = match flag {
            "--cfg" | "--check-cfg" => format!("{flag}={}", flags.next().unwrap_or_default()),
            "-C" | "--codegen" => format!("-C{}", flags.next().unwrap_or_default()),
            _ => flag.replacen("--codegen=", "-C", 1),
        };
        // The compiler takes `_` for `-` in the name of an option.
        if KEPT.iter().any(|start| flag.replace('_', "-").starts_with(start)) {
            kept.push(flag);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    #[test]
    fn keeps_each_spelling_of_a_cfg_or_a_check_and_drops_the_machines_flags() {
        let flags = "--cfg a_b -C target-cpu=native --cfg=c=\"d\" -Clink-arg=--cfg -C overflow_checks \
                     -L x --codegen=debug-assertions=on";
        let kept = ["--cfg=a_b", "--cfg=c=\"d\"", "-Coverflow_checks", "-Cdebug-assertions=on"];
        assert_eq!(super::that_decide_behaviour(flags.split(' ')), kept);
    }
}
