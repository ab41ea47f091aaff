// These follow the `long_exposure`, `exposure`, `glow`, `sky` and `tone_map` nodes.

@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var source: texture_2d<f32>;
@group(0) @binding(3) var glow: texture_2d<f32>;
@group(0) @binding(4) var solids: texture_2d<f32>;
@group(0) @binding(5) var sums: texture_2d<u32>;

const FINEST_SIGMA = 0.55;
// In sigmas.
const REACH = 3.2;
// A sum that overflows 16 bits reads as this.
const BRIGHTEST = 6e4;
const BLOCK = 8;

struct StreakPixel {
    @builtin(position) clip: vec4f,
    // In sigmas: along the streak from its start, across it, and its length.
    @location(0) place: vec3f,
    @location(1) @interpolate(flat) first: vec3f,
    @location(2) @interpolate(flat) last: vec3f,
}

@vertex
fn streak_corner(@builtin(vertex_index) index: u32, segment: Segment) -> StreakPixel {
    let nothing = StreakPixel(NOWHERE, vec3f(), vec3f(), vec3f());
    let times = vec2f(segment.start.w, segment.end.w);
    let exposed = clamp(times, view.shutter.xx, view.shutter.yy);
    if segment.start_look.w < 0.0 || exposed.x == exposed.y {
        return nothing;
    }
    let shares = (exposed - times.x) / (times.y - times.x);
    let entering = view_from_world(mix(segment.start.xyz, segment.end.xyz, shares.x));
    let leaving = view_from_world(mix(segment.start.xyz, segment.end.xyz, shares.y));
    let part = in_front(entering, leaving);
    if part.x >= part.y {
        return nothing;
    }
    let a = mix(entering, leaving, part.x);
    let b = mix(entering, leaving, part.y);
    let scales = view.focal / vec2f(a.z, b.z);
    let end_radius = select(segment.end_look.w, -1.0 - segment.end_look.w, segment.end_look.w < 0.0);
    let spread = 0.25 * dot(vec2f(segment.start_look.w, end_radius), scales);
    let sigma = min(length(vec2f(spread, FINEST_SIGMA)), max(view.size.y / 50.0, FINEST_SIGMA));
    let span = pixel_from_view(b) - pixel_from_view(a);
    let sigmas = max(length(span) / sigma, 0.05);

    let seconds = abs(exposed.y - exposed.x) * (part.y - part.x);
    let density = view.gain * seconds * scales.x * scales.y / (sigmas * sigma * sigma);
    let place = vec2f(select(-REACH, sigmas + REACH, index > 1u), select(-REACH, REACH, (index & 1u) == 1u));
    let along = direction_or_x(span);
    let pixel = pixel_from_view(a) + (along * place.x + vec2f(-along.y, along.x) * place.y) * sigma;
    let first = mix(segment.start_look.rgb, segment.end_look.rgb, shares.x) * density;
    let last = mix(segment.start_look.rgb, segment.end_look.rgb, shares.y) * density;
    return StreakPixel(vec4f(pixel * 2.0 / view.size, 0.0, 1.0), vec3f(place, sigmas), first, last);
}

// The normal distribution's integral, within 0.0004.
fn below(sigmas: f32) -> f32 {
    let x = clamp(sigmas, -5.0, 5.0);
    return 1.0 / (1.0 + exp(-x * (1.5976 + 0.070566 * x * x)));
}

@fragment
fn streak(in: StreakPixel) -> @location(0) vec4f {
    let passed = below(in.place.x) - below(in.place.x - in.place.z);
    let profile = 0.39894 * exp(-0.5 * in.place.y * in.place.y);
    return vec4f(min(mix(in.first, in.last, saturate(in.place.x / in.place.z)) * passed * profile, vec3f(BRIGHTEST)), 0.0);
}

fn light_at(pixel: vec2i) -> vec3f {
    return min(textureLoad(source, pixel, 0).rgb, vec3f(BRIGHTEST));
}

fn peak_of(light: vec3f) -> f32 {
    return max(light.r, max(light.g, light.b));
}

// The mean stop of the light stands in for its median, which would need a histogram.
@fragment
fn measure(in: Whole) -> @location(0) vec2u {
    var total = vec2f();
    for (var i = 0; i < BLOCK * BLOCK; i++) {
        let pixel = vec2i(in.pixel.xy) * BLOCK + vec2i(i % BLOCK, i / BLOCK);
        if all(pixel < vec2i(textureDimensions(source))) {
            let level = peak_of(light_at(pixel));
            total += level * vec2f(1.0, log2(max(level, 1e-8)));
        }
    }
    return bitcast<vec2u>(total);
}

@fragment
fn sum(in: Whole) -> @location(0) vec2u {
    var total = vec2f();
    for (var i = 0; i < BLOCK * BLOCK; i++) {
        let pixel = vec2i(in.pixel.xy) * BLOCK + vec2i(i % BLOCK, i / BLOCK);
        if all(pixel < vec2i(textureDimensions(sums))) {
            total += bitcast<vec2f>(textureLoad(sums, pixel, 0).xy);
        }
    }
    return bitcast<vec2u>(total);
}

// The mean of four samples, `reach` pixels to each side.
fn blurred(picture: texture_2d<f32>, uv: vec2f, reach: f32) -> vec3f {
    let offset = reach / vec2f(textureDimensions(picture));
    let across = vec2f(offset.x, -offset.y);
    let total = textureSampleLevel(picture, bilinear, uv + offset, 0.0) + textureSampleLevel(picture, bilinear, uv - offset, 0.0)
        + textureSampleLevel(picture, bilinear, uv + across, 0.0) + textureSampleLevel(picture, bilinear, uv - across, 0.0);
    return min(0.25 * total.rgb, vec3f(BRIGHTEST));
}

@fragment
fn halve(in: Whole) -> @location(0) vec4f {
    return vec4f(blurred(source, in.uv, 0.75), 0.0);
}

@fragment
fn spread(in: Whole) -> @location(0) vec4f {
    return vec4f(blurred(source, in.uv, 0.35), 0.0);
}

fn toned(light: vec3f) -> vec3f {
    let peak = max(peak_of(light), 1e-20);
    let graded = 0.18 * pow(peak / 0.18, view.contrast);
    let share = graded / (graded + 2.0);
    return 1.0 - exp(-(light * (graded / peak) + view.whiten * graded * share * share * (1.0 - light / peak)));
}

fn glowing(uv: vec2f) -> vec3f {
    let sharp = min(textureSampleLevel(source, bilinear, uv, 0.0).rgb, vec3f(BRIGHTEST));
    return sharp * view.sharp_share + textureSampleLevel(glow, bilinear, uv, 0.0).rgb;
}

@fragment
fn develop(in: Whole) -> @location(0) vec4f {
    let pixel = vec2i(in.pixel.xy);
    var seen = vec4f();
    if view.gain > 0.0 {
        seen = with_water(glowing(in.uv), in.pixel.xy);
    }
    var light = seen.rgb;
    if view.automatic_gain > 0.0 {
        let total = bitcast<vec2f>(textureLoad(sums, vec2i(), 0).xy);
        light *= view.automatic_gain * exp2(-total.y / max(total.x, 1e-20));
    }
    let solid = textureLoad(solids, pixel, 0) * view.has_solids;
    let developed = toned(light + mix(view.sky_top, view.sky_bottom, in.uv.y * in.uv.y) * (1.0 - solid.a) * (1.0 - seen.a));
    let linear = saturate(developed + solid.rgb * (1.0 - developed));
    let encoded = select(1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, 12.92 * linear, linear <= vec3f(0.0031308));
    // Under half a step of noise keeps the dark sky from banding.
    let noise = fract(dot(in.pixel.xy, vec2f(0.7548777, 0.5698403))) - 0.5;
    return vec4f(encoded + noise / 255.0, 1.0);
}
