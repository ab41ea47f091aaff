//! A grid's tree: its shape from the root down, and then the values of each leaf.

use glam::IVec3;
use senrin_core::{Progress, Result, bail, memory};
use senrin_space::voxels::{FARTHEST, LEAF_LEN, Voxels, block_of};

use super::Level;
use super::values::{Bytes, Packing, damaged};

pub struct Reader<'a, 'b> {
    pub rest: Bytes<'a>,
    pub packing: Packing,
    pub progress: Progress<'b>,
}

impl Reader<'_, '_> {
    /// Fills in the background, the tiles and the leaves.
    pub fn read(&mut self, voxels: &mut Voxels) -> Result<()> {
        let _buffers = self.rest.u32()?;
        voxels.background = self.packing.width.read(&mut self.rest)?;
        let (tiles, branches) = (self.rest.u32()?, self.rest.u32()?);
        for _ in 0..tiles {
            let (origin, value, [_is_active]) =
                (self.origin()?, self.packing.width.read(&mut self.rest)?, self.rest.array()?);
            voxels.tiles[2].extend((value != voxels.background).then_some((origin, value)));
        }
        let mut leaves = Vec::new();
        for _ in 0..branches {
            let origin = self.origin()?;
            self.branch(Level::TOP, origin, voxels, &mut leaves)?;
        }
        memory::ensure((leaves.len() * LEAF_LEN) as u64, 5, "voxels")?;
        for (done, origin) in leaves.iter().enumerate() {
            self.progress.report(done, leaves.len())?;
            let active = self.rest.mask(LEAF_LEN)?;
            let values = self.packing.values(&mut self.rest, active, voxels.background)?;
            voxels.leaves.insert(*origin, values.try_into().expect("a value for each bit"));
        }
        Ok(())
    }

    fn origin(&mut self) -> Result<IVec3> {
        let origin = IVec3::new(self.rest.u32()? as i32, self.rest.u32()? as i32, self.rest.u32()? as i32);
        if origin.to_array().iter().any(|part| !(-FARTHEST..FARTHEST).contains(part)) {
            bail!("it has voxels that are over {FARTHEST} from the origin");
        }
        if block_of(origin, Level::TOP.side()) != origin {
            return Err(damaged("a branch is out of place"));
        }
        Ok(origin)
    }

    fn branch(&mut self, level: Level, origin: IVec3, voxels: &mut Voxels, leaves: &mut Vec<IVec3>) -> Result<()> {
        self.progress.check()?;
        let slots = level.slots(origin);
        let (children, active) = (self.rest.mask(slots.len())?, self.rest.mask(slots.len())?);
        let values = self.packing.values(&mut self.rest, active, voxels.background)?;
        memory::ensure(voxels.tiles[level.0].len() as u64, 48, "tiles")?;
        for (index, slot) in slots.enumerate() {
            match (children.has(index), level.below()) {
                (true, Some(below)) => self.branch(below, slot, voxels, leaves)?,
                (true, None) => {
                    let _repeated_before_its_values = self.rest.mask(LEAF_LEN)?;
                    leaves.push(slot);
                }
                (false, _) if values[index] != voxels.background => {
                    _ = voxels.tiles[level.0].insert(slot, values[index])
                }
                (false, _) => {}
            }
        }
        Ok(())
    }
}
