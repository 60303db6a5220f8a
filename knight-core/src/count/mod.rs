//! The arithmetic in which paths and tours are counted.

use core::num::NonZeroU64;

/// How counts are added and multiplied. They outgrow every integer, so the caller chooses.
///
/// Each operation gives `None` where its result does not fit, and the count then fails with
/// [`Error::Overflow`](crate::Error::Overflow).
pub trait Arithmetic {
    /// A count.
    type Number: Clone;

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
