//! A real window on a screen of its own, worked by real key presses: Xvfb, openbox and xdotool.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use cubecade::glam::UVec2;

use crate::pictures::Picture;
use crate::program::{Folder, Running};

/// The screen's size, which the window fills.
pub const SIZE: UVec2 = UVec2::new(640, 360);
/// How long a test waits for something before it fails. A busy machine needs only a part of it.
const PATIENCE: Duration = Duration::from_secs(45);

pub struct Desktop {
    arcade: Option<Running>,
    helpers: Vec<Running>,
    display: String,
    pub folder: Folder,
    /// Games run in real time, so each has the machine's screen to itself.
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn new() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let (_turn, folder) = (TURN.lock().unwrap_or_else(PoisonError::into_inner), Folder::new());
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-nocursor",
            "-noreset",
            "-screen",
            "0",
            &format!("{}x{}x24", SIZE.x, SIZE.y),
            "-fbdir",
        ]);
        let mut xvfb = xvfb
            .arg(folder.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Running)
            .expect("Xvfb is installed");
        let number = BufReader::new(xvfb.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");

        let no_frames =
            "<applications><application class=\"*\"><decor>no</decor></application></applications>";
        folder.write(
            "openbox.xml",
            format!("<openbox_config xmlns=\"http://openbox.org/3.4/rc\">{no_frames}</openbox_config>"),
        );
        let mut openbox = Command::new("openbox");
        let when_ready = format!("touch '{}'", folder.path("managed").display());
        openbox.args(["--startup", &when_ready, "--config-file"]).arg(folder.path("openbox.xml"));
        let openbox = openbox
            .env("DISPLAY", &display)
            .stderr(Stdio::null())
            .spawn()
            .map(Running)
            .expect("openbox is installed");
        let desktop = Self { arcade: None, helpers: vec![openbox, xvfb], display, folder, _turn };
        desktop.wait_until("the window manager", |desktop| desktop.folder.path("managed").exists());
        desktop
    }

    /// Starts the arcade, and waits for its first frame.
    pub fn open(&mut self, arguments: &str) -> &mut Self {
        self.arcade = Some(self.start(&self.folder, arguments));
        self.wait_until("a window", |desktop| {
            desktop.title().starts_with("Cubecade") && desktop.share(|pixel| pixel != [0; 3]) > 0.02
        });
        self
    }

    /// Starts a second copy, with a folder of its own, and waits for its menu to come to the front.
    pub fn open_beside(&mut self, folder: &Folder) -> &Self {
        self.helpers.insert(0, self.start(folder, ""));
        self.wait_for_title("Cubecade").moves()
    }

    fn start(&self, folder: &Folder, arguments: &str) -> Running {
        let mut command = folder.command(&format!("{arguments} --size {}x{}", SIZE.x, SIZE.y));
        Running(
            command.env("XDG_RUNTIME_DIR", folder.path("")).env("DISPLAY", &self.display).spawn().unwrap(),
        )
    }

    pub fn clipboard(&self) -> String {
        let output = Command::new("xclip")
            .args(["-out", "-selection", "clipboard"])
            .env("DISPLAY", &self.display)
            .output();
        String::from_utf8(output.expect("xclip is installed").stdout).unwrap()
    }

    /// Waits for the arcade to end, and says whether it did so happily.
    pub fn ends_well(&mut self) -> bool {
        let (mut arcade, start) = (self.arcade.take().unwrap(), Instant::now());
        while start.elapsed() < PATIENCE && arcade.0.try_wait().unwrap().is_none() {
            sleep(Duration::from_millis(30));
        }
        arcade.0.try_wait().unwrap().is_some_and(|status| status.success())
    }

    /// Sends the arcade a signal, such as `TERM`.
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.arcade.as_ref().unwrap().0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Runs xdotool with these arguments, which are split at spaces, and gives what it prints.
    pub fn hands(&self, arguments: &str) -> String {
        let output =
            Command::new("xdotool").args(arguments.split_whitespace()).env("DISPLAY", &self.display).output();
        String::from_utf8_lossy(&output.expect("xdotool is installed").stdout).trim_end().to_owned()
    }

    /// Taps keys, by their X11 names.
    pub fn keys(&self, keys: &str) -> &Self {
        self.hands(&format!("key --delay 40 {keys}"));
        self
    }

    pub fn title(&self) -> String {
        self.hands("getactivewindow getwindowname")
    }

    /// What is on the screen, from the XWD file that Xvfb draws in.
    pub fn picture(&self) -> Picture {
        let bytes = std::fs::read(self.folder.path("Xvfb_screen0")).unwrap();
        let pixels = bytes[bytes.len() - SIZE.element_product() as usize * 4..].as_chunks().0;
        Picture {
            size: SIZE,
            rgba: pixels.iter().flat_map(|&[blue, green, red, _]| [red, green, blue, 255]).collect(),
        }
    }

    /// How much of the screen has a colour that `wanted` picks.
    pub fn share(&self, wanted: impl Fn([u8; 3]) -> bool) -> f32 {
        let count =
            self.picture().rgba.as_chunks().0.iter().filter(|&&[r, g, b, _]| wanted([r, g, b])).count();
        count as f32 / SIZE.element_product() as f32
    }

    /// Waits for the picture to change.
    #[track_caller]
    pub fn moves(&self) -> &Self {
        let before = self.picture();
        self.wait_until("the picture to change", |desktop| desktop.picture().wrong_pixels(&before) > 20)
    }

    #[track_caller]
    pub fn wait_for_title(&self, title: &str) -> &Self {
        self.wait_until(title, |desktop| desktop.title() == title)
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, is_so: impl Fn(&Self) -> bool) -> &Self {
        let start = Instant::now();
        while !is_so(self) {
            assert!(
                start.elapsed() < PATIENCE,
                "waited in vain for {what}, at `{}`: see {}",
                self.title(),
                self.picture().save("window", "last").display()
            );
            sleep(Duration::from_millis(30));
        }
        self
    }
}
