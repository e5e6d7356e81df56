//! Labels as Windows writes them, where `&` marks the access key.

use crate::view::{El, el, span};

/// The label as it is read, without the mark.
pub fn plain(label: &str) -> String {
    let (before, key, after) = split(label);
    [before, key, after].concat().trim().to_owned()
}

/// The text before the access key, the key, and the text after it.
fn split(label: &str) -> (&str, &str, &str) {
    let Some((before, marked)) = label.split_once('&') else {
        return (label, "", "");
    };
    // Slicing that can panic would bring 3 kB of Unicode tables for its message.
    let key_bytes = marked.chars().next().map_or(0, char::len_utf8);
    let (key, after) = marked.split_at_checked(key_bytes).unwrap_or_default();
    (before, key, after)
}

impl El {
    /// Appends a label with its access key underlined, and lets that key press this element.
    pub(crate) fn labelled(self, label: &str) -> Self {
        let (before, key, after) = split(label);
        self.attr("aria-label", &plain(label))
            .attr_if(!key.is_empty(), "data-access", &key.to_ascii_lowercase())
            .child(
                span("label", before)
                    .child(el("u", "").text(key))
                    .text(after),
            )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mark_goes_and_the_key_stays() {
        assert_eq!(split("S&ave"), ("S", "a", "ve"));
        assert_eq!(split("&Éditeur"), ("", "É", "diteur"));
        assert_eq!(
            ["&User Graphics ", "Undo", "Odd&"].map(plain),
            ["User Graphics", "Undo", "Odd"]
        );
    }
}
