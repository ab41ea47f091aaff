//! The exposure of trails that are viewed on their own. It is metered and then held, so that a change in their light shows.

use eframe::egui::Ui;

use crate::editor::engine::{Look, Scene};
use crate::editor::typing;

/// How much more light than was metered a later frame may have.
const HEADROOM: f64 = 2.0;

#[derive(Default)]
pub struct Exposure {
    /// `None` until it has been metered.
    stops: Option<f32>,
    /// Whether the artist has set it, and it is never metered again unasked.
    is_chosen: bool,
    output: String,
    /// The light of the brightest frame so far, and of the last.
    brightest: f64,
    last: f64,
    /// Of the graph that the last came from.
    revision: u64,
}

impl Exposure {
    pub fn applies_to(scene: &Scene) -> bool {
        !scene.is_shot && scene.drawable.usual_light.is_some()
    }

    /// The look to draw with. It is automatic when a reading is due.
    pub fn look(&mut self, scene: &Scene) -> Look {
        if !Self::applies_to(scene) {
            return scene.look;
        }
        let light = scene.drawable.total_light;
        if self.output != scene.output {
            *self = Self { output: scene.output.clone(), ..Self::default() };
        }
        if self.revision != scene.revision && self.last > 0.0 && light > 0.0 {
            // An edit is meant to show, now and on the other frames.
            self.brightest *= light / self.last;
        } else if light > HEADROOM * self.brightest && !self.is_chosen {
            // A shell that was metered on its way up must not burn out as it bursts.
            self.stops = None;
        }
        (self.last, self.revision) = (light, scene.revision);
        self.stops.map_or(scene.look, |stops| Look { stops, is_automatic: false, ..scene.look })
    }

    pub fn awaits_reading(&self, scene: &Scene) -> bool {
        Self::applies_to(scene) && self.stops.is_none() && self.last > 0.0
    }

    pub fn take_reading(&mut self, stops: Option<f32>) {
        (self.stops, self.brightest) = (stops, self.last);
    }

    pub fn controls(&mut self, ui: &mut Ui) {
        let label = ui
            .weak("Exposure")
            .on_hover_text("Of this view alone. It holds still, so that a change in the light shows.");
        let mut stops = self.stops.unwrap_or_default();
        let field = typing::number(ui.ctx(), &mut stops).speed(0.03).range(-60.0..=60.0).fixed_decimals(1);
        if ui.add(field.clamp_existing_to_range(false)).labelled_by(label.id).changed() {
            (self.stops, self.is_chosen) = (Some(stops), true);
        }
        if ui.selectable_label(false, "Meter").on_hover_text("Set the exposure to suit this frame").clicked() {
            (self.stops, self.is_chosen) = (None, false);
        }
    }
}
