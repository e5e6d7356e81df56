//! Levels and recordings inside links.

use lasertank::formats::link::{Fragment, LinkError, pack, unpack};
use lasertank::formats::{Collection, FormatError, Level, LevelNumber, Recording, Text};
use lasertank::rules::Key;
use proptest::prelude::*;

fn level() -> Level {
    let file = include_bytes!("data/written-by-original/sample.lvl");
    Level::from_bytes(file.first_chunk().unwrap())
}

fn recording() -> Recording {
    let keys = [38, 38, 32, 39, 39].map(Key::from_code).to_vec();
    Recording::new(LevelNumber::FIRST, &level(), Text::default(), keys)
}

fn link() -> String {
    let fragment = Fragment::of_level(&level()).with_recording(&recording());
    fragment.unwrap().to_string()
}

fn read(text: &str) -> Result<(Option<Collection>, Option<Recording>), LinkError> {
    let fragment = Fragment::parse(text);
    Ok((fragment.levels()?, fragment.recording()?))
}

#[test]
fn data_from_zlib_reads() {
    assert_eq!(unpack("80ksTi0KSczLBgA", 9).unwrap(), b"LaserTank");
}

#[test]
fn a_pasted_link_reads_like_a_clean_one() {
    let link = link();
    let encoded = String::from_iter(link.bytes().map(|byte| format!("%{byte:02x}")));
    let mut pasted = vec![
        link[1..].to_string(),
        encoded,
        link.replace('&', "&amp;"),
        link.replace('&', "==&") + "=",
        link.replace('&', "%3D&") + "%3D%3D",
        link.replace('_', "\\_"),
        link.replace('-', "+").replace('_', "/"),
        format!("{}\r\n{}%20{}", &link[..20], &link[20..40], &link[40..]),
        format!("{link}&utm_source=chat"),
    ];
    for end in [".", ").", ",", "!", ">", "_", "__", "--", "%22", "”", "&"] {
        pasted.push(format!("{link}{end}"));
    }
    for text in pasted {
        let whole = (Some(Collection::new(level())), Some(recording()));
        assert_eq!(read(&text), Ok(whole), "{text}");
    }
}

#[test]
fn a_link_cut_off_anywhere_says_so() {
    let link = link();
    let level_end = link.find('&').unwrap();
    for length in "#lvl".len()..link.len() {
        for end in ["", "...", "…"] {
            let is_whole_level = (level_end..=level_end + 1).contains(&length);
            let expected = match is_whole_level {
                true => Ok((Some(Collection::new(level())), None)),
                false => Err(LinkError::CutOff),
            };
            let text = [&link[..length], end].concat();
            assert_eq!(read(&text), expected, "{text}");
        }
    }
}

#[test]
fn a_link_with_a_gap_or_no_deflated_data_is_damaged() {
    let link = link();
    let shortened = format!("{}...{}", &link[..20], &link[40..]);
    assert_eq!(read(&shortened), Err(LinkError::Damaged));
    assert_eq!(read("#lvl=________"), Err(LinkError::Damaged));
}

#[test]
fn a_file_of_another_kind_is_named() {
    let error = read(&format!("#lvl={}", pack(b"<html>"))).unwrap_err();
    assert!(matches!(
        error,
        LinkError::File(FormatError::WrongKind { .. })
    ));
}

#[test]
fn a_file_past_its_limit_is_refused() {
    let data = pack(&vec![0; Recording::MAX_BYTES + 1]);
    assert_eq!(read(&format!("#lpb={data}")), Err(LinkError::TooLarge));
}

#[test]
fn other_fragments_hold_nothing() {
    for text in ["", "#", "#top", "#lvls=1", "#l"] {
        assert!(!Fragment::parse(text).has_classic_files());
        assert_eq!(read(text), Ok((None, None)));
    }
}

proptest! {
    #[test]
    fn a_file_unpacks_up_to_the_limit_exactly(file in prop::collection::vec(0..4u8, 1..2000)) {
        let data = pack(&file);
        prop_assert_eq!(unpack(&data, file.len() - 1), Err(LinkError::TooLarge));
        prop_assert_eq!(unpack(&data, file.len()), Ok(file));
    }
}
