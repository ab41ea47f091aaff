//! Prints a release's `defaults.txt`. Its argument is the format that the release writes.

fn main() {
    let format = std::env::args().nth(1).and_then(|text| text.parse().ok()).expect("a format, such as 1");
    println!("{}", senrin_released::defaults_in_format(format).join("\n"));
}
