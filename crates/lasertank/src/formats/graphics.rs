//! `.ltg`, or `Game.BMP` with `Mask.BMP`: the sprites and their mask.

use super::bitmap::Bitmap;
use super::fields::Fields;
use super::{FileKind, FormatError, MEGABYTE, Picture, Text};

const HEADER_BYTES: usize = 324;
const SIGNATURE: [u8; 5] = *b"LTG1\0";

/// A sprite sheet and its mask, both known to decode.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GraphicsSet {
    /// Its title. Two sets may share one.
    pub name: Text<40>,
    /// Who drew it.
    pub author: Text<30>,
    /// What they say about it, with CR LF between lines.
    pub description: Text<245>,
    sheet: Bitmap,
    mask: Bitmap,
}

impl GraphicsSet {
    /// The width in pixels of the part of each picture that is used.
    pub const WIDTH: usize = 320;
    /// The height of that part.
    pub const HEIGHT: usize = 192;
    /// The longest side that a picture may have. A few bytes can claim any size.
    pub const MAX_SIDE: usize = 4096;
    /// The size of the largest file that [`read`](Self::read) takes.
    pub const MAX_BYTES: usize = 16 * MEGABYTE;

    /// Reads an LTG file.
    pub fn read(bytes: &[u8]) -> Result<Self, FormatError> {
        if !has_signature(bytes) {
            FileKind::Graphics.refuse_others(bytes)?;
        }
        FormatError::check_size(bytes.len(), Self::MAX_BYTES)?;
        let parts = bytes.split_first_chunk::<HEADER_BYTES>();
        let (header, pictures) = parts.ok_or(FormatError::cut_off(bytes, HEADER_BYTES))?;
        let mut fields = Fields::of(header);
        let (name, author, description) = (fields.text(), fields.text(), fields.text());
        if fields.bytes() != SIGNATURE {
            return Err(FormatError::NotGraphics);
        }
        let mask_offset = u32::from_le_bytes(fields.bytes()) as usize;
        let (sheet, mask) = mask_offset
            .checked_sub(HEADER_BYTES)
            .and_then(|sheet_bytes| pictures.split_at_checked(sheet_bytes))
            .ok_or(FormatError::MaskOutsideFile)?;
        Ok(Self {
            name,
            author,
            description,
            ..Self::from_bitmaps(sheet, mask)?
        })
    }

    /// A set with no text, from two BMP files.
    pub fn from_bitmaps(sheet: &[u8], mask: &[u8]) -> Result<Self, FormatError> {
        FormatError::check_size(HEADER_BYTES + sheet.len() + mask.len(), Self::MAX_BYTES)?;
        let read = |picture, file| {
            Bitmap::read(file).map_err(|cause| FormatError::Bitmap { picture, cause })
        };
        Ok(Self {
            name: Text::default(),
            author: Text::default(),
            description: Text::default(),
            sheet: read(Picture::Sheet, sheet)?,
            mask: read(Picture::Mask, mask)?,
        })
    }

    /// The LTG file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mask_offset = (HEADER_BYTES + self.sheet.file.len()) as u32;
        let fields: [&[u8]; _] = [
            &self.name.0,
            &self.author.0,
            &self.description.0,
            &SIGNATURE,
            &mask_offset.to_le_bytes(),
            &self.sheet.file,
            &self.mask.file,
        ];
        fields.concat()
    }

    /// The sprite sheet as a BMP file.
    pub fn sheet_bmp(&self) -> &[u8] {
        &self.sheet.file
    }

    /// The mask as a BMP file.
    pub fn mask_bmp(&self) -> &[u8] {
        &self.mask.file
    }

    /// The sprite sheet's [`WIDTH`](Self::WIDTH) x [`HEIGHT`](Self::HEIGHT) RGB pixels, row by
    /// row from the top.
    pub fn sheet(&self) -> &[[u8; 3]] {
        &self.sheet.pixels
    }

    /// The mask's pixels, in the same order. They may be any colour.
    pub fn mask(&self) -> &[[u8; 3]] {
        &self.mask.pixels
    }
}

/// Whether the header ends in the signature and an offset, and a BMP follows it.
pub(super) fn has_signature(bytes: &[u8]) -> bool {
    let parts = bytes.split_first_chunk::<HEADER_BYTES>();
    parts.is_some_and(|([before_offset @ .., _, _, _, _], pictures)| {
        before_offset.ends_with(&SIGNATURE) && pictures.starts_with(b"BM")
    })
}
