#[global_allocator]
static ALLOCATOR: senrin::cli::Allocator = senrin::cli::Allocator;

fn main() -> std::process::ExitCode {
    senrin::cli::main()
}
