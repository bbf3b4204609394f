//! The looks that there are, the one in use, and its sliders.

use crate::games::kit::Message;
use crate::scene::Parameter;
use crate::source::fold;

#[derive(Default)]
pub(super) struct LookChoice {
    pub present: String,
    pub names: Vec<String>,
    /// Each with the value that its file gives.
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

    /// One that its file still starts at the same value stays put.
    pub fn set_sliders(&mut self, parameters: &[Parameter]) {
        let slider = |new: &Parameter| {
            let same = self.sliders.iter().find(|(old, start)| old.name == new.name && *start == new.value);
            let value = same.map_or(new.value, |(old, _)| old.value.min(new.most).max(new.least));
            (Parameter { value, ..new.clone() }, new.value)
        };
        self.sliders = parameters.iter().map(slider).collect();
    }

    /// Sets a slider to a part of the way along it.
    pub fn slide_to(&mut self, index: usize, part: f32) {
        if let Some((slider, _)) = self.sliders.get_mut(index) {
            slider.value = slider.least + (slider.most - slider.least) * part;
        }
    }

    /// Moves a slider by twentieths of its length.
    pub fn nudge(&mut self, index: usize, notches: i32) {
        let (slider, _) = &mut self.sliders[index];
        let notch = (slider.most - slider.least) / 20.0;
        slider.value = (slider.value + notch * notches as f32).min(slider.most).max(slider.least);
    }
}

/// The choice `by` places after `present`, going round.
pub(super) fn cycled<T: Clone + PartialEq>(choices: &[T], present: &T, by: i32) -> T {
    let place = choices.iter().position(|choice| choice == present).unwrap_or(0) as i32;
    let next = (place + by).checked_rem_euclid(choices.len() as i32);
    next.map_or(present, |next| &choices[next as usize]).clone()
}
