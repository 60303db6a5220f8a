//! Entries in C++.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::{Desk, WEAK_GAME, in_repository};
use crate::{FLAWED, figures, figures_one_by_one, with_flaw};

const FORBIDDEN: [(&str, &str); 7] = [
    ("freopen", "opened the file \"sko.in\""),
    ("fstream", "opened the file \"sko.in\""),
    ("open", "opened the file \"sko.in\""),
    ("late_open", "opened the file \"sko.in\""),
    ("thread", "started a thread (with "),
    ("fork", "started a process (with "),
    ("system", "started a process (with "),
];

/// A desk whose compiler builds its first program strictly, and from then on only copies that.
fn desk_that_compiles_once(compiler: &str) -> Desk {
    let mut desk = Desk::new();
    let script = r#"#!/usr/bin/env bash
[[ -e $0.out ]] || COMPILER -Wall -Wextra -Werror "${@:1:$#-1}" "$0.out" && cp "$0.out" "${!#}"
"#;
    desk.write("compiler", &script.replace("COMPILER", compiler));
    desk.compiler = desk.path("compiler");
    fs::set_permissions(&desk.compiler, fs::Permissions::from_mode(0o755)).unwrap();
    desk
}

#[test]
#[ignore = "needs g++"]
fn a_cpp_entry_gets_its_exact_worst_case_and_each_flaw_its_verdict() {
    let desk = desk_that_compiles_once("g++");
    for (flaw, side) in [("", 13), ("needle", 8), ("noisy", 6)] {
        let expected = figures_one_by_one(|| with_flaw(&*FLAWED, flaw), side);
        desk.assert_exact("flawed.cpp", flaw, side, &expected);
    }
    desk.assert_common_verdicts("flawed.cpp");
    desk.assert_verdicts("flawed.cpp", "", &FORBIDDEN);
    let verdicts = [
        ("freopen", "freopen"),
        ("quick_exit", "ended without calling odpowiedz"),
        ("no_children", "failed after odpowiedz"),
        ("panic_status", "failed (exit status: 101)\nTo see it"),
    ];
    desk.assert_verdicts("flawed.cpp", "", &verdicts);
    let mapped = desk.judge("flawed.cpp", "mapped", "--memory-limit 500 --game", &[WEAK_GAME]);
    let deep = "ulimit -Ss 8192; knight sko judge flawed.cpp --game '6 at 4 6'";
    for run in [mapped, desk.shell("deep", deep, "")] {
        run.without_usual_remarks().ok();
    }
}

#[test]
#[ignore = "needs g++ and clang++, for 32 bits too"]
fn forbidden_calls_lose_in_other_builds_too() {
    for (compiler, flags) in [
        ("clang++", "-m32"),
        ("g++", "-fsanitize=address,undefined"),
        ("clang++", "-fsanitize=address"),
    ] {
        let desk = desk_that_compiles_once(compiler);
        let options = format!("--cxx-flags={flags}");
        let run = desk.judge("flawed.cpp", "", "--sizes 6", &[&options]);
        assert!(run.code == 0 && !run.stderr.contains("not watched"), "{run:?}");
        desk.assert_verdicts("flawed.cpp", &options, &FORBIDDEN);
    }
}

#[test]
#[ignore = "needs g++"]
fn a_built_program_plays_alone() {
    let desk = Desk::new();
    desk.shell("", "knight sko build flawed.cpp -o skolib.h", "").assert_says(2, "a source file");
    desk.shell("", "knight sko build flawed.cpp -o built", "").ok();
    desk.assert_plays_alone("./built");
    desk.shell("deep", "ulimit -Ss 8192; ./built", WEAK_GAME).assert_says(0, "questions: ");
}

#[test]
#[ignore = "needs g++"]
fn a_program_that_is_linked_with_the_shim_is_judged_but_not_watched() {
    let desk = Desk::new();
    let mut compiler = desk.command("g++", "");
    compiler.arg(in_repository("sko-lib-shim/skolib/skolib.cpp")).args([
        "flawed.cpp",
        "-o",
        "linked",
    ]);
    assert!(compiler.arg(FLAWED.with_file_name("libsko_lib_shim.a")).status().unwrap().success());
    let run = desk.judge("linked", "", "--sizes 8 --budget 600", &[]);
    run.assert_says(0, "were not watched");
    assert_eq!(
        figures(&run.stdout),
        figures_one_by_one(|| desk.command(desk.path("linked"), ""), 8)
    );
}

const MEMORY_CPP: &str = r#"#include <cstdlib>
#include <cstring>
#include "skolib.h"
int unused[ROWS][10000];
int main() {
    const int n = daj_n();
    char* volatile heap = static_cast<char*>(std::malloc(SIZE));
    std::memset(heap, unused[n][n], SIZE);
    if (n == 5) heap[SIZE] = 1;
    if (n == 6) *static_cast<volatile int*>(nullptr) = 1;
    odpowiedz(1, 1);
}
"#;

#[test]
#[ignore = "needs g++ and gdb"]
fn memory_and_crashes_are_reported_with_and_without_a_sanitizer() {
    let desk = Desk::new();
    desk.write("memory.cpp", MEMORY_CPP);
    let judge = |flags: &str, options: &str, game: &str| {
        desk.judge("memory.cpp", "", options, &["--cxx-flags", flags, "--game", game])
    };
    judge("-DROWS=10000 -DSIZE=1", "", "4 at 1 1").assert_says(1, "MB of address space");

    let sanitized = "-fsanitize=address -O0 -DROWS=10000 -DSIZE=49000000";
    judge(sanitized, "--memory-limit 50", "4 at 1 1").assert_says(0, "includes the sanitizer's");
    let report = desk.judge("memory.cpp", "", "--sizes 5 --cxx-flags", &[sanitized]);
    for part in ["ERROR: AddressSanitizer", "memory.cpp:9", "ABORTING"] {
        report.assert_says(1, part);
    }

    let shown = desk.debug("", &judge("-DROWS=9 -DSIZE='(1 << 10)'", "", "6 at 1 1"));
    assert!(shown.contains("SIGSEGV") && shown.contains("memory.cpp:10"), "{shown}");
}

#[test]
#[ignore = "needs g++"]
fn a_failed_build_is_an_error() {
    let mut desk = Desk::new();
    desk.write("broken.cpp", "int main() { undeclared(); }");
    let run = desk.judge("broken.cpp", "", "", &[]);
    run.assert_says(2, "undeclared");
    run.assert_says(2, "does not compile");
    desk.compiler = "no-such-compiler".into();
    desk.judge("broken.cpp", "", "", &[]).assert_says(2, "cannot run no-such-compiler");
}
