//! The model to and from the state that is stored for its tab.

use std::rc::Rc;

use lasertank::formats::Collection;
use lasertank_store::collection::OpenCollection;
use lasertank_store::files::{Kind, StoredFile};
use lasertank_store::tabs::{Attempt, Parts, Tab, TabState};

use super::{Editing, Model, Play};

impl Play {
    fn to_attempt(&self) -> Attempt {
        let mut attempt = Attempt::new(self.number, &self.level);
        if self.playback.is_none() && !self.session.journal().is_empty() {
            attempt.ticks_since_key = self.session.ticks_since_key();
            attempt.is_won = self.has_won();
            attempt.origin = self.origin.clone();
        }
        attempt.is_recording = self.is_recording;
        attempt.is_victory_due = self.is_victory_due;
        attempt.is_test = self.is_test;
        attempt.are_initials_due = self.are_initials_due;
        attempt
    }

    fn resume(tab: &Tab) -> Option<Self> {
        let attempt = tab.state.attempt.as_ref()?;
        let (number, level) = attempt.level()?;
        Some(Self {
            session: attempt.session(&level, &tab.journal),
            is_victory_due: attempt.is_victory_due,
            origin: attempt.origin.clone(),
            is_test: attempt.is_test,
            are_initials_due: attempt.are_initials_due,
            ..Self::new(number, level, attempt.is_recording)
        })
    }
}

impl Model {
    pub fn to_tab(&self) -> Tab {
        let play = self.waiting_play.as_ref().or(self.play.as_ref());
        // A playback is someone else's play, so none of it is kept.
        let own_play = play.filter(|play| play.playback.is_none());
        let unsaved_draft = self.editing.history.unsaved_draft();
        Tab {
            state: TabState {
                changed: 0,
                link: self.link.clone(),
                link_graphics: self.link_graphics.clone(),
                collection: self.collection.id.clone(),
                attempt: play.map(Play::to_attempt),
                is_editing: self.is_editing,
                unsaved_draft: unsaved_draft.map(|draft| draft.name.clone()),
                collection_name: self.collection.file.name.clone(),
                is_linked_level: self.is_linked_level,
                taken: Parts::default(),
            },
            journal: own_play.map_or(Vec::new(), |play| play.session.journal().to_vec()),
            draft: self.editing.stored.clone(),
        }
    }

    /// Carries on from a stored state. If its `collection` cannot be had, one of that name with
    /// the level alone stands in, so that nothing is recorded under another's name.
    pub fn resume(&mut self, tab: &Tab, collection: Option<Rc<OpenCollection>>) {
        self.close_level();
        let (state, play) = (&tab.state, Play::resume(tab));
        let stand_in = |play: &Play| {
            let mut file = StoredFile::new(Kind::Levels, &state.collection_name);
            file.copy = 0;
            let mut stand_in = OpenCollection::new(file, Collection::new(play.level.clone()));
            stand_in.id = state.collection.clone();
            Rc::new(stand_in)
        };
        let is_at_hand = collection.is_some();
        if let Some(collection) = collection.or_else(|| play.as_ref().map(stand_in)) {
            self.collection = collection;
        }
        if let Some(mut play) = play {
            if is_at_hand && !play.is_test {
                play.number = self.collection.relocate(play.number, &play.level);
            }
            self.begin(play);
        }
        self.editing = Editing::resume(tab.draft.clone());
        self.editing.follow(&self.collection);
        self.is_editing = state.is_editing;
        self.is_linked_level = state.is_linked_level;
        self.link_graphics = (state.link_graphics.clone()).filter(|_| state.link == self.link);
    }
}
