//! What a link's parameters mean for the embed.

use lasertank::formats::{Collection, Level, LevelNumber, Recording};

/// The level that a recording plays, or else the one `asked` for, or else the first.
pub fn level<'a>(
    levels: &'a Collection,
    asked: Option<&str>,
    recording: Option<&Recording>,
) -> Result<&'a Level, String> {
    if let Some(recording) = recording {
        let only = (levels.len() == 1).then_some(LevelNumber::FIRST);
        let found = levels.find(recording).or(only);
        return found.and_then(|number| levels.get(number)).ok_or_else(|| {
            let name = &recording.level_name;
            format!("The recording is of the level \"{name}\", which the link does not bring.")
        });
    }
    let asked = asked.unwrap_or("1");
    let found = asked.trim().parse().ok();
    found.and_then(|number| levels.get(number)).ok_or_else(|| {
        let last = levels.last_number();
        format!("There is no level {asked}. The levels are 1 to {last}.")
    })
}

/// Whether the value of `autoplay` or `loop` turns it on, as none at all does.
pub fn means_yes(value: &str) -> bool {
    !matches!(value, "0" | "false" | "no" | "off")
}

#[cfg(test)]
mod tests {
    use lasertank::formats::Text;

    use super::*;

    fn named(name: &str) -> Level {
        let mut level = Level::default();
        level.name = Text::new(name).unwrap();
        level
    }

    fn recording_of(name: &str) -> Recording {
        Recording::new(LevelNumber::FIRST, &named(name), Text::default(), vec![])
    }

    #[test]
    fn a_recording_decides_the_level_and_a_number_only_without_one() {
        let mut levels = Collection::new(named("One"));
        let renamed = level(&levels, None, Some(&recording_of("Draft")));
        assert_eq!(renamed, Ok(&named("One")));
        levels.push(named("Two")).unwrap();
        assert_eq!(level(&levels, None, None), Ok(&named("One")));
        assert_eq!(level(&levels, Some(" 2"), None), Ok(&named("Two")));
        let recorded = level(&levels, Some("1"), Some(&recording_of("Two")));
        assert_eq!(recorded, Ok(&named("Two")));
        let stray = level(&levels, None, Some(&recording_of("Three")));
        assert!(stray.unwrap_err().contains("\"Three\""));
        for asked in ["3", "0", "x"] {
            let reason = format!("There is no level {asked}. The levels are 1 to 2.");
            assert_eq!(level(&levels, Some(asked), None), Err(reason));
        }
    }

    #[test]
    fn a_switch_is_on_unless_its_value_says_no() {
        let values = ["", "1", "true", "0", "false"];
        assert_eq!(values.map(means_yes), [true, true, true, false, false]);
    }
}
