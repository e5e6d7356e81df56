//! The Workshop's page, made of the shell's parts.
//!
//! `model` is its state. `commands`, `keys` and `pointer` change that, `view`, `screen` and
//! `dialogs` show it, and `clock` drives it. `shelf`, `drafts`, `progress`, `wins`, `place` and
//! `options` each keep one kind of thing in the browser, and `files` moves them to and from disk.

mod app;
mod camera;
mod clock;
mod commands;
mod dialogs;
mod drafts;
mod files;
mod keys;
mod model;
mod options;
mod place;
mod pointer;
mod progress;
mod screen;
mod shelf;
mod slot;
mod view;
mod wins;

use lasertank::rules::Sound;
use lasertank_shell::storage::Store;
use lasertank_shell::{files::on_drop, host};

use app::App;

/// Builds the page and starts it.
pub async fn start() {
    let app = App::new(Store::open("lasertank-workshop").await);
    options::restore(app).await;
    wins::load_solved(app).await;
    place::restore(app).await;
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
