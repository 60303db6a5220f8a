//! Dijkstra's algorithm from node 0, on the edges `from to cost` of stdin.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let mut edges = BTreeMap::<u64, Vec<(u64, u64)>>::new();
    for line in io::stdin().lines() {
        let numbers: Vec<u64> = line?.split_whitespace().map(|it| it.parse().unwrap()).collect();
        edges.entry(numbers[0]).or_default().push((numbers[1], numbers[2]));
    }
    let mut costs = BTreeMap::new();
    let mut heap = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((cost, node))) = heap.pop() {
        if *costs.entry(node).or_insert(cost) == cost {
            let next = edges.remove(&node).unwrap_or_default();
            heap.extend(next.into_iter().map(|(to, step)| Reverse((cost + step, to))));
        }
    }
    let mut out = BufWriter::new(io::stdout().lock());
    for (node, cost) in costs {
        writeln!(out, "{node:>6} {cost:012}")?;
    }
    out.flush()
}
