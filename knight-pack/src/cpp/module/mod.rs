//! A WebAssembly module, as the few tables that the translation needs.

mod read;

use std::collections::BTreeMap;
use std::ops::Range;

use wasmparser::{FuncType, FunctionBody, MemoryType};

use super::expression::{Expression, Width};
use super::relocations::Relocations;
use super::{Translated, unsupported};

#[derive(Clone)]
pub(super) struct Signature {
    pub parameters: Vec<Width>,
    pub result: Option<Width>,
}

impl Signature {
    /// The signature of a call through a pointer, whose last operand is a slot of the table.
    pub fn with_slot(mut self) -> Self {
        self.parameters.push(Width::U32);
        self
    }
}

pub(super) enum Origin<'a> {
    Import(&'a str),
    Code(FunctionBody<'a>),
}

/// Bytes that the memory starts with.
pub(super) struct DataSegment<'a> {
    pub address: u32,
    pub bytes: &'a [u8],
    /// Where the bytes stand in the module's file.
    pub file_offset: usize,
}

impl DataSegment<'_> {
    /// Where the `size` bytes at `address` stand in the module's file, if they are in this segment.
    pub fn place_in_file(&self, address: u32, size: u32) -> Option<Range<usize>> {
        let start = address.checked_sub(self.address)? as usize;
        let end = start + size as usize;
        (end <= self.bytes.len()).then(|| self.file_offset + start..self.file_offset + end)
    }
}

#[derive(Default)]
pub(super) struct Module<'a> {
    types: Vec<FuncType>,
    /// The type index of each function. Imports come first, here and in `origins`.
    pub function_types: Vec<u32>,
    pub origins: Vec<Origin<'a>>,
    /// Rust's paths for the functions, without generic arguments and angle brackets, which its
    /// versions write differently.
    names: BTreeMap<u32, String>,
    pub exports: BTreeMap<&'a str, u32>,
    /// The function in each slot. A function pointer is the number of a slot.
    pub table: BTreeMap<u32, u32>,
    /// The first value of each global.
    pub globals: Vec<Expression>,
    /// The global that points into Rust's stack.
    pub stack_pointer: Option<u32>,
    pub memory: Option<MemoryType>,
    pub segments: Vec<DataSegment<'a>>,
    pub relocations: Relocations,
}

impl Module<'_> {
    /// The function's path in Rust, or nothing if the module does not say.
    pub fn name(&self, function: u32) -> &str {
        self.names.get(&function).map_or("", |name| name)
    }

    pub fn global_name(&self, index: u32) -> String {
        let is_stack_pointer = self.stack_pointer == Some(index);
        if is_stack_pointer { "stack_pointer".to_owned() } else { format!("global{index}") }
    }

    /// One index for all the types that equal this one.
    pub fn first_equal_type(&self, index: u32) -> u32 {
        let is_equal = |other: &u32| self.types[*other as usize] == self.types[index as usize];
        (0..index).find(is_equal).unwrap_or(index)
    }

    pub fn signature(&self, type_index: u32) -> Translated<Signature> {
        let function = &self.types[type_index as usize];
        let parameters = function.params().iter().map(|&it| Width::of(it));
        let result = match *function.results() {
            [] => None,
            [result] => Some(Width::of(result)?),
            _ => return Err(unsupported("a function with several results")),
        };
        Ok(Signature { parameters: parameters.collect::<Translated<_>>()?, result })
    }

    pub fn signature_of(&self, function: u32) -> Translated<Signature> {
        self.signature(self.function_types[function as usize])
    }
}
