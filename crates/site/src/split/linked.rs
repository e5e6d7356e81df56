//! Reads the linker's output as a graph: its relocations say exactly what refers to what.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use wasmparser::{
    ConstExpr, DataKind, ElementItems, ElementKind, ExternalKind, KnownCustom, Linking, Operator,
    Parser, Payload, RelocationEntry, RelocationType, SymbolInfo, TypeRef,
};

use super::needs::{Graph, Node};

/// The function through which `lasertank_shell::deferred` calls.
const ENTRY: &str = "second_part_entry";

#[derive(Default)]
struct Linked<'a> {
    imported_functions: u32,
    /// Where each function's code is in the code section.
    bodies: Vec<Range<u32>>,
    segments: Vec<Segment>,
    symbols: Vec<SymbolInfo<'a>>,
    in_code: Vec<RelocationEntry>,
    in_data: Vec<RelocationEntry>,
    slots: HashMap<u32, u32>,
    exports: Vec<u32>,
}

struct Segment {
    /// Where its bytes are in the data section.
    in_section: Range<u32>,
    address: u32,
}

pub fn graph(module: &[u8]) -> Result<Graph> {
    let linked = Linked::read(module)?;
    ensure!(!linked.in_code.is_empty(), "the linker left no relocations");
    let mut graph = Graph {
        roots: linked.exports.iter().copied().map(Node::Code).collect(),
        ..Graph::default()
    };
    for (&function, &slot) in &linked.slots {
        graph.link(Node::Slot(slot), Node::Code(function));
    }
    for relocation in &linked.in_code {
        let body = (linked.bodies).partition_point(|body| body.end <= relocation.offset);
        if let Some(target) = linked.target(relocation) {
            graph.link(Node::Code(linked.imported_functions + body as u32), target);
        }
    }
    let mut pointers = Vec::new();
    for relocation in &linked.in_data {
        let address = linked.address(relocation.offset)?;
        pointers.extend(linked.target(relocation).map(|target| (address, target)));
    }
    pointers.sort_by_key(|(address, _)| *address);
    for bytes in linked.symbols.iter().filter_map(|data| linked.bytes(data)) {
        let first = pointers.partition_point(|(address, _)| *address < bytes.start);
        let within = pointers[first..].iter();
        for (_, target) in within.take_while(|(address, _)| *address < bytes.end) {
            graph.link(Node::Data(bytes.clone()), target.clone());
        }
        graph.data.push(bytes);
    }
    graph.slots = linked.slots.into_values().collect();
    Ok(graph)
}

impl<'a> Linked<'a> {
    fn read(module: &'a [u8]) -> Result<Self> {
        let (mut linked, mut code_start) = (Self::default(), 0);
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        let is_function = matches!(import?.ty, TypeRef::Func(_));
                        linked.imported_functions += u32::from(is_function);
                    }
                }
                Payload::ExportSection(exports) => {
                    for export in exports {
                        let export = export?;
                        let is_function = export.kind == ExternalKind::Func;
                        linked.exports.extend(is_function.then_some(export.index));
                    }
                }
                Payload::ElementSection(elements) => linked.read_table(elements)?,
                Payload::CodeSectionStart { range, .. } => code_start = range.start,
                Payload::CodeSectionEntry(body) => {
                    linked.bodies.push(within(code_start, body.range()));
                }
                Payload::DataSection(segments) => linked.read_segments(segments)?,
                Payload::CustomSection(section) => linked.read_custom(&section)?,
                _ => {}
            }
        }
        Ok(linked)
    }

    fn read_table(&mut self, elements: wasmparser::ElementSectionReader) -> Result<()> {
        for element in elements {
            let element = element?;
            if let ElementKind::Active { offset_expr, .. } = element.kind
                && let ElementItems::Functions(functions) = element.items
            {
                for (slot, function) in (constant(&offset_expr)?..).zip(functions) {
                    self.slots.insert(function?, slot);
                }
            }
        }
        Ok(())
    }

    fn read_segments(&mut self, segments: wasmparser::DataSectionReader) -> Result<()> {
        let section_start = segments.range().start;
        for segment in segments {
            let segment = segment?;
            let DataKind::Active { offset_expr, .. } = segment.kind else {
                bail!("a data segment has no address");
            };
            let end = segment.range.end;
            self.segments.push(Segment {
                in_section: within(section_start, end - segment.data.len()..end),
                address: constant(&offset_expr)?,
            });
        }
        Ok(())
    }

    fn read_custom(&mut self, section: &wasmparser::CustomSectionReader<'a>) -> Result<()> {
        match (section.name(), section.as_known()) {
            ("reloc.CODE", KnownCustom::Reloc(relocations)) => {
                self.in_code = relocations
                    .entries()
                    .into_iter()
                    .collect::<Result<_, _>>()?;
            }
            ("reloc.DATA", KnownCustom::Reloc(relocations)) => {
                self.in_data = relocations
                    .entries()
                    .into_iter()
                    .collect::<Result<_, _>>()?;
            }
            (_, KnownCustom::Linking(linking)) => {
                for part in linking {
                    if let Linking::SymbolTable(symbols) = part? {
                        self.symbols = symbols.into_iter().collect::<Result<_, _>>()?;
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// What a relocation makes necessary. A pointer into the second part makes nothing so.
    fn target(&self, relocation: &RelocationEntry) -> Option<Node> {
        use RelocationType::*;
        // The index of a type is not that of a symbol.
        let symbol = self.symbols.get(relocation.index as usize);
        match (
            relocation.ty,
            symbol.filter(|_| relocation.ty != TypeIndexLeb)?,
        ) {
            (FunctionIndexLeb, SymbolInfo::Func { index, .. }) => Some(Node::Code(*index)),
            (_, SymbolInfo::Func { name, .. }) if name.is_some_and(|name| name.contains(ENTRY)) => {
                None
            }
            (_, SymbolInfo::Func { index, .. }) => self.slots.get(index).copied().map(Node::Slot),
            (_, data) => self.bytes(data).map(Node::Data),
        }
    }

    /// Where a data symbol is in memory, unless it starts as zeros and so is not in the file.
    fn bytes(&self, symbol: &SymbolInfo) -> Option<Range<u32>> {
        let SymbolInfo::Data { symbol, .. } = symbol else {
            return None;
        };
        let symbol = (*symbol)?;
        let start = self.segments.get(symbol.index as usize)?.address + symbol.offset;
        Some(start..start + symbol.size)
    }

    /// Where a byte of the data section is in memory.
    fn address(&self, offset: u32) -> Result<u32> {
        let mut segments = self.segments.iter();
        let segment = segments.find(|segment| segment.in_section.contains(&offset));
        let segment = segment.context("a relocation is outside the data")?;
        Ok(segment.address + offset - segment.in_section.start)
    }
}

fn within(section_start: usize, in_file: Range<usize>) -> Range<u32> {
    (in_file.start - section_start) as u32..(in_file.end - section_start) as u32
}

fn constant(expression: &ConstExpr) -> Result<u32> {
    match expression.get_operators_reader().read()? {
        Operator::I32Const { value } => Ok(value as u32),
        _ => bail!("an offset is not a constant"),
    }
}
