//! Copy Link.

use lasertank_shell::boxes;
use lasertank_shell::fetch::Address;
use lasertank_shell::link::{Link, query_of, site};

use crate::app::App;
use crate::dialogs::share::{self, Offer};
use crate::model::{Extra, LinkParts};

/// Shows the link to the level on screen, and copies it.
pub async fn copy_link(app: &'static App) {
    let level = app.model().level_to_share();
    let Some(level) = boxes::or_report("No link can hold this level", level).await else {
        return;
    };
    let offer = {
        let model = app.model();
        let link = |extra| model.link_to(&level, extra).map(whole_address);
        let is_at_links_level = model.link_level.as_ref() == Some(&level);
        let recording = recording_of(&app.link()).filter(|_| is_at_links_level);
        Offer {
            level: link(Extra::Nothing),
            with_game: model.game_to_share(&level).map(Extra::Recording).map(link),
            with_recording: recording.map(link),
            lacks_graphics: model.has_private_graphics(),
        }
    };
    share::show(offer).await;
}

fn recording_of(link: &Link) -> Option<Extra> {
    let held = link.fragment.recording().ok()?.map(Extra::Recording);
    let address = || Address::parse(link.recording.as_ref()?).ok();
    held.or_else(|| Some(Extra::Address(address()?.href())))
}

fn whole_address(link: LinkParts) -> String {
    let parameters = link.parameters.iter();
    let query = query_of(parameters.map(|(name, value)| (*name, value.as_str())));
    format!("{}{query}{}", site(), link.fragment)
}
