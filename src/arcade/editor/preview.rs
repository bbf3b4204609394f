//! The level as its own game draws it, before the first tick. Only the part round the camera is built.

use glam::IVec2;

use super::icons::{self, Icon};
use super::swatch::Swatch;
use super::viewport::{Plane, Viewport};
use crate::arcade::run::{Driver, Run};
use crate::arcade::{Content, GameContent, Presenter};
use crate::games::kit::{Art, Level, ModeInfo, Tile};
use crate::scene::Scene;

/// The most cells that are built, and the steps in which that part follows the camera.
const SIZE: IVec2 = IVec2::new(192, 112);
const STEP: i32 = 32;

#[derive(Default)]
pub(super) struct Preview {
    /// The part that was last built, and its first cell.
    part: (Level, IVec2),
    built: Option<(Run, Plane)>,
    presenter: Presenter,
    /// One for each swatch, and the setting and swatches that they were made for.
    pub icons: Vec<Icon>,
    pictured: (Option<String>, Vec<Swatch>),
}

impl Preview {
    pub fn plane(&self) -> Option<Plane> {
        self.built.as_ref().map(|&(_, plane)| plane)
    }

    /// The characters of the tiles that the game does not draw by themselves, such as a rail with no lift.
    pub fn unseen(&self) -> impl Iterator<Item = char> {
        self.pictured.1.iter().zip(&self.icons).filter_map(|(swatch, icon)| match swatch {
            Swatch::Tile(tile) if icon.is_empty() && *tile != Tile::EMPTY => Some(tile.0),
            _ => None,
        })
    }

    /// Has it built anew, because the art or the tuning has changed.
    pub fn forget(&mut self) {
        self.part = Default::default();
    }

    pub fn follow_swatches(
        &mut self,
        level: &Level,
        game: usize,
        mode: &'static ModeInfo,
        content: &Content,
    ) {
        let wanted = (level.setting.clone(), Swatch::all(game, level, content));
        if wanted != self.pictured {
            let icon =
                |swatch| icons::of(swatch, level.setting.clone(), &content.games[game], mode, &content.art);
            self.icons = wanted.1.iter().map(icon).collect();
            self.pictured = wanted;
        }
    }

    /// Follows the level and the camera. If the game refuses the part, the last one stays.
    pub fn follow(
        &mut self,
        level: &Level,
        viewport: Viewport,
        loaded: &GameContent,
        mode: &'static ModeInfo,
    ) {
        let (size, info) = (level.size().min(SIZE), loaded.cabinet.info);
        let least = ((viewport.focus.as_ivec2() - (size - STEP) / 2) / STEP * STEP)
            .clamp(IVec2::ZERO, level.size() - size);
        let mut part = level.part(least, size);
        if (&part, least) == (&self.part.0, self.part.1) {
            return;
        }
        self.part = (part.clone(), least);
        if part.find(Tile::PLAYER).next().is_none() {
            part.set(size - 1, Tile::PLAYER.0);
        }
        // Seen from above, a rule can fold the level into a cube or put out its lights.
        part.rules.retain(|_| info.is_seen_from_side);
        if let Ok(run) = Run::new(loaded.setup(mode, Some(loaded.cabinet.mend(part).0), 1), Driver::Player) {
            let plane = Plane::of(info, run.game(), least);
            self.built = Some((run, plane));
            self.presenter.repaint();
        }
    }

    pub fn view(&mut self, viewport: Viewport, art: &Art, scene: &mut Scene) {
        let Some((run, plane)) = &self.built else { return };
        let camera = viewport.camera(*plane, scene);
        self.presenter.view_state.fixed_camera = Some(camera);
        self.presenter.view(run, art, 1.0, scene);
        scene.camera = camera;
        scene.overlay.clear(scene.aspect());
    }
}
