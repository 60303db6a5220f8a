//! A small merge sort. Each use of the standard sorts would add 5 to 8 KB to a packed program.

use alloc::vec::Vec;

/// A stable sort. It takes O(n) on items that are in order already, and otherwise O(n log n).
pub(super) fn merge_sort<T: Copy, K: Ord>(items: &mut [T], key: impl Fn(T) -> K) {
    sort_with(items, &key, &mut Vec::new());
}

fn sort_with<T: Copy, K: Ord>(items: &mut [T], key: &impl Fn(T) -> K, left: &mut Vec<T>) {
    let middle = items.len() / 2;
    if middle == 0 {
        return;
    }
    sort_with(&mut items[..middle], key, left);
    sort_with(&mut items[middle..], key, left);
    if key(items[middle - 1]) <= key(items[middle]) {
        return;
    }
    left.clear();
    left.extend_from_slice(&items[..middle]);
    // The number of items that the right half has placed so far.
    let mut placed = 0;
    for (nth, &item) in left.iter().enumerate() {
        let limit = key(item);
        while let Some(&less) = items.get(middle + placed).filter(|&&next| key(next) < limit) {
            items[nth + placed] = less;
            placed += 1;
        }
        items[nth + placed] = item;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut rng = fastrand::Rng::with_seed(1);
        for len in 0..200 {
            let mut ours: Vec<_> = (0..len).map(|place| (rng.u8(..20), place)).collect();
            let mut standard = ours.clone();
            merge_sort(&mut ours, |item| item.0);
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
