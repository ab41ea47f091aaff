//! The `senrin` program, with `twist` among its nodes.

#[global_allocator]
static ALLOCATOR: senrin::Allocator = senrin::Allocator;

fn main() -> std::process::ExitCode {
    senrin::command_line(senrin::Library::standard().with_usual_folders().with(own_node::twist()))
}
