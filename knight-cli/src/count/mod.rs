//! `knight count`, and the arithmetic that its two commands share.

mod paths;
mod tours;

use anyhow::{Context, Result};
use knight_core::count::{Arithmetic, Modulo};
use num_bigint::BigUint;

use crate::values;

/// Count paths or tours, exactly
#[derive(clap::Subcommand)]
#[command(after_help = "\
Examples:
  knight count paths 8 --from a1 --to h8
  knight count tours 6 --closed")]
pub enum Command {
    Paths(paths::Args),
    Tours(tours::Args),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Paths(args) => args.run(),
            Self::Tours(args) => args.run(),
        }
    }
}

/// The value of `--modulo`.
fn modulus(text: &str) -> Result<Modulo> {
    Modulo::new(values::count(text, u64::MAX)?).context("the modulus is 0")
}

/// Exact counts of any length.
struct Exact;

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
