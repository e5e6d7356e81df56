//! The Workshop's page, made of the shell's parts.

mod app;
mod camera;
mod clock;
mod commands;
mod dialogs;
mod files;
mod keys;
mod model;
mod pointer;
mod progress;
mod screen;
mod shelf;
mod view;

use lasertank::rules::Sound;
use lasertank_shell::storage::Store;
use lasertank_shell::{files::on_drop, host};

use app::App;

/// Builds the page and starts it.
pub async fn start() {
    let app = App::new(Store::open("lasertank-workshop").await);
    shelf::restore(app).await;
    if let Ok(Some(stillness)) =
        gloo::utils::window().match_media("(prefers-reduced-motion: reduce)")
    {
        app.change(|model| model.prefers_stillness = stillness.matches());
    }
    app.store.on_failure(move || app.watch.notify());
    app.picker
        .on_choice(move |picked| files::picked(app, picked));
    on_drop(move |dropped| app.run(files::open(app, dropped)));
    view::mount(app);
    keys::listen(app);
    clock::start(app);
    host::install();
    for sound in Sound::ALL {
        app.speaker.load_built_in(sound).await;
    }
}
