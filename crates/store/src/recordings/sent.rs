//! The ZIPs of new records that the player has downloaded. Each is kept whole, so that it can be
//! had again whatever becomes of its wins, levels and records.

use std::cmp::Reverse;

use lasertank::formats::{Recording, Text, harmless_file_name};
use minicbor::{Decode, Encode};

use crate::backend::{Backend, Result, Span};
use crate::order;
use crate::records::{Records, checksum, encode};
use crate::scores::Best;
use crate::store::Store;

pub(crate) const SENT: &str = "sent/";

/// Who sends the records.
pub struct Signature {
    initials: Text<6>,
    player: Text<31>,
}

impl Signature {
    /// `None` if either is blank, or cannot be written into a recording.
    pub fn new(initials: &str, name: &str) -> Option<Self> {
        let (initials, name) = (Text::new(initials.trim()).ok()?, name.trim());
        let player = Recording::player_field(&initials, name).ok()?;
        (!initials.is_empty() && !name.is_empty()).then_some(Self { initials, player })
    }

    /// As in a recording, such as `MB  -Matt`.
    pub fn player_field(&self) -> Text<31> {
        self.player.clone()
    }

    /// Such as `ABCD-03-24.zip` for March 2024.
    pub fn zip_name(&self, year: u16, month: u8) -> String {
        let initials = harmless_file_name(&self.initials.to_string());
        format!("{initials}-{month:02}-{:02}.zip", year % 100)
    }
}

/// One ZIP for the score keeper.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct SentZip {
    /// With its extension.
    #[n(0)]
    pub name: String,
    /// When it was first downloaded, in milliseconds since 1970.
    #[n(1)]
    pub date: u64,
    /// Its recordings.
    #[n(2)]
    pub files: Vec<SentFile>,
}

/// A recording in such a ZIP.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct SentFile {
    /// Its name there.
    #[n(0)]
    pub name: String,
    /// The `.lpb`.
    #[cbor(n(1), with = "minicbor::bytes")]
    pub bytes: Vec<u8>,
    #[cbor(n(2), with = "minicbor::bytes")]
    pub(super) board: [u8; 32],
    #[n(3)]
    pub(super) best: Best,
}

/// What a ZIP that has been sent is stored under.
pub struct SentId(String);

impl Records {
    pub(super) fn sent_zips(&mut self) -> Vec<(SentId, SentZip)> {
        let keys = self.keys_under(SENT).into_iter();
        keys.filter_map(|key| self.decode(&key).map(|zip| (SentId(key), zip)))
            .collect()
    }

    /// A key is made from the record, so different ZIPs never share one.
    fn put_sent(&mut self, zip: &SentZip) {
        let record = encode(zip);
        let key = format!("{SENT}{:x}-{:x}", zip.date, checksum(&record));
        if self.decode::<SentZip>(&key).is_none() {
            self.put(&key, record);
        }
    }

    pub(crate) fn merge_sent(&mut self, theirs: &mut Self) {
        for (_, zip) in theirs.sent_zips() {
            self.put_sent(&zip);
        }
    }
}

impl<B: Backend> Store<B> {
    /// The ZIPs that count as sent, the latest first.
    pub async fn sent_zips(&self) -> Result<Vec<(SentId, SentZip)>> {
        let spans = [Span::Under(SENT.into())];
        let mut zips = self.update(&spans, Records::sent_zips).await?;
        order::sort_by_key(&mut zips, |(_, zip)| Reverse(zip.date));
        Ok(zips)
    }

    /// Notes that the player has downloaded a ZIP now.
    pub async fn mark_sent(&self, mut zip: SentZip) -> Result<()> {
        zip.date = self.backend().now();
        let spans = [Span::Under(SENT.into())];
        self.update(&spans, |records| records.put_sent(&zip)).await
    }

    /// Forgets a ZIP, so that its wins go into the next if they still beat the records.
    pub async fn mark_unsent(&self, SentId(key): &SentId) -> Result<()> {
        let spans = [Span::Key(key.clone())];
        self.update(&spans, |records| records.delete(key)).await
    }
}
