//! What `knight pack sko` does before it builds. `.ci/pack.sh` has the rest, which needs more
//! tools.

mod common;

use std::fs;
use std::path::Path;

use common::run_with;
use tempfile::TempDir;

const MANIFEST: &str = "[package]\nname = 'entry'\nversion = '0.1.0'\nedition = '2021'\n";

/// A folder with these files.
fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

#[track_caller]
fn assert_refused(package: &Path, options: &str, message: &str) {
    let file = tempfile::tempdir().unwrap();
    let file = file.path().join("sko.cpp");
    let paths = [package.to_str().unwrap(), "-o", file.to_str().unwrap()];
    run_with(&format!("pack sko {options}"), &paths, "").assert_says(2, message);
    assert!(!file.exists());
}

#[test]
fn the_path_must_name_one_binary_of_one_package() {
    let package = folder(&[("Cargo.toml", MANIFEST), ("src/bin/a.rs", ""), ("src/bin/b.rs", "")]);
    assert_refused(package.path(), "", "choose one with --bin: a, b");
    assert_refused(package.path(), "--bin c", "no binary 'c', only: a, b");
    assert_refused(&package.path().join("src/bin/a.rs"), "", "is not a Cargo package");
    assert_refused(
        &package.path().join("Cargo.toml"),
        "--bin a",
        "does not depend on sko-lib-shim",
    );

    let root = ("Cargo.toml", "[workspace]\nmembers = ['x']");
    let workspace = folder(&[root, ("x/Cargo.toml", MANIFEST), ("x/src/lib.rs", "")]);
    assert_refused(workspace.path(), "", "one of its packages: entry");
    assert_refused(&workspace.path().join("x"), "", "has no binary");
    assert_refused(folder(&[("Cargo.toml", "[package")]).path(), "", "unclosed table");
}

#[test]
fn the_lock_file_stays_as_it_was() {
    let package = folder(&[("Cargo.toml", MANIFEST), ("src/main.rs", "")]);
    let lock_file = package.path().join("Cargo.lock");
    assert_refused(package.path(), "", "does not depend");
    assert!(!lock_file.exists());

    let outdated = "version = 3\n\n[[package]]\nname = \"entry\"\nversion = \"0.0.1\"\n";
    fs::write(&lock_file, outdated).unwrap();
    assert_refused(package.path(), "", "does not depend");
    assert_eq!(fs::read_to_string(lock_file).unwrap(), outdated);
}

#[test]
fn no_file_of_the_package_is_replaced() {
    let manifest = format!("{MANIFEST}[dependencies]\nhelper.path = 'helper'");
    let files = [
        ("Cargo.toml", &manifest[..]),
        ("Cargo.lock", "version = 3\n"),
        ("build.rs", "fn main() {}"),
        ("src/main.rs", "mod part; fn main() {}"),
        ("src/part/mod.rs", "// Mine."),
        ("helper/Cargo.toml", &MANIFEST.replace("entry", "helper")),
        ("helper/src/lib.rs", "// Mine too."),
    ];
    let package = folder(&files);
    let pack = |form: &str, name: &str| {
        let file = package.path().join("src/..").join(name);
        let paths = [package.path().to_str().unwrap(), "-o", file.to_str().unwrap()];
        run_with(&format!("pack {form}"), &paths, "")
    };
    for (name, text) in files {
        for form in ["sko", "rust"] {
            pack(form, name).assert_says(2, "would replace one of the package's own files");
            assert_eq!(fs::read_to_string(package.path().join(name)).unwrap(), text);
        }
    }

    // A file beside the sources may be replaced, and so may a packed one among them.
    fs::write(package.path().join("old.rs"), "old").unwrap();
    for name in ["old.rs", "src/packed.rs", "src/packed.rs"] {
        assert_eq!(pack("rust", name).code, 0);
        assert!(fs::read_to_string(package.path().join(name)).unwrap().contains("// Mine."));
    }
}

#[test]
fn each_form_names_the_other_where_that_one_fits() {
    let package = folder(&[("Cargo.toml", MANIFEST), ("src/main.rs", "fn main() {}")]);
    assert_refused(package.path(), "", "`knight pack rust`");

    let entry = entry_with_a_shim();
    fs::write(entry.path().join("src/main.rs"), "use sko_lib_shim as _; fn main() {}").unwrap();
    let run = run_with("pack rust", &[entry.path().to_str().unwrap()], "");
    assert!(run.code == 0 && run.stderr.contains("`knight pack sko`"), "{run:?}");
}

fn entry_with_a_shim() -> TempDir {
    let manifest = format!("{MANIFEST}[dependencies]\nsko-lib-shim.path = 'shim'");
    folder(&[
        ("Cargo.toml", &manifest),
        ("src/main.rs", ""),
        ("shim/Cargo.toml", &MANIFEST.replace("entry", "sko-lib-shim")),
        ("shim/src/lib.rs", ""),
    ])
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_no_file_behind() {
    use std::os::unix::fs::PermissionsExt;
    use std::os::unix::process::{CommandExt, ExitStatusExt};

    // Once the build begins, this rustc signals the command's own new group, as Ctrl-C would.
    let rustc = "#!/bin/sh\ncase \"$*\" in\n  *target-libdir*) dirname \"$0\" ;;\n  \
        *wasm32*) kill -TERM 0 ;;\n  *) exec rustc \"$@\" ;;\nesac";
    let (package, tools, scratch) = (entry_with_a_shim(), folder(&[("rustc", rustc)]), folder(&[]));
    let rustc = tools.path().join("rustc");
    fs::set_permissions(&rustc, fs::Permissions::from_mode(0o755)).unwrap();
    let mut knight = std::process::Command::new(common::KNIGHT);
    knight.args(["pack", "sko"]).arg(package.path()).process_group(0);
    let output = knight.env("RUSTC", rustc).env("TMPDIR", scratch.path()).output().unwrap();

    assert_eq!(output.status.signal(), Some(15), "{output:?}");
    assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 0);
    assert!(!package.path().join("Cargo.lock").exists());
}

#[cfg(unix)]
#[test]
fn a_missing_target_is_asked_of_rustup_and_else_named() {
    use std::os::unix::fs::PermissionsExt;

    // This rustc keeps its targets in `targets`. It tells Cargo to stop once the build begins.
    let rustc = "#!/bin/sh\ncase \"$*\" in\n  *target-libdir*) echo \"$TOOLS/targets\" ;;\n  \
        *wasm32*) echo the build began >&2; exit 1 ;;\n  *) exec rustc \"$@\" ;;\nesac";
    let package = entry_with_a_shim();
    for (rustup, message) in [
        (
            "echo no network >&2; exit 1",
            "no network\nInstall it with one of these:\n  rustup target",
        ),
        ("exit 0", "rustup does not manage this toolchain"),
        (
            "[ \"$*\" = 'target add wasm32-unknown-unknown' ] && mkdir -p \"$TOOLS/targets/x\"",
            "began",
        ),
    ] {
        let tools = folder(&[("fake-rustc", rustc), ("rustup", &format!("#!/bin/sh\n{rustup}"))]);
        for tool in ["fake-rustc", "rustup"] {
            fs::set_permissions(tools.path().join(tool), fs::Permissions::from_mode(0o755))
                .unwrap();
        }
        let output = std::process::Command::new(common::KNIGHT)
            .args(["pack", "sko"])
            .arg(package.path())
            .env("TOOLS", tools.path())
            .env("RUSTC", tools.path().join("fake-rustc"))
            .env("PATH", format!("{}:{}", tools.path().display(), std::env::var("PATH").unwrap()))
            .output()
            .unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && stderr.contains(message), "{stderr}");
    }
}
