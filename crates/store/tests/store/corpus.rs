//! The community's files.

use std::path::Path;

use lasertank::formats::Collection;
use lasertank_store::files::Kind;
use lasertank_store::games::Board;

use crate::samples::*;

fn add_game_files(folder: &Path, files: &mut Vec<(String, Vec<u8>)>) {
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.to_string_lossy().replace('\\', "/");
        if path.is_dir() {
            add_game_files(&path, files);
        } else if Kind::of(&name).is_some() {
            files.push((name, std::fs::read(path).unwrap()));
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn all_of_the_corpus_is_taken_and_comes_back_from_a_backup() {
    let (store, other, mut files) = (new_store(), new_store(), Vec::new());
    add_game_files(&lasertank_corpus::path("corpus"), &mut files);
    files.sort();
    let report = open(&store, &files);
    assert_eq!(report.skipped, []);
    // The sheet and its mask become one set.
    assert_eq!(report.taken.len(), files.len() - 1);
    assert_eq!(
        world_records(&store, "Beginner-I.lvl", 1).len(),
        collection(&store, "Beginner-I.lvl", 1).levels.len()
    );

    assert_eq!(restore(&other, &back_up(&store)).skipped, []);
    assert!(records(&other) == records(&store));
}

#[test]
#[ignore = "needs the corpus"]
fn every_winning_recording_joins_its_own_board_among_all_levels() {
    let (store, mut files) = (new_store(), Vec::new());
    add_game_files(&lasertank_corpus::path("corpus"), &mut files);
    files.retain(|(name, _)| matches!(Kind::of(name), Some(Kind::Levels | Kind::Recording)));
    ok(join(&store, &open(&store, &files)));

    let folder = lasertank_corpus::path("corpus/recordings");
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let mut win_count = 0;
    for row in table.lines().map(|line| Vec::from_iter(line.split('\t'))) {
        let [recording, levels, at, "won", moves, shots, _] = row[..] else {
            continue;
        };
        let levels = Collection::read(&std::fs::read(folder.join(levels)).unwrap()).unwrap();
        let board = levels.get(at.parse().unwrap()).unwrap().board_id();
        let games = ok(store.games(&Board::Classic(board))).games;
        let mut scores = games
            .iter()
            .filter_map(|it| Some(it.best.as_ref()?.score()));
        let expected = best(moves.parse().unwrap(), shots.parse().unwrap()).score();
        assert!(scores.any(|score| score == expected), "{recording}");
        win_count += 1;
    }
    assert!(win_count > 100);
}
