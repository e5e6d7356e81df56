//! Whatever the bytes, a file is refused or comes back the same.

use lasertank::formats::*;
use lasertank::rules::Score;
use proptest::collection::vec;
use proptest::prelude::*;

/// Only the cell bytes that the original's editor writes, but for the tank.
fn board() -> impl Strategy<Value = Vec<u8>> {
    vec(
        prop_oneof![Just(0), 2..26_u8, (32..40_u8).prop_map(|half| 2 * half)],
        256,
    )
}

fn bytes(length: std::ops::Range<usize>) -> impl Strategy<Value = Vec<u8>> {
    vec(prop_oneof![Just(0), any::<u8>()], length)
}

/// A level record whose texts and difficulty may be anything, after the name's first letter.
fn level() -> impl Strategy<Value = Vec<u8>> {
    (board(), bytes(319..320)).prop_map(|(board, rest)| [board, vec![b'a'], rest].concat())
}

/// A score record with up to five initials of any text, and then any leftovers.
fn score() -> impl Strategy<Value = Vec<u8>> {
    let parts = (bytes(4..5), vec(b' '..=255, 0..6), bytes(5..6));
    parts.prop_map(|(score, initials, rest)| [score, initials, vec![0], rest].concat()[..10].into())
}

proptest! {
    #![proptest_config(lasertank_corpus::seeded(128))]

    #[test]
    fn level_files_round_trip(levels in vec(level(), 1..4), partial in bytes(0..576)) {
        let file = [levels.concat(), partial].concat();
        prop_assert_eq!(Collection::read(&file)?.to_bytes(), file);
    }

    #[test]
    fn boards_round_trip_through_layouts(mut board in board(), tank in 0..256_usize) {
        board[tank] = 1;
        let mut copy = Level::default();
        copy.set_layout(&Level::from_cells(board[..].try_into()?).layout());
        prop_assert_eq!(&copy.cells()[..], board);
    }

    #[test]
    fn recordings_round_trip(header in bytes(64..65), (keys, spare) in prop_oneof![
        (bytes(1..400), Just(Vec::new())),
        (vec(32..=40_u8, 1..400), bytes(1..9)),
    ]) {
        let count = u16::try_from(keys.len())?.to_le_bytes().to_vec();
        let file = [header, count, keys, spare].concat();
        prop_assert_eq!(Recording::read(&file)?.to_bytes()?, file);
    }

    #[test]
    fn score_files_round_trip(scores in vec(score(), 0..40), partial in bytes(0..10)) {
        let file = [b"\x09\0\0\0Me\0\0\0\0".to_vec(), scores.concat(), partial].concat();
        prop_assert_eq!(ScoreTable::read(&file)?.to_bytes(), file);
    }

    #[test]
    fn sparse_scores_with_no_initials_are_not_taken_for_levels(
        wins in vec((1..600_u16, 1..26_u32, 0..26_u32), 1..30),
    ) {
        let mut scores = ScoreTable::default();
        for (level, moves, shots) in wins {
            let entry = ScoreEntry { score: Score { moves, shots }, initials: Text::default() };
            scores.set(LevelNumber::new(level).unwrap(), &entry)?;
        }
        prop_assert_eq!(ScoreTable::read(&scores.to_bytes())?, scores);
    }

    #[test]
    fn any_bytes_are_refused_or_kept(file in prop_oneof![bytes(0..70), bytes(0..1200)]) {
        let copies = [
            Collection::read(&file).map(|levels| levels.to_bytes()),
            Recording::read(&file).and_then(|recording| recording.to_bytes()),
            ScoreTable::read(&file).map(|scores| scores.to_bytes()),
            GraphicsSet::read(&file).map(|set| set.to_bytes()),
        ];
        prop_assert!(copies.iter().flatten().all(|copy| *copy == file));
    }
}
