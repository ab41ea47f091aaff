fn main() -> std::process::ExitCode {
    senrin::cli::main()
}
