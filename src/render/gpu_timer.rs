//! Times frames on the GPU, now and then, without ever waiting for it.

use std::time::Duration;

use super::Gpu;
use super::readback::Readback;

/// One for the start of the first pass, and one for the end of each.
const MOST_STAMPS: usize = 64;

pub(super) struct GpuTimer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readback: Readback,
    /// Whether the next frame is to be timed. While nobody asks, none is.
    is_armed: bool,
    /// How many passes the frame that is being timed has had.
    passes: u32,
    latest: Option<Duration>,
}

impl GpuTimer {
    /// A GPU timer, if the adapter has timestamps.
    pub fn new(device: &wgpu::Device) -> Option<Self> {
        let size = size_of::<[u64; MOST_STAMPS]>() as u64;
        device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: device.create_query_set(&wgpu::QuerySetDescriptor {
                label: Some("gpu timer"),
                ty: wgpu::QueryType::Timestamp,
                count: MOST_STAMPS as u32,
            }),
            resolved: device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("gpu timer"),
                size,
                usage: wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC,
                mapped_at_creation: false,
            }),
            readback: Readback::new(device, size),
            is_armed: false,
            passes: 0,
            latest: None,
        })
    }

    /// The stamps for the frame's next pass. They go on the passes that draw, because Metal gives
    /// zero for one in an empty pass.
    pub fn stamps(&mut self) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        self.passes += u32::from(self.is_armed);
        self.is_armed.then_some(wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: (self.passes == 1).then_some(0),
            end_of_pass_write_index: Some(self.passes),
        })
    }

    /// Ends a frame.
    pub fn stop(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if std::mem::take(&mut self.is_armed) {
            encoder.resolve_query_set(&self.queries, 0..self.passes + 1, &self.resolved, 0);
            self.readback.request(encoder, &self.resolved, self.resolved.size());
        }
    }

    /// The latest time that has come back. Asking has another frame timed.
    pub fn read(&mut self, gpu: &Gpu) -> Option<Duration> {
        if let Some(stamps) = self.readback.take::<[u64; MOST_STAMPS]>() {
            let nanoseconds =
                span(&stamps[..=self.passes as usize]) as f64 * f64::from(gpu.queue.get_timestamp_period());
            self.latest = Some(Duration::from_nanos(nanoseconds as u64));
        }
        if self.readback.is_free() {
            (self.is_armed, self.passes) = (true, 0);
        }
        self.latest
    }
}

/// From the earliest stamp to the latest. A pass that had nothing to draw may have left a zero.
fn span(stamps: &[u64]) -> u64 {
    let written = || stamps.iter().filter(|&&stamp| stamp != 0);
    written().max().zip(written().min()).map_or(0, |(last, first)| last - first)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_pass_that_left_no_stamp_does_not_spoil_the_time() {
        assert_eq!(
            [[100, 130, 170], [0, 130, 170], [100, 130, 0]].map(|stamps| super::span(&stamps)),
            [70, 40, 30]
        );
    }
}
