//! The solver's working memory, which is reused from one position and one call to the next.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

use super::probabilities::Memo;
use super::rounds::Settled;
use super::{Knowledge, LayoutCounter, Supposition};
use crate::Result;
use crate::game::{Cell, Frame, Visible, VisiblePlanes};

/// A thread keeps this many sets of tools between calls, for itself and for its helpers.
const MOST_KEPT: usize = 8;

/// Tools are not kept once they have had more cells than this, or counted with more items. That holds
/// a set to a few megabytes, and work that needs more takes far longer than allocating does.
const MOST_KEPT_ITEMS: usize = 1 << 15;

thread_local! {
    #[allow(clippy::vec_box, reason = "the tools are large, and are moved in and out at every call")]
    static KEPT: RefCell<Vec<Box<Tools>>> = RefCell::default();
}

/// No answer depends on what was in these before.
#[derive(Default)]
pub struct Tools {
    pub(super) visible: VisiblePlanes,
    pub(super) settled: Settled,
    pub(super) knowledge: Knowledge,
    pub counter: LayoutCounter,
    pub(super) supposition: Supposition,
    pub(super) memo: Memo,
    most_cells: usize,
}

impl Tools {
    /// Loads the planes of a frame, with nothing settled yet.
    #[inline]
    pub(super) fn look(&mut self, position: Visible, frame: Frame) -> Result<()> {
        self.most_cells = self.most_cells.max(frame.shape.cells());
        self.visible.load(position, frame)?;
        self.settled.start(&self.visible)
    }

    /// Loads what the rounds have left into the knowledge, as [`Knowledge::load_frontier`] does.
    pub(super) fn load_frontier(&mut self, total: usize, clicked: &[Cell]) -> Result<()> {
        self.settled.find_frontier(&self.visible);
        self.knowledge.load_frontier(&self.visible, &self.settled, total, clicked)
    }

    /// Loads a whole position, and settles all that one or two numbers at a time decide.
    pub(super) fn deduce(&mut self, position: Visible, clicked: &[Cell]) -> Result<()> {
        self.look(position, Frame::whole(position.shape))?;
        self.settled.settle(&self.visible);
        self.load_frontier(position.total, clicked)?;
        self.knowledge.deduce()
    }

    fn is_worth_keeping(&self) -> bool {
        let items = [self.most_cells, self.counter.capacity(), self.supposition.capacity()];
        items.into_iter().all(|items| items <= MOST_KEPT_ITEMS)
    }
}

/// [`Tools`] that an earlier call on this thread has left, or else new ones.
pub struct Scratch(Option<Box<Tools>>);

impl Default for Scratch {
    fn default() -> Self {
        let kept = KEPT.try_with(|kept| kept.borrow_mut().pop());
        Self(Some(kept.ok().flatten().unwrap_or_default()))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let tools = self.0.take().filter(|tools| tools.is_worth_keeping());
        // A thread that is exiting has nowhere to keep them.
        let _ = KEPT.try_with(|kept| {
            let mut kept = kept.borrow_mut();
            if kept.len() < MOST_KEPT {
                kept.extend(tools);
            }
        });
    }
}

impl Deref for Scratch {
    type Target = Tools;

    #[inline(always)]
    fn deref(&self) -> &Tools {
        self.0.as_ref().expect("the tools go only when this is dropped")
    }
}

impl DerefMut for Scratch {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Tools {
        self.0.as_mut().expect("the tools go only when this is dropped")
    }
}
