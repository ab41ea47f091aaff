//! Nodes that decide what is computed, and for which time.

mod gather_frames;
mod hold_frame;
mod switch;
mod time;
mod time_shift;
mod zones;

pub fn nodes() -> Vec<senrin_core::NodeType> {
    vec![
        switch::node(),
        time::node(),
        time_shift::node(),
        hold_frame::node(),
        gather_frames::node(),
        zones::iteration(),
        zones::time_step(),
        zones::pass(),
    ]
}
