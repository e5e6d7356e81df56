#![doc = include_str!("../README.md")]

pub mod draw;
pub mod editor;
pub mod formats;
pub mod rules;
pub mod session;
