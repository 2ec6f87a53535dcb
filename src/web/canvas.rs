//! Paints pictures and charts on a canvas.

use crate::figure::chart::{Chart, Layout, PRECISION};
use crate::figure::{Anchor, Color, Label, Picture, Shape};
use kurbo::{BezPath, PathEl, Point, Size};
use plotters_canvas::CanvasBackend;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d as Context, HtmlCanvasElement};

const NO_CONTEXT: &str = "the canvas has no 2D context";

/// Sizes a canvas for `ratio` device pixels to a logical one, and covers it with `underlay` or else `paper`.
fn prepare(
    canvas: &HtmlCanvasElement,
    underlay: Option<&HtmlCanvasElement>,
    size: Size,
    ratio: f64,
    paper: Color,
) -> Result<Context, JsValue> {
    let pixels = (size * ratio).round();
    if (canvas.width(), canvas.height()) != (pixels.width as u32, pixels.height as u32) {
        canvas.set_width(pixels.width as u32);
        canvas.set_height(pixels.height as u32);
    }
    let context: Context = canvas.get_context("2d")?.ok_or(NO_CONTEXT)?.unchecked_into();
    context.reset_transform()?;
    if let Some(underlay) = underlay {
        // Told that nothing shows through, the browser neither blends nor keeps the old pixels.
        context.set_global_composite_operation("copy")?;
        context.draw_image_with_html_canvas_element(underlay, 0.0, 0.0)?;
        context.set_global_composite_operation("source-over")?;
    } else {
        context.set_fill_style_str(&paper.to_string());
        context.fill_rect(0.0, 0.0, pixels.width, pixels.height);
    }
    context.scale(ratio, ratio)?;
    set_dash(&context, None, 1.0)?;
    Ok(context)
}

pub(super) fn plot(
    canvas: HtmlCanvasElement,
    chart: &Chart,
    layout: &Layout,
    ratio: f64,
) -> Result<(), JsValue> {
    let context = prepare(&canvas, None, layout.size, ratio, layout.theme.paper)?;
    context.scale(1.0 / PRECISION, 1.0 / PRECISION)?;
    // A curve has hundreds of corners, and rounding them would take longer than all the rest.
    context.set_line_cap("butt");
    context.set_line_join("bevel");
    let backend = CanvasBackend::with_canvas_object(canvas).ok_or(NO_CONTEXT)?;
    chart.draw_with_dashes(backend, &|dash| drop(set_dash(&context, dash, PRECISION)), layout);
    Ok(())
}

/// Paints `shapes`, which are some of the picture's, over an `underlay` that holds those before them.
pub(super) fn paint(
    canvas: &HtmlCanvasElement,
    underlay: Option<&HtmlCanvasElement>,
    picture: &Picture,
    shapes: &[Shape],
    ratio: f64,
) -> Result<(), JsValue> {
    let context = prepare(canvas, underlay, picture.size, ratio, picture.paper)?;
    context.set_line_cap("round");
    context.set_line_join("round");
    let (mut dash, mut font) = (None, String::new());
    for shape in shapes {
        let wanted = if let Shape::Stroke(_, stroke) = shape { stroke.dash } else { None };
        if std::mem::replace(&mut dash, wanted) != wanted {
            set_dash(&context, wanted, 1.0)?;
        }
        match shape {
            Shape::Fill(path, color) => {
                trace(&context, path);
                context.set_fill_style_str(&color.to_string());
                context.fill();
            }
            Shape::Stroke(path, stroke) => {
                trace(&context, path);
                context.set_stroke_style_str(&stroke.color.to_string());
                context.set_line_width(stroke.width);
                context.stroke();
            }
            Shape::Text(at, label) => write(&context, *at, label, picture.paper, &mut font)?,
        }
    }
    Ok(())
}

fn set_dash(context: &Context, dash: Option<[f64; 2]>, scale: f64) -> Result<(), JsValue> {
    let lengths = dash.into_iter().flatten().map(|length| JsValue::from(scale * length));
    context.set_line_dash(&lengths.collect::<js_sys::Array>())
}

fn trace(context: &Context, path: &BezPath) {
    context.begin_path();
    for element in path.elements() {
        match *element {
            PathEl::MoveTo(p) => context.move_to(p.x, p.y),
            PathEl::LineTo(p) => context.line_to(p.x, p.y),
            PathEl::QuadTo(a, p) => context.quadratic_curve_to(a.x, a.y, p.x, p.y),
            PathEl::CurveTo(a, b, p) => context.bezier_curve_to(a.x, a.y, b.x, b.y, p.x, p.y),
            PathEl::ClosePath => context.close_path(),
        }
    }
}

/// `font` is the context's present font, which is slow to set.
fn write(
    context: &Context,
    at: Point,
    label: &Label,
    paper: Color,
    font: &mut String,
) -> Result<(), JsValue> {
    let (style, weight, family) = label.face.font();
    let mut set_size = |size: f64| {
        let wanted = format!("{style} {weight} {size:.1}px {family}");
        if *font != wanted {
            context.set_font(&wanted);
            *font = wanted;
        }
    };
    let (shrink, drop) = Label::SUBSCRIPT;
    let mut runs = Vec::new();
    for (text, size, drop) in
        [(&*label.text, label.size, 0.0), (label.subscript, shrink * label.size, drop * label.size)]
    {
        if !text.is_empty() {
            set_size(size);
            runs.push((text, size, drop, context.measure_text(text)?.width()));
        }
    }
    let width: f64 = runs.iter().map(|run| run.3).sum();
    let mut x = at.x
        - match label.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => 0.5 * width,
            Anchor::End => width,
        };
    context.set_text_align("left");
    context.set_text_baseline("alphabetic");
    context.set_line_width(3.0);
    context.set_stroke_style_str(&paper.faded(0.8 * label.color.alpha).to_string());
    context.set_fill_style_str(&label.color.to_string());
    for &(text, size, drop, width) in &runs {
        set_size(size);
        let y = at.y + 0.33 * label.size + drop;
        if label.halo {
            context.stroke_text(text, x, y)?;
        }
        context.fill_text(text, x, y)?;
        x += width;
    }
    Ok(())
}
