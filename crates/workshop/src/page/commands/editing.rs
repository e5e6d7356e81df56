//! The Build menu, and the commands that change the board.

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
}

use Action::*;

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
    Separator,
    Item(Editing(Shift(Direction::West)), english("Shift Left"), &[Shortcut::shift(code::LEFT)]),
    Item(Editing(Shift(Direction::East)), english("Shift Right"), &[Shortcut::shift(code::RIGHT)]),
    Item(Editing(Shift(Direction::North)), english("Shift Up"), &[Shortcut::shift(code::UP)]),
    Item(Editing(Shift(Direction::South)), english("Shift Down"), &[Shortcut::shift(code::DOWN)]),
];

impl Action {
    pub fn is_enabled(self, model: &Model) -> bool {
        model.is_editing
    }

    pub fn carry_out(self, app: &'static App) {
        match self {
            Shift(direction) => app.edit(|editor| editor.edit(|level| level.shift(direction))),
        }
    }
}
