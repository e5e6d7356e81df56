//! Writing a game as an animated GIF. It needs the crate's feature `gif`.
//!
//! The game plays as a recording does at full speed, a tick every 50 ms, and each frame holds only
//! the pixels that changed. The same pictures give the same bytes on every platform.
//!
//! ```
//! use lasertank::draw::Sprites;
//! use lasertank::draw::gif::GifWriter;
//! use lasertank::formats::{Level, Recording};
//!
//! fn gif(level: &Level, recording: &Recording, sprites: &Sprites) -> Vec<u8> {
//!     GifWriter::classic(sprites, &level.layout(), &recording.keys).finish().bytes
//! }
//! ```

mod frames;
mod lzw;
mod palette;
mod scene;

use std::time::Duration;

pub use scene::{ClassicScene, Scene};

use super::{Frame, Sprites};
use crate::rules::{Classic, Game, Key, Layout, Listener, RepeatWatch, Ruleset, Sound};
use frames::Frames;

/// From one tick to the next.
pub const TICK: Duration = Duration::from_millis(50);
const TICKS_PER_ANIMATION_STEP: u32 = 4;
/// How long the first and the last picture stay, so that each can be seen before the GIF loops.
const OPENING: Duration = Duration::from_millis(500);
const CLOSING: Duration = Duration::from_secs(2);

const MOST_MINUTES: u32 = 20;
const MOST_TICKS: u32 = MOST_MINUTES * 60_000 / TICK.as_millis() as u32;
const MOST_MEGABYTES: usize = 16;

/// Each step of the animation repeats all the water on the board, which can be nearly all of the
/// file. Past this size the GIF starts again with still sprites.
const MOST_ANIMATED_BYTES: usize = 1_000_000;

/// A finished GIF.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gif {
    /// The file.
    pub bytes: Vec<u8>,
    /// Whether water, flags, belts and anti-tanks move. If that would take the file past 1 MB,
    /// they stand still, as in the game with its animation turned off.
    pub has_animated_sprites: bool,
    /// Why it stops before the game does, if it does.
    pub cut: Option<Cut>,
}

/// Why a GIF stops before its game does. It displays as a sentence for the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cut {
    /// The game repeats itself and will never take another key.
    #[error("The game never ends, so the GIF stops once it has repeated itself.")]
    Endless,
    /// It has reached 20 minutes.
    #[error("The GIF stops at its limit of {MOST_MINUTES} minutes.")]
    TooLong,
    /// It has reached 16 MB.
    #[error("The GIF stops at its limit of {MOST_MEGABYTES} MB.")]
    TooLarge,
}

/// Plays a game into a GIF, at once or a tick at a time. It holds one picture and the file.
pub struct GifWriter<'a, R: Ruleset, S> {
    blank_scene: S,
    start: Game<R>,
    keys: &'a [R::Key],
    attempt: Attempt<'a, R, S>,
}

impl<'a> GifWriter<'a, Classic, ClassicScene<'a>> {
    /// For a game under the original's rules.
    pub fn classic(sprites: &'a Sprites, layout: &Layout, keys: &'a [Key]) -> Self {
        Self::new(ClassicScene::new(sprites), Game::new(layout), keys)
    }
}

impl<'a, R: Ruleset, S: Scene<R> + Clone> GifWriter<'a, R, S> {
    /// For a game under any rules. The scene must not have drawn anything yet.
    pub fn new(scene: S, start: Game<R>, keys: &'a [R::Key]) -> Self {
        Self {
            attempt: Attempt::new(scene.clone(), start.clone(), keys, true),
            blank_scene: scene,
            start,
            keys,
        }
    }

    /// Writes one more tick, and says whether there was one.
    pub fn advance(&mut self) -> bool {
        if self.attempt.is_over_animation_budget() {
            let (scene, start) = (self.blank_scene.clone(), self.start.clone());
            self.attempt = Attempt::new(scene, start, self.keys, false);
        }
        self.attempt.advance()
    }

    /// How many keys have been played. It goes back to 0 if the sprites have to stand still.
    pub fn keys_played(&self) -> usize {
        self.keys.len() - self.attempt.keys.len()
    }

    /// Writes all the rest.
    pub fn finish(mut self) -> Gif {
        while self.advance() {}
        let mut attempt = self.attempt;
        attempt.frames.hold(CLOSING);
        Gif {
            bytes: attempt.frames.finish(),
            has_animated_sprites: attempt.animates,
            cut: attempt.cut,
        }
    }
}

/// One pass through the game, with the sprites animated or still.
struct Attempt<'a, R: Ruleset, S> {
    scene: S,
    game: Game<R>,
    keys: std::slice::Iter<'a, R::Key>,
    watch: RepeatWatch<R>,
    ticks: u32,
    animates: bool,
    frame: Frame,
    frames: Frames,
    cut: Option<Cut>,
}

impl<'a, R: Ruleset, S: Scene<R>> Attempt<'a, R, S> {
    fn new(scene: S, game: Game<R>, keys: &'a [R::Key], animates: bool) -> Self {
        let mut attempt = Self {
            frames: Frames::new(scene.size(), scene.cell_size()),
            scene,
            game,
            keys: keys.iter(),
            watch: RepeatWatch::default(),
            ticks: 0,
            animates,
            frame: Frame::default(),
            cut: None,
        };
        attempt.draw(&[], OPENING);
        attempt
    }

    fn is_over_animation_budget(&self) -> bool {
        self.animates && self.frames.bytes_so_far() > MOST_ANIMATED_BYTES
    }

    fn advance(&mut self) -> bool {
        let has_key = self.keys.len() > 0 && self.game.outcome().is_none();
        let is_playing = has_key || self.game.is_moving();
        if self.cut.is_some() || !(is_playing || self.scene.is_changing()) {
            return false;
        }
        self.cut = self.limit_reached();
        if self.cut.is_some() {
            return false;
        }
        let events = if is_playing { self.tick() } else { Vec::new() };
        self.ticks += 1;
        let is_step = self.ticks.is_multiple_of(TICKS_PER_ANIMATION_STEP);
        if self.animates && is_step && self.game.outcome().is_none() {
            self.frame = self.frame.next();
        }
        self.draw(&events, TICK);
        true
    }

    fn limit_reached(&self) -> Option<Cut> {
        if self.ticks >= MOST_TICKS {
            return Some(Cut::TooLong);
        }
        (self.frames.bytes_so_far() >= MOST_MEGABYTES * 1_000_000).then_some(Cut::TooLarge)
    }

    fn tick(&mut self) -> Vec<R::Event> {
        let (mut events, keys_before) = (Events(Vec::new()), self.keys.len());
        self.game.tick(|| self.keys.next().copied(), &mut events);
        if self.keys.len() < keys_before {
            self.watch.reset();
        }
        if self.watch.sees_repeat(&self.game) {
            self.cut = Some(Cut::Endless);
        }
        events.0
    }

    fn draw(&mut self, events: &[R::Event], duration: Duration) {
        let put = &mut |pos, pixels: &[_]| self.frames.put(pos, pixels);
        self.scene.draw(&self.game, self.frame, events, put);
        self.frames.hold(duration);
    }
}

struct Events<E>(Vec<E>);

impl<R: Ruleset> Listener<R> for Events<R::Event> {
    fn sound(&mut self, _: Sound) {}

    fn event(&mut self, event: R::Event) {
        self.0.push(event);
    }
}
