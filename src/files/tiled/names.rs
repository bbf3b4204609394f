//! What the makers of other games' maps mean by the names that they give.

use super::element::{Element, is_true};

/// The words for a thing, and the tiles that can stand for it, the best first. An earlier row wins,
/// so that an `enemy spawn` is a monster and a `floor spike` is a hazard.
const THINGS: &[(&str, &[&str])] = &[
    ("checkpoint savepoint", &["checkpoint"]),
    ("fly flie bat bee bird", &["flyer", "monster"]),
    ("enemy enemie monster mob foe slime goomba zombie skeleton crab spider snail", &["monster"]),
    (
        "spike hazard lava saw trap death deadly kill killzone damage danger acid",
        &["spikes", "thorns", "pool"],
    ),
    ("water", &["pool", "spikes"]),
    ("exit goal finish end flag nextlevel", &["goal"]),
    ("player start spawn spawnpoint hero", &["player"]),
    ("diamond gem jewel", &["gem", "apple"]),
    (
        "coin gold silver star fruit cherry cherrie collectible collectable pickup item treasure",
        &["coin", "apple"],
    ),
    ("spring trampoline", &["spring"]),
    ("platform oneway", &["plank", "solid"]),
    ("collision collider collide solid wall ground floor terrain block obstacle slope", &["solid"]),
];

/// Of layers.
pub(super) const COLLISION: &str =
    "collision collider collide colliding collidable solid blocked blocker hitbox impassable";
pub(super) const TERRAIN: &str = "ground terrain wall platform obstacle world level main";
pub(super) const DECORATION: &str = "background bg back backdrop behind sky cloud deco decor decoration decorative detail prop scenery shadow overlay above parallax ladder";
pub(super) const FOREGROUND: &str = "foreground fg front over top";
/// Seen from above, these are what is walked on.
pub(super) const FLOOR: &str = "floor ground terrain grass path road sand dirt base below bottom";

/// Whether a name has one of some words, which are split at spaces.
pub(super) fn says(name: &str, words: &str) -> bool {
    let own = words_of(name);
    words.split(' ').any(|word| own.iter().any(|own| own == word || own.strip_suffix('s') == Some(word)))
}

/// The names of the tiles that could stand for what a name tells of.
pub(super) fn tiles_for(name: &str) -> &'static [&'static str] {
    THINGS.iter().find(|(words, _)| says(name, words)).map_or(&[], |&(_, tiles)| tiles)
}

/// Whether a tile's or a layer's properties say that it stops a player, or that it does not.
pub(super) fn collides(element: &Element) -> Option<bool> {
    element.properties().find_map(|(key, value)| match key.replace(['_', '-', ' '], "").as_str() {
        "nocollide" | "nocollision" | "passable" | "walkable" => Some(!is_true(&value)),
        "collides" | "collide" | "collision" | "collidable" | "solid" | "issolid" | "blocked"
        | "blocking" | "wall" | "impassable" => Some(is_true(&value)),
        _ => None,
    })
}

/// `mainPlayer_2` has the words `main` and `player`, and these run together too.
fn words_of(name: &str) -> Vec<String> {
    let (mut words, mut last) = (vec![String::new()], ' ');
    for letter in name.chars() {
        if !letter.is_alphabetic() || letter.is_uppercase() && last.is_lowercase() {
            words.push(String::new());
        }
        words
            .last_mut()
            .expect("it starts with one")
            .extend(letter.to_lowercase().filter(|it| it.is_alphabetic()));
        last = letter;
    }
    words.push(words.concat());
    words
}
