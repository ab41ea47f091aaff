//! Particles that are moved step by step in a simulation group: emitters, forces and collisions.

#![doc(hidden)]

mod collider;
mod emit;
mod flight;
mod forces;
mod motion;
mod particle;
mod solid;
mod source;
mod stepping;

pub fn nodes() -> Vec<senrin_core::NodeType> {
    vec![emit::node(), motion::node(), forces::turbulence(), forces::vortex(), forces::attract(), forces::curve()]
}
