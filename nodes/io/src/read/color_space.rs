//! What the numbers in a picture file mean, by its tags. Senrin's own light is linear, with the primaries of sRGB.

use std::io::Cursor;

use glam::{DMat3, DVec2, DVec3, Mat3, Vec3};
use moxcms::{
    CicpColorPrimaries, CicpProfile, ColorProfile, DataColorSpace, MatrixCoefficients, ToneCurveEvaluator,
    ToneReprCurve, TransferCharacteristics,
};
use senrin_core::{Color, Error, Result, bail};

/// The xy of red, green, blue and white.
pub type Primaries = [[f64; 2]; 4];

pub const REC_709: Primaries = [[0.64, 0.33], [0.3, 0.6], [0.15, 0.06], [0.3127, 0.329]];
pub const REC_2020: Primaries = [[0.708, 0.292], [0.17, 0.797], [0.131, 0.046], [0.3127, 0.329]];
pub const DISPLAY_P3: Primaries = [[0.68, 0.32], [0.265, 0.69], [0.15, 0.06], [0.3127, 0.329]];
pub const ACES_AP0: Primaries = [[0.7347, 0.2653], [0.0, 1.0], [0.0001, -0.077], [0.32168, 0.33767]];
pub const ACES_AP1: Primaries = [[0.713, 0.293], [0.165, 0.83], [0.128, 0.044], [0.32168, 0.33767]];

/// Bradford's cone responses to XYZ, by rows.
const CONES: [[f64; 3]; 3] = [[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]];

enum Curve {
    Linear,
    Srgb,
    Gamma(f32),
    /// For each channel.
    Profile([Box<dyn ToneCurveEvaluator + Send + Sync>; 3]),
}

pub struct ColorSpace {
    curve: Curve,
    /// `None` if its primaries are ours.
    to_ours: Option<Mat3>,
}

fn xyz_of([x, y]: [f64; 2]) -> DVec3 {
    DVec3::new(x, y, 1.0 - x - y)
}

/// To the cone responses, scaled so that white is 1 in each. That adapts one white to another.
fn to_cones([red, green, blue, white]: Primaries) -> DMat3 {
    let cones = DMat3::from_cols_array_2d(&CONES).transpose();
    let axes = cones * DMat3::from_cols(xyz_of(red), xyz_of(green), xyz_of(blue));
    let white = cones * xyz_of(white);
    DMat3::from_diagonal(white.recip()) * axes * DMat3::from_diagonal(axes.inverse() * white)
}

impl ColorSpace {
    pub const SRGB: Self = Self { curve: Curve::Srgb, to_ours: None };
    pub const LINEAR: Self = Self { curve: Curve::Linear, to_ours: None };

    pub fn with_primaries(self, primaries: Primaries) -> Result<Self> {
        if primaries.iter().zip(REC_709).all(|(own, ours)| DVec2::from(*own).abs_diff_eq(ours.into(), 1e-3)) {
            return Ok(self);
        }
        self.with_matrix(to_cones(REC_709).inverse() * to_cones(primaries))
    }

    fn with_matrix(self, matrix: DMat3) -> Result<Self> {
        if !matrix.is_finite() || matrix.to_cols_array().iter().any(|part| part.abs() > 100.0) {
            bail!("its primaries are not those of any colour space");
        }
        Ok(Self { to_ours: (!matrix.abs_diff_eq(DMat3::IDENTITY, 2e-3)).then(|| matrix.as_mat3()), ..self })
    }

    pub fn is_srgb(&self) -> bool {
        matches!(self.curve, Curve::Srgb) && self.to_ours.is_none()
    }

    pub fn linear(&self, encoded: Vec3) -> Vec3 {
        let light = match &self.curve {
            Curve::Linear => encoded,
            Curve::Srgb => Color::from_srgb(encoded).0,
            Curve::Gamma(gamma) => encoded.max(Vec3::ZERO).powf(*gamma),
            Curve::Profile(curves) => {
                Vec3::from([0, 1, 2].map(|i| curves[i].evaluate_value(encoded[i].clamp(0.0, 1.0))))
            }
        };
        self.to_ours.map_or(light, |matrix| matrix * light)
    }

    /// Of any picture file, given the ICC profile that its decoder found. An error says why its tags cannot be used.
    pub fn of(bytes: &[u8], profile: Option<Vec<u8>>, is_float: bool) -> Result<Self> {
        if bytes.starts_with(super::exr::MARK) {
            return super::exr::color_space(bytes);
        }
        let png = png::Decoder::new(Cursor::new(bytes)).read_info().ok();
        let png = png.as_ref().map(png::Reader::info);
        // PNG's own order: code points, a profile, the sRGB chunk, and then a gamma and primaries.
        match (png.and_then(|own| own.coding_independent_code_points), profile, png) {
            (Some(codes), ..) => Self::of_codes(codes.color_primaries, codes.transfer_function),
            (_, Some(profile), _) => {
                let space = Self::of_profile(&ColorProfile::new_from_slice(&profile).map_err(damaged)?)?;
                Ok(if is_float { Self { curve: Curve::Linear, ..space } } else { space })
            }
            (_, _, Some(png)) if png.srgb.is_none() => Self::of_png_chunks(png),
            _ => Ok(if is_float { Self::LINEAR } else { Self::SRGB }),
        }
    }

    fn of_png_chunks(png: &png::Info<'_>) -> Result<Self> {
        // Programs that mean sRGB write a gamma of 2.2.
        let gamma = png.gamma().map(|own| 1.0 / own.into_value()).filter(|own| (own - 2.2).abs() > 0.03);
        if gamma.is_some_and(|gamma| !(0.1..=10.0).contains(&gamma)) {
            bail!("its gamma is absurd");
        }
        let space = Self { curve: gamma.map_or(Curve::Srgb, Curve::Gamma), to_ours: None };
        let Some(own) = png.chromaticities() else { return Ok(space) };
        space.with_primaries(
            [own.red, own.green, own.blue, own.white].map(|(x, y)| [x, y].map(|part| part.into_value().into())),
        )
    }

    fn of_codes(primaries: u8, transfer: u8) -> Result<Self> {
        let unknown = |_| Error::new("its code points name no colour space that is known");
        let transfer_characteristics = TransferCharacteristics::try_from(transfer).map_err(unknown)?;
        if matches!(transfer_characteristics, TransferCharacteristics::Smpte2084 | TransferCharacteristics::Hlg) {
            bail!("it is PQ or HLG, for an HDR screen; save it as EXR");
        }
        Self::of_profile(&ColorProfile::new_from_cicp(CicpProfile {
            color_primaries: CicpColorPrimaries::try_from(primaries).map_err(unknown)?,
            transfer_characteristics,
            matrix_coefficients: MatrixCoefficients::Identity,
            full_range: true,
        }))
    }

    fn of_profile(profile: &ColorProfile) -> Result<Self> {
        let is_grey = profile.color_space == DataColorSpace::Gray && profile.gray_trc.is_some();
        if !is_grey && !profile.is_matrix_shaper() {
            bail!("its colour profile is not one of primaries and curves; convert it to sRGB");
        }
        let own =
            if is_grey { [&profile.gray_trc; 3] } else { [&profile.red_trc, &profile.green_trc, &profile.blue_trc] };
        let [red, green, blue] =
            own.map(|curve| curve.as_ref().map(ToneReprCurve::make_linear_evaluator).expect("checked above"));
        let curves = [red.map_err(damaged)?, green.map_err(damaged)?, blue.map_err(damaged)?];
        let is_srgb = (0..=16).map(|step| step as f32 / 16.0).all(|level| {
            curves
                .iter()
                .all(|curve| (curve.evaluate_value(level) - Color::from_srgb(Vec3::splat(level)).0.x).abs() < 5e-4)
        });
        let space = Self { curve: if is_srgb { Curve::Srgb } else { Curve::Profile(curves) }, to_ours: None };
        if is_grey {
            return Ok(space);
        }
        space.with_matrix(DMat3::from_cols_array_2d(&profile.transform_matrix(&ColorProfile::new_srgb()).v).transpose())
    }
}

fn damaged(error: moxcms::CmsError) -> Error {
    Error::new(format!("its colour profile is damaged ({error})"))
}
