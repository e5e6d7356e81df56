//! The Build menu, and the commands that change the board.

use lasertank::editor::Transform;
use lasertank::rules::Direction;
use lasertank_shell::commands::Node::{self, Item, Separator};
use lasertank_shell::keyboard::{Shortcut, code};
use lasertank_shell::words::english;

use super::Command::{self, *};
use crate::page::app::App;
use crate::page::model::Model;

/// [`MENU`] says what each is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Shift(Direction),
    SelectAll,
    Cut,
    Copy,
    Paste,
    Delete,
    Apply(Transform),
}

use Action::{Apply, Cut, Delete, Paste, SelectAll, Shift};

#[rustfmt::skip]
pub const MENU: &[Node<Command>] = &[
    Item(Edit, english("&Edit This Level"), &[Shortcut::key(b'E'), Shortcut::function(9)]),
    Item(NewLevel, english("&New Level"), &[]),
    Item(Save, english("&Save"), &[Shortcut::ctrl(b'S')]),
    Separator,
    Item(Settings, english("&Level Settings..."), &[]),
    Item(DefaultFlags, english("Default &Flags..."), &[]),
    Item(TileEditor, english("&Tile Editor..."), &[]),
    Item(Check, english("&Check Level..."), &[]),
    Item(FindDuplicates, english("F&ind Duplicates..."), &[]),
    Separator,
    Item(Editing(SelectAll), english("Select &All"), &[Shortcut::ctrl(b'A')]),
    Item(Editing(Cut), english("C&ut"), &[Shortcut::ctrl(b'X')]),
    Item(Editing(Action::Copy), english("C&opy"), &[Shortcut::ctrl(b'C')]),
    Item(Editing(Paste), english("&Paste"), &[Shortcut::ctrl(b'V')]),
    Item(Editing(Delete), english("&Delete"), &[]),
    Item(Editing(Apply(Transform::FlipAcross)), english("Flip Across"), &[Shortcut::key(b'M')]),
    Item(Editing(Apply(Transform::FlipDown)), english("Flip Down"), &[Shortcut::shift(b'M')]),
    Item(Editing(Apply(Transform::TurnLeft)), english("Turn Left"), &[Shortcut::shift(b'T')]),
    Item(Editing(Apply(Transform::TurnRight)), english("Turn Right"), &[Shortcut::key(b'T')]),
    Separator,
    Item(Editing(Shift(Direction::West)), english("Shift Left"), &[Shortcut::shift(code::LEFT)]),
    Item(Editing(Shift(Direction::East)), english("Shift Right"), &[Shortcut::shift(code::RIGHT)]),
    Item(Editing(Shift(Direction::North)), english("Shift Up"), &[Shortcut::shift(code::UP)]),
    Item(Editing(Shift(Direction::South)), english("Shift Down"), &[Shortcut::shift(code::DOWN)]),
];

impl Action {
    pub fn is_enabled(self, model: &Model) -> bool {
        model.is_editing
            && match self {
                Shift(_) | SelectAll => true,
                Paste => model.toolbox.can_paste(),
                Cut | Self::Copy | Delete | Apply(_) => model.toolbox.has_selection(),
            }
    }

    pub fn carry_out(self, app: &'static App) {
        app.change(|model| match self {
            Shift(direction) => model.edit(|editor| editor.edit(|level| level.shift(direction))),
            SelectAll => model.select_all(),
            Cut => model.cut(),
            Self::Copy => model.copy(),
            Paste => model.paste(),
            Delete => model.delete_selection(),
            Apply(transform) => model.transform_selection(transform),
        });
        if self == Paste {
            let corner = app.model().toolbox.cursor;
            app.move_camera(|camera| camera.follows = !camera.shows(corner));
        }
    }
}
