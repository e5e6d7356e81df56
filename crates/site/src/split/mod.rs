//! Moves the code and data that are not needed to start playing into a second wasm file.
//!
//! That is whatever the page can reach only through `lasertank_shell::deferred`.

mod edit;
mod linked;
mod needs;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::{add_meta, fingerprint, wasm};

const MODULE: &str = "lasertank-web_bg.wasm";
const SCRIPT: &str = "lasertank-web.js";
/// The module before wasm-bindgen, in Cargo's target folder.
const LINKED: &str = "wasm32-unknown-unknown/web/lasertank-web.wasm";

pub fn split_page(site: &Path) -> Result<()> {
    let (first, second) = (site.join(MODULE), site.join("second.wasm"));
    let target = std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
    let spare = linked::graph(&fs::read(PathBuf::from(target).join(LINKED))?)?.spare();

    let mut module = wasm::read(&first)?;
    wasm::number_functions(&mut module);
    let can_wait = edit::functions_that_can_wait(&module, &spare.slots);
    let data = edit::take_data(&mut module, &spare.addresses);
    wasm::shorten_script(&mut module, &site.join(SCRIPT))?;
    module.emit_wasm_file(&first)?;

    move_functions(&can_wait, &first, &second)?;
    wasm::optimise(&first, &[])?;
    wasm::optimise(&second, &[])?;
    let mut module = wasm::read(&second)?;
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
    wasm::binaryen(
        Command::new("wasm-split")
            .args(["--no-placeholders", "--debuginfo"])
            .arg(format!("--split-funcs=@{}", list.display()))
            .arg(first)
            .arg("-o1")
            .arg(first)
            .arg("-o2")
            .arg(second),
    )?;
    Ok(fs::remove_file(list)?)
}
