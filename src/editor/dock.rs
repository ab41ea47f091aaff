//! The panels, which can be dragged into any arrangement.

use eframe::egui::{self, Color32, Stroke, Ui, Visuals};
use egui_tiles::{Container, Linear, LinearDir, TabState, Tile, TileId, Tiles, Tree};
use serde::{Deserialize, Serialize};

use super::theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pane {
    Viewport,
    Image,
    Attributes,
    Graph,
    Inspector,
    Presets,
    Curves,
}

#[derive(Serialize, Deserialize)]
pub struct Dock {
    tree: Tree<Pane>,
    #[serde(skip)]
    last_dragged: Option<TileId>,
    /// The panel that has the window to itself.
    #[serde(skip)]
    alone: Option<Pane>,
}

impl Default for Dock {
    fn default() -> Self {
        let mut tiles = Tiles::default();
        let mut tabs = |panes: &[Pane]| {
            let panes = panes.iter().map(|&pane| tiles.insert_pane(pane)).collect();
            tiles.insert_tab_tile(panes)
        };
        let views = tabs(&[Pane::Viewport, Pane::Image, Pane::Attributes, Pane::Presets]);
        let (graph, inspector) = (tabs(&[Pane::Graph]), tabs(&[Pane::Inspector, Pane::Curves]));
        let side = tiles.insert_container(Linear::new_binary(LinearDir::Vertical, [graph, inspector], 0.575));
        let root = tiles.insert_container(Linear::new_binary(LinearDir::Horizontal, [views, side], 0.5));
        Self { tree: Tree::new("dock", root, tiles), last_dragged: None, alone: None }
    }
}

impl Dock {
    /// Whether it has every panel, which a layout kept by another version may not.
    pub fn is_complete(&self) -> bool {
        let all = Self::default().tree.tiles;
        all.tiles().all(|tile| !matches!(tile, Tile::Pane(pane) if self.tree.tiles.find_pane(pane).is_none()))
    }

    pub fn show(&mut self, ui: &mut Ui, mut pane_ui: impl FnMut(&mut Ui, Pane)) {
        if let Some(pane) = self.alone {
            ui.painter().rect_filled(ui.max_rect(), 0, theme::PANEL);
            return pane_ui(ui, pane);
        }
        self.last_dragged = self.tree.dragged_id(ui.ctx()).or(self.last_dragged);
        self.tree.ui(&mut Behavior(pane_ui), ui);
        if self.lift_split().is_some() {
            ui.ctx().request_repaint();
        }
    }

    /// A panel dropped on half of another splits only that one tab. This makes it split the whole group.
    fn lift_split(&mut self) -> Option<()> {
        let tiles = &mut self.tree.tiles;
        let (group, split, mut others) = tiles.iter().find_map(|(&group, tile)| {
            let Tile::Container(Container::Tabs(tabs)) = tile else { return None };
            let is_split = |tab: &TileId| matches!(tiles.get_container(*tab), Some(Container::Linear(_)));
            Some((group, tabs.children.iter().copied().find(is_split)?, tabs.children.clone()))
        })?;
        others.retain(|&other| other != split);
        let is_dropped = |half: TileId| {
            self.last_dragged.is_some_and(|dropped| half == dropped || tiles.parent_of(dropped) == Some(half))
        };
        let stayed = tiles.get_container(split)?.children().copied().find(|&half| !is_dropped(half))?;
        let Tile::Container(Container::Tabs(home)) = tiles.get_mut(stayed)? else { return None };
        home.children.extend(others);
        let split = tiles.remove(split)?;
        tiles.insert(group, split);
        Some(())
    }

    pub fn toggle_alone(&mut self, pane: Pane) {
        self.alone = self.alone.is_none().then_some(pane);
    }

    pub fn reveal(&mut self, pane: Pane) {
        self.alone.take_if(|alone| *alone != pane);
        self.tree.make_active(|_, tile| *tile == Tile::Pane(pane));
    }

    pub fn is_showing(&self, pane: Pane) -> bool {
        if let Some(alone) = self.alone {
            return alone == pane;
        }
        self.tree.tiles.find_pane(&pane).is_some_and(|tile| self.tree.active_tiles().contains(&tile))
    }
}

struct Behavior<F>(F);

impl<F: FnMut(&mut Ui, Pane)> egui_tiles::Behavior<Pane> for Behavior<F> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, pane: &mut Pane) -> egui_tiles::UiResponse {
        ui.painter().rect_filled(ui.max_rect(), 0, theme::PANEL);
        (self.0)(ui, *pane);
        egui_tiles::UiResponse::None
    }

    fn tab_title_for_pane(&mut self, pane: &Pane) -> egui::WidgetText {
        format!("{pane:?}").into()
    }

    fn simplification_options(&self) -> egui_tiles::SimplificationOptions {
        egui_tiles::SimplificationOptions { all_panes_must_have_tabs: true, ..Default::default() }
    }

    fn gap_width(&self, _: &egui::Style) -> f32 {
        3.0
    }

    fn resize_stroke(&self, _: &egui::Style, state: egui_tiles::ResizeState) -> Stroke {
        Stroke::new(3.0, if state == egui_tiles::ResizeState::Idle { theme::CHROME } else { theme::SLIDER })
    }

    fn min_size(&self) -> f32 {
        160.0
    }

    fn tab_title_spacing(&self, _: &Visuals) -> f32 {
        14.0
    }

    fn tab_outline_stroke(&self, _: &Visuals, _: &Tiles<Pane>, _: TileId, _: &TabState) -> Stroke {
        Stroke::NONE
    }

    fn tab_bar_hline_stroke(&self, _: &Visuals) -> Stroke {
        Stroke::NONE
    }

    fn tab_text_color(&self, _: &Visuals, _: &Tiles<Pane>, _: TileId, state: &TabState) -> Color32 {
        if state.active { theme::TEXT } else { theme::DIM }
    }
}
