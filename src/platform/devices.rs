//! Keyboard, mouse and gamepads, as the arcade's events.

use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};
use glam::{UVec2, Vec2};
use winit::event::{ElementState, Ime, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::keyboard::PhysicalKey;

use crate::arcade::{Event, Key, Pad, PadEvent};

/// A touchpad scrolls by pixels: this many make one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;
/// A stick at rest may lean this far.
const DEAD_ZONE: f32 = 0.2;

pub(super) struct Devices {
    /// There is none where the system cannot list gamepads.
    gamepads: Option<Gilrs>,
    /// What has been scrolled, short of a whole notch.
    scrolled: f32,
    /// Whether the window has the keyboard. There is no answer until it has first had it.
    has_focus: Option<bool>,
}

impl Default for Devices {
    fn default() -> Self {
        // Force feedback would keep a thread of its own awake.
        let gamepads = GilrsBuilder::new().with_force_feedback(false).build().ok();
        Self { gamepads, scrolled: 0.0, has_focus: None }
    }
}

impl Devices {
    /// What an event types, by the player's layout or through their input method.
    pub fn typed(event: &WindowEvent) -> Option<Event> {
        match event {
            WindowEvent::KeyboardInput {
                event: KeyEvent { text: Some(text), state: ElementState::Pressed, .. },
                is_synthetic: false,
                ..
            } => Some(Event::Text(text.to_string())),
            WindowEvent::Ime(Ime::Commit(text)) => Some(Event::Text(text.clone())),
            _ => None,
        }
    }

    /// Keys go by their place, so that every layout works. Repeats are left out, and so are the
    /// presses that some systems make up for keys that are down when focus comes.
    pub fn translate(&mut self, event: WindowEvent, window: UVec2) -> Option<Event> {
        let change = |state: ElementState, name: String| {
            Some(if state.is_pressed() {
                Event::Press(Key(name.into()))
            } else {
                Event::Release(Key(name.into()))
            })
        };
        match event {
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(code), state, repeat: false, .. },
                is_synthetic: false,
                ..
            } => change(state, format!("{code:?}")),
            WindowEvent::MouseInput { state, button, .. } => change(state, format!("Mouse{button:?}")),
            WindowEvent::CursorMoved { position, .. } => Some(Event::Pointer(
                Vec2::new(position.x as f32, position.y as f32) / window.max(UVec2::ONE).as_vec2(),
            )),
            WindowEvent::MouseWheel { delta, .. } => {
                let total = self.scrolled
                    + match delta {
                        MouseScrollDelta::LineDelta(_, notches) => notches,
                        MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
                    };
                self.scrolled = total.fract();
                Some(Event::Wheel(total as i32))
            }
            // X11 tells a new window that it has no focus before it is given any.
            WindowEvent::Focused(false) if self.has_focus.is_none() => None,
            WindowEvent::Focused(has_focus) => {
                self.has_focus = Some(has_focus);
                (!has_focus).then_some(Event::FocusLost)
            }
            _ => None,
        }
    }

    /// Hands over what all gamepads have done, those plugged in since the start included.
    pub fn poll_gamepads(&mut self, mut handle: impl FnMut(Event)) {
        let Some(gamepads) = &mut self.gamepads else { return };
        while let Some(gilrs::Event { id, event, .. }) = gamepads.next_event() {
            let stick =
                Vec2::from([Axis::LeftStickX, Axis::LeftStickY].map(|axis| gamepads.gamepad(id).value(axis)));
            // Gamepads report to every program, also while the player is busy with another.
            let is_for_us = |event: &PadEvent| self.has_focus != Some(false) || *event == PadEvent::Lost;
            gamepad_event(event, stick)
                .filter(is_for_us)
                .map(|event| Event::Pad(Pad(id.into()), event))
                .map(&mut handle);
        }
    }
}

fn gamepad_event(event: EventType, stick: Vec2) -> Option<PadEvent> {
    match event {
        EventType::ButtonPressed(button, _) => pad_key(button).map(PadEvent::Press),
        EventType::ButtonReleased(button, _) => pad_key(button).map(PadEvent::Release),
        EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
            Some(PadEvent::Stick(if stick.length() < DEAD_ZONE { Vec2::ZERO } else { stick }))
        }
        EventType::Disconnected => Some(PadEvent::Lost),
        _ => None,
    }
}

fn pad_key(button: Button) -> Option<Key> {
    Some(Key::named(match button {
        Button::South => "PadSouth",
        Button::East => "PadEast",
        Button::North => "PadNorth",
        Button::West => "PadWest",
        Button::LeftTrigger => "PadLB",
        Button::RightTrigger => "PadRB",
        Button::LeftTrigger2 => "PadLT",
        Button::RightTrigger2 => "PadRT",
        Button::Select => "PadSelect",
        Button::Start => "PadStart",
        Button::DPadUp => "PadUp",
        Button::DPadDown => "PadDown",
        Button::DPadLeft => "PadLeft",
        Button::DPadRight => "PadRight",
        _ => return None,
    }))
}
