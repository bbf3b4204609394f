//! The sound card, through miniaudio. No other file names that crate.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::DeviceOps;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::mixer::{Mixer, Wishes};
use super::synth::RATE;

const PERIOD_MILLISECONDS: u32 = 20;
/// Feeding a device costs more than mixing does, so it is stopped after this much silence.
const PATIENCE: Duration = Duration::from_secs(3);

/// Plays the wishes on the default device, until the other end of `woken` is dropped.
pub fn run(wishes: &Arc<Wishes>, woken: &Receiver<()>) -> MaResult<()> {
    let backends = Backend::all_supported_on_this_platform().filter(|&backend| is_worth_trying(backend));
    let context = ContextBuilder::new().preferred_backends(backends).build()?;
    let mut mixer = Mixer::new(Arc::clone(wishes));
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::try_from(RATE as u32)?)
        .period_size_millis(PERIOD_MILLISECONDS)
        .with_callback(move |_, samples| mixer.fill(samples))?;
    loop {
        match (woken.recv_timeout(PATIENCE), device.is_started()) {
            (Ok(()), false) => device.device_start()?,
            (Err(RecvTimeoutError::Timeout), true) if !wishes.was_busy() => device.device_stop()?,
            (Err(RecvTimeoutError::Disconnected), _) => return Ok(()),
            _ => {}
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
