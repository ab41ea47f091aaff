//! Each format is read back by a decoder that shares no code with Senrin's use of its encoder.

use std::fs::File;
use std::io::BufReader;
use std::process::Command;

use glam::Vec4;
use senrin_core::{Image, Value};
use senrin_io::Animation;

use crate::support::*;

/// A red column that moves over grey.
fn frame(index: usize) -> Value {
    let grey = Vec4::new(LINEAR_128, LINEAR_128, LINEAR_128, 1.0);
    Image::from_fn(33, 17, |x, _| if x / 8 == index { Vec4::new(1.0, 0.0, 0.0, 1.0) } else { grey }).into()
}

fn written(folder: &Folder, name: &str) -> std::path::PathBuf {
    let mut animation = Animation::create(&folder.path(name), 1..=3, 24.0).unwrap();
    (0..3).for_each(|index| animation.push(&frame(index)).unwrap());
    animation.finish().unwrap();
    folder.path(name)
}

/// `pixel` gives the sRGB of the middle of each column in a frame.
#[track_caller]
fn assert_column_moves(tolerance: u8, pixel: impl Fn(usize, usize) -> [u8; 3]) {
    for (index, column) in (0..3).flat_map(|index| (0..4).map(move |column| (index, column))) {
        let (found, wanted) = (pixel(index, 8 * column + 4), if index == column { [255, 0, 0] } else { [128; 3] });
        assert!((0..3).all(|i| found[i].abs_diff(wanted[i]) <= tolerance), "{found:?} in {column} of frame {index}");
    }
}

#[test]
fn a_gif_loops_and_keeps_time() {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(File::open(written(&Folder::new(), "花火.GIF")).unwrap()).unwrap();
    let (mut row, mut rows, mut delays) = ([[0; 3]; 33], Vec::new(), Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (shown, new) in row.iter_mut().zip(frame.buffer.as_chunks::<4>().0).filter(|(_, new)| new[3] > 0) {
            *shown = [new[0], new[1], new[2]];
        }
        rows.push(row);
        delays.push(frame.delay);
    }
    assert_eq!((delays, decoder.repeat()), (vec![4, 4, 5], gif::Repeat::Infinite));
    assert_column_moves(3, |index, x| rows[index][x]);
}

#[test]
fn an_apng_has_every_frame_exactly() {
    let mut reader =
        png::Decoder::new(BufReader::new(File::open(written(&Folder::new(), "a.apng")).unwrap())).read_info().unwrap();
    assert_eq!(reader.info().animation_control.map(|control| (control.num_frames, control.num_plays)), Some((3, 0)));
    let mut frames = [[0; 33 * 17 * 3]; 3];
    frames.iter_mut().for_each(|frame| assert_eq!(reader.next_frame(frame).unwrap().width, 33));
    let timing = reader.info().frame_control.unwrap();
    assert_eq!(timing.delay_den, 24 * timing.delay_num);
    assert_column_moves(1, |index, x| frames[index].as_chunks().0[x]);
}

#[test]
#[ignore = "needs ffmpeg"]
fn an_mp4_plays_back_in_its_colours() {
    let folder = Folder::new();
    let file = written(&folder, "-a $b:c.mp4");
    let played =
        Command::new("ffmpeg").arg("-i").arg(file).args("-f rawvideo -pix_fmt rgb24 -".split(' ')).output().unwrap();
    assert!(String::from_utf8_lossy(&played.stderr).contains("24 fps"));
    assert_eq!(played.stdout.len(), 3 * 34 * 18 * 3);
    assert_column_moves(8, |index, x| played.stdout.as_chunks().0[(index * 18 + 8) * 34 + x]);
}

#[test]
fn an_animation_that_stops_early_leaves_the_old_file() {
    let folder = Folder::new();
    let path = folder.put("a.gif", "old");
    let mut animation = Animation::create(&path, 1..=3, 24.0).unwrap();
    animation.push(&frame(0)).unwrap();
    let other_size = animation.push(&Image::from_fn(2, 2, |_, _| Vec4::ONE).into()).unwrap_err();
    assert!(other_size.to_string().contains("2 by 2 pixels, and the first was 33 by 17"));
    assert!(animation.finish().unwrap_err().to_string().contains("1 of its 3 frames"));
    assert_eq!((std::fs::read(path).unwrap(), folder.names()), (b"old".to_vec(), vec!["a.gif".to_owned()]));
}
