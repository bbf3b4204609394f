use std::collections::BTreeMap;
use std::f32::consts::TAU;

use super::bank::tune_key;
use super::mixer::{CEILING, Mixer};
use super::synth::{Piece, RATE};
use super::*;
use crate::problem::parse_toml;

const TUNES: [&str; 9] =
    ["cavern", "summit", "citadel", "boss", "menu", "snake", "rgb", "platformer", "arena"];
/// One held note, so that any roughness shows.
const HUM: (&str, &str) = ("hum.tune", "tempo 30\npart a\nhum | a2 |");
const HUMMER: (&str, &str) = ("instruments.toml", "hum = { wave = 'sine', volume = 1 }");

/// An [`Audio`] whose device is the test, and whose root is a temporary folder.
struct Rig {
    audio: Audio,
    mixer: Mixer,
    folder: tempfile::TempDir,
}

impl Rig {
    fn new(files: &[(&str, &str)]) -> Self {
        let bank = Bank::shipped(&Root::embedded());
        let commands = Arc::new(Commands::new(&bank));
        let mixer = Mixer::new(Arc::clone(&commands));
        let audio = Audio { bank, commands, alarm: mpsc::sync_channel(1).0 };
        let mut rig = Self { audio, mixer, folder: tempfile::tempdir().unwrap() };
        assert_eq!(rig.save(files), []);
        rig
    }

    fn save(&mut self, files: &[(&str, &str)]) -> Vec<Problem> {
        for (name, text) in files {
            crate::files::write(&self.folder.path().join("assets/sound").join(name), text.as_bytes())
                .unwrap();
        }
        self.audio.reload(&Root::at(self.folder.path().into()))
    }

    /// The left channel.
    fn hear(&mut self, seconds: f32) -> Vec<f32> {
        let mut samples = vec![0.0; 2 * (seconds * RATE) as usize];
        samples.chunks_mut(1000).for_each(|period| self.mixer.fill(period));
        samples.into_iter().step_by(2).collect()
    }

    fn effect(&mut self, sound: Sound, semitones: i8) -> Vec<f32> {
        self.audio.play(sound, semitones);
        self.hear(2.0)
    }

    fn music(&mut self, name: &str, seconds: f32) -> Vec<f32> {
        self.audio.set_music(Some(name));
        self.hear(seconds)
    }
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |most, sample| sample.abs().max(most))
}

fn mean(samples: &[f32]) -> f32 {
    samples.iter().sum::<f32>() / samples.len() as f32
}

fn steepest(samples: &[f32]) -> f32 {
    peak(&samples.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>())
}

/// The amplitude at one frequency.
fn strength(samples: &[f32], hertz: f32) -> f32 {
    let turn = |i: usize| glam::Vec2::from_angle(TAU * (f64::from(hertz / RATE) * i as f64).fract() as f32);
    let sum: glam::Vec2 = samples.iter().enumerate().map(|(i, sample)| turn(i) * sample).sum();
    2.0 * sum.length() / samples.len() as f32
}

fn tune(text: &str) -> Result<Piece, Problem> {
    let instruments: BTreeMap<_, _> = parse_toml("lead = { notes = 'c3' }").unwrap();
    tune::parse(text, &instruments)
}

/// Each note's start, length and pitch.
fn notes(text: &str) -> Vec<(f32, f32, u8)> {
    tune(text).unwrap().notes.iter().map(|note| (note.start, note.seconds, note.pitch)).collect()
}

#[test]
fn every_sound_has_its_own_effect_that_is_heard_centred_and_ends() {
    assert_eq!(check(&Root::embedded()), []);
    let (mut rig, mut heard) = (Rig::new(&[]), Vec::new());
    for sound in Sound::shared() {
        let name: &str = sound.into();
        let piece = rig.audio.bank.effect(sound).cloned();
        assert!(piece.is_some(), "assets/sound/effects.toml has no `{name}`");
        assert!(!heard.contains(&piece), "`{name}` is the same as another effect");
        heard.push(piece);
        let samples = rig.effect(sound, 0);
        assert!((0.1..0.8).contains(&peak(&samples)), "`{name}` peaks at {}", peak(&samples));
        assert!(mean(&samples).abs() < 0.001, "`{name}` is off centre");
        assert_eq!(peak(&rig.hear(0.01)), 0.0, "`{name}` goes on");
    }
}

#[test]
fn each_tune_lasts_half_a_minute_to_a_minute_and_leaves_room_for_effects() {
    for name in TUNES {
        let mut rig = Rig::new(&[]);
        let piece = rig.audio.bank.tune(tune_key(name)).unwrap();
        assert_eq!(Some(piece) == rig.audio.bank.tune(tune_key("pong")), name == "menu");
        assert!((30.0..=60.0).contains(&piece.loop_seconds.unwrap()), "{name}");
        assert!((0.1..0.5).contains(&peak(&rig.music(name, 5.0))), "{name}");
    }
}

#[test]
fn a_note_is_in_tune_and_twelve_semitones_double_it() {
    let mut rig = Rig::new(&[("effects.toml", "coin = [{ wave = 'sine', notes = 'a4', step = 2 }]")]);
    let (plain, raised) = (rig.effect(Sound::Coin, 0), rig.effect(Sound::Coin, 12));
    assert!(strength(&plain, 440.0) > 0.25 && strength(&plain, 880.0) < 0.001);
    assert!(strength(&raised, 880.0) > 0.25 && strength(&raised, 440.0) < 0.001);
}

#[test]
fn a_high_bright_note_does_not_alias() {
    let saw = "coin = [{ wave = 'saw', notes = 'a7', step = 2, bright = 50 }]";
    let samples = Rig::new(&[("effects.toml", saw)]).effect(Sound::Coin, 0);
    for harmonic in 7..14 {
        let alias = RATE - 3520.0 * harmonic as f32;
        assert!(strength(&samples, alias) < strength(&samples, 3520.0) / 1000.0, "at {alias} Hz");
    }
}

#[test]
fn starts_repeats_fades_and_volume_changes_do_not_click() {
    let low = ("effects.toml", "coin = [{ wave = 'sine', notes = 'a2', step = 0.1, release = 0.2 }]");
    let mut rig = Rig::new(&[HUM, HUMMER, low]);
    let mut samples = Vec::new();
    for round in 0..16 {
        rig.audio.play(Sound::Coin, 0);
        rig.audio.set_music((round % 8 < 5).then_some("hum"));
        rig.audio.set_volumes(1.0, if round % 3 == 2 { 0.0 } else { 1.0 });
        samples.extend(rig.hear(0.067 + 0.011 * round as f32));
    }
    assert!(peak(&samples) > 0.3);
    assert!(steepest(&samples) < 0.012, "{}", steepest(&samples));
}

#[test]
fn every_sound_at_once_on_every_tick_does_not_clip() {
    let mut rig = Rig::new(&[]);
    let mut loudest = 0f32;
    for tick in 0..120 {
        for sound in Sound::shared() {
            rig.audio.play(sound, [0, i8::MIN, i8::MAX][tick % 3]);
        }
        let samples = rig.music("arena", 1.0 / 60.0);
        assert!(samples.iter().all(|sample| sample.is_finite()));
        loudest = loudest.max(peak(&samples));
    }
    assert!((0.8..CEILING + 1e-6).contains(&loudest), "{loudest}");
}

#[test]
fn a_horde_is_about_as_loud_as_the_music_and_a_rare_sound_stands_out_of_it() {
    use Sound::{Alert, Hit, Hurt, Kill, Shoot, WindUp};
    let loudness =
        |samples: &[f32]| mean(&samples.iter().map(|sample| sample * sample).collect::<Vec<_>>()).sqrt();
    let mut rig = Rig::new(&[]);
    let horde = |rig: &mut Rig, ticks| -> Vec<f32> {
        let tick = |_| {
            [Alert, Hit, Kill, Shoot, WindUp].repeat(100).into_iter().for_each(|it| rig.audio.play(it, 0));
            rig.hear(1.0 / 60.0)
        };
        (0..ticks).flat_map(tick).collect()
    };
    horde(&mut rig, 60);
    let din = loudness(&horde(&mut rig, 60));
    assert!((0.5..1.5).contains(&(din / loudness(&Rig::new(&[]).music("arena", 3.0)))), "{din}");
    rig.audio.play(Hurt, 0);
    assert!(loudness(&horde(&mut rig, 6)) > 3.0 * din);
}

#[test]
fn music_loops_and_fades_out() {
    let mut rig = Rig::new(&[HUMMER, ("hum.tune", "beats 1\npart a\nhum | a2 . |")]);
    rig.music("hum", 1.0);
    assert!(peak(&rig.hear(0.25)) > 0.1);
    rig.hear(0.25);
    rig.audio.set_music(None);
    assert!(peak(&rig.hear(0.5)) > 0.05);
    assert_eq!(peak(&rig.hear(1.0)), 0.0);
}

#[test]
fn the_same_name_again_a_reload_and_a_broken_file_leave_the_music_alone() {
    let whole = Rig::new(&[HUM, HUMMER]).music("hum", 1.0);
    let mut rig = Rig::new(&[HUM, HUMMER]);
    let mut halves = rig.music("HUM", 0.5);
    let problems = rig.save(&[("hum.tune", "part"), ("effects.toml", "\ncion = []")]);
    halves.extend(rig.music("hum", 0.5));
    assert!(halves == whole);
    assert!(
        problems[0].to_string().ends_with("effects.toml:2:1: unknown sound `cion`: did you mean `coin`?")
    );
    assert!(problems[1].to_string().contains("hum.tune:1:1: expected"));
    assert!(rig.audio.bank.effect(Sound::Coin).is_some());
}

#[test]
fn only_news_wakes_the_device_and_only_silence_lets_it_sleep() {
    let (mut rig, (alarm, woken)) = (Rig::new(&[HUM, HUMMER]), mpsc::sync_channel(1));
    rig.audio.alarm = alarm;
    let mut after = |command: fn(&Audio)| {
        command(&rig.audio);
        rig.hear(1.0);
        (woken.try_recv().is_ok(), rig.audio.commands.was_busy())
    };
    assert_eq!(after(|audio| audio.set_music(None)), (false, false));
    assert_eq!(after(|audio| audio.play(Sound::Coin, 0)), (true, true));
    assert_eq!(after(|audio| audio.set_music(Some("hum"))), (true, true));
    assert_eq!(after(|audio| audio.set_music(Some("hum"))), (false, true));
    assert_eq!(after(|audio| audio.set_volumes(0.0, 1.0)), (true, true));
    assert_eq!(after(|audio| audio.set_volumes(0.0, 1.0)), (false, false));
}

#[test]
fn an_edited_tune_is_taken_up() {
    let mut rig = Rig::new(&[HUM, HUMMER]);
    rig.music("hum", 0.5);
    assert_eq!(rig.save(&[("hum.tune", "part a\nhum | a4 |")]), []);
    rig.hear(1.0);
    assert!(strength(&rig.hear(0.5), 440.0) > 0.1);
}

#[test]
fn half_volume_is_a_quarter_of_the_amplitude_and_each_volume_is_its_own() {
    let levels = |music, effects| {
        let mut rig = Rig::new(&[HUM, HUMMER]);
        rig.audio.set_volumes(music, effects);
        rig.hear(0.1);
        [peak(&rig.effect(Sound::Coin, 0)), peak(&rig.music("hum", 1.0))]
    };
    let ([coin, hum], [half_coin, half_hum]) = (levels(1.0, 1.0), levels(0.5, 0.5));
    assert!((half_coin / coin - 0.25).abs() < 0.01 && (half_hum / hum - 0.25).abs() < 0.01);
    assert_eq!(levels(f32::NAN, 7.0), [coin, 0.0]);
    assert_eq!(levels(1.0, -1.0), [0.0, hum]);
}

#[test]
fn steps_share_their_bar_and_a_dash_holds_a_note_over_the_bar_line() {
    let text = "tempo 60\npart a\nlead | c4 . f#4+bb4 - |\nlead | - x |";
    assert_eq!(notes(text), [(0.0, 1.0, 60), (2.0, 4.0, 66), (2.0, 4.0, 70), (6.0, 0.1, 48)]);
}

#[test]
fn degrees_follow_the_chords_and_a_short_row_repeats() {
    let pitches = |text| notes(text).iter().map(|note| note.2).collect::<Vec<_>>();
    assert_eq!(pitches("part a\nchords | C | Am G7 |\nlead | 1 3 5 7 |"), [48, 52, 55, 60, 57, 60, 62, 65]);
    assert_eq!(pitches("part a\nchords | F |\nlead | * |"), [53, 57, 48]);
    assert_eq!(pitches("play b a b\npart a\nlead | c4 |\npart b\nlead | d4 |"), [62, 60, 62]);
}

#[test]
fn case_line_ends_tabs_and_comments_make_no_difference() {
    let typed = "# C# major\r\n\r\nPLAY a #first\r\nPart A\r\tCHORDS|c#M\r\nLead\t|C#4 X 3|  # last\r\n";
    assert_eq!(notes(typed), notes("part a\nchords | C#m |\nlead | c#4 x 3 |"));
}

#[test]
fn a_fault_in_a_tune_is_named_with_its_line_and_column() {
    let long = format!("part a\nlead{}", "|c4".repeat(65));
    let dense = format!("part a\nlead |{}\nchords{}", " c4".repeat(400), "|C".repeat(64));
    for (text, start) in [
        ("", "1:1: a tune needs a part"),
        ("tempo 0", "1:7: this must be a whole number from 30 to 300"),
        ("lead | c4 |", "1:1: a line such as `part a` must come before"),
        ("part a\n lead c4", "2:2: expected"),
        ("part a\nlaed | c4 |", "2:1: unknown instrument `laed`: did you mean `lead`?"),
        ("part a\nlead | c4+h4 |", "2:11: `h4` is not a note"),
        ("part a\nlead | 도 |", "2:8: `도` is not a note"),
        ("part a\nlead | 3 |", "2:8: this needs a `chords` row"),
        ("part a\nchords | C13 |", "2:10: this is not a chord"),
        ("part a\nchords | C |\nlead | 4 |", "3:8: a chord's degrees are"),
        ("part a\nchords | C | F | G |\nlead | 1 | 5 |", "3:1: this row's 2 bars do not go evenly"),
        ("part a\npart A", "2:6: there is already a part"),
        ("play b\npart a\nlead | c4 |", "1:6: there is no part"),
        (&format!("play{}\npart a\nlead | c4 |", " a".repeat(65)), "1:134: the tune plays more than"),
        (&long, "1:6: a part has from 1 to 64 bars"),
        (&dense, "2:8: the tune has more than the limit of 20000 notes"),
        (&"#".repeat(70_000), "it is larger than the limit of 64 KiB"),
    ] {
        let problem = tune(text).unwrap_err().to_string();
        assert!(problem.starts_with(start), "{problem}");
    }
}

#[test]
fn a_value_out_of_range_is_named_with_its_line_and_column() {
    let problems = Rig::new(&[]).save(&[("effects.toml", "coin = [{ volume = nan }]")]);
    assert!(problems[0].to_string().ends_with("effects.toml:1:20: this must be from 0 to 1"), "{problems:?}");
}
