//! The five numbers of the roamer at the cursor.

use lasertank::editor::Document;
use lasertank_shell::view::{El, el};
use lasertank_shell::widgets::{Field, captioned};

use crate::level::Brush;
use crate::page::app::App;
use crate::page::model::Model;
use crate::rules::{Fixed, Habits};

/// What each of [`Habits::FIELDS`] means.
const MEANINGS: [&str; 5] = [
    "Cells a turn. Fractions add up.",
    "Radians a turn: 1.571 is a quarter turn. It must face a way before it walks it.",
    "The chance of standing still for a turn.",
    "How many cells it keeps a heading on average, when it wanders.",
    "The chance of taking the shortest way to the tank instead of wandering.",
];

/// The fields, while the cursor is on a roamer.
pub fn view(app: &'static App) -> El {
    el("section", "roamer")
        .bind_flag(&app.watch, "hidden", move || habits(&app.model()).is_none())
        .child(el("h3", "").text("Selected roamer"))
        .children((0..MEANINGS.len()).map(|place| number_field(app, place)))
}

fn habits(model: &Model) -> Option<Habits> {
    model.level().roamer_at(model.toolbox.cursor)
}

fn limits(place: usize) -> [f64; 2] {
    let (_, range) = &Habits::FIELDS[place];
    [*range.start(), *range.end()].map(f64::from)
}

/// It takes a number once the author has finished typing it.
fn number_field(app: &'static App, place: usize) -> El {
    let (name, [least, most]) = (Habits::FIELDS[place].0, limits(place));
    let (input, field) = Field::of(
        el("input", "field")
            .attr("type", "number")
            .attr("step", "any")
            .attr("min", &least.to_string())
            .attr("max", &most.to_string())
            .attr("aria-label", name),
    );
    let stored = move || habits(&app.model()).map(|habits| habits.numbers()[place]);
    let shown = field.clone();
    let show = move || {
        let number = stored().map(|number| f64::from(number).to_string());
        shown.set_value(&number.unwrap_or_default());
    };
    let version = move || stored().map_or(u64::MAX, |number| number.0.unsigned_abs().into());
    let input = input.on("change", {
        let show = show.clone();
        move |_| {
            app.change(|model| set_number(model, place, &field.value()));
            show();
        }
    });
    captioned(&format!("{name} ({least} to {most})"), input)
        .attr("data-tip", MEANINGS[place])
        .on_change(&app.watch, version, show)
}

/// Stores the nearest number that is allowed, and says so if that is not the one typed.
fn set_number(model: &mut Model, place: usize, typed: &str) {
    let ([least, most], typed) = (limits(place), typed.parse::<f64>().ok());
    if let (Some(habits), Some(typed)) = (habits(model), typed) {
        let (mut numbers, at) = (habits.numbers(), model.toolbox.cursor);
        numbers[place] = Fixed::from(typed.clamp(least, most));
        let brush = Brush::Roamer(Habits::from_numbers(numbers));
        model.edit(|editor| editor.edit(|level| level.paint(at, brush)));
    }
    if !typed.is_some_and(|typed| (least..=most).contains(&typed)) {
        let (name, _) = Habits::FIELDS[place];
        model.toolbox.note = Some(format!("{name} is from {least} to {most}."));
    }
}
