//! The `cubecade` program.

fn main() -> std::process::ExitCode {
    cubecade::cli::main()
}
