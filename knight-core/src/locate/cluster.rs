//! The few positions that are left after two answers, and subsets of them as bits.

use smallvec::SmallVec;

use crate::Square;

/// The most squares in a cluster. Some boards need 13. Larger clusters are slow to search and can
/// seldom be finished, so it is quicker to try another second question.
pub(super) const MAX_CLUSTER: usize = 13;

/// At most [`MAX_CLUSTER`] squares of one ring, row by row. The first is its **anchor**.
pub(super) type Cluster = SmallVec<[Square; MAX_CLUSTER]>;

/// Some of a cluster's squares: bit `i` stands for square `i`.
pub(super) type ClusterBits = u16;

pub(super) const fn all_of(cluster: &[Square]) -> ClusterBits {
    (1 << cluster.len()) - 1
}

/// `squares` less the first, so 0 unless there were several.
pub(super) const fn all_but_one(squares: ClusterBits) -> ClusterBits {
    squares & squares.wrapping_sub(1)
}
