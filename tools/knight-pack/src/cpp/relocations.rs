//! Which numbers in a module are addresses, and of what.
//!
//! In plain WebAssembly an address looks like any other number, so no data and no function in the
//! table could ever be proved unused. With `--emit-relocs`, the linker lists every place where it
//! wrote one, and the symbol that it belongs to.

use std::collections::BTreeMap;
use std::ops::Range;

use wasmparser::{KnownCustom, Linking, Parser, Payload, RelocationType, SymbolInfo};

use super::refusal::Translated;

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

/// What an address belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Referent {
    Function(u32),
    /// A constant or a static.
    Data {
        address: u32,
        size: u32,
    },
}

#[derive(Default)]
pub(super) struct Relocations {
    /// Whether the module has the list. If not, everything must be kept.
    pub are_known: bool,
    /// By their offset in the module's file.
    places: BTreeMap<usize, Referent>,
}

impl Relocations {
    pub fn parse(wasm: &[u8], segments: &[DataSegment]) -> Translated<Self> {
        let mut relocations = Self::default();
        // The linker writes these three before the lists that refer to them.
        let (mut code_start, mut data_start, mut symbols) = (0, 0, Vec::new());
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::CodeSectionStart { range, .. } => code_start = range.start,
                Payload::DataSection(section) => data_start = section.range().start,
                Payload::CustomSection(section) => match (section.as_known(), section.name()) {
                    (KnownCustom::Linking(linking), _) => {
                        relocations.are_known = true;
                        for part in linking.subsections() {
                            if let Linking::SymbolTable(table) = part? {
                                symbols = table.into_iter().collect::<Result<_, _>>()?;
                            }
                        }
                    }
                    (KnownCustom::Reloc(list), name @ ("reloc.CODE" | "reloc.DATA")) => {
                        let start = if name == "reloc.CODE" { code_start } else { data_start };
                        for entry in list.entries() {
                            let entry = entry?;
                            let symbol = symbols.get(entry.index as usize);
                            let referent = symbol.and_then(|it| referent(entry.ty, it, segments));
                            let place = start + entry.offset as usize;
                            relocations.places.extend(referent.map(|referent| (place, referent)));
                        }
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        Ok(relocations)
    }

    /// What the addresses in this part of the module's file belong to.
    pub fn within(&self, place: Range<usize>) -> Vec<Referent> {
        self.places.range(place).map(|(_, &referent)| referent).collect()
    }
}

fn referent(
    kind: RelocationType,
    symbol: &SymbolInfo,
    segments: &[DataSegment],
) -> Option<Referent> {
    use RelocationType::{
        MemoryAddrI32, MemoryAddrI64, MemoryAddrLeb, MemoryAddrLeb64, MemoryAddrSleb,
        MemoryAddrSleb64, TableIndexI32, TableIndexI64, TableIndexSleb, TableIndexSleb64,
    };
    match (kind, *symbol) {
        (
            TableIndexI32 | TableIndexSleb | TableIndexI64 | TableIndexSleb64,
            SymbolInfo::Func { index, .. },
        ) => Some(Referent::Function(index)),
        (
            MemoryAddrI32 | MemoryAddrLeb | MemoryAddrSleb | MemoryAddrI64 | MemoryAddrLeb64
            | MemoryAddrSleb64,
            SymbolInfo::Data { symbol: Some(data), .. },
        ) => {
            // A static that starts as zeros has no segment, and needs none.
            let segment = segments.get(data.index as usize)?;
            Some(Referent::Data { address: segment.address + data.offset, size: data.size })
        }
        _ => None,
    }
}
