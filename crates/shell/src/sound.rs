//! Sound through Web Audio, one effect at a time as in the original.

use std::cell::{OnceCell, RefCell};

use js_sys::Uint8Array;
use lasertank::rules::Sound;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AudioBuffer, AudioContext, AudioContextState, AudioScheduledSourceNode, OfflineAudioContext,
};

use crate::view::always_on;

const DECODING_RATE: f32 = 44_100.0;

/// A small file can decode to hundreds of megabytes, which would stay in memory.
pub const LONGEST_SECONDS: u32 = 120;

/// Holds the effects and plays them. Without audio hardware it stays silent.
#[derive(Default)]
pub struct Speaker {
    /// Made on the first input, as browsers demand.
    context: OnceCell<Option<AudioContext>>,
    effects: RefCell<[Option<AudioBuffer>; Sound::ALL.len()]>,
    playing: RefCell<Option<AudioScheduledSourceNode>>,
}

impl Speaker {
    /// Takes a sound file as an effect. Returns whether it decodes and is short enough.
    pub async fn load(&self, sound: Sound, file: &[u8]) -> bool {
        let decoder = OfflineAudioContext::new_with_number_of_channels_and_length_and_sample_rate(
            1,
            1,
            DECODING_RATE,
        );
        let Ok(decoding) =
            decoder.and_then(|decoder| decoder.decode_audio_data(&Uint8Array::from(file).buffer()))
        else {
            return false;
        };
        let Ok(decoded) = JsFuture::from(decoding).await else {
            return false;
        };
        let decoded: AudioBuffer = decoded.unchecked_into();
        let is_short = decoded.duration() <= LONGEST_SECONDS.into();
        if is_short {
            self.effects.borrow_mut()[sound as usize] = Some(decoded);
        }
        is_short
    }

    /// Takes the site's own effect for a sound.
    pub async fn load_built_in(&self, sound: Sound) {
        if let Some(file) = crate::fetch::own_file(&format!("sounds/{}.wav", sound.name())).await {
            self.load(sound, &file).await;
        }
    }

    /// Starts the audio on a key press or a touch, as only then a page may, if it `is_wanted`.
    pub fn wake_on_input(&'static self, is_wanted: impl Fn() -> bool + Copy + 'static) {
        // Touch screens allow audio only once the finger lifts.
        for input in ["keydown", "pointerdown", "pointerup"] {
            always_on(&gloo::utils::window(), input, move |_| {
                if is_wanted() {
                    self.wake();
                }
            });
        }
    }

    fn wake(&self) {
        if let Some(context) = self.context.get_or_init(|| AudioContext::new().ok())
            && context.state() != AudioContextState::Running
        {
            let _ = context.resume();
        }
    }

    /// Plays an effect, cutting off the last.
    pub fn play(&self, sound: Sound) {
        self.playing.take().inspect(|last| _ = last.stop());
        self.playing.replace(self.start(sound));
    }

    fn start(&self, sound: Sound) -> Option<AudioScheduledSourceNode> {
        let context = self.context.get()?.as_ref()?;
        let source = context.create_buffer_source().ok()?;
        source.set_buffer(Some(self.effects.borrow()[sound as usize].as_ref()?));
        source
            .connect_with_audio_node(&context.destination())
            .ok()?;
        let source = AudioScheduledSourceNode::from(source);
        source.start().ok().map(|()| source)
    }
}
