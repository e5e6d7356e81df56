//! How roamers and the tank's shield look, on the screen and in a shared picture alike.

use lasertank::draw::Frame;

use super::Pixel;
use crate::rules::{Fixed, Workshop};

/// How far below a roamer on the ground its shadow lies, in cells.
pub(crate) const SHADOW_DROP: f64 = 0.2;
pub(crate) const SHADOW_OPACITY: f64 = 0.35;
/// CSS pixels.
pub(crate) const OUTLINE_THICKNESS: f64 = 3.0;

const SHIELD: Pixel = [110, 255, 255, 255];
const FADING_SHIELD: Pixel = [255, 170, 60, 255];
/// The turns before its end from which a shield changes its colour.
const FADING_TURNS: u32 = 3;
/// A roamer's height in each animation frame.
const HOVER: [Fixed; 3] = [Fixed(90), Fixed(130), Fixed(110)];

/// The colour of the outline round a tank that has a shield.
pub(crate) fn shield_colour(rules: &Workshop) -> Option<Pixel> {
    match rules.shield_turns_left {
        0 => None,
        1..=FADING_TURNS => Some(FADING_SHIELD),
        _ => Some(SHIELD),
    }
}

/// How high roamers hover.
pub(crate) fn hover(frame: Frame) -> Fixed {
    HOVER[Frame::ALL.iter().position(|&it| it == frame).unwrap_or(0)]
}
