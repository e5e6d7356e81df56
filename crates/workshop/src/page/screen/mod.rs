//! The view's two canvases: the board's cells below, and whatever moves between them above.
//! The coordinates lie beside them.

mod cells;
mod figures;
mod marks;
mod pen;
mod rulers;

use lasertank::draw::Frame;
use lasertank::formats::GraphicsSet;
use lasertank_shell::canvas::{Canvas, built_in_graphics};
use lasertank_shell::frames::Time;
use lasertank_shell::view::{El, div, el};
use web_sys::DomRect;

use super::camera::Camera;
use super::model::Model;
use crate::pixels::{Art, Effects, middle};
use crate::rules::Event;
use cells::Cells;
use figures::Figures;
use pen::{Pen, cell_stamp};
use rulers::Rulers;

/// The canvases, and the art that they are painted with.
pub struct Screen {
    pub art: Art,
    /// Grows when the art changes.
    pub version: u32,
    cells: Cells,
    top: Canvas,
    figures: Figures,
    effects: Effects,
    rulers: Rulers,
    /// The level opened when the camera was last reset.
    opened: u32,
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            art: Art::new(&built_in_graphics()),
            version: 0,
            cells: Cells::default(),
            top: Canvas::of(&el("canvas", "").attr("id", "figures")),
            figures: Figures::default(),
            effects: Effects::default(),
            rulers: Rulers::default(),
            opened: 0,
        }
    }
}

impl Screen {
    /// Puts the canvases into the view's element.
    pub fn fill(&self, view: El) -> El {
        let canvases = div("cell-view")
            .node(&self.cells.canvas.element)
            .node(&self.top.element);
        self.rulers.fill(view.child(canvases))
    }

    /// Where in the window the camera's view is.
    pub fn bounds(&self) -> DomRect {
        self.top.element.get_bounding_client_rect()
    }

    /// Paints with other graphics from the next frame on.
    pub fn use_set(&mut self, set: &GraphicsSet) {
        self.art = Art::new(set);
        self.version += 1;
    }

    /// Animates a tick's events.
    pub fn start_effects(&mut self, model: &Model, events: &[Event], now: Time) {
        self.effects.start(&self.art, model.level(), events, now);
    }

    /// Draws what is in view, and says whether the very next frame will differ.
    pub fn paint(
        &mut self,
        model: &Model,
        camera: &mut Camera,
        frame: Frame,
        now: Time,
        elapsed: Time,
    ) -> bool {
        let (game, view) = (model.play.tape.game(), &self.top.element);
        let subject = if model.is_editing {
            model.toolbox.cursor
        } else {
            game.tanks()[0].pos
        };
        camera.frame(
            [view.client_width().into(), view.client_height().into()],
            model.level().size(),
        );
        if std::mem::replace(&mut self.opened, model.opened) != model.opened {
            camera.reset(subject, model.level().size());
            self.figures = Figures::default();
            self.effects = Effects::default();
        }
        let is_panning = camera.follow(subject, elapsed);
        self.rulers.show(camera);
        self.effects.drop_finished(now);
        let is_behind = self.cells.paint(
            &self.art,
            self.version,
            model,
            camera,
            frame,
            &self.effects.sprouts(model.shown_game()),
        );

        let pen = Pen::clear(&self.top, camera);
        marks::draw(&pen, model);
        let is_gliding = self
            .figures
            .draw(&pen, &self.art, self.version, model, frame, elapsed);
        let is_in_view = |pos| pen.can_see(middle(pos));
        for (pos, picture, cells) in self.effects.pictures(&self.art, now, is_in_view) {
            pen.draw(&cell_stamp(&picture), middle(pos), cells, 0.0);
        }
        is_panning || is_behind || is_gliding || !self.effects.is_empty()
    }
}
