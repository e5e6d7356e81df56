//! What a shared PNG or GIF shows.

mod support;

use lasertank::draw::gif::{GifWriter, Scene};
use lasertank::draw::{CellSize, Frame, Painter, Sprites};
use lasertank::formats::{Collection, GraphicsSet, LevelNumber};
use lasertank::rules::{Game, Pos, Size};
use lasertank_workshop::level::Level;
use lasertank_workshop::pixels::{Art, LevelGif, LevelScene, Pixel};
use lasertank_workshop::rules::Workshop;
use support::*;

fn standard() -> GraphicsSet {
    GraphicsSet::read(include_bytes!("../../shell/assets/Standard.ltg")).unwrap()
}

/// The cells of a picture, in reading order.
type Cells = Vec<Vec<Pixel>>;

fn draw_over(cells: &mut Cells, scene: &mut LevelScene, game: &Game<Workshop>) {
    let size = scene.size();
    cells.resize(size.area(), Vec::new());
    scene.draw(game, Frame::default(), &[], &mut |pos, pixels| {
        cells[size.index(pos)] = pixels.to_vec();
    });
}

fn picture(art: &Art, level: &Level, keys: &str) -> Cells {
    let mut cells = Vec::new();
    draw_over(
        &mut cells,
        &mut LevelScene::whole(art, level),
        &play(level, keys),
    );
    cells
}

#[test]
fn a_classic_level_has_the_pictures_of_the_command() {
    let levels = Collection::read(include_bytes!("../../../www/builtin/FirstSteps.lvl")).unwrap();
    let classic = levels.get(LevelNumber::new(16).unwrap()).unwrap();
    let (art, level) = (Art::new(&standard()), Level::from_classic(classic));
    let (sprites, keys) = (Sprites::new(&standard(), CellSize::Medium), keys("U2 R F2"));
    let gif = GifWriter::classic(&sprites, &classic.layout(), &keys).finish();
    assert!(LevelGif::new(&art, &level, &keys).finish() == gif);

    let mut painter = Painter::new(sprites, Size::CLASSIC);
    painter.paint(&Game::new(&classic.layout()), Frame::default(), false);
    let cells = picture(&art, &level, "");
    for (place, rgb) in painter.to_rgb().chunks(3).enumerate() {
        let (x, y) = (place % 512, place / 512);
        assert_eq!(&cells[y / 32 * 16 + x / 32][y % 32 * 32 + x % 32][..3], rgb);
    }
}

#[test]
fn roamers_and_the_shield_are_drawn_and_leave_no_trail() {
    let art = Art::new(&standard());
    let level = level("T + . . . . . r\n. . . . . . . .");
    let (mut scene, mut cells) = (LevelScene::whole(&art, &level), Vec::new());
    for keys in ["", "R", "R2", "R3"] {
        draw_over(&mut cells, &mut scene, &play(&level, keys));
        assert!(cells == picture(&art, &level, keys), "{keys}");
    }
    let ground = &cells[8];
    let roamer = play(&level, "R3").rules().roamers[0].position.cell();
    assert!(cells[usize::from(roamer.column)] != *ground && cells[7] == *ground);
    let unshielded = picture(&art, &support::level("T . . .\n. . . ."), "R3");
    assert!(cells[2] != unshielded[2]);
}

#[test]
fn a_gif_follows_the_tank_across_a_large_board() {
    let art = Art::new(&standard());
    let level = level(&format!(
        "T {}F\n{}",
        ". ".repeat(98),
        ". ~ # = ".repeat(25)
    ));
    let (mut scene, mut cells) = (LevelScene::around_tank(&art, &level), Vec::new());
    assert_eq!((scene.size().columns, scene.size().rows), (32, 2));
    for (drives, corner) in [(0, 0), (28, 0), (29, 13), (30, 13), (98, 68)] {
        let keys = format!("R{}", drives + 1);
        draw_over(&mut cells, &mut scene, &play(&level, &keys));
        let whole = picture(&art, &level, &keys);
        for (cell, pos) in cells.iter().zip(scene.size().cells()) {
            let on_board = level.size().index(Pos::new(pos.column + corner, pos.row));
            assert!(*cell == whole[on_board], "{keys}: {pos}");
        }
    }
}

#[test]
fn an_explosion_plays_out_after_the_last_tick() {
    let art = Art::new(&standard());
    let ticks = |row: &str| {
        let (level, keys) = (level(row), keys("R F"));
        let mut gif = LevelGif::new(&art, &level, &keys);
        std::iter::from_fn(|| gif.advance().then_some(())).count()
    };
    assert_eq!(ticks("T . . O"), ticks("T . . #") + 8);
}
