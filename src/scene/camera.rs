//! Where a frame is seen from.

use glam::camera::rh::{proj::directx::perspective_infinite_reverse, view::look_at_quat};
use glam::{BVec3, EulerRot, FloatExt, Mat4, Quat, Vec2, Vec3};

/// A camera that orbits a target, which is the form that eases well from one view to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point in the middle of the picture.
    pub target: Vec3,
    /// Unturned, the camera looks along -z with y up.
    pub rotation: Quat,
    /// From the eye to the target.
    pub distance: f32,
    /// The vertical field of view, in radians.
    pub fov_y: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { target: Vec3::ZERO, rotation: Quat::IDENTITY, distance: 10.0, fov_y: 35f32.to_radians() }
    }
}

impl Camera {
    /// Nothing nearer than this is drawn. There is no far plane.
    pub const NEAR: f32 = 0.1;

    /// Looks from `eye` at `target`, with y up.
    pub fn looking(eye: Vec3, target: Vec3) -> Self {
        let rotation = look_at_quat(eye, target, Vec3::Y).inverse();
        Self { target, rotation, distance: eye.distance(target), ..Self::default() }
    }

    /// Looks down at `target` by `pitch` degrees, from `yaw` degrees to the right of +z.
    pub fn orbiting(target: Vec3, yaw: f32, pitch: f32, distance: f32) -> Self {
        let rotation = Quat::from_euler(EulerRot::YXZ, yaw.to_radians(), -pitch.to_radians(), 0.0);
        Self { target, rotation, distance, ..Self::default() }
    }

    /// This camera, just far enough away to show all within `reach` of its target along each axis.
    #[must_use]
    pub fn framing(self, reach: Vec3, aspect: f32) -> Self {
        let slope = self.slope(aspect);
        let needed = |corner: u8| {
            let signs = BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
            let seen = self.rotation.inverse() * Vec3::select(signs, reach, -reach);
            seen.z + (seen.truncate().abs() / slope).max_element()
        };
        Self { distance: (0..8).map(needed).fold(0.0, f32::max), ..self }
    }

    /// The camera `amount` of the way to `other`.
    #[must_use]
    pub fn mix(self, other: Self, amount: f32) -> Self {
        Self {
            target: self.target.lerp(other.target, amount),
            rotation: self.rotation.slerp(other.rotation, amount).normalize(),
            distance: self.distance.lerp(other.distance, amount),
            fov_y: self.fov_y.lerp(other.fov_y, amount),
        }
    }

    /// Where the camera stands.
    pub fn eye(&self) -> Vec3 {
        self.target + self.rotation * Vec3::Z * self.distance
    }

    /// Half the width and height of the view, one unit in front of the eye.
    pub fn slope(&self, aspect: f32) -> Vec2 {
        Vec2::new(aspect, 1.0) * (self.fov_y / 2.0).tan()
    }

    /// The view and projection. Depth is reversed: 1 at the near plane and 0 at infinity.
    pub fn clip_from_world(&self, aspect: f32) -> Mat4 {
        let view = Mat4::from_quat(self.rotation.inverse()) * Mat4::from_translation(-self.eye());
        perspective_infinite_reverse(self.fov_y, aspect, Self::NEAR) * view
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_camera_stands_where_it_was_put() {
        let eye = Vec3::new(3.0, 4.0, -5.0);
        assert!(Camera::looking(eye, Vec3::ONE).eye().abs_diff_eq(eye, 1e-4));
    }

    #[test]
    fn framing_puts_the_outermost_corner_on_the_edge_of_any_screen() {
        for aspect in [0.6, 4.0 / 3.0, 21.0 / 9.0] {
            let camera =
                Camera::orbiting(Vec3::ZERO, 0.0, 50.0, 1.0).framing(Vec3::new(8.0, 0.0, 8.0), aspect);
            let corners =
                [8.0, -8.0].map(|z| camera.clip_from_world(aspect).project_point3(Vec3::new(8.0, 0.0, z)));
            let outermost = corners.iter().map(|at| at.truncate().abs().max_element()).fold(0.0, f32::max);
            assert!((outermost - 1.0).abs() < 1e-4, "{outermost} at {aspect}");
        }
    }
}
