//! Synthesises the sound effects. To change one, edit its row in [`recipes`].

mod recipes;
mod synth;
#[cfg(test)]
mod tests;

use std::io::Cursor;
use std::path::Path;

use anyhow::Result;
use hound::{SampleFormat, WavSpec, WavWriter};
use lasertank::rules::Sound;

use crate::Output;

const FORMAT: WavSpec = WavSpec {
    channels: 1,
    sample_rate: synth::RATE,
    bits_per_sample: 8,
    sample_format: SampleFormat::Int,
};

/// One WAV file an effect.
pub fn build() -> Result<Vec<Output>> {
    let file = |sound: Sound| {
        let path = Path::new("crates/shell/assets/sounds").join(format!("{}.wav", sound.name()));
        Ok((path, wav(&synth::render(&recipes::recipe(sound)))?))
    };
    Sound::ALL.into_iter().map(file).collect()
}

fn wav(samples: &[f64]) -> Result<Vec<u8>> {
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, FORMAT)?;
    for sample in samples {
        writer.write_sample((sample * f64::from(i8::MAX)).round() as i8)?;
    }
    // A WAV chunk must have an even length, and the writer does not pad it.
    if samples.len() % 2 == 1 {
        writer.write_sample(0_i8)?;
    }
    writer.finalize()?;
    Ok(file.into_inner())
}
