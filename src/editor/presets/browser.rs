//! The panel of presets, as pictures.

use std::sync::Arc;

use eframe::egui::{self, Align2, Color32, FontId, Rect, RichText, Sense, StrokeKind, Ui, vec2};

use super::details::Details;
use super::thumbnails::Thumbnails;
use super::{Listed, library_files};
use crate::editor::session::{Request, Session};
use crate::editor::{theme, widgets};

const LEAST_SIDE: f32 = 132.0;
const GAP: f32 = 10.0;
const CAPTION: f32 = 26.0;

#[derive(Default)]
pub struct Browser {
    query: String,
    /// The only folder or tag to show.
    filter: Option<String>,
    thumbnails: Thumbnails,
    details: Option<Details>,
}

impl Browser {
    pub fn is_busy(&self) -> bool {
        self.thumbnails.is_busy()
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        widgets::toolbar(ui, |ui| {
            ui.add(egui::TextEdit::singleline(&mut self.query).hint_text("Search presets").desired_width(200.0));
            let hint = RichText::new("Drag one into the graph, or a shell onto the timeline. Right-click for more.");
            ui.add(egui::Label::new(hint.small().color(theme::DIM)).truncate());
        });
        let (all, query) = (session.presets(), self.query.trim().to_lowercase());
        self.details.take_if(|details| !details.show(ui.ctx(), session));
        self.filters(ui, &all);
        let matches = |listed: &&Arc<Listed>| {
            let mut words = labels_of(listed).chain([&*listed.preset.name, &listed.help]);
            words.any(|word| word.to_lowercase().contains(&query))
                && self.filter.as_ref().is_none_or(|filter| labels_of(listed).any(|label| label == filter))
        };
        let mut found: Vec<&Arc<Listed>> = all.iter().filter(matches).collect();
        for shelf in found.chunk_by_mut(|a, b| folder_of(a) == folder_of(b)) {
            shelf.sort_by(|a, b| a.folder().cmp(b.folder()));
        }
        if found.is_empty() {
            return widgets::placeholder(ui.painter(), ui.max_rect(), "No preset matches.");
        }
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            egui::Frame::new().inner_margin(12).show(ui, |ui| {
                ui.spacing_mut().item_spacing = vec2(GAP, GAP);
                let columns = ((ui.available_width() + GAP) / (LEAST_SIDE + GAP)).floor().max(1.0);
                let side = ((ui.available_width() + GAP) / columns - GAP).floor();
                for shelf in found.chunk_by(|a, b| (folder_of(a), a.folder()) == (folder_of(b), b.folder())) {
                    heading(ui, shelf[0], session);
                    for row in shelf.chunks(columns as usize) {
                        ui.horizontal(|ui| row.iter().for_each(|listed| self.tile(ui, listed, side, session)));
                    }
                }
                deleted(ui, session);
            });
        });
    }

    fn filters(&mut self, ui: &mut Ui, all: &[Arc<Listed>]) {
        let labels = std::collections::BTreeSet::from_iter(all.iter().flat_map(|listed| labels_of(listed)));
        self.filter.take_if(|filter| !labels.contains(filter.as_str()));
        egui::Frame::new().inner_margin(egui::Margin::symmetric(8, 2)).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.selectable_value(&mut self.filter, None, "All");
                labels
                    .iter()
                    .for_each(|label| drop(ui.selectable_value(&mut self.filter, Some(label.to_string()), *label)));
            });
        });
    }

    fn tile(&mut self, ui: &mut Ui, listed: &Arc<Listed>, side: f32, session: &mut Session) {
        let (rect, tile) = ui.allocate_exact_size(vec2(side, side + CAPTION), Sense::CLICK | Sense::DRAG);
        let (name, square) = (&listed.preset.name, Rect::from_min_size(rect.min, vec2(side, side)));
        if !ui.is_rect_visible(rect) {
            return;
        }
        let texture = self.thumbnails.get(ui.ctx(), listed, session.document().library());
        let label = || format!("Preset {name}{}", if texture.is_some() { ", with a picture" } else { "" });
        tile.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, label()));
        ui.painter().rect_filled(rect, 6, theme::WELL);
        match texture {
            Some(texture) => {
                let top_corners = egui::CornerRadius { nw: 6, ne: 6, sw: 0, se: 0 };
                egui::Image::new(texture).corner_radius(top_corners).paint_at(ui, square);
            }
            None => small_card(ui, square, listed),
        }
        let color = if listed.problem.is_some() { theme::ERROR } else { theme::TEXT };
        let mut job = egui::text::LayoutJob::simple_singleline(name.clone(), FontId::proportional(13.0), color);
        job.wrap = egui::text::TextWrapping::truncate_at_width(side - 12.0);
        let galley = ui.painter().layout_job(job);
        ui.painter().galley(rect.with_min_y(square.bottom()).center() - galley.size() / 2.0, galley, color);
        if tile.hovered() || tile.context_menu_opened() {
            ui.painter().rect_stroke(rect, 6, (1.5, theme::ACCENT), StrokeKind::Inside);
        }

        let is_usable = listed.problem.is_none();
        if let Some(pointer) = tile.interact_pointer_pos().filter(|_| tile.dragged() && is_usable) {
            tile.dnd_set_drag_payload(listed.clone());
            let above_all = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, tile.id));
            widgets::caption(&above_all, pointer + vec2(12.0, 8.0), Align2::LEFT_TOP, name, theme::ACCENT);
        }
        let mut adds = tile.double_clicked();
        tile.context_menu(|ui| {
            adds |= ui.add_enabled(is_usable, egui::Button::new("Add to the graph")).clicked();
            if let Some(file) = &listed.preset.file {
                if ui.add_enabled(is_usable, egui::Button::new("Name, folder and tags…")).clicked() {
                    self.details = Some(Details::new(listed.clone()));
                }
                if ui.button("Delete preset").clicked() {
                    match library_files::delete(session, file) {
                        Ok(()) => {
                            session.inform(format!("Deleted `{name}`. It can be restored at the foot of this panel"))
                        }
                        Err(problem) => session.complain(problem),
                    }
                }
            }
            if ui.button(if listed.preset.file.is_some() { "Open its file" } else { "Open a copy" }).clicked() {
                session.requests.push(Request::OpenPreset(listed.preset.clone()));
            }
        });
        session.requests.extend((adds && is_usable).then(|| Request::AddPreset(listed.clone())));
        tile.on_hover_ui(|ui| {
            listed.varies().map(|kind| widgets::say(ui, theme::DIM, &format!("A variation of `{}`.", kind.name())));
            widgets::say(ui, color, listed.problem.as_ref().unwrap_or(&listed.help));
            if !listed.graph.filing.tags.is_empty() {
                ui.weak(listed.graph.filing.tags.join(", "));
            }
        });
    }
}

fn folder_of(listed: &Listed) -> Option<&std::path::Path> {
    listed.preset.file.as_deref()?.parent()
}

fn heading(ui: &mut Ui, first: &Listed, session: &Session) {
    let (folder, document) = (folder_of(first), session.document());
    let title = match folder {
        None => "Built in",
        _ if folder == document.library().user_folder() => "Your presets",
        _ if folder == document.graph().preset_folder().as_deref() => "Beside this graph",
        _ => "Shared",
    };
    ui.horizontal(|ui| {
        ui.label(if first.folder().is_empty() { title.to_owned() } else { format!("{title} › {}", first.folder()) });
        let path = folder.map(|folder| RichText::new(folder.display().to_string()).small().color(theme::FAINT));
        path.map(|path| ui.add(egui::Label::new(path).truncate()));
    });
}

fn deleted(ui: &mut Ui, session: &mut Session) {
    for preset in session.deleted_presets().to_vec() {
        ui.horizontal(|ui| {
            if let Some(file) = &preset.file
                && ui.button(format!("Restore {}", preset.name)).clicked()
                && let Err(problem) = library_files::restore(session, file)
            {
                session.complain(problem);
            }
            ui.weak("Deleted. Graphs that use it still open.");
        });
    }
}

/// Its folder and its tags.
fn labels_of(listed: &Listed) -> impl Iterator<Item = &str> {
    let folder = Some(listed.folder()).filter(|folder| !folder.is_empty());
    folder.into_iter().chain(listed.graph.filing.tags.iter().map(String::as_str))
}

/// The node that it makes, for a preset with no picture.
fn small_card(ui: &Ui, square: Rect, listed: &Listed) {
    let (card, painter) = (Rect::from_center_size(square.center(), vec2(68.0, 62.0)), ui.painter());
    painter.rect_filled(card, 5, theme::WIDGET);
    painter.with_clip_rect(card.with_max_y(card.top() + 14.0)).rect_filled(card, 5, theme::family_color(listed.family));
    let inputs: Vec<Color32> = listed.inputs.iter().map(|input| theme::type_color(input.port_type)).collect();
    let outputs: Vec<Color32> = listed.outputs.iter().map(|output| theme::type_color(output.port_type)).collect();
    for (corner, colors) in [(card.left_top(), inputs), (card.right_top(), outputs)] {
        for (row, color) in colors.into_iter().take(3).enumerate() {
            painter.circle_filled(corner + vec2(0.0, 25.0 + 13.0 * row as f32), 3.5, color);
        }
    }
}
