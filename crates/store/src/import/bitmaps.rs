//! Making a graphics set of a loose sheet and its mask.

use std::collections::BTreeMap;

use lasertank::formats::{FormatError, GraphicsSet, Picture};

use super::{Arrival, Plan};
use crate::files::Kind;

const UNPAIRED: &str = "Pictures are taken only as a pair, Game.BMP with Mask.BMP.";

fn take_named<'a>(pictures: &mut Vec<&'a Arrival>, part: &str) -> Option<&'a Arrival> {
    let is_named = |picture: &&Arrival| picture.file.name.to_lowercase().contains(part);
    Some(pictures.remove(pictures.iter().position(is_named)?))
}

impl Plan<'_> {
    /// The files that have arrived, with one set in place of each folder's pair.
    pub(super) fn join_bitmaps(&mut self) -> Vec<Arrival> {
        let (mut files, mut folders) = (Vec::new(), BTreeMap::<&str, Vec<&Arrival>>::new());
        for arrival in &self.import.files {
            match arrival.file.kind {
                Kind::Bitmaps => folders.entry(&arrival.folder).or_default().push(arrival),
                _ => files.push(arrival.clone()),
            }
        }
        for all in folders.into_values() {
            let mut rest = all.clone();
            let mask = take_named(&mut rest, "mask");
            let sheet = take_named(&mut rest, if all.len() == 2 { "" } else { "game" });
            match sheet.zip(mask) {
                Some((sheet, mask)) => files.extend(self.join(sheet, mask)),
                None => rest = all,
            }
            rest.iter()
                .for_each(|it| self.skip(&it.file.name, UNPAIRED));
        }
        files
    }

    fn join(&mut self, sheet: &Arrival, mask: &Arrival) -> Option<Arrival> {
        let set = GraphicsSet::from_bitmaps(&sheet.bytes, &mask.bytes).inspect_err(|error| {
            let is_mask =
                matches!(error, FormatError::Bitmap { picture, .. } if *picture == Picture::Mask);
            self.skip(&if is_mask { mask } else { sheet }.file.name, error);
        });
        let mut joined = sheet.clone();
        joined.bytes = set.ok()?.to_bytes().into();
        // The sheet's address alone would not bring the set back.
        joined.file.address = None;
        Some(joined)
    }
}
