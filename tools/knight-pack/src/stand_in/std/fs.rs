//! A `File` that can be one of the standard streams, which programs make for their speed.

pub use std::fs::*;
use std::io::{ErrorKind, Read, Result, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::io::read_from_host;
use crate::os::fd::RawFd;

#[derive(Debug)]
pub struct File(pub(crate) RawFd);

/// Bit N is set once stream N is closed. `std` then finds stdin empty, and drops what is printed.
static CLOSED: AtomicU8 = AtomicU8::new(0);

#[inline]
pub(crate) fn is_closed(number: RawFd) -> bool {
    CLOSED.load(Relaxed) >> number & 1 == 1
}

impl Drop for File {
    #[inline]
    fn drop(&mut self) {
        CLOSED.fetch_or(if (0..3).contains(&self.0) { 1 << self.0 } else { 0 }, Relaxed);
    }
}

// These only fail. They call the real ones, so that the packer finds the call and names it.
impl File {
    pub fn open<P: AsRef<Path>>(path: P) -> Result<Self> {
        std::fs::File::open(path).map(|_| Self(-1))
    }

    pub fn create<P: AsRef<Path>>(path: P) -> Result<Self> {
        std::fs::File::create(path).map(|_| Self(-1))
    }

    pub fn create_new<P: AsRef<Path>>(path: P) -> Result<Self> {
        std::fs::File::create_new(path).map(|_| Self(-1))
    }

    pub fn options() -> OpenOptions {
        OpenOptions::new()
    }
}

macro_rules! read_and_write {
    ($($file:ty),*) => {$(
        impl Read for $file {
            #[inline]
            fn read(&mut self, room: &mut [u8]) -> Result<usize> {
                match self.0 {
                    0 if !is_closed(0) => Ok(if room.is_empty() { 0 } else { read_from_host(room) }),
                    _ => Err(ErrorKind::Unsupported.into()),
                }
            }
        }

        impl Write for $file {
            #[inline]
            fn write(&mut self, bytes: &[u8]) -> Result<usize> {
                match self.0 {
                    1 if !is_closed(1) => crate::io::stdout().write(bytes),
                    2 if !is_closed(2) => crate::io::stderr().write(bytes),
                    _ => Err(ErrorKind::Unsupported.into()),
                }
            }

            #[inline]
            fn flush(&mut self) -> Result<()> {
                Ok(())
            }
        }
    )*};
}
read_and_write!(File, &File);
