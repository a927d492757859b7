//! Plots as SVG.

use std::ops::Range;

use picmode_bench::Ratio;
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const SIZE: (u32, u32) = (860, 400);
const LEGEND_WIDTH: u32 = 290;
const FONT: (&str, u32) = ("sans-serif", 15);
/// The first eight are Okabe and Ito's, which readers with any kind of colour blindness can tell apart.
const COLOURS: [u32; 14] = [
    0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x7f7f7f, 0xb8ab1a, 0x882255, 0x332288, 0x117733,
    0x8c564b, 0xff8ca1, 0x44aa99,
];

pub struct Series {
    pub name: String,
    pub points: Vec<(f64, f64)>,
    /// Black and bold, as a mean among its parts.
    pub leads: bool,
}

impl Series {
    /// One value for each tick.
    pub fn over_ticks(name: impl Into<String>, values: impl IntoIterator<Item = Option<f64>>) -> Series {
        let points = values.into_iter().enumerate().filter_map(|(tick, value)| Some((tick as f64, value?)));
        Series { name: name.into(), points: points.collect(), leads: false }
    }
}

pub struct Plot<'a> {
    pub x: &'a str,
    pub y: &'a str,
    /// The names of x = 0, 1 and so on. With none, x is a number.
    pub ticks: &'a [String],
    pub series: Vec<Series>,
}

fn span(values: impl Iterator<Item = f64> + Clone) -> Range<f64> {
    let (low, high) = (values.clone().reduce(f64::min).unwrap_or(0.0), values.reduce(f64::max).unwrap_or(1.0));
    let margin = (0.05 * (high - low)).max(0.01);
    low - margin..high + margin
}

type Page<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), Box<dyn std::error::Error>>;

fn svg(height: u32, draw: impl FnOnce(&Page) -> Drawn) -> String {
    let mut svg = String::new();
    let fill = |page: Page| -> Drawn {
        page.fill(&WHITE)?;
        draw(&page)?;
        Ok(page.present()?)
    };
    fill(SVGBackend::with_string(&mut svg, (SIZE.0, height)).into_drawing_area()).expect("a string takes any drawing");
    svg
}

fn colour(index: usize) -> RGBColor {
    let [_, red, green, blue] = COLOURS[index % COLOURS.len()].to_be_bytes();
    RGBColor(red, green, blue)
}

fn name_series(legend: &Page, index: usize, name: &str, colour: RGBColor) -> Drawn {
    let row = 24 + 20 * index as i32;
    legend.draw(&Circle::new((8, row + 5), 5, colour.filled()))?;
    Ok(legend.draw(&Text::new(name, (20, row), FONT))?)
}

impl Plot<'_> {
    pub fn svg(&self) -> String {
        svg(SIZE.1.max(40 + 20 * self.series.len() as u32), |page| self.draw(page))
    }

    fn draw(&self, page: &Page) -> Drawn {
        let (left, legend) = page.split_horizontally(SIZE.0 - LEGEND_WIDTH);
        let points = self.series.iter().flat_map(|series| &series.points);
        let across = match self.ticks.len() {
            0 => span(points.clone().map(|point| point.0)),
            ticks => -0.2..ticks as f64 - 0.8,
        };
        let mut chart = ChartBuilder::on(&left)
            .margin(12)
            .x_label_area_size(44)
            .y_label_area_size(58)
            .build_cartesian_2d(across, span(points.map(|point| point.1)))?;
        let tick = |x: &f64| match self.ticks.get(x.round() as usize) {
            Some(name) if (x - x.round()).abs() < 1e-6 => name.clone(),
            None if self.ticks.is_empty() => format!("{x:.0}"),
            _ => String::new(),
        };
        let mut mesh = chart.configure_mesh();
        mesh.x_labels(if self.ticks.is_empty() { 6 } else { self.ticks.len() })
            .x_label_formatter(&tick)
            .x_desc(self.x)
            .y_desc(self.y);
        mesh.label_style(FONT).disable_x_mesh().max_light_lines(0).bold_line_style(BLACK.mix(0.1)).draw()?;
        for (index, series) in self.series.iter().enumerate() {
            let (colour, width) = if series.leads { (BLACK, 4) } else { (colour(index), 2) };
            chart.draw_series(LineSeries::new(series.points.iter().copied(), colour.stroke_width(width)))?;
            chart.draw_series(series.points.iter().map(|&point| Circle::new(point, width + 1, colour.filled())))?;
            name_series(&legend, index, &series.name, colour)?;
        }
        Ok(())
    }
}

type Chart<'a, 'p> = ChartContext<'a, SVGBackend<'p>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// Its rows are at -1, -2 and so on, and have `margin` for their names.
fn row_chart<'a, 'p>(
    page: &'a Page<'p>,
    margin: u32,
    x: &str,
    across: Range<f64>,
    bottom: f64,
) -> Result<Chart<'a, 'p>, Box<dyn std::error::Error>> {
    let mut chart = ChartBuilder::on(page)
        .margin(12)
        .margin_left(margin)
        .x_label_area_size(44)
        .build_cartesian_2d(across, bottom..-0.5)?;
    let mut mesh = chart.configure_mesh();
    mesh.x_labels(6)
        .x_desc(x)
        .label_style(FONT)
        .disable_y_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .draw()?;
    Ok(chart)
}

fn name_row(page: &Page, (x, y): (i32, i32), name: &str, leads: bool) -> Drawn {
    let font = FontDesc::from(FONT).style(if leads { FontStyle::Bold } else { FontStyle::Normal });
    Ok(page.draw(&Text::new(name, (x - 8, y), TextStyle::from(font).pos(Pos::new(HPos::Right, VPos::Center))))?)
}

/// Ratios with their intervals, in rows, against a line at 1.
pub struct Intervals<'a> {
    pub x: &'a str,
    pub series: &'a [&'a str],
    pub rows: &'a [Row],
}

pub struct Row {
    pub name: String,
    /// One for each series.
    pub ratios: Vec<Option<Ratio>>,
    /// Bold, as a mean among its parts.
    pub leads: bool,
}

impl Intervals<'_> {
    pub fn svg(&self) -> String {
        svg(80 + 22 * self.rows.len() as u32, |page| self.draw(page))
    }

    fn draw(&self, page: &Page) -> Drawn {
        let (left, legend) = page.split_horizontally(SIZE.0 - LEGEND_WIDTH / 2);
        let ends = self.rows.iter().flat_map(|row| &row.ratios).flatten().flat_map(|ratio| ratio.ends());
        let (across, bottom) = (span(ends.chain([1.0])), -0.5 - self.rows.len() as f64);
        let mut chart = row_chart(&left, 190, self.x, across.clone(), bottom)?;
        chart.draw_series(LineSeries::new([(1.0, bottom), (1.0, -0.5)], BLACK))?;
        for (place, row) in (1..).map(|row| -f64::from(row)).zip(self.rows) {
            name_row(page, chart.backend_coord(&(across.start, place)), &row.name, row.leads)?;
            for (index, ratio) in row.ratios.iter().enumerate().filter_map(|(index, ratio)| Some((index, (*ratio)?))) {
                let y = place + 0.3 - 0.6 * (index as f64 + 0.5) / self.series.len() as f64;
                chart.draw_series(LineSeries::new(ratio.ends().map(|x| (x, y)), colour(index).stroke_width(2)))?;
                chart.draw_series([Circle::new(
                    (ratio.mean, y),
                    if row.leads { 5 } else { 3 },
                    colour(index).filled(),
                )])?;
            }
        }
        self.series.iter().enumerate().try_for_each(|(index, name)| name_series(&legend, index, name, colour(index)))
    }
}

/// Changes to either side of zero, in groups under their titles.
pub struct Bars<'a> {
    pub x: &'a str,
    pub groups: &'a [(&'a str, Vec<(String, f64)>)],
}

impl Bars<'_> {
    pub fn svg(&self) -> String {
        let rows = self.groups.iter().flat_map(|(title, bars)| {
            std::iter::once((*title, None)).chain(bars.iter().map(|(name, change)| (&**name, Some(*change))))
        });
        let rows = Vec::from_iter(rows);
        svg(80 + 22 * rows.len() as u32, |page| self.draw(page, &rows))
    }

    fn draw(&self, page: &Page, rows: &[(&str, Option<f64>)]) -> Drawn {
        const LONGEST_NAME: usize = 44;
        let (across, bottom) = (span(rows.iter().filter_map(|row| row.1).chain([0.0])), -0.5 - rows.len() as f64);
        let mut chart = row_chart(page, 360, self.x, across.clone(), bottom)?;
        chart.draw_series(LineSeries::new([(0.0, bottom), (0.0, -0.5)], BLACK))?;
        for (place, &(name, change)) in (1..).map(|row| -f64::from(row)).zip(rows) {
            let name = String::from_iter(name.chars().take(LONGEST_NAME));
            name_row(page, chart.backend_coord(&(across.start, place)), &name, change.is_none())?;
            let bar = |change: f64| {
                Rectangle::new(
                    [(0.0, place - 0.35), (change, place + 0.35)],
                    colour(usize::from(change > 0.0)).filled(),
                )
            };
            chart.draw_series(change.map(bar))?;
        }
        Ok(())
    }
}
