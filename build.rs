//! Has the linker keep its relocations, from which `crates/site` learns what code and data the
//! page needs at its start.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is = |variable, value| std::env::var(variable).is_ok_and(|found| found == value);
    if is("CARGO_CFG_TARGET_FAMILY", "wasm") && is("PROFILE", "release") {
        println!("cargo::rustc-link-arg-bin=lasertank-web=--emit-relocs");
    }
}
