pub fn open_window(_: Option<std::path::PathBuf>) -> Result<(), String> {
    Ok(())
}
