//! Controls that both the view and the dialogs have.

use std::rc::Rc;

use lasertank_shell::view::{El, Watch, div, el};
use lasertank_shell::widgets::Field;

use crate::rules::Flags;

/// Each flag with its name and its tooltip.
pub const FLAG_NAMES: [(Flags, &str, &str); 15] = [
    (Flags::SOLID_TANK, "Solid: tank", "The tank cannot enter."),
    (
        Flags::SOLID_ROAMERS,
        "Solid: roamers",
        "Roamers cannot enter.",
    ),
    (
        Flags::SOLID_OBJECTS,
        "Solid: objects",
        "Nothing can be pushed in.",
    ),
    (Flags::SOLID_GREEN, "Solid: green", "Stops the tank's beam."),
    (
        Flags::SOLID_RED,
        "Solid: red",
        "Stops anti-tanks' beams, and hides the tank from them.",
    ),
    (
        Flags::ONE_WAY_TANK,
        "One-way: tank",
        "Although solid, it lets the tank in going north.",
    ),
    (
        Flags::ONE_WAY_ROAMERS,
        "One-way: roamers",
        "Although solid, it lets roamers in going north.",
    ),
    (
        Flags::ONE_WAY_OBJECTS,
        "One-way: objects",
        "Although solid, it lets objects in going north.",
    ),
    (
        Flags::BREAKS_GREEN,
        "Breaks: green",
        "The tank's beam destroys it.",
    ),
    (
        Flags::BREAKS_RED,
        "Breaks: red",
        "An anti-tank's beam destroys it.",
    ),
    (Flags::BOMBABLE, "Bombable", "A bomb beside it destroys it."),
    (
        Flags::LADDER,
        "Ladder",
        "The tank crosses it only north-south, even over water.",
    ),
    (
        Flags::ROPE,
        "Rope",
        "The tank crosses it only east-west, even over water.",
    ),
    (
        Flags::SECRET,
        "Secret",
        "It looks like a wall until the tank has touched it.",
    ),
    (
        Flags::IN_PALETTE,
        "In palette",
        "The toolbox offers this tile.",
    ),
];

/// A check box for each of the `offered` flags.
pub fn flag_boxes(
    watch: &Watch,
    offered: Flags,
    get: Rc<dyn Fn() -> Flags>,
    set: Rc<dyn Fn(Flags)>,
) -> El {
    let check_box = |(flag, name, tip)| {
        let (view, field) = Field::check_box(name);
        let (shown, get, set) = (get.clone(), get.clone(), set.clone());
        let is_on = move || {
            field.set_checked(shown().contains(flag));
            shown().contains(flag)
        };
        view.attr("data-tip", tip)
            .bind_flag(watch, "data-on", is_on)
            .on("change", move |_| set(get() ^ flag))
    };
    let names = FLAG_NAMES.into_iter();
    div("flag-boxes").children(
        names
            .filter(|(flag, ..)| offered.contains(*flag))
            .map(check_box),
    )
}

/// A drop-down list, whose value is the name of what is chosen.
pub fn select<'a>(
    name: &str,
    options: impl IntoIterator<Item = &'a str>,
    chosen: &str,
) -> (El, Field) {
    let option = |name| {
        el("option", "")
            .attr_if(name == chosen, "selected", "")
            .text(name)
    };
    Field::of(
        el("select", "field")
            .attr("aria-label", name)
            .children(options.into_iter().map(option)),
    )
}
