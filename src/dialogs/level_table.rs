//! The black list that the level and score dialogs share: one level a row, and one click loads it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use lasertank::formats::{Level, LevelNumber};
use lasertank_shell::dialog::{Answer, Dialog};
use lasertank_shell::list::List;
use lasertank_shell::view::{El, Watch, div, el, span};
use lasertank_shell::words::Phrase;

use crate::app::App;
use crate::model::Model;
use crate::screen::difficulty_class;
use crate::words;

/// A row's cells after the level's number and name.
pub type Cells = fn(&Model, LevelNumber, &Level) -> Vec<String>;

pub struct Columns {
    /// Names the column widths in the style sheet.
    pub class: &'static str,
    pub headings: Phrase,
    /// How many columns follow the name.
    pub after_name: usize,
    pub cells: Cells,
    /// What follows a level's number.
    pub mark: fn(&Model, LevelNumber) -> &'static str,
    /// What is said in place of no rows.
    pub when_empty: &'static str,
}

#[derive(Clone)]
pub struct LevelTable {
    app: &'static App,
    list: List,
    numbers: Rc<RefCell<Vec<LevelNumber>>>,
    /// Notified when it is filled.
    watch: Watch,
    /// Whether the player has moved the highlight.
    is_steered: Rc<Cell<bool>>,
}

impl LevelTable {
    /// A click on a row answers `dialog` with [`Answer::Other`].
    pub fn new(
        app: &'static App,
        dialog: &Dialog,
        name: &str,
        columns: &'static Columns,
    ) -> (El, Self) {
        let numbers: Rc<RefCell<Vec<LevelNumber>>> = Rc::default();
        let (shown, dialog) = (numbers.clone(), dialog.clone());
        let row =
            move |index: usize| row(&app.model(), shown.borrow().get(index).copied(), columns);
        let (view, list) = List::new(
            name,
            Box::new(row),
            Box::new(move |_| dialog.close(Answer::Other(0))),
        );
        let headings = split_headings(&columns.headings.text(), columns.after_name);
        let headings =
            div("cells headings").children(headings.iter().map(|heading| span("", heading)));
        let (watch, listed) = (Watch::default(), numbers.clone());
        let note = el("p", "list-note")
            .attr("role", "status")
            .text(columns.when_empty)
            .bind_flag(&watch, "hidden", move || !listed.borrow().is_empty());
        let table = div(&format!("level-table {}", columns.class))
            .child(headings)
            .child(view)
            .child(note);
        let is_steered = Rc::default();
        (
            table,
            Self {
                app,
                list,
                numbers,
                watch,
                is_steered,
            },
        )
    }

    /// Lists these levels, with the current one highlighted.
    pub fn fill(&self, numbers: Vec<LevelNumber>) {
        let current = self.app.model().level_number();
        self.list.fill(
            numbers.len(),
            numbers
                .iter()
                .position(|&number| Some(number) == current)
                .unwrap_or(0),
        );
        self.numbers.replace(numbers);
        self.watch.notify();
    }

    /// Lets the arrow keys move the highlight from anywhere in `body`.
    pub fn steered_from(&self, body: El) -> El {
        let (list, is_steered) = (self.list.clone(), self.is_steered.clone());
        body.on("keydown", move |event| {
            if list.handle_key(event) {
                is_steered.set(true);
            }
        })
    }

    pub fn is_steered(&self) -> bool {
        self.is_steered.get()
    }

    pub fn highlighted(&self) -> Option<LevelNumber> {
        self.numbers.borrow().get(self.list.highlighted()?).copied()
    }
}

fn row(model: &Model, number: Option<LevelNumber>, columns: &Columns) -> El {
    let Some((number, level)) =
        number.and_then(|number| Some((number, model.collection.levels.get(number)?)))
    else {
        return div("cells");
    };
    div(&format!("cells {}", difficulty_class(level.rating)))
        .child(span(
            "",
            &format!("{number}{}", (columns.mark)(model, number)),
        ))
        .child(span("", &level.name.to_string()))
        .children(
            (columns.cells)(model, number, level)
                .iter()
                .map(|cell| span("", cell)),
        )
}

/// The box at the foot of a list that names its file.
pub fn file_box(name: &str) -> El {
    span("file-box", &format!("{} {name}", words::FILE.text().trim()))
}

/// A pack gives a list's headings as one line, spaced for the original's font. Each heading after
/// the name is one word, and the first ends at a `#` or a space.
fn split_headings(line: &str, after_name: usize) -> Vec<String> {
    let mut words: Vec<String> = line.split_whitespace().map(str::to_owned).collect();
    let last = words.split_off(words.len().saturating_sub(after_name));
    let first_length = if words.get(1).is_some_and(|word| word == "#") {
        2
    } else {
        1
    };
    let (first, name) = words.split_at(first_length.min(words.len()));
    [first.join(" "), name.join(" ")]
        .into_iter()
        .chain(last)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_are_found_however_a_pack_spaces_them() {
        assert_eq!(
            split_headings(" Nr # Naam van veld    Zet Schot", 2),
            ["Nr #", "Naam van veld", "Zet", "Schot"]
        );
        assert_eq!(split_headings("", 1), ["", ""]);
    }
}
