//! A list with buttons that act on its highlighted row.

use std::rc::Rc;

use crate::dialog::{Answer, Dialog};
use crate::list::List;
use crate::view::{El, div, span};
use crate::widgets::{buttons, paragraph};

/// A white list of rows of text, in which a click moves the highlight. `moved` hears where to.
pub fn plain_list(
    name: &str,
    rows: Vec<Vec<String>>,
    highlight: usize,
    moved: Rc<dyn Fn(usize)>,
) -> (El, List) {
    let (length, moved_by_key) = (rows.len(), moved.clone());
    let row =
        move |index: usize| div("cells").children(rows[index].iter().map(|cell| span("", cell)));
    let (view, list) = List::new(name, Box::new(row), Box::new(move |index| moved(index)));
    list.fill(length, highlight);
    let steered = list.clone();
    let view = view.on("keydown", move |event| {
        if steered.handle_key(event)
            && let Some(index) = steered.highlighted()
        {
            moved_by_key(index);
        }
    });
    (view, list)
}

/// The contents of such a dialog.
pub struct Chooser<'a> {
    /// Its title.
    pub title: &'a str,
    /// A line above the list.
    pub note: &'a str,
    /// The cells of each row.
    pub rows: Vec<Vec<String>>,
    /// The row that starts highlighted.
    pub highlight: usize,
}

impl Chooser<'_> {
    /// `main`, Enter and a double click answer Yes; `others` answer with their place.
    pub async fn ask(self, main: &str, others: &[&str]) -> (Answer, Option<usize>) {
        let dialog = Dialog::default();
        let (view, list) = plain_list(self.title, self.rows, self.highlight, Rc::new(|_| {}));
        let (chosen, clicked) = (dialog.clone(), list.clone());
        let confirm = move || {
            if clicked.is_double_click() {
                chosen.close(Answer::Yes);
            }
        };
        let others = others
            .iter()
            .enumerate()
            .map(|(place, label)| dialog.button(label, Answer::Other(place)));
        let body = div("form chooser")
            .child(paragraph(self.note))
            .child(view.on_click(confirm))
            .child(
                buttons([dialog.default_button(main, Answer::Yes)])
                    .children(others)
                    .child(dialog.button("&Close", Answer::Cancel)),
            );
        (dialog.show(self.title, body).await, list.highlighted())
    }
}
