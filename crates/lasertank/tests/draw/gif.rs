//! GIFs, decoded and compared with what the painter shows at each moment of a playback.

use std::convert::Infallible;

use lasertank::draw::gif::{Cut, Gif, GifWriter, Scene};
use lasertank::draw::{CellSize, Frame, Painter, Sprites};
use lasertank::formats::{Collection, GraphicsSet, KeyText, Recording};
use lasertank::rules::{Classic, Direction, Game, Key, Layout, Pos, Size, Tile};
use lasertank::session::{Playback, Session, Speed};

use crate::noise;

/// In hundredths of a second, as a GIF counts.
const TICK: u32 = 5;
const OPENING: u32 = 50;
const CLOSING: u32 = 200;

fn standard(size: CellSize) -> Sprites {
    let set = GraphicsSet::read(include_bytes!("../../../shell/assets/Standard.ltg"));
    Sprites::new(&set.unwrap(), size)
}

fn keys(text: &str) -> Vec<Key> {
    text.parse::<KeyText>().unwrap().keys().collect()
}

/// The tank is on A1, and the rows from `first_wet_row` on are water.
fn field(first_wet_row: u8) -> Layout {
    let mut layout = Layout::default();
    layout.tank = Pos::new(0, 0);
    for pos in Size::CLASSIC.cells().filter(|pos| pos.row >= first_wet_row) {
        layout[pos] = Tile::Water;
    }
    layout
}

fn write(sprites: &Sprites, layout: &Layout, keys: &[Key]) -> Gif {
    GifWriter::classic(sprites, layout, keys).finish()
}

/// Shows a GIF as a browser would.
struct Viewer<'a> {
    decoder: gif::Decoder<&'a [u8]>,
    rgb: Vec<[u8; 3]>,
    /// When the frame on show ends.
    until: u32,
}

impl<'a> Viewer<'a> {
    fn new(gif: &'a Gif) -> Self {
        let decoder = gif::Decoder::new(&gif.bytes[..]).unwrap();
        let area = usize::from(decoder.width()) * usize::from(decoder.height());
        Self {
            decoder,
            rgb: vec![[1, 2, 3]; area],
            until: 0,
        }
    }

    /// Returns the frame's left, top, width and height.
    fn show_next(&mut self) -> Option<[u16; 4]> {
        let width = usize::from(self.decoder.width());
        let frame = self.decoder.read_next_frame().unwrap()?;
        assert_eq!(frame.dispose, gif::DisposalMethod::Keep);
        let palette = frame.palette.as_ref().unwrap().as_chunks().0;
        for (y, row) in (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into())) {
            let start = width * y + usize::from(frame.left);
            for (shown, &index) in self.rgb[start..].iter_mut().zip(row) {
                if Some(index) != frame.transparent {
                    *shown = palette[usize::from(index)];
                }
            }
        }
        self.until += u32::from(frame.delay);
        Some([frame.left, frame.top, frame.width, frame.height])
    }

    fn at(&mut self, time: u32) -> &[u8] {
        while self.until <= time {
            self.show_next().expect("the GIF lasts as long as the game");
        }
        self.rgb.as_flattened()
    }

    fn duration(mut self) -> u32 {
        while self.show_next().is_some() {}
        self.until
    }
}

/// Gives `compare` the GIF's picture and the painter's, at the start and after every `nth` tick.
fn watch(
    gif: &Gif,
    sprites: &Sprites,
    (layout, keys): (&Layout, &[Key]),
    nth: u32,
    compare: impl Fn(&[u8], &[u8]) -> bool,
) {
    let (mut viewer, mut painter) = (
        Viewer::new(gif),
        Painter::new(sprites.clone(), Size::CLASSIC),
    );
    let mut session = Session::new(Game::new(layout));
    let mut playback = Playback::new(keys.to_vec(), Speed::Fast);
    playback.play_or_pause();
    let (mut ticks, mut frame) = (0, Frame::default());
    loop {
        let is_last = !playback.needs_tick(&session);
        if ticks % nth == 0 || is_last {
            painter.paint(session.game(), frame, false);
            let shown = viewer.at(OPENING + ticks * TICK - TICK);
            assert!(compare(shown, &painter.to_rgb()), "tick {ticks}");
        }
        if is_last {
            return assert_eq!(viewer.duration(), OPENING + ticks * TICK + CLOSING);
        }
        playback.tick(&mut session, &mut ());
        ticks += 1;
        if gif.has_animated_sprites && ticks % 4 == 0 && session.game().outcome().is_none() {
            frame = frame.next();
        }
    }
}

#[test]
fn a_gif_has_the_games_pixels_and_timing() {
    let levels =
        Collection::read(include_bytes!("../../../../www/builtin/FirstSteps.lvl")).unwrap();
    let recording = include_bytes!("../../../../content/recordings/FirstSteps_0016.lpb");
    let recording = Recording::read(recording).unwrap();
    let layout = levels
        .get(levels.find(&recording).unwrap())
        .unwrap()
        .layout();
    for (size, nth) in CellSize::ALL.into_iter().zip([1, 13, 29]) {
        let sprites = standard(size);
        let gif = write(&sprites, &layout, &recording.keys);
        assert!(gif.has_animated_sprites && gif.cut.is_none());
        watch(&gif, &sprites, (&layout, &recording.keys), nth, <[u8]>::eq);
    }
}

#[test]
fn a_frame_holds_only_what_changed_and_a_wait_adds_none() {
    let gif = write(&standard(CellSize::Medium), &field(16), &keys("R W9 R"));
    let mut viewer = Viewer::new(&gif);
    let frames = Vec::from_iter(std::iter::from_fn(|| viewer.show_next()));
    let [whole, turn, drive] = frames[..] else {
        panic!("{frames:?}");
    };
    assert_eq!(whole, [0, 0, 512, 512]);
    assert!(turn[0] + turn[2] <= 32 && drive[0] + drive[2] <= 64 && drive[1] + drive[3] <= 32);
}

#[test]
fn a_game_with_no_keys_is_one_picture() {
    let (sprites, layout) = (standard(CellSize::Small), field(8));
    watch(
        &write(&sprites, &layout, &[]),
        &sprites,
        (&layout, &[]),
        1,
        <[u8]>::eq,
    );
}

#[test]
fn five_hundred_keys_beside_a_sea_stay_under_a_megabyte_with_still_water() {
    let (sprites, layout) = (standard(CellSize::Medium), field(1));
    let keys = keys(&"R10 L10 ".repeat(25));
    let gif = write(&sprites, &layout, &keys);
    assert!(!gif.has_animated_sprites && gif.bytes.len() < 1_000_000);
    watch(&gif, &sprites, (&layout, &keys), 47, <[u8]>::eq);
}

#[test]
fn a_frame_with_too_many_colours_gets_near_ones() {
    let (sprites, layout, keys) = (noise::sprites(CellSize::Medium), field(8), keys("R4 F"));
    // 255 boxes share out the colour cube, so each is 40 wide and noise is off by 10 on average.
    let is_near = |shown: &[u8], painted: &[u8]| {
        let errors = || {
            shown
                .iter()
                .zip(painted)
                .map(|(one, other)| one.abs_diff(*other))
        };
        errors().all(|error| error < 64)
            && errors().map(usize::from).sum::<usize>() < 12 * shown.len()
    };
    let gif = write(&sprites, &layout, &keys);
    watch(&gif, &sprites, (&layout, &keys), 5, is_near);
}

#[test]
fn an_endless_ride_stops_once_it_repeats() {
    let mut layout = field(16);
    layout[Pos::new(1, 0)] = Tile::Belt(Direction::East);
    layout[Pos::new(2, 0)] = Tile::Belt(Direction::West);
    let gif = write(&standard(CellSize::Small), &layout, &keys("R R F"));
    assert_eq!(gif.cut, Some(Cut::Endless));
    assert!(Viewer::new(&gif).duration() < 1000);
}

#[test]
fn a_long_game_stops_after_twenty_minutes() {
    let gif = write(&standard(CellSize::Small), &field(16), &keys("W30000"));
    assert_eq!(gif.cut, Some(Cut::TooLong));
    assert_eq!(Viewer::new(&gif).duration(), OPENING + 20 * 6000 + CLOSING);
}

/// One cell whose top rows get 129 new colours in each tick, which fills a palette quickly.
#[derive(Clone)]
struct Flicker(u8);

impl Scene<Classic> for Flicker {
    fn size(&self) -> Size {
        Size {
            columns: 1,
            rows: 1,
        }
    }

    fn cell_size(&self) -> CellSize {
        CellSize::Small
    }

    fn draw(&mut self, _: &Game, _: Frame, _: &[Infallible], put: &mut dyn FnMut(Pos, &[[u8; 4]])) {
        self.0 = !self.0;
        let mut pixels = Vec::from_iter((0..=128).map(|red| [red, self.0, 0, 255]));
        pixels.resize(24 * 24, [255; 4]);
        put(Pos::default(), &pixels);
    }
}

#[test]
fn a_busy_game_stops_at_sixteen_megabytes() {
    let gif = GifWriter::new(Flicker(0), Game::new(&field(16)), &keys("W30000")).finish();
    assert_eq!(gif.cut, Some(Cut::TooLarge));
    assert!((15_998_000..16_002_000).contains(&gif.bytes.len()));
}
