//! `Language.dat`: the interface's text in another language.

use std::ops::RangeInclusive;

use super::FormatError;

const MENU_ENTRIES: RangeInclusive<usize> = 1..=73;
const ABOUT_ENTRIES: RangeInclusive<usize> = 227..=240;
/// How the first entry begins: it is the heading of the first menu.
const SIGNATURE: &str = "00,--,--,";
/// A menu entry's label follows this many commas.
const MENU_PLACE_FIELDS: usize = 3;

/// Texts that are known only by their position in the file. The default has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LanguagePack {
    entries: Vec<String>,
}

impl LanguagePack {
    /// Reads a pack that has been decoded already. The file does not name its code page.
    ///
    /// # Errors
    /// If it does not begin with the main menu.
    pub fn parse(text: &str) -> Result<Self, FormatError> {
        let lines = text.trim_start_matches('\u{feff}').lines();
        let mut lines = lines
            .filter(|line| !line.is_empty() && !line.starts_with('#'))
            .peekable();
        if !lines
            .peek()
            .is_some_and(|first| first.starts_with(SIGNATURE))
        {
            return Err(FormatError::NotLanguage);
        }
        let entries = (1..=*ABOUT_ENTRIES.end()).zip(lines).map(|(number, line)| {
            let line = line.replace("\\t", "\t").replace("\\n", "\n");
            if MENU_ENTRIES.contains(&number) {
                menu_label(&line).to_owned()
            } else {
                line
            }
        });
        Ok(Self {
            entries: entries.collect(),
        })
    }

    /// The entry with that number, counted from 1. Of a menu entry it gives the label alone.
    pub fn entry(&self, number: usize) -> Option<&str> {
        self.entries.get(number.checked_sub(1)?).map(String::as_str)
    }

    /// The note in the About box.
    pub fn about(&self) -> String {
        ABOUT_ENTRIES
            .filter_map(|number| self.entry(number))
            .collect()
    }
}

/// What stands between an item's place in the menu and the caption of its shortcut.
fn menu_label(entry: &str) -> &str {
    let label = entry
        .splitn(MENU_PLACE_FIELDS + 1, ',')
        .last()
        .unwrap_or(entry);
    label.split('\t').next().unwrap_or(label)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_are_counted_past_comments_and_empty_lines() {
        let mut text =
            "\u{feff}# menus\r\n00,--,--,&Spiel\r\n\r\n00,00,--,Neu, bitte\\tF2\n".to_owned();
        text += &"00,01,--,x\r\n".repeat(71);
        text += " a,b,c,d\\n\\e \r\n";
        let pack = LanguagePack::parse(&text).unwrap();
        let entries = [0, 1, 2, 74, 75].map(|number| pack.entry(number));
        assert_eq!(
            entries,
            [
                None,
                Some("&Spiel"),
                Some("Neu, bitte"),
                Some(" a,b,c,d\n\\e "),
                None
            ]
        );
    }

    #[test]
    fn the_about_note_joins_its_entries() {
        let text = "00,--,--,x\n".repeat(226) + "One, \ntwo.\\n\n";
        assert_eq!(LanguagePack::parse(&text).unwrap().about(), "One, two.\n");
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "# only a comment", "<html>"] {
            assert_eq!(LanguagePack::parse(text), Err(FormatError::NotLanguage));
        }
    }
}
