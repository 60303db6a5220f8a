//! The one cache, which keeps what was built from one command to the next.
//!
//! ```text
//!   KIND-HASH/              an entry, which one process uses at a time
//!   KIND-HASH.knight-lock   locked during that use; its date is that of the last use
//! ```
//!
//! The system releases a lock when its process ends, however that happens.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{self, Path, PathBuf};
use std::sync::Once;
use std::time::SystemTime;
use std::{env, io};

use etcetera::BaseStrategy;
use fs4::fs_std::FileExt;
use same_file::Handle;
use walkdir::WalkDir;

use crate::PackError;

/// Past either limit, the entries that have been unused for longest are deleted.
const MAX_BYTES: u64 = 2 << 30;
const MAX_ENTRIES: usize = 64;

/// A folder is deleted only if it has a lock file, so other files in the cache's folder are safe.
const LOCK_EXTENSION: &str = "knight-lock";

/// [`Entry::fill_once`] writes this file last. It lists the other files, so that the loss of one
/// shows.
const FINISHED: &str = "finished";

/// Trimming looks at every file, so a command does it only once.
static TRIMMING: Once = Once::new();

/// A folder in the cache. No other process uses or deletes it until this is dropped.
#[derive(Debug)]
pub(crate) struct Entry {
    folder: PathBuf,
    lock: Handle,
}

impl Entry {
    /// The entry of this `kind` for `key`, which must hold all that its contents depend on. This
    /// waits while the entry is in use, even by the same thread.
    pub(crate) fn lock(kind: &str, key: impl Hash) -> Result<Self, PackError> {
        let unusable = |place: &str| {
            PackError::io(format!("use {place} as the cache (KNIGHT_CACHE names another folder)"))
        };
        let root = root().map_err(unusable("the home folder"))?;
        TRIMMING.call_once(|| trim(&root));
        Self::lock_folder(&root.join(format!("{kind}-{}", digest(key))))
            .map_err(unusable(&root.to_string_lossy()))
    }

    fn lock_folder(folder: &Path) -> io::Result<Self> {
        loop {
            fs::create_dir_all(folder.parent().unwrap_or(folder))?;
            let file = open_lock(folder)?;
            file.lock_exclusive()?;
            if let Some(entry) = Self::unless_deleted(folder, file) {
                entry.lock.as_file().set_modified(SystemTime::now())?;
                return fs::create_dir_all(folder).map(|()| entry);
            }
        }
    }

    /// Returns `None` if the lock file was deleted while we waited for it. Another process could
    /// then make a new one and lock that, so our lock would not protect the folder.
    fn unless_deleted(folder: &Path, locked: File) -> Option<Self> {
        let lock = Handle::from_file(locked).ok()?;
        let present = Handle::from_path(folder.with_extension(LOCK_EXTENSION)).ok()?;
        (lock == present).then(|| Self { folder: folder.to_owned(), lock })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.folder
    }

    /// Has `fill` make the contents in an empty folder, unless they are all there from an earlier
    /// call.
    pub(crate) fn fill_once(
        &self,
        fill: impl FnOnce(&Path) -> Result<(), PackError>,
    ) -> Result<(), PackError> {
        let is_whole = |list: String| list.lines().all(|file| Path::new(file).exists());
        if !fs::read_to_string(self.folder.join(FINISHED)).is_ok_and(is_whole) {
            (fs::remove_dir_all(&self.folder).and_then(|()| fs::create_dir(&self.folder)))
                .map_err(PackError::io(format!("empty {}", self.folder.display())))?;
            fill(&self.folder)?;
            let files = WalkDir::new(&self.folder).into_iter().flatten();
            let list: Vec<_> = files.map(|file| file.path().display().to_string()).collect();
            self.write(FINISHED, list.join("\n"))?;
        }
        Ok(())
    }

    /// Calls [`write_if_changed`] for a file within the entry, and returns its path.
    pub(crate) fn write(
        &self,
        name: impl AsRef<Path>,
        contents: impl AsRef<[u8]>,
    ) -> Result<PathBuf, PackError> {
        let path = self.folder.join(name);
        write_if_changed(&path, contents.as_ref()).map(|()| path)
    }

    /// The lock file, to be the stdin of a tool that writes to the entry. On Unix the entry then stays
    /// locked until that tool exits, even if we are killed.
    pub(crate) fn shared_lock(&self) -> Result<File, PackError> {
        self.lock.as_file().try_clone().map_err(PackError::io("share the cache's lock"))
    }
}

/// A file that has these contents already keeps its date, so that Cargo does not build it again.
pub(crate) fn write_if_changed(path: &Path, contents: &[u8]) -> Result<(), PackError> {
    if fs::read(path).is_ok_and(|present| present == contents) {
        return Ok(());
    }
    (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| fs::write(path, contents))
        .map_err(PackError::io(format!("write {}", path.display())))
}

/// Sixteen hexadecimal digits that stand for `key`.
pub(crate) fn digest(key: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    key.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

fn root() -> io::Result<PathBuf> {
    if let Some(folder) = env::var_os("KNIGHT_CACHE").filter(|folder| !folder.is_empty()) {
        return path::absolute(folder);
    }
    Ok(etcetera::choose_base_strategy().map_err(io::Error::other)?.cache_dir().join("knight"))
}

fn open_lock(folder: &Path) -> io::Result<File> {
    let path = folder.with_extension(LOCK_EXTENSION);
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

/// Keeps the newest entries that fit the limits together, and always the very newest and those in
/// use. What cannot be deleted now is tried again by the next command.
fn trim(root: &Path) {
    let files = fs::read_dir(root).into_iter().flatten().flatten().map(|file| file.path());
    let mut locks: Vec<_> =
        files.filter(|file| file.extension().is_some_and(|it| it == LOCK_EXTENSION)).collect();
    locks.sort_by_cached_key(|lock| Reverse(lock.metadata().and_then(|it| it.modified()).ok()));
    let mut kept_bytes = 0;
    for (newer, lock) in locks.iter().enumerate() {
        let folder = lock.with_extension("");
        let files = WalkDir::new(&folder).into_iter().flatten();
        let bytes: u64 = files.flat_map(|file| file.metadata()).map(|file| file.len()).sum();
        if kept_bytes + bytes <= MAX_BYTES && newer < MAX_ENTRIES {
            kept_bytes += bytes;
        } else if newer > 0
            && let Ok(file) = open_lock(&folder)
            && file.try_lock_exclusive().unwrap_or(false)
            && let Some(_entry) = Entry::unless_deleted(&folder, file)
            && (fs::remove_dir_all(&folder).is_ok() || !folder.exists())
        {
            let _ = fs::remove_file(lock);
        }
    }
}
