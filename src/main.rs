//! The classic LaserTank page.
fn main() {}
