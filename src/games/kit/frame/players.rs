//! Tells several players apart on screen, by colour, mark and name.

use glam::{Vec2, Vec3, vec2};

use super::Frame;
use crate::games::kit::{Seat, SeatColour};
use crate::scene::{Colour, Cube, Label, Rect, Stance};
use crate::sim::Player;
use crate::sim::animator::{Animator, Clip};

/// Names stand over the players for these first seconds of a run.
const NAMED_FOR: f32 = 2.5;
/// The tag of a player who is off the screen stays this far inside it.
const TAG_MARGIN: Vec2 = vec2(40.0, 100.0);

impl Frame<'_> {
    /// Whether there are several players.
    pub fn has_company(&self) -> bool {
        self.view_state.seats.len() > 1
    }

    /// Whether players are drawn in their colours: among several, or if one alone has chosen another.
    pub fn shows_colours(&self) -> bool {
        self.has_company() || self.colour_of(Player::ONE) != SeatColour::usual(Player::ONE).into()
    }

    /// Whether a person plays for a player, and not a bot.
    pub fn is_person(&self, player: Player) -> bool {
        self.view_state.seats.get(player.index()).is_none_or(|seat| seat.bot.is_none())
    }

    /// The colour that a player has chosen.
    pub fn colour_of(&self, player: Player) -> Colour {
        self.view_state.seats.get(player.index()).map_or(SeatColour::usual(player), |seat| seat.colour).into()
    }

    /// What a player is called.
    pub fn name_of(&self, player: Player) -> &str {
        self.view_state.seats.get(player.index()).map_or("", |seat| seat.called(player, &self.art.language))
    }

    /// Says where a player's middle is, for looks, and so that pop-ups and banners fade over them.
    pub fn place(&mut self, player: Player, centre: Vec3) {
        self.scene.players[player] = Some(centre);
    }

    pub(crate) fn make_way_for_players(&mut self) {
        /// Half of a player's width and height, in cells.
        const HALF: f32 = 0.55;
        for centre in self.scene.players.into_iter().flatten() {
            let aside = centre + self.scene.camera.rotation * Vec3::X * HALF;
            if let Some((middle, edge)) = self.scene.project(centre).zip(self.scene.project(aside)) {
                self.scene.overlay.make_way(Rect::around(middle, Vec2::splat(2.0 * middle.distance(edge))));
            }
        }
    }

    /// Among several players, puts one's mark over a point, and at first their name too.
    pub fn tag(&mut self, player: Player, above: Vec3) {
        let Some(at) = self.scene.project(above).filter(|_| self.has_company()) else { return };
        let (room, colour) = (self.room(), self.colour_of(player));
        let at = at.max(room.min + TAG_MARGIN).min(room.max - TAG_MARGIN * vec2(1.0, 0.2));
        let is_named = self.seconds() < NAMED_FOR;
        // The names of players who stand together are piled up.
        let is_near = |other: &&Vec2| (at - **other).abs().cmplt(vec2(80.0, 20.0)).all();
        let lift = 22.0 + 17.0 * self.tags.iter().flatten().filter(is_near).count() as f32;
        self.tags[player] = Some(at);
        let (overlay, seat) = (&mut self.scene.overlay, &self.view_state.seats[player]);
        overlay.text(Label::centre(at, 14.0).colour(colour).outlined(), Seat::mark(player));
        if is_named {
            let label = Label::centre(at - Vec2::Y * lift, 10.5).colour(colour).outlined();
            overlay.text(label, seat.called(player, &self.art.language));
        }
    }

    /// As [`figure`](Self::figure), for a player. Where [colours show](Self::shows_colours), all that shares the colour of the
    /// figure's largest cube takes theirs.
    pub fn figure_of(&mut self, player: Player, name: &str, stance: Stance, animator: &Animator<impl Clip>) {
        let first = self.scene.moving.len();
        self.figure(name, stance, animator);
        self.place(player, stance.feet + Vec3::Y * stance.scale.y / 2.0);
        self.scene.reveals_players = true;
        if self.shows_colours() {
            self.dye(first, self.colour_of(player));
        }
    }

    /// Recolours the moving cubes from this one on that share the colour of the largest.
    pub(crate) fn dye(&mut self, first: usize, Colour([r, g, b, _]): Colour) {
        let cubes = &mut self.scene.moving[first..];
        let volume = |cube: &&Cube| cube.size.element_product();
        let livery = cubes.iter().max_by(|a, b| volume(a).total_cmp(&volume(b))).map(|cube| cube.rgb);
        cubes.iter_mut().filter(|cube| Some(cube.rgb) == livery).for_each(|cube| cube.rgb = [r, g, b]);
    }
}
