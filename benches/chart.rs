//! The README's bar chart.

use crate::races::{ALIKE, OURS, USUAL};
use harness::results::Results;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::{error::Error, path::Path};

const WIDTH: i32 = 760;
const LEFT: i32 = 230;
const TOP: i32 = 84;
const BAR: i32 = 16;
const GROUP: i32 = 3 * BAR + 14;

pub fn draw(results: &Results, machine: &str, path: &Path) -> Result<(), Box<dyn Error>> {
    let series = [
        (USUAL, 0, RGBColor(0xBB, 0xAD, 0xA0)),
        (ALIKE, 120, RGBColor(0x3B, 0x7E, 0xC1)),
        (OURS, 360, RGBColor(0xF0, 0x7F, 0x32)),
    ];
    let ratios = results.0.iter().flat_map(|race| series.map(|(name, ..)| race.ratio(name)));
    let scale = f64::from(WIDTH - LEFT - 60) / ratios.flatten().fold(1.0, f64::max);

    let height = TOP + GROUP * results.0.len() as i32;
    let area = SVGBackend::new(path, (WIDTH as u32, height as u32)).into_drawing_area();
    area.fill(&WHITE)?;
    let text = |text: &str, size: i32, align, at| {
        let style = TextStyle::from(("sans-serif", size)).pos(Pos::new(align, VPos::Center));
        area.draw_text(text, &style, at)
    };
    let bar = |(x, y), length, colour: RGBColor| {
        area.draw(&Rectangle::new([(x, y), (x + length, y + BAR - 2)], colour.filled()))
    };
    text("Whole programs, as a multiple of the usual loop's speed", 21, HPos::Left, (LEFT, 18))?;
    text(machine, 15, HPos::Left, (LEFT, 40))?;
    for (label, offset, colour) in series {
        let x = LEFT + offset;
        bar((x, 56), BAR - 2, colour)?;
        text(label, 16, HPos::Left, (x + BAR + 4, 56 + BAR / 2))?;
    }
    for (group, race) in (0..).zip(&results.0) {
        let top = TOP + GROUP * group;
        text(&race.title, 17, HPos::Right, (LEFT - 10, top + 3 * BAR / 2))?;
        for (i, (name, _, colour)) in (0..).zip(series) {
            let Some(ratio) = race.ratio(name) else { continue };
            let (y, length) = (top + BAR * i, (ratio * scale) as i32);
            bar((LEFT, y), length, colour)?;
            text(&format!("{ratio:.1}x"), 15, HPos::Left, (LEFT + length + 6, y + BAR / 2))?;
        }
    }
    Ok(area.present()?)
}
