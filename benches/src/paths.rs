//! Counts of paths, and many queries.

use criterion::Criterion;

pub fn all(_criterion: &mut Criterion) {}
