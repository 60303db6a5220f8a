//! The SVG pictures of `knight tour` and `knight distance`.

mod common;

use common::{run, run_with, table};
use roxmltree::Document;

#[test]
fn the_picture_draws_every_move_and_marks_both_ends() {
    let svg = run("tour 30x20 --from 4,7 --format svg").ok();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let of_class = |class: &'static str| {
        document.descendants().filter(move |node| node.attribute("class") == Some(class))
    };
    let mut points: Vec<&str> = of_class("tour")
        .flat_map(|line| line.attribute("points").unwrap().split_whitespace())
        .collect();
    points.dedup();
    let moves = table(&run("tour 30x20 --from 4,7 --format moves").ok());
    let centres: Vec<String> =
        moves.iter().map(|at| format!("{},{}", at[0] * 40 - 20, at[1] * 40 - 20)).collect();
    assert_eq!(points, centres);
    // One on the board and one in the legend.
    assert_eq!((of_class("start").count(), of_class("end").count()), (2, 2));
}

/// The points of the tour's line, as squares counted from the picture's top left.
fn drawn_squares(document: &Document) -> Vec<[i64; 2]> {
    let lines = document.descendants().filter(|node| node.attribute("class") == Some("tour"));
    let points = lines.flat_map(|line| line.attribute("points").unwrap().split_whitespace());
    let square = |point: &str| {
        <[&str; 2]>::from(point.split_once(',').unwrap()).map(|at| at.parse::<i64>().unwrap() / 40)
    };
    let mut squares: Vec<[i64; 2]> = points.map(square).collect();
    squares.dedup();
    squares
}

fn texts<'a>(document: &'a Document) -> Vec<&'a str> {
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text())
        .collect()
}

#[test]
fn steps_of_a_huge_tour_are_drawn_in_a_window_around_them() {
    let tour = "tour 1000000000 --steps 500000000000000001..500000000000000040";
    let moves = table(&run(tour).ok());
    let svg = run(&format!("{tour} --format svg")).ok();
    let document = Document::parse(&svg).unwrap();
    let corner = [0, 1].map(|axis| (moves.iter().map(|at| at[axis]).min().unwrap() - 2).max(1));
    let expected: Vec<[i64; 2]> =
        moves.iter().map(|at| [at[0] - corner[0], at[1] - corner[1]]).collect();
    assert_eq!(drawn_squares(&document), expected);
    let first = format!("from {},{}", moves[0][0], moves[0][1]);
    assert!(texts(&document).contains(&&first[..]) && texts(&document).contains(&"040"));
}

#[test]
fn steps_on_a_small_board_keep_the_whole_board_and_their_numbers() {
    let svg = run("tour 8 --steps 20..23 --format svg").ok();
    let document = Document::parse(&svg).unwrap();
    let moves = table(&run("tour 8 --steps 20..23").ok());
    let expected: Vec<[i64; 2]> = moves.iter().map(|at| [at[0] - 1, at[1] - 1]).collect();
    assert_eq!(drawn_squares(&document), expected);
    assert_eq!(texts(&document)[16..20], ["20", "21", "22", "23"]);
}

#[test]
fn chess_labels_count_ranks_from_the_bottom() {
    for line in ["tour 4x3", "distance 4x3"] {
        let svg = run(&format!("{line} --from 1,1 --notation chess --format svg")).ok();
        let document = Document::parse(&svg).unwrap();
        assert_eq!(texts(&document)[..7], ["a", "b", "c", "d", "3", "2", "1"]);
        assert!(texts(&document).contains(&"start a3"));
    }
}

#[test]
fn holes_and_the_piece_are_shown() {
    let svg = run_with("tour 3 --piece 0,1 --blocked - --format svg --closed", &[], "2 2").ok();
    let document = Document::parse(&svg).unwrap();
    assert!(texts(&document).contains(&"Closed (0, 1) leaper's tour, 3 × 3"));
    assert!(svg.contains(r#"<rect x="40" y="40" width="40" height="40" fill="url(#wall)"/>"#));
    assert!(svg.contains("stroke-dasharray") && svg.contains(r#"<pattern id="wall""#));
    assert_eq!(drawn_squares(&document).len(), 8);
}
