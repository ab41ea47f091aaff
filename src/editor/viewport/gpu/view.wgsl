struct View {
    right: vec3f,
    // The pixels that a metre covers at a depth of a metre.
    focal: f32,
    up: vec3f,
    near: f32,
    forward: vec3f,
    // Multiplies light as it is drawn. 0 if nothing shines.
    gain: f32,
    eye: vec3f,
    // About the height of the view at its target, in metres. 0 if there is no grid.
    grid_reach: f32,
    sky_top: vec3f,
    contrast: f32,
    sky_bottom: vec3f,
    whiten: f32,
    size: vec2f,
    shutter: vec2f,
    // What metering brings the usual light to. 0 if the exposure is fixed.
    automatic_gain: f32,
    // The share of the light that does not glow.
    sharp_share: f32,
    pixels_per_point: f32,
    has_solids: f32,
    ripples: f32,
    reflection: f32,
    hills: f32,
    time: f32,
    // Level, toward the shore.
    ahead: vec3f,
    // Not above 0 if there is no water.
    shore_distance: f32,
    eye_height: f32,
}

@group(0) @binding(0) var<uniform> view: View;

struct Segment {
    // Position and time, then colour and radius.
    @location(0) start: vec4f,
    @location(1) start_look: vec4f,
    @location(2) end: vec4f,
    @location(3) end_look: vec4f,
}

struct Whole {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
}

// Outside the view, so that the triangle is dropped.
const NOWHERE = vec4f(2.0, 2.0, 2.0, 1.0);

fn view_from_world(world: vec3f) -> vec3f {
    let offset = world - view.eye;
    return vec3f(dot(offset, view.right), dot(offset, view.up), dot(offset, view.forward));
}

// From the centre, with y up.
fn pixel_from_view(point: vec3f) -> vec2f {
    return point.xy * view.focal / point.z;
}

// The shares of the way from a to b between which a segment is in front of the viewer.
fn in_front(a: vec3f, b: vec3f) -> vec2f {
    if max(a.z, b.z) <= view.near {
        return vec2f(1.0, 0.0);
    }
    let crossing = (view.near - a.z) / (b.z - a.z);
    return vec2f(select(0.0, crossing, a.z < view.near), select(1.0, crossing, b.z < view.near));
}

fn direction_or_x(span: vec2f) -> vec2f {
    return select(vec2f(1.0, 0.0), span / length(span), length(span) > 1e-4);
}

@vertex
fn whole_target(@builtin(vertex_index) index: u32) -> Whole {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Whole(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv);
}
