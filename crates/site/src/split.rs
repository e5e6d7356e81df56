//! Moves the code that is not needed to start playing into a second wasm file.
//!
//! Whatever an export or a function pointer can reach stays, but for the pointers to code of the
//! deferred modules: the page follows those only once the second file has loaded.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::call_graph::{self, Function};
use crate::{add_meta, fingerprint};

const MODULE: &str = "lasertank-web_bg.wasm";

/// Code that runs only in a flow, or on something that a flow has made.
const DEFERRED_MODULES: &[&str] = &[
    "lasertank_shell::chooser::",
    "lasertank_shell::dialog::",
    "lasertank_shell::fetch::Download",
    "lasertank_shell::list::",
    "lasertank_shell::widgets::",
    "lasertank_shell::worker::",
    "lasertank_web::archive::",
    "lasertank_web::dialogs::",
    "lasertank_web::editor::",
    "lasertank_web::flows::",
    "lasertank_web::graphics::choose",
    "lasertank_web::sounds::",
    "lasertank_web::store::draft::",
    "lasertank_web::store::files::write",
    "lasertank_web::store::scores::offer",
];

/// The compiler merges equal functions, so one this small may serve code of any module.
const ALWAYS_KEPT_BYTES: usize = 24;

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
    let (first, second, list) = (
        site.join(MODULE),
        site.join("second.wasm"),
        site.join("deferred.txt"),
    );
    let functions = call_graph::read(&fs::read(&first)?)?;
    let deferred = deferred(&functions);
    ensure!(
        !deferred.is_empty(),
        "{MODULE} has no names, or nothing to defer"
    );

    // Without names, Binaryen calls each function by its place among those with code.
    let imports = functions
        .iter()
        .take_while(|function| function.size == 0)
        .count();
    fs::write(
        &list,
        deferred
            .iter()
            .map(|index| format!("{}\n", index - imports))
            .collect::<String>(),
    )?;
    run(Command::new("wasm-opt")
        .arg("--strip-debug")
        .arg(&first)
        .arg("-o")
        .arg(&first))?;
    let split_list = format!("--split-funcs=@{}", list.display());
    let mut split = Command::new("wasm-split");
    run(split
        .args(["--no-placeholders", &split_list])
        .arg(&first)
        .arg("-o1")
        .arg(&first)
        .arg("-o2")
        .arg(&second))?;
    fs::remove_file(list)?;
    for file in [&first, &second] {
        // Large functions compress worse than the calls that inlining saves.
        run(Command::new("wasm-opt")
            .args([
                "-Oz",
                "--one-caller-inline-max-function-size=20",
                "--strip-producers",
            ])
            .arg(file)
            .arg("-o")
            .arg(file))?;
    }

    let name = format!(
        "deferred-{}.wasm",
        fingerprint(&[fs::read(&first)?, fs::read(&second)?].concat())
    );
    fs::rename(second, site.join(&name))?;
    add_meta(&site.join("index.html"), "deferred-wasm", &name)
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

/// The indices of the functions that can wait.
fn deferred(functions: &[Function]) -> Vec<usize> {
    let is_named = |function: &Function| {
        DEFERRED_MODULES
            .iter()
            .any(|module| function.name.contains(module))
    };
    let can_wait = |function: &Function| {
        let calls_named = function
            .calls
            .iter()
            .any(|&callee| is_named(&functions[callee]));
        is_named(function) && (function.size > ALWAYS_KEPT_BYTES || calls_named)
    };
    let is_root = |function: &Function| {
        function.size == 0 || function.is_exported || (function.is_in_table && !can_wait(function))
    };
    let mut is_kept: Vec<bool> = functions.iter().map(is_root).collect();
    let mut unvisited: Vec<usize> = (0..functions.len())
        .filter(|&index| is_kept[index])
        .collect();
    while let Some(index) = unvisited.pop() {
        for &callee in &functions[index].calls {
            if !std::mem::replace(&mut is_kept[callee], true) {
                unvisited.push(callee);
            }
        }
    }
    (0..functions.len())
        .filter(|&index| !is_kept[index])
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_only_a_flow_reaches_is_deferred_and_what_the_start_calls_is_not() {
        let function = |name: &str, is_in_table, calls: &[usize]| Function {
            name: name.to_owned(),
            size: 100,
            calls: calls.to_vec(),
            is_exported: name == "main",
            is_in_table,
        };
        let functions = [
            function("main", false, &[1, 4]),
            function("shared helper", false, &[]),
            function("lasertank_web::flows::skip", true, &[1, 3]),
            function("helper of the flow", false, &[]),
            function("lasertank_web::flows::called_directly", true, &[]),
            function("handler", true, &[]),
        ];
        assert_eq!(deferred(&functions), [2, 3]);
    }
}
