//! Counts of tours.

use criterion::Criterion;

pub fn all(_criterion: &mut Criterion) {}
