//! Taking in the original's collections, graphics sets and recordings.

use lasertank::formats::{Collection, GraphicsSet, Recording};
use lasertank_shell::files::has_extension;
use lasertank_shell::storage::Change;
use lasertank_solver::AUTHOR;

use super::Refusable;
use crate::level::Attachment;
use crate::page::app::App;
use crate::page::model::{Source, TapeOrigin};
use crate::page::progress;
use crate::page::shelf::{self, FILES};

/// Refuses what is neither a collection nor a graphics set.
pub fn check(Attachment { name, data }: &Attachment) -> Refusable {
    match has_extension(name, "lvl") {
        true => _ = Collection::read(data)?,
        false => _ = GraphicsSet::read(data)?,
    }
    Ok(())
}

/// Stores a file beside any other of its name, and returns the name that it has here.
pub async fn keep(app: &'static App, Attachment { name, data }: Attachment) -> String {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    let (mut candidate, mut copy) = (name.clone(), 1);
    loop {
        let (key, mut is_kept) = ([FILES, &candidate].concat(), false);
        let mut put_if_free = |stored: Option<Vec<u8>>| {
            is_kept = stored.as_ref().is_none_or(|stored| *stored == data);
            match stored {
                Some(_) => Vec::new(),
                None => vec![Change::Put(key.clone(), data.clone())],
            }
        };
        app.store.update(&key, &mut put_if_free).await;
        if is_kept {
            return candidate;
        }
        copy += 1;
        candidate = format!("{stem} ({copy}).{extension}");
    }
}

/// Puts a recording on the tape of the open level if that has its name, or else of a stored
/// collection's.
pub async fn watch(app: &'static App, recording: Recording) -> Refusable {
    let name = recording.level_name.to_string();
    if !matches!(app.model().source, Source::Classic(..)) && app.model().level().name == name {
        shelf::set_editing(app, false).await;
    } else {
        let missing = || format!("Its level, \"{name}\", is in none of the opened .lvl files.");
        let source = level_of(app, &recording).await.ok_or_else(missing)?;
        shelf::open_as(app, source, false).await;
    }
    let origin = if recording.player.to_string() == AUTHOR {
        TapeOrigin::Solver
    } else {
        app.change(|model| model.opened_recording = Some(recording.keys.iter().copied().collect()));
        TapeOrigin::Replay
    };
    progress::watch(app, recording.keys, origin);
    Ok(())
}

/// Looks in the open collection first, then in every stored one.
async fn level_of(app: &'static App, recording: &Recording) -> Option<Source> {
    let mut names = shelf::file_names(app, "lvl").await;
    names.sort_by_key(|name| app.model().source.place_in(name).is_none());
    for name in names {
        if let Some(number) = shelf::collection(app, &name)
            .await
            .and_then(|levels| levels.find(recording))
        {
            return Some(Source::Classic(name, number.index()));
        }
    }
    None
}
