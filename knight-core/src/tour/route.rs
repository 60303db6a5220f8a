//! A tour as a short program of walks and repeats, and the way from a step to its square.

use alloc::vec::Vec;
use core::iter::FusedIterator;
use core::slice;

use crate::Square;
use crate::moves::Offset;

/// Consecutive squares of a tour. Repeats nest two deep at most.
#[derive(Clone, Debug)]
pub(super) enum Segment {
    Walk(Vec<Square>),
    Repeat(Repeat),
}

/// The same segments in each of a line of blocks.
#[derive(Clone, Debug)]
pub(super) struct Repeat {
    /// The segments as they lie in the block next to the hub.
    pub(super) body: Vec<Segment>,
    /// The number of squares in `body`.
    pub(super) period: u64,
    pub(super) blocks: u32,
    /// From one block to the next one away from the hub.
    pub(super) stride: Offset,
    pub(super) heading: Heading,
}

/// Whether a repeat starts next to the hub or at the far end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Outward,
    Homeward,
}

impl Segment {
    pub(super) fn repeat(body: Vec<Self>, blocks: u32, stride: Offset, heading: Heading) -> Self {
        let period = body.iter().map(Self::len).sum();
        Self::Repeat(Repeat { body, period, blocks, stride, heading })
    }

    pub(super) fn len(&self) -> u64 {
        match self {
            Self::Walk(squares) => squares.len() as u64,
            Self::Repeat(repeat) => repeat.period * u64::from(repeat.blocks),
        }
    }
}

/// One walk in progress, and the copies of it that follow at once.
#[derive(Clone, Debug, Default)]
struct Run<'a> {
    walk: &'a [Square],
    rest: slice::Iter<'a, Square>,
    shift: Offset,
    copies_left: u32,
    stride: Offset,
}

impl<'a> Run<'a> {
    /// The run that starts at `step` of `segments`, or `None` past their end.
    fn find(segments: &'a [Segment], mut step: u64) -> Option<Self> {
        for segment in segments {
            if step >= segment.len() {
                step -= segment.len();
                continue;
            }
            return match segment {
                Segment::Walk(walk) => {
                    Some(Self { walk, rest: walk[step as usize..].iter(), ..Self::default() })
                }
                Segment::Repeat(repeat) => Self::find_in(repeat, step),
            };
        }
        None
    }

    fn find_in(repeat: &'a Repeat, step: u64) -> Option<Self> {
        let mut run = Self::find(&repeat.body, step % repeat.period)?;
        let done = (step / repeat.period) as u32;
        let left = repeat.blocks - 1 - done;
        let (block, stride) = match repeat.heading {
            Heading::Outward => (done, repeat.stride),
            Heading::Homeward => (left, repeat.stride * -1),
        };
        run.shift = run.shift + repeat.stride * block as i32;
        if let [Segment::Walk(_)] = repeat.body[..] {
            (run.copies_left, run.stride) = (left, stride);
        }
        Some(run)
    }

    fn len(&self) -> u64 {
        self.rest.len() as u64 + u64::from(self.copies_left) * self.walk.len() as u64
    }
}

/// The squares of a [`Tour`](super::Tour) in visiting order. `nth` takes O(1).
#[derive(Clone, Debug)]
#[must_use]
pub struct Squares<'a> {
    route: &'a [Segment],
    run: Run<'a>,
    /// The step that follows `run`.
    resume_at: u64,
    steps: u64,
}

impl<'a> Squares<'a> {
    pub(super) fn new(route: &'a [Segment], step: u64, steps: u64) -> Self {
        Self { route, run: Run::default(), resume_at: step.min(steps), steps }
    }

    /// Moves on to the next walk, once the current one is used up.
    #[inline]
    fn advance(&mut self) -> Option<()> {
        if self.run.copies_left > 0 {
            self.run.copies_left -= 1;
            self.run.shift = self.run.shift + self.run.stride;
            self.run.rest = self.run.walk.iter();
        } else {
            self.run = Run::find(self.route, self.resume_at)?;
            self.resume_at += self.run.len();
        }
        Some(())
    }

    fn step(&self) -> u64 {
        self.resume_at - self.run.len()
    }
}

impl Iterator for Squares<'_> {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        if self.run.rest.len() == 0 {
            self.advance()?;
        }
        self.run.rest.next().map(|square| square.shifted(self.run.shift))
    }

    fn nth(&mut self, skipped: usize) -> Option<Square> {
        *self = Self::new(self.route, self.step().saturating_add(skipped as u64), self.steps);
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = usize::try_from(self.steps - self.step()).ok();
        (left.unwrap_or(usize::MAX), left)
    }

    /// One counted loop for each walk, which the compiler can vectorise.
    #[inline]
    fn fold<B, F: FnMut(B, Square) -> B>(mut self, mut folded: B, mut combine: F) -> B {
        loop {
            let shift = self.run.shift;
            folded = self
                .run
                .rest
                .clone()
                .map(|square| square.shifted(shift))
                .fold(folded, &mut combine);
            if self.advance().is_none() {
                return folded;
            }
        }
    }
}

impl FusedIterator for Squares<'_> {}
