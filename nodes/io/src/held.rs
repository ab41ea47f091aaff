use senrin_core::Context;

/// The nearest frame that a cache has.
pub fn held(ctx: &Context<'_>, frame: f64, first: i32, last: i32) -> f64 {
    let held = frame.clamp(first.into(), last.into());
    if held != frame {
        ctx.warn(format!(
            "a frame, or an edit's keyframe, is outside the cache, which has {first} to {last}; frame {held} stands in"
        ));
    }
    held
}
