//! The `lasertank` command.
fn main() {}
