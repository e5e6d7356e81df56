//! Every community file loads, and is written back unchanged.

use lasertank::formats::*;
use lasertank::rules::{Pos, Tile, TunnelId};
use lasertank_corpus::{path, read};
use std::path::{Path, PathBuf};

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() {
                files_under(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

fn level(collection: &str, number: u16) -> Level {
    let levels = Collection::read(&read(format!("corpus/collections/{collection}.lvl"))).unwrap();
    levels
        .get(LevelNumber::new(number).unwrap())
        .unwrap()
        .clone()
}

#[test]
#[ignore = "needs the corpus"]
fn every_file_round_trips_and_no_other_reader_takes_it() {
    let mut count = 0;
    for path in files_under(&path("corpus")) {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let own = match extension.to_str() {
            Some("lvl") => 0,
            Some("lpb") => 1,
            Some("ltg") => 2,
            Some("hs" | "ghs") => 3,
            _ => continue,
        };
        let file = std::fs::read(&path).unwrap();
        let copies = [
            Collection::read(&file).map(|levels| levels.to_bytes()),
            Recording::read(&file).and_then(|recording| recording.to_bytes()),
            GraphicsSet::read(&file).map(|set| set.to_bytes()),
            ScoreTable::read(&file).map(|scores| scores.to_bytes()),
        ];
        assert!(copies[own].as_ref() == Ok(&file), "{}", path.display());
        // Score files have no mark by which they could be told.
        if own != 3 {
            assert_eq!(copies.iter().flatten().count(), 1, "{}", path.display());
        }
        count += 1;
    }
    assert!(count > 360, "only {count} files");
}

#[test]
#[ignore = "needs the corpus"]
fn the_official_levels_without_a_record_are_the_unrated_ones() {
    let (mut levels, mut unsolved) = (0, 0);
    for path in files_under(&path("corpus/collections")) {
        if path.extension().unwrap() == "lvl" {
            let records = ScoreTable::read(&read(path.with_extension("ghs"))).unwrap();
            for (number, level) in Collection::read(&read(&path)).unwrap().iter() {
                let is_unsolved = records.get(number).is_none();
                assert_eq!(is_unsolved, level.rating == Rating::default());
                levels += 1;
                unsolved += usize::from(is_unsolved);
            }
        }
    }
    assert_eq!((levels, unsolved), (20_658, 67));
}

#[test]
#[ignore = "needs the corpus"]
fn known_oddities_read_as_in_the_original() {
    let stray_byte = level("Challenge-I", 267).layout()[Pos::new(11, 5)];
    assert_eq!(stray_byte, Tile::Tunnel(TunnelId::ALL[2]));
    assert!(level("LaserTank", 610).author.to_string().contains('š'));
}

#[test]
#[ignore = "needs the corpus"]
fn graphics_sets_have_their_names_and_authors() {
    let table = String::from_utf8(read("corpus/tilesets/expected.tsv")).unwrap();
    assert_eq!(table.lines().skip(1).count(), 134);
    for line in table.lines().skip(1) {
        let columns: Vec<_> = line.split('\t').collect();
        let original = |name| read(format!("corpus/original/{name}"));
        let set = match columns[0].split_once(".BMP+") {
            Some(_) => GraphicsSet::from_bitmaps(&original("Game.BMP"), &original("Mask.BMP")),
            None => GraphicsSet::read(&read(format!("corpus/tilesets/{}", columns[0]))),
        };
        let set = set.unwrap();
        assert_eq!(
            [set.name.to_string(), set.author.to_string()],
            columns[1..3]
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_official_level_travels_in_a_short_link() {
    let mut lengths = Vec::new();
    for path in files_under(&path("corpus/collections")) {
        if path.extension().is_none_or(|extension| extension != "lvl") {
            continue;
        }
        let levels = Collection::read(&std::fs::read(path).unwrap()).unwrap();
        for (_, level) in levels.iter() {
            let text = link::Fragment::of_level(level).to_string();
            let arrived = link::Fragment::parse(&text).levels().unwrap().unwrap();
            assert_eq!(arrived.to_bytes(), level.to_bytes());
            lengths.push(text.len() - "#lvl=".len());
        }
    }
    lengths.sort_unstable();
    let (median, longest) = (lengths[lengths.len() / 2], lengths[lengths.len() - 1]);
    println!(
        "{} levels: median {median}, longest {longest}",
        lengths.len()
    );
    assert!(median <= 248 && longest <= 580);
}
