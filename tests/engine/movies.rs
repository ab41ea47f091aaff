//! MP4, with a stand-in round ffmpeg that lacks an encoder or cuts its file short.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::command_line::Folder;
use crate::support::*;

const RUN: &str = "run firework_animated --set stars=50 --frames 10-15 --size 64x48 -o a.mp4";

/// `script` may call the real one as `real`. Returns the exit status and what was said.
fn run_with_ffmpeg(folder: &Folder, script: &str) -> (Option<i32>, String) {
    let text = format!("#!/bin/bash\nreal() {{ PATH=${{PATH#*:}} ffmpeg \"$@\"; }}\n{script}\n");
    let program = write(&folder.0, "in/bin/ffmpeg", text);
    fs::set_permissions(&program, PermissionsExt::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", program.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let done = folder.command(RUN).env("PATH", path).output().unwrap();
    (done.status.code(), String::from_utf8(done.stderr).unwrap())
}

#[test]
fn an_ffmpeg_with_no_encoder_for_h264_is_found_out_first() {
    let folder = Folder::new();
    let (status, said) = run_with_ffmpeg(&folder, "echo ' V....D mpeg4 MPEG-4 part 2, unlike libx264'");
    assert_eq!((status, folder.written().len()), (Some(1), 0));
    assert_says(said, &["cannot encode H.264", "install one with libx264"]);
}

#[test]
#[ignore = "needs ffmpeg"]
fn another_encoder_stands_in_with_a_warning() {
    let script = r#"[[ $* == *-encoders* ]] && exec echo ' V....D libopenh264 OpenH264'
        [[ $* == *libx264* || $* == *-crf* ]] && exit 1
        real "${@/libopenh264/libx264}""#;
    let (status, said) = run_with_ffmpeg(&Folder::new(), script);
    assert_eq!(status, Some(0), "{said}");
    assert_says(said, &["warning", "libopenh264 is used"]);
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_movie_has_its_colour_tags_and_is_not_replaced_by_one_that_is_cut_short() {
    let folder = Folder::new();
    folder.run(0, RUN);
    let probe = "-v error -show_entries stream=color_space,color_transfer,color_primaries -of csv=p=0 a.mp4";
    let tags = Command::new("ffprobe").args(probe.split(' ')).current_dir(&folder.0).output().unwrap().stdout;
    assert_eq!(String::from_utf8(tags).unwrap().trim(), "bt709,iec61966-2-1,bt709");

    let good = folder.read("a.mp4");
    for size in ["-1", "48", "0"] {
        let script = format!(r#"real "$@"; [[ ${{@: -1}} == *.mp4 ]] && truncate -s {size} "${{@: -1}}"; true"#);
        let (status, said) = run_with_ffmpeg(&folder, &script);
        assert_says(said, &["a broken movie"]);
        assert!(status == Some(1) && folder.read("a.mp4") == good && folder.written() == ["a.mp4"]);
    }
}
