use senrin_core::random::Random;
use senrin_core::{Context, Family, Field, Input, NodeType, Output, PortType, Result, Value, names};

use crate::ports;

#[derive(Clone, Copy)]
enum Style {
    Flicker,
    Glitter,
    Strobe,
}

const STYLES: &[(&str, Style)] = &[("flicker", Style::Flicker), ("glitter", Style::Glitter), ("strobe", Style::Strobe)];

pub fn node() -> NodeType {
    let help = "Makes stars twinkle, each with its own timing. Wire it to the `brightness` of `burn`. On average, \
                the result equals `mean`.";
    let style = "`flicker` wavers, `glitter` flashes at random, and `strobe` blinks to a steady beat.";
    let rate = Input::float("rate", 8.0, "How many times per second the brightness changes.")
        .unit("1/s")
        .range(0.0, 1e4)
        .slider(0.0, 40.0);
    let duty = Input::float("duty", 0.2, "The share of the time that a flash is on.").range(0.01, 1.0).field();
    let mean = Input::float("mean", 1.0, "The average brightness over time.").range(0.0, 1e12).slider(0.0, 10.0);
    NodeType::new("twinkle", Family::Firework, help, compute)
        .input(Input::choice("style", STYLES, style))
        .input(mean.field())
        .input(rate.field())
        .input(duty.only_when("style", ["glitter", "strobe"]))
        .input(ports::share("amount", 1.0, "The share of the light that twinkles. The rest is steady."))
        .input(Input::seed())
        .output(
            Output::new(
                "brightness",
                PortType::Float,
                "The twinkling brightness. It varies with each trail's `id` and each point's time `t`.",
            )
            .field(),
        )
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (style, random) = (ctx.choice("style", STYLES)?, Random::new("twinkle", ctx.get("seed")?));
    let level = move |id: i32, time: f32, rate: f32, duty: f32| {
        let mut own = random.of(id.into());
        let beats = f64::from(time) * f64::from(rate * (1.0 + 0.15 * own.signed())) + f64::from(own.unit());
        let (beat, within) = (beats.floor() as i64, (beats - beats.floor()) as f32);
        let flash = |is_on: bool| if is_on { 1.0 / duty.clamp(0.01, 1.0) } else { 0.0 };
        match style {
            Style::Flicker => {
                2.0 * (own.of(beat).unit() * (1.0 - within) + own.of(beat.wrapping_add(1)).unit() * within)
            }
            Style::Glitter => flash(own.of(beat).unit() < duty),
            Style::Strobe => flash(within < duty),
        }
    };
    let time = Field::attribute_or(names::TIME, 0f32);
    let level = Field::map4(&Field::id(), &time, &ctx.get("rate")?, &ctx.get("duty")?, level)?;
    let scaled = |level: f32, amount: f32, mean: f32| mean * (1.0 + (level - 1.0) * amount.clamp(0.0, 1.0));
    Ok(vec![Field::map3(&level, &ctx.get("amount")?, &ctx.get("mean")?, scaled)?.into()])
}
