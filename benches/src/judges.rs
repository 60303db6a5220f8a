//! The judges' programs.

use std::convert::Infallible;
use std::fmt::Write;
use std::hint::black_box;

use criterion::{Criterion, Throughput};
use knight_core::{Square, distance, locate};

use crate::baseline::QueueBfs;
use crate::group;

fn solve_uva(input: &str, mut sink: impl FnMut(&[u8])) {
    let write = |bytes: &[u8]| {
        sink(bytes);
        Ok::<(), Infallible>(())
    };
    sub_uva_tour::solve(input.bytes(), write).unwrap();
}

/// Every start on every board up to a size.
pub fn uva_cases(largest: u32) -> String {
    let mut input = String::new();
    for n in 2..=largest {
        for square in 0..n * n {
            writeln!(input, "{n} {} {}", square / n + 1, square % n + 1).unwrap();
        }
    }
    input
}

/// The baseline copies the finished output, as `cat` does.
pub fn uva(criterion: &mut Criterion) {
    for largest in [10, 30, 50] {
        let input = uva_cases(largest);
        let mut output = Vec::new();
        solve_uva(&input, |bytes| output.extend_from_slice(bytes));

        let (mut group, _) = group(criterion, "uva", largest);
        group.throughput(Throughput::Bytes(output.len() as u64));
        let mut buffer = vec![0; 64 << 10];
        group.bench_function("baseline", |b| {
            b.iter(|| {
                for chunk in output.chunks(buffer.len()) {
                    black_box(&mut buffer)[..chunk.len()].copy_from_slice(chunk);
                }
            });
        });
        group.bench_function("solve", |b| {
            b.iter(|| solve_uva(&input, |bytes| _ = black_box(bytes)));
        });
    }
}

/// The slowest kind of game, whose ring grazes the far edges, and a typical one. The baseline
/// searches the same board once.
pub fn skoczek(criterion: &mut Criterion) {
    for side in [30, 100, 990, 1000] {
        let (mut group, board) = group(criterion, "skoczek", side);
        let mut plain = QueueBfs::new(board);
        group.bench_function("baseline", |b| {
            b.iter(|| black_box(&mut plain).run(Square::new(0, 0), &[]));
        });

        let moves = |from: Square, to: Square| distance::between(board, from, to).unwrap().unwrap();
        let mut first_question = None;
        let _ = locate::locate(side, &mut |square| {
            moves(*first_question.get_or_insert(square), square)
        });
        let grazing =
            board.squares().find(|&knight| moves(first_question.unwrap(), knight) == side / 2);
        for (name, knight) in
            [("slowest", grazing.unwrap()), ("typical", Square::new(side / 3, side / 2))]
        {
            group.bench_function(name, |b| {
                b.iter(|| {
                    locate::locate(black_box(side), &mut |square| moves(knight, square)).unwrap()
                });
            });
        }
    }
}
