//! The bar that tells the player when their work is not safe.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;

use super::{or_notice, store, watch};
use crate::view::{El, always_on, div, el, focus_home};
use crate::widgets::button;
use crate::{boxes, host};

const UNSTORED: &str = "This browser's storage is full or switched off. You can play on, but what is new will be gone when you close the page.";
const EVICTION: &str = "This browser may erase your games and levels; Safari does after a week away. Install LaserTank or back up to keep them.";
const HOW_TO_INSTALL: &str = "On an iPhone or iPad, tap Share, then Add to Home Screen. Elsewhere, look for Install or Add to Dock in the browser's menu.\n\nIn Safari the installed game starts empty. Back up here first, and restore the backup there.";

/// The most urgent comes first.
#[derive(Clone, PartialEq)]
enum Notice {
    Unstored,
    Failure(String),
    /// The keys of the damaged records.
    Damage(Vec<String>),
    Eviction,
}

impl Notice {
    fn all() -> impl Iterator<Item = Self> {
        let browser = store().backend();
        let damaged = Vec::from_iter(store().damage_found().into_iter().map(|file| file.title));
        let notices = [
            (store().has_unstored_work() || browser.database.is_off()).then_some(Self::Unstored),
            browser.failure.borrow().clone().map(Self::Failure),
            (!damaged.is_empty()).then_some(Self::Damage(damaged)),
            browser.advises_backup.get().then_some(Self::Eviction),
        ];
        notices.into_iter().flatten()
    }

    fn text(&self) -> String {
        const MOST_NAMED: usize = 3;
        match self {
            Self::Unstored => UNSTORED.into(),
            Self::Failure(failure) => failure.clone(),
            Self::Damage(keys) => format!(
                "Damaged records were found ({}): {}. They are kept among the classic page's Stored Files, and in backups.",
                keys.len(),
                keys[..keys.len().min(MOST_NAMED)].join(", ")
            ),
            Self::Eviction => EVICTION.into(),
        }
    }
}

pub(super) async fn advise_backup_once() {
    let was_told = Cell::new(true);
    let note = |settings: &mut lasertank_store::settings::Settings| {
        was_told.set(std::mem::replace(&mut settings.knows_of_eviction, true));
    };
    if !host::is_installed() {
        let noted = store().change_settings(&note).await;
        or_notice("Your settings could not be read", noted);
        store().backend().advises_backup.set(!was_told.get());
        watch().notify();
    }
}

/// The bar, which is empty while all is well. `back_up` makes the page's button for a backup, and
/// `exports` its other ways to get work out of the browser.
pub fn bar(back_up: impl Fn() -> El + 'static, exports: impl Fn() -> Vec<El> + 'static) -> El {
    // The player may have made room while away.
    always_on(&gloo::utils::window(), "visibilitychange", |_| {
        spawn_local(store().retry());
    });
    let hidden: Rc<RefCell<Vec<Notice>>> = Rc::default();
    let shown: Rc<RefCell<(u64, Option<Notice>)>> = Rc::default();
    let (still_hidden, compared) = (hidden.clone(), shown.clone());
    let version = move || {
        // One that has ended shows again if it returns.
        (still_hidden.borrow_mut()).retain(|notice| Notice::all().any(|it| it == *notice));
        let notice = Notice::all().find(|notice| !still_hidden.borrow().contains(notice));
        let (version, last) = &mut *compared.borrow_mut();
        *version += u64::from(std::mem::replace(last, notice.clone()) != notice);
        *version
    };
    div("storage-notices").bind_child(watch(), version, move || {
        let (notice, hidden) = (shown.borrow().1.clone()?, hidden.clone());
        let (class, role, buttons) = match notice {
            Notice::Unstored => ("storage-warning", "alert", exports()),
            Notice::Eviction => ("storage-advice", "status", vec![install_button()]),
            _ => ("storage-warning", "alert", Vec::new()),
        };
        let bar = div(class)
            .attr("role", role)
            .child(el("p", "").text(&notice.text()));
        let hide = button("Hide").on_click(move || {
            hidden.borrow_mut().push(notice.clone());
            watch().notify();
            focus_home();
        });
        Some(bar.children(buttons).children([back_up(), hide]))
    })
}

fn install_button() -> El {
    button("Install...").on_click(|| {
        if !host::offer_to_install() {
            crate::flows::run(boxes::message("Install LaserTank", HOW_TO_INSTALL));
        }
    })
}
