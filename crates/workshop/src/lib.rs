//! The Workshop: a second game, built on the public interface of `lasertank` alone.
//!
//! [`rules`] is its ruleset, [`level`] its levels and their file, and [`pixels`] what it draws
//! beyond the original. [`search`] runs the solver. None of those needs a browser;
//! [`page`] does.

pub mod level;
pub mod page;
pub mod pixels;
pub mod rules;
pub mod search;
