//! A board for new games: of any size, and with room for their own objects.

use std::hash::Hash;

use super::{Board, Grid, NoCustom, Object, Pos, Size, Slider, Terrain, Tile, TunnelId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Cell<X> {
    terrain: Terrain,
    object: Option<Object<X>>,
    is_waiting: bool,
}

/// A board of up to 255 cells a side. `X` is the type of its custom objects.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GridBoard<X = NoCustom> {
    sliders: Vec<Slider>,
    cells: Grid<Cell<X>>,
}

impl<X: Copy + Eq + Hash> GridBoard<X> {
    /// A board that starts with the tile that `tile` gives for each cell.
    pub fn new(size: Size, mut tile: impl FnMut(Pos) -> Tile) -> Self {
        let cell = |pos| {
            let tile = tile(pos);
            Cell {
                terrain: tile.terrain(),
                object: tile.object(),
                is_waiting: false,
            }
        };
        Self {
            sliders: Vec::new(),
            cells: Grid::from_fn(size, cell),
        }
    }
}

impl<X: Copy + Eq + Hash> Board for GridBoard<X> {
    type Custom = X;

    #[inline]
    fn size(&self) -> Size {
        self.cells.size()
    }

    #[inline]
    fn terrain(&self, pos: Pos) -> Terrain {
        self.cells[pos].terrain
    }

    fn set_terrain(&mut self, pos: Pos, terrain: Terrain) {
        self.cells.set(
            pos,
            Cell {
                terrain,
                ..self.cells[pos]
            },
        );
    }

    #[inline]
    fn object(&self, pos: Pos) -> Option<Object<X>> {
        self.cells[pos].object
    }

    fn set_object(&mut self, pos: Pos, object: Option<Object<X>>) {
        self.cells.set(
            pos,
            Cell {
                object,
                is_waiting: false,
                ..self.cells[pos]
            },
        );
    }

    fn is_waiting(&self, pos: Pos) -> bool {
        self.cells[pos].is_waiting
    }

    fn mark_waiting(&mut self, pos: Pos) {
        self.cells.set(
            pos,
            Cell {
                is_waiting: true,
                ..self.cells[pos]
            },
        );
    }

    fn tunnels(&self, id: TunnelId) -> impl Iterator<Item = Pos> {
        self.size()
            .cells()
            .filter(move |&pos| self.terrain(pos) == Terrain::Tunnel(id))
    }

    fn sliders(&self) -> &[Slider] {
        &self.sliders
    }

    fn sliders_mut(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }

    fn add_slider(&mut self, slider: Slider) {
        self.sliders.push(slider);
    }

    fn remove_slider(&mut self, index: usize) {
        self.sliders.remove(index);
    }
}
