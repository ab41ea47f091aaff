//! What can be done to cues. Each is one step of undo.

use eframe::egui::Id;
use senrin_firework::cue_sheet::{Cue, Row, Sheet, seconds_in};

use super::{CueTrack, nodes};
use crate::Node;
use crate::editor::session::{Request, Session};

/// In metres: how far to each side cues are spread, unless they reach further already.
pub const USUAL_REACH: f32 = 300.0;
/// The seconds that a show with no music goes on after its last burst.
const AFTERGLOW: f64 = 5.0;
/// A tap replaces an older one that is nearer than this many seconds.
const SAME_BEAT: f64 = 0.15;

/// To the millisecond, or the millimetre.
pub fn written(number: f64) -> String {
    ((number * 1000.0).round() / 1000.0 + 0.0).to_string()
}

impl CueTrack {
    pub(super) fn now(&self, session: &Session) -> f64 {
        self.clock.unwrap_or(f64::from(session.frame - 1) / session.timeline().fps)
    }

    /// The nearest beat, if snapping is on and one lies `within` so many seconds.
    pub(super) fn snapped(&self, time: f64, within: f64) -> f64 {
        let (beats, gap) = (&self.music.beats, |beat: &f64| (beat - time).abs());
        let after = beats.partition_point(|beat| *beat < time);
        let nearest =
            beats.iter().copied().skip(after.saturating_sub(1)).take(2).min_by(|a, b| gap(a).total_cmp(&gap(b)));
        nearest.filter(|beat| !self.is_unsnapped && gap(beat) <= within).unwrap_or(time)
    }

    /// In order of time.
    pub(super) fn chosen(&self) -> Vec<(usize, Cue)> {
        let mut chosen = Vec::from_iter(
            self.selection.iter().filter_map(|&row| Some((row, self.cues.understood.get(row)?.clone()?))),
        );
        chosen.sort_by(|a, b| a.1.time.total_cmp(&b.1.time));
        chosen
    }

    pub(super) fn selected(&self) -> Sheet {
        let rows = self.selection.iter().filter_map(|&row| self.cues.sheet.rows.get(row).cloned());
        Sheet { columns: self.cues.sheet.columns.clone(), rows: rows.collect() }
    }

    /// Puts a sheet in the graph, in order of time, and selects the rows that are `chosen` in it.
    fn write(
        &mut self,
        session: &mut Session,
        mut sheet: Sheet,
        chosen: impl Fn(usize) -> bool,
        shell: Option<Node>,
        gesture: Option<Id>,
    ) {
        if let Some(problem) = &self.cues.problem {
            return session.complain(format!("The graph's cue sheet must be mended in its file first: {problem}"));
        }
        let time_of = |row: &Row| seconds_in(sheet.cell(row, "time")).unwrap_or(f64::INFINITY);
        let mut rows = Vec::from_iter(
            sheet.rows.iter().enumerate().map(|(index, row)| (time_of(row), chosen(index), row.clone())),
        );
        rows.sort_by(|a, b| a.0.total_cmp(&b.0));
        let latest =
            rows.iter().rfind(|row| row.1 && row.0.is_finite()).filter(|_| self.music.sound.is_none()).map(|row| row.0);
        let selection = rows.iter().enumerate().filter(|(_, row)| row.1).map(|(index, _)| index).collect();
        sheet.rows = rows.into_iter().map(|row| row.2).collect();

        let (adds_nodes, is_new) = (shell.is_some(), nodes::cues_node(session).is_none());
        let mut edits = nodes::writing(session, sheet.lines(), shell);
        edits.extend(latest.and_then(|time| nodes::reaching(session, time + AFTERGLOW)));
        let is_done = match gesture {
            Some(gesture) => session.edit_during(gesture, edits),
            None => session.edit(edits),
        };
        if is_done {
            self.read_sheet(session);
            self.selection = selection;
            session.viewed.take_if(|_| is_new);
            session.requests.extend((adds_nodes || is_new).then_some(Request::FrameGraph));
        }
    }

    /// Changes the selected cues. `cells` gives the columns and texts for each, from its place in order of time.
    pub(super) fn change(
        &mut self,
        session: &mut Session,
        gesture: Option<Id>,
        cells: impl Fn(usize, &Cue) -> Vec<(&'static str, String)>,
    ) {
        let (mut sheet, selection) = (self.cues.sheet.clone(), self.selection.clone());
        for (rank, (row, cue)) in self.chosen().into_iter().enumerate() {
            cells(rank, &cue).into_iter().for_each(|(column, text)| sheet.set(row, column, &text));
        }
        self.write(session, sheet, |row| selection.contains(&row), None, gesture);
    }

    /// Adds rows, and selects them.
    pub(super) fn append(&mut self, session: &mut Session, more: &Sheet, shell: Option<Node>) {
        let (mut sheet, old) = (self.cues.sheet.clone(), self.cues.sheet.rows.len());
        sheet.append(more);
        self.write(session, sheet, |row| row >= old, shell, None);
    }

    /// Then it shows the shell in bloom.
    pub(super) fn add(&mut self, session: &mut Session, name: &str, [time, x]: [f64; 2], shell: Option<Node>) {
        let mut one = Sheet { rows: vec![Row::default()], ..Sheet::default() };
        [("time", &*written(time)), ("shell", name), ("x", &written(x.round()))]
            .iter()
            .for_each(|(column, text)| one.set(0, column, text));
        self.append(session, &one, shell);
        if !session.is_playing {
            let timeline = session.timeline();
            session.frame = (1 + ((time + 1.2) * timeline.fps) as i32).clamp(timeline.frames.0, timeline.frames.1);
        }
    }

    pub(super) fn add_now(&mut self, session: &mut Session, name: &str, shell: Option<Node>) {
        self.add(session, name, [self.snapped(self.now(session), 0.5), 0.0], shell);
    }

    /// The earliest lands on the current frame.
    pub(super) fn paste(&mut self, session: &mut Session, mut sheet: Sheet) {
        let times = Vec::from_iter(sheet.rows.iter().map(|row| seconds_in(sheet.cell(row, "time"))));
        let Some(first) = times.iter().flatten().copied().reduce(f64::min) else { return };
        let shift = self.snapped(self.now(session), 0.5) - first;
        for (row, time) in times.into_iter().enumerate() {
            time.inspect(|time| sheet.set(row, "time", &written(time + shift)));
        }
        self.append(session, &sheet, None);
    }

    /// Moves the selection by seconds and metres, or a copy of it.
    pub(super) fn shift(&mut self, session: &mut Session, [seconds, metres]: [f64; 2], copies: bool) {
        let moved =
            |cue: &Cue| vec![("time", written(cue.time + seconds)), ("x", written(f64::from(cue.place.x) + metres))];
        if !copies {
            return self.change(session, None, |_, cue| moved(cue));
        }
        let mut copy = self.selected();
        for row in 0..copy.rows.len() {
            copy.cue(&copy.rows[row]).iter().flat_map(moved).for_each(|(column, text)| copy.set(row, column, &text));
        }
        self.append(session, &copy, None);
    }

    pub(super) fn delete(&mut self, session: &mut Session) {
        let mut sheet = self.cues.sheet.clone();
        let kept = sheet.rows.into_iter().enumerate().filter(|(row, _)| !self.selection.contains(row));
        sheet.rows = kept.map(|(_, row)| row).collect();
        self.write(session, sheet, |_| false, None, None);
    }

    /// Evenly along the shore, in order of time. `direction` is 1 for left to right.
    pub(super) fn spread(&mut self, session: &mut Session, direction: f64) {
        let chosen = self.chosen();
        let (reach, gaps) =
            (chosen.iter().map(|own| own.1.place.x.abs()).fold(USUAL_REACH, f32::max), chosen.len().max(2) - 1);
        let x_of = |rank: usize| direction * f64::from(reach) * (2.0 * rank as f64 / gaps as f64 - 1.0);
        self.change(session, None, |rank, _| vec![("x", written(x_of(rank).round()))]);
    }

    /// One on each beat, from the first one's.
    pub(super) fn put_on_beats(&mut self, session: &mut Session) {
        let (music, Some((_, first))) = (self.music.clone(), self.chosen().into_iter().next()) else { return };
        let beats = &music.beats[music.beats.partition_point(|beat| *beat < first.time - SAME_BEAT)..];
        self.change(session, None, |rank, _| Vec::from_iter(beats.get(rank).map(|&beat| ("time", written(beat)))));
    }

    pub(super) fn tap(&mut self, session: &mut Session) {
        let (now, old) = (self.now(session), nodes::tapped(session));
        let others = old
            .split_whitespace()
            .filter_map(|word| word.parse::<f64>().ok())
            .filter(|own| (own - now).abs() > SAME_BEAT);
        let mut times = Vec::from_iter(others.chain([now]));
        times.sort_by(f64::total_cmp);
        session.edit(nodes::tapping(session, &Vec::from_iter(times.into_iter().map(written)).join(" ")));
    }
}
