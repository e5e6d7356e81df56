//! The open level as an author's collections take it.

use std::collections::BTreeMap;
use std::rc::Rc;

use lasertank::formats::{self, LevelNumber};
use lasertank_store::arranging::History;
use lasertank_store::collection::OpenCollection;
use lasertank_store::duplicates::{self, Duplicate};
use lasertank_store::files::FileId;

use super::Model;
use super::source::Source;
use crate::level::{Level, Obstacles};

/// What lasts as long as the page.
#[derive(Default)]
pub struct Authoring {
    /// The undo steps of each collection that has been arranged.
    pub histories: BTreeMap<FileId, History>,
    /// The duplicates that a save need not tell of, each with the [`Model::opened`] that it is for.
    known: Vec<(u32, FileId, LevelNumber)>,
}

impl Model {
    /// The open level for a `.lvl`. While its board is unchanged, so are the bytes that its scores
    /// are kept under.
    pub fn classic_level(&self) -> Result<formats::Level, Obstacles> {
        let original = match self.draft.original.record() {
            Some(record) if !self.draft.is_unsaved() => return Ok(record),
            record => record.unwrap_or_default(),
        };
        let level = self.level().to_classic()?;
        let mut merged = formats::Level::from_cells(*original.cells());
        merged.set_layout(&level.layout());
        merged.name = level.name;
        merged.hint = level.hint;
        merged.author = level.author;
        merged.rating = level.rating;
        Ok(merged)
    }

    /// The level of a collection that the open one may be meant to replace: the one that it was
    /// made from, or else one of its title.
    pub fn earlier_version_in(&self, collection: &Rc<OpenCollection>) -> Option<LevelNumber> {
        let own = self.draft.original.classic.as_ref();
        let own = own.filter(|it| it.file.id() == collection.id);
        let namesakes = duplicates::find(std::slice::from_ref(collection), None, self.title());
        own.and_then(|it| collection.number_of(it.number, &it.level))
            .or(namesakes.first().map(|it| it.number))
    }

    /// The open level's name, unless that is the one that every new level has.
    fn title(&self) -> &str {
        let name = &self.level().name;
        if *name == Level::default().name {
            ""
        } else {
            name
        }
    }

    /// The stored levels with the open level's board or title, apart from the one that it was made
    /// from, and from exact copies of one of the author's own.
    pub fn duplicates(&self, collections: &[Rc<OpenCollection>]) -> Vec<Duplicate> {
        let layout = self.level().classic_board().ok();
        let mut found = duplicates::find(collections, layout.as_ref(), self.title());
        if let Some(own) = &self.draft.original.classic {
            found.retain(|it| !it.is_at(&own.file.id(), own.number));
        } else if let (Source::Own(_), Ok(level)) = (self.source(), self.classic_level()) {
            found.retain(|it| it.collection.levels.get(it.number) != Some(&level));
        }
        found
    }

    /// Keeps later saves from calling the level that the open one was made from its duplicate.
    pub fn note_origin(&mut self) {
        if let Some(own) = &self.draft.original.classic {
            (self.authoring.known).push((self.opened, own.file.id(), own.number));
        }
    }

    /// The duplicates that no save has told of since the level was opened.
    pub fn take_new_duplicates(&mut self, collections: &[Rc<OpenCollection>]) -> Vec<Duplicate> {
        let (mut found, opened) = (self.duplicates(collections), self.opened);
        let entry = |it: &Duplicate| (opened, it.collection.id.clone(), it.number);
        let known = &mut self.authoring.known;
        known.retain(|(it, ..)| *it == opened);
        found.retain(|it| !known.contains(&entry(it)));
        known.extend(found.iter().map(entry));
        found
    }
}

#[cfg(test)]
mod tests {
    use lasertank::formats::{Collection, Text};
    use lasertank_store::files::StoredFile;

    use super::*;
    use crate::page::model::draft::Draft;
    use crate::page::model::source::Original;

    /// The built-in levels at these indices, under that name.
    fn collection(name: &str, indices: &[usize]) -> Rc<OpenCollection> {
        let built_in = OpenCollection::built_in();
        let all = Vec::from_iter(built_in.levels.iter().map(|(_, it)| it.to_bytes()));
        let bytes = Vec::from_iter(indices.iter().map(|&it| all[it])).concat();
        let file = StoredFile::typed_collection(name);
        OpenCollection::new(file, Collection::read(&bytes).unwrap()).into()
    }

    fn model_on(collection: &OpenCollection, index: usize) -> Model {
        Model {
            draft: Draft::new(Original::in_collection(collection, index).unwrap(), None),
            ..Model::default()
        }
    }

    #[test]
    fn a_source_follows_its_level_and_never_turns_into_another() {
        let model = model_on(&collection("A", &[0, 1, 2]), 1);
        let (moved, deleted) = (collection("B", &[2, 0, 1]), collection("A", &[0, 2]));
        let expected = Source::Collection(moved.id.clone(), 2);
        let (original, base) = (&model.draft.original, model.draft.base());
        assert_eq!(original.relocated(&moved).unwrap().source, expected);
        assert_eq!(Original::find(&moved, 1, base).unwrap().source, expected);
        assert!(original.relocated(&deleted).is_none());
        assert!(Original::find(&deleted, 1, base).is_none());
    }

    #[test]
    fn a_save_tells_of_each_duplicate_once_and_never_of_the_level_itself() {
        let all = [collection("A", &[0, 1]), collection("B", &[1])];
        let mut model = model_on(&all[0], 1);
        model.edit(|editor| editor.edit(|level| level.author = "Me".into()));
        assert_eq!(
            model.classic_level().unwrap().author,
            Text::new("Me").unwrap()
        );
        model.note_origin();
        let saved = Original::new(Source::Own("1".into()), model.level().clone());
        model.draft.rebase(saved);
        let told = duplicates::summary(&model.take_new_duplicates(&all));
        assert_eq!(told, "Same title and board as level 1 of B.lvl.");
        assert!(model.take_new_duplicates(&all).is_empty());
        assert_eq!(model.earlier_version_in(&all[0]), LevelNumber::new(2));
    }
}
