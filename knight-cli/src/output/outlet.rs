//! What the name after `-o` stands for.
//!
//! Only an ordinary file is replaced. If we replaced a file that the shell holds open for us, the
//! shell would go on writing to the old file, which has no name any more, and that text would be lost.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf, is_separator};

use anyhow::Result;
use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

/// How many symbolic links in a row are followed. Linux has the same limit.
const MAX_LINKS: usize = 40;

pub enum Outlet {
    Stdout,
    /// A copy of a descriptor that the command inherited. It shares the shell's place in the file.
    Open(File),
    /// A device, a named pipe, or another process's descriptor.
    InPlace(PathBuf),
    /// An ordinary file, or a name that is still free, with all symbolic links followed.
    Replaced(PathBuf),
}

impl Outlet {
    pub fn of(path: &Path) -> io::Result<Self> {
        // A link itself must not be replaced, whether or not a file is at its end yet.
        let mut path = path.to_owned();
        for _ in 0..MAX_LINKS {
            if let Some(descriptor) = Self::descriptor(&path)? {
                return Ok(descriptor);
            }
            let Ok(next) = fs::read_link(&path) else { return Self::file(path) };
            path.pop();
            path.push(next);
        }
        Err(io::Error::other("too many levels of symbolic links"))
    }

    /// Runs `print`. An ordinary file is replaced in one step, and only if `print` succeeds.
    pub fn write(self, print: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        match self {
            Self::Stdout => print(&mut io::stdout().lock()),
            Self::Open(mut file) => print(&mut file),
            Self::InPlace(path) => print(&mut File::options().append(true).open(path)?),
            Self::Replaced(path) => {
                let mut file = AtomicWriteFile::open(path)?;
                print(&mut file)?;
                Ok(file.commit()?)
            }
        }
    }

    fn file(path: PathBuf) -> io::Result<Self> {
        match fs::metadata(&path) {
            Ok(metadata) if metadata.is_file() => {}
            // Opening a named pipe waits for its reader, so that is left until there is an answer.
            Ok(metadata) if !metadata.is_dir() => return Ok(Self::InPlace(path)),
            Ok(_) => return Err(ErrorKind::IsADirectory.into()),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            Err(_) if path.to_string_lossy().ends_with(is_separator) => {
                return Err(ErrorKind::IsADirectory.into());
            }
            Err(_) => return fs::metadata(folder_of(&path)).map(|_| Self::Replaced(path)),
        }
        // Replacing a file needs no right to write to it, so ask for that right as the shell would.
        let file = Handle::from_file(File::options().write(true).open(&path)?)?;
        Ok(match (Handle::stdout(), Handle::stderr()) {
            (Ok(stdout), _) if stdout == file => Self::Stdout,
            (_, Ok(stderr)) if stderr == file => Self::Open(stderr.as_file().try_clone()?),
            _ => Self::Replaced(path),
        })
    }

    /// The outlet, if `path` is `/dev/fd/N` or `/proc/PID/fd/N` by any name.
    ///
    /// Linux shows these as links, but their text is only a description, such as `t (deleted)`.
    #[cfg(unix)]
    fn descriptor(path: &Path) -> io::Result<Option<Self>> {
        use std::os::fd::{BorrowedFd, RawFd};

        let number = path.file_name().and_then(|name| name.to_str()?.parse::<RawFd>().ok());
        let (Some(number), Ok(folder)) = (number, folder_of(path).canonicalize()) else {
            return Ok(None);
        };
        let own_process = Path::new("/proc/self").canonicalize();
        let is_own =
            folder.starts_with("/dev") || own_process.is_ok_and(|own| folder.starts_with(own));
        if folder != Path::new("/dev/fd")
            && !(folder.starts_with("/proc") && folder.ends_with("fd"))
        {
            return Ok(None);
        }
        fs::metadata(path)?;
        Ok(Some(match number {
            1 if is_own => Self::Stdout,
            _ if is_own => {
                #[allow(
                    unsafe_code,
                    reason = "std has no safe way to name an inherited descriptor"
                )]
                // SAFETY: the system has just listed the descriptor as open, and no other thread of
                // the command closes one.
                let inherited = unsafe { BorrowedFd::borrow_raw(number) };
                Self::Open(inherited.try_clone_to_owned()?.into())
            }
            _ => Self::InPlace(path.to_owned()),
        }))
    }

    #[cfg(not(unix))]
    #[allow(clippy::unnecessary_wraps, reason = "it has the signature of its Unix twin")]
    fn descriptor(_: &Path) -> io::Result<Option<Self>> {
        Ok(None)
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}
