//! The objects as the opening screen and the help show them.

use lasertank::draw::CellView;
use lasertank::rules::{Corner, Direction, Object, Terrain, TunnelId};

pub struct LegendEntry {
    pub name: &'static str,
    pub note: &'static str,
    terrain: Terrain,
    object: Option<Object>,
    tank: Option<Direction>,
}

impl LegendEntry {
    pub fn cell(&self) -> CellView {
        CellView {
            terrain: self.terrain,
            object: self.object,
            tank: self.tank,
            ..CellView::default()
        }
    }
}

const fn floor(name: &'static str, note: &'static str, terrain: Terrain) -> LegendEntry {
    LegendEntry {
        name,
        note,
        terrain,
        object: None,
        tank: None,
    }
}

const fn thing(name: &'static str, note: &'static str, object: Object) -> LegendEntry {
    LegendEntry {
        object: Some(object),
        ..floor(name, note, Terrain::Ground)
    }
}

pub const LEGEND: [LegendEntry; 16] = [
    LegendEntry {
        tank: Some(Direction::North),
        ..floor("Tank", "You drive it", Terrain::Ground)
    },
    floor("Flag", "Reach it to win", Terrain::Flag),
    floor("Ground", "Safe to drive on", Terrain::Ground),
    floor("Water", "Sinks the tank", Terrain::Water),
    floor("Ice", "No stopping", Terrain::Ice),
    floor("Thin Ice", "Holds only once", Terrain::ThinIce),
    floor(
        "Tank Mover",
        "Carries the tank",
        Terrain::Belt(Direction::East),
    ),
    floor("Bridge", "A sunken block", Terrain::Bridge),
    thing(
        "Anti-Tank",
        "Fires on sight",
        Object::AntiTank(Direction::North),
    ),
    thing("Solid Block", "Never gives way", Object::Solid),
    thing("Movable Block", "Shots push it", Object::Block),
    thing("Crystal Block", "Shots pass", Object::Crystal),
    thing("Bricks", "Shots break them", Object::Bricks),
    floor(
        "Tunnel",
        "Leads to its twin",
        Terrain::Tunnel(TunnelId::ALL[0]),
    ),
    thing(
        "Movable Mirror",
        "Bends shots",
        Object::Mirror(Corner::NorthEast),
    ),
    thing(
        "Rotary Mirror",
        "Turns when hit",
        Object::Rotary(Corner::NorthEast),
    ),
];
