#[global_allocator]
static ALLOCATOR: senrin::Allocator = senrin::Allocator;

fn main() -> std::process::ExitCode {
    senrin::cli::main()
}
