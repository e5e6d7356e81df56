//! Taking recordings in batches. A player may bring thousands, and each transaction takes long.

use js_sys::{Array, Set};
use lasertank::formats::Recording;
use lasertank_shell::files::read;
use web_sys::Blob;

use super::{Incoming, Intake};
use crate::model::{Kind, StoredFile};
use crate::store::files;

const BATCH: usize = 256;
/// Larger ones are damaged or have leftovers, and a batch of them could fill the memory.
const USUAL_BYTES: f64 = 70_000.0;

impl Intake {
    /// Takes the valid recordings whose names are new, and returns the others.
    ///
    /// `goes_on` hears a name and how many files have been dealt with.
    pub(super) async fn take_new_recordings(
        &mut self,
        recordings: Vec<Incoming>,
        goes_on: impl Fn(&str, usize) -> bool,
    ) -> Vec<Incoming> {
        let names = Set::default();
        let claim = |file: &StoredFile| {
            let count = names.size();
            names.add(&file.id().as_str().into()).size() > count
        };
        (self.app.model().shelf.of_kind(Kind::Recording)).for_each(|file| _ = claim(file));
        let (new, mut others): (Vec<_>, Vec<_>) = recordings
            .into_iter()
            .partition(|next| claim(&next.file) && next.blob.size() <= USUAL_BYTES);
        let mut new = new.into_iter().peekable();
        while new
            .peek()
            .is_some_and(|next| goes_on(&next.file.name, self.taken.len() + self.skipped.len()))
        {
            others.append(&mut self.take_batch(new.by_ref().take(BATCH).collect()).await);
        }
        others.extend(new);
        others
    }

    async fn take_batch(&mut self, batch: Vec<Incoming>) -> Vec<Incoming> {
        let Some(contents) = read_together(&batch).await else {
            return batch;
        };
        let (mut valid, mut bytes, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for (next, content) in batch.into_iter().zip(contents) {
            if Recording::read(&content).is_ok() {
                valid.push(next);
                bytes.push(content);
            } else {
                others.push(next);
            }
        }
        let new = valid.iter().map(|next| &next.file).zip(bytes).collect();
        match files::add_all(self.app, new).await {
            Some(stored) => {
                (self.taken).extend(stored.into_iter().map(|file| (file, String::new())))
            }
            None => others.append(&mut valid),
        }
        others
    }
}

async fn read_together(batch: &[Incoming]) -> Option<Vec<Vec<u8>>> {
    let blobs: Array = batch.iter().map(|next| &next.blob).collect();
    let joined = read(&Blob::new_with_blob_sequence(&blobs).ok()?).await?;
    let mut rest = &joined[..];
    let content = |next: &Incoming| Some(rest.split_off(..next.blob.size() as usize)?.to_vec());
    batch.iter().map(content).collect()
}
