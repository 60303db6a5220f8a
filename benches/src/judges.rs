//! The judges' programs.

use std::convert::Infallible;
use std::fmt::Write;
use std::hint::black_box;

use criterion::{Criterion, Throughput};

use crate::group;

fn solve_uva(input: &str, mut sink: impl FnMut(&[u8])) {
    let write = |bytes: &[u8]| {
        sink(bytes);
        Ok::<(), Infallible>(())
    };
    sub_uva_tour::solve(input.bytes(), write).unwrap();
}

/// Every start on every board up to a size. The baseline copies the finished output, as `cat` does.
pub fn uva(criterion: &mut Criterion) {
    for largest in [10, 30, 50] {
        let mut input = String::new();
        for n in 2..=largest {
            for square in 0..n * n {
                writeln!(input, "{n} {} {}", square / n + 1, square % n + 1).unwrap();
            }
        }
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
            b.iter(|| solve_uva(&input, |bytes| _ = black_box(bytes)))
        });
    }
}
