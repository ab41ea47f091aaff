//! Hashes the code that decides what a cached frame holds, so that one program never resumes from another's frames.

use std::path::PathBuf;

fn main() -> std::io::Result<()> {
    let families = std::fs::read_dir("nodes")?.map(|family| Ok(family?.path().join("src")));
    let mut roots = families.collect::<std::io::Result<Vec<PathBuf>>>()?;
    roots.retain(|root| root.is_dir());
    roots.sort();
    roots.extend(["src/document", "src/eval", "Cargo.lock"].map(PathBuf::from));

    let mut hash = blake3::Hasher::new();
    for root in roots {
        println!("cargo::rerun-if-changed={}", root.display());
        for file in walkdir::WalkDir::new(root).sort_by_file_name() {
            let file = file?;
            if file.path().extension().is_some_and(|extension| extension == "rs" || extension == "lock") {
                // Git may give the same source other line endings on Windows.
                let text = std::fs::read_to_string(file.path())?.replace('\r', "");
                hash.update(blake3::hash(text.as_bytes()).as_bytes());
            }
        }
    }
    println!("cargo::rustc-env=SENRIN_SOURCE_HASH={}", hash.finalize());
    Ok(())
}
