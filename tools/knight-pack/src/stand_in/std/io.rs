//! The three standard streams. The host buffers stdout, and flushes it before it waits for input.

pub use std::io::*;
use std::marker::PhantomData;
use std::sync::{Mutex, MutexGuard};
use std::{fmt, str};

use crate::fs::is_closed;
use crate::host;

/// What the host has read from stdin. The program has not yet taken `bytes[start..end]`.
#[derive(Debug)]
struct Input {
    bytes: [u8; 8192],
    start: usize,
    end: usize,
}

static INPUT: Mutex<Input> = Mutex::new(Input { bytes: [0; 8192], start: 0, end: 0 });

#[inline]
pub(crate) fn read_from_host(room: &mut [u8]) -> usize {
    // SAFETY: the host writes within the slice.
    if is_closed(0) { 0 } else { unsafe { host::stdin_read(room.as_mut_ptr(), room.len()) } }
}

#[derive(Debug)]
pub struct Stdin(());

#[derive(Debug)]
pub struct StdinLock<'a>(MutexGuard<'a, Input>);

#[inline]
pub fn stdin() -> Stdin {
    Stdin(())
}

impl Stdin {
    #[inline]
    pub fn lock(&self) -> StdinLock<'static> {
        StdinLock(INPUT.lock().unwrap_or_else(|poisoned| poisoned.into_inner()))
    }

    #[inline]
    pub fn read_line(&self, line: &mut String) -> Result<usize> {
        self.lock().read_line(line)
    }

    #[inline]
    pub fn lines(self) -> Lines<StdinLock<'static>> {
        self.lock().lines()
    }
}

impl StdinLock<'_> {
    /// What is left of the last read, or else of a new one. It is empty at the end of the input.
    #[inline]
    fn ready(&mut self) -> &[u8] {
        let Input { bytes, start, end } = &mut *self.0;
        if start >= end {
            (*start, *end) = (0, read_from_host(bytes));
        }
        &bytes[*start..*end]
    }

    /// Moves the input to `bytes`, up to its end or through the first `last`.
    fn take_through(&mut self, last: Option<u8>, bytes: &mut Vec<u8>) -> usize {
        let old_len = bytes.len();
        loop {
            let ready = self.ready();
            let place = last.and_then(|last| ready.iter().position(|&byte| byte == last));
            let len = place.map_or(ready.len(), |place| place + 1);
            bytes.extend_from_slice(&ready[..len]);
            self.consume(len);
            if place.is_some() || len == 0 {
                return bytes.len() - old_len;
            }
        }
    }

    /// The same for text. If the new part is not UTF-8, `text` stays as it was.
    #[inline]
    fn take_text_through(&mut self, last: Option<u8>, text: &mut String) -> Result<usize> {
        let old_len = text.len();
        // SAFETY: what is added goes again unless it is UTF-8, and a panic ends the program.
        let bytes = unsafe { text.as_mut_vec() };
        let len = self.take_through(last, bytes);
        if str::from_utf8(&bytes[old_len..]).is_err() {
            bytes.truncate(old_len);
            return Err(ErrorKind::InvalidData.into());
        }
        Ok(len)
    }
}

// The traits' own versions of these methods allow for errors, and take several times the bytes.
impl Read for StdinLock<'_> {
    #[inline]
    fn read(&mut self, room: &mut [u8]) -> Result<usize> {
        // As in `std`, a large read passes the buffer by. Programs count on it to get a whole file.
        if self.0.start >= self.0.end && room.len() >= self.0.bytes.len() {
            return Ok(read_from_host(room));
        }
        let len = if room.is_empty() { 0 } else { self.ready().read(room)? };
        self.consume(len);
        Ok(len)
    }

    #[inline]
    fn read_to_end(&mut self, bytes: &mut Vec<u8>) -> Result<usize> {
        Ok(self.take_through(None, bytes))
    }

    #[inline]
    fn read_to_string(&mut self, text: &mut String) -> Result<usize> {
        self.take_text_through(None, text)
    }
}

impl BufRead for StdinLock<'_> {
    #[inline]
    fn fill_buf(&mut self) -> Result<&[u8]> {
        Ok(self.ready())
    }

    #[inline]
    fn consume(&mut self, len: usize) {
        self.0.start = self.0.start.saturating_add(len);
    }

    #[inline]
    fn read_until(&mut self, last: u8, bytes: &mut Vec<u8>) -> Result<usize> {
        Ok(self.take_through(Some(last), bytes))
    }

    #[inline]
    fn read_line(&mut self, line: &mut String) -> Result<usize> {
        self.take_text_through(Some(b'\n'), line)
    }
}

macro_rules! read_by_locking {
    ($($stream:ty),*) => {$(
        impl Read for $stream {
            #[inline]
            fn read(&mut self, room: &mut [u8]) -> Result<usize> {
                self.lock().read(room)
            }

            #[inline]
            fn read_to_end(&mut self, bytes: &mut Vec<u8>) -> Result<usize> {
                self.lock().read_to_end(bytes)
            }

            #[inline]
            fn read_to_string(&mut self, text: &mut String) -> Result<usize> {
                self.lock().read_to_string(text)
            }
        }
    )*};
}
read_by_locking!(Stdin, &Stdin);

#[inline]
fn outcome(succeeded: bool) -> Result<()> {
    if succeeded { Ok(()) } else { Err(ErrorKind::Other.into()) }
}

/// Defines an output stream, its lock, and the function behind its printing macros.
macro_rules! output_stream {
    ($open:ident, $stream:ident, $lock:ident, $print:ident, $host_write:ident, $number:literal) => {
        #[derive(Debug)]
        pub struct $stream(());

        /// With one thread there is nothing to lock.
        #[derive(Debug)]
        pub struct $lock<'a>(PhantomData<&'a ()>);

        #[inline]
        pub fn $open() -> $stream {
            $stream(())
        }

        #[inline]
        pub fn $print(text: fmt::Arguments, ending: &str) {
            assert!($stream::print(text) && (ending.is_empty() || $stream::put(ending.as_bytes())));
        }

        impl $stream {
            #[inline]
            pub fn lock(&self) -> $lock<'static> {
                $lock(PhantomData)
            }

            #[inline]
            fn put(bytes: &[u8]) -> bool {
                // SAFETY: the host only reads the slice.
                is_closed($number) || unsafe { host::$host_write(bytes.as_ptr(), bytes.len()) }
            }

            #[inline]
            fn print(text: fmt::Arguments) -> bool {
                struct Pieces;
                impl fmt::Write for Pieces {
                    fn write_str(&mut self, piece: &str) -> fmt::Result {
                        $stream::put(piece.as_bytes()).then_some(()).ok_or(fmt::Error)
                    }
                }
                // The empty write shows the packer that a quiet program prints.
                if cfg!(quiet) { Self::put(&[]) } else { fmt::write(&mut Pieces, text).is_ok() }
            }
        }

        output_stream!($stream => $stream, &$stream, $lock<'_>);
    };
    ($stream:ident => $($writer:ty),*) => {$(
        impl Write for $writer {
            #[inline]
            fn write(&mut self, bytes: &[u8]) -> Result<usize> {
                self.write_all(bytes).map(|()| bytes.len())
            }

            #[inline]
            fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
                outcome($stream::put(bytes))
            }

            #[inline]
            fn write_fmt(&mut self, text: fmt::Arguments) -> Result<()> {
                outcome($stream::print(text))
            }

            /// Only stdout has a buffer.
            #[inline]
            fn flush(&mut self) -> Result<()> {
                outcome(host::stdout_flush())
            }
        }
    )*};
}
output_stream!(stdout, Stdout, StdoutLock, _print, stdout_write, 1);
output_stream!(stderr, Stderr, StderrLock, _eprint, stderr_write, 2);

/// The original is sealed, so our streams could not have it. No judge gives a terminal.
pub trait IsTerminal {
    fn is_terminal(&self) -> bool {
        false
    }
}

impl IsTerminal for crate::fs::File {}
impl IsTerminal for std::fs::File {}
impl IsTerminal for Stdin {}
impl IsTerminal for StdinLock<'_> {}
impl IsTerminal for Stdout {}
impl IsTerminal for StdoutLock<'_> {}
impl IsTerminal for Stderr {}
impl IsTerminal for StderrLock<'_> {}
