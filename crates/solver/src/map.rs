//! A board as sets of cells.

use lasertank::rules::{Board, ClassicBoard, Corner, Direction, Object, Terrain};

use crate::cells::{Cell, Cells};

#[derive(Clone, Copy, Default)]
pub struct Map {
    /// Ground and bridges, under an object or not.
    pub plain: Cells,
    pub water: Cells,
    /// Thin ice too.
    pub ice: Cells,
    /// Without an object.
    pub open: Cells,
    /// Solids and wrecks, on which a beam has no effect.
    pub walls: Cells,
    pub bricks: Cells,
    pub blocks: Cells,
    /// The movable ones.
    pub mirrors: Cells,
    pub crystals: Cells,
    /// Mirrors of both kinds, by their corner.
    pub silver: [Cells; 4],
    /// Anti-tanks, by their facing.
    pub guns: [Cells; 4],
    /// Open cells that an anti-tank sees.
    pub watched: Cells,
}

impl Map {
    /// Takes over one cell. [`Self::update_sight`] must follow.
    pub fn read(&mut self, board: &ClassicBoard, cell: Cell) {
        let (terrain, object) = (board.terrain(cell.pos()), board.object(cell.pos()));
        self.plain
            .set(cell, matches!(terrain, Terrain::Ground | Terrain::Bridge));
        self.water.set(cell, terrain == Terrain::Water);
        self.ice.set(cell, terrain.is_icy());
        self.open.set(cell, object.is_none());
        self.walls.set(
            cell,
            matches!(object, Some(Object::Solid | Object::Wreck(_))),
        );
        self.bricks
            .set(cell, matches!(object, Some(Object::Bricks)));
        self.blocks.set(cell, matches!(object, Some(Object::Block)));
        self.mirrors
            .set(cell, matches!(object, Some(Object::Mirror(_))));
        self.crystals
            .set(cell, matches!(object, Some(Object::Crystal)));
        for (silver, own) in self.silver.iter_mut().zip(Corner::ALL) {
            silver.set(cell, matches!(object, Some(Object::Mirror(corner) | Object::Rotary(corner)) if corner == own));
        }
        for (guns, facing) in self.guns.iter_mut().zip(Direction::ALL) {
            guns.set(cell, object == Some(Object::AntiTank(facing)));
        }
    }

    pub fn update_sight(&mut self) {
        self.watched = self.open
            & Cells::each_way(
                #[inline(always)]
                |facing| self.guns[facing as usize].grown(|seen| seen.shifted(facing) & self.open),
            );
    }

    pub fn all_guns(&self) -> Cells {
        Cells::each_way(|facing| self.guns[facing as usize])
    }

    pub fn movable(&self) -> Cells {
        self.blocks | self.mirrors | self.all_guns()
    }

    /// What a beam goes straight through.
    pub fn clear(&self) -> Cells {
        self.open | self.crystals
    }

    /// The objects, other than walls, on which shots from these cells land first.
    #[inline(always)]
    pub fn targets(&self, from: Cells, heading: Direction) -> Cells {
        let clear = self.clear();
        from.grown(|beam| beam.shifted(heading) & clear)
            .shifted(heading)
            - clear
            - self.walls
    }

    /// The objects that shots from these cells can land on, by the beam's last heading.
    pub fn within_shot(&self, from: Cells) -> [Cells; 4] {
        let (mut leaving, mut hit) = ([from; 4], [Cells::NONE; 4]);
        loop {
            let news = Cells::each_way(
                #[inline(always)]
                |heading| {
                    let news = self
                        .targets(std::mem::take(&mut leaving[heading as usize]), heading)
                        - hit[heading as usize];
                    hit[heading as usize] |= news;
                    for (corner, silver) in Corner::ALL.into_iter().zip(self.silver) {
                        if let Some(turned) = corner.reflect(heading) {
                            leaving[turned as usize] |= news & silver;
                        }
                    }
                    news
                },
            );
            if !news.any() {
                return hit;
            }
        }
    }

    /// Where a shot in that direction lands on the target, nearest first.
    pub fn line_of_fire(
        &self,
        target: Cell,
        heading: Direction,
    ) -> impl Iterator<Item = Cell> + use<> {
        let clear = self.clear();
        target
            .ray(heading.opposite())
            .take_while(move |&cell| clear.contains(cell))
    }

    /// The object on which a shot lands first, unless that is a wall.
    pub fn target(&self, from: Cell, heading: Direction) -> Option<Cell> {
        let clear = self.clear();
        let hit = from.ray(heading).find(|&cell| !clear.contains(cell));
        hit.filter(|&cell| !self.walls.contains(cell))
    }
}
