//! What is drawn over the 3D view.

use eframe::egui::{self, Align2, Color32, FontId, Painter, Rect, Stroke, Ui, vec2};
use senrin_core::glam::Vec3;
use senrin_core::{Camera, Domain};

use super::orbit::Projection;
use crate::editor::drawable;
use crate::editor::engine::{Marks, Scene};
use crate::editor::{theme, widgets};

/// Dims what the camera's picture leaves out.
pub fn gate(painter: &Painter, gate: Rect) {
    let panel = painter.clip_rect();
    let bands = [
        panel.with_max_y(gate.top()),
        panel.with_min_y(gate.bottom()),
        panel.with_max_x(gate.left()),
        panel.with_min_x(gate.right()),
    ];
    for band in bands.into_iter().filter(|band| band.size().min_elem() >= 1.0) {
        painter.rect_filled(band, 0, theme::WELL.gamma_multiply(0.7));
    }
}

pub fn camera(painter: &Painter, projection: &Projection, camera: &Camera) {
    let depth = 46.0 * projection.metres_per_point(camera.position());
    let half = depth * (0.5 * camera.field_of_view()).tan();
    let aspect = camera.size()[0] as f32 / camera.size()[1] as f32;
    let corner =
        |[x, y]: [f32; 2]| camera.position() + camera.world_from_view() * Vec3::new(x * half * aspect, y * half, depth);
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|at| projection.point(corner(at)));
    let (Some(eye), [Some(a), Some(b), Some(c), Some(d)]) = (projection.point(camera.position()), corners) else {
        return;
    };
    painter.line(vec![a, b, c, d, a, eye, b, c, eye, d], Stroke::new(1.0, theme::DIM));
}

pub fn axes(painter: &Painter, projection: &Projection) {
    let center = projection.panel.right_top() + vec2(-42.0, 42.0);
    let view_from_world = projection.camera.world_from_view().transpose();
    let mut order = [0, 1, 2];
    order.sort_by(|&a, &b| view_from_world.col(b).z.total_cmp(&view_from_world.col(a).z));
    for axis in order {
        let tip = center + 24.0 * vec2(view_from_world.col(axis).x, -view_from_world.col(axis).y);
        painter.line_segment([center, tip], (1.5, theme::AXES[axis]));
        painter.circle_filled(tip, 7.5, theme::AXES[axis]);
        painter.text(tip, Align2::CENTER_CENTER, ["X", "Y", "Z"][axis], FontId::monospace(10.0), Color32::BLACK);
    }
}

/// The ghost of the unedited surface, and the points that the controls ask for.
pub fn edit(painter: &Painter, projection: &Projection, marks: &Marks) {
    let ghost = marks.ghost.iter().filter_map(|[from, to]| Some([projection.point(*from)?, projection.point(*to)?]));
    painter.extend(ghost.map(|ends| egui::Shape::line_segment(ends, (1.0, Color32::from_white_alpha(70)))));
    let radius = if marks.targets.len() > 20 { 1.2 } else { 3.0 };
    let targets = marks.targets.iter().filter_map(|target| projection.point(*target));
    painter.extend(targets.map(|at| egui::Shape::circle_filled(at, radius, Color32::WHITE)));
}

/// Says whether a picture is the real one, and if not, what it lacks.
pub fn fidelity(ui: &Ui, painter: &Painter, scene: &Scene, is_rendered: bool, is_refining: bool) {
    const MOST_NAMED: usize = 4;
    let more = if scene.skipped.len() > MOST_NAMED { " and more" } else { "" };
    let text = match &scene.skipped[..scene.skipped.len().min(MOST_NAMED)] {
        _ if is_refining => "Rendering…".to_owned(),
        _ if is_rendered => "The real picture".to_owned(),
        _ if !scene.is_shot || scene.drawable.legend.is_some() => return,
        _ if scene.is_traced => "Quick view, without lights and materials".to_owned(),
        [] => "Quick view".to_owned(),
        names => format!("Quick view, without {}{more}", names.join(", ")),
    };
    let corner = painter.clip_rect().shrink(12.0).right_bottom();
    let rect = painter.text(corner, Align2::RIGHT_BOTTOM, &text, FontId::proportional(12.0), theme::DIM);
    let label = ui.interact(rect, ui.id().with("fidelity"), egui::Sense::hover());
    label.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &text));
}

/// The counts, the legend, and what there is to say of an output that is no geometry.
pub fn facts(painter: &Painter, scene: &Scene, is_rendered: bool) {
    let (panel, font) = (painter.clip_rect().shrink(12.0), FontId::proportional(12.0));
    let counts = Domain::OPTIONS.iter().filter(|(_, domain)| scene.geometry.len(*domain) > 0);
    let mut counts: Vec<String> =
        counts.map(|(name, domain)| widgets::counted(scene.geometry.len(*domain), name)).collect();
    counts.extend(
        (scene.drawable.instance_count > 0).then(|| widgets::counted(scene.drawable.instance_count, "instance")),
    );
    counts.extend(scene.drawable.is_partial.then(|| "too many to draw them all".to_owned()));
    painter.text(panel.left_bottom(), Align2::LEFT_BOTTOM, counts.join("  ·  "), font.clone(), theme::DIM);
    scene
        .caption
        .as_ref()
        .filter(|_| !is_rendered)
        .inspect(|caption| widgets::caption(painter, panel.center(), Align2::CENTER_CENTER, caption, theme::TEXT));

    if scene.drawable.shows_classes {
        drawable::CLASSES.iter().rev().fold(panel.right_bottom(), |corner, (name, color)| {
            let label = painter.text(corner, Align2::RIGHT_BOTTOM, name, font.clone(), theme::TEXT);
            painter.circle_filled(label.left_center() - vec2(8.0, 0.0), 4.0, widgets::on_screen(*color));
            label.left_bottom() - vec2(24.0, 0.0)
        });
    }
    if let Some([low, high]) = scene.drawable.legend {
        let end =
            painter.text(panel.right_bottom(), Align2::RIGHT_BOTTOM, widgets::brief(high), font.clone(), theme::TEXT);
        let strip = Rect::from_min_size(end.left_center() - vec2(128.0, 4.0), vec2(120.0, 8.0));
        widgets::gradient(painter, strip, &drawable::scale(), egui::Rangef::new(0.0, 1.0));
        painter.text(
            strip.left_center() - vec2(8.0, 0.0),
            Align2::RIGHT_CENTER,
            widgets::brief(low),
            font,
            theme::TEXT,
        );
    }
}
