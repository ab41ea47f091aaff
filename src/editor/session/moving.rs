//! Going into groups and presets, and out again.

use super::scope::{Scope, full_node_of};
use super::{Item, Request, Session};
use crate::Problem;
use crate::editor::commands::Command;

impl Session {
    /// Shows the inside of a group or a preset.
    pub fn enter(&mut self, node: &str) {
        if self.scope.resolved().node(node).and_then(|node| node.inner()).is_none() {
            return self.complain(format!("`{node}` is neither a group nor a preset, so it has no inside"));
        }
        self.end_gesture();
        self.viewed_outside.push(self.viewed.take());
        self.scope = Scope::new(self.document.snapshot(), &[self.scope.path(), &[node.to_owned()]].concat());
        self.selection.clear();
        if self.scope.first_preset().is_none() {
            self.edit((self.placing)(&self.snapshot()));
        }
    }

    /// Goes out until `depth` graphs are left round the canvas, and selects the node that it came out of.
    pub fn leave_to(&mut self, depth: usize) {
        self.end_gesture();
        let scope = Scope::new(self.document.snapshot(), self.scope.path().get(..depth).unwrap_or(self.scope.path()));
        self.follow(scope);
    }

    pub(super) fn follow(&mut self, scope: Scope) {
        let depth = scope.path().len();
        if let Some(left) = self.scope.path().get(depth) {
            self.selection = [Item::Node(left.clone())].into();
            self.viewed = self.viewed_outside.drain(depth..).next().flatten();
        }
        self.scope = scope;
    }

    /// Selects a node by its full name, and brings it into view. A built-in preset stands for what is inside it.
    pub fn go_to(&mut self, full_name: &str) {
        let names = Vec::from_iter(full_name.split('/').map(str::to_owned));
        let on_the_way = Scope::new(self.document.snapshot(), &names[..names.len() - 1]);
        let shared = self.scope.path().iter().zip(on_the_way.path()).take_while(|(now, wanted)| now == wanted).count();
        let is_open = |&depth: &usize| !Scope::new(self.document.snapshot(), &names[..depth]).is_locked();
        let depth = (shared + 1..=on_the_way.path().len()).take_while(is_open).last().unwrap_or(shared);
        if on_the_way.graph_at(depth).node(&names[depth]).is_some() {
            self.leave_to(shared);
            names[shared..depth].iter().for_each(|group| self.enter(group));
            self.select_only([Item::Node(names[depth].clone())]);
            self.requests.push(Request::Run(Command::FrameSelection));
        }
    }

    pub fn go_to_problem(&mut self, problem: &Problem) {
        let is_of_checking = self.document.problems().contains(problem);
        let here = self.scope.local_name_in(problem).filter(|_| is_of_checking).map(|name| self.scope.full_name(name));
        here.as_deref().or(full_node_of(problem)).inspect(|node| self.go_to(node));
    }
}
