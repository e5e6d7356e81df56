//! The Workshop's page.

fn main() {
    lasertank_shell::crash::report_panics();
    wasm_bindgen_futures::spawn_local(lasertank_workshop::page::start());
}
