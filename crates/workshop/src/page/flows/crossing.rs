//! Coming from the classic page, and going back.

use lasertank_shell::boxes;
use lasertank_shell::storage::crossing;
use lasertank_store::handover::Handover;

use super::autosave::store_place;
use super::levels;
use crate::page::app::App;
use crate::page::model::PanelPage;
use crate::page::model::draft::Draft;
use crate::page::model::source::Original;

/// Shows the level and the position that the classic page has sent.
pub async fn arrive(app: &'static App, handover: Handover) {
    let original = in_collection(&handover).await;
    let original = original.unwrap_or_else(|| Original::handed_over(&handover.level));
    levels::show(app, Draft::new(original, None), handover.is_editing).await;
    if handover.is_editing {
        levels::open_other_draft(app).await;
    }
    if let Some(game) = handover.game.filter(|_| !handover.is_editing) {
        app.change(|model| model.panel_page = PanelPage::Keys);
        app.play(|play| play.take_up(&game));
    }
    store_place(app);
}

async fn in_collection(handover: &Handover) -> Option<Original> {
    let (_, number) = handover.place.as_ref()?;
    let collection = crossing::collection_of(handover).await?;
    let number = collection.number_of(*number, &handover.level)?;
    Original::in_collection(&collection, number.index())
}

/// Opens the classic page, at the position reached if the level is one of its own.
pub async fn go_back(app: &'static App) {
    let handover = app.model().handover();
    if let Err(obstacles) = &handover {
        let text = format!(
            "The classic game cannot take this level as it is now.\n{obstacles}\nYour changes stay in the Workshop."
        );
        if !boxes::confirm("Back to Classic", &text, "&Go Without Them").await {
            return;
        }
    }
    let with_draft = |handover: Handover| Handover {
        draft: app.quietly(|model| model.draft_within(&handover.level)),
        ..handover
    };
    crossing::to_classic(handover.ok().flatten().map(with_draft)).await;
}
