//! Having the worker unpack a ZIP.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsCast;
use web_sys::{Blob, File};

use super::Intake;
use crate::archive::messages::{MOST_UNPACKED_BYTES, Unpacked};
use crate::flows::backup;
use crate::model::limits::{Refusal, base_name};
use crate::store::decode;

impl Intake {
    pub(super) async fn add_zip(&mut self, name: &str, zip: Blob) -> Result<(), Refusal> {
        if zip.size() > MOST_UNPACKED_BYTES as f64 {
            return Err("It is larger than the limit of 500 MB.".into());
        }
        let reply: Array = backup::ask_worker("Unpacking", name, zip.into()).await?;
        let summary = decode(&reply.shift().unchecked_into::<Uint8Array>().to_vec());
        let entries: Vec<File> = reply.iter().map(JsCast::unchecked_into).collect();
        match summary.ok_or("It could not be unpacked.")? {
            Unpacked::Refused(cause) => return Err(Refusal(cause)),
            Unpacked::Backup(backup) if self.only.is_none() => {
                backup::restore(self.app, self, *backup, entries).await;
                return Ok(());
            }
            Unpacked::Files(skipped) if self.only.is_none() => self.skipped.extend(
                skipped
                    .into_iter()
                    .map(|(path, cause)| (path, Refusal(cause))),
            ),
            _ => {}
        }
        let known = self.waiting.len() + self.skipped.len();
        for entry in entries {
            let path = format!("{name}/{}", entry.name());
            let (folder, name) = path.split_at(path.len() - base_name(&path).len());
            self.add_plain(name, folder, entry.into(), None);
        }
        match self.waiting.len() + self.skipped.len() {
            count if count == known => Err("It holds no file of the kind that is needed.".into()),
            _ => Ok(()),
        }
    }
}
