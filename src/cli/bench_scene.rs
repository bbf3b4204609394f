//! `cubecade bench scene`: times the renderer on a scene file. `benches/peers/README.md` has the rules.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use bytemuck::{Pod, Zeroable};
use clap::Args;
use glam::{Quat, UVec2, Vec3};
use rayon::prelude::*;

use super::{Common, printed};
use crate::files;
use crate::problem::Problem;
use crate::render::{Gpu, Offscreen, Pipelines, Renderer};
use crate::scene::{Camera, Colour, Cube, Scene};

const SIZE: UVec2 = UVec2::new(1280, 720);
const TOWARD_SUN: Vec3 = Vec3::new(0.4, 0.8, 0.45);
const WARM_UP_FRAMES: u32 = 10;
const FRAMES_PER_SECOND: f32 = 60.0;
const DEGREES_PER_FRAME: f32 = 0.5;
const MAGIC: &[u8] = b"CUBES 1\n";
/// Room for 19 million cubes.
const MOST_FILE_BYTES: u64 = 1 << 30;
/// Fewer cubes than this move faster than another thread wakes.
const CUBES_PER_THREAD: usize = 8192;

/// What to time.
#[derive(Args)]
pub struct BenchScene {
    /// A scene file, as benches/peers writes them
    file: PathBuf,
    /// How many frames to time, after ten to warm up
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// Save the last frame
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
}

impl BenchScene {
    pub(super) fn run(&self, common: &Common) -> Result<(), Problem> {
        let png = files::Output::if_given(self.png.as_deref(), files::Format::Png)?;
        let mut scene_file = SceneFile::parse(&files::read(&self.file, MOST_FILE_BYTES)?)
            .map_err(|cause| Problem::new(cause).in_file(self.file.display()))?;
        let gpu = Gpu::headless()?;
        let target = Offscreen::new(&gpu, common.size.unwrap_or(SIZE))?;
        let shaders = common.shaders()?;
        let look = common.look.as_deref().unwrap_or("plain");
        let mut renderer = Renderer::new(
            &gpu,
            Pipelines::new(&gpu, Offscreen::FORMAT, &shaders, look, common.quality.unwrap_or_default())?,
        );

        let mut play = |frames: std::ops::Range<u32>| {
            let (start, mut in_flight) = (Instant::now(), None);
            for frame in frames {
                let submitted = renderer.draw(scene_file.frame(frame), target.view());
                if let Some(previous) = in_flight.replace(submitted) {
                    gpu.wait(previous)?;
                }
            }
            gpu.wait(None).map(|()| start.elapsed().as_secs_f64() * 1e3)
        };
        let first_frame_ms = play(0..1)?;
        play(1..WARM_UP_FRAMES)?;
        let frame_ms = play(WARM_UP_FRAMES..WARM_UP_FRAMES + self.frames)? / f64::from(self.frames);

        renderer.runaway_loop().map_or(Ok(()), Err)?;
        if let Some(png) = png {
            png.write_png(target.size(), &target.read()?)?;
        }
        let adapter = gpu.adapter.get_info().name;
        let result = serde_json::json!({
            "frame_ms": frame_ms,
            "cubes": scene_file.header.count,
            "adapter": adapter,
            "first_frame_ms": first_frame_ms,
            "drawn": renderer.settled_statistics()?.cubes,
        });
        printed(writeln!(io::stdout(), "{result}"))
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Header {
    eye: Vec3,
    target: Vec3,
    fov_y: f32,
    count: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Record {
    centre: Vec3,
    size: Vec3,
    rotation: [f32; 4],
    srgba: [u8; 4],
    velocity: Vec3,
}

impl Record {
    fn cube(&self) -> Option<Cube> {
        let rotation = glam::Vec4::from(self.rotation).try_normalize().map(Quat::from_vec4)?;
        let finite = [self.centre, self.size, self.velocity].iter().all(|numbers| numbers.is_finite());
        finite.then(|| Cube::new(self.centre, self.size, Colour(self.srgba)).turned(rotation))
    }
}

/// A scene file, which plays the part of a game.
struct SceneFile {
    header: Header,
    scene: Scene,
    /// Where each moving cube starts, and its velocity.
    paths: Vec<(Vec3, Vec3)>,
}

impl SceneFile {
    fn parse(bytes: &[u8]) -> Result<Self, String> {
        let bytes =
            bytes.strip_prefix(MAGIC).ok_or("this is not a scene file, which starts with `CUBES 1`")?;
        let (header, records) =
            bytes.split_at_checked(size_of::<Header>()).ok_or("it ends within its header")?;
        let header: Header = bytemuck::pod_read_unaligned(header);
        let expected = u64::from(header.count) * size_of::<Record>() as u64;
        if records.len() as u64 != expected {
            let (count, found) = (header.count, records.len());
            return Err(format!(
                "its {count} cubes need {expected} bytes after the header, and there are {found}"
            ));
        }
        if (header.eye - header.target).cross(Vec3::Y).try_normalize().is_none() {
            return Err("its eye has to be finite, and to one side of its target".into());
        }
        if !(f32::EPSILON..std::f32::consts::PI).contains(&header.fov_y) {
            return Err(format!(
                "its field of view is {}, and has to be between 0 and pi radians",
                header.fov_y
            ));
        }

        let (mut scene, mut still, mut paths) =
            (Scene::new(SIZE.x as f32 / SIZE.y as f32), Vec::new(), Vec::new());
        for (record, number) in records.chunks(size_of::<Record>()).zip(1u64..) {
            let record: Record = bytemuck::pod_read_unaligned(record);
            let cube = record.cube().ok_or_else(|| {
                format!("cube {number} has a number that is not finite, or a rotation of zero")
            })?;
            if record.velocity == Vec3::ZERO {
                still.push(cube);
            } else {
                scene.add(cube);
                paths.push((record.centre, record.velocity));
            }
        }
        scene.still.push(still.into());
        scene.setting.toward_sun = TOWARD_SUN;
        Ok(Self { header, scene, paths })
    }

    fn frame(&mut self, frame: u32) -> &Scene {
        let Header { eye, target, fov_y, .. } = self.header;
        let turn = Quat::from_rotation_y((frame as f32 * DEGREES_PER_FRAME).to_radians());
        self.scene.camera = Camera { fov_y, ..Camera::looking(target + turn * (eye - target), target) };
        let seconds = frame as f32 / FRAMES_PER_SECOND;
        let cubes = self.scene.moving.par_iter_mut().zip(&self.paths).with_min_len(CUBES_PER_THREAD);
        cubes.for_each(|(cube, &(start, velocity))| cube.centre = start + velocity * seconds);
        &self.scene
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: Header = Header { eye: Vec3::Z, target: Vec3::ZERO, fov_y: 1.0, count: 2 };
    const STILL: Record = Record {
        centre: Vec3::Y,
        size: Vec3::ONE,
        rotation: [0.0, 0.0, 0.0, 1.0],
        srgba: [255; 4],
        velocity: Vec3::ZERO,
    };

    fn file(header: Header, second: Record) -> Vec<u8> {
        [MAGIC, bytemuck::bytes_of(&header), bytemuck::cast_slice(&[STILL, second])].concat()
    }

    fn fault(bytes: &[u8]) -> String {
        SceneFile::parse(bytes).err().expect("it is refused")
    }

    #[test]
    fn in_three_seconds_the_eye_turns_a_quarter_and_moving_cubes_move() {
        let mut scene_file = SceneFile::parse(&file(HEADER, Record { velocity: Vec3::X, ..STILL })).unwrap();
        let scene = scene_file.frame(180);
        assert!(scene.camera.eye().abs_diff_eq(Vec3::X, 1e-5));
        assert_eq!(scene.moving[0].centre, Vec3::new(3.0, 1.0, 0.0));
        assert_eq!(scene.still[0].cubes().len(), 1);
    }

    #[test]
    fn a_file_cut_anywhere_is_refused() {
        let whole = file(HEADER, STILL);
        assert!((0..whole.len()).all(|length| SceneFile::parse(&whole[..length]).is_err()));
        assert_eq!(fault(&whole[..20]), "it ends within its header");
        assert_eq!(fault(&whole[..100]), "its 2 cubes need 112 bytes after the header, and there are 60");
    }

    #[test]
    fn numbers_that_make_no_picture_are_named() {
        assert!(fault(b"VOX ").contains("not a scene file"));
        assert!(fault(&file(Header { count: u32::MAX, ..HEADER }, STILL)).contains("4294967295 cubes"));
        assert!(fault(&file(Header { eye: Vec3::Y, ..HEADER }, STILL)).contains("eye"));
        assert!(fault(&file(Header { fov_y: 60.0, ..HEADER }, STILL)).contains("radians"));
        assert!(fault(&file(HEADER, Record { size: Vec3::NAN, ..STILL })).starts_with("cube 2 "));
        assert!(fault(&file(HEADER, Record { rotation: [0.0; 4], ..STILL })).starts_with("cube 2 "));
    }
}
