//! Links to the open level, as whole addresses.

use lasertank::formats::link::Fragment;
use lasertank_shell::link::site;

use super::address::PAGE;
use super::model::Model;
pub use super::model::link::NoLink;

/// The link that opens the level in the Workshop, with the game so far if that is wanted and has
/// any keys.
pub fn to_workshop(model: &Model, with_game: bool) -> Result<String, NoLink> {
    Ok(address(PAGE, &model.fragment(with_game)?))
}

/// The same for the embed, which takes only classic levels.
pub fn to_embed(model: &Model, with_game: bool) -> Result<String, NoLink> {
    Ok(address("embed/", &model.classic_fragment(with_game)?))
}

fn address(page: &str, fragment: &Fragment) -> String {
    format!("{}{page}{fragment}", site())
}
