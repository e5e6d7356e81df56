//! A whole page for playing one board of any ruleset.
//!
//! ```no_run
//! use lasertank::rules::{Game, Layout};
//! use lasertank_shell::player::Player;
//!
//! Player::new(Game::new(&Layout::default()))
//!     .help("Drive to the flag.")
//!     .show();
//! ```
//!
//! In another page's frame it takes neither keys nor swipes until it is clicked. It stores nothing.

mod bar;
mod model;
mod page;
mod sounds;

use lasertank::draw::{Art, Damage, Frame, Painter};
use lasertank::formats::GraphicsSet;
use lasertank::rules::{Game, Ruleset, Sound};

use crate::canvas::built_in_graphics;
use crate::sound::{self, Speaker};
use crate::view::{El, div, el};

type Paint<R> = Box<dyn Fn(&mut Painter, &Game<R>, Frame) -> Damage>;
type Status<R> = Box<dyn Fn(&Game<R>) -> String>;

/// A board with its counters, Undo, Restart and sound. Describe it, then [`show`](Self::show) it.
#[must_use = "nothing appears until it is shown"]
pub struct Player<R: Ruleset> {
    start: Game<R>,
    graphics: Option<GraphicsSet>,
    /// A game without art of its own is spared the code that draws it.
    paint: Paint<R>,
    keys: Box<dyn Fn(char) -> Option<R::Key>>,
    status: Status<R>,
    help: String,
    recording: Vec<R::Key>,
    autoplays: bool,
    loops: bool,
    link: Option<Link>,
}

/// A link out of the page, which opens in a new tab.
pub struct Link {
    /// What it says, or says to a screen reader.
    pub name: String,
    /// Where it leads.
    pub address: String,
}

impl Link {
    fn view(&self) -> El {
        el("a", "")
            .attr("href", &self.address)
            .attr("target", "_blank")
            .attr("rel", "noopener")
    }
}

impl<R: Ruleset + 'static> Player<R> {
    /// For a game from that start, in the built-in graphics. The arrows drive, Space fires, U is
    /// Undo and R is Restart.
    pub fn new(start: Game<R>) -> Self {
        Self {
            start,
            graphics: None,
            paint: Box::new(|painter, game, frame| painter.paint(game, frame, false)),
            keys: Box::new(|_| None),
            status: Box::new(|_| String::new()),
            help: String::new(),
            recording: Vec::new(),
            autoplays: false,
            loops: false,
            link: None,
        }
    }

    /// Draws the original's objects from this set.
    pub fn graphics(mut self, set: GraphicsSet) -> Self {
        self.graphics = Some(set);
        self
    }

    /// Draws the ruleset's own objects, floors and tanks.
    pub fn art(mut self, art: impl Art<R> + 'static) -> Self {
        self.paint =
            Box::new(move |painter, game, frame| painter.paint_with(game, frame, false, &art));
        self
    }

    /// Gives the game's keys for lower-case letters and digits. They go before U and R.
    pub fn keys(mut self, keys: impl Fn(char) -> Option<R::Key> + 'static) -> Self {
        self.keys = Box::new(keys);
        self
    }

    /// Shows a few words about the game beside the counters.
    pub fn status(mut self, status: impl Fn(&Game<R>) -> String + 'static) -> Self {
        self.status = Box::new(status);
        self
    }

    /// Shows a line on how to play under the board.
    pub fn help(mut self, help: &str) -> Self {
        self.help = help.to_owned();
        self
    }

    /// Offers these keys to watch, with a scrubber. The player can take over at any point.
    pub fn recording(mut self, keys: Vec<R::Key>) -> Self {
        self.recording = keys;
        self
    }

    /// Whether the recording starts by itself.
    pub fn autoplay(mut self, autoplays: bool) -> Self {
        self.autoplays = autoplays;
        self
    }

    /// Whether the recording starts again after its end.
    pub fn looping(mut self, loops: bool) -> Self {
        self.loops = loops;
        self
    }

    /// Ends the bar with a link.
    pub fn link(mut self, link: Link) -> Self {
        self.link = Some(link);
        self
    }

    /// Fills the page with it. The sounds are part of the program, to which they add 100 kB.
    /// From now on, a panic's message goes to the browser's console.
    pub fn show(self) {
        console_error_panic_hook::set_once();
        self.show_with(|speaker| {
            speaker.load_from(async |effect| sound::decode(sounds::built_in(effect)).await)
        });
    }

    /// As [`show`](Self::show), but the first input fetches the sounds, as `sounds/NAME.wav` for
    /// each [`Sound::name`].
    pub fn show_with_site_sounds(self) {
        self.show_with(|speaker| {
            speaker.load_from(async |effect: Sound| sound::site_effect(effect).await)
        });
    }

    fn show_with(mut self, load_sounds: fn(&'static Speaker)) {
        let graphics = self.graphics.take().unwrap_or_else(built_in_graphics);
        page::start(self, &graphics, load_sounds);
    }
}

/// Fills the page with the reason why there is no board to show, and a way on.
pub fn show_failure(reason: &str, link: &Link) {
    let reason = el("p", "").attr("role", "alert").text(reason);
    fill_page(div("failure").children([reason, link.view().text(&link.name)]));
}

/// Takes the place of the element `#loading`, if the page has one.
fn fill_page(content: El) {
    if let Some(loading) = gloo::utils::document().get_element_by_id("loading") {
        loading.remove();
    }
    let styles = el("style", "").text(include_str!("../../assets/player.css"));
    let page = el("main", "player").children([styles, content]);
    page.mount(&gloo::utils::body());
}
