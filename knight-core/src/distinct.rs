//! Sorting that adds little to a packed program.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

/// `items` in order, each once. A heap sorts them, since the sorts of a slice each add several
/// kilobytes to packed C++.
pub(crate) fn distinct<T: Ord>(items: Vec<T>) -> Vec<T> {
    let mut items = BinaryHeap::from(items).into_sorted_vec();
    items.dedup();
    items
}
