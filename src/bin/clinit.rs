//! The `clinit` command.

#[global_allocator]
static ALLOCATOR: clinit::Allocator = clinit::Allocator;

fn main() -> std::process::ExitCode {
    clinit::main()
}
