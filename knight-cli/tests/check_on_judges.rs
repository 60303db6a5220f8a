//! What a judge needs of a checker: testlib's command line and words, and bounded memory and time.

mod common;

use std::fs;

use common::{Run, run, run_with, table};

#[test]
fn testlibs_command_line_and_report() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let tour8 = table(&run("tour 8 --format moves").ok())
        .concat()
        .into_iter()
        .map(|at| at as u8 - 1)
        .collect();
    let cases: [(_, &str, Vec<u8>, _, _, _); 7] = [
        ("uva", "5 1 1", "No Circuit Tour.\n".into(), 0, "ok ", "accepted"),
        ("uva", "6 1 1", "No Circuit Tour.\n".into(), 1, "wrong answer ", "wrong-answer"),
        (
            "uva",
            "5 1 1",
            "No Circuit Tour.\n<é&\">".into(),
            2,
            "wrong output format ",
            "presentation-error",
        ),
        ("uva", "5 1", Vec::new(), 3, "FAIL ", "fail"),
        ("tour8", "", tour8, 0, "ok ", "accepted"),
        ("tour8", "", vec![0; 128], 1, "wrong answer ", "wrong-answer"),
        ("tour8", "", vec![0; 5], 2, "wrong output format ", "presentation-error"),
    ];
    for (checker, input, output, code, start, outcome) in cases {
        fs::write(path("input"), input).unwrap();
        fs::write(path("output"), output).unwrap();
        let files = ["input", "output", "answer", "report"].map(path);
        let words = [&files.each_ref().map(String::as_str)[..], &["-appes"]].concat();
        for count in 2..=words.len() {
            fs::write(path("report"), "").unwrap();
            let Run { code: found, stdout, stderr } =
                run_with(&format!("check {checker}"), &words[..count], "");
            assert_eq!((found, &stdout[..]), (code, ""), "{stderr}");
            let message = stderr.strip_prefix(start).unwrap().trim_end();
            if count == 4 {
                assert_eq!(fs::read_to_string(path("report")).unwrap(), message);
            } else if count == 5 {
                let xml = fs::read_to_string(path("report")).unwrap();
                let document = roxmltree::Document::parse(&xml).unwrap();
                let result = document.root_element();
                assert!(xml.is_ascii() && result.has_tag_name("result"));
                assert_eq!(
                    (result.attribute("outcome"), result.text()),
                    (Some(outcome), Some(message))
                );
            }
        }
    }
    for more in [&["no-such-folder/report"][..], &[&path("report"), "-other"]] {
        let run = run_with("check tour8 input - answer", more, "");
        assert!(run.code == 3 && run.stderr.starts_with("FAIL "), "{run:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn memory_follows_what_was_read_and_endless_input_gets_a_verdict() {
    hold_in_64_megabytes(&[
        ("echo 10000 10000", "tour", 1, "after 1 of 100000000 squares"),
        ("echo 1000000000 1000000000", "tour", 1, "too short to cover"),
        ("echo a1", "tour --size 10000", 1, "after 1 of 100000000 squares"),
        ("yes '6 1 1'", "uva - /dev/null", 2, "case 1 (6 1 1): the answer ends too soon"),
        ("yes ''", "uva /dev/null -", 2, "the answer is endless"),
        ("yes '1000000000 5'", "tour", 1, "seems to have no end"),
        ("yes '1 2 3'", "tour", 1, "seems to have no end"),
        ("yes 'a1 -> b3'", "tour", 2, "seems to have no end"),
        ("cat /dev/zero", "tour", 2, "line 1: it is not text"),
        ("yes", "tour --size 8 /dev/null --blocked -", 3, "FAIL stdin"),
    ]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "reads millions of lines; .ci/run runs it"]
fn every_kind_of_endless_input_blames_the_answer() {
    hold_in_64_megabytes(&[
        ("yes", "tour", 2, "seems to have no end"),
        ("yes ''", "tour", 2, "goes on and on"),
        ("yes '1 1 2 3' | tr '\\n' ' '", "tour", 1, "seems to have no end"),
        ("yes 7 | tr -d '\\n'", "tour", 2, "goes on and on"),
        ("yes -- '- - -'", "tour", 2, "seems to have no end"),
        ("seq 1000000000", "tour", 1, "seems to have no end"),
        ("yes '[[1,4,7,10],[12,9,2,5],[3,6,11,8]]'", "tour", 2, "seems to have no end"),
        ("{ echo '{\"moves\": ['; yes '[1,1],'; }", "tour", 2, "seems to have no end"),
        ("seq 1 7 1000000000", "tour --size 8 --from 1,1 /dev/null -", 1, "seems to have no end"),
        ("yes ''", "tour --size 8 /dev/null --blocked -", 3, "FAIL stdin"),
    ]);
}

#[cfg(target_os = "linux")]
fn hold_in_64_megabytes(cases: &[(&str, &str, i32, &str)]) {
    for &(source, arguments, code, message) in cases {
        let script = format!("ulimit -v 65536 || exit 99; {source} | \"$0\" check {arguments}");
        let output = std::process::Command::new("sh")
            .args(["-c", &script, common::KNIGHT])
            .output()
            .unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(code) && stderr.contains(message),
            "{script}: {stderr}"
        );
    }
}
