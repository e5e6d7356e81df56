//! The community's files.

use std::path::Path;

use lasertank_store::files::Kind;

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
