//! Rewrites the style sheets for the oldest supported browsers: no nesting, and prefixes added.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use lightningcss::stylesheet::{MinifyOptions, ParserOptions, PrinterOptions, StyleSheet};
use lightningcss::targets::{Browsers, Targets};
use walkdir::WalkDir;

/// Lowers every `.css` file of the site, and the `<style>` elements of every page.
pub fn lower_site(site: &Path) -> Result<()> {
    for entry in WalkDir::new(site) {
        let path = entry?.into_path();
        let rewrite = match path.extension().and_then(|extension| extension.to_str()) {
            Some("css") => lower,
            Some("html") => lower_page,
            _ => continue,
        };
        let lowered = rewrite(&fs::read_to_string(&path)?)
            .with_context(|| format!("in the styles of {}", path.display()))?;
        fs::write(path, lowered)?;
    }
    Ok(())
}

fn lower_page(mut html: &str) -> Result<String> {
    let mut page = String::new();
    while let Some((before, after)) = html.split_once("</style>") {
        let tag = before.rfind("<style").context("a style has no start")?;
        let start = tag + before[tag..].find('>').context("a tag has no end")? + 1;
        page.extend([&before[..start], &lower(&before[start..])?, "</style>"]);
        html = after;
    }
    Ok(page + html)
}

fn lower(css: &str) -> Result<String> {
    let version = |major: u32, minor: u32| Some(major << 16 | minor << 8);
    let targets = Targets::from(Browsers {
        safari: version(16, 4),
        ios_saf: version(16, 4),
        chrome: version(111, 0),
        firefox: version(121, 0),
        ..Browsers::default()
    });
    let mut sheet =
        StyleSheet::parse(css, ParserOptions::default()).map_err(|error| anyhow!("{error}"))?;
    // This is the step that adds the prefixes.
    sheet.minify(MinifyOptions {
        targets,
        ..MinifyOptions::default()
    })?;
    let printed = sheet.to_css(PrinterOptions {
        targets,
        minify: true,
        ..PrinterOptions::default()
    })?;
    Ok(printed.code)
}

#[cfg(test)]
mod tests {
    use lightningcss::rules::{CssRule, CssRuleList};

    use super::*;

    fn is_flat(rules: &CssRuleList) -> bool {
        rules.0.iter().all(|rule| match rule {
            CssRule::Style(style) => style.rules.0.is_empty(),
            CssRule::Media(media) => is_flat(&media.rules),
            CssRule::Supports(supports) => is_flat(&supports.rules),
            _ => true,
        })
    }

    #[test]
    fn no_sheet_is_left_with_nesting_or_an_unprefixed_user_select() {
        let mut prefixed = 0;
        for entry in WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../www")) {
            let path = entry.unwrap().into_path();
            if path.extension().is_some_and(|extension| extension == "css") {
                let css = lower(&fs::read_to_string(&path).unwrap()).unwrap();
                let sheet = StyleSheet::parse(&css, ParserOptions::default()).unwrap();
                assert!(is_flat(&sheet.rules) && !css.contains('&'), "{path:?}");
                for rule in css.split('}').filter(|rule| rule.contains("user-select")) {
                    assert!(rule.contains("-webkit-user-select"), "{path:?}: {rule}");
                    prefixed += 1;
                }
            }
        }
        assert!(prefixed > 0);
    }

    #[test]
    fn only_the_styles_of_a_page_change() {
        let page = "<style>a { b { top: 0 } }</style> <p>a { }</p><style media=print>i { top: 0 }</style>.";
        assert_eq!(
            lower_page(page).unwrap(),
            "<style>a b{top:0}</style> <p>a { }</p><style media=print>i{top:0}</style>."
        );
    }
}
