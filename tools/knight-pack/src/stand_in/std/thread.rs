//! Runs a thread in place, to its end, when it is started.
//!
//! That is right only if the thread that starts it does nothing but join it. So the start ends with
//! a call of `thread_started`, and a join begins with `thread_joined`. Both are always inlined, and
//! the packer refuses a program in which anything stands between the two calls.

use std::hint::black_box;
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::num::NonZeroUsize;
pub use std::thread::*;
use std::time::Duration;
use std::{fmt, io};

use crate::host;
pub use crate::local::{AccessError, LocalKey};
use crate::time::Instant;

#[derive(Debug)]
pub struct Builder(());

/// The result is boxed and not dropped, so that passing or dropping the handle takes no code.
pub struct JoinHandle<T>(ManuallyDrop<Box<Option<T>>>);

pub type ScopedJoinHandle<'scope, T> = JoinHandle<T>;

#[derive(Debug)]
pub struct Scope<'scope, 'env: 'scope>(PhantomData<(&'scope mut &'scope (), &'env mut &'env ())>);

#[inline(always)]
pub fn spawn<F: FnOnce() -> T, T>(work: F) -> JoinHandle<T> {
    // The compiler must not know that `work` runs, or it would drop the call below wherever `work`
    // waits for ever. Nor must it see through the box, or it could move stores past that call.
    let result = black_box(Box::new(black_box(true).then(|| crate::local::in_new_thread(work))));
    host::thread_started();
    JoinHandle(ManuallyDrop::new(result))
}

#[inline(always)]
pub fn scope<'env, F, T>(work: F) -> T
where
    F: for<'scope> FnOnce(&'scope Scope<'scope, 'env>) -> T,
{
    let result = work(&Scope(PhantomData));
    host::thread_joined();
    result
}

#[inline]
pub fn available_parallelism() -> io::Result<NonZeroUsize> {
    Ok(NonZeroUsize::MIN)
}

/// Standard C++ could sleep only with `<thread>`, which some judges' compilers lack.
pub fn sleep(duration: Duration) {
    host::stdout_flush();
    let started = Instant::now();
    while started.elapsed() < duration {}
}

impl Builder {
    #[inline]
    pub fn new() -> Self {
        Self(())
    }

    #[inline]
    pub fn name(self, _: String) -> Self {
        self
    }

    /// The one stack grows on demand.
    #[inline]
    pub fn stack_size(self, _: usize) -> Self {
        self
    }

    #[inline(always)]
    pub fn spawn<F: FnOnce() -> T, T>(self, work: F) -> io::Result<JoinHandle<T>> {
        Ok(spawn(work))
    }

    #[inline(always)]
    pub unsafe fn spawn_unchecked<F: FnOnce() -> T, T>(self, work: F) -> io::Result<JoinHandle<T>> {
        Ok(spawn(work))
    }

    #[inline(always)]
    pub fn spawn_scoped<F: FnOnce() -> T, T>(
        self,
        _: &Scope,
        work: F,
    ) -> io::Result<JoinHandle<T>> {
        Ok(spawn(work))
    }
}

impl Scope<'_, '_> {
    #[inline(always)]
    pub fn spawn<F: FnOnce() -> T, T>(&self, work: F) -> JoinHandle<T> {
        spawn(work)
    }
}

impl<T> JoinHandle<T> {
    #[inline(always)]
    pub fn join(self) -> Result<T> {
        host::thread_joined();
        Ok(ManuallyDrop::into_inner(self.0).expect("the thread has run"))
    }

    pub fn thread(&self) -> &Thread {
        Box::leak(Box::new(current()))
    }

    pub fn is_finished(&self) -> bool {
        true
    }
}

impl<T> fmt::Debug for JoinHandle<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JoinHandle { .. }")
    }
}
