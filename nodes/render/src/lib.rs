//! Cameras, materials and lights, the ray tracer, the long-exposure renderer, and the nodes that develop their pictures.

#![doc(hidden)]

mod camera;
mod cryptomatte;
mod frame_camera;
mod image;
mod light;
mod lobe;
mod long_exposure;
mod material;
mod puffs;
mod render;
mod sampler;
mod scene;
mod shutter;
mod smoke;
mod trace;

pub use image::glow::weights as glow_weights;
pub use scene::{meshes_of, opaque_and_glass_of};

pub fn nodes() -> Vec<senrin_core::NodeType> {
    vec![
        material::plain::node(),
        material::emissive::node(),
        material::glass::node(),
        material::subsurface::node(),
        material::assign::node(),
        scene::object::node(),
        scene::ground::node(),
        light::distant::node(),
        light::point::node(),
        light::area::node(),
        light::environment::node(),
        light::stars::node(),
        camera::node(),
        frame_camera::node(),
        render::node(),
        long_exposure::node(),
        smoke::node(),
        image::frame::resize(),
        image::frame::crop(),
        image::frame::place(),
        image::combine::add(),
        image::combine::multiply(),
        image::combine::mix(),
        image::combine::over(),
        image::add_layer::node(),
        image::matte::node(),
        image::blur::node(),
        image::denoise::node(),
        image::grade::node(),
        image::exposure::node(),
        image::glow::node(),
        image::water::node(),
        image::sky::node(),
        image::tone_map::node(),
    ]
}
