//! The panel's note of a nudge or a saving.

use lasertank_shell::view::{El, div, el, focus_home};
use lasertank_shell::widgets::button;

use crate::page::app::App;
use crate::page::model::Model;

/// It is hidden while there is nothing to say.
pub fn view(app: &'static App) -> El {
    let action = |label, name, act: fn(&mut Model)| {
        let button = button(label).attr("aria-label", name);
        button.attr("data-tip", name).on_click(move || {
            app.change(act);
            app.move_camera(|camera| camera.follows = true);
            focus_home();
        })
    };
    let is_at_end =
        |by| move || (app.model().comparison()).is_none_or(|it| it.neighbour(by).is_none());
    let previous = action("‹", "Previous Saving", |model| model.step_saving(-1));
    let next = action("›", "Next Saving", |model| model.step_saving(1));
    let steps = div("row fill")
        .bind_flag(&app.watch, "hidden", move || {
            app.model().comparison().is_none()
        })
        .children([
            previous.bind_flag(&app.watch, "disabled", is_at_end(-1)),
            action(
                "Watch",
                "Watch the shorter way, in green",
                Model::watch_saving,
            ),
            action(
                "Try It",
                "Try It from the old way, in red",
                Model::try_saving,
            ),
            next.bind_flag(&app.watch, "disabled", is_at_end(1)),
        ]);
    let text = el("p", "")
        .attr("id", "advice")
        .attr("role", "status")
        .bind_text(&app.watch, move || {
            app.model().advice_text().unwrap_or_default()
        });
    let close = action("×", "Hide Advice", |model| model.advice = None);
    div("advice")
        .bind_flag(&app.watch, "hidden", move || {
            app.model().advice_text().is_none()
        })
        .children([text, close, steps])
}
