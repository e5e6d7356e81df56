//! The Workshop's page, made of the shell's parts. Each layer uses only those after it:
//!
//! 1. this start-up
//! 2. `view`, `input` and `clock`
//! 3. `commands`
//! 4. `flows`, which alone use the store
//! 5. `dialogs`, `controls`, `workers`, `link` and `address`
//! 6. `app`, with its `screen` and `camera`
//! 7. `model`

mod address;
mod app;
mod camera;
mod clock;
mod commands;
mod controls;
mod dialogs;
mod flows;
mod input;
mod link;
mod model;
mod screen;
mod view;
mod workers;

use lasertank_shell::storage::{self, notices};
use lasertank_shell::view::always_on;
use lasertank_shell::{aim, files::on_drop, host};

use app::App;
use commands::Command;

/// Builds the page and starts it.
pub async fn start() {
    aim::guard();
    let app = App::new(flows::autosave::store_changes);
    flows::visit::begin(app).await;
    flows::link::follow(app).await;
    storage::watch().on_notify(move || flows::levels::check_save(app));
    for event in ["focus", "visibilitychange"] {
        always_on(&gloo::utils::window(), event, move |_| {
            app.run(flows::visit::catch_up(app));
        });
    }
    (app.picker).on_choice(move |picked| flows::files::arrived(app, picked));
    on_drop(move |dropped| flows::files::arrived(app, dropped));
    app.change(|model| model.browser.is_open = address::query().is_some());
    app.run(flows::browsing::follow_address(app));
    always_on(&gloo::utils::window(), "popstate", move |_| {
        lasertank_shell::dialog::dismiss();
        app.run(flows::browsing::follow_address(app));
        app.run(flows::link::follow(app));
    });
    let notices = notices::bar(
        move || view::command_button(app, Command::BackUp, "Back Up Everything"),
        move || vec![view::command_button(app, Command::Export, "Export Level")],
    );
    view::mount(app, notices);
    input::keys::listen(app);
    clock::start(app);
    if !app.model().browser.is_open {
        app.run(flows::visit::read_standing(app));
    }
    wasm_bindgen_futures::spawn_local(async move {
        storage::recordings::catch_up().await;
        app.run(flows::games::read_again(app));
    });
    host::install();
    app.speaker.load();
}
