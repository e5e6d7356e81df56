//! Backing everything up, and merging a Workshop file into what is here.

use std::collections::BTreeMap;

use lasertank::formats::KeyText;
use lasertank_shell::files::download;
use lasertank_shell::locks::new_id;
use lasertank_shell::storage::Change;

use super::{Refusable, classic};
use crate::level::{Attachment, Level, WorkshopFile};
use crate::page::app::App;
use crate::page::dialogs::tell;
use crate::page::drafts;
use crate::page::model::{MOST_REPLAYS, Source, digest, json};
use crate::page::progress::{self, ASIDE, ATTEMPTS};
use crate::page::shelf::{self, FILES, LEVELS};
use crate::page::wins::{self, WINS};

/// Levels take several times their text in memory, so a part ends after this much of it.
const LEVEL_BYTES_IN_A_PART: usize = 16 << 20;
/// Far more would be more than a browser can lay out.
const LONGEST_TEXT: usize = 10_000;

/// Downloads all that is stored, in as many parts as can each be opened again.
pub async fn back_up(app: &'static App) {
    let (mut part, mut bytes, mut number) = (WorkshopFile::new(Vec::new()), 0, 0);
    let mut hand_over = |part: WorkshopFile| {
        for file in part.into_parts(WorkshopFile::MAX_BYTES) {
            number += 1;
            match number {
                1 => download("Workshop-backup.json", &file),
                _ => download(&format!("Workshop-backup-{number}.json"), &file),
            }
        }
    };
    for (_, level) in shelf::levels(app).await.chain(drafts::levels(app).await) {
        if bytes >= LEVEL_BYTES_IN_A_PART {
            hand_over(WorkshopFile::new(std::mem::take(&mut part.levels)));
            bytes = 0;
        }
        bytes += json(&level).len();
        part.levels.push(level);
    }
    part.attempts = progress::games(app, ATTEMPTS).await;
    part.aside = progress::games(app, ASIDE).await;
    part.wins = progress::games(app, WINS).await;
    let files = app.store.list(FILES).await.into_iter();
    part.attachments = files
        .map(|(name, data)| Attachment { name, data })
        .collect();
    hand_over(part);
}

/// Refuses a level that the page could not show.
fn check(level: &Level) -> Refusable {
    let replay_names = level.replays.iter().map(|replay| &replay.name);
    let mut texts = [&level.name, &level.author, &level.hint]
        .into_iter()
        .chain(replay_names);
    if texts.any(|text| text.chars().nth(LONGEST_TEXT).is_some()) {
        return Err("A name or hint in it is longer than the limit of 10,000 characters.".into());
    }
    if level.replays.len() > MOST_REPLAYS {
        return Err("A level in it has more than the limit of 1,000 replays.".into());
    }
    Ok(())
}

/// Adds what a file has, and opens its first level. Nothing that is here is replaced.
pub(super) async fn merge(app: &'static App, name: &str, file: WorkshopFile) -> Refusable {
    file.levels.iter().try_for_each(check)?;
    file.attachments.iter().try_for_each(classic::check)?;
    let counts @ (levels, files, wins) =
        (file.levels.len(), file.attachments.len(), file.wins.len());
    let (first, mut changes) = new_levels(app, file.levels).await;
    changes.extend(new_games(app, ATTEMPTS, file.attempts).await);
    changes.extend(new_games(app, ASIDE, file.aside).await);
    changes.extend(wins::rivals(app, file.wins).await);
    app.store.write(changes).await;
    for attachment in file.attachments {
        classic::keep(app, attachment).await;
    }
    wins::load_solved(app).await;
    match first {
        Some(id) => _ = shelf::open(app, Source::Own(id)).await,
        None => {
            // The file may have brought a game on the open level.
            let is_editing = app.model().is_editing;
            shelf::set_editing(app, is_editing).await;
        }
    }
    if counts != (1, 0, 0) {
        let text = format!("{name}\nLevels: {levels}. Classic files: {files}. Wins: {wins}.");
        tell("Imported", &text).await;
    }
    Ok(())
}

/// The id of the first level, and the changes that store those which are not here yet.
async fn new_levels(app: &'static App, levels: Vec<Level>) -> (Option<String>, Vec<Change>) {
    let stored = shelf::levels(app).await;
    let mut known = BTreeMap::from_iter(stored.map(|(id, level)| (digest(&level), id)));
    let (batch, mut first, mut changes) = (new_id(), None, Vec::new());
    for (place, level) in levels.into_iter().enumerate() {
        let id = known.entry(digest(&level)).or_insert_with(|| {
            let id = format!("{batch}-{place:06}");
            let file = WorkshopFile::new(vec![level]);
            changes.push(Change::Put([LEVELS, &id].concat(), file.to_bytes()));
            id
        });
        first.get_or_insert_with(|| id.clone());
    }
    (first, changes)
}

/// The changes that store the games in whose place nothing has been played here.
async fn new_games(
    app: &'static App,
    prefix: &str,
    mut games: BTreeMap<String, KeyText>,
) -> Vec<Change> {
    let stored = progress::games(app, prefix).await;
    games.retain(|name, _| {
        stored
            .get(name)
            .is_none_or(|keys| *keys == KeyText::default())
    });
    let put = |(name, keys): (&String, _)| {
        Change::Put([prefix, name].concat(), progress::record(0, keys))
    };
    games.iter().map(put).collect()
}
