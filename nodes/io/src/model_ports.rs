//! Ports that the readers of models share.

use senrin_core::{Input, PortRole};

use crate::read::Up;

pub fn parts() -> Input {
    let help = "The objects to keep, by name, with commas between. `*` stands for any letters. Empty keeps all.";
    Input::text("parts", "", help).role(PortRole::KeptParts)
}

pub fn up() -> Input {
    let help = "The axis that points up in the file. `auto` takes what an FBX or USD file says, Z for STL and PLY, and else Y.";
    Input::choice("up", Up::OPTIONS, help)
}
