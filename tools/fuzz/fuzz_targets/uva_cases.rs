//! The UVa entry answers every case up to the first bad one, rightly, and names that one's line.

#![no_main]

use std::convert::Infallible;

use knight_core::text::{Word, Words};
use libfuzzer_sys::{Corpus, fuzz_target};
use sub_uva_tour::Stop;

/// Inputs that ask for more squares than two of the largest board only slow the fuzzer down.
const MAX_SQUARES: i64 = 20_000;

fuzz_target!(|bytes: &[u8]| -> Corpus {
    let (cases, bad_line) = cases(bytes);
    if cases.iter().map(|[side, ..]| side * side).sum::<i64>() > MAX_SQUARES {
        return Corpus::Reject;
    }
    let mut output = Vec::new();
    let stop = sub_uva_tour::solve(bytes.iter().copied(), |batch| {
        output.extend_from_slice(batch);
        Ok::<(), Infallible>(())
    });
    match (stop, bad_line) {
        (Ok(()), None) => {}
        (Err(Stop::Input(error)), Some(line)) => {
            assert!(error.to_string().starts_with(&format!("line {line}: ")), "{error}");
        }
        (stop, _) => panic!("{stop:?}, but the first bad line is {bad_line:?}"),
    }
    let output = String::from_utf8(output).expect("the output is text");
    let answers: Vec<&str> = output.split_terminator("\n\n").collect();
    assert_eq!(answers.len(), cases.len());
    cases.into_iter().zip(answers).for_each(|(case, answer)| check(case, answer));
    Corpus::Keep
});

fn has_circuit(side: i64) -> bool {
    side == 1 || (side >= 6 && side % 2 == 0)
}

/// The cases before the first bad one, and its line.
fn cases(bytes: &[u8]) -> (Vec<[i64; 3]>, Option<u64>) {
    let words: Vec<Word> = Words::new(bytes.iter().copied()).collect();
    let mut cases = Vec::new();
    for case in words.chunk_by(|a, b| a.line() == b.line()).flat_map(|line| line.chunks(3)) {
        match case.iter().map(|word| word.integer().ok()).collect::<Vec<_>>()[..] {
            // Where there is no circuit, the start does not matter.
            [Some(side @ 1..=99), Some(row), Some(column)]
                if !has_circuit(side) || [row, column].iter().all(|at| (1..=side).contains(at)) =>
            {
                cases.push([side, row, column]);
            }
            _ => return (cases, Some(case[0].line())),
        }
    }
    (cases, None)
}

fn check([side, row, column]: [i64; 3], answer: &str) {
    if !has_circuit(side) {
        return assert_eq!(answer.trim_end(), "No Circuit Tour.");
    }
    let mut squares = vec![None; (side * side) as usize];
    assert_eq!(answer.lines().count() as i64, side);
    for (y, line) in (1_i64..).zip(answer.lines()) {
        assert_eq!(line.len() as i64, 5 * side);
        for x in 1..=side {
            let step: usize = line[5 * (x as usize - 1)..][..5].trim_start().parse().unwrap();
            squares[step - 1] = Some((y, x));
        }
    }
    let squares: Vec<(i64, i64)> = squares.into_iter().map(Option::unwrap).collect();
    assert_eq!(squares[0], (row, column));
    for (from, to) in squares.iter().zip(squares.iter().cycle().skip(1)) {
        assert!(side == 1 || ((from.0 - to.0) * (from.1 - to.1)).abs() == 2);
    }
}
