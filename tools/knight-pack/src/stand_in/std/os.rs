//! The part of Unix's own interface that names the standard streams by their numbers.

pub use std::os::*;

pub mod fd {
    use crate::fs::File;
    use crate::io::{Stderr, StderrLock, Stdin, StdinLock, Stdout, StdoutLock};

    pub type RawFd = i32;

    pub trait FromRawFd {
        unsafe fn from_raw_fd(number: RawFd) -> Self;
    }

    pub trait IntoRawFd {
        fn into_raw_fd(self) -> RawFd;
    }

    pub trait AsRawFd {
        fn as_raw_fd(&self) -> RawFd;
    }

    impl FromRawFd for File {
        #[inline]
        unsafe fn from_raw_fd(number: RawFd) -> Self {
            Self(number)
        }
    }

    impl IntoRawFd for File {
        fn into_raw_fd(self) -> RawFd {
            std::mem::ManuallyDrop::new(self).0
        }
    }

    impl AsRawFd for File {
        fn as_raw_fd(&self) -> RawFd {
            self.0
        }
    }

    macro_rules! number_streams {
        ($($number:literal: $($stream:ty),*;)*) => {$($(
            impl AsRawFd for $stream {
                #[inline]
                fn as_raw_fd(&self) -> RawFd {
                    $number
                }
            }
        )*)*};
    }
    number_streams! { 0: Stdin, StdinLock<'_>; 1: Stdout, StdoutLock<'_>; 2: Stderr, StderrLock<'_>; }
}

pub mod unix {
    pub use super::{fd as io, fd as prelude};
}
