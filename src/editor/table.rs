//! The attributes of the geometry on show. Only the rows in view cost anything.

use eframe::egui::{self, Align2, FontId, Rect, Ui, pos2, vec2};
use senrin_core::{Column, Domain, Element, Geometry, Kind, each_column};

use super::engine::Results;
use super::{theme, widgets};

const CELL: egui::Vec2 = vec2(92.0, 20.0);

#[derive(Default)]
pub struct Table {
    domain: Option<Domain>,
}

type Cells<'a> = (String, Box<dyn Fn(usize) -> String + 'a>);

/// So that the decimal points line up down a column.
fn aligned(number: f32) -> String {
    if number.abs() < 1e5 { format!("{number:.4}") } else { format!("{number:.3e}") }
}

fn columns(geometry: &Geometry, domain: Domain) -> Vec<Cells<'_>> {
    let mut all: Vec<Cells<'_>> = vec![("index".into(), Box::new(|row| row.to_string()))];
    for part in 0..3 {
        all.push(match domain {
            Domain::Point => (
                format!("position.{}", ["x", "y", "z"][part]),
                Box::new(move |row| aligned(geometry.positions()[row][part])),
            ),
            Domain::Polyline => (
                ["first point", "points", "closed"][part].into(),
                Box::new(move |row| {
                    let line = geometry.polylines()[row];
                    [line.start.to_string(), line.len.to_string(), line.closed.to_string()][part].clone()
                }),
            ),
            Domain::Triangle => {
                (format!("corner {}", part + 1), Box::new(move |row| geometry.triangles()[row][part].to_string()))
            }
        });
    }
    for (name, attribute) in geometry.attributes().filter(|(_, attribute)| attribute.domain == domain) {
        let parts: &[&str] = match attribute.values.kind() {
            Kind::Vector => &[".x", ".y", ".z"],
            Kind::Color => &[".r", ".g", ".b"],
            _ => &[""],
        };
        for (part, suffix) in parts.iter().enumerate() {
            let cell = move |row: usize| match &attribute.values {
                Column::Bool(values) => values[row].to_string(),
                Column::Int(values) => values[row].to_string(),
                other => aligned(each_column!(other, values => values[row].to_vector()[part])),
            };
            all.push((format!("{name}{suffix}"), Box::new(cell)));
        }
    }
    all
}

impl Table {
    pub fn show(&mut self, ui: &mut Ui, results: &Results) {
        let Some(scene) = results.scene.as_ref().filter(|scene| !scene.geometry.is_empty()) else {
            return widgets::placeholder(ui.painter(), ui.max_rect(), "Double-click a node that makes geometry.");
        };
        let geometry = &scene.geometry;
        let domain = self.domain.filter(|&domain| geometry.len(domain) > 0).unwrap_or(Domain::Point);
        widgets::toolbar(ui, |ui| {
            for &(name, option) in Domain::OPTIONS {
                let button = egui::Button::selectable(option == domain, widgets::counted(geometry.len(option), name));
                if ui.add_enabled(geometry.len(option) > 0, button).clicked() {
                    self.domain = Some(option);
                }
            }
        });
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, theme::WELL);
        ui.spacing_mut().scroll =
            egui::style::ScrollStyle { handle_min_length: 28.0, ..egui::style::ScrollStyle::solid() };
        let (columns, count) = (columns(geometry, domain), geometry.len(domain));
        egui::ScrollArea::both().id_salt(domain as u8).auto_shrink(false).show_viewport(ui, |ui, visible| {
            let (screen, height) = (ui.clip_rect(), CELL.y * (count + 1) as f32);
            ui.set_min_size(vec2(CELL.x * columns.len() as f32, height));
            // Rows are placed from the top of the panel, since a million rows down an f32 has no whole pixels left.
            let rows_in_view = ((visible.height() / CELL.y) as usize).max(2) - 1;
            let scrolled = f64::from(visible.top()) / f64::from((height - visible.height()).max(1.0));
            let first = (scrolled.min(1.0) * count.saturating_sub(rows_in_view) as f64).round() as usize;
            let rows = std::iter::once(None).chain((first..count).map(Some).take(rows_in_view + 1));
            for (place, row) in rows.enumerate() {
                let strip =
                    Rect::from_min_size(screen.min + vec2(0.0, CELL.y * place as f32), vec2(screen.width(), CELL.y));
                let fill = row.map_or(theme::WIDGET, |row| if row % 2 == 0 { theme::WELL } else { theme::PANEL });
                ui.painter().rect_filled(strip, 0, fill);
                for (index, (title, cell)) in columns.iter().enumerate() {
                    let left = ui.min_rect().left() + CELL.x * index as f32;
                    let rect = Rect::from_min_size(pos2(left, strip.top()), CELL);
                    if !rect.intersects(screen) {
                        continue;
                    }
                    let (text, font) = match row {
                        Some(row) => (cell(row), FontId::monospace(12.0)),
                        None => (title.clone(), FontId::proportional(13.0)),
                    };
                    let color = if index == 0 { theme::DIM } else { theme::TEXT };
                    let anchor = rect.right_center() - vec2(8.0, 0.0);
                    ui.painter_at(rect).text(anchor, Align2::RIGHT_CENTER, &text, font, color);
                    let response = ui.interact(rect, ui.id().with((place, index)), egui::Sense::hover());
                    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &text));
                }
            }
        });
    }
}
