//! Show Solution, for the built-in levels.

use std::rc::Rc;

use lasertank::session::{Playback, Speed};
use lasertank_shell::boxes;

use crate::app::App;
use crate::dialogs;
use crate::model::{Model, solution_of};

/// Plays the level's solution slowly, and then returns to the player's own attempt.
pub async fn show(app: &'static App) {
    let Some(keys) = app.with_play(|play| solution_of(&play.level)).flatten() else {
        let text = "This level has been changed or added here, so it has no built-in solution.";
        return boxes::message("Show Solution", text).await;
    };
    let usual_speed = app.change(|model| std::mem::replace(&mut model.playback_speed, Speed::Slow));
    let rewind = Rc::new(move || {
        app.change(|model| model.watch_solution(keys.clone(), model.playback_speed));
    });
    rewind();
    app.change_play(|play| play.playback.iter_mut().for_each(Playback::play_or_pause));
    dialogs::playback::control(app, rewind).await;
    app.change(|model| model.playback_speed = usual_speed);
    app.change(Model::stop_watching_solution);
}
