//! The bar that tells the player when their work is not safe.

use std::cell::RefCell;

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
    fn most_urgent() -> Option<Self> {
        let browser = store().backend();
        let is_unstored = store().has_unstored_work() || browser.database.is_off();
        // A hidden warning returns if storage fails anew.
        browser.is_warning_hidden.update(|it| it && is_unstored);
        let damaged = store()
            .damage_found()
            .into_iter()
            .skip(browser.damage_seen.get());
        let damaged = Vec::from_iter(damaged.map(|file| file.title));
        let notices = [
            (is_unstored && !browser.is_warning_hidden.get()).then_some(Self::Unstored),
            browser.failure.borrow().clone().map(Self::Failure),
            (!damaged.is_empty()).then_some(Self::Damage(damaged)),
            browser.advises_backup.get().then_some(Self::Eviction),
        ];
        notices.into_iter().flatten().next()
    }

    fn hide(&self) {
        let browser = store().backend();
        match self {
            Self::Unstored => browser.is_warning_hidden.set(true),
            Self::Failure(_) => _ = browser.failure.take(),
            Self::Damage(keys) => browser.damage_seen.update(|seen| seen + keys.len()),
            Self::Eviction => browser.advises_backup.set(false),
        }
        watch().notify();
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
    let settings = or_notice("Your settings could not be read", store().settings().await);
    let is_news = settings.is_some_and(|it| !it.knows_of_eviction) && !host::is_installed();
    store().backend().advises_backup.set(is_news);
    watch().notify();
}

async fn note_advice_given() {
    let noted = store().change_settings(&|it| it.knows_of_eviction = true);
    or_notice("Your settings could not be stored", noted.await);
}

/// The bar, which is empty while all is well. `back_up` makes the page's button for a backup, and
/// `exports` its other ways to get work out of the browser.
pub fn bar(back_up: impl Fn() -> El + 'static, exports: impl Fn() -> Vec<El> + 'static) -> El {
    // The player may have made room while away.
    always_on(&gloo::utils::window(), "visibilitychange", |_| {
        spawn_local(store().retry());
    });
    let shown = RefCell::new((0, None));
    let version = move || {
        let ((version, last), notice) = (&mut *shown.borrow_mut(), Notice::most_urgent());
        *version += u64::from(*last != notice);
        *last = notice;
        *version
    };
    div("storage-notices").bind_child(watch(), version, move || {
        let notice = Notice::most_urgent()?;
        if notice == Notice::Eviction {
            spawn_local(note_advice_given());
        }
        let (class, role, buttons) = match notice {
            Notice::Unstored => ("storage-warning", "alert", exports()),
            Notice::Eviction => ("storage-advice", "status", vec![install_button()]),
            _ => ("storage-warning", "alert", Vec::new()),
        };
        let bar = div(class)
            .attr("role", role)
            .child(el("p", "").text(&notice.text()));
        let hide = button("Hide").on_click(move || {
            notice.hide();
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
