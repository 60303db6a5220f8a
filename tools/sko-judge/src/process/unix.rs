//! An entry's socket and pipes on Unix, where one `poll` waits for all three.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, FromRawFd, OwnedFd};
use std::os::unix::fs::FileTypeExt;
use std::os::unix::net::UnixListener;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::Errno;
use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process_group, setrlimit};
use sko_lib_shim::internal::{Message, Order, Socket};
use tempfile::TempDir;

/// What a pipe holds, unless it was made larger.
const PIPE_BYTES: usize = 1 << 16;

/// A message is written in one piece, so the rest of one that has begun takes no longer than this.
const REST_OF_MESSAGE: Duration = Duration::from_secs(1);

#[derive(Default)]
enum Connection {
    /// The folder holds the socket's file, and lets no other user in.
    Awaited {
        listener: UnixListener,
        _folder: TempDir,
    },
    Open(Socket),
    #[default]
    Closed,
}

#[derive(Default)]
pub struct Channels {
    connection: Connection,
    /// Stdout and stderr, until they end.
    pipes: [Option<File>; 2],
    buffer: Vec<u8>,
}

impl Channels {
    /// Gives the address for the entry to call.
    pub fn listen(&mut self) -> io::Result<OsString> {
        let bind = |parent| {
            let private = std::os::unix::fs::PermissionsExt::from_mode(0o700);
            let folder = tempfile::Builder::new()
                .prefix("knight-")
                .permissions(private)
                .tempdir_in(parent)?;
            let path = folder.path().join("judge");
            io::Result::Ok((UnixListener::bind(&path)?, folder, path))
        };
        // A socket's path has room for only about 100 bytes.
        let (listener, folder, path) =
            bind(std::env::temp_dir()).or_else(|_| bind("/tmp".into()))?;
        self.connection = Connection::Awaited { listener, _folder: folder };
        Ok(path.into())
    }

    /// Starts a command with piped output, in a process group of its own.
    pub fn spawn(&mut self, command: &mut Command) -> io::Result<Child> {
        let mut child = command.process_group(0).spawn()?;
        let pipes =
            [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)];
        self.pipes = pipes.map(|pipe| pipe.map(File::from));
        self.buffer = vec![0; PIPE_BYTES];
        Ok(child)
    }

    pub fn send(&self, order: Order) {
        if let Connection::Open(socket) = &self.connection {
            let _ = order.send(socket);
        }
    }

    /// Whether the pipes have ended, as they do just before the process has.
    pub fn are_closing(&self) -> bool {
        self.pipes.iter().all(Option::is_none)
    }

    /// Waits until anything happens, hands on the output, and gives a message if one came.
    pub fn poll(
        &mut self,
        timeout: Duration,
        mut stdout: impl FnMut(&[u8]),
        mut stderr: impl FnMut(&[u8]),
    ) -> io::Result<Option<Message>> {
        let [has_call, has_stdout, has_stderr] = self.readiness(timeout)?;
        if has_stdout {
            stdout(self.read_pipe(0)?);
        }
        if has_stderr {
            stderr(self.read_pipe(1)?);
        }
        match &self.connection {
            Connection::Awaited { listener, .. } if has_call => {
                let (socket, _) = listener.accept()?;
                socket.set_read_timeout(Some(REST_OF_MESSAGE))?;
                self.connection = Connection::Open(socket);
            }
            Connection::Open(socket) if has_call => match Message::receive(socket) {
                Ok(message) => return Ok(Some(message)),
                Err(_) => self.connection = Connection::Closed,
            },
            _ => {}
        }
        Ok(None)
    }

    /// Hands on the last output of a process that has ended. One read empties a pipe.
    pub fn drain(
        &mut self,
        stdout: impl FnMut(&[u8]),
        stderr: impl FnMut(&[u8]),
    ) -> io::Result<()> {
        self.poll(Duration::ZERO, stdout, stderr).map(drop)
    }

    /// The socket is looked at first, so output that came before a message is never missed.
    fn readiness(&self, timeout: Duration) -> io::Result<[bool; 3]> {
        let socket = match &self.connection {
            Connection::Awaited { listener, .. } => Some(listener.as_fd()),
            Connection::Open(socket) => Some(socket.as_fd()),
            Connection::Closed => None,
        };
        let [stdout, stderr] = self.pipes.each_ref().map(|pipe| pipe.as_ref().map(File::as_fd));
        let all = [socket, stdout, stderr];
        let mut open: Vec<_> =
            all.iter().flatten().map(|fd| PollFd::new(fd, PollFlags::IN)).collect();
        let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
        while let Err(error) = rustix::event::poll(&mut open, Some(&timeout)) {
            if error != Errno::INTR {
                return Err(error.into());
            }
        }
        let mut is_ready = open.iter().map(|fd| !fd.revents().is_empty());
        Ok(all.map(|fd| fd.is_some() && is_ready.next() == Some(true)))
    }

    fn read_pipe(&mut self, index: usize) -> io::Result<&[u8]> {
        let count = self.pipes[index].as_mut().map_or(Ok(0), |pipe| pipe.read(&mut self.buffer))?;
        if count == 0 {
            self.pipes[index] = None;
        }
        Ok(&self.buffer[..count])
    }
}

/// Ends the child's whole process group, which holds its copies and whatever it started.
pub fn kill_all(child: &mut Child) {
    let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    let _ = child.kill();
    let _ = child.wait();
}

/// A status as `waitpid` gives it.
pub fn exit_status(raw: i32) -> ExitStatus {
    ExitStatus::from_raw(raw)
}

/// Lets the stack of each process that is started from now on take `bytes`, as far as the hard limit
/// allows. Gives the limit that then holds, if there is one.
pub fn raise_stack(bytes: u64) -> Option<u64> {
    let Rlimit { current, maximum } = getrlimit(Resource::Stack);
    let raised = current?.max(bytes.min(maximum.unwrap_or(bytes)));
    let is_set = setrlimit(Resource::Stack, Rlimit { current: Some(raised), maximum }).is_ok();
    if is_set { Some(raised) } else { current }
}

/// The socket that the parent of this process left open for it, as the descriptor `number`.
#[expect(unsafe_code, reason = "an inherited descriptor is only a number")]
pub fn socket_from_parent(number: u16) -> io::Result<Socket> {
    let is_socket = std::fs::metadata(format!("/dev/fd/{number}"))?.file_type().is_socket();
    if !is_socket || number <= 2 {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    // SAFETY: it is open, and this process has opened no socket itself, so nothing else owns it.
    Ok(unsafe { Socket::from_raw_fd(number.into()) })
}
