//! Moves the code and data that are not needed to start playing into a second wasm file.
//!
//! That is whatever the page can reach only through `lasertank_shell::deferred`.

mod edit;
mod linked;
mod needs;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use walrus::{ModuleConfig, ModuleCustomSections};

use crate::{add_meta, fingerprint};

const MODULE: &str = "lasertank-web_bg.wasm";
const SCRIPT: &str = "lasertank-web.js";
/// The module before wasm-bindgen, in Cargo's target folder.
const LINKED: &str = "wasm32-unknown-unknown/web/lasertank-web.wasm";

/// What wasm-bindgen's output needs. Binaryen cannot tell once the module has been through it.
const FEATURES: [&str; 6] = [
    "--enable-bulk-memory",
    "--enable-multivalue",
    "--enable-mutable-globals",
    "--enable-nontrapping-float-to-int",
    "--enable-reference-types",
    "--enable-sign-ext",
];

pub fn split_page(site: &Path) -> Result<()> {
    let (first, second) = (site.join(MODULE), site.join("second.wasm"));
    let target = std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
    let spare = linked::graph(&fs::read(PathBuf::from(target).join(LINKED))?)?.spare();

    let mut config = ModuleConfig::new();
    config.generate_producers_section(false);
    let mut module = config.parse(&fs::read(&first)?)?;
    module.customs = ModuleCustomSections::default();
    let can_wait = edit::name_functions(&mut module, &spare.slots);
    let data = edit::take_data(&mut module, &spare.addresses);
    let script = edit::shorten_imports(&mut module, fs::read_to_string(site.join(SCRIPT))?);
    fs::write(site.join(SCRIPT), script)?;
    module.emit_wasm_file(&first)?;

    move_functions(&can_wait, &first, &second)?;
    optimise(&first)?;
    optimise(&second)?;
    let mut module = config.parse(&fs::read(&second)?)?;
    edit::add_data(&mut module, data)?;
    module.emit_wasm_file(&second)?;

    let both = [fs::read(&first)?, fs::read(&second)?].concat();
    let name = format!("deferred-{}.wasm", fingerprint(&both));
    fs::rename(second, site.join(&name))?;
    add_meta(&site.join("index.html"), "deferred-wasm", &name)
}

fn move_functions(names: &[String], first: &Path, second: &Path) -> Result<()> {
    ensure!(!names.is_empty(), "{MODULE} has nothing to defer");
    let list = second.with_extension("txt");
    fs::write(&list, names.join("\n"))?;
    run(Command::new("wasm-split")
        .args(["--no-placeholders", "--debuginfo"])
        .arg(format!("--split-funcs=@{}", list.display()))
        .arg(first)
        .arg("-o1")
        .arg(first)
        .arg("-o2")
        .arg(second))?;
    Ok(fs::remove_file(list)?)
}

fn optimise(file: &Path) -> Result<()> {
    run(Command::new("wasm-opt")
        // Large functions compress worse than the calls that inlining saves.
        .args(["-Oz", "--one-caller-inline-max-function-size=20"])
        .args([
            "--reorder-functions-by-name",
            "--strip-debug",
            "--strip-target-features",
        ])
        .arg(file)
        .arg("-o")
        .arg(file))
}

fn run(command: &mut Command) -> Result<()> {
    let tool = command.get_program().display().to_string();
    let status = command
        .args(FEATURES)
        .status()
        .with_context(|| format!("{tool}, of Binaryen, is needed"))?;
    ensure!(status.success(), "{tool} failed");
    Ok(())
}
