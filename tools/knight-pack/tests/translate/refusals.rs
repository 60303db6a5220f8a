//! What the translator does not support is an error that names it.

const HOST: &str = "int run() { export_start(); return 0; }";

fn translate(declarations: &str, body: &str) -> Result<String, String> {
    let text = format!("(module {declarations} (func $entry (export \"start\") {body}))");
    knight_pack::translate(&wat::parse_str(text).unwrap(), HOST).map_err(|error| error.to_string())
}

#[test]
fn each_unsupported_thing_is_named() {
    for (declarations, body, named) in [
        ("", "(drop (i8x16.splat (i32.const 1)))", "instruction i8x16.splat to C++ (in entry)"),
        ("(table 1 funcref)", "(drop (table.size))", "instruction table.size"),
        ("(func $f)", "(return_call $f)", "instruction return_call"),
        ("", "(drop (ref.null func))", "instruction ref.null"),
        ("(memory 1 1 shared)", "(drop (i32.atomic.load (i32.const 0)))", "i32.atomic.load"),
        ("", "(local v128)", "the type v128"),
        ("", "(i32.const 1) (block (param i32) drop)", "a block with parameters"),
        (
            "(func $f (result i32 i32) i32.const 1 i32.const 2)",
            "call $f drop drop",
            "several results",
        ),
        ("(import \"env\" \"puts\" (func $f))", "call $f", "the foreign function puts"),
        ("(import \"env\" \"heap\" (memory 1))", "", "the import heap"),
        ("(memory 1) (memory 1)", "", "second memory"),
        ("(memory i64 20000)", "", "more than 1 GiB"),
        ("(memory 20000)", "", "more than 1 GiB"),
        ("(table 1 funcref) (table 1 funcref)", "", "a second table"),
        ("(func $f) (start $f)", "", "a start function"),
        ("(data \"x\")", "", "a passive data segment"),
        ("(func $f) (elem func $f)", "", "an element segment"),
        ("(global i32 (i32.add (i32.const 1) (i32.const 2)))", "", "an initial value"),
        ("", "i32.add", "cannot read the WebAssembly module"),
    ] {
        let message = translate(declarations, body).unwrap_err();
        assert!(message.contains(named), "{message}");
    }
}

#[test]
fn what_is_never_reached_may_be_unsupported() {
    let unused = "(import \"env\" \"puts\" (func)) (func $f (drop (i8x16.splat (i32.const 1))))";
    assert!(translate(unused, "return call $f").is_ok());
}

#[test]
fn a_missing_export_and_a_cut_module_are_errors() {
    let wasm = wat::parse_str("(func (export \"other\"))").unwrap();
    let message = |wasm| knight_pack::translate(wasm, HOST).unwrap_err().to_string();
    assert_eq!(message(&wasm), "the module does not export start");
    assert!(message(&wasm[..wasm.len() - 1]).starts_with("cannot read"));
}
