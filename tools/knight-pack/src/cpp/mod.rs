//! Translates WebAssembly into one C++ file, which is standard C++11 and also builds as `gnu++98`.
//!
//! | Step | Modules |
//! | --- | --- |
//! | Read the file | `module`, `relocations`; `inspect` answers the packers' questions about it |
//! | Translate functions on demand | `callees`, `function`; `draft` holds the operand stack, `control` the blocks, and `tidy` drops what is idle |
//! | Keep what the program reaches | `reach` |
//! | Write it as C++ | `definitions`, `data`, `recursion` |
//! | Add the C++ that it calls, and shorten all | `support`, `link`, `minify` |

mod body;
mod callees;
mod control;
mod data;
mod definitions;
mod draft;
mod expression;
mod function;
mod inspect;
mod instruction;
mod link;
mod liveness;
mod minify;
mod module;
mod operators;
mod reach;
mod recursion;
mod refusal;
mod relocations;
mod statement;
mod support;
mod tidy;
mod tokens;

use std::collections::BTreeMap;

use body::Callee;
use callees::Callees;
pub(crate) use inspect::{called_from_outside, is_always_followed};
use module::Module;
use refusal::{Refusal, unsupported};
use support::Support;

use crate::PackError;

/// Translates the module `wasm` into a C++11 program.
///
/// `host` is the C++ that joins it to the world. It defines `import_NAME` for each function that
/// the module imports, and then `int run()`, which calls exports as `export_NAME`. Values are `u32`
/// or `u64`, a float is its bits, an address is a `usize`, and `bytes_at(address)` points into the memory. Names are
/// shortened, so one from a header must follow `::` or be in capitals.
///
/// A trap ends the program with status 101. An access outside the memory is not caught.
///
/// # Errors
///
/// If the module is malformed, or uses something that is not supported. The error names it.
///
/// # Examples
///
/// ```
/// let wasm = wat::parse_str(r#"(func (export "answer") (result i32) i32.const 42)"#)?;
/// let source = knight_pack::translate(&wasm, "int run() { return export_answer(); }")?;
/// assert!(source.contains("return 42;"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn translate(wasm: &[u8], host: &str) -> Result<String, PackError> {
    translate_with_files(wasm, &[host])
}

/// As [`translate`], for a host in several files. Only those that are used add their `#include`s.
pub(crate) fn translate_with_files(wasm: &[u8], host: &[&str]) -> Result<String, PackError> {
    let module = Module::parse(wasm)?;
    let support = Support::new(host, module.address_width());
    let mut callees = Callees::new(&module, &support);
    let mut exports = BTreeMap::new();
    for name in support.mentions("export_") {
        let missing = || Refusal(format!("the module does not export {name}"));
        let index = *module.exports.get(name).ok_or_else(missing)?;
        // The host's call must be written, even if the function only panics or is empty.
        let callee = match callees.resolve(index) {
            Callee::Panics | Callee::DoesNothing => Callee::Defined(index),
            callee => callee,
        };
        exports.insert(format!("export_{name}"), callee);
    }
    let reached = reach::reach(&module, &mut callees, exports.values().cloned())?;
    for callee in &reached.callees {
        if let Callee::Imported(name) = callee
            && support.get(&callee.name()).is_none()
        {
            return Err(unsupported(format!("a call of the foreign function {name}")).into());
        }
    }
    let code = definitions::write(&module, &mut callees, &reached)?;
    let exports = exports.into_iter().map(|(export, callee)| (export, callee.name())).collect();
    Ok(link::link(&support, &code, &exports))
}
