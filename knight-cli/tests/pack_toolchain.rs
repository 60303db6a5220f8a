//! What `knight pack cpp` says where it cannot keep a program the same. These need only plain Rust.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

/// This rustc has its sysroot in the folder of the test, and fails at 64-bit WebAssembly.
const RUSTC: &str = r#"case "$*" in
    '--print sysroot') echo "$PWD" ;;
    *wasm64*) echo no such target >&2; exit 1 ;;
    *) exec rustc "$@" ;;
esac"#;

/// The message with which `source` is refused, where rustup is the shell script `rustup`.
fn refusal(source: &str, rustup: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir(path("tools")).unwrap();
    for (tool, script) in [("fake-rustc", RUSTC), ("tools/rustup", rustup)] {
        fs::write(path(tool), format!("#!/bin/sh\n{script}")).unwrap();
        fs::set_permissions(path(tool), fs::Permissions::from_mode(0o755)).unwrap();
    }
    fs::write(path("a.rs"), source).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_knight"))
        .args(["pack", "cpp", "a.rs", "-o", "a.cpp"])
        .current_dir(&folder)
        .env("KNIGHT_CACHE", path("cache"))
        .env("RUSTC", path("fake-rustc"))
        .env("PATH", format!("{}:{}", path("tools").display(), std::env::var("PATH").unwrap()))
        .output()
        .unwrap();
    assert!(output.status.code() == Some(2) && !path("a.cpp").exists(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn missing_sources_are_asked_of_rustup_and_a_failed_build_names_a_toolchain_that_works() {
    let adds = "[ \"$*\" = 'component add rust-src' ] && mkdir -p lib/rustlib/src/rust/library/std";
    for (rustup, wanted) in [
        ("echo no network >&2; exit 1", "no network\nInstall it with one of these:\n  rustup com"),
        ("exit 0", "rustup does not manage this toolchain"),
        (adds, "could not build std for wasm64-unknown-unknown. Rust 1.88 and 1.96 can"),
    ] {
        let message = refusal("fn main() {}", rustup);
        assert!(message.contains(wanted), "{message}");
    }
}

#[test]
fn a_condition_that_would_differ_from_linux_is_named_with_its_line() {
    let source = "fn main() {\n    if cfg!(any(windows, target_feature = \"sse2\")) {}\n}";
    let message = refusal(source, "exit 1");
    assert!(message.contains("a.rs:2: cfg(target_feature=\"sse2\") may choose"), "{message}");
}
