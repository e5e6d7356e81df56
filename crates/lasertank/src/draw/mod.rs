//! The pixels of the original.
