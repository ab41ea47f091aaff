use senrin::node::Image;

use crate::command_line::Folder;
use crate::support::*;

const SMALL: &str = "wedge firework --set stars=40 --set samples=8 --size 64x48";

fn picture(folder: &Folder, name: &str) -> Image {
    let nodes = format!(r#""read": (kind: "read_image", ports: {{"file": File({:?})}}),"#, folder.0.path().join(name));
    get(&document(&nodes), "read.image", 1.0)
}

#[test]
fn each_tile_is_the_picture_that_its_values_give_in_its_place_over_a_label() {
    let folder = Folder::new();
    folder.run(0, &format!("{SMALL} --vary scatter --vary seed=1..3:3 -o w.png"));
    folder.run(
        0,
        "run firework --set stars=40 --set samples=8 --size 64x48 --set scatter=random --set seed=2 -o one.png",
    );
    assert!(folder.read("w_tiles/005_scatter-random_seed-2.0001.png") == folder.read("one.png"));

    let (sheet, one) = (picture(&folder, "w.png"), picture(&folder, "one.png"));
    let row = sheet.height() / 2;
    assert_eq!(sheet.width(), 3 * 64);
    assert!((0..48).all(|y| (0..64).all(|x| sheet.pixel(64 + x, row + y) == one.pixel(x, y))));
    assert!((48..row).any(|y| (0..64).any(|x| sheet.pixel(x, y).x > 0.1)));
}

#[test]
fn tasks_that_run_apart_make_the_same_sheet() {
    let (folder, wedge) = (Folder::new(), format!("{SMALL} --vary wind=0,0,0;9,0,0 --frames 1-2"));
    folder.run(0, &format!("{wedge} -o whole.apng"));
    folder.run(0, &format!("{wedge} -o parts.apng --only 2"));
    assert_says(folder.run(0, &format!("{wedge} -o parts.apng --sheet-only")).1, &["001_wind", "is missing"]);
    folder.run(0, &format!("{wedge} -o parts.apng --skip-existing"));
    assert!(folder.read("whole.apng") == folder.read("parts.apng"));
}

#[test]
fn a_variant_that_fails_leaves_a_blank_and_the_rest_go_on() {
    let folder = Folder::new();
    write(&folder.0, "in/cut.ply", "ply\n");
    let errors = folder.run(1, &format!("{SMALL} --vary mesh=in/cut.ply,in/t.obj -o w.png")).1;
    assert_says(errors, &["with mesh = cut.ply", "node `mesh`"]);
    assert_eq!(picture(&folder, "w.png").width(), 2 * 64);
}

#[test]
fn a_wedge_that_changes_nothing_says_so() {
    let folder = Folder::new();
    let errors = |values: &str| folder.run(0, &format!("{SMALL} --vary {values} -o w.png")).1;
    assert_says(errors("shape=1,1.0"), &["warning", "the same picture"]);
    assert!(!errors("shape=0,1").contains("the same picture"));
}

#[test]
fn mistakes_are_refused_before_anything_is_rendered() {
    let folder = Folder::new();
    for (status, arguments, cause) in [
        (1, "--vary stras=1,2 -o w.png", "did you mean `stars`"),
        (1, "--vary shape=0..2 -o w.png", "above the maximum"),
        (2, "--vary shape=0..1:1 -o w.png", "number of steps"),
        (2, "--vary shape=0..1:100 --vary drag=0..1:100 -o w.png", "10000 variants"),
        (2, "--vary shape --vary shape -o w.png", "varied twice"),
        (2, "--vary wind=0,0,1,0,0,2 -o w.png", "put ; between"),
        (2, "--vary mesh -o w.png", "give its values"),
        (2, "--vary shape -o w.ply", "cannot hold a picture"),
        (2, "--vary shape --frames 1-3 -o w.png", "holds one frame"),
        (2, "--vary shape --only 6 -o w.png", "from 1 to 5"),
        (1, "--vary shape --sheet-only -o w.png", "render them first"),
    ] {
        assert_says(folder.run(status, &format!("{SMALL} {arguments}")).1, &[cause]);
    }
    assert!(folder.written().is_empty());
}
