//! The opening screen, which is also Quick Help.

use lasertank_shell::view::{El, div, el, span};

use crate::app::App;
use crate::commands::Command;
use crate::legend::{LEGEND, LegendEntry};

const KEYS: [(&str, &str); 5] = [
    ("Arrows", "Turn and drive"),
    ("Space", "Fire the laser"),
    ("U", "Undo"),
    ("R", "Restart"),
    ("S", "Skip level"),
];
const MOUSE: [(&str, &str); 2] = [("Left", "Drive there"), ("Right", "Fire that way")];

const TOUCH: [(&str, &str); 3] = [
    ("Tap", "Drive there"),
    ("Swipe", "Turn or step"),
    ("Hold", "Fire that way"),
];

pub fn view(app: &'static App) -> El {
    let picture = |entry: &LegendEntry| app.screen.borrow().cell_picture(entry.cell());
    let [tank, flag, ..] = &LEGEND;
    let goal = div("goal")
        .child(el("h2", "").text("Drive your tank to the flag"))
        .child(div("row").children([picture(tank), div("arrow"), picture(flag)]));
    let legend = LEGEND.iter().map(|entry| {
        el("li", "")
            .child(picture(entry))
            .child(el("b", "").text(entry.name))
            .child(span("", entry.note))
    });
    // The style sheet shows the one that suits the layout.
    let pointer = div("pointer").children([
        inputs("Mouse", &MOUSE).attr("class", "by-mouse"),
        inputs("Touch", &TOUCH).attr("class", "by-touch"),
    ]);
    let pointer = if app.model().previews_opening {
        pointer
    } else {
        pointer.child(actions(app))
    };
    el("section", "opening")
        .attr("aria-label", "Opening screen")
        .child(
            div("logo")
                .child(el("h1", "").text("LaserTank"))
                .child(span("", "after the puzzle game by Jim Kindley")),
        )
        .children([goal, div("keys").child(inputs("Keyboard", &KEYS)), pointer])
        .child(el("ul", "legend").children(legend))
}

fn inputs(heading: &str, inputs: &[(&str, &str)]) -> El {
    let list = el("dl", "").attr("aria-label", heading);
    let list = inputs.iter().fold(list, |list, (input, effect)| {
        list.child(el("dt", "").text(input))
            .child(el("dd", "").text(effect))
    });
    div("").child(el("h2", "").text(heading)).child(list)
}

fn actions(app: &'static App) -> El {
    div("actions")
        .child(Command::New.button(app, "Play"))
        .child(Command::Browse.button(app, "Browse Levels"))
        .child(Command::OpenFiles.button(app, "Open Files..."))
        .child(
            Command::GetOriginal
                .button(app, "Get the Original Game")
                .attr(
                    "title",
                    "Downloads its 2,030 levels, world records, graphics and sounds",
                ),
        )
}
