//! Mouse and touch on the view: clicks, strokes, panning and pinching.

use std::cell::RefCell;
use std::rc::Rc;

use lasertank::rules::Pos;
use lasertank::session::Click;
use lasertank_shell::menu;
use lasertank_shell::pointer::{
    LEFT_BUTTON, Point, RIGHT_BUTTON, button_of, distance, is_touch, point_of,
};
use lasertank_shell::steering::{Steering, click_of};
use lasertank_shell::touch::on_touch;
use lasertank_shell::view::{El, focus_home};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement, MouseEvent, PointerEvent, WheelEvent};

use crate::page::app::App;
use crate::page::commands;
use crate::page::model::Model;
use crate::page::model::toolbox::Tool;

/// CSS pixels that a press may wander and still be a click.
const SLACK: f64 = 8.0;
/// The wheel's pixels that double the zoom.
const WHEEL_DOUBLING: f64 = 400.0;

type Handler = fn(&mut Pointers, &Event);

#[derive(Clone, Copy, Default, PartialEq)]
enum Gesture {
    #[default]
    None,
    /// It becomes a click unless it wanders.
    Press(Point, i16),
    Pan,
    /// A finger that will use the tool from here, once it moves or lifts.
    StrokeToCome(Point),
    Stroke,
}

struct Pointers {
    app: &'static App,
    view: HtmlElement,
    down: Vec<(i32, Point)>,
    gesture: Gesture,
}

/// Makes the view answer pointers.
pub fn connect(app: &'static App, view: El) -> El {
    let pointers = Rc::new(RefCell::new(Pointers {
        app,
        view: view.element(),
        down: Vec::new(),
        gesture: Gesture::None,
    }));
    let handlers: [(_, Handler); 6] = [
        ("pointerdown", |pointers, event| {
            pointers.press(event.unchecked_ref())
        }),
        ("pointermove", |pointers, event| {
            pointers.shift(event.unchecked_ref())
        }),
        ("pointerup", |pointers, event| {
            pointers.lift(event.unchecked_ref(), true)
        }),
        ("pointercancel", |pointers, event| {
            pointers.lift(event.unchecked_ref(), false)
        }),
        ("pointerleave", |pointers, event| {
            // A finger cannot hover, so the cell that it has touched stays described.
            if !is_touch(event.unchecked_ref()) {
                pointers.hover(None);
            }
        }),
        ("wheel", |pointers, event| {
            pointers.wheel(event.unchecked_ref())
        }),
    ];
    let touched = pointers.clone();
    let view = on_touch(view, Rc::new(move |it| touched.borrow().play_by_touch(it)));
    let view = view.on("contextmenu", Event::prevent_default);
    handlers.into_iter().fold(view, |view, (name, handle)| {
        let pointers = pointers.clone();
        view.on(name, move |event| handle(&mut pointers.borrow_mut(), event))
    })
}

impl Pointers {
    fn point(&self, event: &MouseEvent) -> Point {
        let bounds = self.app.screen.borrow().bounds();
        let [x, y] = point_of(event);
        [x + 0.5 - bounds.left(), y + 0.5 - bounds.top()]
    }

    fn press(&mut self, event: &PointerEvent) {
        if menu::is_open() {
            return;
        }
        let (app, point) = (self.app, self.point(event));
        // A field hands over what was typed when it is left, which must be before the cursor moves.
        if app.model().is_editing {
            focus_home();
        }
        let _ = self.view.set_pointer_capture(event.pointer_id());
        self.down.push((event.pointer_id(), point));
        let ((cell, is_inside), tool) = (
            app.camera.borrow().cell_at(point),
            app.model().toolbox.tool(),
        );
        let paints = app.model().is_editing
            && is_inside
            && button_of(event) == LEFT_BUTTON
            && !event.shift_key()
            && tool.drags();
        self.gesture = match self.gesture {
            // The first finger of a pinch was not meant to paint.
            Gesture::Stroke => {
                app.change(Model::cancel_tool);
                Gesture::Pan
            }
            _ if self.down.len() > 1 => Gesture::Pan,
            _ if is_touch(event) && !app.model().is_editing => Gesture::None,
            // A finger paints only once it is clear that no second one follows.
            _ if paints && is_touch(event) => Gesture::StrokeToCome(point),
            _ if paints => {
                press_tool(app, tool, cell);
                Gesture::Stroke
            }
            _ => Gesture::Press(point, button_of(event)),
        };
    }

    fn shift(&mut self, event: &PointerEvent) {
        let (app, point) = (self.app, self.point(event));
        let (cell, is_inside) = app.camera.borrow().cell_at(point);
        self.hover(is_inside.then_some(cell));
        let Some(place) = self
            .down
            .iter()
            .position(|(id, _)| *id == event.pointer_id())
        else {
            return;
        };
        // The release was missed, as when it came over a dialog.
        if event.buttons() == 0 && !is_touch(event) {
            return self.lift(event, false);
        }
        let last = self.down[place].1;
        match self.gesture {
            Gesture::Press(start, _) if distance(start, point) <= SLACK => return,
            Gesture::None => {}
            Gesture::StrokeToCome(start) if distance(start, point) <= SLACK => return,
            Gesture::StrokeToCome(start) => {
                self.click(start, LEFT_BUTTON, false);
                self.gesture = Gesture::Stroke;
                return self.shift(event);
            }
            Gesture::Stroke => app.change(|model| model.drag_tool(cell, is_inside)),
            _ => {
                self.gesture = Gesture::Pan;
                let other = self
                    .down
                    .iter()
                    .find(|(id, _)| *id != event.pointer_id())
                    .map(|(_, other)| *other);
                app.move_camera(|camera| match other {
                    Some(other) => camera.zoom_at(
                        distance(point, other).max(1.0) / distance(last, other).max(1.0),
                        other,
                    ),
                    None => camera.pan([point[0] - last[0], point[1] - last[1]]),
                });
                app.camera.borrow_mut().follows = false;
            }
        }
        self.down[place].1 = point;
    }

    fn lift(&mut self, event: &PointerEvent, completes: bool) {
        self.down.retain(|(id, _)| *id != event.pointer_id());
        if !self.down.is_empty() {
            return;
        }
        let gesture = std::mem::take(&mut self.gesture);
        match gesture {
            Gesture::Press(point, button) if completes => {
                self.click(point, button, event.shift_key())
            }
            Gesture::StrokeToCome(point) if completes => self.click(point, LEFT_BUTTON, false),
            _ => {}
        }
        // Panning leaves alone what the keyboard is dragging out.
        if gesture == Gesture::Stroke || (gesture != Gesture::Pan && self.app.model().is_editing) {
            self.app.change(Model::release_tool);
        }
    }

    fn click(&self, point: Point, button: i16, with_shift: bool) {
        let (app, (cell, true)) = (self.app, self.app.camera.borrow().cell_at(point)) else {
            return;
        };
        let (is_editing, tool) = (app.model().is_editing, app.model().toolbox.tool());
        match button {
            RIGHT_BUTTON if is_editing => press_tool(app, Tool::Pick, cell),
            LEFT_BUTTON if is_editing => {
                press_tool(app, if with_shift { Tool::Rotate } else { tool }, cell)
            }
            _ => {
                if let Some(click) = click_of(button) {
                    self.play(point, click);
                }
            }
        }
    }

    fn play(&self, point: Point, click: fn(Pos) -> Click) {
        let (cell, is_inside) = self.app.camera.borrow().cell_at(point);
        if is_inside && self.app.model().takes_keys() {
            self.app.play(|play| play.click(click(cell)));
        }
    }

    /// In play one finger drives and fires, and it takes two to move the view.
    fn play_by_touch(&self, steering: Steering) {
        match steering {
            _ if !self.app.model().takes_keys() => {}
            Steering::Click(click, at) => self.play(self.point(&at), click),
            Steering::Key(key) => commands::press(self.app, key, false),
        }
    }

    fn hover(&self, cell: Option<Pos>) {
        if self.app.model().is_editing && self.app.model().toolbox.pointed_cell != cell {
            self.app.change(|model| model.toolbox.pointed_cell = cell);
        }
    }

    fn wheel(&self, event: &WheelEvent) {
        event.prevent_default();
        self.app.move_camera(|camera| {
            camera.zoom_at(
                (-event.delta_y() / WHEEL_DOUBLING).exp2(),
                self.point(event),
            )
        });
    }
}

fn press_tool(app: &'static App, tool: Tool, cell: Pos) {
    app.change(|model| model.press_tool(tool, cell));
    // The board must stay under the pointer.
    app.camera.borrow_mut().follows = false;
}
