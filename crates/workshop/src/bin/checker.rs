//! The worker behind Check Level. It takes a board, and answers with its findings as they come.

use lasertank_shell::worker;
use lasertank_workshop::check::{self, Request};

fn main() {
    worker::serve(|request: Request| {
        let seconds = || js_sys::Date::now() / 1000.0;
        check::run(&request.layout(), seconds, worker::tell);
    });
}
