use strum::VariantArray;

use super::*;

#[test]
fn the_embedded_files_are_sound_and_every_effect_has_notes() {
    assert_eq!(check(&Root::embedded()), []);
    let bank = Bank::embedded();
    for &sound in Sound::VARIANTS {
        let name: &str = sound.into();
        assert!(bank.effect(sound).is_some(), "assets/sound/effects.toml has no `{name}`");
    }
}
