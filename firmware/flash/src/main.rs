//! The one command that builds the demos and flashes a board.

fn main() -> std::process::ExitCode {
    carom_flash::flash_demos()
}
