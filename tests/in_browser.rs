//! The library and the shell as WebAssembly in a real browser. `./dev test wasm` runs these.

#![cfg(target_arch = "wasm32")]

use lasertank::formats::{Collection, Recording};
use lasertank::rules::{Game, Outcome, Replay, Verdict};
use lasertank_shell::fetch::{Address, FetchError};
use lasertank_shell::frames::yield_to_browser;
use lasertank_shell::storage::Database;
use lasertank_shell::view::{Watch, div};
use lasertank_store::backend::{Backend, Commit, Span, Write};
use lasertank_store::{Store, StoreError};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

fn write(key: &str, expected: Option<u8>, value: Option<u8>) -> Write {
    let [expected, value] = [expected, value].map(|byte| byte.map(|byte| [byte].into()));
    let key = key.into();
    Write {
        key,
        expected,
        value,
    }
}

async fn read(database: &Database, span: Span) -> Vec<(String, Vec<u8>)> {
    let found = database.read(&[span]).await.unwrap().into_iter();
    found.map(|(key, bytes)| (key, bytes.to_vec())).collect()
}

#[wasm_bindgen_test]
fn the_last_built_in_level_is_won_here_as_it_is_natively() {
    let levels = Collection::read(include_bytes!("../www/builtin/FirstSteps.lvl")).unwrap();
    let recording =
        Recording::read(include_bytes!("../content/recordings/FirstSteps_0016.lpb")).unwrap();
    let level = levels.get(levels.find(&recording).unwrap()).unwrap();
    let mut replay = Replay::new(Game::new(&level.layout()), &recording.keys);
    assert_eq!(replay.run(10_000), Some(Verdict::Ended(Outcome::Won)));
}

#[wasm_bindgen_test]
async fn a_database_lists_by_prefix_and_keeps_what_it_is_given() {
    let database = Database::new("lists");
    assert!(database.is_empty().await);
    let new = [("a/2", 2), ("a/😀", 1), ("a0", 3)].map(|(key, it)| write(key, None, Some(it)));
    assert_eq!(database.commit(&new).await, Ok(Commit::Done));
    assert_eq!(
        read(&database, Span::Under("a/".into())).await,
        [("a/2".into(), vec![2]), ("a/😀".into(), vec![1])]
    );
    let changes = [write("a/2", Some(2), None), write("a0", Some(3), Some(4))];
    assert_eq!(database.commit(&changes).await, Ok(Commit::Done));

    let reopened = Database::existing("lists");
    assert_eq!(
        read(&reopened, Span::KeysUnder("a/".into())).await,
        [("a/😀".into(), vec![])]
    );
    assert_eq!(
        read(&reopened, Span::Key("a0".into())).await,
        [("a0".into(), vec![4])]
    );
}

#[wasm_bindgen_test]
async fn a_commit_that_expects_something_else_changes_nothing() {
    let database = Database::new("conflicts");
    database.commit(&[write("b", None, Some(1))]).await.unwrap();
    for (key, expected) in [("b", None), ("b", Some(2)), ("c", Some(1))] {
        let writes = [write("a", None, Some(7)), write(key, expected, Some(7))];
        assert_eq!(database.commit(&writes).await, Ok(Commit::Conflict));
    }
    assert_eq!(
        read(&database, Span::Under(String::new())).await,
        [("b".into(), vec![1])]
    );
}

#[wasm_bindgen_test]
async fn looking_for_a_database_does_not_make_it() {
    for _twice in 0..2 {
        let found = Database::existing("never made").read(&[]).await;
        assert_eq!(found, Err(StoreError::Off));
    }
}

#[wasm_bindgen_test]
async fn updates_from_two_connections_never_overwrite_each_other() {
    let mut finished = Vec::new();
    for _ in 0..2 {
        let (done, waiting) = futures_channel::oneshot::channel();
        finished.push(waiting);
        wasm_bindgen_futures::spawn_local(async move {
            let store = Store::new(Database::new("counts"));
            for _ in 0..15 {
                store
                    .change_settings(&|it| it.player.push('x'))
                    .await
                    .unwrap();
            }
            done.send(()).unwrap();
        });
    }
    for waiting in finished {
        waiting.await.unwrap();
    }
    let settings = Store::new(Database::new("counts")).settings().await;
    assert_eq!(settings.unwrap().player.len(), 30);
}

#[wasm_bindgen_test]
fn only_web_addresses_without_credentials_are_taken() {
    let refusal = |text| Address::parse(text).err();
    assert_eq!(
        Address::parse("levels/My%20Own.lvl?x=1")
            .unwrap()
            .file_name(),
        "My Own.lvl"
    );
    assert_eq!(
        ["javascript:1", "data:,x", "file:///a.lvl"].map(refusal),
        [Some(FetchError::BadAddress); 3]
    );
    assert_eq!(
        refusal("http://me:secret@localhost/a.lvl"),
        Some(FetchError::HasCredentials)
    );
}

#[wasm_bindgen_test]
async fn bound_text_follows_its_source_and_is_never_markup() {
    let (watch, source) = (
        Watch::default(),
        std::rc::Rc::new(std::cell::Cell::new("plain")),
    );
    let shown = source.clone();
    let view = div("").bind_text(&watch, move || shown.get().into());
    let element = view.element();
    let mounted = view.mount(&gloo::utils::body());
    source.set("<b>bold</b>");
    watch.notify();
    yield_to_browser().await;
    assert_eq!(element.inner_html(), "&lt;b&gt;bold&lt;/b&gt;");
    mounted.remove();
}
