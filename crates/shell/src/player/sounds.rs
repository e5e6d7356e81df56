//! The built-in sounds, for a page that has no files beside its program.

use lasertank::rules::Sound;

/// The effect as a WAV file.
pub fn built_in(sound: Sound) -> &'static [u8] {
    match sound {
        Sound::Move => include_bytes!("../../assets/sounds/move.wav"),
        Sound::Turn => include_bytes!("../../assets/sounds/turn.wav"),
        Sound::Bump => include_bytes!("../../assets/sounds/bump.wav"),
        Sound::Fire => include_bytes!("../../assets/sounds/fire.wav"),
        Sound::EnemyFire => include_bytes!("../../assets/sounds/enemy-fire.wav"),
        Sound::Wreck => include_bytes!("../../assets/sounds/wreck.wav"),
        Sound::Reflect => include_bytes!("../../assets/sounds/reflect.wav"),
        Sound::Hit => include_bytes!("../../assets/sounds/hit.wav"),
        Sound::Bricks => include_bytes!("../../assets/sounds/bricks.wav"),
        Sound::Rotate => include_bytes!("../../assets/sounds/rotate.wav"),
        Sound::PushBlock => include_bytes!("../../assets/sounds/push-block.wav"),
        Sound::PushMirror => include_bytes!("../../assets/sounds/push-mirror.wav"),
        Sound::PushAntiTank => include_bytes!("../../assets/sounds/push-antitank.wav"),
        Sound::Sink => include_bytes!("../../assets/sounds/sink.wav"),
        Sound::Win => include_bytes!("../../assets/sounds/win.wav"),
        Sound::Die => include_bytes!("../../assets/sounds/die.wav"),
    }
}

#[test]
fn each_effect_is_the_file_of_its_name() {
    for sound in Sound::ALL {
        let file = std::fs::read(format!("assets/sounds/{}.wav", sound.name()));
        assert_eq!(file.unwrap(), built_in(sound), "{sound:?}");
    }
}
