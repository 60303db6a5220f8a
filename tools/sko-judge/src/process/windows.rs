//! An entry's socket and pipes on Windows, where nothing waits for both kinds at once. A thread
//! reads each of the three, and they all report to one queue.

use std::ffi::OsString;
use std::io::{self, Read};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use sko_lib_shim::internal::{Message, Order, Socket};

/// The most pieces of output that wait in the queue. After that the entry has to wait.
const QUEUE_LENGTH: usize = 16;

const PIECE_BYTES: usize = 1 << 14;

/// How long a pipe may stay open after the entry has ended, as it does if a child lives on.
const LAST_OUTPUT: Duration = Duration::from_millis(200);

enum Arrival {
    Connected(Socket),
    Said(Message),
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
    PipeEnded,
}

pub struct Channels {
    sender: SyncSender<Arrival>,
    queue: Receiver<Arrival>,
    /// Where a thread still waits for the entry to call.
    awaited_at: Option<SocketAddr>,
    socket: Option<Socket>,
    open_pipes: u32,
}

impl Default for Channels {
    fn default() -> Self {
        let (sender, queue) = mpsc::sync_channel(QUEUE_LENGTH);
        Self { sender, queue, awaited_at: None, socket: None, open_pipes: 0 }
    }
}

impl Channels {
    /// Gives the address for the entry to call.
    pub fn listen(&mut self) -> io::Result<OsString> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let (address, sender) = (listener.local_addr()?, self.sender.clone());
        self.awaited_at = Some(address);
        thread::spawn(move || {
            let (socket, _) = listener.accept().ok()?;
            drop(listener);
            sender.send(Arrival::Connected(socket.try_clone().ok()?)).ok()?;
            while sender.send(Arrival::Said(Message::receive(&socket).ok()?)).is_ok() {}
            Some(())
        });
        Ok(address.port().to_string().into())
    }

    /// Starts a command with piped output.
    pub fn spawn(&mut self, command: &mut Command) -> io::Result<Child> {
        let mut child = command.spawn()?;
        if let (Some(stdout), Some(stderr)) = (child.stdout.take(), child.stderr.take()) {
            self.forward(stdout, Arrival::Stdout);
            self.forward(stderr, Arrival::Stderr);
        }
        Ok(child)
    }

    pub fn send(&self, order: Order) {
        if let Some(socket) = &self.socket {
            let _ = order.send(socket);
        }
    }

    /// Whether the pipes have ended, as they do just before the process has.
    pub fn are_closing(&self) -> bool {
        self.open_pipes == 0
    }

    /// Waits until anything happens, hands on the output, and gives a message if one came.
    #[expect(clippy::unnecessary_wraps, reason = "it can fail on Unix")]
    pub fn poll(
        &mut self,
        timeout: Duration,
        mut stdout: impl FnMut(&[u8]),
        mut stderr: impl FnMut(&[u8]),
    ) -> io::Result<Option<Message>> {
        match self.queue.recv_timeout(timeout) {
            Ok(Arrival::Said(message)) => return Ok(Some(message)),
            Ok(Arrival::Connected(socket)) => (self.socket, self.awaited_at) = (Some(socket), None),
            Ok(Arrival::Stdout(bytes)) => stdout(&bytes),
            Ok(Arrival::Stderr(bytes)) => stderr(&bytes),
            Ok(Arrival::PipeEnded) => self.open_pipes -= 1,
            Err(_) => {}
        }
        Ok(None)
    }

    /// Hands on the last output of a process that has ended. Each game has its own process here,
    /// so output that a message overtook still counts against the right game.
    pub fn drain(
        &mut self,
        mut stdout: impl FnMut(&[u8]),
        mut stderr: impl FnMut(&[u8]),
    ) -> io::Result<()> {
        let started = Instant::now();
        while self.open_pipes > 0 && started.elapsed() < LAST_OUTPUT {
            self.poll(LAST_OUTPUT, &mut stdout, &mut stderr)?;
        }
        Ok(())
    }

    fn forward(&mut self, mut pipe: impl Read + Send + 'static, label: fn(Vec<u8>) -> Arrival) {
        let sender = self.sender.clone();
        self.open_pipes += 1;
        thread::spawn(move || {
            let mut piece = vec![0; PIECE_BYTES];
            while let Ok(count @ 1..) = pipe.read(&mut piece) {
                sender.send(label(piece[..count].to_vec()))?;
            }
            sender.send(Arrival::PipeEnded)
        });
    }
}

impl Drop for Channels {
    /// A call of our own ends the thread that waits for one.
    fn drop(&mut self) {
        if let Some(address) = self.awaited_at {
            let _ = Socket::connect(address);
        }
    }
}

/// Ends the child, and while it still runs, all that it started.
pub fn kill_all(child: &mut Child) {
    if let Ok(None) = child.try_wait() {
        super::census::end_family(child.id(), &[]);
        let _ = child.kill();
        let _ = child.wait();
    }
}

/// The status of a copy. None is ever made here.
pub fn exit_status(raw: i32) -> ExitStatus {
    std::os::windows::process::ExitStatusExt::from_raw(raw as u32)
}

/// A program's stack is fixed when it is linked.
pub fn raise_stack(_bytes: u64) -> Option<u64> {
    None
}

/// Calls the parent of this process, which waits on the loopback port `number`.
pub fn socket_from_parent(number: u16) -> io::Result<Socket> {
    Socket::connect((Ipv4Addr::LOCALHOST, number))
}
