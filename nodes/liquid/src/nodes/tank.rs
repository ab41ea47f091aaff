use glam::{BVec3A, Vec3, Vec3A};
use senrin_core::{
    Context, Family, Fetch, Geometry, Input, NodeType, Output, PortRole, PortType, Result, Value, bail, did_you_mean,
};

use super::ports;
use crate::setup::Setup;
use crate::solids::Shape;
use crate::substance::{self, Substance};
use crate::tank::Tank;

/// The low ones, and then the high ones.
const SIDES: [&str; 6] = ["left", "front", "bottom", "right", "back", "top"];

pub fn node() -> NodeType {
    let help = "The domain of a liquid simulation: a box with its grid, obstacles, gravity and kind of liquid.";
    let size = Input::vector("size", Vec3::new(2.0, 1.0, 1.5), "The inner size of the tank along X, Y and Z.")
        .role(PortRole::Size)
        .unit("m");
    let resolution = Input::int(
        "resolution",
        48,
        "The number of cells along the tank's longest side. Twice as many take 16 times as long to simulate.",
    );
    let gravity = Input::vector("gravity", Vec3::new(0.0, 0.0, -9.81), "The pull on all of the liquid.").unit("m/s²");
    let splashiness = Input::float(
        "splashiness",
        0.97,
        "The FLIP ratio of the FLIP/PIC blend. Higher is more splashy, and lower is calmer and thicker.",
    );
    let friction = Input::float(
        "friction",
        0.1,
        "How much walls and obstacles slow the liquid. At 0 a pool keeps sloshing, and at 1 liquid clings to them.",
    );
    let tension = Input::float(
        "surface_tension",
        0.0,
        "Pulls the surface into drops and beads; water has 0.072. With small cells it needs more \
         substeps, so it is slower.",
    );
    let open = "The open boundaries, where liquid leaves the tank: any of `left`, `right`, `front`, `back`, `bottom` \
                and `top`. The word `sides` means the first four.";
    NodeType::new("tank", Family::Liquid, help, compute)
        .input(size.range(1e-6, 1e6).slider(0.1, 10.0))
        .input(
            Input::position("corner", Vec3::ZERO, "The position of the tank's corner with the lowest X, Y and Z.")
                .range(-1e6, 1e6)
                .slider(-5.0, 5.0),
        )
        .input(resolution.range(2.0, 8192.0).slider(16.0, 256.0))
        .input(Input::geometry(
            "obstacles",
            "Colliders: meshes that the liquid flows around or lies in. They may be thin, open, \
             overlapping or animated.",
        ))
        .input(gravity.range(-1e6, 1e6).slider(-20.0, 20.0))
        .input(splashiness.range(0.0, 1.0).slider(0.7, 1.0))
        .input(friction.range(0.0, 100.0).slider(0.0, 2.0))
        .input(Input::choice(
            "substance",
            substance::NAMED,
            "Uses the viscosity and surface tension of a real liquid. They only show if the scene \
             is at real-world scale.",
        ))
        .input(tension.unit("N/m").range(0.0, 1e4).slider(0.0, 0.1).only_when("substance", ["custom"]))
        .input(
            Input::float("mixing", 0.0, "How quickly colour and other attributes blend between particles that touch.")
                .unit("1/s")
                .range(0.0, 1e4)
                .slider(0.0, 10.0),
        )
        .input(
            Input::float(
                "time_scale",
                1.0,
                "How fast the liquid's time runs. 0.1 is slow motion, ten times slower than life.",
            )
            .range(1e-6, 1e3)
            .slider(0.01, 2.0),
        )
        .input(Input::text("open", "", open).syntax(|text| open_sides(text).map(drop)))
        .input(Input::bool(
            "hollow",
            false,
            "Treats closed obstacles as hollow shells that can hold liquid, instead of as solids.",
        ))
        .input(
            Input::geometry(
                "around",
                "Geometry to fit the tank around, as it is at frame 1. It replaces `size` and `corner`.",
            )
            .fetch(Fetch::AtFixedFrames),
        )
        .input(
            Input::float(
                "margin",
                0.1,
                "The padding beside and above the `around` geometry, as a fraction of its longest side.",
            )
            .range(0.0, 100.0)
            .slider(0.0, 1.0),
        )
        .output(ports::tank_output())
        .output(Output::new("cell", PortType::Float, "The side of a cell, in metres.").role(PortRole::Figure))
}

fn open_sides(text: &str) -> Result<[BVec3A; 2]> {
    let mut is_open = [false; 6];
    for word in text.to_lowercase().split([' ', ',']).filter(|word| !word.is_empty()) {
        match SIDES.iter().position(|side| *side == word) {
            Some(side) => is_open[side] = true,
            None if word == "sides" => [0, 1, 3, 4].into_iter().for_each(|side| is_open[side] = true),
            None => bail!("`{word}` is no side{}", did_you_mean(word, SIDES.iter().chain(&["sides"]))),
        }
    }
    Ok([0, 3].map(|first| BVec3A::new(is_open[first], is_open[first + 1], is_open[first + 2])))
}

/// Its lowest corner and its size. Round other things, its floor is where they stand.
fn extent(ctx: &Context<'_>) -> Result<(Vec3, Vec3)> {
    let Some(bounds) = ctx.get_at::<Geometry>("around", 1.0)?.bounds() else {
        return Ok((ctx.get("corner")?, ctx.get("size")?));
    };
    if ctx.is_animated("around") {
        ctx.warn("`around` is animated, and the tank fits it only at frame 1; pass it through `gather_frames` first");
    }
    let margin = ctx.get::<f32>("margin")? * bounds.size().max_element();
    if !(bounds.size() + margin).is_finite() || bounds.size().max_element() == 0.0 {
        bail!("`around` has no size to fit the tank to");
    }
    Ok((bounds.min - Vec3::new(margin, margin, 0.0), bounds.size() + Vec3::new(2.0, 2.0, 1.0) * margin))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (corner, metres) = extent(ctx)?;
    let cell = metres.max_element() / ctx.get::<i32>("resolution")? as f32;
    let is_open = open_sides(&ctx.get::<std::sync::Arc<str>>("open")?).map_err(|error| error.within("port `open`"))?;
    let obstacles = Shape::new(ctx.get("obstacles")?, ctx.get("hollow")?);
    let tank = Tank { is_open, ..Tank::new(corner, Vec3A::from(metres) / cell, cell, obstacles, ctx.progress())? };
    let custom = Substance { viscosity: 0.0, tension: ctx.get("surface_tension")? };
    let Substance { viscosity, tension } = ctx.choice("substance", substance::NAMED)?.unwrap_or(custom);
    let time_scale: f32 = ctx.get("time_scale")?;
    let setup = Setup {
        tank: tank.into(),
        time_scale,
        gravity: ctx.get::<Vec3>("gravity")? * time_scale.powi(2),
        flip: ctx.get("splashiness")?,
        // A share of the speed of a wave as deep as the tank, so that it looks the same at any scale and resolution.
        friction: 0.14 * ctx.get::<f32>("friction")? * (9.81 * metres.z).sqrt() * time_scale,
        tension: tension * time_scale.powi(2),
        viscosity,
        mixing: ctx.get("mixing")?,
        forces: Vec::new(),
        inflows: Vec::new(),
        bodies: Vec::new(),
        drains: Vec::new(),
        gatherings: Vec::new(),
        is_refined: false,
    };
    Ok(vec![setup.into(), cell.into()])
}
