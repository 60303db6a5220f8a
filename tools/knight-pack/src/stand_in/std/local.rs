//! `thread_local!`. WebAssembly's own never drops its values, so a `BufWriter` there is never flushed.
//!
//! Threads run one inside another (see `thread.rs`), so a thread is known by its depth. When it first
//! uses a key, its value hides that of the thread outside, which comes back when it ends.

use std::cell::{Cell, RefCell};
use std::{fmt, ptr};

/// Drops a value, and puts back the one that it hid.
type Cleanup = Box<dyn FnOnce()>;

struct Threads {
    /// It is 0 in the main thread.
    depth: Cell<usize>,
    /// That of the running thread's newest value. Each one sets up the one before it.
    next_cleanup: Cell<Option<Cleanup>>,
}

static THREADS: Threads = Threads { depth: Cell::new(0), next_cleanup: Cell::new(None) };

pub struct LocalKey<T: 'static> {
    first_value: fn() -> T,
    /// The depth of the thread that owns the value, if any does.
    owner: Cell<usize>,
    /// It is null once the owner has dropped it.
    value: Cell<*mut T>,
}

// SAFETY: only one thread ever runs.
unsafe impl Sync for Threads {}
unsafe impl<T> Sync for LocalKey<T> {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AccessError;

#[inline]
pub(crate) fn in_new_thread<T>(work: impl FnOnce() -> T) -> T {
    let outer_cleanup = THREADS.next_cleanup.take();
    THREADS.depth.update(|depth| depth + 1);
    let result = work();
    knight_end_thread();
    THREADS.depth.update(|depth| depth - 1);
    THREADS.next_cleanup.set(outer_cleanup);
    result
}

/// Drops the running thread's values, the newest first, as Linux does. The host calls it after `main`.
#[unsafe(no_mangle)]
pub extern "C" fn knight_end_thread() {
    while let Some(cleanup) = THREADS.next_cleanup.take() {
        cleanup();
    }
}

impl<T> LocalKey<T> {
    pub const fn new(first_value: fn() -> T) -> Self {
        Self { first_value, owner: Cell::new(usize::MAX), value: Cell::new(ptr::null_mut()) }
    }

    #[inline]
    pub fn with<F: FnOnce(&T) -> R, R>(&'static self, work: F) -> R {
        self.try_with(work).unwrap()
    }

    #[inline]
    pub fn try_with<F: FnOnce(&T) -> R, R>(&'static self, work: F) -> Result<R, AccessError> {
        if !self.has_value() {
            self.install((self.first_value)());
        }
        // SAFETY: the value lives until its thread ends, and that thread is the running one.
        unsafe { self.value.get().as_ref() }.map(work).ok_or(AccessError)
    }

    #[inline]
    fn has_value(&self) -> bool {
        self.owner.get() == THREADS.depth.get()
    }

    #[cold]
    fn install(&'static self, value: T) {
        let hidden_owner = self.owner.replace(THREADS.depth.get());
        let hidden_value = self.value.replace(Box::into_raw(Box::new(value)));
        let earlier = THREADS.next_cleanup.take();
        THREADS.next_cleanup.set(Some(Box::new(move || {
            THREADS.next_cleanup.set(earlier);
            // SAFETY: it came from a box above, and is not used again.
            drop(unsafe { Box::from_raw(self.value.replace(ptr::null_mut())) });
            self.owner.set(hidden_owner);
            self.value.set(hidden_value);
        })));
    }
}

impl<T> LocalKey<Cell<T>> {
    /// As in `std`, a value that is set before any is read takes the place of the first one.
    pub fn set(&'static self, value: T) {
        if self.has_value() { self.with(|it| it.set(value)) } else { self.install(Cell::new(value)) }
    }

    pub fn get(&'static self) -> T
    where
        T: Copy,
    {
        self.with(Cell::get)
    }

    pub fn take(&'static self) -> T
    where
        T: Default,
    {
        self.with(Cell::take)
    }

    pub fn replace(&'static self, value: T) -> T {
        self.with(|cell| cell.replace(value))
    }
}

impl<T> LocalKey<RefCell<T>> {
    pub fn set(&'static self, value: T) {
        if self.has_value() { drop(self.replace(value)) } else { self.install(RefCell::new(value)) }
    }

    pub fn with_borrow<F: FnOnce(&T) -> R, R>(&'static self, work: F) -> R {
        self.with(|cell| work(&cell.borrow()))
    }

    pub fn with_borrow_mut<F: FnOnce(&mut T) -> R, R>(&'static self, work: F) -> R {
        self.with(|cell| work(&mut cell.borrow_mut()))
    }

    pub fn take(&'static self) -> T
    where
        T: Default,
    {
        self.with(RefCell::take)
    }

    pub fn replace(&'static self, value: T) -> T {
        self.with(|cell| cell.replace(value))
    }
}

impl fmt::Display for AccessError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("already destroyed")
    }
}

impl std::error::Error for AccessError {}

/// In edition 2024, `expr` matches `const { … }` too.
#[macro_export]
macro_rules! thread_local {
    ($($(#[$attribute:meta])* $visibility:vis static $name:ident: $type:ty = $first:expr);* $(;)?) => {$(
        $(#[$attribute])*
        $visibility static $name: $crate::thread::LocalKey<$type> =
            $crate::thread::LocalKey::new(|| $first);
    )*};
}
