//! The Workshop's Share dialog.

use lasertank::draw::gif::GifWriter;
use lasertank::draw::{CellSize, Frame, Painter, Sprites};
use lasertank::rules::{Game, Replay, Size};
use lasertank_e2e::Page;
use lasertank_workshop::pixels::{Art, Image, LevelGif};

use crate::support::*;
use crate::workshop::{expect_keys, on_two_steps, open_game, puzzles, workshop};

fn open_share(page: &Page) {
    page.menu(&["Files", "Share..."]);
    page.dialog("Share").wait_until_shown();
}

fn expect_news(page: &Page, news: &str) {
    page.find(".share-news").wait_for_text(news);
}

#[test]
fn a_classic_game_is_shared_as_a_link_an_embed_and_the_commands_pictures() {
    let page = on_two_steps();
    page.press("FU");
    expect_keys(&page, "F U");
    page.wait_for_text("#moves", "1");
    page.run("Clipboard.prototype.writeText = async (text) => { window.copied = text }");
    open_share(&page);

    page.button("Copy Link");
    expect_news(&page, "Link copied.");
    let link: String = page.eval("copied");
    assert!(link.contains("/workshop/#lvl=") && !link.contains("lpb="));

    page.role("checkbox", "Include the game so far").click();
    page.role("checkbox", "Play it by itself, in a loop")
        .click();
    page.wait_for("the HTML", || {
        page.role("textbox", "HTML").value().contains("loop")
    });
    page.button("Copy HTML");
    expect_news(&page, "HTML copied.");
    let [address, title]: [String; 2] = page.eval(
        "((it) => [it.src, it.title])(new DOMParser().parseFromString(copied, 'text/html').body.firstChild)",
    );
    let embed = link.replace("workshop/", "embed/?autoplay&loop");
    assert!(address.starts_with(&format!("{embed}&lpb=")), "{address}");
    assert_eq!(title, "LaserTank: Two Steps");

    let (layout, keys) = (trial_levels()[0].layout(), keys("FU"));
    let sprites = Sprites::new(&built_in_set(), CellSize::Medium);
    page.button("Save GIF of Game");
    let gif = page.download();
    assert_eq!(gif.name, "Two Steps.gif");
    assert!(gif.bytes == GifWriter::classic(&sprites, &layout, &keys).finish().bytes);
    expect_news(&page, "The GIF is");

    page.button("Save PNG of Position");
    let png = Image::read(&page.download().bytes).unwrap();
    let mut replay = Replay::new(Game::new(&layout), &keys);
    replay.run(1000);
    let mut painter = Painter::new(sprites, Size::CLASSIC);
    painter.paint(replay.game(), Frame::default(), false);
    let rgb = png.pixels.iter().flat_map(|pixel| &pixel[..3]);
    assert!(rgb.eq(&painter.to_rgb()));
}

#[test]
fn a_workshop_level_has_a_link_and_a_gif_but_no_embed() {
    let (page, level) = (workshop(), &puzzles()[0]);
    page.run("Clipboard.prototype.writeText = async () => { throw new Error() }");
    open_share(&page);
    page.dialog("Share")
        .wait_for_text("Only a classic level can be embedded.");
    assert!(!page.role("button", "Save GIF of Game").is_enabled());
    page.button("Copy Link");
    expect_news(&page, "Copy the selected text yourself.");
    assert!(page.role("textbox", "Link").has_focus());
    page.answer("Share", "Close");

    open_game(&page, "Solution");
    page.wait_for_text("#outcome", "Solved!");
    open_share(&page);
    page.button("Save GIF of Game");
    let (art, keys) = (
        Art::new(&built_in_set()),
        Vec::from_iter(level.replays[0].keys.keys()),
    );
    assert!(page.download().bytes == LevelGif::new(&art, level, &keys).finish().bytes);
}
