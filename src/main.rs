fn main() -> std::process::ExitCode {
    llk::cli::run()
}
