//! `.ltg` and BMP: a set is written as it was read, and paints a board with every tile.
#![no_main]

use lasertank::draw::{CellSize, Frame, Painter, Sprites};
use lasertank::formats::{GraphicsSet, Level};
use lasertank::rules::{Game, Size};
use lasertank_fuzz::{MEGABYTE, samples, seed, within};

/// Room for the largest picture, at four bytes a pixel.
const MEMORY: usize = 4 * GraphicsSet::MAX_SIDE * GraphicsSet::MAX_SIDE + 8 * MEGABYTE;

libfuzzer_sys::fuzz_target!(
    init: seed("graphics", seeds()),
    |bytes: &[u8]| within(MEMORY + 4 * bytes.len(), || check(bytes))
);

/// The smaller sets, and their pictures.
fn seeds() -> impl Iterator<Item = Vec<u8>> {
    let files = samples(&["ltg"]).into_iter();
    let sets = files.filter_map(|file| GraphicsSet::read(&file).ok());
    sets.flat_map(|set| {
        [
            set.to_bytes(),
            set.sheet_bmp().into(),
            set.mask_bmp().into(),
        ]
    })
    .filter(|file| file.len() < 70_000)
}

fn check(bytes: &[u8]) {
    if let Ok(set) = GraphicsSet::read(bytes) {
        assert_eq!(set.to_bytes(), bytes);
        paint(&set, bytes.len());
    } else if let Ok(pair) = GraphicsSet::from_bitmaps(bytes, bytes) {
        // The page stores a pair as one file.
        assert!(GraphicsSet::read(&pair.to_bytes()).unwrap() == pair);
        paint(&pair, bytes.len());
    }
}

fn paint(set: &GraphicsSet, choice: usize) {
    let area = GraphicsSet::WIDTH * GraphicsSet::HEIGHT;
    assert_eq!((set.sheet().len(), set.mask().len()), (area, area));
    let level = Level::from_cells(std::array::from_fn(|cell| (cell % 32) as u8));
    let sprites = Sprites::new(set, CellSize::ALL[choice % CellSize::ALL.len()]);
    let mut painter = Painter::new(sprites, Size::CLASSIC);
    painter.paint(&Game::new(&level.layout()), Frame::default(), true);
    assert_eq!(painter.base().len(), 4 * painter.width() * painter.height());
}
