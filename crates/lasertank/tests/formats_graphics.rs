//! Graphics sets, on pictures made here.

use image::{ExtendedColorType, codecs::bmp::BmpEncoder};
use lasertank::formats::*;
use proptest::prelude::*;

const WIDTH_FIELD: usize = 18;
const HEIGHT_FIELD: usize = 22;
const SIGNATURE_FIELD: usize = 315;
const MASK_OFFSET_FIELD: usize = 320;

/// A picture in which each pixel's colour tells its place.
fn bmp(width: u32, height: u32, colours: ExtendedColorType) -> Vec<u8> {
    let channels = usize::from(colours.channel_count());
    let mut pixels = Vec::new();
    for y in 0..height {
        for x in 0..width {
            pixels.extend(&[x as u8, (x >> 8) as u8, y as u8, 0][..channels]);
        }
    }
    let mut file = Vec::new();
    BmpEncoder::new(&mut file)
        .encode(&pixels, width, height, colours)
        .unwrap();
    file
}

fn plain() -> Vec<u8> {
    bmp(320, 192, ExtendedColorType::L8)
}

fn ltg() -> Vec<u8> {
    let mut set = GraphicsSet::from_bitmaps(&plain(), &plain()).unwrap();
    set.name = Text::new("Café").unwrap();
    set.to_bytes()
}

fn patched(mut file: Vec<u8>, offset: usize, value: u32) -> Vec<u8> {
    file[offset..][..4].copy_from_slice(&value.to_le_bytes());
    file
}

#[test]
fn a_set_survives_writing_and_reading() {
    let file = [ltg(), b"spare".to_vec()].concat();
    let set = GraphicsSet::read(&file).unwrap();
    assert_eq!(set.name.to_string(), "Café");
    assert_eq!(set.sheet_bmp(), plain());
    assert_eq!(set.to_bytes(), file);
}

#[test]
fn larger_pictures_are_cropped_to_the_top_left_and_alpha_is_ignored() {
    let sheet = bmp(321, 194, ExtendedColorType::Rgb8);
    let mask = bmp(372, 227, ExtendedColorType::Rgba8);
    let set = GraphicsSet::from_bitmaps(&sheet, &mask).unwrap();
    let row = |y| (0..320_u16).map(move |x| [x as u8, (x >> 8) as u8, y]);
    let expected: Vec<_> = (0..192).flat_map(row).collect();
    assert!(set.sheet() == expected && set.mask() == expected);
}

#[test]
fn a_bad_picture_is_named_with_its_cause() {
    let huge = patched(patched(plain(), WIDTH_FIELD, 60_000), HEIGHT_FIELD, 60_000);
    let cases = [
        (b"GIF89a".to_vec(), BitmapError::NotBmp),
        (plain()[..9000].to_vec(), BitmapError::Damaged),
        (
            bmp(319, 192, ExtendedColorType::L8),
            BitmapError::TooSmall {
                width: 319,
                height: 192,
            },
        ),
        (
            bmp(320, 191, ExtendedColorType::L8),
            BitmapError::TooSmall {
                width: 320,
                height: 191,
            },
        ),
        (
            huge,
            BitmapError::TooLarge {
                width: 60_000,
                height: 60_000,
            },
        ),
    ];
    for (bad, cause) in cases {
        let error = |picture| Some(FormatError::Bitmap { picture, cause });
        assert_eq!(
            GraphicsSet::from_bitmaps(&bad, &plain()).err(),
            error(Picture::Sheet)
        );
        assert_eq!(
            GraphicsSet::from_bitmaps(&plain(), &bad).err(),
            error(Picture::Mask)
        );
    }
}

#[test]
fn a_bad_header_or_size_is_refused() {
    let error = |file: Vec<u8>| GraphicsSet::read(&file).err();
    assert_eq!(
        error(patched(ltg(), SIGNATURE_FIELD, 0)),
        Some(FormatError::NotGraphics)
    );
    for offset in [0, 323, ltg().len() as u32 + 1, u32::MAX] {
        let file = patched(ltg(), MASK_OFFSET_FIELD, offset);
        assert_eq!(error(file), Some(FormatError::MaskOutsideFile));
    }
    let mut padded = ltg();
    padded.resize(GraphicsSet::MAX_BYTES + 1, 0);
    assert_eq!(error(padded), Some(FormatError::TooLarge { megabytes: 16 }));
}

#[test]
fn a_set_with_an_almost_blank_header_is_not_taken_for_another_file() {
    let errors = [
        (
            Collection::read(&ltg()).err(),
            "This is a graphics set, not a level file.",
        ),
        (
            Recording::read(&ltg()).err(),
            "This is a graphics set, not a recording.",
        ),
        (
            ScoreTable::read(&ltg()).err(),
            "This is a graphics set, not a score file.",
        ),
        (
            GraphicsSet::read(&plain()).err(),
            "This is a BMP picture, not a graphics set.",
        ),
    ];
    for (error, message) in errors {
        assert_eq!(error.unwrap().to_string(), message);
    }
}

proptest! {
    #![proptest_config(lasertank_corpus::seeded(128))]

    #[test]
    fn a_damaged_set_is_refused_or_whole(
        damage in prop::collection::vec((SIGNATURE_FIELD..380, prop_oneof![0..9_u8, any::<u8>()]), 0..3),
        length in 0..400_000_usize,
    ) {
        let mut file = ltg();
        for (offset, byte) in damage {
            file[offset] = byte;
        }
        file.truncate(length);
        if let Ok(set) = GraphicsSet::read(&file) {
            prop_assert_eq!([set.sheet().len(), set.mask().len()], [320 * 192; 2]);
            prop_assert!(set.to_bytes() == file);
        }
    }
}
