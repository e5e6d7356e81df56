//! Whole boards, against screen captures of the original.

use lasertank::draw::{CellSize, Frame, Painter, Sprites};
use lasertank::formats::{Collection, GraphicsSet};
use lasertank::rules::{Game, Size};
use lasertank_corpus::read;
use sha2::{Digest, Sha256};

fn original_set() -> GraphicsSet {
    let [sheet, mask] = ["Game", "Mask"].map(|name| read(format!("corpus/original/{name}.BMP")));
    GraphicsSet::from_bitmaps(&sheet, &mask).unwrap()
}

fn test_card_hash(set: &GraphicsSet, size: CellSize, frame: Frame) -> String {
    let card = Collection::read(&read("corpus/tilesets/test-card.lvl")).unwrap();
    let (_, level) = card.iter().next().unwrap();
    let mut painter = Painter::new(Sprites::new(set, size), Size::CLASSIC);
    painter.paint(&Game::new(&level.layout()), frame, false);
    let digest = Sha256::digest(painter.to_rgb());
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn every_graphics_set_draws_the_test_card_as_the_original_does() {
    let table = String::from_utf8(read("corpus/tilesets/expected.tsv")).unwrap();
    let rows: Vec<_> = table.lines().skip(1).collect();
    assert_eq!(rows.len(), 134);
    for row in rows {
        let [file, _, _, expected] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not four columns: {row}");
        };
        let set = match file {
            "Game.BMP+Mask.BMP" => original_set(),
            _ => GraphicsSet::read(&read(format!("corpus/tilesets/{file}"))).unwrap(),
        };
        let hash = test_card_hash(&set, CellSize::Medium, Frame::default());
        assert_eq!(hash, expected, "{file}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn other_frames_and_sizes_match_the_original() {
    let set = original_set();
    let hash = |size, frame: usize| test_card_hash(&set, size, Frame::ALL[frame]);
    assert_eq!(
        [
            hash(CellSize::Medium, 1),
            hash(CellSize::Medium, 2),
            hash(CellSize::Small, 0),
            hash(CellSize::Large, 0),
        ],
        [
            "ae85a59c3c43aa39b2733e039c0cdbeadf335f6c04805994f558c8a3906e7fb3",
            "0b91fcf83f4a6d787254f9bb74e3bbfd482b7797d565ae4e91b41168e4c1bd79",
            "2d481872dd148b2be65ab81e9b39b4aaf5487b663a25ca8298f6693af196768c",
            "37ec38d5255cce0ae8988f484a2ee57bef70ea969b74f9ca4fe614b759cc959b",
        ]
    );
}
