//! What every chart is drawn with. A chart is SVG that is the same in a page and in a file.

mod figure;
mod lettering;
mod scale;
pub(crate) mod shapes;

pub(crate) use self::figure::{Figure, LEFT, RIGHT, figure_script, sheet};
pub(crate) use self::lettering::{Label, text_width};
pub(crate) use self::scale::Scale;
