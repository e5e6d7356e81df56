//! The site in a browser, with a module for each subject. They are one program, so that they
//! share browsers.

mod editor;
mod files;
mod graphics;
mod harness;
mod interface;
mod language;
mod levels;
mod play;
mod recordings;
mod scores;
mod storage;
mod support;
