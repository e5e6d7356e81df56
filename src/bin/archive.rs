//! The worker that reads and writes ZIP files for both pages.

fn main() {
    lasertank_shell::storage::zip_worker::serve();
}
