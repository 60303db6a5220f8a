//! `knight sko`.

mod common;

use common::{run, table};

#[test]
fn board_is_the_official_format() {
    assert_eq!(run("sko board 4 2,1").ok(), "4\n3 0 3 2\n2 3 2 1\n1 2 1 4\n2 3 2 3\n");
    assert_eq!(run("sko board 1 1,1").ok(), "1\n0\n");
    let large = run("sko board 100 3,7").ok();
    assert!(!large.contains("  ") && !large.contains("\n ") && table(&large)[7][2] == 0);
    run("sko board 3 1,1").assert_says(2, "unreachable");
    run("sko board 10001 1,1").assert_says(2, "from 1 to 10000");
    run("sko board 8 9,1").assert_says(2, "off the 8x8 board");
}
