//! The files that a show is made from, and its cues as one.

use std::collections::BTreeSet;
use std::path::Path;

use senrin_core::did_you_mean;
use senrin_firework::cue_sheet::{Row, Sheet};

use super::{CueTrack, nodes};
use crate::editor::files::has_extension;
use crate::editor::session::{Session, ShowFile};
use crate::editor::widgets;
use crate::editor::wording::name_of;

const MOST_LISTED: usize = 6;

/// What a file that is dropped on the window is to a show.
pub fn kind_of(path: &Path) -> Option<ShowFile> {
    let kinds = [(senrin_io::SOUND_EXTENSIONS, ShowFile::Music), (senrin_firework::CUE_EXTENSIONS, ShowFile::CuesIn)];
    kinds.into_iter().find(|(extensions, _)| has_extension(path, extensions)).map(|own| own.1)
}

impl CueTrack {
    pub fn take_file(&mut self, session: &mut Session, kind: ShowFile, path: &Path) {
        self.is_open = None;
        match kind {
            ShowFile::Music => self.awaits_music = session.edit(nodes::choosing_music(session, path)),
            ShowFile::Shape => {
                let shell = nodes::shell_of(session, path, has_extension(path, senrin_io::MESH_EXTENSIONS));
                self.add_now(session, &shell.name.clone(), Some(shell));
            }
            ShowFile::CuesIn => match Sheet::read(path) {
                Ok(sheet) => self.import(session, &sheet, path),
                Err(error) => session.complain(error),
            },
            ShowFile::CuesOut => {
                // The mark makes Excel read it as UTF-8.
                let text = format!("\u{feff}{}\r\n", self.cues.sheet.lines().join("\r\n"));
                match senrin_storage::write_atomically(path, |file| file.write_all(text.as_bytes())) {
                    Ok(()) => session.inform(format!(
                        "Saved {} to {}",
                        widgets::counted(self.cues.sheet.rows.len(), "cue"),
                        name_of(Some(path))
                    )),
                    Err(error) => session.complain(error),
                }
            }
        }
    }

    fn import(&mut self, session: &mut Session, sheet: &Sheet, path: &Path) {
        let known = nodes::known_shells(session);
        let trouble = |row: &Row| match sheet.cue(row) {
            Ok(cue) if known.contains_key(&cue.shell) => None,
            Ok(cue) => Some(format!(
                "row {}: there is no shell `{}`{}",
                row.line,
                cue.shell,
                did_you_mean(&cue.shell, BTreeSet::from_iter(known.keys()))
            )),
            Err(error) => Some(error.to_string()),
        };
        let troubles = Vec::from_iter(sheet.rows.iter().filter_map(trouble).take(MOST_LISTED));
        // A cue whose shell is unknown is kept, since the shell may be added next.
        let rows = sheet.rows.iter().filter(|row| sheet.cue(row).is_ok()).cloned().collect();
        let sound = Sheet { columns: sheet.columns.clone(), rows };
        let added = format!(
            "Added {} of {} from {}",
            sound.rows.len(),
            widgets::counted(sheet.rows.len(), "cue"),
            name_of(Some(path))
        );
        match troubles.is_empty() {
            true => session.inform(added),
            false => session.warn(format!("{added}.\n{}", troubles.join("\n"))),
        }
        self.append(session, &sound, None);
    }
}
