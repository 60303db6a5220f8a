//! Any tour in any layout passes, the same with one fault put in fails, and whatever is put into a
//! line of a tour or a map is never misread.

mod common;
#[path = "common/printed.rs"]
mod printed;

use common::{Run, run_with};
use fastrand::Rng;
use itertools::Itertools;
use knight_core::tour::{Kind, Tour};
use knight_core::{Board, Square};
use knight_read::holes::{self, Key};
use printed::At;

fn any_tour(rng: &mut Rng) -> (At, Vec<At>) {
    loop {
        let (width, height) = (rng.u32(3..=11), rng.u32(3..=11));
        let start = Square::new(rng.u32(..width), rng.u32(..height));
        if let Ok(tour) = Tour::divide(Board::new(width, height).unwrap(), start, Kind::Open) {
            let mut squares = tour.squares().map(|at| (at.x.into(), at.y.into())).collect_vec();
            if rng.bool() {
                squares.reverse();
            }
            return ((width.into(), height.into()), squares);
        }
    }
}

fn is_move(a: At, b: At) -> bool {
    ((a.0 - b.0) * (a.1 - b.1)).abs() == 2
}

/// Whether `squares` fill the box around them. That is all that a list says of its board.
fn is_tour(squares: &[At]) -> bool {
    let squares = match squares {
        [first, .., last] if first == last && is_move(squares[squares.len() - 2], *last) => {
            &squares[1..]
        }
        _ => squares,
    };
    let side = |of: fn(&At) -> i64| {
        squares.iter().map(of).max().unwrap() - squares.iter().map(of).min().unwrap() + 1
    };
    squares.iter().all_unique()
        && squares.iter().tuple_windows().all(|(&a, &b)| is_move(a, b))
        && squares.len() as i64 == side(|at| at.0) * side(|at| at.1)
}

fn steps_of((width, height): At, squares: &[At]) -> Vec<Vec<Option<i64>>> {
    let step =
        |at: At| squares.iter().position(|&square| square == at).map(|index| index as i64 + 1);
    (0..height).map(|y| (0..width).map(|x| step((x, y))).collect()).collect()
}

fn with_fault_in_list(rng: &mut Rng, (width, height): At, squares: &[At]) -> Vec<At> {
    loop {
        let mut wrong = squares.to_vec();
        // Faults at the two ends are the ones that a title or a footer could hide.
        let anywhere = rng.usize(..squares.len());
        let (at, other) =
            (printed::pick(rng, &[0, anywhere, squares.len() - 1]), rng.usize(..squares.len()));
        let square = (rng.i64(0..=width), rng.i64(0..height));
        match rng.u8(..7) {
            0 => wrong.swap(at, other),
            1 => drop(wrong.remove(at)),
            2 => wrong[at] = square,
            3 => wrong.insert(at + rng.usize(..2), square),
            4 => wrong.insert(at, squares[at]),
            5 => wrong.truncate(other.max(3)),
            _ => wrong[at].0 = -2,
        }
        // A first line that is the size of the board is no fault.
        let gives_size = wrong[1..] == *squares
            && [(width, height), (height, width)]
                .into_iter()
                .any(|(a, b)| [(a, b), (a - 1, b - 1)].contains(&wrong[0]));
        if !is_tour(&wrong) && !gives_size {
            return wrong;
        }
    }
}

fn with_fault_in_grid(rng: &mut Rng, size: At, squares: &[At]) -> Vec<Vec<Option<i64>>> {
    let mut steps = steps_of(size, squares);
    let (area, (x, y)) = (squares.len() as i64, squares[rng.usize(..squares.len())]);
    let (x, y) = (x as usize, y as usize);
    match rng.u8(..9) {
        0 => {
            let mut wrong = squares.to_vec();
            while is_tour(&wrong) {
                wrong.swap(rng.usize(..squares.len()), rng.usize(..squares.len()));
            }
            steps = steps_of(size, &wrong);
        }
        // One square short, a grid with 0 for it may be a right one that counts from 0.
        1 => steps = steps_of(size, &squares[..rng.usize(2..squares.len() - 1)]),
        2 => steps[y][x] = steps[y][x].map(|step| step % area + 1),
        3 => steps[y][x] = Some(area + rng.i64(2..9)),
        4 => drop(steps[y].remove(x)),
        5 => steps[y].insert(x, Some(rng.i64(1..=area + 1))),
        6 => drop(steps.remove(y)),
        7 => steps.insert(y, steps[y].clone()),
        _ => steps.insert(printed::pick(rng, &[0, steps.len()]), vec![None; steps[0].len()]),
    }
    steps
}

/// How the verdicts on some seeded texts came out.
#[derive(Default)]
struct Tally {
    right: usize,
    refused: Vec<String>,
    misjudged: Vec<String>,
}

impl Tally {
    /// A grid whose 0 is not in a corner is read only as the refusal advises.
    fn check_right(&mut self, seed: u64, text: &[u8], verdict: &str, is_spoiled: bool) {
        let mut run = run_with("check tour", &[], text);
        if run.stderr.contains("give --count-from 0 or --count-from 1") {
            run = run_with("check tour --count-from 0", &[], text);
        }
        self.right += usize::from(!is_spoiled);
        match run.code {
            0 if run.stderr.starts_with(verdict) => {}
            2 if is_spoiled => {}
            2 => self.refused.push(account(seed, text, &run)),
            _ => self.misjudged.push(account(seed, text, &run)),
        }
    }

    fn check_faulty(&mut self, seed: u64, text: &[u8]) {
        let run = run_with("check tour", &[], text);
        if !(1..=2).contains(&run.code) || !run.stderr.starts_with("wrong ") {
            self.misjudged.push(account(seed, text, &run));
        }
    }

    fn assert_sound(&self) {
        let (right, refused) = (self.right, self.refused.len());
        println!("{refused} of {right} right tours were refused");
        assert!(self.misjudged.is_empty(), "misjudged:\n{}", self.misjudged.join("\n"));
        assert!(100 * refused <= right, "refused:\n{}", self.refused.join("\n"));
    }
}

fn account(seed: u64, text: &[u8], run: &Run) -> String {
    format!("seed {seed}:\n{}\n{}", String::from_utf8_lossy(text).replace('\0', ""), run.stderr)
}

fn verdict_on((width, height): At, squares: &[At]) -> String {
    let kind = if is_move(squares[0], squares[squares.len() - 1]) { "a closed" } else { "an open" };
    format!("ok {kind} tour of the {width}x{height} board from ")
}

fn hold(seeds: std::ops::Range<u64>) {
    let mut tally = Tally::default();
    for seed in seeds {
        let mut rng = Rng::with_seed(seed);
        let (size, squares) = any_tour(&mut rng);
        let is_grid = rng.bool();
        // Both texts are printed from one seed, and so in one layout.
        let layout = rng.u64(..);
        let print = |start: At, body: &dyn Fn(&mut Rng) -> String| {
            let mut rng = Rng::with_seed(layout);
            let text = body(&mut rng);
            printed::dress(&mut rng, &text, size, start)
        };
        let (right, wrong) = if is_grid {
            let (right, wrong) =
                (steps_of(size, &squares), with_fault_in_grid(&mut rng, size, &squares));
            (
                print(squares[0], &|rng| printed::grid(rng, &right)),
                print(squares[0], &|rng| printed::grid(rng, &wrong)),
            )
        } else {
            let wrong = with_fault_in_list(&mut rng, size, &squares);
            (
                print(squares[0], &|rng| printed::list(rng, &squares, size.1)),
                print(wrong[0], &|rng| printed::list(rng, &wrong, size.1)),
            )
        };
        tally.check_right(seed, &right, &verdict_on(size, &squares), false);
        tally.check_faulty(seed, &wrong);
    }
    tally.assert_sound();
}

/// A right text and a faulty one, each composed of any title, board, layout and stray words.
struct Composed {
    right: Vec<u8>,
    faulty: Vec<u8>,
    verdict: String,
    /// Stray words allow a refusal.
    is_spoiled: bool,
}

fn compose(seed: u64) -> Composed {
    let mut rng = Rng::with_seed(seed);
    let (size, squares) = any_tour(&mut rng);
    let (steps, kind, is_spoiled) = (steps_of(size, &squares), rng.u8(..4), rng.u8(..4) == 0);
    let has_second_case = rng.u8(..8) == 0;
    let stuck = &squares[..rng.usize(2..squares.len() - 1)];
    let faulty = if has_second_case {
        (steps_of(size, stuck), stuck.to_vec())
    } else {
        (with_fault_in_grid(&mut rng, size, &squares), with_fault_in_list(&mut rng, size, &squares))
    };
    // One square too many on a title's line is the start that the title announces.
    let faulty =
        if kind > 1 && faulty.1[1..] == squares { (faulty.0, stuck.to_vec()) } else { faulty };
    let layout = rng.u64(..);
    let print = |(grid, list): &(Vec<Vec<Option<i64>>>, Vec<At>)| {
        let rng = &mut Rng::with_seed(layout);
        match kind {
            0 => printed::grid(rng, grid),
            1 => printed::list(rng, list, size.1),
            _ => printed::wordy_list(rng, list, size.1),
        }
    };
    let right = print(&(steps.clone(), squares.clone()));
    let mut finish = |text: &str, start: At, is_spoiled: bool| {
        let text = if has_second_case {
            format!("Case 1\n{right}\nCase 2\n{text}")
        } else {
            text.to_owned()
        };
        let text = if is_spoiled { printed::spoil(&mut rng, &text) } else { text };
        let text = printed::before(&mut rng, &steps) + &text;
        printed::dress(&mut rng, &text, size, start)
    };
    let start = if has_second_case { squares[0] } else { faulty.1[0] };
    Composed {
        right: finish(&right, squares[0], is_spoiled),
        faulty: finish(&print(&faulty), start, false),
        verdict: verdict_on(size, &squares),
        is_spoiled,
    }
}

fn hold_composed(seeds: impl Iterator<Item = u64>) {
    let mut tally = Tally::default();
    for seed in seeds {
        let Composed { right, faulty, verdict, is_spoiled } = compose(seed);
        tally.check_right(seed, &right, &verdict, is_spoiled);
        tally.check_faulty(seed, &faulty);
    }
    tally.assert_sound();
}

/// A random map with the start at its top left, as it is drawn and with one line spoiled.
fn draw_map(seed: u64) -> (Vec<Vec<bool>>, Option<&'static str>, [String; 2]) {
    let mut rng = Rng::with_seed(seed);
    let (width, height) = (rng.usize(3..9), rng.usize(3..9));
    let mut row = |y| (0..width).map(|x| (x, y) == (0, 0) || rng.u8(..4) > 0).collect_vec();
    let rows = (0..height).map(&mut row).collect_vec();
    let (map, free) = printed::map(&mut rng, &rows);
    let page = printed::pick(&mut rng, &["@", "@", "The castle\n\n@", "H W\n@", "@\nGood luck\n"]);
    let page = page.replace("H W", &format!("{height} {width}"));
    (rows, free, [page.replace('@', &map), page.replace('@', &printed::spoil(&mut rng, &map))])
}

fn hold_maps(seeds: std::ops::Range<u64>) {
    let mut failures = Vec::new();
    for seed in seeds {
        let (rows, free, texts) = draw_map(seed);
        let key = Key { size: None, free, goal: None, first: 1 };
        let board = Board::new(rows[0].len() as u32, rows.len() as u32).unwrap();
        let blocked =
            board.squares().filter(|at| !rows[at.y as usize][at.x as usize]).collect_vec();
        for (text, may_be_refused) in texts.iter().zip([false, true]) {
            match holes::read(text.as_bytes(), key) {
                Ok(map) if map.board == board && map.blocked == blocked => {}
                Err(_) if may_be_refused => {}
                other => failures.push(format!("seed {seed}, {free:?}:\n{text}\n{other:?}")),
            }
        }
    }
    assert!(failures.is_empty(), "{} failures:\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn a_tour_passes_and_one_fault_fails() {
    hold(0..200);
}

#[test]
fn a_right_tour_is_never_a_wrong_answer_and_a_faulty_one_never_ok() {
    // These seeds give rare layouts: a second case of two squares, a square with a stray letter, a
    // list that lost the start of its first move, and tours that stray words split.
    let rare = [
        1646, 13_001, 35_670, 7553, 12_450, 2635, 22_872, 13_413, 41_013, 11_389, 28_610, 15_875,
        3397, 42_169,
    ];
    hold_composed((0..200).chain(rare));
}

#[test]
fn a_map_with_one_line_spoiled_is_read_whole_or_refused() {
    hold_maps(0..1000);
}

#[test]
#[ignore = "starts the command 7,000 times; .ci/run runs it"]
fn the_same_on_many_more_seeds() {
    hold(200..2000);
    hold_composed(200..2000);
    hold_maps(1000..10_000);
}
