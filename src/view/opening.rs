//! The opening screen, which is also Quick Help.

use lasertank::draw::CellView;
use lasertank::rules::{Corner, Direction, Object, Terrain, TunnelId};
use lasertank_shell::view::{El, div, el, span};

use super::is_phone;
use super::panel::command_button;
use crate::app::App;
use crate::commands::Command;

pub struct LegendEntry {
    pub name: &'static str,
    note: &'static str,
    terrain: Terrain,
    object: Option<Object>,
    tank: Option<Direction>,
}

impl LegendEntry {
    pub fn cell(&self) -> CellView {
        CellView {
            terrain: self.terrain,
            object: self.object,
            tank: self.tank,
            ..CellView::default()
        }
    }
}

const fn floor(name: &'static str, note: &'static str, terrain: Terrain) -> LegendEntry {
    LegendEntry {
        name,
        note,
        terrain,
        object: None,
        tank: None,
    }
}

const fn thing(name: &'static str, note: &'static str, object: Object) -> LegendEntry {
    LegendEntry {
        object: Some(object),
        ..floor(name, note, Terrain::Ground)
    }
}

pub const LEGEND: [LegendEntry; 16] = [
    LegendEntry {
        tank: Some(Direction::North),
        ..floor("Tank", "You drive it", Terrain::Ground)
    },
    floor("Flag", "Reach it to win", Terrain::Flag),
    floor("Ground", "Safe to drive on", Terrain::Ground),
    floor("Water", "Sinks the tank", Terrain::Water),
    floor("Ice", "No stopping", Terrain::Ice),
    floor("Thin Ice", "Holds only once", Terrain::ThinIce),
    floor(
        "Tank Mover",
        "Carries the tank",
        Terrain::Belt(Direction::East),
    ),
    floor("Bridge", "A sunken block", Terrain::Bridge),
    thing(
        "Anti-Tank",
        "Fires on sight",
        Object::AntiTank(Direction::North),
    ),
    thing("Solid Block", "Never gives way", Object::Solid),
    thing("Movable Block", "Shots push it", Object::Block),
    thing("Crystal Block", "Shots pass", Object::Crystal),
    thing("Bricks", "Shots break them", Object::Bricks),
    floor(
        "Tunnel",
        "Leads to its twin",
        Terrain::Tunnel(TunnelId::ALL[0]),
    ),
    thing(
        "Movable Mirror",
        "Bends shots",
        Object::Mirror(Corner::NorthEast),
    ),
    thing(
        "Rotary Mirror",
        "Turns when hit",
        Object::Rotary(Corner::NorthEast),
    ),
];

const KEYS: [(&str, &str); 5] = [
    ("Arrows", "Turn and drive"),
    ("Space", "Fire the laser"),
    ("U", "Undo"),
    ("R", "Restart"),
    ("S", "Skip level"),
];
const MOUSE: [(&str, &str); 2] = [("Left", "Drive there"), ("Right", "Fire that way")];

const TOUCH: [(&str, &str); 1] = [("Tap", "Drive there, or use the buttons")];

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
    let pointer = div("pointer").child(if is_phone() {
        inputs("Touch", &TOUCH)
    } else {
        inputs("Mouse", &MOUSE)
    });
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
        .child(command_button(app, Command::New, "Play"))
        .child(command_button(app, Command::OpenFiles, "Open Files..."))
        .child(
            command_button(app, Command::GetOriginal, "Get the Original Game").attr(
                "title",
                "Downloads its 2,030 levels, world records, graphics and sounds",
            ),
        )
}
