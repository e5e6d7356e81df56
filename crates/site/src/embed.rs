//! Makes the embed's program smaller. It shows no panic's message, so it need carry none.

use std::ops::Range;
use std::path::Path;

use anyhow::{Result, ensure};
use walrus::{FunctionKind, Module};

use crate::wasm;

const MODULE: &str = "embed_bg.wasm";
const SCRIPT: &str = "embed.js";

/// Parts of the names of the standard library's functions that begin a panic or report one.
const PANICS: [&str; 9] = [
    "::panicking::",
    "::panic_already_",
    "::unwrap_failed",
    "::expect_failed",
    "::slice_index_fail",
    "::len_mismatch_fail",
    "::capacity_overflow",
    "::handle_alloc_error",
    "::raw_vec::handle_error",
];
const STANDARD_CRATES: [&str; 3] = ["core[", "alloc[", "std["];

/// A `core::panic::Location`: a file name's address and length, a line and a column.
type Location = [[u8; 4]; 4];

pub fn shrink(site: &Path) -> Result<()> {
    let file = site.join(MODULE);
    let mut module = wasm::read(&file)?;
    ensure!(make_panics_trap(&mut module) > 0, "{MODULE} has no names");
    wasm::change_data(&mut module, blank_locations);
    wasm::number_functions(&mut module);
    wasm::shorten_script(&mut module, &site.join(SCRIPT))?;
    module.emit_wasm_file(&file)?;
    // These would take too long on a larger program.
    wasm::optimise(&file, &["-Os", "--flatten", "--rereloop", "-Os"])
}

/// Returns how many functions it has changed.
fn make_panics_trap(module: &mut Module) -> usize {
    let mut count = 0;
    for function in module.funcs.iter_mut() {
        let name = function.name.as_deref().unwrap_or_default();
        if let FunctionKind::Local(body) = &mut function.kind
            && STANDARD_CRATES.iter().any(|start| name.starts_with(start))
            && PANICS.iter().any(|part| name.contains(part))
        {
            body.block_mut(body.entry_block()).instrs.clear();
            body.builder_mut().func_body().unreachable();
            count += 1;
        }
    }
    count
}

/// Zeroes each source location in data that begins at `address`, and its file's name.
fn blank_locations(address: u32, data: &mut [u8]) {
    let file_name = |location: &[u8]| {
        let [start, length, ..] = *location.as_chunks().0.first_chunk::<4>()?;
        let start = u32::from_le_bytes(start).checked_sub(address)? as usize;
        let name = start..start + u32::from_le_bytes(length) as usize;
        // Only the compiler's own file names end in a zero.
        (data.get(name.start..=name.end)?.ends_with(b".rs\0")).then_some(name)
    };
    let locations = data.windows(size_of::<Location>()).enumerate();
    let blanks: Vec<Range<usize>> = (locations.step_by(size_of::<u32>()))
        .filter_map(|(at, location)| Some([at..at + location.len(), file_name(location)?]))
        .flatten()
        .collect();
    blanks.into_iter().for_each(|blank| data[blank].fill(0));
}

#[test]
fn a_location_goes_with_its_name_and_other_text_stays() {
    let words = |words: [u32; 4]| words.map(u32::to_le_bytes).concat();
    let (location, other) = (words([100, 7, 12, 5]), words([108, 4, 12, 5]));
    let mut data = [b"main.rs\0a.rs", &location[..], &other].concat();
    blank_locations(100, &mut data);
    assert_eq!(data, [&[0; 8], &b"a.rs"[..], &[0; 16], &other].concat());
}
