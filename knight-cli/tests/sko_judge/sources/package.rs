//! A Rust entry as a user's Cargo package.

use std::os::unix::process::ExitStatusExt;
use std::time::Duration;
use std::{fs, thread};

use rustix::process::{Pid, Signal, kill_process};

use super::{Desk, in_repository};
use crate::common::KNIGHT;
use crate::{FLAWED, figures, figures_one_by_one, with_flaw};

const MANIFEST: &str = "[package]\nname = \"entry\"\nedition = \"2024\"\n";

fn desk_with_package(manifest: &str) -> Desk {
    let desk = Desk::new();
    let source = fs::read_to_string(in_repository("sko-lib-shim/testbed/src/flawed.rs")).unwrap();
    desk.write("package/src/main.rs", &source);
    desk.write("package/Cargo.toml", manifest);
    desk
}

#[test]
#[ignore = "needs gdb, and two builds"]
fn a_package_is_built_elsewhere_and_its_crash_leads_to_gdb() {
    let dependency = |name| format!("{name}.path = '{}'\n", in_repository(name).display());
    let dependencies = ["knight-core", "sko-lib-shim"].map(dependency).concat();
    let desk = desk_with_package(&format!("{MANIFEST}[dependencies]\n{dependencies}"));
    let run = desk.judge("package", "needle", "--sizes 8 --budget 600", &[]);
    run.assert_says(0, "`knight pack sko` makes, since that is what you submit");
    assert_eq!(figures(&run.stdout), figures_one_by_one(|| with_flaw(&*FLAWED, "needle"), 8));
    assert_eq!(desk.path("package").read_dir().unwrap().count(), 2, "the build left files");
    let shown = desk.debug("crash", &desk.judge("package", "crash", "--sizes 6", &[]));
    assert!(shown.contains("misbehave (flaw=") && shown.contains("main.rs"), "{shown}");
}

#[test]
#[ignore = "needs a build"]
fn a_package_that_does_not_build_is_an_error() {
    desk_with_package(MANIFEST).judge("package", "", "", &[]).assert_says(2, "unresolved import");
}

#[test]
#[ignore = "needs a build"]
fn a_signal_to_the_command_alone_stops_a_build_and_leaves_nothing() {
    let desk = desk_with_package(MANIFEST);
    let script = r#"fn main() {
        std::fs::write("../id", std::process::id().to_string()).unwrap();
        std::fs::rename("../id", "../began").unwrap();
        std::thread::sleep(std::time::Duration::from_secs(60));
    }"#;
    desk.write("package/build.rs", script);
    let temporary = tempfile::tempdir().unwrap();
    let mut knight = desk.command(KNIGHT, "");
    knight.args(["sko", "judge", "package"]).env("TMPDIR", temporary.path());
    let mut knight = knight.spawn().unwrap();
    while !desk.path("began").exists() {
        assert!(knight.try_wait().unwrap().is_none(), "the build script never ran");
        thread::sleep(Duration::from_millis(50));
    }
    kill_process(Pid::from_child(&knight), Signal::TERM).unwrap();
    assert_eq!(knight.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
    let script = fs::read_to_string(desk.path("began")).unwrap();
    assert!(fs::read_link(format!("/proc/{script}/exe")).is_err(), "the build script still runs");
    assert_eq!(temporary.path().read_dir().unwrap().count(), 0);
}
