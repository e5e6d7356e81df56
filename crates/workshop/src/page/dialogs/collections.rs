//! The questions about an author's collections.

use std::rc::Rc;

use lasertank::formats::{Level, LevelNumber};
use lasertank_shell::boxes::cancel_button;
use lasertank_shell::chooser::{Chooser, plain_list};
use lasertank_shell::dialog::{Answer, Dialog};
use lasertank_shell::prompt::{ask_line, ask_text};
use lasertank_shell::view::div;
use lasertank_shell::widgets::{Field, buttons, captioned, paragraph};
use lasertank_store::arranging::is_empty;
use lasertank_store::collection::OpenCollection;
use lasertank_store::draft::LevelPlace;
use lasertank_store::files::{FileId, FileIndex, StoredFile};
use lasertank_store::games::Origin;
use lasertank_store::names::stem;
use lasertank_store::renaming::LONGEST_NAME;

use crate::page::controls::select;

const NUMBER_DIGITS: usize = 5;

/// Such as "3 levels".
pub fn level_count(collection: &OpenCollection) -> String {
    match collection.levels.len() {
        _ if is_empty(&collection.levels) => "No levels".into(),
        1 => "1 level".into(),
        count => format!("{count} levels"),
    }
}

/// A level's name, or what stands for none.
pub fn name_of(level: &Level) -> String {
    match level.name.is_empty() {
        true => "(no name)".into(),
        false => level.name.to_string(),
    }
}

/// A name for a new collection, or for the one that is `renamed`.
pub async fn ask_name(
    title: &str,
    index: FileIndex,
    renamed: Option<&StoredFile>,
) -> Option<String> {
    let (known, id) = (
        renamed.map_or("MyLevels", |it| stem(&it.name)),
        renamed.map(StoredFile::id),
    );
    let complaint = Rc::new(move |typed: &str| index.name_complaint(typed, id.as_ref()));
    ask_line(
        title,
        "The collection's name:",
        known,
        LONGEST_NAME,
        complaint,
    )
    .await
}

pub enum Chosen {
    Collection(Rc<OpenCollection>),
    /// The second button.
    Other,
}

/// The highlight starts on the `likely` one, or else on one that the author has edited.
pub async fn choose_collection(
    title: &str,
    note: &str,
    all: &[Rc<OpenCollection>],
    likely: Option<FileId>,
    other: &str,
) -> Option<Chosen> {
    let likely = all.iter().position(|it| Some(&it.id) == likely.as_ref());
    let edited = all.iter().position(|it| it.file.is_edited);
    let chooser = Chooser {
        title,
        note,
        rows: all
            .iter()
            .map(|it| vec![it.file.label(), level_count(it)])
            .collect(),
        highlight: likely.or(edited).unwrap_or_default(),
    };
    match chooser.ask("C&hoose", &[other]).await {
        (Answer::Yes, Some(row)) => Some(Chosen::Collection(all[row].clone())),
        (Answer::Other(_), _) => Some(Chosen::Other),
        _ => None,
    }
}

pub async fn choose_level(title: &str, collection: &OpenCollection) -> Option<Level> {
    let row = |(number, level): (_, &Level)| {
        vec![
            format!("{number}. {}", name_of(level)),
            level.author.to_string(),
        ]
    };
    let chooser = Chooser {
        title,
        note: &collection.file.label(),
        rows: collection.levels.iter().map(row).collect(),
        highlight: 0,
    };
    match chooser.ask("&Insert", &[]).await {
        (Answer::Yes, Some(row)) => collection
            .levels
            .get(LevelNumber::from_index(row)?)
            .cloned(),
        _ => None,
    }
}

/// Where a level is to go: a collection, and its number there.
pub async fn ask_place(
    title: &str,
    from: &LevelPlace,
    all: &[Rc<OpenCollection>],
) -> Option<(FileId, LevelNumber)> {
    let labels = Vec::from_iter(all.iter().map(|it| it.file.label()));
    let own = all.iter().position(|it| it.id == from.collection)?;
    let (list, chosen) = select(
        "Collection",
        labels.iter().map(String::as_str),
        &labels[own],
    );
    let (input, field) = Field::digits("Number", "", NUMBER_DIGITS);
    let content = div("column level-place").children([
        paragraph(&format!(
            "Level {}, \"{}\", goes to:",
            from.number,
            name_of(&from.level)
        )),
        captioned("Collection", list),
        captioned(
            "Number",
            input
                .attr("placeholder", "At the end")
                .attr("autofocus", ""),
        ),
    ]);
    let complaint =
        |typed: &str| (typed.parse() == Ok(0_u32)).then(|| "Numbers begin at 1.".into());
    let typed = ask_text(title, content, field, Rc::new(complaint)).await?;
    // A browser drops doubled spaces from an option's value.
    let is_chosen = |label: &String| {
        label
            .split_ascii_whitespace()
            .eq(chosen.value().split_ascii_whitespace())
    };
    let id = all[labels.iter().position(is_chosen)?].id.clone();
    Some((id, typed.parse().unwrap_or(LevelNumber::MAX)))
}

/// What the author wants to download.
pub enum Export {
    Zip { with_solver: bool },
    LevelsAlone,
}

/// Lists the levels that lack a person's win. `wins` has the origin of each level's solution, in order.
pub async fn ask_export(
    collection: &OpenCollection,
    wins: &[(LevelNumber, Origin)],
) -> Option<Export> {
    let row = |(number, level): (LevelNumber, &Level)| {
        let win = wins.binary_search_by_key(&number, |(number, _)| *number);
        let remark = match win.map(|it| &wins[it].1) {
            Err(_) => "No win",
            Ok(Origin::Solver) => "Solver only",
            Ok(_) => return None,
        };
        Some(vec![format!("{number}. {}", name_of(level)), remark.into()])
    };
    let lacking = Vec::from_iter(collection.levels.iter().filter_map(row));
    let (name, count) = (collection.file.label(), collection.levels.len());
    let text = match lacking.len() {
        0 => format!("Every level of {name} has a winning recording."),
        lacking => format!(
            "{name} has a winning recording for {} of {}. These lack one:",
            count - lacking,
            level_count(collection)
        ),
    };
    let list =
        (!lacking.is_empty()).then(|| plain_list("Without a win", lacking, 0, Rc::new(|_| {})).0);
    let (check_box, with_solver) = Field::check_box("Add the &solver's routes, under its name");
    let has_routes = wins.iter().any(|(_, origin)| *origin == Origin::Solver);
    let dialog = Dialog::default();
    let body = div("form export-collection")
        .child(paragraph(&text))
        .children(list)
        .children(has_routes.then_some(check_box))
        .child(buttons([
            dialog.default_button("Download &ZIP", Answer::Yes),
            dialog.button("Only the .&lvl", Answer::No),
            cancel_button(&dialog),
        ]));
    match dialog.show("Export Collection", body).await {
        Answer::Yes => Some(Export::Zip {
            with_solver: with_solver.is_checked(),
        }),
        Answer::No => Some(Export::LevelsAlone),
        _ => None,
    }
}
