//! Standard output, or a file that is replaced all at once.

use std::fs::{self, File, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::command::signals::{self, Hold};
use crate::command::status::Fatal;

/// Where results go. A file that is neither committed nor set aside keeps its old content.
pub struct Output {
    name: String,
    target: Target,
}

enum Target {
    Stdout,
    /// A device or a pipe, which cannot be replaced.
    Direct(File),
    Staged(Staged),
}

/// A temporary file beside the one that it will replace. Dropping it removes it.
struct Staged {
    file: NamedTempFile,
    destination: PathBuf,
    _hold: Hold,
}

impl Output {
    /// Standard output if there is no path, or it is `-`.
    pub fn open(path: Option<&Path>) -> Result<Self, Fatal> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            return Ok(Self { name: "standard output".into(), target: Target::Stdout });
        };
        let name = path.display().to_string();
        let target = Target::open(path).map_err(|error| failure(&name, &error))?;
        Ok(Self { name, target })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.target, Target::Stdout) && io::stdout().is_terminal()
    }

    /// Writes at once, with no buffer.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match &mut self.target {
            Target::Stdout => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Target::Direct(file) => file.write_all(bytes),
            Target::Staged(Staged { file, .. }) => file.as_file_mut().write_all(bytes),
        }
    }

    /// Waits until what was written is on the disk, so that a [`commit`](Self::commit) has little left to fail.
    pub fn sync(&self) -> Result<(), Fatal> {
        match &self.target {
            // Only old content is worth the wait.
            Target::Staged(Staged { file, destination, .. }) if destination.exists() => {
                file.as_file().sync_data().map_err(|error| failure(&self.name, &error))
            }
            _ => Ok(()),
        }
    }

    /// Puts what was written in its place.
    pub fn commit(self) -> Result<(), Fatal> {
        self.sync()?;
        let Target::Staged(Staged { file, destination, _hold }) = self.target else { return Ok(()) };
        file.persist(destination).map(drop).map_err(|failed| failure(&self.name, &failed.error))
    }

    /// Keeps what was written as `NAME.partial`, or `NAME.2.partial` and so on, if the output is a file.
    pub fn set_aside(self) -> Result<Option<PathBuf>, Fatal> {
        let Target::Staged(Staged { mut file, destination, _hold }) = self.target else { return Ok(None) };
        let name = short_name(&destination).map_err(|error| failure(&self.name, &error))?;
        let (mut aside, mut number) = (destination.with_file_name(format!("{name}.partial")), 1);
        while let Err(failed) = file.persist_noclobber(&aside) {
            if failed.error.kind() != io::ErrorKind::AlreadyExists {
                return Err(failure(&self.name, &failed.error));
            }
            number += 1;
            (file, aside) = (failed.file, destination.with_file_name(format!("{name}.{number}.partial")));
        }
        Ok(Some(aside))
    }
}

impl Target {
    fn open(path: &Path) -> io::Result<Self> {
        // Opening shows whether the file may be written, which renaming over it would not.
        let old = match OpenOptions::new().append(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() || is_descriptor(path) => return Ok(Self::Direct(file)),
            Ok(file) => Some(file.metadata()?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let destination = if path.is_symlink() { follow(path)? } else { path.to_owned() };
        let (prefix, _hold) = (format!(".{}.", short_name(&destination)?), signals::hold());
        // Created as any other file is, it gets the usual permissions.
        let file = tempfile::Builder::new()
            .prefix(&prefix)
            .suffix(".tmp")
            .make_in(destination.with_file_name("."), |path| File::create_new(path))?;
        if let Some(old) = old {
            // Not every file system has permissions.
            let _ = file.as_file().set_permissions(old.permissions());
        }
        Ok(Self::Staged(Staged { file, destination, _hold }))
    }
}

/// Whether the path stands for a file that the caller holds open.
pub fn is_descriptor(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|prefix| path.starts_with(prefix))
}

/// The file that a link leads to, which need not exist yet.
fn follow(link: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(link).or_else(|_| Ok(link.with_file_name(fs::read_link(link)?)))
}

/// The file's name, with room for an ending although it may be as long as the file system allows.
fn short_name(path: &Path) -> io::Result<String> {
    let name = path.file_name().ok_or(io::ErrorKind::IsADirectory)?.to_string_lossy();
    Ok(name.char_indices().take_while(|&(at, _)| at < 200).map(|(_, symbol)| symbol).collect())
}

pub fn failure(name: &str, error: &io::Error) -> Fatal {
    format!("cannot write {name}: {error}").into()
}
