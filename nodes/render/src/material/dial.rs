//! The ports of materials that may vary over a surface.

use senrin_core::Input;

#[derive(Clone, Copy, PartialEq)]
pub enum Dial {
    Roughness,
    Specular,
    Metal,
    Emission,
    Opacity,
    Ior,
    Depth,
    Intensity,
    Radius,
    Scale,
    Clarity,
    Diffusion,
    SingleScattering,
    Ka,
    Kd,
    Ks,
    Ksub,
    Extinction,
    Bump,
    BumpHeight,
    NormalMap,
}

impl Dial {
    pub const COUNT: usize = Self::NormalMap as usize + 1;

    /// The port's name and its limits.
    pub fn port(self) -> (&'static str, [f64; 2]) {
        match self {
            Self::Roughness => ("roughness", [0.0, 1.0]),
            Self::Specular => ("specular", [0.0, 100.0]),
            Self::Metal => ("metal", [0.0, 1.0]),
            Self::Emission => ("emission", [0.0, 1e9]),
            Self::Opacity => ("opacity", [0.0, 1.0]),
            Self::Ior => ("ior", [1.0, 3.0]),
            Self::Depth => ("depth", [1e-9, 1e9]),
            Self::Intensity => ("intensity", [0.0, 1e9]),
            Self::Radius => ("radius", [0.0, 1e9]),
            Self::Scale => ("scale", [1e-6, 1e9]),
            Self::Clarity => ("clarity", [0.0, 1.0]),
            Self::Diffusion => ("diffusion", [0.0, 1e6]),
            Self::SingleScattering => ("single_scattering", [0.0, 1e6]),
            Self::Ka => ("ka", [0.0, 1e6]),
            Self::Kd => ("kd", [0.0, 1e6]),
            Self::Ks => ("ks", [0.0, 1e6]),
            Self::Ksub => ("ksub", [0.0, 1e6]),
            Self::Extinction => ("extinction", [0.0, 1e12]),
            Self::Bump => ("bump", [-1e6, 1e6]),
            Self::BumpHeight => ("bump_height", [-1e6, 1e6]),
            Self::NormalMap => ("normal_map", [0.0, 1.0]),
        }
    }

    /// `declare` is one of the constructors of [`Input`].
    pub fn input<T>(self, declare: fn(&str, T, &str) -> Input, default: T, help: &str) -> Input {
        let (name, [min, max]) = self.port();
        declare(name, default, help).range(min, max).field()
    }

    pub fn number(self, default: f32, help: &str) -> Input {
        self.input(Input::float, default, help)
    }
}
