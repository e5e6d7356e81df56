//! Turning keys, clicks and touches into commands and changes.

pub mod keys;
pub mod pointer;
