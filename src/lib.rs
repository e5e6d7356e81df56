//! The classic LaserTank page.
//!
//! `model` is the state and its decisions, in plain Rust. `commands` is the table behind menus,
//! shortcuts and buttons. A command starts one of the `flows`, which ask through `dialogs`, change
//! the model and write to the `store`. `view` and `screen` only show the model.

mod app;
pub mod archive;
mod clock;
mod commands;
mod dialogs;
mod editor;
mod flows;
mod graphics;
mod input;
mod language;
mod link;
mod model;
mod screen;
mod sounds;
mod startup;
mod store;
mod view;
mod words;

pub use startup::start;
