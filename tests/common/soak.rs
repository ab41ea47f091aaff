/// The seeds that `SOAK=FIRST..END` asks a random test to run in place of its usual few.
pub fn seeds() -> Option<std::ops::Range<i32>> {
    let text = std::env::var("SOAK").ok()?;
    let (first, end) = text.split_once("..").expect("SOAK=FIRST..END");
    Some(first.parse().unwrap()..end.parse().unwrap())
}
