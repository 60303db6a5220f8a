//! Replaces a file in one step, so that a failure or a kill leaves the old one as it was.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

/// `AtomicWriteFile` passes through the name `.NAME.XXXXXX`, which must fit in 255 bytes.
const LONGEST_NAME: usize = 255 - "..XXXXXX".len();

pub fn replace(
    path: &Path,
    print: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if path.file_name().is_none_or(|name| name.len() <= LONGEST_NAME) {
        let mut file = AtomicWriteFile::open(path)?;
        print(&mut file)?;
        return file.commit();
    }
    // A longer name is given only once the file is whole under a short one.
    let short = path.with_file_name(format!(".knight-{:016x}", fastrand::u64(..)));
    let mut file = AtomicWriteFile::open(&short)?;
    if let Ok(old) = fs::metadata(path) {
        keep_access(&old, file.as_file())?;
    }
    print(&mut file)?;
    file.commit()?;
    fs::rename(&short, path).inspect_err(|_| drop(fs::remove_file(&short)))
}

/// Gives `file` the old one's permissions, and its owner where that is allowed.
fn keep_access(old: &Metadata, file: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(file, Some(old.uid()), Some(old.gid()));
    }
    file.set_permissions(old.permissions())
}
