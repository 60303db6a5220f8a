//! The speeds that the project aims for, each against the baseline of its group.

use Target::{AtMost, Faster};

#[derive(Clone, Copy)]
pub enum Target {
    /// It takes no more than this many times the baseline's time.
    AtMost(f64),
    /// The baseline takes at least this many times as long.
    Faster(f64),
}

const TARGETS: &[(&str, Target)] = &[
    ("divide/1000/build_and_fill", AtMost(1.5)),
    ("two_ends_fill/1000/two_ends", AtMost(2.0)),
    ("two_ends_fill/4000/two_ends", AtMost(2.0)),
    ("two_ends_walk/1000/two_ends", AtMost(2.0)),
    ("two_ends_walk/4000/two_ends", AtMost(2.0)),
    ("search/100/holes", AtMost(100.0)),
    ("search/1000/holes", AtMost(500.0)),
    ("blocked_map/1000/map", Faster(5.0)),
    ("blocked_map/4000/map", Faster(5.0)),
    ("leaps_map/1000/map", AtMost(1.2)),
    ("one_way_map/1000/map", AtMost(1.2)),
    ("blocked_leaps_map/1000/map", AtMost(1.2)),
    ("blocked_one_way_map/1000/map", AtMost(1.2)),
    ("near/4000/to", AtMost(1.0)),
    ("open_rows/10000/one_more_column", AtMost(1.25)),
    ("path_counts/1000/counts", AtMost(1.5)),
    ("blocked_path_counts/1000/counts", AtMost(1.5)),
    ("command_queries/1000/knight", AtMost(3.0)),
    ("list_tours/6/tours", Faster(10.0)),
    ("sko_judge/100/judge", Faster(5.0)),
    ("skoczek/990/slowest", Faster(5.0)),
    ("skoczek/1000/slowest", Faster(5.0)),
    ("command_tour_moves/4000/knight", AtMost(3.0)),
    ("command_check_grid/4000/knight", AtMost(1.0)),
    ("command_check_moves/4000/knight", AtMost(1.0)),
];

pub fn of(benchmark: &str) -> Option<Target> {
    TARGETS.iter().find(|(name, _)| *name == benchmark).map(|&(_, target)| target)
}
