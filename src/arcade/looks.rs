//! The looks that there are, the one in use, and its sliders.

use super::Settings;
use crate::games::kit::Message;
use crate::scene::{Parameter, Quality};
use crate::source::fold;

#[derive(Default)]
pub(super) struct LookChoice {
    pub present: String,
    pub names: Vec<String>,
    /// What the command line asked for, until the player chooses otherwise. Sliders go by `LOOK.SLIDER`.
    pub asked_quality: Option<Quality>,
    pub asked_sliders: Vec<(String, f32)>,
    /// The look that is being drawn, which a new choice replaces only once it has been compiled.
    drawn: String,
    /// Its sliders, each with the value that its file gives.
    sliders: Vec<(Parameter, f32)>,
}

impl LookChoice {
    /// If the present one is not among them, the first takes its place, and the error says so.
    pub fn set_names(&mut self, names: Vec<String>) -> Result<(), Message> {
        let alike = || names.iter().find(|name| fold(name) == fold(&self.present));
        let found = names.iter().find(|&name| *name == self.present).or_else(alike);
        let nearest = names.iter().min_by_key(|name| strsim::osa_distance(name, &self.present));
        let lost = Message::new("notice-look-lost").with("look", &self.present);
        let outcome = found.map(drop).ok_or(lost.with("nearest", nearest.map_or("", String::as_str)));
        if let Some(name) = found.or(names.first()) {
            self.present.clone_from(name);
        }
        self.names = names;
        outcome
    }

    pub fn sliders(&self) -> impl ExactSizeIterator<Item = &Parameter> {
        self.sliders.iter().map(|(slider, _)| slider)
    }

    /// One that has been moved stays there, for as long as its file starts it at the same value.
    pub fn set_sliders(&mut self, look: &str, parameters: &[Parameter], settings: &Settings) {
        let slider = |new: &Parameter| {
            let key = format!("{look}.{}", new.name);
            let kept = settings.sliders.get(&key).filter(|[_, start]| *start as f32 == new.value);
            let asked = self.asked_sliders.iter().find(|(asked, _)| *asked == key).map(|&(_, value)| value);
            let value = asked.or(kept.map(|&[value, _]| value as f32)).unwrap_or(new.value);
            (Parameter { value: value.min(new.most).max(new.least), ..new.clone() }, new.value)
        };
        (self.sliders, self.drawn) = (parameters.iter().map(slider).collect(), look.to_owned());
    }

    /// Sets a slider to a part of the way along it.
    pub fn slide_to(&mut self, index: usize, part: f32) {
        self.sliders.get_mut(index).into_iter().for_each(|(slider, _)| slider.slide_to(part));
    }

    /// Moves a slider by twentieths of its length.
    pub fn nudge(&mut self, index: usize, notches: i32) {
        self.slide_to(index, self.sliders[index].0.part() + notches as f32 / 20.0);
    }

    /// A slider's key in the settings, and what to keep there unless it is where its file has it.
    pub fn take_setting(&mut self, index: usize) -> Option<(String, Option<[f64; 2]>)> {
        let &(Parameter { ref name, value, .. }, start) = self.sliders.get(index)?;
        let key = format!("{}.{name}", self.drawn);
        self.asked_sliders.retain(|(asked, _)| *asked != key);
        // By way of its digits, 0.1 stays 0.1 as it is widened.
        let widened = |number: f32| number.to_string().parse().expect("it was printed as a number");
        Some((key, (value != start).then(|| [value, start].map(widened))))
    }
}

/// The choice `by` places after `present`, going round.
pub(super) fn cycled<T: Clone + PartialEq>(choices: &[T], present: &T, by: i32) -> T {
    let place = choices.iter().position(|choice| choice == present).unwrap_or(0) as i32;
    let next = (place + by).checked_rem_euclid(choices.len() as i32);
    next.map_or(present, |next| &choices[next as usize]).clone()
}
