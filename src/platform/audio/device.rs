//! The sound card, through miniaudio. No other file names that crate.

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::synth::RATE;

const PERIOD_MILLISECONDS: u32 = 15;

/// Has the default device call `fill` for left and right samples in turn, until it is dropped.
pub fn start(mut fill: impl FnMut(&mut [f32]) + Send + 'static) -> MaResult<Device<f32>> {
    let backends = Backend::all_supported_on_this_platform().filter(|&backend| is_worth_trying(backend));
    let context = ContextBuilder::new().preferred_backends(backends).build()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::try_from(RATE as u32)?)
        .period_size_millis(PERIOD_MILLISECONDS)
        .with_callback(move |_, samples| fill(samples))?;
    device.device_start()?;
    Ok(device)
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
