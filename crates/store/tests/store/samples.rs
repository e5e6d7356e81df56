//! Small levels, files and states, and short ways to look at a store.

use std::path::Path;
use std::rc::Rc;

pub use futures_executor::block_on;
use lasertank::formats::{Level, LevelNumber, Recording, Text};
use lasertank::rules::{Key, Score};
use lasertank::session::Entry;
use lasertank_store::Bytes;
use lasertank_store::collection::OpenCollection;
use lasertank_store::draft::EditHistory;
use lasertank_store::files::{FileId, Kind, StoredFile};
use lasertank_store::games::{Board, Game, Origin};
use lasertank_store::import::Report;
use lasertank_store::scores::Best;
use lasertank_store::tabs::{Attempt, Parts, Tab, TabState, TabWriter};
use lasertank_store::workshop::{EditorState, Folder, OpenLevel};

pub use crate::memory::{Disk, MemoryStore};
pub use crate::transfer::*;

/// Waits for an operation that must succeed.
#[track_caller]
pub fn ok<T>(operation: impl Future<Output = lasertank_store::Result<T>>) -> T {
    block_on(operation).unwrap()
}

pub fn new_store() -> MemoryStore {
    Disk::default().tab()
}

/// Another tab of the same browser, or this one after a reload.
pub fn other_tab(store: &MemoryStore) -> MemoryStore {
    store.backend().disk.tab()
}

pub fn records(store: &MemoryStore) -> crate::memory::Records {
    store.backend().disk.snapshot()
}

/// A file, by its path from this package.
pub fn project_file(path: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

pub fn input(name: &str) -> (&str, Vec<u8>) {
    (name, project_file(&format!("tests/data/inputs/{name}")))
}

pub fn number(number: u16) -> LevelNumber {
    LevelNumber::new(number).unwrap()
}

/// A level named after its seed, which its top row spells in bricks.
pub fn level(seed: u16) -> Level {
    const TANK: u8 = 1;
    const BRICKS: u8 = 6;
    let mut cells = [0; 256];
    (0..16).for_each(|bit| cells[16 * bit] = BRICKS * (seed >> bit & 1) as u8);
    cells[127] = TANK;
    let mut level = Level::from_cells(cells);
    level.name = Text::new(&seed.to_string()).unwrap();
    level
}

pub fn level_file(seeds: impl IntoIterator<Item = u16>) -> Vec<u8> {
    let levels = seeds.into_iter().map(|seed| level(seed).to_bytes());
    Vec::from_iter(levels).concat()
}

pub fn score_file(scores: &[(u16, u16)]) -> Vec<u8> {
    let row = |(moves, shots): &(u16, u16)| {
        [
            &moves.to_le_bytes()[..],
            &shots.to_le_bytes(),
            b"Me\0\0\0\0",
        ]
        .concat()
    };
    scores.iter().flat_map(row).collect()
}

pub fn recording(seed: u16, player: &str) -> Vec<u8> {
    let player = Text::new(player).unwrap();
    let recording = Recording::new(LevelNumber::FIRST, &level(seed), player, keys("UUF"));
    recording.to_bytes().unwrap()
}

pub fn keys(letters: &str) -> Vec<Key> {
    letters.chars().filter_map(Key::from_letter).collect()
}

pub fn letters(keys: &[Key]) -> String {
    keys.iter().map(|key| key.letter()).collect()
}

pub fn board(seed: u16) -> Board {
    Board::Classic(level(seed).board_id())
}

pub fn best(moves: u32, shots: u32) -> Best {
    Best::new(Score { moves, shots }, "Me".into())
}

pub fn game(letters: &str) -> Game {
    Game::new(&keys(letters), Origin::Played)
}

pub fn win(letters: &str, moves: u32, shots: u32) -> Game {
    Game {
        best: Some(best(moves, shots)),
        ..game(letters)
    }
}

/// The keys of a board's games, the latest first.
pub fn games_on(store: &MemoryStore, board: &Board) -> Vec<String> {
    let games = ok(store.games(board)).games;
    games.iter().map(|game| letters(&game.keys())).collect()
}

pub fn id(name: &str) -> FileId {
    file(name, 1).id()
}

pub fn file(name: &str, copy: u32) -> StoredFile {
    StoredFile {
        copy,
        ..StoredFile::new(Kind::of(name).unwrap(), name)
    }
}

pub fn collection(store: &MemoryStore, name: &str, copy: u32) -> Rc<OpenCollection> {
    ok(store.collection(&file(name, copy).id()))
}

pub fn level_names(store: &MemoryStore, name: &str, copy: u32) -> Vec<String> {
    let levels = &collection(store, name, copy).levels;
    levels.iter().map(|(_, it)| it.name.to_string()).collect()
}

/// The labels of all stored files.
pub fn labels(store: &MemoryStore) -> Vec<String> {
    let index = ok(store.files(&Kind::ALL));
    let stored = index.all().iter().filter(|file| file.revision != 0);
    stored.map(StoredFile::label).collect()
}

pub fn skipped(report: &Report) -> Vec<&str> {
    report.skipped.iter().map(|it| &*it.name).collect()
}

/// The moves and shots of a collection's world records.
pub fn world_records(store: &MemoryStore, name: &str, copy: u32) -> Vec<(u32, u32)> {
    let (book, levels) = (ok(store.scores()), collection(store, name, copy));
    let records = levels.boards().filter_map(|board| book.world.get(board));
    records.map(|best| (best.moves, best.shots)).collect()
}

pub fn idle_tab() -> Tab {
    Tab {
        state: TabState {
            changed: 0,
            link: String::new(),
            link_graphics: None,
            collection: FileId::built_in(),
            attempt: None,
            is_editing: false,
            unsaved_draft: None,
            collection_name: String::new(),
            is_linked_level: false,
            taken: Parts::default(),
        },
        journal: Vec::new(),
        draft: None,
    }
}

pub fn playing(seed: u16, letters: &str) -> Tab {
    let mut tab = idle_tab();
    tab.state.attempt = Some(Attempt::new(LevelNumber::FIRST, &level(seed)));
    tab.journal = keys(letters).into_iter().map(Entry::Key).collect();
    tab
}

pub fn with_draft(mut tab: Tab, name: &str) -> Tab {
    let mut history = EditHistory::default();
    history.editor.edit(|draft| draft.name = name.into());
    tab.state.unsaved_draft = Some(name.into());
    tab.draft = Some(history.to_bytes());
    tab
}

pub fn write_tab(store: &MemoryStore, writer: &TabWriter, tab: Tab) {
    writer.set(tab);
    ok(store.write_tab(writer));
}

pub fn bytes(text: &str) -> Bytes {
    text.as_bytes().into()
}

pub fn text(bytes: &[u8]) -> Option<String> {
    String::from_utf8(bytes.to_vec()).ok()
}

pub fn unsaved(text: &str) -> EditorState {
    EditorState {
        bytes: bytes(text),
        is_unsaved: true,
    }
}

/// The contents of a folder of the Workshop's.
pub fn documents(store: &MemoryStore, folder: Folder) -> Vec<String> {
    let documents = ok(store.documents(folder, &text));
    documents.into_iter().map(|(_, text)| text).collect()
}

pub fn graphics_file() -> Vec<u8> {
    crate::version_1::stored_file("ltg/set.ltg/1")
}

/// Saves a new level of the Workshop's, and returns the hold on it.
pub fn save_in_workshop(store: &MemoryStore, text: &str) -> OpenLevel {
    let open = OpenLevel::default();
    ok(store.save_workshop_level(&open, bytes(text), bytes(text)));
    open
}

pub fn write_draft(store: &MemoryStore, open: &OpenLevel, text: &str) {
    open.set(unsaved(text));
    ok(store.write_draft(open));
}

/// A store with some of every kind of record.
pub fn full_store() -> MemoryStore {
    let store = new_store();
    let files = [
        ("A.lvl", level_file(1..=3)),
        ("A.ghs", score_file(&[(2, 0)])),
        ("A.hs", score_file(&[(9, 9), (7, 0)])),
        ("Later.ghs", score_file(&[(3, 1)])),
        ("a.lpb", recording(1, "Somebody")),
        ("Set.ltg", graphics_file()),
    ];
    assert_eq!(open(&store, &files).skipped, []);
    block_on(store.add_game(&board(1), win("UU", 2, 0)));
    block_on(store.play_on(&board(1), None, game("DD"), Some(1)));
    let workshop_win = Game {
        is_unscored_win: true,
        ..game("F")
    };
    block_on(store.add_game(&Board::Workshop([7; 16]), workshop_win));
    let tab = with_draft(playing(2, &"RL".repeat(600)), "Draft");
    write_tab(&store, &TabWriter::default(), tab);
    save_in_workshop(&store, "saved");
    write_draft(&store, &OpenLevel::default(), "unsaved");
    ok(store.set_workshop_place(bytes("place")));
    ok(store.change_settings(&|it| it.remember(&id("A.lvl"), number(3))));
    store
}
