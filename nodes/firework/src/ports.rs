//! The ports that several nodes share.

use glam::Vec3;
use senrin_core::{Field, Input};

use crate::star::{FLAWS, SHUTTER, USUAL_GRAVITY, USUAL_SHUTTER, WIND};

pub fn seconds(name: &str, default: f32, help: &str) -> Input {
    Input::float(name, default, help).unit("s").range(0.0, 1e4).slider(0.0, 5.0).field()
}

pub fn share(name: &str, default: f32, help: &str) -> Input {
    Input::float(name, default, help).range(0.0, 1.0).field()
}

pub fn degrees(name: &str, default: f32, help: &str) -> Input {
    Input::float(name, default, help).unit("°").range(0.0, 180.0).field()
}

pub fn drag(default: f32) -> Input {
    let help = "Air resistance: raise it to make stars slow down sooner. In still air, a star coasts at most its \
                launch speed divided by `drag`.";
    Input::float("drag", default, help).unit("1/s").range(0.0, 1e4).slider(0.0, 6.0).field()
}

pub fn gravity() -> Input {
    let gravity = Input::vector("gravity", USUAL_GRAVITY, "The pull on every star.");
    gravity.unit("m/s²").range(-1e6, 1e6).slider(-20.0, 20.0).field()
}

pub fn wind() -> Input {
    let wind = Input::vector(
        "wind",
        Vec3::ZERO,
        "The velocity of the wind. It acts through drag, so it has no effect where drag is 0.",
    );
    wind.unit("m/s").range(-1e6, 1e6).slider(-20.0, 20.0).field()
}

/// The wind that `launch` was given.
pub fn shell_wind() -> Input {
    wind().default(Field::attribute_or(WIND, Vec3::ZERO))
}

pub fn shutter() -> Input {
    let help = "How long the shutter is open before each frame. A few seconds make a long exposure.";
    seconds("shutter", USUAL_SHUTTER, help)
}

/// The shutter that `launch` was given.
pub fn shell_shutter() -> Input {
    shutter().default(Field::attribute_or(SHUTTER, USUAL_SHUTTER))
}

pub fn inherit(default: f32) -> Input {
    let help = "How much of its parent's `velocity` a star inherits. 0 is none, and 1 is all.";
    Input::float("inherit", default, help).range(-100.0, 100.0).slider(0.0, 1.0).field()
}

pub fn flaws(default: f32) -> Input {
    share(
        FLAWS,
        default,
        "How irregular the shells are. At 0 they are perfect and all alike, and at 1 they are ragged.",
    )
}

/// A share that is the `flaws` which `launch` was given, unless it is set.
pub fn by_flaws(name: &str, help: &str) -> Input {
    share(name, 0.0, help).default(Field::attribute_or(FLAWS, 0f32))
}

pub fn speed_jitter(default: f32) -> Input {
    share("jitter", default, "Random variation in each star's speed. 0.1 is up to 10% faster or slower.")
}

/// `thing` is a star or a spark.
pub fn life_jitter(default: f32, thing: &str) -> Input {
    let help = format!("Random variation in each {thing}'s life. 0.1 is up to 10% longer or shorter.");
    share("life_jitter", default, &help)
}
