//! The screen under the main menus, on which the autopilot plays in silence.

use super::Plan;
use super::menu::{MenuId, MenuScreen};
use super::screen::{Activity, Screen, Time, Transition, User};
use super::session::Session;
use super::shared::Shared;
use crate::sim::{Seconds, Ticks};

const BETWEEN_DEMOS: Seconds = Seconds(2.0);

#[derive(Default)]
pub(super) struct Lobby {
    since_end: Ticks,
}

impl Lobby {
    /// The lobby, with the main menu and these further ones over it.
    pub fn with(pages: impl IntoIterator<Item = MenuId>, shared: &Shared) -> Vec<Box<dyn Screen>> {
        let menus = [MenuId::Home]
            .into_iter()
            .chain(pages)
            .map(|page| Box::new(MenuScreen::at_present_run(page, shared)) as _);
        [Box::new(Self::default()) as _].into_iter().chain(menus).collect()
    }

    /// Leaves the run on screen for these menus.
    pub fn return_to(pages: impl IntoIterator<Item = MenuId>, shared: &mut Shared) -> Transition {
        let (screens, Plan { game, mode, .. }) = (Self::with(pages, shared), shared.session.plan.clone());
        shared.begin(Plan::new(game, mode, None), Session::demo);
        Transition::Reset(screens)
    }
}

impl Screen for Lobby {
    fn update(&mut self, time: Time, _: User, shared: &mut Shared) -> Transition {
        shared.session.advance(time.elapsed, 1.0, &shared.content.art, |_, _| {});
        self.since_end = if shared.session.run.status().outcome.is_over() {
            self.since_end + Ticks(time.ticks)
        } else {
            Ticks(0)
        };
        if self.since_end >= BETWEEN_DEMOS.ticks() {
            self.since_end = Ticks(0);
            shared.begin(shared.session.plan.clone(), Session::demo);
        }
        Transition::Stay
    }

    fn activity(&self, _: &Shared) -> Activity {
        Activity { music: Some("menu"), is_running: true, ..Activity::default() }
    }
}
