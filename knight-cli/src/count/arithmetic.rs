//! The arithmetic that both counts choose between.

use anyhow::{Context, Result};
use knight_core::count::{Arithmetic, Modulo};
use num_bigint::BigUint;

use crate::values;

/// The value of `--modulo`.
pub fn modulus(text: &str) -> Result<Modulo> {
    Modulo::new(values::count(text, u64::MAX)?).context("the modulus is 0")
}

/// Exact counts of any length.
pub struct Exact;

impl Arithmetic for Exact {
    type Number = BigUint;

    const GROWS: bool = true;

    fn number(&self, value: u32) -> BigUint {
        value.into()
    }

    fn add(&self, total: &mut BigUint, term: &BigUint) -> Option<()> {
        *total += term;
        Some(())
    }

    fn multiply(&self, a: &BigUint, b: &BigUint) -> Option<BigUint> {
        Some(a * b)
    }
}
