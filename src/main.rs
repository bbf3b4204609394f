//! The `cubecade` program.

fn main() -> std::process::ExitCode {
    cubecade::cli::main(cubecade::games::GAMES)
}
