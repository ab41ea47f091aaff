//! Copies keys, and pastes them at the current frame.

use super::changes::axes;
use super::sheet::{Picked, Sheet};
use super::{by_channel, indices_of};
use crate::Key;
use crate::editor::session::Session;
use crate::editor::session::keys::Channel;

/// Channels, each with the keys that were taken from it.
#[derive(Default)]
pub struct Copied(Vec<(Channel, Vec<Key>)>);

impl Copied {
    pub fn new(sheet: &Sheet, picked: &[(usize, usize)]) -> Self {
        let taken = |(channel, own): (&Channel, Vec<_>)| {
            (channel.clone(), indices_of(&own).into_iter().map(|index| channel.keys[index].clone()).collect())
        };
        Self(by_channel(sheet, picked).into_iter().map(taken).collect())
    }

    /// The first lands on the current frame. Keys go back to their own port if it has a row, and else those of one
    /// port go to the first row of the same kind. Returns the new keys.
    pub fn paste(&self, sheet: &Sheet, session: &mut Session) -> Picked {
        let first = self.0.iter().map(|(_, keys)| keys[0].frame).fold(f64::INFINITY, f64::min);
        let shift = f64::from(session.frame) - first;
        let (mut edits, mut pasted) = (Vec::new(), Picked::new());
        for (source, keys) in &self.0 {
            let channels = || (0..sheet.rows.len()).map(|row| sheet.channel(row));
            let alike = channels().find(|own| self.0.len() == 1 && axes(own) > 0 && axes(own) == axes(source));
            let Some(channel) = channels().find(|own| own.port == source.port).or(alike) else { continue };
            let new = Vec::from_iter(keys.iter().map(|key| Key { frame: key.frame + shift, ..key.clone() }));
            for row in sheet.rows.iter().filter(|row| row.id.0 == channel.port) {
                pasted.extend(new.iter().map(|key| (row.id.clone(), key.frame.to_bits())));
            }
            let kept = channel.keys.iter().filter(|old| new.iter().all(|key| key.frame != old.frame));
            edits.extend(session.keying(&channel.port, kept.chain(&new).cloned().collect()));
        }
        if edits.is_empty() {
            session.complain("No keys have been copied that fit these rows.");
        }
        session.edit(edits);
        pasted
    }
}
