//! One row of a table, split into its fields.

use csv_core::{ReadFieldResult, ReaderBuilder};

/// Splits one row at `delimiter` and trims the fields. CSV quoting is obeyed, and a delimiter
/// between brackets belongs to its field, as in `{2,5,7},0,22`. A space stands for any white space.
pub fn split_fields(text: &str, delimiter: u8) -> Vec<String> {
    let text = match delimiter {
        b'&' => {
            let row = text.split("\\\\").next().unwrap_or(text).trim_start();
            ["\\hline", "\\toprule", "\\midrule"]
                .iter()
                .fold(row, |row, rule| row.trim_start_matches(rule))
        }
        b'|' => text.trim().trim_matches('|'),
        b' ' => &text.trim().replace('\t', " "),
        _ => text,
    };
    // Most rows of a large file are plain numbers.
    if !text.bytes().any(|byte| matches!(byte, b'"' | b'{' | b'[' | b'(')) {
        let pieces = text.split(char::from(delimiter));
        let pieces = pieces.filter(|piece| delimiter != b' ' || !piece.is_empty());
        return pieces.map(|piece| piece.trim().into()).collect();
    }
    let mut fields: Vec<String> = Vec::new();
    let mut depth = 0;
    for piece in split_quoted(text, delimiter) {
        let opened = piece.matches(['{', '[', '(']).count();
        let closed = piece.matches(['}', ']', ')']).count();
        match fields.last_mut() {
            Some(field) if depth > 0 => {
                field.push(char::from(delimiter));
                field.push_str(&piece);
            }
            _ if delimiter == b' ' && piece.is_empty() => {}
            _ => fields.push(piece),
        }
        depth = (depth + opened).saturating_sub(closed);
    }
    if depth > 0 {
        fields = split_quoted(text, delimiter);
        fields.retain(|field| delimiter != b' ' || !field.is_empty());
    }
    fields.iter().map(|field| field.trim().into()).collect()
}

fn split_quoted(text: &str, delimiter: u8) -> Vec<String> {
    if !text.contains('"') {
        return text.split(char::from(delimiter)).map(String::from).collect();
    }
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let (mut input, mut output) = (text.as_bytes(), vec![0; text.len() + 1]);
    let (mut fields, mut filled) = (Vec::new(), 0);
    loop {
        if filled == 0 && delimiter != b' ' {
            input = &input[input.iter().take_while(|&&byte| byte == b' ').count()..];
        }
        let (result, read, written) = reader.read_field(input, &mut output[filled..]);
        (input, filled) = (&input[read..], filled + written);
        match result {
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::Field { .. } => {
                fields.push(String::from_utf8_lossy(&output[..filled]).into_owned());
                filled = 0;
            }
            ReadFieldResult::OutputFull | ReadFieldResult::End => return fields,
        }
    }
}

/// Whether a quoted field goes on in the next line.
pub(crate) fn opens_quote(text: &str, delimiter: u8) -> bool {
    text.matches('"').count() % 2 == 1
        && text.split(char::from(delimiter)).any(|field| field.starts_with('"'))
}
