//! The nodes and graphs that ship inside the program.

use crate::Library;

macro_rules! embedded {
    ($folder:literal: $($name:literal),*) => {
        &[$(($name, include_str!(concat!("../", $folder, "/", $name, ".ron")))),*]
    };
}

macro_rules! examples {
    ($($name:literal),*) => {
        const EXAMPLES: &[(&str, &str)] = embedded!("graphs": $($name),*);
        /// Each example's name and its picture, as a JPEG file.
        #[cfg(feature = "editor")]
        pub const PICTURES: &[(&str, &[u8])] = &[$(($name, include_bytes!(concat!("../docs/images/gallery/", $name, ".jpg")))),*];
    };
}

// In the gallery's order: fireworks, effects, liquids and rendering.
examples! {
    "firework", "firework_animated", "firework_from_scratch", "festival", "show", "on_the_beat", "morph", "wheel", "waterfall",
    "swarm", "bouncing_sparks", "dissolve", "lightning", "runner", "tornado", "shattered", "cloud", "coast", "sculpt",
    "dam_break", "milk_pour", "wine_pour", "milk_crown", "honey", "boat_wake", "paint_mix", "pool_toys", "liquid_edit", "splash_heart",
    "milk_firework", "subsurface", "material_chart", "moon_rabbit", "postcard"
}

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
