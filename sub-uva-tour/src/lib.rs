//! Solves problem 10255 of the UVa Online Judge, The Knight's Tour.
//!
//! # Examples
//!
//! ```
//! let mut output = Vec::new();
//! let collect = |bytes: &[u8]| std::io::Write::write_all(&mut output, bytes);
//! sub_uva_tour::solve("5 1 1\n1 1 1\n".bytes(), collect).unwrap();
//! assert_eq!(output, b"No Circuit Tour.\n\n    1\n");
//! ```

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod circuit;
mod input;

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use circuit::Circuit;
pub use input::InputError;
use input::MAX_SIDE;
// These serve this workspace's checker, and may change.
#[doc(hidden)]
pub use input::{Case, Cases};

/// Output is handed on once this much is ready.
const BATCH: usize = 32 << 10;
/// The most that one case adds, with its blank line.
const LONGEST_CASE: usize = 1 + circuit::text_len(MAX_SIDE);

/// Why [`solve`] stopped early.
#[derive(Debug)]
#[non_exhaustive]
pub enum Stop<E> {
    /// A case is malformed. The answers to all before it have been written.
    Input(InputError),
    /// The writer failed.
    Output(E),
}

impl<E: fmt::Display> fmt::Display for Stop<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(error) => error.fmt(f),
            Self::Output(error) => write!(f, "cannot write the output: {error}"),
        }
    }
}

impl<E: core::error::Error> core::error::Error for Stop<E> {}

/// Reads the cases from `input`, which is UTF-8, and hands their answers to `write` in batches of
/// whole cases.
///
/// # Errors
///
/// At the first malformed case, or the first error from `write`.
pub fn solve<E>(
    input: impl Iterator<Item = u8>,
    mut write: impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<(), Stop<E>> {
    let mut circuits: Vec<Option<Circuit>> = (0..=MAX_SIDE).map(|_| None).collect();
    let mut batch = vec![0; BATCH + LONGEST_CASE];
    let mut len = 0;
    let mut outcome = Ok(());
    for (index, case) in Cases::new(input).enumerate() {
        let case = match case {
            Ok(case) => case,
            Err(error) => {
                outcome = Err(Stop::Input(error));
                break;
            }
        };
        if index > 0 {
            len += put(&mut batch[len..], b"\n");
        }
        let room = &mut batch[len..];
        len += match case {
            Case::NoCircuit => put(room, b"No Circuit Tour.\n"),
            Case::SingleSquare => put(room, b"    1\n"),
            Case::Circuit { board, start } => circuits[board.width() as usize]
                .get_or_insert_with(|| Circuit::new(board))
                .print(start, room),
        };
        if len >= BATCH {
            write(&batch[..len]).map_err(Stop::Output)?;
            len = 0;
        }
    }
    write(&batch[..len]).map_err(Stop::Output)?;
    outcome
}

fn put(room: &mut [u8], text: &[u8]) -> usize {
    room[..text.len()].copy_from_slice(text);
    text.len()
}
