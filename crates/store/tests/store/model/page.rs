//! A tab that uses the store as both pages do, and notes what it is promised.

use std::cell::RefCell;
use std::rc::Rc;

use futures_util::future::LocalBoxFuture;
use lasertank::formats::{Level, Text};
use lasertank::session::Entry;
use lasertank_store::archive::{Limits, PART_LIMITS};
use lasertank_store::collection::{Destination, Saving};
use lasertank_store::files::{Kind, StoredFile};
use lasertank_store::games::Game;
use lasertank_store::tabs::{self, Parts, StoredTab, Tab, TabWriter};
use lasertank_store::workshop::{Document, Folder, OpenLevel};
use lasertank_store::{Result, Store};

use super::ledger::Promise::{self, Kept, NoDraft, Saved};
use super::ledger::{BOARDS, Deletion, Found, LONG_START, attempt_trail, draft_trail, game_trail};
use super::{WholeBackup, World};
use crate::memory::{Faults, pause};
use crate::samples::*;

const COLLECTIONS: [&str; 2] = ["A.lvl", "B.lvl"];

type Action = fn(Rc<Page>) -> LocalBoxFuture<'static, ()>;

macro_rules! actions {
    ($($name:ident)*) => {
        &[$((stringify!($name), |page| Box::pin(async move { _ = page.$name().await }))),*]
    };
}

/// What a player does. One that fails has promised nothing.
pub const ACTIONS: &[(&str, Action)] = actions!(
    play_on look_at_games press_key leave_attempt edit_classic_draft save_classic_draft
    open_unfinished import_edition import_recording delete_file edit_in_workshop save_in_workshop
    open_in_workshop delete_in_workshop back_up restore retry
);

pub struct Page {
    world: Rc<World>,
    store: MemoryStore,
    /// The claims of the operations that have succeeded.
    succeeded: RefCell<Vec<usize>>,
    /// Those that may yet take effect, each with whether its operation has ended.
    deletions: RefCell<Vec<(Deletion, bool)>>,
    game: RefCell<(u16, Game)>,
    classic: RefCell<(Rc<TabWriter>, Tab)>,
    /// With the trail of its level.
    workshop: RefCell<(Rc<OpenLevel>, String)>,
}

fn level_with_trail(seed: u16, trail: &str) -> Level {
    let mut level = level(seed);
    level.hint = Text::new(trail).unwrap();
    level
}

impl Page {
    pub fn new(world: &Rc<World>, is_off: bool) -> Rc<Self> {
        let backend = world.disk.connect(world.new_seed().into());
        backend.faults.set(Faults {
            is_off,
            ..world.some_faults()
        });
        Rc::new(Self {
            world: world.clone(),
            store: Store::new(backend),
            succeeded: RefCell::default(),
            deletions: RefCell::default(),
            game: RefCell::default(),
            classic: (Rc::default(), idle_tab()).into(),
            workshop: RefCell::default(),
        })
    }

    pub fn set_faults(&self, faults: Faults) {
        let is_off = self.store.backend().faults.get().is_off;
        self.store.backend().faults.set(Faults { is_off, ..faults });
    }

    /// Once storage works, everything is stored.
    pub fn recover(&self) {
        self.set_faults(Faults::default());
        if !self.store.backend().faults.get().is_off {
            block_on(self.store.retry());
            assert!(!self.store.has_unstored_work(), "work stays unstored");
            self.settle();
        }
    }

    pub fn state_id(&self) -> Option<String> {
        self.classic.borrow().0.id()
    }

    /// Brings the ledger up to date.
    pub fn settle(&self) {
        let (mut ledger, mut deletions) =
            (self.world.ledger.borrow_mut(), self.deletions.borrow_mut());
        deletions.iter().for_each(|(it, _)| ledger.give_up(it));
        if !self.store.has_unstored_work() {
            deletions.retain(|(_, has_ended)| !has_ended);
            for claim in self.succeeded.take() {
                ledger.claims[claim].is_acknowledged = true;
                self.world.count("acknowledged");
            }
        }
    }

    async fn promising<T>(
        &self,
        claims: &[(Promise, String)],
        operation: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let claim =
            |(promise, trail): &(_, String)| self.world.ledger.borrow_mut().claim(*promise, trail);
        let claims = Vec::from_iter(claims.iter().map(claim));
        let value = operation.await?;
        self.succeeded.borrow_mut().extend(claims);
        Ok(value)
    }

    async fn deleting<T>(&self, deletion: Deletion, operation: impl Future<Output = T>) -> T {
        let running = (deletion, false);
        self.deletions.borrow_mut().push(running.clone());
        let value = operation.await;
        let mut deletions = self.deletions.borrow_mut();
        deletions.iter_mut().find(|it| **it == running).unwrap().1 = true;
        value
    }

    fn longer(&self, trail: &str) -> String {
        format!("{trail}{}.", self.world.new_seed())
    }

    fn note_in_file(&self, name: &str, trail: &str) {
        self.world
            .ledger
            .borrow_mut()
            .files
            .push((name.into(), trail.into()));
    }

    /// The drafts that led to these are not this tab's to remove either.
    fn note_copied(&self, drafts: impl IntoIterator<Item = String>) {
        let copied = &mut self.world.ledger.borrow_mut().copied_drafts;
        for trail in drafts {
            copied.extend(
                trail
                    .match_indices('.')
                    .map(|(end, _)| trail[..=end].into()),
            );
        }
    }

    fn some_key(&self) -> lasertank::rules::Key {
        keys("UDF")[self.world.below(3)]
    }

    async fn retry(&self) {
        self.store.retry().await;
    }

    async fn play_on(&self) -> Result<()> {
        let (seed, earlier) = self.game.take();
        let mut game = earlier.clone();
        game.key_codes.push(self.some_key().code());
        game.best = self
            .world
            .one_in(4)
            .then(|| best(game.key_codes.len() as u32, 0));
        self.game
            .replace(match game.is_win() || self.world.one_in(6) {
                true => (BOARDS[self.world.below(2)], Game::default()),
                false => (seed, game.clone()),
            });
        let claims = [(Saved, game_trail(seed, &game))];
        let play = async {
            self.store
                .play_on(&board(seed), Some(&earlier), game, Some(0))
                .await;
            Ok(())
        };
        self.promising(&claims, play).await
    }

    async fn look_at_games(&self) -> Result<()> {
        self.store
            .games(&board(BOARDS[self.world.below(2)]))
            .await?;
        self.store.scores().await.map(drop)
    }

    /// Changes the classic page's state, and writes it.
    async fn change_tab(&self, change: impl FnOnce(Tab) -> Tab) -> Result<()> {
        let (writer, tab) = self.classic.borrow().clone();
        let tab = change(tab);
        let trails = attempt_trail(&tab).into_iter().chain(draft_trail(&tab));
        let claims = Vec::from_iter(trails.map(|trail| (Kept, trail)));
        writer.set(tab.clone());
        self.classic.borrow_mut().1 = tab;
        self.promising(&claims, self.store.write_tab(&writer)).await
    }

    async fn press_key(&self) -> Result<()> {
        let press = |mut tab: Tab| {
            if tab.state.attempt.is_none() {
                let start = "L".repeat(if self.world.one_in(3) { LONG_START } else { 0 });
                let new = playing(self.world.new_seed(), &start);
                (tab.state.attempt, tab.journal) = (new.state.attempt, new.journal);
            }
            tab.journal.push(Entry::Key(self.some_key()));
            tab
        };
        self.change_tab(press).await
    }

    async fn leave_attempt(&self) -> Option<Result<()>> {
        let trail = attempt_trail(&self.classic.borrow().1)?;
        let leave = self.change_tab(|tab| {
            tab.only(Parts {
                attempt: false,
                draft: true,
            })
        });
        Some(self.deleting(Deletion::Trail(trail), leave).await)
    }

    async fn edit_classic_draft(&self) -> Result<()> {
        let trail = self.longer(&draft_trail(&self.classic.borrow().1).unwrap_or_default());
        self.change_tab(|tab| with_draft(tab, &trail)).await
    }

    async fn save_classic_draft(&self) -> Result<()> {
        let (writer, tab) = self.classic.borrow().clone();
        let trail = draft_trail(&tab).unwrap_or_else(|| self.longer(""));
        let level = level_with_trail(self.world.new_seed(), &trail);
        let name = COLLECTIONS[self.world.below(2)];
        self.note_in_file(name, &trail);
        let save = async |place| {
            let save = async {
                match self.store.save_level(&place, &level).await? {
                    Saving::Saved(..) => Ok(()),
                    _ => Err(lasertank_store::StoreError::Busy),
                }
            };
            self.promising(&[(Saved, trail.clone())], save).await
        };
        match self.store.collection(&id(name)).await {
            Err(_) => save(Destination::NewFile(name.into())).await?,
            Ok(stored) if self.world.one_in(3) => {
                let (number, old) = self.world.pick(stored.levels.iter().collect()).unwrap();
                let place = Destination::Over(id(name), number, old.clone().into());
                self.deleting(Deletion::Trail(old.hint.to_string()), save(place))
                    .await?;
            }
            Ok(_) => save(Destination::End(id(name))).await?,
        }
        let (present_writer, present) = self.classic.borrow().clone();
        if !Rc::ptr_eq(&writer, &present_writer) || draft_trail(&present) != Some(trail.clone()) {
            return Ok(());
        }
        let forget = self.change_tab(|tab| {
            tab.only(Parts {
                attempt: true,
                draft: false,
            })
        });
        self.promising(&[(NoDraft, trail)], forget).await
    }

    /// Resumes the state of that id, or else carries on from the latest.
    pub async fn start_up(self: Rc<Self>, id: Option<String>) {
        let Ok(all) = self.store.tabs().await else {
            return;
        };
        if let Some(own) = all.iter().find(|it| Some(&it.id) == id.as_ref()) {
            self.note_copied(draft_trail(&own.tab));
            let writer = TabWriter::resuming(own);
            self.classic
                .replace((writer.into(), own.tab.only(own.tab.work())));
        } else if let Some(latest) = tabs::latest(&all) {
            _ = self.carry_on(latest, latest.tab.work()).await;
        }
    }

    async fn open_unfinished(&self) -> Result<()> {
        let Some(source) = self.world.pick(self.store.tabs().await?) else {
            return Ok(());
        };
        let (work, draft) = (source.tab.work(), self.world.one_in(2));
        let parts = Parts {
            attempt: work.attempt && !draft,
            draft: work.draft && draft,
        };
        self.carry_on(&source, parts).await
    }

    async fn carry_on(&self, source: &StoredTab, parts: Parts) -> Result<()> {
        let tab = source.tab.only(parts);
        self.note_copied(draft_trail(&tab));
        self.classic.borrow_mut().0 = Rc::default();
        self.change_tab(|_| tab).await?;
        self.store.mark_taken(source, parts).await
    }

    /// Editions of one name have more or fewer of the same levels, and some are cut off.
    async fn import_edition(&self) -> Result<()> {
        let (which, mut file, mut claims) = (self.world.below(2), Vec::new(), Vec::new());
        for place in 0..=self.world.below(5) {
            let seed = (10 * which + place) as u16;
            let trail = format!("{seed}.");
            file.extend(level_with_trail(seed, &trail).to_bytes());
            self.note_in_file(COLLECTIONS[which], &trail);
            claims.push((Saved, trail));
        }
        if self.world.one_in(4) {
            file.extend(&level(99).to_bytes()[..300]);
        }
        let import = apply(&self.store, chosen(&[(COLLECTIONS[which], file)]));
        self.promising(&claims, import).await.map(drop)
    }

    async fn import_recording(&self) -> Result<()> {
        let trail = self.longer("");
        self.note_in_file("a.lpb", &trail);
        let import = apply(&self.store, chosen(&[("a.lpb", recording(0, &trail))]));
        let report = self.promising(&[(Saved, trail)], import).await?;
        join(&self.store, &report).await.map(drop)
    }

    async fn delete_file(&self) -> Result<()> {
        let index = self.store.files(&[Kind::Levels, Kind::Recording]).await?;
        let file: StoredFile = self.world.pick(index.all().to_vec()).unwrap();
        let id = file.id();
        self.deleting(Deletion::File(file.name), self.store.delete_file(&id))
            .await
    }

    /// The write may start late, as after a timer, and so after a save.
    async fn edit_in_workshop(&self) -> Result<()> {
        let (open, trail) = self.workshop.borrow().clone();
        let trail = self.longer(&trail);
        open.set(unsaved(&trail));
        self.workshop.borrow_mut().1 = trail.clone();
        let write = async {
            for _ in 0..self.world.below(6) {
                pause().await;
            }
            self.store.write_draft(&open).await
        };
        self.promising(&[(Kept, trail)], write).await
    }

    async fn save_in_workshop(&self) -> Result<()> {
        let (open, trail) = self.workshop.borrow().clone();
        if trail.is_empty() {
            return Ok(());
        }
        let save = self
            .store
            .save_workshop_level(&open, bytes(&trail), bytes(&trail));
        self.promising(&[(Saved, trail.clone()), (NoDraft, trail)], save)
            .await
    }

    async fn some_document(&self) -> Result<Option<(Document, String)>> {
        let folder = [Folder::Levels, Folder::Drafts][self.world.below(2)];
        Ok(self.world.pick(self.store.documents(folder, &text).await?))
    }

    /// Opens a level, a draft with the level that it came from, or a new level.
    async fn open_in_workshop(&self) -> Result<()> {
        let (document, trail) = self.some_document().await?.unzip();
        let trail = trail.unwrap_or_default();
        self.note_copied([trail.clone()]);
        let open = match document {
            Some(draft) if draft.folder == Folder::Drafts => {
                let mut levels = self
                    .store
                    .documents(Folder::Levels, &text)
                    .await?
                    .into_iter();
                let base = levels.find(|(_, base)| trail.starts_with(base));
                OpenLevel::new(base.map(|(level, _)| level), Some(draft))
            }
            level => OpenLevel::new(level, None),
        };
        self.workshop.replace((open.into(), trail));
        Ok(())
    }

    async fn delete_in_workshop(&self) -> Result<()> {
        if let Some((document, trail)) = self.some_document().await? {
            let delete = self.store.delete_document(&document);
            self.deleting(Deletion::Trail(trail), delete).await?;
        }
        Ok(())
    }

    async fn back_up(&self) -> Result<()> {
        let claims = self.world.ledger.borrow().binding();
        let limits = match self.world.one_in(8) {
            true => Limits {
                bytes: 4000,
                entries: 4,
            },
            false => PART_LIMITS,
        };
        let mut backup = self.store.begin_backup().await?;
        let parts = pack(&self.store, &mut backup, limits).await;
        let empty = new_store();
        let report = apply(&empty, backup_of(&parts)).await.unwrap();
        assert_eq!(report.skipped, []);
        if report.restored.iter().any(|it| it.contains("It lacks")) {
            self.world.count("backups with gaps");
            return Ok(());
        }
        self.world.count("whole backups");
        let found = Found::in_copy_of(&empty.backend().disk).await;
        self.world
            .ledger
            .borrow()
            .check(&claims, &found, "in a backup");
        let is_held = |&it: &usize| {
            let claim = &self.world.ledger.borrow().claims[it];
            claim.is_binding() && claim.promise == Saved
        };
        self.world.backups.borrow_mut().push(Rc::new(WholeBackup {
            parts,
            claims: claims.into_iter().filter(is_held).collect(),
            unsaved: found.unsaved,
        }));
        for file in &backup.edited {
            self.store.mark_exported(file).await?;
        }
        Ok(())
    }

    /// What was saved comes back, even if it has been deleted since.
    async fn restore(&self) -> Result<()> {
        let Some(backup) = self.world.pick(self.world.backups.borrow().clone()) else {
            return Ok(());
        };
        let trail = |&claim: &usize| self.world.ledger.borrow().claims[claim].trail.clone();
        let claims = Vec::from_iter(backup.claims.iter().map(|it| (Saved, trail(it))));
        self.note_copied(backup.unsaved.clone());
        let restore = apply(&self.store, backup_of(&backup.parts));
        self.promising(&claims, restore).await?;
        self.world.count("restores");
        Ok(())
    }
}
