//! Roamers, the shield, and the editor's marks.

use std::collections::HashMap;
use std::f64::consts::{PI, TAU};

use lasertank::draw::Frame;
use lasertank_shell::frames::Time;
use web_sys::HtmlCanvasElement;

use super::pen::{Pen, cell_stamp, stamp};
use crate::level::Brush;
use crate::level::tiles::SIDE;
use crate::page::model::Model;
use crate::pixels::figures::{
    OUTLINE_THICKNESS, SHADOW_DROP, SHADOW_OPACITY, hover, shield_colour,
};
use crate::pixels::{Art, Cell, Pixel, Silhouette, Sprite, middle};
use crate::rules::{Fixed, Roamer};

const CURSOR: Pixel = [255, 235, 60, 255];
const NON_DEFAULT: Pixel = [255, 0, 220, 255];
/// Milliseconds in which a roamer covers most of the way to where the rules have it.
const GLIDE: Time = 45.0;
/// Cells. One that is further off, as after a jump in time, is simply there.
const LONGEST_GLIDE: f64 = 4.5;

/// An outline is grown anew when any of this changes.
#[derive(PartialEq)]
struct Outlined {
    picture: Cell,
    radians: f64,
    side: usize,
    colour: Pixel,
}

/// What is kept of them from frame to frame.
#[derive(Default)]
pub struct Figures {
    sprites: HashMap<Sprite, HtmlCanvasElement>,
    art_version: u32,
    /// Where each roamer is drawn, and how it is turned, by its id.
    shown: HashMap<u16, [f64; 3]>,
    outline: Option<(Box<Outlined>, HtmlCanvasElement)>,
    mark: Option<HtmlCanvasElement>,
}

impl Figures {
    /// Says whether a roamer is still on its way.
    pub fn draw(
        &mut self,
        pen: &Pen,
        art: &Art,
        art_version: u32,
        model: &Model,
        frame: Frame,
        elapsed: Time,
    ) -> bool {
        if std::mem::replace(&mut self.art_version, art_version) != art_version {
            self.sprites.clear();
        }
        let (game, share) = (
            model.shown_game(),
            if model.is_editing {
                1.0
            } else {
                1.0 - (-elapsed / GLIDE).exp()
            },
        );
        if model.is_editing {
            self.draw_editor_marks(pen, art, model);
        } else if let Some(colour) = shield_colour(game.rules()) {
            self.draw_outline(
                pen,
                middle(game.tanks()[0].pos),
                art.tank(game.tanks()[0].facing),
                0.0,
                colour,
            );
        }
        let height = hover(frame);
        let draw_roamer = |roamer| {
            self.draw_roamer(
                pen,
                art,
                roamer,
                if model.is_editing { Fixed(0) } else { height },
                share,
            )
        };
        game.rules()
            .roamers
            .iter()
            .map(draw_roamer)
            .filter(|&is_gliding| is_gliding)
            .count()
            > 0
    }

    fn draw_roamer(
        &mut self,
        pen: &Pen,
        art: &Art,
        roamer: &Roamer,
        height: Fixed,
        share: f64,
    ) -> bool {
        let mut position = roamer.position;
        position.height = height;
        let ([x, y], facing) = (position.pixels(1.0), roamer.facing());
        let shown = self.shown.entry(roamer.id).or_insert([x, y, facing]);
        let gap = [
            x - shown[0],
            y - shown[1],
            (facing - shown[2] + PI).rem_euclid(TAU) - PI,
        ];
        let is_gliding = share < 1.0
            && pen.can_see([x, y])
            && (0.05..LONGEST_GLIDE)
                .contains(&gap.iter().fold(0.0, |most: f64, part| most.max(part.abs())));
        *shown = std::array::from_fn(|part| {
            shown[part] + gap[part] * if is_gliding { share } else { 1.0 }
        });
        let [x, y, facing] = *shown;
        if pen.can_see([x, y]) {
            pen.set_opacity(SHADOW_OPACITY);
            pen.draw(
                self.sprite(art, Sprite::Shadow),
                [x, y + f64::from(height) + SHADOW_DROP],
                1.0,
                0.0,
            );
            pen.set_opacity(1.0);
            pen.draw(
                self.sprite(art, Sprite::of_roamer(roamer.habits)),
                [x, y],
                1.0,
                facing,
            );
        }
        is_gliding
    }

    fn sprite(&mut self, art: &Art, sprite: Sprite) -> &HtmlCanvasElement {
        self.sprites
            .entry(sprite)
            .or_insert_with(|| cell_stamp(&art.sprite(sprite)))
    }

    fn draw_editor_marks(&mut self, pen: &Pen, art: &Art, model: &Model) {
        let (level, cursor) = (model.level(), model.toolbox.cursor);
        if model.toolbox.marks_non_default {
            let mark = self.mark.get_or_insert_with(|| cell_stamp(&hatching()));
            pen.camera
                .visible()
                .filter(|&pos| level.is_non_default(pos))
                .for_each(|pos| pen.draw(mark, middle(pos), 1.0, 0.0));
        }
        let picture = match model.toolbox.is_dragging() {
            // The level does not yet have what the preview shows there.
            true => art.brush(level, Brush::Erase),
            false => art.brush(level, level.brush_at(cursor)),
        };
        let roamers = &model.shown_game().rules().roamers;
        let facing = roamers
            .iter()
            .find(|roamer| roamer.position.cell() == cursor)
            .map_or(0.0, Roamer::facing);
        self.draw_outline(pen, middle(cursor), picture, facing, CURSOR);
    }

    /// It is grown in the screen's own pixels, after turning and zooming.
    fn draw_outline(
        &mut self,
        pen: &Pen,
        at: [f64; 2],
        picture: Cell,
        radians: f64,
        colour: Pixel,
    ) {
        let wanted = Outlined {
            picture,
            radians,
            side: (pen.cell.round() as usize).max(1),
            colour,
        };
        if self
            .outline
            .as_ref()
            .is_none_or(|(made_for, _)| **made_for != wanted)
        {
            let thickness = (OUTLINE_THICKNESS * pen.pixel_ratio).round() as usize;
            let outline = Silhouette::of(&picture)
                .transformed(radians, wanted.side, thickness + wanted.side / 4)
                .outline(thickness, colour);
            self.outline = Some((wanted.into(), stamp(&outline.pixels, outline.width)));
        }
        if let Some((made_for, outline)) = &self.outline {
            pen.draw(
                outline,
                at,
                f64::from(outline.width()) / made_for.side as f64,
                0.0,
            );
        }
    }
}

/// A frame with diagonal lines.
fn hatching() -> Cell {
    std::array::from_fn(|place| {
        let (x, y) = (place % SIDE, place / SIDE);
        let is_frame = [x, y].iter().any(|along| !(2..SIDE - 2).contains(along));
        if is_frame || (x + y) % 8 < 2 {
            NON_DEFAULT
        } else {
            [0; 4]
        }
    })
}
