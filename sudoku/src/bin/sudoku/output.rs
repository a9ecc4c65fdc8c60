//! Standard output, or a file that is replaced all at once.

use std::fs::{self, File, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use crate::status::Fatal;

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

/// A temporary file beside the one that it will replace.
struct Staged {
    file: File,
    temporary: Temporary,
    destination: PathBuf,
}

/// Removes the file, unless it has been renamed.
struct Temporary(PathBuf);

impl Drop for Temporary {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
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
            Target::Direct(file) | Target::Staged(Staged { file, .. }) => file.write_all(bytes),
        }
    }

    /// Puts what was written in its place.
    pub fn commit(self) -> Result<(), Fatal> {
        let Target::Staged(Staged { file, temporary, destination }) = self.target else { return Ok(()) };
        // Only old content is worth the wait for the disk.
        let synced = if destination.exists() { file.sync_data() } else { Ok(()) };
        drop(file);
        synced
            .and_then(|()| fs::rename(&temporary.0, destination))
            .map_err(|error| failure(&self.name, &error))
    }

    /// Keeps what was written under a new name beside the file, if the output is one.
    pub fn set_aside(self) -> Result<Option<PathBuf>, Fatal> {
        let Target::Staged(Staged { file, temporary, destination }) = self.target else { return Ok(None) };
        drop(file);
        let moved = create_beside(&destination, "", "partial").and_then(|(_, aside)| {
            fs::rename(&temporary.0, &aside)?;
            Ok(Some(aside))
        });
        moved.map_err(|error| failure(&self.name, &error))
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
        let (file, temporary) = create_beside(&destination, ".", "tmp")?;
        let temporary = Temporary(temporary);
        if let Some(old) = old {
            // Not every file system has permissions.
            let _ = file.set_permissions(old.permissions());
        }
        Ok(Self::Staged(Staged { file, temporary, destination }))
    }
}

/// Whether the path stands for a file that the caller holds open.
fn is_descriptor(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|prefix| path.starts_with(prefix))
}

/// The file that a link leads to, which need not exist yet.
fn follow(link: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(link).or_else(|_| Ok(link.with_file_name(fs::read_link(link)?)))
}

/// Creates `NAME.suffix`, or `NAME.2.suffix` and so on: it never takes an existing file.
fn create_beside(path: &Path, prefix: &str, suffix: &str) -> io::Result<(File, PathBuf)> {
    let name = path.file_name().ok_or(io::ErrorKind::IsADirectory)?.to_string_lossy();
    // A name may be as long as the file system allows.
    let name: String =
        name.char_indices().take_while(|&(at, _)| at < 200).map(|(_, symbol)| symbol).collect();
    let mut attempt = 1;
    loop {
        let number = if attempt == 1 { String::new() } else { format!(".{attempt}") };
        let candidate = path.with_file_name(format!("{prefix}{name}{number}.{suffix}"));
        match File::create_new(&candidate) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
            created => return created.map(|file| (file, candidate)),
        }
    }
}

pub fn failure(name: &str, error: &io::Error) -> Fatal {
    format!("cannot write {name}: {error}").into()
}
