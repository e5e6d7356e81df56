//! Gives the pages' link previews a full address for their picture. Most chats and social sites
//! ignore a relative one.

use std::fs;
use std::path::Path;

use anyhow::Result;
use walkdir::WalkDir;

use crate::setting::web_address;

/// The picture's path in the site.
pub const PICTURE: &str = "preview.png";
const SETTING: &str = "LASERTANK_URL";

/// Changes nothing unless the publisher has said where the site will be.
pub fn use_site_address(site: &Path) -> Result<()> {
    let Some(address) = web_address(SETTING)? else {
        return Ok(());
    };
    for entry in WalkDir::new(site) {
        let path = entry?.into_path();
        if path.ends_with("index.html") {
            fs::write(&path, with_picture(&fs::read_to_string(&path)?, &address))?;
        }
    }
    Ok(())
}

fn with_picture(page: &str, site: &str) -> String {
    let content = |address: &str| format!("content=\"{address}\"");
    let picture = format!("{}/{PICTURE}", site.trim_end_matches('/'));
    page.replace(&content(PICTURE), &content(&picture))
}

#[test]
fn each_page_gets_the_pictures_full_address() {
    for page in [
        "index.html",
        "www/workshop/index.html",
        "www/embed/index.html",
    ] {
        let html = fs::read_to_string(format!("../../{page}")).unwrap();
        for site in ["https://example.org/game", "https://example.org/game/"] {
            let tag = r#"og:image" content="https://example.org/game/preview.png""#;
            assert!(with_picture(&html, site).contains(tag), "{page}");
        }
    }
}
