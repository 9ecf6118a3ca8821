//! Noticing that a scene file has been saved.

use std::path::Path;

use anyhow::Result;
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use winit::event_loop::EventLoopProxy;

/// The file has been written to, or replaced.
pub struct Saved;

/// Tells `window` of each save, for as long as the result is kept.
pub fn watch(file: &Path, window: EventLoopProxy<Saved>) -> Result<RecommendedWatcher> {
    let file = file.canonicalize()?;
    // Many editors save by putting a new file in the old one's place, so its folder is watched.
    let folder = file.parent().unwrap_or(&file).to_owned();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        if event.is_ok_and(|event| is_save(event.kind) && event.paths.contains(&file)) {
            // It fails only once the window has closed.
            let _ = window.send_event(Saved);
        }
    })?;
    watcher.watch(&folder, RecursiveMode::NonRecursive)?;
    Ok(watcher)
}

/// Reading the file is an event too, and may change its metadata.
fn is_save(kind: EventKind) -> bool {
    !matches!(kind, EventKind::Modify(ModifyKind::Metadata(_)))
        && (kind.is_create() || kind.is_modify())
}
