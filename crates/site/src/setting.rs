//! The addresses that a publisher gives the build.

use std::env::{self, VarError};

use anyhow::{Context, Result, ensure};

/// The address in an environment variable, unless that is absent or empty. It is safe in an
/// HTML attribute.
pub fn web_address(name: &str) -> Result<Option<String>> {
    let address = match env::var(name) {
        Err(VarError::NotPresent) => return Ok(None),
        Ok(address) if address.is_empty() => return Ok(None),
        address => address.with_context(|| name.to_owned())?,
    };
    ensure!(
        is_plain_address(&address),
        "{name} must be a web address with no ? or #, such as https://example.org/lasertank/"
    );
    Ok(Some(address))
}

fn is_plain_address(text: &str) -> bool {
    let rest = (text.strip_prefix("https://")).or(text.strip_prefix("http://"));
    let is_out_of_place = |it: char| it.is_whitespace() || "\"<>?#&".contains(it);
    rest.is_some_and(|it| it.starts_with(|first| first != '/') && !it.contains(is_out_of_place))
}

#[test]
fn only_a_whole_address_without_markup_or_query_is_taken() {
    assert!(is_plain_address("https://example.org/games/"));
    assert!(is_plain_address("http://example.org"));
    for other in [
        "example.org",
        "https://",
        "https:///a",
        "https://a/?b",
        "https://a/\"b",
    ] {
        assert!(!is_plain_address(other), "{other}");
    }
}
