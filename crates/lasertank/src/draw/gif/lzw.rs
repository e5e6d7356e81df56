//! GIF's LZW compression, for frames that are mostly unchanged.
//!
//! Two small changes in opposite corners make a frame as large as the board. The `gif` crate's
//! compressor visits each of its pixels, which took nine tenths of the time. This one steps over a
//! run of unchanged pixels at once.

use super::palette::UNCHANGED;

type Code = u16;

const MOST_CODES: usize = 1 << 12;
/// The format's least, even for fewer colours.
const FEWEST_INDEX_BITS: u32 = 2;

/// A frame's data as the file has it: the bits of an index, then the codes.
pub(super) fn compress(mut indices: &[u8], colours: usize) -> Vec<u8> {
    let index_bits = colours.next_power_of_two().ilog2().max(FEWEST_INDEX_BITS);
    let (clear, end) = (1 << index_bits, (1 << index_bits) + 1);
    let mut output = Bits::after(index_bits as u8);
    let mut table = Table::new(end);
    output.push(clear, table.code_bits());
    while !indices.is_empty() {
        let (code, length) = table.longest_match(indices);
        output.push(code, table.code_bits());
        indices = &indices[length..];
        if table.entries.len() == MOST_CODES {
            output.push(clear, table.code_bits());
            table = Table::new(end);
        } else {
            // A decoder adds an entry after the last code too, which may widen `end`.
            table.add(code, indices.first().copied().unwrap_or(UNCHANGED));
        }
    }
    output.push(end, table.code_bits());
    output.finish()
}

/// A string of indices. Those that are one index longer form a list.
#[derive(Clone, Copy, Default)]
struct Entry {
    last_index: u8,
    first_longer: Option<Code>,
    next_in_list: Option<Code>,
}

/// The strings that have a code.
struct Table {
    entries: Vec<Entry>,
    /// The codes of one unchanged pixel, of two, and so on.
    runs: Vec<Code>,
}

impl Table {
    fn new(last_reserved: Code) -> Self {
        Self {
            entries: vec![Entry::default(); usize::from(last_reserved) + 1],
            runs: vec![UNCHANGED.into()],
        }
    }

    fn code_bits(&self) -> u32 {
        self.entries.len().next_power_of_two().ilog2()
    }

    /// The code and length of the longest string that `indices` start with.
    fn longest_match(&self, indices: &[u8]) -> (Code, usize) {
        let (mut code, mut length) = match leading_run(indices, self.runs.len()) {
            0 => (indices[0].into(), 1),
            run => (self.runs[run - 1], run),
        };
        let mut candidate = self.entries[usize::from(code)].first_longer;
        while let Some(longer) = candidate
            && length < indices.len()
        {
            let entry = &self.entries[usize::from(longer)];
            if entry.last_index == indices[length] {
                (code, length) = (longer, length + 1);
                candidate = entry.first_longer;
            } else {
                candidate = entry.next_in_list;
            }
        }
        (code, length)
    }

    fn add(&mut self, prefix: Code, last_index: u8) {
        let code = self.entries.len() as Code;
        let next_in_list = self.entries[usize::from(prefix)].first_longer.replace(code);
        self.entries.push(Entry {
            last_index,
            first_longer: None,
            next_in_list,
        });
        if last_index == UNCHANGED && self.runs.last() == Some(&prefix) {
            self.runs.push(code);
        }
    }
}

/// How many unchanged pixels `indices` start with, up to `most`.
fn leading_run(indices: &[u8], most: usize) -> usize {
    const EIGHT_UNCHANGED: u64 = u64::from_ne_bytes([UNCHANGED; 8]);
    let indices = &indices[..most.min(indices.len())];
    let mut length = 0;
    for &eight in indices.as_chunks().0 {
        if u64::from_ne_bytes(eight) != EIGHT_UNCHANGED {
            break;
        }
        length += eight.len();
    }
    while length < indices.len() && indices[length] == UNCHANGED {
        length += 1;
    }
    length
}

/// Codes packed into bytes, lowest bit first.
struct Bits {
    bytes: Vec<u8>,
    pending: u32,
    pending_bits: u32,
}

impl Bits {
    fn after(first_byte: u8) -> Self {
        Self {
            bytes: vec![first_byte],
            pending: 0,
            pending_bits: 0,
        }
    }

    fn push(&mut self, code: Code, bits: u32) {
        self.pending |= u32::from(code) << self.pending_bits;
        self.pending_bits += bits;
        while self.pending_bits >= u8::BITS {
            self.bytes.push(self.pending as u8);
            self.pending >>= u8::BITS;
            self.pending_bits -= u8::BITS;
        }
    }

    fn finish(mut self) -> Vec<u8> {
        self.push(0, u8::BITS - 1);
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(lasertank_corpus::seeded(200))]

        #[test]
        fn the_gif_crate_decodes_what_was_compressed(
            colours in 2..=256_usize,
            runs in prop::collection::vec((any::<u8>(), 1..4_usize, 0..40_usize), 1..4000),
        ) {
            let mut indices = Vec::new();
            for (index, length, gap) in runs {
                indices.extend([(usize::from(index) % colours) as u8].repeat(length));
                indices.extend([UNCHANGED].repeat(gap.saturating_sub(30).pow(2)));
            }
            indices.truncate(u16::MAX.into());
            let frame = gif::Frame {
                width: indices.len() as u16,
                height: 1,
                buffer: compress(&indices, colours).into(),
                ..gif::Frame::default()
            };
            let mut file = gif::Encoder::new(Vec::new(), frame.width, 1, &[0; 768]).unwrap();
            file.write_lzw_pre_encoded_frame(&frame).unwrap();
            let file = file.into_inner().unwrap();
            let mut decoder = gif::Decoder::new(&file[..]).unwrap();
            prop_assert!(*decoder.read_next_frame().unwrap().unwrap().buffer == *indices);
        }
    }
}
