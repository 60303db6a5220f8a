//! Prints a walk, right or wrong, in the many ways that programs do. It shares no code with the
//! reader.

use fastrand::Rng;
use itertools::Itertools;

/// A column and a row, from 0 at the top left.
pub type At = (i64, i64);

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn file(x: i64) -> char {
    char::from(b'a' + x as u8)
}

/// `steps` has the rows of a grid that counts from 1, with `None` where there is no step.
pub fn grid(rng: &mut Rng, steps: &[Vec<Option<i64>>]) -> String {
    let (width, height) = (steps[0].len() as i64, steps.len() as i64);
    let first = rng.i64(0..=1);
    let blank = pick(rng, &["-", ".", "-1", "--", "x", "None", if first == 1 { "0" } else { "_" }]);
    let style = rng.u8(..8);
    let show = |step: &Option<i64>| match (step.map(|step| step - 1 + first), style) {
        (None, _) => blank.to_owned(),
        (Some(step), 0) => format!("{step}."),
        (Some(step), 1) => format!("{step}.0"),
        (Some(step), 2) if step >= 0 => format!("{step:02}"),
        (Some(step), _) => step.to_string(),
    };
    let mut rows = steps.iter().map(|row| row.iter().map(show).collect_vec()).collect_vec();
    let padded =
        |row: &Vec<String>, joint: &str| row.iter().map(|cell| format!("{cell:>5}")).join(joint);
    if rng.u8(..4) == 0 {
        let (open, close) = pick(rng, &[("[", "]"), ("{", "}"), ("(", ")")]);
        let joint = pick(rng, &[",", ", ", " "]);
        let between = pick(rng, &[", ", ",\n ", "\n", ","]);
        let rows = rows.iter().map(|row| format!("{open}{}{close}", row.join(joint))).join(between);
        return pick(rng, &["@", "[@]", "{\n@\n}", "array([@])", "board = [@];"])
            .replace('@', &rows)
            + "\n";
    }

    let (left, right, top, bottom) =
        (rng.u8(..3) == 0, rng.u8(..4) == 0, rng.u8(..3) == 0, rng.u8(..4) == 0);
    let (are_files, least) = (rng.bool(), rng.i64(0..=1));
    for (y, row) in (0..).zip(&mut rows) {
        let rank = if are_files { height - y } else { y + least }.to_string();
        row.splice(..0, left.then(|| rank.clone()));
        row.extend(right.then_some(rank));
    }
    let name = |x: i64| if are_files { file(x).to_string() } else { (x + least).to_string() };
    let corner = |is_there: bool| is_there.then(String::new);
    let names =
        corner(left).into_iter().chain((0..width).map(name)).chain(corner(right)).collect_vec();
    rows.splice(..0, top.then(|| names.clone()));
    rows.extend(bottom.then_some(names));
    let rule = |start: &str, line: &str, cross: &str, end: &str| {
        format!("{start}{}{end}\n", vec![line.repeat(5); rows[0].len()].join(cross))
    };
    let framed = |bar: &str| {
        rows.iter().map(|row| format!("{bar}{}{bar}\n", padded(row, bar))).collect_vec()
    };
    match rng.u8(..7) {
        0 => {
            let rule = rule("+", "-", "+", "+");
            format!("{rule}{}{rule}", framed("|").join(&rule))
        }
        1 => {
            let inner = framed("│").join(&rule("├", "─", "┼", "┤"));
            format!("{}{inner}{}", rule("┌", "─", "┬", "┐"), rule("└", "─", "┴", "┘"))
        }
        2 => {
            let lines = framed("|");
            format!("{}{}{}", lines[0], rule("|", "-", "|", "|"), lines[1..].concat())
        }
        3 => {
            let joint = pick(rng, &[",", ";", "\t", ", "]);
            rows.iter().map(|row| row.join(joint) + "\n").join("")
        }
        _ => {
            let end = pick(rng, &["\n", "\n", "\n\n", " \n"]);
            rows.iter().map(|row| padded(row, " ") + end).join("")
        }
    }
}

pub fn list(rng: &mut Rng, squares: &[At], height: i64) -> String {
    let first = rng.i64(0..=1);
    let is_chess = rng.u8(..3) == 0 && squares.iter().all(|&(x, y)| x >= 0 && y < height);
    let form = if is_chess {
        pick(rng, &["fr", "Fr", "\"fr\"", "Nfr"])
    } else {
        pick(
            rng,
            &[
                "X Y",
                "X,Y",
                "(X, Y)",
                "[X,Y]",
                "{X, Y}",
                "(X Y)",
                "x=X y=Y",
                "{\"x\": X, \"y\": Y}",
            ],
        )
    };
    let is_numbered = rng.u8(..5) == 0;
    let name = |(step, &(x, y)): (i64, &At)| {
        let part = |character: char| match character {
            'X' => (x + first).to_string(),
            'Y' => (y + first).to_string(),
            'f' => file(x).to_string(),
            'F' => file(x).to_ascii_uppercase().to_string(),
            'r' => (height - y).to_string(),
            other => other.to_string(),
        };
        let number = if is_numbered { format!("{step}: ") } else { String::new() };
        number + &form.chars().map(part).join("")
    };
    let names = (1..).zip(squares).map(name).collect_vec();
    let joints: &[&str] = if is_chess && !is_numbered {
        &[" ", ", ", " -> ", "-", "", " → ", ";"]
    } else {
        &[" ", ", ", " -> ", "; ", " => "]
    };
    let (joint, per_line) = (pick(rng, joints), pick(rng, &[1, 1, 5, 8, 1000]));
    let end = format!("{}\n", if rng.bool() { joint.trim_end() } else { "" });
    let text = names.chunks(per_line).map(|line| line.join(joint)).join(&end);
    pick(rng, &["@\n", "@\n", "@", "[@]\n", "Tour:\n@\n"]).replace('@', &text)
}

/// `text` between titles that give the size and the start, and footers, as some system saves it.
pub fn dress(rng: &mut Rng, text: &str, (width, height): At, (x, y): At) -> Vec<u8> {
    let title = pick(
        rng,
        &[
            "",
            "",
            "Knight's tour\n=============\n",
            "Board W x H, start (X, Y)\n\n",
            "Size? W\nStart: FR\n",
            "# WxH\n",
            "Solution #1:\n",
            "Enter the size:\nW\nWorking...\n",
        ],
    );
    let footer = pick(
        rng,
        &[
            "",
            "",
            "\nDone in 3 ms after 41 tries\n",
            "\ntime: 0.25 s\n",
            "\n\niterations: 64, backtracks: 0\n",
            "\n-----\n",
        ],
    );
    let title = (title.replace("W\n", &format!("{width}\n")).replace("W x", &format!("{width} x")))
        .replace("Wx", &format!("{width}x"))
        .replace('H', &height.to_string())
        .replace("X, Y", &format!("{}, {}", x + 1, y + 1))
        .replace("FR", &format!("{}{}", file(x.max(0)), height - y));
    let text = title + text + footer;
    match rng.u8(..8) {
        0 => text.replace('\n', "\r\n").into_bytes(),
        1 => format!("\u{feff}{}", text.replace(' ', "\u{a0}")).into_bytes(),
        2 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.into_bytes(),
    }
}

/// A list in sentences, with both ends of each move, wrapped, or with its count after it.
pub fn wordy_list(rng: &mut Rng, squares: &[At], height: i64) -> String {
    let first = rng.i64(0..=1);
    let is_chess = rng.bool() && squares.iter().all(|&(x, y)| x >= 0 && y < height);
    let form =
        pick(rng, if is_chess { &["fr", "fr", "(f, r)"] } else { &["(X, Y)", "X,Y", "X Y"] });
    let name = |&(x, y): &At| {
        let (x_name, y_name) = ((x + first).to_string(), (y + first).to_string());
        let chess =
            form.replace('r', &(height - y).to_string()).replace('f', &file(x.max(0)).to_string());
        if is_chess { chess } else { form.replace('X', &x_name).replace('Y', &y_name) }
    };
    let mut names = squares.iter().map(name).collect_vec();
    if rng.u8(..4) == 0 {
        let link = if form == "fr" { "-" } else { " -> " };
        names = names.iter().tuple_windows().map(|(a, b)| format!("{a}{link}{b}")).collect();
    }
    let count =
        pick(rng, &["", "", " (M moves)", " (N squares)", "\nN", "\nM moves", " [N steps]"]);
    let count = count
        .replace('M', &(squares.len() - 1).to_string())
        .replace('N', &squares.len().to_string());
    if rng.u8(..3) == 0 {
        let sentences = [
            "Move N: go to @",
            "Jump no.N: Horse @",
            "The knight is on @.",
            "N. hop @",
            "Zug #N: @",
            "@ reached",
        ];
        let (sentence, end) = (pick(rng, &sentences), pick(rng, &["\n", "\n", "\n\n"]));
        let line = |(step, name): (i64, &String)| {
            sentence.replace('N', &step.to_string()).replace('@', name) + end
        };
        return (1..).zip(&names).map(line).join("")
            + if count.contains(' ') { count.trim() } else { "" }
            + "\n";
    }
    let title = pick(rng, &["", "", "Path: ", "Knight's tour: ", "Case 1: ", "Found: "]);
    let text = if rng.bool() {
        names.chunks(rng.usize(1..20)).map(|line| line.join(" ")).join("\n")
    } else {
        // As `fold -s` does, but for the two halves of `(a, 1)`.
        let (width, mut column) = (rng.usize(8..100), 0);
        let words = names.iter().flat_map(|name| name.splitn(if is_chess { 1 } else { 9 }, ' '));
        let wrap = |word: &str| {
            column += word.len() + 1;
            let is_full = column > width;
            column *= usize::from(!is_full);
            format!("{word}{}", if is_full { '\n' } else { ' ' })
        };
        words.map(wrap).join("").trim_end().to_owned()
    };
    format!("{title}{text}{count}\n")
}

/// What a solver prints before its tour: nothing, the empty board, or some of the `steps`.
pub fn before(rng: &mut Rng, steps: &[Vec<Option<i64>>]) -> String {
    let (share, blank) = (pick(rng, &[0, 0, 10, 40]), pick(rng, &["0", "-1", ".", "-"]));
    let mut show = |step: &Option<i64>| match step {
        Some(step @ 3..) if rng.u8(..100) < share => format!("{step:>3}"),
        _ => format!("{blank:>3}"),
    };
    let rows = steps.iter().map(|row| row.iter().map(&mut show).join(" ") + "\n").join("");
    pick(rng, &["", "", "@\n", "Given:\n@\nFound:\n", "Board\n@Solving...\n"]).replace('@', &rows)
}

/// `text` with words or a symbol put into one of its lines, or on a line of their own.
pub fn spoil(rng: &mut Rng, text: &str) -> String {
    let mut lines = text.lines().map(str::to_owned).collect_vec();
    let anywhere = rng.usize(..lines.len());
    let at = pick(rng, &[0, anywhere, lines.len() - 1]);
    let forms = [
        "@  // top row",
        "@ <- here",
        "@ (corner)",
        "@ done",
        "note: @",
        "@ ¤",
        "¤ @",
        "@\nstill working",
        "@ # wall",
        "@ ok",
        "@x",
    ];
    lines[at] = pick(rng, &forms).replace('@', &lines[at]);
    lines.join("\n") + "\n"
}

/// A map of `rows`, where true is free, and the symbols to give to `--free`.
pub fn map(rng: &mut Rng, rows: &[Vec<bool>]) -> (String, Option<&'static str>) {
    let symbols = [
        (".", "#", None),
        ("0", "1", None),
        (".", "#", Some(".")),
        ("o", "X", Some("o")),
        ("-", "+", Some("-")),
        ("⬜️", "⬛️", Some("⬜")),
    ];
    let (free, wall, option) = pick(rng, &symbols);
    let (form, joint) = pick(
        rng,
        &[("@", ""), ("@", ""), ("@", " "), ("[@],", ", "), ("\"@\",", ""), ("| @ |", " | ")],
    );
    let row = |row: &Vec<bool>| {
        form.replace('@', &row.iter().map(|&is_free| if is_free { free } else { wall }).join(joint))
            + "\n"
    };
    (rows.iter().map(row).join(""), option)
}
