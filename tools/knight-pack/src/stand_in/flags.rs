//! The flags that the user has Cargo give to the compiler.
//!
//! They may come from two variables and from any number of settings files. Stable Cargo tells the
//! outcome only to a build script, so one is run, from the user's folder.

use std::path::Path;

use cargo_metadata::Message;

use crate::PackError;
use crate::cache::Entry;
use crate::program::{cargo_in, run_build};

const MANIFEST: &str =
    "[package]\nname = 'probe'\nversion = '0.1.0'\n[lib]\npath = 'lib.rs'\n[workspace]";

/// Cargo keeps what a build script prints, and repeats it while the flags stay the same.
const BUILD_SCRIPT: &str = r#"//! Tells the flags.
    fn main() {
        println!("cargo:rustc-env=FLAGS={}", std::env::var("CARGO_ENCODED_RUSTFLAGS").unwrap());
    }"#;

/// The flags of a native build in `folder` that decide what the program does. The others are meant
/// for the user's own processor and linker. The probe's package is kept in `entry`.
pub(super) fn of_user(folder: &Path, entry: &Entry) -> Result<Vec<String>, PackError> {
    entry.write("probe/lib.rs", "//! Empty.")?;
    entry.write("probe/build.rs", BUILD_SCRIPT)?;
    let mut cargo = cargo_in(folder);
    cargo.args(["check", "--quiet", "--message-format=json", "--manifest-path"]);
    cargo.arg(entry.write("probe/Cargo.toml", MANIFEST)?);
    let messages = run_build(cargo.arg("--target-dir").arg(entry.path().join("probed")))?;
    for message in Message::parse_stream(&messages[..]).flatten() {
        if let Message::BuildScriptExecuted(script) = message
            && let [(_, flags)] = &script.env[..]
        {
            return Ok(that_decide_behaviour(flags.split('\x1f')));
        }
    }
    Err(PackError::Toolchain("Cargo did not tell its flags to a build script".to_owned()))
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
