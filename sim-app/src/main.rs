//! The `carom` command.

fn main() -> std::process::ExitCode {
    carom_sim::command()
}
