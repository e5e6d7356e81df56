//! The solver's worker. For each request it searches for a moment, and then reports.

use std::cell::RefCell;

use lasertank_shell::worker;
use lasertank_workshop::search::Member;

fn main() {
    let member = RefCell::new(Member::default());
    worker::serve(move |request| {
        let seconds = || js_sys::Date::now() / 1000.0;
        worker::tell(&member.borrow_mut().answer(request, seconds));
    });
}
