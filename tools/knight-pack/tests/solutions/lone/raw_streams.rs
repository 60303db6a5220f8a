//! Takes all of stdin by one read, and uses the streams by their numbers.

use std::fs::File;
use std::io::{self, Read, Write};

#[cfg(unix)]
fn streams() -> (File, File) {
    use std::os::unix::io::{AsRawFd, FromRawFd};
    // SAFETY: both are open, and nothing else closes them.
    unsafe { (File::from_raw_fd(0), File::from_raw_fd(io::stdout().as_raw_fd())) }
}

fn main() {
    let (mut input, mut output) = streams();
    let mut bytes = vec![0; 1 << 20];
    let first = io::stdin().read(&mut bytes[..100_000]).unwrap();
    let second = input.read(&mut bytes[first..]).unwrap();
    writeln!(output, "{first} {second} {}", cfg!(target_os = "linux")).unwrap();
    output.write_all(&bytes[..first + second]).unwrap();
    drop(output);
    println!("This is lost, since stdout is closed.");
}
