//! Real liquids, as starting points.

#[derive(Clone, Copy)]
pub struct Substance {
    /// In m²/s.
    pub viscosity: f32,
    /// In N/m, scaled to a density of 1000 kg/m³.
    pub tension: f32,
}

const fn of(viscosity: f32, tension: f32) -> Option<Substance> {
    Some(Substance { viscosity, tension })
}

/// Round figures at room temperature, and melted for chocolate. The thick ones vary tenfold from jar to jar.
pub const NAMED: &[(&str, Option<Substance>)] = &[
    ("custom", None),
    ("water", of(1e-6, 0.072)),
    ("milk", of(2e-6, 0.047)),
    ("wine", of(1.5e-6, 0.047)),
    ("paint", of(5e-4, 0.03)),
    ("honey", of(7e-3, 0.04)),
    ("chocolate", of(3e-3, 0.025)),
];
