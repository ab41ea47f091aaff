//! Reshapes a liquid at one frame, after Pan and others, "Interactive Localized Liquid Motion Editing", 2013.

pub mod calm;
pub mod controls;
pub mod deformation;
mod dual;
pub mod erasing;
pub mod fit;
pub mod follow;
pub mod guide;
mod placing;
mod ramps;
mod sensitivity;
pub mod shapes;
pub mod surface;
pub mod targets;
