//! Every kind of picture, as librsvg renders it. The game's needs an entry, so they are all here.

use std::fs;

use itertools::Itertools;

use crate::common::{KNIGHT, run, run_with};
use crate::{FLAWED, judge_entry, with_flaw};

fn render(svg: &str) -> Vec<u8> {
    let mut converter = assert_cmd::Command::new("rsvg-convert");
    converter.write_stdin(svg).assert().success().get_output().stdout.clone()
}

/// A mark shows if the picture looks different without it. The first and the last of each class are
/// tried, since one of them may be in the legend.
#[track_caller]
fn assert_marks_show(svg: &str, classes: &[&str]) {
    let (document, whole) = (roxmltree::Document::parse(svg).unwrap(), render(svg));
    for &class in classes {
        let marks = document.descendants().filter(|node| node.attribute("class") == Some(class));
        let ends = marks.minmax_by_key(|mark| mark.range().start).into_option();
        let (first, last) = ends.unwrap_or_else(|| panic!("there is no `{class}`"));
        for mark in [first, last] {
            let mut without = svg.to_owned();
            without.replace_range(mark.range(), "");
            assert!(render(&without) != whole, "this does not show: {}", &svg[mark.range()]);
        }
    }
}

/// The picture that `draw` writes to the path that it is given.
fn drawn(draw: impl FnOnce(&str) -> crate::Run) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("picture.svg");
    let run = draw(file.to_str().unwrap());
    fs::read_to_string(file).unwrap_or_else(|error| panic!("{error}: {run:?}"))
}

#[test]
#[ignore = "needs rsvg-convert"]
fn the_marks_of_a_game_show() {
    for (flaw, game, classes) in [
        ("", "8 at 2 7", &["left", "knight", "question", "better", "guess"][..]),
        ("plane", "8 at 2 2", &["before", "left", "knight", "question", "guess"]),
        ("", "300 at 170 290", &["left", "knight", "question", "guess"]),
    ] {
        let judge = |file: &str| {
            judge_entry(with_flaw(KNIGHT, flaw), &*FLAWED, "--draw", &[file, "--game", game])
        };
        assert_marks_show(&drawn(judge), classes);
    }
}

#[test]
#[ignore = "needs rsvg-convert"]
fn the_marks_of_tours_distances_and_faults_show() {
    for line in ["tour 8", "tour 60x45 --from 4,7", "tour 1000000 --steps 500..540"] {
        assert_marks_show(&run(&format!("{line} --format svg")).ok(), &["tour", "start", "end"]);
    }
    let map = run_with("distance 9 --from 1,1 --to 8,9 --blocked - --format svg", &[], "2 3");
    assert_marks_show(&map.ok(), &["path", "start", "end", "blocked"]);
    // Steps 11 and 12 of a right tour have changed places.
    let grid = "1 4 7 10\n8 12 2 5\n3 6 9 11\n";
    assert_marks_show(
        &drawn(|file| run_with("check tour - --draw", &[file], grid)),
        &["tour", "fault"],
    );
}
