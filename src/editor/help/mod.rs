//! The dialogs that teach: the gallery of examples, a node's page, and the sheet of keys.

mod gallery;
mod keys;
mod node_page;

use eframe::egui;
use gallery::Gallery;
use node_page::NodePage;

use super::session::Session;

#[derive(Default)]
pub struct Help {
    page: Option<Page>,
    gallery: Gallery,
}

enum Page {
    Gallery,
    Keys,
    Node(NodePage),
}

/// An example or a preset that the user has asked to open.
pub struct Choice {
    /// As `Library::graph` takes it.
    pub graph: String,
    /// The node to select in it.
    pub node: Option<String>,
}

impl Help {
    pub fn show_gallery(&mut self) {
        self.page = Some(Page::Gallery);
    }

    pub fn show_keys(&mut self) {
        self.page = Some(Page::Keys);
    }

    /// With no node, it shows the keys.
    pub fn show_node(&mut self, session: &Session, node: Option<&str>) {
        self.page = Some(node.and_then(|node| NodePage::of(session, node)).map_or(Page::Keys, Page::Node));
    }

    pub fn show(&mut self, ctx: &egui::Context, session: &Session) -> Option<Choice> {
        let (library, mut choice) = (session.document().library(), None);
        let stays_open = match self.page.as_ref()? {
            Page::Gallery => self.gallery.show(ctx, library, &mut choice),
            Page::Keys => keys::show(ctx),
            Page::Node(page) => page.show(ctx, &mut self.gallery, library, &mut choice),
        };
        self.page.take_if(|_| !stays_open || choice.is_some());
        choice
    }
}
