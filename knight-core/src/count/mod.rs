//! The arithmetic in which paths and tours are counted.
//!
//! Pass [`U64`], [`U128`], [`F64`] or a [`Modulo`] to a count, such as
//! [`Distances::count_walks`](crate::distance::Distances::count_walks). For big integers,
//! implement [`Arithmetic`].

use core::num::NonZeroU64;

use crate::Error;

/// The most operations on 64-bit words that a count of paths may need, by a bound that is worked
/// out before it counts. Past it the count fails with [`Error::TooMuchWork`] or
/// [`Error::TooManyDigits`].
pub const MAX_WORK: u64 = 10_000_000_000;

/// Refuses a count whose `work` is past the limit. The work that it would take with numbers of one
/// word tells whether a modulus would help.
pub(crate) const fn require_work(with_short_numbers: u64, work: u64) -> Result<(), Error> {
    if with_short_numbers > MAX_WORK {
        Err(Error::TooMuchWork)
    } else if work > MAX_WORK {
        Err(Error::TooManyDigits)
    } else {
        Ok(())
    }
}

/// A bound on the words in a count of paths of this many `moves`, each one of so many `choices`.
pub(crate) const fn words<A: Arithmetic>(moves: u64, choices: u64) -> u64 {
    let bits = choices.next_power_of_two().trailing_zeros() as u64;
    if A::GROWS { 1 + moves.saturating_mul(bits) / 64 } else { 1 }
}

/// How counts are added and multiplied. They outgrow every integer, so the caller chooses.
///
/// Each operation gives `None` where its result does not fit, and the count then fails with
/// [`Error::Overflow`].
pub trait Arithmetic {
    /// A count.
    type Number: Clone;

    /// Whether a count takes more time and memory as it grows, as a big integer does.
    const GROWS: bool = false;

    /// `value` as a count.
    fn number(&self, value: u32) -> Self::Number;

    /// Adds `term` to `total`.
    #[must_use]
    fn add(&self, total: &mut Self::Number, term: &Self::Number) -> Option<()>;

    /// The product of `a` and `b`.
    fn multiply(&self, a: &Self::Number, b: &Self::Number) -> Option<Self::Number>;
}

/// Exact counts that fit a `u64`.
#[derive(Clone, Copy, Debug)]
pub struct U64;

impl Arithmetic for U64 {
    type Number = u64;

    #[inline]
    fn number(&self, value: u32) -> u64 {
        value.into()
    }

    #[inline]
    fn add(&self, total: &mut u64, term: &u64) -> Option<()> {
        total.checked_add(*term).map(|sum| *total = sum)
    }

    #[inline]
    fn multiply(&self, a: &u64, b: &u64) -> Option<u64> {
        a.checked_mul(*b)
    }
}

/// Exact counts that fit a `u128`.
#[derive(Clone, Copy, Debug)]
pub struct U128;

impl Arithmetic for U128 {
    type Number = u128;

    #[inline]
    fn number(&self, value: u32) -> u128 {
        value.into()
    }

    #[inline]
    fn add(&self, total: &mut u128, term: &u128) -> Option<()> {
        total.checked_add(*term).map(|sum| *total = sum)
    }

    #[inline]
    fn multiply(&self, a: &u128, b: &u128) -> Option<u128> {
        a.checked_mul(*b)
    }
}

/// Counts to about 15 digits, up to 1.8 × 10³⁰⁸.
#[derive(Clone, Copy, Debug)]
pub struct F64;

impl Arithmetic for F64 {
    type Number = f64;

    #[inline]
    fn number(&self, value: u32) -> f64 {
        value.into()
    }

    #[inline]
    fn add(&self, total: &mut f64, term: &f64) -> Option<()> {
        *total += term;
        total.is_finite().then_some(())
    }

    #[inline]
    fn multiply(&self, a: &f64, b: &f64) -> Option<f64> {
        Some(a * b).filter(|product| product.is_finite())
    }
}

/// The remainders of counts, which never overflow.
#[derive(Clone, Copy, Debug)]
pub struct Modulo(NonZeroU64);

impl Modulo {
    /// Counts modulo `modulus`, or `None` if that is 0.
    #[must_use]
    pub fn new(modulus: u64) -> Option<Self> {
        NonZeroU64::new(modulus).map(Self)
    }
}

impl Arithmetic for Modulo {
    type Number = u64;

    #[inline]
    fn number(&self, value: u32) -> u64 {
        u64::from(value) % self.0
    }

    #[inline]
    fn add(&self, total: &mut u64, term: &u64) -> Option<()> {
        // The plain sum might not fit, so the term is measured against the room that is left.
        let room = self.0.get() - *total;
        *total = if *term >= room { *term - room } else { *total + *term };
        Some(())
    }

    #[inline]
    fn multiply(&self, a: &u64, b: &u64) -> Option<u64> {
        Some((u128::from(*a) * u128::from(*b) % u128::from(self.0.get())) as u64)
    }
}
