use glam::Vec3;
use senrin_core::{Camera, Context, Family, Input, NodeType, Output, PortRole, PortType, Result, Value, bail};

const PROJECTIONS: &[(&str, bool)] = &[("perspective", false), ("orthographic", true)];

/// Whether the lens is given in millimetres.
const LENSES: &[(&str, bool)] = &[("field_of_view", false), ("focal_length", true)];

pub fn node() -> NodeType {
    let node = NodeType::new("camera", Family::Render, "A camera that looks from one point at another.", compute)
        .input(Input::position("position", Vec3::new(0.0, -200.0, 0.0), "Where the camera is.").slider(-300.0, 300.0))
        .input(
            Input::position("target", Vec3::ZERO, "The point in the middle of the picture.")
                .role(PortRole::Aim)
                .slider(-300.0, 300.0),
        );
    let node = node.input(
        Input::float("roll", 0.0, "Rolls the camera about its line of sight, clockwise as seen from behind.")
            .role(PortRole::Roll)
            .unit("°")
            .slider(-180.0, 180.0),
    );
    let view_height = Input::float("view_height", 2.0, "The height of the area that an orthographic camera sees.")
        .unit("m")
        .role(PortRole::Size);
    let mut node = with_lens(
        node.input(Input::choice(
            "projection",
            PROJECTIONS,
            "With `perspective`, distant objects look smaller. With `orthographic`, they do not.",
        )),
        30.0,
    );
    let angle = node.inputs.iter().position(|input| input.name == "field_of_view").expect("it was just added");
    node.inputs[angle] = node.inputs[angle].clone().only_when("lens", ["field_of_view"]);
    let millimetres = |name, default, help| {
        Input::float(name, default, help)
            .unit("mm")
            .range(0.1, 1e5)
            .slider(8.0, 200.0)
            .only_when("lens", ["focal_length"])
    };
    let lens_ports = [
        view_height.range(1e-9, 1e9).slider(0.1, 100.0).only_when("projection", ["orthographic"]),
        Input::choice(
            "lens",
            LENSES,
            "Whether to set the lens by its field of view, or by focal length and film back like a real camera.",
        )
        .only_when("projection", ["perspective"]),
        millimetres("focal_length", 50.0, "The focal length of the lens. Raise it to zoom in.")
            .role(PortRole::InverseSize),
        millimetres("film_back", 36.0, "The width of the film or the sensor, which the picture's width fills."),
    ];
    node.inputs.splice(angle..angle, lens_ports);
    let instead = "A camera that overrides this one, such as one from `read_camera` that replaces a preset's own. It \
                   still gets this node's `aperture`.";
    node.input(Input::new("instead", PortType::Camera, instead))
}

/// Adds the ports that every camera node has.
pub fn with_lens(node: NodeType, field_of_view: f32) -> NodeType {
    let pixels =
        |name, default, help| Input::int(name, default, help).unit("px").range(1.0, 32768.0).slider(64.0, 4096.0);
    let angle = "The vertical field of view. Lower it to zoom in.";
    let aperture = "The diameter of the lens opening: raise it for a shallower depth of field, or use 0 to keep \
                    everything sharp. A 50 mm lens at f/2 has 0.025.";
    let focus = "The distance to the plane in focus, which Focus in the viewport can pick. 0 focuses on what \
                 the camera is aimed at.";
    node.input(
        Input::float("field_of_view", field_of_view, angle)
            .role(PortRole::Size)
            .unit("°")
            .range(0.1, 170.0)
            .slider(5.0, 100.0),
    )
    .input(Input::float("aperture", 0.0, aperture).role(PortRole::Aperture).unit("m").range(0.0, 1e6).slider(0.0, 0.2))
    .input(
        Input::float("focus_distance", 0.0, focus).role(PortRole::Focus).unit("m").range(0.0, 1e12).slider(0.0, 20.0),
    )
    .input(pixels("width", 1600, "The width of the picture."))
    .input(pixels("height", 1200, "The height of the picture."))
    .output(Output::new("camera", PortType::Camera, "The camera, with the size of its picture."))
}

/// The field of view in radians, and the size in pixels.
pub fn lens(ctx: &Context<'_>) -> Result<(f32, [usize; 2])> {
    Ok((ctx.get::<f32>("field_of_view")?.to_radians(), [ctx.get("width")?, ctx.get("height")?]))
}

/// With the depth of field that the node's ports ask for. `subject` is sharp unless they give a distance.
pub fn focused(ctx: &Context<'_>, camera: Camera, subject: Vec3) -> Result<Vec<Value>> {
    let (aperture, distance): (f32, f32) = (ctx.get("aperture")?, ctx.get("focus_distance")?);
    let distance = if distance > 0.0 { distance } else { camera.view_from_world(subject).z };
    if aperture > 0.0 && distance <= 0.0 {
        ctx.warn("there is no depth of field, since what it is aimed at is behind it; set `focus_distance`");
    }
    Ok(vec![camera.focused(aperture, distance.min(1e12)).into()])
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    if let Some(other) = ctx.if_wired::<Camera>("instead")? {
        return focused(ctx, other, ctx.get("target")?);
    }
    let (position, target): (Vec3, Vec3) = (ctx.get("position")?, ctx.get("target")?);
    if position == target {
        bail!("`position` and `target` are the same point, so the camera looks nowhere");
    }
    let (mut field_of_view, size) = lens(ctx)?;
    if ctx.choice("lens", LENSES)? {
        let film_height = ctx.get::<f32>("film_back")? * size[1] as f32 / size[0] as f32;
        field_of_view = 2.0 * (0.5 * film_height / ctx.get::<f32>("focal_length")?).atan();
    }
    let forward = (target.as_dvec3() - position.as_dvec3()).normalize().as_vec3();
    let (camera, is_orthographic) = (
        Camera::new(position, forward, field_of_view, size).rolled(ctx.get::<f32>("roll")?.to_radians()),
        ctx.choice("projection", PROJECTIONS)?,
    );
    focused(ctx, if is_orthographic { camera.orthographic(ctx.get("view_height")?) } else { camera }, target)
}
