use roxmltree::Document;

use super::*;

fn picture(side: u32, steps: &[Point], fault: usize, caption: &str) -> String {
    let (board, piece, notation) =
        (Board::square(side).unwrap(), &knight_core::Leaper::KNIGHT.into(), Notation::Xy);
    let (steps, fault, mut svg) = (steps.iter().copied(), Some(fault), Vec::new());
    let walk =
        Walk { board, piece, notation, blocked: &[], steps, first_number: 1, fault, caption };
    walk.draw_what_fits(&mut svg).unwrap();
    String::from_utf8(svg).unwrap()
}

/// The points of every line of `class`.
fn lines(svg: &str, class: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let lines = document.descendants().filter(|node| node.attribute("class") == Some(class));
    lines.map(|line| line.attribute("points").unwrap().trim().to_owned()).collect()
}

#[test]
fn the_faulty_move_parts_the_sound_moves_from_the_rest() {
    let svg = picture(5, &[(0, 0), (1, 2), (2, 2), (4, 3)], 2, "");
    assert_eq!(lines(&svg, "tour"), ["20,20 60,100"]);
    assert_eq!(lines(&svg, "faulty"), ["60,100 100,100"]);
    assert_eq!(lines(&svg, "after"), ["100,100 180,140"]);
    assert!(svg.contains(r#"class="fault" cx="100" cy="100""#));
    assert!(svg.contains("fault at step 3, 3,3"));
}

#[test]
fn a_stuck_walk_has_a_ring_but_no_faulty_move() {
    let svg = picture(5, &[(0, 0), (1, 2)], 2, "");
    assert!(lines(&svg, "faulty").is_empty() && svg.contains("stops at step 2, 2,3"));
}

#[test]
fn a_step_off_the_board_is_drawn_just_outside() {
    let svg = picture(5, &[(0, 0), (i64::MIN, i64::MAX)], 1, "");
    assert_eq!(lines(&svg, "faulty"), ["20,20 -20,220"]);
    assert!(svg.contains("fault at step 2, off the board"));
}

#[test]
fn of_a_large_board_the_squares_around_the_fault_are_shown() {
    let svg = picture(1000, &[(0, 0), (1, 2), (500, 500), (501, 502), (0, 9)], 2, "");
    assert_eq!(lines(&svg, "faulty"), ["-20,-20 220,220"]);
    assert_eq!(lines(&svg, "after"), ["220,220 260,300"]);
    assert!(lines(&svg, "tour").is_empty() && svg.contains("close-up"));
}

#[test]
fn a_caption_stays_text_even_with_no_steps() {
    let svg = picture(1, &[], 0, "<script>&\0");
    let document = Document::parse(&svg).unwrap();
    let title = document.descendants().find(|node| node.has_tag_name("title")).unwrap();
    assert_eq!(title.text(), Some("<script>& "));
}
