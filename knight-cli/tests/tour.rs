//! `knight tour`, and what all commands share.

mod common;

use std::fs;
use std::process::Command;

use common::{KNIGHT, assert_path, is_move, run, run_with, table};

#[test]
fn both_text_formats_tell_the_same_tour() {
    for (size, width, height, closed) in
        [("12x9", 12, 9, "--closed"), ("37X41", 37, 41, ""), ("3x30", 3, 30, "--closed")]
    {
        for method in ["divide", "warnsdorff"] {
            let tour = format!("tour {size} --from 3,5 {closed} --method {method}");
            let moves = table(&run(&format!("{tour} --format moves")).ok());
            assert_path(&moves);
            assert_eq!((moves.len(), &moves[0][..]), (width * height, &[3, 5][..]));
            assert!(closed.is_empty() || is_move(&moves[0], &moves[moves.len() - 1]));

            let digits = moves.len().to_string().len();
            let mut grid = vec![vec![String::new(); width]; height];
            for (step, square) in (1..).zip(&moves) {
                grid[square[1] as usize - 1][square[0] as usize - 1] = format!("{step:digits$}");
            }
            let lines: Vec<String> = grid.iter().map(|row| row.join(" ") + "\n").collect();
            assert_eq!(run(&tour).ok(), lines.concat());
        }
    }
    assert_eq!(run("tour 1").ok(), "1\n");
}

#[test]
fn slices_of_a_huge_tour_fit_together() {
    let tour = "tour 1000000000 --closed";
    let slice = |steps: &str| run(&format!("{tour} --format moves --steps {steps}")).ok();
    let whole = slice("500000000000000000..500000000000000009");
    assert_eq!(
        slice("500000000000000000..500000000000000008") + &slice("500000000000000009"),
        whole
    );
    let moves = table(&whole);
    assert_path(&moves);
    assert_eq!(moves.len(), 10);
    let step = run(&format!("{tour} --step-of {},{}", moves[3][0], moves[3][1])).ok();
    assert_eq!(step, "500000000000000003\n");
    assert!(is_move(&table(&slice("1000000000000000000"))[0], &[1, 1]));
}

#[test]
fn no_tour_exits_1_and_a_bad_request_2() {
    for (line, code, message) in [
        ("tour 7 --closed", 1, "both sides are odd"),
        ("tour 7 --from 2,1", 1, "no tour from 2,1"),
        ("tour 4x9 --from 2,1", 1, "four squares wide"),
        ("tour 2x9 --method warnsdorff", 1, "too narrow"),
        ("tour 4", 1, "small cases"),
        ("tour 0", 2, "from 1 to 1000000000"),
        ("tour 8x1000000001", 2, "from 1 to 1000000000"),
        ("tour 8 --from 9,1", 2, "--from 9,1 is off the 8x8 board"),
        ("tour 8 --from 3", 2, "X,Y"),
        ("tour 8 --step-of 1,9", 2, "off the 8x8 board"),
        ("tour 8 --steps 60..65", 2, "past the last step"),
        ("tour 8 --steps 5..4", 2, "backwards"),
        ("tour 8 --steps 1..4 --format grid", 2, "--format moves"),
        ("tour 201 --format svg", 2, "at most 40000 squares"),
        ("tour 6000 --method warnsdorff", 2, "the limit is 25000000"),
        ("tour 4x5000 --method warnsdorff", 2, "gave up"),
    ] {
        let refused = run(line);
        refused.assert_says(code, message);
        assert_eq!(refused.stdout, "");
    }
}

#[test]
fn the_picture_draws_every_move_and_marks_both_ends() {
    let svg = run("tour 30x20 --from 4,7 --format svg").ok();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let of_class = |class: &'static str| {
        document.descendants().filter(move |node| node.attribute("class") == Some(class))
    };
    let mut points: Vec<&str> = of_class("tour")
        .flat_map(|line| line.attribute("points").unwrap().split_whitespace())
        .collect();
    points.dedup();
    let moves = table(&run("tour 30x20 --from 4,7 --format moves").ok());
    let centres: Vec<String> =
        moves.iter().map(|at| format!("{},{}", at[0] * 40 - 20, at[1] * 40 - 20)).collect();
    assert_eq!(points, centres);
    // One on the board and one in the legend.
    assert_eq!((of_class("start").count(), of_class("end").count()), (2, 2));
}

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

#[cfg(target_os = "linux")]
#[test]
fn a_large_grid_streams_within_32_mb() {
    let script = r#"ulimit -v 32768; "$0" tour 4000 --closed | wc -c"#;
    let output = Command::new("sh").args(["-c", script, KNIGHT]).output().unwrap();
    assert_eq!(output.stdout, b"144000000\n");
}

#[test]
fn a_closed_pipe_ends_endless_output_quietly() {
    for line in
        ["tour 1000000000", "tour 1000000000 --format moves", "distance 1000000000 --from 1,1"]
    {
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
fn a_files_name_can_ask_for_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("tour.svg");
    for line in ["tour 8", "distance 8 --from 1,1"] {
        run_with(line, &["-o", file.to_str().unwrap()], "").ok();
        assert_eq!(fs::read_to_string(&file).unwrap(), run(&format!("{line} --format svg")).ok());
    }
}

#[test]
fn every_help_has_an_example() {
    let commands =
        ",tour,distance,check,check tour,check tour8,check uva,sko,sko board,sko prove,sko stress";
    for command in commands.split(',') {
        assert!(run(&format!("{command} --help")).ok().contains("Example"), "{command}");
    }
}

#[cfg(unix)]
#[test]
fn output_goes_through_links_and_appends_to_stdout() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"ln -s later link && "$0" tour 1 -o link && test -L link &&
        "$0" tour 1 -o /dev/stdout >> later && cat later"#;
    let output =
        Command::new("sh").args(["-c", script, KNIGHT]).current_dir(&folder).output().unwrap();
    assert_eq!(output.stdout, b"1\n1\n");
}
