//! Gives the pages' link previews a full address for their picture. Most chats and social sites
//! ignore a relative one.

use std::env::{self, VarError};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

/// The picture's path in the site.
pub const PICTURE: &str = "preview.png";
const SETTING: &str = "LASERTANK_URL";

/// Changes nothing unless the publisher has said where the site will be.
pub fn use_site_address(site: &Path) -> Result<()> {
    let address = match env::var(SETTING) {
        Err(VarError::NotPresent) => return Ok(()),
        Ok(address) if address.is_empty() => return Ok(()),
        address => address.context(SETTING)?,
    };
    let picture = picture_address(&address)?;
    for entry in WalkDir::new(site) {
        let path = entry?.into_path();
        if path.ends_with("index.html") {
            fs::write(&path, with_picture(&fs::read_to_string(&path)?, &picture))?;
        }
    }
    Ok(())
}

fn picture_address(site: &str) -> Result<String> {
    let rest = site
        .strip_prefix("https://")
        .or(site.strip_prefix("http://"));
    let is_out_of_place = |it: char| it.is_whitespace() || "\"<>?#&".contains(it);
    ensure!(
        rest.is_some_and(|it| it.starts_with(|first| first != '/') && !it.contains(is_out_of_place)),
        "{SETTING} must be the address of the site's folder, such as https://example.org/lasertank/"
    );
    Ok(format!("{}/{PICTURE}", site.trim_end_matches('/')))
}

fn with_picture(page: &str, picture: &str) -> String {
    let content = |address: &str| format!("content=\"{address}\"");
    page.replace(&content(PICTURE), &content(picture))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_page_gets_the_full_address_of_the_picture() {
        let tag = r#"<meta property="og:image" content="https://example.org/tank/preview.png">"#;
        for site in ["https://example.org/tank", "https://example.org/tank/"] {
            let picture = picture_address(site).unwrap();
            for page in [
                include_str!("../../../index.html"),
                include_str!("../../../www/workshop/index.html"),
            ] {
                assert!(with_picture(page, &picture).contains(tag));
            }
        }
    }

    #[test]
    fn what_is_not_the_address_of_a_folder_is_refused() {
        for site in [
            "example.org",
            "https://",
            "https://a.org/?b",
            "http://a.org/\"b",
        ] {
            assert!(picture_address(site).is_err(), "{site}");
        }
    }
}
