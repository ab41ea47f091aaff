//! Everything that a menu or a key can do, with its name and its keys.

use eframe::egui::{self, Key, KeyboardShortcut, Modifiers};

macro_rules! commands {
    ($($command:ident $label:literal [$($($modifier:ident)|+ $key:ident),*];)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command {
            $($command),*
        }

        impl Command {
            pub const ALL: &[Self] = &[$(Self::$command),*];

            pub fn label(self) -> &'static str {
                match self {
                    $(Self::$command => $label),*
                }
            }

            /// The first is the one that menus show.
            pub fn shortcuts(self) -> Vec<KeyboardShortcut> {
                match self {
                    $(Self::$command => vec![$(KeyboardShortcut::new($(Modifiers::$modifier)|+, Key::$key)),*]),*
                }
            }
        }
    };
}

commands! {
    New "New" [COMMAND N];
    Open "Open…" [COMMAND O];
    Examples "Examples…" [];
    OpenMesh "Firework from a mesh…" [COMMAND M];
    Save "Save" [COMMAND S];
    SaveAs "Save as…" [COMMAND | SHIFT S];
    Pack "Pack…" [];
    Quit "Quit" [COMMAND Q];
    Undo "Undo" [COMMAND Z];
    Redo "Redo" [COMMAND | SHIFT Z, COMMAND Y];
    Cut "Cut" [COMMAND X];
    Copy "Copy" [COMMAND C];
    Paste "Paste" [COMMAND V];
    Duplicate "Duplicate" [COMMAND D, SHIFT D];
    Delete "Delete" [NONE Delete, NONE Backspace, NONE X];
    SelectAll "Select all" [COMMAND A];
    Find "Find a node…" [COMMAND F];
    AddNode "Add node…" [NONE Tab, SHIFT A];
    AddNote "Add note" [NONE N];
    AddFrame "Add frame" [COMMAND J];
    View "Send to viewport" [NONE V];
    Ghost "Show as a ghost" [SHIFT V];
    MakeOutput "Make the graph's output" [NONE O];
    Bypass "Bypass" [NONE B, NONE M];
    Rename "Rename" [NONE F2];
    Group "Group" [COMMAND G];
    Ungroup "Ungroup" [COMMAND | SHIFT G, COMMAND | ALT G];
    MakeRepeat "Make a repeat group" [ALT R];
    MakeSimulation "Make a simulation group" [ALT S];
    MakeForEach "Make a for-each group" [ALT E];
    Enter "Go inside" [NONE I];
    Leave "Go back out" [NONE U];
    Embed "Embed preset" [];
    Replace "Replace or relink…" [];
    SavePreset "Save as preset…" [COMMAND P];
    SaveVariation "Save values as a variation…" [COMMAND | SHIFT P];
    BrowsePresets "Browse presets" [NONE P];
    Tidy "Tidy layout" [NONE L];
    FrameSelection "Frame selection" [NONE F];
    FrameAll "Frame all" [NONE Home, NONE H];
    LookThrough "Look through camera" [NONE Num0];
    SetCamera "Set camera from view" [COMMAND | ALT Num0];
    PickFocus "Pick the focus" [SHIFT F];
    MoveHandles "Move" [NONE G, NONE T];
    TurnHandles "Rotate" [NONE R];
    ScaleHandles "Scale" [NONE S, NONE E];
    CurveTool "Draw a curve" [NONE C];
    ShowCurves "Animation curves" [NONE K];
    DragTool "Drag the liquid" [NONE Num1];
    StrokeTool "Draw on the liquid" [NONE Num2];
    PatchTool "Lift a patch of liquid" [NONE Num3];
    PinTool "Pin the liquid" [NONE Num4];
    ShapeTool "Draw a shape for the liquid" [NONE Num5];
    EraseTool "Erase liquid" [NONE Num6];
    Maximize "Maximize the panel" [CTRL Space, COMMAND B];
    ResetPanels "Reset panels" [];
    Play "Play or pause" [NONE Space];
    PreviousFrame "Previous frame" [NONE ArrowLeft];
    NextFrame "Next frame" [NONE ArrowRight];
    FirstFrame "First frame" [SHIFT ArrowLeft];
    LastFrame "Last frame" [SHIFT ArrowRight];
    Render "Render this frame" [NONE F12];
    Export "Export…" [COMMAND E];
    Help "Help on this node" [NONE F1];
    Keys "Keys and mouse" [SHIFT F1];
}

impl Command {
    /// The commands whose keys were pressed. A text field keeps the keys that it could use, and the
    /// inspector keeps Delete for its stops.
    pub fn pressed(ctx: &egui::Context, is_over_inspector: bool) -> Vec<Self> {
        let is_typing = ctx.text_edit_focused();
        let is_free = |command: &Self| {
            let is_global = matches!(command, Self::Save | Self::SaveAs | Self::Open | Self::Quit | Self::Render);
            // The window system turns these into clipboard events of their own.
            let is_clipboard = matches!(command, Self::Cut | Self::Copy | Self::Paste);
            let is_kept = (is_typing && !is_global) || (is_over_inspector && *command == Self::Delete);
            !(is_clipboard || is_kept)
        };
        let mut pressed = Vec::new();
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                let egui::Event::Key { key, pressed: true, modifiers, .. } = event else { return true };
                let fits =
                    |keys: &KeyboardShortcut| keys.logical_key == *key && modifiers.matches_exact(keys.modifiers);
                let found = Self::ALL.iter().copied().filter(is_free).find(|c| c.shortcuts().iter().any(fits));
                pressed.extend(found);
                found.is_none()
            });
            if !pressed.is_empty() {
                // Or the letter of a shortcut would land in the field that it opens.
                input.events.retain(|event| !matches!(event, egui::Event::Text(_)));
            }
        });
        if !pressed.is_empty() {
            ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        }
        pressed
    }

    /// Cut, Copy and Paste, which brings its text.
    pub fn of_clipboard(ctx: &egui::Context) -> Vec<(Self, Option<String>)> {
        let command = |event: &egui::Event| match event {
            egui::Event::Cut => Some((Self::Cut, None)),
            egui::Event::Copy => Some((Self::Copy, None)),
            egui::Event::Paste(text) => Some((Self::Paste, Some(text.clone()))),
            _ => None,
        };
        if ctx.text_edit_focused() {
            Vec::new()
        } else {
            ctx.input(|input| input.events.iter().filter_map(command).collect())
        }
    }

    pub fn keys(self, ctx: &egui::Context) -> String {
        self.shortcuts().first().map(|keys| ctx.format_shortcut(keys)).unwrap_or_default()
    }
}
