struct MeshPixel {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec3f,
}

struct Stand {
    @location(3) x: vec3f,
    @location(4) y: vec3f,
    @location(5) z: vec3f,
    @location(6) position: vec3f,
    @location(7) color: vec3f,
}

@vertex
fn mesh_corner(@location(0) own: vec3f, @location(1) own_normal: vec3f, @location(2) own_color: vec3f, stand: Stand) -> MeshPixel {
    let point = view_from_world(stand.position + mat3x3f(stand.x, stand.y, stand.z) * own);
    let stretched = mat3x3f(cross(stand.y, stand.z), cross(stand.z, stand.x), cross(stand.x, stand.y)) * own_normal;
    let normal = stretched / max(length(stretched), 1e-30);
    let color = select(stand.color, -stand.color * own_color, stand.color.r < 0.0);
    let turned = vec3f(dot(normal, view.right), dot(normal, view.up), dot(normal, view.forward));
    return MeshPixel(vec4f(point.xy * view.focal * 2.0 / view.size, view.near, point.z), point, turned, color);
}

fn normal_toward_viewer(in: MeshPixel) -> vec3f {
    let face = normalize(cross(normalize(dpdx(in.point)), normalize(dpdy(in.point))));
    let facing = face * -sign(dot(face, in.point));
    return select(facing, normalize(in.normal) * sign(dot(in.normal, facing)), length(in.normal) > 1e-3);
}

// Nearly clear where it is seen head on, as glass is. So faint that the order of the faces hardly matters.
@fragment
fn veiled_mesh(in: MeshPixel) -> @location(0) vec4f {
    let slant = 1.0 - abs(dot(normal_toward_viewer(in), normalize(in.point)));
    return vec4f(in.color, 1.0) * (0.035 + 0.3 * slant * slant * slant);
}

// Lit from the viewer, on both sides.
@fragment
fn mesh(in: MeshPixel) -> @location(0) vec4f {
    let normal = normal_toward_viewer(in);
    let key = normalize(vec3f(-0.45, 0.6, -0.65));
    let diffuse = 0.1 + 0.8 * max(dot(normal, key), 0.0) + 0.18 * max(dot(normal, vec3f(0.75, -0.2, -0.63)), 0.0);
    let gloss = 0.1 * pow(max(dot(normal, normalize(key - normalize(in.point))), 0.0), 40.0);
    return vec4f(in.color * diffuse + gloss, 1.0);
}

struct LinePixel {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
    // From the centre of a point, in radii. Zero along a line.
    @location(1) offset: vec2f,
}

@vertex
fn line_corner(@builtin(vertex_index) index: u32, segment: Segment) -> LinePixel {
    let a = view_from_world(segment.start.xyz);
    let b = view_from_world(segment.end.xyz);
    let part = in_front(a, b);
    if segment.start_look.w < 0.0 || part.x >= part.y {
        return LinePixel(NOWHERE, vec3f(), vec2f());
    }
    let corner = vec2f(f32(index >> 1u), f32(index & 1u)) * 2.0 - 1.0;
    let share = select(part.x, part.y, corner.x > 0.0);
    let point = mix(a, b, share);
    let along = direction_or_x(pixel_from_view(mix(a, b, part.y)) - pixel_from_view(mix(a, b, part.x)));
    let is_point = segment.start.w == -1e6;
    let reach = corner * select(vec2f(0.2, 0.6), vec2f(2.2), is_point) * view.pixels_per_point;
    let pixel = pixel_from_view(point) + along * reach.x + vec2f(-along.y, along.x) * reach.y;
    // A little nearer, so that points and lines on a surface show.
    let clip = vec4f(pixel * 2.0 / view.size, min(1.001 * view.near / point.z, 1.0), 1.0);
    return LinePixel(clip, mix(segment.start_look.rgb, segment.end_look.rgb, share), corner * f32(is_point));
}

@fragment
fn line(in: LinePixel) -> @location(0) vec4f {
    if length(in.offset) > 1.0 {
        discard;
    }
    return vec4f(in.color, 1.0);
}

@fragment
fn veiled_line(in: LinePixel) -> @location(0) vec4f {
    return vec4f(in.color, 1.0) * select(0.4, 0.0, length(in.offset) > 1.0);
}

struct GridPixel {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

// How much of a pixel the lines cover. They fade where they would crowd together.
fn grid_lines(place: vec2f, pixel_size: vec2f, spacing: f32) -> f32 {
    let distance = abs(fract(place / spacing - 0.5) - 0.5) * spacing / pixel_size;
    let cover = saturate(1.0 - distance) * saturate(spacing / pixel_size / 12.0 - 0.3);
    return max(cover.x, cover.y);
}

@fragment
fn grid(in: Whole) -> GridPixel {
    let slope = vec2f(in.uv.x - 0.5, 0.5 - in.uv.y) * view.size / view.focal;
    let ray = view.forward + view.right * slope.x + view.up * slope.y;
    let depth = -view.eye.z / ray.z;
    let place = view.eye.xy + ray.xy * depth;
    let pixel_size = fwidth(place) * view.pixels_per_point;
    if !(depth > view.near && depth < 1e6 * view.near) {
        discard;
    }
    // Powers of ten, the finer of which fades as the view draws back.
    let decades = log2(view.grid_reach) / log2(10.0) - 0.7;
    let spacing = pow(10.0, floor(decades));
    let lines = max(grid_lines(place, pixel_size, spacing) * (1.0 - fract(decades)), grid_lines(place, pixel_size, 10.0 * spacing));
    let on_axis = saturate(1.2 - abs(place.yx) / pixel_size.yx);
    let color = mix(mix(vec4f(0.02, 0.022, 0.028, 0.2) * lines, vec4f(0.2, 0.035, 0.035, 0.6), on_axis.x), vec4f(0.05, 0.17, 0.04, 0.6), on_axis.y);
    let fade = 1.0 - smoothstep(1.2e3, 3.5e3, depth / view.near);
    return GridPixel(color * fade, 0.9999 * view.near / depth);
}
