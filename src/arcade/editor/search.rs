//! The search for a way through a level, on a thread of its own.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use glam::{IVec2, Vec2};

use super::viewport::Plane;
use crate::arcade::run::{Driver, Run};
use crate::games::kit::{Setup, Verdict};
use crate::problem::Problem;
use crate::sim::{Script, Ticks};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Finding {
    /// There is nothing to search for, or nothing has been found yet.
    #[default]
    None,
    /// Where the player is after each tick.
    Route(Vec<Vec2>),
    /// The message that says why there is no way, and the cell that it is about.
    Stuck(&'static str, IVec2),
}

enum News {
    Progress,
    Found(Finding),
    OutOfReach(Vec<IVec2>),
}

/// Dropping it ends the search.
#[derive(Default)]
pub(super) struct Search {
    pub finding: Finding,
    /// The prizes to which no way was found.
    pub out_of_reach: Vec<IVec2>,
    news: Option<Receiver<News>>,
}

impl Search {
    pub fn start(setup: Setup) -> Self {
        let (sender, news) = channel();
        std::thread::spawn(move || look_for_a_way(setup, &sender));
        Self { news: Some(news), ..Self::default() }
    }

    pub fn is_searching(&self) -> bool {
        self.news.is_some()
    }

    /// Takes in what has been found since the last time.
    pub fn listen(&mut self) {
        while let Some(news) = &self.news {
            match news.try_recv() {
                Ok(News::Progress) => {}
                Ok(News::Found(finding)) => self.finding = finding,
                Ok(News::OutOfReach(cells)) => self.out_of_reach = cells,
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.news = None,
            }
        }
    }
}

fn look_for_a_way(setup: Setup, sender: &Sender<News>) -> Result<(), Problem> {
    // With nobody left to listen, the thread unwinds out of the game's search. Unlike a panic, that prints nothing.
    let tell = |news| sender.send(news).unwrap_or_else(|_| std::panic::resume_unwind(Box::new(())));
    let game = setup.start()?;
    tell(News::Found(match game.solve(&mut |_| tell(News::Progress)) {
        None => Finding::None,
        Some(Verdict::Reached(script)) => Finding::Route(route(setup, script)?),
        Some(Verdict::Unreachable(cell)) => Finding::Stuck("search-shut-off", cell),
        Some(Verdict::NotFound(cell)) => Finding::Stuck("search-not-found", cell),
        Some(Verdict::GaveUp(cell)) => Finding::Stuck("search-gave-up", cell),
        Some(Verdict::OutOfReach(cell)) => Finding::Stuck("search-monster", cell),
    }));
    tell(News::OutOfReach(game.out_of_reach(&mut |_| tell(News::Progress))));
    Ok(())
}

fn route(setup: Setup, script: Script) -> Result<Vec<Vec2>, Problem> {
    let (Ticks(end), mut run) = (script.end(), Run::new(setup, Driver::Script(script))?);
    let plane = Plane::of(run.setup().cabinet.info, run.game(), IVec2::ZERO);
    let step = |_| {
        run.tick();
        run.whereabouts().map(|place| plane.point(place))
    };
    Ok((0..end).filter_map(step).collect())
}
