//! The classic LaserTank page.
//!
//! `view` and `input` emit `commands`, whose one `match` starts `flows`. A flow asks through
//! `dialogs`, calls the store and changes the `model`, which is plain Rust. Each module here uses
//! only those listed after it.

mod startup;

mod view;

mod clock;
mod input;

mod commands;

mod flows;

mod dialogs;

mod app;

mod legend;
mod model;
mod screen;
mod words;

pub use startup::start;
