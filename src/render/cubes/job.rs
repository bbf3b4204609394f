//! A thread's share of culling: from some cubes to lists of their faces.

use std::ops::Range;

use rayon::prelude::*;

use super::faces::Faces;
use super::occlusion::Occlusion;
use super::sight::Sight;
use super::wide::Bodies;
use crate::scene::Cube;

/// How many cubes a thread takes at a time. A small scene is one job, and wakes no other thread.
pub const CUBES_PER_JOB: usize = 2048;

/// Shares work among the cores. It keeps its jobs, so that a steady frame allocates nothing.
#[derive(Default)]
pub struct Workers(Vec<Job>);

impl Workers {
    /// Does `work` on each share with a job of its own, and returns those jobs in order.
    pub fn share<T: Send>(
        &mut self,
        shares: impl IndexedParallelIterator<Item = T>,
        work: impl Fn(T, &mut Job) + Sync,
    ) -> &[Job] {
        self.0.resize_with(shares.len().max(self.0.len()), Job::new);
        let jobs = &mut self.0[..shares.len()];
        shares.zip(&mut *jobs).for_each(|(share, job)| work(share, job));
        jobs
    }
}

/// What a thread found. Threads write to neighbouring jobs, so no two share a cache line.
#[repr(align(128))]
pub struct Job {
    kept: Vec<Kept>,
    /// For the GPU: the faces to draw whole, and those of which one triangle is enough.
    pub lists: [Vec<u32>; 2],
}

/// A cube that may show.
#[derive(Clone, Copy)]
struct Kept {
    number: u32,
    /// The faces whose first triangle may show, and those whose second may.
    halves: [Faces; 2],
    tile: u16,
}

impl Job {
    fn new() -> Self {
        let list = || Vec::with_capacity(3 * CUBES_PER_JOB);
        Self { kept: Vec::with_capacity(CUBES_PER_JOB), lists: [list(), list()] }
    }

    /// Starts again, and keeps the cubes that may show among those numbered in `ranges`.
    pub fn cull(
        &mut self,
        cubes: &[Cube],
        ranges: &[Range<usize>],
        open: impl Fn(usize) -> Faces,
        sight: &Sight,
        occlusion: &Occlusion,
    ) {
        self.kept.clear();
        for range in ranges {
            self.kept.extend(range.clone().map(|number| {
                let faces = sight.facing_faces(&(&cubes[number]).into(), open(number));
                Kept { number: number as u32, halves: [faces; 2], tile: 0 }
            }));
        }
        self.drop_unseen();
        for four in self.kept.chunks_mut(4) {
            let body = |lane: usize| (&cubes[four[lane.min(four.len() - 1)].number as usize]).into();
            let [first, second] = sight.faces(&Bodies::new([body(0), body(1), body(2), body(3)]), occlusion);
            for (lane, Kept { halves, .. }) in four.iter_mut().enumerate() {
                *halves = [halves[0] & first[lane], halves[1] & second[lane]];
            }
        }
        self.drop_unseen();
    }

    /// This is `retain` without its branch, which would often be guessed wrong here.
    fn drop_unseen(&mut self) {
        let (all, mut count) = (&mut self.kept[..], 0);
        for index in 0..all.len() {
            let kept = all[index];
            all[count] = kept;
            count += usize::from(kept.halves[0] | kept.halves[1] != Faces::NONE);
        }
        self.kept.truncate(count);
    }

    /// The numbers of the cubes that may show.
    pub fn kept(&self) -> impl ExactSizeIterator<Item = usize> {
        self.kept.iter().map(|kept| kept.number as usize)
    }

    /// Puts cubes that are together on the screen together in the list, for the rasteriser's caches.
    pub fn sort_by_tile(&mut self, cubes: &[Cube], sight: &Sight) {
        for kept in &mut self.kept {
            kept.tile = sight.screen.tile(cubes[kept.number as usize].centre.into());
        }
        // Cubes in the very same place keep their order, so they do not flicker.
        self.kept.sort_unstable_by_key(|kept| u64::from(kept.tile) << 32 | u64::from(kept.number));
    }

    /// Lists the kept faces as `shaders/cube.wgsl` reads them. `slot` turns a cube's place among the
    /// kept ones, and its number, into its place on the GPU.
    pub fn list(&mut self, slot: impl Fn(u32, u32) -> u32) {
        self.lists.iter_mut().for_each(Vec::clear);
        for (place, &Kept { number, halves: [first, second], .. }) in (0..).zip(&self.kept) {
            for face in (first | second).numbers() {
                let whole = (first & second).has(face);
                let entry = slot(place, number) << 4 | u32::from(!first.has(face)) << 3 | face;
                self.lists[usize::from(!whole)].push(entry);
            }
        }
    }
}
