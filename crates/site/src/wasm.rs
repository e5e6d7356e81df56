//! Steps that make any of wasm-bindgen's programs smaller.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use walrus::ir::Value;
use walrus::{ConstExpr, DataKind, Module, ModuleConfig, ModuleCustomSections};

use crate::without_comments;

/// What wasm-bindgen's output needs. Binaryen cannot tell once the module has been through it.
const FEATURES: [&str; 6] = [
    "--enable-bulk-memory",
    "--enable-multivalue",
    "--enable-mutable-globals",
    "--enable-nontrapping-float-to-int",
    "--enable-reference-types",
    "--enable-sign-ext",
];

/// A module, without its custom sections.
pub fn read(file: &Path) -> Result<Module> {
    let mut config = ModuleConfig::new();
    config.generate_producers_section(false);
    let mut module = config.parse(&fs::read(file)?)?;
    module.customs = ModuleCustomSections::default();
    Ok(module)
}

/// Gives each function a name that Binaryen reads plainly.
///
/// The names keep the order of the old ones, in which similar functions are neighbours.
pub fn number_functions(module: &mut Module) {
    let mut functions: Vec<_> = module.funcs.iter_mut().collect();
    functions.sort_by(|one, other| one.name.cmp(&other.name));
    for (place, function) in functions.into_iter().enumerate() {
        function.name = Some(format!("f{place:04}"));
    }
}

/// Lets `change` edit each of the module's pieces of memory, given its address.
pub fn change_data(module: &mut Module, mut change: impl FnMut(u32, &mut [u8])) {
    for id in Vec::from_iter(module.data.iter().map(|segment| segment.id())) {
        let segment = module.data.get_mut(id);
        if let DataKind::Active { offset, .. } = &segment.kind {
            let address = constant(offset).expect("the linker places the data");
            change(address, &mut segment.value);
        }
    }
}

pub fn constant(expression: &ConstExpr) -> Option<u32> {
    match expression {
        ConstExpr::Value(Value::I32(value)) => Some(*value as u32),
        _ => None,
    }
}

/// Renames imports and exports here and in their script, as the hashes in their names do not
/// compress, and takes the script's comments out.
pub fn shorten_script(module: &mut Module, file: &Path) -> Result<()> {
    let mut script = without_comments(&fs::read_to_string(file)?);
    let imports = module.imports.iter_mut().map(|import| &mut import.name);
    let exports = module.exports.iter_mut().map(|export| &mut export.name);
    let is_hashed = |name: &str| name.starts_with("__wbg_") || name.starts_with("wasm_bindgen_");
    let mut hashed = Vec::from_iter(imports.chain(exports).filter(|name| is_hashed(name)));
    // One name may be the start of another.
    hashed.sort_by(|one, other| other.cmp(one));
    for (place, name) in hashed.into_iter().enumerate() {
        let short = format!("i{place}");
        script = script.replace(name.as_str(), &short);
        *name = short;
    }
    Ok(fs::write(file, script)?)
}

/// Runs Binaryen's passes for size, after any `first` ones.
pub fn optimise(file: &Path, first: &[&str]) -> Result<()> {
    binaryen(
        Command::new("wasm-opt")
            .args(first)
            // What -Oz adds, and inlining large functions, compress worse than the bytes they save.
            .args(["-Os", "--one-caller-inline-max-function-size=20"])
            .args([
                "--reorder-functions-by-name",
                "--strip-debug",
                "--strip-target-features",
            ])
            .arg(file)
            .arg("-o")
            .arg(file),
    )
}

/// Runs one of Binaryen's tools.
pub fn binaryen(command: &mut Command) -> Result<()> {
    let tool = command.get_program().display().to_string();
    let status = command
        .args(FEATURES)
        .status()
        .with_context(|| format!("{tool}, of Binaryen, is needed"))?;
    ensure!(status.success(), "{tool} failed");
    Ok(())
}
