//! The field that a formula is typed in. It completes names, and underlines a mistake.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use eframe::egui::text::{CCursor, CCursorRange, LayoutJob};
use eframe::egui::{self, Id, Key, Modifiers, RichText, TextEdit, TextFormat, Ui};
use senrin_core::{Input, Value};

use crate::editor::theme;

static WORDS: LazyLock<Vec<String>> = LazyLock::new(senrin_geometry::formula_words);
const USUAL_ATTRIBUTES: [&str; 7] = ["position", "normal", "id", "color", "radius", "velocity", "brightness"];
const MOST_OFFERED: usize = 8;

/// What evaluation knows of the node that the inspector shows.
#[derive(Clone, Default)]
pub struct Hints {
    pub attributes: Vec<String>,
    pub error: Option<String>,
}

impl Hints {
    /// For the fields of this frame.
    pub fn offer(self, ui: &Ui) {
        ui.data_mut(|data| data.insert_temp(Id::NULL, Arc::new(self)));
    }
}

/// The names on offer in the last frame, for the letters at `typed`.
#[derive(Clone, Default)]
struct Offer {
    words: Vec<String>,
    typed: Range<usize>,
    cursor: usize,
}

/// What is wrong with a formula, whatever is wired to it.
pub fn mistake(ui: &Ui, input: &Input, text: &str) -> Option<String> {
    let (check, id) = (input.syntax?, Id::new(("mistake", &input.help)));
    let known = ui.data(|data| data.get_temp::<(String, Option<String>)>(id)).filter(|known| known.0 == text);
    let known = known.unwrap_or_else(|| (text.to_owned(), check(text).err().map(|error| error.to_string())));
    ui.data_mut(|data| data.insert_temp(id, known.clone()));
    known.1
}

pub fn edit(ui: &mut Ui, input: &Input, old: &str, id: Id, label: Id) -> Option<Value> {
    let hints = ui.data(|data| data.get_temp::<Arc<Hints>>(Id::NULL)).unwrap_or_default();
    let mut offer = ui.data_mut(|data| data.remove_temp::<Offer>(id)).unwrap_or_default();
    let mut text = old.to_owned();
    let is_completed = offer.chosen(ui, id).is_some_and(|word| complete(ui, id, &mut text, offer.typed.clone(), &word));

    let error = mistake(ui, input, &text).or(hints.error.clone());
    let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width: f32| {
        let mut job = marked(ui, text.as_str(), error.as_deref());
        job.wrap.max_width = width;
        ui.painter().layout_job(job)
    };
    let field = TextEdit::multiline(&mut text).id(id).font(egui::TextStyle::Monospace).desired_rows(2);
    let shown = field.lock_focus(!offer.words.is_empty()).layouter(&mut layouter).desired_width(f32::INFINITY).show(ui);
    let response = shown.response.response.labelled_by(label);
    if is_completed {
        response.request_focus();
    }

    let cursor = shown.cursor_range.and_then(|range| range.single()).filter(|_| response.has_focus() && !is_completed);
    let end = cursor.map(|cursor| text.char_indices().nth(cursor.index.into()).map_or(text.len(), |letter| letter.0));
    let offer = match end {
        Some(end) if response.changed() => Offer::at(&text, end, &hints),
        // A press on the list takes the keyboard from the field before it is a click.
        _ if end == Some(offer.typed.end)
            || ui.input(|input| input.pointer.any_down()) && !is_completed && end.is_none() =>
        {
            offer
        }
        _ => Offer::default(),
    };
    ui.data_mut(|data| data.insert_temp(id, offer));
    ui.data_mut(|data| data.insert_temp(id, response.rect));
    if response.changed() {
        ui.ctx().request_repaint();
    }
    (text != old).then(|| text.as_str().into())
}

fn complete(ui: &Ui, id: Id, text: &mut String, typed: Range<usize>, word: &str) -> bool {
    let Some(before) = text.get(..typed.start).filter(|_| text.get(typed.clone()).is_some()) else { return false };
    let cursor = CCursor::new(before.chars().count() + word.chars().count());
    text.replace_range(typed, word);
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::one(cursor)));
    state.store(ui.ctx(), id);
    true
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

impl Offer {
    fn at(text: &str, end: usize, hints: &Hints) -> Self {
        let before = text[..end].trim_end_matches(is_in_name);
        let (typed, is_attribute) = (&text[before.len()..end], before.ends_with('@'));
        let mut words: Vec<String> = match is_attribute {
            true => hints.attributes.iter().cloned().chain(USUAL_ATTRIBUTES.map(String::from)).collect(),
            // One letter is most likely a variable, and what follows a dot is an axis.
            false if typed.len() < 2 || before.ends_with('.') => Vec::new(),
            false => WORDS.clone(),
        };
        let is_whole = words.iter().any(|word| word == typed);
        words.retain(|word| word.starts_with(typed) && !is_whole);
        words.sort();
        words.dedup();
        words.truncate(MOST_OFFERED);
        Self { words, typed: before.len()..end, cursor: 0 }
    }

    /// Shows the list under the field. It takes its keys before the field can.
    fn chosen(&mut self, ui: &Ui, id: Id) -> Option<String> {
        let field = ui.data(|data| data.get_temp::<egui::Rect>(id)).filter(|_| !self.words.is_empty())?;
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let step = isize::from(pressed(Key::ArrowDown)) - isize::from(pressed(Key::ArrowUp));
        self.cursor = self.cursor.saturating_add_signed(step).min(self.words.len() - 1);
        let mut chosen = (pressed(Key::Tab) || pressed(Key::Enter)).then_some(self.cursor);
        let area = egui::Area::new(id.with("words")).order(egui::Order::Foreground).fade_in(false);
        area.fixed_pos(field.left_bottom()).show(ui.ctx(), |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for (index, word) in self.words.iter().enumerate() {
                    let row = egui::Button::selectable(index == self.cursor, RichText::new(word).monospace());
                    if ui.add_sized([180.0, theme::ROW_HEIGHT], row.right_text("")).clicked() {
                        chosen = Some(index);
                    }
                }
            });
        });
        chosen.map(|index| self.words[index].clone())
    }
}

/// The bytes of the word that an error is about, by its line and column or by the attribute that it names.
fn place_of(error: &str, text: &str) -> Option<Range<usize>> {
    let number_after = |word: &str| error.split_once(word)?.1.split([',', ':']).next()?.parse::<usize>().ok();
    let start = match number_after("column ") {
        Some(column) => {
            let lines_before = number_after("line ").unwrap_or(1).saturating_sub(1);
            let line: usize = text.split_inclusive('\n').take(lines_before).map(str::len).sum();
            let letters = text[line..].char_indices().take(column);
            line + letters.last()?.0
        }
        None => text.find(&format!("@{}", error.split_once("attribute `")?.1.split('`').next()?))?,
    };
    let mut rest = text[start..].chars();
    let is_word = rest.next().is_some_and(|first| is_in_name(first) || first == '@');
    Some(start..text.len() - rest.as_str().trim_start_matches(|letter| is_word && is_in_name(letter)).len())
}

fn marked(ui: &Ui, text: &str, error: Option<&str>) -> LayoutJob {
    let plain = TextFormat::simple(egui::TextStyle::Monospace.resolve(ui.style()), theme::TEXT);
    let wrong = TextFormat { color: theme::ERROR, underline: (1.5, theme::ERROR).into(), ..plain.clone() };
    let place = error.and_then(|error| place_of(error, text)).unwrap_or(0..0);
    let mut job = LayoutJob::default();
    job.append(&text[..place.start], 0.0, plain.clone());
    job.append(&text[place.clone()], 0.0, wrong);
    job.append(&text[place.end..], 0.0, plain);
    job
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_word_that_a_real_error_is_about_is_found() {
        let library = crate::Library::standard();
        let check = library.node_type("expression").unwrap().inputs[0].syntax.unwrap();
        for (text, word) in [("1 + sinn(a)", "sinn"), ("a +\n  2 * positon.x", "positon"), ("2 * é", "é")] {
            let place = place_of(&check(text).unwrap_err().to_string(), text);
            assert_eq!(place.map(|place| &text[place]), Some(word));
        }
        assert_eq!(place_of("attribute `heat`: the geometry does not have it", "2 * @heat"), Some(4..9));
    }
}
