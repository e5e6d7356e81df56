//! The one table behind menus, shortcuts, buttons and help.

use lasertank::formats::Difficulty;
use lasertank::rules::Direction::*;
use lasertank_shell::commands::Node::{self, Item, Menu, Separator};
use lasertank_shell::keyboard::{Shortcut, code};
use lasertank_shell::words::{Phrase, english, entry};
use lasertank_store::settings::WindowSize;

use super::Command::{self, *};
use crate::model::{Model, Switch::*};

/// An item's first shortcut is the original's. A second follows where browsers want the first.
type Menus = &'static [Node<Command>];

/// Under the names that the help has for them.
pub const ALL: [(&str, Menus); 2] = [("game", GAME_MENUS), ("editor", EDITOR_MENUS)];

const fn key(code: u8) -> Shortcut {
    Shortcut::key(code)
}

const fn shift(code: u8) -> Shortcut {
    Shortcut::shift(code)
}

const fn ctrl(code: u8) -> Shortcut {
    Shortcut::ctrl(code)
}

const fn f(number: u8) -> Shortcut {
    Shortcut::function(number)
}

#[rustfmt::skip]
const GAME_MENUS: Menus = &[
    Menu(entry(1, "&Game"), &[
        Item(New, entry(2, "&New"), &[f(2), shift(b'N')]),
        Item(LoadLevel, entry(3, "&Load Level..."), &[key(b'L')]),
        Item(SkipLevel, entry(4, "&Skip Level"), &[key(b'S')]),
        Item(PreviousLevel, entry(5, "&Previous Level"), &[key(b'P')]),
        Item(LastLevelPlayed, entry(6, "Last Level Playe&d"), &[key(code::BACKSPACE)]),
        Separator,
        Item(OpenFiles, entry(8, "&Open Data File..."), &[key(b'O')]),
        Separator,
        Item(HighScores, entry(10, "&View High Scores"), &[key(b'V')]),
        Item(WorldRecords, entry(11, "&Global High Score List"), &[key(b'G')]),
        Separator,
        Item(Record, entry(13, "&Record Game"), &[f(5), shift(b'R')]),
        Item(SaveRecording, entry(14, "S&ave Recording"), &[f(6), shift(b'S')]),
        Item(ResumeRecording, entry(15, "Resume Re&cording"), &[f(8), shift(b'C')]),
        Item(Playback, entry(16, "Play&back Game..."), &[f(7), shift(b'P')]),
        Separator,
        Item(Print, entry(18, "Pr&int GameBoard"), &[]),
        Separator,
        Item(Exit, entry(20, "&Exit"), &[]),
    ]),
    Menu(entry(21, "&Move"), &[
        Item(Restart, entry(22, "&ReStart"), &[key(b'R')]),
        Item(Undo, entry(23, "&Undo Last Move/Shot"), &[key(b'U')]),
        Item(SavePosition, entry(24, "&Save Position"), &[ctrl(b'C'), key(b'C')]),
        Item(RestorePosition, entry(25, "Restore &Position"), &[ctrl(b'V'), shift(b'V')]),
        Item(Replay, entry(26, "RePla&y"), &[f(4), key(b'Y')]),
    ]),
    Menu(entry(27, "&Options"), &[
        Item(Toggle(Animation), entry(28, "&Animation"), &[key(b'A')]),
        Item(Toggle(Sound), entry(29, "Soun&d"), &[key(b'N')]),
        Item(Toggle(RememberLevel), entry(30, "&Remember Last Level"), &[]),
        Item(Toggle(SkipCompleted), entry(31, "S&kip Completed Levels"), &[]),
        Item(Toggle(AutoRecord), entry(32, "Au&toRecord"), &[]),
        Item(Toggle(NoWarnings), entry(33, "Disable &Warnings"), &[]),
        Separator,
        Menu(entry(35, "&Size"), &[
            Item(Size(WindowSize::Small), entry(36, "&Small"), &[]),
            Item(Size(WindowSize::Medium), entry(37, "&Medium"), &[]),
            Item(Size(WindowSize::Large), entry(38, "&Large"), &[]),
        ]),
        Item(ChooseDifficulties, entry(39, "&Change Difficulty..."), &[key(b'D')]),
        Item(ChooseGraphics, entry(40, "Change &Graphics ..."), &[ctrl(b'G'), shift(b'G')]),
    ]),
    Item(OpenEditor, entry(41, "&Editor [F9]"), &[f(9), key(b'E')]),
    Menu(entry(42, "&Help"), &[
        Item(Hint, entry(43, "&Hint"), &[key(b'H')]),
        Separator,
        Item(Help("contents"), entry(45, "&Index"), &[]),
        Item(QuickHelp, entry(46, "&Quick Help"), &[f(1), shift(b'H')]),
        Item(Help("revisions"), entry(47, "&Revisions (History)"), &[]),
        Separator,
        Item(About, entry(49, "&About"), &[]),
    ]),
    EXTRAS,
];

#[rustfmt::skip]
const EDITOR_MENUS: Menus = &[
    Menu(entry(50, "&Editor"), &[
        Item(ClearField, entry(51, "&Clear Field"), &[ctrl(b'C'), shift(b'C')]),
        Item(LoadDraft, entry(52, "&Load Level..."), &[ctrl(b'L'), key(b'L')]),
        Item(SaveLevel, entry(53, "&Save Level"), &[ctrl(b'S'), key(b'S')]),
        Item(SaveLevelAs, entry(54, "Save &As..."), &[]),
        Item(Exit, entry(55, "&Exit"), &[]),
    ]),
    Item(ChangeHint, entry(56, "&Hint"), &[ctrl(b'H'), key(b'H')]),
    Menu(entry(57, "&Shift"), &[
        Item(Shift(East), entry(58, "&Right"), &[ctrl(code::RIGHT), shift(code::RIGHT)]),
        Item(Shift(West), entry(59, "&Left"), &[ctrl(code::LEFT), shift(code::LEFT)]),
        Item(Shift(North), entry(60, "&Up"), &[ctrl(code::UP), shift(code::UP)]),
        Item(Shift(South), entry(61, "&Down"), &[ctrl(code::DOWN), shift(code::DOWN)]),
    ]),
    Item(CloseEditor, entry(62, "&Close Editor [F9]"), &[f(9), key(b'E')]),
    Menu(entry(63, "&Difficulty"), &[
        Item(Rate(Difficulty::Kids), entry(64, "&Kids"), &[]),
        Item(Rate(Difficulty::Easy), entry(65, "&Easy"), &[]),
        Item(Rate(Difficulty::Medium), entry(66, "&Medium"), &[]),
        Item(Rate(Difficulty::Hard), entry(67, "&Hard"), &[]),
        Item(Rate(Difficulty::Deadly), entry(68, "&Deadly"), &[]),
    ]),
    Menu(entry(69, "Hel&p"), &[
        Item(Help("editor"), entry(70, "&Editor"), &[f(1), shift(b'H')]),
        Item(Help("writing"), entry(71, "&Writing Levels"), &[]),
        Separator,
        Item(About, entry(73, "&About"), &[]),
    ]),
    Menu(english("E&xtras"), &[
        Item(UndoEdit, english("&Undo"), &[ctrl(b'Z'), key(b'U')]),
        Item(RedoEdit, english("&Redo"), &[ctrl(b'Y'), key(b'Y'), Shortcut { shift: true, ..ctrl(b'Z') }]),
        Separator,
        Item(Study, english("Study This &Position"), &[]),
        Item(OpenFiles, english("&Open Files..."), &[]),
        Item(StoredFiles, english("&Stored Files..."), &[]),
        Item(ExportLevels, english("&Export Levels"), &[]),
        Item(CopyLink, english("&Copy Link"), &[]),
        Separator,
        Item(ChooseGraphics, entry(40, "Change &Graphics ..."), &[ctrl(b'G'), shift(b'G')]),
    ]),
];

pub fn menus(model: &Model) -> Menus {
    if model.is_editing {
        EDITOR_MENUS
    } else {
        GAME_MENUS
    }
}

/// All that the web adds to the original.
#[rustfmt::skip]
const EXTRAS: Node<Command> = Menu(english("E&xtras"), &[
    Item(Browse, english("Bro&wse Levels"), &[]),
    Item(Study, english("Study This &Position"), &[]),
    Item(ShowSolution, english("Show Solu&tion"), &[]),
    Item(Workshop, english("Go to the Wor&kshop"), &[]),
    Separator,
    Item(GetOriginal, english("&Get the Original Game"), &[]),
    Item(OpenFiles, english("&Open Files..."), &[]),
    Item(OpenAddress, english("Open from &URL..."), &[]),
    Item(StoredFiles, english("&Stored Files..."), &[]),
    Item(UnfinishedGames, english("U&nfinished Games..."), &[]),
    Item(CopyLink, english("&Copy Link"), &[]),
    Separator,
    Menu(english("Sco&res"), &[
        Item(ImportScores, english("&Import Scores..."), &[]),
        Item(ExportScores, english("Export &High Scores"), &[]),
        Item(SaveBestRecording, english("Save Best &Recording"), &[]),
        Item(SendRecords, english("Send &New Records..."), &[]),
    ]),
    Item(ExportLevels, english("&Export Levels"), &[]),
    Menu(english("&Backup"), &[
        Item(BackUp, english("&Back Up Everything"), &[]),
        Item(RestoreBackup, english("&Restore Backup..."), &[]),
    ]),
    Separator,
    Menu(english("&Display"), &[
        Item(Size(WindowSize::Fit), english("Fit &Window"), &[]),
        Item(FullScreen, english("&Full Screen"), &[]),
        Item(Toggle(NumberTunnels), english("Number the &Tunnels"), &[]),
    ]),
    Item(ChooseLanguage, english("&Language..."), &[]),
]);

/// The panel's buttons, row by row.
pub const BUTTONS: &[&[(Command, Phrase)]] = &[
    &[(Undo, entry(74, "Undo")), (Hint, entry(80, "Hint"))],
    &[(SavePosition, entry(75, "Save Position"))],
    &[(RestorePosition, entry(76, "Restore Position"))],
    &[(New, entry(77, "New")), (Restart, entry(81, "Restart"))],
    &[(LoadLevel, entry(82, "Load Level"))],
    &[
        (PreviousLevel, entry(78, "<< Level")),
        (SkipLevel, entry(79, "Level >>")),
    ],
];

#[cfg(test)]
mod tests {
    use lasertank_shell::commands::items;

    use super::*;

    #[test]
    fn no_shortcut_is_bound_twice() {
        for menus in [GAME_MENUS, EDITOR_MENUS] {
            let shortcuts: Vec<_> = items(menus)
                .into_iter()
                .flat_map(|(_, _, keys)| keys)
                .collect();
            for (index, shortcut) in shortcuts.iter().enumerate() {
                assert!(
                    !shortcuts[..index].contains(shortcut),
                    "{}",
                    shortcut.caption()
                );
            }
        }
    }

    #[test]
    fn a_key_that_browsers_want_has_a_second() {
        for (command, _, shortcuts) in [items(GAME_MENUS), items(EDITOR_MENUS)].concat() {
            let is_reserved = |shortcut: &Shortcut| shortcut.ctrl || shortcut.is_function_key();
            assert!(
                shortcuts.is_empty() || !shortcuts.iter().all(is_reserved),
                "{command:?}"
            );
        }
    }
}
