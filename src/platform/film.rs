//! Exports a stretch of a run as a GIF or a video, a frame at a time, so memory stays flat.

use std::io::{self, BufWriter, Read, Seek, Write};
use std::process::{Command, Stdio};

use super::Capture;
use crate::arcade::run::Run;
use crate::files::{MAKER, Output, has_extension};
use crate::problem::Problem;
use crate::sim::{Seconds, Ticks};

/// Effects last this long, so those of the ticks before the first frame are started too.
const EFFECTS: Seconds = Seconds(1.0);

/// What is to be exported.
pub struct Film<'a> {
    /// What takes its pictures.
    pub capture: Capture,
    /// The run of a replay.
    pub run: Run,
    /// The tick of its first frame.
    pub from: Ticks,
    /// That of its last.
    pub to: Ticks,
    /// Is told, after each frame, how many ticks have been done.
    pub progress: &'a dyn Fn(Ticks),
}

/// Whether videos can be written.
pub fn has_ffmpeg() -> bool {
    Command::new("ffmpeg").arg("-version").stdin(Stdio::null()).output().is_ok()
}

impl Film<'_> {
    /// At 20 frames a second: a GIF counts in hundredths, and five of them are exactly three ticks.
    pub fn write_gif(self, output: &Output) -> Result<(), Problem> {
        /// How hard the search for each frame's 256 colours works, from 1, the best, to 30.
        const HASTE: i32 = 20;
        let [width, height] = self.capture.size().to_array().map(|side| side as u16);
        output.stream(|file| {
            let mut gif =
                gif::Encoder::new(BufWriter::new(file), width, height, &[]).map_err(io::Error::other)?;
            gif.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
            gif.write_raw_extension(gif::Extension::Comment.into(), &[MAKER.as_bytes()])
                .map_err(io::Error::other)?;
            self.shoot(Ticks(3), |mut pixels| {
                let frame = gif::Frame::from_rgba_speed(width, height, &mut pixels, HASTE);
                gif.write_frame(&gif::Frame { delay: 5, ..frame }).map_err(io::Error::other)
            })?;
            gif.into_inner().map_err(io::Error::other)?.flush()
        })
    }

    /// At 60 frames a second, through `ffmpeg`. That has to seek in what it writes, so it gets a temporary file.
    pub fn write_video(self, output: &Output) -> Result<(), Problem> {
        let (size, is_webm) = (self.capture.size(), has_extension(output.path(), "webm"));
        let input = format!(
            "-loglevel error -f rawvideo -pixel_format rgba -video_size {}x{} -framerate 60 -i -",
            size.x, size.y
        );
        // Players want even sides, and the colours of television.
        let colours = "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 -pix_fmt yuv420p \
            -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";
        let codec = match is_webm {
            true => "-f webm -crf 28 -b:v 0 -deadline realtime -cpu-used 6",
            false => "-f mp4 -crf 18 -preset veryfast -movflags +faststart",
        };
        output.stream(|file| {
            let (folder, mut complaints) = (tempfile::tempdir()?, tempfile::tempfile()?);
            let mut ffmpeg = Command::new("ffmpeg")
                .args([&input, colours, codec].into_iter().flat_map(str::split_whitespace))
                .args(["-metadata", &format!("comment={MAKER}")])
                .arg(folder.path().join("video"))
                .stdin(Stdio::piped())
                .stderr(complaints.try_clone()?)
                .spawn()
                .map_err(|error| io::Error::other(format!("a video needs `ffmpeg` on the path ({error})")))?;
            let mut pipe = ffmpeg.stdin.take().expect("it was asked for");
            let shot = self.shoot(Ticks(1), move |pixels| pipe.write_all(&pixels));
            let has_succeeded = ffmpeg.wait()?.success();
            // If it stopped listening, its own reason says more than the broken pipe does.
            if !has_succeeded && !shot.as_ref().is_err_and(|error| error.kind() != io::ErrorKind::BrokenPipe)
            {
                let mut said = String::new();
                complaints.rewind().and_then(|()| complaints.read_to_string(&mut said))?;
                return Err(io::Error::other(format!("ffmpeg failed: {}", said.trim())));
            }
            shot?;
            io::copy(&mut std::fs::File::open(folder.path().join("video"))?, file).map(drop)
        })
    }

    /// Hands over a picture `every` so many ticks, and one of the last.
    fn shoot(mut self, every: Ticks, mut take: impl FnMut(Vec<u8>) -> io::Result<()>) -> io::Result<()> {
        self.run.seek(self.from - self.capture.lead_in().max(EFFECTS.ticks()));
        let mut due = self.from;
        loop {
            while self.run.status().tick < due {
                self.run.tick();
                self.capture.follow(&self.run, due).map_err(io::Error::other)?;
            }
            take(self.capture.picture(&self.run).map_err(io::Error::other)?)?;
            (self.progress)(due - self.from);
            if due >= self.to {
                return Ok(());
            }
            due = (due + every).min(self.to);
        }
    }
}
