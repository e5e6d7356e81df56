//! The worker that reads and writes ZIP files.

fn main() {
    lasertank_shell::worker::serve(lasertank_web::archive::answer);
}
