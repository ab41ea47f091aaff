"""Print Mitsuba's answers for the balls in nodes/render/tests/nodes/media.rs.

Mitsuba has no overlapping media, so here each boundary is given with the index on both its sides.
"""

from typing import Any

import mitsuba as mi
import numpy as np
from numpy.typing import NDArray

SIZE, SAMPLES = 16, 4096
GLASS, WINE, MILK = 1.5, 1.34, 1.3
WINE_ABSORPTION = (0.3, 1.5, 0.9)
# Whole milk, with 4 mm in a scene unit.
MILK_SCATTERING, MILK_ABSORPTION = (10.2, 12.84, 15.08), (0.0044, 0.0096, 0.056)


def medium(scattering: float, absorption: float) -> Any:
    extinction = scattering + absorption
    return mi.load_dict(
        {
            "type": "homogeneous",
            "sigma_t": extinction,
            "albedo": scattering / extinction,
            "sample_emitters": False,
        }
    )


def ball(radius: float, inner: float, outer: float, **media: Any) -> dict[str, Any]:
    boundary = {"type": "dielectric", "int_ior": inner, "ext_ior": outer}
    return {"type": "sphere", "radius": radius, "bsdf": boundary, **media}


def filling(name: str, channel: int) -> dict[str, Any]:
    if name == "milk":
        milk = medium(MILK_SCATTERING[channel], MILK_ABSORPTION[channel])
        return {"milk": ball(0.9, MILK, GLASS, interior=milk)}
    wine = medium(0, WINE_ABSORPTION[channel])
    shapes = {"wine": ball(0.9, WINE, GLASS, interior=wine)}
    if name != "wine":
        shapes[name] = ball(0.5, {"ice": 1.31, "bubble": 1.0}[name], WINE, exterior=wine)
    return shapes


def render(name: str, channel: int) -> NDArray[np.float32]:
    sky = np.full((256, 4, 3), 0.25, np.float32)
    sky[:128] = 1.5
    view = mi.ScalarTransform4f().look_at([0, 0, -5], [0, 0, 0], [0, 1, 0]).scale([0.6, 0.6, 1])
    film = {"type": "hdrfilm", "width": SIZE, "height": SIZE, "rfilter": {"type": "box"}}
    scene = {
        "type": "scene",
        "integrator": {"type": "volpath", "max_depth": -1, "rr_depth": 1_000_000},
        "sensor": {"type": "orthographic", "to_world": view, "film": film},
        "sky": {"type": "envmap", "bitmap": mi.Bitmap(sky)},
        "glass": ball(1.0, GLASS, 1.0),
        **filling(name, channel),
    }
    samples = SAMPLES // 8 if name == "milk" else SAMPLES
    return np.array(mi.render(mi.load_dict(scene), spp=samples))[..., 0]


def main() -> None:
    mi.set_variant("scalar_rgb")
    for name in ("wine", "ice", "bubble", "milk"):
        image = np.dstack([render(name, channel) for channel in range(3)])
        halves = image.reshape(2, -1, 3).mean(axis=1, dtype=np.float64)
        print(name, "upper and lower half:", halves.round(4).tolist(), flush=True)


if __name__ == "__main__":
    main()
