//! NumPy's `.npy` format: a header, and then elements of one size.

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy's own default limit on the length of a header.
const MAX_HEADER_LENGTH: usize = 10_000;
/// The header's parser takes exponential time in its nesting depth.
const MAX_HEADER_DEPTH: i32 = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ElementType {
    Unsigned,
    Signed,
    Float,
    Bytes,
    Utf32,
}

/// The header of an array.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ArrayLayout {
    pub(crate) shape: Vec<u64>,
    pub(crate) element_type: ElementType,
    /// The size of one element, in bytes.
    pub(crate) element_size: usize,
    is_big_endian: bool,
    pub(crate) is_fortran_order: bool,
    pub(crate) header_length: usize,
    /// The size of all elements, in bytes.
    pub(crate) data_size: u64,
}

impl ArrayLayout {
    /// Parses the header that `bytes` starts with. An error completes "this NumPy array".
    pub(crate) fn parse(bytes: &[u8]) -> Result<ArrayLayout, String> {
        let (start, length) = match *bytes.strip_prefix(MAGIC).unwrap_or_default() {
            [1, _, a, b, ..] => (10, u32::from_le_bytes([a, b, 0, 0])),
            [_, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d])),
            _ => return Err("has no header".into()),
        };
        let header_length = start + (length as usize).min(MAX_HEADER_LENGTH + 1);
        let header = bytes.get(..header_length).ok_or("has a truncated header")?;
        let mut depths = header[start..].iter().scan(0, |depth, byte| {
            *depth +=
                i32::from(b"[({".contains(byte)) - i32::from(*depth > 0 && b"])}".contains(byte));
            Some(*depth)
        });
        if length as usize > MAX_HEADER_LENGTH || depths.any(|depth| depth > MAX_HEADER_DEPTH) {
            return Err("has a header that is too long or too deeply nested".into());
        }
        // npyz multiplies the dimensions without checking for overflow.
        let numbers = header[start..].split(|byte| !byte.is_ascii_digit());
        let magnitude = numbers.filter_map(|it| str::from_utf8(it).ok()?.parse::<f64>().ok());
        if magnitude.map(|number| number.max(1.0)).product::<f64>() > 1e18 {
            return Err("has a shape whose size overflows".into());
        }
        let header = NpyHeader::from_reader(header)
            .map_err(|error| format!("has an invalid header: {:?}", error.to_string()))?;
        let DType::Plain(dtype) = header.dtype() else { return Err("has named fields".into()) };
        let element_type = match (dtype.type_char(), dtype.size_field()) {
            (TypeChar::Uint, 1 | 2 | 4 | 8) => ElementType::Unsigned,
            (TypeChar::Int, 1 | 2 | 4 | 8) => ElementType::Signed,
            (TypeChar::Float, 4 | 8) => ElementType::Float,
            (TypeChar::ByteStr, 1..=0x10_0000) => ElementType::Bytes,
            (TypeChar::UnicodeStr, 1..=0x10_0000) => ElementType::Utf32,
            _ => {
                return Err(format!(
                    "has elements of type {dtype}; save integers, as with `astype(\"uint8\")`"
                ));
            }
        };
        let element_size = dtype.num_bytes().unwrap_or(1);
        Ok(ArrayLayout {
            shape: header.shape().into(),
            element_type,
            element_size,
            is_big_endian: dtype.endianness() == Endianness::Big,
            is_fortran_order: header.order() == Order::Fortran && header.shape().len() > 1,
            header_length,
            data_size: header.len() * element_size as u64,
        })
    }

    pub(crate) fn has_strings(&self) -> bool {
        matches!(self.element_type, ElementType::Bytes | ElementType::Utf32)
    }

    /// Narrows numeric elements to bytes, with 255 for any that is not a whole number below that.
    #[inline(always)]
    pub(crate) fn narrow_numbers(&self, data: &[u8], numbers: &mut [u8]) {
        #[inline(always)]
        fn convert<const N: usize>(
            data: &[u8],
            numbers: &mut [u8],
            narrow: impl Fn([u8; N]) -> u8,
        ) {
            numbers
                .iter_mut()
                .zip(data.as_chunks().0)
                .for_each(|(number, bytes)| *number = narrow(*bytes));
        }
        let narrow_float =
            |float: f64| if f64::from(float as u8) == float { float as u8 } else { 255 };
        match (self.element_type, self.element_size, self.is_big_endian) {
            (_, 1, _) => numbers.copy_from_slice(data),
            (ElementType::Float, ..) | (.., true) => numbers
                .iter_mut()
                .zip(self.decode_numbers(data))
                .for_each(|(to, from)| *to = narrow_float(from)),
            (_, 2, _) => convert(data, numbers, |bytes| u16::from_le_bytes(bytes).min(255) as u8),
            (_, 4, _) => convert(data, numbers, |bytes| u32::from_le_bytes(bytes).min(255) as u8),
            _ => convert(data, numbers, |bytes| u64::from_le_bytes(bytes).min(255) as u8),
        }
    }

    /// The value of each numeric element of `data`.
    #[inline(always)]
    pub(crate) fn decode_numbers(&self, data: &[u8]) -> impl Iterator<Item = f64> {
        let unused_bits = 64 - 8 * self.element_size as u32;
        data.chunks_exact(self.element_size).map(move |bytes| {
            let bits = self.decode_unsigned(bytes);
            match self.element_type {
                ElementType::Float if unused_bits == 0 => f64::from_bits(bits),
                ElementType::Float => f32::from_bits(bits as u32).into(),
                ElementType::Signed => ((bits << unused_bits).cast_signed() >> unused_bits) as f64,
                _ => bits as f64,
            }
        })
    }

    #[inline(always)]
    fn decode_unsigned(&self, bytes: &[u8]) -> u64 {
        let bits = match *bytes {
            [a] => a.into(),
            [a, b] => u16::from_le_bytes([a, b]).into(),
            [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
            _ => bytes.try_into().map_or(0, u64::from_le_bytes),
        };
        if self.is_big_endian { bits.swap_bytes() >> (64 - 8 * bytes.len()) } else { bits }
    }

    /// Replaces `text` by the UTF-8 bytes of a string `element`, without its padding.
    pub(crate) fn decode_string(&self, element: &[u8], text: &mut Vec<u8>) {
        text.clear();
        if self.element_type == ElementType::Bytes {
            text.extend_from_slice(element);
        } else {
            for code in
                element.as_chunks::<4>().0.iter().map(|bytes| self.decode_unsigned(bytes) as u32)
            {
                match char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER) {
                    ascii @ '\0'..='\x7f' => text.push(ascii as u8),
                    other => text.extend(other.encode_utf8(&mut [0; 4]).bytes()),
                }
            }
        }
        text.truncate(text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
    }

    /// Reorders all `data` from Fortran order to C order.
    pub(crate) fn to_c_order(&self, data: &[u8]) -> Vec<u8> {
        let strides = self
            .shape
            .iter()
            .scan(1, |stride, &length| Some(std::mem::replace(stride, *stride * length)));
        let axes: Vec<(u64, u64)> = self.shape.iter().copied().zip(strides).collect();
        let step = |(rest, offset), &(length, stride): &(u64, u64)| {
            (rest / length, offset + rest % length * stride)
        };
        let mut ordered = Vec::with_capacity(data.len());
        for index in 0..self.data_size / self.element_size as u64 {
            let (_, stored_index) = axes.iter().rev().fold((index, 0), step);
            ordered.extend(&data[stored_index as usize * self.element_size..][..self.element_size]);
        }
        ordered
    }
}
