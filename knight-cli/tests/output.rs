//! Files, pipes and descriptors: nothing that was there is lost, and nothing half made is left.

mod common;

use std::fs;
use std::process::Command;

use common::{KNIGHT, run, run_with};

#[test]
fn a_file_is_replaced_only_by_a_whole_answer() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("tour.txt");
    let path = file.to_str().unwrap();
    assert_eq!(run_with("tour 6 -o", &[path], "").ok(), "");
    let good = run("tour 6").ok();

    run_with("tour 3 -o", &[path], "").assert_says(1, "no tour");
    if cfg!(unix) {
        // The file size limit stands in for a full disk.
        let script = r#"trap '' XFSZ; ulimit -f 100; exec "$0" tour 1000 -o "$1""#;
        let cut_short = Command::new("sh").args(["-c", script, KNIGHT, path]).output().unwrap();
        assert_eq!(cut_short.status.code(), Some(2));
    }
    run_with("tour 1 -o", &[&format!("{path}/")], "").assert_says(2, "cannot write");
    assert_eq!(fs::read_to_string(&file).unwrap(), good);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    run_with("tour 6 -o", &[&format!("{path}/below")], "").assert_says(2, "cannot write");
}

#[test]
fn a_closed_pipe_ends_endless_output_quietly() {
    for line in [
        "tour 1000000000",
        "tour 1000000000 --format moves",
        "tour 1000000000 --format json",
        "distance 1000000000 --from 1,1",
        "completions bash",
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let output = Command::new(KNIGHT).args(line.split(' ')).stdout(closed).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{line}");
    }
}

#[test]
fn a_verdict_cut_short_is_quiet_but_no_pass() {
    let (_, closed) = std::io::pipe().unwrap();
    let output =
        Command::new(KNIGHT).args(["sko", "prove", "4..10000"]).stdout(closed).output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(141), 0));
}

#[test]
fn a_files_name_can_ask_for_a_picture_or_json() {
    let folder = tempfile::tempdir().unwrap();
    for line in ["tour 8", "distance 8 --from 1,1"] {
        for (name, format) in
            [("a.svg", "svg"), ("a.SVG", "svg"), ("a.json", "json"), ("a.moves", "grid")]
        {
            let file = folder.path().join(name);
            run_with(line, &["-o", file.to_str().unwrap()], "").ok();
            let expected = run(&format!("{line} --format {format}")).ok();
            assert_eq!(fs::read_to_string(&file).unwrap(), expected);
        }
    }
}

#[test]
fn the_name_of_another_kind_of_picture_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for line in ["tour 8", "tour 8 --format svg", "tour 3", "distance 8 --from 1,1"] {
        for name in ["a.png", "a.pdf", "a.jpg", "a.JPEG", "a.gif"] {
            let file = folder.path().join(name);
            run_with(line, &["-o", file.to_str().unwrap()], "").assert_says(2, "a.svg");
        }
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

/// What `script` prints, run in an empty folder with the command as `$0`. Every step must succeed.
#[cfg(unix)]
#[track_caller]
fn shell(script: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let output =
        Command::new("sh").args(["-ec", script, KNIGHT]).current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[cfg(unix)]
#[test]
fn output_goes_through_links_and_named_pipes() {
    let script = r#"ln -s later link; "$0" tour 1 -o link; test -L link; cat later
        mkfifo pipe; cat pipe & "$0" tour 1 -o pipe; wait; test -p pipe"#;
    assert_eq!(shell(script), "1\n1\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_the_shell_holds_open_keeps_all_its_lines() {
    for (name, descriptor) in [
        ("/dev/stdout", 1),
        ("/dev/stderr", 2),
        ("/dev/fd/3", 3),
        ("/proc/self/fd/7", 7),
        ("link", 3),
        ("log", 1),
        ("log", 2),
    ] {
        for (redirect, kept) in [(">>", "old\n"), (">", "")] {
            let script = format!(
                r#"echo old > log; ln -s /dev/fd/3 link
                {{ echo before >&{descriptor}; "$0" tour 1 -o {name}; echo after >&{descriptor}
                }} {descriptor}{redirect}log; cat log"#
            );
            assert_eq!(shell(&script), format!("{kept}before\n1\nafter\n"), "{name}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_deleted_file_is_written_and_none_is_made() {
    let script = r#"exec 3>>t; rm t; "$0" tour 1 -o /dev/fd/3; "$0" tour 1 -o /proc/$$/fd/3
        cat /dev/fd/3; ls -A"#;
    assert_eq!(shell(script), "1\n1\n");
    run("tour 1 -o /dev/fd/999").assert_says(2, "cannot write /dev/fd/999");
}

#[cfg(unix)]
#[test]
fn a_file_keeps_its_permissions_and_a_name_that_is_too_long_loses_nothing() {
    let script = format!(
        r#"f={}; "$0" tour 5 -o $f; chmod 640 $f; "$0" tour 1 -o $f; cat $f; ls -l $f | cut -c -10
        echo old > ${{f}}n; "$0" tour 1 -o ${{f}}n || cat ${{f}}n; ls -A | grep -c ."#,
        "n".repeat(247)
    );
    assert_eq!(shell(&script), "1\n-rw-r-----\nold\n2\n");
    run_with("tour 1 -o", &[&"n".repeat(256)], "").assert_says(2, "too long");
}

#[cfg(unix)]
#[test]
fn a_read_only_file_is_refused() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    const NOBODY: u32 = 65_534;

    let folder = tempfile::tempdir().unwrap();
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o777)).unwrap();
    // Another user may not be able to reach the build folder. `cp` makes the copy, since a file
    // that this process had open for writing could be busy in a child that another test has just
    // forked.
    assert!(Command::new("cp").arg(KNIGHT).arg(folder.path()).status().unwrap().success());
    fs::set_permissions(folder.path().join("knight"), fs::Permissions::from_mode(0o755)).unwrap();
    let script = "id -u; ./knight tour 1 -o f && chmod 444 f &&
        ./knight tour 5 -o f; echo $?; cat f";
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).current_dir(&folder);
    // Root may write to any file.
    if fs::metadata(&folder).unwrap().uid() == 0 {
        shell.uid(NOBODY).gid(NOBODY);
    }
    let output = shell.output().unwrap();
    let stdout = String::from_utf8(output.stdout).unwrap();
    let (user, rest) = stdout.split_once('\n').unwrap();
    assert_ne!(user, "0");
    assert_eq!(rest, "2\n1\n");
    assert!(output.stderr.starts_with(b"knight: cannot write f: Permission denied"));
}
