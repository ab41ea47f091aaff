//! The system's sound output, as stereo floats.

pub const RATE: u32 = 48_000;
/// How long a sample waits to be heard, in seconds.
pub const LATENCY: f64 = 0.04;

/// It plays for as long as this is kept.
pub type Device = Box<dyn std::any::Any>;

/// Through PulseAudio, or PipeWire in its place.
#[cfg(target_os = "linux")]
pub fn open(mut fill: impl FnMut(&mut [f32]) + Send + 'static) -> Result<Device, String> {
    use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
    use pulseaudio::{AsPlaybackSource, Client, protocol};

    let bytes = |seconds: f64| (seconds * f64::from(RATE)) as u32 * 8;
    let settings = protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec { format: protocol::SampleFormat::Float32Le, channels: 2, sample_rate: RATE },
        channel_map: protocol::ChannelMap::stereo(),
        cvolume: Some(protocol::ChannelVolume::norm(2)),
        sink_name: Some(protocol::DEFAULT_SINK.to_owned()),
        buffer_attr: BufferAttr { target_length: bytes(LATENCY), ..BufferAttr::default() },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        ..Default::default()
    };
    let source = move |bytes: &mut [u8]| {
        let mut samples = vec![0.0; bytes.len() / 4];
        fill(&mut samples);
        bytes.as_chunks_mut().0.iter_mut().zip(samples).for_each(|(bytes, sample)| *bytes = sample.to_le_bytes());
        bytes.len()
    };
    let client = Client::from_env(c"Senrin").map_err(|_| "neither PulseAudio nor PipeWire is running")?;
    let stream = pollster::block_on(client.create_playback_stream(settings, source.as_playback_source()));
    Ok(Box::new((stream.map_err(|error| error.to_string())?, client)))
}

#[cfg(not(target_os = "linux"))]
pub fn open(fill: impl FnMut(&mut [f32]) + Send + 'static) -> Result<Device, String> {
    let channel_sample_count = (0.5 * LATENCY * f64::from(RATE)) as usize;
    let settings =
        tinyaudio::OutputDeviceParameters { sample_rate: RATE as usize, channels_count: 2, channel_sample_count };
    Ok(Box::new(tinyaudio::run_output_device(settings, fill).map_err(|error| error.to_string())?))
}
