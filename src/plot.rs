//! Plots as SVG.

use plotters::prelude::*;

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

fn span(values: impl Iterator<Item = f64> + Clone) -> std::ops::Range<f64> {
    let (low, high) = (values.clone().reduce(f64::min).unwrap_or(0.0), values.reduce(f64::max).unwrap_or(1.0));
    let margin = (0.05 * (high - low)).max(0.01);
    low - margin..high + margin
}

impl Plot<'_> {
    pub fn svg(&self) -> String {
        let mut svg = String::new();
        self.draw(&mut svg).expect("a string takes any drawing");
        svg
    }

    fn draw(&self, svg: &mut String) -> Result<(), Box<dyn std::error::Error>> {
        let height = SIZE.1.max(40 + 20 * self.series.len() as u32);
        let page = SVGBackend::with_string(svg, (SIZE.0, height)).into_drawing_area();
        page.fill(&WHITE)?;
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
            let [_, red, green, blue] = COLOURS[index % COLOURS.len()].to_be_bytes();
            let (colour, width) = if series.leads { (BLACK, 4) } else { (RGBColor(red, green, blue), 2) };
            chart.draw_series(LineSeries::new(series.points.iter().copied(), colour.stroke_width(width)))?;
            chart.draw_series(series.points.iter().map(|&point| Circle::new(point, width + 1, colour.filled())))?;
            let row = 24 + 20 * index as i32;
            legend.draw(&Circle::new((8, row + 5), 5, colour.filled()))?;
            legend.draw(&Text::new(&*series.name, (20, row), FONT))?;
        }
        Ok(page.present()?)
    }
}
