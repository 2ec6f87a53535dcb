use super::{Anchor, Color, Label, Picture, Shape};
use kurbo::{BezPath, PathEl, Point};
use std::fmt::Write;

/// A standalone SVG document of real paths and text. `title` becomes its accessible name.
pub fn to_svg(picture: &Picture, title: &str) -> String {
    let (width, height) = (short(picture.size.width), short(picture.size.height));
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         role=\"img\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>{}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" {}/>\n<svg width=\"{width}\" height=\"{height}\">\n",
        escape(title),
        paint("fill", picture.paper)
    );
    for shape in &picture.shapes {
        svg += &match shape {
            Shape::Fill(path, color) => {
                format!("<path d=\"{}\" {}/>\n", path_data(path), paint("fill", *color))
            }
            Shape::Stroke(path, stroke) => {
                let dash = stroke
                    .dash
                    .map(|[on, off]| format!(" stroke-dasharray=\"{} {}\"", short(on), short(off)));
                let (data, color, width) =
                    (path_data(path), paint("stroke", stroke.color), short(stroke.width));
                format!(
                    "<path d=\"{data}\" fill=\"none\" {color} stroke-width=\"{width}\"{}/>\n",
                    dash.unwrap_or_default()
                )
            }
            Shape::Text(at, label) => text(*at, label, picture.paper),
        };
    }
    svg + "</svg>\n</svg>\n"
}

/// The `d` attribute of a path, to a hundredth of a pixel.
pub fn path_data(path: &BezPath) -> String {
    let mut data = String::new();
    for element in path.elements() {
        let (command, points) = match *element {
            PathEl::MoveTo(p) => ('M', vec![p]),
            PathEl::LineTo(p) => ('L', vec![p]),
            PathEl::QuadTo(a, p) => ('Q', vec![a, p]),
            PathEl::CurveTo(a, b, p) => ('C', vec![a, b, p]),
            PathEl::ClosePath => ('Z', Vec::new()),
        };
        data.push(command);
        for point in points {
            let _ = write!(data, "{} {} ", short(point.x), short(point.y));
        }
    }
    data
}

fn text(at: Point, label: &Label, paper: Color) -> String {
    let anchor = match label.anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    let (style, weight, family) = label.face.font();
    let mut content = escape(&label.text);
    if !label.subscript.is_empty() {
        let (size, drop) = (short(label.size * Label::SUBSCRIPT.0), short(label.size * Label::SUBSCRIPT.1));
        let _ =
            write!(content, "<tspan font-size=\"{size}\" dy=\"{drop}\">{}</tspan>", escape(label.subscript));
    }
    let halo = if label.halo {
        format!(" {} stroke-width=\"3\" paint-order=\"stroke\"", paint("stroke", paper.faded(0.8)))
    } else {
        String::new()
    };
    // An explicit baseline, since print tools ignore `dominant-baseline`.
    format!(
        "<text x=\"{}\" y=\"{}\" font-size=\"{}\" font-family=\"{family}\" font-style=\"{style}\" font-weight=\"{weight}\" \
         text-anchor=\"{anchor}\" {}{halo}>{content}</text>\n",
        short(at.x),
        short(at.y + 0.33 * label.size),
        short(label.size),
        paint("fill", label.color),
    )
}

/// Opacity is an attribute of its own, since print tools do not read eight-digit colours.
fn paint(attribute: &str, color: Color) -> String {
    let opacity = if color.alpha < 1.0 {
        format!(" {attribute}-opacity=\"{:.3}\"", color.alpha)
    } else {
        String::new()
    };
    format!("{attribute}=\"{}\"{opacity}", Color { alpha: 1.0, ..color })
}

fn short(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

fn escape(text: &str) -> String {
    let is_allowed_in_xml = |c: char| c >= ' ' && !matches!(c, '\u{fffe}' | '\u{ffff}');
    let text: String = text.chars().map(|c| if is_allowed_in_xml(c) { c } else { ' ' }).collect();
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
