//! A game as the player sees it, composed in memory for a PNG or a GIF.

use std::collections::HashMap;

use lasertank::draw::gif::{Scene, TICK};
use lasertank::draw::{CellSize, Frame};
use lasertank::rules::{Game, Pos, Size};

use super::figures::{OUTLINE_THICKNESS, SHADOW_DROP, SHADOW_OPACITY, hover, shield_colour};
use super::stamp::Stamp;
use super::{Art, Cell, Effects, Look, Pixel, Silhouette, Sprite, middle};
use crate::level::Level;
use crate::level::tiles::SIDE;
use crate::rules::{Event, Workshop};

/// The most of a board that a GIF shows at once.
const LARGEST_VIEW: Size = Size {
    columns: 32,
    rows: 24,
};
/// The view jumps when the tank has fewer cells than this between it and an edge. Scrolling
/// would make every frame a whole picture.
const MARGIN: u8 = 3;
/// Cells. No roamer's sprite or shadow reaches further from it.
const ROAMER_REACH: u8 = 2;
const MOST_KEPT: usize = 4096;

/// A level's cells with the roamers, the shield and the explosions over them.
#[derive(Clone)]
pub struct LevelScene<'a> {
    art: &'a Art,
    level: &'a Level,
    size: Size,
    /// The board's cell at the top left. `None` until the first drawing.
    corner: Option<Pos>,
    /// What each of the view's cells shows, below the stamps.
    looks: Vec<Option<Look>>,
    stamps: Vec<Stamp>,
    pictures: HashMap<Look, Box<Cell>>,
    effects: Effects,
    /// In milliseconds.
    now: f64,
}

impl<'a> LevelScene<'a> {
    /// The whole board, however large.
    pub fn whole(art: &'a Art, level: &'a Level) -> Self {
        Self::of_size(art, level, level.size())
    }

    /// At most 32 x 24 cells, which follow the tank.
    pub fn around_tank(art: &'a Art, level: &'a Level) -> Self {
        let size = Size {
            columns: level.size().columns.min(LARGEST_VIEW.columns),
            rows: level.size().rows.min(LARGEST_VIEW.rows),
        };
        Self::of_size(art, level, size)
    }

    fn of_size(art: &'a Art, level: &'a Level, size: Size) -> Self {
        Self {
            art,
            level,
            size,
            corner: None,
            looks: vec![None; size.area()],
            stamps: Vec::new(),
            pictures: HashMap::new(),
            effects: Effects::default(),
            now: 0.0,
        }
    }

    /// Moves the view if the tank is near its edge, and returns its corner.
    fn follow(&mut self, tank: Pos) -> Pos {
        let (old, view, board) = (self.corner, self.size, self.level.size());
        let along = |start: Option<u8>, tank: u8, view: u8, board: u8| {
            let has_room = |start: &u8| start + MARGIN <= tank && tank + MARGIN < start + view;
            let centred = tank.saturating_sub(view / 2).min(board - view);
            start.filter(has_room).unwrap_or(centred)
        };
        let corner = Pos::new(
            along(
                old.map(|it| it.column),
                tank.column,
                view.columns,
                board.columns,
            ),
            along(old.map(|it| it.row), tank.row, view.rows, board.rows),
        );
        if self.corner.replace(corner) != Some(corner) {
            self.looks.fill(None);
        }
        corner
    }

    /// All that lies over the cells, lowest first.
    fn stamps(&self, game: &Game<Workshop>, frame: Frame, corner: Pos) -> Vec<Stamp> {
        let (art, tank) = (self.art, game.tanks()[0]);
        let mut stamps = Vec::new();
        if let Some(colour) = shield_colour(game.rules()) {
            let thickness = OUTLINE_THICKNESS as usize;
            let shape = Silhouette::of(&art.tank(tank.facing)).transformed(0.0, SIDE, thickness);
            stamps.push(Stamp::new(
                shape.outline(thickness, colour),
                middle(tank.pos),
            ));
        }
        let is_near = |cell: u8, start: u8, view: u8| {
            (start.saturating_sub(ROAMER_REACH)..start + view + ROAMER_REACH).contains(&cell)
        };
        for roamer in &game.rules().roamers {
            let (mut position, cell) = (roamer.position, roamer.position.cell());
            if is_near(cell.column, corner.column, self.size.columns)
                && is_near(cell.row, corner.row, self.size.rows)
            {
                position.height = hover(frame);
                let [x, y] = position.pixels(1.0);
                let ground = [x, y + f64::from(position.height) + SHADOW_DROP];
                let shadow = Stamp::of_cell(&art.sprite(Sprite::Shadow), ground, 1.0, 0.0);
                stamps.push(shadow.faded(SHADOW_OPACITY));
                let body = art.sprite(Sprite::of_roamer(roamer.habits));
                stamps.push(Stamp::of_cell(&body, [x, y], 1.0, roamer.facing()));
            }
        }
        for (pos, picture, cells) in self.effects.pictures(art, self.now, |_| true) {
            stamps.push(Stamp::of_cell(&picture, middle(pos), cells, 0.0));
        }
        stamps
    }
}

impl Scene<Workshop> for LevelScene<'_> {
    fn size(&self) -> Size {
        self.size
    }

    fn cell_size(&self) -> CellSize {
        CellSize::Medium
    }

    fn draw(
        &mut self,
        game: &Game<Workshop>,
        frame: Frame,
        events: &[Event],
        put: &mut dyn FnMut(Pos, &[Pixel]),
    ) {
        let (art, level, size) = (self.art, self.level, self.size);
        self.now += TICK.as_millis() as f64;
        self.effects.drop_finished(self.now);
        self.effects.start(art, level, events, self.now);
        let corner = self.follow(game.tanks()[0].pos);
        let index_in_view = |pos: Pos| {
            let (column, row) = (
                pos.column.checked_sub(corner.column)?,
                pos.row.checked_sub(corner.row)?,
            );
            let pos = Pos::new(column, row);
            size.contains(pos).then(|| size.index(pos))
        };

        let stamps = self.stamps(game, frame, corner);
        if stamps != self.stamps {
            let touched = stamps.iter().chain(&self.stamps).flat_map(Stamp::cells);
            for index in touched.filter_map(index_in_view) {
                self.looks[index] = None;
            }
        }
        self.stamps = stamps;
        let mut stamps_in = vec![Vec::new(); size.area()];
        for stamp in &self.stamps {
            for index in stamp.cells().filter_map(index_in_view) {
                stamps_in[index].push(stamp);
            }
        }

        if self.pictures.len() > MOST_KEPT {
            self.pictures.clear();
        }
        let sprouts = self.effects.sprouts(game);
        for (index, in_view) in size.cells().enumerate() {
            let pos = Pos::new(corner.column + in_view.column, corner.row + in_view.row);
            let mut look = Look::of(game, pos, frame, false);
            if sprouts[level.size().index(pos)] {
                look.sprite = Some(Sprite::Sprout);
            }
            if self.looks[index].replace(look) != Some(look) {
                let kept = self.pictures.entry(look);
                let mut cell = **kept.or_insert_with(|| art.cell(level, look).into());
                for stamp in &stamps_in[index] {
                    stamp.draw_on(&mut cell, pos);
                }
                put(in_view, &cell);
            }
        }
    }

    fn is_changing(&self) -> bool {
        !self.effects.is_empty()
    }
}
