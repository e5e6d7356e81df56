//! The checks of the store's own tests, with the database in memory that they run on.

#[path = "../../crates/store/tests/store/memory.rs"]
pub mod memory;
#[path = "../../crates/store/tests/store/properties.rs"]
pub mod properties;
#[path = "../../crates/store/tests/store/transfer.rs"]
pub mod transfer;
