//! Whatever the bytes, a file is refused or comes back the same.

use lasertank::formats::*;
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

proptest! {
    #![proptest_config(lasertank_corpus::seeded(128))]

    #[test]
    fn level_files_round_trip(board in board(), rest in bytes(320..2000)) {
        let file = [board, rest].concat();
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
    fn recordings_round_trip(header in bytes(64..65), keys in bytes(0..400), spare in bytes(0..9)) {
        let count = u16::try_from(keys.len())?.to_le_bytes().to_vec();
        let file = [header, count, keys, spare].concat();
        prop_assert_eq!(Recording::read(&file)?.to_bytes()?, file);
    }

    #[test]
    fn score_files_round_trip(file in bytes(10..400)) {
        prop_assert_eq!(ScoreTable::read(&file)?.to_bytes(), file);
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
