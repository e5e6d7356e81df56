//! Making a graphics set of a loose sheet and its mask.

use lasertank::formats::{FormatError, GraphicsSet, Picture};
use lasertank_shell::files::{blob_of, read};

use super::{Incoming, Intake, UNREADABLE};
use crate::model::limits::Refusal;
use crate::model::{Kind, StoredFile};

fn is_named(picture: &Incoming, part: &str) -> bool {
    picture.file.name.to_lowercase().contains(part)
}

impl Intake {
    /// Replaces each folder's pair by one set. Other pictures are skipped.
    pub(super) async fn join_bitmaps(&mut self) {
        let is_loose = |next: &mut Incoming| next.file.kind == Kind::Bitmaps;
        let pictures: Vec<_> = self.waiting.extract_if(.., is_loose).collect();
        let mut rest = &pictures[..];
        // A ZIP lists a folder's files together.
        while let Some(first) = rest.first() {
            let (folder, later) = rest.split_at(
                rest.iter()
                    .take_while(|picture| picture.folder == first.folder)
                    .count(),
            );
            self.join_folder(folder).await;
            rest = later;
        }
    }

    async fn join_folder(&mut self, pictures: &[Incoming]) {
        let mask = pictures
            .iter()
            .position(|picture| is_named(picture, "mask"));
        let is_sheet = |&place: &usize| {
            Some(place) != mask && (pictures.len() == 2 || is_named(&pictures[place], "game"))
        };
        let pair = (0..pictures.len()).find(is_sheet).zip(mask);
        if let Some((sheet, mask)) = pair {
            match join(&pictures[sheet], &pictures[mask]).await {
                Ok(set) => self.waiting.push(set),
                Err(skipped) => self.skipped.push(skipped),
            }
        }
        for (place, picture) in pictures.iter().enumerate() {
            if pair.is_none_or(|(sheet, mask)| place != sheet && place != mask) {
                self.skipped.push((
                    picture.file.name.clone(),
                    "Pictures are taken only as a pair, Game.BMP with Mask.BMP.".into(),
                ));
            }
        }
    }
}

async fn join(sheet: &Incoming, mask: &Incoming) -> Result<Incoming, (String, Refusal)> {
    let (Some(sheet_bytes), Some(mask_bytes)) = (read(&sheet.blob).await, read(&mask.blob).await)
    else {
        return Err((sheet.file.name.clone(), UNREADABLE.into()));
    };
    let set = GraphicsSet::from_bitmaps(&sheet_bytes, &mask_bytes).map_err(|error| {
        let culprit = if matches!(
            error,
            FormatError::Bitmap {
                picture: Picture::Mask,
                ..
            }
        ) {
            mask
        } else {
            sheet
        };
        (culprit.file.name.clone(), error.into())
    })?;
    // The sheet's address alone would not bring the set back.
    let file = StoredFile {
        address: None,
        ..sheet.file.clone()
    };
    Ok(Incoming {
        file,
        folder: sheet.folder.clone(),
        blob: blob_of(&set.to_bytes()),
    })
}
