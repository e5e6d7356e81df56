//! The engine against games recorded tick by tick from the original's logic.

use lasertank::rules::Game;

lasertank_corpus::conformance_tests!(|level| Game::new(&level.layout()));
