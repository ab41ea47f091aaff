// Plays a vertex-animation texture from Senrin, in a vertex shader. GLSL ES 3.00, with Y up.
// Load the texture as plain bytes: no sRGB, no compression, no mipmaps, no resizing, and its top row first.
//
// The texels are one list, in rows from the top left. Each frame has `corners` texels, which each name a point,
// counting from 1. Five runs of `points` texels follow: the high bytes of the positions, their low bytes, the
// velocities, the colours, and the normals of a mesh or the radii of sparks.

// The "vat" object of the description.
struct Vat {
    int frames;
    float fps;
    int corners;
    int points;
    vec3 low;
    vec3 high;
    float topSpeed;
    float topRadius;
};
uniform Vat vat;
uniform highp sampler2D vatTexture;

struct VatPoint {
    vec3 position;
    vec3 color; // linear
    vec3 normal; // of a mesh
    float radius; // of a spark
    bool exists;
};

vec3 vatBytes(int texel) {
    int width = textureSize(vatTexture, 0).x;
    return round(255.0 * texelFetch(vatTexture, ivec2(texel % width, texel / width), 0).rgb);
}

int vatNumber(int texel) {
    ivec3 bytes = ivec3(vatBytes(texel));
    return bytes.r * 65536 + bytes.g * 256 + bytes.b;
}

// It takes the nearest frame, and moves along the velocity from there. 0 seconds is the first frame.
VatPoint vatCorner(int corner, float seconds) {
    float exact = clamp(seconds * vat.fps, 0.0, float(vat.frames - 1));
    int start = int(round(exact)) * (vat.corners + 5 * vat.points);
    int number = corner < vat.corners ? vatNumber(start + corner) : 0;
    if (number == 0) return VatPoint(vat.low, vec3(0), vec3(0, 1, 0), 0.0, false);

    int texel = start + vat.corners + number - 1;
    vec3 position = mix(vat.low, vat.high, (256.0 * vatBytes(texel) + vatBytes(texel + vat.points)) / 65535.0);
    vec3 root = vatBytes(texel + 2 * vat.points) / 127.0 - 1.0;
    position += root * abs(root) * vat.topSpeed * (exact - round(exact)) / vat.fps;
    vec3 srgb = vatBytes(texel + 3 * vat.points) / 255.0;
    vec3 color = mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
    int last = texel + 4 * vat.points;
    return VatPoint(position, color, vatBytes(last) / 127.0 - 1.0, float(vatNumber(last)) / 65535.0 * vat.topRadius, true);
}

// `uv` is that of the still mesh, as the GLB file has it.
int vatVertex(vec2 uv) {
    return int(round(uv.x)) + 2048 * int(round(uv.y));
}

VatPoint vatMesh(vec2 uv, float seconds) {
    return vatCorner(vatVertex(uv), seconds);
}

// A corner of a spark that faces the camera, in view space. `leastAngle` is the smallest radius for each metre of
// depth, so that far sparks still cover a pixel. `offset` is 0 on the spark's centre line and of length 1 at its rim.
vec3 vatSpark(vec2 uv, float seconds, mat4 viewFromObject, float leastAngle, out vec3 color, out vec2 offset) {
    const vec2 QUAD[6] = vec2[6](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));
    int vertex = vatVertex(uv);
    vec2 corner = QUAD[vertex % 6];
    VatPoint first = vatCorner(vertex / 6 * 2, seconds);
    VatPoint second = vatCorner(vertex / 6 * 2 + 1, seconds);
    vec3 from = (viewFromObject * vec4(first.position, 1)).xyz;
    vec3 to = (viewFromObject * vec4(second.position, 1)).xyz;

    bool isFirst = corner.x < 0.0;
    vec3 place = isFirst ? from : to;
    float radius = (isFirst ? first.radius : second.radius) * length(viewFromObject[0].xyz);
    radius = first.exists ? max(radius, leastAngle * abs(place.z)) : 0.0;
    color = isFirst ? first.color : second.color;
    vec3 across = cross(to - from, place);
    bool isDot = dot(across, across) == 0.0;
    offset = isDot ? corner : vec2(0, corner.y);
    return place + radius * (isDot ? vec3(corner, 0) : normalize(across) * corner.y);
}
