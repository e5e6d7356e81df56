//! What the Share dialog offers and says.

use lasertank::draw::gif::Gif;
use lasertank::rules::Key;

use super::Model;

/// Room for the board at 30 pixels a cell, and the embed's bar.
const EMBED_SIZE: &str = r#"width="480" height="528""#;

impl Model {
    /// The game so far or, at the level's start, the game that waits on the tape.
    pub fn keys_to_share(&self) -> &[Key] {
        match self.play.played_keys() {
            [] => self.play.tape.keys(),
            played => played,
        }
    }
}

/// The HTML that shows the embed at `address` in another page. With `loops`, it plays by itself.
pub fn embed_html(address: &str, level_name: &str, loops: bool) -> String {
    let address = match loops {
        true => address.replacen('#', "?autoplay&loop#", 1),
        false => address.into(),
    };
    let title = match level_name.trim() {
        "" => "LaserTank".into(),
        name => format!("LaserTank: {name}"),
    };
    let [address, title] = [address, title].map(|text| escape(&text));
    let style = "border: 0; max-width: 100%";
    format!(
        r#"<iframe src="{address}" title="{title}" {EMBED_SIZE} loading="lazy" style="{style}"></iframe>"#
    )
}

fn escape(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('"', "&quot;");
    text.replace('<', "&lt;").replace('>', "&gt;")
}

/// How large a GIF is, and what it leaves out.
pub fn describe(gif: &Gif) -> String {
    let mut text = format!("The GIF is {} kB.", gif.bytes.len().div_ceil(1000));
    if !gif.has_animated_sprites {
        text += " Water, belts and flags stand still, to keep it small.";
    }
    match gif.cut {
        Some(cut) => format!("{text} {cut}"),
        None => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ADDRESS: &str = "https://example.org/embed/#lvl=a&lpb=b";

    #[test]
    fn a_levels_name_stays_text_in_the_embeds_html() {
        let html = embed_html(ADDRESS, r#""><b>Q & A"#, false);
        let start = r#"<iframe src="https://example.org/embed/#lvl=a&amp;lpb=b" title="#;
        let title = r#""LaserTank: &quot;&gt;&lt;b&gt;Q &amp; A" "#;
        assert!(html.starts_with(&format!("{start}{title}")), "{html}");
    }

    #[test]
    fn a_loop_is_asked_for_before_the_fragment() {
        let html = embed_html(ADDRESS, "", true);
        assert!(html.contains("/embed/?autoplay&amp;loop#lvl=a"), "{html}");
    }
}
