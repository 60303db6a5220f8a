//! Lists of tours, and puzzles.

use criterion::Criterion;

pub fn all(_criterion: &mut Criterion) {}
