//! The sound card, through miniaudio. No other file names that crate.

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use std::error::Error;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::mixer::{Commands, Mixer};
use super::synth::RATE;

const PERIOD_MILLISECONDS: u32 = 20;
/// Feeding a device costs more than mixing does, so it is stopped after this much silence.
const PATIENCE: Duration = Duration::from_secs(3);

/// A device that has failed is opened again after this long.
const RETRY: Duration = Duration::from_secs(2);

/// Plays the commands on the default device, until the other end of `woken` is dropped. A device that
/// is unplugged, or whose server restarts, never recovers: it has to be opened anew.
pub fn run(commands: &Arc<Commands>, woken: &Receiver<()>) {
    let mixer = Arc::new(Mutex::new(Mixer::new(Arc::clone(commands))));
    let mut is_wanted = false;
    while play(Arc::clone(&mixer), commands, woken, is_wanted).is_err() {
        std::thread::sleep(RETRY);
        if woken.try_recv() == Err(TryRecvError::Disconnected) {
            return;
        }
        commands.forget_effects();
        is_wanted = true;
    }
}

/// Opens the default device, and plays on it until it fails.
fn play(
    mixer: Arc<Mutex<Mixer>>,
    commands: &Commands,
    woken: &Receiver<()>,
    starts_now: bool,
) -> Result<(), Box<dyn Error>> {
    let backends = Backend::all_supported_on_this_platform().filter(|&backend| is_worth_trying(backend));
    let context = ContextBuilder::new().preferred_backends(backends).build()?;
    let calls = Arc::new(AtomicUsize::new(0));
    let counted = Arc::clone(&calls);
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::try_from(RATE as u32)?)
        .period_size_millis(PERIOD_MILLISECONDS)
        .with_callback(move |_, samples| {
            counted.fetch_add(1, Relaxed);
            mixer.lock().expect("only one device at a time has the mixer").fill(samples);
        })?;
    let (mut is_wanted, mut is_playing, mut checked) = (starts_now, false, Instant::now());
    loop {
        if is_wanted && !is_playing {
            device.device_start()?;
            (is_playing, checked) = (true, Instant::now());
        }
        is_wanted = match woken.recv_timeout(PATIENCE.saturating_sub(checked.elapsed())) {
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
            received => received.is_ok(),
        };
        if checked.elapsed() >= PATIENCE {
            checked = Instant::now();
            if is_playing && calls.swap(0, Relaxed) == 0 {
                // Dropping a device that has stalled would wait for it for ever. Stopping it wakes it.
                device.device_stop()?;
                return Err("the device asks for no more".into());
            } else if is_playing && !commands.was_busy() && !is_wanted {
                device.device_stop()?;
                is_playing = false;
            }
        }
    }
}

/// JACK with no server, and ALSA with no card, fill the terminal with errors. The null backend
/// would have us synthesise for nobody.
fn is_worth_trying(backend: Backend) -> bool {
    let is_card = |entry: std::fs::DirEntry| entry.file_name().as_encoded_bytes().starts_with(b"pcm");
    match backend {
        Backend::Jack | Backend::Null | Backend::Custom => false,
        Backend::Alsa => std::fs::read_dir("/dev/snd").into_iter().flatten().flatten().any(is_card),
        _ => true,
    }
}
