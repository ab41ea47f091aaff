//! Cameras, the long-exposure renderer, and the nodes that develop its picture.

mod camera;
mod frame_camera;
mod image;
mod long_exposure;

pub use image::glow::weights as glow_weights;

pub fn nodes() -> Vec<senrin_core::NodeType> {
    vec![
        camera::node(),
        frame_camera::node(),
        long_exposure::node(),
        image::exposure::node(),
        image::glow::node(),
        image::water::node(),
        image::sky::node(),
        image::tone_map::node(),
    ]
}
