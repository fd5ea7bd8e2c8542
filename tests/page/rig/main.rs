//! What the page's browser tests run against. It prints one line of JSON, and one more for each line that it reads.

#[path = "../../cli"]
mod cli {
    #[allow(dead_code, unused_imports, reason = "the tests of the command line use the rest")]
    pub mod adb_server;
}
mod phone;
mod states;

fn main() {
    let commands = std::io::stdin().lines().map_while(Result::ok);
    match std::env::args().nth(1).as_deref() {
        Some("phone") => phone::serve(commands),
        Some("states") => states::serve(commands),
        _ => panic!("usage: page-rig phone|states"),
    }
}
