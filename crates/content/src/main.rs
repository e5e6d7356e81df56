//! Builds the built-in content.
fn main() {}
