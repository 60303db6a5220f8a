//! Entries in Python.

use super::{Desk, WEAK_GAME, in_repository};
use crate::{FLAWED, figures, figures_one_by_one, with_flaw};

#[test]
#[ignore = "needs Python"]
fn a_python_entry_gets_its_exact_worst_case() {
    let desk = Desk::new();
    for (flaw, side) in [("needle", 8), ("noisy", 6)] {
        let expected = figures_one_by_one(|| with_flaw(&*FLAWED, flaw), side);
        desk.assert_exact("flawed.py", flaw, side, &expected);
    }
    // The Rust twin has no such flaw, so the entry itself plays against the shim's library.
    let with_the_shim = || {
        let mut python = with_flaw("python3", "seeded");
        python.arg("-B").arg(in_repository("sko-lib-shim/testbed/entries/flawed.py"));
        python.env("PYTHONPATH", in_repository("sko-lib-shim/skolib"));
        python.env("SKO_LIBRARY", FLAWED.with_file_name("libsko_lib_shim.so"));
        python
    };
    desk.assert_exact("flawed.py", "seeded", 6, &figures_one_by_one(with_the_shim, 6));
}

#[test]
#[ignore = "needs Python"]
fn each_flaw_of_a_python_entry_gets_its_verdict() {
    let desk = Desk::new();
    desk.assert_common_verdicts("flawed.py");
    let traceback = format!("call last):\n    File \"{}\"", desk.path("flawed.py").display());
    let verdicts = [
        ("twice", "made another call after odpowiedz"),
        ("open", "opened a file with open('sko.in'), which the real judges forbid"),
        ("thread", "started a thread with _thread.start_"),
        ("fork", "started a process with os.fork()"),
        ("system", "started a process with os.system("),
        ("crash", &traceback),
    ];
    desk.assert_verdicts("flawed.py", "", &verdicts);
    desk.write("broken.py", "def (");
    desk.judge("broken.py", "", "", &[]).assert_says(2, "SyntaxError");
}

#[test]
#[ignore = "needs Python"]
fn what_python_does_for_an_entry_is_not_held_against_it() {
    let desk = Desk::new();
    for flaw in ["imports", "warning", "tidy", "keywords"] {
        let run = desk.judge("flawed.py", flaw, "--game", &[WEAK_GAME]);
        assert!(run.code == 0 && !run.stderr.contains("not watched"), "{run:?}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_call_into_c_is_not_watched_and_its_thread_is_never_lost_in_a_copy() {
    let run = Desk::new().judge("flawed.py", "c_thread", "--sizes 6 --budget 600", &[]);
    run.assert_says(0, "were not watched");
    assert_eq!(figures(&run.stdout), figures_one_by_one(|| with_flaw(&*FLAWED, ""), 6));
}

#[test]
#[ignore = "needs Python"]
fn a_crash_leads_to_pdb_and_to_a_folder_that_plays_alone() {
    let desk = Desk::new();
    let shown = desk.debug("crash", &desk.judge("flawed.py", "crash", "--sizes 6", &[]));
    assert!(shown.contains("post mortem") && shown.contains("1 / 0"), "{shown}");
    let alone = "python3 sko-pdb/skolib_start.py flawed.py";
    desk.assert_plays_alone(alone);
    desk.shell("twice", alone, WEAK_GAME).assert_says(1, "another call after odpowiedz");
    desk.shell("late_crash", alone, WEAK_GAME).assert_says(1, "ZeroDivisionError");
    desk.shell("", "knight sko build flawed.py -o .", "").assert_says(2, "has another skolib.py");
}
