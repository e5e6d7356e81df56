//! The one table behind the menus, the shortcuts and the buttons, and what each command does.

pub mod editing;

use lasertank::rules::Key;
use lasertank_shell::activity::help_sheet;
use lasertank_shell::commands::Node::{self, Item, Menu, Separator};
use lasertank_shell::commands::PageCommand;
use lasertank_shell::keyboard::Shortcut;
use lasertank_shell::menu::Mark;
use lasertank_shell::storage::{backup, records};
use lasertank_shell::words::english;
use lasertank_store::games::Origin;
use wasm_bindgen_futures::spawn_local;

use super::app::App;
use super::dialogs;
use super::flows::{
    browsing, collections, crossing, duplicates, export, files, games, graphics, levels, share,
    solver,
};
use super::model::MOST_REPLAYS;
use crate::search::Question;

const ZOOM_STEP: f64 = 1.25;

/// What the player can ask for. [`MENUS`] says what each is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    BrowseLevels,
    NextLevel,
    PreviousLevel,
    NewLevel,
    Edit,
    Save,
    Undo,
    Redo,
    Restart,
    Wait,
    Hint,
    Nudge,
    FromHere,
    Shorten,
    NameGame,
    AddToLevel,
    OpenDraft,
    Settings,
    DefaultFlags,
    TileEditor,
    Check,
    FindDuplicates,
    Editing(editing::Action),
    Open,
    Share,
    Export,
    ExportLvl,
    ExportLpb,
    NewCollection,
    AddToCollection,
    ArrangeCollection,
    SendRecords,
    BackUp,
    ZoomIn,
    ZoomOut,
    ShowWhole,
    Graphics,
    Sound,
    Help,
    Classic,
}

use Command::*;

/// The menu bar.
#[rustfmt::skip]
pub const MENUS: &[Node<Command>] = &[
    Menu(english("&Level"), &[
        Item(BrowseLevels, english("Browse &Levels"), &[Shortcut::key(b'L')]),
        Item(NextLevel, english("&Next Level"), &[Shortcut::key(b'N')]),
        Item(PreviousLevel, english("&Previous Level"), &[Shortcut::key(b'P')]),
        Separator,
        Item(Undo, english("&Undo"), &[Shortcut::key(b'U'), Shortcut::ctrl(b'Z')]),
        Item(Redo, english("Re&do"), &[Shortcut::key(b'Y'), Shortcut::ctrl(b'Y')]),
        Item(Restart, english("&Restart"), &[Shortcut::key(b'R')]),
        Item(Wait, english("&Wait"), &[Shortcut::key(b'W')]),
        Separator,
        Item(NameGame, english("Name This &Game..."), &[]),
        Item(AddToLevel, english("&Add Game to Level..."), &[]),
        Item(Shorten, english("&Shorten Win..."), &[]),
        Separator,
        Item(Classic, english("&Back to Classic LaserTank"), &[]),
    ]),
    Menu(english("&Build"), editing::MENU),
    Menu(english("&Files"), &[
        Item(Open, english("&Open Files..."), &[Shortcut::key(b'O')]),
        Item(Share, english("S&hare..."), &[]),
        Item(Export, english("&Export Level"), &[]),
        Item(ExportLvl, english("Export as .&lvl"), &[]),
        Item(ExportLpb, english("Export &Keys as .lpb"), &[]),
        Separator,
        Item(NewCollection, english("&New Collection..."), &[]),
        Item(AddToCollection, english("&Add Level to Collection..."), &[]),
        Item(ArrangeCollection, english("A&rrange Collection..."), &[]),
        Separator,
        Item(SendRecords, english("&Send Records..."), &[]),
        Item(BackUp, english("&Back Up Everything"), &[]),
    ]),
    Menu(english("&View"), &[
        Item(ZoomIn, english("Zoom &In"), &[Shortcut::key(b'Z')]),
        Item(ZoomOut, english("Zoom &Out"), &[Shortcut::key(b'X')]),
        Item(ShowWhole, english("&Whole Board"), &[Shortcut::key(b'F')]),
        Separator,
        Item(Graphics, english("&Graphics..."), &[]),
        Item(Sound, english("&Sound"), &[]),
    ]),
    Menu(english("&Help"), &[
        Item(Hint, english("&Hint"), &[Shortcut::key(b'H')]),
        Item(Nudge, english("&Nudge"), &[Shortcut::key(b'G')]),
        Item(FromHere, english("&Can This Still Be Won?"), &[Shortcut::key(b'C')]),
        Separator,
        Item(Help, english("How It &Works"), &[Shortcut::function(1), Shortcut::shift(b'H')]),
    ]),
];

impl PageCommand for Command {
    type App = App;

    fn is_enabled(self, app: &'static App) -> bool {
        let model = app.model();
        let (editor, tape) = (&model.draft.editor, &model.play.tape);
        match self {
            Undo if model.is_editing => !editor.past().is_empty(),
            Redo if model.is_editing => !editor.future().is_empty(),
            AddToLevel if model.play.origin == Origin::Solver || !model.is_own_level() => false,
            AddToLevel if model.level().replays.len() >= MOST_REPLAYS => false,
            Undo | Restart | NameGame | AddToLevel | ExportLpb => tape.position() > 0,
            OpenDraft => model.other_draft.is_some() && !model.draft.is_unsaved(),
            Hint | Nudge | FromHere | Shorten => !model.is_editing,
            Redo => tape.can_redo(),
            Wait => model.takes_keys(),
            Settings | DefaultFlags | TileEditor => model.is_editing,
            Editing(action) => action.is_enabled(&model),
            _ => true,
        }
    }

    fn mark(self, app: &'static App) -> Mark {
        match self {
            Edit => Mark::Check(app.model().is_editing),
            Sound => Mark::Check(app.model().settings.sound),
            _ => Mark::None,
        }
    }

    fn carry_out(self, app: &'static App) {
        let is_editing = app.model().is_editing;
        match self {
            BrowseLevels => self.queue(app, browsing::open(app)),
            NextLevel => self.queue(app, browsing::step(app, 1)),
            PreviousLevel => self.queue(app, browsing::step(app, -1)),
            NewLevel => self.queue(app, levels::new_level(app)),
            Edit => self.queue(app, levels::toggle_editing(app)),
            Save => self.queue(app, levels::save(app)),
            Undo if is_editing => app.edit(|editor| editor.undo()),
            Redo if is_editing => app.edit(|editor| editor.redo()),
            Undo => app.play(|play| play.tape.undo()),
            Redo => app.play(|play| play.tape.redo()),
            Restart => app.play(|play| play.tape.wind_to(0)),
            Wait => press(app, Key::PAGE_UP, false),
            Hint => self.queue(app, games::hint(app)),
            Nudge => self.queue(app, solver::from_here(app, Question::Nudge)),
            FromHere => self.queue(app, solver::from_here(app, Question::FromHere)),
            Shorten => self.queue(app, async move {
                let win = app.model().win_to_shorten();
                solver::shorten(app, win).await;
            }),
            NameGame => self.queue(app, games::name_position(app)),
            AddToLevel => self.queue(app, games::add_to_level(app)),
            OpenDraft => self.queue(app, levels::open_other_draft(app)),
            Settings => self.queue(app, dialogs::settings::edit(app)),
            DefaultFlags => self.queue(app, dialogs::default_flags::edit(app)),
            TileEditor => self.queue(app, dialogs::tile_editor::edit(app)),
            Check => self.queue(app, solver::check_level(app)),
            FindDuplicates => self.queue(app, duplicates::show(app)),
            Editing(action) => action.carry_out(app),
            Open => files::pick(app),
            Share => self.queue(app, share::show(app)),
            Export => export::level(&app.model()),
            ExportLvl => self.queue(app, export::lvl(app)),
            ExportLpb => self.queue(app, export::keys_so_far(app)),
            NewCollection => self.queue(app, collections::create(app)),
            AddToCollection => {
                self.queue(
                    app,
                    async move { _ = collections::add_open_level(app).await },
                )
            }
            ArrangeCollection => self.queue(app, collections::choose_and_arrange(app)),
            SendRecords => self.queue(app, records::send()),
            BackUp => self.queue(app, backup::back_up()),
            ZoomIn => zoom(app, ZOOM_STEP),
            ZoomOut => zoom(app, ZOOM_STEP.recip()),
            ShowWhole => app.move_camera(|camera| camera.show_whole()),
            Graphics => self.queue(app, graphics::show_list(app)),
            Sound => self.queue(app, graphics::toggle_sound(app)),
            Help => spawn_local(help(app)),
            Classic => self.queue(app, crossing::go_back(app)),
        }
    }
}

impl Command {
    /// Runs its flow after the earlier ones, if it is still enabled by then.
    fn queue(self, app: &'static App, flow: impl Future<Output = ()> + 'static) {
        // The flow then finds the stroke in the store.
        app.end_stroke();
        app.run(async move {
            if self.is_enabled(app) {
                flow.await;
            }
        });
    }
}

async fn help(app: &'static App) {
    if let Some(sheet) = help_sheet("workshop/help.html").await {
        app.run(dialogs::help(sheet));
    }
}

fn zoom(app: &'static App, factor: f64) {
    app.move_camera(|camera| camera.zoom_at(factor, camera.view.map(|extent| extent / 2.0)));
}

/// Queues one of the player's own keys.
pub fn press(app: &'static App, key: Key, is_repeat: bool) {
    if app.model().takes_keys() {
        app.play(|play| play.press(key, is_repeat));
    }
}
