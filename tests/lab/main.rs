//! The lab as the page drives it: by commands, views and the pointer.

mod conceal;
mod dragging;
mod games;
mod panels;
mod random_use;
mod support;
