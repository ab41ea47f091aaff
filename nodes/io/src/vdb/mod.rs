//! OpenVDB files of scalar grids. A grid is a tree with a root, two levels of branches, and leaves.

mod blosc;
mod file;
mod node;
mod tree;
mod values;
mod write;

pub use file::Archive;
use glam::IVec3;
pub use node::node;
pub use write::write;

const MAGIC: i64 = 0x5644_4220;

/// How a grid's values are packed. These are bits.
const ZIP: u32 = 1;
const ONLY_ACTIVE: u32 = 2;
const BLOSC: u32 = 4;

/// What a node's inactive values are. Each list of values starts with one of these codes.
mod inactive {
    pub const BACKGROUND: u8 = 0;
    pub const ONE_GIVEN: u8 = 2;
    /// A mask follows, which is set for the background and clear for its negative.
    pub const EITHER_SIGN: u8 = 3;
    pub const GIVEN_OR_BACKGROUND: u8 = 4;
    pub const TWO_GIVEN: u8 = 5;
    pub const ALL_STORED: u8 = 6;
}

/// One of the two levels of branches. Its slots are leaves or tiles at level 0, and branches or tiles at level 1.
#[derive(Clone, Copy)]
struct Level(usize);

impl Level {
    const TOP: Self = Self(1);

    fn slot_side(self) -> i32 {
        senrin_space::voxels::TILE_SIDES[self.0]
    }

    fn side(self) -> i32 {
        senrin_space::voxels::TILE_SIDES[self.0 + 1]
    }

    fn below(self) -> Option<Self> {
        self.0.checked_sub(1).map(Self)
    }

    /// The lowest voxel of each slot, in the file's order.
    fn slots(self, origin: IVec3) -> impl ExactSizeIterator<Item = IVec3> + Clone {
        let (step, across) = (self.slot_side(), self.side() / self.slot_side());
        (0..across.pow(3))
            .map(move |slot| origin + step * IVec3::new(slot / across / across, slot / across % across, slot % across))
    }
}
