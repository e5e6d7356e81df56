//! The classic LaserTank page.

fn main() {
    lasertank_shell::crash::report_panics();
    wasm_bindgen_futures::spawn_local(lasertank_web::start());
}
