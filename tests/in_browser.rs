//! The library and the shell as WebAssembly in a real browser. `./dev test wasm` runs these.

#![cfg(target_arch = "wasm32")]

use lasertank::formats::{Collection, Recording};
use lasertank::rules::{Game, Outcome, Replay, Verdict};
use lasertank_shell::fetch::{Address, FetchError};
use lasertank_shell::frames::breathe;
use lasertank_shell::locks::claim;
use lasertank_shell::storage::{Change, Store};
use lasertank_shell::view::{Watch, div};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

fn put(key: &str, byte: u8) -> Change {
    Change::Put(key.into(), vec![byte])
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
async fn a_store_lists_by_prefix_and_keeps_what_it_is_given() {
    let store = Store::open("lists").await;
    assert!(
        store
            .write(vec![
                put("a/2", 2),
                put("a/1", 1),
                put("a0", 3),
                put("b/😀", 4)
            ])
            .await
    );
    assert_eq!(
        store.list("a/").await,
        [("1".into(), vec![1]), ("2".into(), vec![2])]
    );
    assert!(store.write(vec![Change::DeleteAll("a/".into())]).await);

    let reopened = Store::open("lists").await;
    assert_eq!(
        reopened.list("").await,
        [("a0".into(), vec![3]), ("b/😀".into(), vec![4])]
    );
}

#[wasm_bindgen_test]
async fn updates_from_two_connections_never_overwrite_each_other() {
    let mut finished = Vec::new();
    for _ in 0..2 {
        let (done, waiting) = futures_channel::oneshot::channel();
        finished.push(waiting);
        wasm_bindgen_futures::spawn_local(async move {
            let store = Store::open("counts").await;
            for _ in 0..20 {
                store
                    .update("count", &mut |old| {
                        vec![put("count", old.map_or(0, |old| old[0]) + 1)]
                    })
                    .await;
            }
            done.send(()).unwrap();
        });
    }
    for waiting in finished {
        waiting.await.unwrap();
    }
    assert_eq!(
        Store::open("counts").await.get("count").await,
        Some(vec![40])
    );
}

#[wasm_bindgen_test]
async fn a_name_can_be_claimed_once_until_it_is_let_go() {
    let first = claim("desk").await;
    assert!(first.is_some() && claim("desk").await.is_none());
    drop(first);
    while claim("desk").await.is_none() {
        breathe().await;
    }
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
    breathe().await;
    assert_eq!(element.inner_html(), "&lt;b&gt;bold&lt;/b&gt;");
    mounted.remove();
}
