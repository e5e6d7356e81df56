//! What goes to the Workshop, and what becomes of a position that comes back.

use std::rc::Rc;

use lasertank::editor::Draft;
use lasertank::rules;
use lasertank::session::Session;
use lasertank_store::collection::OpenCollection;
use lasertank_store::draft::LevelPlace;
use lasertank_store::games::Game;
use lasertank_store::handover::Handover;

use super::{Editing, Model, Play};

impl Play {
    /// The keys so far, and whose they are.
    pub fn game(&self) -> Game {
        Game::new(&self.session.keys(), self.origin.clone())
    }

    /// Gives up its session, at the level's start, for another game to be played into. Undo and
    /// Restore Position reach back into the old one only if that has the same origin.
    pub fn restart_for(&mut self, game: &Game) -> Session {
        let fresh = || Session::new(rules::Game::new(&self.level.layout()));
        let mut session = std::mem::replace(&mut self.session, fresh());
        if self.origin != game.origin {
            session = fresh();
        } else if session.key_count() > 0 {
            session.restart();
        }
        self.origin = game.origin.clone();
        (self.is_victory_due, self.are_initials_due) = (false, false);
        session
    }
}

impl Model {
    /// The level and the position on screen, if there are any.
    pub fn handover(&self) -> Option<Handover> {
        let (level, place) = match (self.is_drafting(), self.editing.place()) {
            (false, _) => {
                let play = self.play.as_ref()?;
                let place = (self.collection.id.clone(), play.number);
                (play.level.clone(), Some(place))
            }
            (true, Some(place)) if !self.editing.has_unsaved_changes() => (
                place.level.clone(),
                Some((place.collection.clone(), place.number)),
            ),
            (true, _) => (self.editing.level_to_test(), None),
        };
        Some(Handover {
            original: level.clone(),
            level,
            place,
            game: self.play.as_ref().map(Play::game),
            is_editing: self.is_editing,
            draft: None,
        })
    }

    /// Whether the level on screen is the one that a handover was made from.
    pub fn shows_original_of(&self, handover: &Handover) -> bool {
        self.handover()
            .is_some_and(|own| own.level == handover.original)
    }

    /// Whether a handover would take the place of work that Undo could not bring back.
    pub fn would_lose_work_to(&self, handover: &Handover) -> bool {
        let (work, is_elsewhere) = (self.to_tab().work(), !self.shows_original_of(handover));
        let is_of_other_origin =
            |play: &Play| (handover.game.as_ref()).is_some_and(|it| it.origin != play.origin);
        let ends_attempt = handover.is_editing
            || handover.level != handover.original
            || self.play.as_ref().is_some_and(is_of_other_origin);
        (work.attempt && (is_elsewhere || ends_attempt)) || (work.draft && is_elsewhere)
    }

    /// Turns to a handover's level, whose `collection` that is if it is still stored. A level that
    /// has been changed, or is in none, becomes the editor's draft. The keys are left to the caller.
    pub fn take_level(&mut self, handover: &Handover, collection: Option<Rc<OpenCollection>>) {
        let place = collection.as_ref().and_then(|it| place_in(it, handover));
        if !self.shows_original_of(handover) {
            self.close_level();
            // The state that this tab leaves keeps it.
            if self.editing.history.unsaved_draft().is_some() {
                self.editing = Editing::default();
            }
            if let Some((collection, place)) = collection.zip(place.as_ref()) {
                self.open_collection(collection);
                self.load_level(place.number);
            }
        }
        let is_in_play = |play: &Play| play.level == handover.level;
        if !handover.is_editing && self.play.as_ref().is_some_and(is_in_play) {
            return;
        }
        if !self.is_drafting() {
            self.editing.take_up(place);
        }
        if !self.editing.draft().is(&handover.level) {
            self.editing.history.editor.edit(|draft| {
                *draft = Draft {
                    lineage: draft.lineage,
                    ..Draft::of(&handover.level)
                }
            });
        }
        self.editing.prepare_for_storing();
        (self.play, self.is_editing) = (None, true);
        // Only a draft that has not been tested stays in the editor.
        let is_untested = (handover.game.as_ref()).is_some_and(|game| game.key_codes.is_empty());
        if !handover.is_editing && !is_untested {
            self.play_draft();
        }
    }
}

fn place_in(collection: &OpenCollection, handover: &Handover) -> Option<LevelPlace> {
    let (_, number) = handover.place.as_ref()?;
    let number = collection.number_of(*number, &handover.original)?;
    Some(LevelPlace {
        collection: collection.id.clone(),
        number,
        level: handover.original.clone(),
    })
}
