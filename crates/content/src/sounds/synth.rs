//! A small synthesiser. It uses `libm` and integer noise, so every platform makes the same bytes.

use std::f64::consts::{PI, TAU};

use libm::{exp, pow, sin, tan};

/// Samples a second.
pub const RATE: u32 = 22_050;

/// Long enough not to click, short enough to seem instant.
const ATTACK_MS: u32 = 3;
/// How steeply a layer dies away: 0 is a straight line.
const DECAY: f64 = 1.6;
/// Overtones fade out towards this pitch, which keeps the tones mellow and free of aliasing.
const BRIGHTEST_HZ: f64 = 6_000.0;
/// The width of a band of noise, as a share of its pitch.
const NOISE_WIDTH: f64 = 0.7;
const NOISE_SEED: u32 = 1995;
/// One tick of the game, which is all that may be heard of an effect.
pub const TICK_MS: u32 = 50;

/// The timbre of a layer.
#[derive(Clone, Copy)]
pub enum Wave {
    Sine,
    Triangle,
    Square,
    Saw,
    /// A band of noise around the pitch.
    Noise,
}

/// One voice, which is struck, glides from one pitch to another and dies away.
pub struct Layer {
    pub wave: Wave,
    pub start_ms: u32,
    pub length_ms: u32,
    pub from_hz: f64,
    pub to_hz: f64,
    /// Its share of the mix.
    pub gain: f64,
}

/// An effect.
pub struct Recipe {
    /// What [`loudness_db`] is to measure.
    pub loudness_db: f64,
    pub layers: Vec<Layer>,
}

/// The samples of an effect, with full scale at 1.
pub fn render(recipe: &Recipe) -> Vec<f64> {
    let mut mix = Vec::new();
    let mut noise = Noise::new();
    for layer in &recipe.layers {
        let (start, voice) = (samples_in(layer.start_ms), layer.render(&mut noise));
        mix.resize(mix.len().max(start + voice.len()), 0.0);
        for (sum, sample) in mix[start..].iter_mut().zip(voice) {
            *sum += sample;
        }
    }
    let gain = pow(10.0, (recipe.loudness_db - loudness_db(&mix)) / 20.0);
    mix.iter().map(|sample| sample * gain).collect()
}

/// The mean power of the loudest tick, in decibels from full scale.
pub fn loudness_db(samples: &[f64]) -> f64 {
    let tick = samples_in(TICK_MS);
    let energy = |window: &[f64]| window.iter().map(|sample| sample * sample).sum();
    let windows = samples.windows(tick.min(samples.len()));
    10.0 * libm::log10(windows.map(energy).fold(0.0, f64::max) / tick as f64)
}

/// How many samples last that long.
pub fn samples_in(ms: u32) -> usize {
    (ms * RATE / 1000) as usize
}

impl Layer {
    fn render(&self, noise: &mut Noise) -> Vec<f64> {
        let length = samples_in(self.length_ms);
        let mut phase = 0.0;
        let sample = |index: usize| {
            let progress = index as f64 / length as f64;
            let hz = self.from_hz * pow(self.to_hz / self.from_hz, progress);
            phase += TAU * hz / f64::from(RATE);
            let signal = match self.wave {
                Wave::Sine => sin(phase),
                Wave::Triangle => harmonics(phase, hz, 2, |number| 1.0 / (number * number)),
                Wave::Square => harmonics(phase, hz, 2, |number| 1.0 / number),
                Wave::Saw => harmonics(phase, hz, 1, |number| 1.0 / number),
                Wave::Noise => noise.next_around(hz),
            };
            let attack = (index as f64 / samples_in(ATTACK_MS) as f64).min(1.0);
            signal * self.gain * attack * (1.0 - progress) * exp(-DECAY * progress)
        };
        (0..length).map(sample).collect()
    }
}

/// Sums every `step`th harmonic from the first.
fn harmonics(phase: f64, hz: f64, step: usize, strength: fn(f64) -> f64) -> f64 {
    let numbers = (1..=(BRIGHTEST_HZ / hz) as u32)
        .step_by(step)
        .map(f64::from);
    numbers
        .map(|number| sin(phase * number) * strength(number) * (1.0 - number * hz / BRIGHTEST_HZ))
        .sum()
}

/// Xorshift noise through a state-variable band-pass filter.
struct Noise {
    bits: u32,
    band: f64,
    low: f64,
}

impl Noise {
    fn new() -> Self {
        Self {
            bits: NOISE_SEED,
            band: 0.0,
            low: 0.0,
        }
    }

    fn next_white(&mut self) -> f64 {
        self.bits ^= self.bits << 13;
        self.bits ^= self.bits >> 17;
        self.bits ^= self.bits << 5;
        f64::from(self.bits.cast_signed()) / f64::from(i32::MAX)
    }

    fn next_around(&mut self, hz: f64) -> f64 {
        let tuning = tan(PI * hz / f64::from(RATE));
        let band = (self.band + tuning * (self.next_white() - self.low))
            / (1.0 + tuning * (tuning + NOISE_WIDTH));
        self.low += 2.0 * tuning * band;
        self.band = 2.0 * band - self.band;
        // A low band is a narrow one, so it is raised to the power of a high one.
        band / tuning.sqrt()
    }
}
