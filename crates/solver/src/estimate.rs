//! How far a scene seems from a win, if every obstacle could be bought off at a price.

use lasertank::rules::{Board, Direction, Size, Terrain, TunnelId};

use crate::cells::{Cell, Cells};
use crate::map::Map;
use crate::scene::Scene;

/// What it costs to enter a cell: a step, and whatever is in the way.
mod price {
    pub const STEP: usize = 1;
    pub const BRICKS: usize = 2;
    pub const MOVABLE: usize = 3;
    pub const WATCHED: usize = 5;
    pub const WATER: usize = 16;
    /// Staying where ice, a belt or a tunnel would move the tank on.
    pub const STOP: usize = 9;
    /// More than any one cell costs.
    pub const LIMIT: usize = 32;
}

#[derive(Clone, Copy, Default)]
pub struct Estimate {
    /// The price of the cheapest way to a flag.
    pub distance: u32,
    /// The pushes that bring the nearest block to the first water in the way.
    pub pushes: u32,
    /// That water.
    pub water: Cells,
    /// How many blocks may still get into water.
    pub spare_blocks: u32,
}

/// What never changes in a level.
pub struct Estimator {
    flags: Cells,
    belts: [Cells; 4],
    /// By colour, without the black holes.
    tunnels: Vec<Cells>,
    all_tunnels: Cells,
    black_holes: Cells,
    /// From where a block might get into water.
    sinkable: Cells,
}

impl Estimator {
    pub fn new(start: &Scene) -> Self {
        let (board, map) = (start.game.board(), &start.map);
        let with = |terrain| {
            Cells::from_iter(
                Cells::ALL
                    .iter()
                    .filter(|cell| board.terrain(cell.pos()) == terrain),
            )
        };
        let colours = TunnelId::ALL.map(|id| with(Terrain::Tunnel(id)));
        let (tunnels, black_holes): (Vec<_>, Vec<_>) =
            colours.into_iter().partition(|colour| colour.len() > 1);
        let union = |sets: &[Cells]| sets.iter().fold(Cells::NONE, |all, &set| all | set);
        let mut estimator = Self {
            flags: with(Terrain::Flag),
            belts: Direction::ALL.map(|heading| with(Terrain::Belt(heading))),
            all_tunnels: union(&tunnels),
            black_holes: union(&black_holes),
            tunnels,
            sinkable: Cells::NONE,
        };
        let floor = map.open | map.bricks | map.movable();
        estimator.sinkable = (map.water | with(Terrain::ThinIce))
            .grown(|to| estimator.with_twins(pulled(to, map, Cells::ALL - map.walls) & floor));
        estimator
    }

    /// `None` if the scene is lost.
    pub fn estimate(&self, map: &Map, reach: Cells) -> Option<Estimate> {
        let loose = loose_objects(map);
        let passable = (map.open | map.bricks | loose) - self.black_holes;
        let spare_blocks = map.blocks & loose & self.sinkable;
        let mut first_water = self.first_water(map, reach, passable, spare_blocks.len())?;
        if first_water.any() {
            // Only what borders on the tank's own land can be filled next.
            let dry = passable - map.water;
            let land = reach.grown(|at| self.with_twins(at.neighbours()) & dry);
            first_water &= land.neighbours();
        }
        Some(Estimate {
            distance: self.price_of_way(map, reach, passable, |_, _| {})?,
            pushes: pushes_into(first_water, spare_blocks, map),
            spare_blocks: spare_blocks.len(),
            water: first_water,
        })
    }

    /// Roughly the cells of the cheapest ways to a flag.
    pub fn way(&self, map: &Map, reach: Cells) -> Cells {
        let passable = (map.open | map.bricks | loose_objects(map)) - self.black_holes;
        let mut layers = Vec::with_capacity(2 * price::LIMIT);
        self.price_of_way(map, reach, passable, |cells, slid| {
            layers.push((cells, slid))
        });
        let (mut way, _) = layers.pop().unwrap_or_default();
        // Each cell was entered from its neighbour that was reached first.
        let mut edge = way;
        while edge.any() && !layers.is_empty() {
            let (_, slid) = layers[layers.len() - 1];
            let slide = Cells::each_way(|heading| edge.grown(|ice| ice.shifted(heading) & slid));
            let before = self.with_twins(slide.neighbours() | edge);
            let Some(first) = layers.iter().position(|&(cells, _)| (cells & before).any()) else {
                break;
            };
            edge = layers[first].0 & before;
            way |= edge | slide;
            layers.truncate(first);
        }
        way
    }

    fn with_twins(&self, cells: Cells) -> Cells {
        if !(cells & self.all_tunnels).any() {
            return cells;
        }
        let entered = self
            .tunnels
            .iter()
            .filter(|&&colour| (colour & cells).any());
        entered.fold(cells, |all, &colour| all | colour)
    }

    /// The water nearest the tank on the ways that cross the least of it, if the blocks suffice.
    fn first_water(&self, map: &Map, reach: Cells, passable: Cells, blocks: u32) -> Option<Cells> {
        let dry = passable - map.water;
        let (mut seen, mut water) = (self.flags, Cells::NONE);
        for _ in 0..=blocks {
            let mut edge = seen;
            while edge.any() {
                if (edge & reach).any() {
                    return Some(water);
                }
                edge = (self.with_twins(edge.neighbours()) & dry) - seen;
                seen |= edge;
            }
            water = (seen.neighbours() & map.water) - seen;
            if !water.any() {
                break;
            }
            seen |= water;
        }
        None
    }

    /// Dijkstra's search, with one set of cells for each price. `on_arrival` hears of each set, and
    /// of the ice that has been slid over by then.
    fn price_of_way(
        &self,
        map: &Map,
        reach: Cells,
        passable: Cells,
        mut on_arrival: impl FnMut(Cells, Cells),
    ) -> Option<u32> {
        let point_blank = Cells::each_way(|facing| map.guns[facing as usize].shifted(facing));
        let obstacles = [
            (map.water, price::WATER),
            (map.bricks, price::BRICKS),
            (passable - map.open - map.bricks, price::MOVABLE),
            (
                map.watched - map.water - (map.ice - point_blank),
                price::WATCHED,
            ),
        ];
        let free = obstacles
            .iter()
            .fold(passable, |free, &(cells, _)| free - cells);
        let running =
            Direction::ALL.map(|heading| self.belts[heading as usize] & map.open.before(heading));
        let any_running = Cells::each_way(|heading| running[heading as usize]);
        let slippery = map.ice & free;

        // The tank arrives on a cell, and stands there once nothing carries it on.
        let (mut arrivals, mut stands) = ([Cells::NONE; price::LIMIT], [Cells::NONE; price::LIMIT]);
        let (mut arrived, mut stood, mut slid) =
            (reach - self.all_tunnels, Cells::NONE, [Cells::NONE; 4]);
        stands[0] = reach;
        let (mut total, mut last_news) = (0, 0);
        while total < last_news + price::LIMIT {
            let later = |extra: usize| (total + extra) % price::LIMIT;
            let arriving = std::mem::take(&mut arrivals[later(0)]) - arrived;
            let mut standing = std::mem::take(&mut stands[later(0)]);
            if !(arriving | standing).any() {
                total += 1;
                continue;
            }
            if (arriving & self.flags).any() {
                on_arrival(arriving & self.flags, Cells::NONE);
                return Some(total as u32);
            }
            (arrived, last_news) = (arrived | arriving, total);
            standing |= arriving - any_running - self.all_tunnels;
            stands[later(price::STOP)] |=
                self.with_twins(arriving & (any_running | self.all_tunnels)) & passable;
            standing |= (arriving & self.all_tunnels)
                .iter()
                .map(|entrance| self.exit(entrance, map))
                .collect();
            standing -= stood;
            stood |= standing;
            let entering = Cells::each_way(
                #[inline(always)]
                |heading| {
                    let mut entering =
                        (standing | arriving & running[heading as usize]).shifted(heading);
                    if (entering & slippery).any() {
                        let slid = &mut slid[heading as usize];
                        let sliding = ((entering & slippery) - *slid)
                            .grown(|ice| ice.shifted(heading) & slippery);
                        *slid |= sliding;
                        entering |= sliding.shifted(heading);
                        stands[later(price::STEP)] |= sliding - map.open.before(heading);
                        stands[later(price::STOP)] |= sliding;
                    }
                    entering
                },
            ) - slippery;
            on_arrival(
                arriving | standing,
                Cells::each_way(|heading| slid[heading as usize]),
            );
            arrivals[later(price::STEP)] |= entering & free;
            for (cells, extra) in obstacles {
                arrivals[later(price::STEP + extra)] |= entering & cells;
            }
        }
        None
    }

    fn exit(&self, entrance: Cell, map: &Map) -> Cell {
        let colour = self.tunnels.iter().find(|colour| colour.contains(entrance));
        let exits = colour.map_or(Cells::NONE, |&colour| (colour & map.open) - entrance.into());
        exits
            .iter()
            .min_by_key(|exit| Size::CLASSIC.index(exit.pos()))
            .unwrap_or(entrance)
    }
}

/// The objects that may still move: the others are wedged between walls and each other.
fn loose_objects(map: &Map) -> Cells {
    let movable = map.movable();
    let (mut room, mut behind) = (
        map.open | map.bricks,
        Cells::ALL - map.walls - map.blocks - map.all_guns(),
    );
    let mut loose = Cells::NONE;
    loop {
        let freed = (movable - loose)
            & Cells::each_way(
                #[inline(always)]
                |heading| room.before(heading) & behind.shifted(heading),
            );
        if !freed.any() {
            return loose;
        }
        (loose, room, behind) = (loose | freed, room | freed, behind | freed);
    }
}

/// From where one push or slide brings an object onto these cells, with beams coming from `behind`.
fn pulled(to: Cells, map: &Map, behind: Cells) -> Cells {
    Cells::each_way(
        #[inline(always)]
        |heading| to.before(heading) & (behind.shifted(heading) | map.ice),
    )
}

/// From where a push brings a block nearer to the water, by its heading, and the nearest blocks.
pub fn pushes_towards(water: Cells, map: &Map) -> ([Cells; 4], Cells) {
    let floor = (map.open | map.bricks | map.blocks) - map.water;
    let (mut seen, mut edge) = (water, water);
    let (mut towards, mut nearest) = ([Cells::NONE; 4], Cells::NONE);
    while edge.any() {
        edge = Cells::each_way(
            #[inline(always)]
            |heading| {
                let pushed = (Cells::ALL - map.walls).shifted(heading) | map.ice;
                let from = (edge.before(heading) & pushed & floor) - seen;
                towards[heading as usize] |= from;
                from
            },
        );
        seen |= edge;
        if !nearest.any() {
            nearest = edge & map.blocks;
        }
    }
    (towards, nearest)
}

fn pushes_into(water: Cells, blocks: Cells, map: &Map) -> u32 {
    const FAR: u32 = 40;
    let (floor, behind) = (
        (map.open | map.bricks | blocks) - map.water,
        Cells::ALL - map.walls,
    );
    let (mut seen, mut edge, mut pushes) = (water, water, 0);
    while edge.any() && !(edge & blocks).any() {
        edge = (pulled(edge, map, behind) & floor) - seen;
        seen |= edge;
        pushes += 1;
    }
    if edge.any() == water.any() {
        pushes
    } else {
        FAR
    }
}
