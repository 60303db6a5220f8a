//! `knight run`, and the cache behind it, which must never give a stale program.

mod common;

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};

use assert_cmd::assert::OutputAssertExt;
use common::{KNIGHT, run_with};
use tempfile::TempDir;
use walkdir::WalkDir;

/// A folder of the user's files, with a cache of its own.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Every file gets the same old date, so that only its contents can show an edit.
    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        let file = File::options().write(true).open(path).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000)).unwrap();
    }

    fn knight_run(&self, name: &str) -> Command {
        let mut knight = Command::new(KNIGHT);
        knight.args(["run", name]).current_dir(&self.0).env("KNIGHT_CACHE", "cache");
        knight
    }

    #[track_caller]
    fn assert_prints(&self, name: &str, expected: &'static str) {
        self.knight_run(name).assert().success().stdout(expected).stderr("");
    }
}

fn printing(expression: &str) -> String {
    format!("fn main() {{ print!(\"{{}}\", {expression}); }}\n")
}

#[test]
fn the_program_has_the_users_streams_arguments_and_exit_code() {
    let desk = Desk::new();
    let program = r#"
        use knight_core::{Square, distance};
        fn main() {
            let unused = ();
            let side = std::io::read_to_string(std::io::stdin()).unwrap().parse().unwrap();
            println!("{} {}", distance::to_corner(Square::new(side, side)), cfg!(debug_assertions));
            eprint!("{:?}", std::env::args().skip(1).collect::<Vec<_>>());
            std::process::exit(7);
        }"#;
    desk.write("a.rs", program);
    let file = desk.0.path().join("a.rs");
    let run = run_with("run", &[file.to_str().unwrap(), "--", "--help", "a b"], "1");
    assert_eq!((run.code, &*run.stdout, &*run.stderr), (7, "4 false\n", r#"["--help", "a b"]"#));
}

#[cfg(target_os = "linux")]
#[test]
fn the_stack_is_as_large_as_a_judges() {
    let desk = Desk::new();
    desk.write("a.rs", &printing("std::hint::black_box(&mut [7_u8; 50 << 20])[0]"));
    desk.assert_prints("a.rs", "7");
}

#[test]
fn an_error_names_the_users_file_and_the_last_good_build_does_not_run() {
    let desk = Desk::new();
    desk.write("a.rs", &printing("1"));
    desk.assert_prints("a.rs", "1");
    for (text, message) in [
        (&*printing("x"), "a.rs:1:26"),
        ("impl Solution { pub fn f() {} }", "the file has no `fn main`"),
    ] {
        desk.write("a.rs", text);
        let failed = desk.knight_run("a.rs").assert().code(2).stdout("");
        assert!(String::from_utf8_lossy(&failed.get_output().stderr).contains(message), "{failed}");
    }
}

#[test]
fn edits_and_files_of_one_name_are_told_apart_whatever_their_dates() {
    let desk = Desk::new();
    desk.write("x/a.rs", &printing("1"));
    desk.write("y/a.rs", &printing("2"));
    for (name, expected) in [("x/a.rs", "1"), ("y/a.rs", "2"), ("x/a.rs", "1")] {
        desk.assert_prints(name, expected);
    }
    desk.write("x/a.rs", &printing("3"));
    desk.assert_prints("x/a.rs", "3");
    fs::remove_dir_all(desk.0.path().join("cache")).unwrap();
    desk.assert_prints("x/a.rs", "3");
}

#[test]
fn an_edit_to_a_module_or_an_included_file_is_seen() {
    let desk = Desk::new();
    // Only the compiler can tell that this macro loads a module.
    let loading = "macro_rules! load { ($name:ident) => { mod $name; } } load!(part);";
    desk.write("my files/a.rs", &(printing("part::TEXT") + loading));
    desk.write("my files/part.rs", "pub const TEXT: u8 = 1;");
    desk.assert_prints("my files/a.rs", "1");
    desk.assert_prints("my files/a.rs", "1");
    desk.write("my files/part.rs", "pub const TEXT: &str = include_str!(\"note\");");
    for note in ["2", "3", "4"] {
        desk.write("my files/note", note);
        desk.assert_prints("my files/a.rs", note);
    }
}

#[test]
fn a_packages_own_library_is_never_stale_and_nothing_is_left_in_it() {
    let desk = Desk::new();
    desk.write("p/Cargo.toml", "[package]\nname = 'p'\n[dependencies]\nmy-lib.path = '../lib'");
    desk.write("p/src/main.rs", &printing("my_lib::N"));
    desk.write("lib/Cargo.toml", "[package]\nname = 'my-lib'");
    desk.write("lib/src/lib.rs", "mod part; pub use part::N;");
    for number in ["1", "2", "3"] {
        desk.write("lib/src/part.rs", &format!("pub const N: u8 = {number};"));
        desk.assert_prints("p", number);
    }
    assert_eq!(fs::read_dir(desk.0.path().join("p")).unwrap().count(), 2);
}

#[test]
fn runs_at_once_each_get_their_own_program_and_a_running_one_blocks_none() {
    let desk = Desk::new();
    let start = |number: usize| {
        let name = format!("{number}/a.rs");
        let waiting = "std::io::read_to_string(std::io::stdin()).unwrap()";
        desk.write(&name, &printing(&format!("{waiting} + \"{number}\"")));
        desk.knight_run(&name).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
    };
    let runs: Vec<_> = (0..3).map(start).collect();
    // Each waits for the end of its input, which the first gets last.
    for (number, run) in runs.into_iter().enumerate().rev() {
        run.wait_with_output().unwrap().assert().success().stdout(number.to_string());
    }
}

#[cfg(unix)]
#[test]
fn an_unchanged_file_is_built_again_only_by_another_toolchain() {
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::new();
    desk.write("a.rs", &printing("cfg!(new) as u8"));
    let log = desk.0.path().join("log");
    for (name, expected, builds) in [("old", "0", 1), ("new", "1", 2), ("new", "1", 2)] {
        let script = format!(
            "#!/bin/sh\ncase \"$*\" in\n  -vV) rustc -vV | sed '1s/$/ ({name})/'; exit ;;\n  \
             *a.rs*) echo >>'{}' ;;\nesac\nexec rustc --cfg {name} \"$@\"",
            log.display()
        );
        let rustc = desk.0.path().join(name);
        desk.write(name, &script);
        fs::set_permissions(&rustc, fs::Permissions::from_mode(0o755)).unwrap();
        desk.knight_run("a.rs").env("RUSTC", rustc).assert().success().stdout(expected);
        assert_eq!(fs::read(&log).unwrap().len(), builds);
    }
}

/// Another version of the command is made by changing a comment in the library that it carries.
#[test]
fn another_version_of_the_command_has_its_own_copy_of_the_library() {
    let desk = Desk::new();
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../knight-core/src/lib.rs");
    let library = fs::read_to_string(source).unwrap();
    let mut command = fs::read(KNIGHT).unwrap();
    let start = command.windows(library.len()).position(|it| it == library.as_bytes()).unwrap();
    assert!(library.starts_with("//! "));
    command[start + 3] = b'*';
    let other = desk.0.path().join("other").with_extension(std::env::consts::EXE_EXTENSION);
    fs::copy(KNIGHT, &other).unwrap();
    fs::write(&other, command).unwrap();

    desk.write(
        "a.rs",
        &printing(
            "include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \
        \"/../../carried/knight-core/src/lib.rs\")).get(..4).unwrap()",
        ),
    );
    desk.assert_prints("a.rs", "//! ");
    let mut run = Command::new(other);
    run.args(["run", "a.rs"]).current_dir(&desk.0).env("KNIGHT_CACHE", "cache");
    run.assert().success().stdout("//!*");
    desk.assert_prints("a.rs", "//! ");
}

#[test]
fn the_cache_keeps_64_entries_and_2_gib_and_spares_other_files() {
    let desk = Desk::new();
    let cache = desk.0.path().join("cache");
    for age in 0..70 {
        fs::create_dir_all(cache.join(format!("old-{age}"))).unwrap();
        let lock = File::create(cache.join(format!("old-{age}.knight-lock"))).unwrap();
        lock.set_modified(SystemTime::now() - Duration::from_secs(60 + age)).unwrap();
    }
    let in_use = File::open(cache.join("old-69.knight-lock")).unwrap();
    fs4::fs_std::FileExt::lock_exclusive(&in_use).unwrap();
    desk.write("cache/mine/notes", "");
    desk.write("a.rs", &printing("1"));
    let left = || (0..70).filter(|age| cache.join(format!("old-{age}")).exists());

    desk.assert_prints("a.rs", "1");
    assert!(left().eq((0..64).chain([69])));
    // The file is sparse, so it takes no room on the disk.
    File::create(cache.join("old-5/large")).unwrap().set_len(2 << 30).unwrap();
    desk.assert_prints("a.rs", "1");
    assert!(left().eq((0..63).filter(|&age| age != 5).chain([69])));
    assert!(cache.join("mine/notes").exists());
}

#[test]
fn a_cache_that_has_lost_any_of_its_files_is_mended() {
    let desk = Desk::new();
    desk.write(
        "p/Cargo.toml",
        "[package]\nname = 'p'\n[dependencies]\nknight-core.path = '../core'",
    );
    desk.write("core/Cargo.toml", "[package]\nname = 'knight-core'");
    desk.write("core/src/lib.rs", "pub const ONE: u8 = 1;\npub const TWO: u8 = 2;");
    desk.write(
        "p/src/main.rs",
        &format!("extern crate knight_core;{}", printing("knight_core::ONE")),
    );
    let mut pack = Command::new(KNIGHT);
    pack.args(["pack", "rust", "p"]).current_dir(&desk.0).env("KNIGHT_CACHE", "cache");
    let first = pack.assert().success().get_output().stdout.clone();
    for ending in ["rmeta", "json", "d", "knight-lock"] {
        let files = WalkDir::new(desk.0.path().join("cache")).into_iter().flatten();
        let lost = files.filter(|file| file.path().extension().is_some_and(|it| it == ending));
        assert!(lost.map(|file| fs::remove_file(file.path()).unwrap()).count() > 0);
        pack.assert().success().stdout(first.clone());
    }
}
