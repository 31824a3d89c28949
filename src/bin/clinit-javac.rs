//! The `clinit-javac` command.

#[global_allocator]
static ALLOCATOR: clinit::Allocator = clinit::Allocator;

fn main() -> std::process::ExitCode {
    clinit::javac_main()
}
