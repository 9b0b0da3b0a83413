fn main() -> std::process::ExitCode {
    #[cfg(feature = "window")]
    let open_window = foothold::app::open_window;
    #[cfg(not(feature = "window"))]
    let open_window = |_| Err("this build has no window; name a command, or see --help".into());
    foothold::cli::run(open_window)
}
