//! Makes the README's pictures, by letting each demo's script play up to a good frame.

use std::error::Error;
use std::io::Cursor;
use std::path::Path;
use std::process::{Command, Stdio};

use oxel_files::Overwrite;

use crate::Outcome;

pub fn write_all(root: &Path) -> Outcome {
    std::fs::create_dir_all(root.join("docs/gallery"))?;
    for name in run_arcade(root, &["--list"])?.lines() {
        let path = format!("docs/gallery/{name}.png");
        run_arcade(root, &[name, "--screenshot", &path])?;
        let file = shrink(&std::fs::read(root.join(&path))?)?;
        oxel_files::write(&root.join(&path), &file, Overwrite::Any)?;
        println!("wrote {path}, {} KiB", file.len() >> 10);
    }
    Ok(())
}

/// Gives what it printed.
fn run_arcade(root: &Path, arguments: &[&str]) -> Result<String, Box<dyn Error>> {
    let mut cargo = Command::new(env!("CARGO"));
    // The playground shows its own timings, which should be those of a real build.
    cargo.args(["run", "--quiet", "--release", "--package", "oxel-demos", "--"]).args(arguments);
    let output = cargo.current_dir(root).stderr(Stdio::inherit()).output()?;
    if !output.status.success() {
        return Err(format!("`oxel-demos {}` failed", arguments.join(" ")).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// The same pixels in a smaller file: without alpha, and without the filters that only suit photographs.
fn shrink(file: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info()?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut pixels)?;
    let opaque: Vec<u8> = pixels.chunks(frame.color_type.samples()).flat_map(|pixel| &pixel[..3]).copied().collect();

    let mut smaller = Vec::new();
    let mut encoder = png::Encoder::new(&mut smaller, frame.width, frame.height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.write_header()?.write_image_data(&opaque)?;
    Ok(smaller)
}
