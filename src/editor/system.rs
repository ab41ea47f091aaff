//! What a real window takes from the system that it runs on.

use eframe::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use eframe::egui::{self, FontData, FontFamily};

/// The first of each list that is installed is used. A font may be 20 MB, so they are not all loaded.
const CJK_FAMILIES: [&[&str]; 3] = [
    &[
        "Noto Sans CJK JP",
        "Source Han Sans",
        "WenQuanYi Micro Hei",
        "Droid Sans Fallback",
        "Hiragino Sans",
        "Yu Gothic",
    ],
    &["PingFang SC", "Hiragino Sans GB", "Microsoft YaHei"],
    &["Apple SD Gothic Neo", "Malgun Gothic"],
];

/// Looking through the system's fonts may take seconds.
pub fn add_fonts_in_background(ctx: egui::Context) {
    std::thread::spawn(move || {
        let mut installed = fontdb::Database::new();
        installed.load_system_fonts();
        for names in CJK_FAMILIES {
            let families = &Vec::from_iter(names.iter().map(|name| fontdb::Family::Name(name)));
            let face = installed.query(&fontdb::Query { families, ..Default::default() });
            let read = |bytes: &[u8], index| FontData { index, ..FontData::from_owned(bytes.to_vec()) };
            let Some(data) = face.and_then(|face| installed.with_face_data(face, read)) else { continue };
            let as_last_resort = |family| InsertFontFamily { family, priority: FontPriority::Lowest };
            let uses = [FontFamily::Proportional, FontFamily::Monospace].map(as_last_resort);
            ctx.add_font(FontInsert::new(names[0], data, uses.into()));
            ctx.request_repaint();
        }
    });
}

/// winit passes on no dropped files under Wayland, so X11 is used where there is one.
#[cfg(target_os = "linux")]
pub fn event_loop_setup() -> Option<eframe::EventLoopBuilderHook> {
    use winit::platform::x11::EventLoopBuilderExtX11;
    std::env::var_os("DISPLAY").filter(|display| !display.is_empty())?;
    Some(Box::new(|builder| {
        builder.with_x11();
    }))
}

/// The Quit of winit's own menu ends the program at once. Without that menu, Cmd+Q is a key like any other, and asks
/// about unsaved work.
#[cfg(target_os = "macos")]
pub fn event_loop_setup() -> Option<eframe::EventLoopBuilderHook> {
    use winit::platform::macos::EventLoopBuilderExtMacOS;
    Some(Box::new(|builder| {
        builder.with_default_menu(false);
    }))
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub fn event_loop_setup() -> Option<eframe::EventLoopBuilderHook> {
    None
}
