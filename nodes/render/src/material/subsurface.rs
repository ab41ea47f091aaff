use glam::{Vec3, Vec3A};
use senrin_core::{Color, Context, Field, Input, Migration, NodeType, Output, PortType, Result, Value};

use super::{Dial, Material, Medium, RELIEF, Shading};

#[derive(Clone, Copy)]
enum Model {
    Dipole,
    RandomWalk,
    Gather,
}

const MODELS: &[(&str, Model)] =
    &[("dipole", Model::Dipole), ("random_walk", Model::RandomWalk), ("gather", Model::Gather)];
const CUSTOM: &str = "custom";
const USUAL_SCALE: f32 = 20.0;
const USUAL_RADIUS: Vec3 = Vec3::new(0.4, 0.2, 0.1);
const USUAL_IOR: f32 = 1.4;

/// The reduced scattering and the absorption, per mm, and the refractive index.
pub type Measured = ([f32; 3], [f32; 3], f32);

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
    let help = "A translucent material with subsurface scattering, such as wax, marble, skin or milk.";
    let model = "The scattering method. `dipole` is fast and smooth, `random_walk` is accurate on thin parts, and \
                 `gather` is easy to art-direct.";
    let material = Input::choice("material", MATERIALS, "A measured material, or `custom` for a colour and a radius.");
    let physical = |input: Input| input.only_when("model", ["dipole", "random_walk"]);
    let of = |model: &'static str, input: Input| input.only_when("model", [model]);
    let weight = |model, dial: Dial, help| of(model, dial.number(1.0, help).slider(0.0, 2.0));
    let scale = "How many millimetres of the measured material one scene unit stands for. Lower it to make the \
                 object more translucent.";
    let scale = Dial::Scale.number(USUAL_SCALE, scale).unit("mm").slider(1.0, 200.0);
    let radius = "How far red, green and blue light spread in a `custom` material.";
    let radius = Dial::Radius.input(Input::vector, USUAL_RADIUS, radius).unit("m").slider(0.0, 1.0);
    let extinction = Dial::Extinction.input(
        Input::color,
        Color::WHITE,
        "How quickly red, green and blue light fade inside, per scene unit. Raise it to let less light through.",
    );
    let clarity = "At 1, thin parts show a sharp, refracted image of what is behind them, as polished stone does. At 0 they glow softly.";
    let samples = Input::int("samples", 16, "The rays for each shaded point. The render's samples multiply them.");
    let points = Input::int(
        "cache_points",
        100_000,
        "The maximum number of points in the irradiance cache, which stores the light that enters the surface.",
    );
    let events =
        Input::int("most_events", 0, "The maximum number of scattering events in a random walk. 0 means no limit.");
    let color = "The colour of a `custom` or `gather` material. It tints a measured one.";
    let mut node = Material::node("subsurface_material", help, compute, Color::WHITE, color)
        .input(physical(material.default("marble")))
        .input(scale.only_when("material", MATERIALS[1..].iter().map(|m| m.0)))
        .input(radius.only_when("material", [CUSTOM]))
        .input(super::ior(USUAL_IOR).only_when("material", [CUSTOM]))
        .input(physical(super::specular()))
        .input(super::roughness(0.1).slider(0.0, 1.0))
        .input(weight("dipole", Dial::Diffusion, "Multiplies the light that scatters many times."))
        .input(weight("dipole", Dial::SingleScattering, "Multiplies the light that scatters once."))
        .input(of("dipole", points.range(1.0, 1e8).slider(1e4, 1e6)))
        .input(of("random_walk", Dial::Clarity.number(0.0, clarity)))
        .input(of("random_walk", events.min(0.0).slider(0.0, 16.0)))
        .input(weight("gather", Dial::Ka, "Multiplies the ambient light, which is the average of the sky."))
        .input(weight("gather", Dial::Kd, "Multiplies the diffuse light."))
        .input(weight("gather", Dial::Ks, "Multiplies the specular highlight."))
        .input(weight(
            "gather",
            Dial::Ksub,
            "Multiplies the subsurface light, which shines through from the far side. 0 turns it off.",
        ))
        .input(of("gather", extinction.slider(0.0, 10.0)))
        .input(of("gather", samples.range(1.0, 4096.0).slider(1.0, 256.0)))
        .input(of(
            "gather",
            Dial::Opacity.number(1.0, "How opaque the surface is. At 0 it is invisible, but still casts a shadow."),
        ));
    node.inputs.insert(0, Input::choice("model", MODELS, model));
    let free_path = "The mean free path: how far light travels between scattering events, averaged over red, green and \
                     blue. An input with a field wired to it counts as its default value.";
    Material::with_texture(Material::with_relief(node), Migration::new(2).old_value("clarity", 1.0))
        .output(Output::new("free_path", PortType::Float, free_path))
        .output(Output::new("reflectance", PortType::Color, "The colour of a thick piece of a measured material."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let count = |port| ctx.get::<usize>(port).map(|count| count as u32);
    let measured = ctx.choice("material", MATERIALS)?;
    let (shading, own): (_, &[Dial]) = match ctx.choice("model", MODELS)? {
        Model::Dipole => (
            Shading::Dipole { measured, cache_points: count("cache_points")? },
            &[Dial::Diffusion, Dial::SingleScattering],
        ),
        Model::RandomWalk => {
            let most_events = Some(count("most_events")?).filter(|&n| n > 0).unwrap_or(u32::MAX);
            (Shading::RandomWalk { measured, most_events }, &[Dial::Clarity])
        }
        Model::Gather => (
            Shading::Gather { samples: count("samples")? },
            &[Dial::Ka, Dial::Kd, Dial::Ks, Dial::Ksub, Dial::Extinction, Dial::Opacity],
        ),
    };
    let shared = [Dial::Scale, Dial::Radius, Dial::Ior, Dial::Specular, Dial::Roughness];
    let material = Material::read(ctx, shading, &[&shared, own, RELIEF])?;

    let single =
        |port, usual: Value| Ok::<_, senrin_core::Error>(ctx.get::<Field>(port)?.as_constant().unwrap_or(usual));
    let medium = match measured {
        Some(measured) => Medium::measured(measured, single("scale", USUAL_SCALE.into())?.get()?),
        None => {
            let radius: Vec3 = single("radius", USUAL_RADIUS.into())?.get()?;
            Medium::solved(Vec3A::ONE, radius.into(), single("ior", USUAL_IOR.into())?.get()?)
        }
    };
    let (free_path, reflectance) = (3.0 / medium.extinction.element_sum(), Color(medium.reflectance.into()));
    Ok(vec![material.into_value(), free_path.into(), reflectance.into()])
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
            let medium = Medium::measured(measured.unwrap(), 1.0);
            // In rings that each grow by 1%, from a micron to 400 m.
            let radii = (0..2000).map(|ring| 1e-3 * (0.01 * ring as f32).exp());
            let sum: Vec3A = radii.map(|r| medium.profile(r, 1.0) * (std::f32::consts::TAU * r * 0.01 * r)).sum();
            for found in [sum, medium.reflectance, medium.reflectance_beyond(0.0)] {
                assert!(found.abs_diff_eq(published.into(), 1e-3), "{name}: {found}");
            }
        }
    }
}
