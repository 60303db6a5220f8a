//! Runs the same calls in the interpreter and in the translation, under each compiler.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use wasmi::{Config, Engine, Instance, Module, Store};

/// `-m32` computes floats on the x87. `PACK_TEST_CXX` replaces the list with one command, and
/// `PACK_TEST_RUNNER` names an emulator for what that builds.
const COMPILERS: [&str; 4] = [
    "g++ -std=c++11 -pedantic-errors -O2 -m64",
    "g++ -std=gnu++98 -O2 -m32",
    "clang++ -std=c++11 -pedantic-errors -O1",
    "g++ -O0 -fsanitize=address,undefined,float-cast-overflow,float-divide-by-zero \
     -fno-sanitize-recover=all",
];

const TRAP_STATUS: i32 = 101;

/// A function of two `i64` that returns one, and the calls to make of it.
pub struct Trial {
    /// Its locals and instructions, in the text format.
    pub body: String,
    pub calls: Vec<[u64; 2]>,
    /// Applied to both results. The specification leaves open which NaN an instruction returns.
    pub normalise: fn(u64) -> u64,
}

impl Trial {
    pub fn new(body: impl Into<String>, calls: Vec<[u64; 2]>) -> Self {
        Self { body: body.into(), calls, normalise: |bits| bits }
    }
}

/// A module of `declarations` and one exported function for each trial.
pub fn module(declarations: &str, trials: &[Trial]) -> Vec<u8> {
    let mut text = format!("(module {declarations}");
    for (index, Trial { body, .. }) in trials.iter().enumerate() {
        let signature = "(param $a i64) (param $b i64) (result i64)";
        writeln!(text, "(func (export \"trial{index}\") {signature} {body})").unwrap();
    }
    wat::parse_str(text + ")").unwrap()
}

/// Each trial starts on a fresh instance, and so does the call after a trap.
pub fn compare(declarations: &str, trials: &[Trial]) {
    let wasm = module(declarations, trials);
    let module = Module::new(&engine(), &wasm).unwrap();
    let expected: Vec<_> =
        trials.iter().enumerate().map(|(index, trial)| interpret(&module, index, trial)).collect();

    let folder = tempfile::tempdir().unwrap();
    let source = knight_pack::translate(&wasm, &host(trials.len())).unwrap();
    assert!(!source.contains("asm"));
    fs::write(folder.path().join("trials.cpp"), source).unwrap();
    let chosen = env::var("PACK_TEST_CXX").ok();
    for compiler in chosen.as_deref().map_or(COMPILERS.to_vec(), |compiler| vec![compiler]) {
        let mut words = compiler.split_whitespace();
        let mut build = Command::new(words.next().unwrap());
        build.args(words).args(["trials.cpp", "-o", "trials"]);
        let output = build.current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{compiler}: {}", String::from_utf8_lossy(&output.stderr));
        for (index, trial) in trials.iter().enumerate() {
            let results = execute(folder.path(), index, &trial.calls);
            for ((call, found), wanted) in trial.calls.iter().zip(results).zip(&expected[index]) {
                let (found, wanted) = (found.map(trial.normalise), wanted.map(trial.normalise));
                let body = &trial.body;
                assert!(
                    found == wanted,
                    "{compiler}: {body}\n{call:x?}: {found:x?}, not {wanted:x?}"
                );
            }
        }
    }
}

/// An interpreter that allows deep recursion.
fn engine() -> Engine {
    Engine::new(Config::default().set_max_recursion_depth(1 << 22).set_max_stack_height(1 << 28))
}

/// The result of each call, or `None` for a trap.
fn interpret(module: &Module, index: usize, trial: &Trial) -> Vec<Option<u64>> {
    let instantiate = || {
        let mut store = Store::new(module.engine(), ());
        let instance = Instance::new(&mut store, module, &[]).unwrap();
        let function = instance.get_typed_func::<(u64, u64), u64>(&store, &format!("trial{index}"));
        (store, function.unwrap())
    };
    let (mut store, mut function) = instantiate();
    let call = |&[a, b]: &[u64; 2]| {
        let result = function.call(&mut store, (a, b)).ok();
        if result.is_none() {
            (store, function) = instantiate();
        }
        result
    };
    trial.calls.iter().map(call).collect()
}

/// Reads lines of a trial's number and two operands, and prints each result.
fn host(trials: usize) -> String {
    let mut cases = String::new();
    for index in 0..trials {
        write!(cases, "case {index}: result = export_trial{index}(a, b); break;").unwrap();
    }
    format!(
        "#include <cstdio>
        int run() {{
            u32 trial; u64 a, b, result = 0;
            while (std::scanf(\"%u %llu %llu\", &trial, &a, &b) == 3) {{
                switch (trial) {{ {cases} }}
                std::printf(\"%llu\\n\", result);
            }}
            return 0;
        }}"
    )
}

/// As [`interpret`], with a new process for each fresh instance.
fn execute(folder: &Path, index: usize, calls: &[[u64; 2]]) -> Vec<Option<u64>> {
    let (program, input) = (folder.join("trials"), folder.join("input"));
    let mut results = Vec::new();
    while results.len() < calls.len() {
        let lines = calls[results.len()..].iter().map(|[a, b]| format!("{index} {a} {b}"));
        fs::write(&input, lines.collect::<Vec<_>>().join("\n")).unwrap();
        let mut command = Command::new("env");
        // The program's one block of memory lasts until its end.
        command.arg("ASAN_OPTIONS=detect_leaks=0").args(env::var_os("PACK_TEST_RUNNER"));
        let output = command.arg(&program).stdin(fs::File::open(&input).unwrap()).output().unwrap();
        let stdout = String::from_utf8(output.stdout).unwrap();
        results.extend(stdout.lines().map(|line| Some(line.parse::<u64>().unwrap())));
        match output.status.code() {
            Some(TRAP_STATUS) => results.push(None),
            Some(0) => assert_eq!(results.len(), calls.len()),
            _ => panic!("trial {index}: {}", String::from_utf8_lossy(&output.stderr)),
        }
    }
    results
}
