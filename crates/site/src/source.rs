//! Puts the link to the source, which the licence asks for, into the help of both pages.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::setting::web_address;

const SETTING: &str = "LASERTANK_SOURCE";
const HELP_FILES: [&str; 2] = ["help.html", "workshop/help.html"];
const PLACE: &str = "<!-- link to the source -->";

/// Changes nothing unless the publisher has said where the source is.
pub fn link_to_source(site: &Path) -> Result<()> {
    let Some(address) = web_address(SETTING)? else {
        return Ok(());
    };
    for file in HELP_FILES.map(|name| site.join(name)) {
        fs::write(&file, with_link(&fs::read_to_string(&file)?, &address)?)?;
    }
    Ok(())
}

fn with_link(help: &str, address: &str) -> Result<String> {
    ensure!(help.contains(PLACE), "a help file lacks {PLACE}");
    let link = format!("<a href=\"{address}\" target=\"_blank\">Get the source code.</a>");
    Ok(help.replace(PLACE, &link))
}

#[test]
fn both_help_files_take_the_link() {
    for name in HELP_FILES {
        let help = fs::read_to_string(format!("../../www/{name}")).unwrap();
        let linked = with_link(&help, "https://example.org/code").unwrap();
        assert!(linked.contains("<a href=\"https://example.org/code\""));
    }
}
