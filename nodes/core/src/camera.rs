use glam::{Mat3, Vec2, Vec3};

/// A perspective or orthographic camera, and the size of its picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    position: Vec3,
    view_from_world: Mat3,
    field_of_view: f32,
    size: [usize; 2],
    view_height: Option<f32>,
    aperture: f32,
    focus_distance: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self::new(Vec3::new(0.0, -10.0, 0.0), Vec3::Y, 30f32.to_radians(), [1280, 960])
    }
}

impl Camera {
    /// A level camera. `field_of_view` is vertical, in radians; `size` is the width and height in pixels.
    pub fn new(position: Vec3, forward: Vec3, field_of_view: f32, size: [usize; 2]) -> Self {
        let view_from_world = Self::axes(forward).transpose();
        Self { position, view_from_world, field_of_view, size, view_height: None, aperture: 0.0, focus_distance: 1.0 }
    }

    /// With a thin lens of diameter `aperture`, which is sharp at a depth of `focus_distance`. Both are in metres.
    #[doc(hidden)]
    pub fn focused(self, aperture: f32, focus_distance: f32) -> Self {
        if aperture > 0.0 && focus_distance > 0.0 { Self { aperture, focus_distance, ..self } } else { self }
    }

    /// 0 for a pinhole.
    #[doc(hidden)]
    pub fn aperture(&self) -> f32 {
        self.aperture
    }

    #[doc(hidden)]
    pub fn focus_distance(&self) -> f32 {
        self.focus_distance
    }

    /// The camera that is `share` of the way to another.
    #[doc(hidden)]
    pub fn toward(&self, other: &Self, share: f32) -> Self {
        let mix = |own: f32, others: f32| own + (others - own) * share;
        let [from, to] = [self, other].map(Self::world_from_view);
        let forward = from.z_axis.lerp(to.z_axis, share).normalize_or(from.z_axis);
        let right = from.x_axis.lerp(to.x_axis, share).reject_from_normalized(forward).normalize_or(from.x_axis);
        Self {
            position: self.position + (other.position - self.position) * share,
            view_from_world: Mat3::from_cols(right, right.cross(forward), forward).transpose(),
            field_of_view: mix(self.field_of_view, other.field_of_view),
            size: self.size,
            view_height: self.view_height.map(|own| mix(own, other.view_height.unwrap_or(own))),
            aperture: mix(self.aperture, other.aperture),
            focus_distance: mix(self.focus_distance, other.focus_distance),
        }
    }

    /// With parallel rays, which take in `view_height` metres from the bottom of the picture to the top.
    pub fn orthographic(self, view_height: f32) -> Self {
        Self { view_height: Some(view_height), ..self }
    }

    /// Turned about its line of sight by `angle` radians: clockwise, as seen from behind it.
    pub fn rolled(self, angle: f32) -> Self {
        Self { view_from_world: Mat3::from_rotation_z(angle) * self.view_from_world, ..self }
    }

    /// The angle by which a level camera is [`Self::rolled`] to give this one.
    pub fn roll(&self) -> f32 {
        let (level, up) = (Self::axes(self.forward()), self.view_from_world.row(1));
        up.dot(level.x_axis).atan2(up.dot(level.y_axis))
    }

    /// Its right, up and forward directions.
    pub fn world_from_view(&self) -> Mat3 {
        self.view_from_world.transpose()
    }

    /// `None` for a perspective camera.
    pub fn view_height(&self) -> Option<f32> {
        self.view_height
    }

    /// The right, up and forward directions of a level camera. Looking straight down, Y is up.
    pub fn axes(forward: Vec3) -> Mat3 {
        let forward = forward.as_dvec3().normalize_or(glam::DVec3::Y).as_vec3();
        let right = forward.cross(Vec3::Z).normalize_or(Vec3::X);
        Mat3::from_cols(right, right.cross(forward), forward)
    }

    pub fn position(&self) -> Vec3 {
        self.position
    }

    pub fn forward(&self) -> Vec3 {
        self.view_from_world.row(2)
    }

    pub fn field_of_view(&self) -> f32 {
        self.field_of_view
    }

    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// The pixels that one metre covers at a depth.
    #[inline]
    pub fn pixels_per_metre(&self, depth: f32) -> f32 {
        self.view_height.map_or_else(|| self.focal_pixels() / depth, |height| self.size[1] as f32 / height)
    }

    /// The pixels that one metre covers at a depth of one metre, for a pinhole.
    pub fn focal_pixels(&self) -> f32 {
        0.5 * self.size[1] as f32 / (0.5 * self.field_of_view).tan()
    }

    /// Metres to the right, metres up, and depth in front of the camera.
    #[inline]
    pub fn view_from_world(&self, world: Vec3) -> Vec3 {
        self.view_from_world * (world - self.position)
    }

    /// Pixels from the picture's top left corner, for a point in front of the camera.
    pub fn pixel_from_view(&self, view: Vec3) -> Vec2 {
        let centre = 0.5 * Vec2::new(self.size[0] as f32, self.size[1] as f32);
        centre + Vec2::new(view.x, -view.y) * self.pixels_per_metre(view.z)
    }
}
