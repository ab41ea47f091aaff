// This follows the `water` node, which explains it.

const FACETS = 10;
const HILL_COVER = 0.75;

fn lattice(corner: vec2i) -> f32 {
    let cell = bitcast<vec2u>(corner);
    var mixed = (cell.x * 0x9e3779b1u) ^ (cell.y * 0x85ebca6bu);
    mixed = (mixed ^ (mixed >> 15u)) * 0x2c1b3c6du;
    return f32(((mixed ^ (mixed >> 13u)) * 0x297a2d39u) >> 8u) / 16777216.0;
}

fn value_noise(place: vec2f) -> f32 {
    let corner = vec2i(floor(place));
    let eased = smoothstep(vec2f(), vec2f(1.0), fract(place));
    let top = mix(lattice(corner), lattice(corner + vec2i(1, 0)), eased.x);
    return mix(top, mix(lattice(corner + vec2i(0, 1)), lattice(corner + 1), eased.x), eased.y);
}

fn ridge(across: f32, metres: f32) -> f32 {
    return value_noise(vec2f(across / (metres * view.hills), 0.5));
}

fn hill_cover(across: f32, height: f32, softness: f32) -> f32 {
    if height > view.hills + softness || view.hills == 0.0 {
        return 0.0;
    }
    let top = view.hills * (0.1 + 0.6 * ridge(across, 7.0) + 0.25 * ridge(across, 2.3) + 0.05 * ridge(across, 0.4));
    return HILL_COVER * saturate((top - height) / softness + 0.5);
}

fn wave(place: vec2f, scale: f32, drift: vec2f) -> f32 {
    return value_noise(place * scale + drift * view.time) - 0.5;
}

fn along_shore() -> vec3f {
    return cross(view.ahead, vec3f(0.0, 0.0, 1.0));
}

fn above_shore(across: f32, height: f32) -> vec3f {
    let offset = view.ahead * view.shore_distance + along_shore() * across + vec3f(0.0, 0.0, height - view.eye_height);
    let point = view_from_world(view.eye + offset);
    let uv = pixel_from_view(point) * vec2f(1.0, -1.0) / view.size + 0.5;
    return select(glowing(uv), vec3f(), point.z <= 0.0 || uv.y < 0.0);
}

// The light, and the share of the sky that is hidden.
fn with_water(direct: vec3f, pixel: vec2f) -> vec4f {
    let distance = view.shore_distance;
    if distance <= 0.0 {
        return vec4f(direct, 0.0);
    }
    let from_centre = pixel - 0.5 * view.size;
    let ray = view.right * from_centre.x - view.up * from_centre.y + view.forward * view.focal;
    let slope = vec2f(dot(ray, along_shore()), ray.z) / max(dot(ray, view.ahead), 1e-6);
    let across = slope.x * distance;
    let height = view.eye_height + slope.y * distance;
    let pixel_metres = distance / view.focal;
    let dry = vec4f(direct, hill_cover(across, height, pixel_metres));
    let wetness = saturate(0.5 - height / pixel_metres);
    if wetness == 0.0 {
        return dry;
    }
    let below = max(-height / distance, 0.0);
    let place = vec2f(slope.x * 14.0 / (below + 0.06), 150.0 * sqrt(below + 0.002));
    let swell = wave(place, 1.0, vec2f(0.3, -1.1)) + 0.7 * wave(place, 2.3, vec2f(-0.5, 1.7));
    let sway = wave(place, 1.4, vec2f(0.4, 1.3)) * view.ripples * (0.002 + 0.09 * below) * distance;
    let offset = fract(dot(floor(pixel), vec2f(0.7548777, 0.5698403)));
    var light = vec3f();
    for (var facet = 0; facet < FACETS; facet++) {
        let tilt = 0.9 * swell + (f32(facet) + offset) / f32(FACETS) - 0.5;
        light += above_shore(across + sway, abs(below + tilt * view.ripples * (0.012 + 0.9 * below)) * distance);
    }
    let shine = saturate(view.reflection * (1.0 + swell * min(view.ripples, 1.0)));
    let hill = hill_cover(across + sway, -height * (1.0 + swell * view.ripples), pixel_metres - 0.5 * height);
    return mix(dry, vec4f(light * shine / f32(FACETS), 1.0 - shine * (1.0 - hill)), wetness);
}
