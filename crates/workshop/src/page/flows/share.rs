//! Sharing the open level and its game.

use crate::page::app::App;
use crate::page::dialogs::share::{self, Links, Offer};
use crate::page::link;

/// Offers the level and the game as they stand now.
pub async fn show(app: &'static App) {
    let offer = {
        let model = app.model();
        let links = |with_game| Links {
            workshop: link::to_workshop(&model, with_game).map_err(|it| it.to_string()),
            embed: link::to_embed(&model, with_game).map_err(|it| it.to_string()),
        };
        Offer {
            level: model.level().clone(),
            file_stem: model.file_stem(),
            art: app.screen.borrow().art.clone(),
            position: model.play.tape.game().clone(),
            gif_keys: model.keys_to_share().to_vec(),
            without_game: links(false),
            with_game: (!model.keys_to_share().is_empty()).then(|| links(true)),
        }
    };
    share::show(offer).await;
}
