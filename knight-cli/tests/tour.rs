//! `knight tour`.

mod common;

use std::collections::HashSet;

use common::{assert_path, is_move, run, run_with, table};
use itertools::Itertools;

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
        ("tour 8 --from 1,1 --to 3,1", 1, "no tour from 1,1 to 3,1: 1,1 and 3,1 have the same"),
        ("tour 8 --from a1 --to c1", 1, "no tour from a1 to c1: a1 and c1 have the same colour"),
        ("tour 8 --from 1,1 --to 1,1 --notation chess", 1, "visits a8 once"),
        ("tour 8 --piece 1,3", 1, "no tour of the (1, 3) leaper"),
        ("tour 8 --from a9", 2, "--from a9 is off the 8x8 board"),
        ("tour 8 --to I1", 2, "--to i1 is off the 8x8 board"),
        ("tour 8 --to 2,3 --closed", 2, "cannot be used with"),
        ("tour 8 --piece 0,0", 2, "never moves"),
        ("tour 8 --piece -1,2", 2, "'-1' is not a whole number from 0"),
        ("tour 8 --piece 2", 2, "A,B"),
        ("tour 8 --seed 1 --method warnsdorff", 2, "does not take --seed"),
        ("tour 8 --to 2,1 --method warnsdorff", 2, "does not take --to"),
        ("tour 100000 --piece 2,3", 2, "the limit is"),
        ("tour 300 --steps 1..40001 --format svg", 2, "at most 40000 squares"),
        ("tour 1000000 --steps 1..40000 --format svg", 2, "draw fewer steps"),
        ("tour", 2, "<SIZE>"),
    ] {
        let refused = run(line);
        refused.assert_says(code, message);
        assert_eq!(refused.stdout, "");
    }
}

#[test]
fn a_tour_ends_where_it_is_told_to() {
    for (size, area, last) in [("8", 64, [8, 1]), ("31x20", 620, [14, 9]), ("5", 25, [3, 3])] {
        let line = format!("tour {size} --from 1,1 --to {},{} --format moves", last[0], last[1]);
        let moves = table(&run(&line).ok());
        assert_path(&moves);
        assert_eq!(
            (moves.len(), &moves[0][..], &moves[area - 1][..]),
            (area, &[1, 1][..], &last[..])
        );
    }
    let huge = run("tour 1000000000 --from a1 --to b1 --step-of b1").ok();
    assert_eq!(huge, "1000000000000000000\n");
}

#[test]
fn a_hole_is_a_hash_and_takes_no_step() {
    // The ring of 3x3 can be walked in two directions only.
    let ring = run_with("tour 3 --from 1,1 --to 2,3 --blocked -", &[], "2 2").ok();
    assert_eq!(ring, "1 4 7\n6 # 2\n3 8 5\n");
    for (line, code, message) in [
        ("--from b2", 2, "--from b2 is a blocked square"),
        ("--to 2,2", 2, "--to 2,2 is a blocked square"),
        ("--step-of 2,2", 2, "--step-of 2,2 is a blocked square"),
        ("--steps 9", 2, "past the last step, 8"),
        ("--method warnsdorff", 2, "does not take --blocked"),
        ("--from 1,1 --to 2,1", 1, "board with 1 blocked square has no tour from 1,1 to 2,1"),
    ] {
        run_with(&format!("tour 3 --blocked - {line}"), &[], "2 2").assert_says(code, message);
    }
}

#[test]
fn a_drawn_map_gives_the_size_and_the_start() {
    let map = "..K\n.#.\n...\n";
    let moves = |more: &str| {
        table(&run_with(&format!("tour --blocked - --format moves {more}"), &[], map).ok())
    };
    assert_path(&moves(""));
    assert_eq!((moves("").len(), &moves("")[0][..]), (8, &[3, 1][..]));
    assert_eq!(moves("--from a1")[0], [1, 3]);
    assert_eq!(run_with("distance --blocked - --to a1", &[], map).ok(), "4\n");
    run_with("distance --blocked -", &[], map.replace('K', ".")).assert_says(2, "--from is needed");
}

#[test]
fn another_piece_makes_its_own_leaps() {
    let moves = table(&run("tour 10 --piece 3,2 --closed --format moves").ok());
    assert_eq!(moves.iter().collect::<HashSet<_>>().len(), 100);
    for (from, to) in moves.iter().zip(moves.iter().cycle().skip(1)) {
        assert!(matches!(((from[0] - to[0]).abs(), (from[1] - to[1]).abs()), (2, 3) | (3, 2)));
    }
}

#[test]
fn a_piece_with_several_leaps_is_toured_and_read_back() {
    let piece = "--piece 0,3 --piece 2,2";
    let moves = table(&run(&format!("tour 5 --closed {piece} --format moves")).ok());
    assert_eq!(moves.iter().unique().count(), 25);
    for (from, to) in moves.iter().circular_tuple_windows() {
        let leap = [(from[0] - to[0]).abs(), (from[1] - to[1]).abs()];
        assert!([[0, 3], [3, 0], [2, 2]].contains(&leap), "{from:?} to {to:?}");
    }
    let grid = run(&format!("tour 10 {piece}")).ok();
    run_with(&format!("check tour {piece}"), &[], &*grid).assert_says(0, "ok ");
    run_with("check tour --piece 0,3", &[], &*grid).assert_says(1, "wrong answer");
    let json = run(&format!("tour 10 {piece} --format json")).ok();
    run_with("check tour", &[], json).assert_says(0, "ok ");

    run("tour 8 --move 1,2 --move -2,1").assert_says(2, "one-way");
    run_with("check tour --move 1,0", &[], "1 1\n2 1\n3 1\n").assert_says(0, "ok ");
    run_with("check tour --strict --move 1,0", &[], "3 2 1\n").assert_says(1, "wrong answer");
    run(&format!("count tours 5 {piece}")).assert_says(2, "several leaps");
    run(&format!("tour 5 --all {piece}")).assert_says(2, "several leaps");
}

#[test]
fn one_clue_is_solved_wherever_a_closed_tour_exists() {
    for (step, at) in [(2, 0), (450, 437), (899, 31)] {
        let cell = |index: usize| if index == at { step } else { 0 };
        let puzzle = (0..30).map(|y| (0..30).map(|x| cell(30 * y + x)).join(" ")).join("\n");
        let solved = run_with("tour --given -", &[], puzzle).ok();
        assert_eq!(table(&solved).concat()[at], step);
        run_with("check tour --size 30", &[], solved).assert_says(0, "ok ");
    }
}

#[test]
fn each_seed_gives_its_own_tour_every_time() {
    let tour = |seed: u64| run(&format!("tour 10 --from 1,1 --seed {seed} --format moves")).ok();
    let tours: HashSet<String> = [0, 1, 2, u64::MAX].map(tour).into();
    assert!(tours.len() == 4 && tours.contains(&tour(1)));
    for moves in tours.iter().map(|tour| table(tour)) {
        assert_path(&moves);
        assert_eq!(moves.len(), 100);
    }
}

#[test]
fn all_tours_come_in_order_in_every_format() {
    let all = "tour 5 --from 3,3 --all";
    let tours = |text: String| text.split("\n\n").map(table).collect::<Vec<_>>();
    let (moves, grids) = (tours(run(&format!("{all} --format moves")).ok()), tours(run(all).ok()));
    let json = run(&format!("{all} --format json")).ok();
    assert_eq!((moves.len(), grids.len(), json.lines().count()), (64, 64, 64));
    let by_rows = |tour: &Vec<Vec<i64>>| tour.iter().map(|at| (at[1], at[0])).collect::<Vec<_>>();
    assert!(moves.iter().map(by_rows).is_sorted_by(|a, b| a < b));
    for ((moves, grid), line) in moves.iter().zip(&grids).zip(json.lines()) {
        assert_path(moves);
        assert!(moves.iter().map(|at| grid[at[1] as usize - 1][at[0] as usize - 1]).eq(1..=25));
        let expected = serde_json::json!({
            "width": 5, "height": 5, "piece": [1, 2], "closed": false, "moves": moves, "grid": grid
        });
        assert_eq!(serde_json::from_str::<serde_json::Value>(line).unwrap(), expected);
    }
    assert_eq!(tours(run(&format!("{all} --limit 3")).ok()), grids[..3]);
}

#[test]
fn a_cycle_is_listed_once_unless_it_has_a_start() {
    let ring =
        |more: &str| run_with(&format!("tour 3 --blocked - --closed --all {more}"), &[], "2 2");
    assert_eq!(ring("").ok(), "1 4 7\n6 # 2\n3 8 5\n");
    assert_eq!(ring("--from 1,1").ok(), "1 4 7\n6 # 2\n3 8 5\n\n1 6 3\n4 # 8\n7 2 5\n");
    let json = ring("--format json --notation chess").ok();
    assert!(json.contains(r#""closed":true,"moves":["a3","c2","#) && json.contains("[6,null,2]"));
}

#[test]
fn a_list_that_cannot_be_written_says_why() {
    run("tour 4 --all").assert_says(1, "the 4x4 board has no tour");
    run("tour 101 --all")
        .assert_says(2, "--all: the board has 10201 squares, and the limit is 10000");
    run("tour 5 --all --format svg").assert_says(2, "--all needs --format grid, moves or json");
    run("tour 5 --limit 2").assert_says(2, "--all");
    run("tour 5 --all --limit 0").assert_says(2, "--limit");
    run("tour 5 --all --seed 1").assert_says(2, "--seed");
}

#[test]
fn steps_count_from_0_on_request() {
    let less = |text: String| -> Vec<Vec<i64>> {
        table(&text).iter().map(|row| row.iter().map(|number| number - 1).collect()).collect()
    };
    for (from_1, from_0) in [
        ("10", "10"),
        ("5 --all --limit 1", "5 --all --limit 1"),
        ("5 --steps 1..25", "5 --steps 0..24"),
        ("5 --step-of 3,2", "5 --step-of 2,1"),
    ] {
        let text = run(&format!("tour {from_0} --count-from 0")).ok();
        assert_eq!(table(&text), less(run(&format!("tour {from_1}")).ok()));
    }
    assert!(run("tour 10 --count-from 0").ok().starts_with(" 0 "));
    run("tour 5 --count-from 0 --steps 0..25").assert_says(2, "past the last step, 24");
    run("tour 5 --steps 0..3").assert_says(2, "--count-from 0");
}

#[test]
fn a_puzzle_is_completed_listed_and_counted_alike() {
    let puzzle = include_str!("../../examples/puzzle.txt");
    let solution = run_with("tour --given -", &[], puzzle).ok();
    let mut pairs = puzzle.split_whitespace().zip(solution.split_whitespace());
    assert!(pairs.all(|(given, step)| given == "." || given == step));
    assert_eq!(run_with("check tour", &[], solution.clone()).code, 0);
    assert_eq!(run_with("tour --given - --all", &[], puzzle).ok(), solution);
    assert_eq!(run_with("count tours --given -", &[], puzzle).stdout, "1\n");

    let ring = "0 0 3\n0 # 0\n0 0 0\n";
    let both = "5 8 3\n2 # 6\n7 4 1\n";
    for ends in ["", "--closed"] {
        let list = run_with(&format!("tour --given - --all {ends}"), &[], ring).ok();
        assert!(list.contains(both) && list.split("\n\n").count() == 2);
        assert_eq!(run_with(&format!("count tours --given - {ends}"), &[], ring).stdout, "2\n");
    }
    assert_eq!(run_with("tour --given - --from 3,3", &[], ring).ok(), both);
    let from_0 = run_with("tour --given - --count-from 0", &[], ". . 2\n. # .\n. . 0\n");
    assert_eq!(from_0.ok(), "4 7 2\n1 # 5\n6 3 0\n");
    let rook_steps = run_with("tour --given - --piece 0,1", &[], "1 . .\n. 3 .\n. . 9\n");
    rook_steps.assert_says(1, "no tour");
}

#[test]
fn a_puzzle_with_no_solution_names_the_clues_that_clash() {
    let given = |more: &str, grid: &str| run_with(&format!("tour --given - {more}"), &[], grid);
    let grid = "1 . . .\n. . . .\n. . . 2\n";
    given("", grid).assert_says(1, "step 1 on 1,1 and step 2 on 4,3 are 1 move apart");
    given("--from b2", grid).assert_says(1, "step 1 on a3 and step 1 on b2 cannot both hold");
    given("", "5 . . .\n. . . .\n. . . 5\n").assert_says(1, "step 5 on 1,1 and step 5 on 4,3");
    given("", "1 . . .\n. . . .\n. . . 13\n").assert_says(1, "step 13 on 4,3 is past the last");
    given("5", grid).assert_says(2, "the grid is 4x3, but SIZE is 5x5");
    given("--method warnsdorff", grid).assert_says(2, "does not take --given");
    assert_eq!(run_with("count tours --given -", &[], grid).stdout, "0\n");
}

#[test]
fn a_list_passes_the_checker() {
    for format in ["grid", "moves", "json"] {
        let list = run(&format!("tour 5 --from 3,3 --all --format {format}")).ok();
        let verdict = run_with("check tour", &[], list);
        let passed = verdict.stderr.lines().filter(|line| line.starts_with("ok ")).count();
        assert_eq!((verdict.code, passed), (0, 64), "{format}");
    }
}
