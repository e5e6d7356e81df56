//! What each effect is made of.
//!
//! The tank's own noises are low and brief, beams sweep down, glass rings and pushes scrape.
//! Whatever can sound in every tick fits into one. Low effects carry overtones, for small speakers.

use lasertank::rules::Sound;

use super::synth::Wave::{self, *};
use super::synth::{Layer, Recipe};

/// Wave, start (ms), length (ms), first pitch (Hz), last pitch (Hz), share of the mix (%).
type Row = (Wave, u32, u32, u32, u32, u32);

const C4: u32 = 262;
const G4: u32 = 392;
const C5: u32 = 523;
const E5: u32 = 659;
const G5: u32 = 784;
const A5: u32 = 880;
const C6: u32 = 1047;
const G6: u32 = 1568;
const C7: u32 = 2093;
const G7: u32 = 3136;

/// Each effect has a loudness in decibels, then its layers.
#[rustfmt::skip]
pub fn recipe(sound: Sound) -> Recipe {
    match sound {
        // One link of a track.
        Sound::Move => mix(-27, &[
            (Triangle,   0,   46,  230,  170, 100),
            (Noise,      0,   30,  700,  450,  35),
        ]),
        // A servo's chirp.
        Sound::Turn => mix(-29, &[
            (Triangle,   0,   42,   G4,   C5, 100),
        ]),
        // A dull knock.
        Sound::Bump => mix(-21, &[
            (Square,     0,  100,  150,   75, 100),
            (Noise,      0,   40,  450,  250,  60),
        ]),
        // A clean zap.
        Sound::Fire => mix(-20, &[
            (Square,     0,  160, 1700,  330,  60),
            (Sine,       0,  140,  850,  165,  50),
        ]),
        // A lower zap, soured by two voices out of tune.
        Sound::EnemyFire => mix(-18, &[
            (Saw,        0,  260,  880,  150, 100),
            (Saw,        0,  260,  932,  162,  80),
        ]),
        // A blast, with machinery running down.
        Sound::Wreck => mix(-18, &[
            (Noise,      0,  420, 1500,  180, 100),
            (Square,     0,  300,  330,   60,  45),
        ]),
        // A ping on glass.
        Sound::Reflect => mix(-23, &[
            (Sine,       0,  150,   G6,   G6, 100),
            (Sine,       0,   80,   G7,   G7,  30),
        ]),
        // A dry tick on metal.
        Sound::Hit => mix(-23, &[
            (Triangle,   0,   80,  620,  560, 100),
            (Sine,       0,   55, 1490, 1400,  50),
            (Noise,      0,   25, 2600, 1800,  60),
        ]),
        // A crack, then falling rubble.
        Sound::Bricks => mix(-20, &[
            (Noise,      0,   90, 2200,  900, 100),
            (Triangle,   0,   70,  260,  140,  50),
            (Noise,     65,   70, 1500,  800,  65),
            (Noise,    125,   70, 1900, 1000,  45),
            (Noise,    190,  110, 1000,  500,  35),
        ]),
        // Three rising notches of a ratchet.
        Sound::Rotate => mix(-22, &[
            (Square,     0,   35,   E5,   E5, 100),
            (Square,    40,   35,   G5,   G5, 100),
            (Square,    80,   80,   C6,   C6,  90),
        ]),
        // A crate shoved over the floor.
        Sound::PushBlock => mix(-20, &[
            (Triangle,   0,   90,  200,  130, 100),
            (Noise,      0,  180,  380,  650,  85),
        ]),
        // A glassy swish, which is also each cell of a slide.
        Sound::PushMirror => mix(-26, &[
            (Sine,       0,   48,   A5,   C6, 100),
            (Noise,      0,   48,   C7,   G7,  55),
        ]),
        // A clank and a groan of steel.
        Sound::PushAntiTank => mix(-20, &[
            (Saw,        0,  190,  120,  175, 100),
            (Square,     0,   90,  415,  415,  45),
            (Sine,       0,  110, 1130, 1130,  30),
        ]),
        // A plop, a splash and bubbles.
        Sound::Sink => mix(-19, &[
            (Sine,       0,   90,  220,  720, 100),
            (Noise,      0,  240, 2400,  900,  22),
            (Sine,     120,   70,  380,  900,  55),
            (Sine,     210,   65,  480, 1150,  40),
            (Sine,     300,   70,  620, 1450,  25),
        ]),
        // A fanfare that climbs to a C major chord.
        Sound::Win => mix(-17, &[
            (Square,     0,  130,   C5,   C5, 100),
            (Square,    90,  130,   E5,   E5, 100),
            (Square,   180,  130,   G5,   G5, 100),
            (Square,   270,  100,   A5,   A5, 100),
            (Square,   360,  100,   G5,   G5,  90),
            (Square,   450,  450,   C6,   C6,  90),
            (Triangle,   0,  260,   C4,   C4,  60),
            (Triangle, 270,  180,   G4,   G4,  60),
            (Triangle, 450,  450,   E5,   E5,  50),
            (Triangle, 450,  450,   C4,   C4,  60),
        ]),
        // A deep explosion that rumbles away.
        Sound::Die => mix(-15, &[
            (Noise,      0,  200, 1100,  300,  55),
            (Noise,      0, 1100,  380,   70, 100),
            (Triangle,   0,  700,  130,   40,  90),
            (Noise,    170,  650,  260,   90,  55),
        ]),
    }
}

fn mix(loudness_db: i32, rows: &[Row]) -> Recipe {
    let layer = |&(wave, start_ms, length_ms, from_hz, to_hz, percent): &Row| Layer {
        wave,
        start_ms,
        length_ms,
        from_hz: from_hz.into(),
        to_hz: to_hz.into(),
        gain: f64::from(percent) / 100.0,
    };
    Recipe {
        loudness_db: loudness_db.into(),
        layers: rows.iter().map(layer).collect(),
    }
}
