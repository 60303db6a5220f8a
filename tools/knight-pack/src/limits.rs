//! How long a source file each judge takes.

use std::fmt;

/// The longest source file that a judge takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceLimit {
    /// The judge's name.
    pub judge: &'static str,
    /// The limit. Where a judge speaks of KB, they count as 1,000 bytes, to be safe.
    pub bytes: usize,
}

const CODEFORCES: SourceLimit = SourceLimit::new("Codeforces", 64_000);
const CSES: SourceLimit = SourceLimit::new("CSES", 128_000);
const DMOJ: SourceLimit = SourceLimit::new("DMOJ", 65_536);
const KATTIS: SourceLimit = SourceLimit::new("Kattis", 128_000);
const QOJ: SourceLimit = SourceLimit::new("QOJ", 50_000);
const SZKOPUL: SourceLimit = SourceLimit::new("Szkopuł", 102_400);
const UVA: SourceLimit = SourceLimit::new("UVa", 40_000);

impl SourceLimit {
    /// The judges that host Skoczek. QOJ's figure is the default of UOJ, from which it descends.
    pub const SKOCZEK: &[Self] = &[QOJ, SZKOPUL];

    /// The UVa Online Judge. The figure is unconfirmed.
    pub const UVA: &[Self] = &[UVA];

    /// Judges that take C++ on the standard streams, with the figures of the other lists.
    pub const CPP: &[Self] = &[UVA, QOJ, CODEFORCES, DMOJ, SZKOPUL];

    /// The judges that take Rust. The figures come mostly from their users' reports.
    pub const RUST: &[Self] = &[CODEFORCES, DMOJ, CSES, KATTIS];

    const fn new(judge: &'static str, bytes: usize) -> Self {
        Self { judge, bytes }
    }

    /// Whether the judge takes a file of this length.
    #[must_use]
    pub const fn admits(&self, source: &str) -> bool {
        source.len() <= self.bytes
    }
}

impl fmt::Display for SourceLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}'s {} bytes", self.judge, self.bytes)
    }
}
