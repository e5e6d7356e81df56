//! Sound through Web Audio, one effect at a time as in the original.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use js_sys::Uint8Array;
use lasertank::rules::Sound;
use lasertank_store::StoreError;
use lasertank_store::files::{Kind, StoredFile};
use lasertank_store::names::sound_file_name;
use lasertank_store::turns::Turns;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    AudioBuffer, AudioContext, AudioContextState, AudioScheduledSourceNode, OfflineAudioContext,
};

use crate::fetch::Download;
use crate::frames::{Time, now};
use crate::storage::{or_notice, store};
use crate::view::always_on;

const DECODING_RATE: f32 = 44_100.0;

/// A running `AudioContext` keeps a thread busy, so it is suspended after this much silence.
const SILENCE_MS: u32 = 5000;

/// A small file can decode to hundreds of megabytes, which would stay in memory.
pub const LONGEST_SECONDS: u32 = 120;

/// Holds the effects and plays them. Without audio hardware it stays silent.
#[derive(Default)]
pub struct Speaker {
    /// Made on the first input, as browsers demand.
    context: OnceCell<Option<AudioContext>>,
    effects: RefCell<[Option<AudioBuffer>; Sound::ALL.len()]>,
    /// So that an earlier load cannot finish after a later one.
    loading: Turns,
    playing: RefCell<Option<AudioScheduledSourceNode>>,
    /// When the last effect ends.
    silent_from: Cell<Time>,
    suspension: RefCell<Option<Timeout>>,
    is_suspended: Rc<Cell<bool>>,
}

/// A sound file's samples, if the browser can play it and it is short enough.
pub(crate) async fn decode(file: &[u8]) -> Option<AudioBuffer> {
    let decoder = OfflineAudioContext::new_with_number_of_channels_and_length_and_sample_rate(
        1,
        1,
        DECODING_RATE,
    );
    let decoding = decoder
        .ok()?
        .decode_audio_data(&Uint8Array::from(file).buffer());
    let decoded: AudioBuffer = JsFuture::from(decoding.ok()?).await.ok()?.unchecked_into();
    (decoded.duration() <= LONGEST_SECONDS.into()).then_some(decoded)
}

/// The player's own file for an effect if there is one that plays, or else the site's.
async fn effect(sound: Sound) -> Option<AudioBuffer> {
    let id = StoredFile::new(Kind::Sound, &sound_file_name(sound)).id();
    let own = match store().file(&id).await {
        Err(StoreError::Gone) => None,
        read => or_notice("Your sounds could not be read", read),
    };
    if let Some((_, file)) = own
        && let Some(decoded) = decode(&file).await
    {
        return Some(decoded);
    }
    site_effect(sound).await
}

/// The site's file for an effect.
pub(crate) async fn site_effect(sound: Sound) -> Option<AudioBuffer> {
    let path = format!("sounds/{}.wav", sound.name());
    decode(&Download::default().own_file(&path, &|_, _| {}).await.ok()?).await
}

impl Speaker {
    /// Loads every effect anew, in the background.
    pub fn load(&'static self) {
        self.load_from(effect);
    }

    pub(crate) fn load_from(
        &'static self,
        effect: impl AsyncFn(Sound) -> Option<AudioBuffer> + 'static,
    ) {
        spawn_local(async move {
            let _turn = self.loading.wait().await;
            for sound in Sound::ALL {
                if let Some(effect) = effect(sound).await {
                    self.effects.borrow_mut()[sound as usize] = Some(effect);
                }
            }
        });
    }

    /// Starts the audio on a key press or a touch, as only then a page may, if it `is_wanted`.
    pub fn wake_on_input(&'static self, is_wanted: impl Fn() -> bool + 'static) {
        let is_wanted = Rc::new(is_wanted);
        // Touch screens allow audio only once the finger lifts.
        for input in ["keydown", "pointerdown", "pointerup"] {
            let is_wanted = is_wanted.clone();
            always_on(&gloo::utils::window(), input, move |_| {
                if is_wanted() {
                    self.context.get_or_init(|| AudioContext::new().ok());
                    self.wake();
                }
            });
        }
    }

    /// Has the audio run until it has been silent for a while.
    fn wake(&self) {
        let Some(Some(context)) = self.context.get().cloned() else {
            return;
        };
        // Its state does not show a suspension that is still under way.
        if self.is_suspended.take() || context.state() != AudioContextState::Running {
            let _ = context.resume();
        }
        let delay = (self.silent_from.get() - now()).max(0.0) as u32 + SILENCE_MS;
        let is_suspended = self.is_suspended.clone();
        let suspension = Timeout::new(delay, move || {
            is_suspended.set(true);
            let _ = context.suspend();
        });
        self.suspension.replace(Some(suspension));
    }

    /// Plays an effect, cutting off the last.
    pub fn play(&self, sound: Sound) {
        self.playing.take().inspect(|last| _ = last.stop());
        self.playing.replace(self.start(sound));
    }

    fn start(&self, sound: Sound) -> Option<AudioScheduledSourceNode> {
        let context = self.context.get()?.as_ref()?;
        let source = context.create_buffer_source().ok()?;
        let effect = self.effects.borrow()[sound as usize].clone()?;
        source.set_buffer(Some(&effect));
        self.silent_from.set(now() + effect.duration() * 1000.0);
        self.wake();
        source
            .connect_with_audio_node(&context.destination())
            .ok()?;
        let source = AudioScheduledSourceNode::from(source);
        source.start().ok().map(|()| source)
    }
}
