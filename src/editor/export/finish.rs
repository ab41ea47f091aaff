//! The size and the quality of an exported picture.

use std::ops::RangeInclusive;

use eframe::egui::{self, Ui};

use crate::editor::typing;
use crate::target::{self, Target};
use crate::{Document, Problem};

/// How a picture is made, where that differs from the graph.
#[derive(Clone, Copy, Default)]
pub struct Finish {
    size: Option<[u32; 2]>,
    /// Multiplies the ray tracer's samples.
    samples: Option<f64>,
}

impl Finish {
    pub fn target(
        self,
        output: &str,
        file: &str,
        frames: RangeInclusive<i32>,
        document: &mut Document,
    ) -> Result<Target, Problem> {
        let target = Target::new(output, file, frames, self.size, document)?;
        if let Some(size) = self.size.filter(|_| target.added_node.is_none()) {
            if target::picture_size(document).is_none() {
                let cause = "The graph has no one size to change. Expose `width` and `height` of its camera as inputs.";
                return Err(Problem::in_file("", cause));
            }
            target::resize(document, size)?;
        }
        if let Some(factor) = self.samples {
            document.apply(target::scaling_samples(&document.snapshot(), factor))?;
        }
        Ok(target)
    }

    pub fn quality_row(&mut self, ui: &mut Ui) {
        ui.weak("Quality").on_hover_text("The rays of a ray-traced picture. Trails are exact at any quality.");
        ui.horizontal(|ui| {
            ui.radio_value(&mut self.samples, Some(0.25), "Draft").on_hover_text("A quarter of the samples");
            ui.add_space(8.0);
            ui.radio_value(&mut self.samples, None, "As it is set");
            ui.add_space(8.0);
            ui.radio_value(&mut self.samples, Some(4.0), "Fine").on_hover_text("Four times the samples");
        });
        ui.end_row();
    }

    pub fn size_row(&mut self, ui: &mut Ui, own: Option<[u32; 2]>) {
        const USUAL: [u32; 2] = [1920, 1080];
        ui.weak("Size");
        ui.horizontal(|ui| {
            let mut sides = self.size.or(own).unwrap_or(USUAL);
            ui.radio_value(&mut self.size, None, "The graph's");
            ui.add_space(8.0);
            ui.radio_value(&mut self.size, Some(sides), "Other");
            for (side, name) in sides.iter_mut().zip(["Pixels across", "Pixels down"]) {
                let field = ui.add_enabled(self.size.is_some(), typing::number(ui.ctx(), side).range(1..=32768));
                field.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::DragValue, true, name));
            }
            self.size = self.size.and(Some(sides));
        });
        ui.end_row();
    }
}
