//! Default Flags.

use std::rc::Rc;

use lasertank_shell::dialog::{Answer, Dialog};
use lasertank_shell::view::div;
use lasertank_shell::widgets::{buttons, paragraph};

use super::sheets::{caption, first_stock, own_sheet, tile_at};
use crate::page::app::App;
use crate::page::controls::flag_boxes;
use crate::rules::Flags;

/// Each change is a step of the editor.
pub async fn edit(app: &'static App) {
    let (dialog, chosen) = (Dialog::default(), first_stock());
    let (read, written) = (chosen.clone(), chosen.clone());
    let boxes = flag_boxes(
        &app.watch,
        Flags::all(),
        Rc::new(move || app.model().level().default_flags(tile_at(read.get()))),
        Rc::new(move |flags| {
            app.edit(|editor| {
                editor.edit(|level| level.set_default_flags(tile_at(written.get()), flags))
            })
        }),
    );
    let body = div("form sheets")
        .child(paragraph(
            "Defaults only fill the brush. Blocks that are placed stay as they are.",
        ))
        .child(
            div("side-by-side")
                .child(own_sheet(app, &chosen))
                .child(div("column").child(caption(app, &chosen)).child(boxes)),
        )
        .child(buttons([dialog.default_button("Close", Answer::Yes)]));
    dialog.show("Default Flags", body).await;
}
