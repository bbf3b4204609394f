//! Times frames on the GPU, now and then, without ever waiting for it.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::Gpu;

const BYTES: u64 = 2 * size_of::<u64>() as u64;

pub(super) struct Stopwatch {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
    state: State,
    latest: Option<Duration>,
}

enum State {
    /// Nobody has asked, so frames are not timed.
    Idle,
    /// The next frame is to be timed.
    Armed,
    /// A frame was timed. The cell says whether its times could be mapped, once that is known.
    Reading(Arc<OnceLock<bool>>),
}

impl Stopwatch {
    /// A stopwatch, if the adapter has timestamps.
    pub fn new(device: &wgpu::Device) -> Option<Self> {
        let buffer = |usage| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("stopwatch"),
                size: BYTES,
                usage,
                mapped_at_creation: false,
            })
        };
        device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty: wgpu::QueryType::Timestamp,
                count: 2,
            }),
            resolved: buffer(wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC),
            readable: buffer(wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST),
            state: State::Idle,
            latest: None,
        })
    }

    pub fn start(&self, encoder: &mut wgpu::CommandEncoder) {
        if let State::Armed = self.state {
            self.stamp(encoder, 0);
        }
    }

    pub fn stop(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if let State::Armed = self.state {
            self.stamp(encoder, 1);
            encoder.resolve_query_set(&self.queries, 0..2, &self.resolved, 0);
            encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, BYTES);
            let mapped = Arc::new(OnceLock::new());
            self.state = State::Reading(mapped.clone());
            encoder.map_buffer_on_submit(&self.readable, wgpu::MapMode::Read, .., move |result| {
                mapped.get_or_init(|| result.is_ok());
            });
        }
    }

    /// The latest time that has come back. Asking has another frame timed.
    pub fn read(&mut self, gpu: &Gpu) -> Option<Duration> {
        if let State::Reading(mapped) = &self.state {
            let Some(&mapped) = mapped.get() else { return self.latest };
            if mapped && let Ok(bytes) = self.readable.get_mapped_range(..) {
                let [start, stop]: [u64; 2] = bytemuck::pod_read_unaligned(&bytes);
                let nanoseconds =
                    stop.saturating_sub(start) as f64 * f64::from(gpu.queue.get_timestamp_period());
                self.latest = Some(Duration::from_nanos(nanoseconds as u64));
                drop(bytes);
                self.readable.unmap();
            }
        }
        self.state = State::Armed;
        self.latest
    }

    /// An empty pass is the one place where every adapter with timestamps can write one.
    fn stamp(&self, encoder: &mut wgpu::CommandEncoder, index: u32) {
        let writes = wgpu::ComputePassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: None,
            end_of_pass_write_index: Some(index),
        };
        encoder
            .begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes: Some(writes) });
    }
}
