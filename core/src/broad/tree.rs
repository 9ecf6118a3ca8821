//! A tree of boxes over the obstacles, so that a ball is tested only against those near it.
//!
//! The tree is a plain slice: its root is the middle node, and the two halves are its subtrees.

use core::ops::Range;

use crate::geometry::Bounds;

/// A box in a tree, around an obstacle, a few segments of a chain or a part of a body.
#[derive(Clone, Copy)]
pub struct Node {
    pub(crate) bounds: Bounds,
    subtree: Bounds,
    pub(crate) slot: u16,
    pieces: [u16; 2],
}

impl Node {
    pub(crate) fn new(slot: usize, pieces: Range<usize>, bounds: Bounds) -> Self {
        Self {
            bounds,
            subtree: bounds,
            slot: slot as u16,
            pieces: [pieces.start as u16, pieces.end as u16],
        }
    }

    /// What tells it from every other: its slot, and its first piece.
    pub(crate) fn name(&self) -> [u16; 2] {
        [self.slot, self.pieces[0]]
    }

    pub(crate) fn pieces(&self) -> Range<usize> {
        self.pieces[0].into()..self.pieces[1].into()
    }
}

/// Puts neighbours in the same subtree, by halving along the longer side again and again.
pub(crate) fn arrange(nodes: &mut [Node]) {
    if nodes.len() < 2 {
        return;
    }
    let spread = Bounds::of(nodes.iter().map(|node| node.bounds.centre()));
    let size = spread.high - spread.low;
    let place = |node: &Node| {
        let centre = node.bounds.centre();
        if size.x > size.y { centre.x } else { centre.y }
    };
    // No two nodes compare equal, so the result does not depend on the library's method.
    let (before, _, after) = nodes.select_nth_unstable_by(nodes.len() / 2, |a, b| {
        place(a).total_cmp(&place(b)).then(a.name().cmp(&b.name()))
    });
    arrange(before);
    arrange(after);
}

/// Works out each subtree's box from its nodes', and returns the whole tree's.
pub(crate) fn refit(nodes: &mut [Node]) -> Bounds {
    let (before, rest) = nodes.split_at_mut(nodes.len() / 2);
    let Some((root, after)) = rest.split_first_mut() else {
        return Bounds::EMPTY;
    };
    root.subtree = root.bounds.union(refit(before)).union(refit(after));
    root.subtree
}

/// Calls `visit` with each node whose box overlaps `area`.
#[inline(never)]
pub(crate) fn search(mut nodes: &[Node], area: &Bounds, visit: &mut dyn FnMut(&Node)) {
    // The later halves that are still to be searched. Each is at most half of the one before.
    let (area, mut waiting) = (
        *area,
        heapless::Vec::<&[Node], { u16::BITS as usize }>::new(),
    );
    loop {
        while let (before, [root, after @ ..]) = nodes.split_at(nodes.len() / 2)
            && root.subtree.overlaps(&area)
        {
            if root.bounds.overlaps(&area) {
                visit(root);
            }
            if !after.is_empty() {
                let _ = waiting.push(after);
            }
            nodes = before;
        }
        let Some(after) = waiting.pop() else { return };
        nodes = after;
    }
}

/// Whether any node whose box overlaps `area` `matches`.
pub(crate) fn any(nodes: &[Node], area: &Bounds, matches: &dyn Fn(&Node) -> bool) -> bool {
    let (before, [root, after @ ..]) = nodes.split_at(nodes.len() / 2) else {
        return false;
    };
    root.subtree.overlaps(area)
        && ((root.bounds.overlaps(area) && matches(root))
            || any(before, area, matches)
            || any(after, area, matches))
}
