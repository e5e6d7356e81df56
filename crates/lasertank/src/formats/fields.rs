//! Taking a record apart, field by field.

use super::Text;

/// The fields of a record that are still to be read.
pub(super) struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    /// The record is an array, so that no file can make it too short for its fields.
    pub fn of<const N: usize>(record: &'a [u8; N]) -> Self {
        Self(record)
    }

    pub fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let (field, rest) = self.0.split_at(N);
        self.0 = rest;
        std::array::from_fn(|index| field[index])
    }

    pub fn text<const N: usize>(&mut self) -> Text<N> {
        Text(self.bytes())
    }

    pub fn u16(&mut self) -> u16 {
        u16::from_le_bytes(self.bytes())
    }
}

/// Puts a record together from all of its fields.
pub(super) fn join<const N: usize>(fields: &[&[u8]]) -> [u8; N] {
    let mut record = [0; N];
    record.copy_from_slice(&fields.concat());
    record
}
