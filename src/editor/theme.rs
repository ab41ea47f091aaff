//! The one dark theme.

use eframe::egui::{self, Color32, CornerRadius, FontId, Stroke, TextStyle, vec2};
use senrin_core::{Family, PortType};

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// Bars, and the gaps between panels.
pub const CHROME: Color32 = rgb(0x0f1115);
/// Behind the graph, pictures and plots.
pub const WELL: Color32 = rgb(0x16181e);
pub const PANEL: Color32 = rgb(0x1d2027);
pub const WIDGET: Color32 = rgb(0x2b2f39);
pub const RAISED: Color32 = rgb(0x3b4150);
pub const SLIDER: Color32 = rgb(0x3c5274);
pub const TEXT: Color32 = rgb(0xdfe2e9);
pub const DIM: Color32 = rgb(0x99a0b0);
pub const FAINT: Color32 = rgb(0x6e7687);
pub const ACCENT: Color32 = rgb(0xf4b04f);
/// Marks what the viewport shows.
pub const VIEWED: Color32 = rgb(0x6cb8ff);
pub const WARNING: Color32 = rgb(0xe8cc62);
pub const ERROR: Color32 = rgb(0xff7b7b);
pub const BAKED: Color32 = rgb(0x4fb286);
pub const FROZEN: Color32 = rgb(0xa8dcff);
pub const AXES: [Color32; 3] = [rgb(0xef6461), rgb(0x7ccf6a), rgb(0x5b9cf6)];

pub const TEXT_SIZE: f32 = 13.5;
pub const ROW_HEIGHT: f32 = 22.0;

/// `None` is a graph used as a node.
pub fn family_color(family: Option<Family>) -> Color32 {
    rgb(match family {
        Some(Family::File) => 0x6b6248,
        Some(Family::Primitive) => 0x3f6e4a,
        Some(Family::Geometry) => 0x2c6e64,
        Some(Family::Curve) => 0x2e6a80,
        Some(Family::Field) => 0x80405f,
        Some(Family::Math) => 0x3d5688,
        Some(Family::Firework) => 0x9a5428,
        Some(Family::Liquid) => 0x25679a,
        Some(Family::Material) => 0x8a4646,
        Some(Family::Scene) => 0x80702c,
        Some(Family::Render) => 0x604a92,
        Some(Family::Image) => 0x7a4585,
        Some(Family::Lookup) => 0x6f4a70,
        Some(Family::Mesh) => 0x35705a,
        Some(Family::Particles) => 0x8f6420,
        Some(Family::Volume) => 0x6a6470,
        Some(_) | None => 0x505868,
    })
}

pub fn type_color(port_type: PortType) -> Color32 {
    rgb(match port_type {
        PortType::Geometry => 0x4fd1a5,
        PortType::Image => 0xd98be8,
        PortType::Camera => 0xf09a62,
        PortType::Tank => 0x5fc4f0,
        PortType::Grid => 0x9fb4ff,
        PortType::Controls => 0xffb27a,
        PortType::Deformation => 0xe39bff,
        PortType::Material => 0xf07f7f,
        PortType::Scene => 0xf2d98c,
        PortType::Bool => 0xe89bb4,
        PortType::Int => 0x8fbf72,
        PortType::Float | PortType::Numeric => 0xa9b1c2,
        PortType::Vector => 0x8a8ff5,
        PortType::Color | PortType::Ramp => 0xe6d05e,
        PortType::Volume => 0xc3b6a4,
        PortType::Sound => 0x7fe0d0,
        PortType::Any => 0xeeeeee,
        _ => 0x74b9e8,
    })
}

pub fn apply(ctx: &egui::Context) {
    ctx.set_theme(egui::Theme::Dark);
    ctx.global_style_mut(|style| {
        for (text, size) in [(TextStyle::Body, TEXT_SIZE), (TextStyle::Button, TEXT_SIZE), (TextStyle::Small, 11.5)] {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.text_styles.insert(TextStyle::Heading, FontId::proportional(17.0));
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(12.0));
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.interact_size.y = ROW_HEIGHT;
        style.spacing.tooltip_width = 340.0;
        style.spacing.menu_margin = 6.into();

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, CHROME);
        (visuals.warn_fg_color, visuals.error_fg_color, visuals.weak_text_color) = (WARNING, ERROR, Some(DIM));
        visuals.window_stroke = Stroke::new(1.0, RAISED);
        visuals.selection.bg_fill = SLIDER;
        visuals.selection.stroke = Stroke::new(1.0, rgb(0xcfe3ff));
        // A blinking cursor would keep an idle window drawing.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        for (widget, fill, text) in [
            (&mut widgets.noninteractive, PANEL, TEXT),
            (&mut widgets.inactive, WIDGET, TEXT),
            (&mut widgets.hovered, RAISED, Color32::WHITE),
            (&mut widgets.active, SLIDER, Color32::WHITE),
            (&mut widgets.open, RAISED, TEXT),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, text);
            (widget.bg_stroke, widget.corner_radius, widget.expansion) = (Stroke::NONE, CornerRadius::same(4), 0.0);
        }
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, WIDGET);
    });
}
