//! The files of the original.
