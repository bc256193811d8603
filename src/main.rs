// Prose is many small, short-lived strings, on which the system's allocator spent a sixth of the server's time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    earshot::cli::main()
}
