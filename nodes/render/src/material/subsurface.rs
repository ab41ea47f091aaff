use glam::{Vec3, Vec3A};
use senrin_core::{Color, Context, Input, NodeType, Output, PortType, Result, Value};

use super::{Coat, Dipole, Gather, Material, Medium, Shading};

#[derive(Clone, Copy)]
enum Model {
    Dipole,
    RandomWalk,
    Gather,
}

const MODELS: &[(&str, Model)] =
    &[("dipole", Model::Dipole), ("random_walk", Model::RandomWalk), ("gather", Model::Gather)];
const CUSTOM: &str = "custom";

/// The reduced scattering and the absorption, per mm, and the refractive index.
type Measured = ([f32; 3], [f32; 3], f32);

/// As measured by Jensen, Marschner, Levoy and Hanrahan (2001).
const MATERIALS: &[(&str, Option<Measured>)] = &[
    (CUSTOM, None),
    ("apple", Some(([2.29, 2.39, 1.97], [0.0030, 0.0034, 0.046], 1.3))),
    ("chicken1", Some(([0.15, 0.21, 0.38], [0.015, 0.077, 0.19], 1.3))),
    ("chicken2", Some(([0.19, 0.25, 0.32], [0.018, 0.088, 0.20], 1.3))),
    ("cream", Some(([7.38, 5.47, 3.15], [0.0002, 0.0028, 0.0163], 1.3))),
    ("ketchup", Some(([0.18, 0.07, 0.03], [0.061, 0.97, 1.45], 1.3))),
    ("marble", Some(([2.19, 2.62, 3.00], [0.0021, 0.0041, 0.0071], 1.5))),
    ("potato", Some(([0.68, 0.70, 0.55], [0.0024, 0.0090, 0.12], 1.3))),
    ("skimmilk", Some(([0.70, 1.22, 1.90], [0.0014, 0.0025, 0.0142], 1.3))),
    ("skin1", Some(([0.74, 0.88, 1.01], [0.032, 0.17, 0.48], 1.3))),
    ("skin2", Some(([1.09, 1.59, 1.79], [0.013, 0.070, 0.145], 1.3))),
    ("spectralon", Some(([11.6, 20.4, 14.9], [0.0; 3], 1.3))),
    ("wholemilk", Some(([2.55, 3.21, 3.77], [0.0011, 0.0024, 0.014], 1.3))),
];

pub fn node() -> NodeType {
    let help = "A material that light enters at one point and leaves at another, such as wax, marble, skin or milk.";
    let model = "`dipole` is quick and smooth. `random_walk` is right on thin parts. `gather` is simple to direct.";
    let material = Input::choice("material", MATERIALS, "A measured material, or `custom` for a colour and a radius.");
    let physical = |input: Input| input.only_when("model", ["dipole", "random_walk"]);
    let of = |model: &'static str, input: Input| input.only_when("model", [model]);
    let weight = |model, name, help| of(model, Input::float(name, 1.0, help).range(0.0, 1e6).slider(0.0, 2.0));
    let scale = Input::float(
        "scale",
        20.0,
        "The millimetres of a measured material in one scene unit. Less is more translucent.",
    );
    let radius = Input::vector(
        "radius",
        Vec3::new(0.4, 0.2, 0.1),
        "How far red, green and blue light spread in a `custom` material.",
    );
    let extinction = Input::color("extinction", Color::WHITE, "How fast light fades inside, for each scene unit.");
    let samples = Input::int("samples", 16, "The rays for each shaded point. The render's samples multiply them.");
    let points = Input::int("cache_points", 100_000, "The most points at which entering light is stored.");
    let events = Input::int("most_events", 0, "Ends walks that scatter more often than this. 0 has no limit.");
    let color = "The colour of a `custom` or `gather` material. It tints a measured one.";
    let mut node = Material::node("subsurface_material", help, compute, Color::WHITE, color)
        .input(physical(material.default("marble")))
        .input(
            scale
                .unit("mm")
                .range(1e-6, 1e9)
                .slider(1.0, 200.0)
                .only_when("material", MATERIALS[1..].iter().map(|m| m.0)),
        )
        .input(radius.unit("m").range(0.0, 1e9).slider(0.0, 1.0).only_when("material", [CUSTOM]))
        .input(super::ior(1.4).only_when("material", [CUSTOM]))
        .input(physical(super::specular()))
        .input(super::roughness(0.1).slider(0.0, 1.0))
        .input(weight("dipole", "diffusion", "Multiplies the light that scatters many times."))
        .input(weight("dipole", "single_scattering", "Multiplies the light that scatters once."))
        .input(of("dipole", points.range(1.0, 1e8).slider(1e4, 1e6)))
        .input(of("random_walk", events.min(0.0).slider(0.0, 16.0)))
        .input(weight("gather", "ka", "The weight of the ambient light, which is the sky's mean."))
        .input(weight("gather", "kd", "The weight of the diffuse light."))
        .input(weight("gather", "ks", "The weight of the highlight."))
        .input(weight("gather", "ksub", "The weight of the light from inside. 0 turns it off."))
        .input(of("gather", extinction.range(0.0, 1e12).slider(0.0, 10.0)))
        .input(of("gather", samples.range(1.0, 4096.0).slider(1.0, 256.0)))
        .input(of(
            "gather",
            Input::float("opacity", 1.0, "At 0 it cannot be seen, though it casts a shadow.").range(0.0, 1.0),
        ));
    node.inputs.insert(0, Input::choice("model", MODELS, model));
    let free_path = "How far light goes between two scatterings, as a mean of the three colours.";
    Material::with_texture(node).output(Output::new("free_path", PortType::Float, free_path)).output(Output::new(
        "reflectance",
        PortType::Color,
        "The colour of a thick piece of a measured material.",
    ))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (number, count) = (|port| ctx.get::<f32>(port), |port| ctx.get::<usize>(port).map(|count| count as u32));
    let (medium, radius) = match ctx.choice("material", MATERIALS)? {
        Some((scattering, absorption, ior)) => {
            let scale = number("scale")?;
            (Medium::new(Vec3A::from(scattering) * scale, Vec3A::from(absorption) * scale, ior), None)
        }
        None => {
            let radius = ctx.get::<Vec3>("radius")?.into();
            (Medium::solved(Vec3A::ONE, radius, number("ior")?), Some(radius))
        }
    };
    let coat = Coat { specular: number("specular")?, roughness: number("roughness")?, ior: medium.ior };
    let facts = vec![(3.0 / medium.extinction.element_sum()).into(), Color(medium.reflectance.into()).into()];
    let shading = match ctx.choice("model", MODELS)? {
        Model::Dipole => {
            let (diffusion, single_scattering) = (number("diffusion")?, number("single_scattering")?);
            Shading::Dipole {
                coat,
                medium,
                dipole: Dipole { diffusion, single_scattering, cache_points: count("cache_points")? },
            }
        }
        Model::RandomWalk => Shading::RandomWalk {
            coat,
            medium,
            most_events: Some(count("most_events")?).filter(|&n| n > 0).unwrap_or(u32::MAX),
        },
        Model::Gather => Shading::Gather(Gather {
            ka: number("ka")?,
            kd: number("kd")?,
            ks: number("ks")?,
            ksub: number("ksub")?,
            roughness: coat.roughness,
            extinction: ctx.get::<Color>("extinction")?.0.into(),
            samples: count("samples")?,
            opacity: number("opacity")?,
        }),
    };
    Ok([Material::outputs(ctx, shading, radius)?, facts].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dipole_sums_to_the_published_reflectances() {
        let published = [
            [0.846, 0.841, 0.528],
            [0.314, 0.156, 0.126],
            [0.321, 0.160, 0.108],
            [0.976, 0.900, 0.725],
            [0.164, 0.006, 0.002],
            [0.830, 0.791, 0.753],
            [0.764, 0.613, 0.213],
            [0.815, 0.813, 0.682],
            [0.436, 0.227, 0.131],
            [0.623, 0.433, 0.343],
            [1.0, 1.0, 1.0],
            [0.908, 0.881, 0.759],
        ];
        for ((name, measured), published) in MATERIALS[1..].iter().zip(published) {
            let (scattering, absorption, ior) = measured.unwrap();
            let medium = Medium::new(scattering.into(), absorption.into(), ior);
            // In rings that each grow by 1%, from a micron to 400 m.
            let radii = (0..2000).map(|ring| 1e-3 * (0.01 * ring as f32).exp());
            let sum: Vec3A = radii.map(|r| medium.profile(r, 1.0) * (std::f32::consts::TAU * r * 0.01 * r)).sum();
            for found in [sum, medium.reflectance, medium.reflectance_beyond(0.0)] {
                assert!(found.abs_diff_eq(published.into(), 1e-3), "{name}: {found}");
            }
        }
    }
}
