//! The crate as its callers see it, on files that the tests write themselves.

mod alembic_output;
mod animation;
mod caches;
mod color_tags;
mod damage;
mod drawings;
mod gltf;
mod images;
mod materials;
mod mesh_output;
mod node;
mod obj;
mod particles;
mod ply;
mod saving;
mod scenes;
mod shapes;
mod stl;
mod support;
mod volumes;
