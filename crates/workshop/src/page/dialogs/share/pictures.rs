//! Making a PNG and a GIF without holding up the page.

use futures_channel::oneshot;
use lasertank::draw::Frame;
use lasertank::draw::gif::{Gif, Scene};
use lasertank::rules::{Game, Key};
use lasertank_shell::canvas::Canvas;
use lasertank_shell::frames::{Time, now, yield_to_browser};
use lasertank_shell::view::el;
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{Blob, ImageData};

use crate::level::Level;
use crate::level::tiles::SIDE;
use crate::pixels::{Art, LevelGif, LevelScene};
use crate::rules::Workshop;

/// How long a GIF is worked on before the browser gets a turn.
const SLICE: Time = 25.0;

/// Between slices, `goes_on` hears how many keys have been played, and may call it off.
pub async fn gif(
    art: &Art,
    level: &Level,
    keys: &[Key],
    goes_on: impl Fn(usize) -> bool,
) -> Option<Gif> {
    let mut writer = LevelGif::new(art, level, keys);
    while goes_on(writer.keys_played()) {
        yield_to_browser().await;
        let end = now() + SLICE;
        while now() < end {
            if !writer.advance() {
                return Some(writer.finish());
            }
        }
    }
    None
}

/// The whole board. The browser compresses it, so the page needs no encoder of its own. It is
/// `None` if the browser has no memory for that.
pub async fn png(art: &Art, level: &Level, game: &Game<Workshop>) -> Option<Blob> {
    let Canvas { element, context } = Canvas::of(&el("canvas", ""));
    element.set_width(u32::from(level.size().columns) * SIDE as u32);
    element.set_height(u32::from(level.size().rows) * SIDE as u32);
    let mut is_whole = true;
    LevelScene::whole(art, level).draw(game, Frame::default(), &[], &mut |pos, pixels| {
        let [x, y] = [pos.column, pos.row].map(|cells| f64::from(cells) * SIDE as f64);
        let cell =
            ImageData::new_with_u8_clamped_array(Clamped(pixels.as_flattened()), SIDE as u32);
        is_whole &= cell
            .and_then(|it| context.put_image_data(&it, x, y))
            .is_ok();
    });
    let (done, compressed) = oneshot::channel();
    let on_done = Closure::once(move |png: Option<Blob>| _ = done.send(png));
    element.to_blob(on_done.as_ref().unchecked_ref()).ok()?;
    let png = compressed.await.ok()?;
    // Safari keeps a canvas's memory until it is collected, and has little to give.
    element.set_width(0);
    png.filter(|_| is_whole)
}
