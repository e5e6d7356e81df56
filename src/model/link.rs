//! The level that a link has led to, and the links that lead to the level on screen.

use std::rc::Rc;

use lasertank::formats::link::Fragment;
use lasertank::formats::{Level, LevelNumber, Recording};
use lasertank_store::collection::OpenCollection;
use lasertank_store::files::StoredFile;

use super::{Editing, Model};

/// A link without the page's address.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LinkParts {
    /// The query's names and values, which are not yet percent-encoded.
    pub parameters: Vec<(&'static str, String)>,
    pub fragment: Fragment,
}

/// What goes into a link beside the level.
pub enum Extra {
    Nothing,
    Recording(Recording),
    /// The address of a recording.
    Address(String),
}

impl Model {
    /// Notes that the level on screen is the one that the link in the address leads to.
    pub fn tie_to_link(&mut self) {
        let level = self.play.as_ref().map(|play| play.level.clone());
        self.link_level = Some(level.unwrap_or_default());
    }

    /// Whether the player has turned from that level to another.
    pub fn has_left_link(&self) -> bool {
        let both = self.link_level.as_ref().zip(self.play.as_ref());
        both.is_some_and(|(linked, play)| *linked != play.level)
    }

    /// Puts away what the tab shows, as loading the page would.
    pub fn clear_for_link(&mut self) {
        self.close_level();
        self.editing = Editing::default();
        self.collection = Rc::new(OpenCollection::built_in());
        self.link.clear();
        (self.link_level, self.link_graphics) = (None, None);
        self.is_linked_level = false;
    }

    /// Whether the level on screen has come in a link, and is not stored.
    pub fn can_keep_level(&self) -> bool {
        self.play.is_some() && !self.is_drafting() && self.collection.is_linked()
    }

    /// Goes on with the same game in the collection that has kept its level.
    pub fn note_kept(&mut self, kept: Rc<OpenCollection>) {
        if let Some(play) = &mut self.play {
            play.number = (kept.number_of(play.number, &play.level)).unwrap_or(play.number);
            self.history = vec![play.number];
        }
        self.collection = kept;
    }

    /// The level on screen as a file holds it, or else why none can.
    pub fn level_to_share(&self) -> Result<Level, String> {
        match &self.play {
            Some(play) if !play.is_test => Ok(play.level.clone()),
            _ => self.editing.level().map_err(|error| error.to_string()),
        }
    }

    /// The keys played on that level, if there are any.
    pub fn game_to_share(&self, level: &Level) -> Option<Recording> {
        let game = self.play.as_ref()?.game();
        // The dialogs admit only names that the field can hold.
        let player = game.signature(&self.settings.initials, &self.settings.player);
        let (player, keys) = (player.unwrap_or_default(), game.keys());
        (!keys.is_empty()).then(|| Recording::new(LevelNumber::FIRST, level, player, keys))
    }

    /// A link to that level. It names the level where others can fetch it, and otherwise holds it.
    pub fn link_to(&self, level: &Level, extra: Extra) -> Result<LinkParts, String> {
        let mut link = LinkParts::default();
        match self.public_place(level) {
            Some(place) if !matches!(extra, Extra::Recording(_)) => link.parameters = place,
            _ => link.fragment = Fragment::of_level(level),
        }
        let graphics = self.graphics_address();
        link.parameters.extend(graphics.map(|it| ("graphics", it)));
        match extra {
            Extra::Nothing => {}
            Extra::Address(address) => link.parameters.push(("recording", address)),
            Extra::Recording(recording) => {
                let fragment = link.fragment.with_recording(&recording);
                link.fragment = fragment.map_err(|error| error.to_string())?;
            }
        }
        Ok(link)
    }

    /// The parameters that lead to a level, if its collection is built in or has an address.
    fn public_place(&self, level: &Level) -> Option<Vec<(&'static str, String)>> {
        let OpenCollection { file, levels, .. } = &*self.collection;
        let is_public = file.address.is_some() || *file == StoredFile::built_in();
        let number = self.level_number().filter(|_| !self.is_drafting())?;
        let address = file.address.clone().map(|address| ("levels", address));
        let parameters = address.into_iter().chain([("level", number.to_string())]);
        (is_public && levels.get(number) == Some(level)).then(|| parameters.collect())
    }

    fn graphics_address(&self) -> Option<String> {
        self.files.get(self.graphics()?)?.address.clone()
    }

    /// Whether the graphics in use are a set that no link can bring.
    pub fn has_private_graphics(&self) -> bool {
        self.graphics().is_some() && self.graphics_address().is_none()
    }
}

#[cfg(test)]
mod tests {
    use lasertank::formats::Collection;
    use lasertank::rules::Key;
    use lasertank_store::files::Kind;

    use super::*;

    fn on_level(number: u16) -> Model {
        let mut model = Model::default();
        model.load_level(LevelNumber::new(number).unwrap());
        model
    }

    fn in_file(file: StoredFile) -> Model {
        let mut model = Model::default();
        let levels = model.collection.levels.clone();
        model.enter_collection(Rc::new(OpenCollection::new(file, levels)));
        model
    }

    fn link(model: &Model, extra: Extra) -> LinkParts {
        let level = model.level_to_share().unwrap();
        model.link_to(&level, extra).unwrap()
    }

    #[test]
    fn a_level_that_others_can_fetch_is_named() {
        let built_in = link(&on_level(3), Extra::Nothing);
        assert_eq!(built_in.parameters, [("level", "3".into())]);
        assert_eq!(built_in.fragment, Fragment::default());

        let mut file = StoredFile::new(Kind::Levels, "Own.lvl");
        file.address = Some("a.zip".into());
        let parameters = link(&in_file(file), Extra::Address("a.lpb".into())).parameters;
        let expected = [("levels", "a.zip"), ("level", "1"), ("recording", "a.lpb")];
        assert_eq!(parameters, expected.map(|(name, it)| (name, it.to_owned())));
    }

    #[test]
    fn any_other_level_and_a_draft_are_held() {
        let mut model = in_file(StoredFile::new(Kind::Levels, "Own.lvl"));
        let level = model.play.as_ref().unwrap().level.clone();
        let held = link(&model, Extra::Nothing);
        assert_eq!(held.parameters, []);
        assert_eq!(held.fragment, Fragment::of_level(&level));

        (model.play, model.is_editing) = (None, true);
        let editor = &mut model.editing.history.editor;
        editor.edit(|draft| draft.name = "Draft".into());
        let levels = link(&model, Extra::Nothing).fragment.levels().unwrap();
        let draft = levels.unwrap().get(LevelNumber::FIRST).cloned().unwrap();
        assert_eq!(draft.name.to_string(), "Draft");
    }

    #[test]
    fn the_game_so_far_travels_with_its_level() {
        let mut model = on_level(3);
        let level = model.level_to_share().unwrap();
        assert_eq!(model.game_to_share(&level), None);
        let (play, key) = (model.play.as_mut().unwrap(), Key::from_letter('L').unwrap());
        play.press(key, false);
        while play.needs_tick() {
            play.tick();
        }
        let game = Extra::Recording(model.game_to_share(&level).unwrap());
        let LinkParts { fragment, .. } = link(&model, game);
        assert_eq!(fragment.levels(), Ok(Some(Collection::new(level))));
        assert_eq!(fragment.recording().unwrap().unwrap().keys, [key]);
    }

    #[test]
    fn only_another_level_leaves_a_link() {
        let mut model = on_level(3);
        model.tie_to_link();
        model.load_level(LevelNumber::new(3).unwrap());
        assert!(!model.has_left_link());
        model.close_level();
        assert!(!model.has_left_link());
        model.load_level(LevelNumber::FIRST);
        assert!(model.has_left_link());
    }

    #[test]
    fn a_kept_level_goes_on_under_its_new_number() {
        let (kept, mut model) = (on_level(3), Model::default());
        let level = kept.level_to_share().unwrap();
        model.enter_collection(Rc::new(OpenCollection::linked(Collection::new(level))));
        assert!(model.can_keep_level());
        model.note_kept(kept.collection);
        assert!(!model.can_keep_level());
        assert_eq!(model.level_number(), LevelNumber::new(3));
    }
}
