//! A WebAssembly module, as the few tables that the translation needs. A section that it
//! has no way to follow is refused.

use std::collections::BTreeMap;

use wasmparser::{
    ConstExpr, DataKind, Element, ElementItems, ElementKind, ExternalKind, FuncType, FunctionBody,
    KnownCustom, MemoryType, Name, NameSectionReader, Parser, Payload, TypeRef,
};

use super::expression::{Expression, Width};
use super::instruction::constant_of;
use super::refusal::{Translated, unsupported};
use super::relocations::{DataSegment, Relocations};

#[derive(Clone)]
pub(super) struct Signature {
    pub parameters: Vec<Width>,
    pub result: Option<Width>,
}

impl Signature {
    /// The signature of a call through a pointer, whose last operand is a slot of the table.
    pub fn with_slot(mut self, module: &Module) -> Self {
        self.parameters.push(module.address_width());
        self
    }
}

pub(super) enum Origin<'a> {
    Import(&'a str),
    Code(FunctionBody<'a>),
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

impl<'a> Module<'a> {
    pub fn parse(wasm: &'a [u8]) -> Translated<Self> {
        wasmparser::validate(wasm)?;
        let mut module = Self::default();
        for payload in Parser::new(0).parse_all(wasm) {
            module.read(payload?)?;
        }
        module.relocations = Relocations::parse(wasm, &module.segments)?;
        Ok(module)
    }

    /// The function's path in Rust, or nothing if the module does not say.
    pub fn name(&self, function: u32) -> &str {
        self.names.get(&function).map_or("", |name| name)
    }

    /// The width of an address, and so of `usize`.
    pub fn address_width(&self) -> Width {
        if self.memory.is_some_and(|memory| memory.memory64) { Width::U64 } else { Width::U32 }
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

    fn read(&mut self, payload: Payload<'a>) -> Translated<()> {
        match payload {
            Payload::TypeSection(types) => {
                self.types = types.into_iter_err_on_gc_types().collect::<Result<_, _>>()?;
            }
            Payload::ImportSection(imports) => {
                for import in imports {
                    let import = import?;
                    let TypeRef::Func(type_index) = import.ty else {
                        return Err(unsupported(format!("the import {}", import.name)));
                    };
                    self.function_types.push(type_index);
                    self.origins.push(Origin::Import(import.name));
                }
            }
            Payload::FunctionSection(types) => {
                self.function_types.extend(types.into_iter().collect::<Result<Vec<_>, _>>()?);
            }
            Payload::TableSection(tables) if tables.count() > 1 => {
                return Err(unsupported("a second table"));
            }
            Payload::MemorySection(memories) => {
                for memory in memories {
                    if self.memory.replace(memory?).is_some() {
                        return Err(unsupported("a second memory"));
                    }
                }
            }
            Payload::GlobalSection(globals) => {
                for global in globals {
                    self.globals.push(evaluate(&global?.init_expr)?);
                }
            }
            Payload::ExportSection(exports) => {
                for export in exports {
                    let export = export?;
                    if export.kind == ExternalKind::Func {
                        self.exports.insert(export.name, export.index);
                    }
                }
            }
            Payload::StartSection { .. } => return Err(unsupported("a start function")),
            Payload::ElementSection(elements) => {
                elements.into_iter().try_for_each(|element| self.fill_table(element?))?;
            }
            Payload::DataSection(segments) => {
                for segment in segments {
                    let segment = segment?;
                    let DataKind::Active { offset_expr, .. } = segment.kind else {
                        return Err(unsupported("a passive data segment"));
                    };
                    let (address, bytes) = (evaluate_offset(&offset_expr)?, segment.data);
                    let file_offset = segment.range.end - bytes.len();
                    self.segments.push(DataSegment { address, bytes, file_offset });
                }
            }
            Payload::CodeSectionEntry(code) => self.origins.push(Origin::Code(code)),
            Payload::CustomSection(section) => {
                if let KnownCustom::Name(names) = section.as_known() {
                    self.read_names(names)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn fill_table(&mut self, element: Element) -> Translated<()> {
        let (ElementKind::Active { offset_expr, .. }, ElementItems::Functions(functions)) =
            (element.kind, element.items)
        else {
            return Err(unsupported("an element segment that is not an active list of functions"));
        };
        for (slot, function) in (evaluate_offset(&offset_expr)?..).zip(functions) {
            self.table.insert(slot, function?);
        }
        Ok(())
    }

    fn read_names(&mut self, names: NameSectionReader) -> Translated<()> {
        for group in names {
            match group? {
                Name::Function(functions) => {
                    for function in functions {
                        let function = function?;
                        let path = format!("{:#}", rustc_demangle::demangle(function.name));
                        self.names.insert(function.index, without_arguments(&path));
                    }
                }
                Name::Global(globals) => {
                    let mut globals = globals.into_iter().flatten();
                    let stack_pointer = globals.find(|global| global.name == "__stack_pointer");
                    self.stack_pointer = stack_pointer.map(|global| global.index);
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// `<a::B<T>>::c::<U>` as `a::B::c`, and `<a::B as d::E>::c` as `a::B as d::E::c`.
fn without_arguments(path: &str) -> String {
    let (mut plain, mut depth) = (String::new(), 0);
    for character in path.replace("->", "").replace("::<impl ", "::").replace("::<", "<").chars() {
        match character {
            '<' if plain.is_empty() => {}
            '<' => depth += 1,
            '>' => depth -= usize::from(depth > 0),
            _ if depth == 0 => plain.push(character),
            _ => {}
        }
    }
    plain
}

fn evaluate(initialiser: &ConstExpr) -> Translated<Expression> {
    let mut reader = initialiser.get_operators_reader();
    let constant = constant_of(&reader.read()?).filter(|_| reader.is_end_then_eof());
    constant.ok_or_else(|| unsupported("an initial value that is not one number"))
}

fn evaluate_offset(initialiser: &ConstExpr) -> Translated<u32> {
    let offset = evaluate(initialiser)?.constant.unwrap_or_default();
    offset.try_into().map_err(|_| unsupported("more than 1 GiB of static data"))
}
