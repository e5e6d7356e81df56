//! Other people's text in a terminal or a file name.

/// Whether a character steers what shows it: a control character, a line or paragraph separator,
/// or a mark that changes the direction of writing.
pub fn is_steering(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
        )
}

/// Whether some system forbids a character in a file's name, or it could disguise that name.
pub fn is_forbidden_in_file_names(character: char) -> bool {
    is_steering(character) || r#"/\:*?"<>|"#.contains(character)
}

/// A name that is one plain file on any system: each forbidden character becomes `_`.
pub fn harmless_file_name(name: &str) -> String {
    name.replace(is_forbidden_in_file_names, "_")
}
