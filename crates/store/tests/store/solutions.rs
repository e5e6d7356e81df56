//! Choosing the recording that goes out with a level.

use lasertank::formats::{Level, Recording};
use lasertank::rules::{Pos, Tile};
use lasertank_store::games::{Board, Game, Origin};

use crate::samples::*;

#[test]
fn the_players_best_comes_first_and_the_solver_last_and_a_false_win_never() {
    let (store, mut level) = (new_store(), Level::default());
    let mut layout = level.layout();
    let flag = Pos::new(layout.tank.column, layout.tank.row - 2);
    layout[flag] = Tile::Flag;
    level.set_layout(&layout);
    let add = |game: Game| {
        block_on(store.add_game(&Board::Classic(level.board_id()), game));
        let (at, solution) = ok(store.solutions(&[(number(3), &level)])).pop()?;
        let file = solution.to_file(at, &level, "Ann");
        let recording = Recording::read(&file).unwrap();
        assert_eq!(recording.level_number, 3);
        Some(format!(
            "{}: {}",
            recording.player,
            letters(&recording.keys)
        ))
    };
    assert_eq!(add(win("U", 1, 0)), None);
    let route = Game::new(&keys("UU"), Origin::Solver);
    assert_eq!(add(route).unwrap(), "LaserTank Solver (computer): UU");
    let imported = Game::new(&keys("FUULL"), Origin::Imported("Bob".into()));
    assert_eq!(add(imported).unwrap(), "Bob: FUU");
    assert_eq!(add(win("FFFUU", 2, 3)).unwrap(), "Me  -Ann: FFFUU");
    assert_eq!(add(win("FFUU", 2, 2)).unwrap(), "Me  -Ann: FFUU");
}
