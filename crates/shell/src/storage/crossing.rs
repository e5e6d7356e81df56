//! Going to the other page, with the position on screen.

use std::rc::Rc;

use lasertank_store::StoreError;
use lasertank_store::collection::OpenCollection;
use lasertank_store::handover::Handover;

use super::{backup, or_notice, store, tab_notes};
use crate::boxes;
use crate::dialog::Answer;
use crate::frames::yield_to_browser;

const HANDOVER: &str = "lasertank-handover";
/// The classic page has a state for each link that a tab follows, so the way back needs the link.
const CLASSIC_QUERY: &str = "lasertank-classic-query";

/// The name of the note that holds the id of this tab's state on the classic page, when that has
/// been opened with `query`.
pub fn state_note(query: &str) -> String {
    ["lasertank-desk", query].concat()
}

/// The id of the state that [`to_classic`] returns to, if this tab has one.
pub fn classic_state() -> Option<String> {
    tab_notes::get(&state_note(
        &tab_notes::get(CLASSIC_QUERY).unwrap_or_default(),
    ))
}

/// Opens the Workshop. `query` is the query and fragment of the classic page's link.
pub async fn to_workshop(query: &str, handover: Option<Handover>) {
    tab_notes::set(CLASSIC_QUERY, query);
    go("workshop/", handover).await;
}

/// The same for the Level Browser.
pub async fn to_level_browser(query: &str) {
    tab_notes::set(CLASSIC_QUERY, query);
    go("workshop/?browse", None).await;
}

/// Opens the classic page, at the address at which this tab left it.
pub async fn to_classic(handover: Option<Handover>) {
    let query = tab_notes::get(CLASSIC_QUERY).unwrap_or_default();
    go(&["./", &query].concat(), handover).await;
}

/// Addresses are relative to the site on both pages.
async fn go(address: &str, handover: Option<Handover>) {
    // Leaving would cut off the writes that have been asked for.
    yield_to_browser().await;
    store().wait_for_earlier_work().await;
    if !may_lose_unstored_work().await {
        return;
    }
    let text = handover.map(Handover::into_text).unwrap_or_default();
    tab_notes::set(HANDOVER, &[address, " ", &text].concat());
    if !text.is_empty() && text_for(address).is_none_or(|noted| noted != text) {
        let cause = "This browser has refused to hold it while the other page loads.";
        return boxes::error("The position", cause).await;
    }
    _ = gloo::utils::window().location().set_href(address);
}

/// What the browser has refused to store is only in this page's memory.
async fn may_lose_unstored_work() -> bool {
    if store().has_unstored_work() {
        store().retry().await;
    }
    if !store().has_unstored_work() {
        return true;
    }
    let text = "This browser has not stored some of your work, and leaving this page loses it.";
    let choices = [
        ("&Stay Here", Answer::Cancel),
        ("&Back Up Everything", Answer::Other(0)),
        ("&Leave Anyway", Answer::Yes),
    ];
    let answer = boxes::ask("Not Stored", text, &choices).await;
    if answer == Answer::Other(0) {
        backup::back_up().await;
    }
    answer == Answer::Yes
}

fn text_for(address: &str) -> Option<String> {
    let note = tab_notes::get(HANDOVER)?;
    let (meant_for, text) = note.rsplit_once(' ')?;
    (meant_for == address && !text.is_empty()).then(|| text.into())
}

fn take(address: &str) -> Option<Handover> {
    let text = text_for(address);
    tab_notes::set(HANDOVER, "");
    Handover::from_text(&text?)
}

/// Whether the other page may have sent something.
pub fn is_pending() -> bool {
    tab_notes::get(HANDOVER).is_some_and(|note| !note.is_empty())
}

/// What the classic page has sent. It is given once, so a reload stays where the player then is.
pub fn take_for_workshop() -> Option<Handover> {
    take("workshop/")
}

/// The same for the classic page, opened with that `query`.
pub fn take_for_classic(query: &str) -> Option<Handover> {
    take(&["./", query].concat())
}

/// The collection that a handover's level is from, if it has one and that is still stored.
pub async fn collection_of(handover: &Handover) -> Option<Rc<OpenCollection>> {
    let (id, _) = handover.place.as_ref()?;
    match store().collection(id).await {
        Err(StoreError::Gone) => None,
        read => or_notice("The level's collection could not be read", read),
    }
}
