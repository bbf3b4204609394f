//! What random runs start from: any mode, on any level and with any tuning that its game accepts.

use cubecade::arcade::{Arcade, Content, Event, GameContent, Key, Plan, Request, Saved};
use cubecade::games::kit::{Level, ModeInfo, Seat, Setup, Skill, Tile, Tuning};
use cubecade::glam::Vec2;
use cubecade::sim::{Named, Random};

use super::spread;

/// The ends of keys that count monsters, and the most that keeps a tick quick.
const CROWDS: [(&str, f64); 4] =
    [(".monsters", 100.0), (".peak", 200.0), (".wave_count", 20.0), (".wave_growth", 10.0)];
const MOST_CHANGES: f64 = 40.0;
const LONGEST_SIDE: f64 = 32.0;

/// Seeds take each mode with each number of players in turn, so that a few runs reach them all.
pub fn draw(content: &Content, seed: u64, random: &mut Random) -> Setup {
    let modes = content.games.iter().flat_map(|it| it.cabinet.info.modes.iter().map(move |mode| (it, mode)));
    let modes: Vec<_> =
        modes.flat_map(|(it, mode)| mode.players().map(move |players| (it, mode, players))).collect();
    let seats = |players, random: &mut Random| {
        Seat::row(players, players * random.below(2), Skill::ALL[random.below(3)])
    };
    let (loaded, mode, players) = modes[(seed % modes.len() as u64) as usize];
    let tuning = loop {
        let tuning = tuning(&loaded.tuning, random);
        if loaded.cabinet.check_tuning(&tuning).is_ok() {
            break tuning;
        }
    };
    Setup {
        cabinet: loaded.cabinet,
        mode,
        seed,
        tuning,
        level: level(content, loaded, mode, random),
        seats: seats(players, random),
    }
}

fn tuning(defaults: &Tuning, random: &mut Random) -> Tuning {
    let mut tuning = defaults.clone();
    let ranges: Vec<_> = defaults.ranges().collect();
    let share = (spread(random, 0.5, MOST_CHANGES).floor() / ranges.len() as f64) as f32;
    for (key, range) in ranges {
        let (least, most) = range.expect("every number states its range");
        let crowd = CROWDS.iter().find(|(end, _)| key.ends_with(end)).map(|&(_, most)| most);
        if crowd.is_some() || random.chance(share) {
            let value = number(random, least, crowd.unwrap_or(most));
            let mut set = |value: f64| tuning.set(&format!("{key}={value}"));
            set(value).or_else(|_| set(value.round())).expect("a number in range is taken, if it is whole");
        }
    }
    // A word takes the value that a key of the same name has in another table.
    let text = defaults.to_string();
    let words = text
        .lines()
        .filter_map(|line| line.split_once(" = \"")?.0.rsplit_once('.').zip(line.split('"').nth(1)));
    let words: Vec<_> = words.filter(|((_, name), _)| *name != "like").collect();
    for ((table, name), _) in &words {
        if let Some(((_, other), word)) = random.pick(&words).filter(|_| random.chance(0.3))
            && other == name
        {
            tuning.set(&format!("{table}.{name}={word}")).expect("its sibling has that word");
        }
    }
    tuning
}

/// Faults gather at the ends of a range, and wide ranges are mostly used near their start.
fn number(random: &mut Random, least: f64, most: f64) -> f64 {
    match random.below(5) {
        0 => least,
        1 => most,
        2 => least + (most - least) * f64::from(random.between(0.0, 1.0)),
        _ => (least + spread(random, 0.01, most - least)).min(most),
    }
}

/// A shipped level, one that has been in the editor or has had some cells changed, or noise.
fn level(
    content: &Content,
    loaded: &GameContent,
    mode: &'static ModeInfo,
    random: &mut Random,
) -> Option<Level> {
    let listed = random.pick(loaded.levels(mode))?;
    if random.chance(0.1) {
        return Some(edited(
            Plan::new(content.place_of(loaded.cabinet), mode, Some(listed.clone())),
            content,
            random,
        ));
    }
    let shipped = listed.level.to_string();
    let tiles = loaded.cabinet.info.tiles;
    loop {
        let text = match random.below(3) {
            0 => shipped.clone(),
            1 => mutated(&shipped, spread(random, 0.002, 0.2) as f32, tiles, random),
            _ => mutated(&empty_level(random), random.between(0.0, 1.0), tiles, random),
        };
        if let Ok(level) = loaded.cabinet.parse_level(&text) {
            return Some(level);
        }
    }
}

/// What the editor last saves, after random keys and clicks.
fn edited(plan: Plan, content: &Content, random: &mut Random) -> Level {
    const KEYS: &str = "ArrowUp ArrowDown ArrowLeft ArrowRight Space MouseLeft MouseLeft MouseRight KeyQ KeyE KeyE KeyZ KeyY \
        Digit1 Digit2 Digit3 Digit4 Digit5 Digit6";
    let (keys, mut level) =
        (Vec::from_iter(KEYS.split(' ').map(Key::named)), plan.level.clone().unwrap().level);
    let mut arcade = Arcade::new(content.clone(), Saved::default(), 1).unwrap();
    arcade.edit(plan);
    arcade.view(16.0 / 9.0);
    for _ in 0..spread(random, 5.0, 80.0) as u32 {
        let key = &keys[random.below(keys.len())];
        let pointer = Vec2::new(random.between(0.0, 1.0), random.between(0.0, 0.8));
        [Event::Press(key.clone()), Event::Pointer(pointer), Event::Release(key.clone())]
            .into_iter()
            .for_each(|event| arcade.handle(event));
    }
    while let Some(request) = arcade.next_request() {
        if let Request::SaveLevel(forms) = request {
            [_, level] = *forms;
        }
    }
    level
}

fn empty_level(random: &mut Random) -> String {
    let [width, height] = [(); 2].map(|()| spread(random, 1.0, LONGEST_SIDE) as usize);
    let mut text = (".".repeat(width) + "\n").repeat(height);
    let player = random.below(height) * (width + 1) + random.below(width);
    text.replace_range(player..=player, "P");
    text
}

/// Draws about this share of the cells anew. Headings and the player stay.
fn mutated(level: &str, share: f32, tiles: &[Tile], random: &mut Random) -> String {
    let mut choices = vec![Tile::SOLID; 1 + random.below(8)];
    choices.extend([Tile::EMPTY].repeat(1 + random.below(16)));
    choices.extend(tiles.iter().filter(|_| random.chance(0.6)));
    let mut cell = |symbol| match symbol != Tile::PLAYER.0 && random.chance(share) {
        true => choices[random.below(choices.len())].0,
        false => symbol,
    };
    let line =
        |line: &str| if line.contains(':') { line.into() } else { line.chars().map(&mut cell).collect() };
    level.lines().map(line).collect::<Vec<String>>().join("\n")
}
