//! Numbers as they are typed into any field. What cannot be read is never dropped without a word.

use std::sync::LazyLock;

use eframe::egui::emath::Numeric;
use eframe::egui::{Context, DragValue, Id};
use senrin_core::Input;

use crate::Library;
use crate::document::typed;

/// For its arithmetic.
static LIBRARY: LazyLock<Library> = LazyLock::new(Library::standard);
const COMPLAINT: &str = "complaint";
const LAST_READ: &str = "last number read";

pub fn complain(ctx: &Context, text: &str, cause: impl std::fmt::Display) {
    ctx.data_mut(|data| data.insert_temp(Id::new(COMPLAINT), format!("“{}”: {cause}", text.trim())));
}

/// Call after the panels.
pub fn take_complaint(ctx: &Context) -> Option<String> {
    ctx.data_mut(|data| data.remove_temp(Id::new(COMPLAINT)))
}

/// Then an Enter in this frame was the number's, and not its dialog's.
pub fn has_just_read(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp(Id::new(LAST_READ))) == Some(ctx.cumulative_pass_nr())
}

/// In the port's unit. A number outside its limits is returned all the same, for the field to bring in.
pub fn read(ctx: &Context, text: &str, input: &Input) -> Option<f64> {
    let pass = ctx.cumulative_pass_nr();
    ctx.data_mut(|data| data.insert_temp(Id::new(LAST_READ), pass));
    let number = typed::number(text, input, &LIBRARY).inspect_err(|error| complain(ctx, text, error)).ok()?;
    input.check_limits(number).err().inspect(|error| complain(ctx, text, error));
    Some(number)
}

pub fn read_plain(ctx: &Context, text: &str) -> Option<f64> {
    read(ctx, text, &Input::float("", 0.0, ""))
}

/// A field for a number that is no port's.
pub fn number<'a>(ctx: &Context, value: &'a mut impl Numeric) -> DragValue<'a> {
    let ctx = ctx.clone();
    DragValue::new(value).update_while_editing(false).custom_parser(move |text| read_plain(&ctx, text))
}
