fn main() -> std::process::ExitCode {
    foothold::cli::run()
}
