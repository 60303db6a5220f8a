//! The command under a limit on its memory. Only Linux enforces `ulimit -v`.

#![cfg(target_os = "linux")]

mod common;

use std::fs;
use std::path::Path;
use std::process::Command;

use common::{KNIGHT, Run};

/// Runs `script` in `folder`, within 32 MB and with the command as `$0`. It fails if `ulimit` does.
fn limited(script: &str, folder: &Path) -> Run {
    let script = format!(r#"ulimit -v 32768 && test "$(ulimit -v)" = 32768 || exit 99; {script}"#);
    let output =
        Command::new("sh").args(["-c", &script, KNIGHT]).current_dir(folder).output().unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
    let code = output.status.code().unwrap_or_else(|| panic!("a signal ended it: {output:?}"));
    assert_ne!(code, 99, "ulimit failed");
    Run { code, stdout: text(output.stdout), stderr: text(output.stderr) }
}

#[test]
fn answers_larger_than_the_memory_are_streamed() {
    for (line, lines) in [
        ("tour 4000 --closed", 4000),
        ("tour 2500 --format moves", 6_250_000),
        ("tour 2000 --format json", 4_002_010),
        ("distance 4000 --from 1,1", 4000),
    ] {
        let run = limited(&format!(r#""$0" {line} | wc -l"#), Path::new("."));
        assert_eq!(run.ok(), format!("{lines}\n"));
    }
}

#[test]
fn a_near_square_is_found_without_searching_the_board() {
    let script =
        r#"echo 5001 5002 | "$0" distance 10000 --blocked - --from 5000,5000 --to 5002,5004"#;
    assert_eq!(limited(script, Path::new(".")).ok(), "4\n");
}

#[test]
fn running_out_is_a_message_and_leaves_the_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old"), "kept").unwrap();
    for line in [
        "tour 5000 --method warnsdorff",
        "tour 2000 --piece 2,3",
        "distance 10000 --from 1,1 --from 9,9 --piece 2,3",
    ] {
        for file in ["old", "new"] {
            let run = limited(&format!(r#"exec "$0" {line} -o {file}"#), folder.path());
            run.assert_says(2, "knight: out of memory");
        }
    }
    assert_eq!(fs::read_to_string(folder.path().join("old")).unwrap(), "kept");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_checker_that_runs_out_does_not_blame_the_answer() {
    let run = limited(r#""$0" tour 6000 | "$0" check tour"#, Path::new("."));
    run.assert_says(3, "FAIL out of memory");
}

#[test]
fn a_count_that_runs_out_says_so_once() {
    let run = limited(r#"RAYON_NUM_THREADS=2 exec "$0" count tours 8 --closed"#, Path::new("."));
    run.assert_says(2, "knight: out of memory: the system refused");
    assert_eq!((run.stderr.matches("knight:").count(), &run.stdout[..]), (1, ""));
}
