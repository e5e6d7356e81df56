//! Which functions of a wasm module call which.

use anyhow::Result;
use regex_lite::Regex;
use wasmparser::{
    ElementItems, ExternalKind, KnownCustom, Name, Operator, Parser, Payload, TypeRef,
};

#[derive(Default)]
pub struct Function {
    pub name: String,
    /// Bytes of code; none for an import.
    pub size: usize,
    pub calls: Vec<usize>,
    pub is_exported: bool,
    /// Whether it can be called through a pointer, from anywhere.
    pub is_in_table: bool,
}

/// A module's functions, by index.
pub fn read(module: &[u8]) -> Result<Vec<Function>> {
    let mut functions: Vec<Function> = Vec::new();
    let (mut exported, mut in_table) = (Vec::new(), Vec::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    if matches!(import?.ty, TypeRef::Func(_)) {
                        functions.push(Function::default());
                    }
                }
            }
            Payload::ExportSection(exports) => {
                for export in exports {
                    exported.extend(
                        Some(export?)
                            .filter(|export| export.kind == ExternalKind::Func)
                            .map(|export| export.index),
                    );
                }
            }
            Payload::ElementSection(segments) => {
                for segment in segments {
                    if let ElementItems::Functions(items) = segment?.items {
                        in_table.extend(items.into_iter().collect::<Result<Vec<_>, _>>()?);
                    }
                }
            }
            Payload::CodeSectionEntry(body) => functions.push(function(&body)?),
            Payload::CustomSection(section) => name_functions(section.as_known(), &mut functions)?,
            _ => {}
        }
    }
    exported
        .iter()
        .for_each(|&index| functions[index as usize].is_exported = true);
    in_table
        .iter()
        .for_each(|&index| functions[index as usize].is_in_table = true);
    Ok(functions)
}

fn function(body: &wasmparser::FunctionBody) -> Result<Function> {
    let mut calls = Vec::new();
    for operator in body.get_operators_reader()? {
        if let Operator::Call { function_index } | Operator::ReturnCall { function_index } =
            operator?
        {
            calls.push(function_index as usize);
        }
    }
    Ok(Function {
        size: body.range().len(),
        calls,
        ..Function::default()
    })
}

fn name_functions(section: KnownCustom, functions: &mut [Function]) -> Result<()> {
    let KnownCustom::Name(names) = section else {
        return Ok(());
    };
    let crate_hash = Regex::new(r"\[[0-9a-f]+\]")?;
    for names in names {
        if let Name::Function(names) = names? {
            for naming in names {
                let naming = naming?;
                functions[naming.index as usize].name =
                    crate_hash.replace_all(naming.name, "").into();
            }
        }
    }
    Ok(())
}
