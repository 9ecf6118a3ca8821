//! Where a new project finds carom's crates.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use toml::{Table, Value};

#[derive(Debug, PartialEq)]
pub enum Source {
    /// The whole path of a checkout.
    Checkout(String),
    Git {
        url: String,
        commit: Option<String>,
    },
}

impl Source {
    /// A git URL, or else the path of a checkout.
    pub fn at(place: &Path) -> Result<Self> {
        let shown = place.display();
        let whole = std::path::absolute(place).with_context(|| format!("--carom {shown}"))?;
        let not_text = || format!("{shown}: Cargo.toml can hold only a path that is UTF-8");
        let text = place.to_str().with_context(not_text)?;
        if is_checkout(&whole) {
            return Ok(Self::Checkout(
                whole.to_str().with_context(not_text)?.to_owned(),
            ));
        }
        if !text.contains("://") {
            bail!(
                "{shown}: not a checkout of carom, as it has no game/Cargo.toml, nor a git URL \
                 that Cargo takes, which starts like `https://`, `ssh://` or `file://`"
            );
        }
        let url = text.to_owned();
        Ok(Self::Git { url, commit: None })
    }

    /// The commit that `cargo install --git` built, or else the checkout that was built in.
    pub fn of_this_program() -> Result<Self> {
        if let Some(source) = read_install_record()
            .as_deref()
            .and_then(Self::installed_from_git)
        {
            return Ok(source);
        }
        let package = Path::new(env!("CARGO_MANIFEST_DIR"));
        let checkout = package.parent().unwrap_or(package);
        ensure!(
            is_checkout(checkout),
            "carom's crates are not in {}, where this program was built; say where they are with \
             --carom PATH_OR_GIT_URL",
            checkout.display()
        );
        Self::at(checkout)
    }

    /// Cargo's record has a key such as `carom-sim 0.1.0 (git+URL?branch=main#COMMIT)`.
    fn installed_from_git(record: &str) -> Option<Self> {
        let record: Table = record.parse().ok()?;
        let mut packages = record.get("v1")?.as_table()?.keys();
        let package = packages.find_map(|key| key.strip_prefix("carom-sim "))?;
        let origin = package.split_once(" (git+")?.1.strip_suffix(')')?;
        let (address, commit) = origin.rsplit_once('#')?;
        Some(Self::Git {
            url: address.split('?').next()?.to_owned(),
            commit: Some(commit.to_owned()),
        })
    }

    /// The keys of a dependency on the crate in `folder` of the repository, as TOML.
    pub fn dependency(&self, folder: &str) -> String {
        let quoted = |text: &str| Value::from(text);
        match self {
            Self::Checkout(root) => {
                let path: PathBuf = Path::new(root).join(folder).components().collect();
                format!("path = {}", quoted(&path.to_string_lossy()))
            }
            Self::Git { url, commit: None } => format!("git = {}", quoted(url)),
            Self::Git {
                url,
                commit: Some(commit),
            } => {
                format!("git = {}, rev = {}", quoted(url), quoted(commit))
            }
        }
    }
}

fn is_checkout(folder: &Path) -> bool {
    folder.join("game/Cargo.toml").is_file()
}

/// `cargo install` keeps it beside the folder of programs.
fn read_install_record() -> Option<String> {
    let program = env::current_exe().ok()?;
    fs::read_to_string(program.parent()?.parent()?.join(".crates.toml")).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn installed(origin: &str) -> Option<String> {
        let record = format!(
            "[v1]\n\"other 1.0.0 (git+file:///other#99)\" = [\"other\"]\n\
             \"carom-sim 0.1.0 ({origin})\" = [\"carom\"]\n"
        );
        Source::installed_from_git(&record).map(|source| source.dependency("game"))
    }

    #[test]
    fn an_install_from_git_gives_its_url_and_its_very_commit() {
        let expected = r#"git = "file:///a%20(b)", rev = "0abc""#;
        for origin in [
            "git+file:///a%20(b)#0abc",
            "git+file:///a%20(b)?branch=x#0abc",
        ] {
            assert_eq!(installed(origin).as_deref(), Some(expected));
        }
        assert_eq!(installed("path+file:///carom/sim-app"), None);
    }
}
