//! What a JPEG's decoder lets pass: a file that is cut short, and a camera's note that it lies on its side.

/// The Exif orientation of a whole file, which is then rubbed out so that no viewer applies it again.
pub fn take_orientation(bytes: &mut [u8]) -> Option<u32> {
    let exif = exif::Reader::new().read_from_container(&mut std::io::Cursor::new(&*bytes));
    let field = exif.as_ref().ok().and_then(|exif| exif.get_field(exif::Tag::Orientation, exif::In::PRIMARY));
    let orientation = field.and_then(|field| field.value.get_uint(0)).unwrap_or(1);
    let mut at = 2;
    // Each segment gives its length, up to the one in which the pixels begin.
    loop {
        at += match *bytes.get(at..)? {
            [0xff, 0xff, ..] => 1,
            [0xff, 0xda, ref rest @ ..] => {
                return rest.windows(2).any(|pair| pair == [0xff, 0xd9]).then_some(orientation);
            }
            [0xff, 0xe1, high, low, b'E', b'x', b'i', b'f', ..] => {
                bytes[at + 4] = 0;
                2 + usize::from(u16::from_be_bytes([high, low]))
            }
            [0xff, _, high, low, ..] => 2 + usize::from(u16::from_be_bytes([high, low])),
            _ => return None,
        };
    }
}

/// A drawing that stands the picture of this number and size upright, unless it is already.
pub fn upright(orientation: u32, w: f32, h: f32, number: usize) -> Option<String> {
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
    let ((across, down), matrix) =
        (if orientation < 5 { (w, h) } else { (h, w) }, matrix.map(|it| it.to_string()).join(" "));
    Some(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}"><image href="{number}" transform="matrix({matrix})"/></svg>"#
    ))
}
