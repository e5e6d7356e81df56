//! Within each page, imports point one way.

#![cfg(not(target_arch = "wasm32"))]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type Imports = BTreeMap<String, BTreeSet<String>>;

/// The first names of the paths that follow `root::` in some code, also within braces.
fn names_after(code: &str, root: &str) -> Vec<String> {
    let first_name = |path: &str| {
        let mut words = path
            .trim_start()
            .split(|it: char| !it.is_alphanumeric() && it != '_');
        words.next().unwrap().to_owned()
    };
    let mut names = Vec::new();
    for rest in code.split(&format!("{root}::")).skip(1) {
        names.push(first_name(rest));
        let mut depth = 0;
        for (place, character) in rest.char_indices().take_while(|_| rest.starts_with('{')) {
            depth += i32::from(character == '{') - i32::from(character == '}');
            match (depth, character) {
                (0, _) => break,
                (1, '{' | ',') => names.push(first_name(&rest[place + 1..])),
                _ => {}
            }
        }
    }
    names
}

/// `depth` is how many `super`s lead from the module at `path` to the page's root.
fn imports_of(path: &Path, root: &str, depth: usize) -> Vec<String> {
    if path.is_dir() {
        let files = fs::read_dir(path)
            .unwrap()
            .map(|entry| entry.unwrap().path());
        let imports =
            |it: &Path| imports_of(it, root, depth + usize::from(!it.ends_with("mod.rs")));
        return files.flat_map(|file| imports(&file)).collect();
    }
    let code = fs::read_to_string(path).unwrap();
    let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
    [root, &vec!["super"; depth].join("::")]
        .map(|root| names_after(code, root))
        .concat()
}

/// The top-level modules that are left once all that depend on no others have been taken away.
fn in_cycles(folder: &str, root: &str) -> Imports {
    let mut modules = Imports::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        let others = imports_of(&path, root, 1)
            .into_iter()
            .filter(|it| *it != name);
        modules.insert(name.clone(), others.collect());
    }
    assert!(modules["flows"].contains("app"), "imports are not found");
    loop {
        let is_free =
            |imports: &BTreeSet<String>| !imports.iter().any(|it| modules.contains_key(it));
        match modules.iter().find(|(_, imports)| is_free(imports)) {
            Some((name, _)) => modules.remove(&name.clone()),
            None => return modules,
        };
    }
}

#[test]
fn no_import_cycle_joins_the_modules_of_either_page() {
    assert_eq!(in_cycles("src", "crate"), Imports::new());
    assert_eq!(
        in_cycles("crates/workshop/src/page", "crate::page"),
        Imports::new()
    );
}

#[test]
fn the_store_uses_no_browser() {
    let manifest = include_str!("../crates/store/Cargo.toml");
    for browser_crate in [
        "web-sys",
        "js-sys",
        "wasm-bindgen",
        "gloo",
        "lasertank-shell",
    ] {
        assert!(!manifest.contains(browser_crate), "{browser_crate}");
    }
}
