//! What a JPEG's decoder lets pass: a file that is cut short, and a camera's note that it lies on its side.

use super::markup::SVG;

/// The Exif orientation of a picture that needs no turning.
pub const UPRIGHT: u32 = 1;

fn exif_orientation(bytes: &[u8]) -> Option<u32> {
    let exif = exif::Reader::new().read_from_container(&mut std::io::Cursor::new(bytes)).ok()?;
    exif.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0)
}

/// The Exif orientation, which is then erased so that no viewer applies it again. `None` if the file is not
/// whole.
pub fn take_orientation(bytes: &mut [u8]) -> Option<u32> {
    let orientation = exif_orientation(bytes).unwrap_or(UPRIGHT);
    let mut offset = 2;
    // Each segment gives its length, up to the one in which the pixels begin.
    loop {
        offset += match *bytes.get(offset..)? {
            [0xff, 0xff, ..] => 1,
            [0xff, 0xda, ref pixels @ ..] => {
                let has_end_marker = pixels.windows(2).any(|pair| pair == [0xff, 0xd9]);
                return if has_end_marker { Some(orientation) } else { None };
            }
            [0xff, 0xe1, high, low, b'E', b'x', b'i', b'f', ..] => {
                bytes[offset + 4] = 0;
                2 + usize::from(u16::from_be_bytes([high, low]))
            }
            [0xff, _, high, low, ..] => 2 + usize::from(u16::from_be_bytes([high, low])),
            _ => return None,
        };
    }
}

/// A drawing that stands the picture of this number and size upright, unless it is already.
pub fn turned_upright(orientation: u32, w: f32, h: f32, number: usize) -> Option<String> {
    let matrix = match orientation {
        2 => [-1.0, 0.0, 0.0, 1.0, w, 0.0],
        3 => [-1.0, 0.0, 0.0, -1.0, w, h],
        4 => [1.0, 0.0, 0.0, -1.0, 0.0, h],
        5 => [0.0, 1.0, 1.0, 0.0, 0.0, 0.0],
        6 => [0.0, 1.0, -1.0, 0.0, h, 0.0],
        7 => [0.0, -1.0, -1.0, 0.0, h, w],
        8 => [0.0, -1.0, 1.0, 0.0, 0.0, w],
        _ => return None,
    };
    let matrix = matrix.map(|entry| entry.to_string()).join(" ");
    let is_on_its_side = orientation >= 5;
    let width = if is_on_its_side { h } else { w };
    let height = if is_on_its_side { w } else { h };
    let image = format!(r#"<image href="{number}" transform="matrix({matrix})"/>"#);
    Some(format!(r#"<svg xmlns="{SVG}" width="{width}" height="{height}">{image}</svg>"#))
}
