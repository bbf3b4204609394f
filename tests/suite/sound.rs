//! Sound through the real device path. A process picks its sound server from its environment, so
//! each test runs itself again as the player.

use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::thread::sleep;
use std::time::Duration;

use cubecade::files::Root;
use cubecade::games::kit::Sound;
use cubecade::platform::audio::Audio;

use crate::program::Running;

const PLAYER: &str = "CUBECADE_TEST_PLAYER";
const TICK: Duration = Duration::from_millis(16);

/// A command that knows of no sound server but the one in `folder`.
fn command(program: impl AsRef<std::ffi::OsStr>, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.envs(["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, folder)));
    command.env("PULSE_SERVER", format!("unix:{}/socket", folder.display())).current_dir(folder);
    command
}

fn run_as_player(folder: &Path) -> Output {
    let test = std::thread::current().name().unwrap().to_owned();
    let mut player = command(std::env::current_exe().unwrap(), folder);
    let output = player.args([&test, "--exact", "--include-ignored"]).env(PLAYER, "1").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
    output
}

fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let poll = |_| {
        sleep(TICK);
        holds()
    };
    assert!((0..1000).any(poll), "gave up waiting for {what}");
}

#[test]
fn with_no_sound_server_play_goes_on_and_nothing_is_printed() {
    if std::env::var_os(PLAYER).is_some() {
        let audio = Audio::open(&Root::embedded());
        audio.set_volumes(0.0, 0.0);
        audio.set_music(Some("menu"));
        audio.play(Sound::Coin, 0);
        return sleep(30 * TICK);
    }
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(String::from_utf8_lossy(&run_as_player(folder.path()).stderr), "");
}

fn recording(folder: &Path) -> Vec<f32> {
    let bytes = std::fs::read(folder.join("recording")).unwrap();
    bytes.as_chunks().0.iter().map(|&sample| f32::from_le_bytes(sample)).collect()
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |most, sample| sample.abs().max(most))
}

/// Starts a sound server whose one loudspeaker is recorded afresh.
fn start_server(folder: &Path) -> [Running; 2] {
    let socket = folder.join("socket");
    _ = std::fs::remove_file(&socket);
    let server = command("pulseaudio", folder)
        .args(["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"])
        .args(["-L", "module-null-sink sink_name=void format=float32le rate=48000 norewinds=1"])
        .args(["-L", &format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display())])
        .stderr(Stdio::null())
        .spawn();
    let server = Running(server.expect("pulseaudio is installed"));
    wait_until("the server", || socket.exists());
    let recorder = command("parec", folder)
        .args(["--device=void.monitor", "--format=float32le", "--rate=48000", "--latency-msec=20"])
        .stdout(std::fs::File::create(folder.join("recording")).unwrap())
        .spawn();
    let recorder = Running(recorder.expect("parec is installed"));
    wait_until("the recorder", || !recording(folder).is_empty());
    [recorder, server]
}

#[test]
#[ignore = "needs pulseaudio and parec"]
fn the_music_comes_when_a_server_starts_late_and_again_when_it_restarts() {
    if std::env::var_os(PLAYER).is_some() {
        let (audio, folder) = (Audio::open(&Root::embedded()), std::env::current_dir().unwrap());
        audio.set_music(Some("arena"));
        sleep(30 * TICK);
        for which in ["the first server", "the second server"] {
            let _server = start_server(&folder);
            wait_until(which, || peak(&recording(&folder)) > 0.1);
        }
        return;
    }
    run_as_player(tempfile::tempdir().unwrap().path());
}

#[test]
#[ignore = "needs pulseaudio and parec"]
fn music_and_a_horde_of_effects_reach_a_null_sink_without_clipping() {
    if std::env::var_os(PLAYER).is_some() {
        let audio = Audio::open(&Root::embedded());
        audio.set_music(Some("arena"));
        wait_until("the music", || peak(&recording(Path::new("."))) > 0.1);
        for _ in 0..60 {
            Sound::shared().cycle().take(500).for_each(|sound| audio.play(sound, 0));
            sleep(TICK);
        }
        return;
    }

    let folder = tempfile::tempdir().unwrap();
    let (folder, _server) = (folder.path(), start_server(folder.path()));
    run_as_player(folder);
    let loudest = peak(&recording(folder));
    assert!((0.7..0.95).contains(&loudest), "the recording peaks at {loudest}");
}
