//! The nodes and graphs that ship inside the program.

use crate::Library;

macro_rules! embedded {
    ($folder:literal: $($name:literal),*) => {
        &[$(($name, include_str!(concat!("../", $folder, "/", $name, ".ron")))),*]
    };
}

const EXAMPLES: &[(&str, &str)] = embedded!("graphs": "firework", "firework_animated", "firework_from_scratch", "show",
    "subsurface", "material_chart", "moon_rabbit", "dam_break", "milk_pour", "liquid_edit", "milk_firework",
    "swarm", "bouncing_sparks", "morph", "wheel", "waterfall", "dissolve", "lightning", "runner",
    "wine_pour", "milk_crown", "honey", "boat_wake", "paint_mix", "splash_heart", "festival"
);
const PRESETS: &[(&str, &str)] = embedded!("graphs/presets":
    "peony", "chrysanthemum", "pistil", "willow", "palm", "ring", "crossette", "strobe", "crackle", "senrin", "pattern",
    "kamuro", "brocade", "horsetail", "salute", "spider", "bees", "fish",
    "comet", "mine", "fountain", "roman_candle", "fan_cake", "zigzag_cake",
    "wax", "jade", "skin", "milk", "figurine", "studio", "swatch", "rising_tail", "night_scene", "plate_scene", "photograph", "liquid_edit",
    "night_view", "night_set", "day_set", "teapot", "tabletop", "foam"
);

/// The files that examples name, by their paths in `graphs`.
const FILES: &[(&str, &[u8])] = &[
    ("meshes/runner.glb", include_bytes!("../graphs/meshes/runner.glb")),
    ("meshes/logo.svg", include_bytes!("../graphs/meshes/logo.svg")),
    ("sounds/jingle.ogg", include_bytes!("../graphs/sounds/jingle.ogg")),
];

impl Library {
    /// Every built-in node, preset and example.
    pub fn standard() -> Self {
        let families = [
            senrin_io::nodes,
            senrin_geometry::nodes,
            senrin_firework::nodes,
            senrin_particles::nodes,
            senrin_liquid::nodes,
            senrin_render::nodes,
        ];
        families
            .into_iter()
            .flat_map(|family| family())
            .fold(Self::of_graphs(PRESETS, EXAMPLES, FILES), Self::with_built_in)
    }
}
