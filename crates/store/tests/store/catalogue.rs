//! The site's lists: reading them, what is still to fetch, and which edition stays.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use lasertank::formats::{Collection, GraphicsSet, Text};
use lasertank_store::catalogue::{BadLine, Catalogue, Location, Original, Pack};
use lasertank_store::collection::Destination;
use lasertank_store::import::Report;
use lasertank_store::names::{split_path, stem};
use sha2::{Digest, Sha256};

use crate::samples::*;

type Files = Vec<(&'static str, Vec<u8>)>;

fn locate(address: &str) -> Option<Location> {
    Some(Location {
        address: address.into(),
        name: split_path(address).1.into(),
    })
}

fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

fn catalogue_of(files: &Files, replaces: &str) -> Catalogue {
    let line = |(name, bytes): &(&str, Vec<u8>)| {
        let (size, hash) = (bytes.len(), sha256(bytes));
        let levels = Collection::read(bytes).map_or(0, |levels| levels.len());
        format!("\nlisted/{name}\t{size}\t{hash}\t{name}\t\t{levels}\t{replaces}")
    };
    Catalogue::parse(&String::from_iter(files.iter().map(line)), &locate).unwrap()
}

/// Stores files as a page does that has fetched them from a folder.
fn take_listed(store: &MemoryStore, folder: &str, files: &Files, outdated: &[String]) -> Report {
    let mut import = chosen(files);
    import.is_from_list = true;
    import.outdated = outdated.to_vec();
    for arrival in &mut import.files {
        arrival.file.address = Some(format!("{folder}/{}", arrival.file.name));
    }
    let report = ok(store.import(&import));
    assert_eq!((&report.questions, &report.skipped), (&vec![], &vec![]));
    assert!(!import.may_offer_wins(&report));
    report
}

fn to_fetch(store: &MemoryStore, packs: &[Pack]) -> Vec<String> {
    let packs = ok(store.collections_to_fetch(packs)).into_iter();
    let files = packs.flat_map(|pack| pack.files);
    files.map(|file| file.location.name).collect()
}

fn ponds() -> Files {
    vec![
        ("Ponds.lvl", level_file(1..=4)),
        ("Ponds.ghs", score_file(&[(5, 0); 4])),
        ("Ponds_0001.lpb", recording(1, "Ann")),
        ("Ponds_0002.lpb", recording(2, "Ann")),
    ]
}

/// The same boards as [`ponds`], and another name for the first.
fn reworded_ponds() -> Vec<u8> {
    let mut first = level(1);
    first.name = Text::new("Reworded").unwrap();
    [first.to_bytes().to_vec(), level_file(2..=4)].concat()
}

fn stored_bytes(store: &MemoryStore, name: &str) -> Vec<Vec<u8>> {
    let copies = (1..).map_while(|copy| block_on(store.file(&file(name, copy).id())).ok());
    copies.map(|(_, bytes)| bytes.to_vec()).collect()
}

#[test]
fn a_bad_line_is_named() {
    for line in [
        "A.ghs\t1\tab",
        "A.lvl\t1\tab\tA",
        "A.ltg\tbig\tab",
        "A.exe\t1\tab",
    ] {
        let read = Catalogue::parse(&format!("heading\n\n{line}"), &locate);
        assert_eq!(read.unwrap_err(), BadLine(3), "{line}");
    }
}

#[test]
fn the_originals_list_may_have_capitals_windows_line_ends_and_no_last_field() {
    let text = "heading\r\nA.lvl\t7\tAB\r\n\r\nLanguage.dat\t2\tcd\tDutch\r\n";
    let Original { game, languages } = Original::parse(text, &locate).unwrap();
    assert_eq!((game.bytes(), &*game.files[0].sha256), (7, "ab"));
    assert_eq!((languages.len(), &*languages[0].name), (1, "Dutch"));
}

#[test]
fn only_what_is_missing_of_a_collection_is_still_to_fetch() {
    let (store, packs) = (new_store(), catalogue_of(&ponds(), "").collections);
    assert_eq!(ok(store.collections_to_fetch(&packs)), packs);
    take_listed(&store, "listed", &ponds(), &[]);
    assert_eq!(to_fetch(&store, &packs), [""; 0]);

    ok(store.delete_file(&id("Ponds_0002.lpb")));
    open(&store, &[("Ponds_0002.lpb", recording(2, "Another"))]);
    assert_eq!(to_fetch(&store, &packs), ["Ponds_0002.lpb"]);
    open(&store, &ponds()[3..]);
    ok(store.delete_file(&id("Ponds.ghs")));
    assert_eq!(to_fetch(&store, &packs), ["Ponds.lvl", "Ponds.ghs"]);
}

#[test]
fn a_longer_or_changed_edition_stays_and_so_do_its_records() {
    for later in [
        level_file(1..=5),
        level_file([1, 2, 3, 9]),
        reworded_ponds(),
    ] {
        let store = new_store();
        let records = score_file(&[(4, 0), (4, 0), (6, 0), (5, 0)]);
        open(&store, &[("Ponds.lvl", &later), ("Ponds.ghs", &records)]);
        let before = world_records(&store, "Ponds.lvl", 1);
        let packs = catalogue_of(&ponds(), "").collections;
        assert_eq!(
            to_fetch(&store, &packs),
            ["Ponds_0001.lpb", "Ponds_0002.lpb"]
        );
        take_listed(&store, "listed", &ponds(), &[]);
        assert_eq!(stored_bytes(&store, "Ponds.lvl"), [later]);
        assert_eq!(world_records(&store, "Ponds.lvl", 1), before);
    }
}

#[test]
fn a_shorter_edition_is_replaced_only_if_nothing_is_lost() {
    let packs = catalogue_of(&ponds(), "").collections;
    for (shorter, is_edited, copies) in [
        ([1, 2, 3], false, 1),
        ([1, 2, 9], false, 2),
        ([1, 2, 3], true, 2),
    ] {
        let store = new_store();
        if is_edited {
            open(&store, &[("Ponds.lvl", level_file(1..=2))]);
            ok(store.save_level(&Destination::End(id("Ponds.lvl")), &level(3)));
        } else {
            open(&store, &[("Ponds.lvl", level_file(shorter))]);
        }
        assert_eq!(to_fetch(&store, &packs).len(), 4);
        take_listed(&store, "listed", &ponds(), &[]);
        let both = [level_file(shorter), level_file(1..=4)];
        assert_eq!(stored_bytes(&store, "Ponds.lvl"), both[2 - copies..]);
        assert_eq!(to_fetch(&store, &packs), [""; 0]);
    }
}

#[test]
fn a_file_that_its_publisher_has_updated_replaces_the_one_from_its_address() {
    let store = new_store();
    take_listed(&store, "own", &ponds(), &[]);
    take_listed(&store, "own", &vec![("Ponds.lvl", reworded_ponds())], &[]);
    assert_eq!(stored_bytes(&store, "Ponds.lvl"), [reworded_ponds()]);
}

/// `later` is the catalogue's `pack`.
fn end_as_the_later_in_either_order(older: &Files, later: &Files, pack: &Pack) {
    let (name, outdated) = (later[0].0, &pack.files[0].replaces);
    let (packs, only_later) = (std::slice::from_ref(pack), new_store());
    take_listed(&only_later, "listed", later, outdated);
    for is_older_first in [true, false] {
        let store = new_store();
        if is_older_first {
            take_listed(&store, "original", older, &[]);
        }
        assert!(to_fetch(&store, packs).contains(&name.into()));
        take_listed(&store, "listed", later, outdated);
        if !is_older_first {
            take_listed(&store, "original", older, &[]);
        }
        assert!(stored_bytes(&store, name) == [later[0].1.clone()]);
        assert_eq!(labels(&store), labels(&only_later));
        assert!(world_records(&store, name, 1) == world_records(&only_later, name, 1));
        assert_eq!(to_fetch(&store, packs), [""; 0]);
    }
}

#[test]
fn two_lists_editions_end_as_the_later_in_either_order() {
    let older = vec![
        ("Ponds.lvl", reworded_ponds()),
        ("Ponds.ghs", score_file(&[(9, 0); 4])),
    ];
    let packs = catalogue_of(&ponds(), &sha256(&older[0].1)).collections;
    end_as_the_later_in_either_order(&older, &ponds(), &packs[0]);
}

#[test]
fn a_graphics_set_counts_as_stored_by_its_bytes_and_not_by_its_name() {
    let (store, listed) = (new_store(), vec![("Set.ltg", graphics_file())]);
    let sets = catalogue_of(&listed, "").graphics;
    let mut other = GraphicsSet::read(&graphics_file()).unwrap();
    other.name = Text::new("Another").unwrap();
    open(&store, &[("Set.ltg", other.to_bytes())]);
    assert_eq!(ok(store.stored_sets(&sets)), [None]);
    open(&store, &listed);
    assert_eq!(
        ok(store.stored_sets(&sets)),
        [Some(file("Set.ltg", 2).id())]
    );
}

fn shipped() -> Catalogue {
    let text = String::from_utf8(project_file("../../www/catalogue.tsv")).unwrap();
    Catalogue::parse(&text, &locate).unwrap()
}

#[test]
fn the_shipped_catalogue_has_every_collection_and_set() {
    let Catalogue {
        collections,
        graphics,
    } = shipped();
    let (official, tutorials) = collections.split_at(13);
    assert_eq!(official.iter().map(|it| it.levels).sum::<usize>(), 20_658);
    assert_eq!((tutorials.len(), graphics.len()), (4, 164));
}

#[test]
#[ignore = "needs the corpus"]
fn the_real_editions_of_lasertank_end_as_the_later_in_either_order() {
    let read = |path: &str| lasertank_corpus::read(format!("corpus/{path}"));
    let older = vec![("LaserTank.lvl", read("recordings/LaserTank/LaserTank.lvl"))];
    let later =
        ["LaserTank.lvl", "LaserTank.ghs"].map(|it| (it, read(&format!("collections/{it}"))));
    let collections = shipped().collections;
    let pack = collections
        .iter()
        .find(|it| it.name == "LaserTank")
        .unwrap();
    end_as_the_later_in_either_order(&older, &later.to_vec(), pack);
    let original = String::from_utf8(project_file("../../www/original.tsv")).unwrap();
    assert!(original.contains(&pack.files[0].replaces[0]));
}

fn credit_for(levels: &Collection) -> String {
    let mut counts = BTreeMap::<String, usize>::new();
    for (_, level) in levels.iter() {
        *counts
            .entry(level.author.to_string().trim().into())
            .or_default() += 1;
    }
    counts.remove("");
    let mut authors = Vec::from_iter(counts.keys());
    authors.sort_by_key(|author| Reverse(counts[*author]));
    match &authors[..] {
        [only] => format!("By {only}"),
        [first, second, rest @ ..] => format!("By {first}, {second} and {} others", rest.len()),
        [] => String::new(),
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_shipped_catalogue_says_what_the_files_say() {
    let source = String::from_utf8(lasertank_corpus::read("corpus/catalogue.tsv")).unwrap();
    let Catalogue {
        collections,
        graphics,
    } = shipped();
    let mut unchecked = Vec::new();
    for pack in collections.iter().chain(&graphics) {
        unchecked.extend(pack.files.iter().map(|file| (pack, file)));
    }
    for line in source.lines().skip(1) {
        let [_, path, size, hash, copy] = Vec::from_iter(line.split('\t'))[..] else {
            panic!("{line}");
        };
        let mut addresses = unchecked.iter().map(|(_, file)| &file.location.address);
        let place = addresses.position(|it| it.ends_with(&format!("/{path}")));
        let (pack, file) = unchecked.remove(place.expect(path));
        assert_eq!((&*file.size.to_string(), &*file.sha256), (size, hash));
        if pack.levels > 0 {
            assert!(file.location.name.starts_with(&pack.name), "{path}");
        }
        if copy.is_empty() || *file != pack.files[0] {
            continue;
        }
        let bytes = lasertank_corpus::read(format!("corpus/{copy}"));
        assert!(file.matches(&bytes), "{path}");
        let expected = if path.ends_with(".ltg") {
            let set = GraphicsSet::read(&bytes).unwrap();
            let credit = match set.author.to_string().trim() {
                "" => String::new(),
                author => format!("By {author}"),
            };
            (set.name.to_string().trim().to_owned(), credit, 0)
        } else {
            let levels = Collection::read(&bytes).unwrap();
            (
                stem(&file.location.name).to_owned(),
                credit_for(&levels),
                levels.len(),
            )
        };
        assert_eq!(
            (pack.name.clone(), pack.credit.clone(), pack.levels),
            expected
        );
    }
    assert_eq!(unchecked, []);
}
