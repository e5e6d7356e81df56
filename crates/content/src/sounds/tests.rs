//! What must hold of the files, whatever the recipes become.

use std::sync::LazyLock;

use hound::WavReader;

use super::synth::{RATE, TICK_MS, loudness_db, samples_in};
use super::*;

static FILES: LazyLock<Vec<Output>> = LazyLock::new(|| build().unwrap());

/// The effects that can sound in every tick.
const REPEATING: [Sound; 3] = [Sound::Move, Sound::Turn, Sound::PushMirror];

fn samples(sound: Sound) -> Vec<f64> {
    let reader = WavReader::new(FILES[sound as usize].1.as_slice()).unwrap();
    assert_eq!(reader.spec(), FORMAT);
    let scaled = |sample: hound::Result<i8>| f64::from(sample.unwrap()) / f64::from(i8::MAX);
    reader.into_samples().map(scaled).collect()
}

fn peak(samples: &[f64]) -> f64 {
    samples.iter().copied().map(f64::abs).fold(0.0, f64::max)
}

fn first_tick(sound: Sound) -> Vec<f64> {
    let mut samples = samples(sound);
    samples.resize(samples_in(TICK_MS), 0.0);
    samples
}

#[test]
fn the_set_is_small() {
    let bytes: usize = FILES.iter().map(|(_, bytes)| bytes.len()).sum();
    assert!(bytes < 105_000, "{bytes}");
}

#[test]
fn every_effect_has_headroom_and_no_offset() {
    for sound in Sound::ALL {
        let samples = samples(sound);
        let offset = samples.iter().sum::<f64>() / samples.len() as f64;
        assert!((0.05..0.71).contains(&peak(&samples)), "{sound:?}");
        assert!(offset.abs() < 0.005, "{sound:?}");
    }
}

#[test]
fn every_effect_starts_at_once() {
    for sound in Sound::ALL {
        let samples = samples(sound);
        let onset = peak(&samples[..samples_in(5)]);
        assert!(onset > peak(&samples) / 4.0, "{sound:?}");
        let shortfall = loudness_db(&samples) - loudness_db(&first_tick(sound));
        assert!(shortfall < 4.0, "{sound:?}");
    }
}

#[test]
fn no_effect_clicks_at_either_end() {
    for sound in Sound::ALL {
        let samples = samples(sound);
        let end = &samples[samples.len() - samples_in(1)..];
        assert_eq!([samples[0], samples[samples.len() - 1]], [0.0; 2]);
        assert!(peak(&samples[..4]) < 0.03, "{sound:?}");
        assert!(peak(end) < 0.01, "{sound:?}");
    }
}

#[test]
fn repeating_effects_are_soft_and_fit_into_a_tick_and_the_rest_are_balanced() {
    for sound in Sound::ALL {
        let samples = samples(sound);
        let loudness = loudness_db(&samples);
        if REPEATING.contains(&sound) {
            assert!(samples.len() <= samples_in(TICK_MS), "{sound:?}");
            assert!((-30.0..-25.0).contains(&loudness), "{sound:?}");
        } else {
            assert!((-24.0..-14.0).contains(&loudness), "{sound:?}");
        }
    }
}

#[test]
fn no_two_effects_begin_with_the_same_wave() {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    for (index, &one) in Sound::ALL.iter().enumerate() {
        for &other in &Sound::ALL[..index] {
            let (a, b) = (first_tick(one), first_tick(other));
            let correlation = dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt();
            assert!(correlation.abs() < 0.6, "{one:?} and {other:?}");
        }
    }
}

#[test]
fn dying_is_low_and_winning_is_high() {
    let pitch_hz = |sound| {
        let mut samples = samples(sound);
        let seconds = samples.len() as f64 / f64::from(RATE);
        samples.retain(|&sample| sample != 0.0);
        let rises = samples
            .windows(2)
            .filter(|two| two[0] < 0.0 && two[1] > 0.0);
        rises.count() as f64 / seconds
    };
    assert!(pitch_hz(Sound::Die) < 400.0);
    assert!(pitch_hz(Sound::Win) > 500.0);
}
